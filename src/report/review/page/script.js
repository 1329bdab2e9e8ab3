// Shows the reviews in the page's data. Names reach the document only as text nodes.
"use strict";

/**
 * @typedef {"black" | "white"} Color
 * @typedef {{score: string, best: boolean}} Option
 * @typedef {{number: number, square: string, best: string, loss: string, discs: number,
 *   mistake: boolean, leavesBook: boolean, line: string[]}} Played
 * @typedef {{board: string, side: Color | null, passed: boolean, score: number, lead: string,
 *   exact: boolean, options: Record<string, Option>, played: Played | null}} Step
 * @typedef {{name: string, loss: string, moves: number, worst: number[]}} Side
 * @typedef {{black: Side, white: Side, result: string, about: string, conclusions: string[],
 *   steps: Step[]}} Game
 * @typedef {{name: string, cells: string[]}} Player
 */

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{games: Game[], players: Player[]}} */
const data = JSON.parse(byId("data").textContent ?? "");
const NAMES = { black: "Black", white: "White" };
/** The loss from which a mistake is marked on the graph. */
const BLUNDER = 6;
const MARGIN = { left: 30, right: 6, top: 6, bottom: 20 };

/** The game on show, and the place in its steps. */
const view = { game: data.games[0], at: 0 };

/** @type {(tag: string, classes: string, ...children: (Node | string)[]) => HTMLElement} */
function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children);
  return element;
}

/** @type {<E extends Element>(element: E, attributes: Record<string, string | number | boolean>) => E} */
function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => Element} */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS(byId("graph").namespaceURI, tag);
  element.append(...children);
  return set(element, attributes);
}

/** @type {(color: Color) => HTMLElement} */
const chip = (color) => set(make("span", `chip ${color}`), { role: "img", "aria-label": NAMES[color] });

/** @type {(color: Color) => HTMLElement} */
const player = (color) => make("span", "", chip(color), make("bdi", "", view.game[color].name));

/** @type {(at: number, ...children: (Node | string)[]) => HTMLElement} */
function jump(at, ...children) {
  const button = set(make("button", "", ...children), { "data-at": at });
  button.onclick = () => {
    go(at);
    byId("board").scrollIntoView({ block: "nearest" });
  };
  return button;
}

// The board.

/** @type {(step: Step, index: number, name: string) => HTMLElement} */
function square(step, index, name) {
  const color = step.board[index] === "X" ? "black" : step.board[index] === "O" ? "white" : null;
  const option = step.options[name];
  const cell = make("div", "square");
  const words = [name, color ?? "empty"];
  if (color) {
    const latest = view.game.steps[view.at - 1]?.played?.square === name;
    cell.append(make("span", `disc ${color}${latest ? " latest" : ""}`));
    if (latest) words.push("last move");
  } else if (option) {
    const played = step.played?.square === name;
    const marks = [...(option.best ? ["best"] : []), ...(played ? ["played"] : [])];
    cell.append(make("span", ["option", ...marks].join(" "), option.score));
    words.push(`scores ${option.score}`, ...marks);
    if (played) cell.onclick = () => go(view.at + 1);
  }
  return set(cell, { role: "img", "aria-label": words.join(", "), "data-square": name });
}

/** @type {(step: Step) => void} */
function drawBoard(step) {
  const columns = [..."abcdefgh"];
  const letters = columns.map((letter) => set(make("th", "", letter), { scope: "col" }));
  const rows = [..."12345678"].map((digit, row) => {
    const cells = columns.map((letter, column) => make("td", "", square(step, 8 * row + column, letter + digit)));
    return make("tr", "", set(make("th", "", digit), { scope: "row" }), ...cells);
  });
  byId("board").replaceChildren(make("tr", "", make("td", ""), ...letters), ...rows);
}

/** @type {(step: Step) => HTMLElement[]} */
function describe({ side, played, passed, board }) {
  const [black, white] = ["X", "O"].map((letter) => board.split(letter).length - 1);
  const discs = make("p", "quiet", `Discs: Black ${black}, White ${white}.`);
  if (!side) return [make("p", "", make("b", "", `Game over: ${view.game.result}.`)), discs];
  const pass = passed ? `${NAMES[side === "black" ? "white" : "black"]} had to pass. ` : "";
  if (!played) return [make("p", "", pass, make("b", "", `${NAMES[side]} to move.`), " The record ends here."), discs];
  const heading = make("p", "", pass, make("b", "", `Move ${played.number}: ${NAMES[side]} plays ${played.square}.`));
  if (played.leavesBook) heading.append(` ${NAMES[side]} leaves the book.`);
  if (played.best === played.square) {
    heading.append(" A best move.");
    return [heading, discs];
  }
  heading.append(" It loses ", make("span", played.mistake ? "loss" : "", played.loss), " discs.");
  return [heading, make("p", "line", `Better: ${played.line.join(" ")}`)];
}

