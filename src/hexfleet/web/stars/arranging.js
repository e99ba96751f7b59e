// Where the badges of every system go, so that none covers a star or another badge.
// A name belongs above its star and a fleet beneath it, and each stays against its star, since one that stood off would
// seem to be a neighbour's. That is why this is not `placeLabels`, which would rather move a label than shorten it.

import { apart, overlapArea } from "../lib/geometry.js";

/** @typedef {import("../lib/stage.js").Box} Box */
/** @typedef {import("./badges.js").Form} Form */
/** @typedef {import("../lib/stage.js").Point & {radius: number, left: number, right: number}} Body How far it reaches. */
/**
 * @typedef {object} Badge
 * @property {Form[]} forms From the fullest to the smallest.
 * @property {"above" | "below" | "beside"} side Where it belongs.
 * @property {number} [widest] How far a plate may grow.
 * @property {object} [attributes] For one that is a button of its own.
 * @property {string} [title] That button's name.
 */
/** @typedef {{badge: Badge, form: Form, box: Box}} Placed */

const GAP = 3;
// Systems farther apart than this cannot get in each other's way.
const NEAR = 620;
// A wider plate would hide the lanes.
const WIDEST = 215;
// The order in which each sort of badge tries the sides of its star.
const SIDES = {
  above: ["above", "below", "right", "left"],
  below: ["below", "right", "left", "above"],
  beside: ["left", "right", "below", "above"],
};

/** @type {(body: Body) => Box} */
const boxOf = ({ x, y, radius, left, right }) => ({
  x: x - left,
  y: y - radius,
  width: left + right,
  height: 2 * radius,
});

export class Arrangement {
  /** @type {Map<string, Placed[]>} */
  placed = new Map();
  /** @type {Map<string, string[]>} */
  #near = new Map();

  /**
   * @param {Map<string, Body & {badges: Badge[]}>} systems Each one's badges, the most important first.
   * @param {number} size What every form is scaled by.
   * @param {Box} bounds A plate does not grow past its sides, where it would be off the screen.
   */
  constructor(systems, size, bounds) {
    this.bounds = bounds;
    this.systems = systems;
    this.size = size;
    for (const [name, body] of systems) {
      this.placed.set(name, []);
      this.#near.set(
        name,
        [...systems].flatMap(([other, at]) => (apart(body, at) < NEAR ? other : [])),
      );
    }
    // Every system has its first badge before any has its second, and plates grow only into the room that is left.
    const most = Math.max(0, ...[...systems.values()].map(({ badges }) => badges.length));
    for (let rank = 0; rank < most; rank++) {
      for (const [name, { badges }] of systems) {
        if (badges[rank]) this.placed.get(name)?.push(this.place(name, badges[rank]));
      }
    }
    for (const [name, placed] of this.placed) {
      for (const each of placed) if (each.badge.side === "below") this.#grow(name, each);
    }
  }

  /**
   * The first free place, or else the one that covers least.
   * @param {string} name
   * @param {Badge} badge
   * @param {Box[]} [others] More to keep clear of.
   * @returns {Placed}
   */
  place(name, badge, others = []) {
    const taken = [...this.#taken(name), ...others];
    let [best, least] = [/** @type {Placed | undefined} */ (undefined), Infinity];
    for (const form of badge.side === "below" ? badge.forms.slice(-1) : badge.forms) {
      for (const box of this.#places(name, badge, form)) {
        const covered = taken.reduce((sum, other) => sum + overlapArea(box, other), 0);
        if (!covered) return { badge, form, box };
        if (covered < least) [best, least] = [{ badge, form, box }, covered];
      }
    }
    return /** @type {Placed} */ (best);
  }

  /** @type {(name: string, but?: Placed) => Box[]} */
  #taken = (name, but) =>
    (this.#near.get(name) ?? []).flatMap((other) => [
      boxOf(this.#body(other)),
      ...(this.placed.get(other) ?? []).filter((each) => each !== but).map(({ box }) => box),
    ]);

  /** @param {string} name */
  #body(name) {
    return /** @type {Body} */ (this.systems.get(name));
  }

  /** @type {(name: string, badge: Badge, form: Form) => Box[]} Against the star, or against its other badges. */
  #places = (name, badge, form) => {
    const { x, y, radius, left, right } = this.#body(name);
    const [width, height] = [form.width * this.size, form.height * this.size];
    const own = (this.placed.get(name) ?? []).map(({ box }) => box);
    const tops = [y - radius, ...own.map((box) => box.y).filter((top) => top < y - radius)];
    const bottoms = [y + radius, ...own.map((box) => box.y + box.height).filter((bottom) => bottom > y + radius)];
    const across = [0, 0.12, -0.12, 0.3, -0.3].map((shift) => x + (shift - 0.5) * width);
    const level = [0, 0.6, -0.6, 1.1, -1.1].map((shift) => y + (shift - 0.5) * height);
    /** @type {Record<string, number[][]>} */
    const corners = {
      above: tops.flatMap((top) => across.map((at) => [at, top - GAP - height])),
      below: bottoms.flatMap((bottom) => across.map((at) => [at, bottom + GAP])),
      right: level.map((at) => [x + right + GAP, at]),
      left: level.map((at) => [x - left - GAP - width, at]),
    };
    const boxes = SIDES[badge.side].flatMap((side) => corners[side]).map(([x, y]) => ({ x, y, width, height }));
    // A place past the map's edge comes last, since a phone would cut it off.
    const outside = (/** @type {Box} */ box) =>
      box.x < this.bounds.x || box.x + width > this.bounds.x + this.bounds.width;
    return boxes.sort((a, b) => Number(outside(a)) - Number(outside(b)));
  };

  /** @type {(name: string, placed: Placed) => void} Give it the fullest form that fits where it stands. */
  #grow = (name, placed) => {
    const [taken, small] = [this.#taken(name, placed), placed.box];
    for (const form of placed.badge.forms.slice(0, -1)) {
      const width = form.width * this.size;
      if (width > (placed.badge.widest ?? WIDEST)) continue;
      const box = [0.5, 0.25, 0.75, 0, 1]
        .map((part) => ({ ...small, x: small.x - part * (width - small.width), width }))
        .filter(({ x }) => x >= this.bounds.x && x + width <= this.bounds.x + this.bounds.width)
        .find(
          (wider) => !taken.some((other) => overlapArea({ ...wider, x: wider.x - GAP, width: width + 2 * GAP }, other)),
        );
      if (box) return void Object.assign(placed, { form, box });
    }
  };
}
