// A hex board that knows no game: the grid, picking a hex, marks on it, counters, and their moves and shots.
//
//   const board = await HexBoard.open(table.stage, { columns: 42, rows: 30 });
//   board.onPick = (hex, id) => ...;
//   board.counters([{ id: "a", at: [3, 4], facing: 1, side: 0, shape: "M0-20 14 16H-14Z", label: "Resolute" }]);
//   board.highlight("reach", hexes, "good", "Can move here");
//
// `highlight`, `paths` and `arcs` each replace what was last drawn under the same name; an empty list clears it.
// Their last argument says what the mark means, for the legend. A path or an arc may have a `meaning` of its own.
// A tone is a class name. "accent", "good", "bad", "gold", "muted" and "side-0" to "side-5" set the colour `--tone`.

import { render, set, stylesheet, svg } from "../lib/dom.js";
import { inside, square } from "../lib/geometry.js";
import { textWidth } from "../lib/labels.js";
import { starfield } from "../lib/stage.js";
import { titled } from "../lib/words.js";
import { Counters } from "./counters.js";
import { HexCursor } from "./cursor.js";
import { edgeArrow, edgeArrows } from "./edge-arrows.js";
import { burst, float, shot } from "./effects.js";
import { Follower } from "./follower.js";
import { allHexes, along, boxAround, centre, label, outline, RADIUS, same, toOffset, xy } from "./hexes.js";
import { arcLabelPoint, arcMark, arcSwatch, hexSwatch, litHexes, pathMark, pathSwatch } from "./marks.js";
import { Names, nameOf } from "./names.js";
import { counterLegend } from "./swatches.js";

/** @typedef {import("./hexes.js").Hex} Hex */
/** @typedef {import("./counters.js").Counter} Counter */
/** @typedef {import("./counters.js").Waypoint} Waypoint */
/** @typedef {import("./marks.js").Path} Path */
/** @typedef {import("./marks.js").Arc} Arc */

// Below this scale the hex numbers are too small to read.
const NUMBERS_FROM = 0.9;
// Names and least sizes follow the zoom in this many steps to each doubling, so that most of a zoom restyles nothing.
const ZOOM_STEPS = 6;
// Names are placed again once the view has been still for this long, and never during a pan.
const SETTLE_MILLISECONDS = 150;

export class HexBoard {
  /** @type {(hex: Hex, id: string | null) => unknown} With the counter that was meant, if the hex has any. */
  onPick = () => {};
  /** @type {(hex: Hex | null, id: string | null) => unknown} The mouse or the keyboard's cursor has moved. */
  onHover = () => {};
  columns = 0;
  rows = 0;
  bounds = { x: 0, y: 0, width: 0, height: 0 };
  /** @type {Map<string, SVGGElement>} */
  #named = new Map();
  #numbers = svg("g", { class: "hex-numbers" });
  #edgeArrows = svg("g");
  #grid;
  #marks;
  #counters;
  #names;
  #cursor;
  #follower;
  #ring = svg("g");
  /** @type {string | Hex | null} */
  #lit = null;
  /** Board units to a pixel, and to a pixel of text. */
  #unit = { pixel: 0, text: 1 };
  /** @type {Hex | null} */
  #focused = null;
  #settling = 0;
  #namesDue = false;

  /**
   * @param {import("../lib/stage.js").Stage} stage
   * @param {{columns: number, rows: number}} size
   */
  static async open(stage, size) {
    await stylesheet("/static/hex/board.css");
    return new HexBoard(stage, size);
  }

