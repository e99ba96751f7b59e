// The rules manual, as a page and inside the table.

import { api, rulesetCard } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { pageFrame } from "./frame.js";

/** @typedef {import("../types.js").Section} Section */

/** @param {Section[]} sections */
export function manualText(sections) {
  const drawn = sections.map(({ id, title, level, html }) => {
    const body = h("div");
    // The server renders this from the ruleset's own Markdown, with markup in rule values escaped.
    body.innerHTML = html;
    for (const table of body.querySelectorAll("table")) {
      const frame = h("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": `Table in ${title}` });
      table.replaceWith(frame);
      frame.append(table);
    }
    return h("section", { id }, h(level === 1 ? "h2" : "h3", {}, title), body);
  });
  return h("div", { class: "manual" }, drawn);
}

/** @param {string[]} path */
export async function show([id]) {
  const ruleset = await rulesetCard(id);
  /** @type {Section[]} */
  const sections = await api(`/rulesets/${ruleset.id}/manual`);
  const contents = sections.map(({ id, title, level }) => h("a", { href: `#${id}`, class: `level-${level}` }, title));
  pageFrame("Manual", { ruleset }).append(
    h("h1", {}, `The rules of ${ruleset.title}`),
    h("div", { class: "manual-page" }, h("nav", { "aria-label": "Contents" }, contents), manualText(sections)),
  );
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}
