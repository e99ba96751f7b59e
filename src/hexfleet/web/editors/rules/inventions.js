// Invented rules in words, wherever a set of house rules is shown.

import { dataTable } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";

/**
 * @typedef {object} Described From `editing/inventions.py`.
 * @property {string} ruleset
 * @property {string} key
 * @property {string} kind
 * @property {string} kind_title
 * @property {string} name
 * @property {string} notes
 * @property {string[]} words
 * @property {string[][]} chart
 * @property {Record<string, any>} definition
 */

/** @param {string} ruleset */
export const workshopRoute = (ruleset) => `/rulesets/${ruleset}/workshop`;

/** @param {string} key */
export const isInvented = (key) => key.startsWith("invented.");

/** @param {Record<string, unknown>} rules */
export const inventionKeys = (rules) => Object.keys(rules).filter(isInvented).sort();

/** @param {Record<string, any>} rules Gives the inventions among them. */
export const inventionsIn = (rules) => Object.fromEntries(inventionKeys(rules).map((key) => [key, rules[key]]));

/** @param {Described} rule */
export function ruleText({ name, notes, words, chart: [heads, ...rows] }) {
  const frame = { class: "scrolls", tabindex: 0, role: "group", "aria-label": `Chart of ${name}` };
  return h(
    "div",
    { class: "rule-text" },
    notes && h("p", { class: "notes" }, notes),
    words.map((line) => h("p", {}, line)),
    heads &&
      h(
        "div",
        frame,
        dataTable(
          heads.map((head) => head || "Row"),
          rows,
        ),
      ),
  );
}

/**
 * Each one folded under its name.
 * @param {Described[]} all
 * @param {{open?: boolean, tools?: (rule: Described) => import("../../lib/dom.js").Child}} [how]
 */
export function inventionList(all, { open = false, tools } = {}) {
  const folds = all.map((rule) =>
    h(
      "details",
      { open, "data-key": rule.key },
      h("summary", { "data-key": `${rule.key} summary` }, h("b", {}, rule.name), " ", h("small", {}, rule.kind_title)),
      ruleText(rule),
      tools?.(rule),
    ),
  );
  return all.length > 0 && h("div", { class: "inventions", role: "group", "aria-label": "Invented rules" }, folds);
}
