// The two modules: the rules, which the page calls directly, and the engine, which is in a worker.

import { signal } from "@preact/signals";

import engineUrl from "../generated/engine.bin?url";
import rulesUrl from "../generated/rules.bin?url";
import { download } from "./download.ts";
import { type Call, instantiate } from "./instance.ts";
import { Thread } from "./thread.ts";
import type { GameList } from "./types.ts";

const MAX_FILE_MEGABYTES = 50;

let rulesModule: WebAssembly.Module;
let callRules: Call;

export async function loadRules(): Promise<void> {
  rulesModule = await download(rulesUrl);
  callRules = await instantiate(rulesModule);
}

/** Answers at once, or throws a `Refusal`. */
export const rules = <Result>(request: object): Result => callRules(request) as Result;

/** The share of the engine that has been downloaded. */
export const engineLoad = signal<number | "ready" | "failed">(0);
let engineModule: Promise<WebAssembly.Module> | undefined;

/** After a failure, the next call tries again. */
export function loadEngine(): Promise<WebAssembly.Module> {
  engineModule ??= download(engineUrl, (share) => (engineLoad.value = share)).then(
    (module) => ((engineLoad.value = "ready"), module),
    () => {
      [engineLoad.value, engineModule] = ["failed", undefined];
      throw new Error("the engine could not be downloaded");
    },
  );
  return engineModule;
}

/** It takes the requests of the JSON API. */
export const engine = new Thread(loadEngine);

const reader = new Thread(() => Promise.resolve(rulesModule));

/** Whether a file is being read. */
export const isReading = signal(false);

/** The first games of a file, read away from the page. */
export async function readGames(file: File, limit: number): Promise<GameList> {
  if (file.size > MAX_FILE_MEGABYTES * 1e6)
    throw new Error(`${file.name} is larger than ${MAX_FILE_MEGABYTES} MB`);
  isReading.value = true;
  const games = reader.run<GameList>({ op: "read", name: file.name, limit }, { file });
  reader.release();
  return games.finally(() => (isReading.value = false));
}
