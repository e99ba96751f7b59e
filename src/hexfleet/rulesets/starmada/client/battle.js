// Starmada's battle: its units, its sheets, and the panel for each decision.

import { Battle } from "/static/battle/battle.js";
import { same } from "/static/hex/hexes.js";
import { h, render, set } from "/static/lib/dom.js";
import { Latest } from "/static/lib/replies.js";
import { titled } from "/static/lib/words.js";
import { animate } from "./animation.js";
import { emblem } from "./art.js";
import { flightCounter, ghost, shipCounter, sunburst } from "./counters.js";
import { facingEntry, trimLegend } from "./legend.js";
import { EndPhasePanel } from "./panels/end-phase.js";
import { FirePanel } from "./panels/fire.js";
import { FlightPanel } from "./panels/flights.js";
import { LossesPanel } from "./panels/losses.js";
import { MovementPanel } from "./panels/movement.js";
import { PivotPanel } from "./panels/pivots.js";
import { recordSheet } from "./sheet.js";

const BANDS = ["Short range", "Medium range", "Long range"];
const PHASES = ["orders", "movement", "fighter", "combat", "end"];

/** @extends {Battle<import("./types.js").Board, import("./types.js").View>} */
export class StarmadaBattle extends Battle {
  panels = {
    orders: MovementPanel,
    pivots: PivotPanel,
    flight: FlightPanel,
    fire: FirePanel,
    losses: LossesPanel,
    tasks: EndPhasePanel,
  };
  orderMarks = { hexes: ["band 0", "band 1", "band 2", "reach", "targets"], paths: ["orders"], arcs: ["arcs"] };
  #flares = set(this.table.stage.layer("sm-flares"), { "aria-hidden": true });
  #handles = set(this.table.stage.layer("sm-handles"), { "aria-hidden": true });
  #cover = new Latest();

  ships() {
    return Object.values(this.view.ships);
  }

  /** The enemy ships that are still on the board. */
  foes() {
    return this.ships().filter(({ fate, seat }) => !fate && seat !== this.seat);
  }

  /** @param {string} id */
  unit(id) {
    return this.view.ships[id] ?? this.view.flights[id];
  }

  /** @param {string} id Of a ship or a flight, or the label of a hex. */
  name(id) {
    const [carrier, kind, number] = id.split("-");
    const ship = this.fixed.ships[carrier]?.name;
    return ship === undefined ? `Hex ${id}` : kind ? `${ship} ${this.fixed.craft[kind].name} ${number}` : ship;
  }

  /** @param {string} id Of a ship or a flight, even one that has gone. */
  sideOf(id) {
    return this.side(this.fixed.ships[id.split("-")[0]].seat);
  }

  /** @param {string} id */
  label(id) {
    return [id in this.fixed.ships && emblem(this.sideOf(id), this.fixed.ships[id]), this.name(id)];
  }

  counters() {
    const flights = Object.values(this.view.flights).map((flight) => flightCounter(this, flight));
    return [...flights, ...this.ships().flatMap((ship) => (ship.fate ? [] : shipCounter(this, ship)))];
  }

  /** @param {string} id */
  sheet(id) {
    return recordSheet(this, id);
  }

  score() {
    const { points, phase, result } = this.view;
    return {
      points,
      phase: PHASES.map((each) => h("span", { "aria-current": each === phase && !result }, titled(each))),
    };
  }

  legend() {
    return trimLegend(this);
  }

  drawMap() {
    const { view, decision, live } = this.moment;
    this.#cover = new Latest(this.moment);
    render(this.#flares, this.view.sunbursts.map(sunburst));
    if (!decision && live && view.given?.plots) this.#showPlots(view.given.plots);
  }

  /** @type {Battle["play"]} */
  play(events, pace) {
    this.focus(events.flatMap(({ path, start, end }) => path ?? (end ? [end, start] : [])));
    return animate(this, events, pace);
  }

  clearOrderMarks() {
    super.clearOrderMarks();
    this.showGhosts([]);
  }

  /**
   * @param {{ship: string, pose: number[]}[]} ghosts Where ships will be.
   * @param {{at: number[], arrows: SVGElement[]}} [facings] The arrows that choose a facing, and their hex.
   */
  showGhosts(ghosts, facings) {
    const drawn = ghosts.map(({ ship, pose }) => ghost(this, ship, pose));
    render(this.#handles, drawn, facings?.arrows);
    const poses = ghosts.map(({ pose }) => pose);
    this.board.keepClear("ghosts", poses, 24);
    this.board.keepClear("facings", facings ? [facings.at] : [], 43);
    this.table.stage.legend.show("handles", [
      ghosts.length && { words: "Will be here", swatch: ghost(this, ghosts[0].ship, [0, 0, 0]) },
      facings?.arrows.length && facingEntry(),
    ]);
  }

  /** @type {Battle["pick"]} While there is no decision, a picked ship shows what its guns cover. */
  pick(hex, id) {
    super.pick(hex, id);
    if (!id || this.panel) return;
    const ship = this.view.ships[id];
    this.#cover.ask(
      async () => ship && this.table.query("plot", { ship: id }),
      (seen) => {
        // The answer is about the game as it is now, which a replay is not showing.
        const here = seen && String(seen.path[0]) === String([...ship.at, ship.facing]);
        this.shade(here ? seen.cover : [], null);
      },
    );
  }

  /**
   * Shade the hexes that a ship's batteries cover, darker at shorter range.
   * @param {number[][][]} cover From the `plot` query.
   * @param {number | null} battery Null for all of them together.
   */
  shade(cover, battery) {
    /** @type {Map<string, number[]>} */
    const nearest = new Map();
    for (const hex of battery === null ? cover.flat() : (cover[battery] ?? [])) {
      const key = `${hex[0]},${hex[1]}`;
      if (hex[2] < (nearest.get(key)?.[2] ?? 3)) nearest.set(key, hex);
    }
    for (const band of [0, 1, 2]) {
      const hexes = [...nearest.values()].filter((hex) => hex[2] === band);
      this.board.highlight(
        `band ${band}`,
        hexes,
        `bordered sm-cover sm-band-${band} sm-battery-${battery}`,
        BANDS[band],
      );
    }
  }

  /** @param {{ship: string, move?: string}[]} plots Those that this seat has sent, while the enemy's are awaited. */
  #showPlots(plots) {
    const moving = plots.filter(({ move }) => move);
    const trace = () => Promise.all(moving.map(({ ship, move }) => this.table.query("plot", { ship, move })));
    /** @param {{path: number[][]}[]} courses */
    const draw = (courses) => {
      // If the enemy has answered meanwhile, the ships have moved, and there is nothing to show.
      if (!courses.every(({ path }, n) => same(path[0], this.view.ships[moving[n].ship].at))) return;
      const paths = courses.map(({ path }) => ({ hexes: path, tone: "muted" }));
      this.board.paths("orders", paths, "Course");
      this.showGhosts(courses.map(({ path }, n) => ({ ship: moving[n].ship, pose: path[path.length - 1] })));
    };
    new Latest(this.moment).ask(() => trace().catch(() => []), draw);
  }
}
