// Silhouettes, bow up, and the ring that shows a ship's six shields.

import { sector } from "/static/hex/hexes.js";
import { svg } from "/static/lib/dom.js";
import { coverPicture } from "/static/lib/stage.js";

/** @typedef {Pick<import("./types.js").Unit, "shields" | "powered" | "dropped">} Shields */

/** @type {Record<string, string>} A variant adds its own. */
export const SILHOUETTES = {
  keel: "M0-21 5-13 6-2 12 2 14 17 9 17 8 10 4 12 3 18H-3L-4 12-8 10-9 17-14 17-12 2-6-2-5-13Z",
  talon: "M0-22 5-14 3-4 8-1 15-6 18 9 13 15 8 9 4 15H-4L-8 9-13 15-18 9-15-6-8-1-3-4-5-14Z",
  crescent: "M0-19 4-7Q15-6 19 10 12 4 6 7L0 18-6 7Q-12 4-19 10-15-6-4-7Z",
  trident: "M0-21 4-12V0H9L11-14 15-4V10L6 14 4 19H-4L-6 14-15 10V-4L-11-14-9 0H-4V-12Z",
  twin: "M-8-20-4-10V-4L0-8 4-4V-10L8-20 13-8V13L8 18 4 11H-4L-8 18-13 13V-8Z",
  ship: "M0-21 13 15 5 11 0 18-5 11-13 15Z",
  base: "M-4-19H4V-10L7-8 14-13 18-6 11-1V2L18 6 14 13 7 8 4 10V19H-4V10L-7 8-14 13-18 6-11 2V-1L-18-6-14-13-7-8-4-10Z",
  fighter: "M0-13 3-3 11 6V10L3 7 0 10-3 7-11 10V6L-3-3Z",
  shuttle: "M-3-10H3L6-4V8H-6V-4Z",
  drone: "M0-13 3-7V5L7 11H-7L-3 5V-7Z",
  plasma: "M0-12A9 9 0 0 1 8 1L4 14 2 8 0 20-2 8-4 14-8 1A9 9 0 0 1 0-12Z",
  mine: "M0-11 3-5 10-5 6 0 10 5 3 5 0 11-3 5-10 5-6 0-10-5-3-5Z",
};

/** @param {{silhouette: string, kind: string}} design */
export const silhouette = (design) => SILHOUETTES[design.silhouette] ?? SILHOUETTES[design.kind] ?? SILHOUETTES.ship;

/** @type {(unit: Shields, side: number) => number} The boxes of a shield that are working. */
export const working = (unit, side) =>
  unit.dropped[side] === null ? Math.min(unit.shields[side], unit.powered[side]) : 0;

/** @type {(unit: Shields, design: {shields: number[]}, side: number) => string} */
export function shieldState(unit, design, side) {
  const [left, printed] = [working(unit, side), design.shields[side]];
  return !left ? "down" : left < printed / 3 ? "low" : left < printed ? "worn" : "whole";
}

/**
 * Each shield is as thick as it is strong, and a down one is a dotted line.
 * @param {Shields} unit
 * @param {{shields: number[]}} design
 * @param {number} [radius]
 * @param {number} [thickness]
 */
export function shieldRing(unit, design, radius = 23, thickness = 5) {
  return unit.shields.map((_, side) => {
    const [left, printed] = [working(unit, side), design.shields[side]];
    const outer = radius + (left ? thickness * (0.25 + (0.75 * left) / printed) : 0.01);
    const d = sector({ x: 0, y: 0 }, 60 * side - 26, 60 * side + 26, radius, outer);
    return svg("path", { class: `sfb-shield ${shieldState(unit, design, side)}`, d });
  });
}

/**
 * @param {string} shape
 * @param {number} side
 */
export const icon = (shape, side) =>
  svg(
    "svg",
    { class: `sfb-icon side-${side}`, viewBox: "-22 -22 44 44", "aria-hidden": true },
    svg("path", { d: shape }),
  );

/** The home page's picture. */
export function art() {
  const up = { powered: Array(6).fill(99), dropped: Array(6).fill(null) };
  const design = { shields: Array(6).fill(20) };
  /** @type {(shape: string, tone: string, transform: string, shields?: number[]) => SVGElement} */
  const piece = (shape, tone, transform, shields) =>
    svg(
      "g",
      { transform },
      shields && shieldRing({ ...up, shields }, design),
      svg("path", { d: SILHOUETTES[shape], fill: tone }),
    );
  return coverPicture(
    540,
    170,
    svg("path", { d: "M175 92 362 70M172 82 362 66", stroke: "#ffd166", "stroke-width": 2 }),
    piece("keel", "#62b8ff", "translate(115 95) rotate(82) scale(2.3)", [20, 20, 20, 20, 20, 14]),
    piece("talon", "#ff7a6b", "translate(425 72) rotate(-130) scale(2.3)", [12, 0, 20, 20, 20, 20]),
    piece("drone", "#ff7a6b", "translate(310 128) rotate(-95) scale(1.2)"),
    piece("drone", "#ff7a6b", "translate(262 142) rotate(-82) scale(1.2)"),
  );
}
