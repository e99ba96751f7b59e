// What Starmada's panels share: the order is one `draft`, and each drawing waits for the server's figures.

import { Panel } from "/static/battle/panel.js";
import { mutedText } from "/static/lib/controls.js";
import { render } from "/static/lib/dom.js";
import { wordings } from "/static/lib/labels.js";
import { Latest } from "/static/lib/replies.js";

const LONGEST_NAME = 26;

/**
 * @template Draft
 * @template [Decision=unknown]
 * @extends {Panel<import("../battle.js").StarmadaBattle, Decision>}
 */
export class DraftPanel extends Panel {
  /** @type {Draft} Set by `open`. */
  draft = /** @type {any} */ (null);
  #drawings = new Latest(this);

  open() {
    render(this.table.orders, mutedText("Working out the options…"));
    return this.#drawings.ask(
      async () => this.kept?.draft ?? this.firstDraft(),
      (draft) => {
        this.draft = draft;
        this.select(this.kept?.selected ?? this.units()[0]);
      },
    );
  }

  /** @returns {Promise<Draft>} What is filled in to begin with. */
  async firstDraft() {
    return this.fromAction(await this.table.suggestion().catch(() => ({})));
  }

  /** @type {(action: any) => Draft} */
  fromAction(action) {
    return action;
  }

  /** @returns {string[]} The units to mark as targets. */
  targeted() {
    return [];
  }

  /** @returns {Promise<() => void>} Ask the server what is needed, and return the function that draws it. */
  async prepare() {
    return () => {};
  }

  /** @type {Panel["pick"]} As `pick`, once there is a draft. */
  pickForDraft(hex, id) {
    return super.pick(hex, id);
  }

  /** @type {Panel["pick"]} */
  pick(hex, id) {
    return Boolean(this.selected) && this.pickForDraft(hex, id);
  }

  inSight() {
    return this.selected ? [this.battle.unit(this.selected).at] : [];
  }

  /** The selected unit's name for a prompt, which must stay within two lines. */
  get subject() {
    const name = this.battle.name(this.selected);
    return name.length > LONGEST_NAME ? wordings(name)[1] : name;
  }

  snapshot() {
    return { selected: this.selected, draft: this.draft };
  }

  /** @param {any} action */
  suggest(action) {
    this.draft = this.fromAction(action);
    this.select(this.units().includes(this.selected) && !action.flight ? this.selected : this.units()[0]);
  }

  draw() {
    this.battle.drawCounters([this.selected], this.targeted());
    return this.#drawings.ask(
      () => this.prepare(),
      (draw) => draw(),
    );
  }
}
