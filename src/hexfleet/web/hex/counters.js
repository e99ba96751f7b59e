// The counters of a hex board: drawing them, finding them and moving them.

import { classes, render, svg } from "../lib/dom.js";
import { onPage } from "../lib/dom-patch.js";
import { apart } from "../lib/geometry.js";
import { tween } from "../lib/motion.js";
import { badges } from "./badges.js";
import { between, centre, outline, same, xy } from "./hexes.js";
import { arrange, FULL_RADIUS, isSmall } from "./stacks.js";

/** @typedef {import("./hexes.js").Hex} Hex */
/** @typedef {import("../lib/stage.js").Point} Point */
/**
 * @typedef {object} Counter
 * @property {string} id
 * @property {Hex} at
 * @property {number} [facing] 0 is up, and each step is 60 degrees clockwise.
 * @property {number} [side] From 0 to 5. It sets the colour.
 * @property {string | SVGElement} shape Path data or an element, bow up and within about 24 units of the origin.
 * @property {SVGElement | SVGElement[]} [trim] Drawn under the shape, and turned with it: shields, for one.
 * @property {SVGElement | SVGElement[]} [upright] Drawn over the shape, and not turned.
 * @property {number} [hull] The share that is left, from 0 to 1, for a bar under it.
 * @property {import("./badges.js").Stake | false} [stake] "vital" gives it a star, and "points" a gem.
 * @property {string} [label] Written beside it. One with no label is a small thing, such as a drone or a flight.
 * @property {string} [note] Written under the label: "cloaked", for one.
 * @property {string} [name] What a small thing is called when it is pointed at, and in the list of its stack.
 * @property {string} [kind] Its entry in the legend. A side's small things of one kind in a hex are drawn as one.
 * @property {number} [count] How many craft it stands for.
 * @property {string} [description] For screen readers and the tooltip.
 * @property {string} [class] "selected", "targeted" and "faded" are styled here.
 *
 * @typedef {{at: Hex, facing?: number, time?: number}} Waypoint `time` runs from 0 to 1. Left out, steps are even.
 * @typedef {{counter: Counter, group: SVGGElement, body: SVGGElement, point: Point, scale: number,
 *   reach: number}} Placed
 */

// How much of its disc a small thing's shape takes.
const SHAPE_SHARE = 0.8;

export class Counters {
  /** @type {import("./stacks.js").Spot[]} The pieces as they are drawn. */
  spots = [];
  /** How many moves are being played. */
  moving = 0;
  /** @type {Map<string, Placed>} */
  #placed = new Map();
  /** @type {Map<string, number>} By a shape's markup, since measuring one lays out the page. */
  #reaches = new Map();
  #pixel = 1;
  #layer;
  #listener;

  /**
   * @param {Element} layer
   * @param {{arranged: () => void, moved: (id: string, point: Point) => void}} listener
   */
  constructor(layer, listener) {
    this.#layer = layer;
    this.#listener = listener;
  }

