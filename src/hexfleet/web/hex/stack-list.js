// The list of what shares a hex. Pointing at a stack shows it, and picking the stack keeps it open to choose from.

import { button } from "../lib/controls.js";
import { classes, h, render, set, svg } from "../lib/dom.js";
import { centre, label } from "./hexes.js";
import { nameOf } from "./names.js";
import { isMarked, isSmall } from "./stacks.js";
import { counterSwatch } from "./swatches.js";

/** @typedef {import("./hexes.js").Hex} Hex */

export class StackList {
  /** @type {Hex | null} */
  #kept = null;
  /** @type {Hex | null} */
  #hovered = null;
  #element = h("div", { role: "group", hidden: true, onkeydown: (/** @type {KeyboardEvent} */ e) => this.#key(e) });
  #stage;
  #counters;
  #choose;

  /**
   * @param {import("../lib/stage.js").Stage} stage
   * @param {import("./counters.js").Counters} counters
   * @param {(hex: Hex, id: string) => unknown} choose
   */
  constructor(stage, counters, choose) {
    this.#stage = stage;
    this.#counters = counters;
    this.#choose = choose;
    // It comes straight after the board, so that Tab goes into it.
    stage.root.after(this.#element);
    stage.root.addEventListener("keydown", (event) => this.#key(event));
  }

  /** @param {Hex | null} hex */
  keep(hex) {
    this.#kept = hex;
    this.draw();
  }

  /** @param {Hex | null} hex */
  hover(hex) {
    this.#hovered = hex;
    this.draw();
  }

  /** It goes by itself once the stack has broken up. */
  draw() {
    const stacked = (/** @type {Hex | null} */ hex) => (hex && this.#counters.inHex(hex).length > 1 ? hex : null);
    this.#kept = stacked(this.#kept);
    const hex = this.#kept ?? stacked(this.#hovered);
    if (!hex && this.#element.contains(document.activeElement)) this.#stage.root.focus();
    if (!hex) return void (this.#element.hidden || render(set(this.#element, { hidden: true })));
    const counters = this.#counters.inHex(hex).map(({ counter }) => counter);
    const rows = counters
      .toSorted((a, b) => Number(isSmall(a)) - Number(isSmall(b)))
      .map((each) => this.#row(hex, each));
    const { sight } = this.#stage;
    const { x, y } = centre(hex);
    // It stands on the far side of the board from the stack, and so hides none of its neighbours.
    const place = [x > sight.x + sight.width / 2 ? "left" : "right", y > sight.y + sight.height / 2 ? "top" : "bottom"];
    const title = `${counters.length} in hex ${label(hex)}`;
    const close = button("✕", () => this.#close(), { class: "quiet small", "aria-label": "Close the list" });
    set(this.#element, {
      class: classes("hex-stack", ...place),
      "aria-label": title,
      hidden: false,
      inert: !this.#kept,
    });
    render(this.#element, h("header", {}, h("b", {}, title), this.#kept && close), h("div", {}, rows));
  }

  /** @type {(hex: Hex, counter: import("./counters.js").Counter) => HTMLElement} */
  #row(hex, counter) {
    const reach = 1.1 * this.#counters.reach(counter);
    const viewBox = `${-reach} ${-reach} ${2 * reach} ${2 * reach}`;
    const picture = svg("svg", { class: "swatch", viewBox, "aria-hidden": true }, counterSwatch(counter));
    const count = counter.count && h("small", {}, `×${counter.count}`);
    return button([picture, h("span", {}, nameOf(counter)), count], () => this.#choose(hex, counter.id), {
      class: classes("small", isMarked(counter, "targeted") && "danger"),
      "data-key": counter.id,
      "aria-pressed": isMarked(counter, "selected"),
      title: counter.description,
    });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key !== "Escape" || !this.#kept) return;
    event.stopPropagation();
    this.#close();
  }

  #close() {
    this.#hovered = null;
    this.keep(null);
  }
}
