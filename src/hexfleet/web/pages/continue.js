// The top of the home page: the one game or tour that the player most likely came back for.

import { h, render } from "../lib/dom.js";

/** @typedef {{title: string, about: string, href: string, opened: number, ready: boolean}} Unfinished `ready` if it is the player's move. */

export class ContinueCard {
  element = h("section", { class: "card continue", "aria-label": "Continue", hidden: true });
  /** @type {Record<string, Unfinished[]>} */
  #lists = {};

  /** @type {(list: string) => (unfinished: Unfinished[]) => void} Each list calls its listener whenever it is drawn. */
  listenerFor = (list) => (unfinished) => {
    this.#lists[list] = unfinished;
    const all = Object.values(this.#lists).flat();
    const [first] = all.sort((a, b) => Number(b.ready) - Number(a.ready) || b.opened - a.opened);
    this.element.hidden = !first;
    render(
      this.element,
      first && [
        h("a", { class: "button primary", href: first.href, "aria-describedby": "continue-what" }, "Continue"),
        h("div", { id: "continue-what" }, h("b", {}, first.title), h("small", {}, first.about)),
      ],
    );
  };
}
