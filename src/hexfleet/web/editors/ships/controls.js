// Small pieces that the shipyard's panels share.

import { actions, button, checkbox, dialog, select } from "../../lib/controls.js";
import { classes, h, render } from "../../lib/dom.js";

/** @typedef {{name: string, group: string, effect: string, price: string, provenance: string, invented?: boolean}} CatalogueEntry */

/** @param {number} amount */
export const figure = (amount) => String(Math.round(amount * 100) / 100).replace("-", "−");

/** @param {string} provenance */
export const provenanceBadge = (provenance) =>
  provenance !== "published" && h("span", { class: classes("badge yard-provenance", provenance) }, provenance);

/** @type {(label: string, control: import("../../lib/dom.js").Child) => HTMLElement} */
export const cell = (label, control) => h("div", { class: "yard-cell" }, h("small", {}, label), control);

/**
 * A text box that reports each keystroke.
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => unknown} change
 * @param {import("../../lib/dom.js").Attributes} [attributes]
 */
export function textBox(label, value, change, attributes = {}) {
  /** @param {Event} event */
  const oninput = ({ target }) => change(/** @type {HTMLInputElement} */ (target).value);
  const input = h("input", { type: "text", maxlength: 120, "data-key": label, value, ...attributes, oninput });
  return h("label", { class: "yard-cell yard-text" }, h("small", {}, label), input);
}

/**
 * A menu that adds what is chosen in it.
 * @param {string} label
 * @param {Record<string, string>} choices
 * @param {(key: string) => unknown} add
 */
export function addMenu(label, choices, add) {
  /** @param {KeyboardEvent} event On a closed menu such a key would choose, and so add, the first entry that it met. */
  function onkeydown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || !/^(\S|Arrow.+|Page.+|Home|End)$/.test(event.key)) return;
    const menu = /** @type {HTMLSelectElement} */ (event.target);
    if (!menu.showPicker) return;
    event.preventDefault();
    menu.showPicker();
  }
  const attributes = { "aria-label": label, "data-key": label, onkeydown };
  return select({ "": `${label}…`, ...choices }, "", (key) => key && add(key), attributes);
}

/** @type {(label: string, ...content: import("../../lib/dom.js").Child[]) => HTMLElement} */
export const scrolling = (label, ...content) =>
  h("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": label }, ...content);

/** @param {{faults?: string[], warnings?: string[]}} review */
export const remarks = ({ faults = [], warnings = [] }) =>
  faults.length + warnings.length > 0 &&
  h(
    "ul",
    { class: "yard-remarks" },
    faults.map((text) => h("li", { class: "fault" }, h("b", {}, "Fault: "), text)),
    warnings.map((text) => h("li", {}, h("b", {}, "Warning: "), text)),
  );

/**
 * Choose from the catalogue. Each tick takes effect at once.
 * @param {string} title
 * @param {CatalogueEntry[]} entries
 * @param {(name: string) => boolean} has
 * @param {(name: string, wanted: boolean) => unknown} change
 */
export function picker(title, entries, has, change) {
  const list = h("div", { class: "yard-picker" });
  /** @param {CatalogueEntry} entry */
  const row = ({ name, effect, price, provenance }) =>
    h(
      "label",
      { class: "field tick" },
      checkbox(has(name), (wanted) => change(name, wanted), { "aria-label": name }),
      h(
        "span",
        {},
        h("b", {}, name),
        " ",
        h("span", { class: "muted" }, price),
        " ",
        provenanceBadge(provenance),
        h("small", {}, effect),
      ),
    );
  /** @param {string} words */
  function show(words) {
    const found = entries.filter(({ name, effect }) =>
      `${name} ${effect}`.toLowerCase().includes(words.trim().toLowerCase()),
    );
    // The user's own come first, or they would be out of sight below all the printed ones.
    const groups = [...new Set([...found.filter(({ invented }) => invented), ...found].map(({ group }) => group))];
    const sections = groups.map((group) =>
      h("section", {}, h("h3", {}, group), found.filter((each) => each.group === group).map(row)),
    );
    render(list, sections.length ? sections : h("p", {}, "Nothing matches."));
  }
  show("");
  const done = actions(button("Done", () => box.close(), { class: "primary" }));
  const box = dialog(title, [textBox("Search", "", show, { autofocus: true }), list, done], "wide");
}
