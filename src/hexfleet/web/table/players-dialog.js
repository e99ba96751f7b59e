// The dialog of who plays which seat: invitations, links, bots and conceding.

import { api, isTokenRefused } from "../lib/api.js";
import { hasForfeited } from "../lib/clock.js";
import { button, dialog, flexRow, mutedText, select, selectField } from "../lib/controls.js";
import { classes, h, render } from "../lib/dom.js";
import { myGame, syncSeats, updateMyGame } from "../lib/my-games.js";
import { me } from "../lib/player.js";
import { Problem } from "../lib/problems.js";
import { Latest } from "../lib/replies.js";
import { send } from "../lib/sending.js";
import { list, seatLabel } from "../lib/words.js";
import { copyable } from "./copy-box.js";
import { confirmed } from "./dialogs.js";
import { concede, handToBot } from "./leaving.js";

/** @typedef {import("../types.js").Seat} Seat */

const REFRESH_MILLISECONDS = 2000;

/**
 * Settles when the dialog is closed.
 * @param {import("./connection.js").Connection} connection
 * @param {string[]} bots
 */
export async function showPlayers(connection, bots) {
  const [server, game] = await Promise.all([api("/server"), connection.summary()]);
  const players = new PlayersDialog(connection, bots, server, game);
  const shown = dialog("Players and links", players.element, "players");
  const timer = setInterval(() => players.refresh(), REFRESH_MILLISECONDS);
  players.refresh();
  await new Promise((done) => shown.addEventListener("close", done));
  clearInterval(timer);
}

class PlayersDialog {
  element = h("div");
  #problem = new Problem();
  #latest = new Latest();
  /** @type {Record<string, string>} The bot that is chosen for each seat, and not yet sent. */
  #chosen = {};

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

