// What the panels that answer decisions have in common: a half-made answer that outlives a reload.

import { button, chips } from "/static/lib/controls.js";
import { h, render, set } from "/static/lib/dom.js";
import { emblem } from "../silhouettes.js";

/** @typedef {import("/static/lib/hexes.js").Hex} Hex */

/** @template Draft */
export class Panel {
  /** The unit that is being given orders. */
  selected = "";
  /** @type {Draft} Set by `open`. */
  draft = /** @type {any} */ (null);
  #closed = false;
  #drawn = 0;
  /** @type {Map<string, Promise<any>>} */
  #answers = new Map();

  /**
   * @param {import("./battle.js").Battle} battle
   * @param {any} decision
   */
  constructor(battle, decision) {
    this.battle = battle;
    this.table = battle.table;
    this.decision = decision;
    this.key = `hexfleet.starmada.draft ${location.pathname} ${battle.seat}`;
    // A decision that comes once in a turn keeps its draft through an undo, which gives it a new id.
    this.moment = ["flight", "losses"].includes(decision.type) ? decision.id : `${battle.view.turn} ${decision.type}`;
  }

  async open() {
    // The last decision's controls must not be pressed while this one's are on their way.
    render(
      this.table.orders,
      h("p", { class: "muted", tabindex: -1, "data-key": "confirm" }, "Working out the options…"),
    );
    const kept = JSON.parse(sessionStorage.getItem(this.key) ?? "null");
    this.draft = kept?.moment === this.moment ? kept.draft : await this.firstDraft();
    // The panel is opened again whenever the enemy answers, which must not change the unit in hand.
    const inHand = kept?.moment === this.moment && this.units().includes(kept.selected);
    if (!this.#closed) await this.select(inHand ? kept.selected : this.units()[0]);
  }

  close() {
    this.#closed = true;
    set(this.table.orders, { "aria-busy": false });
  }

  /** @returns {Promise<Draft>} What is filled in to begin with. */
  async firstDraft() {
    return this.fromAction(await this.table.suggestion().catch(() => ({})));
  }

  /** @type {(action: any) => Draft} */
  fromAction(action) {
    return action;
  }

  /** @returns {string[]} The units that can be given orders. */
  units() {
    return [];
  }

  /** @returns {string[]} The units to mark as targets. */
  targeted() {
    return [];
  }

  /** @returns {Hex[]} What should be in sight while the selected unit is given orders. */
  inSight() {
    return [this.battle.unit(this.selected).at];
  }

  /** @returns {Promise<() => void>} Ask the server what is needed, and give the function that draws it. */
  async prepare() {
    return () => {};
  }

  /** @type {(hex: Hex, id: string | null) => boolean} True if the pick was used. */
  pick(_hex, id) {
    if (!id || !this.units().includes(id)) return false;
    this.select(id);
    this.table.showSheet();
    return true;
  }

  /** @param {any} action */
  take(action) {
    this.draft = this.fromAction(action);
    this.select(this.units().includes(this.selected) && !action.flight ? this.selected : this.units()[0]);
  }

  /** @param {string} id */
  async select(id) {
    this.selected = id;
    this.battle.showSheet(id);
    await this.redraw();
    if (!this.#closed && id === this.selected) this.battle.focus(this.inSight());
  }

  /** @param {() => unknown} change */
  edit(change) {
    change();
    return this.redraw();
  }

  async redraw() {
    const drawn = ++this.#drawn;
    const current = () => !this.#closed && drawn === this.#drawn;
    if (!current()) return;
    set(this.table.orders, { "aria-busy": true });
    sessionStorage.setItem(
      this.key,
      JSON.stringify({ moment: this.moment, selected: this.selected, draft: this.draft }),
    );
    // A question may be refused because the game has moved on while it was being asked.
    const draw = await this.prepare().catch((error) => (current() ? Promise.reject(error) : () => {}));
    if (!current()) return;
    this.battle.drawUnits(this.selected, this.targeted());
    draw();
    set(this.table.orders, { "aria-busy": false });
  }

  /** @type {(name: string, about: object) => Promise<any>} Nothing changes during a decision, so answers are kept. */
  ask(name, about) {
    const key = JSON.stringify([name, about]);
    const answer = this.#answers.get(key) ?? this.table.query(name, about);
    this.#answers.set(key, answer);
    answer.catch(() => this.#answers.delete(key));
    return answer;
  }

  /** @param {(id: string) => string} note A few words on each unit's orders. */
  chips(note) {
    const { battle } = this;
    /** @type {[string, import("/static/lib/dom.js").Child][]} */
    const units = this.units().map((id) => {
      const sheet = battle.fixed.ships[id];
      return [id, [sheet && emblem(battle.side(id), sheet), battle.name(id), h("small", {}, note(id))]];
    });
    return chips("Unit", units, this.selected, (id) => this.select(id));
  }

  /** @type {(label: string, action: () => object, disabled?: boolean) => HTMLElement} */
  confirm(label, action, disabled = false) {
    return button(label, () => this.table.act(action()), { class: "primary", "data-key": "confirm", disabled });
  }
}
