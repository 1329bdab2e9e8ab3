// Builds the two WebAssembly modules into `app/generated`. They are gzipped here, so that the
// download is small on any host.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
const MODULES = {
  rules: ["--profile", "wasm-small", "--no-default-features"],
  engine: ["--profile", "wasm"],
};

/** @type {(program: string, ...words: string[]) => string} */
const run = (program, ...words) =>
  execFileSync(program, words, {
    cwd: new URL("../..", import.meta.url),
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: Infinity,
  });

if (!existsSync(run("rustc", "--print", "target-libdir", "--target", TARGET).trim())) {
  run("rustup", "target", "add", TARGET);
}
const folder = new URL("../app/generated/", import.meta.url);
mkdirSync(folder, { recursive: true });
for (const [name, options] of Object.entries(MODULES)) {
  const build = ["build", "--locked", "-p", "antumbra-wasm", "--target", TARGET, ...options];
  const messages = run("cargo", ...build, "--message-format", "json-render-diagnostics");
  const files = messages
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).filenames ?? []);
  const module = readFileSync(files.findLast((file) => file.endsWith(".wasm")));
  writeFileSync(new URL(`${name}.bin`, folder), gzipSync(module, { level: 9 }));
}
