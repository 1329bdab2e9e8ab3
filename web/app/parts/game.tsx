// What every screen with a game on it shows.

import type { ComponentChildren, JSX } from "preact";

import type { BoardState } from "../../ui/board.js";
import { engineLoad, loadEngine } from "../core/modules.ts";
import type { GameView, ListedGame, Square } from "../core/types.ts";
import { announce } from "../state/notices.ts";
import type { Table } from "../state/table.ts";
import { COLORS, other, playerName, sideNames, turnOrResult } from "../state/words.ts";
import { Button, Disc } from "./controls.tsx";
import { Icon } from "./icon.tsx";
import { Board } from "./widgets.tsx";

interface LayoutProps {
  title: string;
  head: ComponentChildren;
  board: ComponentChildren;
  children: ComponentChildren;
}

export const GameLayout = ({ title, head, board, children }: LayoutProps): JSX.Element => (
  <div class="game">
    <h1 class="unseen">{title}</h1>
    <div class="game-head">{head}</div>
    {board}
    <div class="panel">
      {children}
      <EngineLoad />
    </div>
  </div>
);

export function Scoreboard({ view }: { view: GameView }): JSX.Element {
  return (
    <div class="scoreboard">
      {COLORS.map((color) => {
        const [name, isToMove] = [playerName(view, color), !view.result && view.side === color];
        return (
          <div key={color} class={`player ${color} ${isToMove ? "to-move" : ""}`}>
            <Disc color={color} />
            <span class="player-name">
              <bdi>{name ?? sideNames()[color]}</bdi>
              <small>
                {[name && sideNames()[color], isToMove && "to move"].filter(Boolean).join(" · ") ||
                  "\u00a0"}
              </small>
            </span>
            <strong>{view.counts[color]}</strong>
          </div>
        );
      })}
    </div>
  );
}

/** Whose turn it is, any pass, and the opening. */
export const Status = ({ view, text }: { view: GameView; text?: string }): JSX.Element => (
  <p class="status">
    <strong>
      {view.hasPassed &&
        !view.result &&
        `${sideNames()[other(view.side)]} has no move and passes. `}
      {text ?? turnOrResult(view)}
    </strong>
    {view.opening && <span>{view.opening}</span>}
  </p>
);

export const Remarks = ({
  table,
  isAnswered,
}: {
  table: Table;
  isAnswered?: boolean;
}): JSX.Element => (
  <>
    {table.remarks.value
      .filter((it) => !isAnswered || it.tone !== "question")
      .map(({ tone, text }) => (
        <p key={text} class={`remark ${tone}`}>
          {tone !== "question" && (
            <Icon name={({ right: "right", wrong: "close", note: "hint" } as const)[tone]} />
          )}
          <span>{text}</span>
        </p>
      ))}
    {table.retry.value && <Button onClick={table.retry.value}>Try again</Button>}
  </>
);

export function EngineLoad(): JSX.Element | null {
  const load = engineLoad.value;
  if (load === "ready") return null;
  return load === "failed" ? (
    <p class="engine-load">
      The engine could not be downloaded. Levels up to Dusk play without it.
      <Button onClick={() => void loadEngine().catch(() => undefined)}>Download again</Button>
    </p>
  ) : (
    <label class="engine-load">
      Loading the engine
      <progress value={load} />
    </label>
  );
}

/** The table's board. The session says why a square cannot be played. */
export function TableBoard({ table, state }: { table: Table; state: BoardState }): JSX.Element {
  const play = (square: Square): void => table.send({ type: "play", square });
  const canMove = Object.keys(state.moves ?? {}).length > 0;
  return (
    <Board
      state={state}
      onMove={play}
      onSelect={canMove ? play : () => announce("You cannot move now.")}
    />
  );
}

export const GameRows = ({
  games,
  onOpen,
}: {
  games: ListedGame[];
  onOpen: (text: string) => void;
}): JSX.Element => (
  <ul class="rows">
    {games.map((game) => (
      <li key={game.about}>
        <Button kind="row" onClick={() => onOpen(game.text)}>
          <span>
            <bdi>{game.title}</bdi>
            <small>{game.about}</small>
          </span>
          <strong>{game.result}</strong>
        </Button>
      </li>
    ))}
  </ul>
);
