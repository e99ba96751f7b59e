// The review of a finished game: any position on the game's own board, the graph of chances, and the mistakes.

import { api, rulesetCard, rulesetModule } from "../lib/api.js";
import { button, checkField, flexRow, mutedText } from "../lib/controls.js";
import { h, render, set, stylesheet } from "../lib/dom.js";
import { motionIsOff, skipMotion } from "../lib/motion.js";
import { myGame } from "../lib/my-games.js";
import { Latest, Queue } from "../lib/replies.js";
import { Stage } from "../lib/stage.js";
import { ruleViewer } from "../table/dialogs.js";
import { fleetTable } from "../table/fates.js";
import { Log } from "../table/log.js";
import { wearParentColours } from "../table/parent-colours.js";
import { readSpot, writeSpot } from "./address.js";
import { BoardMarks, placesOf, placesOnTracks } from "./board-marks.js";
import { accountsTable, mistakeCard, mistakeList, positionCard, progressBar, swingsTable } from "./cards.js";
import { ChanceGraph, pointAt } from "./chance-graph.js";
import { graphKey, playFromHereButton, stepControls } from "./controls.js";
import { ReviewFeed } from "./feed.js";
import { namePlayers, sideName } from "./figures.js";
import { ReviewLayout } from "./layout.js";
import { offerPlayFromHere } from "./play-from-here.js";
import { Puzzle } from "./puzzle.js";
import { forcesTables, scoreTable } from "./report-tables.js";
import { seatColours } from "./seat-colours.js";

/** @typedef {import("./address.js").Spot} Spot */
/** @typedef {import("./types.js").Mistake} Mistake */
/** @typedef {import("./types.js").Position} Position */

const POLL_MILLISECONDS = 600;
// A drag along the graph asks for the position at which it pauses this long.
const SCRUB_MILLISECONDS = 25;

/** @param {string[]} path */
export async function show([id]) {
  const game = `/games/${encodeURIComponent(id)}`;
  const [summary, report] = await Promise.all([api(`${game}/summary`), api(`${game}/report`)]);
  const sheets = ["review/report", "review/review", "table/fates"].map((name) => stylesheet(`/static/${name}.css`));
  const [ruleset, module, { board }] = await Promise.all([
    rulesetCard(summary.ruleset),
    rulesetModule(summary.ruleset),
    api(`${game}/board`),
    wearParentColours(summary),
    ...sheets,
  ]);
  await new ReviewPage(summary, report, ruleset).open(module, board);
}

class ReviewPage {
  #feed;
  /** @type {{position: Position, seat: string} | undefined} What the board shows. */
  #shown;
  /** @type {{client: import("../types.js").GameClient, marks: BoardMarks, graph: ChanceGraph}} */
  #parts = /** @type {any} */ (null);
  #asking = new Latest({ delay: SCRUB_MILLISECONDS });
  #drawing = new Queue();
  #withTracks = true;
  /** What the view was last framed on. */
  #framed = "";

  /**
   * @param {import("../types.js").Summary} game
   * @param {import("./types.js").Report} report
   * @param {import("../types.js").RulesetCard} ruleset
   */
  constructor(game, report, ruleset) {
    this.game = game;
    this.report = report;
    this.ruleset = ruleset;
    const people = game.seats.filter(({ bot }) => !bot).map(({ seat }) => seat);
    const likeliest = [...Object.keys(myGame(game.id).tokens), ...people, ...report.sides];
    this.seats = [...new Set(likeliest)].filter((seat) => report.sides.includes(seat));
    this.spot = readSpot(report.last, this.seats);
    this.showRule = ruleViewer({ call: (path) => api(`/games/${game.id}${path}`) });
    this.layout = new ReviewLayout(game.title, this.showRule);
    this.#feed = new ReviewFeed(game.id, (online) => this.layout.reachable(online));
    this.log = new Log(this.showRule);
    this.log.namePlayers(game.seats);
    namePlayers(game.seats);
    this.puzzle = new Puzzle(game.id, this.layout, {
      redraw: () => this.#showPosition(),
      reveal: () => this.go({ mode: "mistake", tab: "review" }),
      fill: (action) => this.#parts.client.suggest(structuredClone(action)),
      showRule: this.showRule,
    });
  }

