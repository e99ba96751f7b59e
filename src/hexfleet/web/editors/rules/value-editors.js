// The controls that edit rule values: one by one, and in tables of many rules.

import { button, checkbox, select } from "../../lib/controls.js";
import { classes, h, render, set } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { listTable } from "./list-table.js";
import { aboutValue, sourcesOf } from "./provenance.js";
import { textBox, valueTable } from "./value-inputs.js";
import { isGrid, PROVENANCE, same, shown } from "./values.js";

/** @typedef {import("./draft.js").RulesDraft} RulesDraft */
/** @typedef {import("./values.js").Entry} Entry */
/** @typedef {import("./values.js").Block} Block */

/** Draws blocks of values. `refresh` brings their marks up to date without disturbing what is being typed. */
export class ValueEditors {
  /** @type {(() => void)[]} */
  #refreshers = [];

  /** @param {RulesDraft} draft */
  constructor(draft) {
    this.draft = draft;
  }

  refresh() {
    for (const refresher of this.#refreshers) refresher();
  }

  /** @param {() => void} refresher */
  #watch(refresher) {
    this.#refreshers.push(refresher);
    refresher();
  }

  /**
   * @param {Block} block
   * @param {string} group The title of its group.
   * @param {(key: string) => boolean} wanted
   */
  block(block, group, wanted) {
    const name = [group, block.title].filter(Boolean).join(": ");
    const parts = block.lines
      ? [this.#table(block, name, wanted)]
      : this.#list((block.keys ?? []).filter(wanted), name);
    return [block.title && h("h3", {}, block.title), ...parts];
  }

  /**
   * Lists that run along the same headings share a table.
   * @param {string[]} keys
   * @param {string} name
   */
  #list(keys, name) {
    /** @type {Map<string, Entry[]>} */
    const tables = new Map();
    const rows = [];
    for (const entry of keys.map((key) => this.draft.entries[key])) {
      const { across, bands, columns } = entry.axes ?? {};
      const axis = isGrid(entry.rule.value) && !bands ? entry.rule.key : JSON.stringify([across, bands, columns]);
      if (entry.axes || isGrid(entry.rule.value)) tables.set(axis, [...(tables.get(axis) ?? []), entry]);
      else rows.push(this.#row(entry, name));
    }
    return [...rows, ...[...tables.values()].map((entries) => this.#listTable(entries, name))];
  }

  /**
   * @param {Entry} entry
   * @param {string} name
   */
  #row(entry, name) {
    const { rule, label } = entry;
    const control = this.#control(entry, `${name}: ${label}`);
    const wide = control.matches("[type=text]") && typeof rule.value !== "number";
    return h(
      "div",
      { class: classes("value", wide && "wide", rule.choices && "choice") },
      h("div", {}, h("b", {}, label), aboutValue(entry)),
      h("div", { class: "entry" }, control),
      this.#status([rule.key], false),
    );
  }

  /**
   * @param {Entry} entry
   * @param {string} name For screen readers.
   */
  #control({ rule }, name) {
    const { key } = rule;
    const value = this.draft.value(key);
    const attributes = { "aria-label": name, "data-key": key, class: rule.provenance };
    /** @param {unknown} typed */
    const change = (typed) => this.draft.set(key, typed);
    /** @type {HTMLInputElement | HTMLSelectElement} */
    let control;
    if (typeof rule.value === "boolean") control = checkbox(value, change, attributes);
    else if (rule.choices) control = select(rule.choices, value, change, attributes);
    else control = textBox(Array.isArray(value) ? value.join(", ") : value, rule.value, rule, change, attributes);
    this.#watch(() => {
      control.classList.toggle("changed", key in this.draft.rules);
      set(control, { "aria-invalid": key in this.draft.faults });
    });
    control.addEventListener("reset", () => {
      if (typeof rule.value === "boolean") /** @type {HTMLInputElement} */ (control).checked = rule.value;
      else control.value = Array.isArray(rule.value) ? rule.value.join(", ") : rule.value;
    });
    return control;
  }

  /**
   * What these values replace, a way back for each, and their faults. One that a scenario sets can be held at its default.
   * @param {string[]} keys
   * @param {boolean} named
   */
  #status(keys, named) {
    const element = h("div", { class: "status" });
    /** @param {string} key */
    const line = (key) => {
      const { rule } = this.draft.entries[key];
      const reset = () => {
        const around = element.parentElement;
        const selector = `[data-key="${CSS.escape(key)}"]`;
        this.draft.set(key);
        for (const each of [around, around?.querySelector(selector)]) each?.dispatchEvent(new Event("reset"));
        /** @type {HTMLElement | null | undefined} */ (around?.querySelector(`${selector}, input`))?.focus();
      };
      const was = isGrid(rule.value) ? "the table" : shown(rule.value, rule);
      const name = named && [h("code", {}, key), " "];
      if (!(key in this.draft.rules)) {
        const [first, ...more] = this.draft.setBy.get(key) ?? [];
        const who = more.length
          ? `${first} and ${counted(more.length, "other scenario")} set their`
          : `${first} sets its`;
        return h(
          "div",
          { class: "unheld" },
          h("small", {}, name, `${who} own.`),
          button("Hold the default", () => this.draft.hold(key), {
            class: "small",
            "aria-label": `Hold the default of ${key}`,
          }),
        );
      }
      const held = same(this.draft.rules[key], rule.value);
      return h(
        "div",
        {},
        h("span", { class: "origin house-rule" }, "Yours"),
        h("span", {}, name, held ? "holds the default, whatever a scenario sets" : `replaces ${was}`),
        button("Reset", reset, { class: "small", "aria-label": `Reset ${key}` }),
        this.draft.faults[key] && h("p", { class: "problem" }, this.draft.faults[key]),
      );
    };
    const told = (/** @type {string} */ key) => key in this.draft.rules || this.draft.setBy.has(key);
    this.#watch(() => render(element, keys.filter(told).map(line)));
    return element;
  }

  /**
   * A table in which each cell is a rule of its own.
   * @param {Block} block
   * @param {string} name
   * @param {(key: string) => boolean} wanted
   */
  #table({ columns = [], lines = [] }, name, wanted) {
    const rows = lines.filter((line) => line.cells.some((key) => key && wanted(key)));
    // Rows called "Row 1" are told apart only by their first column.
    const numbered = lines.some((line) => /^Row \d+$/.test(line.label));
    const used = [...columns.keys()].filter(
      (n) => (numbered && n === 0) || rows.some(({ cells }) => cells[n] && wanted(cells[n])),
    );
    const keys = rows.flatMap(({ cells }) => used.flatMap((n) => cells[n] ?? []));
    const about = h("div", { class: "about" }, sourcesOf(keys.map((key) => this.draft.entries[key].rule)));
    /** @type {(key: string | null, label: string) => HTMLElement} */
    const cell = (key, label) => {
      if (!key) return h("td");
      const entry = this.draft.entries[key];
      const control = this.#control(entry, `${name}: ${label}`);
      control.title = [PROVENANCE[entry.rule.provenance], entry.rule.source].filter(Boolean).join(": ");
      control.addEventListener("focus", () => render(about, h("b", {}, label), aboutValue(entry)));
      return h("td", { class: entry.rule.provenance }, control);
    };
    const body = rows.map(({ label, cells }) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, label),
        used.map((n) => cell(cells[n], `${label}, ${columns[n]}`)),
      ),
    );
    const head = ["", ...used.map((n) => columns[n])];
    return h("div", { class: "chart" }, valueTable(head, body), about, this.#status(keys, true));
  }

  /**
   * @param {Entry[]} entries Lists that share their headings, or one grid.
   * @param {string} name
   */
  #listTable(entries, name) {
    const { element, refresh } = listTable(this.draft, entries, name);
    this.#watch(refresh);
    const keys = entries.map(({ rule }) => rule.key);
    element.append(this.#status(keys, true));
    return element;
  }
}
