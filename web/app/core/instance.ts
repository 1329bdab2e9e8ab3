// Calling one of the two modules. `crates/wasm/src/host.rs` is the other side.

interface Exports {
  memory: WebAssembly.Memory;
  buffer(length: number): number;
  serve(requestLength: number, seed: number): void;
}

export interface CallOptions {
  file?: Uint8Array;
  onProgress?: (progress: unknown) => void;
  isCancelled?: () => boolean;
}

/** The module's own refusal of a request, as opposed to its death. */
export class Refusal extends Error {}

export type Call = (request: object, options?: CallOptions) => unknown;

export async function instantiate(module: WebAssembly.Module): Promise<Call> {
  let current: CallOptions = {};
  let last: unknown;
  const bytes = (at: number, length: number): Uint8Array =>
    new Uint8Array(exports.memory.buffer, at >>> 0, length);
  const host = {
    answer(at: number, length: number, isLast: number): void {
      last = JSON.parse(new TextDecoder().decode(bytes(at, length)));
      if (!isLast) current.onProgress?.(last);
    },
    is_cancelled: (): boolean => current.isCancelled?.() ?? false,
  };
  const exports = (await WebAssembly.instantiate(module, { host })).exports as unknown as Exports;

  return (request, options = {}) => {
    current = options;
    const text = new TextEncoder().encode(JSON.stringify(request));
    const file = options.file ?? new Uint8Array();
    const length = text.length + file.length;
    const input = bytes(exports.buffer(length), length);
    input.set(text);
    input.set(file, text.length);
    exports.serve(text.length, Math.random() * 2 ** 32);
    const { error } = (last ?? {}) as { error?: { message: string } };
    if (error) throw new Refusal(error.message);
    return last;
  };
}
