// Our own silhouettes and emblems. Ships point right, in a box 48 by 24 about the origin.

import { classes, svg } from "/static/lib/dom.js";
import { coverPicture } from "/static/lib/stage.js";
import { icon } from "/static/stars/shapes.js";

/**
 * A hull from the points of its upper half, bow first.
 * @param {string} half
 */
function mirrored(half) {
  const points = half.split(" ").map((point) => point.split(",").map(Number));
  return `M${[...points.map(([x, y]) => [x, -y]), ...points.toReversed()].join("L")}Z`;
}

/** @type {Record<string, string>} */
const SHAPES = {
  flagship: `${mirrored("24,0 12,4 4,4 -2,7 -8,12 -20,12 -14,6 -22,5 -19,0")}M2 0-4-3.500-10 0-4 3.500Z`,
  battleship: `${mirrored("23,0 20,3 11,3 9,7 1,7 0,9 -13,9 -15,6 -22,7 -20,0")}M-9-2h10v4h-10Z`,
  battlecruiser: mirrored("23,0 8,3.5 -4,4 -7,8.5 -19,8.5 -15,4 -19,0"),
  cruiser: `${mirrored("20,0 18,5 -8,5 -10,8 -18,8 -17,0")}M-8-1.200h22v2.400h-22Z`,
  destroyer: mirrored("17,0 2,3 -7,3 -14,7 -12,2 -15,0"),
  frigate: mirrored("11,0 -9,6 -5,0"),
  monitor: `${mirrored("17,0 17,2 10,2 7,8 1,11 -7,11 -13,6 -13,0")}M-6-3h6v6h-6Z`,
  devastator: mirrored("0,0 2,2.5 18,3 6,8 -10,7 -15,3 -12,0"),
  fighter: "M12 0 3-4 5 0 3 4ZM0-7-9-11-7-7-9-3ZM0 7-9 11-7 7-9 3Z",
  attack_cruiser: mirrored("21,0 4,3 -2,4 8,11 -10,8 -18,3 -14,0"),
  heavy_gunship: mirrored("24,0 24,2.5 19,2.5 19,1.7 2,1.7 0,7 -12,9 -20,5 -20,0"),
  katusha: "M15-6 11-8H-5v4H11ZM18 0 14-2H-5v4H14ZM15 6 11 4H-5v4H11ZM-6-9-15-6V6L-6 9Z",
  fortress: "M-11 11V-3L-13-5V-11h6v4h4v-4h6v4h4v-4h6v6l-2 2V11ZM-3 11V3Q0-1 3 3v8Z",
  capital: "M-14 11-10 1h3V-4h3L0-13 4-4h3V1h3L14 11Z",
  fort: "M10 0 5 9H-5L-10 0-5-9H5ZM5.500 0 2.700-5H-2.700L-5.500 0-2.700 5H2.700Z",
};

/** Factions differ in shape as well as colour. */
const EMBLEMS = /** @type {Record<string, string>} */ ({
  imperials: "M-9 7-10-6-4-1 0-9 4-1 10-6 9 7Z",
  goths: "M-10-8H10L0 10Z",
  capitalists: "M-8-8H8V8H-8ZM-3-3V3H3V-3Z",
  soviets: "M0-10 2.600-3.300 10-3 4.200 1.600 6.200 9 0 4.800-6.200 9-4.200 1.600-10-3-2.600-3.300Z",
  aquarians: "M0-10C4-4 7.500-1 7.500 3A7.500 7 0 0 1-7.500 3C-7.500-1-4-4 0-10Z",
});

export const FACTIONS = Object.keys(EMBLEMS);

/**
 * @param {string} unit
 * @param {string} faction
 * @param {string} [transform]
 */
export const shape = (unit, faction, transform) => svg("path", { d: SHAPES[unit], class: `ink ${faction}`, transform });

/**
 * @param {string} faction
 * @param {string} [transform]
 */
export const emblem = (faction, transform) => svg("path", { d: EMBLEMS[faction], class: `ink ${faction}`, transform });

/**
 * @param {string} colour
 * @param {string} [transform]
 */
export const orb = (colour, transform) =>
  svg(
    "g",
    { class: `orb ${colour}`, transform },
    svg("circle", { r: 9 }),
    svg("text", { y: 4.5 }, colour === "black" ? "K" : colour[0].toUpperCase()),
  );

/** @type {(unit: string, faction: string) => SVGElement} For use among text. */
export const unitIcon = (unit, faction) =>
  icon("unit-icon", "-25 -14 50 28", unit in SHAPES ? shape(unit, faction) : orb(unit, "scale(1.3)"));

/** @param {string} faction */
export const emblemIcon = (faction) => icon("emblem-icon", "-11 -11 22 22", emblem(faction));

export const RADIUS = /** @type {Record<string, number>} */ ({ small: 17, medium: 22, large: 28 });

/** @type {(size: string, income?: number) => SVGElement[]} */
export const star = (size, income) => [
  svg("circle", { r: RADIUS[size], fill: `url(#star-${size})` }),
  svg("text", { class: "income", y: 8 }, income),
];

/** @type {(size: string, faction: string, cutOff?: boolean) => SVGElement} */
export function fortRing(size, faction, cutOff) {
  const radius = RADIUS[size] + 9;
  const corners = [0, 1, 2, 3, 4, 5].map((n) => [Math.cos, Math.sin].map((part) => radius * part((n * Math.PI) / 3)));
  return svg("polygon", { class: classes("fort", faction, cutOff && "cut-off"), points: corners.join(" ") });
}

/** @param {string} size The gold ring about a system that the scenario makes an objective. */
export const objectiveRing = (size) => svg("circle", { class: "objective", r: RADIUS[size] + 14 });

export function gradients() {
  /** @type {(id: string, attributes: object, stops: [number, string, number?][]) => SVGElement} */
  const radial = (id, attributes, stops) =>
    svg(
      "radialGradient",
      { id, ...attributes },
      stops.map(([offset, colour, opacity = 1]) =>
        svg("stop", { offset, "stop-color": colour, "stop-opacity": opacity }),
      ),
    );
  const stars = { small: ["#ffe3cf", "#d98a63"], medium: ["#fffbe6", "#dcc078"], large: ["#ffffff", "#8fb4ef"] };
  return svg(
    "defs",
    {},
    Object.entries(stars).map(([size, [core, rim]]) =>
      radial(`star-${size}`, { fx: 0.35, fy: 0.3 }, [
        [0.2, core],
        [1, rim],
      ]),
    ),
    FACTIONS.map((faction) =>
      radial(`glow-${faction}`, { class: faction }, [
        [0, "currentColor", 0.24],
        [1, "currentColor", 0],
      ]),
    ),
  );
}

/** The home page's picture. */
export function art() {
  /** @type {[string, number, number, number][]} */
  const fleet = [
    ["flagship", 150, 85, 2.3],
    ["cruiser", 70, 38, 1.2],
    ["battleship", 62, 136, 1.4],
    ["destroyer", 195, 28, 1],
    ["frigate", 190, 146, 1],
  ];
  return coverPicture(
    540,
    170,
    svg("path", { class: "beam", d: "M212 85H300M330 34 250 30M325 142 262 144" }),
    fleet.map(([unit, x, y, size]) => shape(unit, "imperials", `translate(${x} ${y}) scale(${size})`)),
    fleet.map(([unit, x, y, size], n) =>
      shape(n % 2 ? "attack_cruiser" : unit, "goths", `translate(${540 - x} ${y}) scale(${-size} ${size})`),
    ),
  );
}
