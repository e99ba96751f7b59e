// What every kind of order-giving has in common.

import { h, render } from "/static/lib/dom.js";

/**
 * @typedef {import("/static/types.js").Moment & {
 *   table: import("/static/types.js").Table,
 *   map: import("../starmap.js").StarMap,
 *   pieces: import("../pieces.js").Pieces,
 * }} Scene
 */

/** Advice for the teaching scenario, by the kind of decision. */
const TIPS = /** @type {Record<string, string>} */ ({
  place:
    "Your aim is to destroy the enemy Capital, the spire at the far end of the map. Guard your own: Monitors are cheap, and defend with a d20.",
  build:
    "Each system with your Fort (the coloured ring) pays the number on its star. Spend it all: income cannot be saved. Bigger dice win battles.",
  move: "Take empty systems with a ship that costs 3 or more: it leaves a Fort there. Enemy systems show your exact chance to win before you commit.",
  "battle-order":
    "You choose the order of your battles. Win one first, and it may open a line of retreat for the next.",
  deploy: "The highest dice of each side are compared, then the second highest. The defender wins ties.",
  casualties:
    "Losses come from the pieces that fought this round, so a cheap ship in the line-up can shield a dear one.",
  retreat: "A fleet that retreats in time can fight again next turn.",
});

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

  /** @param {...import("/static/lib/dom.js").Child} content Its last part is the row of buttons. */
  show(...content) {
    const tip = this.table.board.teaching && this.view.turn <= 3 && TIPS[this.decision.type];
    if (!this.closed)
      render(this.table.orders, ...content.slice(0, -1), tip && h("p", { class: "tip" }, tip), content.at(-1));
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
