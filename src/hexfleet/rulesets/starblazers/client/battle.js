// Star Blazers' battle: its units, its sheets, and the panel for each decision.

import { Battle } from "/static/battle/battle.js";
import { labelled } from "/static/hex/hexes.js";
import { render, set, svg } from "/static/lib/dom.js";
import { EFFECTS } from "./animation.js";
import { shipCounter, squadronCounter } from "./counters.js";
import { legend } from "./legend.js";
import { FLEET, MovementPanel } from "./panels/movement.js";
import { ALL, OrdersPanel } from "./panels/orders.js";
import { minefield, scenery, wreck } from "./scenery.js";
import { recordSheet } from "./sheet.js";

/** @extends {Battle<import("./types.js").Board, import("./types.js").View>} */
export class StarBlazersBattle extends Battle {
  panels = { helm: MovementPanel, form: OrdersPanel };
  effects = EFFECTS;
  simultaneous = true;
  orderMarks = { hexes: ["reach", "risky"], paths: ["orders"], arcs: ["arcs", "sterns"] };
  ringsShown = false;
  framing = { margin: 1.5, minScale: 0.18 };
  #litter = set(this.board.ground, { "aria-hidden": true }).appendChild(svg("g"));

  ships() {
    return Object.values(this.view.world.ships);
  }

  afloat = () => this.ships().filter(({ fate }) => !fate);

  wrecks = () => this.ships().filter(({ fate }) => fate === "destroyed");

  /** @param {string} id */
  unit(id) {
    return this.view.world.ships[id] ?? this.view.world.squadrons[id];
  }

  /** @param {string} id */
  name = (id) => (this.fixed.ships[id] ?? this.fixed.squadrons[id])?.name ?? `Mines in ${id}`;

  /** @param {string} id A squadron's carrier, or the ship itself. */
  home = (id) => this.fixed.squadrons[id]?.home ?? id;

  /** @param {string} id Of a ship, a squadron or a hex of mines. */
  where = (id) => this.unit(id)?.at ?? this.unit(this.home(id))?.at ?? labelled(id);

  /** @param {string} id */
  label(id) {
    return { [ALL]: "All", [FLEET]: "Whole fleet" }[id] ?? this.name(id);
  }

  scenery() {
    return scenery(this.fixed);
  }

  legend() {
    return legend(this);
  }

  counters() {
    const aloft = Object.values(this.view.world.squadrons).filter(({ at, size }) => at && size);
    return [
      ...aloft.map((each) => squadronCounter(this, each)),
      ...this.afloat().map((ship) => shipCounter(this, ship)),
    ];
  }

  /** @param {string} id */
  sheet(id) {
    return recordSheet(this, this.home(id));
  }

  score() {
    const { score, result, world } = this.view;
    return { points: score, phase: !result && `Step ${world.step}: ${this.fixed.steps[world.step - 1]}` };
  }

  drawMap() {
    const fields = this.view.world.mines.map((field) => minefield(field, this.side(field.seat)));
    render(
      this.#litter,
      this.wrecks().map(({ at }) => wreck(at)),
      fields,
    );
    const look = { from: 0, to: 0, radius: this.fixed.wave, tone: "muted", label: "Wave" };
    const waves = this.afloat().flatMap(({ at, wave }) => (wave ? { at, ...look } : []));
    this.board.arcs("waves", waves, "Magnetronic wave");
  }

  /** @type {Battle["play"]} */
  play(events, pace) {
    // The rings belong to an order that has now been given.
    this.drawCounters([]);
    this.focus(events.filter(({ type }) => type === "moved").map(({ at }) => at));
    return super.play(events, pace);
  }
}
