// The controls that every game's panels are made of.

import { classes, h } from "./dom.js";
import "./click-guard.js";
import { percent } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./dom.js").Attributes} Attributes */

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes] `class` may add "primary", "danger", "quiet" or "small".
 */
export function button(label, onclick, attributes = {}) {
  const key = attributes["aria-label"] ?? (typeof label === "string" ? label : null);
  const all = { type: "button", "data-key": key, ...attributes, class: classes("button", attributes.class), onclick };
  return h("button", all, label);
}

/** @type {(show: () => unknown, label: string) => HTMLElement} The § that opens a rule in the manual. */
export const cite = (show, label) => button("§", show, { class: "quiet cite", "aria-label": label });

/**
 * The row of buttons that ends a panel. It stays in sight while the panel scrolls.
 * @param {...Child} buttons
 */
export const actions = (...buttons) => h("div", { class: "actions" }, ...buttons);

/** @param {...Child} content */
export const flexRow = (...content) => h("div", { class: "row" }, content);

/** @param {...Child} content */
export const mutedText = (...content) => h("p", { class: "muted" }, content);

/** @type {(name: string, kind: string, ...content: Child[]) => HTMLElement} `kind` is a class name. */
export const labelledGroup = (name, kind, ...content) =>
  h("div", { class: kind, role: "group", "aria-label": name }, content);

/**
 * A row of units to choose from, if there is a choice.
 * @param {string} name
 * @param {[id: string, label: Child][]} units
 * @param {string | null} chosen
 * @param {(id: string) => unknown} choose
 */
export function chips(name, units, chosen, choose) {
  const buttons = units.map(([id, label]) =>
    button(label, () => choose(id), { class: "small", "aria-pressed": id === chosen, "data-key": `${name} ${id}` }),
  );
  return units.length > 1 && labelledGroup(name, "chips", buttons);
}

/**
 * @param {string} name What is counted, for screen readers and for keeping the focus.
 * @param {number} value
 * @param {{min?: number, max: number, step?: number, text?: string}} range
 * @param {(value: number) => unknown} onchange
 */
export function stepper(name, value, { min = 0, max, step = 1, text }, onchange) {
  /** @type {(sign: string, word: string, to: number, disabled: boolean) => HTMLElement} */
  const arrow = (sign, word, to, disabled) =>
    button(sign, () => onchange(to), { "aria-label": `${word} ${name}`, "data-key": `${word} ${name}`, disabled });
  return h(
    "span",
    { class: "stepper", role: "group", "aria-label": name },
    arrow("−", "Fewer", Math.max(min, value - step), value <= min),
    h("span", {}, text ?? value),
    arrow("+", "More", Math.min(max, value + step), value >= max),
  );
}

/**
 * @param {Child} label
 * @param {HTMLElement} control
 * @param {string} [help]
 */
export function field(label, control, help) {
  const tick = control.matches("[type=checkbox], [type=radio]");
  const words = h("span", {}, label, help && h("small", {}, help));
  // So that a redraw never turns one field into another.
  if (!control.matches("[data-key], [aria-label]"))
    control.dataset.key = typeof label === "string" ? label : (words.textContent ?? "");
  return h("label", { class: classes("field", tick && "tick") }, tick ? [control, words] : [words, control]);
}

/**
 * @param {Record<string, string> | string[]} options Value to label, or values that are their own labels.
 * @param {string} value
 * @param {(value: string) => unknown} onchange
 * @param {Attributes} [attributes]
 */
export function select(options, value, onchange, attributes = {}) {
  const pairs = Array.isArray(options) ? options.map((each) => [each, each]) : Object.entries(options);
  const listed = pairs.map(([key, label]) => h("option", { value: key }, label));
  /** @param {Event} event */
  const choose = ({ target }) => onchange(/** @type {HTMLSelectElement} */ (target).value);
  return h("select", { ...attributes, value, onchange: choose }, listed);
}

/**
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onchange
 * @param {Attributes} [attributes]
 */
export function checkbox(checked, onchange, attributes = {}) {
  /** @param {Event} event */
  const tick = ({ target }) => onchange(/** @type {HTMLInputElement} */ (target).checked);
  return h("input", { ...attributes, type: "checkbox", checked, onchange: tick });
}