  /**
   * @param {import("../lib/stage.js").Stage} stage
   * @param {{columns: number, rows: number}} size
   */
  constructor(stage, size) {
    this.stage = stage;
    this.#grid = set(stage.layer("hex-grid"), { "aria-hidden": true });
    /** For a game's own scenery, under all else. */
    this.ground = stage.layer("hex-ground");
    this.#marks = set(stage.layer("hex-marks"), { "aria-hidden": true });
    this.#counters = new Counters(stage.layer("hex-units"), {
      arranged: () => this.#annotateSoon(),
      moved: (id, point) => this.#names.carry(id, point),
    });
    this.#names = new Names(set(stage.layer("hex-names"), { "aria-hidden": true }), stage);
    /** For a game's own effects, over all else. */
    this.effects = set(stage.layer("hex-effects"), { "aria-hidden": true });

    this.effects.append(this.#ring, this.#edgeArrows);
    this.#cursor = new HexCursor(this, this.#counters, () => this.#drawNames());
    this.#cursor.listen();
    this.#follower = new Follower(stage, () => this.#counters.all().map(({ at }) => at));
    stage.watch(() => this.#viewChanged());
    this.resize(size);
  }

  /** @param {{columns: number, rows: number}} size */
  resize({ columns, rows }) {
    this.columns = columns;
    this.rows = rows;
    const all = allHexes({ columns, rows });
    this.bounds = boxAround(all, 1);
    this.#numbers.replaceChildren(...all.map((hex) => svg("text", along(centre(hex), 0, 16), label(hex))));
    const lines = svg("path", { d: all.map((hex) => outline(hex)).join("") });
    this.#grid.replaceChildren(starfield(this.bounds, 400), lines, this.#numbers);
    this.stage.setBounds(this.bounds);
  }

  /** @param {Hex} hex */
  contains(hex) {
    const [column, row] = toOffset(hex);
    return column >= 1 && column <= this.columns && row >= 1 && row <= this.rows;
  }

  /**
   * Bring hexes into sight.
   * @param {Hex[]} hexes
   * @param {{margin?: number, minScale?: number, maxScale?: number, around?: Hex}} [limits] `margin` is in hexes.
   *   `around` stays in sight if `minScale` keeps the rest from fitting.
   */
  frame(hexes, { margin = 3, around, ...limits } = {}) {
    const box = hexes.length ? boxAround(hexes, margin) : this.bounds;
    this.#follower.held = true;
    this.stage.fit(box, { maxScale: 1.1, ...limits, centre: around && centre(around) });
  }

  /**
   * Keep the counters and these hexes in sight, as large as they will go, unless the player has panned or zoomed.
   * @param {Hex[]} [hexes] What an order is about. The first matters most.
   * @param {Partial<Follower["limits"]>} [limits]
   */
  follow(hexes = [], limits = {}) {
    Object.assign(this.#follower.limits, limits);
    this.#follower.follow(hexes);
  }

  /** Close the list of a stack, as when the position changes. */
  closeStack() {
    this.#cursor.list.keep(null);
  }

  /** End the hold that `frame` has on the view, so that `follow` moves it again. */
  release() {
    this.#follower.held = false;
  }

  /**
   * Show what an order is about. A player who has panned or zoomed keeps that view, unless the first hex is a new one
   * and is out of sight.
   * @param {Hex[]} hexes The first matters most.
   * @param {number} minScale The least that a phone may zoom out to.
   */
  focus(hexes, minScale) {
    if (this.stage.steered && !(this.#focused && same(this.#focused, hexes[0]))) this.stage.reveal(centre(hexes[0]));
    this.#focused = hexes[0];
    this.release();
    this.follow(hexes, { minScale });
  }

  /**
   * Ring a counter or a hex until another is lit, and name it.
   * @param {string | Hex | null} where
   * @returns {boolean} Whether it is on the board.
   */
  light(where) {
    this.#lit = where;
    const hex = typeof where === "string" ? this.counter(where)?.at : where;
    if (hex && !inside(square(centre(hex), 0), this.stage.sight)) this.#follower.include([hex]);
    this.#annotate();
    return Boolean(hex && this.contains(hex));
  }

  /**
   * Keep the names off a game's own drawing, in place of what was last kept clear under this name.
   * @param {string} name
   * @param {Hex[]} hexes
   * @param {number} [radius] In board units.
   */
  keepClear(name, hexes, radius = RADIUS) {
    const boxes = hexes.map((hex) => () => square(centre(hex), radius));
    if (this.#names.reserve(name, boxes)) this.#annotateSoon();
  }

  /**
   * @param {string} name
   * @param {Hex[]} hexes
   * @param {string} [tone] Add "outline" for a line round each hex, "bordered" for one round them all, or "dots"
   *   for a dot in each in place of the fill.
   * @param {string} [meaning] A few words for the legend, which otherwise gives the name.
   */
  highlight(name, hexes, tone = "accent", meaning = titled(name)) {
    this.#draw(`hexes ${name}`, litHexes(hexes, tone));
    this.stage.legend.show(`hexes ${name}`, [hexes.length && { words: meaning, swatch: hexSwatch(tone) }]);
  }

  /**
   * @param {string} name
   * @param {Path[]} paths
   * @param {string} [meaning]
   */
  paths(name, paths, meaning = titled(name)) {
    this.#draw(`paths ${name}`, paths.map(pathMark));
    const labelled = paths.flatMap(({ hexes, labels }) => hexes.filter((_, n) => labels?.[n]));
    // As large as board.css makes the discs.
    const discs = labelled.map(
      (hex) => (/** @type {number} */ text) => square(centre(hex), Math.min(25, 9 * text + 2)),
    );
    if (this.#names.reserve(`paths ${name}`, discs)) this.#annotateSoon();
    const seen = paths.filter(
      ({ hexes, labels, facing }) => hexes.length > (labels?.some(Boolean) || facing !== undefined ? 0 : 1),
    );
    this.#explain(`paths ${name}`, seen, meaning, pathSwatch);
  }

  /**
   * @param {string} name
   * @param {Arc[]} arcs
   * @param {string} [meaning]
   */
  arcs(name, arcs, meaning = titled(name)) {
    this.#draw(`arcs ${name}`, arcs.map(arcMark));
    const labels = arcs.flatMap((arc) => {
      const { x, y } = arcLabelPoint(arc);
      const half = textWidth(arc.label ?? "", 12) / 2 + 2;
      /** @param {number} text */
      const box = (text) => ({ x: x - half * text, y: y - 12 * text, width: 2 * half * text, height: 15 * text });
      return arc.label ? box : [];
    });
    if (this.#names.reserve(`arcs ${name}`, labels)) this.#annotateSoon();
    this.#explain(`arcs ${name}`, arcs, meaning, arcSwatch);
  }

  /** @param {Counter[]} counters All that are on the board. Those in one hex are spread out. */
  counters(counters) {
    this.#counters.replace(counters);
  }

  /** @param {Counter} counter Add one, or replace the one with its id, as in the middle of an animation. */
  put(counter) {
    this.#counters.put(counter);
  }

  /** @param {string} id */
  take(id) {
    this.#counters.take(id);
  }

  /** @param {string} id As it stands now, after any move. */
  counter(id) {
    return this.#counters.get(id);
  }

  /** @param {string | Hex} where Gives where a counter is drawn, or the middle of a hex. */
  point(where) {
    return this.#counters.point(where);
  }

  /**
   * Move counters together, each through its waypoints. Unknown ids are passed over.
   * @param {Record<string, Waypoint[]>} routes
   * @param {number} milliseconds
   */
  async move(routes, milliseconds) {
    const moving = Object.entries(routes).filter(([id, route]) => this.counter(id) && route.length);
    if (moving.length) this.#follower.include(moving.map(([, route]) => route[route.length - 1].at));
    await this.#counters.move(routes, milliseconds);
  }

  /**
   * @param {string | Hex} from A counter's id, or a hex.
   * @param {string | Hex} to
   * @param {import("./effects.js").ShotLook} [look]
   */
  async shot(from, to, look = {}) {
    const [start, end] = [this.#counters.point(from), this.#counters.point(to)];
    if (start && end) await shot(this.effects, start, end, look);
  }

  /**
   * @param {string | Hex} where
   * @param {import("./effects.js").BurstLook} [look]
   */
  async burst(where, look = {}) {
    const at = this.#counters.point(where);
    if (at) await burst(this.effects, at, look);
  }

  /**
   * Words that rise and fade, such as the damage done.
   * @param {string | Hex} where
   * @param {string} words
   * @param {import("./effects.js").FloatLook} [look]
   */
  async float(where, words, look = {}) {
    const at = this.#counters.point(where);
    if (at) await float(this.effects, at, words, look);
  }

  /**
   * Give the legend one entry for each meaning among the marks.
   * @template {{meaning?: string}} Mark
   * @param {string} name
   * @param {Mark[]} marks
   * @param {string} meaning Of those that have none of their own.
   * @param {(mark: Mark) => SVGElement} swatch
   */
  #explain(name, marks, meaning, swatch) {
    const kinds = new Map(marks.map((mark) => [mark.meaning ?? meaning, mark]));
    const entries = [...kinds].map(([words, mark]) => ({ words, swatch: swatch(mark) }));
    this.stage.legend.show(name, entries);
  }

  #viewChanged() {
    const { scale, root } = this.stage;
    this.#drawEdgeArrows();
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#drawNames(), SETTLE_MILLISECONDS);
    set(this.#numbers, { display: scale < NUMBERS_FROM && "none" });
    const pixel = 2 ** (Math.ceil(-Math.log2(scale) * ZOOM_STEPS) / ZOOM_STEPS);
    if (pixel === this.#unit.pixel) return;
    // Close up, names grow a little with their ships.
    this.#unit = { pixel, text: Math.max(pixel, pixel ** 0.7) };
    root.style.setProperty("--hex-text", String(this.#unit.text));
    this.#counters.rescale(pixel);
  }

  /** Many counters may change at once, and are annotated together. */
  #annotateSoon() {
    if (this.#namesDue) return;
    this.#namesDue = true;
    queueMicrotask(() => {
      this.#namesDue = false;
      this.stage.legend.show("counters", counterLegend(this.#counters.spots, this.#counters.reach));
      this.#cursor.list.draw();
      this.#annotate();
    });
  }

  #annotate() {
    const at = this.#lit && this.#counters.point(this.#lit);
    const spot = this.#counters.spots.find(({ members }) => members.some(({ id }) => id === this.#lit));
    const r = Math.max(spot?.radius ?? RADIUS, 10 * this.#unit.pixel) + 5 * this.#unit.pixel;
    const rings = ["glow", "line"].map((part) => svg("circle", { class: part, r }));
    render(this.#ring, at && svg("g", { class: "pointed", transform: `translate(${xy(at)})` }, rings));
    this.#drawEdgeArrows();
    this.#drawNames();
  }

  #drawNames() {
    const lit = typeof this.#lit === "string" ? this.#lit : null;
    if (!this.#counters.moving) this.#names.draw(this.#counters.spots, this.#unit.text, [lit, this.#cursor.over]);
  }

  #drawEdgeArrows() {
    const [lit, { stage }] = [this.#lit, this];
    const at = lit && this.#counters.point(lit);
    if (!at || inside(square(at, 0), stage.sight))
      return render(this.#edgeArrows, edgeArrows(this.#counters.all(), stage));
    const words = typeof lit === "string" ? nameOf(/** @type {Counter} */ (this.counter(lit))) : label(lit);
    render(this.#edgeArrows, edgeArrow(stage, at, words, "gold"));
  }

  /** @type {(name: string, children: SVGElement[]) => void} */
  #draw = (name, children) => {
    const group = this.#named.get(name) ?? this.#marks.appendChild(svg("g", { "data-mark": name }));
    this.#named.set(name, group);
    render(group, children);
  };
}
