import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import type { Analysis, BookPosition, Review } from "../core/types.ts";
import { Button, Switch } from "../parts/controls.tsx";
import { GameLayout, TableBoard, Remarks, Scoreboard, Status } from "../parts/game.tsx";
import { type Found, useSearch } from "../parts/use-search.ts";
import { boardState } from "../parts/widgets.tsx";
import { announce } from "../state/notices.ts";
import { link } from "../state/route.ts";
import { change, settings } from "../state/settings.ts";
import { analysis, analysisDialog, editing, lastReview, reviewed } from "../state/tables.ts";
import { count, signed } from "../state/words.ts";
import { Editor } from "./editor.tsx";
import { OpenDialog, ShareDialog } from "./exchange.tsx";
import { ReviewSummary, ScoreGraph, showLine } from "./review.tsx";
import { Stepper, Tree, VariationBar } from "./tree.tsx";

const LINES = 3;
/** The level of the graph, until there is a review. */
const GRAPH_LEVEL = 4;
const GRAPH_LAG_MILLISECONDS = 150;

/** A hidden tab does not search, which spares a phone's battery. */
const isVisible = signal(true);
document.addEventListener("visibilitychange", () => (isVisible.value = !document.hidden));

function useLagging<T>(value: T, milliseconds: number): T {
  const [lagging, setLagging] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setLagging(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value]);
  return lagging;
}

function depthText({ moves, depth }: Analysis): string {
  if (moves.every((line) => line.exact)) return "Exact";
  const confidence = moves[0]?.confidence;
  return confidence ? `To the end, ${confidence}% sure` : `Depth ${depth}`;
}

function Lines({ found, book }: { found?: Analysis; book?: BookPosition }): JSX.Element {
  const known = book?.moves.filter((it) => it.score !== null && !it.leaves_book) ?? [];
  return (
    <section class="card" aria-label="Best lines">
      <Switch
        label="Engine"
        about={found ? depthText(found) : "\u00a0"}
        on={settings.value.engine}
        onChange={(engine) => change({ engine })}
      />
      <ul class={`rows ${settings.value.engine ? "lines" : ""}`}>
        {found?.moves.slice(0, LINES).map((line, rank) => (
          <li key={rank}>
            <Button kind="row" onClick={() => showLine(line.pv)}>
              <strong>{signed(line.score, line.exact)}</strong>{" "}
              <span class="line">{line.pv.join(" ")}</span>
            </Button>
          </li>
        ))}
      </ul>
      {known.length > 0 && (
        <div class="book" role="group" aria-label="Book">
          <h2>Book</h2>
          {known.map(({ move, score, name }) => (
            <Button
              key={move}
              kind="chip"
              onClick={() => analysis.send({ type: "play", square: move })}
            >
              {move}{" "}
              <small>
                {signed(score ?? 0)} {name}
              </small>
            </Button>
          ))}
        </div>
      )}
    </section>
  );
}

/** The full review of a game, once it has been asked for. */
function useReview(game: string | null): Found<Review, { reviewed: number; positions: number }> {
  const known = lastReview.value?.game === game ? lastReview.value.review : undefined;
  const found = useSearch<Review, { reviewed: number; positions: number }>(
    game && !known ? { op: "review", game, progress: true } : null,
  );
  useEffect(() => {
    if (!game || !found.result) return;
    lastReview.value = { game, review: found.result };
    announce(
      `The review is ready, with ${count(found.result.moves.filter((it) => it.mistake).length, "mistake")}.`,
    );
  }, [found.result]);
  return known ? { result: known } : found;
}

function AnalysisBoard(): JSX.Element {
  const dialog = analysisDialog.value;
  const setDialog = (next: typeof dialog): void => void (analysisDialog.value = next);
  const { view } = analysis;
  const { board: position, line, main } = view.texts;
  const wantsReview = reviewed.value === main && main !== "";
  const book = useSearch<BookPosition>({ op: "book", position });
  const full = useReview(wantsReview ? main : null);
  const review = line === main ? full.result : undefined;
  // The graph lags a little, so that the scores of a new position come first.
  const graphed = useLagging(line === main && wantsReview ? "" : line, GRAPH_LAG_MILLISECONDS);
  const quick = useSearch<Review>(
    graphed ? { op: "review", game: graphed, level: GRAPH_LEVEL } : null,
  );
  const graph = useRef<Review | undefined>(undefined);
  graph.current = review ?? quick.result ?? graph.current;
  const searches = settings.value.engine && isVisible.value && !view.result;
  const live = useSearch<Analysis>(
    searches ? { op: "analyze", position, level: 60, best: "all", progress: true } : null,
    { yields: true },
  );
  const found = live.result ?? live.progress;
  const close = (): void => setDialog(null);
  return (
    <GameLayout
      title="Analyse"
      head={<Scoreboard view={view} />}
      board={<TableBoard table={analysis} state={boardState(view, true, found?.moves)} />}
    >
      <Stepper table={analysis} />
      {view.branchPoint !== null && <VariationBar from={view.branchPoint} />}
      <Status view={view} />
      <Remarks table={analysis} />
      {view.line.length > 0 && (
        <ScoreGraph view={view} review={graph.current} marks={Boolean(review)} />
      )}
      <div class="tools">
        <Button kind="tool" icon="open" onClick={() => setDialog("open")}>
          Open
        </Button>
        <Button
          kind="tool"
          icon="edit"
          onClick={() => (editing.value = { discs: view.discs, side: view.side })}
        >
          Edit
        </Button>
        <Button
          kind="tool"
          icon="analyse"
          disabled={view.line.length === 0 || wantsReview}
          onClick={() => (reviewed.value = main)}
        >
          Review
        </Button>
        <Button
          kind="tool"
          icon="why"
          disabled={!view.played}
          onClick={() => analysis.send({ type: "why" })}
        >
          Why
        </Button>
        <Button kind="tool" icon="link" onClick={() => setDialog("share")}>
          Share
        </Button>
      </div>
      {wantsReview && (
        <section class="card" aria-labelledby="review-title">
          <h2 id="review-title">Review</h2>
          {full.result ? (
            <ReviewSummary view={view} review={full.result} />
          ) : (
            <progress
              aria-label="Reviewing"
              value={full.progress?.reviewed ?? 0}
              max={full.progress?.positions ?? 1}
            />
          )}
        </section>
      )}
      {!view.result && <Lines found={found} book={book.result} />}
      <Tree view={view} review={review} />
      {dialog === "open" && <OpenDialog onClose={close} />}
      {dialog === "share" && (
        <ShareDialog link={link(line, view.played)} saved={analysis.saved} onClose={close} />
      )}
    </GameLayout>
  );
}

export const Analyse = (): JSX.Element =>
  editing.value ? <Editor {...editing.value} /> : <AnalysisBoard />;
