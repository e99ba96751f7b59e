// The players' side of the table: invitations, the menu, chat, turn notices and the rematch.

import { hasForfeited } from "../lib/clock.js";
import { actions, button, dialog } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { isHost } from "../lib/host-key.js";
import { deleteGame, myGame, updateMyGame } from "../lib/my-games.js";
import { me } from "../lib/player.js";
import { leave, send } from "../lib/sending.js";
import { list, named } from "../lib/words.js";
import { reviewLink } from "../review/end-report.js";
import { forkBanner } from "../review/play-from-here.js";
import { backToMap, OpenBattles, showBattles } from "./battles.js";
import { Chat } from "./chat.js";
import { confirmed, showMenu } from "./dialogs.js";
import { showDice } from "./dice-proof.js";
import { Fates } from "./fates.js";
import { concede, handToBot } from "./leaving.js";
import { showPlayers } from "./players-dialog.js";
import { joinRematch, offerRematch } from "./rematch.js";
import { offerSeat } from "./seat-links.js";
import { backToLeague, leagueBanner } from "./stakes.js";
import { backToTour } from "./tour-battle.js";
import { trialBanner } from "./trial-battle.js";
import { showNotices, TabNotice } from "./turn-notices.js";

/** @typedef {import("../types.js").Status} Status */

