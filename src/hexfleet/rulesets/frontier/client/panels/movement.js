// Sending flotillas: pick a system, see where its ships can go and their chances there, and pick a destination.

import { actions, button, checkField } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { percent, titled } from "/static/lib/words.js";
import { tally, total } from "../pieces.js";
import { SELECTED } from "../star-map.js";
import { Panel } from "./panel.js";
import { picker } from "./picker.js";

/** @typedef {import("../pieces.js").Force} Force */
/** @typedef {Record<string, import("../star-map.js").Mark>} Marks */
/** @typedef {{path: string[], chance: number | null, exact?: boolean}} Destination */
/** @typedef {{origin: string, pieces: Force, psi: string[], must_take: string[], destinations: Record<string, Destination>}} Flotilla */

/** @param {{chance: number | null, exact?: boolean}} odds */
export const chanceText = ({ chance, exact }) => (chance === null ? "" : `${exact ? "" : "≈"}${percent(chance)}`);

/** @type {(chance: string) => import("../star-map.js").Mark} */
export const battleMark = (chance) => ({ kind: "hostile", meaning: "Battle, and chance to win", label: chance });

const END = { type: "move", done: true };

export class MovementPanel extends Panel {
  /** @type {Flotilla | null} */
  #flotilla = null;
  /** @type {Record<string, {chance: number, exact: boolean}>} */
  #battles = {};
  /** @type {any[] | null} */
  #suggested = null;
  /** For the selected flotilla, or for the captain's moves. */
  #reaches = this.latest();
  /** Whether a system has been picked, and where its ships can go is not yet known. */
  #opening = false;
  /** @type {Record<string, boolean>} The weapons that the player has ticked or unticked. The engine decides the rest. */
  #ticks = {};

  open() {
    const { flotilla, suggestion } = this.kept ?? {};
    this.#drawIdle();
    if (flotilla) this.#choose(flotilla.origin, flotilla.pieces, flotilla.ticks ?? {});
    if (suggestion) this.suggest(suggestion);
    return this.latest().ask(
      () => this.table.query("battles").catch(() => ({})),
      (battles) => {
        this.#battles = battles;
        if (!this.#flotilla && !this.#suggested && !this.#opening) this.#drawIdle();
      },
    );
  }

  /** @param {string} name */
  pick(name) {
    const flotilla = this.#flotilla;
    const ready = this.decision.ready[name];
    if (this.#opening) this.#reaches.settled().then(() => !this.#opening && this.pick(name));
    else if (flotilla?.destinations[name]) {
      const order = () => {
        const { origin, pieces, psi } = this.#flotilla ?? flotilla;
        return { type: "move", orders: [{ origin, to: name, pieces, psi }] };
      };
      this.table.act(this.#reaches.settled().then(order));
    } else if (ready && name !== flotilla?.origin) {
      // Fortresses and Monitors would slow the rest, so they start left out.
      const swift = this.pieces.only(ready, (piece) => !piece.no_retreat);
      this.#choose(name, total(swift) ? swift : ready, {});
    } else {
      this.cancel();
      return name === flotilla?.origin;
    }
    return true;
  }

  /** @param {string | null} name */
  hover(name) {
    const path = name && this.#flotilla?.destinations[name]?.path;
    if (this.#flotilla) this.map.showRoutes(path ? [path] : []);
  }

  cancel() {
    this.#flotilla = this.#suggested = null;
    this.#opening = false;
    this.#reaches.drop();
    this.#drawIdle();
  }

  /** @param {any} action */
  suggest(action) {
    /** @type {any[]} */
    const orders = action.orders ?? [];
    this.cancel();
    this.#showJumps(orders);
    this.table.keep({ suggestion: action });
    this.table.preview(action);
    this.table.prompt(
      orders.length ? "Make the captain's moves, or cancel them." : "The captain would end your movement here.",
      "movement",
    );
    this.show(
      orders.map(({ origin, to, pieces, psi = [] }) =>
        h("div", { class: "pick chosen" }, `${origin} → ${to}`, this.pieces.strip({ ...pieces, ...tally(psi) })),
      ),
      actions(
        button("Cancel", () => this.cancel()),
        orders.length > 0 && button("Make them", () => this.table.act({ ...action, done: false })),
        button(orders.length ? "Make them and end" : "End movement", () => this.table.act(action), {
          class: "primary",
        }),
      ),
    );
  }

  /** @param {any[]} orders Each is drawn along the jump lines that it would take. */
  #showJumps(orders) {
    this.#suggested = orders;
    /** @param {any} order */
    const route = async ({ origin, to, pieces, psi = [] }) => {
      const reach = await this.table.query("reach", { origin, pieces, psi }).catch(() => null);
      return reach?.destinations[to]?.path ?? [origin, to];
    };
    return this.#reaches.ask(
      () => Promise.all(orders.map(route)),
      (routes) => this.map.showRoutes(routes),
    );
  }

  /** @param {string} name */
  #weaponsAt(name) {
    return Object.keys(this.decision.psi).filter((weapon) => this.decision.psi[weapon] === name);
  }

  /**
   * @param {string} origin
   * @param {Force} pieces
   * @param {Record<string, boolean>} ticks
   */
  #choose(origin, pieces, ticks = this.#ticks) {
    this.#ticks = ticks;
    /** @param {Flotilla} flotilla */
    const take = (flotilla) => {
      [this.#flotilla, this.#opening] = [flotilla, false];
      this.#drawFlotilla(flotilla);
    };
    this.table.keep({ flotilla: { origin, pieces, ticks } });
    // Shown at once, so that the next click counts on from this one.
    const shown = this.#flotilla;
    if (shown?.origin === origin) {
      take({
        ...shown,
        pieces,
        psi: this.#weaponsAt(origin).filter((each) => ticks[each] ?? shown.psi.includes(each)),
      });
    } else this.#opening = true;
    return this.#reaches.ask(
      () => this.table.query("reach", { origin, pieces, ticks }),
      (reach) => take({ origin, ...reach }),
      (error) => {
        this.cancel();
        throw error;
      },
    );
  }

