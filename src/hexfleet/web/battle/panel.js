// The controls that answer one decision. A game extends `Panel` for each type of decision, holds the half-made order
// in its fields, and draws the whole panel from them at each change.

import { button } from "../lib/controls.js";
import { remembering } from "../lib/replies.js";

/** @typedef {import("../hex/hexes.js").Hex} Hex */
/** @typedef {import("../lib/dom.js").Child} Child */

/**
 * @template {import("./battle.js").Battle} [B=import("./battle.js").Battle]
 * @template [Decision=any]
 */
export class Panel {
  /** The unit that is being given orders. */
  selected = "";
  /** @type {(name: string, about: object) => Promise<any>} As `table.query`, but each question is asked only once. */
  ask = remembering((name, about) => this.table.query(name, about));

  /** @param {B} battle */
  constructor(battle) {
    this.battle = battle;
    this.table = battle.table;
    this.board = battle.board;
    /** @type {B["view"]} */
    this.view = battle.view;
    /** @type {Decision} */
    this.decision = battle.moment.decision;
    /** Aborted when the decision leaves the screen. With it, a panel can be passed to `Latest` and `Queue`. */
    this.signal = battle.moment.signal;
    /** The last `snapshot`, if the order was begun before a reload. */
    this.kept = battle.table.kept();
  }

  // What a game overrides.

  /** @returns {unknown} It may return a promise, and `inSight` is asked once that is kept. */
  open() {
    return this.redraw();
  }

  /** @returns {unknown} Render the controls into `table.orders`, and mark the board. It may return a promise. */
  draw() {
    return null;
  }

  /** @returns {object | null} The order as it stands. */
  action() {
    return null;
  }

  /** Whether the order is complete enough for the engine to check. */
  checkable() {
    return true;
  }

  /** @returns {unknown} The half-made order, as JSON data. */
  snapshot() {
    return this.action();
  }

  /** @param {any} _action The captain's, to fill in. */
  suggest(_action) {}

  /** @returns {string[]} The units that can be given orders. */
  units() {
    return [];
  }

  /** @returns {Hex[]} What should be in sight while the selected unit is given orders. */
  inSight() {
    return [];
  }

  /** @type {(hex: Hex, id: string | null) => boolean | void} Return true if the pick was used. */
  pick(_hex, id) {
    if (!id || !this.units().includes(id)) return false;
    this.select(id);
    this.table.showSheet();
    return true;
  }

  // What a game calls.

  /** @param {string} id */
  select(id) {
    this.selected = id;
    if (this.battle.unit(id)) this.battle.showSheet(id);
    return this.reveal();
  }

  /** @param {() => unknown} change */
  edit(change) {
    change();
    return this.redraw();
  }

  /** Draw, keep the half-made order, and have the engine check it. */
  redraw() {
    if (this.signal.aborted) return;
    const drawing = this.draw();
    this.table.keep(this.snapshot());
    this.table.preview(this.checkable() ? this.action() : null);
    return drawing;
  }

  /** Redraw, and then bring what matters into sight. */
  async reveal() {
    await this.redraw();
    if (!this.signal.aborted) this.battle.focus(this.inSight());
  }

  /** @type {(note?: (id: string) => Child, ids?: string[]) => Child} Buttons that select a unit. */
  chips(note, ids = this.units()) {
    return this.battle.chips("Unit", ids, this.selected, (id) => this.select(id), note);
  }

  /** @type {(label: string, attributes?: object) => HTMLElement} The button that sends the order. */
  confirm(label, attributes) {
    return button(label, () => this.table.act(this.action()), {
      class: "primary",
      "data-key": "confirm",
      ...attributes,
    });
  }
}
