// All of a turn's orders in words, each with its refusal if it has one, and the accounts.

import { button, dataTable, flexRow, mutedText } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { groupBy } from "/static/lib/groups.js";
import { counted, titled } from "/static/lib/words.js";
import { net, signed } from "../hud.js";
import { fleetOrderWords, OrderDraft } from "../order-draft.js";
import { section } from "../parts.js";
import { ADVANCES } from "./empire.js";

/** @typedef {import("./orders.js").OrdersPanel} OrdersPanel */

/** @param {import("../order-draft.js").Build} build */
const buildWords = ({ at, design, count = 1, repeat }) =>
  `Build ${count} ${design} at ${at}${repeat ? ", every turn" : ""}`;

/**
 * @param {OrdersPanel} panel
 * @returns {{field: string, key: string | number, text: string}[]} In the order in which they are paid for.
 */
function orderLines({ known, draft: { orders } }) {
  /** @param {string[]} ids */
  const named = (...ids) => known.words(ids.map((id) => known.view.units[id]));
  /** @type {Record<string, (line: any, key: string) => string>} */
  const words = {
    scrap: (id) => `Scrap ${named(id)}`,
    fleets: (fleet) => `${named(...fleet.units)}, at ${known.view.units[fleet.units[0]].at}: ${fleetOrderWords(fleet)}`,
    repairs: (id) => `Repair ${named(id)}`,
    rearm: (id) => `Replace the flights of ${named(id)}`,
    builds: buildWords,
    garrisons: (count, at) => `Raise ${counted(count, "troop")} at ${at}`,
    embark: (count, id) => `Embark ${counted(count, "troop")} on ${named(id)}`,
    population: (points, at) => `Add ${points} Population at ${at}`,
    fortification: (points, at) => `Add ${points} Fortification at ${at}`,
    research: (points) => `Spend ${points} on research: ${ADVANCES[orders.advance]}`,
    scans: (at) => `Scan ${at}`,
    relations: (wish, other) => `Seek with ${other}: ${wish}`,
    sneak_attacks: (other) => `Make a sneak attack on ${other}`,
    names: (name, id) => `Rename ${named(id)} as ${name}`,
    standing: () => "Change the standing orders",
    governor: () => "Change the governor's duties",
  };
  return Object.entries(words).flatMap(([field, say]) => {
    const given = orders[field];
    if (["research", "standing", "governor"].includes(field))
      return given ? [{ field, key: 0, text: say(given, "") }] : [];
    /** @type {[string | number, unknown][]} */
    const lines = Array.isArray(given) ? [...given.entries()] : Object.entries(given);
    return lines.map(([key, line]) => ({ field, key, text: say(line, String(key)) }));
  });
}

/** @param {OrdersPanel} panel The draft has a line for each unit that is built, and like ones are shown as one. */
function shownLines(panel) {
  const { builds } = panel.draft.orders;
  const alike = groupBy(orderLines(panel), ({ field, key }) => {
    if (field !== "builds") return `${field} ${key}`;
    const { at, design, repeat } = builds[Number(key)];
    return JSON.stringify([at, design, Boolean(repeat), Boolean(panel.refusal(field, key))]);
  });
  return [...alike.values()].map((lines) => {
    const [first] = lines;
    if (first.field !== "builds") return { ...first, lines };
    const count = lines.reduce((sum, { key }) => sum + (builds[Number(key)].count ?? 1), 0);
    return { ...first, text: buildWords({ ...builds[Number(first.key)], count }), lines };
  });
}

/** @param {OrdersPanel} panel */
export const orderCount = (panel) => shownLines(panel).length;

/** @param {OrdersPanel} panel */
export function summaryPane(panel) {
  const { budget, decision } = panel;
  const rows = shownLines(panel).map((line) => {
    const remove = button("✕", () => panel.change(() => panel.draft.remove(line.lines)), {
      class: "quiet cite",
      "aria-label": `Remove: ${line.text}`,
      "data-key": `remove ${line.field} ${line.key}`,
    });
    return h("li", {}, h("div", {}, line.text, panel.refusal(line.field, line.key)), remove);
  });
  const reset = () => panel.change(() => (panel.draft = new OrderDraft(decision.routine)));
  return [
    section(
      "This turn's orders",
      rows.length ? h("ul", { class: "news order-list" }, rows) : mutedText("There are none."),
    ),
    flexRow(button("Back to the routine", reset, { class: "small" })),
    budget &&
      section(
        "Accounts",
        h("div", { class: "accounts" }, accounts(budget)),
        mutedText("Next turn's figures hold if no rival interferes."),
      ),
  ];
}

/** @param {any} budget */
function accounts({ treasury, costs, left, next }) {
  const spent = Object.entries(costs).map(([heading, cost]) => [titled(heading), signed(-cost)]);
  const { output = 0, trade = 0, upkeep = 0 } = next;
  const coming = [
    ["Output", output],
    ["Trade", signed(trade)],
    ["Upkeep", signed(-upkeep)],
    ["Income", signed(net(next))],
  ];
  return [
    dataTable(["This turn", "Points"], [["Treasury", treasury], ...spent, ["Left", left]], { class: "ledger" }),
    dataTable(["Next turn", "Points"], coming, { class: "ledger" }),
  ];
}
