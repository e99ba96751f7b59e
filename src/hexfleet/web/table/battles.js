// The ways from a campaign to its battles on the board, and back.

import { api, isTokenRefused } from "../lib/api.js";
import { Countdown } from "../lib/clock.js";
import { dialog, mutedText } from "../lib/controls.js";
import { classes, h, render } from "../lib/dom.js";
import { myGame } from "../lib/my-games.js";
import { Latest } from "../lib/replies.js";
import { list, seatLabel } from "../lib/words.js";

/** @typedef {import("../types.js").Summary} Summary */
/**
 * @typedef {{id: string, title: string, seat: string | null, open: boolean, waiting: string[], your_move: boolean,
 *   sides: {seat: string, player: string | null}[], clock: Summary["clock"], held?: string[]}} Battle `held` are all of this browser's seats in it.
 */

// A move in a battle changes nothing in its campaign, so the campaign's stream does not tell of it.
const REFRESH_MILLISECONDS = 4000;

/**
 * The battles that a game is waiting for, as far as this browser's seats may know of them.
 * @param {Summary} game
 */
export async function openBattles({ id, finished, waiting }) {
  if (finished || waiting.length) return [];
  /** @type {Map<string, Battle>} */
  const found = new Map();
  for (const token of Object.values(myGame(id).tokens)) {
    /** @type {{battles: Battle[]}} */
    const { battles } = await api(`/games/${id}/battles`, { token }).catch((error) => {
      if (!isTokenRefused(error)) throw error;
      return { battles: [] };
    });
    for (const battle of battles.filter(({ open }) => open)) {
      const before = found.get(battle.id);
      const held = [...(before?.held ?? []), ...(battle.seat ? [battle.seat] : [])];
      found.set(battle.id, { ...(before?.seat && !battle.your_move ? before : battle), held });
    }
  }
  return [...found.values()];
}

/** What the orders panel shows while a game waits for battles. */
export class OpenBattles {
  #element = h("div");
  #latest = new Latest();
  /** @type {Summary | undefined} */
  #game;
  /** Draws the list again, with the time that is now left. */
  #tick = () => {};

  /** @param {() => void} looked Called after each look, since it may now be the player's move. */
  constructor(looked) {
    setInterval(() => {
      if (document.hidden || !this.#game || this.#game.finished || this.#game.waiting.length) return;
      this.update(this.#game);
      looked();
    }, REFRESH_MILLISECONDS);
    setInterval(() => document.hidden || this.#tick(), 1000);
  }

  show() {
    return this.#element;
  }

  /** @param {Summary} game */
  update(game) {
    this.#game = game;
    const elsewhere =
      !game.finished && !game.waiting.length && mutedText("There is nothing for you to fight just now.");
    this.#latest.ask(
      () => openBattles(game),
      (battles) => {
        const countdowns = battles.map((battle) => new Countdown(battle));
        const draw = () => render(this.#element, battles.length ? battleList(battles, countdowns) : elsewhere);
        this.#tick = battles.some(({ clock }) => clock) ? draw : () => {};
        draw();
      },
      () => {},
    );
  }
}

/** @param {import("./connection.js").Connection} connection */
export async function showBattles(connection) {
  const { battles } = await connection.call("/battles");
  dialog("Battles on the board", battleList(battles.reverse()));
}

/**
 * @param {Battle[]} battles
 * @param {Countdown[]} [countdowns] One for each.
 */
function battleList(battles, countdowns = []) {
  const rows = battles.map(({ id, title, seat, open, sides, waiting, your_move: mine, held = [] }, n) => {
    const times = countdowns[n]?.draw((each) => held.includes(each));
    const awaited = waiting.map((name) =>
      seatLabel(sides.find((side) => side.seat === name) ?? { seat: name, player: null }),
    );
    const state = mine ? "Your move" : waiting.length ? `Waiting for ${list(awaited)}` : "Over";
    const who = sides.length > 1 && h("small", {}, sides.map(seatLabel).join(" against "));
    const label = open ? (seat ? "Go to the battle" : "Watch") : "Replay";
    return h(
      "li",
      { "data-key": id },
      h("div", {}, h("strong", {}, title), who, h("small", {}, state), h("div", { class: "battle-clocks" }, times)),
      h("a", { class: classes("button", mine && "primary"), href: `/games/${id}` }, label),
    );
  });
  return h("ul", { class: "battle-list", "aria-label": "Battles" }, rows);
}

/** @type {(parent: {id: string}, look?: string) => HTMLElement} */
export const backToMap = ({ id }, look = "primary") =>
  h("a", { class: `button ${look}`, href: `/games/${id}` }, "Back to the map");
