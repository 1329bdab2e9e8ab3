/** Fetches and compiles a gzipped module. `onProgress` hears of the share that has come. */
export async function download(
  url: string,
  onProgress?: (share: number) => void,
): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
  const total = Number(response.headers.get("Content-Length"));
  let loaded = 0;
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
    transform(chunk, next): void {
      loaded += chunk.length;
      // With no length to go by, the bar creeps towards its end.
      onProgress?.(total ? Math.min(1, loaded / total) : loaded / (loaded + 2e6));
      next.enqueue(chunk);
    },
  });
  const bytes = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  // A module is nearly all data, so streaming saves no time, and its copies add 50 MB to the peak.
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}
