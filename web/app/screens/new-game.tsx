import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { rules } from "../core/modules.ts";
import type { Color } from "../core/types.ts";
import { Button, Choice, Dialog, Disc } from "../parts/controls.tsx";
import { newGame, play } from "../state/tables.ts";
import { COLORS, levelName, sideNames } from "../state/words.ts";

const FEATURED = { dawn: "Just for fun", dusk: "A fair fight", eclipse: "Full strength" };
const DEPTHS = Array.from({ length: 60 }, (_, at) => `${at + 1}`);

export function NewGame({ onClose }: { onClose: () => void }): JSX.Element {
  const [level, setLevel] = useState(play.view.chosenLevel);
  const [isTwo, setTwo] = useState(play.view.person === null);
  const [color, setColor] = useState<Color>(play.view.person ?? "black");
  const start = (): void => {
    newGame(isTwo ? null : color, level);
    onClose();
  };
  return (
    <Dialog title="New game" onClose={onClose}>
      <Choice
        label="Opponent"
        value={isTwo}
        onChange={setTwo}
        options={[
          [false, "The machine"],
          [true, "Pass and play"],
        ]}
      />
      {!isTwo && (
        <>
          <Choice
            label="Level"
            value={level}
            onChange={setLevel}
            options={Object.entries(FEATURED).map(([name, about]) => [
              name,
              <>
                <span class={`sky ${name}`} />
                {levelName(name)}
                <small>{about}</small>
              </>,
            ])}
          />
          <label class="field inline">
            Every level
            <select value={level} onChange={(event) => setLevel(event.currentTarget.value)}>
              {[...rules<string[]>({ op: "levels" }), ...DEPTHS].map((name) => (
                <option key={name} value={name}>
                  {levelName(name)}
                </option>
              ))}
            </select>
          </label>
          <Choice
            label="Your side"
            value={color}
            onChange={setColor}
            options={COLORS.map((side) => [
              side,
              <>
                <Disc color={side} />
                {sideNames()[side]}
                <small>{side === "black" ? "Moves first" : "Moves second"}</small>
              </>,
            ])}
          />
        </>
      )}
      <Button kind="primary" onClick={start}>
        Start
      </Button>
    </Dialog>
  );
}
