// The row of links at the top of each of the club's pages.

import { h } from "../lib/dom.js";
import { clubPlaces, currentMark } from "../pages/places.js";

export function clubTabs() {
  const links = clubPlaces().map(({ name, href }) =>
    h("a", { class: "button", href, "aria-current": currentMark(href) }, name),
  );
  return h("nav", { class: "row club-tabs", "aria-label": "Club" }, links);
}
