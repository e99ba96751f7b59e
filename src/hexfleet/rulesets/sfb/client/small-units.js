// How drones, plasma, shuttles, fighters and mines look. Each is drawn bow up, with an exhaust that shows its heading.

import { svg } from "/static/lib/dom.js";
import { silhouette } from "./art.js";

/** @typedef {import("./types.js").Design} Design */
/** @typedef {{name: string, draw: (design: Design) => SVGElement[]}} Look `name` is for the legend. */

/** @type {(kind: string, d: string) => SVGElement} */
export const part = (kind, d) => svg("path", { class: kind, d });

/** @type {(design: Design, scale: number) => SVGElement} */
const hull = (design, scale) => svg("path", { class: "hull", d: silhouette(design), transform: `scale(${scale})` });

/** @type {Record<string, Look>} By the kind of unit. A variant adds its own. */
export const LOOKS = {
  drone: {
    name: "Drone",
    draw: () => [
      part("sfb-exhaust", "M-4 13H4L0 31Z"),
      part("hull", "M0-24Q6-17 6-9V3L13 12V16L5 13H-5L-13 16V12L-6 3V-9Q-6-17 0-24Z"),
      part("sfb-warhead", "M0-23Q4-18 5-13H-5Q-4-18 0-23Z"),
    ],
  },
  plasma: {
    name: "Plasma torpedo",
    draw: () => [
      part("sfb-glow", "M-18 4A18 20 0 1 1 18 4Q14 22 0 40Q-14 22-18 4Z"),
      part("hull", "M-12 2A12.5 13 0 1 1 12 2L9 20 4 13 0 30-4 13-9 20Z"),
    ],
  },
  shuttle: {
    name: "Shuttle",
    draw: () => [
      part("sfb-exhaust", "M-13 15H-7L-10 25ZM7 15H13L10 25Z"),
      part("hull", "M-4-18H4L9-9V0H13V15H7V12H-7V15H-13V0H-9V-9Z"),
      part("sfb-core", "M-3-13H3L5-7H-5Z"),
    ],
  },
  fighter: { name: "Fighter", draw: (design) => [part("sfb-exhaust", "M-4 12H4L0 27Z"), hull(design, 1.55)] },
  mine: { name: "Mine", draw: (design) => [hull(design, 1.5), svg("circle", { class: "sfb-warhead", r: 3.5 })] },
};

/** @type {(design: Design) => Look} An invented seeker has the look of the kind that it imitates. */
export const lookOf = (design) => LOOKS[design.kind] ?? { name: design.name, draw: () => [hull(design, 1)] };

/** @param {Design} design The letter of a printed plasma torpedo's type, which says how hard it hits. */
export function typeLetter(design) {
  const letter = design.kind === "plasma" && design.name.match(/plasma-(\w)$/i)?.[1];
  return letter ? [svg("text", { class: "sfb-type" }, letter)] : [];
}
