// The app's figures for `docs/benchmarks.md`. They are printed, and none is asserted.

import { execSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";

import { DRAW, expect, test } from "./app.js";

test("starting at 10 Mbit/s", async ({ app, page, context }) => {
  const network = await context.newCDPSession(page);
  const speed = 10e6 / 8;
  await network.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 40,
    downloadThroughput: speed,
    uploadThroughput: speed,
  });
  await page.goto("/", { waitUntil: "commit" });
  for (const [what, selector] of [
    ["A game can start", ".board-mark"],
    ["The engine is ready", "main:not(:has(progress)) .board"],
  ]) {
    const time = await page.waitForFunction(
      (it) => document.querySelector(it) && performance.now(),
      selector,
    );
    console.log(`${what} after ${((await time.jsonValue()) / 1000).toFixed(2)} s`);
  }
  await expect(app.legal).toHaveCount(4);
  const files = readdirSync("dist", { recursive: true }).map((name) => statSync(`dist/${name}`));
  console.log(
    `The whole site is ${(files.reduce((sum, it) => sum + (it.isFile() ? it.size : 0), 0) / 1e6).toFixed(1)} MB`,
  );
});

test("speed, beside the native program that ANTUMBRA names", async ({ app, page }) => {
  await app.open("#settings");
  for (let round = 0; round < 5; round++) {
    await app.press("Measure speed");
    await expect(page.getByRole("status")).toContainText("Signature");
    const said = await page.getByRole("status").textContent();
    const native =
      process.env.ANTUMBRA &&
      execSync(`${process.env.ANTUMBRA} bench --simd avx2`, { encoding: "utf8" });
    const seconds = [...(native ?? "").matchAll(/in ([\d.]+) s/g)].reduce(
      (sum, it) => sum + Number(it[1]),
      0,
    );
    const speed = Number(said.match(/\d+(?=\.$)/)) / seconds / 1e6;
    console.log(
      said,
      native
        ? `Native: ${speed.toFixed(1)}, so ${((100 * parseFloat(said)) / speed).toFixed(0)}%`
        : "",
    );
  }
});

test("the first probe of the book, in a fresh engine module", async ({ page }) => {
  const file = readdirSync("dist/assets").find((name) => name.startsWith("engine-"));
  await page.goto("/icon.svg");
  const costs = await page.evaluate(async (url) => {
    const bytes = (await fetch(url)).body.pipeThrough(new DecompressionStream("gzip"));
    let answer;
    const view = (at, length) => new Uint8Array(exports.memory.buffer, at, length);
    const host = {
      answer: (at, length) => (answer = JSON.parse(new TextDecoder().decode(view(at, length)))),
      is_cancelled: () => false,
    };
    const module = await new Response(bytes).arrayBuffer();
    const { exports } = (await WebAssembly.instantiate(module, { host })).instance;
    // The first request of any kind makes the engine, with its table and its weights.
    return ["position", "book"].map((op) => {
      const text = new TextEncoder().encode(JSON.stringify({ op, position: "f5d6" }));
      const [start, size] = [performance.now(), exports.memory.buffer.byteLength];
      view(exports.buffer(text.length), text.length).set(text);
      exports.serve(text.length, 1);
      const megabytes = (exports.memory.buffer.byteLength - size) / 1e6;
      return { op, time: performance.now() - start, megabytes, answer };
    });
  }, `/assets/${file}`);
  expect(costs[1].answer.moves.length).toBeGreaterThan(0);
  for (const { op, time, megabytes } of costs)
    console.log(
      `The first \`${op}\` takes ${time.toFixed(1)} ms and ${megabytes.toFixed(1)} MB more`,
    );
});

test("replacing a search, the longest pause of the page, and memory", async ({
  app,
  page,
  browser,
}) => {
  await app.analyse(DRAW, 10);
  const { processInfo } = await (
    await browser.newBrowserCDPSession()
  ).send("SystemInfo.getProcessInfo");
  let peak = 0;
  const sampler = setInterval(() => {
    for (const { id } of processInfo.filter((it) => it.type === "renderer")) {
      const sizes = readFileSync(`/proc/${id}/status`, "utf8").matchAll(
        /Rss(?:Anon|Shmem):\s+(\d+)/g,
      );
      peak = Math.max(
        peak,
        [...sizes].reduce((sum, it) => sum + it[1] / 1024, 0),
      );
    }
  }, 100);
  await expect(app.text(/Depth \d\d/)).toBeVisible();
  const { waits, pause } = await page.evaluate(async () => {
    const measured = { waits: [], pause: 0 };
    new PerformanceObserver((list) =>
      list.getEntries().forEach((it) => (measured.pause = Math.max(measured.pause, it.duration))),
    ).observe({ type: "longtask" });
    const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));
    for (let step = 0; step < 20; step++) {
      await sleep(700);
      const start = performance.now();
      // Most of these start a variation, which needs a new graph too.
      document.querySelector(".board-mark").parentElement.click();
      do await sleep(1);
      while (!document.querySelector(".board-mark:not(:empty)"));
      measured.waits.push(performance.now() - start);
    }
    return measured;
  });
  console.log(`A new position has scores after ${Math.max(...waits).toFixed(0)} ms at worst`);
  console.log(`The page's longest task took ${pause ? `${pause} ms` : "under 50 ms"}`);
  clearInterval(sampler);
  console.log(`The page's process peaked at ${peak.toFixed(0)} MB, without the browser's own code`);
});
