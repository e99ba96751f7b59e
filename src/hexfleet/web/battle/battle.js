// A battle of ships on a hex board. A game extends `Battle` to say what its units look like and which panel answers
// each decision, and exports `mount = (table) => MyBattle.mount(table)`.

import { HexBoard } from "../hex/board.js";
import { terrain } from "../hex/terrain.js";
import { chips } from "../lib/controls.js";
import { classes, render, stylesheet } from "../lib/dom.js";
import { NARROW } from "../lib/screen.js";
import { scoreboard, shipsLeft } from "./scoreboard.js";
import { terrainLegend } from "./terrain-legend.js";

/** @typedef {import("../hex/hexes.js").Hex} Hex */
/** @typedef {import("../lib/dom.js").Child} Child */
/** @typedef {import("../types.js").Table} Table */
/** @typedef {import("../types.js").Moment} Moment */
/** @typedef {{id: string, seat: string, at: Hex, fate?: string}} Unit One with a `fate` has left the board. */
/**
 * @template B
 * @typedef {(battle: B, event: any, pace: number) => unknown} Effect Plays one event, and may return a promise.
 */

/**
 * @template {{seats: string[], turns?: number, encounter?: boolean}} [Fixed=any] What `Ruleset.board` returns.
 * @template {{turn: number}} [View=any]
 */
export class Battle {
  /** @type {Record<string, new (battle: any) => import("./panel.js").Panel<any>>} By the decision's type. */
  panels = {};
  /** @type {Record<string, Effect<any>>} By the event's type. */
  effects = {};
  /** Whether a run of events of one type is played at once. */
  simultaneous = false;
  /** @type {{hexes?: string[], paths?: string[], arcs?: string[]}} The board's marks that go with a half-made order. */
  orderMarks = {};
  /** Whether the unit whose sheet is shown is ringed on the board while there is no decision. */
  ringsShown = true;
  /** The hexes of space around the action, and the least that a phone zooms out to while an order is given. */
  framing = { margin: 1.5, minScale: 0.4 };

  /** @type {Moment} */
  moment = /** @type {any} */ (null);
  /** @type {import("./panel.js").Panel<any> | null} */
  panel = null;
  /** The unit whose sheet is shown. */
  shown = "";
  /** @type {string | null} An enemy that is shown only because the seat has no ship left, which a replay may undo. */
  #standIn = null;
  /** @type {import("../types.js").Played} A game with a `play` of its own calls it after each event. */
  played = () => {};

  /**
   * @template {Battle} B
   * @this {new (table: Table, board: HexBoard) => B}
   * @param {Table} table
   */
  static async mount(table) {
    const opening = HexBoard.open(table.stage, table.board);
    await stylesheet("/static/battle/scoreboard.css");
    return new this(table, await opening);
  }

  /**
   * @param {Table} table
   * @param {HexBoard} board
   */
  constructor(table, board) {
    this.table = table;
    this.board = board;
    /** @type {Fixed} */
    this.fixed = table.board;
    board.ground.append(...this.scenery());
    board.onPick = (hex, id) => this.pick(hex, id);
  }

  /** @returns {View} */
  get view() {
    return this.moment.view;
  }

  get seat() {
    return this.moment.seat;
  }

  // What a game overrides.

  /** @returns {Unit[]} */
  ships() {
    return [];
  }

  /** @type {(id: string) => Unit | undefined} A ship, or anything else that has a sheet. */
  unit(id) {
    return this.ships().find((ship) => ship.id === id);
  }

  /** @returns {import("../hex/board.js").Counter[]} */
  counters() {
    return [];
  }

  /** @type {(id: string) => Child} */
  sheet(_id) {
    return null;
  }

  /** @type {(id: string) => Child} What names a unit on a button. */
  label(id) {
    return id;
  }

  /** @returns {SVGElement[]} It is drawn once, before the subclass's fields are set. */
  scenery() {
    return terrain(this.table.board);
  }

  /** @returns {Parameters<import("../lib/legend.js").Legend["show"]>[1]} What the trim of its counters and its scenery mean. */
  legend() {
    return [];
  }

  /** Draw what changes with the view and is not a counter, such as mines. */
  drawMap() {}

  /** @returns {{points: Record<string, number | string>, phase?: Child} | null} Null for no scoreboard. */
  score() {
    return null;
  }

  /** Called when a seat first sees the battle. */
  firstLook() {
    // With no history yet, the sheet has more to say than the log.
    if (this.view.turn === 1 && !NARROW.matches) this.table.showSheet();
  }

