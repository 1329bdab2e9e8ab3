// The words under the board.

import { html } from "../ui/dom.js";
import { NAMES, lineOf, opponent } from "./data.js";
import { stepOf } from "./place.js";

/** @import { Color } from "../ui/board.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { LineMove, Step } from "./data.js" */
/** @import { Place } from "./place.js" */

/** @type {(moves: LineMove[], current?: LineMove) => Child[]} */
export const spellLine = (moves, current) =>
  moves.flatMap((move) => [
    move.passed ? " pass " : " ",
    move === current ? html("mark", {}, move.square) : move.square,
  ]);

/** @type {(passed: boolean, mover: Color) => string} */
const passNote = (passed, mover) => (passed ? `${NAMES[opponent(mover)]} had to pass. ` : "");

/** @type {(board: string) => HTMLElement} */
function discCounts(board) {
  const [black, white] = ["X", "O"].map((letter) => board.split(letter).length - 1);
  return html("p", { class: "quiet" }, `Discs: Black ${black}, White ${white}.`);
}

/** @type {(step: Step, moves: LineMove[], current: LineMove) => HTMLElement[]} */
function describeLine({ options, played, side }, moves, current) {
  const first = moves[0]?.square ?? "";
  const instead = played ? ` instead of ${played.square}` : "";
  const score = `${options[first]?.score} for ${NAMES[side ?? current.color]}`;
  const latest = `${passNote(current.passed, current.color)}${NAMES[current.color]} plays`;
  return [
    html(
      "p",
      {},
      html("b", {}, `With ${first}${instead}: ${score}.`),
      ` ${latest} ${current.square}.`,
    ),
    html("p", { class: "line" }, ...spellLine(moves, current)),
    discCounts(current.board),
  ];
}

/** @type {(place: Place) => HTMLElement[]} */
export function describe(place) {
  const step = stepOf(place);
  const { side, played, board } = step;
  const moves = lineOf(step, place.line?.first);
  const current = place.line && moves[place.line.played - 1];
  if (current) return describeLine(step, moves, current);

  if (!side) {
    const { result, earlyEnd } = place.game;
    const over = html("p", {}, html("b", {}, `Game over: ${result}.`));
    return [over, earlyEnd ? html("p", { class: "quiet" }, earlyEnd) : discCounts(board)];
  }
  const [name, heading] = [NAMES[side], html("p", {}, passNote(step.passed, side))];
  if (!played) {
    const turn = step.mustPass ? `${name} passes, having no move.` : `${name} to move.`;
    heading.append(html("b", {}, turn), " The record ends here.");
    return [heading, discCounts(board)];
  }
  heading.append(html("b", {}, `Move ${played.number}: ${name} plays ${played.square}.`));
  if (played.leavesBook) heading.append(` ${name} leaves the book.`);
  if (played.best === played.square) {
    heading.append(" A best move.");
    return [heading, discCounts(board)];
  }
  const loss = html("span", played.mistake ? { class: "loss" } : {}, played.loss);
  heading.append(" It loses ", loss, " discs.");
  return [
    heading,
    html("p", { class: "line" }, "Better:", ...spellLine(lineOf(step, played.best))),
  ];
}
