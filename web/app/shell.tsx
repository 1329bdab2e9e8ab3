import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { Notice } from "./parts/controls.tsx";
import { Icon } from "./parts/icon.tsx";
import { Analyse } from "./screens/analyse.tsx";
import { ChoiceDialog } from "./screens/exchange.tsx";
import { Explore } from "./screens/explore.tsx";
import { Games } from "./screens/games.tsx";
import { Lesson } from "./screens/lesson.tsx";
import { Play } from "./screens/play.tsx";
import { Rules } from "./screens/rules.tsx";
import { SettingsScreen } from "./screens/settings.tsx";
import { Study } from "./screens/study.tsx";
import { announcements } from "./state/notices.ts";
import { type Screen, screen } from "./state/route.ts";
import { choices } from "./state/tables.ts";

const TABS = {
  play: "Play",
  analyse: "Analyse",
  study: "Study",
  games: "Games",
  settings: "Settings",
};
type Tab = keyof typeof TABS;

const SCREENS: Record<Screen, [Tab, () => JSX.Element]> = {
  play: ["play", Play],
  analyse: ["analyse", Analyse],
  study: ["study", Study],
  lesson: ["study", Lesson],
  explore: ["study", Explore],
  rules: ["study", Rules],
  games: ["games", Games],
  settings: ["settings", SettingsScreen],
};

const Announcer = (): JSX.Element => (
  <div class="unseen" role="log" aria-live="polite" aria-label="What has happened">
    {announcements.value.map(({ key, text }) => (
      <p key={key}>{text}</p>
    ))}
  </div>
);

/** When the button in focus goes away, the focus goes to the board, or else to the screen. */
function keepFocus(main: HTMLElement): () => void {
  let last: EventTarget | null = null;
  const remember = (event: FocusEvent): void => void (last = event.target);
  const observer = new MutationObserver(() => {
    if (!(last instanceof Node) || last.isConnected || document.activeElement !== document.body)
      return;
    (main.querySelector<HTMLElement>('[role=gridcell][tabindex="0"]') ?? main).focus({
      preventScroll: true,
    });
  });
  main.addEventListener("focusin", remember);
  observer.observe(main, { childList: true, subtree: true });
  return () => observer.disconnect();
}

export function Shell(): JSX.Element {
  const [tab, Content] = SCREENS[screen.value];
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    document.title = `${TABS[tab]} · Antumbra`;
    main.current?.scrollTo(0, 0);
  }, [screen.value]);
  useEffect(() => (main.current ? keepFocus(main.current) : undefined), []);
  return (
    <>
      <nav aria-label="Screens">
        <img src="./icon.svg" alt="Antumbra" />
        {(Object.keys(TABS) as Tab[]).map((name) => (
          <a key={name} href={`#${name}`} aria-current={name === tab ? "page" : undefined}>
            <Icon name={name} />
            {TABS[name]}
          </a>
        ))}
      </nav>
      <main ref={main} tabIndex={-1}>
        <Content />
        <Notice />
        <Announcer />
        {choices.value && <ChoiceDialog list={choices.value} />}
      </main>
    </>
  );
}
