import { ENDING, expect, test } from "./app.js";

test("a review finds the mistake, and its better line can be played out", async ({ app, page }) => {
  await app.analyse(`${ENDING} c2`);
  await app.press("Review");
  await expect(page.getByRole("list", { name: "Mistakes" })).toContainText("1. c2 lost 6");
  await app.touch(page.getByRole("button", { name: /Try (b2|f1) at move 1/ }));
  await app.press("Last position");
  await expect(app.status).toContainText("Sol wins, 36–28.");
  await app.press("Back to the game");
  await expect(app.square("c2")).toHaveAccessibleName(/c2, empty, legal move/);
});

test("a wrong answer to a puzzle is refuted, and the puzzle comes back", async ({ app, page }) => {
  await app.open("#study");
  await app.upload("From a file", "game.txt", `${ENDING} c2`);
  await expect(app.text("Find the best win for Sol.")).toBeVisible();
  await app.play("c2");
  await expect(app.text("c2 loses 6 discs")).toBeVisible();
  await app.press("Next");
  await expect(app.text("You got 0 of 1 right.")).toBeVisible();
  await page.reload();
  await app.press("Solve puzzles");
  await expect(app.text("one that you missed before")).toBeVisible({ timeout: 80_000 });
  await app.play("f1");
  await expect(app.text("Now play it out to +8")).toBeVisible();
});

test("a miss in the repertoire comes back on a later visit", async ({ app, page }) => {
  await app.open("#study");
  await page.getByLabel("Your lines").fill("f5d6c3");
  await app.press("Drill");
  await app.play("f5");
  await expect(app.square("d6")).toHaveAccessibleName(/Luna/);
  await app.play("c5");
  await expect(app.text("Your repertoire has c3, not c5.")).toBeVisible();
  await page.reload();
  await app.press("Drill");
  await expect(app.text("You missed this one last time.")).toBeVisible();
});

test("the explorer merges mirror images, filters by player, and opens a game", async ({
  app,
  page,
}) => {
  const game = (black, moves) => `[Black "${black}"]\n[White "Cy"]\n[Result "40-24"]\n${moves}\n\n`;
  await app.open("#explore");
  await app.upload(
    "Choose a file",
    "club.pgn",
    game("Ann", "f5 d6") + game("Bo", "d3 c5") + game("Bo", "f5 f6"),
  );
  await app.press("f5");
  await expect(page.getByRole("row", { name: "d6 Perpendicular 2 0/0/2 −16.0" })).toBeVisible();
  await page.getByLabel("Player").fill("ann");
  await page.getByLabel("Player").blur();
  await expect(app.text("1 game.")).toBeVisible();
  await app.touch(page.getByRole("button", { name: "Ann against Cy" }));
  await expect(app.square("f5")).toHaveAccessibleName(/last move/);
});

test("the rules lead to the tutorial, which can be played to its end", async ({ app }) => {
  await app.open("#rules");
  await app.press("Try it in the tutorial");
  await expect(app.text("You are Sol.")).toBeVisible();
  for (const move of ["f5", "e5", "c1", "a1", "f4", "e6", "d1", "e8"]) {
    await app.play(move);
    await app.press("Next");
  }
  await expect(app.text("You got 8 of 8 right.")).toBeVisible();
});
