// Small pieces that every star map draws, at the table and in the builder.

import { svg } from "../lib/dom.js";

/** @typedef {import("../lib/stage.js").Point} Point */

/** @type {(points: Point[], kind?: string) => SVGPolylineElement} */
export const polyline = (points, kind) =>
  svg("polyline", { class: kind, points: points.map(({ x, y }) => `${x},${y}`).join(" ") });

/** @param {() => unknown} press The handlers that make a piece of the map a button. */
export const pressable = (press) => ({
  role: "button",
  onclick: press,
  onkeydown(/** @type {KeyboardEvent} */ event) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    press();
  },
});

/** @type {(kind: string, viewBox: string, ...picture: import("../lib/dom.js").Child[]) => SVGElement} For use among text. */
export const icon = (kind, viewBox, ...picture) => svg("svg", { class: kind, viewBox, "aria-hidden": true }, picture);

/** @type {(kind: string, ...picture: import("../lib/dom.js").Child[]) => SVGElement} A swatch, styled as a system is. */
export const sample = (kind, ...picture) => svg("g", { class: `sample ${kind}` }, picture);

/** @param {string} kind The swatch of the ring round a system that has this mark. */
export const sampleHalo = (kind) => sample(kind, svg("circle", { class: "halo", r: 24 }));

/** @param {string} kind The swatch of a line with these classes. */
export const sampleLine = (kind) => svg("polyline", { class: kind, points: "-26,0 22,0" });
