import { readFileSync } from "node:fs";

import { DRAW, ENDING, expect, test } from "./app.js";

test("every legal move is scored, until the result is exact", async ({ app }) => {
  await app.analyse(ENDING);
  await expect(app.square("b2")).toHaveAccessibleName("b2, empty, legal move, exactly +8, best");
  await expect(app.square("c2")).toHaveAccessibleName("c2, empty, legal move, exactly +2");
  await expect(app.text("Exact")).toBeVisible();
});

test("a new position replaces a search that would never end", async ({ app, page }) => {
  await app.open("#analyse");
  await expect(app.text(/Depth (1[6-9]|[2-6]\d)/)).toBeVisible();
  await app.play("f5");
  await expect(app.square("d6")).toHaveAccessibleName(/about/);
  await expect(page.getByRole("group", { name: "Book" })).toContainText("Perpendicular");
  await app.press("Why");
  await expect(app.text("f5 is as good as")).toBeVisible();
});

test("variations and comments leave the game intact, and are kept, exported and linked to", async ({
  app,
  page,
}) => {
  await app.analyse(DRAW, 2);
  await app.play("c5f4");
  await page.getByLabel("Comment", { exact: true }).fill("<b>sharp</b>");
  await page.reload();
  await expect(page.getByLabel("Comment", { exact: true })).toHaveValue("<b>sharp</b>");
  await app.press("Share");
  expect(await page.getByLabel("A link").inputValue()).toContain("#analyse?game=f5d6c5f4&move=4");
  expect(await app.download("PGN")).toContain("2. c3 (2. c5 f4 {<b>sharp</b>})");
  await app.press("Close");
  await app.press("Back to the game");
  await expect(app.square("d6")).toHaveAccessibleName(/last move/);
  await page.reload();
  await expect(app.square("d6")).toHaveAccessibleName(/last move/);
  await app.press("Last position");
  await expect(app.status).toContainText("A draw, 32–32.");
  await page.getByRole("slider").press("Home");
  await expect(page.getByRole("slider")).toHaveAttribute("aria-valuenow", "0");
  await app.analyse("f5f6");
  await app.tab("Games");
  await expect(page.getByRole("button", { name: "Sol against Luna" })).toHaveCount(2);
});

test("the editor sets up a position", async ({ app, page }) => {
  await app.open("#analyse");
  await app.press("Edit");
  await app.press("Clear");
  await app.touch(app.square("a1"));
  await app.choose("Luna");
  await app.touch(app.square("b1"));
  await app.press("Analyse it");
  await expect(app.square("c1")).toHaveAccessibleName(/exactly \+64/);
  await expect(page.getByRole("gridcell", { name: "legal move" })).toHaveCount(1);
  await app.analyse("f5");
  await app.tab("Games");
  await expect(app.text("0 moves so far")).toBeVisible();
});

test("games are pasted, dropped and opened", async ({ app, page }) => {
  await app.open();
  const hand = (type, text) =>
    page.evaluate(
      ([kind, content]) => {
        const data = new DataTransfer();
        if (kind === "drop") data.items.add(new File([content], "game.sgf"));
        else data.setData("text/plain", content);
        const event =
          kind === "drop"
            ? new DragEvent(kind, { dataTransfer: data })
            : new ClipboardEvent(kind, { clipboardData: data });
        dispatchEvent(event);
      },
      [type, text],
    );
  await hand("paste", "1. F5 D6 2. C3 D3 3. C4");
  await expect(app.status).toContainText("Tiger");
  await hand("drop", "(;GM[2]PB[Ann]PW[Bo];B[f5];W[f6])");
  await expect(page.locator(".player.black")).toContainText("Ann");
  await app.press("Open");
  await app.upload("Choose a file", "games.txt", "f5d6\nf5f4\n");
  await app.touch(page.getByRole("button", { name: "game 2 of games.txt" }));
  await expect(app.status).toContainText("Parallel");
});

test("the engine has the native signature", async ({ app }) => {
  const manual = readFileSync(new URL("../../docs/benchmarks.md", import.meta.url), "utf8");
  await app.open("#settings");
  await app.press("Measure speed");
  await expect(
    app.text(`on simd128. Signature ${manual.match(/signature: (\d+)/)[1]}.`),
  ).toBeVisible();
});

test("a name or a link opens too, and an export has the whole game, with no other's comment", async ({
  app,
  page,
  baseURL,
}) => {
  await app.analyse("f5d6");
  await page.getByLabel("Comment", { exact: true }).fill("mine");
  for (const text of ["Tiger", `${baseURL}/#analyse?game=f5d6c3d3c4&move=2`]) {
    await app.press("Open");
    await page.getByLabel("Moves, a board").fill(text);
    await app.press("Open");
    await expect(app.status).toContainText(text === "Tiger" ? text : "Perpendicular");
  }
  await expect(page.getByLabel("Comment", { exact: true })).toHaveValue("");
  await app.press("Share");
  expect(await app.download("Moves")).toBe("f5d6c3d3c4\n");
});
