// What became of each ship in a finished battle, and the ways to fight on with the survivors.

import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h, render, stylesheet } from "../lib/dom.js";
import { mayStartGames, startGame } from "../lib/my-games.js";
import { Latest } from "../lib/replies.js";
import { send } from "../lib/sending.js";
import { list, seatLabel, titled } from "../lib/words.js";
import { joinRematch } from "./rematch.js";

/**
 * @typedef {object} Ship From `fleets/outcome.py`.
 * @property {string} seat
 * @property {string} name
 * @property {string} design
 * @property {"active" | "escaped" | "captured" | "destroyed"} fate
 * @property {number} damage_before
 * @property {number} damage_after
 * @property {string} lost
 * @property {number} damage_dealt
 * @property {number} kills
 */

const LONGEST_LOSSES = 140;
const HEADINGS = {
  Ship: undefined,
  Fate: undefined,
  Damage: "The share of the ship that is lost",
  Dealt: "The points of damage that the ship and its craft scored",
  Kills: "The enemy ships to which it did the most damage, of those that were lost",
};

export class Fates {
  element = h("div");
  /** @type {{ships: Ship[], fresh: string[], problem: string} | undefined} */
  #battle;
  #asking = new Latest();
  #asked = false;
  #mayStart = false;

  /** @param {import("./connection.js").Connection} connection */
  constructor(connection) {
    this.connection = connection;
  }

  /** @param {import("../types.js").Status} status Of a finished game. */
  show(status) {
    this.status = status;
    if (!this.#asked) {
      this.#asked = true;
      this.#asking.ask(
        () =>
          Promise.all([
            api(`/games/${this.connection.id}/ships`),
            mayStartGames(),
            stylesheet("/static/table/fates.css"),
          ]),
        ([battle, mayStart]) => {
          this.#mayStart = mayStart;
          this.#battle = battle;
          this.show(this.status ?? status);
        },
        ({ message }) => {
          this.#asked = false;
          render(this.element, h("p", { class: "problem" }, message));
        },
      );
    }
    if (!this.#battle?.ships.length) return this.element;
    const { ships } = this.#battle;
    const tables = status.seats.map((each) => fleetTable(each.seat, ships, seatLabel(each)));
    render(this.element, h("section", { class: "fates", "aria-label": "The ships" }, this.#onward(status), tables));
    return this.element;
  }

  /** @param {import("../types.js").Status} status */
  #onward({ seat, seats, ruleset, rematch, parent, tour }) {
    if (parent || tour) return null;
    const { connection } = this;
    const { fresh = [], problem = "" } = this.#battle ?? {};
    if (problem) return h("p", { class: "muted" }, problem);
    const bots = Object.fromEntries(seats.flatMap(({ seat, bot }) => (bot ? [[seat, bot]] : [])));
    // A player's next battle keeps the same players. A watcher gets a game of their own, if they may start one.
    const fightOn = async () =>
      seat && !rematch
        ? joinRematch(connection, { survivors: true })
        : startGame({ scenario: await api(`/games/${connection.id}/survivors`), bots });
    const again = `No ship survived for ${list(fresh)}. A side with none starts again as it started this battle.`;
    return [
      h(
        "div",
        { class: "row" },
        (seat ? !rematch : this.#mayStart) &&
          button("Fight on with the survivors", () => send(fightOn), { class: "small" }),
        h("a", { class: "button small", href: `/build/${ruleset}?survivors=${connection.id}` }, "Open in the builder"),
      ),
      fresh.length > 0 && h("p", { class: "muted" }, again),
    ];
  }
}

/** @param {number} share A ship that has any damage, or anything left, never rounds to none. */
const percent = (share) =>
  `${share > 0 && share < 1 ? Math.min(99, Math.max(1, Math.round(100 * share))) : 100 * share}%`;

/** @param {string} lost A long list is folded, so that the other ships stay in sight. */
function losses(lost) {
  const words = h("small", {}, `Lost: ${lost}.`);
  return lost.length > LONGEST_LOSSES ? h("details", {}, h("summary", {}, "What it lost"), words) : words;
}

/** @type {(seat: string, ships: Ship[], caption: string) => HTMLElement | false} */
export function fleetTable(seat, ships, caption) {
  const own = ships.filter((ship) => ship.seat === seat);
  const head = Object.entries(HEADINGS).map(([text, title]) => h("th", { scope: "col", title }, text));
  const rows = own.map(({ name, design, fate, damage_before: before, damage_after: after, lost, ...ship }) =>
    h(
      "tbody",
      { class: fate },
      h(
        "tr",
        {},
        h("th", { scope: "row" }, name, name !== design && h("small", {}, design)),
        h("td", {}, titled(fate)),
        h("td", {}, percent(after), before > 0 && h("small", {}, `from ${percent(before)}`)),
        h("td", {}, ship.damage_dealt),
        h("td", {}, ship.kills),
      ),
      lost && h("tr", {}, h("td", { colspan: 5 }, losses(lost))),
    ),
  );
  return own.length > 0 && h("table", {}, h("caption", {}, caption), h("thead", {}, h("tr", {}, head)), rows);
}
