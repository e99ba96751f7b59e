// The arc diagram, and the chart of expected damage by range.

import { lineChart } from "/static/editors/ships/chart.js";
import { along } from "/static/hex/hexes.js";
import { svg } from "/static/lib/dom.js";
import { silhouette } from "../art.js";

/** @typedef {{by_shields: number[][], by_bearing: number[], figures: string}} Firepower */

/** Every 30 degrees clockwise from the bow: the rows of hexes, and the arcs between them. */
export const DIRECTIONS = [
  "dead ahead",
  "arc B",
  "row BD",
  "arc D",
  "row DF",
  "arc F",
  "dead astern",
  "arc E",
  "row CE",
  "arc C",
  "row AC",
  "arc A",
];

/** @type {(degrees: number, radius: number) => number[]} */
const polar = (degrees, radius) => Object.values(along({ x: 0, y: 0 }, degrees, radius));

/**
 * A ring for each battery, with the number of mounts that bear in each arc. A dot is a Fixed Mount's row.
 * @param {import("./designs.js").Ship} ship
 * @param {Firepower[]} firepower
 */
export function arcDiagram(ship, firepower) {
  const width = Math.min(26, 72 / Math.max(1, firepower.length));
  const rings = firepower.map(({ by_bearing: counts }, battery) => {
    const radius = 36 + width * (battery + 0.5);
    const marks = counts.map((count, step) => {
      const [x, y] = polar(30 * step, radius);
      const number = count > 0 && svg("text", { x, y: y + 4.5 }, count);
      if (step % 2 === 0)
        return count > 0 && !counts.some((n, at) => at % 2 && n) && [svg("circle", { cx: x, cy: y, r: 10 }), number];
      const d = `M${polar(30 * step - 28, radius)}A${radius} ${radius} 0 0 1 ${polar(30 * step + 28, radius)}`;
      return [
        svg("path", {
          d,
          "stroke-width": width - 3,
          opacity: count ? 0.55 + (0.45 * count) / Math.max(...counts) : 0.1,
        }),
        number,
      ];
    });
    return svg("g", { class: `sm-ring sm-battery-${battery}` }, marks);
  });
  const letters = [..."BDFECA"].map((letter, arc) => {
    const [x, y] = polar(60 * arc + 30, 48 + width * firepower.length);
    return svg("text", { x, y: y + 4 }, letter);
  });
  const words = ship.batteries.map(({ name, mounts }) => `${name}: ${mounts.join(", ")}`).join(". ");
  return svg(
    "svg",
    { class: "sm-arcs", viewBox: "-130 -118 260 236", role: "img", "aria-label": `Firing arcs. ${words}` },
    rings,
    letters,
    svg("g", { transform: "scale(0.58)" }, silhouette(0, ship)),
  );
}

/**
 * Mean damage dice at each range from 1, for each shield level.
 * @param {Firepower[]} firepower
 * @param {number} direction
 */
export function curves(firepower, direction) {
  const reach = Math.max(0, ...firepower.map(({ by_shields }) => by_shields[0].length));
  return (firepower[0]?.by_shields ?? []).map((_, shields) =>
    Array.from({ length: reach }, (_, range) =>
      firepower.reduce((sum, each) => sum + each.by_bearing[direction] * (each.by_shields[shields][range] ?? 0), 0),
    ),
  );
}

/**
 * @param {number[][]} lines From `curves`.
 * @param {number[][]} [scale] All the lines that share its axes.
 */
export const damageChart = (lines, scale = lines) =>
  lineChart("Range", Object.fromEntries(lines.map((line, shields) => [`shields ${shields}`, line])), {
    first: 1,
    last: Math.max(3, ...scale.map((line) => line.length)),
    top: Math.max(0, ...scale.flat()),
    steps: true,
    graded: true,
  });
