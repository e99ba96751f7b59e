// Small helpers for text.

/** @param {string[]} words */
export const list = (words) => new Intl.ListFormat("en-GB").format(words);

/** @type {(count: number, one: string, many?: string) => string} "1 hex", "2 hexes". */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {number} amount Gives "+3", "−3" or "0". */
export const signed = (amount) => (amount > 0 ? `+${amount}` : amount < 0 ? `−${-amount}` : "0");

/**
 * `heavy_gunship` as "Heavy Gunship".
 * @param {string} name
 */
export const titled = (name) => name.replace(/[_-]/g, " ").replace(/\b\w/g, (letter) => letter.toUpperCase());

/**
 * A chance that never rounds to a certainty it is not.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  if (chance >= 0.995 && chance < 1 - 1e-12) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

/** @param {{seat: string, player: string | null}} seat As in "Alice (Concord)", or its own name if no player has it. */
export const seatLabel = ({ seat, player }) => (player ? `${player} (${seat})` : seat);

/** @type {(game: {seats: {seat: string, player: string | null}[]}, names: string[]) => string} Those seats' labels. */
export const named = ({ seats }, names) => list(seats.filter(({ seat }) => names.includes(seat)).map(seatLabel));

/** @param {number} seconds Since 1970. */
export const moment = (seconds) =>
  new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {[number, number]} rating Before and after a game. Gives "1578 (+78)". */
export const ratingChange = ([before, after]) => `${after} (${after < before ? "−" : "+"}${Math.abs(after - before)})`;

/** @param {{rematch_of_survivors: boolean}} game What follows it is called this in a notice. */
export const nextGame = (game) => (game.rematch_of_survivors ? "Next battle" : "Rematch");

/** @param {number | null} seconds */
export function timeLeft(seconds) {
  if (seconds === null) return "estimating the time";
  if (seconds < 90) return `about ${Math.round(seconds)} s left`;
  return seconds < 5400 ? `about ${Math.round(seconds / 60)} min left` : `about ${(seconds / 3600).toFixed(1)} h left`;
}

/** @type {(game: {seats: {conceded: boolean, eliminated: boolean, referee: boolean}[]}) => boolean} Which is no draw. */
export const allLost = ({ seats }) =>
  seats.every(({ conceded, eliminated, referee }) => conceded || eliminated || referee) &&
  seats.some(({ conceded }) => conceded);
