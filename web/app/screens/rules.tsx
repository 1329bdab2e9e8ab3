import type { JSX } from "preact";

import { Button, Disc } from "../parts/controls.tsx";
import { Icon } from "../parts/icon.tsx";
import { startLesson } from "../state/tables.ts";
import { sideNames } from "../state/words.ts";

const TIPS = [
  ["Take corners.", "They can never be flipped, and discs built out from one are safe too."],
  [
    "Stay away from empty corners.",
    "The squares beside one often give it away, the diagonal one most of all.",
  ],
  [
    "Keep your choices.",
    "Flip few discs and stay in the middle, until your opponent runs out of good moves.",
  ],
  [
    "Leave no gaps on an edge.",
    "Your opponent can wedge into one, and you cannot flip that disc back along the edge.",
  ],
  ["Move last in each region.", "Near the end, play where an odd number of squares is left."],
];

export const Rules = (): JSX.Element => (
  <div class="page narrow">
    <h1>How to play</h1>
    <section class="card">
      <h2>The rules</h2>
      <p>
        {sideNames().black} moves first. Put a disc on an empty square, so that it traps a straight
        line of opposing discs against another of yours: across, down or diagonally. Every trapped
        disc turns to your side.
      </p>
      <div
        class="figure"
        role="img"
        aria-label="A new disc traps two opposing discs, and both turn over."
      >
        {(["black", "white", "white"] as const).map((color, at) => (
          <Disc key={at} color={color} />
        ))}
        <span class="disc" />
        <Icon name="next" />
        {[0, 1, 2, 3].map((at) => (
          <Disc key={`after ${at}`} color="black" />
        ))}
      </div>
      <p>
        A move must turn at least one disc. If you have no such move, you pass. The game ends when
        neither side can move. The side with more discs wins, and scores any empty squares too.
      </p>
    </section>
    <section class="card">
      <h2>Playing well</h2>
      {TIPS.map(([tip, why]) => (
        <p key={tip}>
          <strong>{tip}</strong> {why}
        </p>
      ))}
    </section>
    <section class="card">
      <h2>With a keyboard</h2>
      <p>
        Tab to the board, move with the arrow keys, and press Enter or Space to play. Away from the
        board, the left and right arrows step through an analysis.
      </p>
    </section>
    <Button kind="primary" onClick={() => startLesson({ type: "tutorial" })}>
      Try it in the tutorial
    </Button>
  </div>
);
