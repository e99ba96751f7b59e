// One game on the server, seen from whichever of this browser's seats is at the screen.

import { ApiError, api, download, request } from "../lib/api.js";
import { myGame, remember } from "../lib/my-games.js";

const RETRY_MILLISECONDS = 2000;

export class Connection {
  /** @type {string | null} */
  seat = null;
  #stream = new AbortController();

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.tokens = myGame(id).tokens;
  }

  /** Take the seat in a link's fragment, which never reaches the server's log or another site. */
  async claimLinkedSeat() {
    const token = new URLSearchParams(location.hash.slice(1)).get("seat");
    const { seat } = await api(`/games/${this.id}`, { token: token ?? undefined });
    if (token) history.replaceState(null, "", location.pathname);
    remember(this.id, token ? { [seat]: token } : {});
    this.tokens = myGame(this.id).tokens;
  }

  /** @param {string} seat */
  link(seat) {
    return `${location.origin}/games/${this.id}#seat=${this.tokens[seat]}`;
  }

  get #token() {
    return this.seat === null ? undefined : this.tokens[this.seat];
  }

  /**
   * @param {string} path Under the game's own route.
   * @param {object} [body]
   */
  call(path, body) {
    return api(`/games/${this.id}${path}`, { body, token: this.#token });
  }

  export() {
    return download(`/games/${this.id}/export`, { token: this.#token });
  }

  /**
   * Follow the game's event stream in place of any earlier one, reconnecting when it drops.
   * @param {() => void} changed
   * @param {(online: boolean) => void} reachable
   */
  async watch(changed, reachable) {
    this.#stream.abort();
    this.#stream = new AbortController();
    const { signal } = this.#stream;
    // A browser allows a server only a few connections, so a hidden tab gives up its own.
    while (!signal.aborted && !document.hidden) {
      try {
        const response = await request(`/games/${this.id}/events`, { token: this.#token, signal });
        const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
        reachable(true);
        for (let part = await reader.read(); !part.done; part = await reader.read()) {
          if (part.value.includes("data:")) changed();
        }
      } catch (error) {
        if (!(error instanceof ApiError || error instanceof TypeError || signal.aborted)) throw error;
      }
      if (signal.aborted) return;
      reachable(false);
      await new Promise((done) => setTimeout(done, RETRY_MILLISECONDS));
    }
  }
}
