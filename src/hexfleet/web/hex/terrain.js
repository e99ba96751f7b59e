// Planets, suns, asteroids and dust, for any hex board. The art spills over, and a fine line marks the exact hexes.

import { svg } from "../lib/dom.js";
import { along, boxAround, centre, DIRECTIONS, disc, outline, PITCH, RADIUS, step, xy } from "./hexes.js";
import { orb } from "./light.js";
import { billows, Field, scatter } from "./noise.js";

/** @typedef {import("./hexes.js").Hex} Hex */
/** @typedef {import("../lib/stage.js").Point} Point */

// The bearing that all scenery is lit from.
const LIGHT = 315;
const ROCK_SHADES = ["#26232b", "#403a40", "#62574f", "#8b7b69", "#b8a78e"];
const DUST_EDGE = "#e3c4ff";
// However much dust a map has, it is drawn from about this many samples at most.
const MOST_SAMPLES = 60_000;

/** @param {Hex[]} hexes Returns path data for the line round them. */
export function border(hexes) {
  const inside = new Set(hexes.map(String));
  const sides = hexes.flatMap((hex) =>
    DIRECTIONS.map((_, side) => {
      if (inside.has(String(step(hex, side)))) return "";
      return `M${[-30, 30].map((turn) => xy(along(centre(hex), 60 * side + turn, RADIUS))).join("L")}`;
    }),
  );
  return sides.join("");
}

/** @type {(hexes: Hex[], colour: string) => SVGElement[]} */
const exactHexes = (hexes, colour) => [
  svg("path", { d: hexes.map((hex) => outline(hex)).join(""), fill: `${colour}12`, stroke: `${colour}26` }),
  svg("path", {
    d: border(hexes),
    fill: "none",
    stroke: `${colour}99`,
    "stroke-width": 1.5,
    "stroke-dasharray": "5 5",
  }),
];

/** @type {(points: Point[]) => string} */
const polygon = (points) => `M${points.map(xy).join("L")}Z`;

/** @type {(middle: Point, radius: number) => string} */
const oval = ({ x, y }, radius) => `M${xy({ x: x - radius, y })}a${radius} ${0.8 * radius} 0 1 1 0 .1Z`;

/** @param {Hex[]} hexes All their rocks share a few paths, one for each shade. */
function rocks(hexes) {
  const faces = ROCK_SHADES.map(() => "");
  let [outlines, rims, craters, grit] = ["", "", "", ""];
  for (const hex of hexes) {
    let drawn = 0;
    const chance = () => scatter(hex[0], hex[1], drawn++);
    const turn = 360 * chance();
    for (let n = 0; n < 12; n++) grit += `M${xy(along(centre(hex), 360 * chance(), 12 + 18 * chance()))}h0`;
    for (let rock = 0; rock < 4; rock++) {
      const middle = along(centre(hex), turn + (rock ? 105 + 62 * (rock - 0.8) : 0), rock ? 17 + 4 * chance() : 7);
      const size = rock ? 3.5 + 4.5 * chance() : 14 + 4 * chance();
      const count = rock ? 6 : 10;
      const bearings = Array.from({ length: count }, (_, n) => turn + (360 * (n + 0.6 * chance())) / count);
      const edge = bearings.map((bearing) => along(middle, bearing, size * (0.75 + 0.35 * chance())));
      const peak = along(middle, LIGHT, 0.18 * size);
      const top = bearings.map((bearing) => along(peak, bearing, size * (0.35 + 0.25 * chance())));
      outlines += polygon(edge);
      faces[2 + Number(rock > 0 && chance() > 0.5)] += polygon(top);
      for (const [n, bearing] of bearings.entries()) {
        const lit = Math.cos(((bearing + 180 / count - LIGHT) * Math.PI) / 180);
        const shade = Math.round(2 + 1.9 * lit + 0.9 * (chance() - 0.5));
        faces[shade] += polygon([edge[n], edge[(n + 1) % count], top[(n + 1) % count], top[n]]);
      }
      for (const radius of rock ? [] : [3, 1.7]) {
        const pit = along(peak, turn + 130 * radius, 4);
        rims += oval(along(pit, LIGHT, -0.9), radius);
        craters += oval(pit, radius);
      }
    }
  }
  return [
    svg("path", { d: grit, stroke: ROCK_SHADES[3], "stroke-width": 1.6, "stroke-linecap": "round" }),
    svg("path", {
      d: outlines,
      fill: ROCK_SHADES[1],
      stroke: "#070b16",
      "stroke-width": 2,
      "stroke-linejoin": "round",
    }),
    ...faces.map((d, shade) => svg("path", { d, fill: ROCK_SHADES[shade] })),
    svg("path", { d: rims, fill: ROCK_SHADES[3] }),
    svg("path", { d: craters, fill: "#352f35" }),
  ];
}

