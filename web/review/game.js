// One game: the board and its controls, the graph, the summary and the mistakes.

import { createBoard } from "../ui/board.js";
import { byId, html, isShortcut, setAttributes } from "../ui/dom.js";
import { createGraph } from "../ui/graph.js";
import { NAMES, data, lineOf } from "./data.js";
import { CONTROLS, addressOf, inGame, inLine, stepOf } from "./place.js";
import { describe, spellLine } from "./status.js";

/** @import { BoardState, Color, Square } from "../ui/board.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { GraphState } from "../ui/graph.js" */
/** @import { Game, Step } from "./data.js" */
/** @import { Place } from "./place.js" */

/** The loss from which a move gets a dot on the graph. */
const BLUNDER = 6;

/** @type {(color: Color) => HTMLElement} */
const chip = (color) =>
  html("span", { class: `chip ${color}`, role: "img", "aria-label": NAMES[color] });

/** @type {(game: Game, color: Color) => HTMLElement} */
export const playerName = (game, color) =>
  html("span", { class: "player" }, chip(color), html("bdi", {}, game[color].name));

/** @type {(step: Step) => string} */
const leadOf = (step) => `${step.lead}, ${step.exact ? "exact" : "estimated"}`;

/** @type {(place: Place) => BoardState} */
function boardState(place) {
  const { game, at, line } = place;
  const step = stepOf(place);
  const [current, next] = line ? lineOf(step, line.first).slice(line.played - 1) : [];
  if (current) {
    const moves = next ? { [next.square]: { label: "next", description: "next in the line" } } : {};
    return { discs: current.board, lastMove: current.square, moves };
  }
  const marks = Object.entries(step.options).map(([square, { score, best }]) => {
    const played = square === step.played?.square;
    return [square, { label: score, description: `scores ${score}`, best, played }];
  });
  const lastMove = game.steps[at - 1]?.played?.square;
  return { discs: step.board, lastMove, moves: Object.fromEntries(marks) };
}

/** @type {(place: Place) => GraphState} */
function graphState(place) {
  const step = stepOf(place);
  const points = place.game.steps.map(({ score, exact, played }) => ({
    score,
    exact,
    marked: (played?.discs ?? 0) >= BLUNDER,
    tick: played && played.number % 10 === 0 ? `${played.number}` : undefined,
  }));
  const when = step.played ? `Before move ${step.played.number}` : "At the end";
  return { points, current: place.at, description: `${when}: ${leadOf(step)}` };
}

/** @type {(place: Place, square: Square) => Place} Where a move on the board leads. */
function afterMove(place, square) {
  const { game, at, line } = place;
  if (line) return inLine(place, line.first, line.played + 1);
  return square === stepOf(place).played?.square ? inGame(game, at + 1) : inLine(place, square, 1);
}

/** @type {(at: number, ...children: Child[]) => HTMLElement} */
const jumpButton = (at, ...children) => html("button", { "data-at": at }, ...children);

/** @type {(game: Game, color: Color) => HTMLElement} */
function sideSummary(game, color) {
  const { loss, moves, worst } = game[color];
  const buttons = worst.flatMap((at) => {
    const played = game.steps[at]?.played;
    if (!played) return [];
    const lost = html("span", { class: "loss" }, `−${played.loss}`);
    return [jumpButton(at, `${played.number}. ${played.square} `, lost)];
  });
  const unit = ` discs lost in ${moves} ${moves === 1 ? "move" : "moves"}`;
  const total = [html("span", { class: "total" }, loss), html("span", { class: "quiet" }, unit)];
  const name = html("b", {}, playerName(game, color));
  return html(
    "div",
    {},
    name,
    html("p", {}, ...total),
    html("div", { class: "worst" }, ...buttons),
  );
}

/** @type {(step: Step, at: number) => HTMLElement[]} */
function mistakeRow(step, at) {
  const { side, played } = step;
  if (!side || !played?.mistake) return [];
  const move = html("b", {}, chip(side), `${played.number}. ${played.square} `);
  const loss = html("span", { class: "loss" }, `−${played.loss} `);
  const line = html("span", { class: "line" }, "Better:", ...spellLine(lineOf(step, played.best)));
  return [html("li", {}, jumpButton(at, move, loss, line))];
}

/** @type {(game: Game) => void} */
function showFindings(game) {
  const result = html("span", { class: "result" }, game.result);
  byId("title").replaceChildren(
    playerName(game, "black"),
    " ",
    result,
    " ",
    playerName(game, "white"),
  );
  byId("about").textContent = game.about;
  byId("sides").replaceChildren(sideSummary(game, "black"), sideSummary(game, "white"));
  const sentences = [...game.conclusions, data.method];
  byId("conclusions").replaceChildren(...sentences.map((sentence) => html("p", {}, sentence)));
  byId("mistakes").replaceChildren(...game.steps.flatMap(mistakeRow));
  byId("no-mistakes").hidden = byId("mistakes").hasChildNodes();
}

/** @type {(place: Place) => void} */
function showControls(place) {
  for (const { id, target } of CONTROLS) {
    setAttributes(byId(id), { "aria-disabled": addressOf(target(place)) === addressOf(place) });
  }
  byId("toggle-line").textContent = place.line ? "Back to the game" : "Play the better line";
  byId("play").classList.toggle("in-line", Boolean(place.line));
  byId("status").replaceChildren(...describe(place));
  for (const button of byId("findings").querySelectorAll("button")) {
    setAttributes(button, { "aria-current": button.dataset.at === `${place.at}` });
  }
}

/**
 * Sets up the view, and returns the function that shows a place in it. `onGo` hears of each place
 * that the reader goes to.
 * @type {(onGo: (place: Place) => void) => (place: Place) => void}
 */
export function createGameView(onGo) {
  /** @type {Place | undefined} */
  let shown;
  /** @type {(target: (place: Place) => Place) => void} */
  const go = (target) => {
    const next = shown && target(shown);
    if (!shown || !next || addressOf(next) === addressOf(shown)) return;
    show(next);
    onGo(next);
  };
  const board = createBoard(byId("board"), {
    onMove: (square) => go((it) => afterMove(it, square)),
  });
  const graph = createGraph(byId("graph"), { onSelect: (at) => go((it) => inGame(it.game, at)) });

  /** @type {(place: Place) => void} */
  function show(place) {
    if (place.game !== shown?.game) showFindings(place.game);
    shown = place;
    board.set(boardState(place));
    graph.set(graphState(place));
    byId("score").textContent = leadOf(stepOf(place));
    showControls(place);
  }

  for (const { id, target } of CONTROLS) byId(id).onclick = () => go(target);
  byId("findings").onclick = ({ target }) => {
    const at = target instanceof Element && target.closest("button")?.dataset.at;
    if (!at) return;
    go((place) => inGame(place.game, Number(at)));
    for (const id of ["controls", "board"]) byId(id).scrollIntoView({ block: "nearest" });
  };
  addEventListener("keydown", (event) => {
    if (byId("game").hidden || event.defaultPrevented || isShortcut(event)) return;
    if (event.key === "Escape") return go((place) => inGame(place.game, place.at));
    const control = CONTROLS.find(({ key }) => key === event.key.toLowerCase());
    if (!control) return;
    event.preventDefault();
    go(control.target);
  });
  return show;
}
