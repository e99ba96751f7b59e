// Launches, tractors, transporters and all else that the decision offers.

import { distance, label, labelled } from "/static/hex/hexes.js";
import { button, mutedText, select, toast } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";

/** @typedef {{unit: string, do: string, option?: string, target?: string}} Act */
/** @typedef {import("../types.js").Offer} Offer */

// These are on offer nearly always and wanted seldom, so they are folded away.
const SELDOM = new Set(["reserve", "shields", "lock-on", "deceleration", "mines", "erratic"]);

/** @param {import("../types.js").OrdersDecision} decision How to reach a moment at which activities are ordered. */
export function toNextAction({ moment, next }) {
  if (moment === "plot") return "Commit the plot first.";
  return next <= 32 ? "Step to get there." : "The next chance is in the next turn.";
}

export class ActionsTab {
  /** @type {Act[]} */
  acts = [];
  /** @type {(offer: Offer) => boolean} Whether a variant shows an offer in a tab of its own. */
  elsewhere = () => false;
  /** @type {Record<string, {option: string, target: string}>} What each offer's menus are set to. */
  drafts = {};
  /** @type {Offer | null} The offer that is waiting for a hex. */
  #placing = null;
  #unfolded = false;

  /** @param {import("./orders.js").OrdersPanel} panel */
  constructor(panel) {
    this.panel = panel;
  }

  get #offers() {
    return this.panel.decision.offers.filter((offer) => offer.unit === this.panel.selected && !this.elsewhere(offer));
  }

  /** @param {Offer} offer Its targets, with enemy ships first and then the nearest. */
  #targets(offer) {
    const { world, battle } = this.panel;
    const rank = (/** @type {string} */ id) => {
      const unit = world.units[id];
      return (
        distance(unit.at, world.units[offer.unit].at) +
        (battle.design(unit).class === "ship" && unit.seat !== battle.seat ? 0 : 100)
      );
    };
    return (offer.hexes ? [] : (offer.targets ?? [])).toSorted((a, b) => rank(a) - rank(b));
  }

  /** @param {Offer} offer */
  #draft(offer) {
    const heading = offer.options?.A && "ABCDEF"[this.panel.world.units[offer.unit].facing];
    const key = `${offer.unit} ${offer.do}`;
    this.drafts[key] ??= {
      option: heading || (Object.keys(offer.options ?? {})[0] ?? ""),
      target: this.#targets(offer)[0] ?? "",
    };
    return this.drafts[key];
  }

  /** @param {Offer} offer */
  #add(offer, target = this.#draft(offer).target) {
    this.acts.push({ unit: offer.unit, do: offer.do, option: this.#draft(offer).option, target });
    this.#placing = null;
    this.panel.redraw();
  }

  /**
   * @param {number[]} hex
   * @param {string | null} id
   * @returns {boolean} Whether the pick was taken as a target.
   */
  pick(hex, id) {
    if (this.panel.tab !== "Actions") return false;
    if (this.#placing) {
      if (this.#placing.targets?.includes(label(hex))) this.#add(this.#placing, label(hex));
      else toast("Pick one of the lit hexes.");
      return true;
    }
    const aimed = this.#offers.filter((offer) => offer.targets?.includes(id ?? ""));
    for (const offer of aimed) this.#draft(offer).target = id ?? "";
    this.panel.redraw();
    return aimed.length > 0 && !this.panel.own.includes(id ?? "");
  }

  get placing() {
    return this.#placing?.unit === this.panel.selected;
  }

  /** Refuses orders that would leave out an activity for want of its hex. */
  checkPlaced() {
    if (!this.placing) return;
    this.panel.show("Actions");
    throw new Error(`“${this.#placing?.label}” needs a hex. Pick a lit one, or press it again to give it up.`);
  }

  draw() {
    const { decision, battle } = this.panel;
    if (decision.moment !== "action") {
      return mutedText(`Launches and other activities come just after movement. ${toNextAction(decision)}`);
    }
    if (!this.placing) this.#placing = null;
    battle.board.highlight("choices", (this.#placing?.targets ?? []).map(labelled), "gold outline", "Can be picked");
    const offers = this.#offers.toSorted((a, b) => a.order - b.order);
    const toggled = (/** @type {ToggleEvent} */ { newState }) => (this.#unfolded = newState === "open");
    const seldom = offers.filter(({ rule }) => SELDOM.has(rule));
    return [
      this.acts.map((act) => this.#ordered(act)),
      offers.filter(({ rule }) => !SELDOM.has(rule)).map((offer) => this.#offer(offer)),
      offers.length === seldom.length && mutedText(`${this.panel.selected} has nothing to launch now.`),
      seldom.length > 0 &&
        h(
          "details",
          { class: "sfb-lines", open: this.#unfolded, ontoggle: toggled },
          h("summary", {}, "Reserve power, mines, shields and more"),
          seldom.map((offer) => this.#offer(offer)),
        ),
    ];
  }

  /** @param {Act} act */
  #ordered(act) {
    const offer = this.panel.decision.offers.find((each) => each.unit === act.unit && each.do === act.do);
    const words = [`${act.unit}: ${offer?.label}`, offer?.options?.[act.option ?? ""], act.target]
      .filter(Boolean)
      .join(" · ");
    const cancel = () => this.panel.edit(() => (this.acts = this.acts.filter((other) => other !== act)));
    return h(
      "div",
      { class: "sfb-ordered" },
      words,
      button("✕", cancel, { class: "quiet small", "aria-label": `Cancel ${words}` }),
    );
  }

  /** @param {Offer} offer */
  #offer(offer) {
    if (this.acts.filter((act) => act.unit === offer.unit && act.do === offer.do).length >= (offer.times ?? 1))
      return null;
    const draft = this.#draft(offer);
    const targets = this.#targets(offer);
    const place = () => {
      const { panel } = this;
      panel.edit(() => (this.#placing = this.#placing === offer ? null : offer));
      const lit = (this.#placing?.targets ?? []).map(labelled);
      if (lit.length) panel.battle.focus([panel.world.units[offer.unit].at, ...lit]);
    };
    const go = offer.hexes ? place : () => this.#add(offer);
    const attributes = {
      class: "small",
      "data-key": offer.do,
      disabled: Boolean(offer.hexes) && !offer.targets?.length,
      "aria-pressed": offer.hexes && this.#placing === offer ? true : null,
    };
    return h(
      "div",
      { class: "sfb-offer" },
      button(offer.label, go, attributes),
      offer.options &&
        select(offer.options, draft.option, (option) => this.panel.edit(() => (draft.option = option)), {
          "aria-label": `${offer.label}: how`,
        }),
      (targets.length > 1 || (targets.length > 0 && !`${offer.label} `.includes(` ${targets[0]} `))) &&
        select(targets, draft.target, (id) => this.panel.edit(() => (draft.target = id)), {
          "aria-label": `${offer.label}: target`,
        }),
      this.#placing === offer && h("small", {}, "Pick a lit hex."),
    );
  }
}
