// One of the Rust side's sessions: this sends it commands, shows its events, and runs its tasks.

import { batch, signal } from "@preact/signals";

import { engine, rules } from "../core/modules.ts";
import type {
  Command,
  GameView,
  Line,
  Opaque,
  SavedGame,
  SessionEvent,
  SessionReply,
  Tone,
} from "../core/types.ts";
import { cue } from "./feedback.ts";
import { announce, complain, notice } from "./notices.ts";
import type { Slot } from "./shelf.ts";
import { read, Stored } from "./storage.ts";
import {
  countsSentence,
  levelName,
  signed,
  themed,
  title,
  turnOrResult,
  turnSentence,
} from "./words.ts";

/** The least time between two moves that nobody asked for, so that each can be seen to land. */
const PAUSE_MILLISECONDS = 650;

const progress = new Stored<Opaque & { version: number }>("progress", 1, (stored) =>
  Boolean(rules({ op: "progress", progress: stored })),
);

export interface Remark {
  tone: Tone;
  text: string;
}

const pause = (): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));

export class Table {
  readonly state = signal<Omit<SessionReply, "events">>();
  readonly remarks = signal<Remark[]>([]);
  readonly hints = signal<Line[]>([]);
  /** How the last lesson went. */
  readonly tally = signal<{ right: number; asked: number } | null>(null);
  /** A task that failed, which can be tried again. */
  readonly retry = signal<(() => void) | null>(null);
  readonly slot?: Slot;
  /** The game as it was last saved or opened. */
  saved?: SavedGame;
  /** How many games have been on it. */
  games = 0;
  #hurry = new AbortController();
  #name: string;
  #task = new AbortController();

  constructor(name: string, slot?: Slot) {
    [this.#name, this.slot] = [name, slot];
  }

  get view(): GameView {
    if (!this.state.value) throw new Error(`The ${this.#name} table has no game yet.`);
    return this.state.value.view;
  }

  /** Carries out the person's command. Throws a `Refusal`, and changes nothing, if its text is bad. */
  send(command: Command, beforeSaving?: () => void): void {
    const reply = this.#apply(command);
    if (command.type === "newGame") this.saved = undefined;
    beforeSaving?.();
    batch(() => {
      // A question stands until the next one, and a hint until the board changes.
      const isAside = ["setCoach", "comment"].includes(command.type);
      if (!isAside) this.remarks.value = this.remarks.value.filter((it) => it.tone === "question");
      this.#show(reply);
    });
  }

  /** Opens a stored game, and says whether that worked. */
  open(key: string): boolean {
    const saved = read<SavedGame>(key);
    try {
      if (saved) this.send({ type: "reopen", saved }, () => this.slot?.use(key));
      this.saved = saved;
      return Boolean(saved);
    } catch (error) {
      complain("Cannot open the stored game", error);
      return false;
    }
  }

  /** Has the machine play the best move that it has found so far. */
  moveNow(): void {
    this.#hurry.abort();
  }

  #apply(command: Command): SessionReply {
    return rules({
      op: "command",
      table: this.#name,
      command,
      progress: progress.get(),
      now: Date.now(),
    });
  }

  #show({ events, ...state }: SessionReply): void {
    const [before, { view }] = [this.state.peek()?.view, state];
    const hasChanged =
      before?.discs !== view.discs || Boolean(before.result) !== Boolean(view.result);
    if (hasChanged) this.hints.value = [];
    if (!state.isThinking && (hasChanged || !state.isWaiting)) this.#cancel();
    this.state.value = state;
    const turns = events.flatMap((event) => ("turns" in event ? event.turns : []));
    const isSetUp = events.some((event) => ["started", "setUp", "ended"].includes(event.type));
    const isNew = events.some((event) => event.type === "started");
    if (before && isNew) announce(`${title(view)}.`);
    if (before && (hasChanged || isNew) && !events.some((event) => event.type === "ended")) {
      const place =
        turns.length || isSetUp || view.result
          ? []
          : [`Move ${view.played}${view.lastMove ? `, ${view.lastMove}` : ""}.`];
      announce(
        [...turns.map(turnSentence), ...place, countsSentence(view), turnOrResult(view)].join(" "),
      );
      const last = isSetUp ? undefined : turns.at(-1);
      if (last && view.result)
        cue(
          view.result.winner && view.result.winner === (view.person ?? view.result.winner)
            ? "win"
            : "end",
        );
      else if (last) cue(last.move === "pass" ? "pass" : last.color);
    }
    for (const event of events) this.#handle(event, state.lesson === "tutorial");
  }

  #handle(event: SessionEvent, isTutorial: boolean): void {
    switch (event.type) {
      case "save":
        this.saved = event.saved;
        return this.slot?.save(event.saved, event.fork);
      case "started":
        this.games += 1;
        this.remarks.value = [];
        return;
      case "say":
        return this.#say(event.tone, themed(event.text, isTutorial));
      case "hint":
        this.hints.value = event.lines;
        return announce(
          `Best moves: ${event.lines.map((it) => `${it.move} ${signed(it.score, it.exact)}`).join(", ")}.`,
        );
      case "waiting":
        if (!event.isWorthALook) this.#later(() => pause().then(() => ({ type: "next" })));
        return;
      case "ended":
        this.tally.value = event;
        return announce(`Finished: ${event.right} right of ${event.asked}.`);
      case "progress":
        progress.set(event.progress as Opaque & { version: number });
        if (event.nextLevel)
          this.#say("note", `Your next game is against ${levelName(event.nextLevel)}.`);
        return;
      case "think":
        return this.#later(async (cancelled) => {
          this.#hurry = new AbortController();
          const isMove = event.task.type === "move";
          const seen = isMove ? pause() : undefined;
          const options = { signal: cancelled, hurry: this.#hurry.signal, yields: isMove };
          const answer =
            event.answer ?? (await engine.run<Opaque>({ op: "task", task: event.task }, options));
          await seen;
          return { type: "answer", answer };
        });
      case "refused":
        notice.value = event.text;
    }
  }

  #say(tone: Tone, text: string): void {
    const kept = this.remarks.peek().filter((it) => tone !== "question" || it.tone !== "question");
    this.remarks.value = [...kept, { tone, text }];
    announce(text);
    if (tone === "right" || tone === "wrong") cue(tone);
  }

  #cancel(): void {
    this.#task.abort();
    [this.#task, this.retry.value] = [new AbortController(), null];
  }

  /** Sends the command that `work` comes to, unless something has replaced it by then. */
  #later(work: (cancelled: AbortSignal) => Promise<Command>): void {
    this.#cancel();
    const cancelled = this.#task.signal;
    work(cancelled).then(
      (command) => cancelled.aborted || batch(() => this.#show(this.#apply(command))),
      (error: unknown) => {
        if (cancelled.aborted) return;
        complain("Cannot think about that", error);
        this.retry.value = () => this.#later(work);
      },
    );
  }
}
