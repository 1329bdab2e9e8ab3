// The review page: it shows the index or a game, as its address says.

import { byId } from "../ui/dom.js";
import { data } from "./data.js";
import { createGameView } from "./game.js";
import { createIndex } from "./index.js";
import { addressOf, placeOf } from "./place.js";

/** @import { Game } from "./data.js" */
/** @import { Place } from "./place.js" */

const gameLinks = createIndex();
const showPlace = createGameView(remember);

/** @type {Game | undefined} */
let openGame;
/** @type {number | undefined} How far the index was scrolled when it was left. */
let indexScroll;
/** @type {number | undefined} */
let addressRetry;

/** @type {(place: Place) => void} Puts a place in the address, for a reload and for sharing. */
function remember(place) {
  const address = addressOf(place);
  gameLinks.get(place.game)?.setAttribute("href", address);
  clearTimeout(addressRetry);
  try {
    history.replaceState(null, "", address);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
  // Browsers refuse or drop changes that come as fast as those of a drag on the graph.
  if (location.hash !== address) addressRetry = window.setTimeout(remember, 1000, place);
}

/** @type {(link: HTMLElement | undefined) => void} */
function returnToIndex(link) {
  if (indexScroll === undefined) link?.scrollIntoView({ block: "center" });
  else scrollTo(0, indexScroll);
  link?.focus();
}

/** @type {(event?: Event) => void} */
function route(event) {
  clearTimeout(addressRetry);
  const [place, left] = [placeOf(location.hash), openGame];
  if (event && !left) indexScroll = scrollY;
  openGame = place?.game;
  byId("index").hidden = Boolean(place);
  byId("game").hidden = !place;
  if (place) showPlace(place);
  if (!event || openGame === left) return;
  if (!place) return returnToIndex(left && gameLinks.get(left));
  byId("title").focus();
  scrollTo(0, 0);
}

byId("to-index").hidden = data.games.length === 1;
addEventListener("hashchange", route);
route();
