import { signal } from "@preact/signals";

import { Stored } from "./storage.ts";

const DEFAULTS = {
  version: 1,
  theme: "celestial" as "celestial" | "classic",
  marks: true,
  coach: false,
  sound: true,
  haptics: true,
  /** Whether the analysis board searches. */
  engine: true,
};
export type Settings = typeof DEFAULTS;

const stored = new Stored<Settings>("settings", DEFAULTS.version);

export const settings = signal<Settings>({ ...DEFAULTS, ...stored.get() });

/** Starts from what is stored, so that another tab's changes are kept. */
export function change(some: Partial<Settings>): void {
  settings.value = { ...settings.value, ...some };
  stored.set({ ...DEFAULTS, ...stored.get(), ...some });
}
