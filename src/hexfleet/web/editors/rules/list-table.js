// A table whose rows are lists of values: one row for a rule that is a list, and several for one that is a grid.

import { button } from "../../lib/controls.js";
import { h, render, set } from "../../lib/dom.js";
import { toastProblem } from "../../lib/problems.js";
import { aboutValue, sourcesOf } from "./provenance.js";
import { textBox, valueTable, withPoint } from "./value-inputs.js";
import { bandHeading, heading, isGrid, same } from "./values.js";

/** @typedef {import("./values.js").Entry} Entry */

const pasteProblem = toastProblem();

/**
 * `refresh` brings its headings and marks up to date without disturbing what is being typed.
 * @param {import("./draft.js").RulesDraft} draft
 * @param {Entry[]} entries
 * @param {string} name
 */
export function listTable(draft, entries, name) {
  const axes = entries[0].axes ?? {};
  const keys = entries.map(({ rule }) => rule.key);
  const holder = h("div");
  const about = h("div", { class: "about" }, sourcesOf(entries.map(({ rule }) => rule)));
  /** @type {(key: string, value?: any) => any[][]} */
  const rowsOf = (key, value = draft.value(key)) =>
    structuredClone(isGrid(draft.entries[key].rule.value) ? value : [value]);
  /** @type {(key: string, rows: any[][]) => void} */
  const store = (key, rows) => draft.set(key, isGrid(draft.entries[key].rule.value) ? rows : rows[0]);
  /** @param {number} place */
  const column = (place) => (axes.bands ? bandHeading(draft.value(axes.bands), place) : heading(axes.columns, place));
  /** @type {(key: string, edit: (rows: any[][]) => unknown) => void} */
  const reshape = (key, edit) => {
    const rows = rowsOf(key);
    edit(rows);
    store(key, rows);
    draw();
  };

  /** @type {(entry: Entry, down: number, across: number, label: string) => HTMLElement} */
  const cell = (entry, down, across, label) => {
    const { rule } = entry;
    const like = rowsOf(rule.key, rule.value)[0][0];
    const attributes = {
      "aria-label": `${name}: ${label}, column ${across + 1}`,
      "data-key": `${rule.key} ${down} ${across}`,
      class: rule.provenance,
    };
    /** @param {string} typed */
    const change = (typed) => {
      const rows = rowsOf(rule.key);
      rows[down][across] = typed;
      store(rule.key, rows);
    };
    const input = textBox(rowsOf(rule.key)[down][across], like, rule, change, attributes);
    const onfocus = () => render(about, h("b", {}, label), aboutValue(entry));
    /** @param {ClipboardEvent} event */
    const onpaste = (event) => {
      pasteProblem.clear();
      const pasted = pastedCells(event.clipboardData?.getData("text") ?? "", typeof like === "number");
      if (pasted.flat().length < 2) return;
      event.preventDefault();
      const room = rowsOf(rule.key).length - down;
      if (pasted.length > room) {
        pasteProblem.show(`That is ${pasted.length} rows, and ${entry.label} has ${room} from this one down.`);
        return;
      }
      // A redraw leaves alone the box that is being typed in.
      input.value = pasted[0][0];
      reshape(rule.key, (rows) => {
        for (const [n, items] of pasted.entries()) rows[down + n]?.splice(across, items.length, ...items);
      });
    };
    return h("td", { class: rule.provenance }, set(input, { onfocus, onpaste }));
  };

  /** @type {(entry: Entry, width: number) => HTMLElement[]} */
  const lines = (entry, width) => {
    const { key, value } = entry.rule;
    /** @type {(sign: string, label: string, edit: (rows: any[][]) => unknown, disabled?: boolean) => HTMLElement} */
    const tool = (sign, label, edit, disabled) =>
      button(sign, () => reshape(key, edit), {
        class: "quiet small",
        "aria-label": `${label} ${key}`,
        "data-key": `${label} ${key}`,
        title: `${label} ${entry.label}`,
        disabled,
      });
    return rowsOf(key).map((row, down, rows) => {
      const place = `${entry.axes?.down || "Row"} ${heading(entry.axes?.rows, down)}`;
      const label = isGrid(value) ? `${entry.label}: ${place.toLowerCase()}` : entry.label;
      const tools = [
        down === 0 && tool("+", "Add a column to", (all) => all.map((each) => each.push(each.at(-1) ?? 0))),
        down === 0 && tool("−", "Drop the last column of", (all) => all.map((each) => each.pop()), row.length < 2),
        isGrid(value) && down === rows.length - 1 && tool("+ row", "Add a row to", (all) => all.push([...row])),
        down > 0 && down === rows.length - 1 && tool("− row", "Drop the last row of", (all) => all.pop()),
      ];
      const cells = Array.from({ length: width }, (_, n) => (n < row.length ? cell(entry, down, n, label) : h("td")));
      return h("tr", {}, h("th", { scope: "row" }, label), cells, h("td", { class: "tools" }, tools));
    });
  };

  const refresh = () => {
    for (const [place, th] of [...holder.querySelectorAll("thead th")].slice(axes.across ? 1 : 0).entries()) {
      th.textContent = column(place);
    }
    for (const input of holder.querySelectorAll("input")) {
      const [key, down, across] = String(input.dataset.key).split(" ");
      const was = key in draft.rules ? rowsOf(key, draft.entries[key].rule.value)[+down]?.[+across] : input.value;
      input.classList.toggle("changed", !same(input.value, was));
      set(input, { "aria-invalid": key in draft.faults && !same(input.value, was) });
    }
  };
  const draw = () => {
    const width = Math.max(...keys.flatMap((key) => rowsOf(key).map((row) => row.length)));
    const head = [axes.across ?? "", ...Array.from({ length: width }, (_, place) => column(place)), ""];
    render(
      holder,
      valueTable(
        head,
        entries.flatMap((entry) => lines(entry, width)),
      ),
    );
    refresh();
  };
  draw();
  return { element: h("div", { class: "chart", onreset: draw }, holder, about), refresh };
}

/**
 * A spreadsheet's empty cell keeps its place, so that no number slips into the wrong column.
 * @param {string} text
 * @param {boolean} numbers
 */
function pastedCells(text, numbers) {
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim());
  const cells = (/** @type {string} */ line) =>
    line.includes("\t") ? line.trimEnd().split("\t") : line.trim().split(numbers ? /[\s;]+|,\s+/ : /[,;]/);
  return lines.map((line) => cells(line).map((cell) => (numbers ? withPoint(cell) : cell).trim()));
}
