// The voltage gauge over the board, and the ledger of the pool beside the ship sheet.

import { h, render, set } from "/static/lib/dom.js";
import { Latest } from "/static/lib/replies.js";
import { signed } from "/static/lib/words.js";
import { sheetSection } from "../sheet.js";
import { campaignOf, stateOf } from "./campaign.js";

export class Gauge {
  #element = h("div", { class: "cv-gauge" });
  #fill = h("i");
  #meter = h("div", { class: "cv-meter", role: "meter", "aria-label": "Voltage" }, this.#fill);
  #reading = h("b", { class: "cv-reading" });
  /** @type {any} */
  #campaign;

  /** @param {import("/static/types.js").Table} table */
  constructor(table) {
    this.table = table;
    table.overlay.append(this.#element);
  }

  /** @param {import("/static/types.js").Moment} moment */
  draw({ view, seat, live, signal }) {
    this.#draw(view, seat);
    const flying = Object.values(campaignOf(view).pool).flatMap((ship) => ship.flying);
    const own = flying.filter((id) => view.world.units[id]?.seat === seat);
    if (!live || view.result || !own.length) return;
    new Latest({ signal }).ask(
      () => Promise.all(own.map((unit) => this.table.query("voltage-exit", { unit }))),
      // Of a flotilla, the one that is farthest from home.
      (ways) => this.#draw(view, seat, ways.toSorted((a, b) => (b.hexes ?? 999) - (a.hexes ?? 999))[0]),
      () => {},
    );
  }

  /**
   * @param {import("../types.js").View} view
   * @param {string | null} seat
   * @param {{words: string}} [way] The engine's account of the way home.
   */
  #draw(view, seat, way) {
    const campaign = campaignOf(view);
    const { terms, players, round, first_turn: first, last_turn: last } = campaign;
    this.#campaign = campaign;
    this.#element.hidden = !players.length;
    const end = (/** @type {number} */ n) =>
      h(
        "span",
        { class: `cv-end side-${this.table.board.seats.indexOf(players[n])}` },
        `${players[n]} ${signed(n ? -terms.volts : terms.volts)}`,
      );
    const { turn } = view.world;
    const edge = players.indexOf(seat ?? "") ? "right" : "left";
    render(
      this.#element,
      h("div", { class: "cv-scale" }, end(0), this.#meter, end(1), this.#reading),
      h(
        "div",
        { class: "cv-facts" },
        h(
          "span",
          {},
          `Round ${round} of ${terms.rounds}`,
          turn >= first && `, turn ${turn - first + 1} of ${last - first + 1}`,
        ),
        h(
          "span",
          { class: !campaign.lost && "cv-no-losses" },
          `Ships lost ${Math.round(10 * campaign.lost) / 10} / ${terms.goal}`,
        ),
        way && h("span", { class: last - turn < 2 && "cv-urgent" }, `Exit ${edge}: ${way.words}`),
      ),
    );
    this.move(campaign.voltage);
  }

  /** @param {number} voltage The bar runs from the middle toward the leader's edge of the map. */
  move(voltage) {
    const { terms, players } = this.#campaign;
    const share = 50 * Math.min(1, Math.abs(voltage) / terms.volts);
    const side = this.table.board.seats.indexOf(players[voltage < 0 ? 1 : 0]);
    set(this.#fill, {
      class: `side-${side}`,
      style: { left: `${voltage < 0 ? 50 : 50 - share}%`, width: `${share}%` },
    });
    set(this.#meter, { "aria-valuemin": -terms.volts, "aria-valuemax": terms.volts, "aria-valuenow": voltage });
    this.#reading.textContent = `${signed(voltage)} V`;
  }
}

/**
 * @param {import("/static/types.js").Table} table
 * @param {import("../types.js").View} view
 */
export function ledger(table, view) {
  const { pool, players, scored, conceded } = campaignOf(view);
  const scores = players.map((seat, n) =>
    h(
      "li",
      {},
      h("b", { class: `cv-end side-${table.board.seats.indexOf(seat)}` }, `${seat}, Player ${"AB"[n]}`),
      ` has scored ${scored[seat] ?? 0}${conceded.includes(seat) ? ", and has conceded" : ""}.`,
    ),
  );
  const ships = Object.entries(pool).map(([name, ship]) =>
    h("li", {}, h("b", {}, name), ` ${ship.price} BPV, ${stateOf(ship)}. `, h("small", {}, ship.fittings.join(", "))),
  );
  return sheetSection(
    "The pool",
    ships.length ? h("ul", { class: "cv-ledger" }, scores, ships) : "Both squadrons will go into one pool.",
  );
}
