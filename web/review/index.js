// The index of a page with several games.

import { byId, html } from "../ui/dom.js";
import { data } from "./data.js";
import { playerName } from "./game.js";

/** @import { Color } from "../ui/board.js" */
/** @import { Game } from "./data.js" */

/** @type {(game: Game, at: number) => HTMLElement} */
function gameLink(game, at) {
  /** @type {(color: Color) => HTMLElement[]} */
  const side = (color) => [
    playerName(game, color),
    html("span", { class: "quiet lost" }, `${game[color].loss} discs lost`),
  ];
  const result = html("b", { class: "result" }, game.result);
  const about = html("span", { class: "quiet about" }, game.about);
  return html("a", { href: `#game-${at + 1}` }, ...side("black"), ...side("white"), result, about);
}

/** @type {() => Map<Game, HTMLElement>} Fills in the index, and returns each game's link. */
export function createIndex() {
  const links = new Map(data.games.map((game, at) => [game, gameLink(game, at)]));
  byId("index-title").textContent = `${data.games.length} games`;
  byId("method").textContent = data.method;
  for (const link of links.values()) byId("games").append(html("li", {}, link));
  for (const { name, cells } of data.players) {
    const heading = html("th", { scope: "row" }, html("bdi", {}, name));
    byId("players").append(html("tr", {}, heading, ...cells.map((cell) => html("td", {}, cell))));
  }
  return links;
}
