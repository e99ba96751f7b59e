// What every kind of order-giving has in common.

import { render } from "/static/lib/dom.js";

/**
 * @typedef {import("/static/types.js").Moment & {
 *   table: import("/static/types.js").Table,
 *   map: import("../starmap.js").StarMap,
 *   pieces: import("../pieces.js").Pieces,
 * }} Scene
 */

/** The controls for one decision. A new one is made for each. */
export class Orders {
  closed = false;
  #asked = 0;

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.table = scene.table;
    this.map = scene.map;
    this.pieces = scene.pieces;
    this.view = scene.view;
    this.decision = scene.decision;
  }

  open() {}

  /**
   * @param {string} _system
   * @returns {boolean} Whether the click meant something here.
   */
  pick(_system) {
    return false;
  }

  /** @param {string | null} _system */
  hover(_system) {}

  cancel() {}

  /** @param {any} _action */
  suggest(_action) {}

  close() {
    this.closed = true;
  }

  /** @param {...import("/static/lib/dom.js").Child} content */
  show(...content) {
    if (!this.closed) render(this.table.orders, ...content);
  }

  /**
   * A query's answer, or null if a later question or the end of this decision has overtaken it.
   * @param {string} name
   * @param {object} [args]
   */
  async ask(name, args) {
    const mine = ++this.#asked;
    const current = () => mine === this.#asked && !this.closed;
    try {
      const answer = await this.table.query(name, args);
      return current() ? answer : null;
    } catch (error) {
      if (current()) throw error;
      return null;
    }
  }
}
