// The box in which a rule value is typed, and the table that holds many such boxes.

import { h, set } from "../../lib/dom.js";

/**
 * In much of the world a phone's number pad has a comma and no point. "1,000" could mean two things, and is left alone.
 * @param {string} typed
 */
export const withPoint = (typed) => typed.replace(/^(\s*[-−]?\d*),(\d{0,2}\s*)$/, "$1.$2");

/**
 * @param {string[]} head
 * @param {HTMLElement[]} body
 */
export function valueTable(head, body) {
  const headings = head.map((text) => (text ? h("th", { scope: "col" }, text) : h("td")));
  const table = h("table", { onkeydown: moveDownOrUp }, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, body));
  return h("div", { class: "scrolls" }, table);
}

/**
 * Tab runs along a row; these keys run down a column.
 * @param {KeyboardEvent} event
 */
function moveDownOrUp(event) {
  const cell = event.target instanceof HTMLInputElement ? event.target.closest("td") : null;
  if (!cell || !["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) return;
  event.preventDefault();
  const way = event.key === "ArrowUp" ? "previousElementSibling" : "nextElementSibling";
  for (let row = cell.parentElement?.[way]; row; row = row[way]) {
    const input = row.children[cell.cellIndex]?.querySelector("input");
    if (!input) continue;
    input.focus();
    input.select();
    return;
  }
}

/**
 * Numbers are typed as text too, so that the server sees a slip and can name it.
 * @param {string | number} value
 * @param {unknown} like The default, or one item of it.
 * @param {import("./values.js").Rule} rule
 * @param {(typed: string) => unknown} change
 * @param {import("../../lib/dom.js").Attributes} attributes
 */
export function textBox(value, like, rule, change, attributes) {
  const number = typeof like === "number";
  const input = h("input", {
    ...attributes,
    type: "text",
    value,
    inputmode: number && !((rule.min ?? 0) < 0) && "decimal",
    autocomplete: "off",
    spellcheck: "false",
    "data-number": number,
    style: { "--length": String(Math.min(26, Math.max(number ? 2 : 5, String(value).length))) },
  });
  return set(input, { oninput: () => change(number ? withPoint(input.value) : input.value) });
}
