// The part of the table that is about its people, and not its game: invitations, chat, notices and the rematch.

import { actions, button, dialog } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { amend, myGame, remember } from "../lib/my-games.js";
import { list } from "../lib/words.js";
import { Chat } from "./chat.js";
import { showDice } from "./dice-proof.js";
import { showMenu } from "./menu.js";
import { showNotices, TabNotice } from "./notices.js";
import { concede, handOver, showPlayers } from "./players.js";

/** @typedef {import("../types.js").Status} Status */

export class Company {
  /**
   * @param {import("./connection.js").Connection} connection
   * @param {import("./layout.js").Layout} layout
   * @param {Status} status
   * @param {string[]} bots
   * @param {() => Promise<unknown>} reseat Called when this browser's seats may have changed.
   */
  constructor(connection, layout, status, bots, reseat) {
    this.connection = connection;
    this.layout = layout;
    this.status = status;
    this.bots = bots;
    this.reseat = reseat;
    this.chat = new Chat(connection, layout);
    this.tab = new TabNotice(connection);
    amend(connection.id, (game) => (game.dice ||= status.dice.hash));
    /** For the head of the log. */
    this.seal = status.dice.hash ? this.#diceLine("Dice hash", status.dice.hash) : "";
  }

  /** @param {Status} status */
  async update(status) {
    this.status = status;
    const { invited } = myGame(status.id);
    // Once a friend has come, this browser has no more business with their token.
    const arrived = status.seats.filter(({ seat, joined }) => joined && Object.hasOwn(invited, seat));
    for (const { seat } of arrived) amend(status.id, (game) => delete game.invited[seat]);
    this.tab.update(status);
    this.#drawBanner();
    await this.chat.update(status);
  }

  arrangeSeats() {
    return showPlayers(this.connection, this.bots);
  }

  async showPlayers() {
    const before = JSON.stringify(this.connection.tokens);
    await this.arrangeSeats();
    if (JSON.stringify(this.connection.tokens) !== before) await this.reseat();
  }

  /** @param {HTMLElement} differences */
  showMenu(differences) {
    const { connection, status } = this;
    const own = status.seats.find(({ seat }) => seat === status.seat);
    /** @type {Parameters<typeof showMenu>[1]} */
    const choices = [
      ["Players and links", "Invite friends, or hand over a seat", () => this.showPlayers()],
      ["Dice and luck", "Who has been lucky, and the proof", () => showDice(connection, this.status.dice)],
      ["Export the game", "Save it as a file", () => connection.export()],
    ];
    if (own) choices.splice(1, 0, ["Turn notices", "Be told when it is your move", () => showNotices(connection)]);
    if (own && !own.conceded && !status.finished) {
      choices.push(["Concede", `Give up as ${own.seat}`, () => concede(connection, status, own.seat)]);
    }
    showMenu(status.id, choices, differences);
  }

  /** What takes the place of the orders while there are none to give. */
  meanwhile() {
    const { connection, status } = this;
    const own = status.seats.find(({ seat }) => seat === status.seat);
    if (own?.conceded) return h("p", { class: "tip" }, `You have conceded. A bot plays out your forces.`);
    if (own?.bot) {
      const back = button("Take the seat back", () => handOver(connection, own.seat, null));
      return [h("p", { class: "tip" }, `The ${own.bot} bot is playing ${own.seat} for you.`), actions(back)];
    }
    const absent = status.waiting.filter((seat) => Object.hasOwn(myGame(status.id).invited, seat));
    if (!absent.length) return null;
    const links = button("Show the invitation", () => this.showPlayers());
    return [h("p", { class: "tip" }, `Nobody has opened the link for ${list(absent)} yet.`), actions(links)];
  }

  /** What takes the place of the orders once the game is over. */
  afterwards() {
    const { connection, status } = this;
    const rematch = status.rematch
      ? button("Join the rematch", () => this.#rematch(false), { class: "primary" })
      : button("Rematch", () => this.#offerRematch(), { class: "primary" });
    const watch =
      status.rematch && h("a", { class: "button primary", href: `/games/${status.rematch}` }, "Watch the rematch");
    return [
      status.dice.key && this.#diceLine("Dice key", status.dice.key),
      actions(
        button("Export the game", () => connection.export()),
        status.seat === null ? watch : rematch,
      ),
    ];
  }

  /**
   * @param {string} label
   * @param {string} digits
   */
  #diceLine(label, digits) {
    const open = button("Dice and luck", () => showDice(this.connection, this.status.dice), { class: "small" });
    return h("div", { class: "seal" }, h("span", {}, label), h("code", { title: digits }, digits), open);
  }

  #drawBanner() {
    const { connection, status } = this;
    const sharing = connection.inPerson(status).length > 1 && !myGame(status.id).together;
    const offered = sharing && status.turn <= 1 && !status.finished;
    if (offered === this.layout.banner.hasChildNodes()) return;
    const dismiss = () => {
      amend(status.id, (game) => (game.together = true));
      this.#drawBanner();
    };
    render(
      this.layout.banner,
      offered && [
        h("span", {}, "Is a friend elsewhere?"),
        button("Send them a seat", () => this.showPlayers(), { class: "small" }),
        button("✕", dismiss, { class: "quiet small", "aria-label": "We share this screen" }),
      ],
    );
  }

  #offerRematch() {
    dialog("Rematch", [
      h("p", {}, "The same scenario, rules and players, with new dice. The others join from this game's page."),
      actions(
        button("Change seats", () => this.#rematch(true)),
        button("Keep our seats", () => this.#rematch(false), { class: "primary", autofocus: true }),
      ),
    ]);
  }

  /** @param {boolean} swap */
  async #rematch(swap) {
    let id = "";
    for (const seat of Object.keys(this.connection.tokens)) {
      const link = await this.connection.call("/rematch", { swap }, { seat });
      id = link.id;
      remember(id, { [link.seat]: link.token });
    }
    amend(this.connection.id, (game) => (game.rematched = true));
    location.assign(`/games/${id}`);
  }
}
