import { App, expect, test } from "./app.js";

test("a bad link or file gives a message and keeps the game", async ({ app }) => {
  await app.analyse("f5d6");
  await app.analyse("f5a1");
  await expect(app.notice).toContainText(/Cannot open that: .*a1/);
  await app.press("Open");
  await app.upload("Choose a file", "photo.png", "\x89PNG\0\0");
  await expect(app.notice).toContainText(/Cannot open that: photo.png/);
  await app.press("Close");
  await expect(app.square("d6")).toHaveAccessibleName(/last move/);
});

test("names from records stay text", async ({ app, page }) => {
  await app.analyse('[Black "<img src=x>"]\n[White "<b>Bo</b>"]\nf5');
  await expect(page.locator(".player.black")).toContainText("<img src=x>");
  await app.tab("Games");
  await expect(app.text("<img src=x> against <b>Bo</b>")).toBeVisible();
  await expect(page.locator("main img, main b")).toHaveCount(0);
});

for (const [fault, script] of Object.entries({
  full: () =>
    (Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    }),
  blocked: () =>
    ["localStorage", "sessionStorage"].map((name) =>
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("", "SecurityError");
        },
      }),
    ),
})) {
  test(`storage that is ${fault} warns once, and play goes on`, async ({ app, page }) => {
    await page.addInitScript(script);
    await app.open();
    await expect(app.notice).toContainText("full or blocked");
    await app.press("Dismiss");
    await app.play("f5");
    await expect(app.moves).toHaveCount(2);
    await app.tab("Games");
    await expect(app.text("2 moves so far")).toBeVisible();
    await expect(app.notice).toBeEmpty();
  });
}

test("two tabs do not overwrite each other's games", async ({ app, context, hasTouch }) => {
  await app.open();
  await app.newGame("Pass and play");
  await app.play("f5");
  const second = new App(await context.newPage(), hasTouch);
  await second.open();
  await second.play("f6");
  await app.play("d6");
  await expect(app.notice).toContainText("Both are kept");
  await app.press("Dismiss");
  await app.tab("Games");
  await app.press("Export all");
  expect(await app.download("Moves")).toBe("f5d6\nf5f6\n");
});

test("a worker that dies is started again", async ({ app, page }) => {
  await app.open();
  await app.press("Hint");
  await expect(app.text("Best moves:")).toBeVisible();
  await page.workers()[0].evaluate(() => void setTimeout(close));
  await app.play("f5");
  await expect(app.moves).toHaveCount(2);
  await app.press("Hint");
  await expect(app.text("Best moves:")).toBeVisible();
});

test("a failed download can be tried again", async ({ app, page }) => {
  await page.route("**/engine-*", (route) => route.abort(), { times: 1 });
  await app.open("#analyse");
  await app.press("Download again");
  await expect(app.square("f5")).toHaveAccessibleName(/about/);
});

/** One of everything, as the first release of the app stores it. */
const VERSION_1 = {
  settings: {
    version: 1,
    theme: "classic",
    marks: true,
    coach: false,
    sound: false,
    haptics: false,
    engine: true,
  },
  progress: { version: 1, adaptive: "skill2", repertoire: {}, puzzles: {} },
  repertoire: { version: 1, text: "f5d6c3", color: "black" },
  "game.a": {
    version: 2,
    saved: 1798178400000,
    person: "black",
    level: "novice2",
    adaptive: true,
    start: `${"-".repeat(27)}OX------XO${"-".repeat(27)} X`,
    dealt: 0,
    resigned: "black",
    moves: "f5 d6",
    undone: "",
  },
};

const store = (page, values) =>
  page.addInitScript((all) => {
    for (const [key, value] of Object.entries(all))
      localStorage.setItem(`antumbra.${key}`, JSON.stringify(value));
  }, values);

test("what version 1 stored still opens", async ({ app, page }) => {
  await store(page, VERSION_1);
  await app.open("#study");
  await expect(page.getByLabel("Your lines")).toHaveValue("f5d6c3");
  await app.tab("Games");
  await app.touch(page.getByRole("button", { name: "Novice 2 wins, Black resigned" }));
  await app.press("Play again");
  await expect(page.locator(".player.white")).toContainText("Skill 2");
});

test("what is damaged, or from a later version, is never lost", async ({ app, page }) => {
  const later = { settings: { version: 9 }, "game.a": { version: 9, saved: 1 }, "game.b": "junk" };
  await store(page, {
    ...later,
    repertoire: { version: 1, text: 5 },
    progress: { version: 1, puzzles: 3 },
  });
  await app.open("#study");
  await page.getByLabel("Your lines").fill("f5");
  await app.tab("Settings");
  await app.choose("Classic");
  await app.tab("Games");
  await expect(page.getByText("This cannot be opened")).toHaveCount(2);
  await expect(app.text("needs a newer Antumbra")).toBeVisible();
  const kept = await page.evaluate(() => ({ ...localStorage }));
  for (const [key, value] of Object.entries(later))
    expect(kept[`antumbra.${key}`]).toBe(JSON.stringify(value));
  expect(kept["antumbra.damaged.repertoire"]).toContain('"text":5');
});

test("a second tab keeps the first one's analysis and repertoire", async ({
  app,
  page,
  context,
  hasTouch,
}) => {
  await app.analyse("f5d6");
  await app.tab("Study");
  const second = new App(await context.newPage(), hasTouch);
  await second.analyse("f5f6");
  await second.tab("Study");
  await page.getByLabel("Your lines").fill("f5");
  await expect(second.page.getByLabel("Your lines")).toHaveValue("f5");
  await app.tab("Analyse");
  await page.reload();
  await expect(app.status).toContainText("Perpendicular");
});
