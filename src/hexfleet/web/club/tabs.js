// The row of links at the top of each of the club's pages.

import { h, render } from "../lib/dom.js";
import { clubPlaces, currentMark } from "../pages/places.js";

const links = () =>
  clubPlaces().map(({ name, href }) => h("a", { class: "button", href, "aria-current": currentMark(href) }, name));

export function clubTabs() {
  const tabs = h("nav", { class: "row club-tabs", "aria-label": "Club" }, links());
  // A visitor can join the club without leaving the page.
  addEventListener("playerchange", () => render(tabs, links()));
  return tabs;
}
