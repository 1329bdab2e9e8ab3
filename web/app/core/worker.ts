// Runs jobs on one module, one at a time.

import { type Call, instantiate, Refusal } from "./instance.ts";
import type { Job, Report } from "./messages.ts";

const POLL_MILLISECONDS = 30;

let instance: Promise<Call> | undefined;
const report = (message: Report): void => postMessage(message);

/**
 * A worker that is searching hears no message, and shared memory would need headers that a static
 * host does not send. But it can read a `blob:` URL at once, and the page can take that away.
 */
function isCut(lifeline: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", lifeline, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

onmessage = async ({ data: job }: MessageEvent<Job>): Promise<void> => {
  let [polled, isOver] = [performance.now(), false];
  const isCancelled = (): boolean => {
    if (!isOver && performance.now() - polled >= POLL_MILLISECONDS) {
      isOver = isCut(job.lifeline);
      polled = performance.now();
      report({ type: "alive" });
    }
    return isOver;
  };
  const onProgress = (value: unknown): void => report({ type: "progress", value });
  try {
    const call = await (instance ??= instantiate(job.module));
    const file = job.file && new Uint8Array(await job.file.arrayBuffer());
    report({ type: "done", value: call(job.request, { file, onProgress, isCancelled }) });
  } catch (error) {
    // A file that has been moved or changed cannot be read again.
    const isRefusal = error instanceof Refusal || error instanceof DOMException;
    report(isRefusal ? { type: "refused", message: error.message } : { type: "died" });
  }
};