// The graph. Its scale is a square root, so that a close game and a rout are both legible.

/** @returns {{width: number, height: number, limit: number, x: (at: number) => number, y: (score: number) => number}} */
function scales() {
  const { width, height } = byId("graph").getBoundingClientRect();
  const { steps } = view.game;
  const widest = Math.max(...steps.map((step) => Math.abs(step.score)));
  const limit = [16, 36].find((lead) => lead >= widest) ?? 64;
  const half = (height - MARGIN.top - MARGIN.bottom) / 2;
  const bend = (/** @type {number} */ score) => Math.sign(score) * (Math.sqrt(Math.abs(score) + 1) - 1);
  return {
    width, height, limit,
    x: (at) => MARGIN.left + ((width - MARGIN.left - MARGIN.right) * at) / Math.max(1, steps.length - 1),
    y: (score) => MARGIN.top + half * (1 - bend(score) / bend(limit)),
  };
}

/** @returns {Element[]} */
function axes() {
  const { width, height, limit, x, y } = scales();
  const { steps } = view.game;
  const right = width - MARGIN.right;
  /** @type {(name: string, left: number) => Element} */
  const band = (name, left) =>
    shape("rect", { class: name, x: left, y: y(limit), width: right - left, height: y(-limit) - y(limit) });
  const parts = [band("plot", x(0))];
  const solved = steps.findIndex((_, at) => steps.slice(at).every((step) => step.exact));
  if (solved >= 0 && solved < steps.length - 1) parts.push(band("solved", x(solved)));
  if (solved >= 0 && right - x(solved) > 40 && x(solved) > 120) {
    const side = steps[solved].score > 0 ? y(-limit) - 6 : y(limit) + 14;
    parts.push(shape("text", { class: "caption", x: x(solved) + 6, y: side }, "Exact"));
  }
  for (const lead of [0, 4, -4, 16, -16, 36, -36, 64, -64].filter((lead) => Math.abs(lead) <= limit)) {
    parts.push(shape("line", { class: "rule", x1: x(0), x2: right, y1: y(lead), y2: y(lead) }));
    parts.push(shape("text", { x: x(0) - 6, y: y(lead) + 4, "text-anchor": "end" }, `${Math.abs(lead)}`));
  }
  steps.forEach(({ played }, at) => {
    if (played?.number && played.number % 10 === 0) {
      parts.push(shape("text", { x: x(at), y: height - 4, "text-anchor": "middle" }, `${played.number}`));
    }
  });
  parts.push(shape("text", { class: "caption", x: x(0) + 6, y: y(limit) + 14 }, "Black ahead"));
  parts.push(shape("text", { class: "caption", x: x(0) + 6, y: y(-limit) - 6 }, "White ahead"));
  return parts;
}

/** @returns {void} */
function drawGraph() {
  const { width, height, limit, x, y } = scales();
  const { steps } = view.game;
  if (width === 0) return;
  const curve = steps.map((step, at) => `${x(at)},${y(step.score)}`).join(" ");
  const points = `${x(0)},${y(0)} ${curve} ${x(steps.length - 1)},${y(0)}`;
  const halves = [{ name: "black", top: 0, bottom: y(0) }, { name: "white", top: y(0), bottom: height }];
  const areas = halves.flatMap(({ name, top, bottom }) => [
    shape("clipPath", { id: `${name}-half` }, shape("rect", { y: top, width, height: bottom - top })),
    shape("polygon", { class: name, points, "clip-path": `url(#${name}-half)` }),
  ]);
  const blunders = steps.flatMap(({ played, score }, at) =>
    played && played.discs >= BLUNDER ? [shape("circle", { class: "blunder", cx: x(at), cy: y(score), r: 3.5 })] : []);
  const here = x(view.at);
  byId("graph").replaceChildren(
    ...axes(), ...areas, shape("polyline", { class: "curve", points: curve }), ...blunders,
    shape("line", { class: "cursor", x1: here, x2: here, y1: y(limit), y2: y(-limit) }),
    shape("circle", { class: "cursor", cx: here, cy: y(steps[view.at].score), r: 5 }),
  );
}

/** @type {(event: MouseEvent) => void} */
function pointAt(event) {
  const { x } = scales();
  const offset = event.clientX - byId("graph").getBoundingClientRect().left;
  go(Math.round((offset - x(0)) / (x(1) - x(0))));
}

// Moving about.

/** @type {(direction: 1 | -1) => number} */
function nearestMistake(direction) {
  const { steps } = view.game;
  for (let at = view.at + direction; steps[at]; at += direction) {
    if (steps[at].played?.mistake) return at;
  }
  return view.at;
}

