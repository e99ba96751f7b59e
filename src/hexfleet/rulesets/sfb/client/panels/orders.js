// The orders of an impulse: helm, fire and activities for each unit, and how far to run.

import { Panel } from "/static/battle/panel.js";
import { distance } from "/static/hex/hexes.js";
import { actions, button, labelledGroup } from "/static/lib/controls.js";
import { h, render, set } from "/static/lib/dom.js";
import { ActionsTab } from "./actions-tab.js";
import { FirePlan } from "./fire-plan.js";
import { FireTab } from "./fire-tab.js";
import { HelmTab } from "./helm-tab.js";
import { ordersPrompt } from "./orders-prompt.js";
import { StopsTab } from "./stops-tab.js";

// The fire tab opens first when an enemy ship is this near.
const FIRE_TAB_RANGE = 15;

/** @type {string | null} The unit last given orders, so that stepping keeps to it. */
let lastUnit = null;

/** @extends {Panel<import("../battle.js").SfbBattle, import("../types.js").OrdersDecision>} */
export class OrdersPanel extends Panel {
  world = this.battle.world;
  own = this.battle.units
    .filter((unit) => unit.seat === this.battle.seat && ["ship", "craft"].includes(this.battle.design(unit).class))
    .map(({ id }) => id);
  selected = this.own.find((id) => id === lastUnit) ?? this.own[0];
  helm = new HelmTab(this);
  /** @type {FirePlan} */
  fire = new FirePlan(this, () => this.gunnery.rearmed());
  gunnery = new FireTab(this);
  activities = new ActionsTab(this);
  watch = new StopsTab(this);
  /** @type {Record<string, HelmTab | FireTab | ActionsTab | StopsTab>} */
  tabs = { Helm: this.helm, Fire: this.gunnery, Actions: this.activities, Stops: this.watch };
  tab = "Helm";

  open() {
    const { reasons, moment } = this.decision;
    const { text, detail } = ordersPrompt(this.decision);
    this.table.prompt(text, moment === "plot" ? "plotted" : "orders", detail);
    const named = this.own.find((id) => reasons.some((reason) => reason.includes(id)));
    this.selected = named ?? this.selected;
    if (this.gunnery.nearestShip() <= FIRE_TAB_RANGE) this.tab = "Fire";
    if (this.kept) this.restore(this.kept);
    this.select(this.selected);
  }

  /** All that has been chosen so far. A variant adds its own. */
  snapshot() {
    const { selected: unit, tab, activities } = this;
    const [{ target }, { ready }] = [this.gunnery, this.fire];
    return {
      unit,
      tab,
      target,
      ready: ready.acts === "[]" ? undefined : ready,
      menus: activities.drafts,
      order: this.action(),
    };
  }

  /** @param {any} draft */
  restore({ unit, tab, target, ready = this.fire.ready, menus, order }) {
    Object.assign(this, { selected: unit, tab });
    Object.assign(this.fire, { ready, shots: order.fire });
    this.gunnery.target = target;
    Object.assign(this.activities, { drafts: menus, acts: order.acts });
    Object.assign(this.watch, { watch: order.watch, standing: order.standing, until: order.until });
    this.helm.orders = order.helm;
  }

  /** @param {string} id */
  async select(id) {
    this.selected = lastUnit = id;
    this.battle.showSheet(id);
    this.show(this.tab);
    this.battle.focus(this.inSight());
  }

  /** The unit, and what it is aiming at or else the nearest enemy ship. */
  inSight() {
    const { at, seat } = this.world.units[this.selected];
    const enemies = this.battle.ships().filter((ship) => ship.seat !== seat);
    const [nearest] = enemies.toSorted((a, b) => distance(a.at, at) - distance(b.at, at));
    const other = (this.tab === "Fire" && this.world.units[this.gunnery.target ?? ""]) || nearest;
    return other && distance(other.at, at) <= FIRE_TAB_RANGE ? [at, other.at] : [at];
  }