/** @param {Hex} hex */
export const asteroids = (hex) => rocks([hex]);

/** @type {(field: Field, colour: string, opacity: number, from: number, to: number, count: number) => SVGElement} */
function veils(field, colour, opacity, from, to, count) {
  const levels = Array.from({ length: count }, (_, n) => from + ((to - from) * n) / (count - 1));
  const paths = levels.map((level) => svg("path", { d: field.above(level) }));
  // Many faint outlines, one inside another, make a soft edge without a blur.
  return svg("g", { fill: colour, "fill-opacity": opacity, "shape-rendering": "optimizeSpeed" }, paths);
}

/** @param {Hex[]} hexes */
function clouds(hexes) {
  const box = boxAround(hexes, 3);
  const fine = Math.max(4, Math.sqrt((box.width * box.height) / MOST_SAMPLES));
  const [bulk, haze] = [new Field(box, 2 * fine), new Field(box, 2 * fine)];
  for (const { x, y } of hexes.map(centre)) {
    bulk.heap(x, y, 1.3 * PITCH);
    haze.heap(x, y, 2.8 * PITCH);
  }
  const body = new Field(box, fine, (x, y) => {
    const thin = Math.min(1, haze.at(x, y) / 3);
    if (!thin) return 0;
    // The plane is stirred and stretched, so that the dust seems to flow.
    const [dx, dy] = [billows(x / 110, y / 110, 10, 2) - 0.5, billows(x / 110, y / 110, 20, 2) - 0.5];
    const thick = Math.min(1, bulk.at(x + 50 * dx, y + 50 * dy) / 1.6);
    const puffs = billows((x - 0.5 * y + 110 * dx) / 85, (y + 0.4 * x + 110 * dy) / 46, 30, 5);
    const billowing = 0.42 * thick + thin ** 0.6 * (0.6 + 0.4 * thick) * (1.9 * puffs - 0.72);
    // No hex of dust may look clear.
    return Math.max(billowing, thick * (0.2 + 0.45 * puffs));
  });
  // A billow is bright where it faces the light, and dark behind.
  const slope = (/** @type {number} */ sign) =>
    new Field(box, fine, (x, y) => sign * (body.at(x + 4, y + 6) - body.at(x - 4, y - 6)) * Math.max(0, body.at(x, y)));
  const grains = hexes.flatMap(([q, r]) =>
    Array.from({ length: 9 }, (_, n) => along(centre([q, r]), 360 * scatter(q, r, n), 33 * scatter(r, q, n) ** 0.5)),
  );
  const d = grains.map((point) => `M${xy(point)}h0`).join("");
  return [
    veils(body, "#4f55c9", 0.05, 0.02, 0.5, 10),
    veils(body, "#c45aa6", 0.06, 0.3, 0.9, 9),
    veils(body, "#ffab85", 0.06, 0.7, 1.15, 6),
    veils(slope(1), "#ffd2c2", 0.045, 0.02, 0.22, 7),
    veils(slope(-1), "#120a2b", 0.08, 0.02, 0.2, 5),
    svg("path", { d, stroke: "#ffe6f2", "stroke-opacity": 0.55, "stroke-width": 1.2, "stroke-linecap": "round" }),
  ];
}

/** @type {{key: string, drawn: SVGElement[]} | undefined} */
let lastClouds;

/** @param {Hex[]} hexes A builder draws its map again at every change, and clouds are slow to make. */
function rememberedClouds(hexes) {
  const key = hexes.join(";");
  if (lastClouds?.key !== key) lastClouds = { key, drawn: clouds(hexes) };
  return lastClouds.drawn.map((each) => /** @type {SVGElement} */ (each.cloneNode(true)));
}

/** A hex of dust for a legend. */
export const dustSwatch = () => [
  [26, 19, 11].map((r, n) =>
    svg("circle", { r, cx: -2 * n, fill: ["#4f55c9", "#c45aa6", "#ffab85"][n], opacity: 0.45 }),
  ),
  exactHexes([[0, 0]], DUST_EDGE),
];

