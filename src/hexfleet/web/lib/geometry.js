// Points and boxes, in whatever units the caller uses.

/** @typedef {import("./stage.js").Point} Point */
/** @typedef {import("./stage.js").Box} Box */

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @type {(a: Point, b: Point) => number} */
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(a: Point, b: Point) => number} In degrees clockwise from up. */
export const bearing = (a, b) => (Math.atan2(b.x - a.x, a.y - b.y) * 180) / Math.PI;

/** @param {Point} point For path data. */
export const xy = ({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** @type {(a: Box, b: Box) => boolean} */
export const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** @type {(inner: Box, outer: Box) => boolean} */
export const inside = (inner, outer) =>
  inner.x >= outer.x &&
  inner.y >= outer.y &&
  inner.x + inner.width <= outer.x + outer.width &&
  inner.y + inner.height <= outer.y + outer.height;

/** @type {(middle: Point, radius: number) => Box} */
export const square = ({ x, y }, radius) => ({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius });

/** @type {(box: Box, point: Point) => Point} The point of the box that is nearest, where a line to it should end. */
export const nearestOn = ({ x, y, width, height }, point) => ({
  x: Math.min(x + width, Math.max(x, point.x)),
  y: Math.min(y + height, Math.max(y, point.y)),
});

/** @type {(a: Box, b: Box) => number} */
export const overlapArea = (a, b) =>
  Math.max(0, Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x)) *
  Math.max(0, Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y));

/** @type {(points: Point[], room: number) => Box} */
export function boxAround(points, room) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - room, Math.min(...ys) - room];
  return { x, y, width: Math.max(...xs) + room - x, height: Math.max(...ys) + room - y };
}
