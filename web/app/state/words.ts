// How things are said. The facts all come from the Rust side.

import type { ByColor, Color, GameView, Turn } from "../core/types.ts";
import { settings } from "./settings.ts";

export const COLORS: Color[] = ["black", "white"];
export const other = (color: Color): Color => (color === "black" ? "white" : "black");

export const sideNames = (): ByColor<string> =>
  settings.value.theme === "classic"
    ? { black: "Black", white: "White" }
    : { black: "Sol", white: "Luna" };

export const count = (number: number, noun: string): string =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** `Skill 3` for `skill3`, and `Depth 6` for `6`. */
export const levelName = (level: string): string =>
  /^\d/.test(level)
    ? `Depth ${level}`
    : level.charAt(0).toUpperCase() + level.slice(1).replace(/\d/, " $&");

/** Only an exact score has no decimal point. */
export function signed(score: number, exact = false): string {
  const size = Math.abs(score).toFixed(exact ? 0 : 1);
  return Number(size) === 0 ? size : `${score > 0 ? "+" : "−"}${size}`;
}

export function playerName(view: GameView, color: Color): string | null {
  if (!view.person) return view.names[color];
  return view.person === color ? "You" : levelName(view.level);
}

export const title = (view: GameView): string =>
  COLORS.map((color) => playerName(view, color) ?? sideNames()[color]).join(" against ");

export function turnSentence({ color, move, flips }: Turn): string {
  const name = sideNames()[color];
  return move === "pass"
    ? `${name} has no move and passes.`
    : `${name} played ${move}, flipping ${flips.join(", ")}.`;
}

/** `You win`, `Luna wins` or `A draw`. */
export function verdict({ result, person, level }: GameView): string {
  if (!result?.winner) return "A draw";
  if (person) return result.winner === person ? "You win" : `${levelName(level)} wins`;
  return `${sideNames()[result.winner]} wins`;
}

/** `40–24`, with the winner first, or who resigned. */
export function finalScore({ result }: GameView): string {
  const first = result?.winner ?? "black";
  const points = result?.points;
  return points
    ? `${points[first]}–${points[other(first)]}`
    : `${sideNames()[other(first)]} resigned`;
}

/** Whose turn it is, or how the game ended. */
export function turnOrResult(view: GameView): string {
  if (view.result) return `${verdict(view)}, ${finalScore(view)}.`;
  return view.person === view.side ? "Your turn." : `${sideNames()[view.side]} to move.`;
}

export const countsSentence = ({ counts }: GameView): string =>
  `${COLORS.map((color) => `${sideNames()[color]} ${counts[color]}`).join(", ")}.`;

/** A lesson's words, with the theme's names for the sides. Outside the tutorial, a text may have people's names too. */
export function themed(text: string, isTutorial: boolean): string {
  if (settings.value.theme === "classic") return text;
  const names: Record<string, string> = {
    Black: "Sol",
    White: "Luna",
    black: "sun",
    white: "moon",
  };
  const sides = isTutorial
    ? /\b([Bb]lack|[Ww]hite)\b/g
    : /(?<=\b(?:for|as) )(Black|White)(?=[.?])/g;
  return text.replace(sides, (side) => names[side] ?? side);
}
