// Saved sets of house rules, and their files.

import { api } from "../../lib/api.js";
import { readText } from "../../lib/files.js";
import { counted } from "../../lib/words.js";
import { inventionKeys } from "./inventions.js";

/**
 * @typedef {{name: string, notes?: string, rules: Record<string, any>}} RuleSet
 * @typedef {{id: string, name: string, revision: number, body: RuleSet}} SavedSet
 */

/** @param {string} ruleset */
export const libraryRoute = (ruleset) => `/library/${ruleset}/house-rules`;

/** @param {string} ruleset */
export const rulesRoute = (ruleset) => `/rulesets/${ruleset}/house-rules`;

/** @type {(ruleset: string) => Promise<SavedSet[]>} */
export const savedSets = (ruleset) => api(libraryRoute(ruleset));

/**
 * A file with no name in it takes its own.
 * @param {string} ruleset
 * @param {File} file
 * @returns {Promise<RuleSet>}
 */
export async function readSet(ruleset, file) {
  const body = { text: await readText(file), filename: file.name };
  const { name, notes, rules } = await api(`${rulesRoute(ruleset)}/import`, { body });
  return { name: name || file.name.replace(/\.\w+$/, "").slice(0, 120), notes, rules };
}

/** @param {RuleSet["rules"]} rules As in "2 changes and 1 invention". */
export function changes(rules) {
  const invented = inventionKeys(rules).length;
  const count = Object.keys(rules).length - invented;
  const parts = [count && counted(count, "change"), invented && counted(invented, "invention")];
  return parts.filter(Boolean).join(" and ") || "No changes";
}
