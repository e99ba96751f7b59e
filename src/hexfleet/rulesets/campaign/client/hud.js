// What lies over the map: the budget, and each empire's share of the output.

import { classes, h, render } from "/static/lib/dom.js";
import { seatBadge, tone } from "./art.js";

/** @typedef {import("./knowledge.js").Knowledge} Knowledge */

/** @type {(label: string, value: string | number, kind?: string | false) => HTMLElement} */
const figure = (label, value, kind) => h("div", { class: classes(kind) }, h("dt", {}, label), h("dd", {}, value));

/** @param {{output?: number, trade?: number, upkeep?: number}} accounts */
export const net = ({ output = 0, trade = 0, upkeep = 0 }) => output + trade - upkeep;

/** @param {number} amount */
export const signed = (amount) => (amount < 0 ? `−${-amount}` : `+${amount}`);

/** @param {Knowledge} known Each empire's part of all output, in percent, rounded down as a winning share is. */
export function shares({ board, view }) {
  const all = Object.values(view.standings).reduce((sum, output) => sum + output, 0);
  /** @type {string[]} */
  const seats = board.seats;
  return seats.map((seat) => {
    const output = view.standings[seat] ?? 0;
    return { seat, output, share: Math.floor((100 * output) / (all || 1)) };
  });
}

export class Hud {
  #strip = h("div", { class: "hud" });

  /** @param {HTMLElement} overlay */
  constructor(overlay) {
    overlay.append(this.#strip);
  }

  /**
   * @param {Knowledge} known
   * @param {any} [budget] Of the orders that are being given.
   */
  draw(known, budget) {
    const { empire, board, view } = known;
    const running = shares(known).filter(({ output }) => output);
    const income = empire && net(budget?.next ?? empire.accounts);
    render(
      this.#strip,
      empire &&
        h(
          "dl",
          { class: "budget", "aria-label": "Budget" },
          figure("Treasury", empire.treasury),
          budget && figure("Spent", budget.spent),
          budget && figure("Left", budget.left, "left"),
          figure(budget ? "Next turn" : "Income", signed(income), income < 0 && "short"),
        ),
      h(
        "div",
        { class: "race" },
        h(
          "div",
          {},
          h("small", { class: "what" }, "Output"),
          running.map(({ seat, share }) =>
            h("span", { title: `${seat}'s share of all output, rounded down` }, seatBadge(seat), `${share}%`),
          ),
          h(
            "small",
            { class: "goal" },
            board.winning_share > 0 && `Reach ${board.winning_share}% to win · `,
            `Turn ${view.turn} of ${board.turns}`,
          ),
        ),
        h(
          "div",
          { class: "meter" },
          running.map(({ seat, output }) => h("i", { class: tone(seat), style: { flex: output } })),
        ),
      ),
    );
  }
}
