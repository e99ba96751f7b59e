// A game's review as the server works it out. It is asked for again until it is done.

import { ApiError, api, isUnreachable, serverBack } from "../lib/api.js";

export class ReviewFeed {
  /** @type {import("./types.js").Review} */
  review = { done: false, progress: 0, chances: [], accounts: {}, moments: [], decisions: 0, judged: 0, notes: [] };
  /** Why the review cannot be made, if it cannot. */
  problem = "";
  #gameId;
  #showReachable;

  /**
   * @param {string} gameId
   * @param {(online: boolean) => void} showReachable
   */
  constructor(gameId, showReachable) {
    this.#gameId = gameId;
    this.#showReachable = showReachable;
  }

  /** The chances come first, and are not asked for again once they are whole. */
  async refresh() {
    const charted = Object.keys(this.review.accounts).length > 0;
    try {
      const review = await api(`/games/${this.#gameId}/review?chances=${!charted}`);
      this.review = charted ? { ...review, chances: this.review.chances } : review;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (isUnreachable(error)) {
        this.#showReachable(false);
        await serverBack();
        this.#showReachable(true);
      } else if (![429, 503].includes(error.status)) this.problem = error.message;
    }
  }
}
