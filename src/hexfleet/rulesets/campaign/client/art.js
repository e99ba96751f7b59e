// Our own silhouettes, emblems and worlds. Ships point right, in a box 44 by 22 about the origin.

import { svg } from "/static/lib/dom.js";
import { coverPicture } from "/static/lib/stage.js";
import { icon } from "/static/stars/shapes.js";

/** @type {Record<string, string>} */
const SHAPES = {
  escort: "M14 0-2-4-10-8-7-2-11 0-7 2-10 8-2 4Z",
  cruiser: "M20 0 8-4H-3L-9-9H-17L-13-3-18 0-13 3-17 9H-9L-3 4H8Z",
  capital: "M22 0 15-4H6L3-8H-7L-10-11H-20L-17-5-22-3V3L-17 5-20 11H-10L-7 8H3L6 4H15ZM-9-2H3V2H-9Z",
  carrier: "M21-3 16-8H-15L-20-4V4L-15 8H16L21 3H-8V-3Z",
  base: "M0-11 4-5H10L7 0 10 5H4L0 11-4 5H-10L-7 0-10-5H-4ZM0-3-3 0 0 3 3 0Z",
  Convoy: "M18 0 11-5V5ZM1-6H9V6H1ZM-9-6H-1V6H-9ZM-18-4H-11V4H-18Z",
  Shipyard: "M12-10H-11V10H12V6H-6V-6H12ZM9 0-3-3V3Z",
  Depot: "M-10 1H-1V10H-10ZM1 1H10V10H1ZM-4.500-10H4.500V-1H-4.500Z",
};

/** Empires differ in shape as well as colour. */
const EMBLEMS = [
  "M0-10 3-3 10 0 3 3 0 10-3 3-10 0-3-3Z",
  "M-10-8 0-3 10-8 0 10Z",
  "M0-9A9 9 0 1 0 0 9 9 9 0 1 0 0-9ZM0-4A4 4 0 1 1 0 4 4 4 0 1 1 0-4Z",
  "M-8-8H8V2L0 10-8 2Z",
  "M0-10 10 8H-10ZM0-1-3.500 5H3.500Z",
  "M-9-9H-3L0-4 3-9H9L4 0 9 9H3L0 4-3 9H-9L-4 0Z",
];

/** @type {Record<string, [radius: number, light: string, dark: string]>} */
export const WORLDS = {
  homeworld: [30, "#bfe9ff", "#1c56b8"],
  garden: [26, "#c8f7b5", "#12705f"],
  adaptable: [23, "#f3e2a9", "#77722c"],
  barren: [20, "#f0bd96", "#7d3f24"],
  dead: [17, "#d5d9e3", "#464c60"],
  extreme: [16, "#ffd36e", "#a3162f"],
};

/** @type {string[]} The empires of the game on this page, whose order gives their colours. */
let empires = [];

/** @param {string[]} seats */
export function setEmpires(seats) {
  empires = seats;
}

/** @param {string} seat The class name that gives its colour. */
export const tone = (seat) => `empire-${empires.indexOf(seat)}`;

/** @type {(seat: string, transform?: string) => SVGElement} */
export const emblem = (seat, transform) =>
  svg("path", { d: EMBLEMS[empires.indexOf(seat)], class: `ink ${tone(seat)}`, transform });

/** @param {string} seat */
export const seatBadge = (seat) => (empires.includes(seat) ? icon("emblem-icon", "-11 -11 22 22", emblem(seat)) : null);

/** @param {any} design A class of unit. Its picture follows its duty, and then its price. */
export function shapeOf({ name, civilian, price, figures }) {
  if (civilian) return name;
  if (figures.is_base) return "base";
  if ((figures.fighters ?? 0) + (figures.heavy_fighters ?? 0) > 1) return "carrier";
  return price < 18 ? "escort" : price < 36 ? "cruiser" : "capital";
}

/** @type {(design: any, seat: string, transform?: string) => SVGElement} */
export const silhouette = (design, seat, transform) =>
  svg("path", { d: SHAPES[shapeOf(design)], class: `ink ${tone(seat)}`, transform });

