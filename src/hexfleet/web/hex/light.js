// Soft light without filters, which are slow to pan where there is no graphics card.

import { svg } from "../lib/dom.js";

/** @typedef {[offset: number, colour: string, opacity?: number]} Stop */

/** The colour that a tone's class has set. */
export const TONE = "var(--tone, #ffd166)";

let gradients = 0;

/**
 * A circle that is filled with a radial gradient of its own.
 * @param {Stop[]} stops
 * @param {import("../lib/dom.js").Attributes} [circle] Its radius is 1 unless this gives another.
 * @param {import("../lib/dom.js").Attributes} [gradient]
 */
export function orb(stops, circle = {}, gradient = {}) {
  const id = `orb-${gradients++}`;
  const colours = stops.map(([offset, colour, opacity = 1]) =>
    svg("stop", { offset, "stop-opacity": opacity, style: { "stop-color": colour } }),
  );
  const disc = svg("circle", { r: 1, fill: `url(#${id})`, ...circle });
  return svg("g", {}, svg("radialGradient", { id, ...gradient }, colours), disc);
}

/** @type {(colour: string, circle?: import("../lib/dom.js").Attributes, heart?: string) => SVGGElement} */
export const glow = (colour, circle, heart = "#fff") =>
  orb(
    [
      [0.1, heart],
      [0.3, colour, 0.8],
      [0.6, colour, 0.25],
      [1, colour, 0],
    ],
    circle,
  );

/** @type {(colour: string, width: number, opacity?: number) => SVGPathElement} A path that has yet to be given its data. */
export const stroke = (colour, width, opacity = 1) =>
  svg("path", {
    fill: "none",
    "stroke-width": width,
    "stroke-opacity": opacity,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
    style: { stroke: colour },
  });
