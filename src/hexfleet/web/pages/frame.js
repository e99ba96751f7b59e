// The header and footer of every page but the table.

import { h } from "../lib/dom.js";
import { visitorNote } from "../lib/host-key.js";
import { gameLinks, siteLinks } from "./navigation.js";

export const brand = () =>
  h(
    "a",
    { class: "brand", href: "/", "aria-label": "Hexfleet home" },
    h("img", { src: "/static/icon.svg", alt: "" }),
    h("span", {}, "Hexfleet"),
  );

/** @param {URL} address For a page that turns to another game without loading again. */
export function replaceAddress(address) {
  history.replaceState(history.state, "", address);
  dispatchEvent(new Event("addresschange"));
}

/**
 * Start a page, and give its main element.
 * @param {string} title
 * @param {string} [credit]
 * @param {{general?: boolean, visitors?: boolean}} [how] A `general` page is about no game, whatever its address says.
 *   Without `visitors`, it has no note for a visitor.
 */
export function pageFrame(title, credit, { general = false, visitors = true } = {}) {
  document.title = title ? `${title} · Hexfleet` : "Hexfleet";
  const main = h("main", { class: "page" });
  const notice = "Hexfleet is unofficial. No author or publisher of these games has endorsed it.";
  const heading = title && h("span", { class: "muted" }, title);
  document.body.className = "";
  document.body.replaceChildren(
    h("header", { class: "masthead" }, brand(), heading, !general && gameLinks(), siteLinks()),
    visitors ? visitorNote() : "",
    main,
    h("footer", { class: "credits" }, credit, " ", notice),
  );
  return main;
}
