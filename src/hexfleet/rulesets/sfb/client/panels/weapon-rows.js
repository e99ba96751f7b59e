// A unit's weapons, one row for each type: a tick for the whole type, and a small one for each mount.

import { button, checkbox, select, stepper } from "/static/lib/controls.js";
import { classes, h } from "/static/lib/dom.js";
import { groupsOf } from "/static/lib/groups.js";
import { modesAt, shotsAndDraw } from "./fire-plan.js";

/**
 * @typedef {object} Gun One mount, as it stands against the target.
 * @property {import("../types.js").Solution} solution
 * @property {string} label
 * @property {string} type
 * @property {string} arc
 * @property {string[]} modes
 * @property {string} mode The one that is ordered, or that a tick would order.
 * @property {number} count The shots that are ordered at the target.
 * @property {number} most
 * @property {string} [elsewhere] Another target at which it is ordered to fire.
 * @property {number} [mean] The damage of one shot.
 */

export class WeaponRows {
  /** @type {Set<string>} The types whose ticked mounts are set one by one, each with its unit. */
  #split = new Set();
  #target = "";

  /** @param {import("./fire-tab.js").FireTab} tab */
  constructor(tab) {
    this.tab = tab;
  }

  /**
   * @param {import("../types.js").Solution[]} solutions The selected unit's that bear on the target.
   * @param {string} target
   */
  draw(solutions, target) {
    this.#target = target;
    const guns = solutions.map((solution) => this.#gun(solution));
    return h(
      "div",
      { class: "sfb-guns", onmouseleave: () => this.#showArcs(guns) },
      groupsOf(guns, (gun) => gun.type).map((alike) => this.#row(alike)),
    );
  }

  /** @type {(solution: import("../types.js").Solution) => Gun} */
  #gun(solution) {
    const [{ battle, world, fire }, target] = [this.tab.panel, this.#target];
    const { label, type, arc } = battle.design(world.units[solution.unit]).weapons[solution.mount];
    const own = fire.shotsOf(solution);
    const here = own.filter((shot) => shot.target === target);
    const modes = modesAt(solution, target);
    const wanted = own[0] && ((here[0] ?? own[0]).mode ?? "standard");
    // A capacitor that is too low for a full shot may still pay for a weaker one.
    const affordable = modes.find((each) => fire.most(solution, each, target) > 0) ?? modes[0];
    const mode = modes.includes(wanted) ? wanted : affordable;
    return {
      ...{ solution, label, type, arc, modes, mode },
      count: here.length,
      most: fire.most(solution, mode, target),
      elsewhere: own.find((shot) => shot.target !== target)?.target,
      mean: this.tab.odds?.means[solution.mount]?.[mode],
    };
  }

  /** @param {Gun[]} guns */
  #showArcs(guns) {
    const { battle, world, selected } = this.tab.panel;
    const mounts = guns.map(({ solution }) => solution.mount);
    battle.showArcs(world.units[selected], mounts);
  }

  /**
   * @param {Gun[]} guns
   * @param {number} count Of shots from each, or as many as it can fire.
   * @param {string} [mode]
   */
  #order(guns, count, mode) {
    const { fire } = this.tab.panel;
    // All are withdrawn first, so that the capacitor is shared out afresh.
    for (const { solution } of guns) fire.order(solution, this.#target, 0);
    for (const gun of guns) fire.order(gun.solution, this.#target, count, mode ?? gun.mode);
    this.tab.refresh();
  }

  /** @param {Gun[]} guns Of one type. */
  #row(guns) {
    const [{ type, label }, ticked] = [guns[0], guns.filter(({ count }) => count)];
    const free = guns.filter(({ count, most }) => !count && most > 0);
    const means = guns.flatMap(({ mean }) => mean ?? []);
    const spread = means.length ? [Math.min(...means), Math.max(...means)].map((mean) => mean.toFixed(1)) : [];
    const unusual = !ticked.length && guns.find(({ mode, most }) => most > 0 && mode !== "standard")?.mode;
    const lone = guns.length === 1;
    const tick = checkbox(
      ticked.length > 0 && !free.length,
      (on) => (on ? this.#order(free, Infinity) : this.#order(guns, 0)),
      {
        disabled: !ticked.length && !free.length,
        "aria-label": lone ? label : `Every ${type}`,
        "data-key": lone ? label : `every ${type}`,
      },
    );
    const mean = h(
      "small",
      { title: "Mean damage of one shot" },
      spread.length > 0 && `${[...new Set(spread)].join("–")} a shot`,
    );
    return h(
      "div",
      { class: classes("sfb-gun", ticked.length && "chosen"), "data-id": type },
      h("label", { onmouseenter: () => this.#showArcs(guns) }, tick, h("span", {}, type, mean)),
      h(
        "div",
        { class: "sfb-mounts" },
        groupsOf(guns, (gun) => gun.arc).map((alike) => this.#arc(alike, lone)),
        unusual && h("small", {}, unusual),
        this.#settings(ticked),
      ),
    );
  }

  /**
   * @param {Gun[]} guns Of one type and arc.
   * @param {boolean} lone Whether the row's own tick is that of its one mount.
   */
  #arc(guns, lone) {
    const [{ arc, elsewhere }] = guns;
    return h(
      "span",
      { class: "sfb-arc", onmouseenter: () => this.#showArcs(guns) },
      h("small", { title: "Its firing arc" }, arc === "360" ? "360°" : arc, lone && elsewhere && `, on ${elsewhere}`),
      !lone && guns.map((gun) => this.#mount(gun)),
    );
  }

  /** @param {Gun} gun */
  #mount(gun) {
    const { label, arc, count, most, elsewhere } = gun;
    const state = elsewhere ? `on ${elsewhere}` : most < 1 ? "with too little charge left" : `arc ${arc}`;
    const tick = checkbox(count > 0, (on) => this.#order([gun], on ? Infinity : 0), {
      disabled: most < 1,
      "aria-label": `${label}, ${state}`,
      "data-key": label,
    });
    const number = h("b", {}, label.slice(label.lastIndexOf("#") + 1));
    return h(
      "label",
      { class: "sfb-mount", title: `${label}, ${state}` },
      tick,
      number,
      elsewhere && `on ${elsewhere}`,
    );
  }

  /** @param {Gun[]} ticked Those that are set alike share their mode and their number of shots, until they are split. */
  #settings(ticked) {
    if (ticked.length < 2) return ticked.map((gun) => this.#controls([gun], gun.label));
    const [{ type, solution }] = ticked;
    const key = `${solution.unit} ${type}`;
    const looks = new Set(ticked.map(({ modes, mode, count }) => JSON.stringify([modes, mode, count])));
    if (this.#split.has(key) || looks.size > 1)
      return ticked.map((gun) => this.#controls([gun], gun.label, gun.label.slice(type.length + 1)));
    const split = () => this.tab.panel.edit(() => this.#split.add(key));
    const each = button("each", split, { class: "quiet small", "aria-label": `Set each ${type}` });
    return this.#controls(ticked, `${ticked.length} × ${type}`, "", each);
  }

  /**
   * @param {Gun[]} guns
   * @param {string} name
   * @param {string} [before]
   * @param {HTMLElement} [after]
   */
  #controls(guns, name, before, after) {
    const [{ solution, modes, mode, count, most }] = guns;
    const several = shotsAndDraw(solution, mode)[0] > 1;
    if (modes.length < 2 && !several) return mode !== "standard" && h("small", {}, before, " ", mode);
    return h(
      "span",
      { class: "sfb-setting", "data-id": name },
      before,
      modes.length > 1 &&
        select(modes, mode, (as) => this.#order(guns, Infinity, as), {
          "aria-label": `Mode of ${name}`,
          "data-key": `mode ${name}`,
        }),
      several && stepper(`shots of ${name}`, count, { max: most }, (to) => this.#order(guns, to)),
      after,
    );
  }
}
