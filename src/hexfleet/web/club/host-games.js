// The host's list of every game, a page at a time.

import { api } from "../lib/api.js";
import { button, chips, flexRow, mutedText, question, selectField, toast } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { Kept } from "../lib/drafts.js";
import { Latest } from "../lib/replies.js";
import { send } from "../lib/sending.js";
import { onReturn } from "../lib/tab-return.js";
import { named, seatLabel } from "../lib/words.js";
import { confirmed } from "../table/dialogs.js";
import { day, roughly } from "./parts.js";

/** @typedef {import("./types.js").ListedGame} ListedGame */
/** @typedef {import("./types.js").ListedSeat} ListedSeat */
/** @typedef {import("./types.js").GamePage & {running: number, finished: number}} Page */
/** @typedef {{finished: boolean, after: string[]}} Place `after` has the start of each page up to this one but the first. */

const REFRESH_MILLISECONDS = 20_000;

export class HostGames {
  element = h("div");
  #latest = new Latest();
  /** @type {Kept<Place>} */
  #kept = Kept.forVisit("host-games");
  /** @type {Place} */
  #place = this.#kept.read() ?? { finished: false, after: [] };

  /** @param {import("../types.js").RulesetCard[]} rulesets */
  constructor(rulesets) {
    this.rulesets = new Map(rulesets.map((each) => [each.id, each]));
  }

  async open() {
    await this.refresh();
    const quietly = () => document.hidden || this.refresh().catch(() => {});
    setInterval(quietly, REFRESH_MILLISECONDS);
    onReturn(quietly);
  }

  /** @returns {Promise<void>} */
  refresh() {
    const { finished, after } = this.#place;
    const from = after.length ? `&after=${after.at(-1)}` : "";
    return this.#latest.ask(
      () => api(`/host/games?finished=${finished}${from}`),
      (page) => (page.games.length || !after.length ? this.#draw(page) : void this.#go(finished, after.slice(0, -1))),
    );
  }

  /** @type {(finished: boolean, after: string[]) => Promise<unknown>} */
  #go = (finished, after) => {
    this.#place = { finished, after };
    this.#kept.write(this.#place);
    return send(() => this.refresh());
  };

  /** @param {Page} page */
  #draw({ games, next, now, running, finished: over }) {
    const { finished, after } = this.#place;
    /** @type {[string, string][]} */
    const kinds = [
      ["running", `In progress (${running})`],
      ["finished", `Finished (${over})`],
    ];
    const rows = games.map((game) => this.#row(game, now));
    render(
      this.element,
      chips("Games", kinds, finished ? "finished" : "running", (kind) => this.#go(kind === "finished", [])),
      rows.length ? h("ul", { class: "host-games" }, rows) : mutedText("There are none."),
      (next || after.length > 0) &&
        flexRow(
          button("Previous", () => this.#go(finished, after.slice(0, -1)), { disabled: !after.length }),
          h("span", { class: "muted" }, `Page ${after.length + 1}`),
          button("Next", () => this.#go(finished, [...after, next ?? ""]), { disabled: !next }),
        ),
    );
  }

  /** @type {(work: () => Promise<unknown>) => () => unknown} Gives the handler of a button that changes a game. */
  #changing = (work) => () => send(() => work().finally(() => this.refresh()));

  /** @type {(game: ListedGame, now: number) => HTMLElement} */
  #row = (game, now) => {
    const stage = game.finished ? game.moved && day(game.moved) : game.turn ? `turn ${game.turn}` : "set-up";
    const part = game.tour ? "a tour's mission" : game.league && "a league game";
    const about = [this.rulesets.get(game.ruleset)?.title, stage, part, game.outcome];
    const voided = game.league && !game.finished ? " In its league it is void, and neither player scores." : "";
    const remove = async () => {
      const seats = game.seats.map(({ seat }) => seat);
      const [words, label] = game.tour
        ? ["It is a mission of a tour, so that whole tour goes, and cannot be brought back.", "Remove the tour"]
        : ["It goes for every player, with its log and its chat, and cannot be brought back.", "Remove the game"];
      if (await confirmed(`Remove ${game.title}?`, `${named(game, seats)}. ${words}${voided}`, label))
        await api(`/host/games/${game.id}`, { method: "DELETE" });
    };
    return h(
      "li",
      { "data-key": game.id },
      h(
        "div",
        {},
        h("a", { href: `/games/${game.id}` }, game.title),
        h("small", {}, about.filter(Boolean).join(" · ")),
      ),
      h(
        "ul",
        {},
        game.seats.map((seat) => this.#seat(game, seat, now)),
      ),
      button("Remove", this.#changing(remove), {
        class: "small danger",
        "aria-label": `Remove ${game.title}`,
        "data-key": `remove ${game.id}`,
      }),
    );
  };

  /** @type {(game: ListedGame, seat: ListedSeat, now: number) => HTMLElement} */
  #seat = (game, seat, now) => {
    const wait = game.awaited.find((each) => each.seat === seat.seat);
    const name = seatLabel(seat);
    const waited = wait && (wait.since ? `for ${roughly(now - wait.since)}` : "since before the last upgrade");
    const notes = [
      seat.bot && `${seat.bot} bot`,
      seat.out && "out",
      seat.invited && "invitation not taken",
      wait?.in_battle && "in a battle",
      wait?.deadline && `${roughly(wait.deadline - now)} left`,
      wait?.reminded && `reminded ${roughly(now - wait.reminded)} ago`,
    ].filter(Boolean);
    /** @type {(label: string, spoken: string, work: () => Promise<unknown>) => HTMLElement} */
    const action = (label, spoken, work) =>
      button(label, this.#changing(work), { class: "small", "aria-label": spoken, "data-key": `${game.id} ${spoken}` });
    const remind = async () => {
      const { webhook } = await api(`/host/games/${game.id}/reminder`, { body: { seat: seat.seat } });
      toast(
        `${name} is reminded in the game's chat${webhook ? ", and by a turn notice" : ". They have no turn notices"}.`,
      );
    };
    const giveBack = () => api(`/host/games/${game.id}/bot`, { body: { seat: seat.seat, bot: null } });
    return h(
      "li",
      { "data-key": seat.seat },
      h("span", {}, name, notes.length > 0 && h("small", {}, ` · ${notes.join(" · ")}`)),
      wait && [
        h(
          "span",
          { class: "badge hot", title: wait.since && new Date(wait.since * 1000).toLocaleString() },
          `Awaited ${waited}`,
        ),
        !seat.invited && action("Remind", `Remind ${name}`, remind),
        action("Hand to a bot", `Hand to a bot: ${name}`, () => this.#handOver(game, seat)),
      ],
      !game.finished && seat.bot && seat.player && !seat.out && action("Give back", `Give back to ${name}`, giveBack),
    );
  };

  /** @type {(game: ListedGame, seat: ListedSeat) => Promise<void>} */
  #handOver = async (game, seat) => {
    let bot = "captain";
    const content = [
      h("p", {}, "The table is told. The player can take the seat back, but the bot's moves stand."),
      selectField("Bot", this.rulesets.get(game.ruleset)?.bots ?? [bot], bot, (chosen) => (bot = chosen)),
    ];
    const answer = await question(`A bot for ${seatLabel(seat)}`, content, { "Hand it over": "danger", Cancel: "" });
    if (answer === "Hand it over") await api(`/host/games/${game.id}/bot`, { body: { seat: seat.seat, bot } });
  };
}
