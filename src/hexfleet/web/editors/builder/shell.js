// The builder's shell, laid out like the table: the board, what is wrong, and panels under tabs.
//
// A ruleset's `client/builder.js` exports `mount(builder)`, which gives a GameBuilder. Without one there is no board, and the
// user still gets the title, the options and house rules.

import { api } from "../../lib/api.js";
import { button, labelledGroup, toast } from "../../lib/controls.js";
import { classes, h, render, set, stylesheet } from "../../lib/dom.js";
import { inClub } from "../../lib/host-key.js";
import { toastProblem } from "../../lib/problems.js";
import { busy, Latest, Queue } from "../../lib/replies.js";
import { send } from "../../lib/sending.js";
import { Stage } from "../../lib/stage.js";
import { onReturn } from "../../lib/tab-return.js";
import { setTitle } from "../../pages/frame.js";
import { navigation } from "../../pages/navigation.js";
import { sharedPanels } from "./panels.js";
import { menu, play, save } from "./save-export.js";

/** @typedef {import("../../lib/dom.js").Child} Child */
/** @typedef {{text: string, at?: string}} Remark */
/**
 * @typedef {object} Review From `editing/drafts.py`.
 * @property {Remark[]} problems
 * @property {Remark[]} advice
 * @property {string[]} victory
 * @property {any} figures The last that the ruleset could give.
 * @property {import("../../types.js").Rule[]} options
 * @property {import("../../types.js").Rule[]} terms
 *
 * @typedef {object} GameBuilder
 * @property {Record<string, () => Child>} panels By the name of each tab.
 * @property {() => void} draw Draw the board. Called after each edit, and when its review comes.
 * @property {(at: string) => void} reveal Show the hex or the system that a remark is about.
 * @property {() => Child} [victory] Its part of the Victory tab.
 * @property {() => Child} [options] Its part of the Options tab.
 * @property {() => Child} [remedy] A button that mends the problems, if it has one for them.
 * @property {(tab: string) => void} [onTab]
 */

const REVIEW_AFTER_MS = 120;
const READY = "Play it, or use the menu for the lab and export.";
const TYPING = "input:is([type=text], [type=number]), textarea";

export class BuilderShell {
  /** Lies over the board, and does not pan. */
  overlay = h("div", { class: "overlay" });
  /** A strip under the board. */
  toolbar = h("div", { class: "builder-bar" });
  /** @type {Review} */
  review = { problems: [], advice: [], victory: [], figures: null, options: [], terms: [] };
  tab = "";
  /** @type {GameBuilder | undefined} */
  part;
  /** @type {Record<string, () => Child>} */
  #panels = {};
  #board = h("div", { class: "board" });
  #title = h("h1");
  #state = h("span", { class: "badge" });
  #tools = h("div", { class: "tools" });
  #status = h("div", { role: "status" });
  #tabs = labelledGroup("Panels", "tabs");
  #panel = h("section", { class: "builder-panel", tabindex: 0 });
  #allRemarks = false;
  #reviews = new Latest({ delay: REVIEW_AFTER_MS });
  /** @type {Error | null} Why there is no review of the draft as it stands. */
  #unreviewed = null;
  /** Why the draft was not saved or exported. It goes when that is mended. */
  refusal = toastProblem();
  saves = new Queue();

  /** @param {import("./draft.js").Draft} draft */
  static async open(draft) {
    await new BuilderShell(draft).#mount();
  }

