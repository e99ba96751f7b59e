// The dialog of who plays which seat: invitations, links, bots and conceding.

import { api } from "../lib/api.js";
import { button, dialog, field, select } from "../lib/controls.js";
import { classes, h, render } from "../lib/dom.js";
import { myGame, remember } from "../lib/my-games.js";
import { copyable } from "./copying.js";
import { confirmed } from "./menu.js";
import { giveAway } from "./repeats.js";

/** @typedef {import("../types.js").Seat} Seat */

const REFRESH_MILLISECONDS = 2000;

/**
 * Settles when the dialog is closed.
 * @param {import("./connection.js").Connection} connection
 * @param {string[]} bots
 */
export async function showPlayers(connection, bots) {
  const [server, game] = await Promise.all([api("/server"), connection.summary()]);
  const players = new Players(connection, bots, server, game);
  const shown = dialog("Players and links", players.element, "players");
  const timer = setInterval(() => players.refresh().catch(() => {}), REFRESH_MILLISECONDS);
  await new Promise((done) => shown.addEventListener("close", done));
  clearInterval(timer);
}

class Players {
  element = h("div");
  /** The seats whose further choices are on show. */
  #unfolded = new Set();
  #drawn = "";

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {string[]} bots
   * @param {import("../types.js").ServerCard} server
   * @param {import("../types.js").Summary} game
   */
  constructor(connection, bots, server, game) {
    this.connection = connection;
    this.bots = bots;
    this.server = server;
    this.game = game;
    this.origin = server.public_url ?? server.local_urls[0] ?? location.origin;
    this.#draw();
  }

  async refresh() {
    this.game = await this.connection.summary();
    if (this.#standing !== this.#drawn) this.#draw();
  }

  /** With the tokens, since another tab or a late reply may have replaced a link that is on show. */
  get #standing() {
    const { tokens, invited } = myGame(this.game.id);
    return JSON.stringify([this.game.seats, this.game.finished, tokens, invited]);
  }

