// Where the reader is, where each control leads, and the address that holds it.

import { clamp } from "../ui/dom.js";
import { data, lineOf } from "./data.js";

/** @import { Square } from "../ui/board.js" */
/** @import { Game, Step } from "./data.js" */

/**
 * @typedef {object} Place
 * @property {Game} game
 * @property {number} at An index of its steps.
 * @property {{first: Square, played: number}} [line] A line that is being played out from there.
 */

/** @type {(place: Place) => Step} */
export const stepOf = ({ game, at }) => game.steps[at] ?? game.steps[0];

/** @type {(game: Game, at: number) => Place} */
export const inGame = (game, at) => ({ game, at, line: undefined });

/** @type {(place: Place, first: Square, played: number) => Place} With no move played, the game. */
export function inLine(place, first, played) {
  const moves = clamp(played, 0, lineOf(stepOf(place), first).length);
  return { ...place, line: moves > 0 ? { first, played: moves } : undefined };
}

/** @type {(place: Place, moves: number) => Place} Along the line, or else along the game. */
function advance(place, moves) {
  const { game, at, line } = place;
  if (line) return inLine(place, line.first, line.played + moves);
  return inGame(game, clamp(at + moves, 0, game.steps.length - 1));
}

/** @type {(place: Place, direction: 1 | -1) => Place} */
function nearestMistake(place, direction) {
  const { game } = place;
  for (let at = place.at + direction; game.steps[at]; at += direction) {
    if (game.steps[at]?.played?.mistake) return inGame(game, at);
  }
  return place;
}

/** @type {(place: Place) => Place} Into the better line, or back out of any line. */
function toggleLine(place) {
  const { played } = stepOf(place);
  if (place.line) return inGame(place.game, place.at);
  return played && played.best !== played.square ? inLine(place, played.best, 1) : place;
}

/** @type {{id: string, key: string, target: (place: Place) => Place}[]} */
export const CONTROLS = [
  { id: "first", key: "home", target: (place) => advance(place, -Infinity) },
  { id: "back", key: "arrowleft", target: (place) => advance(place, -1) },
  { id: "forward", key: "arrowright", target: (place) => advance(place, 1) },
  { id: "last", key: "end", target: (place) => advance(place, Infinity) },
  { id: "previous-mistake", key: "p", target: (place) => nearestMistake(place, -1) },
  { id: "next-mistake", key: "n", target: (place) => nearestMistake(place, 1) },
  { id: "toggle-line", key: "b", target: toggleLine },
];

/** @type {(game: Game) => number} A review may leave out the opening. */
const firstNumber = (game) => game.steps[0].played?.number ?? 1;

/** @type {(place: Place) => string} As `#game-2/move-38`, and in a line `#game-2/move-38/f6-3`. */
export function addressOf({ game, at, line }) {
  const move = `#game-${data.games.indexOf(game) + 1}/move-${firstNumber(game) + at}`;
  return line ? `${move}/${line.first}-${line.played}` : move;
}

/** @type {(address: string) => Place | undefined} The nearest place, or none for the index. */
export function placeOf(address) {
  const parts = /^#game-(\d+)(?:\/move-(\d+)(?:\/([a-h][1-8])-(\d+))?)?/.exec(address);
  const [, number, move, first, played] = parts ?? [];
  const game = data.games[data.games.length === 1 ? 0 : Number(number) - 1];
  if (!game) return undefined;
  const place = advance(inGame(game, 0), Number(move ?? 0) - firstNumber(game));
  return first ? inLine(place, first, Number(played)) : place;
}
