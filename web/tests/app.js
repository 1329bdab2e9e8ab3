// The app as a person sees it. Every test also fails on an uncaught error, or a request to another origin.

import { test as base, expect } from "@playwright/test";
import axe from "axe-core";

export { expect };

/** Black wins 13-0. */
export const WIPE_OUT = "d3c3b3d2e1d6d7e3f4";
export const DRAW =
  "f5d6c3d3c4f4f6f3e6e7d7g6d8c5c6c7c8f7g8b3e3d2g5h6h4g4g3h2c2b5b4e2b6c1f1a4f2e1h3h5g2a5d1a7a2a3b1g7a6a1b2g1h8b7h7b8a8e8h1f8";
/** Black's b2 and f1 both win by 8, and c2 by 2. */
export const ENDING = "--XOO-OX---OOOX-XXOOOXX-XXXOOXXXOOOOOXX--OOXOXX---OXOX----OOOOO- X";

export class App {
  constructor(page, hasTouch) {
    Object.assign(this, { page, hasTouch });
    this.log = page.getByRole("log");
    this.notice = page.getByRole("alert");
    this.status = page.locator(".status");
    this.legal = page.getByRole("gridcell", { name: "legal move" });
    this.moves = page.getByRole("list", { name: "Moves" }).getByRole("listitem");
  }

  async open(hash = "") {
    await this.page.goto(`/${hash}`);
    await expect(this.page.getByRole("navigation")).toBeVisible();
  }

  touch = (target) => (this.hasTouch ? target.tap() : target.click());
  square = (name) => this.page.locator(`[data-square=${name}]`);
  /** A dialog's button, if one is open. */
  button = (name) =>
    this.page.locator("dialog, main:not(:has(dialog))").getByRole("button", { name, exact: true });
  press = (name) => this.touch(this.button(name));
  tab = (name) => this.touch(this.page.getByRole("link", { name }));
  choose = (name) => this.page.getByRole("radio", { name }).first().check();
  text = (text) => this.page.locator("main > :not([role=log])").getByText(text).first();

  async play(moves) {
    for (const square of moves.match(/[a-h][1-8]/g)) {
      await expect(this.square(square)).toHaveAccessibleName(/legal move/);
      await this.touch(this.square(square));
    }
  }

  async newGame(...choices) {
    await this.press("New game");
    for (const choice of choices) await this.choose(choice);
    await this.press("Start");
  }

  analyse = (game, move) =>
    this.open(`#analyse?${new URLSearchParams({ game, ...(move && { move }) })}`);

  upload = (label, name, text) =>
    this.page
      .getByLabel(label)
      .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

  async download(button) {
    const download = this.page.waitForEvent("download");
    await this.press(button);
    return Buffer.concat(await (await (await download).createReadStream()).toArray()).toString();
  }

  async expectAccessible() {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(() => window.axe.run());
    expect(
      violations.map(({ id, nodes }) => `${id}: ${nodes.map((it) => it.html).join(" ")}`),
    ).toEqual([]);
    const overflow = await this.page
      .locator("main")
      .evaluate((main) => main.scrollWidth - main.clientWidth);
    expect(overflow).toBe(0);
  }
}

export const test = base.extend({
  app: async ({ page, context, baseURL, hasTouch }, use) => {
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => {
      const url = request.url().replace(/^blob:/, "");
      if (!url.startsWith(baseURL) && !url.startsWith("data:")) faults.push(url);
    });
    await use(new App(page, hasTouch));
    expect(faults).toEqual([]);
  },
});
