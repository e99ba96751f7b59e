// The legend of a board: a swatch and a few words for each kind of mark that is on it now. Every stage has one.
//
//   stage.legend.show("supply", [{ words: "Supply line", swatch: svg("path", { class: "supply", d: "M-26 0H26" }) }]);
//
// A swatch is drawn with the classes of the mark itself. It lies inside `.swatch` and not `.stage`, so a style that
// needs an ancestor begins with `:is(.stage, .swatch)`.

import { button } from "./controls.js";
import { h, render, set, svg } from "./dom.js";
import { hold } from "./dom-patch.js";
import { Kept } from "./drafts.js";
import { NARROW } from "./screen.js";

/**
 * @typedef {object} LegendEntry
 * @property {string} words
 * @property {import("./dom.js").Child} swatch SVG elements about the origin, made for this entry alone.
 * @property {number} [radius] How far the swatch reaches from the origin, in board units. It is 30 if left out.
 */

export class Legend {
  /** Called when it has taken more of the board, or less. */
  onResize = () => {};
  /** @type {Map<string, {words: string, item: HTMLElement}[]>} */
  #groups = new Map();
  #list = h("ul", { "aria-label": "Legend" });
  #toggle = button("Legend", () => this.#choose(Boolean(this.#list.hidden)), { class: "small" });
  element = h("div", { class: "board-legend", hidden: true }, this.#toggle, this.#list);
  #due = false;

  /** @param {() => unknown} onFold Called when the player folds or unfolds it. */
  constructor(onFold) {
    this.onFold = onFold;
    this.#unfold();
    NARROW.addEventListener("change", () => this.#unfold());
    // What lies over the board stands on top of the legend, and so is never covered by it.
    new ResizeObserver(() => {
      const area = this.element.closest(".board")?.parentElement;
      area?.style.setProperty("--legend-height", `${this.element.offsetHeight}px`);
      this.onResize();
    }).observe(this.element);
  }

  /**
   * Replace what was last shown under this name. An empty list clears it, and the same words are listed only once.
   * @param {string} name
   * @param {(LegendEntry | false | null | undefined | 0 | "")[]} entries
   */
  show(name, entries) {
    const items = entries.flatMap((entry) => (entry ? { words: entry.words, item: item(name, entry) } : []));
    if (!items.length && !this.#groups.get(name)?.length) return;
    this.#groups.set(name, items);
    if (this.#due) return;
    this.#due = true;
    queueMicrotask(() => this.#draw());
  }

  /** The pixels that it takes along the bottom of the board. A folded legend is only a button in the corner. */
  get height() {
    this.#draw();
    return this.#list.hidden ? 0 : this.element.offsetHeight;
  }

  #draw() {
    if (!this.#due) return;
    this.#due = false;
    const byWords = new Map([...this.#groups.values()].flat().map(({ words, item }) => [words, item]));
    render(this.#list, [...byWords.values()]);
    this.element.hidden = !byWords.size;
  }

  /** A phone has little room, so its choice is kept apart, and it starts folded. */
  get #choice() {
    return new Kept(NARROW.matches ? "legend.narrow" : "legend.wide", { lasting: true, quiet: true });
  }

  /** @param {boolean} open */
  #choose(open) {
    this.#choice.write(open);
    this.#unfold(open);
    this.onFold();
  }

  /** @param {boolean} open */
  #unfold(open = this.#choice.read() ?? !NARROW.matches) {
    this.#list.hidden = !open;
    // On a phone it scrolls sideways, so the keyboard must reach it.
    if (NARROW.matches) this.#list.tabIndex = 0;
    else this.#list.removeAttribute("tabindex");
    set(this.#toggle, { "aria-expanded": open });
  }
}

/** @type {(name: string, entry: LegendEntry) => HTMLElement} */
function item(name, { words, swatch, radius = 30 }) {
  const viewBox = `${-radius} ${-radius} ${2 * radius} ${2 * radius}`;
  const picture = svg("svg", { class: "swatch", viewBox, "aria-hidden": true }, swatch);
  return hold(h("li", { "data-explains": name }, picture, words));
}
