import { useLayoutEffect, useState } from "preact/hooks";

import { engine, engineLoad } from "../core/modules.ts";
import { complain } from "../state/notices.ts";

export interface Found<Result, Progress> {
  result?: Result;
  progress?: Progress;
}

/** The engine's answers to a request, as they come. Another request, or `null`, cancels it. */
export function useSearch<Result, Progress = Result>(
  request: object | null,
  { file, yields }: { file?: File; yields?: boolean } = {},
): Found<Result, Progress> {
  const key = engineLoad.value === "ready" && request ? JSON.stringify(request) : null;
  const [found, setFound] = useState<Found<Result, Progress> & { key?: string; file?: File }>({});
  useLayoutEffect(() => {
    if (!key || !request) return;
    const search = new AbortController();
    const onProgress = (progress: Progress): void => setFound({ key, file, progress });
    engine.run<Result, Progress>(request, { file, yields, signal: search.signal, onProgress }).then(
      (result) => setFound({ key, file, result }),
      (error: unknown) => complain("The engine cannot do that", error),
    );
    return () => search.abort();
  }, [key, file]);
  return found.key === key && found.file === file ? found : {};
}