  refresh() {
    const use = (/** @type {import("../types.js").Summary} */ game) => {
      this.game = game;
      this.#draw();
    };
    return this.#latest.ask(
      () => this.#dropEndedInvitations().then(() => this.connection.summary()),
      use,
      () => {},
    );
  }

  async #dropEndedInvitations() {
    const { id } = this.game;
    for (const [seat, token] of Object.entries(myGame(id).invitations)) {
      if (!(await api(`/games/${id}/invitation`, { token }).then(() => false, isTokenRefused))) continue;
      updateMyGame(id, (game) => {
        if (game.invitations[seat] !== token) return;
        delete game.invitations[seat];
        delete game.invited[seat];
      });
    }
  }

  /** @param {() => Promise<unknown>} work Gives the handler of a button that changes a seat. */
  #changing(work) {
    return () => send(() => work().finally(() => this.refresh()), this.#problem);
  }

  get #address() {
    return `${this.origin}/games/${this.game.id}`;
  }

  #draw() {
    render(
      this.element,
      this.#linkAddress(),
      this.game.rated &&
        !this.game.finished &&
        mutedText("This game is rated. If a bot or a friend takes your seat, a loss still counts and a win does not."),
      this.#problem.element,
      h(
        "ul",
        { class: "seat-cards" },
        this.game.seats.map((seat) => this.#card(seat)),
      ),
      this.#devices(),
      h("h3", {}, "Spectators"),
      mutedText("Anyone with this link can watch. They see no secret orders and no chat."),
      copyable("Spectator link", this.#address, { share: this.game.title }),
    );
  }

  /** Whether a link will work for a friend, and at which address. */
  #linkAddress() {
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
    const help = "It works for friends on that network. For the internet, start Hexfleet with --public-url.";
    return selectField("Address in the links", local_urls, this.origin, choose, { help });
  }

  /** One link for all that is played here. A link for one of several seats would be sent to a friend, and be shared. */
  #devices() {
    const seats = Object.entries(this.connection.tokens);
    if (!seats.length) return null;
    const link = `${this.#address}#seat=${seats.map(([, token]) => token).join(",")}`;
    const names = list(seats.map(([seat]) => seat));
    const words = `Whoever has it can play ${names}, so keep it to yourself. For a friend, make an invitation.`;
    return folded("devices", "Your own link, for your other devices", [
      myGame(this.game.id).player && mutedText("Each device on which you are signed in has this game already."),
      mutedText(words),
      copyable("Your own link", link),
    ]);
  }

  /** @param {Seat} seat */
  #card(seat) {
    const name = seat.seat;
    const mine = this.connection.holds(name);
    const { invited, invitations } = myGame(this.game.id);
    const offeredHere = !seat.joined && (Object.hasOwn(invited, name) || Object.hasOwn(invitations, name));
    const waiting = seat.invited || offeredHere;
    const person = mine
      ? "This screen"
      : waiting
        ? "Invited"
        : seat.joined || seat.player
          ? "Joined"
          : "Another player";
    const gone = hasForfeited(this.game, name) ? "Forfeited" : "Conceded";
    const out = (seat.conceded && gone) || (seat.eliminated && "Knocked out");
    const standing = out || (seat.bot ? `Bot: ${seat.bot}` : person);
    const playing = !(this.game.finished || out);
    const spare = mine && playing && !seat.bot && this.connection.inPerson(this.game).length > 1;
    const invite = this.#changing(() => this.connection.invite(name));
    return h(
      "li",
      { class: classes("card", mine && "mine"), "aria-label": name, "data-key": `seat ${name}` },
      h(
        "header",
        {},
        h("strong", {}, seatLabel(seat)),
        h("span", { class: classes("badge", !mine && waiting && "hot") }, standing),
        spare && button("Invite a friend", invite, { class: "primary small" }),
        mine && playing && seat.bot && button("Take it back", this.#setBot(name, null), { class: "primary small" }),
      ),
      offeredHere && this.#invitation(name),
      mine && !seat.player && !this.game.tour && this.#claim(name),
      mine &&
        folded(
          name,
          playing ? "A bot, a new player, conceding" : "Replacing your link",
          this.#ownSeatButtons(seat, playing),
        ),
      !mine && (playing || seat.linked) && folded(`host ${name}`, "For the host", this.#hostButtons(seat, playing)),
    );
  }

  /** @param {string} name Of a seat that this browser plays, and that is no player's. */
  #claim(name) {
    const [player, { id }] = [me(), this.game];
    const claim = this.#changing(async () => {
      const { refused } = await api("/me/claims", { body: { games: { [id]: [this.connection.tokens[name]] } } });
      if (refused[id]) throw new Error(refused[id]);
      await syncSeats(id);
    });
    return player && flexRow(button(`Play it as ${player.name}, on all my devices`, claim, { class: "small" }));
  }

  /** @param {string} name */
  #invitation(name) {
    const { invited, invitations } = myGame(this.game.id);
    const link = Object.hasOwn(invitations, name) && `${this.#address}#invite=${invitations[name]}`;
    const again = this.#changing(() => this.connection.invite(name));
    const keep = this.#changing(() => this.connection.relink(name));
    return [
      link
        ? [
            h("p", {}, `Send this to the friend who plays ${name}. It can be taken once, and they need no account.`),
            copyable(`Invitation for ${name}`, link, { share: this.game.title, primary: true }),
          ]
        : h("p", {}, `Nobody has taken ${name} yet. A new invitation ends the one that you sent.`),
      flexRow(
        button("Make a new invitation", again, { class: link ? "quiet small" : "small" }),
        Object.hasOwn(invited, name) && button("Play it here after all", keep, { class: "quiet small" }),
      ),
    ];
  }

  /**
   * @param {Seat} seat
   * @param {boolean} playing
   */
  #ownSeatButtons({ seat, bot, referee }, playing) {
    const replace = this.#changing(async () => {
      const words = me()
        ? "Your old link stops working at once. The devices on which you are signed in keep the seat."
        : "Your old link stops working at once, on every other device, and your webhook is removed. " +
          "This browser keeps the seat.";
      if (await confirmed(`A new link for ${seat}`, words, "Replace the link")) await this.connection.relink(seat);
    });
    const giveUp = this.#changing(async () => {
      if (await concede(this.connection, this.game, seat)) this.element.closest("dialog")?.close();
    });
    return [
      playing && !bot && this.#botChoice(seat),
      flexRow(
        button("Replace my link", replace, { class: "small" }),
        playing && button("Hand to a new player", this.#inviteReplacement(seat), { class: "small" }),
        playing && button(referee ? "Step down" : "Concede", giveUp, { class: "small danger" }),
      ),
    ];
  }

  /**
   * @param {Seat} seat
   * @param {boolean} playing
   */
  #hostButtons({ seat, bot, linked }, playing) {
    return [
      mutedText("For a player who has left or lost their link. It takes the host key, and all are told."),
      playing && !bot && this.#botChoice(seat),
      flexRow(
        button("Invite a new player", this.#inviteReplacement(seat), { class: "small" }),
        playing && bot && linked && button("Give it back", this.#setBot(seat, null), { class: "small" }),
      ),
    ];
  }

  /** @param {string} seat */
  #botChoice(seat) {
    const chosen = () => (Object.hasOwn(this.#chosen, seat) ? this.#chosen[seat] : "captain");
    const choice = select(this.bots, chosen(), (bot) => (this.#chosen[seat] = bot), {
      "aria-label": `Bot for ${seat}`,
    });
    const hand = this.#changing(() => handToBot(this.connection, seat, chosen()));
    return flexRow(button("Hand to a bot", hand, { class: "small" }), choice);
  }

  /** @param {string} seat */
  #inviteReplacement(seat) {
    return this.#changing(async () => {
      const words =
        `Whoever plays ${seat} now loses it at once, on every device, and its webhook is removed. ` +
        "You get an invitation to send to the next player.";
      if (await confirmed(`A new player for ${seat}`, words, "Make the invitation")) await this.connection.invite(seat);
    });
  }

  /**
   * @param {string} seat
   * @param {string | null} bot
   */
  #setBot(seat, bot) {
    return this.#changing(() => handToBot(this.connection, seat, bot));
  }
}

/** @type {(key: string, label: string, content: import("../lib/dom.js").Child) => HTMLElement} */
const folded = (key, label, content) => h("details", { "data-key": `more ${key}` }, h("summary", {}, label), content);
