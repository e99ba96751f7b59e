// The End phase: launches, sensor locks, sunbursts and boarding.

import { label, labelled } from "/static/hex/hexes.js";
import { actions, button, mutedText, selectField, stepper } from "/static/lib/controls.js";
import { h, render } from "/static/lib/dom.js";
import { percent, titled } from "/static/lib/words.js";
import { DraftPanel } from "./panel.js";

/** @typedef {{launch: string[], lock: string, sunburst: string, board: string, squads: number}} Task */

/**
 * @typedef {{ship: string, flights: Record<string, number>, launches: number, locks: string[], sunbursts: string[],
 *   boardable: string[], squads: number}} Duties What a ship may do.
 */
/** @typedef {{ships: Duties[]}} Decision */

/** @extends {DraftPanel<Record<string, Task>, Decision>} */
export class EndPhasePanel extends DraftPanel {
  units() {
    return this.decision.ships.map(({ ship }) => ship);
  }

  /** @param {{tasks?: {ship: string}[]}} action */
  fromAction({ tasks = [] }) {
    const given = (/** @type {string} */ id) => tasks.find(({ ship }) => ship === id);
    return Object.fromEntries(
      this.units().map((ship) => [
        ship,
        { ship, launch: [], lock: "", sunburst: "", board: "", squads: 0, ...given(ship) },
      ]),
    );
  }

  targeted() {
    return Object.values(this.draft).flatMap(({ lock, board }) => [lock, board]);
  }

  #duties() {
    return this.decision.ships[this.units().indexOf(this.selected)];
  }

  inSight() {
    return this.selected ? [...super.inSight(), ...this.#duties().sunbursts.map(labelled)] : [];
  }

  #instruction() {
    const can = this.#duties();
    const choices = [
      Object.keys(can.flights).length > 0 && "choose the flights to launch",
      can.locks.length > 0 && "choose an enemy to lock on",
      can.boardable.length > 0 && "choose an enemy to board",
      can.sunbursts.length > 0 && "pick a dotted hex for a sunburst",
    ].filter(Boolean);
    return `End phase for ${this.subject}: ${choices.length === 1 ? choices[0] : "choose its tasks below"}.`;
  }

  /** @type {DraftPanel<unknown>["pick"]} */
  pickForDraft(hex, id) {
    if (super.pickForDraft(hex, id)) return true;
    const [can, task] = [this.#duties(), this.draft[this.selected]];
    if (id && can.boardable.includes(id))
      this.edit(() => Object.assign(task, { board: id, squads: task.squads || can.squads }));
    else if (id && can.locks.includes(id)) this.edit(() => (task.lock = id));
    else if (can.sunbursts.includes(label(hex)))
      this.edit(() => (task.sunburst = task.sunburst === label(hex) ? "" : label(hex)));
    return false;
  }

  action() {
    return { type: "tasks", tasks: Object.values(this.draft) };
  }

  async prepare() {
    const { battle, selected, draft } = this;
    const [can, task] = [this.#duties(), draft[selected]];
    const chances = can.locks.length ? await this.ask("locks", { unit: selected }) : {};
    const boarding =
      task.board && (await this.ask("boarding", { ship: selected, board: task.board, squads: task.squads }));
    /** @type {(name: string, control: import("/static/lib/dom.js").Child) => HTMLElement} */
    const line = (name, control) => h("div", { class: "field" }, h("span", {}, name), control);
    /** @type {(ids: string[], note: (id: string) => string) => Record<string, string>} */
    const named = (ids, note) => ({
      "": "Nobody",
      ...Object.fromEntries(ids.map((id) => [id, battle.name(id) + note(id)])),
    });
    const launches = () =>
      Object.entries(can.flights).map(([kind, aboard]) => {
        const others = task.launch.filter((each) => each !== kind);
        const { name } = battle.fixed.craft[kind];
        const max = Math.min(aboard, can.launches - others.length);
        const change = (/** @type {number} */ n) =>
          this.edit(() => (task.launch = [...others, ...Array(n).fill(kind)]));
        return line(
          `${titled(name)} (${aboard} aboard)`,
          stepper(`flights of ${name}`, task.launch.length - others.length, { max }, change),
        );
      });
    const board = (/** @type {string} */ id) =>
      this.edit(() => Object.assign(task, { board: id, squads: id ? can.squads : 0 }));
    const summary = (/** @type {string} */ id) =>
      [
        draft[id].launch.length && "launch",
        draft[id].lock && "lock",
        draft[id].sunburst && "sunburst",
        draft[id].board && "board",
      ]
        .filter(Boolean)
        .join(", ");
    return () => {
      this.board.highlight("reach", can.sunbursts.map(labelled), "good dots", "Can light a sunburst");
      const lit = Object.values(draft).flatMap(({ sunburst }) => (sunburst ? [labelled(sunburst)] : []));
      this.board.highlight("targets", lit, "gold outline", "New sunburst");
      this.table.prompt(this.#instruction(), "end-phase", "The captain's choices are filled in.");
      render(
        this.table.orders,
        this.chips((id) => h("small", {}, summary(id))),
        Object.keys(can.flights).length > 0 && [h("h3", {}, `Launch up to ${can.launches}`), launches()],
        can.locks.length > 0 &&
          selectField(
            "Sensor lock on",
            named(can.locks, (id) => ` (${percent(chances[id])})`),
            task.lock,
            (id) => this.edit(() => (task.lock = id)),
          ),
        can.boardable.length > 0 &&
          selectField(
            "Board",
            named(can.boardable, () => ""),
            task.board,
            board,
          ),
        task.board &&
          line(
            "Squads",
            stepper("squads", task.squads, { min: 1, max: can.squads }, (n) => this.edit(() => (task.squads = n))),
          ),
        boarding &&
          mutedText(
            `${boarding.mean.toFixed(1)} get past security on average, and the chance that none does is ${percent(boarding.none)}.`,
          ),
        can.sunbursts.length > 0 &&
          line(
            "Sunburst",
            task.sunburst
              ? button(`In ${task.sunburst} ✕`, () => this.edit(() => (task.sunburst = "")), { class: "small" })
              : h("small", {}, "Pick a dotted hex to light one."),
          ),
        actions(this.confirm("End the turn")),
      );
    };
  }
}
