// Choosing an empire's ships, on the new-game page and in the builder: a stock navy, designs from the library, or both.

import { api } from "/static/lib/api.js";
import { checkField, mutedText, selectField } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";

/** @typedef {{name: string} & Record<string, unknown>} DesignTable */
/** @typedef {{name: string, summary?: string, fault?: string, item?: string, designs: DesignTable[]}} ShipClass */
/** @typedef {{navies: string[], own: ShipClass[]}} Shelf What a battle system offers. */
/** @typedef {{navy: string, designs: DesignTable[]}} Navy */

/**
 * @param {string} ruleset The battle system.
 * @param {object} [rules] Its rule values, under which the designs are judged.
 * @returns {Promise<Shelf>}
 */
export async function shelfOf(ruleset, rules = {}) {
  /** @type {{name: string, kind: string, ships: [ShipClass, number][]}[]} */
  const lists = await api("/builder/tasks/fleets", { body: { draft: { ruleset, rules }, arguments: {} } });
  return {
    navies: lists.filter(({ kind, name }) => kind === "navy" && name).map(({ name }) => name),
    own: lists.filter(({ kind }) => kind === "own").flatMap(({ ships }) => ships.map(([ship]) => ship)),
  };
}

/**
 * @param {string} seat
 * @param {Shelf} shelf
 * @param {Navy} now
 * @param {(navy: Navy) => unknown} change
 */
export function navyChoice(seat, { navies, own }, { navy, designs }, change) {
  /** @type {(table: DesignTable, among: DesignTable[]) => boolean} */
  const named = (table, among) => among.some(({ name }) => name === table.name);
  /** @param {ShipClass} ship */
  const chosen = (ship) => designs.some((table) => JSON.stringify(table) === JSON.stringify(ship.designs[0]));
  // What came with the scenario, or has been changed in the library since, is a copy that only this empire has.
  const inLibrary = own.filter(chosen).flatMap((ship) => ship.designs);
  /** @type {ShipClass[]} */
  const copies = designs
    .filter((table) => !named(table, inLibrary))
    .map((table) => ({ name: table.name, summary: "This empire's own copy", designs: [table] }));
  const ships = [...copies, ...own];
  const rows = ships.map((ship) => {
    /** @param {boolean} on */
    const tick = (on) => {
      const others = ships.filter((each) => each.name !== ship.name && chosen(each));
      const tables = [...others, ...(on ? [ship] : [])].flatMap((each) => each.designs);
      change({ navy, designs: [...new Map(tables.map((table) => [table.name, table])).values()] });
    };
    const about = {
      help: ship.fault || ship.summary,
      disabled: Boolean(ship.fault),
      "data-key": `${seat} ${ship.item ?? ship.name}`,
    };
    return checkField(ship.name, chosen(ship), tick, about);
  });
  const choices = { ...Object.fromEntries([...navies, navy].map((name) => [name, name])), "": "Only its own designs" };
  return [
    selectField(`Navy of ${seat}`, choices, navy, (to) => change({ navy: to, designs })),
    h(
      "details",
      { class: "own-designs", open: !navy },
      h(
        "summary",
        { "data-key": `designs ${seat}` },
        `Own designs of ${seat}: ${ships.filter(chosen).length || "none"}`,
      ),
      rows.length
        ? rows
        : mutedText("Your library has no ships for this battle system yet. Those that you save appear here."),
    ),
  ];
}
