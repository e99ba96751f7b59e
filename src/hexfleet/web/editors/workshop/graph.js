// An invention's exact figures beside those of a plain weapon, as a graph and as a table.

import { dataTable } from "../../lib/controls.js";
import { classes, h, svg } from "../../lib/dom.js";
import { ticks } from "../ships/chart.js";

const [WIDTH, HEIGHT] = [420, 230];
const [LEFT, RIGHT, TOP, BOTTOM] = [46, 412, 10, 188];
// The characters of its labels that fit along the bottom.
const ROOM = 52;

/** @param {number} value */
const figure = (value) => value.toLocaleString("en", { maximumFractionDigits: 3 });

/** @param {import("./types.js").Graph} graph */
export function drawGraph({ title, x_title, y_title, xs, curves, note, bars }) {
  const marks = ticks(Math.max(0, ...curves.flatMap(({ values }) => values)) || 1);
  const slot = (RIGHT - LEFT) / xs.length;
  const x = (/** @type {number} */ n) => LEFT + slot * (n + 0.5);
  const y = (/** @type {number} */ value) => BOTTOM - ((BOTTOM - TOP) * value) / marks[marks.length - 1];
  const every = Math.ceil((xs.length * (Math.max(...xs.map(({ length }) => length)) + 1.5)) / ROOM);
  const own = curves.filter(({ plain }) => !plain);
  const look = (/** @type {import("./types.js").Curve} */ curve) =>
    classes(
      "curve",
      curve.plain
        ? `plain plain-${curves.filter(({ plain }) => plain).indexOf(curve) % 2}`
        : `own-${own.indexOf(curve) % 4}`,
    );
  const shapes = curves.map((curve, place) => {
    const width = (0.8 * slot) / curves.length;
    /** @type {(value: number, n: number) => SVGElement} */
    const point = (value, n) => {
      const told = svg("title", {}, `${curve.label}, ${x_title.toLowerCase()} ${xs[n]}: ${figure(value)}`);
      const left = x(n) - 0.4 * slot + place * width;
      return bars
        ? svg("rect", { x: left, y: y(value), width: width * 0.9, height: BOTTOM - y(value) }, told)
        : svg("circle", { cx: x(n), cy: y(value), r: xs.length > 20 ? 1.8 : 3 }, told);
    };
    const points = curve.values.map((value, n) => `${x(n)},${y(value)}`).join(" ");
    return svg("g", { class: look(curve) }, !bars && svg("polyline", { points }), curve.values.map(point));
  });
  const rows = xs.map((label, n) => [label, ...curves.map(({ values }) => figure(values[n]))]);
  return h(
    "figure",
    { class: "graph" },
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${title}. Its figures are in the table below.` },
      marks.map((mark) => [
        svg("line", { x1: LEFT, x2: RIGHT, y1: y(mark), y2: y(mark) }),
        svg("text", { x: LEFT - 6, y: y(mark) + 4, "text-anchor": "end" }, figure(mark)),
      ]),
      xs.map((label, n) => n % every === 0 && svg("text", { x: x(n), y: BOTTOM + 17 }, label)),
      svg("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 5 }, x_title),
      svg("text", { transform: `translate(11 ${(TOP + BOTTOM) / 2}) rotate(-90)` }, y_title),
      // The plain curve is dashed, and goes on top so that both show where they are the same.
      shapes.filter((_, n) => !curves[n].plain),
      shapes.filter((_, n) => curves[n].plain),
    ),
    h(
      "ul",
      { class: "legend" },
      curves.map((curve) => h("li", { class: look(curve) }, h("i"), h("span", {}, curve.label))),
    ),
    note && h("p", {}, h("small", {}, note)),
    h(
      "details",
      {},
      h("summary", {}, "The exact figures"),
      h("small", {}, y_title),
      h(
        "div",
        { class: "scrolls", tabindex: 0, role: "group", "aria-label": title },
        dataTable([x_title, ...curves.map(({ label }) => label)], rows),
      ),
    ),
  );
}
