// A graph of the score through a game, which is also a slider over its positions.
// `graph.css` lists the variables that theme it.

import { clamp, html, isShortcut, setAttributes, svg } from "./dom.js";

/**
 * @typedef {object} GraphPoint
 * @property {number} score Black's lead, in discs.
 * @property {boolean} [exact] The exact points at the end are shaded.
 * @property {boolean} [marked] Drawn with a dot.
 * @property {string} [tick] A label on the axis below it.
 */

/**
 * @typedef {object} GraphState
 * @property {GraphPoint[]} points
 * @property {number} current The index of the point under the cursor.
 * @property {string} description What a screen reader says of that point.
 * @property {{black: string, white: string}} [names]
 */

/**
 * @typedef {object} GraphOptions
 * @property {string} [label] The graph's name for a screen reader.
 * @property {(index: number) => void} [onSelect] Hears when a point is chosen.
 */

/** @typedef {{set: (state: GraphState) => void, destroy: () => void}} Graph */

/**
 * @typedef {object} Scales Places in pixels.
 * @property {number} limit The greatest lead that fits.
 * @property {number} right
 * @property {(index: number) => number} x
 * @property {(score: number) => number} y
 */

const MARGIN = { left: 24, right: 6, top: 7, bottom: 20 };
const GRID_LEADS = [0, 4, -4, 16, -16, 36, -36, 64, -64];

/** @type {Record<string, number>} How many points a key moves by. */
const SLIDER_KEYS = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -Infinity,
  End: Infinity,
};

/** @type {(score: number) => number} A square root, so a close game and a rout are both legible. */
const compress = (score) => Math.sign(score) * (Math.sqrt(Math.abs(score) + 1) - 1);

/** @type {(points: GraphPoint[], box: DOMRect) => Scales} */
function scalesFor(points, { width, height }) {
  const widest = Math.max(...points.map((point) => Math.abs(point.score)));
  const limit = [16, 36].find((lead) => lead >= widest) ?? 64;
  const half = (height - MARGIN.top - MARGIN.bottom) / 2;
  const right = width - MARGIN.right;
  return {
    limit,
    right,
    x: (index) => MARGIN.left + ((right - MARGIN.left) * index) / Math.max(1, points.length - 1),
    y: (score) => MARGIN.top + half * (1 - compress(score) / compress(limit)),
  };
}

/** @type {(points: GraphPoint[], scales: Scales) => SVGElement[]} */
function drawAxes(points, { limit, right, x, y }) {
  const [top, bottom] = [y(limit), y(-limit)];
  /** @type {(kind: string, left: number) => SVGElement} */
  const band = (kind, left) =>
    svg("rect", { class: kind, x: left, y: top, width: right - left, height: bottom - top });
  const parts = [band("graph-plot", x(0))];
  const solved = points.map((point) => !point.exact).lastIndexOf(true) + 1;
  if (solved < points.length - 1) parts.push(band("graph-exact", x(solved)));
  for (const lead of GRID_LEADS.filter((it) => Math.abs(it) <= limit)) {
    parts.push(
      svg("line", { class: "graph-rule", x1: x(0), x2: right, y1: y(lead), y2: y(lead) }),
      svg("text", { x: x(0) - 6, y: y(lead) + 4, "text-anchor": "end" }, `${Math.abs(lead)}`),
    );
  }
  points.forEach(({ tick }, index) => {
    if (tick)
      parts.push(svg("text", { x: x(index), y: bottom + 16, "text-anchor": "middle" }, tick));
  });
  return parts;
}

/** @type {(state: GraphState, scales: Scales) => SVGElement[]} */
function drawCurve({ points, names = { black: "Black", white: "White" } }, { limit, right, x, y }) {
  const curve = points.map(({ score }, index) => `${x(index)},${y(score)}`).join(" ");
  const outline = `${x(0)},${y(0)} ${curve} ${x(points.length - 1)},${y(0)}`;
  const height = y(0) - y(limit);
  // A nested drawing clips its half with no id, so a page can hold several graphs.
  const areas = Object.entries({ black: y(limit), white: y(0) }).map(([color, top]) => {
    const half = { y: top, width: right, height, viewBox: `0 ${top} ${right} ${height}` };
    return svg("svg", half, svg("polygon", { class: `graph-${color}`, points: outline }));
  });
  const dots = points.flatMap(({ marked, score }, index) =>
    marked ? [svg("circle", { class: "graph-dot", cx: x(index), cy: y(score), r: 3.5 })] : [],
  );
  return [
    ...areas,
    svg("polyline", { class: "graph-curve", points: curve }),
    svg("text", { class: "graph-caption", x: x(0) + 6, y: y(limit) + 14 }, `${names.black} ahead`),
    svg("text", { class: "graph-caption", x: x(0) + 6, y: y(-limit) - 6 }, `${names.white} ahead`),
    ...dots,
  ];
}

/** @type {(state: GraphState, scales: Scales) => SVGElement[]} */
function drawCursor({ points, current }, { limit, x, y }) {
  const [cx, cy] = [x(current), y(points[current]?.score ?? 0)];
  return [
    svg("line", { class: "graph-cursor", x1: cx, x2: cx, y1: y(limit), y2: y(-limit) }),
    svg("circle", { class: "graph-cursor", cx, cy, r: 5 }),
  ];
}

/**
 * Draws a graph that fills `parent`, and follows its size.
 * @type {(parent: HTMLElement, options?: GraphOptions) => Graph}
 */
export function createGraph(parent, { label = "Score graph", onSelect } = {}) {
  /** @type {GraphState} */
  let state = { points: [], current: 0, description: "" };
  const drawing = svg("svg", { "aria-hidden": true });
  const slider = { role: "slider", tabindex: 0, "aria-label": label, "aria-valuemin": 0 };
  const root = html("div", { class: "graph", ...slider }, drawing);

  const draw = () => {
    const { points } = state;
    const box = root.getBoundingClientRect();
    if (box.width <= MARGIN.left + MARGIN.right || !points.length) return drawing.replaceChildren();
    const scales = scalesFor(points, box);
    const parts = [drawAxes(points, scales), drawCurve(state, scales), drawCursor(state, scales)];
    drawing.replaceChildren(...parts.flat());
  };
  /** @type {(index: number) => void} */
  const select = (index) => onSelect?.(clamp(index, 0, state.points.length - 1));
  /** @type {(event: MouseEvent) => void} */
  const selectAt = (event) => {
    const box = root.getBoundingClientRect();
    const { x } = scalesFor(state.points, box);
    select(Math.round((event.clientX - box.left - x(0)) / (x(1) - x(0))));
  };

  root.onclick = selectAt;
  root.onpointermove = (event) => {
    if (event.buttons === 1) selectAt(event);
  };
  root.onkeydown = (event) => {
    const shift = SLIDER_KEYS[event.key];
    if (!shift || isShortcut(event)) return;
    event.preventDefault();
    select(state.current + shift);
  };
  const observer = new ResizeObserver(draw);
  observer.observe(root);
  parent.append(root);

  return {
    set(next) {
      state = next;
      setAttributes(root, {
        "aria-valuemax": next.points.length - 1,
        "aria-valuenow": next.current,
        "aria-valuetext": next.description,
      });
      draw();
    },
    destroy() {
      observer.disconnect();
      root.remove();
    },
  };
}