  /** @param {import("./draft.js").Draft} draft */
  constructor(draft) {
    this.draft = draft;
    const boardArea = h(
      "div",
      { class: "board-area", hidden: !draft.stored.hasBoard },
      this.#board,
      this.overlay,
      this.toolbar,
    );
    document.body.className = classes("at-table builder", !draft.stored.hasBoard && "boardless");
    document.body.replaceChildren(
      h(
        "header",
        { class: "bar" },
        navigation({ compact: true, game: draft.file.ruleset }),
        this.#title,
        this.#state,
        this.#tools,
      ),
      h("main", {}, boardArea, h("div", { class: "side" }, this.#status, this.#tabs, this.#panel)),
    );
    this.stage = new Stage(this.#board);
    this.stage.watch(() => this.#board.style.setProperty("--zoom", this.stage.scale.toFixed(2)));
  }

  async #mount() {
    const { ruleset } = this.draft.file;
    const [module, shared] = await Promise.all([
      this.draft.stored.hasBoard && import(`/rulesets/${ruleset}/builder.js`),
      sharedPanels(this),
      this.draft.stored.hasBoard && stylesheet(`/rulesets/${ruleset}/style.css`),
      this.#ask(),
    ]);
    this.part = module ? await module.mount(this) : undefined;
    this.#panels = {
      ...this.part?.panels,
      ...(this.part || this.review.terms.length ? shared : { Options: shared.Options }),
    };
    this.draft.onChange = () => {
      this.redraw();
      this.#ask();
    };
    this.#listen();
    this.showTab(Object.keys(this.#panels)[0]);
    // Queued behind the saves, so that our own save is not taken for another tab's.
    const compare = () =>
      this.saves
        .add(async () => inClub() && this.draft.compareWithLibrary())
        .then(
          (news) => news && toast(news),
          () => {},
        );
    onReturn(compare);
    compare();
  }

  /** @type {(name: string, args?: object) => Promise<any>} One of `Builder.tasks`. */
  task = (name, args = {}) =>
    busy(api(`/builder/tasks/${name}`, { body: { draft: this.draft.file, arguments: args } }));

  /** The review of the draft as it is now. */
  async reviewed() {
    await this.#ask();
    if (this.#unreviewed) throw this.#unreviewed;
    return this.review;
  }

  #ask() {
    /** @type {(review: Review, failure?: Error) => void} */
    const take = (review, failure) => {
      if (review.problems[0]?.text !== this.review.problems[0]?.text) this.refusal.clear();
      this.review = { ...review, figures: review.figures ?? this.review.figures };
      this.#unreviewed = failure ?? null;
      if (this.tab) this.redraw();
    };
    return this.#reviews.ask(
      () => api("/builder/review", { body: { draft: this.draft.file } }),
      take,
      (error) => take({ ...this.review, problems: [{ text: error.message }] }, error),
    );
  }

  /** @param {string} tab */
  showTab(tab) {
    if (tab === this.tab) return;
    this.tab = tab;
    this.part?.onTab?.(tab);
    // Emptied first, so that `render` does not reuse the last tab's controls.
    render(this.#panel);
    this.redraw();
    this.#panel.scrollTo(0, 0);
  }

  /** @param {string} tab Show its top, where what is selected on the board is edited. */
  showTop(tab) {
    this.showTab(tab);
    this.#panel.scrollTo(0, 0);
  }

  redraw() {
    const { draft } = this;
    this.#title.textContent = draft.file.title || "Untitled";
    setTitle(this.#title.textContent, "Scenario builder");
    this.#state.textContent = draft.stored.item && !draft.changed ? "Saved" : "Draft";
    render(
      this.#tools,
      button("↶", () => draft.step("undo"), { "aria-label": "Undo", title: "Undo", disabled: !draft.can("undo") }),
      button("↷", () => draft.step("redo"), { "aria-label": "Redo", title: "Redo", disabled: !draft.can("redo") }),
      button("Save", () => send(() => save(this))),
      button("Play", () => send(() => play(this)), { class: "primary" }),
      button("Menu", () => menu(this)),
    );
    const tabs = Object.keys(this.#panels).map((tab) =>
      button(tab, () => this.showTab(tab), { class: "quiet", "aria-pressed": tab === this.tab }),
    );
    render(this.#tabs, tabs);
    this.part?.draw();
    this.#drawStatus();
    render(set(this.#panel, { "aria-label": this.tab }), this.#panels[this.tab]());
  }

  #drawStatus() {
    const { problems, advice } = this.review;
    const remarks = [...problems, ...advice];
    const count = `${problems.length} ${problems.length > 1 ? "things" : "thing"} to mend`;
    const lines = remarks
      .slice(0, this.#allRemarks ? 50 : 1)
      .map(({ text, at }, n) =>
        h(
          "li",
          { class: n < problems.length ? "fault" : "advice" },
          text,
          at && button("Show", () => this.part?.reveal(at), { class: "quiet small", "data-key": `show ${n}` }),
        ),
      );
    const toggle = () => {
      this.#allRemarks = !this.#allRemarks;
      this.#drawStatus();
    };
    const more = this.#allRemarks ? "Fewer" : `${remarks.length - 1} more`;
    render(
      set(this.#status, { class: classes("prompt builder-status", problems.length ? "faulty" : "sound") }),
      h(
        "div",
        {},
        h("strong", {}, problems.length ? count : "Ready to play"),
        h("ul", {}, lines),
        !lines.length && READY,
        problems.length > 0 && this.part?.remedy?.(),
      ),
      remarks.length > 1 &&
        button(more, toggle, { class: "small", "data-key": "more", "aria-expanded": this.#allRemarks }),
    );
  }

  #listen() {
    const { draft } = this;
    this.#panel.addEventListener("focusout", ({ target }) => {
      if (!(/** @type {Element} */ (target).matches(TYPING))) return;
      draft.endGesture();
      // The box goes back to showing the draft's value.
      setTimeout(() => this.redraw());
    });
    document.addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
      if (key === "s") /** @type {HTMLElement} */ (this.#tools.querySelector("[data-key=Save]")).click();
      else if (/** @type {Element} */ (event.target).matches(TYPING)) return;
      else if (key === "z" || key === "y") draft.step(key === "y" || event.shiftKey ? "redo" : "undo");
      else return;
      event.preventDefault();
    });
  }
}
