// Pointing at a hex board and picking from it: by mouse, by touch and by keyboard.

import { h, set, svg } from "../lib/dom.js";
import { apart } from "../lib/geometry.js";
import { centre, distinct, fromOffset, hexAt, label, outline, same, step, toOffset } from "./hexes.js";
import { StackList } from "./stack-list.js";
import { isMarked } from "./stacks.js";

/** @typedef {import("./hexes.js").Hex} Hex */
/** @typedef {import("../lib/stage.js").Point} Point */

/** @type {Record<string, number>} */
const LETTERS = { w: 0, e: 1, d: 2, s: 3, a: 4, q: 5 };
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const KEYS =
  "Arrow keys or Q W E A S D move the cursor, N jumps to the next unit, and Enter picks. " +
  "In a stack, Enter again picks the next unit, and Tab goes to their list. Shift and an arrow pans.";

export class HexCursor {
  /** @type {string | null} The counter that the mouse or the keyboard is on. */
  over = null;
  /** @type {Hex | null} */
  #at = null;
  /** @type {string | null} */
  #picked = null;
  #cursor = svg("path", { class: "hex-cursor" });
  #speech = h("div", { class: "visually-hidden", "aria-live": "polite" });
  #board;
  #counters;
  #onOver;

  /**
   * @param {import("./board.js").HexBoard} board It is told of each pick, and of each move of the cursor.
   * @param {import("./counters.js").Counters} counters
   * @param {() => void} onOver Called when `over` changes.
   */
  constructor(board, counters, onOver) {
    this.#onOver = onOver;
    this.list = new StackList(board.stage, counters, (hex, id) => this.#choose(hex, id));
    this.#board = board;
    this.#counters = counters;
    board.effects.append(this.#cursor);
    board.stage.root.after(this.#speech);
    set(board.stage.root, { "aria-label": `The board. ${KEYS}` });
  }

  /**
   * Picking the same piece again goes on to the next counter that it stands for, and by keyboard to the next in the hex.
   * @param {Hex} hex
   * @param {Point} [near]
   */
  #pick(hex, near) {
    const ids = this.#candidates(hex, near);
    const last = ids.indexOf(this.#picked ?? "");
    this.list.keep(hex);
    this.#choose(hex, ids.at(last < 0 ? -1 : (last + 1) % ids.length) ?? null);
  }

  /** @type {(hex: Hex, id: string | null) => void} */
  #choose(hex, id) {
    this.#picked = id;
    if (this.#at) this.#setOver(id);
    this.#board.onPick(hex, id);
  }

  /** @type {(hex: Hex, near?: Point) => string[]} Those in the hex, or in its piece that is nearest. The top is last. */
  #candidates(hex, near) {
    const stack = this.#counters.inHex(hex);
    const [nearest] = near ? stack.toSorted((a, b) => apart(a.point, near) - apart(b.point, near)) : [];
    const meant = stack.filter(({ point }) => !nearest || point === nearest.point).map(({ counter }) => counter.id);
    // The list is turned to end with the counter that is drawn, and keeps its order, so that picking goes round it.
    const drawn = new Set(this.#counters.spots.map(({ members }) => members[0].id));
    const face = meant.findLastIndex((id) => drawn.has(id));
    return [...meant.slice(face + 1), ...meant.slice(0, face + 1)];
  }

  /** @param {string | null} id */
  #setOver(id) {
    if (id === this.over) return;
    this.over = id;
    this.#onOver();
  }

  /** @type {(hex: Hex | null, near?: Point) => void} */
  #hover(hex, near) {
    const ids = hex ? this.#candidates(hex, near) : [];
    this.#setOver(ids.find((id) => id === this.#picked) ?? ids.at(-1) ?? null);
    if (hex && this.#at ? same(hex, this.#at) : hex === this.#at) return;
    this.#at = hex;
    set(this.#cursor, { d: hex && outline(hex, 1) });
    this.list.hover(hex);
    this.#board.onHover(hex, this.over);
  }

  listen() {
    const { root } = this.#board.stage;
    /** @param {MouseEvent} event */
    const under = (event) => {
      const point = this.#board.stage.point(event);
      const hex = this.#counters.spotAt(point)?.members[0].at.slice(0, 2) ?? hexAt(point);
      return this.#board.contains(hex) ? hex : null;
    };
    let clicked = "";
    root.addEventListener("click", (event) => {
      const hex = under(event);
      // The first click of a double click may have moved the view, and brought another hex under the pointer.
      if (event.detail === 2 && String(hex) !== clicked) return;
      clicked = String(hex);
      if (hex) this.#pick(hex, this.#board.stage.point(event));
    });
    root.addEventListener(
      "pointermove",
      (event) =>
        event.pointerType === "mouse" && !event.buttons && this.#hover(under(event), this.#board.stage.point(event)),
    );
    root.addEventListener("pointerleave", () => this.#hover(null));
    // Caught on the way down, before the stage takes the arrows for panning.
    root.parentElement?.addEventListener("keydown", (event) => event.target === root && this.#key(event), true);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    const counters = this.#counters.all().reverse();
    const start = counters.find((counter) => isMarked(counter, "selected")) ?? counters[0];
    const from = this.#at ?? start?.at ?? fromOffset(1, 1);
    const [column, row] = toOffset(from);
    const [letter, arrow] = [event.key.toLowerCase(), ARROWS[event.key]];
    let to = from;
    if (arrow) to = fromOffset(column + arrow[0], row + arrow[1]);
    else if (letter in LETTERS) to = step(from, LETTERS[letter]);
    else if (letter === "n") {
      const occupied = distinct(counters.map(({ at }) => at));
      to = occupied[(occupied.findIndex((hex) => same(hex, from)) + 1) % occupied.length] ?? from;
    } else if (letter === "enter" || letter === " ") this.#pick(from);
    else return;
    event.preventDefault();
    if (!this.#board.contains(to)) return;
    this.#hover(to);
    this.#board.stage.reveal(centre(to));
    const here = this.#counters.inHex(to).map(({ counter }) => counter.description ?? counter.label ?? counter.id);
    this.#speech.textContent = [`Hex ${label(to)}`, ...here].join(". ");
  }
}
