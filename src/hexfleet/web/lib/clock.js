// A game's clocks, counted down from the server's time. This computer's own clock may be wrong, so it is never read.

import { classes, h } from "./dom.js";
import { counted, seatLabel } from "./words.js";

/** @typedef {import("../types.js").Summary} Summary */

export const UNITS = { day: 86_400, hour: 3600, minute: 60, second: 1 };

/**
 * As in "2 days 3 hours".
 * @param {number} seconds
 * @param {number} [most] How many units to give.
 */
export function duration(seconds, most = 2) {
  let rest = Math.ceil(seconds);
  const parts = Object.entries(UNITS).map(([unit, size]) => {
    const count = Math.floor(rest / size);
    rest %= size;
    return count ? counted(count, unit) : "";
  });
  const first = parts.findIndex(Boolean);
  const shown = parts.slice(first, first + most).filter(Boolean);
  return shown.join(" ") || "0 seconds";
}

/** @param {number} seconds As in "2 d 3 h", "3 h 20 min" or "4:05". */
function digits(seconds) {
  const whole = Math.ceil(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  return hours ? `${hours} h ${minutes} min` : `${minutes}:${String(whole % 60).padStart(2, "0")}`;
}

/** @type {(game: Summary, seat: string) => boolean} */
export const hasForfeited = (game, seat) => game.seats.some((each) => each.seat === seat && each.forfeited);

/** @typedef {{seat: string, left: number, short: boolean}} Running `short` is true from the reminder on. */

export class Countdown {
  #received = performance.now();

  /** @param {{clock: Summary["clock"], seats?: Summary["seats"]}} game A game or a battle, fresh from the server. */
  constructor({ clock, seats = [] }) {
    this.clock = clock;
    this.seats = seats;
  }

  /** @returns {Running[]} */
  running() {
    if (!this.clock) return [];
    const { seats, reminder_seconds: reminder } = this.clock;
    const now = this.clock.now + (performance.now() - this.#received) / 1000;
    return Object.entries(seats).flatMap(([seat, { deadline }]) =>
      deadline === null ? [] : [{ seat, left: Math.max(0, deadline - now), short: deadline - now <= reminder }],
    );
  }

  /** @param {(seat: string) => boolean} isOwn Gives each running clock, the player's own first, or why none runs. */
  draw(isOwn) {
    if (this.clock?.paused === "players") return h("span", {}, "The clocks start when everyone has taken their seat.");
    if (this.clock?.paused) return h("span", {}, "Nobody has moved for a long time, so the clocks have stopped.");
    const running = this.running().sort((a, b) => Number(isOwn(b.seat)) - Number(isOwn(a.seat)));
    return running.map(({ seat, left, short }) => {
      // A screen reader gets words that change once a minute at most, and a timer never speaks unasked.
      const spoken = left >= 60 ? `has ${duration(left, 1)} left` : left ? "has under a minute left" : "is out of time";
      const held = this.seats.find((each) => each.seat === seat);
      return h(
        "span",
        { class: classes("timer", isOwn(seat) && "own", short && "short"), role: "timer" },
        h("span", {}, held ? seatLabel(held) : seat),
        h("b", { "aria-hidden": true }, digits(left)),
        h("span", { class: "visually-hidden" }, ` ${spoken}`),
      );
    });
  }
}
