// Between the page and a worker.

export interface Job {
  module: WebAssembly.Module;
  request: object;
  file?: Blob;
  /** A `blob:` URL, which the page revokes to cancel the job. */
  lifeline: string;
}

export type Report =
  | { type: "alive" | "died" }
  | { type: "progress" | "done"; value: unknown }
  | { type: "refused"; message: string };
