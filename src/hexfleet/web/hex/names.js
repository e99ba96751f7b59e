// The names and counts on a hex board. They have a layer of their own, and keep their size on the screen.

import { classes, render, svg } from "../lib/dom.js";
import { onPage } from "../lib/dom-patch.js";
import { apart, nearestOn, overlap, square } from "../lib/geometry.js";
import { placeLabels, textWidth, wordings } from "../lib/labels.js";
import { between, xy } from "./hexes.js";
import { byProminence, isMarked, isSmall } from "./stacks.js";

/** @typedef {import("./counters.js").Counter} Counter */
/** @typedef {import("./stacks.js").Spot} Spot */
/** @typedef {import("../lib/stage.js").Box} Box */
/** @typedef {import("../lib/stage.js").Point} Point */

// In pixels, as in board.css.
const NAME = { font: 12, height: 16 };
const NOTE = { font: 11, height: 14 };
const COUNT = { font: 11, height: 14 };
const SHOULDERS = [
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];

/** @param {Counter} counter What it is called, even if it has no label. */
export const nameOf = ({ label, name, description, id }) => label || name || description?.split(/[,:]/)[0] || id;

/** @param {Spot} spot How many craft or ships it stands for, or 0 if it is plainly one. */
export function countOf({ members }) {
  const total = members.reduce((sum, { count = 1 }) => sum + count, 0);
  return total > 1 ? total : 0;
}

export class Names {
  /** @type {Map<string, ((text: number) => Box)[]>} */
  #reserved = new Map();
  /** @type {Map<string, SVGElement>} By the counter's id. */
  #tags = new Map();
  #layer;
  #stage;

  /**
   * @param {Element} layer
   * @param {import("../lib/stage.js").Stage} stage
   */
  constructor(layer, stage) {
    this.#layer = layer;
    this.#stage = stage;
  }

  /**
   * Keep names off these too. Gives whether that may move any.
   * @param {string} name
   * @param {((text: number) => Box)[]} boxes Each is given the board units to a pixel of text.
   */
  reserve(name, boxes) {
    const before = this.#reserved.get(name)?.length;
    this.#reserved.set(name, boxes);
    return Boolean(before || boxes.length);
  }

  /** @type {(id: string, point: Point) => void} Take a counter's name and count along as it moves. */
  carry(id, point) {
    this.#tags.get(id)?.setAttribute("transform", `translate(${xy(point)})`);
  }

