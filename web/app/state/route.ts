// Which screen is shown, which the address's `#` names.

import { signal } from "@preact/signals";

import { place } from "./storage.ts";

const SCREENS = [
  "play",
  "analyse",
  "study",
  "lesson",
  "explore",
  "games",
  "rules",
  "settings",
] as const;
export type Screen = (typeof SCREENS)[number];

export const screen = signal<Screen>("play");

export function show(next: Screen): void {
  screen.value = next;
  location.hash = next;
}

/** A link that holds a game and a move. All after `#` stays in the browser. */
export function link(game: string, move: number): string {
  return new URL(`#analyse?${new URLSearchParams({ game, move: `${move}` })}`, location.href).href;
}

/** The screen and the parameters after the `#` of an address. */
export function parse(address: string): [string, URLSearchParams] {
  const [, name = "", query] = /#(\w*)\??(.*)/s.exec(address) ?? [];
  return [name, new URLSearchParams(query)];
}

/** Follows the address from now on. `onLink` hears of each game that one holds. */
export function followAddress(onLink: (game: string, move: string | null) => void): void {
  const follow = (): void => {
    const [name, parameters] = parse(location.hash || `#${place.get("screen") ?? ""}`);
    const game = parameters.get("game");
    if (game !== null) onLink(game, parameters.get("move"));
    screen.value = SCREENS.find((it) => it === name) ?? "play";
    place.set("screen", screen.value);
    // A reload must not open the link again, over what has been done since.
    history.replaceState(null, "", `#${screen.value}`);
  };
  addEventListener("hashchange", follow);
  follow();
}
