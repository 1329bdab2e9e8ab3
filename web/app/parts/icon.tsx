import type { JSX } from "preact";

/** Strokes in a square of 24. */
const PATHS = {
  play: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 0c-5 4-5 14 0 18",
  analyse: "M3 20h18M4 15l5-6 4 4 7-9",
  study: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zm0 0v14",
  games: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  settings:
    "M4 7h9m4 0h3M4 17h3m4 0h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4zM9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  undo: "M8 5 3 10l5 5M3 10h12a5 5 0 0 1 0 10h-4",
  redo: "m16 5 5 5-5 5m5-5H9a5 5 0 0 0 0 10h4",
  hint: "M9 18h6m-5 3h4M12 3a6 6 0 0 0-4 10.500l1 1.500h6l1-1.500A6 6 0 0 0 12 3z",
  why: "M8 8a4 4 0 1 1 6 3.500c-1.500 1-2 1.500-2 3.500m0 4v.500",
  plus: "M12 5v14M5 12h14",
  flag: "M5 21V4h13l-3 4.500 3 4.500H5",
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "m15 5-7 7 7 7",
  next: "m9 5 7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7",
  open: "M3 19V5h6l2 3h10v11z",
  edit: "m4 20 1-5L16 4l4 4L9 19z",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1m2 4a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  save: "M12 4v11m-5-5 5 5 5-5M4 20h16",
  close: "M6 6l12 12M18 6 6 18",
  right: "m5 13 5 5 9-12",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  search: "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12zm5 11 5 5",
  puzzle:
    "m12 3 2.700 5.800 6.300.800-4.600 4.400 1.100 6.300L12 17.300l-5.500 3 1.100-6.300L3 9.600l6.300-.800z",
  repeat: "M4 12a8 8 0 0 1 14-5l2 2m0-5v5h-5m5 3a8 8 0 0 1-14 5l-2-2m0 5v-5h5",
};
export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }): JSX.Element => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
