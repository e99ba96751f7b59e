// The player's leagues that have ended since this browser last listed them, so that they learn who won.

import { api } from "../lib/api.js";
import { Kept } from "../lib/drafts.js";
import { me } from "../lib/player.js";

/** @typedef {import("./types.js").League} League */

export class EndedLeagues {
  /** @type {Kept<string[]>} The ids of those that were listed here, until they are dismissed. */
  #followed = new Kept(`leagues.${me()?.id}`, { lasting: true, quiet: true });
  /** @type {Map<string, League>} */
  #ended = new Map();

  /** @param {League[]} going The player's unfinished leagues. Gives them, and then those that have ended. */
  async addTo(going) {
    const [ids, before] = [going.map(({ id }) => id), this.#followed.read() ?? []];
    if (ids.some((id) => !before.includes(id))) this.#followed.write([...new Set([...before, ...ids])]);
    for (const id of before.filter((each) => !ids.includes(each) && !this.#ended.has(each))) {
      const league = await api(`/leagues/${id}`).catch((error) =>
        error.status === 404 ? null : Promise.reject(error),
      );
      // Otherwise it has been deleted, or the player has left it.
      if (league?.state === "finished") this.#ended.set(id, league);
      else this.dismiss(id);
    }
    return [...going, ...this.#ended.values()];
  }

  /** @param {string} id */
  dismiss(id) {
    this.#ended.delete(id);
    this.#followed.write((this.#followed.read() ?? []).filter((each) => each !== id));
  }
}
