// The games that this browser has seats in. The server keeps only hashes of the tokens, so they live here.

import { api } from "./api.js";

const PREFIX = "hexfleet.game.";

/** @typedef {{version: 1, id: string, tokens: Record<string, string>, opened: number}} MyGame */

/**
 * @param {string} id
 * @returns {MyGame}
 */
export function myGame(id) {
  return JSON.parse(localStorage.getItem(PREFIX + id) ?? "null") ?? { version: 1, id, tokens: {}, opened: 0 };
}

/**
 * @param {string} id
 * @param {Record<string, string>} [tokens] Added to those already held.
 */
export function remember(id, tokens = {}) {
  const game = myGame(id);
  const updated = { ...game, tokens: { ...game.tokens, ...tokens }, opened: Date.now() };
  localStorage.setItem(PREFIX + id, JSON.stringify(updated));
}

/** @param {string} id */
export const forget = (id) => localStorage.removeItem(PREFIX + id);

/** The most recently opened first. */
export function myGames() {
  const ids = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return ids.map((key) => myGame(key.slice(PREFIX.length))).sort((a, b) => b.opened - a.opened);
}

/**
 * Make a game, keep its tokens and go to its table.
 * @param {object | Blob} body As for POST /games, or a record to import.
 */
export async function startGame(body) {
  /** @type {{id: string, seats: {seat: string, token: string}[]}} */
  const created = await api(body instanceof Blob ? "/imports" : "/games", { body });
  remember(created.id, Object.fromEntries(created.seats.map(({ seat, token }) => [seat, token])));
  location.assign(`/games/${created.id}`);
}