  /** @param {string} tab */
  show(tab) {
    this.tab = tab;
    this.redraw();
    this.helm.refresh();
    if (tab === "Fire") this.gunnery.refresh();
  }

  /** @type {Panel["pick"]} */
  pick(hex, id) {
    if (this.activities.pick(hex, id)) return;
    if (id && this.own.includes(id) && id !== this.selected) this.select(id);
    else if (id && !this.own.includes(id)) {
      this.helm.markUnit(id);
      if (this.gunnery.aimAt(id)) this.show("Fire");
      else this.redraw();
    } else {
      this.tab = "Helm";
      this.helm.plotTo(hex);
    }
  }

  /** @param {any} action */
  suggest(action) {
    this.helm.orders = action.helm ?? {};
    this.fire.suggest(action.fire ?? []);
    this.activities.acts = action.acts ?? [];
    this.watch.until = action.until ?? 0;
    this.selected = action.fire?.[0].unit ?? action.acts?.[0].unit ?? this.selected;
    if (action.fire) this.gunnery.aimAt(action.fire[0].target);
    this.tab = action.fire ? "Fire" : action.acts ? "Actions" : "Helm";
    this.select(this.selected);
  }

  units() {
    return this.own;
  }

  /** `follow` also has the fire plan ask for its weapons again if the activities have changed. */
  checkable() {
    return this.fire.follow() && !this.activities.placing;
  }

  action(until = this.watch.until) {
    const { helm, fire, activities } = this;
    const { watch, standing } = this.watch;
    return { type: "orders", helm: helm.orders, fire: fire.shots, acts: activities.acts, watch, standing, until };
  }

  /** @param {number} until */
  #send(until) {
    const complete = async () => {
      await Promise.all([this.helm.traced(), this.fire.settled()]);
      this.activities.checkPlaced();
      return this.action(until);
    };
    return this.table.act(complete());
  }

  /** @returns {import("/static/lib/dom.js").Child} What a variant shows above the open tab. */
  aboveTab() {
    return null;
  }

  /** @returns {Record<string, number>} How many orders each tab holds. */
  counts() {
    return { Fire: this.fire.shots.length, Actions: this.activities.acts.length };
  }

  draw() {
    const { decision, gunnery, activities } = this;
    this.battle.clearOrderMarks();
    this.battle.drawCounters([this.selected], this.tab === "Fire" ? [gunnery.target] : []);
    this.helm.drawPlots(this.tab === "Helm");
    const counts = this.counts();
    const tabs = Object.keys(this.tabs).map((name) => {
      const label = [name, counts[name] > 0 && h("span", { class: "badge hot" }, counts[name])];
      return button(label, () => this.show(name), { "aria-pressed": name === this.tab, "data-key": `tab ${name}` });
    });
    const busy = (/** @type {string} */ id) =>
      [...this.fire.shots, ...activities.acts].some(({ unit }) => unit === id) && " ●";
    const verb = counts.Fire ? `Fire ${counts.Fire} and run` : "Run";
    const step = decision.moment !== "plot" && decision.next <= 32;
    render(
      this.table.orders,
      h("div", { class: "sfb-units" }, this.chips(busy)),
      set(labelledGroup("Kinds of order", "sfb-tabs", tabs), { "data-moment": decision.moment }),
      this.aboveTab(),
      this.tabs[this.tab].draw(),
      actions(
        this.tab === "Fire" && gunnery.summary(),
        step &&
          button(counts.Fire ? "Fire and step" : "Step", () => this.#send(decision.next), {
            title: "Go on one impulse",
            "data-key": "step",
          }),
        button(decision.moment === "plot" ? "Commit the plot" : verb, () => this.#send(this.watch.until), {
          class: "primary",
          title: decision.moment !== "plot" && "Play on until something under Stops happens",
          "data-key": "run",
        }),
      ),
    );
    this.battle.overlay.showGauges(this.battle.unit(this.battle.shown));
  }
}
