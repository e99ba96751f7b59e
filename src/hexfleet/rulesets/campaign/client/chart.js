// What the table's map and the builder's both draw: the scale, and a system with its colony.

import { svg } from "/static/lib/dom.js";
import { apart } from "/static/lib/geometry.js";
import { emblem, tone, WORLDS, world } from "./art.js";

/** @typedef {import("/static/lib/stage.js").Point} Point */

// Close neighbours are drawn this far apart, which leaves room for their names and fleets.
export const SPACING = 175;

/** @param {Point[]} systems Gives board units to one of the file's. A few crowded pairs do not shrink the rest. */
export function scaleOf(systems) {
  const gaps = systems.map((a) => Math.min(...systems.map((b) => apart(a, b) || Infinity))).sort((a, b) => a - b);
  const close = gaps[Math.floor(gaps.length / 5)];
  return Number.isFinite(close) ? SPACING / close : 1;
}

/** @type {(at: Point, seat: string) => SVGElement} */
export const glow = ({ x, y }, seat) => svg("circle", { cx: x, cy: y, r: 140, fill: `url(#glow-${tone(seat)})` });

/** @type {(system: {kind: string}) => number} */
export const radiusOf = ({ kind }) => WORLDS[kind][0];

/** @type {(radius: number, owner: string, home?: boolean) => import("/static/lib/dom.js").Child} */
export const holdingRings = (radius, owner, home) => [
  svg("circle", { class: `holding ${tone(owner)}`, r: radius + 7 }),
  home && svg("circle", { class: `holding home ${tone(owner)}`, r: radius + 12 }),
];

/**
 * @param {{kind: string, terrain?: string, destroyed?: boolean}} system
 * @param {{owner?: string, home?: boolean, figure?: number}} about `figure` is shown on the world.
 */
export function systemPicture(system, { owner, home, figure }) {
  const radius = radiusOf(system);
  const left = -radius - (home ? 16 : 12);
  return [
    svg("circle", { class: "backing", r: radius + 2 }),
    world(system),
    owner && [
      holdingRings(radius, owner, home),
      svg("circle", { class: "backing", cx: left, r: 13 }),
      emblem(owner, `translate(${left} 0)`),
    ],
    figure !== undefined && svg("text", { class: "figure", y: 7 }, figure),
  ];
}
