// The stored games and analyses, one key each. A value is the JSON of a saved game, which has a version.

import { rules } from "../core/modules.ts";
import type { SavedGame } from "../core/types.ts";
import { notice } from "./notices.ts";
import { keysUnder, place, read, readText, writeText } from "./storage.ts";

export type Kind = "game" | "analysis";

export interface Shelved {
  key: string;
  saved?: SavedGame;
}

/** Latest first. */
export function shelved(kind: Kind): Shelved[] {
  const all = keysUnder(`${kind}.`).map((key) => ({ key, saved: read<SavedGame>(key) }));
  return all.sort((a, b) => (b.saved?.saved ?? 0) - (a.saved?.saved ?? 0));
}

export const exported = (saved: SavedGame, format: string): string =>
  rules({ op: "export", saved, format });

/** The key under which this tab keeps its game, or its analysis. */
export class Slot {
  #kind: Kind;
  #key: string | null = null;
  /** What that key held when this tab last saw it. */
  #seen: string | null = null;

  constructor(kind: Kind) {
    this.#kind = kind;
  }

  /** Where this tab was. */
  get last(): string | null {
    return place.get(this.#kind);
  }

  /** Takes over a key or, with none, leaves the next save to find a new one. */
  use(key: string | null): void {
    [this.#key, this.#seen] = [key, key && readText(key)];
    place.set(this.#kind, key ?? "");
  }

  save(saved: SavedGame, fork: boolean): void {
    const isTaken = this.#key !== null && readText(this.#key) !== this.#seen;
    if (isTaken && readText(this.#key ?? "") !== null) {
      notice.value = "Another tab has changed this game, so you are now in a copy. Both are kept.";
    }
    const fresh = `${this.#kind}.${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;
    const key = this.#key === null || fork || isTaken ? fresh : this.#key;
    writeText(key, JSON.stringify(saved));
    this.use(key);
  }

  /** Removes what it holds, unless another tab has changed that. */
  discard(): void {
    if (this.#key && readText(this.#key) === this.#seen) writeText(this.#key, null);
    this.use(null);
  }
}