  /** The one that is on show, or being tried again. */
  get mistake() {
    const { mode, entry, seat } = this.spot;
    if (mode === "position") return undefined;
    return this.review.moments.find((each) => each.entry === entry + 1 && each.seat === seat);
  }

  /**
   * @param {import("../types.js").RulesetModule} module
   * @param {any} board
   */
  async open(module, board) {
    const { layout, game } = this;
    const { order } = this.puzzle;
    const stage = new Stage(layout.board);
    layout.board.inert = true;
    const client = await module.mount({
      board,
      seats: game.seats,
      stage,
      overlay: layout.overlay,
      orders: layout.orders,
      sheet: layout.sheet,
      prompt: this.puzzle.prompt,
      act: order.act,
      preview: order.preview,
      keep: order.keep,
      kept: order.kept,
      // Before a position is drawn, a game can ask only what is the same in all of them.
      query: (name, args = {}) =>
        this.#shown ? order.read(`/queries/${name}`, args) : api(`/games/${game.id}/queries/${name}`, { body: args }),
      suggestion: async () => (await order.read("/suggestion")).action,
      showRule: this.showRule,
      // Only for a press on the board: a game also asks when it is first drawn.
      showSheet: () => layout.board.inert || this.spot.mode === "try" || this.go({ tab: "sheet" }),
    });
    const names = game.seats.map(({ seat }) => seat);
    const colour = seatColours(names, module);
    const seek = (/** @type {number} */ entry) => this.#seek(entry);
    const graph = new ChanceGraph(this.report, colour, seek, (mistake) => this.#openMistake(mistake, "mistake"));
    this.#parts = { client, marks: new BoardMarks(stage, client, colour), graph };
    this.log.pointWith(client);
    layout.log.append(this.log.element);
    layout.tools.append(
      h("a", { class: "button", href: `/games/${game.id}` }, "The table"),
      button("Rules", () => this.showRule()),
    );
    addEventListener("popstate", () => {
      this.spot = readSpot(this.report.last, this.seats);
      this.#drawPanels();
      this.#showPosition();
    });
    document.addEventListener("keydown", (event) => this.#key(event));
    // An address that names a mistake needs the review before its position can be drawn.
    if (this.spot.mode !== "position") await this.#feed.refresh();
    this.#drawPanels();
    await this.#showPosition();
    this.#follow();
  }

  get review() {
    return this.#feed.review;
  }

  /** Draw the review as it grows. */
  async #follow() {
    while (!this.review.done && !this.#feed.problem) {
      const waitingFor = this.spot.mode !== "position" && !this.mistake;
      await this.#feed.refresh();
      this.#drawPanels();
      if (waitingFor && this.mistake) await this.#showPosition();
      if (!this.review.done) await new Promise((done) => setTimeout(done, POLL_MILLISECONDS));
    }
  }

  /** @param {Partial<Spot>} change */
  go(change) {
    const [old, spot] = [this.spot, { ...this.spot, ...change }];
    const moved = spot.entry !== old.entry || spot.seat !== old.seat || spot.mode !== old.mode;
    if (!moved && spot.tab === old.tab) return;
    this.spot = spot;
    writeSpot(spot, moved && (spot.mode !== "position" || old.mode !== "position"));
    this.#drawPanels();
    if (moved) skipMotion(true);
    if (moved) return this.#showPosition();
  }

  /** @param {number} entry */
  #seek(entry) {
    return this.go({ entry: Math.max(0, Math.min(this.report.last, entry)), mode: "position" });
  }

