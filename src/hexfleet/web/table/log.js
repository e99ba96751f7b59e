// The log: the game's turns, each a few items that open to show every line, with its dice and a link to its rule.

import { button } from "../lib/controls.js";
import { h, set } from "../lib/dom.js";
import { Kept } from "../lib/drafts.js";
import { LogKeys } from "./log-keys.js";
import { LogNames } from "./log-names.js";
import { TurnView } from "./log-turn.js";

/** @typedef {import("../types.js").Frame} Frame */
/** @typedef {import("../types.js").LogPage} LogPage */
/** @typedef {import("../types.js").LogTurn} LogTurn */

const RECENT_FRAMES = 12;
// A reader who is within this many pixels of the end is following the game.
const NEAR_THE_END = 40;
const ALL_PLAYED = [Number.POSITIVE_INFINITY, 0];
const unfolded = new Kept("log-unfolded", { lasting: true, quiet: true });

/** @type {(a: number[], b: number[]) => boolean} */
const before = (a, b) => a[0] < b[0] || (a[0] === b[0] && a[1] < b[1]);

export class Log {
  /** @type {Frame[]} In order, with no number left out. */
  frames = [];
  /** @type {TurnView[]} The last few may be of frames that have yet to be played. */
  #turns = [];
  /** @type {number[]} The first line that has yet to be played. */
  #unplayed = ALL_PLAYED;
  /** @type {TurnView[]} Those that are open because they are the latest, or are being replayed. */
  #current = [];
  #tree = h("div", { role: "tree", "aria-label": "What has happened" });
  #names = new LogNames(this.#tree);
  #keys = new LogKeys(this.#tree);
  #earlier = button("Show earlier", () => this.reachBack(this.frames[0].number), { class: "small", hidden: true });
  #unfold = button("Unfold", () => this.#toggleUnfolded(), { class: "small unfold" });
  /** @type {import("./log-turn.js").LogState} */
  #state;

  /**
   * @param {(rule: string) => void} showRule
   * @param {(to: number) => Promise<LogPage>} [fetchUpTo] If the log comes in pages.
   */
  constructor(showRule, fetchUpTo) {
    this.fetchUpTo = fetchUpTo;
    this.#state = {
      showRule,
      names: this.#names,
      line: (position) => this.#line(position),
      unfolded: unfolded.read() === true,
      chosen: new Map(),
      marked: null,
    };
    this.element = h(
      "div",
      { class: "log" },
      h("div", { class: "log-tools" }, this.#earlier, this.#unfold),
      this.#tree,
    );
    this.#labelUnfold();
  }

  /** @param {import("../types.js").GameClient} client Lights the names that are pointed at. */
  pointWith(client) {
    this.#names.client = client;
  }

