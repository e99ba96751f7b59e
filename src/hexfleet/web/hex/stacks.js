// Where each counter stands and how large it is, so that all that shares a hex can be seen at the present zoom.

import { apart } from "../lib/geometry.js";
import { groupsOf } from "../lib/groups.js";
import { along, centre, PITCH } from "./hexes.js";

/** @typedef {import("./counters.js").Counter} Counter */
/**
 * @typedef {object} Spot One piece on the board, which may stand for a crowd of like counters.
 * @property {Counter[]} members The first is the one that is drawn.
 * @property {import("../lib/stage.js").Point} point
 * @property {number} radius
 */

/** The radius of a counter at its full size. */
export const FULL_RADIUS = 29;
// The least radii on the screen, in pixels.
const LEAST = { ship: 13, stacked: 7, small: 10, escort: 8 };
// By how many share the hex: the radius of each, and how far it stands from the middle.
const SHARES = [
  [FULL_RADIUS, 0],
  [19, 17],
  [17, 19],
  [15, 21],
  [13.5, 23],
  [12.5, 25],
];
// Small things stand at the corners of a ship's hex, which are farthest from the middles of its neighbours.
const CORNERS = [90, 270, 30, 330, 150, 210];

/** @param {Counter} counter A drone or a flight, for example, and not a ship. */
export const isSmall = ({ label }) => !label;

/** @type {(counter: Counter, state: string) => boolean} */
export const isMarked = (counter, state) => Boolean(counter.class?.split(" ").includes(state));

/** @type {(counter: Counter) => string} Those with the same likeness may be drawn as one. */
const likeness = ({ side = 0, kind, shape, class: look = "" }) =>
  `${side} ${kind ?? (typeof shape === "string" ? shape : look.replace(/ ?\b(selected|targeted|faded)\b/g, ""))}`;

/**
 * @param {Counter[]} counters
 * @param {number} pixel Board units to a pixel.
 * @param {(counter: Counter) => number} reach How far a small counter's shape reaches from its middle, as it is drawn.
 * @returns {Spot[]}
 */
export function arrange(counters, pixel, reach) {
  const stacks = groupsOf(counters, ({ at }) => `${at[0]},${at[1]}`);
  const shipHexes = stacks.filter((stack) => !stack.every(isSmall)).map(([{ at }]) => centre(at));
  /** @type {Spot[]} */
  const spots = [];
  /** @type {Spot[]} */
  const loose = [];
  for (const stack of stacks) {
    const middle = centre(stack[0].at);
    const ships = stack.filter((counter) => !isSmall(counter));
    const kinds = groupsOf(stack.filter(isSmall), likeness);
    const crowds = kinds.length > CORNERS.length ? groupsOf(kinds.flat(), ({ side }) => side) : kinds;
    if (!ships.length) {
      loose.push(...smallThings(crowds, middle, pixel, reach));
      continue;
    }
    // Seen from afar, a ship grows into the empty hexes round it.
    const room = Math.min(...shipHexes.map((other) => apart(other, middle) || Infinity)) / PITCH;
    const growth = Math.max(1, Math.min(room, (LEAST.ship * pixel * (ships.length > 1 ? 1.25 : 1)) / FULL_RADIUS));
    const legible = (SHARES[ships.length - 1]?.[0] ?? 0) * growth >= LEAST.stacked * pixel;
    const groups = groupsOf(ships, (ship) => (legible || ships.length < 3 ? ship.id : (ship.side ?? 0) % 6));
    const [radius, out] = SHARES[groups.length - 1].map((length) => length * growth);
    const start = crowds.length && groups.length === 2 ? 0 : 270;
    for (const [n, members] of groups.entries())
      spots.push({ members, radius, point: along(middle, start + (360 * n) / groups.length, out) });
    const small = Math.max(12, LEAST.escort * pixel);
    const rim = 0.75 * (FULL_RADIUS * growth + small);
    for (const [n, members] of crowds.entries())
      spots.push({ members, radius: small, point: along(middle, CORNERS[n % 6], rim) });
  }
  return [...spots, ...mergeOverlapping(loose)].map((spot) => ({
    ...spot,
    members: spot.members.toSorted(byProminence),
  }));
}

/** @type {(counter: Counter) => number} */
const prominence = (counter) =>
  4 * Number(isMarked(counter, "selected")) +
  2 * Number(isMarked(counter, "targeted")) -
  Number(isMarked(counter, "faded"));

/** @type {(a: Counter, b: Counter) => number} The one that matters most to the player comes first. */
export const byProminence = (a, b) => prominence(b) - prominence(a);

/** @type {(crowds: Counter[][], middle: Spot["point"], pixel: number, reach: (counter: Counter) => number) => Spot[]} */
function smallThings(crowds, middle, pixel, reach) {
  const [share] = SHARES[Math.min(crowds.length, SHARES.length) - 1];
  const alone = crowds.length === 1;
  return crowds.map((members, n) => {
    const natural = Math.min(24, 0.85 * share, Math.max(17, reach(members[0])));
    const radius = Math.max(natural, (alone ? LEAST.small : LEAST.escort) * pixel);
    const out = alone ? 0 : (0.95 * radius) / Math.sin(Math.PI / crowds.length);
    return { members, radius, point: along(middle, 270 + (360 * n) / crowds.length, out) };
  });
}

/** @param {Spot[]} spots From far enough off, like things in neighbouring hexes would overlap, and become one crowd. */
function mergeOverlapping(spots) {
  if (spots.every(({ radius }) => 2 * radius <= PITCH)) return spots;
  /** @type {Map<string, Spot[]>} */
  const kept = new Map();
  for (const spot of spots) {
    const key = likeness(spot.members[0]);
    const alike = kept.get(key) ?? [];
    const near = alike.find((other) => apart(other.point, spot.point) < 0.9 * (other.radius + spot.radius));
    if (near) near.members.push(...spot.members);
    else kept.set(key, [...alike, spot]);
  }
  return [...kept.values()].flat();
}
