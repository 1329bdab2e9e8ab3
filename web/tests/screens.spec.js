// Every screen, for axe and for the eye: with SCREENSHOTS set to a folder, each is saved there.

import { DRAW, expect, test, WIPE_OUT } from "./app.js";

async function tour(app, page, look) {
  await look("welcome");
  await app.press("New game");
  await look("new-game");
  await app.choose("Pass and play");
  await app.press("Start");
  await app.play(WIPE_OUT);
  await look("ending");
  await app.newGame("Pass and play");
  await app.play(DRAW.slice(0, 44));
  await app.press("Hint");
  await expect(app.text("Best moves:")).toBeVisible();
  await look("play");
  await app.analyse(DRAW.slice(0, 64), 24);
  await app.press("Review");
  await expect(app.text(/lost \d+ discs?, with/)).toBeVisible();
  await expect(app.text(/Depth \d\d/)).toBeVisible();
  await look("analyse");
  await page.getByRole("switch", { name: "Engine" }).uncheck();
  for (const name of ["Open", "Share", "Edit"]) {
    await app.press(name);
    await look(name.toLowerCase());
    await app.press(name === "Edit" ? "Cancel" : "Close");
  }
  await app.tab("Study");
  await look("study");
  await app.press("Tutorial");
  await app.play("f5");
  await look("lesson");
  await app.press("Stop");
  await look("finished");
  await app.open("#explore");
  await app.upload("Choose a file", "club.txt", `${DRAW}\n${WIPE_OUT}\nf5f4\n`);
  await app.press("f5");
  await expect(app.button("d6")).toBeVisible();
  await look("explore");
  for (const name of ["games", "rules", "settings"]) {
    await app.open(`#${name}`);
    await look(name);
  }
}

const CASES = {
  phone: [
    ["celestial"],
    ["classic"],
    ["celestial", { width: 320, height: 568 }],
    ["classic", { width: 667, height: 375 }],
  ],
  desktop: [["celestial"], ["classic"]],
};

for (const [project, cases] of Object.entries(CASES)) {
  for (const [theme, size] of cases) {
    const name = [project, theme, size?.width].filter(Boolean).join("-");
    test(`every screen fits and passes axe: ${name}`, async ({ app, page }, info) => {
      test.skip(info.project.name !== project);
      if (size) await page.setViewportSize(size);
      await page.emulateMedia({ reducedMotion: "reduce" });
      await app.open("#settings");
      await app.choose(theme === "classic" ? "Classic" : "Sun and moon");
      await expect(page.getByRole("progressbar")).toHaveCount(0);
      await app.tab("Play");
      await tour(app, page, async (screen) => {
        await page
          .locator("main, .panel")
          .evaluateAll((all) => all.forEach((it) => it.scrollTo(0, 0)));
        if (process.env.SCREENSHOTS)
          await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${screen}.png` });
        await app.expectAccessible();
      });
    });
  }
}
