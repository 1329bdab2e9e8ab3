// Sound and haptics. The sounds are made here, so there is nothing to download.

import { settings } from "./settings.ts";

/** The notes of each cue in hertz, the seconds between them, and a vibration in milliseconds. */
const CUES = {
  black: [[392, 587], 0.05, [12]],
  white: [[330, 494], 0.05, [12]],
  pass: [[294, 294], 0.14, [20, 60, 20]],
  right: [[659, 880], 0.1, [15]],
  wrong: [[247, 196], 0.14, [40]],
  win: [[523, 659, 784, 1047], 0.13, [30, 60, 30, 60, 80]],
  end: [[440, 392, 330], 0.17, [80]],
} satisfies Record<string, [number[], number, number[]]>;

export const hasHaptics = "vibrate" in navigator;

let audio: AudioContext | undefined;

/** Opening the sound device takes longer than scoring a position, so no move should wait for it. */
export function prepareSound(): void {
  if (settings.value.sound) audio ??= new AudioContext();
}

function chime(notes: number[], gap: number): void {
  const context = (audio ??= new AudioContext());
  void context.resume();
  notes.forEach((frequency, index) => {
    const start = context.currentTime + index * gap;
    const [note, volume] = [
      new OscillatorNode(context, { type: "triangle", frequency }),
      new GainNode(context),
    ];
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 3 * gap);
    note.connect(volume).connect(context.destination);
    note.start(start);
    note.stop(start + 3 * gap);
  });
}

export function cue(name: keyof typeof CUES): void {
  // A browser allows neither before the first touch.
  if (navigator.userActivation?.hasBeenActive === false) return;
  const [notes, gap, vibration] = CUES[name];
  if (settings.value.sound) chime(notes, gap);
  if (settings.value.haptics && hasHaptics) navigator.vibrate(vibration);
}
