// What the person is told beside the screen itself.

import { signal } from "@preact/signals";

/** The latest sentences for a screen reader, each with a key. */
export const announcements = signal<{ key: number; text: string }[]>([]);
/** A message that stays until it is closed, or replaced. */
export const notice = signal<string | null>(null);

let keys = 0;

export function announce(text: string): void {
  if (text) announcements.value = [...announcements.peek().slice(-7), { key: keys++, text }];
}

/** Tells of a failure, as in `Cannot open that: …`. A cancellation is none. */
export function complain(lead: string, error: unknown): void {
  if (error instanceof DOMException && error.name === "AbortError") return;
  notice.value = `${lead}: ${error instanceof Error ? error.message : String(error)}.`;
}
