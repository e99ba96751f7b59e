// The slider that looks back through the game.

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";

export class Replay {
  /**
   * The frame on show, or null for the present.
   * @type {number | null}
   */
  at = null;
  #last = 0;
  #slider = h("input", { type: "range", min: 0, max: 0, "aria-label": "Replay" });
  #now = button("Back to now", () => this.go(this.#last), { class: "primary small", hidden: true });

  /** @param {(frame: number | null, from: number) => unknown} show */
  constructor(show) {
    this.show = show;
    this.#slider.addEventListener("input", () => this.go(this.#slider.valueAsNumber));
    /** @type {(sign: string, label: string, by: number) => HTMLElement} */
    const step = (sign, label, by) =>
      button(sign, () => this.go((this.at ?? this.#last) + by), { class: "quiet", "aria-label": label });
    const steps = [step("‹", "Step back", -1), this.#slider, step("›", "Step forward", 1)];
    this.element = h("div", { class: "replay" }, h("small", {}, "Replay"), steps, this.#now);
  }

  /** @param {number} last */
  extend(last) {
    this.#last = last;
    this.#slider.max = String(last);
    if (this.at !== null && this.at >= last) this.at = null;
    this.#update();
  }

  /** @param {number} frame */
  go(frame) {
    const from = this.at ?? this.#last;
    this.at = frame >= this.#last ? null : Math.max(0, frame);
    this.#update();
    if ((this.at ?? this.#last) !== from) return this.show(this.at, from);
  }

  #update() {
    this.#slider.value = String(this.at ?? this.#last);
    this.#now.hidden = this.at === null;
  }
}