/** A world of one hex has seas and clouds, and a larger one is a banded giant. @param {{at: Hex, radius: number}} place */
function planet({ at, radius }) {
  const [size, seed] = [(0.88 * radius + 0.44) * PITCH, 100 * at[0] + at[1]];
  /** @type {(look: (east: number, north: number) => number) => Field} A pattern, wrapped round a ball of radius 100. */
  const wrapped = (look) =>
    new Field({ x: -110, y: -110, width: 220, height: 220 }, radius ? 2.5 : 4, (x, y) => {
      const out = Math.min(1, Math.hypot(x, y) / 100) || 0.001;
      const bulge = Math.asin(out) / out / 100;
      return look(x * bulge, y * bulge);
    });
  const ground = wrapped((x, y) =>
    radius ? billows(0.5 * x, 5 * y + billows(3 * x, 4 * y, seed), seed + 9) : billows(1.7 * x, 1.7 * y, seed),
  );
  const sky = wrapped((x, y) => billows(1.5 * x + y, (radius ? 9 : 4.5) * y, seed + 20));
  const surface = radius
    ? [veils(ground, "#8f4a2e", 0.2, 0.42, 0.66, 6), veils(sky, "#fff1d6", 0.16, 0.52, 0.72, 4)]
    : [
        veils(ground, "#4f9a56", 0.7, 0.52, 0.55, 2),
        veils(ground, "#c9b47a", 0.35, 0.6, 0.68, 3),
        veils(sky, "#fff", 0.3, 0.56, 0.68, 4),
      ];
  const air = radius ? "#ffcf9a" : "#7cc8ff";
  const id = `planet-${at.join("-")}-${radius}`;
  return svg(
    "g",
    { transform: `translate(${xy(centre(at))}) scale(${size / 100})` },
    svg("title", {}, "Planet"),
    orb(
      [
        [0.8, air, 0.7],
        [0.87, air, 0.22],
        [1, air, 0],
      ],
      { r: 120, cx: -2, cy: -2 },
    ),
    svg("circle", { r: 100, fill: radius ? "#dcae78" : "#1f66b3" }),
    svg("clipPath", { id }, svg("circle", { r: 100 })),
    svg("g", { "clip-path": `url(#${id})` }, svg("g", { transform: "rotate(-16)" }, surface)),
    orb(
      [
        [0, "#fff", 0.25],
        [0.35, "#04060f", 0],
        [0.68, "#04060f", 0.5],
        [0.92, "#04060f", 0.93],
      ],
      { r: 100.5 },
      { cx: 0.32, cy: 0.3, r: 0.8 },
    ),
  );
}

/** @param {Hex} hex */
function sun(hex) {
  const rays = Array.from({ length: 72 }, (_, n) =>
    along({ x: 0, y: 0 }, (360 * n) / 72, n % 2 ? 23 : 28 + 20 * scatter(hex[0], hex[1], n)),
  );
  return svg(
    "g",
    { transform: `translate(${xy(centre(hex))})` },
    svg("title", {}, "Sun"),
    orb(
      [
        [0.2, "#ffb347", 0.8],
        [0.45, "#f2762e", 0.25],
        [1, "#f2762e", 0],
      ],
      { r: 85 },
    ),
    svg("path", { d: polygon(rays), fill: "#ffd98a", "fill-opacity": 0.2 }),
    orb(
      [
        [0.3, "#fffef2"],
        [0.75, "#ffe08a"],
        [0.92, "#ffa63d"],
        [1, "#ff8a2e", 0.3],
      ],
      { r: 24 },
    ),
  );
}

/** @param {{planets?: {at: Hex, radius: number}[], suns?: Hex[], asteroids?: Hex[], dust?: Hex[]}} places */
export function terrain({ planets = [], suns = [], asteroids: rocky = [], dust = [] }) {
  const solid = [...planets.flatMap(({ at, radius }) => disc(at, radius)), ...suns];
  return [
    ...(dust.length ? [svg("g", { class: "terrain-dust" }, rememberedClouds(dust), exactHexes(dust, DUST_EDGE))] : []),
    ...(solid.length ? exactHexes(solid, "#a9c4ee") : []),
    ...planets.map(planet),
    ...suns.map(sun),
    ...(rocky.length ? [svg("g", { class: "terrain-rocks" }, exactHexes(rocky, "#c9b79c"), rocks(rocky))] : []),
  ];
}