  /**
   * @param {Spot[]} spots
   * @param {number} text Board units to a pixel of text.
   * @param {(string | null)[]} pointed These counters are named in full, whatever must give way.
   */
  draw(spots, text, pointed) {
    const counts = placeCounts(spots, text);
    const board = {
      within: this.#stage.sight,
      obstacles: [
        ...spots.map(({ point, radius }) => square(point, radius)),
        ...[...counts.values()].map(({ box }) => box),
        ...[...this.#reserved.values()].flat().map((box) => box(text)),
        ...this.#stage.covered(),
      ],
    };
    const selected = spots.filter(({ members }) => isMarked(members[0], "selected"));
    const wanted = spots
      .map((spot) => {
        const asked = spot.members.find(({ id }) => pointed.includes(id));
        const [face] = spot.members;
        const always = selected.length < 3 && selected.includes(spot);
        const counter = asked ?? face;
        return { id: face.id, at: spot.point, radius: spot.radius, counter, always, asked: Boolean(asked) };
      })
      .filter(({ counter, always, asked }) => always || asked || !isSmall(counter))
      .sort((a, b) => byProminence(a.counter, b.counter))
      .map((each) => {
        const texts = wordings(nameOf(each.counter)).slice(0, each.always ? 1 : undefined);
        return { ...each, texts, sizes: texts.map((words) => sizeOf(words, each.counter.note, text)) };
      });
    let names = placeLabels(wanted, board);
    // The others move only if a name that was asked for has no place, so that pointing does not shuffle them.
    if (wanted.some(({ id, asked }) => asked && names.get(id)?.wording !== 0)) {
      const first = wanted
        .filter(({ asked }) => asked)
        .map((each) => ({ ...each, always: true, sizes: [each.sizes[0]] }));
      names = placeLabels([...first, ...wanted.filter(({ asked }) => !asked)], board);
    }
    const labels = new Map(wanted.map((each) => [each.id, each]));
    const tags = spots.flatMap((spot) => {
      const { id, side = 0 } = spot.members[0];
      const [name, count, label] = [names.get(id), counts.get(id), labels.get(id)];
      if (!name && !count) return [];
      const tag = svg(
        "g",
        { class: classes("hex-tag", `side-${side % 6}`), "data-key": id, transform: `translate(${xy(spot.point)})` },
        name && label && nameMark(spot, name, label.counter, label.texts[name.wording], text),
        count && countMark(relativeTo(spot.point, count.box), countOf(spot)),
      );
      return { id, tag };
    });
    render(
      this.#layer,
      tags.map(({ tag }) => tag),
    );
    this.#tags = new Map(tags.map(({ id, tag }) => [id, onPage(tag)]));
  }
}

/** @type {(origin: Point, box: Box) => Box} */
const relativeTo = (origin, box) => ({ ...box, x: box.x - origin.x, y: box.y - origin.y });

/** @type {(words: string, note: string | undefined, text: number) => {width: number, height: number}} */
const sizeOf = (words, note, text) => ({
  width: text * (Math.max(textWidth(words, NAME.font), note ? textWidth(note, NOTE.font) : 0) + 7),
  height: text * (NAME.height + (note ? NOTE.height : 0)),
});

/** @type {(spots: Spot[], text: number) => ReturnType<typeof placeLabels>} Each lies on its piece's shoulder, and off the ships. */
function placeCounts(spots, text) {
  const height = COUNT.height * text;
  const ships = spots.filter(({ members }) => !isSmall(members[0]));
  const obstacles = ships.map(({ point, radius }) => square(point, 0.5 * radius));
  const labels = spots.filter(countOf).map((spot) => {
    const { point, radius, members } = spot;
    const width = Math.max(height, text * (textWidth(String(countOf(spot)), COUNT.font) + 6));
    // If a ship is in the way, another shoulder is better than a place beyond the ship, where it would seem the ship's.
    const shoulders = SHOULDERS.map(([across, down]) => ({
      x: point.x + across * (0.6 * radius + 0.25 * width),
      y: point.y + down * (0.6 * radius + 0.25 * height) - height / 2,
    }));
    const isFree = (/** @type {{x: number, y: number}} */ { x, y }) =>
      !obstacles.some((ship) => overlap(ship, { x: x - width / 2, y, width, height }));
    const at = shoulders.find(isFree) ?? shoulders[0];
    return { id: members[0].id, at, radius: 0, sizes: [{ width, height }], always: true };
  });
  return placeLabels(labels, { obstacles });
}

/** @type {(box: Box, count: number) => SVGElement} */
export const countMark = (box, count) =>
  svg(
    "g",
    { class: "hex-count" },
    svg("rect", { ...box, rx: box.height / 2 }),
    svg("text", { x: box.x + box.width / 2, y: box.y + box.height / 2 }, count),
  );

/** @type {(spot: Spot, place: import("../lib/labels.js").PlacedLabel, counter: Counter, words: string, text: number) => import("../lib/dom.js").Child} */
function nameMark({ point, radius }, place, { id, note }, words, text) {
  const box = relativeTo(point, place.box);
  const origin = { x: 0, y: 0 };
  const end = nearestOn(box, origin);
  const start = between(origin, end, (0.8 * radius) / apart(origin, end));
  const x = box.x + box.width / 2;
  return [
    place.far && svg("path", { class: "leader", d: `M${xy(start)}L${xy(end)}` }),
    svg("text", { class: "name", "data-for": id, x, y: box.y + (text * NAME.height) / 2 }, words),
    note && svg("text", { class: "note", x, y: box.y + text * (NAME.height + NOTE.height / 2) }, note),
  ];
}
