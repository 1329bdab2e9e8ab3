import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { GameView } from "../core/types.ts";
import { Button, Dialog, Disc, reveal, Switch } from "../parts/controls.tsx";
import { GameLayout, TableBoard, Remarks, Scoreboard, Status } from "../parts/game.tsx";
import { boardState } from "../parts/widgets.tsx";
import { change, settings } from "../state/settings.ts";
import { exported } from "../state/shelf.ts";
import { newGame, play, review, startLesson } from "../state/tables.ts";
import { finalScore, levelName, sideNames, signed, verdict } from "../state/words.ts";
import { NewGame } from "./new-game.tsx";

/** From this depth, a move can take long enough to want to cut it short. */
const DEEP_LEVEL = 18;

const reviewGame = (): void => play.saved && review(exported(play.saved, "pgn"));

const Ending = ({ view }: { view: GameView }): JSX.Element => (
  <section class="card ending" aria-label="Result" ref={reveal}>
    {view.result?.winner && <Disc color={view.result.winner} />}
    <h2>
      {verdict(view)} <span>{finalScore(view)}</span>
    </h2>
    {view.result?.points && view.discs.includes("-") && (
      <small>Neither side can move, so the empty squares are scored too.</small>
    )}
    <div class="actions">
      <Button kind="primary" onClick={() => newGame(view.person, view.chosenLevel)}>
        Play again
      </Button>
      <Button icon="analyse" disabled={view.played === 0} onClick={reviewGame}>
        Review
      </Button>
    </div>
  </section>
);

const Moves = ({ view }: { view: GameView }): JSX.Element =>
  view.line.length === 0 ? (
    <section class="card welcome">
      <h2>Trap discs to turn them over</h2>
      <p>Whoever has more at the end wins. Choose a marked square to move.</p>
      <Button icon="study" onClick={() => startLesson({ type: "tutorial" })}>
        Learn to play
      </Button>
    </section>
  ) : (
    <ol class="card record" aria-label="Moves">
      {view.line.slice(0, view.played).map(({ square, color }) => (
        <li key={square}>
          <Disc color={color} />
          <span class="unseen">{sideNames()[color]} </span>
          {square}
        </li>
      ))}
    </ol>
  );

export function Play(): JSX.Element {
  const [dialog, setDialog] = useState<"new" | "resign" | null>(null);
  const { view } = play;
  const { isThinking = false, isWaiting = false } = play.state.value ?? {};
  const isIdle = !view.result && !view.isMachinesTurn;
  const close = (): void => setDialog(null);
  const thinking = view.isMachinesTurn ? `${levelName(view.level)} is thinking…` : "Thinking…";
  return (
    <GameLayout
      title="Play"
      head={<Scoreboard view={view} />}
      board={<TableBoard table={play} state={boardState(view, isIdle, play.hints.value)} />}
    >
      {view.result ? (
        <Ending view={view} />
      ) : (
        <Status
          view={view}
          text={isThinking ? thinking : isWaiting ? "The coach has a word for you." : undefined}
        />
      )}
      <Remarks table={play} />
      {view.isMachinesTurn && !isThinking && (
        <div class="actions" ref={reveal}>
          {isWaiting && (
            <Button kind="primary" icon="undo" onClick={() => play.send({ type: "undo" })}>
              Take it back
            </Button>
          )}
          <Button onClick={() => play.send({ type: isWaiting ? "next" : "go" })}>Play on</Button>
        </div>
      )}
      {view.isMachinesTurn && isThinking && Number(view.level) >= DEEP_LEVEL && (
        <Button onClick={() => play.moveNow()}>Move now</Button>
      )}
      <div class="tools">
        <Button
          kind="tool"
          icon="undo"
          disabled={!view.canUndo}
          onClick={() => play.send({ type: "undo" })}
        >
          Undo
        </Button>
        <Button
          kind="tool"
          icon="redo"
          disabled={!view.canRedo}
          onClick={() => play.send({ type: "redo" })}
        >
          Redo
        </Button>
        <Button
          kind="tool"
          icon="hint"
          disabled={!isIdle}
          onClick={() => play.send({ type: "hint" })}
        >
          Hint
        </Button>
        <Button
          kind="tool"
          icon="why"
          disabled={!view.canUndo || isThinking}
          onClick={() => play.send({ type: "why" })}
        >
          Why
        </Button>
        <Button
          kind="tool"
          icon="flag"
          disabled={Boolean(view.result) || !view.played}
          onClick={() => setDialog("resign")}
        >
          Resign
        </Button>
        <Button kind="tool" icon="plus" label="New game" onClick={() => setDialog("new")}>
          New
        </Button>
      </div>
      {play.hints.value.length > 0 && (
        <p class="remark note">
          Best moves:{" "}
          {play.hints.value.map((it) => `${it.move} (${signed(it.score, it.exact)})`).join(", ")}. A
          score is the final lead in discs.
        </p>
      )}
      {view.played > 0 || view.line.length === 0 ? <Moves view={view} /> : null}
      <Switch
        label="Coach"
        about="Says why a move was a mistake"
        on={settings.value.coach}
        onChange={(coach) => change({ coach })}
      />
      {dialog === "new" && <NewGame onClose={close} />}
      {dialog === "resign" && (
        <Dialog title="Resign this game?" onClose={close}>
          <div class="actions">
            <Button kind="primary" onClick={() => (play.send({ type: "resign" }), close())}>
              Resign
            </Button>
            <Button onClick={close}>Keep playing</Button>
          </div>
        </Dialog>
      )}
    </GameLayout>
  );
}
