// The usual figures beside a design: its points, all its faults, and whatever its game draws of it.

import { h, render } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { remarks } from "./controls.js";

/** @typedef {import("../../lib/dom.js").Child} Child */

export class DesignFigures {
  headline = h("div", { class: "yard-headline", role: "status" });
  element = h("div", { class: "yard-figures", tabindex: 0, role: "region", "aria-label": "Figures" });
  #unit;
  #draw;

  /**
   * @param {string} unit What the game calls its points.
   * @param {(figures: any, redraw: () => void) => Child} draw
   */
  constructor(unit, draw) {
    this.#unit = unit;
    this.#draw = draw;
  }

  /** @param {any} review */
  show(review) {
    const { points, faults, figures, craft } = review;
    const ready = craft ? "Ready for a carrier" : "Ready to fight";
    const verdict = () => (faults.length ? h("b", { class: "problem" }, counted(faults.length, "fault")) : ready);
    render(this.headline, h("span", {}, h("b", {}, points), ` ${this.#unit}`), h("span", {}, verdict()));
    render(
      this.element,
      h(
        "section",
        { class: "card", "aria-label": "Points" },
        h("div", { class: "yard-tiles yard-small" }, tile(this.#unit, points, "yard-chief"), tile("State", verdict())),
        remarks(review),
      ),
      figures && this.#draw(figures, () => this.show(review)),
    );
  }

  /** @param {string} message */
  fail(message) {
    render(this.headline, h("b", { class: "problem" }, "Cannot be checked"));
    render(this.element, h("p", { class: "card problem", role: "alert" }, message));
  }
}

/** @type {(label: string, value: Child, kind?: string) => HTMLElement} */
export const tile = (label, value, kind = "") =>
  h("div", { class: `yard-tile ${kind}` }, h("small", {}, label), h("b", {}, value));
