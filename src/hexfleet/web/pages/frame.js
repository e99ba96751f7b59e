// What every page but the table has around it.

import { h } from "../lib/dom.js";

export const brand = () =>
  h(
    "a",
    { class: "brand", href: "/", "aria-label": "Hexfleet home" },
    h("img", { src: "/static/icon.svg", alt: "" }),
    h("span", {}, "Hexfleet"),
  );

/**
 * Start a page, and give its main element.
 * @param {string} title
 * @param {string} [credit]
 */
export function pageFrame(title, credit) {
  document.title = title ? `${title} · Hexfleet` : "Hexfleet";
  const main = h("main", { class: "page" });
  const notice = "Hexfleet is unofficial. No author or publisher of these games has endorsed it.";
  document.body.className = "";
  document.body.replaceChildren(
    h("header", { class: "masthead" }, brand(), title && h("span", { class: "muted" }, title)),
    main,
    h("footer", { class: "colophon" }, credit, " ", notice),
  );
  return main;
}