/** @type {(label: Child, checked: boolean, onchange: (checked: boolean) => unknown, more?: Attributes) => HTMLElement} */
export const checkField = (label, checked, onchange, { help, ...attributes } = {}) =>
  field(label, checkbox(checked, onchange, attributes), help);

/**
 * @type {(label: Child, options: Record<string, string> | string[], value: string, onchange: (value: string) => unknown,
 *   more?: Attributes) => HTMLElement}
 */
export const selectField = (label, options, value, onchange, { help, ...attributes } = {}) =>
  field(label, select(options, value, onchange, attributes), help);

/** @param {Child[]} items */
export function bullets(items, attributes = {}) {
  const rows = items.map((item) => h("li", {}, item));
  return h("ul", attributes, rows);
}

/** @type {(heads: string[], rows: Child[][], attributes?: Attributes) => HTMLElement} */
export function dataTable(heads, rows, attributes) {
  const head = heads.map((text) => h("th", { scope: "col" }, text));
  const body = rows.map((cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell))));
  return h("table", attributes, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
}

/**
 * A bar chart of the chance of each outcome.
 * @param {string} label
 * @param {{mean: number, distribution: Record<string, number>}} odds
 */
export function histogram(label, { mean, distribution }) {
  const likely = Object.keys(distribution)
    .filter((outcome) => distribution[outcome] >= 0.0005)
    .map(Number);
  const [low, high] = [Math.min(...likely), Math.max(...likely)];
  const tallest = Math.max(...Object.values(distribution));
  const bars = Array.from({ length: high - low + 1 }, (_, n) => {
    const chance = distribution[low + n] ?? 0;
    return h("i", { title: `${low + n}: ${percent(chance)}`, style: { height: `${(100 * chance) / tallest}%` } });
  });
  return h(
    "figure",
    { class: "histogram" },
    h("figcaption", {}, label, " ", h("b", {}, mean.toFixed(1))),
    h("div", { class: "bars", role: "img", "aria-label": `From ${low} to ${high}` }, bars),
    h("div", { class: "ends", "aria-hidden": true }, h("span", {}, low), high > low && h("span", {}, high)),
  );
}

/**
 * Open a modal dialog. It is removed when it closes.
 * @param {string} title
 * @param {Child} content
 * @param {string} [kind] A class name.
 */
export function dialog(title, content, kind) {
  const element = h("dialog", { class: kind, "aria-label": title });
  const close = button("✕", () => element.close(), { class: "quiet", "aria-label": "Close" });
  element.append(h("header", {}, h("h2", {}, title), close), h("div", { class: "content", tabindex: 0 }, content));
  element.addEventListener("close", () => element.remove());
  element.addEventListener("click", (event) => event.target === element && element.close());
  document.body.append(element);
  element.showModal();
  return element;
}

/**
 * Ask in a dialog. Gives the answer's label, or "" if the dialog is closed without one.
 * @param {string} title
 * @param {Child} content
 * @param {Record<string, string>} answers Each button's label, and its class. The last is the safe one, and has the focus.
 * @param {{kind?: string, signal?: AbortSignal}} [how] `kind` is a class name, and `signal` closes the dialog.
 * @returns {Promise<string>}
 */
export function question(title, content, answers, { kind, signal } = {}) {
  const buttons = Object.entries(answers).map(([label, look], n, all) =>
    button(label, () => shown.close(label), { class: look, autofocus: n === all.length - 1 }),
  );
  const shown = dialog(title, [content, actions(buttons)], kind);
  signal?.addEventListener("abort", () => shown.close());
  return new Promise((done) => shown.addEventListener("close", () => done(shown.returnValue)));
}

/**
 * @param {string} text
 * @param {"note" | "news" | "error"} [kind] Only a note answers a press, so the others stay longer.
 */
export function toast(text, kind = "note") {
  document.querySelector(".toast")?.remove();
  const element = h("div", { class: `toast ${kind}`, role: kind === "error" ? "alert" : "status" }, text);
  element.addEventListener("click", () => element.remove());
  (document.querySelector("dialog[open]") ?? document.body).append(element);
  setTimeout(() => element.remove(), kind === "note" ? 4000 : 12_000);
  return element;
}
