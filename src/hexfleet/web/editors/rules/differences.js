// Shows a game's players how its rules differ from the defaults.

import { api } from "../../lib/api.js";
import { button, dialog, mutedText } from "../../lib/controls.js";
import { h, stylesheet } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { inventionList } from "./inventions.js";
import { heading, isGrid, PROVENANCE, same, shown } from "./values.js";

/**
 * @typedef {object} Difference
 * @property {string} key
 * @property {string} group
 * @property {string} label
 * @property {any} value
 * @property {"scenario" | "option" | "house-rule" | "former-default"} set_by
 * @property {import("./values.js").Rule} default
 * @property {import("./values.js").Axes | null} axes
 */

/**
 * @param {string} game Its id.
 * @param {string} ruleset
 * @returns {Promise<{panel: () => HTMLElement, badge: HTMLElement | null}>} The badge is for the table's bar. It opens
 *   the panel, and there is one only if the game has house rules.
 */
export async function ruleDifferences(game, ruleset) {
  /** @type {[Difference[], import("./inventions.js").Described[]]} */
  const [all, inventions] = await Promise.all([api(`/games/${game}/rules`), api(`/games/${game}/inventions`)]);
  const count = all.filter((each) => each.set_by === "house-rule").length + inventions.length;
  if (all.length || count) await stylesheet("/static/editors/rules/differences.css");
  const own = all.filter((each) => each.set_by === "house-rule");
  const options = all.filter((each) => each.set_by === "option");
  const scenario = all.filter((each) => each.set_by === "scenario");
  const former = all.filter((each) => each.set_by === "former-default");
  const keep = h("a", { href: `/rules/${ruleset}?game=${game}`, target: "_blank" }, "Keep these as a set of your own");
  const panel = () =>
    h(
      "div",
      { class: "differences" },
      !all.length && !count && mutedText("This game uses the default rules."),
      inventions.length > 0 && [
        h("h3", {}, "Invented rules"),
        inventionList(inventions, { open: inventions.length < 4 }),
      ],
      own.length > 0 && differenceTable("House rules", own),
      options.length > 0 && differenceTable("Options chosen for this game", options),
      (own.length + options.length > 0 || inventions.some((each) => each.ruleset === ruleset)) && h("p", {}, keep),
      scenario.length > 0 && differenceTable("Set by the scenario", scenario),
      former.length > 0 && differenceTable("Defaults that have changed since this game began", former),
    );
  const label = counted(count, "house rule");
  const open = () => dialog("How this game's rules differ", panel(), "wide");
  const content = [h("b", {}, count), h("span", {}, label.replace(/^\d+/, ""))];
  const badge = count ? button(content, open, { class: "rules-badge", "aria-label": label, title: label }) : null;
  return { panel, badge };
}

/**
 * @param {string} caption
 * @param {Difference[]} differences
 */
export function differenceTable(caption, differences) {
  const head = ["Rule", "Default", "This game"].map((text) => h("th", { scope: "col" }, text));
  const rows = differences.flatMap((each) =>
    changedParts(each).map(([part, was, now]) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, h("small", {}, each.group), each.label, part),
        h("td", {}, was, h("small", {}, PROVENANCE[each.default.provenance])),
        h("td", { class: "now" }, now),
      ),
    ),
  );
  return h("table", {}, caption && h("caption", {}, caption), h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows));
}

/**
 * A grid is listed row by row, and only where it differs.
 * @param {Difference} difference
 * @returns {string[][]}
 */
function changedParts({ value, default: rule, axes }) {
  if (!isGrid(rule.value)) return [["", shown(rule.value, rule), shown(value, rule)]];
  if (same(value, rule.value)) return [["", "the table", "the same, whatever the scenario sets"]];
  return Array.from({ length: Math.max(value.length, rule.value.length) }, (_, n) => [
    `, ${(axes?.down || "row").toLowerCase()} ${heading(axes?.rows, n)}`,
    shown(rule.value[n] ?? [], rule),
    shown(value[n] ?? [], rule),
  ]).filter(([, was, now]) => was !== now);
}
