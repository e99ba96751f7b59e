// The prompt: who is to play, one short instruction, and any detail folded beneath it.

import { button, cite } from "../lib/controls.js";
import { classes, h, render, set } from "../lib/dom.js";

/** @typedef {{rule?: string, mine?: boolean, detail?: string}} About */

export class Prompt {
  element = h("div", { class: "prompt", role: "status" });
  /** A player who opens the detail is shown it until they close it. */
  #unfolded = false;

  /** @param {(rule: string) => void} showRule */
  constructor(showRule) {
    this.showRule = showRule;
  }

  /**
   * @param {string} who
   * @param {string} text
   * @param {About} [about]
   */
  show(who, text, about = {}) {
    const { rule, mine, detail } = about;
    const toggle = () => {
      this.#unfolded = !this.#unfolded;
      this.show(who, text, about);
    };
    const look = { class: "quiet more", "data-key": "detail", "aria-expanded": this.#unfolded };
    render(
      set(this.element, { class: classes("prompt", mine && "mine") }),
      h(
        "div",
        {},
        detail ? button(this.#unfolded ? "Details ▴" : "Details ▾", toggle, look) : null,
        h("strong", {}, who),
        h("span", { class: "instruction" }, text),
        detail ? h("p", { class: "detail", hidden: !this.#unfolded }, detail) : null,
      ),
      rule && cite(() => this.showRule(rule), "The rule for this"),
    );
  }
}
