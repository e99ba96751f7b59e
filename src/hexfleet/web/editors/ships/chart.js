// The chart beside a design, such as its mean damage at each range.

import { classes, h, svg } from "../../lib/dom.js";
import { figure } from "./controls.js";

const [WIDTH, HEIGHT] = [350, 160];
const [LEFT, RIGHT, TOP, BOTTOM] = [34, 342, 8, 142];
// With more places than this along the bottom, only every fifth is numbered.
const MOST_NUMBERED = 18;

/** @param {number} most Round numbers from 0 that reach it, in at most five steps. */
export function ticks(most) {
  const size = 10 ** Math.floor(Math.log10(most / 4));
  const step = size * ([1, 2, 5].find((each) => each * size * 5 >= most) ?? 10);
  return Array.from({ length: Math.ceil(most / step - 1e-9) + 1 }, (_, n) => n * step);
}

/**
 * Curves over whole numbers. Pointing at one of those numbers gives each curve's value there.
 * @param {string} along What the numbers count, as in "Range".
 * @param {Record<string, number[]>} curves By label: up to three, or six if they are `graded`.
 * @param {object} [options]
 * @param {number} [options.first] The number at which each curve starts.
 * @param {number} [options.last] The scale reaches at least this number, so that several charts can be compared.
 * @param {number} [options.top] Likewise, the scale is at least this high.
 * @param {boolean} [options.steps] Whether each value is drawn level, with no slope to the next.
 * @param {boolean} [options.graded] Whether the curves are levels of one thing, and so are coloured in order.
 */
export function lineChart(along, curves, { first = 0, last = 1, top = 0, steps = false, graded = false } = {}) {
  const lines = Object.entries(curves);
  const count = Math.max(last - first + 1, ...lines.map(([, values]) => values.length));
  const places = [...Array(count).keys()];
  const marks = ticks(Math.max(0.5, top, ...lines.flatMap(([, values]) => values)));
  const slot = (RIGHT - LEFT) / count;
  const x = (/** @type {number} */ n) => LEFT + slot * (n + 0.5);
  const y = (/** @type {number} */ value) => BOTTOM - ((BOTTOM - TOP) * value) / marks[marks.length - 1];
  /** @type {(value: number, n: number) => string} */
  const point = (value, n) => (steps ? `${x(n - 0.5)} ${y(value)}H${x(n + 0.5)}` : `${x(n)} ${y(value)}`);
  const reading = (/** @type {number} */ n) =>
    `${along} ${first + n}. ${lines.map(([label, values]) => `${label}: ${figure(values[n] ?? 0)}`).join(", ")}`;
  const samples = new Set([0, 0.25, 0.5, 1].map((share) => Math.round(share * (count - 1))));
  return h(
    "figure",
    { class: classes("yard-plot", graded && "graded") },
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": [...samples].map(reading).join(". ") },
      marks.map((mark) => [
        svg("line", { x1: LEFT, x2: RIGHT, y1: y(mark), y2: y(mark) }),
        svg("text", { x: LEFT - 4, y: y(mark) + 3, "text-anchor": "end" }, figure(mark)),
      ]),
      places
        .filter((n) => count <= MOST_NUMBERED || (first + n) % 5 === 0)
        .map((n) => svg("text", { x: x(n), y: HEIGHT - 4, "text-anchor": "middle" }, first + n)),
      lines
        .map(([, values], line) => svg("path", { class: `yard-curve-${line}`, d: `M${values.map(point).join("L")}` }))
        .reverse(),
      places.map((n) => svg("rect", { x: x(n - 0.5), width: slot, height: HEIGHT }, svg("title", {}, reading(n)))),
    ),
    h(
      "figcaption",
      {},
      `By ${along.toLowerCase()}:`,
      lines.map(([label], line) => h("span", {}, h("i", { class: `yard-curve-${line}` }), label)),
    ),
  );
}
