import { signal } from "@preact/signals";
import type { JSX } from "preact";

import type { Branch, Color, Exploration } from "../core/types.ts";
import { Button, Choice, FileButton } from "../parts/controls.tsx";
import { GameLayout, GameRows, Remarks, TableBoard, Status } from "../parts/game.tsx";
import { useSearch } from "../parts/use-search.ts";
import { boardState } from "../parts/widgets.tsx";
import { analyse, explorer, gamesOf } from "../state/tables.ts";
import { count, sideNames, signed } from "../state/words.ts";
import { Stepper } from "./tree.tsx";

const source = signal<File>();
const filter = signal<{ player: string; color: Color | null }>({ player: "", color: null });

function choose(file: File): void {
  void gamesOf(file, 0).then((list) => list && (source.value = file));
}

const playSquare = (square: string): void => explorer.send({ type: "play", square });
const orDash = (score: number | null): string => (score === null ? "–" : signed(score));

const Row = ({ branch }: { branch: Branch }): JSX.Element => (
  <tr>
    <th scope="row">
      <Button kind="chip" onClick={() => playSquare(branch.move)}>
        {branch.move}
      </Button>
      <small class="branch-name">{branch.name}</small>
    </th>
    <td>{branch.games.toLocaleString("en")}</td>
    <td>{[branch.wins, branch.draws, branch.losses].join("/")}</td>
    <td>{orDash(branch.margin)}</td>
    <td>{orDash(branch.score)}</td>
  </tr>
);

export function Explore(): JSX.Element {
  const [{ view }, file] = [explorer, source.value];
  const request = file
    ? { op: "explore", name: file.name, line: view.texts.board, ...filter.value }
    : null;
  const found = useSearch<Exploration>(request, { file }).result;
  const state = boardState(view, true);
  for (const { move, games } of found?.tree.moves ?? []) {
    const label = games < 1e4 ? `${games}` : `${Math.round(games / 1e3)}k`;
    if (state.moves?.[move])
      state.moves[move] = { label, description: `legal move, ${count(games, "game")}` };
  }
  return (
    <GameLayout
      title="Explorer"
      head={
        <div class="lesson-head">
          <h2>{file?.name ?? "Explorer"}</h2>
          <FileButton onFile={choose}>Choose a file</FileButton>
        </div>
      }
      board={<TableBoard table={explorer} state={state} />}
    >
      <Stepper table={explorer} />
      <Status view={view} />
      <Remarks table={explorer} />
      {file && !found && <progress aria-label="Counting the games" />}
      {!file && (
        <p class="remark note">
          Choose a file of games in any format. For WTHOR with its players' names, choose a zip that
          has the name files too.
        </p>
      )}
      {found?.warning && <p class="remark note">{found.warning}</p>}
      {found && (
        <table class="card">
          <caption>
            {count(found.tree.games, "game")}. Results are for {sideNames()[view.side]}.
          </caption>
          <thead>
            <tr>
              {["Move", "Games", "W/D/L", "Margin", "Book"].map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {found.tree.moves.map((branch) => (
              <Row key={branch.move} branch={branch} />
            ))}
          </tbody>
        </table>
      )}
      {file && (
        <section class="card" aria-label="Filter">
          <label class="field">
            Player
            <input
              value={filter.value.player}
              placeholder="Everybody"
              onChange={(event) =>
                (filter.value = { ...filter.value, player: event.currentTarget.value })
              }
            />
          </label>
          <Choice<Color | null>
            label="Playing as"
            value={filter.value.color}
            onChange={(color) => (filter.value = { ...filter.value, color })}
            options={[
              [null, "Either"],
              ["black", sideNames().black],
              ["white", sideNames().white],
            ]}
          />
        </section>
      )}
      {found && <GameRows games={found.games} onOpen={(text) => analyse(text, view.played)} />}
    </GameLayout>
  );
}
