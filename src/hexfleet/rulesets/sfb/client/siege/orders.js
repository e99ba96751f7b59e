// The orders of an impulse, with a tab in which PODs are commanded by the group.

import { distance, distinct } from "/static/hex/hexes.js";
import { button, flexRow, mutedText, select } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { Latest } from "/static/lib/replies.js";
import { counted, list } from "/static/lib/words.js";
import { toNextAction } from "../panels/actions-tab.js";
import { OrdersPanel } from "../panels/orders.js";

/** @type {(act: {do: string}) => boolean} */
const forPods = (act) => act.do.startsWith("pods-");

/**
 * @typedef {Required<import("../types.js").Offer>} Offer
 * @typedef {{number: number, name: string, unit: string, pods: string[], speeds: number[], shots: number,
 *   leash: number, order: string, target: string}} Group From the `pod-groups` query.
 */

class PodsTab {
  /** The group that was last picked, by its number. */
  chosen = 0;
  /** @type {Record<string, {option: string, target: string}>} */
  drafts = {};

  /** @param {SiegeOrders} panel */
  constructor(panel) {
    this.panel = panel;
    this.offers = /** @type {Offer[]} */ (panel.decision.offers.filter(forPods));
  }

  /** The groups that are in flight. Only a live position has them. */
  get #groups() {
    return this.panel.groups;
  }

  /** @param {Offer} offer Its targets, enemy ships first and then the nearest. */
  #targets(offer) {
    const { world, battle } = this.panel;
    const rank = (/** @type {string} */ id) => {
      const unit = world.units[id];
      const kind = battle.design(unit).class !== "ship" ? 200 : unit.seat === battle.seat ? 100 : 0;
      return kind + distance(unit.at, world.units[offer.unit].at);
    };
    const ids = offer.targets.toSorted((a, b) => rank(a) - rank(b));
    return Object.fromEntries(ids.map((id) => [id, world.units[id].seat === battle.seat ? `${id} (escort)` : id]));
  }

  /** @param {Offer} offer */
  #ordered(offer) {
    return this.panel.activities.acts.find((act) => act.unit === offer.unit && act.do === offer.do);
  }

  /**
   * Put an act in place of any for the same offer. Without `how`, only take that away.
   * @param {Offer} offer
   * @param {{option?: string, target?: string}} [how]
   */
  #order(offer, how) {
    const { activities } = this.panel;
    activities.acts = activities.acts.filter((act) => act.unit !== offer.unit || act.do !== offer.do);
    if (how) activities.acts.push({ unit: offer.unit, do: offer.do, option: how.option, target: how.target });
    this.panel.redraw();
  }

  /** @type {(offer: Offer, label: string, how?: object) => HTMLElement} */
  #toggle = (offer, label, how = {}) =>
    button(label, () => this.#order(offer, this.#ordered(offer) ? undefined : how), {
      class: "small",
      "aria-pressed": Boolean(this.#ordered(offer)),
      "data-key": `${offer.unit} ${offer.do}`,
    });

  /** @type {(name: string, offer: Offer, now: {option: string, target: string}, set: (how: typeof now) => void) => HTMLElement[]} */
  #selects = (name, offer, now, set) => [
    select(offer.options, now.option, (option) => set({ ...now, option }), {
      "aria-label": `${name}: order`,
      "data-key": `${name} order`,
    }),
    select(this.#targets(offer), now.target, (target) => set({ ...now, target }), {
      "aria-label": `${name}: target`,
      "data-key": `${name} target`,
    }),
  ];

  /** @param {Offer} offer */
  #launch(offer) {
    if (!offer.options) return flexRow(this.#toggle(offer, `${offer.unit}: stop launching`));
    const { option = Object.keys(offer.options)[0], target = Object.keys(this.#targets(offer))[0] } =
      this.#ordered(offer) ?? this.drafts[offer.unit] ?? {};
    const set = (/** @type {{option: string, target: string}} */ how) => {
      this.drafts[offer.unit] = how;
      this.#order(offer, this.#ordered(offer) && how);
    };
    return h(
      "div",
      { class: "siege-group" },
      h("div", {}, h("b", {}, offer.unit), this.#toggle(offer, "Launch PODs", { option, target })),
      h("div", {}, this.#selects(`Launch from ${offer.unit}`, offer, { option, target }, set)),
    );
  }

  /** @type {(group: Group, verb: string) => any} */
  #offer = (group, verb) => this.offers.find((offer) => offer.do === `pods-${verb} ${group.number}`);

  /** @param {Group} group What it will be doing once these orders are sent. */
  #standing(group) {
    const offer = this.#offer(group, "order");
    const { option, target = "" } = this.#ordered(offer) ?? { option: group.order, target: group.target };
    return {
      option: option || Object.keys(offer.options)[0],
      target: offer.targets.includes(target) ? target : Object.keys(this.#targets(offer))[0],
    };
  }

  /** @param {Group} group */
  #group(group) {
    const [offer, name] = [this.#offer(group, "order"), `Group ${group.name}`];
    const choose = () => this.panel.edit(() => (this.chosen = group.number));
    const speeds = `${group.speeds.length > 1 ? "speeds" : "speed"} ${list(group.speeds.map(String))}`;
    const size = `${counted(group.pods.length, "POD")}, ${counted(group.shots, "shot")}`;
    const facts = `${size}, ${speeds}, ${group.leash} from ${group.unit}`;
    const toAll = () => {
      const how = this.#standing(group);
      for (const other of this.#groups) this.#order(this.#offer(other, "order"), how);
    };
    const open = group.number === this.chosen;
    const { option, target } = offer ? this.#standing(group) : { option: "", target: group.target };
    return h(
      "div",
      { class: "siege-group" },
      h(
        "div",
        {},
        button(name, choose, { class: "small", "aria-pressed": open, "data-key": name }),
        h("small", {}, facts, !open && offer && [h("br"), `${target}: ${offer.options[option].toLowerCase()}`]),
      ),
      open &&
        offer && [
          h(
            "div",
            {},
            this.#selects(name, offer, { option, target }, (how) => this.#order(offer, how)),
          ),
          h(
            "div",
            {},
            this.#groups.length > 1 && button("Same for all groups", toAll, { class: "small" }),
            this.#toggle(this.#offer(group, "destroy"), "Self-destruct"),
          ),
        ],
    );
  }

  /** @param {string} id A unit picked on the board becomes the chosen group's target. Gives whether it did. */
  aimAt(id) {
    const group = this.#groups.find(({ number }) => number === this.chosen);
    const offer = group && this.#offer(group, "order");
    if (!group || !offer?.targets.includes(id)) return false;
    this.#order(offer, { ...this.#standing(group), target: id });
    return true;
  }

  /** @param {Group} [group] The chosen one. */
  #advice(group) {
    const { decision, world, own } = this.panel;
    if (decision.moment !== "action") return `PODs take orders just after movement. ${toNextAction(decision)}`;
    if (!group) return own.some((id) => world.units[id].design === "POD") ? "" : "No POD is in flight.";
    return this.#offer(group, "order")
      ? `Pick a unit on the board as group ${group.name}'s target.`
      : `Group ${group.name} cannot be given orders now.`;
  }

  draw() {
    const { battle, world } = this.panel;
    const group = this.#groups.find(({ number }) => number === this.chosen) ?? this.#groups[0];
    if (group) {
      this.chosen = group.number;
      const hexes = group.pods.map((id) => world.units[id].at);
      const mark = world.units[this.#offer(group, "order") ? this.#standing(group).target : group.target];
      battle.board.highlight("choices", hexes, "gold outline", `Group ${group.name}`);
      const lines = mark ? distinct(hexes).map((at) => ({ hexes: [at, mark.at], tone: "gold sfb-thin" })) : [];
      battle.board.paths("aim", lines, `Group ${group.name}'s target`);
    }
    const launches = this.offers.filter((offer) => !offer.do.includes(" "));
    return [
      launches.map((offer) => this.#launch(offer)),
      mutedText(this.#advice(group)),
      this.#groups.map((each) => this.#group(each)),
    ];
  }
}

export class SiegeOrders extends OrdersPanel {
  /** @type {Group[]} */
  groups = [];
  pods = new PodsTab(this);

  /** @param {string} id */
  #isPod(id) {
    return this.world.units[id].design === "POD";
  }

  open() {
    const mothership = (/** @type {string} */ id) => this.world.units[id].mounts.some(({ marks }) => marks?.pods);
    const commanding = this.own.some((id) => this.#isPod(id) || mothership(id));
    if (commanding) Object.assign(this.tabs, { PODs: this.pods });
    this.activities.elsewhere = forPods;
    super.open();
    // Play does not stop on one POD of a swarm.
    if (!this.kept && this.#isPod(this.selected)) this.select(this.world.units[this.selected].parent || this.selected);
    if (!commanding) return;
    new Latest(this).ask(
      () => this.table.query("pod-groups").catch(() => ({ groups: [] })),
      ({ groups }) => this.edit(() => (this.groups = groups)),
    );
  }

  snapshot() {
    return { ...super.snapshot(), pods: { chosen: this.pods.chosen, drafts: this.pods.drafts } };
  }

  /** @param {any} draft */
  restore(draft) {
    super.restore(draft);
    Object.assign(this.pods, draft.pods);
  }

  counts() {
    const [counts, given] = [super.counts(), this.activities.acts.filter(forPods).length];
    return { ...counts, Actions: counts.Actions - given, PODs: given };
  }

  /** A POD is listed only while it is the selected unit. */
  units() {
    return this.own.filter((id) => id === this.selected || !this.#isPod(id));
  }

  /** @type {OrdersPanel["pick"]} */
  pick(hex, id) {
    if (this.tab !== "PODs" || !id) return super.pick(hex, id);
    if (this.pods.aimAt(id)) return;
    this.pods.chosen = this.groups.find(({ pods }) => pods.includes(id))?.number ?? this.pods.chosen;
    this.redraw();
  }

  /** @param {any} action */
  suggest(action) {
    super.suggest(action);
    if (!action.fire && action.acts?.every(forPods)) this.show("PODs");
  }
}
