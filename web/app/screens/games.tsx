import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { rules } from "../core/modules.ts";
import type { GameView, SavedGame } from "../core/types.ts";
import { Button, Dialog } from "../parts/controls.tsx";
import { show } from "../state/route.ts";
import { exported, type Kind, type Shelved, shelved } from "../state/shelf.ts";
import { writeText } from "../state/storage.ts";
import { analysis, play, review } from "../state/tables.ts";
import { count, finalScore, title, verdict } from "../state/words.ts";
import { ExportButtons } from "./exchange.tsx";

const PAGE = 30;

/** The game, or why it cannot be opened. */
function viewOf(saved?: SavedGame): GameView | string {
  try {
    return saved ? rules<GameView>({ op: "view", saved }) : "it is damaged";
  } catch (error) {
    return error instanceof Error ? error.message : String(error);
  }
}

const Thumbnail = ({ discs }: { discs: string }): JSX.Element => (
  <svg class="thumbnail" viewBox="-0.3 -0.3 8.6 8.6" aria-hidden="true">
    {[...discs].map(
      (sign, at) =>
        sign !== "-" && (
          <circle
            key={at}
            class={sign === "X" ? "black" : "white"}
            cx={(at % 8) + 0.5}
            cy={(at >> 3) + 0.5}
            r={0.42}
          />
        ),
    )}
  </svg>
);

interface RowProps {
  kind: Kind;
  item: Shelved;
  onAsk: (question: "export" | "delete") => void;
}

function Row({ kind, item: { key, saved }, onAsk }: RowProps): JSX.Element {
  const view = viewOf(saved);
  const remove = <Button kind="quiet" icon="bin" label="Delete" onClick={() => onAsk("delete")} />;
  if (typeof view === "string" || !saved) {
    return (
      <li class="card">
        <p>This cannot be opened: {String(view)}.</p>
        {remove}
      </li>
    );
  }
  const open = (): void =>
    void (
      (kind === "game" ? play : analysis).open(key) && show(kind === "game" ? "play" : "analyse")
    );
  const date = new Date(saved.saved).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return (
    <li class="card">
      <Button kind="row" onClick={open}>
        <Thumbnail discs={view.discs} />
        <span>
          <strong>
            <bdi>{title(view)}</bdi>
          </strong>
          {view.result
            ? `${verdict(view)}, ${finalScore(view)}`
            : `${count(view.played, "move")} so far`}
          <small>{date}</small>
        </span>
      </Button>
      <div class="shelf-actions">
        {" "}
        <Button
          kind="quiet"
          icon="analyse"
          label="Review"
          onClick={() => review(exported(saved, "pgn"))}
        />
        <Button kind="quiet" icon="save" label="Export" onClick={() => onAsk("export")} />
        {remove}
      </div>
    </li>
  );
}

export function Games(): JSX.Element {
  const [asked, ask] = useState<{ question: "export" | "delete"; items: Shelved[] } | null>(null);
  const [shown, setShown] = useState(PAGE);
  const lists = { game: shelved("game"), analysis: shelved("analysis") };
  const all = [...lists.game, ...lists.analysis];
  const close = (): void => ask(null);
  const list = (kind: Kind): JSX.Element => (
    <ul class="shelf">
      {lists[kind].slice(0, shown).map((item) => (
        <Row
          key={item.key}
          kind={kind}
          item={item}
          onAsk={(question) => ask({ question, items: [item] })}
        />
      ))}
    </ul>
  );
  return (
    <div class="page">
      <div class="page-head">
        <h1>Games</h1>
        <Button
          icon="save"
          disabled={all.length === 0}
          onClick={() => ask({ question: "export", items: all })}
        >
          Export all
        </Button>
      </div>
      {lists.game.length === 0 && (
        <p class="card">
          No games yet. Each one is kept here from its first move, on this device only.
        </p>
      )}
      {list("game")}
      {lists.analysis.length > 0 && <h2>Analyses</h2>}
      {list("analysis")}
      {Math.max(lists.game.length, lists.analysis.length) > shown && (
        <Button onClick={() => setShown(shown + PAGE)}>Show more</Button>
      )}
      {asked?.question === "export" && (
        <Dialog title={`Export ${count(asked.items.length, "game")}`} onClose={close}>
          <ExportButtons
            games={asked.items.flatMap(({ saved }) =>
              saved && typeof viewOf(saved) !== "string" ? [saved] : [],
            )}
          />
        </Dialog>
      )}
      {asked?.question === "delete" && (
        <Dialog title="Delete this game for good?" onClose={close}>
          <div class="actions">
            <Button
              kind="primary"
              onClick={() => (asked.items.forEach(({ key }) => writeText(key, null)), close())}
            >
              Delete
            </Button>
            <Button onClick={close}>Keep it</Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
