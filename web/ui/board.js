// An Othello board. It shows a state and reports the squares chosen; it knows no rules.
// `board.css` lists the variables that theme it.

import { clamp, html, isShortcut, setAttributes } from "./dom.js";

/** @typedef {"black" | "white"} Color */
/** @typedef {string} Square A name from `a1` to `h8`. */

/**
 * @typedef {object} Mark How an empty square is offered as a move.
 * @property {string} [label] A few characters to show, such as a score.
 * @property {string} [description] What a screen reader says of it; by default, "legal move".
 * @property {boolean} [best] Drawn with a star.
 * @property {boolean} [hidden] Not drawn at all, though it can be chosen and a screen reader tells of it.
 * @property {boolean} [played] Drawn with a dashed ring.
 */

/**
 * @typedef {object} BoardState
 * @property {string} discs 64 of `X` (black), `O` (white) and `-`, row by row from a1.
 * @property {Square} [lastMove]
 * @property {Record<Square, Mark>} [moves]
 * @property {Record<Color, string>} [names] What a screen reader calls the discs.
 */

/**
 * @typedef {object} BoardOptions
 * @property {string} [label] The board's name for a screen reader.
 * @property {(square: Square) => void} [onMove] Hears when one of the state's moves is chosen.
 * @property {(square: Square) => void} [onSelect] Hears when any other square is.
 */

/** @typedef {{set: (state: BoardState) => void, destroy: () => void}} Board */
/** @typedef {{square: Square, element: HTMLElement, mark: HTMLElement}} Cell */

const COLUMNS = [..."abcdefgh"];
const ROWS = [..."12345678"];

/** Every square, in the order of `BoardState.discs`. */
export const SQUARES = ROWS.flatMap((row) => COLUMNS.map((column) => column + row));

/** @type {Record<string, Color>} */
const DISC_COLORS = { X: "black", O: "white" };

/** @type {Record<string, [number, number]>} The columns and rows by which a key moves the focus. */
const FOCUS_KEYS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-7, 0],
  End: [7, 0],
  PageUp: [0, -7],
  PageDown: [0, 7],
};

/** @type {(square: Square) => Cell} */
function createCell(square) {
  const [disc, mark] = [html("span", { class: "board-disc" }), html("span", {})];
  const attributes = { class: "board-square", role: "gridcell", "data-square": square };
  const element = html("div", { ...attributes, tabindex: square === "d4" ? 0 : -1 }, disc, mark);
  mark.setAttribute("aria-hidden", "true");
  return { square, element, mark };
}

/** @type {(cell: Cell, color: Color | undefined, state: BoardState) => void} */
function drawCell({ square, element, mark }, color, state) {
  const move = state.moves?.[square];
  const isLast = square === state.lastMove;
  const kinds = [move?.best && "best", move?.played && "played"].filter(Boolean);
  const description = move && (move.description ?? "legal move");
  const words = [
    square,
    color ? (state.names?.[color] ?? color) : "empty",
    isLast && "last move",
    description,
    ...kinds,
  ];
  setAttributes(element, {
    "aria-label": words.filter(Boolean).join(", "),
    "data-disc": color ?? "none",
    "data-last": isLast,
  });
  mark.className = move
    ? ["board-mark", ...kinds, move.hidden ? "hidden" : ""].join(" ").trim()
    : "";
  mark.textContent = move?.label ?? "";
}

/** @type {(before?: string, after?: string) => string} How a square's disc is to be animated. */
function change(before, after) {
  if (!before || before === after) return "none";
  return before === "-" ? "placed" : "turned";
}

/** @type {(kind: string, names: string[]) => HTMLElement} */
function coordinates(kind, names) {
  const labels = names.map((name) => html("span", {}, name));
  return html("div", { class: `board-${kind}`, "aria-hidden": true }, ...labels);
}

/**
 * Draws a board in `parent`, as wide as that is. It is one stop of the Tab key; within it, the
 * arrows move and Enter or Space chooses.
 * @type {(parent: HTMLElement, options?: BoardOptions) => Board}
 */
export function createBoard(parent, { label = "Board", onMove, onSelect } = {}) {
  /** @type {BoardState} */
  let state = { discs: "" };
  const cells = SQUARES.map(createCell);
  const elements = cells.map((cell) => cell.element);
  const rows = ROWS.map((_, at) =>
    html("div", { role: "row" }, ...elements.slice(8 * at, 8 * at + 8)),
  );
  const grid = html("div", { class: "board-grid", role: "grid", "aria-label": label }, ...rows);
  const frame = [coordinates("columns", COLUMNS), coordinates("rows", ROWS), grid];
  const root = html("div", { class: "board" }, html("div", { class: "board-frame" }, ...frame));

  cells.forEach(({ square, element }, index) => {
    const choose = () => (state.moves?.[square] ? onMove : onSelect)?.(square);
    element.onclick = choose;
    element.onfocus = () => elements.forEach((it) => (it.tabIndex = it === element ? 0 : -1));
    element.onkeydown = (event) => {
      const shift = FOCUS_KEYS[event.key];
      if (isShortcut(event) || !(shift || event.key === "Enter" || event.key === " ")) return;
      event.preventDefault();
      if (!shift) return choose();
      const column = clamp((index % 8) + shift[0], 0, 7);
      elements[8 * clamp(Math.floor(index / 8) + shift[1], 0, 7) + column]?.focus();
    };
  });
  // A click leaves the focus where it was, so the page keeps the use of the arrow keys.
  grid.onmousedown = (event) => event.preventDefault();
  parent.append(root);

  return {
    set(next) {
      if (next.discs !== state.discs) {
        elements.forEach((it, at) => (it.dataset.change = change(state.discs[at], next.discs[at])));
      }
      state = next;
      cells.forEach((cell, index) => drawCell(cell, DISC_COLORS[next.discs.charAt(index)], next));
    },
    destroy: () => root.remove(),
  };
}
