// Keeping the action in sight, as large as it will go, until the player pans or zooms.

import { button } from "../lib/controls.js";
import { set } from "../lib/dom.js";
import { apart, inside, overlap, square } from "../lib/geometry.js";
import { NARROW } from "../lib/screen.js";
import { boxAround, centre, distinct, PITCH } from "./hexes.js";

/** @typedef {import("./hexes.js").Hex} Hex */
/** @typedef {import("../lib/stage.js").Box} Box */
/** @typedef {import("../lib/stage.js").Insets} Insets */

const CLOSEST = { wide: 1.7, narrow: 1.05 };
// Below this scale, other ships are left out of the view so that an order can be given.
const READABLE = { wide: 0.36, narrow: 0.42 };
// The view stays still while it shows everything at this share of the best scale or more.
const SLACK = 0.8;

export class Follower {
  /** The hexes of space round the action, and the least scale at which an order's hexes are shown. */
  limits = { margin: 1.5, minScale: 0.4 };
  /** Set while the game has framed something of its own. */
  held = false;
  /** @type {Hex[]} */
  #subject = [];
  #started = false;
  /** @type {Box | null} What the stage showed when it was last looked after here. */
  #framed = null;
  #button = button("◎", () => this.#toggle(), { class: "follow", "aria-label": "Follow", title: "Follow the action" });
  #stage;
  #pieces;

  /**
   * @param {import("../lib/stage.js").Stage} stage
   * @param {() => Hex[]} pieces Where all the counters are.
   */
  constructor(stage, pieces) {
    this.#stage = stage;
    this.#pieces = pieces;
    stage.watch(() => this.#showState());
    // A legend that gains a row may cover a ship. A view that something else has framed since is left alone.
    stage.legend.onResize = () => stage.fitted === this.#framed && this.include([]);
  }

  /** @param {Hex[]} subject What must be in sight besides the counters. The first matters most. */
  follow(subject) {
    this.#subject = subject;
    const first = !this.#started;
    this.#started = true;
    if (first) this.#stage.controls.prepend(this.#button);
    this.#showState();
    this.#frame(subject, { afresh: first, glide: !first });
  }

  /** @param {Hex[]} hexes Take these in as well for now, if the action is being followed. */
  include(hexes) {
    if (this.#started) this.#frame(this.#subject, { also: hexes });
  }

  #showState() {
    const pressed = String(!this.#stage.steered);
    if (this.#button.ariaPressed !== pressed) set(this.#button, { "aria-pressed": pressed });
  }

  #toggle() {
    this.#stage.steered = !this.#stage.steered;
    this.held = false;
    this.#showState();
    this.#frame(this.#subject, { afresh: true });
  }

  /** @type {(subject: Hex[], how: {also?: Hex[], afresh?: boolean, glide?: boolean}) => void} */
  #frame(subject, { also = [], afresh = false, glide = true }) {
    const stage = this.#stage;
    if (stage.steered || this.held) return;
    const width = NARROW.matches ? "narrow" : "wide";
    const margin = Math.min(this.limits.margin, NARROW.matches ? 1.2 : Infinity);
    const scaleFor = (/** @type {Hex[]} */ hexes) => stage.viewOf(boxAround(hexes, margin)).scale;
    let hexes = distinct([...subject, ...also, ...this.#pieces()]);
    if (!hexes.length) return;
    const readable = Math.min(READABLE[width], this.limits.minScale);
    if (subject.length && scaleFor(hexes) < readable) {
      const gap = (/** @type {Hex} */ hex) => apart(centre(hex), centre(subject[0]));
      const nearestFirst = hexes.toSorted((a, b) => gap(a) - gap(b));
      hexes = distinct([...subject, ...also]);
      for (const hex of nearestFirst) if (scaleFor([...hexes, hex]) >= readable) hexes.push(hex);
    }
    const box = boxAround(hexes, margin);
    const pieces = hexes.map((hex) => square(centre(hex), 0.7 * PITCH));
    // A phone shows only the nearer part of an order that is too wide to read.
    const tooWide = NARROW.matches && subject.length && !also.length && scaleFor(subject) < this.limits.minScale;
    const floor = tooWide ? this.limits.minScale : 0;
    const limits = { maxScale: CLOSEST[width], minScale: floor, centre: subject[0] && centre(subject[0]) };
    const insets = this.#clearOfPanels(box, pieces, limits);
    const { sight } = stage;
    const covered = stage.covered();
    const seen = (/** @type {Box} */ piece) => inside(piece, sight) && !covered.some((panel) => overlap(panel, piece));
    const near = stage.scale >= SLACK * stage.viewOf(box, { ...limits, insets }).scale;
    if (afresh || stage.gliding || !near || !pieces.every(seen)) stage.fit(box, { ...limits, insets, glide });
    this.#framed = stage.fitted;
  }

  /**
   * The edges to leave free so that no panel lies over a piece. A panel over empty space costs nothing.
   * @param {Box} box
   * @param {Box[]} pieces
   * @param {import("../lib/stage.js").Limits} limits
   */
  #clearOfPanels(box, pieces, limits) {
    const stage = this.#stage;
    const { width, height } = stage.size;
    const panels = new Set(stage.panels());
    /** @type {Insets} */
    let insets = { top: 0, right: 0, bottom: 0, left: 0 };
    const scaleWith = (/** @type {Insets} */ each) => stage.viewOf(box, { maxScale: Infinity, insets: each }).scale;
    for (;;) {
      const view = stage.viewOf(box, { ...limits, insets });
      const panel = [...panels].find((each) => pieces.some((piece) => overlap(piece, stage.under(each, view))));
      if (!panel) return insets;
      panels.delete(panel);
      const cuts = {
        top: panel.y + panel.height,
        bottom: height - panel.y,
        left: panel.x + panel.width,
        right: width - panel.x,
      };
      const sides = /** @type {(keyof Insets)[]} */ (Object.keys(cuts));
      const choices = sides.map((side) => ({ ...insets, [side]: Math.max(insets[side], cuts[side]) }));
      const [best] = choices.sort((a, b) => scaleWith(b) - scaleWith(a));
      // A panel that would take half the board is not worth avoiding.
      if (scaleWith(best) > scaleWith(insets) / 2) insets = best;
    }
  }
}
