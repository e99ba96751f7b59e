// Star Fleet Battles' battle: its units, its sheets, and the panel for each decision. A variant adds to it.

import { Battle } from "/static/battle/battle.js";
import { ring } from "/static/hex/hexes.js";
import { ApiError } from "/static/lib/api.js";
import { chips } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { Latest, remembering } from "/static/lib/replies.js";
import { EFFECTS } from "./animation.js";
import { icon, SILHOUETTES, silhouette } from "./art.js";
import { unitCounter, weaponArcs } from "./counters.js";
import { counterLegend } from "./legend.js";
import { Overlay } from "./overlay.js";
import { EnergyPanel } from "./panels/energy.js";
import { OrdersPanel } from "./panels/orders.js";
import { BoxPanel, ReservePanel } from "./panels/questions.js";
import { unitSheet } from "./sheet.js";
import { tracks } from "./tracks.js";

/** @typedef {import("./types.js").Unit} Unit */
/** @typedef {import("./types.js").View} View */

const MOST_NAMES = 4;

/** @extends {Battle<import("./types.js").Board, View>} */
export class SfbBattle extends Battle {
  /** @type {Battle["panels"]} */
  panels = { energy: EnergyPanel, orders: OrdersPanel, box: BoxPanel, reserve: ReservePanel };
  effects = EFFECTS;
  silhouettes = SILHOUETTES;
  orderMarks = { hexes: ["reach", "next", "choices"], paths: ["plot", "ghosts", "pilot", "aim"], arcs: ["weapon"] };
  framing = { margin: 3.5, minScale: 0.3 };
  overlay = new Overlay(this);
  /** @type {{draw?: (moment: import("/static/types.js").Moment) => void, summary?: (view: View) => HTMLElement}[]} */
  variants = [];
  /** @type {(id: string) => Promise<any>} What a unit's sheet shows beyond the view. Only the present moment has it. */
  statusOf = async () => {};
  #statuses = new Latest();
  /** @type {any} Of the unit whose sheet is shown. */
  #status;

  get world() {
    return this.view.world;
  }

  get units() {
    return Object.values(this.world.units);
  }

  ships() {
    return this.units.filter((unit) => this.design(unit).class === "ship");
  }

  /** @param {string} id */
  unit(id) {
    return this.world.units[id];
  }

  /** @param {{design: string}} unit */
  design(unit) {
    return this.fixed.designs[unit.design];
  }

  /** @param {Unit} unit Returns what the scenario stakes on it, if anything. */
  stake({ id }) {
    return Object.hasOwn(this.fixed.stakes, id) ? this.fixed.stakes[id] : undefined;
  }

  /** @param {string} id */
  label(id) {
    return [icon(silhouette(this.design(this.unit(id))), this.side(this.unit(id).seat)), id];
  }

  /** @type {Battle["chips"]} In a long row, a craft that follows another of its design shows only its number. */
  chips(name, ids, chosen, choose, note) {
    /** @type {[string, import("/static/lib/dom.js").Child][]} */
    const units = ids.map((id, n) => {
      const [picture, words] = this.label(id);
      const [, design, number] = id.match(/^(.+ )(\d+)$/) ?? [];
      const short = ids.length > MOST_NAMES && design && ids[n - 1]?.startsWith(design);
      return [id, [picture, short ? [h("span", { class: "visually-hidden" }, design), number] : words, note?.(id)]];
    });
    return chips(name, units, chosen, choose);
  }

  legend() {
    return counterLegend(this);
  }

  counters() {
    const largestFirst = this.units.toSorted((a, b) => this.design(a).sizeClass - this.design(b).sizeClass);
    return largestFirst.map((unit) => unitCounter(this, unit));
  }

  /** @param {string} id */
  sheet(id) {
    const ships = this.ships().map((ship) => ship.id);
    return [
      this.#scores(),
      this.chips("Sheet of", ships, id, (other) => this.showSheet(other)),
      this.unit(id) && unitSheet(this, this.unit(id), this.#status),
      this.variants.map((variant) => variant.summary?.(this.view)),
    ];
  }

  /** The gauges over the board already show what a first look at the sheet would. */
  firstLook() {}

  drawMap() {
    const { board, world, moment } = this;
    const refused = (/** @type {unknown} */ error) => (error instanceof ApiError ? undefined : Promise.reject(error));
    this.statusOf = remembering(async (unit) =>
      moment.live ? this.table.query("status", { unit }).catch(refused) : undefined,
    );
    this.showRings(this.view.rings);
    const links = world.links.filter(({ holder, held }) => this.unit(holder) && this.unit(held));
    const beams = links.map(({ holder, held }) => [this.unit(holder).at, this.unit(held).at]);
    board.paths(
      "tractors",
      beams.map((hexes) => ({ hexes, tone: "good dashed" })),
      "Tractor beam",
    );
    const mined = this.units.flatMap((unit) => (this.design(unit).class === "mine" ? ring(unit.at, 1) : []));
    board.highlight("mines", mined, "bad", "Beside a mine");
    board.paths("tracks", tracks(this));
    for (const variant of this.variants) variant.draw?.(moment);
    if (this.view.result && moment.live) this.table.orders.prepend(this.#scores() || "");
  }

  /** @type {Battle["play"]} A busy impulse is played faster, so that a squadron action does not drag. */
  play(events, pace) {
    // The tracks would be left behind by the counters that move.
    if (events.some(({ type }) => type === "moved")) this.board.paths("tracks", []);
    return super.play(events, pace * Math.max(0.3, Math.min(1, 14 / events.length)));
  }

  /** @param {string} id The last sheet stays until this one's status comes, so that it does not flicker. */
  showSheet(id) {
    this.shown = id;
    this.overlay.showGauges(this.unit(id));
    /** @param {unknown} [status] */
    const show = (status) => {
      this.#status = status;
      super.showSheet(id);
    };
    this.#statuses.drop();
    if (this.unit(id) && this.moment.live) this.#statuses.ask(() => this.statusOf(id), show);
    else show();
  }

  /** @type {Battle["drawCounters"]} */
  drawCounters(selected, targeted) {
    super.drawCounters(selected, targeted);
    this.overlay.selected = this.unit(selected[0]);
    this.overlay.showImpulse(this.world.impulse);
  }

  clearOrderMarks() {
    super.clearOrderMarks();
    this.overlay.aim = null;
  }

  /** @param {import("./types.js").Ring[]} rings */
  showRings(rings) {
    const hexes = rings.flatMap(([at, radius]) => ring(at, radius));
    this.board.highlight("rings", hexes, "good outline", "ESG field");
  }

  /** @type {(unit: Unit, mounts: number[]) => void} Each arc among the mounts is drawn once. */
  showArcs(unit, mounts) {
    this.board.arcs("weapon", weaponArcs(unit, this.design(unit), mounts), "Firing arc");
  }

  #scores() {
    if (this.fixed.encounter) return null;
    const points = Object.entries(this.view.scores).map(([seat, score]) => `${seat} ${score}`);
    return points.length > 0 && h("p", { class: "muted sfb-facts" }, `Victory points: ${points.join(", ")}`);
  }
}
