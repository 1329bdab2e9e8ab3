import { execFileSync } from "node:child_process";

import { defineConfig } from "@playwright/test";

const PORT = 4188;
const chromium =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

export default defineConfig({
  testDir: "tests",
  timeout: 90_000,
  expect: { timeout: 30_000 },
  workers: 2,
  reporter: "list",
  use: { baseURL: `http://localhost:${PORT}`, launchOptions: { executablePath: chromium } },
  webServer: {
    command: `npx vite preview --port ${PORT} --strictPort`,
    port: PORT,
    // A killed Vite leaves its lock behind, which can refuse the next run.
    gracefulShutdown: { signal: "SIGINT", timeout: 5_000 },
  },
  projects: [
    {
      name: "phone",
      use: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
    },
    { name: "desktop", use: { viewport: { width: 1280, height: 800 } } },
    { name: "bench", testMatch: "bench.js" },
  ],
});
