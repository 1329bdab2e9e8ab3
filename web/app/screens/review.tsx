// A game's review, and its score graph.

import type { JSX } from "preact";

import type { GraphPoint } from "../../ui/graph.js";
import type { GameView, Move, Review, ReviewedMove } from "../core/types.ts";
import { Button, Disc } from "../parts/controls.tsx";
import { Graph } from "../parts/widgets.tsx";
import { analysis } from "../state/tables.ts";
import { COLORS, count, playerName, sideNames, signed } from "../state/words.ts";

/** Adds a line from the position on the board, and shows its first move. */
export const showLine = (line: Move[]): void =>
  analysis.send({ type: "showLine", squares: line.filter((move) => move !== "pass") });

export function ScoreGraph({
  view,
  review,
  marks,
}: {
  view: GameView;
  review?: Review;
  marks: boolean;
}): JSX.Element {
  const moves = review?.moves ?? [];
  const [first] = moves;
  // A review leaves out the given moves of an XOT game, and scores only positions after a move.
  const before = first ? first.score + (first.color === "black" ? first.loss : -first.loss) : 0;
  const points: GraphPoint[] = [
    ...Array.from({ length: first?.number ?? 0 }, () => ({ score: before })),
    ...moves.map(({ number, score, exact, mistake }) => ({
      score,
      exact,
      marked: marks && mistake,
      tick: number % 10 === 0 ? `${number}` : undefined,
    })),
  ];
  points.splice(view.line.length + 1);
  const point = points[view.played];
  const lead = point ? `, ${signed(point.score, point.exact)} for ${sideNames().black}` : "";
  if (points.length === 0) return <div class="graph-place" />;
  return (
    <Graph
      state={{
        points,
        current: Math.min(view.played, points.length - 1),
        description: `Move ${view.played}${lead}`,
      }}
      onSelect={(index) =>
        index === analysis.view.played || analysis.send({ type: "goto", moves: index })
      }
    />
  );
}

function goBefore({ number }: ReviewedMove): void {
  analysis.send({ type: "return" });
  analysis.send({ type: "goto", moves: number - 1 });
}

export function ReviewSummary({ view, review }: { view: GameView; review: Review }): JSX.Element {
  const mistakes = review.moves.filter((it) => it.mistake);
  return (
    <>
      {COLORS.map((color) => (
        <p key={color} class="loss">
          <Disc color={color} />
          <span>
            <bdi>{playerName(view, color) ?? sideNames()[color]}</bdi> lost{" "}
            {count(Math.round(review[color].loss), "disc")}, with{" "}
            {count(mistakes.filter((it) => it.color === color).length, "mistake")}.
          </span>
        </p>
      ))}
      {review.decided_after !== null && (
        <small>The result was settled at move {review.decided_after}.</small>
      )}
      <ul class="rows mistakes" aria-label="Mistakes">
        {mistakes.map((mistake) => (
          <li key={mistake.number}>
            <Button
              kind="row"
              current={view.played === mistake.number - 1}
              onClick={() => goBefore(mistake)}
            >
              <Disc color={mistake.color} />
              <span>
                {mistake.number}. {mistake.move} lost {mistake.loss.toFixed(mistake.exact ? 0 : 1)}
              </span>
            </Button>
            <Button
              label={`Try ${mistake.best} at move ${mistake.number}`}
              onClick={() => (goBefore(mistake), showLine(mistake.pv))}
            >
              Try {mistake.best}
            </Button>
          </li>
        ))}
      </ul>
    </>
  );
}