  /** From the bottom up. */
  all() {
    return [...this.#placed.values()].map(({ counter }) => counter);
  }

  /** @param {Hex} hex */
  inHex(hex) {
    return [...this.#placed.values()].filter(({ counter }) => same(counter.at, hex));
  }

  /** @param {string | Hex} where A counter's id, or a hex. */
  point(where) {
    return typeof where === "string" ? this.#placed.get(where)?.point : centre(where);
  }

  /** @param {Counter[]} counters */
  replace(counters) {
    const drawn = counters.map(draw);
    // Small things lie over the ships, which would hide them.
    const inOrder = drawn.toSorted((a, b) => Number(isSmall(a.counter)) - Number(isSmall(b.counter)));
    render(
      this.#layer,
      inOrder.map(({ group }) => group),
    );
    this.#placed = new Map(
      drawn.map((each) => [each.counter.id, { ...each, group: onPage(each.group), body: onPage(each.body) }]),
    );
    for (const placed of this.#placed.values()) this.#measure(placed);
    this.#stack();
  }

  /** @param {Counter} counter */
  put(counter) {
    this.#placed.get(counter.id)?.group.remove();
    const placed = draw(counter);
    this.#layer.append(placed.group);
    this.#placed.set(counter.id, placed);
    this.#measure(placed);
    this.#stack();
  }

  /** @param {string} id */
  take(id) {
    this.#placed.get(id)?.group.remove();
    this.#placed.delete(id);
    this.#stack();
  }

  /** @param {string} id */
  get(id) {
    return this.#placed.get(id)?.counter;
  }

  /**
   * @param {Record<string, Waypoint[]>} routes
   * @param {number} milliseconds
   */
  async move(routes, milliseconds) {
    const movers = Object.entries(routes).flatMap(([id, route]) => {
      const placed = this.#placed.get(id);
      if (!placed || !route.length) return [];
      let angle = 60 * (placed.counter.facing ?? 0);
      const first = { ...placed.point, angle, time: 0 };
      const stops = route.map(({ at, facing, time }, n) => {
        if (facing !== undefined) angle += ((((60 * facing - angle) % 360) + 540) % 360) - 180;
        return { ...centre(at), angle, time: time ?? (n + 1) / route.length };
      });
      placed.counter = { ...placed.counter, at: route[route.length - 1].at, facing: (((angle / 60) % 6) + 6) % 6 };
      return [{ placed, stops: [first, ...stops] }];
    });
    // A crowd may be breaking up, so all of it is drawn until the move is over.
    const leaving = new Set(movers.map(({ placed }) => placed.counter.id));
    for (const { members } of this.spots.filter((spot) => spot.members.some(({ id }) => leaving.has(id))))
      for (const { id } of members) this.#placed.get(id)?.group.classList.remove("merged");
    this.moving++;
    await tween(movers.length ? milliseconds : 0, (progress) => {
      for (const { placed, stops } of movers) {
        const next = stops.findIndex(({ time }, n) => n > 0 && time >= progress);
        const [a, b] = next < 0 ? [stops[stops.length - 1], stops[stops.length - 1]] : [stops[next - 1], stops[next]];
        const part = b.time > a.time ? (progress - a.time) / (b.time - a.time) : 1;
        pose(placed, between(a, b, part), a.angle + (b.angle - a.angle) * Math.min(1, 2 * part));
        this.#listener.moved(placed.counter.id, placed.point);
      }
    });
    this.moving--;
    this.#stack();
  }

  /** @param {number} pixel Board units to a pixel. */
  rescale(pixel) {
    this.#pixel = pixel;
    this.#stack();
  }

  /** @param {Counter} counter How far its shape reaches from its middle, as the game drew it. */
  reach = (counter) => this.#placed.get(counter.id)?.reach ?? FULL_RADIUS;

  /** @param {Point} point The piece that is drawn there, even if it stands out of its hex. Small things are on top. */
  spotAt(point) {
    const depth = (/** @type {import("./stacks.js").Spot} */ spot) =>
      apart(spot.point, point) / Math.min(spot.radius, isSmall(spot.members[0]) ? 22 : 26);
    return this.spots.filter((spot) => depth(spot) < 1).sort((a, b) => depth(a) - depth(b))[0];
  }

  /** @param {Placed} placed */
  #measure(placed) {
    if (!isSmall(placed.counter)) return;
    const key = placed.body.innerHTML;
    if (!this.#reaches.has(key)) {
      const { width, height } = placed.body.getBBox();
      if (width) this.#reaches.set(key, Math.max(width, height) / 2);
    }
    placed.reach = this.#reaches.get(key) ?? FULL_RADIUS;
  }

  #stack() {
    // Moves that are played together each end by themselves, and the last of them puts everything in its place.
    if (this.moving) return;
    this.spots = arrange(this.all(), this.#pixel, this.reach);
    for (const { members, point, radius } of this.spots) {
      for (const [n, counter] of members.entries()) {
        const placed = /** @type {Placed} */ (this.#placed.get(counter.id));
        placed.scale = radius / FULL_RADIUS;
        placed.group.classList.toggle("merged", n > 0);
        pose(placed, point, 60 * (counter.facing ?? 0));
      }
    }
    this.#listener.arranged();
  }
}

/** @type {(counter: Counter) => Placed} */
function draw(counter) {
  const { id, shape, side = 0, description = counter.label ?? id } = counter;
  const body = svg("g", {}, counter.trim, typeof shape === "string" ? svg("path", { class: "hull", d: shape }) : shape);
  const group = svg(
    "g",
    {
      class: classes("hex-counter", `side-${side % 6}`, counter.class),
      "data-id": id,
      role: "img",
      "aria-label": description,
    },
    svg("title", {}, description),
    svg("path", { class: "halo", d: outline([0, 0], -3) }),
    isSmall(counter) && svg("circle", { class: "disc", r: FULL_RADIUS }),
    body,
    counter.upright,
    badges(counter),
  );
  const placed = { counter, group, body, point: centre(counter.at), scale: 1, reach: FULL_RADIUS };
  pose(placed, placed.point, 60 * (counter.facing ?? 0));
  return placed;
}

/** @type {(placed: Placed, point: Point, angle: number) => void} */
function pose(placed, point, angle) {
  placed.point = point;
  placed.group.setAttribute("transform", `translate(${xy(point)}) scale(${placed.scale})`);
  const fill = isSmall(placed.counter) ? ` scale(${(SHAPE_SHARE * FULL_RADIUS) / placed.reach})` : "";
  placed.body.setAttribute("transform", `rotate(${angle})${fill}`);
}
