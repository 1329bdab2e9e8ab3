// The board and the graph of `ui/`, as components.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { type BoardState, createBoard } from "../../ui/board.js";
import { createGraph, type GraphState } from "../../ui/graph.js";
import type { GameView, Line, Square } from "../core/types.ts";
import { settings } from "../state/settings.ts";
import { sideNames, signed } from "../state/words.ts";

interface Widget<State> {
  set(state: State): void;
  destroy(): void;
}

/** Makes the widget once, and gives it each new state. It calls back with the latest props. */
function useWidget<Props, State>(
  create: (parent: HTMLElement, props: () => Props) => Widget<State>,
  props: Props,
  state: State,
): (parent: HTMLElement | null) => void {
  const kept = useRef<{ props: Props; parent?: HTMLElement | null; widget?: Widget<State> }>({
    props,
  }).current;
  kept.props = props;
  useLayoutEffect(() => {
    kept.widget = kept.parent ? create(kept.parent, () => kept.props) : undefined;
    return () => kept.widget?.destroy();
  }, []);
  useLayoutEffect(() => kept.widget?.set(state));
  return (parent) => void (kept.parent = parent);
}

interface BoardProps {
  state: BoardState;
  onMove?: (square: Square) => void;
  onSelect?: (square: Square) => void;
}

export function Board(props: BoardProps): JSX.Element {
  const create = (parent: HTMLElement, latest: () => BoardProps): Widget<BoardState> =>
    createBoard(parent, {
      onMove: (at) => latest().onMove?.(at),
      onSelect: (at) => latest().onSelect?.(at),
    });
  return (
    <div
      class="board-place"
      ref={useWidget(create, props, { ...props.state, names: sideNames() })}
    />
  );
}

/** A game's board, with scores on the moves that have one. */
export function boardState(view: GameView, canMove: boolean, lines: Line[] = []): BoardState {
  const marks = (canMove ? view.legal : []).map((square) => {
    const line = lines.find((it) => it.move === square);
    if (!line) return [square, { hidden: !settings.value.marks }];
    const label = signed(line.score, line.exact);
    const description = `legal move, ${line.exact ? "exactly" : "about"} ${label}`;
    return [square, { label, description, best: line.score === lines[0]?.score }];
  });
  return {
    discs: view.discs,
    lastMove: view.lastMove ?? undefined,
    moves: Object.fromEntries(marks),
  };
}

interface GraphProps {
  state: GraphState;
  onSelect: (index: number) => void;
}

export function Graph(props: GraphProps): JSX.Element {
  const create = (parent: HTMLElement, latest: () => GraphProps): Widget<GraphState> =>
    createGraph(parent, { onSelect: (index) => latest().onSelect(index) });
  return (
    <div
      class="graph-place"
      ref={useWidget(create, props, { ...props.state, names: sideNames() })}
    />
  );
}