  #end(primary = true) {
    const count = Object.keys(this.#battles).length;
    const label = count ? `End movement and fight ${count === 1 ? "1 battle" : `${count} battles`}` : "End movement";
    return button(label, () => this.table.act(END), {
      class: primary && "primary",
      "data-key": "end",
    });
  }

  #drawIdle() {
    /** @type {[string, Force][]} */
    const ready = Object.entries(this.decision.ready);
    /** @type {Marks} */
    const marks = Object.fromEntries(ready.map(([name]) => [name, { kind: "ready", meaning: "Can move" }]));
    for (const [name, odds] of Object.entries(this.#battles)) marks[name] = battleMark(chanceText(odds));
    this.map.mark(marks);
    this.map.showRoutes([]);
    this.table.prompt(
      ready.length
        ? "Pick a ringed system to move its ships, or end your movement."
        : "Nothing is left to move, so end your movement.",
      "movement",
    );
    // Counted as on the map, where a Fortress is no part of the fleet.
    const ships = (/** @type {Force} */ force) => total(this.pieces.fleet(force));
    const origins = ready
      .sort(([, a], [, b]) => ships(b) - ships(a))
      .map(([name, force]) => {
        const shown = ships(force) ? this.pieces.fleet(force) : force;
        const size = h("b", {}, this.pieces.icon(this.pieces.sorted(shown)[0]), total(shown));
        const look = { class: "small", "data-key": `From ${name}`, title: this.pieces.words(force) };
        return button(
          [h("span", {}, h("span", { class: "visually-hidden" }, "From "), name), size],
          () => this.pick(name),
          look,
        );
      });
    this.table.keep(null);
    this.table.preview(END);
    this.show(h("div", { class: "menu origins" }, origins), actions(this.#end()));
  }

  /** @param {Flotilla} flotilla */
  #drawFlotilla({ origin, pieces: chosen, psi, must_take: bound, destinations }) {
    const { pieces } = this;
    const ready = this.decision.ready[origin];
    /** @type {Marks} */
    const marks = { [origin]: SELECTED };
    for (const [name, to] of Object.entries(destinations)) {
      const label = chanceText(to);
      marks[name] = label
        ? { kind: "hostile", meaning: "Attack, and chance to win", label }
        : { kind: "open", meaning: "Can go here" };
    }
    this.map.mark(marks);
    this.map.frame(Object.keys(marks));
    const reachable = Object.entries(destinations).sort(([, a], [, b]) => (b.chance ?? -1) - (a.chance ?? -1));
    this.table.prompt(
      reachable.length
        ? `Pick a ringed system to send these from ${origin}.`
        : `Choose pieces that can leave ${origin}.`,
      "movement",
    );

    /** @param {string} key */
    const note = (key) =>
      `${pieces.die(key, true)} / ${pieces.die(key, false)} · ${pieces.of(key).move ? `move ${pieces.of(key).move}` : "carried"}${pieces.of(key).picket ? " · picket" : ""}`;
    const weapons = this.#weaponsAt(origin);
    const cargo = weapons.map((weapon) => {
      const [goes, forced] = [psi.includes(weapon), bound.includes(weapon)];
      const carry = (/** @type {boolean} */ taken) => this.#choose(origin, chosen, { ...this.#ticks, [weapon]: taken });
      const fate = forced ? "Goes, since no ship stays to hold it" : goes ? "Goes with them" : `Stays at ${origin}`;
      return checkField(pieces.label(weapon, fate), goes, carry, { "data-key": weapon, disabled: forced });
    });
    const waits = weapons.flatMap((weapon) =>
      (this.decision.hosts[weapon] ?? []).map((/** @type {string} */ host) =>
        button(`Wait for the ${titled(host)}`, () => this.table.act({ type: "wait", weapon, host }), {
          class: "small",
        }),
      ),
    );
    // There is no order until a destination is picked, which sends it.
    this.table.preview(null);
    this.show(
      h(
        "h2",
        { class: "purse" },
        origin,
        button("All", () => this.#choose(origin, ready), { class: "small" }),
        button("None", () => this.#choose(origin, {}), { class: "small" }),
      ),
      // Above the destinations, so that nothing goes unseen.
      cargo,
      h(
        "div",
        { class: "row destinations" },
        reachable.map(([name, to]) =>
          button(`${name} ${chanceText(to)}`.trim(), () => this.pick(name), {
            "data-key": `to ${name}`,
            class: to.chance === null ? "small" : "small danger",
          }),
        ),
        waits,
      ),
      picker(pieces, ready, chosen, note, (force) => this.#choose(origin, force)),
      actions(
        button("Cancel", () => this.cancel()),
        this.#end(false),
      ),
    );
  }
}
