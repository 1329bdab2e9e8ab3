// What the Rust side sends and takes: see `crates/wasm` and `docs/api.md`.

import type { Color, Square } from "../../ui/board.js";

export type { Color, Square };
export type ByColor<T> = Record<Color, T>;
/** A square, or `pass`. */
export type Move = string;

/** Values that only Rust looks into. */
export type Opaque = Record<string, unknown>;
export type SavedGame = Opaque & { version: number; saved: number };

export interface GameView {
  discs: string;
  /** Those of the start position. */
  startDiscs: string;
  side: Color;
  counts: ByColor<number>;
  legal: Square[];
  lastMove: Square | null;
  hasPassed: boolean;
  result: { winner: Color | null; resigned?: true; points?: ByColor<number> } | null;
  person: Color | null;
  isMachinesTurn: boolean;
  level: string;
  chosenLevel: string;
  names: ByColor<string | null>;
  opening: string | null;
  played: number;
  line: { square: Square; color: Color; others: Square[]; hasComment: boolean }[];
  branchPoint: number | null;
  variations: { from: number; moves: Square[] }[];
  comment: string;
  maxComment: number;
  canUndo: boolean;
  canRedo: boolean;
  /** As the API reads them: the moves on the board, the line that they are part of, and the game itself. */
  texts: Record<"board" | "line" | "main", string>;
}

export interface Turn {
  color: Color;
  move: Move;
  flips: Square[];
}

export interface Line {
  move: Move;
  score: number;
  exact: boolean;
  pv: Move[];
}

export type Tone = "question" | "right" | "wrong" | "note";
export type LessonKind = "drill" | "puzzles" | "tutorial";

export type Command =
  | { type: "newGame"; person: Color | null; level: string }
  | { type: "reopen"; saved: SavedGame }
  | { type: "load" | "comment"; text: string }
  | { type: "play"; square: Square }
  | { type: "showLine"; squares: Square[] }
  | { type: "goto"; moves: number }
  | { type: "variation"; number: number }
  | { type: "setCoach" | "setBranching"; on: boolean }
  | { type: "repertoire"; text: string; color: Color | null }
  | { type: "puzzles"; text?: string; saved: SavedGame[] }
  | { type: "answer"; answer: Opaque }
  | { type: "undo" | "redo" | "next" | "return" | "keep" | "drop" | "go" | "resign" }
  | { type: "hint" | "why" | "tutorial" | "stop" };

export type SessionEvent =
  | { type: "save"; saved: SavedGame; fork: boolean }
  | { type: "started" }
  | { type: "moved" | "setUp"; turns: Turn[] }
  | { type: "say"; tone: Tone; text: string }
  | { type: "waiting"; isWorthALook: boolean }
  | { type: "ended"; right: number; asked: number }
  | { type: "hint"; lines: Line[] }
  | { type: "progress"; progress: Opaque; nextLevel: string | null }
  | { type: "think"; task: Opaque; answer: Opaque | null }
  | { type: "refused"; text: string };

export interface SessionReply {
  events: SessionEvent[];
  view: GameView;
  lesson: LessonKind | null;
  isWaiting: boolean;
  isThinking: boolean;
}

export interface Analysis {
  depth: number;
  nodes: number;
  moves: (Line & { confidence?: number })[];
}

export interface BookPosition {
  moves: { move: Move; score: number | null; name: string | null; leaves_book: boolean }[];
}

export interface ReviewedMove {
  number: number;
  move: Square;
  color: Color;
  best: Square;
  loss: number;
  mistake: boolean;
  /** For Black, after the move. */
  score: number;
  exact: boolean;
  pv: Move[];
}

export interface Review extends ByColor<{ loss: number; worst: number[] }> {
  decided_after: number | null;
  moves: ReviewedMove[];
}

export interface ListedGame {
  title: string;
  result: string;
  about: string;
  /** PGN. */
  text: string;
}

export interface GameList {
  games: ListedGame[];
  total: number;
  warning: string | null;
}

export interface Branch {
  move: Move;
  games: number;
  wins: number;
  draws: number;
  losses: number;
  margin: number | null;
  score: number | null;
  name: string | null;
}

export interface Exploration {
  tree: { games: number; moves: Branch[] };
  games: ListedGame[];
  warning: string | null;
}
