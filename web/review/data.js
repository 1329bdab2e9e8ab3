// The reviews that the program writes into the page. Every figure arrives ready to show.

import { SQUARES } from "../ui/board.js";
import { byId } from "../ui/dom.js";

/** @import { Color, Square } from "../ui/board.js" */

/**
 * @typedef {object} Option A legal move.
 * @property {string} score
 * @property {boolean} best
 * @property {string} line Its best line, as `f5e5 pass d6d5`: each move, then the discs it flips.
 */

/**
 * @typedef {object} Played The move of the game.
 * @property {number} number
 * @property {Square} square
 * @property {Square} best
 * @property {string} loss
 * @property {number} discs The loss as a number.
 * @property {boolean} mistake
 * @property {boolean} leavesBook
 */

/**
 * @typedef {object} Step A position of the game.
 * @property {string} board
 * @property {Color | null} side Who is to move, unless the game is over.
 * @property {boolean} passed Whether the other side has just passed.
 * @property {boolean} mustPass Whether the record ends just before a pass.
 * @property {number} score
 * @property {string} lead
 * @property {boolean} exact
 * @property {Record<Square, Option>} options
 * @property {Played | null} played
 */

/** @typedef {{name: string, loss: string, moves: number, worst: number[]}} Side */

/**
 * @typedef {object} Game
 * @property {Side} black
 * @property {Side} white
 * @property {string} result
 * @property {string | null} earlyEnd
 * @property {string} about
 * @property {string[]} conclusions
 * @property {[Step, ...Step[]]} steps
 */

/** @typedef {{method: string, games: Game[], players: {name: string, cells: string[]}[]}} Data */

/**
 * @typedef {object} LineMove
 * @property {Square} square
 * @property {Color} color
 * @property {boolean} passed Whether the other side passed just before it.
 * @property {string} board The discs after it.
 */

/** @type {Data} */
export const data = JSON.parse(byId("data").textContent);

export const NAMES = { black: "Black", white: "White" };

/** @type {(color: Color) => Color} */
export const opponent = (color) => (color === "black" ? "white" : "black");

/** @type {(step: Step, first: Square | undefined) => LineMove[]} The best line after a move. */
export function lineOf(step, first) {
  const discs = [...step.board];
  /** @type {LineMove[]} */
  const moves = [];
  const turns = step.options[first ?? ""]?.line.split(" ") ?? [];
  let color = step.side ?? "black";
  turns.forEach((turn, at) => {
    if (turn !== "pass") {
      for (const square of turn.match(/../g) ?? []) {
        discs[SQUARES.indexOf(square)] = color === "black" ? "X" : "O";
      }
      const passed = turns[at - 1] === "pass";
      moves.push({ square: turn.slice(0, 2), color, passed, board: discs.join("") });
    }
    color = opponent(color);
  });
  return moves;
}
