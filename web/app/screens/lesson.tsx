import type { JSX } from "preact";

import { Button, Disc } from "../parts/controls.tsx";
import { EngineLoad, GameLayout, TableBoard, Remarks } from "../parts/game.tsx";
import { boardState } from "../parts/widgets.tsx";
import { show } from "../state/route.ts";
import { lesson } from "../state/tables.ts";
import { turnOrResult } from "../state/words.ts";
import { Study } from "./study.tsx";

const TITLES = { drill: "Repertoire", puzzles: "Puzzles", tutorial: "Tutorial" };

function leave(): void {
  lesson.send({ type: "stop" });
  lesson.tally.value = null;
  show("study");
}

const Between = ({ title, children }: { title: string; children: JSX.Element }): JSX.Element => (
  <div class="page between">
    <img src="./icon.svg" alt="" />
    <h1>{title}</h1>
    {children}
    <Button kind="primary" onClick={leave}>
      Back to Study
    </Button>
  </div>
);

export function Lesson(): JSX.Element {
  const [state, tally] = [lesson.state.value, lesson.tally.value];
  if (tally) {
    return (
      <Between title="Finished">
        <p>
          You got {tally.right} of {tally.asked} right.
        </p>
      </Between>
    );
  }
  if (!state?.lesson) {
    if (!state?.isThinking) return <Study />;
    return (
      <Between title="Finding puzzles…">
        <>
          <progress aria-label="Finding puzzles" />
          <EngineLoad />
          <Remarks table={lesson} />
        </>
      </Between>
    );
  }
  const { view, isWaiting, isThinking } = state;
  const isAsking = !isWaiting && !isThinking;
  return (
    <GameLayout
      title={TITLES[state.lesson]}
      head={
        <div class="lesson-head">
          <h2>{TITLES[state.lesson]}</h2>
          <p>
            <Disc color={view.side} />
            {turnOrResult(view)}
          </p>
        </div>
      }
      board={<TableBoard table={lesson} state={boardState(view, isAsking)} />}
    >
      <Remarks table={lesson} isAnswered={isWaiting} />
      <div class="actions">
        <Button
          kind={isWaiting ? "primary" : undefined}
          icon="next"
          onClick={() => lesson.send({ type: "next" })}
        >
          {isWaiting ? "Next" : "Skip"}
        </Button>
        <Button icon="hint" disabled={!isAsking} onClick={() => lesson.send({ type: "hint" })}>
          Show me
        </Button>
        <Button onClick={() => lesson.send({ type: "stop" })}>Stop</Button>
      </div>
    </GameLayout>
  );
}