  get #address() {
    return `${this.origin}/games/${this.game.id}`;
  }

  #draw() {
    this.#drawn = this.#standing;
    render(
      this.element,
      this.#reach(),
      h(
        "ul",
        { class: "seat-cards" },
        this.game.seats.map((seat) => this.#card(seat)),
      ),
      h("h3", {}, "Spectators"),
      h("p", { class: "muted" }, "Anyone with this link can watch. They see no secret orders and no chat."),
      copyable("Spectator link", this.#address, { share: this.game.title }),
    );
  }

  /** Whether a link will work for a friend, and at which address. */
  #reach() {
    const { shared, public_url, local_urls } = this.server;
    if (!shared) {
      return h(
        "p",
        { class: "tip" },
        "Only this computer can open these links. To let friends in, stop Hexfleet and run ",
        h("code", {}, "hexfleet serve --host 0.0.0.0"),
        ". This game will still be here, with links that work on your network.",
      );
    }
    if (public_url || !local_urls.length) return null;
    const choose = (/** @type {string} */ origin) => {
      this.origin = origin;
      this.#draw();
    };
    const options = Object.fromEntries(local_urls.map((url) => [url, url]));
    const help = "It works for friends on that network. For the internet, start Hexfleet with --public-url.";
    return field("Address in the links", select(options, this.origin, choose, { "data-key": "address" }), help);
  }

  /** @param {Seat} seat */
  #card(seat) {
    const name = seat.seat;
    const mine = this.connection.holds(name);
    const { invited } = myGame(this.game.id);
    const invitation = !seat.joined && Object.hasOwn(invited, name) ? invited[name] : "";
    const person = mine ? "This screen" : invitation ? "Invited" : seat.joined ? "Joined" : "Another player";
    const standing = seat.conceded ? "Conceded" : seat.bot ? `Bot: ${seat.bot}` : person;
    const playing = !(this.game.finished || seat.conceded);
    const spare = mine && playing && !seat.bot && this.connection.inPerson(this.game).length > 1;
    return h(
      "li",
      { class: classes("card", mine && "mine"), "aria-label": name },
      h(
        "header",
        {},
        h("strong", {}, name),
        h("span", { class: classes("badge", invitation && "hot") }, standing),
        spare && button("Invite a friend", () => this.#invite(name), { class: "primary small", "data-key": name }),
        mine && playing && seat.bot && button("Take it back", () => this.#bot(name, null), { class: "primary small" }),
      ),
      invitation && this.#invitation(name, invitation),
      mine ? this.#folded(name, "Your link, a bot, conceding", this.#own(seat, playing)) : null,
      !mine && (playing || seat.linked) && this.#folded(name, "For the host", this.#hosts(seat, playing)),
    );
  }

  /**
   * @param {string} name
   * @param {string} token
   */
  #invitation(name, token) {
    const keep = () => {
      remember(this.game.id, { [name]: token });
      this.#draw();
    };
    return [
      h("p", {}, `Send this to the friend who plays ${name}, and to nobody else. They need no account.`),
      copyable(`Link for ${name}`, `${this.#address}#seat=${token}`, { share: this.game.title, primary: true }),
      button("Play it here after all", keep, { class: "quiet small" }),
    ];
  }

  /**
   * @param {Seat} seat
   * @param {boolean} playing
   */
  #own({ seat, bot }, playing) {
    const link = `${this.#address}#seat=${this.connection.tokens[seat]}`;
    return [
      h(
        "p",
        { class: "muted" },
        "Open this on your other devices, and keep it safe: whoever has it can play your seat.",
      ),
      copyable(`Your link for ${seat}`, link),
      playing && !bot && this.#botChoice(seat),
      h(
        "div",
        { class: "row" },
        button("Replace my link", () => this.#reissue(seat, true), { class: "small" }),
        playing && button("Hand to a new player", () => this.#reissue(seat, false), { class: "small" }),
        playing && button("Concede", () => this.#concede(seat), { class: "small danger" }),
      ),
    ];
  }

  /**
   * @param {Seat} seat
   * @param {boolean} playing
   */
  #hosts({ seat, bot, linked }, playing) {
    return [
      h(
        "p",
        { class: "muted" },
        "For a player who has left or lost their link. It takes the host key, and all are told.",
      ),
      playing && !bot && this.#botChoice(seat),
      h(
        "div",
        { class: "row" },
        button("Make a new link", () => this.#reissue(seat, false), { class: "small" }),
        playing && bot && linked && button("Give it back", () => this.#bot(seat, null), { class: "small" }),
      ),
    ];
  }

  /** @param {string} seat */
  #botChoice(seat) {
    const options = Object.fromEntries(this.bots.map((bot) => [bot, bot]));
    const choice = select(options, "captain", () => {}, { "aria-label": `Bot for ${seat}` });
    const hand = button("Hand to a bot", () => this.#bot(seat, choice.value), { class: "small" });
    return h("div", { class: "row" }, hand, choice);
  }

  /**
   * @param {string} seat
   * @param {string} label
   * @param {import("../lib/dom.js").Child} content
   */
  #folded(seat, label, content) {
    const summary = h("summary", { "data-key": `more ${seat}` }, label);
    const details = h("details", { open: this.#unfolded.has(seat) }, summary, content);
    details.addEventListener("toggle", () => this.#unfolded[details.open ? "add" : "delete"](seat));
    return details;
  }

  /**
   * This browser stops playing the seat, and keeps its token only to show the link.
   * @param {string} seat
   */
  async #invite(seat) {
    // A link that has been opened somewhere would give the friend's secrets to that device too.
    if (this.game.seats.find((each) => each.seat === seat)?.joined) await this.connection.relink(seat, false);
    else giveAway(this.game.id, seat, this.connection.tokens[seat]);
    this.#unfolded.delete(seat);
    await this.refresh();
  }

  /**
   * @param {string} seat
   * @param {boolean} keep Whether the new link is for this browser.
   */
  async #reissue(seat, keep) {
    const then = keep ? "This browser keeps the seat." : "You get the new one to send to whoever plays it next.";
    const words = `Any old link stops working at once, on every device, and its webhook is removed. ${then}`;
    if (!(await confirmed(`A new link for ${seat}`, words, "Replace the link"))) return;
    await this.connection.relink(seat, keep);
    if (!keep) this.#unfolded.delete(seat);
    await this.refresh();
  }

  /**
   * @param {string} seat
   * @param {string | null} bot
   */
  async #bot(seat, bot) {
    await handOver(this.connection, seat, bot);
    await this.refresh();
  }

  /** @param {string} seat */
  async #concede(seat) {
    if (await concede(this.connection, this.game, seat)) this.element.closest("dialog")?.close();
  }
}

/**
 * @param {import("./connection.js").Connection} connection
 * @param {string} seat
 * @param {string | null} bot
 */
export const handOver = (connection, seat, bot) =>
  connection.call(`/seats/${encodeURIComponent(seat)}/bot`, { bot }, { method: "PUT", seat });

/**
 * @param {import("./connection.js").Connection} connection
 * @param {import("../types.js").Summary} game
 * @param {string} seat
 */
export async function concede(connection, game, seat) {
  const others = game.seats.filter((each) => each.seat !== seat && !each.conceded);
  const then =
    others.length > 1
      ? "If two or more seats are still in the game they play on, and a bot takes your forces."
      : `${others[0]?.seat ?? "The other seat"} wins.`;
  if (!(await confirmed(`Concede as ${seat}?`, `${then} It cannot be undone.`, "Concede the game"))) return false;
  await connection.call("/concede", {}, { seat });
  return true;
}
