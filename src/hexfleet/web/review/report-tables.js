// The tables of a finished game's report, for its table and for its review.

import { h } from "../lib/dom.js";
import { list } from "../lib/words.js";
import { seatName } from "./figures.js";

/** @typedef {import("./types.js").Report} Report */
/** @typedef {import("../lib/dom.js").Child} Child */
/** @typedef {(seat: string) => string} Colour */

/** @param {number} amount */
const figure = (amount) => amount.toLocaleString("en-GB", { maximumFractionDigits: 1 });

/** @type {(caption: string, heads: Child[], rows: Child[][]) => HTMLElement} Each row begins with its heading. */
export function figuresTable(caption, heads, rows) {
  const head = heads.map((text) => h("th", { scope: "col" }, text));
  const body = rows.map(([first, ...rest]) =>
    h("tr", {}, h("th", { scope: "row" }, first), ...rest.map((cell) => h("td", {}, cell))),
  );
  const table = h("table", {}, h("caption", {}, caption), h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
  return h("div", { class: "report-table", role: "group", "aria-label": caption, tabindex: 0 }, table);
}

/** @type {(report: Report, colour: Colour, turn?: (name: string, entry: number) => Child) => Child} */
export function scoreTable({ scores, sides }, colour, turn = (/** @type {string} */ name) => name) {
  const rows = scores.map((row) => [
    turn(String(row.turn || "Start"), row.entry),
    ...sides.map((seat) => (seat in row.seats ? figure(row.seats[seat]) : "–")),
  ]);
  const heads = sides.map((seat) => seatName(seat, colour(seat)));
  return rows.length > 0 && figuresTable("The score after each turn", ["Turn", ...heads], rows);
}

/** @type {(report: Report, colour: Colour) => Child} For a game with no single ships: what each side kept and lost. */
export function forcesTables({ ships, holdings, losses, sides }, colour) {
  if (ships.length) return null;
  const names = [...new Set(Object.values(holdings).flatMap(Object.keys))];
  const kept = sides.map((seat) => [
    seatName(seat, colour(seat)),
    ...names.map((name) => (holdings[seat]?.[name] ?? [0, 0]).map(figure).join(" → ")),
  ]);
  const lost = [...new Set([...sides, ...Object.keys(losses)])].map((seat) => {
    const kinds = Object.entries(losses[seat] ?? {}).map(([kind, count]) => `${kind}\u00a0×\u00a0${count}`);
    return [seatName(seat, colour(seat)), h("span", { class: "words" }, list(kinds) || "Nothing")];
  });
  const heads = names.map((name) => name[0].toUpperCase() + name.slice(1));
  return [
    names.length > 0 && figuresTable("From the start to the end", ["Side", ...heads], kept),
    Object.keys(losses).length > 0 && figuresTable("Losses", ["Side", h("span", { class: "words" }, "Lost")], lost),
  ];
}
