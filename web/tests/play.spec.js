import { expect, test, WIPE_OUT } from "./app.js";

test("Dusk plays while the engine is still loading", async ({ app, page }) => {
  await page.route("**/engine-*", () => {});
  await app.open();
  await page.getByRole("switch", { name: "Coach" }).check();
  await app.touch(app.square("a1"));
  await expect(app.text("That cannot be played")).toBeVisible();
  await app.play("f5");
  await expect(app.moves).toHaveCount(2);
  await expect(page.getByRole("progressbar", { name: "Loading the engine" })).toBeVisible();
});

test("Eclipse and every other level play either colour, with undo, redo and hints", async ({
  app,
  page,
}) => {
  await app.open();
  await app.newGame("Eclipse", "Luna");
  await expect(app.status).toContainText("Your turn");
  await app.press("Hint");
  await expect(page.getByRole("gridcell", { name: /about .*best/ }).first()).toBeVisible();
  await app.touch(app.legal.first());
  await expect(app.moves).toHaveCount(3);
  await app.press("Undo");
  await expect(app.moves).toHaveCount(1);
  await app.press("Redo");
  await expect(app.moves).toHaveCount(3);

  await app.press("New game");
  await page.getByLabel("Every level").selectOption("skill3");
  await app.press("Start");
  await expect(page.locator(".player.black")).toContainText("Skill 3");
  await expect(app.moves).toHaveCount(1);
});

test("pass and play announces a pass and ends clearly, and the game is listed and exported", async ({
  app,
  page,
}) => {
  await app.open();
  await app.newGame("Pass and play");
  await app.play("d3c3b3b2f5a3a1c1");
  await expect(app.status).toContainText("Sol has no move and passes.");
  await expect(app.log).toContainText("Sol has no move and passes.");
  await app.newGame("Pass and play");
  await app.play(WIPE_OUT);
  await expect(page.getByRole("heading", { name: "Sol wins 64–0" })).toBeVisible();
  await app.tab("Games");
  await app.press("Export all");
  expect(await app.download("Moves")).toBe(`${WIPE_OUT}\nd3c3b3b2f5a3a1c1\n`);
  await app.press("Close");
  await app.touch(page.getByRole("button", { name: "8 moves so far" }));
  await expect(app.moves).toHaveCount(8);
});

test("the coach speaks before the reply, and the move can be taken back", async ({ app, page }) => {
  await app.open();
  await page.evaluate(() => {
    const start = `${"-".repeat(27)}OX------XO${"-".repeat(27)} X`;
    const game = {
      version: 1,
      saved: 1,
      person: "black",
      level: "dusk",
      start,
      moves: "f5 f6 e6 f4",
      undone: "",
    };
    localStorage.setItem("antumbra.game.a", JSON.stringify(game));
  });
  await app.tab("Games");
  await app.touch(page.getByRole("button", { name: "4 moves so far" }));
  await page.getByRole("switch", { name: "Coach" }).check();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await app.play("g7");
  await expect(app.text("gives up the corner h8")).toBeVisible();
  await expect(app.moves).toHaveCount(5);
  await app.button("Take it back").press("Enter");
  await expect(app.square("d4")).toBeFocused();
  await expect(app.moves).toHaveCount(4);
});

test("a whole game is played by keyboard, from what a screen reader is told", async ({
  app,
  page,
}) => {
  await page.clock.install();
  await app.open();
  await app.newGame("Dawn");
  await expect(app.square("d4")).toHaveAccessibleName("d4, Luna");
  await expect(app.square("a1")).toHaveAccessibleName("a1, empty");
  await app.square("d4").focus();
  for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
  await expect(app.log).toContainText("Sol played d3, flipping d4. Sol 4, Luna 1. Luna to move.");
  while (!/(You win|wins|A draw), \d+–\d+/.test(await app.log.textContent())) {
    await page.clock.runFor(700);
    if (await app.legal.count()) await app.legal.first().press("Enter");
  }
  await expect(app.button("Play again")).toBeVisible();
});

test("discs turn over unless the system asks for less motion", async ({ app, page }) => {
  await app.open();
  await app.newGame("Pass and play");
  await app.play("f5");
  const disc = app.square("e5").locator(".board-disc");
  await expect(disc).toHaveCSS("animation-name", "board-to-black");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(disc).toHaveCSS("animation-name", "none");
});

test("sound, haptics and marks each have a switch that lasts", async ({ app, page }) => {
  await page.addInitScript(() => {
    window.cues = new Set();
    navigator.vibrate = () => window.cues.add("haptics");
    OscillatorNode.prototype.start = () => window.cues.add("sound");
    OscillatorNode.prototype.stop = () => {};
  });
  const cuesOf = async (move) => (await app.play(move), page.evaluate(() => [...window.cues]));
  await app.open();
  await app.newGame("Pass and play");
  expect(await cuesOf("f5")).toEqual(["sound", "haptics"]);
  for (const [name, move, left] of [
    ["Sound", "d6", ["haptics"]],
    ["Haptics", "c3", []],
    ["Mark legal", "d3", []],
  ]) {
    await app.tab("Settings");
    await page.getByRole("switch", { name }).uncheck();
    await app.tab("Play");
    await page.reload();
    expect(await cuesOf(move)).toEqual(left);
  }
  await expect(app.legal.first().locator(".board-mark")).toHaveCSS("opacity", "0");
});

test("after one visit it works offline, and reopens where it was", async ({
  app,
  page,
  context,
}) => {
  await app.open();
  await app.newGame("Pass and play");
  await app.play("f5d6");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const manifest = await page.evaluate(async () =>
    (await fetch(document.querySelector("[rel=manifest]").href)).json(),
  );
  expect(manifest.display).toBe("standalone");
  await context.setOffline(true);
  await app.open();
  await expect(app.moves).toHaveCount(2);
  await app.press("Hint");
  await expect(app.text("Best moves:")).toBeVisible();
});

test("playing on after undoing a finished game starts another", async ({ app }) => {
  await app.open();
  await app.newGame("Pass and play");
  await app.play("f5");
  for (const button of ["Resign", "Resign", "Undo"]) await app.press(button);
  await app.play("d3");
  await app.tab("Games");
  await app.press("Export all");
  expect(await app.download("Moves")).toBe("d3\nf5\n");
});

test("a deep level makes way for the analysis board, and can be told to move", async ({
  app,
  page,
}) => {
  await app.open();
  await app.press("New game");
  await page.getByLabel("Every level").selectOption("60");
  await app.choose("Luna");
  await app.press("Start");
  await app.tab("Analyse");
  await expect(app.square("f5")).toHaveAccessibleName(/about/);
  await app.tab("Play");
  await app.press("Move now");
  await expect(app.moves).toHaveCount(1);
});
