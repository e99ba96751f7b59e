// One turn of the log: its heading and headline, its items, and the lines in each.

import { cite } from "../lib/controls.js";
import { diceRow } from "../lib/dice.js";
import { classes, h, set } from "../lib/dom.js";

/** @typedef {import("../types.js").LogItem} LogItem */
/** @typedef {import("../types.js").LogLine} LogLine */
/** @typedef {import("../types.js").LogPosition} LogPosition */
/** @typedef {import("../types.js").LogTurn} LogTurn */

/**
 * @typedef {object} LogState What all the turns of a log share.
 * @property {(rule: string) => void} showRule
 * @property {import("./log-names.js").LogNames} names
 * @property {(position: LogPosition) => LogLine | undefined} line Nothing until it has been played.
 * @property {boolean} unfolded Whether each line is shown by itself, with its dice.
 * @property {Map<string, boolean>} chosen The folds that the player has opened or closed. An item is known by any of its
 *   lines, so the choice holds as the item grows.
 * @property {number | null} marked The frame being replayed.
 */

// A turn of no more items than this needs no summing up while it is open.
const SHORT_TURN = 4;

/** @type {(level: number, kind: string, ...content: import("../lib/dom.js").Child[]) => HTMLElement} */
const row = (level, kind, ...content) =>
  h("div", { class: `log-row ${kind}`, role: "treeitem", "aria-level": level, tabindex: -1 }, content);

/**
 * Make a row open and close, unless the press is on a name or a link, or ends a selection of text.
 * @param {HTMLElement} element
 * @param {(open: boolean) => void} choose
 */
function folds(element, choose) {
  element.addEventListener("click", (event) => {
    const onPart = /** @type {Element} */ (event.target).closest(".log-name, .cite");
    const selecting = event.detail === 1 && getSelection()?.type === "Range";
    if (!onPart && !selecting && element.ariaExpanded) choose(element.ariaExpanded === "false");
  });
}

/**
 * Give `parent` these children, moving as few as it can.
 * @param {Element} parent
 * @param {Element[]} children
 */
function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

export class TurnView {
  element = h("div", { class: "log-turn" });
  #heading = row(1, "line heading");
  #headline = h("div", { class: "log-headline" });
  #body = h("div", { class: "log-items" });
  #recap = row(2, "log-recap");
  /** @type {Map<string, ItemView>} By first line. */
  #items = new Map();
  #current = false;
  #state;

