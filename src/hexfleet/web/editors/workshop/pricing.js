// The price panel at the bench. It prices the draft as it now is, and its result can be taken into the definition.

import { h } from "../../lib/dom.js";
import { mountPrice } from "../../pricing/panel.js";

export class Pricing {
  element = h("div", { id: "price", tabindex: -1 });
  /** What pricing found for the draft as it now is, in a sentence. Empty if it has not been priced so. */
  text = "";
  #panel;

  /**
   * @param {import("./draft.js").InventionDraft} draft
   * @param {(definition: import("./types.js").Definition) => void} edit
   * @param {AbortSignal} signal
   */
  constructor(draft, edit, signal) {
    this.draft = draft;
    const field = draft.kind.price_field;
    this.#panel = mountPrice(this.element, {
      slot: `workshop.${draft.ruleset}.${draft.id}`,
      onResult: (price) => (this.text = price?.summary ?? ""),
      onUse: field ? (value) => edit({ ...draft.state.definition, [field]: value }) : undefined,
    });
    signal.addEventListener("abort", () => this.#panel.close());
  }

  /**
   * @param {import("./types.js").Described | null} rule Null while the draft has a fault.
   * @param {object} others The rest of its set.
   */
  follow(rule, others) {
    if (!rule) return this.#panel.update(null);
    const { ruleset, kind, name, key, definition } = rule;
    const rules = { ...others, [key]: definition };
    this.#panel.update({ ruleset, kind, name, key, rules, priceField: this.draft.kind.price_field });
  }
}
