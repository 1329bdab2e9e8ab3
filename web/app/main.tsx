import { registerSW } from "virtual:pwa-register";
import { effect } from "@preact/signals";
import { render } from "preact";

import { byId } from "../ui/dom.js";
import { loadEngine, loadRules } from "./core/modules.ts";
import { acceptGames } from "./screens/exchange.tsx";
import { Shell } from "./shell.tsx";
import { prepareSound } from "./state/feedback.ts";
import { followAddress } from "./state/route.ts";
import { settings } from "./state/settings.ts";
import { openLink, resume } from "./state/tables.ts";

async function start(): Promise<void> {
  effect(() => void (document.documentElement.dataset.theme = settings.value.theme));
  await loadRules();
  resume();
  followAddress(openLink);
  acceptGames();
  byId("app").replaceChildren();
  render(<Shell />, byId("app"));
  // The copy for offline use comes last, so that it holds nothing up. An update waits until every tab is closed.
  await loadEngine().catch(() => undefined);
  registerSW({ immediate: true });
  prepareSound();
}

start().catch((error: unknown) => {
  byId("splash-text").textContent =
    `The game could not start (${String(error)}). It needs a recent browser, and a connection for the first visit.`;
});