  /**
   * @param {LogTurn} turn It is replaced as the turn goes on.
   * @param {LogState} state
   */
  constructor(turn, state) {
    this.turn = turn;
    this.#state = state;
    this.element.append(this.#body);
    folds(this.#heading, (open) => {
      state.chosen.set(this.#key, open);
      this.draw(this.#current);
      this.#heading.scrollIntoView({ block: "nearest" });
    });
  }

  get #key() {
    return `turn ${this.turn.start}`;
  }

  hasNews() {
    return this.turn.items.some(({ weight, lines }) => weight !== "quiet" && this.#state.line(lines[0]));
  }

  /** The rows that show the frame being replayed. */
  markedRows() {
    return [...this.element.querySelectorAll(".current")].filter((each) => !each.closest("[hidden]"));
  }

  /** @param {boolean} current Whether it is open unless the player has closed it. */
  draw(current) {
    const { turn } = this;
    const state = this.#state;
    this.#current = current;
    const views = this.#playedItems().map((item) => {
      const view = this.#items.get(`${item.lines[0]}`) ?? new ItemView(state, () => state.chosen.set(this.#key, true));
      return view.draw(item, turn.title ? 2 : 1);
    });
    this.#items = new Map(views.map((view) => [view.key, view]));
    // A short panel shows only the end of the turn that has just passed, so a long one ends with what mattered.
    const recap = turn.title && this.element.nextSibling && views.length > SHORT_TURN && !state.unfolded;
    if (turn.title && recap && !this.#recap.firstChild) {
      const label = h("b", {}, `${turn.title.text.split(":")[0]} in brief:`);
      this.#recap.append(h("div", { class: "log-words" }, label, " ", state.names.draw(turn.headline)));
    }
    arrange(this.#body, [...views.map(({ element }) => element), ...(recap ? [this.#recap] : [])]);
    if (!turn.title) return;
    if (!this.#heading.parentNode) this.#addHeading(turn.title);
    const open = state.chosen.get(this.#key) ?? (current || state.unfolded);
    set(this.#heading, { "aria-expanded": views.length ? open : null });
    this.#heading.classList.toggle(
      "current",
      state.marked === turn.start[0] && Boolean(state.line(turn.start)?.heading),
    );
    this.#body.hidden = !open;
    const played = turn.items.every(({ lines }) => state.line(lines[lines.length - 1]));
    this.#headline.replaceChildren(...(!open && played && views.length ? state.names.draw(turn.headline) : []));
  }

  /** @param {import("../types.js").Words} title */
  #addHeading(title) {
    const { names, showRule } = this.#state;
    const line = this.#state.line(this.turn.start);
    const words = h(
      "div",
      { class: "log-words" },
      h("span", { class: "log-title" }, names.draw(title)),
      " ",
      this.#headline,
    );
    this.#heading.append(words, line?.heading && line.rule ? ruleLink(line.rule, showRule) : "");
    this.element.prepend(this.#heading);
  }

  /** @returns {LogItem[]} An item that is still being played has no result yet, and shows its latest line. */
  #playedItems() {
    const { line, unfolded } = this.#state;
    if (unfolded) {
      const lines = this.turn.items.flatMap((item) => item.lines).filter((position) => line(position));
      return lines.sort((a, b) => a[0] - b[0] || a[1] - b[1]).map((position) => ({ lines: [position] }));
    }
    return this.turn.items.flatMap((item) => {
      const lines = item.lines.filter((position) => line(position));
      if (lines.length === item.lines.length) return item;
      const [latest, weight] = [lines.at(-1), item.weight === "quiet" ? "quiet" : undefined];
      const { text, names } = (latest && line(latest)) ?? { text: "" };
      return latest ? { lines, weight, when: item.when, summary: { text, names } } : [];
    });
  }
}

/** @type {(rule: string, showRule: (rule: string) => void) => HTMLElement} */
const ruleLink = (rule, showRule) =>
  set(
    cite(() => showRule(rule), `Rule: ${rule}`),
    { tabindex: -1 },
  );

/** A summary that opens to its lines, or one line that opens to its dice. */
class ItemView {
  element = h("div");
  key = "";
  #row = row(2, "");
  #inside = h("div", { class: "log-lines" });
  /** @type {Map<string, HTMLElement>} */
  #lines = new Map();
  /** @type {LogItem} */
  #item = { lines: [] };
  #drawn = "";
  #state;

  /**
   * @param {LogState} state
   * @param {() => void} keepTurnOpen
   */
  constructor(state, keepTurnOpen) {
    this.#state = state;
    this.element.append(this.#row, this.#inside);
    folds(this.#row, (open) => {
      for (const position of this.#item.lines) state.chosen.delete(`${position}`);
      state.chosen.set(this.key, open);
      if (open) keepTurnOpen();
      this.#fold();
      if (open) for (const part of [this.element, this.#row]) part.scrollIntoView({ block: "nearest" });
    });
  }

  /**
   * @param {LogItem} item
   * @param {number} level
   */
  draw(item, level) {
    this.#item = item;
    this.key = `${item.lines[0]}`;
    const content = JSON.stringify([item, level]);
    if (content !== this.#drawn) this.#fill(level);
    this.#drawn = content;
    this.#fold();
    return this;
  }

  /** @param {number} level */
  #fill(level) {
    const { lines, weight, summary, detail, when } = this.#item;
    const { names, showRule } = this.#state;
    const first = /** @type {LogLine} */ (this.#state.line(lines[0]));
    const alone = !summary && lines.length === 1;
    set(this.element, { class: classes("log-item", weight && `log-${weight}`) });
    set(this.#row, { class: classes("log-row", alone ? "line" : "log-summary"), "aria-level": level });
    const words = h(
      "div",
      { class: "log-words" },
      when && [h("small", { class: "log-when" }, when), " "],
      h("span", { class: "log-lead" }, names.draw(summary ?? first, weight !== "quiet")),
      detail && [" ", h("small", { class: "log-detail" }, names.draw(detail, false))],
    );
    this.#row.replaceChildren(words, alone && first.rule ? ruleLink(first.rule, showRule) : "");
    if (alone) return this.#inside.replaceChildren(...(first.dice ? [diceRow(first.dice)] : []));
    this.#lines = new Map(lines.map((at) => [`${at}`, this.#lines.get(`${at}`) ?? this.#lineRow(at, level + 1)]));
    arrange(this.#inside, [...this.#lines.values()]);
  }

  /**
   * @param {LogPosition} position
   * @param {number} level
   */
  #lineRow(position, level) {
    const { names, showRule } = this.#state;
    const line = /** @type {LogLine} */ (this.#state.line(position));
    const words = h("div", { class: "log-words" }, names.draw(line, false), line.dice && diceRow(line.dice));
    return row(level, "line", words, line.rule && ruleLink(line.rule, showRule));
  }

  #fold() {
    const { chosen, marked, unfolded } = this.#state;
    const { lines, weight } = this.#item;
    const now = lines.filter(([frame]) => frame === marked).length;
    const choices = lines.map((position) => chosen.get(`${position}`));
    // A replay that is part of the way through a volley opens it, to show how far.
    const midway = now > 0 && now < lines.length && weight !== "quiet";
    const open = choices.includes(true) || (!choices.includes(false) && (unfolded || midway));
    set(this.#row, { "aria-expanded": this.#inside.firstChild ? open : null });
    this.#inside.hidden = !open;
    this.#row.classList.toggle("current", now > 0);
    for (const at of lines) this.#lines.get(`${at}`)?.classList.toggle("current", at[0] === marked);
  }
}
