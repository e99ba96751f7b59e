// What a report or a review draws over any game's board: the tracks, and orders as arrows.

import { line } from "../hex/drawing.js";
import { centre } from "../hex/hexes.js";
import { render, set, svg } from "../lib/dom.js";
import { apart, bearing, square } from "../lib/geometry.js";
import { placeLabels, textWidth } from "../lib/labels.js";

/** @typedef {import("../lib/stage.js").Point} Point */
/** @typedef {import("./types.js").Place} Place */
/** @typedef {{kind: "played" | "better" | "yours", parts: import("./types.js").OrderPart[]}} ShownOrder */

const ARROW_NAMES = { played: "Played", better: "Better", yours: "Yours" };
// The names of tracks give way to those of the ships, and so are placed a little later.
const SETTLE_MILLISECONDS = 200;
const WRECK = "m-11-11 22 22m0-22-22 22";

export class BoardMarks {
  #tracks;
  #orders;
  #names;
  /** @type {{name: string, at: Point, colour: string}[]} */
  #starts = [];
  #settling = 0;

  /**
   * @param {import("../lib/stage.js").Stage} stage
   * @param {import("../types.js").GameClient} client
   * @param {(seat: string) => string} colour
   */
  constructor(stage, client, colour) {
    this.stage = stage;
    this.client = client;
    this.colour = colour;
    // The systems of a star map are larger than hexes, and so are the marks on it.
    this.size = client.locate ? 2 : 1;
    this.#tracks = set(stage.layer("tracks"), { "aria-hidden": true });
    this.#orders = set(stage.layer("order-arrows"), { "aria-hidden": true });
    stage.world.querySelector(".hex-units, .star-systems")?.before(this.#tracks);
    this.#names = set(stage.layer("track-names"), { "aria-hidden": true });
    stage.watch(() => this.#nameSoon());
  }

  /** @type {(places: Place[]) => Point[]} */
  #points = (places) =>
    places.flatMap((place) => (typeof place === "string" ? (this.client.locate?.(place) ?? []) : centre(place)));

  /**
   * @param {import("./types.js").Track[]} tracks
   * @param {number} [upTo] An entry.
   */
  showTracks(tracks, upTo = Number.POSITIVE_INFINITY) {
    const seats = [...new Set(tracks.map(({ seat }) => seat))];
    this.#starts = [];
    const drawn = tracks.map(({ seat, name, fate, legs }) => {
      // Side by side, so that no seat's track hides another's on the same lane.
      const aside = (seats.indexOf(seat) - (seats.length - 1) / 2) * 4 * this.size;
      const routes = legs.filter(({ entry }) => entry <= upTo).map(({ route }) => this.#points(route));
      // Lane by lane on a star map, so that no track crosses a system's figures.
      const lanes = (/** @type {Point[]} */ route) => route.slice(1).map((point, n) => [route[n], point]);
      const pieces = this.size === 1 ? routes.filter(({ length }) => length > 1) : routes.flatMap(lanes);
      const ways = pieces.map((route) => this.#clear(shifted(route, aside)));
      if (!ways.length) return null;
      const [start, end] = [ways[0][0], ways[ways.length - 1].at(-1) ?? ways[0][0]];
      const sunk = ["destroyed", "captured"].includes(fate) && routes.length === legs.length;
      if (name) this.#starts.push({ name, at: start, colour: this.colour(seat) });
      return svg(
        "g",
        { class: "track", "data-name": name || seat, style: { color: this.colour(seat) } },
        svg("path", { class: "way", d: [...new Set(ways.map((points) => line(...points)))].join("") }),
        name && svg("circle", { cx: start.x, cy: start.y, r: 7 }),
        sunk && svg("path", { class: "wreck", d: `M${end.x} ${end.y}${WRECK}` }),
      );
    });
    render(this.#tracks, drawn);
    /** @type {(words: string, mark: string, swatch: SVGElement) => import("../lib/legend.js").LegendEntry | null} */
    const entry = (words, mark, swatch) =>
      this.#tracks.querySelector(mark) && { words, radius: 15, swatch: svg("g", { class: "track" }, swatch) };
    this.stage.legend.show("tracks", [
      entry("Track", ".way", svg("path", { class: "way", d: "M-13 7-2-5 13 2" })),
      entry("Started here", "circle", svg("circle", { r: 7 })),
      entry("Lost here", ".wreck", svg("path", { class: "wreck", d: `M0 0${WRECK}` })),
    ]);
    this.#nameSoon();
  }

  #nameSoon() {
    clearTimeout(this.#settling);
    if (this.#starts.length) this.#settling = setTimeout(() => this.#name(), SETTLE_MILLISECONDS);
    else render(this.#names);
  }

  /** Write each ship's name where its track starts, if there is room. */
  #name() {
    const { stage } = this;
    const origin = stage.root.getBoundingClientRect();
    const taken = [...stage.root.querySelectorAll(".hex-tag, .hex-counter .halo")].map((each) => {
      const { x, y, width, height } = each.getBoundingClientRect();
      return stage.under({ x: x - origin.x, y: y - origin.y, width, height });
    });
    const font = 11 / stage.scale;
    const labels = this.#starts.map(({ name, at }, n) => {
      return { id: String(n), at, radius: 9, sizes: [{ width: textWidth(name, font), height: 1.4 * font }] };
    });
    const obstacles = [...taken, ...stage.covered(), ...labels.map(({ at }) => square(at, 8))];
    const names = [...placeLabels(labels, { obstacles, within: stage.sight })].map(([n, { box }]) => {
      const { name, colour } = this.#starts[Number(n)];
      const at = { x: box.x + box.width / 2, y: box.y + font };
      return svg("text", { ...at, style: { fill: colour, "font-size": `${font}px` } }, name);
    });
    render(this.#names, names);
  }

  /** @param {ShownOrder[]} orders */
  showOrders(orders) {
    const drawn = orders.map(({ kind, parts }, n) => {
      const aside = (n - (orders.length - 1) / 2) * 9 * this.size;
      const marks = parts.map(({ route = [], facing, shots = [] }) => [
        this.#route(shifted(this.#points(route), aside), facing),
        shots.map((shot) => this.#shot(shifted(this.#points(shot), aside))),
      ]);
      return svg("g", { class: kind }, marks);
    });
    render(this.#orders, drawn);
    const entries = orders.map(({ kind }) => {
      const stroke = svg("g", { class: kind }, svg("path", { class: "way", d: "M-24 0H24" }));
      return { words: ARROW_NAMES[kind], swatch: svg("g", { class: "order-arrows" }, stroke) };
    });
    this.stage.legend.show("order arrows", entries);
  }

  /** @param {Place[]} places Bring these into sight. A star map is small enough to be shown whole. */
  frame(places) {
    const points = this.#points(places);
    if (!points.length) return;
    let [left, top, right, bottom] = [points[0].x, points[0].y, points[0].x, points[0].y];
    for (const { x, y } of points) {
      [left, right] = [Math.min(left, x), Math.max(right, x)];
      [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
    }
    const room = 110 * this.size;
    const box = { x: left - room, y: top - room, width: right - left + 2 * room, height: bottom - top + 2 * room };
    this.stage.fit(box, { maxScale: this.size === 1 ? 1.5 : 0.78 });
  }

  /** @param {Point[]} points On a star map, a line stops short of the systems at its ends. */
  #clear(points) {
    if (this.size === 1 || points.length < 2) return points;
    const last = points.length - 1;
    return [toward(points[0], points[1], 42), ...points.slice(1, -1), toward(points[last], points[last - 1], 42)];
  }

  /**
   * @param {Point[]} route
   * @param {number} [facing]
   */
  #route(route, facing) {
    const points = this.#clear(route.filter((point, n) => !n || apart(point, route[n - 1]) > 0));
    const end = points.at(-1);
    if (!end) return null;
    const angle = facing === undefined ? points.length > 1 && bearing(points[points.length - 2], end) : 60 * facing;
    const transform = `translate(${end.x} ${end.y}) rotate(${angle || 0}) scale(${this.size})`;
    return [
      points.length > 1
        ? svg("path", { class: "way", d: line(...points) })
        : svg("circle", { class: "way", cx: end.x, cy: end.y, r: 26 * this.size }),
      angle !== false && svg("path", { class: "head", d: "M0-22 14 10 0 3-14 10Z", transform }),
    ];
  }

  /** @param {Point[]} ends */
  #shot([from, to]) {
    if (!to) return null;
    return [
      svg("path", { class: "way shot", d: line(toward(from, to, 20), toward(to, from, 26)) }),
      svg("circle", { class: "way", cx: to.x, cy: to.y, r: 26 }),
    ];
  }
}

/** @type {(points: Point[], by: number) => Point[]} */
const shifted = (points, by) => points.map(({ x, y }) => ({ x: x + by * 0.92, y: y + by * 0.38 }));

/** @type {(from: Point, to: Point, by: number) => Point} */
function toward(from, to, by) {
  const share = Math.min(0.4, by / (apart(from, to) || 1));
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** @param {import("./types.js").OrderPart[]} parts */
export const placesOf = (parts) => parts.flatMap(({ route = [], shots = [] }) => [...route, ...shots.flat()]);

/** @param {import("./types.js").Track[]} tracks */
export const placesOnTracks = (tracks) => tracks.flatMap(({ legs }) => legs.flatMap(({ route }) => route));
