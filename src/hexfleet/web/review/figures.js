// How the review writes its figures.

import { h } from "../lib/dom.js";
import { seatLabel, signed } from "../lib/words.js";

/** @param {number} turn */
export const turnName = (turn) => (turn ? `Turn ${turn}` : "Set-up");

/** @param {number} points */
export const change = (points) =>
  h("span", { class: points > 0 ? "gain" : points < 0 ? "fall" : null }, signed(points));

/**
 * A swing in whole points, rounded so that the figures on the page add up as the true ones do.
 * @param {number} before
 * @param {number} after
 * @param {number} dice
 */
export function wholeSwing(before, after, dice) {
  const [from, to] = [Math.round(100 * before), Math.round(100 * after)];
  const onlyDice = Math.abs(after - before - dice) < 1e-6;
  const luck = onlyDice ? to - from : Math.round(100 * dice);
  return { from, to, dice: luck, decisions: to - from - luck };
}

/** @type {Map<string, string>} A page is about one game. */
const labels = new Map();

/** @param {import("../types.js").Seat[]} seats From now on each is called by its player's name too. */
export function namePlayers(seats) {
  for (const each of seats) labels.set(each.seat, seatLabel(each));
}

/** @param {string} seat As in "Alice (Concord)". */
export const sideName = (seat) => labels.get(seat) ?? seat;

/** @type {(seat: string, colour: string) => HTMLElement} */
export const seatName = (seat, colour) =>
  h("span", { class: "seat-name", style: { "--seat": colour } }, sideName(seat));

/** As a chess annotator marks them. */
export const GLYPHS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * One seat's swing in each turn. A turn ends with the first point of the next.
 * @param {import("./types.js").ChancePoint[]} points
 * @param {string} seat
 */
export function swingsByTurn(points, seat) {
  /** @type {{turn: number, first: number, last: number, before: number, after: number, dice: number}[]} */
  const turns = [];
  for (let n = 1; n < points.length; n++) {
    const { turn, entry, seats } = points[n - 1];
    if (turns.at(-1)?.turn !== turn)
      turns.push({ turn, first: entry, last: 0, before: seats[seat], after: 0, dice: 0 });
    const row = turns[turns.length - 1];
    [row.last, row.after] = [points[n].entry, points[n].seats[seat]];
    row.dice += points[n].dice[seat] ?? 0;
  }
  return turns;
}
