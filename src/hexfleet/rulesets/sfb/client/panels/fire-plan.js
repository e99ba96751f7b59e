// The shots that have been ordered, kept within what each weapon and each capacitor allows.

import { toast } from "/static/lib/controls.js";
import { Latest } from "/static/lib/replies.js";

/** @typedef {import("../types.js").Shot} Shot */
/** @typedef {import("../types.js").Solution} Solution */

/** @type {(solution: Solution, mode?: string) => number[]} Its shots in a mode, and the capacitor energy of each. */
export const shotsAndDraw = (solution, mode = "standard") => solution.terms?.[mode] ?? [solution.shots, solution.draw];

/** @type {(solution: Solution, target: string) => string[]} The modes in which it can fire at the target. */
export const modesAt = ({ modes }, target) => Object.keys(modes).filter((mode) => modes[mode].includes(target));

export class FirePlan {
  /** @type {{acts: string, solutions: Solution[], capacitors: Record<string, number>}} The weapons after those activities. */
  ready;
  #weaponQueries;
  /** The activities that were last asked about. */
  #asked = "";

  /**
   * @param {import("./orders.js").OrdersPanel} panel
   * @param {() => unknown} onRearmed Called when other activities have changed what the weapons can do.
   */
  constructor(panel, onRearmed) {
    this.panel = panel;
    this.onRearmed = onRearmed;
    this.#weaponQueries = new Latest(panel);
    this.ready = this.#beforeActivities();
    /** @type {Shot[]} */
    this.shots = panel.decision.declared.filter(
      (shot) =>
        panel.world.units[shot.target] && this.#solutionOf(shot)?.modes[shot.mode ?? "standard"]?.includes(shot.target),
    );
  }

  #beforeActivities() {
    const { solutions, capacitors } = this.panel.decision;
    return { acts: "[]", solutions, capacitors };
  }

  /** @param {string} unit Its weapons that can fire now. */
  solutions(unit) {
    return this.ready.solutions.filter((solution) => solution.unit === unit);
  }

  /** @param {Shot} shot */
  #solutionOf({ unit, mount }) {
    return this.solutions(unit).find((solution) => solution.mount === mount);
  }

  /** @param {Solution} solution The shots that are ordered for it, at any target. */
  shotsOf({ unit, mount }) {
    return this.shots.filter((shot) => shot.unit === unit && shot.mount === mount);
  }

  /**
   * Reserve power and fire control change what can fire, and how well, so the engine is asked when the activities change.
   * @returns {boolean} Whether the shots agree with the activities yet.
   */
  follow() {
    const { activities, table } = this.panel;
    const acts = JSON.stringify(activities.acts);
    if (acts === this.ready.acts) this.#weaponQueries.drop();
    else if (acts !== this.#asked) {
      const ask = async () =>
        acts === "[]" ? this.#beforeActivities() : table.query("weapons", { acts: JSON.parse(acts) });
      this.#weaponQueries.ask(
        ask,
        (weapons) => this.#reorderShots({ ...weapons, acts }),
        () => this.#reorderShots({ ...this.ready, acts }),
      );
    }
    this.#asked = acts;
    return acts === this.ready.acts;
  }

  /** @param {Shot[]} shots For the weapons as they are. */
  suggest(shots) {
    Object.assign(this, { ready: this.#beforeActivities(), shots });
    this.#asked = "";
  }

  settled() {
    return this.#weaponQueries.settled();
  }

  /** @param {FirePlan["ready"]} ready Each shot is ordered again, in a new mode if its weapon's load has changed. */
  #reorderShots(ready) {
    const { battle, world } = this.panel;
    const wanted = this.shots;
    const withdrawn = new Set();
    Object.assign(this, { ready, shots: [] });
    for (const shot of wanted) {
      const { unit, mount, target } = shot;
      const solution = this.#solutionOf(shot);
      const modes = solution ? modesAt(solution, target) : [];
      const mode = modes.find((each) => each === (shot.mode ?? "standard")) ?? modes[0];
      const taken = this.shots.filter((s) => s.unit === unit && s.mount === mount && s.target === target).length;
      if (solution && mode && taken < this.most(solution, mode, target)) this.shots.push({ ...shot, mode });
      else withdrawn.add(battle.design(world.units[unit]).weapons[mount].label);
    }
    if (withdrawn.size) toast(`No longer able to fire, and so unticked: ${[...withdrawn].join(", ")}.`);
    this.onRearmed();
  }

  /**
   * How many shots it can put on the target, beside those ordered at others.
   * @param {Solution} solution
   * @param {string} mode
   * @param {string} target
   */
  most(solution, mode, target) {
    const { unit, mount } = solution;
    const [shots, draw] = shotsAndDraw(solution, mode);
    const others = this.shots.filter((shot) => shot.unit === unit && !(shot.mount === mount && shot.target === target));
    const drawOf = (/** @type {Shot} */ shot) => shotsAndDraw(this.#solutionOf(shot) ?? solution, shot.mode)[1];
    if (others.some((shot) => shot.mount === mount && drawOf(shot) !== draw)) return 0;
    const charge = this.ready.capacitors[unit] - others.reduce((sum, shot) => sum + drawOf(shot), 0);
    return Math.min(
      shots - others.filter((shot) => shot.mount === mount).length,
      draw ? Math.floor(charge / draw) : shots,
    );
  }

  /**
   * Replace a weapon's shots at the target with so many, or with as many as it can fire.
   * @param {Solution} solution
   * @param {string} target
   * @param {number} count
   */
  order(solution, target, count, mode = modesAt(solution, target)[0]) {
    const { unit, mount } = solution;
    const length = mode ? Math.min(count, this.most(solution, mode, target)) : 0;
    this.shots = [
      ...this.shots.filter((s) => !(s.unit === unit && s.mount === mount && s.target === target)),
      ...Array.from({ length }, () => ({ unit, mount, target, mode })),
    ];
  }
}
