// Where the review stands is kept in the address, so that a reload, Back and a link all come to the same place.

import { replaceAddress } from "../lib/address.js";

/**
 * @typedef {object} Spot
 * @property {number} entry The position on show is the one after it.
 * @property {string} seat Whose view it is.
 * @property {"position" | "mistake" | "try"} mode The last two are about the order in the next entry.
 * @property {"review" | "report" | "sheet" | "log"} tab
 */

// Browsers refuse more than a few changes of address in a second, and a drag would make hundreds.
const SETTLE_MILLISECONDS = 250;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let waiting;
/** @type {string | null} */
let unwritten = null;
let lastWritten = 0;

/** @type {<T extends string>(given: string | null, known: readonly T[]) => T} */
const oneOf = (given, known) => known.find((each) => each === given) ?? known[0];

/**
 * @param {number} last
 * @param {string[]} seats The likeliest first.
 * @returns {Spot}
 */
export function readSpot(last, seats) {
  clearTimeout(waiting);
  unwritten = null;
  const given = new URLSearchParams(location.hash.slice(1));
  const entry = /^\d+$/.test(given.get("entry") ?? "") ? Math.min(last, Number(given.get("entry"))) : last;
  return {
    entry,
    seat: oneOf(given.get("seat"), seats),
    mode: oneOf(given.get("mode"), ["position", "mistake", "try"]),
    tab: oneOf(given.get("tab"), ["review", "report", "sheet", "log"]),
  };
}

function flush() {
  clearTimeout(waiting);
  if (unwritten) replaceAddress(unwritten);
  lastWritten = Date.now();
  unwritten = null;
}

/**
 * @param {Spot} spot
 * @param {boolean} step Whether Back should return to the spot before.
 */
export function writeSpot({ entry, seat, mode, tab }, step) {
  const address = `#${new URLSearchParams({ entry: String(entry), seat, mode, tab })}`;
  if (step) {
    flush();
    return history.pushState(null, "", address);
  }
  unwritten = address;
  clearTimeout(waiting);
  if (Date.now() - lastWritten < SETTLE_MILLISECONDS) waiting = setTimeout(flush, SETTLE_MILLISECONDS);
  else flush();
}
