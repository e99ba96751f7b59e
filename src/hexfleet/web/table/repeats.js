// Writes whose reply was lost. Each is sent again under the same id, so that the server does it once.

import { ApiError, api } from "../lib/api.js";
import { amend, remember } from "../lib/my-games.js";

const RELINK = "hexfleet.relink.";

// Not `randomUUID`, which a page served over plain HTTP lacks.
export const requestId = () => crypto.getRandomValues(new Uint32Array(6)).join("-");

/** @param {unknown} error */
const ended = (error) => error instanceof ApiError && error.status === 401;

/**
 * Stop playing a seat here, and keep its token only to show the link.
 * @param {string} id
 * @param {string} seat
 * @param {string} token
 */
export function giveAway(id, seat, token) {
  amend(id, (game) => {
    delete game.tokens[seat];
    game.invited[seat] = token;
  });
}

/** Requests for a new link. Each is kept through a reload until it is answered, since the old link may have ended. */
export class Relinks {
  /** @param {string} id */
  constructor(id) {
    this.id = id;
  }

  /** @returns {Record<string, {token?: string, keep: boolean, request_id: string}>} By seat. */
  get #pending() {
    return JSON.parse(localStorage.getItem(RELINK + this.id) ?? "{}");
  }

  /**
   * @param {string} seat
   * @param {object} [request] None once it is settled.
   */
  #note(seat, request) {
    const text = JSON.stringify({ ...this.#pending, [seat]: request });
    if (text === "{}") localStorage.removeItem(RELINK + this.id);
    else localStorage.setItem(RELINK + this.id, text);
  }

  /**
   * @param {string} seat
   * @param {string | undefined} token None for the host.
   * @param {boolean} keep Whether the new link is for this browser.
   */
  async ask(seat, token, keep) {
    const request_id = this.#pending[seat]?.request_id ?? requestId();
    this.#note(seat, { token, keep, request_id });
    try {
      const link = await api(`/games/${this.id}/seats/${encodeURIComponent(seat)}/link`, {
        token,
        body: { request_id },
      });
      // Another sending of it may have been answered first.
      if (this.#pending[seat]?.request_id !== request_id) return;
      if (keep) remember(this.id, { [seat]: link.token });
      else giveAway(this.id, seat, link.token);
      this.#note(seat);
    } catch (error) {
      if (ended(error)) this.#note(seat);
      throw error;
    }
  }

  /** @param {string} seat Whose token the server no longer takes. */
  async recover(seat) {
    const { token, keep = true } = this.#pending[seat] ?? {};
    try {
      if (token) await this.ask(seat, token, keep);
    } catch (error) {
      if (!ended(error)) throw error;
    }
  }

  /** On opening a game: collect each new link that was made. One that was never made is not asked for again. */
  async resume() {
    for (const [seat, { token }] of Object.entries(this.#pending)) {
      await api(`/games/${this.id}/summary`, { token }).catch((error) =>
        ended(error) ? this.recover(seat) : undefined,
      );
    }
  }
}
