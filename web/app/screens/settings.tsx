import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { engine } from "../core/modules.ts";
import { Button, Choice, Disc, Switch } from "../parts/controls.tsx";
import { EngineLoad } from "../parts/game.tsx";
import { hasHaptics } from "../state/feedback.ts";
import { complain } from "../state/notices.ts";
import { show } from "../state/route.ts";
import { change, settings } from "../state/settings.ts";

const SWITCHES = [
  ["marks", "Mark legal moves", "Shows where you can play"],
  ["coach", "Coach", "Says why a move was a mistake, and offers to take it back"],
  ["sound", "Sound", "A note for each move"],
  ["haptics", "Haptics", "A tap for each move"],
] as const;

/** What `antumbra bench` does. */
async function bench(): Promise<string> {
  await engine.run({ op: "analyze", level: 1 });
  const start = performance.now();
  const { path, signature } = await engine.run<{ path: string; signature: number }>(
    { op: "bench" },
    { file: new Blob() },
  );
  const seconds = (performance.now() - start) / 1000;
  return `${(signature / seconds / 1e6).toFixed(1)} million positions a second, on ${path}. Signature ${signature}.`;
}

export function SettingsScreen(): JSX.Element {
  const [speed, setSpeed] = useState("");
  const measure = (): void => {
    setSpeed("Measuring…");
    bench().then(setSpeed, (error: unknown) => (setSpeed(""), complain("Cannot measure", error)));
  };
  return (
    <div class="page narrow">
      <h1>Settings</h1>
      <section class="card" aria-label="Preferences">
        <Choice
          label="Theme"
          value={settings.value.theme}
          onChange={(theme) => change({ theme })}
          options={(["celestial", "classic"] as const).map((theme) => [
            theme,
            <>
              <span class="swatch" data-theme={theme}>
                <Disc color="black" />
                <Disc color="white" />
              </span>
              {theme === "classic" ? "Classic" : "Sun and moon"}
            </>,
          ])}
        />
        {SWITCHES.filter(([key]) => key !== "haptics" || hasHaptics).map(([key, label, about]) => (
          <Switch
            key={key}
            label={label}
            about={about}
            on={settings.value[key]}
            onChange={(on) => change({ [key]: on })}
          />
        ))}
      </section>
      <section class="card">
        <h2>About Antumbra</h2>
        <p>
          The whole engine runs on this device. It works offline after the first visit, and sends
          nothing anywhere. To install it, choose “Install” or “Add to Home Screen” in your
          browser’s menu.
        </p>
        <div class="actions">
          <Button onClick={() => show("rules")}>How to play</Button>
          <Button onClick={measure}>Measure speed</Button>
        </div>
        <p role="status">{speed}</p>
        <EngineLoad />
      </section>
    </div>
  );
}
