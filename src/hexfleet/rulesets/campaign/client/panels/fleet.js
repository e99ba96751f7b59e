// Commanding one fleet: which ships sail, where to, and what they do there.

import { button, checkbox, checkField, flexRow, mutedText, selectField, stepper } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { Latest } from "/static/lib/replies.js";
import { counted, percent } from "/static/lib/words.js";
import { unitIcon } from "../art.js";
import { fleetOrderWords, TASKS } from "../order-draft.js";
import { conditionWords, entry, figures, hullBar, options, section } from "../parts.js";

export class FleetCommand {
  /** @type {any} The engine's account of these ships. */
  #about;
  /** @type {Map<string, any>} By system, the odds against the enemies last seen there. */
  #odds = new Map();
  /** @type {{tasks: string[], forts?: number, breach_turns?: number | null}} What it can do at its destination. */
  #there = { tasks: [] };
  #questions;

  /**
   * @param {import("./orders.js").OrdersPanel} panel
   * @param {string[]} units
   */
  constructor(panel, units) {
    this.panel = panel;
    this.units = units;
    this.at = panel.system;
    /** Whether the next system that is picked is its destination. */
    this.picking = true;
    this.#questions = new Latest({ signal: panel.scene.signal });
    this.#ask(true);
  }

  get order() {
    return this.panel.draft.fleetOf(this.units[0]);
  }

