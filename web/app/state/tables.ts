// The app's boards, and the ways of putting a game on them.

import { effect, signal, untracked } from "@preact/signals";

import { engineLoad, readGames } from "../core/modules.ts";
import type { Color, Command, GameList, Review, SavedGame } from "../core/types.ts";
import { complain, notice } from "./notices.ts";
import { parse, show } from "./route.ts";
import { settings } from "./settings.ts";
import { Slot } from "./shelf.ts";
import { own, place } from "./storage.ts";
import { Table } from "./table.ts";
import { count } from "./words.ts";

/** The most games of a file to choose from. */
const LISTED = 300;

const [gameSlot, analysisSlot] = [new Slot("game"), new Slot("analysis")];
export const play = new Table("play", gameSlot);
export const analysis = new Table("analysis", analysisSlot);
export const explorer = new Table("explorer");
export const lesson = new Table("lesson");

/** The games of a file, while the person chooses one. */
export const choices = signal<GameList | null>(null);
/** The game that is to have a full review, as its text. */
export const reviewed = signal(place.get("reviewed"));
/** The latest full review. */
export const lastReview = signal<{ game: string; review: Review }>();
/** The position in the board editor, while that is open. */
export const editing = signal<{ discs: string; side: Color } | null>(null);
export const analysisDialog = signal<"open" | "share" | null>(null);

export function newGame(person: Color | null, level: string): void {
  place.set("opponent", `${level} ${person ?? ""}`);
  play.send({ type: "newGame", person, level }, () => gameSlot.use(null));
}

/** Puts each board back as it was left. */
export function resume(): void {
  play.send({ type: "setBranching", on: false });
  const [level, side] = (place.get("opponent") ?? "dusk black").split(" ");
  try {
    if (!play.open(gameSlot.last ?? "")) newGame((side || null) as Color | null, level ?? "");
  } catch {
    newGame("black", "dusk");
  }
  const move = Number(place.get("move"));
  if (!analysis.open(analysisSlot.last ?? ""))
    analysis.send({ type: "newGame", person: null, level: "dusk" });
  // A finished game opens at its end, wherever it was being looked at.
  else if (analysis.view.branchPoint === null && move <= analysis.view.line.length)
    analysis.send({ type: "goto", moves: move });
  explorer.send({ type: "newGame", person: null, level: "dusk" });
  effect(() => place.set("move", `${analysis.view.played}`));
  effect(() => place.set("reviewed", reviewed.value ?? ""));
  effect(() => {
    // The coach needs the engine, and must not hold up a level that does not.
    const on = settings.value.coach && engineLoad.value === "ready";
    untracked(() => play.send({ type: "setCoach", on }));
  });
}

/** A game that this tab opened, and only looked at, is not worth keeping once another takes its place. */
function leaveAnalysis(): void {
  const isUntouched = analysis.saved && own.get("opened") === fingerprint(analysis.saved);
  if (isUntouched) analysisSlot.discard();
  else analysisSlot.use(null);
}

const fingerprint = (saved: SavedGame): string =>
  `${saved.start} ${saved.tree ?? `${saved.moves} ${saved.undone}`.trim()}`;

/** Opens a game in any format on the analysis board, and says whether that worked. */
export function analyse(text: string, move?: number): boolean {
  try {
    analysis.send({ type: "load", text }, leaveAnalysis);
  } catch (error) {
    complain("Cannot open that", error);
    return false;
  }
  own.set("opened", analysis.saved ? fingerprint(analysis.saved) : "");
  choices.value = editing.value = analysisDialog.value = null;
  if (notice.peek()?.startsWith("Cannot")) notice.value = null;
  if (move !== undefined)
    analysis.send({ type: "goto", moves: Math.min(move, analysis.view.line.length) });
  show("analyse");
  return true;
}

/** A position from the editor exists nowhere else, so it is kept. */
export function analyseEdited(text: string): void {
  if (analyse(text)) own.set("opened", "");
}

export function review(text: string): void {
  if (analyse(text)) reviewed.value = analysis.view.texts.main;
}

export function openLink(game: string, move: string | null): void {
  analyse(game, move !== null && /^\d+$/.test(move) ? Number(move) : undefined);
}

/** The first games of a file, if it has any. The person hears of any that were bad. */
export async function gamesOf(file: File, limit: number): Promise<GameList | undefined> {
  try {
    const list = await readGames(file, limit);
    if (list.warning) notice.value = `Read ${count(list.total, "game")}; ${list.warning}.`;
    return list;
  } catch (error) {
    complain("Cannot open that", error);
  }
}

/** Opens a file's game, or offers its games. */
export async function openFile(file: File): Promise<void> {
  const list = await gamesOf(file, LISTED);
  const [first] = list?.games ?? [];
  if (list?.total === 1 && first) analyse(first.text);
  else if (list) [choices.value, analysisDialog.value] = [list, null];
}

export function openText(text: string): void {
  const parameters = parse(/^https?:/.test(text) ? text : "")[1];
  const game = parameters.get("game");
  if (game === null) void openFile(new File([text], "the text"));
  else openLink(game, parameters.get("move"));
}

export function startLesson(command: Command): void {
  try {
    lesson.send({ type: "stop" });
    [lesson.remarks.value, lesson.tally.value] = [[], null];
    lesson.send(command);
    show("lesson");
  } catch (error) {
    complain("Cannot start that", error);
  }
}
