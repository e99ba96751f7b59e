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
import { NARROW } from "../lib/screen.js";
import { starfield } from "../lib/stage.js";
import { titled } from "../lib/words.js";
import { Counters } from "./counters.js";
import { HexCursor } from "./cursor.js";
import { edgeArrows } from "./edge-arrows.js";
import { burst, float, shot } from "./effects.js";
import { allHexes, along, boxAround, centre, label, outline, toOffset } from "./hexes.js";
import { arcMark, arcSwatch, hexSwatch, litHexes, pathMark, pathSwatch } from "./marks.js";

/** @typedef {import("./hexes.js").Hex} Hex */
/** @typedef {import("./counters.js").Counter} Counter */
/** @typedef {import("./counters.js").Waypoint} Waypoint */
/** @typedef {import("./marks.js").Path} Path */
/** @typedef {import("./marks.js").Arc} Arc */

// Below this scale the hex numbers are too small to read.
const NUMBERS_FROM = 0.78;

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
    this.#counters = new Counters(stage.layer("hex-units"), (counts) => {
      this.#draw("counts", counts);
      this.#drawEdgeArrows();
    });
    /** For a game's own effects, over all else. */
    this.effects = set(stage.layer("hex-effects"), { "aria-hidden": true });

    this.effects.append(this.#edgeArrows);

    const zoomed = () => {
      this.#drawEdgeArrows();
      set(this.#numbers, { display: stage.scale < NUMBERS_FROM && "none" });
      // In steps, so that panning and most of a zoom restyle nothing.
      const text = String(Math.max(1, Math.round(4 / stage.scale) / 4));
      if (stage.root.style.getPropertyValue("--hex-text") === text) return;
      stage.root.style.setProperty("--hex-text", text);
      this.#counters.hideCrowdedNames(Number(text));
    };
    new MutationObserver(zoomed).observe(stage.world, { attributeFilter: ["transform"] });
    this.resize(size);
    new HexCursor(this, this.#counters).listen();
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
    this.stage.fit(box, { maxScale: 1.1, ...limits, centre: around && centre(around) });
  }

  /**
   * Show what an order is about. A phone goes close to it. A wide board follows the whole battle, closing in as the
   * fleets do, until the player pans or zooms.
   * @param {Hex[]} hexes The first matters most.
   * @param {number} minScale The least that a phone may zoom out to.
   */
  focus(hexes, minScale) {
    if (NARROW.matches) this.frame(hexes, { margin: 1.5, minScale, maxScale: 0.8, around: hexes[0] });
    else if (this.stage.steered) this.stage.reveal(centre(hexes[0]));
    else this.frame([...hexes, ...this.#counters.all().map(({ at }) => at)], { margin: 3 });
  }

  /**
   * @param {string} name
   * @param {Hex[]} hexes
   * @param {string} [tone] Add "outline" for a border with little fill.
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
    const seen = paths.filter(({ hexes, labels, facing }) => hexes.length > (labels || facing !== undefined ? 0 : 1));
    this.#explain(`paths ${name}`, seen, meaning, pathSwatch);
  }

  /**
   * @param {string} name
   * @param {Arc[]} arcs
   * @param {string} [meaning]
   */
  arcs(name, arcs, meaning = titled(name)) {
    this.#draw(`arcs ${name}`, arcs.map(arcMark));
    this.#explain(`arcs ${name}`, arcs, meaning, arcSwatch);
  }

  /** @param {Counter[]} counters All that are on the board. Those in one hex are spread out, with the last on top. */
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

  /**
   * Move counters together, each through its waypoints. Unknown ids are passed over.
   * @param {Record<string, Waypoint[]>} routes
   * @param {number} milliseconds
   */
  async move(routes, milliseconds) {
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

  #drawEdgeArrows() {
    render(this.#edgeArrows, edgeArrows(this.#counters.all(), this.stage));
  }

  /** @type {(name: string, children: SVGElement[]) => void} */
  #draw = (name, children) => {
    const group = this.#named.get(name) ?? this.#marks.appendChild(svg("g", { "data-mark": name }));
    this.#named.set(name, group);
    render(group, children);
  };
}