/** @type {(design: any, seat: string) => SVGElement} For use among text. */
export const unitIcon = (design, seat) => icon("unit-icon", "-23 -12 46 24", silhouette(design, seat));

/** @param {{kind: string, terrain?: string, destroyed?: boolean}} system */
export function world({ kind, terrain, destroyed }) {
  const [radius, , dark] = WORLDS[kind];
  if (destroyed) return svg("circle", { class: "rubble", r: radius - 4 });
  return svg(
    "g",
    { class: "world" },
    svg("circle", { r: radius + 4, fill: dark, opacity: 0.35 }),
    svg("circle", { r: radius, fill: `url(#world-${kind})` }),
    svg("path", {
      class: "clouds",
      d: "M-.8-.3Q-.3-.6.2-.4M-.5.2Q.1-.1.8.1M-.3.600Q.1.400.5.550",
      transform: `scale(${radius})`,
    }),
    terrain === "asteroids" && svg("ellipse", { class: "belt", rx: radius + 17, ry: 9, transform: "rotate(-20)" }),
  );
}

/** @param {{kind: string, terrain?: string, destroyed?: boolean}} system It uses the map's gradients. */
export const worldIcon = (system) => icon("world-icon", "-40 -40 80 80", world(system));

export function gradients() {
  /** @type {(offset: number, colour: string, opacity?: number) => SVGElement} */
  const stop = (offset, colour, opacity = 1) => svg("stop", { offset, "stop-color": colour, "stop-opacity": opacity });
  const worlds = Object.entries(WORLDS).map(([kind, [, light, dark]]) =>
    svg(
      "radialGradient",
      { id: `world-${kind}`, cx: 0.32, cy: 0.28, r: 0.85 },
      stop(0, light),
      stop(0.6, dark),
      stop(1, "#060a18"),
    ),
  );
  const glows = EMBLEMS.map((_, n) =>
    svg(
      "radialGradient",
      { id: `glow-empire-${n}`, class: `empire-${n}` },
      stop(0, "currentColor", 0.34),
      stop(1, "currentColor", 0),
    ),
  );
  const head = { id: "arrowhead", viewBox: "-6 -5 10 10", markerWidth: 4.5, markerHeight: 4.5, orient: "auto" };
  return svg("defs", {}, worlds, glows, svg("marker", head, svg("path", { d: "M-6-5 4 0-6 5-3 0Z", fill: "#fff" })));
}

/** The home page's picture. */
export function art() {
  /** @type {[string, number, number, number][]} Each world's kind and place, and its empire. */
  const worlds = [
    ["homeworld", 62, 92, 0],
    ["adaptable", 160, 36, 0],
    ["barren", 168, 140, 0],
    ["garden", 272, 88, -1],
    ["dead", 372, 30, 1],
    ["extreme", 378, 142, 1],
    ["homeworld", 480, 80, 1],
  ];
  /** @type {(shape: string, empire: number, transform: string) => SVGElement} */
  const ship = (shape, empire, transform) =>
    svg("path", { d: SHAPES[shape], class: `ink empire-${empire}`, transform });
  const held = worlds.filter(([, , , empire]) => empire >= 0);
  return coverPicture(
    540,
    170,
    gradients(),
    held.map(([, cx, cy, empire]) => svg("circle", { cx, cy, r: 85, fill: `url(#glow-empire-${empire})` })),
    svg("path", { class: "lane major", d: "M160 36 62 92 168 140M372 30 480 80 378 142" }),
    svg("path", { class: "lane minor", d: "M160 36 378 142M168 140 372 30" }),
    worlds.map(([kind, x, y]) => svg("g", { transform: `translate(${x} ${y}) scale(.9)` }, world({ kind }))),
    ship("capital", 0, "translate(214 61) rotate(25)"),
    ship("escort", 0, "translate(218 116) rotate(-27)"),
    ship("carrier", 1, "translate(330 116) rotate(207)"),
    ship("cruiser", 1, "translate(326 56) rotate(150)"),
  );
}
