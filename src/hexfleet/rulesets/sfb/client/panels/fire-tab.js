// Choosing a target, with the shield that the fire will strike and its exact odds.

import { distance } from "/static/hex/hexes.js";
import { button, flexRow, histogram, mutedText, select } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { Latest } from "/static/lib/replies.js";
import { percent } from "/static/lib/words.js";
import { modesAt } from "./fire-plan.js";
import { WeaponRows } from "./weapon-rows.js";

/** @typedef {import("../types.js").Solution} Solution */

// More targets than this would take a second row of buttons, so they go in a menu.
const MOST_CHIPS = 3;

export class FireTab {
  /** @type {string | null} */
  target = null;
  /** @type {any} The answer to the `salvo` query. */
  odds = null;
  #salvoes;
  #rows = new WeaponRows(this);

  /** @param {import("./orders.js").OrdersPanel} panel */
  constructor(panel) {
    this.panel = panel;
    this.#salvoes = new Latest(panel);
  }

  #solutions() {
    return this.panel.fire.solutions(this.panel.selected);
  }

  /** The odds were for weapons that have since been armed otherwise. */
  rearmed() {
    this.odds = null;
    if (this.panel.tab === "Fire") this.refresh();
    else this.panel.redraw();
  }

  /** @param {string} id */
  #range(id) {
    const { units } = this.panel.world;
    return distance(units[this.panel.selected].at, units[id].at);
  }

  /** @param {string} id */
  #isEnemyShip(id) {
    const [{ battle }, unit] = [this.panel, this.panel.world.units[id]];
    return battle.design(unit).class === "ship" && unit.seat !== battle.seat;
  }

  /** @returns {string[]} Ships first, and then the nearest. */
  #targets() {
    const ids = new Set(
      this.#solutions().flatMap(({ modes }) => /** @type {string[]} */ (Object.values(modes).flat())),
    );
    return [...ids].toSorted(
      (a, b) => Number(this.#isEnemyShip(b)) - Number(this.#isEnemyShip(a)) || this.#range(a) - this.#range(b),
    );
  }

  nearestShip() {
    return Math.min(
      ...this.#targets()
        .filter((id) => this.#isEnemyShip(id))
        .map((id) => this.#range(id)),
    );
  }

  /** @param {string} id */
  aimAt(id) {
    const bears = this.#targets().includes(id);
    if (bears) this.target = id;
    return bears;
  }

  refresh() {
    const { selected: unit, table, fire } = this.panel;
    const targets = this.#targets();
    if (!targets.includes(this.target ?? "")) this.target = targets[0] ?? null;
    if (this.odds?.key !== `${unit} ${this.target}`) this.odds = null;
    this.panel.redraw();
    const { target } = this;
    if (!target) return this.#salvoes.drop();
    /** @param {any} odds */
    const show = (odds) => {
      this.odds = odds && { ...odds, key: `${unit} ${target}` };
      this.panel.redraw();
    };
    this.#salvoes.ask(
      () => table.query("salvo", { unit, target, fire: fire.shots, acts: JSON.parse(fire.ready.acts) }),
      show,
      () => show(null),
    );
  }

  /** @param {Solution[]} solutions These fire at the target, and the unit's other weapons do not. */
  #orderAll(solutions) {
    const [{ fire }, target] = [this.panel, this.target ?? ""];
    for (const solution of this.#solutions()) fire.order(solution, target, 0);
    // A weapon that can do nothing at this range is kept for later, unless they are all like that.
    const harmless = (/** @type {Solution} */ each) =>
      each.unit === this.panel.selected && this.odds?.means[each.mount]?.[modesAt(each, target)[0]] === 0;
    const useful = solutions.filter((solution) => !harmless(solution));
    for (const solution of useful.length ? useful : solutions) fire.order(solution, target, solution.shots);
    this.refresh();
  }

  #whyNot() {
    const { selected: unit, decision, fire, battle, world } = this.panel;
    if (decision.moment === "plot") return "Fire comes after movement, once the plot is committed.";
    if (decision.moment === "helm") return "Fire comes after movement. Step, or run until a stop.";
    if (!battle.design(world.units[unit]).weapons.length) return `${unit} has no weapons.`;
    const other = fire.ready.solutions[0]?.unit;
    return `No weapon of ${unit} is ready and bears on an enemy.${other ? ` ${other} can fire.` : ""}`;
  }

  draw() {
    const { selected: unit, battle, world, fire } = this.panel;
    const [targets, target] = [this.#targets(), this.target];
    if (!targets.length || !target) return mutedText(this.#whyNot());
    const bears = (/** @type {Solution} */ solution) => modesAt(solution, target).length > 0;
    const bearing = this.#solutions().filter(bears);
    const ship = world.units[unit];
    battle.showArcs(
      ship,
      bearing.map(({ mount }) => mount),
    );
    battle.board.paths("aim", [{ hexes: [ship.at, world.units[target].at], tone: "bad" }], "Line of fire");
    battle.overlay.aim = { unit, target, side: this.odds?.side };
    const aim = (/** @type {string} */ id) => {
      this.target = id;
      battle.showSheet(id);
      this.refresh();
    };
    const phasers = bearing.filter(({ draw }) => draw);
    const squadron = fire.ready.solutions.filter(bears);
    const named = Object.fromEntries(targets.map((id) => [id, `${id}, at range ${this.#range(id)}`]));
    /** @type {(label: string, solutions: Solution[]) => HTMLElement} */
    const preset = (label, solutions) => button(label, () => this.#orderAll(solutions), { class: "small" });
    return h(
      "div",
      { class: "sfb-fire weapon-list" },
      targets.length > MOST_CHIPS
        ? h(
            "label",
            { class: "row" },
            "Target",
            select(named, target, aim, { "aria-label": "Target", "data-key": "target" }),
          )
        : battle.chips("Target", targets, target, aim, (id) => h("small", {}, this.#range(id))),
      flexRow(
        preset("All weapons", bearing),
        phasers.length > 0 && phasers.length < bearing.length && preset("Phasers", phasers),
        squadron.length > bearing.length && preset("Every unit", squadron),
        preset("Hold fire", []),
      ),
      this.#rows.draw(bearing, target),
    );
  }

  /** The odds stay in sight beside the buttons that send the fire, however many weapons there are. */
  summary() {
    const { odds, target, panel } = this;
    if (!target || !this.#targets().length) return null;
    const chosen = panel.fire.shots.some((shot) => shot.unit === panel.selected && shot.target === target);
    const terms = odds && [
      `range ${odds.aim.range}`,
      odds.aim.passive && "passive fire control",
      odds.aim.effective !== odds.aim.range && `effective ${odds.aim.effective}`,
      odds.aim.shift && `EW shift ${odds.aim.shift > 0 ? "+" : ""}${odds.aim.shift}`,
      odds.aim.cloaked && "cloaked",
    ];
    return h(
      "div",
      { class: "sfb-odds", role: "status" },
      h(
        "div",
        {},
        h("b", {}, target),
        terms && `, ${terms.filter(Boolean).join(", ")}`,
        odds?.side > 0 &&
          h(
            "div",
            {},
            "Strikes ",
            h("b", {}, `${odds.shielded ? "shield" : "side"} #${odds.side}`),
            odds.strength ? `, ${odds.shielded ? "of" : "stopping"} ${odds.strength}` : ", which is down",
            odds.envelops && ". Hellbores seek the weakest shield",
          ),
        odds?.side > 0 &&
          chosen &&
          odds.through !== null &&
          h(
            "div",
            {},
            h("b", {}, percent(odds.through)),
            ` to get through${odds.shielded ? ", unless reinforced" : ""}`,
          ),
        chosen && odds?.risks.map((/** @type {string} */ risk) => h("div", {}, risk)),
      ),
      odds && chosen && histogram("Mean damage", odds.damage),
    );
  }
}
