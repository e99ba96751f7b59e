// One game on the server, seen from whichever of this browser's seats is at the screen.

import { ApiError, api, download, request } from "../lib/api.js";
import { amend, myGame, remember } from "../lib/my-games.js";
import { Relinks, requestId } from "./repeats.js";

/** @typedef {import("../types.js").Summary} Summary */

const RETRY_MILLISECONDS = 2000;
// The server sends something every 15 seconds. After this long the stream is dead, though nothing has said so.
const SILENCE_MILLISECONDS = 40_000;

export class Connection {
  /** @type {string | null} */
  seat = null;
  /** @type {(seat: string) => void} Called when the server no longer takes a seat's token. */
  onLost = () => {};
  #stream = new AbortController();
  /** Kept until an undo or an action is answered, so that pressing Undo again after a lost reply takes back no more. */
  #undoId = requestId();
  #relinks;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.#relinks = new Relinks(id);
  }

  /** Read afresh each time, since another tab may have changed them. */
  get tokens() {
    return myGame(this.id).tokens;
  }

  /** @param {string | null} seat */
  holds(seat) {
    return seat !== null && Object.hasOwn(this.tokens, seat);
  }

  /** @param {Summary} game Gives the seats that a person plays in this browser. */
  inPerson(game) {
    return game.seats.filter(({ seat, bot }) => !bot && this.holds(seat)).map(({ seat }) => seat);
  }

  /**
   * Take the seat in a link's fragment, which never reaches the server's log or another site.
   * Gives what to tell the player if that fails.
   */
  async claimLinkedSeat() {
    const token = /^#seat=([\w-]+)/.exec(location.hash)?.[1];
    let refusal = "";
    await this.summary();
    remember(this.id);
    await this.#relinks.resume();
    if (!token) return refusal;
    try {
      // Trying out a link that this browser made is not a friend's arrival.
      const own = Object.values({ ...this.tokens, ...myGame(this.id).invited }).includes(token);
      const { seat, messages } = await api(`/games/${this.id}/${own ? "summary" : "join"}`, {
        token,
        body: own ? undefined : {},
      });
      remember(this.id, { [seat]: token });
      // The notice of one's own arrival is no news.
      if (!own && messages === 1) amend(this.id, (game) => (game.read[seat] = 1));
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 401)) throw error;
      refusal = "That link gives no seat: it was cut short, or has been replaced. Ask for a new one.";
    }
    history.replaceState(null, "", location.pathname);
    return refusal;
  }

  /** @returns {Promise<Summary>} As a spectator sees it. */
  summary() {
    return api(`/games/${this.id}/summary`);
  }

  /**
   * @param {string} path Under the game's own route.
   * @param {object} [body]
   * @param {{method?: string, seat?: string | null}} [how] For a seat that is not held, it goes without a token.
   */
  async call(path, body, { method, seat = this.seat } = {}) {
    const sent = path === "/undo" ? { request_id: this.#undoId } : body;
    const reply = await this.#as(seat, (token) => api(`/games/${this.id}${path}`, { method, body: sent, token }));
    if (path === "/undo" || path === "/actions") this.#undoId = requestId();
    return reply;
  }

  /**
   * Replace a seat's link. For a seat that is not held, that takes the host key.
   * @param {string} seat
   * @param {boolean} keep Whether the new link is for this browser, and not an invitation.
   */
  relink(seat, keep) {
    return this.#as(seat, (token) => this.#relinks.ask(seat, token, keep));
  }

  export() {
    return this.#as(this.seat, (token) => download(`/games/${this.id}/export`, { token }));
  }

  /**
   * @template T
   * @param {string | null} seat
   * @param {(token: string | undefined) => Promise<T>} send
   * @returns {Promise<T>}
   */
  async #as(seat, send) {
    const token = seat !== null && this.holds(seat) ? this.tokens[seat] : undefined;
    try {
      return await send(token);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 401 && seat && token)) throw error;
      const current = this.tokens[seat] === token;
      // This browser may have replaced the link itself, and not heard the reply.
      if (current) await this.#relinks.recover(seat);
      if (this.holds(seat) && this.tokens[seat] !== token) return this.#as(seat, send);
      if (current) {
        amend(this.id, (game) => delete game.tokens[seat]);
        this.onLost(seat);
      }
      throw error;
    }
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
        await this.#follow(signal, changed, () => reachable(true));
      } catch (error) {
        if (!(error instanceof ApiError || error instanceof TypeError || error instanceof DOMException)) throw error;
      }
      if (signal.aborted) return;
      reachable(false);
      await new Promise((done) => setTimeout(done, RETRY_MILLISECONDS));
    }
  }

  /**
   * @param {AbortSignal} replaced
   * @param {() => void} changed
   * @param {() => void} opened
   */
  async #follow(replaced, changed, opened) {
    const attempt = new AbortController();
    const { signal } = attempt;
    replaced.addEventListener("abort", () => attempt.abort(), { signal });
    // By the clock, since a timer stands still while a laptop sleeps.
    let heard = Date.now();
    const watchdog = setInterval(() => Date.now() - heard > SILENCE_MILLISECONDS && attempt.abort(), 2000);
    try {
      const response = await this.#as(this.seat, (token) => request(`/games/${this.id}/events`, { token, signal }));
      const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
      opened();
      let unfinished = "";
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        heard = Date.now();
        const lines = (unfinished + part.value).split("\n");
        unfinished = lines.pop() ?? "";
        if (lines.some((line) => line.startsWith("data:"))) changed();
      }
    } finally {
      clearInterval(watchdog);
      attempt.abort();
    }
  }
}
