// "Try again": a mistake's decision is asked once more, with the game's own controls, and the new order is scored.

import { api } from "../lib/api.js";
import { actions, button, cite, flexRow } from "../lib/controls.js";
import { classes, h, render } from "../lib/dom.js";
import { Kept } from "../lib/drafts.js";
import { percent } from "../lib/words.js";
import { PendingOrder } from "../table/pending-order.js";
import { chanceBars, glyph } from "./cards.js";
import { turnName } from "./figures.js";

/** @typedef {import("./types.js").Mistake} Mistake */
/** @typedef {import("./types.js").Attempt} Attempt */

const HEADINGS = { best: "Brilliant", solved: "Solved", better: "Better", same: "Not yet", worse: "Worse" };

export class Puzzle {
  /** @type {Mistake | undefined} */
  #mistake;
  /** The position that the game's client asks its questions about. */
  #about = { entry: 0, seat: "" };

  /**
   * @param {string} id
   * @param {import("./layout.js").ReviewLayout} layout
   * @param {{redraw: () => unknown, reveal: () => unknown, fill: (action: object) => unknown,
   *   showRule: (rule: string) => void}} page
   */
  constructor(id, layout, page) {
    this.id = id;
    this.layout = layout;
    this.page = page;
    // To the order, this is a game whose actions are scored and never played.
    const self = this;
    const connection = {
      get id() {
        return `${id}.try.${self.#about.entry}`;
      },
      call: (/** @type {string} */ path, /** @type {any} */ body) => this.#call(path, body),
    };
    this.order = new PendingOrder(connection, layout, async (change) => {
      await change();
      await page.redraw();
    });
  }

  /** @param {number} entry The last attempt at it outlasts a reload. */
  #attempt(entry) {
    return /** @type {Kept<Attempt>} */ (new Kept(`attempt.${this.id}.${entry}`));
  }

  /** @type {(path: string, body?: any) => Promise<any>} */
  #call = async (path, body) => {
    const { entry, seat } = this.#about;
    const sent = path.startsWith("/queries/") ? body : body && { action: body.action };
    if (path !== "/actions") {
      return api(`/games/${this.id}/positions/${entry}${path}?${new URLSearchParams({ seat })}`, { body: sent });
    }
    this.#attempt(entry + 1).write(await api(`/games/${this.id}/review/${entry + 1}/attempts`, { body: sent }));
  };

  /** @param {Mistake} mistake Forget its last score, so that it is asked again. The half-made order is kept. */
  reset({ entry }) {
    this.#attempt(entry).drop();
  }

  /**
   * Call it before the game's client draws a position.
   * @param {import("./types.js").Position} position
   * @param {string} seat
   * @param {Mistake} [mistake] Given if it is being tried again.
   */
  open({ entry, view, decision }, seat, mistake) {
    this.#about = { entry, seat };
    this.#mistake = mistake;
    const attempt = mistake ? this.#attempt(mistake.entry).read() : null;
    const asked = mistake && !attempt ? decision : null;
    const signal = this.order.open(asked && { seat, turn: view.turn, decision, finished: false });
    render(this.layout.orders, mistake && attempt && this.#score(mistake, attempt));
    this.layout.orders.scrollTo(0, 0);
    this.prompt(asked ? "Find a better order." : "");
    return { signal, decision: asked, attempt };
  }

  /** @type {import("../types.js").Table["prompt"]} */
  prompt = (text, rule, detail) => {
    const mistake = this.#mistake;
    if (!mistake) return render(this.layout.puzzle);
    const { page } = this;
    const goal = `The order that was played left ${percent(mistake.played_chance)} to win.`;
    render(
      this.layout.puzzle,
      h(
        "div",
        { class: "prompt mine", role: "status" },
        h(
          "div",
          {},
          h("strong", {}, glyph(mistake), `Try again as ${mistake.seat}: ${turnName(mistake.turn)}`),
          text && h("span", {}, h("span", { class: "goal" }, goal, " "), text),
          detail ? h("p", { class: "detail" }, detail) : null,
        ),
        rule && cite(() => page.showRule(rule), "The rule for this"),
      ),
      text &&
        flexRow(
          button("Fill in what was played", () => page.fill(mistake.played), { class: "small" }),
          button("Show the answer", page.reveal, { class: "small" }),
        ),
    );
  };

  /** @type {(mistake: Mistake, attempt: Attempt) => import("../lib/dom.js").Child} */
  #score(mistake, { verdict, text, reason, ...chances }) {
    const solved = verdict === "best" || verdict === "solved";
    const again = () => {
      this.reset(mistake);
      return this.page.redraw();
    };
    return [
      h(
        "section",
        { class: classes("review-card", "attempt", solved && "solved"), role: "status" },
        h("h2", {}, HEADINGS[verdict]),
        h("p", {}, text),
        chanceBars([
          ["yours", "Yours", chances.chance],
          ["played", "Played", chances.played_chance],
          ["better", "Review's", chances.better_chance],
        ]),
        reason && h("p", {}, reason),
      ),
      actions(
        !solved && button("Show the answer", this.page.reveal),
        button("Try another", again, { class: solved ? "" : "primary" }),
        solved && button("Back to the review", this.page.reveal, { class: "primary" }),
      ),
    ];
  }
}
