import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Color } from "../core/types.ts";
import { Button, Choice, FileButton } from "../parts/controls.tsx";
import { Icon, type IconName } from "../parts/icon.tsx";
import { notice } from "../state/notices.ts";
import { show } from "../state/route.ts";
import { shelved } from "../state/shelf.ts";
import { Stored } from "../state/storage.ts";
import { gamesOf, lesson, startLesson } from "../state/tables.ts";
import { count, sideNames } from "../state/words.ts";

/** The most games to take from a file, or from the person's own. */
const MAX_GAMES = 500;

interface Repertoire {
  version: number;
  text: string;
  color: Color | null;
}
const EMPTY: Repertoire = { version: 1, text: "", color: null };
const stored = new Stored<Repertoire>(
  "repertoire",
  EMPTY.version,
  (it) => typeof it.text === "string",
);

/** Hands a file's games on, as PGN. */
const withGames =
  (use: (text: string) => void) =>
  async (file: File): Promise<void> => {
    const list = await gamesOf(file, MAX_GAMES);
    if (!list) return;
    if (list.total > MAX_GAMES)
      notice.value = `Took the first ${MAX_GAMES} of ${count(list.total, "game")}.`;
    use(list.games.map((game) => game.text).join(""));
  };

function ownPuzzles(): void {
  startLesson({
    type: "puzzles",
    saved: shelved("game")
      .slice(0, MAX_GAMES)
      .flatMap(({ saved }) => (saved ? [saved] : [])),
  });
}

const Topic = ({
  icon,
  title,
  about,
  children,
}: {
  icon: IconName;
  title: string;
  about: string;
  children: ComponentChildren;
}): JSX.Element => (
  <section class="card topic" aria-label={title}>
    <h2>
      <Icon name={icon} />
      {title}
    </h2>
    <p>{about}</p>
    {children}
  </section>
);

function RepertoireTopic(): JSX.Element {
  const [repertoire, setRepertoire] = useState(() => stored.get() ?? EMPTY);
  // Another tab may change it too.
  useEffect(() => {
    const reload = (): void => setRepertoire((shown) => stored.get() ?? shown);
    addEventListener("storage", reload);
    return () => removeEventListener("storage", reload);
  }, []);
  const update = (some: Partial<Repertoire>): void => {
    setRepertoire({ ...repertoire, ...some });
    stored.set({ ...repertoire, ...some });
  };
  return (
    <Topic
      icon="repeat"
      title="Repertoire"
      about="Be asked for your own openings. What you miss comes back on later days."
    >
      <label class="field">
        Your lines, one on each row
        <textarea
          rows={3}
          value={repertoire.text}
          placeholder={"f5d6c3d3c4\nf5f6e6f4e3"}
          onInput={(event) => update({ text: event.currentTarget.value })}
        />
      </label>
      <Choice<Color | null>
        label="You play"
        value={repertoire.color}
        onChange={(color) => update({ color })}
        options={[
          [null, "The last move"],
          ["black", sideNames().black],
          ["white", sideNames().white],
        ]}
      />
      <div class="actions">
        <Button
          kind="primary"
          disabled={!repertoire.text.trim()}
          onClick={() => startLesson({ type: "repertoire", ...repertoire })}
        >
          Drill
        </Button>
        <FileButton
          onFile={withGames((text) =>
            update({ text: `${repertoire.text.trim()}\n\n${text}`.trim() }),
          )}
        >
          Add a file
        </FileButton>
      </div>
    </Topic>
  );
}

export const Study = (): JSX.Element => (
  <div class="page">
    <div class="page-head">
      <h1>Study</h1>
      {lesson.state.value?.lesson && (
        <Button kind="primary" onClick={() => show("lesson")}>
          Continue
        </Button>
      )}
    </div>
    <div class="topics">
      <Topic
        icon="study"
        title="Learn to play"
        about="The rules and the first ideas, in eight positions to play."
      >
        <div class="actions">
          <Button kind="primary" onClick={() => startLesson({ type: "tutorial" })}>
            Tutorial
          </Button>
          <Button onClick={() => show("rules")}>Rules</Button>
        </div>
      </Topic>
      <Topic
        icon="puzzle"
        title="Puzzles"
        about="Find the moves that you missed. With no games yet, the engine makes some."
      >
        <div class="actions">
          <Button kind="primary" onClick={ownPuzzles}>
            Solve puzzles
          </Button>
          <FileButton
            onFile={withGames((text) => startLesson({ type: "puzzles", text, saved: [] }))}
          >
            From a file
          </FileButton>
        </div>
      </Topic>
      <Topic
        icon="search"
        title="Explorer"
        about="See what was played in a file of games, by everybody or by one opponent."
      >
        <div class="actions">
          <Button kind="primary" onClick={() => show("explore")}>
            Explore
          </Button>
        </div>
      </Topic>
      <RepertoireTopic />
    </div>
  </div>
);
