// Hex geometry. A hex is axial [q, r], flat side up, as in fleets/hexes.py. Facings run clockwise from up.

import { boxAround as boxAroundPoints, xy } from "../lib/geometry.js";

/** @typedef {[number, number] | number[]} Hex */
/** @typedef {import("../lib/stage.js").Point} Point */

/** From a hex's centre to a corner, in board units. */
export const RADIUS = 30;
/** From one centre to the next. */
export const PITCH = RADIUS * Math.sqrt(3);

export const DIRECTIONS = [
  [0, -1],
  [1, -1],
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
];

/** By facing. */
export const FACING_NAMES = ["north", "north-east", "south-east", "south", "south-west", "north-west"];
export const FACING_ARROWS = "↑↗↘↓↙↖";

/** @type {(hex: Hex) => Point} */
export const centre = ([q, r]) => ({ x: 1.5 * RADIUS * q, y: PITCH * (r + q / 2) });

/** @type {(column: number, row: number) => Hex} */
export const fromOffset = (column, row) => [column, row - Math.floor((column + 1) / 2)];

/** @type {(hex: Hex) => [number, number]} */
export const toOffset = ([q, r]) => [q, r + Math.floor((q + 1) / 2)];

/** @param {Hex} hex As `xxyy`: the column, then the row. */
export const label = (hex) =>
  toOffset(hex)
    .map((n) => String(n).padStart(2, "0"))
    .join("");

/** @type {(a: Hex, b: Hex) => boolean} */
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(a: Hex, b: Hex) => number} */
export const distance = ([q, r], [s, t]) => (Math.abs(s - q) + Math.abs(t - r) + Math.abs(s - q + t - r)) / 2;

/** @type {(hex: Hex, direction: number, hexes?: number) => Hex} */
export const step = ([q, r], direction, hexes = 1) => {
  const [dq, dr] = DIRECTIONS[((direction % 6) + 6) % 6];
  return [q + dq * hexes, r + dr * hexes];
};

/** @type {(hex: Hex, radius: number) => Hex[]} The hexes at exactly that distance. */
export const ring = (hex, radius) =>
  radius
    ? DIRECTIONS.flatMap((_, side) =>
        Array.from({ length: radius }, (_, n) => step(step(hex, side, radius), side + 2, n)),
      )
    : [hex];

/** @type {(hex: Hex, radius: number) => Hex[]} The hexes within that distance, the middle first. */
export const disc = (hex, radius) => Array.from({ length: radius + 1 }, (_, n) => ring(hex, n)).flat();

/** @type {(size: {columns: number, rows: number}) => Hex[]} */
export const allHexes = ({ columns, rows }) =>
  Array.from({ length: columns * rows }, (_, n) => fromOffset((n % columns) + 1, Math.floor(n / columns) + 1));

/** @type {(hexes: Hex[]) => Hex[]} Each once. */
export const distinct = (hexes) => [...new Map(hexes.map((hex) => [`${hex[0]},${hex[1]}`, hex])).values()];

/** @type {(path: number[][]) => {at: Hex, facing: number}[]} From `[q, r, facing]`, for `HexBoard.move`. */
export const waypoints = (path) => path.map(([q, r, facing]) => ({ at: [q, r], facing }));

/** @type {(point: Point) => Hex} */
export function hexAt({ x, y }) {
  const q = x / (1.5 * RADIUS);
  const r = y / PITCH - q / 2;
  const [a, b, c] = [q, r, -q - r].map((n) => Math.round(n) + 0);
  const [da, db, dc] = [Math.abs(a - q), Math.abs(b - r), Math.abs(c + q + r)];
  return da > db && da > dc ? [0 - b - c, b] : db > dc ? [a, 0 - a - c] : [a, b];
}

/** @type {(from: Point, degrees: number, length: number) => Point} Degrees run clockwise from up. */
export const along = ({ x, y }, degrees, length) => ({
  x: x + length * Math.sin((degrees * Math.PI) / 180),
  y: y - length * Math.cos((degrees * Math.PI) / 180),
});

export { xy };

/** @type {(hex: Hex, inset?: number) => string} Path data for its outline. */
export const outline = (hex, inset = 0) =>
  `M${DIRECTIONS.map((_, n) => xy(along(centre(hex), 30 + 60 * n, RADIUS - inset))).join("L")}Z`;

/**
 * Path data for a slice of a ring, clockwise from one bearing to another.
 * @param {Point} middle
 * @param {number} from
 * @param {number} to
 * @param {number} inner
 * @param {number} outer
 */
export function sector(middle, from, to, inner, outer) {
  const sweep = (((to - from) % 360) + 360) % 360 || 360;
  const [a, b, c] = [from, from + sweep / 2, from + sweep];
  /** @type {(radius: number, degrees: number, turn: number) => string} */
  const curve = (radius, degrees, turn) => `A${radius} ${radius} 0 0 ${turn} ${xy(along(middle, degrees, radius))}`;
  const join = sweep === 360 ? "M" : "L";
  return (
    `M${xy(along(middle, a, outer))}${curve(outer, b, 1)}${curve(outer, c, 1)}` +
    `${join}${xy(along(middle, c, inner))}${curve(inner, b, 0)}${curve(inner, a, 0)}Z`
  );
}

/** @type {(a: Point, b: Point, part: number) => Point} */
export const between = (a, b, part) => ({ x: a.x + (b.x - a.x) * part, y: a.y + (b.y - a.y) * part });

/** @type {(hexes: Hex[], margin: number) => import("../lib/stage.js").Box} */
export const boxAround = (hexes, margin) => boxAroundPoints(hexes.map(centre), margin * PITCH);

/** @param {string} name A hex's label, such as "0514". */
export const labelled = (name) => fromOffset(Number(name.slice(0, 2)), Number(name.slice(2)));
