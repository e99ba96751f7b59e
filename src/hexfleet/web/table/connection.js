// One game on the server, seen from whichever of this browser's seats is at the screen.

import { ApiError, api, download, isTokenRefused, isUnreachable, request } from "../lib/api.js";
import { myGame, syncSeats, updateMyGame } from "../lib/my-games.js";
import { me } from "../lib/player.js";
import { once } from "../lib/sending.js";
import { LinkReplacer } from "./link-replacer.js";
import { slot } from "./stream-slots.js";

/** @typedef {import("../types.js").Summary} Summary */

const RETRY_MILLISECONDS = 2000;
// The server sends something every 15 seconds. After this long the stream is dead, though nothing has said so.
const SILENCE_MILLISECONDS = 40_000;

export class Connection {
  /** @type {string | null} */
  seat = null;
  /** @type {(seat: string) => void} Called when the server no longer takes a seat's token. */
  onLost = () => {};
  /** @type {Summary["parent"]} Set for a battle of a campaign, whose tokens play it. */
  parent = null;
  #stream = new AbortController();

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.linkReplacer = new LinkReplacer(id);
  }

  /** Read afresh each time, since another tab may have changed them. */
  get tokens() {
    if (!this.parent) return myGame(this.id).tokens;
    const { tokens } = myGame(this.parent.id);
    const held = Object.entries(this.parent.seats).filter(([, there]) => Object.hasOwn(tokens, there));
    return Object.fromEntries(held.map(([seat, there]) => [seat, tokens[there]]));
  }

  /** @param {string | null} seat */
  holds(seat) {
    return seat !== null && Object.hasOwn(this.tokens, seat);
  }

  /** @param {Summary} game Gives the seats that a person plays in this browser. */
  inPerson(game) {
    return game.seats.filter(({ seat, bot }) => !bot && this.holds(seat)).map(({ seat }) => seat);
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
  call(path, body, { method, seat = this.seat } = {}) {
    return this.#as(seat, (token) => api(`/games/${this.id}${path}`, { method, body, token }));
  }

  /** @param {string} seat Replace the link of a seat that is played here, or take back one that is on offer. */
  relink(seat) {
    const offered = this.holds(seat) ? null : myGame(this.id).invited[seat];
    return this.#as(seat, (token) => this.linkReplacer.ask(seat, token ?? offered ?? ""));
  }

  /** @param {string} seat Make an invitation to it. If it is not this browser's, that takes the host key. */
  async invite(seat) {
    // Given up first, or its ending would be reported as a loss.
    updateMyGame(this.id, (game) => {
      if (this.holds(seat)) game.invited[seat] = game.tokens[seat];
      delete game.tokens[seat];
    });
    const token = myGame(this.id).invited[seat];
    const path = `/games/${this.id}/seats/${encodeURIComponent(seat)}/invitation`;
    try {
      const { invitation } = await once(path, (request_id) => api(path, { token, body: { request_id } }));
      updateMyGame(this.id, (game) => (game.invitations[seat] = invitation));
    } catch (error) {
      if (isTokenRefused(error)) updateMyGame(this.id, (game) => delete game.invited[seat]);
      // The seat is still this browser's if nothing was done.
      await syncSeats(this.id).catch(() => {});
      throw error;
    }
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
      if (!(isTokenRefused(error) && seat && token)) throw error;
      const current = this.tokens[seat] === token;
      // This browser may have replaced the link itself, and not heard the reply.
      const [id, there] = this.parent ? [this.parent.id, this.parent.seats[seat]] : [this.id, seat];
      if (current) await (this.parent ? new LinkReplacer(id) : this.linkReplacer).recover(there);
      // Or another of the player's devices has replaced it, and this one can have a new token.
      if (me() && this.tokens[seat] === token) await syncSeats(id).catch(() => {});
      if (this.holds(seat) && this.tokens[seat] !== token) return this.#as(seat, send);
      if (current) {
        updateMyGame(id, (game) => delete game.tokens[there]);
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
    // A hidden tab gives up its stream.
    if (document.hidden) return;
    slot.onLost = () => this.#poll(changed, reachable);
    slot.claim();
    while (!signal.aborted && !document.hidden) {
      try {
        await this.#follow(signal, changed, () => reachable(true));
      } catch (error) {
        if (!(error instanceof ApiError || error instanceof TypeError || error instanceof DOMException)) throw error;
        // The game has been removed, which the table finds when it looks.
        if (error instanceof ApiError && error.status === 404) changed();
      }
      if (signal.aborted) return;
      reachable(false);
      await new Promise((done) => setTimeout(done, RETRY_MILLISECONDS));
    }
  }

  /**
   * In place of the stream, until this page is used again.
   * @param {() => void} changed
   * @param {(online: boolean) => void} reachable
   */
  #poll(changed, reachable) {
    this.#stream.abort();
    this.#stream = new AbortController();
    const { signal } = this.#stream;
    const look = async () => {
      if (signal.aborted || document.hidden) return;
      reachable(await this.summary().then(Boolean, (error) => !isUnreachable(error)));
      changed();
      setTimeout(look, RETRY_MILLISECONDS);
    };
    look();
    addEventListener("pointerdown", () => this.watch(changed, reachable), { signal });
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