  /** @param {{seat: string, player?: string | null}[]} seats */
  namePlayers(seats) {
    if (this.#names.setPlayers(seats)) this.#rebuild();
  }

  /** Empty it, and forget which folds were opened. */
  clear() {
    this.#state.chosen.clear();
    this.replace({ frames: [], turns: [] });
  }

  /** @param {LogPage} page */
  replace(page) {
    this.frames = [];
    this.#unplayed = ALL_PLAYED;
    this.#turns = [];
    this.#current = [];
    this.#state.marked = null;
    this.element.removeAttribute("data-frame");
    this.#tree.replaceChildren();
    this.#prepend(page);
    this.scrollToEnd();
  }

  /** @param {LogTurn[]} turns As they will be once the next frames are appended. Until then they give nothing away. */
  expect(turns) {
    for (const turn of turns) {
      const known = this.#turns.findLast((view) => !before(turn.start, view.turn.start));
      if (known && !before(known.turn.start, turn.start)) known.turn = turn;
      else this.#turns.push(new TurnView(turn, this.#state));
    }
  }

  /** @param {Frame} frame */
  append(frame) {
    this.#hold(frame);
    this.#reveal(frame, frame.lines.length);
  }

  /**
   * Show each line only once the board has shown it, so that the log does not give the outcome away.
   * @param {Frame} frame
   * @param {(played: import("../types.js").Played) => Promise<void> | undefined} animation
   */
  async appendAsPlayed(frame, animation) {
    this.#hold(frame);
    try {
      await animation((event) => this.#reveal(frame, frame.lines.findIndex((line) => line.event === event) + 1));
    } finally {
      this.#reveal(frame, frame.lines.length);
    }
  }

  /** @param {Frame} frame */
  #hold(frame) {
    this.frames.push(frame);
    this.#unplayed = [frame.number, 0];
  }

  /**
   * @param {Frame} frame
   * @param {number} count How many of its lines have been played.
   */
  #reveal(frame, count) {
    const [number, shown] = this.#unplayed;
    if (number !== frame.number || count <= shown) return;
    this.#unplayed = [number, count];
    const following = !this.#beingRead();
    const first = this.#turns.findLastIndex(({ turn }) => turn.start[0] < number);
    const grown = this.#turns.slice(Math.max(0, first)).filter(({ turn }) => before(turn.start, this.#unplayed));
    for (const view of grown) if (!view.element.parentNode) this.#tree.append(view.element);
    this.#draw(grown);
    if (following && this.#state.marked === null) this.scrollToEnd();
  }

  /** @param {number} frame Load pages until the whole of this one is in the log. */
  async reachBack(frame) {
    // A page begins in the middle of its first frame, with the heading of a turn.
    while (this.fetchUpTo && this.frames[0]?.number && this.frames[0].number >= frame) {
      const [{ frames }, panel] = [this, this.element.parentElement];
      const page = await this.fetchUpTo(frames[0].number);
      // An undo or a change of seat has replaced the log meanwhile.
      if (frames !== this.frames) return;
      const below = panel ? panel.scrollHeight - panel.scrollTop : 0;
      this.#prepend(page);
      panel?.scrollTo(0, panel.scrollHeight - below);
    }
  }

  scrollToEnd() {
    const scroll = () => this.element.parentElement?.scrollTo(0, this.element.parentElement.scrollHeight);
    scroll();
    // Again once the orders, which are empty now, have taken their room back.
    requestAnimationFrame(() => this.#state.marked === null && scroll());
  }

  /** @param {number} [upTo] A frame's number. */
  recent(upTo = Number.POSITIVE_INFINITY) {
    const end = Math.max(0, Math.min(this.frames.length, upTo + 1 - (this.frames[0]?.number ?? 0)));
    return this.frames.slice(Math.max(0, end - RECENT_FRAMES), end).flatMap(({ lines }) => lines);
  }

  /** @param {number | null} number The frame being replayed, which stays in sight as the game goes on. */
  mark(number) {
    this.#state.marked = number;
    set(this.element, { "data-frame": number });
    this.#draw([]);
    if (number === null) return this.scrollToEnd();
    const rows = this.#current.flatMap((view) => view.markedRows());
    // The first, and then as far towards the last as there is room for.
    for (const row of [rows[0], rows.at(-1)]) row?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} number A frame, which may be earlier than the pages that have been loaded. */
  async markOnceLoaded(number) {
    await this.reachBack(number);
    this.mark(number);
  }

  /** @param {import("../types.js").LogPosition} position */
  #line(position) {
    const [frame, place] = position;
    return before(position, this.#unplayed) ? this.frames[frame - this.frames[0]?.number]?.lines[place] : undefined;
  }

  /** Whether the player has scrolled back and is still there, so that new lines should not move the log. */
  #beingRead() {
    const panel = this.element.parentElement;
    if (!panel?.matches(":hover, :focus-within")) return false;
    return panel.scrollHeight - panel.scrollTop - panel.clientHeight > NEAR_THE_END;
  }

  /** @param {LogPage} page */
  #prepend({ frames, turns }) {
    const [frame, turn] = [this.frames[0], this.#turns[0]?.turn];
    this.frames.unshift(...frames.filter(({ number }) => !frame || number < frame.number));
    const fresh = turns.filter(({ start }) => !turn || before(start, turn.start));
    const views = fresh.map((each) => new TurnView(each, this.#state));
    this.#turns.unshift(...views);
    this.#tree.prepend(...views.map(({ element }) => element));
    if (!this.frames[0]?.number && document.activeElement === this.#earlier) this.#unfold.focus();
    this.#earlier.hidden = !this.frames[0]?.number;
    this.#draw(views);
  }

  /** @param {TurnView[]} changed These are drawn, with any turn that opens or folds by itself. */
  #draw(changed) {
    // A tree may not be empty.
    this.#tree.hidden = this.#unfold.hidden = !this.#tree.firstChild;
    const was = this.#current;
    this.#current = this.#currentTurns();
    this.#keys.keepingFocus(() => {
      for (const view of new Set([...was, ...changed, ...this.#current])) view.draw(this.#current.includes(view));
    });
    this.#names.update();
  }

  /** The turn before the latest stays open until something that matters has happened since. */
  #currentTurns() {
    const { marked } = this.#state;
    const frame = marked ?? this.frames.at(-1)?.number ?? -1;
    const last = this.#turns.findLastIndex(({ turn }) => turn.start[0] <= frame && before(turn.start, this.#unplayed));
    let first = last;
    const needsEarlier = (/** @type {TurnView} */ view) =>
      marked === null ? first === last && !view.hasNews() : view.turn.start[0] === marked;
    while (first > 0 && needsEarlier(this.#turns[first])) first--;
    return this.#turns.slice(Math.max(0, first), last + 1);
  }

  #rebuild() {
    const shown = this.#turns.filter(({ element }) => element.parentNode).length;
    this.#turns = this.#turns.map(({ turn }) => new TurnView(turn, this.#state));
    this.#current = [];
    this.#tree.replaceChildren(...this.#turns.slice(0, shown).map(({ element }) => element));
    this.#draw(this.#turns.slice(0, shown));
    this.mark(this.#state.marked);
  }

  #toggleUnfolded() {
    this.#state.unfolded = !this.#state.unfolded;
    this.#state.chosen.clear();
    unfolded.write(this.#state.unfolded);
    this.#labelUnfold();
    this.#rebuild();
  }

  #labelUnfold() {
    const title = "Show every line and its dice, in the order that it happened";
    set(this.#unfold, { "aria-pressed": this.#state.unfolded, title });
  }
}
