// Choosing a target for the Red or Black weapon.

import { actions, button, flexRow } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { percent } from "/static/lib/words.js";
import { Panel } from "./panel.js";

/** @typedef {{system: string, key: string, defence: number, chance: number}} Target */

export class StrikePanel extends Panel {
  #weapon = Object.keys(this.decision.targets)[0];
  /** @type {Target | undefined} */
  #target;

  /** @returns {Target[]} */
  get #targets() {
    return this.decision.targets[this.#weapon];
  }

  open() {
    this.suggest(this.kept ?? {});
    if (this.kept) return;
    // Holding fire wastes a free shot, so the captain's target is picked to begin with.
    return this.latest().ask(
      () => this.table.suggestion().catch(() => ({})),
      (action) => this.#target || this.#weapon !== action.weapon || this.suggest(action),
    );
  }

  #draw() {
    const { pieces } = this;
    const [weapon, target] = [this.#weapon, this.#target];
    this.map.mark(
      Object.fromEntries(
        this.#targets.map(({ system }) => [
          system,
          system === target?.system
            ? { kind: "selected", meaning: "Your target" }
            : { kind: "hostile", meaning: "Can be struck" },
        ]),
      ),
    );
    const idle = this.#targets.length ? "Pick a ringed system to strike, or hold fire." : "This weapon has no target.";
    this.table.prompt(target ? "Strike this target, pick another, or hold fire." : idle, "psi-strikes");
    const weapons = Object.keys(this.decision.targets).map((each) =>
      button(pieces.label(each), () => this.suggest({ weapon: each }), {
        "aria-pressed": each === weapon,
        "data-key": each,
      }),
    );
    const here = this.#targets.filter(({ system }) => system === target?.system);
    const choices = here.map(({ key, system, defence, chance }) =>
      button(
        [pieces.label(key, `d${defence}`), h("b", {}, percent(chance))],
        () => this.suggest({ weapon, system, target: key }),
        { "aria-pressed": key === target?.key, "data-key": key },
      ),
    );
    const strike = target && { type: "strike", weapon, system: target.system, target: target.key };
    this.table.keep(strike ?? { weapon });
    this.table.preview(strike ?? { type: "pass" });
    this.show(
      flexRow(weapons),
      target && [h("h2", {}, target.system), h("div", { class: "menu" }, choices)],
      actions(
        button("Hold fire", () => this.table.act({ type: "pass" }), { class: !target && "primary" }),
        strike && button(`Strike (${percent(target.chance)})`, () => this.table.act(strike), { class: "primary" }),
      ),
    );
  }

  /** @param {string} name */
  pick(name) {
    const target = this.#targets.find(({ system }) => system === name);
    if (target) this.suggest({ system: name, target: target.key });
    return Boolean(target);
  }

  /** @param {any} action */
  suggest({ weapon = this.#weapon, system, target }) {
    this.#weapon = weapon;
    this.#target = this.#targets.find((each) => each.system === system && each.key === target);
    this.#draw();
  }
}
