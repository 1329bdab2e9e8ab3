// Games coming in and going out.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { GameList, SavedGame } from "../core/types.ts";
import { Button, Dialog, FileButton, saveFile } from "../parts/controls.tsx";
import { GameRows } from "../parts/game.tsx";
import { exported } from "../state/shelf.ts";
import { analyse, choices, openFile, openText } from "../state/tables.ts";
import { count } from "../state/words.ts";

const EXTENSIONS = { pgn: "pgn", sgf: "sgf", ggf: "ggf", transcript: "txt" };

export function OpenDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const [text, setText] = useState("");
  return (
    <Dialog title="Open a game" onClose={onClose}>
      <label class="field">
        Moves, a board or a game record
        <textarea
          rows={4}
          value={text}
          placeholder="f5d6c3d3c4"
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <div class="actions">
        <Button kind="primary" disabled={!text.trim()} onClick={() => openText(text.trim())}>
          Open
        </Button>
        <FileButton onFile={(file) => void openFile(file)}>Choose a file</FileButton>
        <Button onClick={() => analyse("")}>Start position</Button>
      </div>
      <small>
        You can also paste or drop a game anywhere. PGN, SGF, GGF, WTHOR and more are read.
      </small>
    </Dialog>
  );
}

export const ChoiceDialog = ({ list }: { list: GameList }): JSX.Element => (
  <Dialog title="Choose a game" onClose={() => (choices.value = null)}>
    {list.total > list.games.length && (
      <small>
        These are the first {list.games.length} of {count(list.total, "game")}. The explorer, under
        Study, finds any of them.
      </small>
    )}
    <GameRows games={list.games} onOpen={analyse} />
  </Dialog>
);

export const ExportButtons = ({ games }: { games: SavedGame[] }): JSX.Element => (
  <div class="actions">
    {Object.entries(EXTENSIONS).map(([format, extension]) => (
      <Button
        key={format}
        icon="save"
        disabled={games.length === 0}
        onClick={() =>
          saveFile(`antumbra.${extension}`, games.map((saved) => exported(saved, format)).join(""))
        }
      >
        {format === "transcript" ? "Moves" : format.toUpperCase()}
      </Button>
    ))}
  </div>
);

interface ShareProps {
  link: string;
  saved?: SavedGame;
  onClose: () => void;
}

export function ShareDialog({ link, saved, onClose }: ShareProps): JSX.Element {
  const [isCopied, setCopied] = useState(false);
  const copy = (): void =>
    void navigator.clipboard?.writeText(link).then(
      () => setCopied(true),
      () => undefined,
    );
  return (
    <Dialog title="Share" onClose={onClose}>
      <label class="field">
        A link to this move
        <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <Button kind="primary" icon={isCopied ? "right" : "link"} onClick={copy}>
        {isCopied ? "Copied" : "Copy the link"}
      </Button>
      <small>Or save a file. PGN and SGF keep variations and comments.</small>
      <ExportButtons games={saved ? [saved] : []} />
    </Dialog>
  );
}

/** Opens whatever is pasted or dropped outside a field. */
export function acceptGames(): void {
  const take = (event: Event, data: DataTransfer | null): void => {
    const isField =
      event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
    const [file, text] = [data?.files[0], data?.getData("text").trim()];
    if (!file && (isField || !text)) return;
    event.preventDefault();
    if (file) void openFile(file);
    else openText(text ?? "");
  };
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}