  /** @type {(events: any[], pace: number) => Promise<void>} */
  async play(events, pace) {
    const running = [];
    let last = "";
    for (const event of events.filter(({ type }) => Object.hasOwn(this.effects, type))) {
      if (!this.simultaneous || event.type !== last) await Promise.all(running.splice(0));
      last = event.type;
      const effect = Promise.resolve(this.effects[event.type](this, event, pace));
      running.push(effect.then(() => this.played(event)));
    }
    await Promise.all(running);
  }

  // What the table calls.

  /** @param {Moment} moment */
  draw(moment) {
    const first = moment.seat !== this.moment?.seat;
    this.moment = moment;
    this.#closePanel();
    if (first || !this.unit(this.shown) || this.shown === this.#standIn) {
      const inPlay = this.ships().filter(({ fate }) => !fate);
      this.shown = (inPlay.find(({ seat }) => seat === moment.seat) ?? inPlay[0] ?? this.ships()[0])?.id ?? "";
      this.#standIn = moment.seat && this.unit(this.shown)?.seat !== moment.seat ? this.shown : null;
    }
    this.board.release();
    if (first) this.table.stage.steered = false;
    if (first) this.firstLook();
    this.drawMap();
    this.table.stage.legend.show("battle", [...terrainLegend(this.table.board), ...this.legend()]);
    const score = this.score();
    if (score && this.fixed.encounter) score.points = shipsLeft(this.fixed.seats, this.ships());
    if (score) render(this.table.overlay, scoreboard(this.fixed, this.view.turn, score));
    this.drawCounters(this.ringsShown ? [this.shown] : []);
    this.showSheet(this.shown);
    this.panel = moment.decision && new this.panels[moment.decision.type](this);
    if (first || !this.panel) this.board.follow([], this.framing);
    this.#open(this.panel);
  }

  /** @param {import("./panel.js").Panel<any> | null} panel What it is about is known only once it has drawn itself. */
  async #open(panel) {
    await panel?.open();
    if (panel && panel === this.panel && !panel.signal.aborted) this.board.follow(panel.inSight(), this.framing);
  }

  /** @param {import("../types.js").Target | null} target */
  point(target) {
    return this.board.light(target?.unit ?? target?.hex ?? null);
  }

  /** @type {import("../types.js").GameClient["animate"]} */
  animate(lines, pace, played = () => {}) {
    this.#closePanel();
    this.played = played;
    const events = lines.map(({ event }) => event);
    return this.play(events, pace);
  }

  /** @param {unknown} action */
  suggest(action) {
    this.panel?.suggest(action);
  }

  // What a game and its panels call.

  /** @type {(hex: Hex, id: string | null) => void} A unit that the panel has no use for shows its sheet. */
  pick(hex, id) {
    if (this.panel?.pick(hex, id) || !id || !this.unit(id)) return;
    this.inspect(id);
    this.table.showSheet();
  }

  /** @param {string} id Show its sheet because the player asked, and ring it unless a panel is ringing its own. */
  inspect(id) {
    this.#standIn = null;
    this.showSheet(id);
    if (!this.panel && this.ringsShown) this.drawCounters([id]);
  }

  /** @param {string} id */
  showSheet(id) {
    this.shown = id;
    render(this.table.sheet, this.sheet(id));
  }

  /**
   * @param {string[]} selected
   * @param {(string | null)[]} [targeted]
   */
  drawCounters(selected, targeted = []) {
    /** @param {string} id */
    const marks = (id) => classes(selected.includes(id) && "selected", targeted.includes(id) && "targeted");
    this.board.counters(this.counters().map((each) => ({ ...each, class: classes(each.class, marks(each.id)) })));
  }

  /** @param {string | null | undefined} seat Returns its number, which sets its colour. */
  side(seat) {
    return this.fixed.seats.indexOf(seat ?? "");
  }

  /** @param {Hex[]} hexes Bring them into sight. The first matters most. */
  focus(hexes) {
    if (!hexes.length) return;
    // Only an order that is being given may pull the view from where the player has put it.
    if (this.panel) this.board.focus(hexes, this.framing.minScale);
    else this.board.follow(hexes, this.framing);
  }

  /**
   * A row of units to choose from, if there is a choice.
   * @type {(name: string, ids: string[], chosen: string | null, choose: (id: string) => unknown,
   *   note?: (id: string) => Child) => Child}
   */
  chips(name, ids, chosen, choose, note) {
    /** @type {[string, Child][]} */
    const units = ids.map((id) => [id, [this.label(id), note?.(id)]]);
    return chips(name, units, chosen, choose);
  }

  clearOrderMarks() {
    const { hexes = [], paths = [], arcs = [] } = this.orderMarks;
    for (const name of hexes) this.board.highlight(name, []);
    for (const name of paths) this.board.paths(name, []);
    for (const name of arcs) this.board.arcs(name, []);
  }

  #closePanel() {
    this.panel = null;
    this.board.closeStack();
    this.clearOrderMarks();
  }
}
