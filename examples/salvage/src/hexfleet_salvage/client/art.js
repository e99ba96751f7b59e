// The game's pictures.

import { svg } from "/static/lib/dom.js";
import { starfield } from "/static/lib/stage.js";

// Each crew has its own outline, so that sides differ by shape as well as colour.
export const TUGS = [
  "M-11-21-5-21-5-11H5V-21H11L13-4 8 4 12 19H4L3 14H-3L-4 19H-12L-8 4-13-4Z",
  "M0-22 7-9 17-12 15 6 7 8 5 20H-5L-7 8-15 6-17-12-7-9Z",
  "M-4-22H4V-12C18-10 18 10 8 13L10 20H-10L-8 13C-18 10-18-10-4-12Z",
];

/** @type {Record<string, string>} */
const WRECKS = {
  hulk: "M-9-12 4-15 8-4 3-1 7 4-2 13-10 6Z",
  freighter: "M-5-21H5L9-15V-3L3-1 0-5-9 0V-15ZM-9 5 0 1 3 5 9 2V17L5 21H-5L-9 17Z",
  liner: "M0-27C9-20 11-10 11-2L4 1 1-4-11 1C-11-10-9-20 0-27ZM-11 6 0 1 3 7 11 3 10 15 17 24 5 21H-5L-17 24-10 15Z",
};

/** @param {string} kind */
export const wreck = (kind) => svg("path", { class: `salvage-wreck ${kind}`, d: WRECKS[kind] });

/**
 * @param {{x: number, y: number}} point
 * @param {number} radius Of the glow.
 */
export function blackHole({ x, y }, radius) {
  /** @type {(offset: number, colour: string, opacity: number) => SVGElement} */
  const stop = (offset, colour, opacity) => svg("stop", { offset, "stop-color": colour, "stop-opacity": opacity });
  const glow = [
    stop(0.1, "#ffd9a0", 0.95),
    stop(0.22, "#ff7a3c", 0.5),
    stop(0.55, "#8a3cff", 0.2),
    stop(1, "#8a3cff", 0),
  ];
  const arms = [0, 60, 120, 180, 240, 300].map((turn) =>
    svg("path", { d: "M0-12C30-16 52 18 34 62", transform: `rotate(${turn})` }),
  );
  return svg(
    "g",
    { transform: `translate(${x} ${y}) scale(${radius / 100})` },
    svg("radialGradient", { id: "salvage-glow" }, glow),
    svg("circle", { r: 100, fill: "url(#salvage-glow)" }),
    svg("g", { class: "salvage-arms" }, arms),
    svg("circle", { class: "salvage-horizon", r: 11 }),
  );
}

export function art() {
  /** @type {(x: number, y: number, turn: number, shape: SVGElement) => SVGElement} */
  const place = (x, y, turn, shape) =>
    svg("g", { transform: `translate(${x} ${y}) rotate(${turn}) scale(1.5)` }, shape);
  return svg(
    "svg",
    { viewBox: "0 0 600 200", "aria-hidden": true },
    starfield({ x: 0, y: 0, width: 600, height: 200 }, 60),
    blackHole({ x: 330, y: 100 }, 100),
    place(215, 80, 40, wreck("liner")),
    place(440, 150, 200, wreck("freighter")),
    place(110, 125, 68, svg("path", { d: TUGS[0], fill: "#62b8ff" })),
    place(530, 70, 232, svg("path", { d: TUGS[1], fill: "#ff7a6b" })),
  );
}