  /**
   * @param {Mistake} mistake
   * @param {Spot["mode"]} mode
   */
  #openMistake(mistake, mode) {
    if (mode === "try") this.puzzle.reset(mistake);
    const going = this.go({ entry: mistake.entry - 1, seat: mistake.seat, mode, tab: "review" });
    this.layout.review.scrollTo(0, 0);
    return going;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const target = /** @type {Element} */ (event.target);
    const taken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (taken || this.spot.mode === "try" || target.closest("input, select, textarea, dialog, .report-table")) return;
    const { entry } = this.spot;
    const to = { ArrowLeft: entry - 1, ArrowRight: entry + 1, Home: 0, End: this.report.last }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    this.#seek(to);
  }

  #showPosition() {
    const { entry, seat } = this.spot;
    return this.#asking.ask(
      () => api(`/games/${this.game.id}/positions/${entry}?${new URLSearchParams({ seat })}`),
      (position) => this.#drawing.add(() => this.#drawBoard(position, entry, seat)),
    );
  }

  /**
   * @param {Position} position
   * @param {number} entry That was asked for.
   * @param {string} seat
   */
  async #drawBoard(position, entry, seat) {
    const { client, marks } = this.#parts;
    const current = () => entry === this.spot.entry && seat === this.spot.seat;
    const stepped = this.#shown?.seat === seat && this.#shown.position.entry === position.entry - 1;
    if (current() && stepped && this.spot.mode === "position" && !motionIsOff()) {
      skipMotion(false);
      marks.showOrders([]);
      await client.animate(position.lines, 0.5);
    }
    if (!current()) return;
    this.#shown = { position, seat };
    const { mistake, layout } = this;
    const trying = this.spot.mode === "try" ? mistake : undefined;
    const { signal, decision, attempt } = this.puzzle.open(position, seat, trying);
    layout.board.inert = true;
    client.draw({ view: position.view, decision, seat, live: Boolean(decision), recent: position.lines, signal });
    layout.board.inert = false;

    /** @type {import("./board-marks.js").ShownOrder[]} */
    const orders = [];
    const sideOf = (/** @type {"played" | "better"} */ kind) => ({
      kind,
      parts: (mistake?.differences ?? []).flatMap((each) => each[kind] ?? []),
    });
    if (mistake) orders.push(sideOf("played"));
    if (mistake && !trying) orders.push(sideOf("better"));
    if (attempt) orders.push({ kind: "yours", parts: attempt.order });
    const drawn = orders.filter(({ parts }) => placesOf(parts).length);
    marks.showOrders(drawn);
    if (!decision) this.#frame(drawn.flatMap(({ parts }) => placesOf(parts)));
    this.log.clear();
    this.log.replace({ frames: [{ number: 0, stamp: "", lines: position.lines }], turns: position.turns });
    this.#drawPanels();
  }

  /** @param {import("./types.js").Place[]} places Of the orders on show. With none, the whole battle is framed. */
  #frame(places) {
    const { marks } = this.#parts;
    const { entry, seat, mode } = this.spot;
    const subject = mode === "position" ? seat : `${entry} ${mode}`;
    // A battle follows its ships by itself, but knows nothing of the arrows.
    if (subject === this.#framed && (mode === "position" || marks.stage.steered)) return;
    this.#framed = subject;
    // The ships that are near an order are part of its story.
    const ships = this.report.tracks.filter(({ name }) => name && mode !== "position");
    const standing = ships.map(
      ({ legs }) => legs.findLast((leg) => leg.entry <= entry)?.route.at(-1) ?? legs[0].route[0],
    );
    const wanted = [...places, ...standing];
    marks.frame(wanted.length ? wanted : placesOnTracks(this.report.tracks));
  }

  #playFromHere() {
    if (!this.#shown?.position.playable.length) return;
    const { entry, view, playable } = this.#shown.position;
    offerPlayFromHere(this.game, this.ruleset.bots, { turn: view.turn, playable, seat: this.spot.seat }, { entry });
  }

  #drawPanels() {
    const { layout, review, report, mistake } = this;
    const { marks, graph } = this.#parts;
    const { problem } = this.#feed;
    // An address may name a mistake that the review does not have.
    const spot = mistake ? this.spot : { ...this.spot, mode: /** @type {const} */ ("position") };
    const { seat, entry } = spot;
    layout.showTabs(spot, (tab) => this.go({ tab }));
    marks.showTracks(this.#withTracks && !mistake ? report.tracks : [], entry);
    const now = pointAt(review.chances, entry);
    const sides = [seat, ...report.sides.filter((each) => each !== seat)];
    layout.showGauge(
      now ? sides.map((each) => ({ seat: each, colour: marks.colour(each), chance: now.seats[each] })) : [],
    );
    const key = graphKey(report.sides, seat, marks.colour(seat), (each) => this.go({ seat: each, mode: "position" }));
    render(layout.graph, key, graph.element);
    graph.show(review.chances, review.moments, seat);
    graph.mark(entry);
    const playable = this.#shown?.position.playable.length && entry < report.last;
    const play = () => this.#asking.settled().then(() => this.#playFromHere());
    const stepping = {
      at: () => this.spot.entry,
      last: report.last,
      seek: (/** @type {number} */ to) => this.#seek(to),
    };
    render(layout.controls, stepControls(stepping), playFromHereButton(Boolean(playable), play));

    const jump = (/** @type {string} */ name, /** @type {number} */ to) =>
      button(name, () => this.#seek(to), { class: "quiet small", "data-key": `turn ${name}` });
    render(
      layout.review,
      problem ? h("p", { class: "problem", role: "alert" }, problem) : progressBar(review),
      mistake ? mistakeCard(mistake, this.#mistakeButtons(mistake)) : this.#positionCard(),
      accountsTable(review, report.sides, marks.colour),
      mistakeList(review, this.seats, {
        colour: marks.colour,
        shown: mistake,
        show: (each) => this.#openMistake(each, "mistake"),
        retry: (each) => this.#openMistake(each, "try"),
      }),
      swingsTable(review, seat, jump),
      review.notes.map((note) => mutedText(note)),
    );
    const tracks = checkField("Show the tracks on the map", this.#withTracks, (on) => {
      this.#withTracks = on;
      this.#drawPanels();
    });
    const fleets = report.sides.map((each) => fleetTable(each, report.ships, sideName(each)));
    render(
      layout.report,
      h("p", { class: "ending" }, report.ending),
      h("div", { class: "fates" }, fleets),
      forcesTables(report, marks.colour),
      scoreTable(report, marks.colour, jump),
      report.tracks.length > 0 && tracks,
    );
    set(layout.review, { "data-done": review.done });
  }

  #positionCard() {
    if (!this.#shown) return null;
    const { position, seat } = this.#shown;
    const [before, now] = [position.entry - 1, position.entry].map((entry) => pointAt(this.review.chances, entry));
    const next = this.review.moments.find(({ entry }) => entry === position.entry + 1);
    return [
      positionCard(position, { seat, before, now, ending: this.report.ending }),
      next &&
        flexRow(
          button(`See the ${next.grade} that ${sideName(next.seat)} made here`, () =>
            this.#openMistake(next, "mistake"),
          ),
        ),
    ];
  }

  /** @param {Mistake} mistake */
  #mistakeButtons(mistake) {
    const fill = async () => {
      await this.#openMistake(mistake, "try");
      await this.puzzle.order.settled();
      if (this.spot.mode === "try" && this.mistake?.entry === mistake.entry) this.puzzle.page.fill(mistake.better);
    };
    return [
      button("Try again", () => this.#openMistake(mistake, "try"), { class: "primary small" }),
      button("Open the better order", fill, { class: "small" }),
    ];
  }
}
