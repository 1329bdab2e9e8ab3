import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { SQUARES } from "../../ui/board.js";
import type { Color, Square } from "../core/types.ts";
import { Button, Choice, Disc } from "../parts/controls.tsx";
import { GameLayout } from "../parts/game.tsx";
import { Board } from "../parts/widgets.tsx";
import { announce } from "../state/notices.ts";
import { analyseEdited, analysis, editing } from "../state/tables.ts";
import { COLORS, sideNames } from "../state/words.ts";

const SIGNS = { black: "X", white: "O", empty: "-" };

export function Editor({ discs, side }: { discs: string; side: Color }): JSX.Element {
  const setDiscs = (next: string): void => void (editing.value = { discs: next, side });
  const setSide = (next: Color): void => void (editing.value = { discs, side: next });
  const [brush, setBrush] = useState<keyof typeof SIGNS>("black");
  const paint = (square: Square): void => {
    const at = SQUARES.indexOf(square);
    const painted = discs[at] === SIGNS[brush] ? "empty" : brush;
    setDiscs(discs.slice(0, at) + SIGNS[painted] + discs.slice(at + 1));
    announce(`${square}: ${painted === "empty" ? painted : sideNames()[painted]}.`);
  };
  const sides = COLORS.map((color): [Color, JSX.Element] => [
    color,
    <>
      <Disc color={color} />
      {sideNames()[color]}
    </>,
  ]);
  return (
    <GameLayout
      title="Board editor"
      head={<h2>Set up a position</h2>}
      board={<Board state={{ discs }} onSelect={paint} />}
    >
      <Choice<keyof typeof SIGNS>
        label="Place"
        value={brush}
        onChange={setBrush}
        options={[
          ...sides,
          [
            "empty",
            <>
              <span class="disc" />
              Empty
            </>,
          ],
        ]}
      />
      <Choice label="To move" value={side} onChange={setSide} options={sides} />
      <div class="actions">
        <Button onClick={() => setDiscs(analysis.view.startDiscs)}>Start position</Button>
        <Button onClick={() => setDiscs("-".repeat(64))}>Clear</Button>
      </div>
      <div class="actions">
        <Button
          kind="primary"
          disabled={!/[XO]/.test(discs)}
          onClick={() => analyseEdited(`${discs} ${SIGNS[side]}`)}
        >
          Analyse it
        </Button>
        <Button onClick={() => (editing.value = null)}>Cancel</Button>
      </div>
    </GameLayout>
  );
}
