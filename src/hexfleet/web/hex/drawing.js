// Playing a drawing that lasts a moment, and the pieces that such drawings are made of.

import { set, svg } from "../lib/dom.js";
import { pause, tween } from "../lib/motion.js";
import { along, xy } from "./hexes.js";
import { scatter } from "./noise.js";

/** @typedef {import("../lib/stage.js").Point} Point */
/** @typedef {{parts: import("../lib/dom.js").Child[], draw: (time: number) => unknown}} Drawing `time` runs from 0 to 1. */

// A quicker drawing lingers under the next, so that a fast battle glows and does not flicker.
const LEAST_MILLISECONDS = 400;

/** @type {(layer: Element, name: string, drawing: Drawing, milliseconds: number) => Promise<void>} `name` is its class. */
export async function play(layer, name, { parts, draw }, milliseconds) {
  const group = layer.appendChild(svg("g", { class: name, "pointer-events": "none" }, parts));
  const whole = tween(Math.max(LEAST_MILLISECONDS, milliseconds), draw, { steady: true }).then(() => group.remove());
  await (milliseconds < LEAST_MILLISECONDS ? pause(milliseconds) : whole);
}

/** @param {Element} layer How much to thicken what is drawn there, so that it shows on a board that is zoomed out. */
export function boldness(layer) {
  const scale = /** @type {SVGGElement} */ (layer).getScreenCTM()?.a || 1;
  return Math.min(2.2, Math.max(1, 0.8 / scale));
}

/** @type {(time: number, from: number, to: number) => number} From 0 to 1 over that part of the time. */
export const during = (time, from, to) => Math.min(1, Math.max(0, (time - from) / (to - from)));

/** @param {number} part Fast at first, and then slow. */
export const slowing = (part) => 1 - (1 - part) ** 3;

/** @type {(...points: Point[]) => string} */
export const line = (...points) => `M${points.map(xy).join("L")}`;

/** @type {(at: Point, radius: number) => string} */
export const circle = ({ x, y }, radius) => `M${x - radius} ${y}a${radius} ${radius} 0 1 1 0 .01`;

/** @type {(element: SVGElement, at: Point, size: number, opacity: number) => unknown} For a shape of radius 1. */
export const place = (element, at, size, opacity) =>
  set(element, { transform: `translate(${xy(at)}) scale(${size})`, opacity });

/** @type {(at: Point, count: number, from: number, to: number) => string} Streaks that point away from a place. */
export function sparks(at, count, from, to) {
  const streaks = Array.from({ length: count }, (_, n) => {
    const [turn, speed] = [(360 * (n + scatter(at.x, at.y, n))) / count, 0.5 + 0.5 * scatter(at.y, at.x, n)];
    return line(along(at, turn, from * speed), along(at, turn, to * speed));
  });
  return streaks.join("");
}