  /** @param {string} to */
  #course(to) {
    const embarking = this.units.some((unit) => this.panel.draft.get("embark", unit));
    const mass = Boolean(this.order?.mass_drivers);
    return this.panel.scene.table.query("course", { units: this.units, to, embarking, mass_drivers: mass });
  }

  /** @param {boolean} [framing] Whether to bring all that it can reach into sight. */
  #ask(framing) {
    const { panel, units } = this;
    const { table, map } = panel.scene;
    const to = this.order?.to || this.at;
    const question = async () => {
      const [about, course] = await Promise.all([table.query("reach", { units }), this.#course(to)]);
      const guarded = [...new Set([...Object.keys(about.reach), to])].filter((name) => panel.known.hostile(name));
      const odds = await Promise.all(guarded.map((system) => table.query("odds", { units, system })));
      return { about, course, odds: new Map(guarded.map((name, n) => [name, odds[n]])) };
    };
    this.#questions.ask(question, ({ about, course, odds }) => {
      [this.#about, this.#there, this.#odds] = [about, course, odds];
      if (panel.command !== this) return;
      if (framing) map.frame([this.at, ...Object.keys(about.reach)]);
      panel.draw();
    });
  }

  /** @param {string | null} name The way there, if it takes one turn. */
  wayTo(name) {
    return new Map(Object.entries(this.#about?.reach ?? {})).get(name ?? "");
  }

  /** @param {string} name The engine offers the task that such a fleet most likely has there. */
  sendTo(name) {
    const { panel, units } = this;
    this.picking = false;
    panel.edits.add(async () => {
      const { task } = await this.#course(name);
      const mass = this.order?.mass_drivers;
      panel.draft.assign({ units, to: name === this.at ? "" : name, task, mass_drivers: mass });
      this.#ask();
      panel.scene.map.frame([this.at, name]);
      panel.draw();
    });
  }

  /** @param {Partial<import("../order-draft.js").FleetOrder>} change */
  #amend(change) {
    this.picking = false;
    this.panel.change(() => this.panel.draft.assign({ ...this.order, ...change, units: this.units }));
  }

  /** @param {string[]} units Those that leave the fleet lose its orders, and those that join take them. */
  #muster(units) {
    const { draft } = this.panel;
    const order = this.order && { ...this.order };
    draft.release([...this.units, ...units]);
    this.units = units;
    if (order) draft.assign({ ...order, units });
    this.#ask();
    this.panel.draw();
  }

  /** @returns {[string, import("../star-map.js").Mark][]} */
  marks() {
    const { known } = this.panel;
    return Object.keys((this.picking && this.#about?.reach) || {}).map((name) => {
      const odds = this.#odds.get(name);
      const label = odds ? `${percent(odds.chance)} to win` : known.supply.has(name) ? "" : "No supply";
      return [
        name,
        odds
          ? { kind: "hostile", meaning: "Enemy in reach", label }
          : { kind: "open", meaning: "In reach this turn", label },
      ];
    });
  }

  pane() {
    const { panel, order, at } = this;
    const [about, task] = [this.#about, order?.task ?? "hold"];
    const names = [...panel.known.systems.keys()].filter((name) => name !== at).sort();
    // The prefix keeps a name that is a number in its place.
    const places = {
      "": `Stay at ${at}`,
      ...Object.fromEntries(names.map((name) => [`>${name}`, this.wayTo(name) ? `${name} (this turn)` : name])),
    };
    const tasks = Object.fromEntries([...new Set([...this.#there.tasks, task])].map((each) => [each, TASKS[each][0]]));
    const boarding = this.units.reduce((sum, unit) => sum + (panel.draft.get("embark", unit) ?? 0), 0);
    const armed = this.units.some((unit) => panel.decision.units[unit].mass_drivers);
    return [
      h("h2", {}, `Fleet at ${at}`),
      selectField("Destination", places, order?.to ? `>${order.to}` : "", (name) => this.sendTo(name.slice(1) || at)),
      about?.refusal && h("p", { class: "refused" }, about.refusal.text),
      order && panel.refusal("fleets", panel.draft.orders.fleets.indexOf(order)),
      order?.to &&
        (Boolean(order.via?.length) || !this.wayTo(order.to)) &&
        selectField(
          "By way of",
          { ...places, "": "The quickest lanes" },
          order.via?.length ? `>${order.via[0]}` : "",
          (name) => this.#amend({ via: name ? [name.slice(1)] : [] }),
        ),
      this.#voyage(),
      Object.keys(tasks).length > 1 && [
        options("Task", tasks, task, (chosen) => this.#amend({ task: chosen })),
        mutedText(TASKS[task][1]),
      ],
      armed &&
        ["bombard", "invade", "raze"].includes(task) &&
        checkField("Use Mass Drivers", Boolean(order?.mass_drivers), (on) => [
          this.#amend({ mass_drivers: on }),
          this.#ask(),
        ]),
      ["bombard", "invade"].includes(task) && this.#siege(),
      flexRow(
        !this.picking && button("Pick on the map", () => panel.change(() => (this.picking = true)), { class: "small" }),
        order &&
          button("Cancel its orders", () => [this.#amend({ to: "", via: [], task: "hold" }), this.#ask()], {
            class: "small",
          }),
      ),
      this.#ships(),
      about &&
        figures({
          Strength: about.strength,
          Bombardment: about.bombardment,
          Troops: about.berths > 0 && `${about.troops + boarding}/${about.berths}`,
        }),
    ];
  }

  /** How long the forts at its destination will stand, as they were last seen. */
  #siege() {
    const { forts, breach_turns: turns } = this.#there;
    if (!forts) return null;
    const words = turns
      ? `These ships bring Fortification ${forts} down in ${counted(turns, "turn")} of bombardment, if they are in supply and no enemy warship or base is there.`
      : `These ships are too weak to bring Fortification ${forts} down.`;
    return h("p", { class: "tip siege" }, words);
  }

  /** When it arrives, and what it may meet. */
  #voyage() {
    const { budget, draft, known } = this.panel;
    const { order } = this;
    if (!order?.to) return null;
    const [legs, odds] = [budget?.legs[draft.orders.fleets.indexOf(order)], this.#odds.get(order.to)];
    return h(
      "p",
      { class: "tip voyage" },
      legs &&
        (legs.length > 1
          ? `It takes ${legs.length} turns, and reaches ${legs[0].at(-1)} in this one. `
          : "It arrives in this turn. "),
      !known.supply.has(order.to) && `${order.to} is out of supply. `,
      odds && [
        h("b", {}, `${percent(odds.chance)} to win`),
        ` by quick combat, against the forces seen in turn ${odds.seen}.`,
      ],
    );
  }

  #ships() {
    const { known, draft, decision } = this.panel;
    const here = known.unitsAt(this.at).filter((unit) => !known.design(unit).figures.is_base);
    const rows = here.map((unit) => {
      const { id } = unit;
      const [sails, elsewhere, { berths }] = [this.units.includes(id), draft.fleetOf(id), decision.units[id]];
      /** @param {boolean} on */
      const tick = (on) => this.#muster(on ? [...this.units, id] : this.units.filter((each) => each !== id));
      const box = checkbox(sails, tick, { "data-key": `sails ${id}`, disabled: sails && this.units.length === 1 });
      const notes = [
        unit.design,
        conditionWords(unit),
        draft.orders.repairs.includes(id) && "to be repaired",
        !sails && elsewhere && fleetOrderWords(elsewhere),
      ];
      const about = notes.filter(Boolean).join(" · ");
      return [
        h(
          "label",
          { class: "muster" },
          box,
          entry(unitIcon(known.design(unit), unit.seat), unit.name, about, hullBar(unit)),
        ),
        sails && berths > 0 && embarking(this.panel, unit),
      ];
    });
    const all =
      here.length > this.units.length &&
      button("Take all", () => this.#muster(here.map(({ id }) => id)), { class: "small" });
    return section([`${counted(this.units.length, "ship")} of ${here.length}`, all], rows);
  }
}

/** @type {(panel: import("./orders.js").OrdersPanel, unit: any) => import("/static/lib/dom.js").Child} */
export function embarking(panel, { id, name }) {
  const { draft, decision } = panel;
  const control = stepper(
    `troops aboard ${name}`,
    draft.get("embark", id) ?? 0,
    { max: decision.units[id].berths },
    (count) => panel.change(() => draft.put("embark", id, count)),
  );
  return [
    h("div", { class: "aside" }, `Embark troops, at ${decision.troop_price} each`, control),
    panel.refusal("embark", id),
  ];
}
