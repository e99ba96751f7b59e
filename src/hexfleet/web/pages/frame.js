// The header and footer of every page that has no board.

import { h } from "../lib/dom.js";
import { visitorNote } from "../lib/host-key.js";
import { navigation } from "./navigation.js";

/** @param {...(string | undefined)} parts What the page is, from the most particular to the least. */
export function setTitle(...parts) {
  // A mark such as "● Your turn" stays in front.
  const mark = /^● .*?(?= · )/.exec(document.title)?.[0];
  document.title = [mark, ...parts, "Hexfleet"].filter(Boolean).join(" · ");
}

/**
 * Start a page, and give its main element.
 * @param {string} title
 * @param {{ruleset?: import("../types.js").RulesetCard, visitors?: boolean}} [how] `ruleset` is the game that the page
 *   is about. Without `visitors`, it has no note for a visitor.
 */
export function pageFrame(title, { ruleset, visitors = true } = {}) {
  setTitle(title, ruleset?.title);
  const main = h("main", { class: "page", tabindex: -1 });
  const notice = "Hexfleet is unofficial. No author or publisher of these games has endorsed it.";
  // A button, since several pages keep their own state in the address's fragment.
  const skip = h("button", { type: "button", class: "button skip", onclick: () => main.focus() }, "Skip the links");
  document.body.className = "";
  document.body.replaceChildren(
    h("header", { class: "masthead" }, skip, navigation({ ruleset })),
    visitors ? visitorNote() : "",
    main,
    h("footer", { class: "credits" }, ruleset?.credit, " ", notice),
  );
  return main;
}
