// Placing the starting ships.

import { actions, button } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { plus, total } from "../pieces.js";
import { SELECTED } from "../star-map.js";
import { Panel } from "./panel.js";
import { picker } from "./picker.js";

export class PlacementPanel extends Panel {
  /** @type {Record<string, import("../pieces.js").Force> | null} */
  #changed = this.kept?.changed ?? null;
  /** @type {string | null} */
  #origin = this.kept?.origin ?? null;
  /** @type {import("../pieces.js").Force} */
  #chosen = this.kept?.chosen ?? {};

  get #ships() {
    return this.#changed ?? this.decision.default;
  }

  /** @returns {string[]} The systems of the selected one's faction. */
  get #homes() {
    return Object.values(this.decision.homes).find((homes) => homes.includes(this.#origin)) ?? [];
  }

  open() {
    const { pieces } = this;
    const origin = this.#origin;
    const forces = { ...this.view.world.forces };
    /** @type {Record<string, import("../star-map.js").Mark>} */
    const marks = {};
    for (const [name, ships] of Object.entries(this.#ships)) {
      forces[name] = plus(plus(forces[name], pieces.fleet(forces[name]), -1), ships);
      if (!origin)
        marks[name] = total(ships)
          ? { kind: "ready", meaning: "Your ships" }
          : { kind: "hostile", meaning: "Needs a ship" };
    }
    for (const name of this.#homes) marks[name] = name === origin ? SELECTED : { kind: "open", meaning: "Can go here" };
    this.map.draw(this.view, forces);
    this.map.mark(marks);
    this.table.prompt(
      origin
        ? this.#homes.length > 1
          ? "Choose ships, then a green system to put them in."
          : "These ships have no other system to go to."
        : "Accept this placing, or pick a ringed system to move its ships.",
      "placing",
    );
    /** @param {import("../pieces.js").Force} chosen */
    const choose = (chosen) => {
      this.#chosen = chosen;
      this.open();
    };
    const action = { type: "place", ships: this.#changed };
    this.table.keep({ changed: this.#changed, origin, chosen: this.#chosen });
    this.table.preview(action);
    this.show(
      origin && [h("h2", {}, origin), picker(pieces, this.#ships[origin], this.#chosen, () => "", choose)],
      actions(
        origin && button("Cancel", () => this.cancel()),
        this.#changed && button("Reset", () => this.suggest({})),
        button(this.#changed ? "Confirm placing" : "Accept placing", () => this.table.act(action), {
          class: "primary",
        }),
      ),
    );
  }

  /** @param {string} name */
  pick(name) {
    const [origin, ships] = [this.#origin, this.#ships];
    if (origin && this.#homes.includes(name)) {
      if (name !== origin)
        this.#changed = {
          ...ships,
          [origin]: plus(ships[origin], this.#chosen, -1),
          [name]: plus(ships[name], this.#chosen),
        };
      this.cancel();
      return true;
    }
    if (!total(ships[name] ?? {})) return false;
    this.#origin = name;
    this.#chosen = { [this.pieces.sorted(ships[name])[0]]: 1 };
    this.open();
    return true;
  }

  cancel() {
    this.#origin = null;
    this.open();
  }

  /** @param {any} action */
  suggest(action) {
    this.#changed = action.ships ?? null;
    this.cancel();
  }
}
