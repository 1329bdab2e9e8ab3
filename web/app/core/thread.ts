// A worker that takes requests in turn, and is started again if it dies.

import { Refusal } from "./instance.ts";
import type { Job, Report } from "./messages.ts";

const ATTEMPTS = 3;
/** A worker that says nothing for this long is dead. Reading a file, it has nothing to say. */
const SILENCE_MILLISECONDS = { search: 5_000, file: 120_000 };

export interface RunOptions<Progress> {
  file?: Blob;
  /** Once it aborts, the promise is rejected, and no more progress is heard. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** For a search that may never end: it makes way for any later request, and then starts again. */
  yields?: boolean;
  /** Once it aborts, the search answers with what it has. */
  hurry?: AbortSignal;
}

export class Thread {
  #module: () => Promise<WebAssembly.Module>;
  #worker?: Worker;
  #yielding = new Set<AbortController>();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(module: () => Promise<WebAssembly.Module>) {
    this.#module = module;
  }

  run<Result, Progress = Result>(
    request: object,
    options: RunOptions<Progress> = {},
  ): Promise<Result> {
    this.#yielding.forEach((way) => way.abort());
    return this.#enqueue(request, options);
  }

  #enqueue<Result, Progress>(request: object, options: RunOptions<Progress>): Promise<Result> {
    const way = new AbortController();
    if (options.yields) this.#yielding.add(way);
    options.signal?.addEventListener("abort", () => way.abort());
    const result = this.#queue.then(() =>
      this.#persist(request, { ...options, signal: way.signal }),
    );
    this.#queue = result.catch(() => undefined).then(() => this.#yielding.delete(way));
    return result.then(
      (value) => value as Result,
      (error: unknown) => {
        if (way.signal.aborted && !options.signal?.aborted)
          return this.#enqueue<Result, Progress>(request, options);
        throw error;
      },
    );
  }

  /** Ends the worker once it is idle, which gives its memory back. */
  release(): void {
    this.#queue = this.#queue.then(() => this.#end());
  }

  #end(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  async #persist<Progress>(request: object, options: RunOptions<Progress>): Promise<unknown> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const module = await this.#module();
      options.signal?.throwIfAborted();
      const lifeline = URL.createObjectURL(new Blob(["."]));
      const cut = (): void => URL.revokeObjectURL(lifeline);
      for (const signal of [options.signal, options.hurry]) signal?.addEventListener("abort", cut);
      if (options.hurry?.aborted) cut();
      const last = await this.#attempt({ module, request, file: options.file, lifeline }, options);
      cut();
      if (last.type === "died") this.#end();
      options.signal?.throwIfAborted();
      if (last.type === "done") return last.value;
      if (last.type === "refused") throw new Refusal(last.message);
    }
    throw new Error("the engine keeps stopping, perhaps for lack of memory");
  }

  #attempt<Progress>(job: Job, { signal, onProgress }: RunOptions<Progress>): Promise<Report> {
    this.#worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const worker = this.#worker;
    return new Promise((resolve) => {
      let watchdog = 0;
      const hear = (report: Report): void => {
        clearTimeout(watchdog);
        if (report.type !== "alive" && report.type !== "progress") return resolve(report);
        const patience = SILENCE_MILLISECONDS[job.file ? "file" : "search"];
        watchdog = window.setTimeout(() => hear({ type: "died" }), patience);
        if (report.type === "progress" && !signal?.aborted) onProgress?.(report.value as Progress);
      };
      worker.onmessage = (event: MessageEvent<Report>) => hear(event.data);
      worker.onerror = () => hear({ type: "died" });
      hear({ type: "alive" });
      worker.postMessage(job);
    });
  }
}