/** @type {Record<string, () => number>} Where each button leads. */
const TARGETS = {
  first: () => 0,
  back: () => Math.max(0, view.at - 1),
  forward: () => Math.min(view.game.steps.length - 1, view.at + 1),
  last: () => view.game.steps.length - 1,
  "next-mistake": () => nearestMistake(1),
};

/** @type {Record<string, (() => number) | undefined>} */
const KEYS = {
  home: TARGETS.first, arrowleft: TARGETS.back, arrowright: TARGETS.forward, end: TARGETS.last,
  n: TARGETS["next-mistake"], p: () => nearestMistake(-1),
};

/** @type {(at: number) => void} */
function go(at) {
  const { steps } = view.game;
  view.at = Math.max(0, Math.min(steps.length - 1, at));
  const step = steps[view.at];
  const lead = `${step.lead}, ${step.exact ? "exact" : "estimated"}`;
  drawBoard(step);
  drawGraph();
  byId("score").textContent = lead;
  byId("status").replaceChildren(...describe(step));
  const place = step.played ? `Before move ${step.played.number}` : "At the end";
  set(byId("graph"), { "aria-valuemax": steps.length - 1, "aria-valuenow": view.at, "aria-valuetext": `${place}: ${lead}` });
  for (const [id, target] of Object.entries(TARGETS)) set(byId(id), { "aria-disabled": target() === view.at });
  for (const button of byId("mistakes").querySelectorAll("button")) {
    set(button, { "aria-current": button.dataset.at === `${view.at}` });
  }
}

// The two views.

/** @type {(color: Color) => HTMLElement} */
function sideSummary(color) {
  const { loss, moves, worst } = view.game[color];
  const buttons = worst.flatMap((at) => {
    const { played } = view.game.steps[at];
    return played ? [jump(at, `${played.number}. ${played.square} `, make("span", "loss", `−${played.loss}`))] : [];
  });
  const count = make("span", "quiet", ` discs lost in ${moves} ${moves === 1 ? "move" : "moves"}`);
  return make("div", "", make("b", "", player(color)), make("p", "", make("span", "total", loss), count), ...buttons);
}

/** @type {(game: Game) => void} */
function showGame(game) {
  view.game = game;
  byId("title").replaceChildren(player("black"), " ", make("span", "result", game.result), " ", player("white"));
  byId("about").textContent = game.about;
  byId("sides").replaceChildren(sideSummary("black"), sideSummary("white"));
  byId("conclusions").replaceChildren(...game.conclusions.map((sentence) => make("p", "", sentence)));
  const mistakes = game.steps.flatMap(({ side, played }, at) => {
    if (!side || !played?.mistake) return [];
    const move = make("b", "", chip(side), `${played.number}. ${played.square} `);
    const line = make("span", "line", `better: ${played.line.join(" ")}`);
    return [make("li", "", jump(at, move, make("span", "loss", `−${played.loss} `), line))];
  });
  byId("mistakes").replaceChildren(...(mistakes.length ? mistakes : [make("p", "quiet", "No move lost two discs or more.")]));
  go(0);
}

/** @type {(heading: (Node | string)[], cells: string[]) => HTMLElement} */
const listRow = (heading, cells) =>
  make("tr", "", set(make("th", "", ...heading), { scope: "row" }), ...cells.map((cell) => make("td", "", cell)));

/** @returns {void} */
function fillIndex() {
  byId("index-title").textContent = `${data.games.length} games`;
  data.games.forEach(({ black, white, result, about }, at) => {
    const link = make("a", "", make("bdi", "", black.name), " – ", make("bdi", "", white.name));
    const heading = [set(link, { href: `#game-${at + 1}` }), make("p", "quiet", about)];
    byId("games").append(listRow(heading, [result, black.loss, white.loss]));
  });
  for (const { name, cells } of data.players) byId("players").append(listRow([name], cells));
}

/** @returns {void} */
function route() {
  const number = data.games.length === 1 ? 1 : Number(location.hash.replace("#game-", ""));
  const game = data.games[number - 1];
  byId("index").hidden = Boolean(game);
  byId("game").hidden = !game;
  if (game) showGame(game);
}

for (const [id, target] of Object.entries(TARGETS)) byId(id).onclick = () => go(target());
byId("graph").onclick = pointAt;
byId("graph").onpointermove = (event) => event.buttons === 1 && pointAt(event);
addEventListener("keydown", (event) => {
  const target = KEYS[event.key.toLowerCase()];
  if (!target || byId("game").hidden || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(target());
});
addEventListener("resize", drawGraph);
addEventListener("hashchange", () => {
  route();
  byId(byId("game").hidden ? "index-title" : "title").focus();
});
byId("to-index").hidden = data.games.length === 1;
if (data.games.length !== 1) fillIndex();
route();
