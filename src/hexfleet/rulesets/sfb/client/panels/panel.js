// What every decision's panel shares.

import { button } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { distance } from "/static/lib/hexes.js";
import { icon, silhouette } from "../art.js";

/**
 * @typedef {object} Scene
 * @property {import("/static/types.js").Table} table
 * @property {import("../map.js").BattleMap} map
 * @property {any} view
 * @property {any} decision
 * @property {(id: string) => void} inspect Put a unit's sheet on show.
 */

export class Panel {
  closed = false;

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.table = scene.table;
    this.map = scene.map;
    this.world = scene.view.world;
    this.decision = scene.decision;
  }

  open() {}

  /**
   * @param {import("/static/lib/hexes.js").Hex} _hex
   * @param {string | null} _id
   */
  pick(_hex, _id) {}

  /** @param {any} _action */
  suggest(_action) {}

  /**
   * A row of units to choose from, if there is a choice.
   * @param {string} name
   * @param {string[]} ids
   * @param {string | null} chosen
   * @param {(id: string) => unknown} choose
   * @param {(id: string) => import("/static/lib/dom.js").Child} [note]
   */
  chips(name, ids, chosen, choose, note) {
    const chips = ids.map((id) => {
      const unit = this.world.units[id];
      const mark = icon(silhouette(this.map.design(unit)), this.map.fixed.seats.indexOf(unit.seat));
      const attributes = { class: "small", "aria-pressed": id === chosen, "data-key": `${name} ${id}` };
      return button([mark, id, note?.(id)].flat(), () => choose(id), attributes);
    });
    return ids.length > 1 && h("div", { class: "sfb-chips", role: "group", "aria-label": name }, chips);
  }

  /** @param {string} on The latest advice of a teaching game that fits this moment. */
  lesson(on) {
    const ships = this.map.units.filter((unit) => this.map.design(unit).class === "ship");
    const own = ships.filter((ship) => ship.seat === this.map.seat);
    const ranges = own.flatMap((a) => ships.filter((b) => b.seat !== a.seat).map((b) => distance(a.at, b.at)));
    const found = /** @type {any[]} */ (this.map.fixed.lessons).findLast(
      (lesson) => lesson.on === on && lesson.turn <= this.world.turn && Math.min(99, ...ranges) <= lesson.within,
    );
    return found && h("p", { class: "tip" }, h("b", {}, `${found.title}. `), found.text);
  }
}
