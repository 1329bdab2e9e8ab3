// The moves of the analysis board, with their variations and comments.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { isShortcut } from "../../ui/dom.js";
import type { GameView, Review } from "../core/types.ts";
import { Button, reveal } from "../parts/controls.tsx";
import type { Table } from "../state/table.ts";
import { analysis } from "../state/tables.ts";

function step(table: Table, moves: number): void {
  const target = Math.max(0, Math.min(table.view.line.length, moves));
  if (target !== table.view.played) table.send({ type: "goto", moves: target });
}

/** Buttons, and the arrow keys wherever nothing else wants them. */
export function Stepper({ table }: { table: Table }): JSX.Element {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
      const isTaken =
        event.target instanceof Element &&
        event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
      if (!by || isTaken || event.defaultPrevented || isShortcut(event)) return;
      event.preventDefault();
      step(table, table.view.played + by);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [table]);
  const { played, line } = table.view;
  return (
    <div class="stepper">
      <Button
        icon="first"
        label="First position"
        disabled={!played}
        onClick={() => step(table, 0)}
      />
      <Button
        icon="back"
        label="Back a move"
        disabled={!played}
        onClick={() => step(table, played - 1)}
      />
      <Button
        icon="next"
        label="Forward a move"
        disabled={played === line.length}
        onClick={() => step(table, played + 1)}
      />
      <Button
        icon="last"
        label="Last position"
        disabled={played === line.length}
        onClick={() => step(table, Infinity)}
      />
    </div>
  );
}

export const VariationBar = ({ from }: { from: number }): JSX.Element => (
  <div class="actions variation-bar" role="group" aria-label="This variation" ref={reveal}>
    <Button
      kind="primary"
      onClick={() => (analysis.send({ type: "return" }), step(analysis, from))}
    >
      Back to the game
    </Button>
    <Button label="Keep as the game" onClick={() => analysis.send({ type: "keep" })}>
      Keep
    </Button>
    <Button
      icon="bin"
      label="Remove this variation"
      onClick={() => analysis.send({ type: "drop" })}
    />
  </div>
);

/** `review` is of the line that is shown. */
export function Tree({ view, review }: { view: GameView; review?: Review }): JSX.Element {
  const isMistake = (number: number): boolean =>
    review?.moves.some((it) => it.number === number && it.mistake) ?? false;
  return (
    <section class="card" aria-labelledby="moves-title">
      <h2 id="moves-title">Moves</h2>
      {view.line.length === 0 && <small>Play on the board, or open a game.</small>}
      <div class="chips">
        {view.line.map(({ square, others, hasComment }, at) => (
          <Button
            key={at}
            kind="chip"
            current={at + 1 === view.played}
            label={[
              `${at + 1} ${square}`,
              isMistake(at + 1) && "mistake",
              others.length && "has a variation",
              hasComment && "has a comment",
            ]
              .filter(Boolean)
              .join(", ")}
            onClick={() => step(analysis, at + 1)}
          >
            <small>{at + 1}</small> {square}
            {isMistake(at + 1) && "?"}
            {(others.length > 0 || hasComment) && <span class="more" />}
          </Button>
        ))}
      </div>
      {view.variations.length > 0 && <h3>Variations</h3>}
      <ul class="rows">
        {view.variations.map(({ from, moves }, at) => (
          <li key={at}>
            <Button kind="row" onClick={() => analysis.send({ type: "variation", number: at + 1 })}>
              <span class="line">
                From move {from + 1}: {moves.join(" ")}
              </span>
            </Button>
          </li>
        ))}
      </ul>
      <label class="field">
        Comment
        <input
          key={`${analysis.games} ${view.texts.board}`}
          maxLength={view.maxComment}
          defaultValue={view.comment}
          onInput={(event) => analysis.send({ type: "comment", text: event.currentTarget.value })}
        />
      </label>
    </section>
  );
}
