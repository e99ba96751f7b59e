// The tours that this browser holds. Their tokens live here, and the server can give them back by a cookie.

import { dropFragment } from "./address.js";
import { api } from "./api.js";
import { Kept } from "./drafts.js";
import { me } from "./player.js";

/** @typedef {{version: 1, id: string, token: string, opened: number, player?: string}} MyTour `player` holds it. */

/** @type {(id: string) => Kept<MyTour>} */
const stored = (id) => new Kept(`tour.${id}`, { lasting: true });

/** @type {(id: string, token: string, opened?: number) => unknown} */
export const holdTour = (id, token, opened = Date.now()) =>
  stored(id).write({ ...stored(id).read(), version: 1, id, token, opened });

/** @param {string} id */
export const holdsTour = (id) => stored(id).read() !== null;

/** @param {string} id */
export const dropTour = (id) => stored(id).drop();

/**
 * With the player's own, and those that were cleared from this browser. The most recently opened come first.
 * @returns {Promise<MyTour[]>}
 */
export async function myTours() {
  /** @type {{tours: Record<string, string>}} */
  const { tours } = await api("/browser/tours", { body: {} });
  for (const [id, token] of Object.entries(tours)) if (!stored(id).read()) holdTour(id, token, 0);
  /** @type {Record<string, string>} */
  const own = me() ? (await api("/me/tours", { body: {} })).tours : {};
  for (const [id, token] of Object.entries(own)) {
    stored(id).write({ version: 1, opened: 0, ...stored(id).read(), id, token, player: me()?.id });
  }
  for (const kept of Kept.lasting("tour.")) if (kept.read()?.player && !Object.hasOwn(own, kept.read().id)) kept.drop();
  const held = Kept.lasting("tour.").flatMap((kept) => kept.read() ?? []);
  return held.sort((a, b) => b.opened - a.opened);
}

/**
 * The token for a tour: that of the link, if the address has one, or else this browser's. Undefined if it has none.
 * @param {string} id
 */
export async function tourToken(id) {
  const given = /^#key=(\w+)/.exec(location.hash)?.[1];
  const held = (me() ? undefined : stored(id).read()?.token) ?? (await myTours()).find((each) => each.id === id)?.token;
  const token = held ?? given;
  if (!token) return undefined;
  await api(`/browser/tours/${encodeURIComponent(id)}`, { token, body: {} });
  holdTour(id, token);
  if (given) dropFragment();
  return token;
}