export class PlayersPanel {
  /** The dice hash, shown at the top of the log. */
  diceHash = h("div");
  /** @type {Fates | undefined} */
  #fates;
  /** @type {Promise<void> | null} */
  #openDialog = null;
  /** @type {{seat: string, code: string} | null} An invitation that a watcher may yet take. */
  #declined = null;
  /** @type {HTMLElement[] | undefined} */
  #league;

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
    this.battles = new OpenBattles(() => this.tab.update(this.status));
    updateMyGame(connection.id, (game) => (game.dice ||= status.dice.hash));
  }

  /** @param {Status} status */
  async update(status) {
    this.status = status;
    const { invited, invitations } = myGame(status.id);
    // Once a friend has joined, this browser forgets their seat's token.
    for (const { seat, joined } of status.seats) {
      const settled = joined && Object.hasOwn(invited, seat) && !Object.hasOwn(invitations, seat);
      if (settled && !this.#openDialog) updateMyGame(status.id, (game) => delete game.invited[seat]);
    }
    this.tab.update(status);
    this.battles.update(status);
    render(this.diceHash, status.dice.hash && this.#diceLine("Dice hash", status.dice.hash));
    this.#drawBanner();
    await this.chat.update(status);
  }

  /** @param {{seat: string, code: string}} invitation */
  async offerSeat(invitation) {
    const taken = await offerSeat(this.status, invitation);
    this.#declined = taken ? null : invitation;
    this.#drawBanner();
    if (taken) await this.reseat();
  }

  arrangeSeats() {
    return showPlayers(this.connection, this.bots);
  }

  /** Returns at once, so that the button is not busy for as long as the dialog is open. */
  showPlayers() {
    const before = JSON.stringify(this.connection.tokens);
    const arrange = async () => {
      await this.arrangeSeats().finally(() => (this.#openDialog = null));
      if (JSON.stringify(this.connection.tokens) !== before) await this.reseat();
    };
    this.#openDialog ??= arrange();
  }

  /** @param {HTMLElement} differences */
  showMenu(differences) {
    const { connection, status } = this;
    const own = status.seats.find(({ seat }) => seat === status.seat);
    // A phone's bar has no room for the seats, so this is where it says who is playing.
    const players = named(
      status,
      status.seats.flatMap(({ seat, player }) => (player && seat !== status.seat ? [seat] : [])),
    );
    /** @type {Parameters<typeof showMenu>[1]} */
    const choices = [
      [
        "Players and links",
        `${players && `With ${players}. `}Invite friends, or hand over a seat`,
        () => this.showPlayers(),
      ],
      ["Dice and luck", "Who has been lucky, and the proof", () => showDice(connection, this.status.dice)],
      ["Export the game", "Save it as a file", () => connection.export()],
    ];
    if (status.parent) return showMenu(status.id, [...this.#battleChoices(), ...choices.slice(1)], differences);
    if (status.battles) choices.push(["Battles", "Those on the board, to replay", () => showBattles(connection)]);
    if (own) choices.splice(1, 0, ["Turn notices", "Be told when it is your move", () => showNotices(connection)]);
    if (own && !own.conceded && !own.eliminated && !status.finished) {
      const [name, about] = status.tour
        ? ["Withdraw the squadron", "Give up this mission"]
        : [own.referee ? "Step down" : "Concede", `Give up as ${own.seat}`];
      choices.push([name, about, () => concede(connection, status, own.seat)]);
    }
    if ((isHost() || (me() && status.removable)) && !status.tour)
      choices.push(["Delete the game", "Remove it from the server, for everyone", () => this.#delete()]);
    showMenu(status.id, choices, differences);
  }

  /** @returns {Parameters<typeof showMenu>[1]} A battle's links, notices and ending are its campaign's. */
  #battleChoices() {
    const { seat, seats, finished } = this.status;
    if (!seat || finished || seats.some((each) => each.seat === seat && each.bot)) return [];
    const hand = () => handToBot(this.connection, seat, "captain");
    return [["Let the captain fight", "A bot commands your ships in this battle", hand]];
  }

  async #delete() {
    const words =
      "It goes for every player, with its log and its chat, and cannot be brought back. Export it first to keep it.";
    if (!(await confirmed(`Delete ${this.status.title}?`, words, "Delete the game"))) return;
    await deleteGame(this.status.id);
    leave("/");
  }

  /** Shown in the orders panel while this seat has no decision. */
  whileWaiting() {
    const { connection, status } = this;
    const own = status.seats.find(({ seat }) => seat === status.seat);
    if (own?.conceded && own.referee) return h("p", { class: "tip" }, "You have stepped down, and the players go on.");
    if (own?.conceded) {
      const how = hasForfeited(status, own.seat) ? "forfeited" : "conceded";
      return h("p", { class: "tip" }, `You have ${how}. A bot plays out your forces.`);
    }
    if (own?.bot && status.parent?.forfeited.includes(own.seat)) {
      return h("p", { class: "tip" }, "A bot is finishing this battle for you.");
    }
    if (own?.bot) {
      const back = button("Take the seat back", () => send(() => handToBot(connection, own.seat, null)));
      return [h("p", { class: "tip" }, `The ${own.bot} bot is playing ${own.seat} for you.`), actions(back)];
    }
    const mine = myGame(status.id);
    const sentHere = (/** @type {string} */ seat) => Object.hasOwn({ ...mine.invited, ...mine.invitations }, seat);
    const absent = status.seats
      .filter(({ seat, invited, joined }) => status.waiting.includes(seat) && (invited || (!joined && sentHere(seat))))
      .map(({ seat }) => seat);
    if (!absent.length) return null;
    const links = button("Show the invitation", () => this.showPlayers());
    const tip = h("p", { class: "tip" }, `Nobody has taken the invitation for ${list(absent)} yet.`);
    return [tip, absent.some(sentHere) && actions(links)];
  }

  /** @param {HTMLElement} [report] Shown in the orders panel once the game is over, with the ships' fates. */
  afterGame(report) {
    const { connection, status } = this;
    this.#fates ??= new Fates(connection);
    const next = status.rematch_of_survivors ? "the next battle" : "the rematch";
    const look = { class: status.league ? "" : "primary" };
    const rematch = status.rematch
      ? button(`Join ${next}`, () => send(() => joinRematch(connection)), look)
      : button("Rematch", () => send(() => offerRematch(connection, status)), look);
    const watch =
      status.rematch && h("a", { class: "button primary", href: `/games/${status.rematch}` }, `Watch ${next}`);
    return [
      h("p", {}, reviewLink(status.id, status.seat)),
      this.#fates.show(status),
      report,
      status.dice.key && this.#diceLine("Dice key", status.dice.key),
      actions(
        button("Export the game", () => send(() => connection.export())),
        status.parent
          ? backToMap(status.parent)
          : status.tour
            ? backToTour(status.tour)
            : status.seat === null
              ? watch
              : rematch,
        status.league && backToLeague(status.league),
      ),
    ];
  }

  /**
   * @param {string} label
   * @param {string} digits
   */
  #diceLine(label, digits) {
    const show = () => send(() => showDice(this.connection, this.status.dice));
    const open = button("Dice and luck", show, { class: "small" });
    return h("div", { class: "dice-line" }, h("span", {}, label), h("code", { title: digits }, digits), open);
  }

  #drawBanner() {
    const { parent, tour, league, finished } = this.status;
    if (league && !finished) this.#league ??= leagueBanner(league);
    if (tour) return render(this.layout.banner, h("span", {}, "A mission of your tour"), backToTour(tour, "small"));
    if (parent)
      return render(this.layout.banner, h("span", {}, `A battle of ${parent.title}`), backToMap(parent, "small"));
    render(
      this.layout.banner,
      this.#watchingBanner() ||
        this.#sharedLinkBanner() ||
        this.#sharedScreenBanner() ||
        (league && !finished && this.#league) ||
        forkBanner(this.status) ||
        trialBanner(this.status.id),
    );
  }

  #watchingBanner() {
    const { connection, status } = this;
    if (Object.keys(connection.tokens).length || !status.seats.some(({ linked }) => linked)) return null;
    const invitation = this.#declined;
    if (invitation && status.seats.some(({ seat, invited }) => invited && seat === invitation.seat)) {
      const take = button(`Play ${invitation.seat}`, () => this.offerSeat(invitation), { class: "small" });
      return [h("span", {}, "You are watching."), take];
    }
    const help = () =>
      dialog("You are watching", [
        h("p", {}, "This browser has no seat in this game, so it shows no secret orders and no chat."),
        h("p", {}, "If you play in it as one of the club's players, sign this device in under Club."),
        h(
          "p",
          {},
          "If you play in it by a link on another device, choose Players and links there, and open your own link here.",
        ),
        h(
          "p",
          {},
          "If you have lost your seat, ask the host for a new invitation. The host makes one under Players and links.",
        ),
      ]);
    return [h("span", {}, "You are watching."), button("Is a seat yours?", help, { class: "small" })];
  }

  #sharedLinkBanner() {
    const { connection, status } = this;
    const seats = (myGame(status.id).exposed ?? []).filter((seat) => connection.holds(seat));
    if (!seats.length) return null;
    const secure = async () => {
      for (const seat of seats) await connection.relink(seat);
      await this.reseat();
    };
    return [
      h("span", {}, "Whoever sent this link can use it too."),
      button("Make it mine alone", () => send(secure), { class: "small" }),
      this.#dismissButton("It is my own link", (game) => (game.exposed = [])),
    ];
  }

  #sharedScreenBanner() {
    const { connection, status } = this;
    const sharing = connection.inPerson(status).length > 1 && !myGame(status.id).together;
    if (!sharing || status.turn > 1 || status.finished) return null;
    return [
      h("span", {}, "Is a friend elsewhere?"),
      button("Send them a seat", () => this.showPlayers(), { class: "small" }),
      this.#dismissButton("We share this screen", (game) => (game.together = true)),
    ];
  }

  /**
   * @param {string} label
   * @param {(game: import("../lib/my-games.js").MyGame) => unknown} change
   */
  #dismissButton(label, change) {
    const dismiss = () => {
      updateMyGame(this.status.id, change);
      this.#drawBanner();
    };
    return button("✕", dismiss, { class: "quiet small", "aria-label": label });
  }
}
