// The browser's storage. If that is full or blocked, what cannot be kept lives on until the page closes.

import { notice } from "./notices.ts";

const PREFIX = "antumbra.";
const unsaved = new Map<string, string | null>();
let hasWarned = false;

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function readText(key: string): string | null {
  const text = unsaved.has(key)
    ? unsaved.get(key)
    : attempt(() => localStorage.getItem(PREFIX + key));
  return text ?? null;
}

/** `null` removes the key. */
export function writeText(key: string, text: string | null): void {
  const isKept = attempt(() => {
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    return true;
  });
  if (isKept) return void unsaved.delete(key);
  unsaved.set(key, text);
  if (!hasWarned) {
    notice.value =
      "This browser's storage is full or blocked. You can play on, but export what you want to keep.";
  }
  hasWarned = true;
}

export function keysUnder(folder: string): string[] {
  const stored =
    attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) ?? [];
  const keys = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...keys].filter((key) => key.startsWith(folder) && readText(key) !== null);
}

/** An object with a version, or `undefined` if there is none or it is damaged. */
export function read<T extends { version: number }>(key: string): T | undefined {
  const value = attempt(() => JSON.parse(readText(key) ?? "") as T | null);
  return typeof value?.version === "number" ? value : undefined;
}

/** One stored object of a known version. A later version is left alone, and a damaged one is set aside. */
export class Stored<T extends { version: number }> {
  #key: string;
  #version: number;
  #isSound: (value: T) => boolean;

  constructor(key: string, version: number, isSound: (value: T) => boolean = () => true) {
    [this.#key, this.#version, this.#isSound] = [key, version, isSound];
  }

  get(): T | undefined {
    const value = read<T>(this.#key);
    return value?.version === this.#version && attempt(() => this.#isSound(value))
      ? value
      : undefined;
  }

  set(value: T): void {
    const old = readText(this.#key);
    if ((read(this.#key)?.version ?? 0) > this.#version) return;
    if (old !== null && !this.get()) writeText(`damaged.${this.#key}`, old);
    writeText(this.#key, JSON.stringify(value));
  }
}

/** A short text that belongs to this tab alone. */
export const own = {
  get: (key: string): string | null => attempt(() => sessionStorage.getItem(PREFIX + key)) ?? null,
  set: (key: string, text: string): void =>
    attempt(() => sessionStorage.setItem(PREFIX + key, text)),
};

/** The same, but a new tab begins with the latest of any tab. */
export const place = {
  get: (key: string): string | null => own.get(key) ?? readText(`place.${key}`),
  set(key: string, text: string): void {
    own.set(key, text);
    if (readText(`place.${key}`) !== text) writeText(`place.${key}`, text);
  },
};
