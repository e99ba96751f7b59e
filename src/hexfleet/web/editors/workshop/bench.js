// The bench: one invention's menus, beside its rule in words, its exact curves and its price.

import { api } from "../../lib/api.js";
import { actions, button, chips, field, flexRow, mutedText, selectField, toast } from "../../lib/controls.js";
import { classes, h, render } from "../../lib/dom.js";
import { startGame } from "../../lib/my-games.js";
import { Problem } from "../../lib/problems.js";
import { Latest, Queue } from "../../lib/replies.js";
import { leave, send } from "../../lib/sending.js";
import { counted } from "../../lib/words.js";
import { ruleText } from "../rules/inventions.js";
import { alike } from "./definition.js";
import { InventionDraft } from "./draft.js";
import { controlId, DefinitionForm } from "./form.js";
import { drawGraph } from "./graph.js";
import { Pricing } from "./pricing.js";
import { NEW_SET, saveInvention } from "./saving.js";
import { exportDialog } from "./sharing.js";

const REVIEW_AFTER_MILLISECONDS = 200;

export class Bench {
  /** @type {import("./types.js").Review} */
  #review = { faults: [], rule: null, graphs: [], choices: {} };
  /** @type {import("./types.js").Review | undefined} The last with no fault. It stays in sight, dimmed. */
  #sound;
  #graph = "";
  #problem = new Problem();
  #saves = new Queue();
  #reviews;
  #pricing;

  /**
   * @param {HTMLElement} element
   * @param {import("./page.js").Workshop} workshop
   * @param {InventionDraft} draft
   * @param {AbortSignal} signal
   */
  constructor(element, workshop, draft, signal) {
    this.element = element;
    this.workshop = workshop;
    this.draft = draft;
    this.#reviews = new Latest({ signal, delay: REVIEW_AFTER_MILLISECONDS });
    this.#pricing = new Pricing(draft, this.#edit, signal);
    addEventListener("keydown", (event) => this.#undoKeys(event), { signal });
    // Tabs share a draft, so each follows the other, or the last to write would wipe out the first.
    /** @param {StorageEvent} event */
    const follow = ({ key, newValue }) => {
      if (key !== draft.storageKey || !newValue) return;
      draft.state = InventionDraft.find(workshop.game.id, [draft.kind], draft.id)?.state ?? draft.state;
      this.refresh();
    };
    addEventListener("storage", follow, { signal });
  }

  get #set() {
    return this.workshop.sets.find(({ id }) => id === this.draft.state.set);
  }

  /** Whether its set holds it as it now is. */
  get #isSaved() {
    const { saved } = this.draft.state;
    return this.draft.isSaved && alike(this.#set?.body.rules[saved?.key ?? ""], saved?.definition);
  }

  /** The definition, and the rest of its set. */
  get #attempt() {
    const { kind, definition, state } = this.draft;
    const own = state.saved?.set === state.set ? state.saved.key : "";
    const rules = Object.fromEntries(Object.entries(this.#set?.body.rules ?? {}).filter(([key]) => key !== own));
    return { kind: kind.id, definition, rules };
  }

  refresh() {
    this.#problem.clear();
    this.#draw();
    const attempt = this.#attempt;
    /** @param {import("./types.js").Review} review */
    const take = (review) => {
      this.#review = review;
      if (review.rule) this.#sound = review;
      this.#pricing.follow(review.rule, attempt.rules);
      this.#draw();
    };
    return this.#reviews.ask(
      () => api(`${this.workshop.route}/review`, { body: attempt }),
      take,
      ({ message }) => take({ ...this.#review, rule: null, faults: [{ field: "", text: message }] }),
    );
  }

  /** @type {import("./form.js").Place["set"]} */
  #edit = (definition, { typing, focus } = {}) => {
    this.draft.edit(definition, typing);
    // A fault's place is a position in a list, which this edit may have given to another entry.
    if (focus) this.#review = { ...this.#review, faults: [] };
    this.refresh();
    if (focus) this.#focus(focus);
  };

  /** @param {string} path The focus goes to that field, or to the nearest that holds it. */
  #focus(path) {
    for (const steps = path.split("."); steps.length; steps.pop()) {
      const control = document.getElementById(controlId(steps.join(".")));
      if (!control) continue;
      control.focus({ preventScroll: true });
      return control.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {KeyboardEvent} event */
  #undoKeys(event) {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    // A box that is being typed in has an undo of its own.
    const typing = "textarea:focus, [type=text]:focus, [type=number]:focus";
    if (document.querySelector(`dialog[open], ${typing}`)) return;
    event.preventDefault();
    this.#after(key === "y" || event.shiftKey ? this.draft.redo : this.draft.undo)();
  }

  /** @param {() => unknown} change */
  #after = (change) => () => {
    change();
    this.refresh();
  };

  #draw() {
    const { draft, workshop } = this;
    const form = new DefinitionForm(this.#review).draw(draft.kind.form, draft.state.definition, this.#edit);
    /** @param {MouseEvent} event */
    const back = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      workshop.go("");
    };
    render(
      this.element,
      h(
        "div",
        { class: "workshop-top" },
        h("h1", { tabindex: -1 }, `${draft.kind.title} for ${workshop.game.title}`),
        h("a", { href: location.pathname, onclick: back }, "← All inventions"),
      ),
      h(
        "div",
        { class: "bench" },
        h("div", { class: "menus" }, form),
        h("div", { class: "results" }, this.#ruleCard(), this.#graphCard(), this.#pricing.element, this.#setCard()),
      ),
      this.#bar(),
    );
  }

  #ruleCard() {
    const { faults } = this.#review;
    const rule = this.#sound?.rule;
    const lines = faults.map(({ field: path, text }, n) =>
      h(
        "li",
        {},
        text,
        " ",
        path && button("Show", () => this.#focus(path), { class: "small", "data-key": `show ${n}` }),
      ),
    );
    const heading = rule ? "To read the rule as it now is, mend this:" : "To read the rule, mend this:";
    return h(
      "section",
      { class: "card rule-card", id: "rule", tabindex: 0, "aria-label": "The rule" },
      h(
        "div",
        { class: "faults", role: "status" },
        faults.length > 0 && [h("p", {}, heading), h("ul", { class: "problem" }, lines)],
      ),
      rule
        ? h("div", { class: classes("reading", faults.length && "stale") }, h("h2", {}, rule.name), ruleText(rule))
        : !faults.length && mutedText("Reading the rule…"),
    );
  }

  #graphCard() {
    const graphs = this.#sound?.graphs ?? [];
    const graph = graphs.find(({ title }) => title === this.#graph) ?? graphs[0];
    /** @param {string} title */
    const choose = (title) => {
      this.#graph = title;
      this.#draw();
    };
    /** @type {[string, string][]} */
    const titles = graphs.map(({ title }) => [title, title]);
    return (
      graph &&
      h(
        "section",
        { class: classes("card graph-card", !this.#review.rule && "stale"), "aria-label": "Its exact figures" },
        chips("Graph", titles, graph.title, choose) || h("h2", {}, graph.title),
        drawGraph(graph),
      )
    );
  }

  #setCard() {
    const { draft, workshop } = this;
    const [{ game, sets }, set] = [workshop, this.#set];
    const lost = draft.state.set && !set && { [draft.state.set]: "A set that has been deleted" };
    const names = { "": "A new set", ...Object.fromEntries(sets.map(({ id, name }) => [id, name])), ...lost };
    const oninput = (/** @type {any} */ { target }) => draft.change({ setName: target.value });
    const name = { type: "text", maxlength: 120, placeholder: NEW_SET, value: draft.state.setName ?? "", oninput };
    /** @type {(label: string, address: (set: string) => string) => HTMLElement} */
    const onward = (label, address) =>
      button(label, () => this.#act(async () => (await this.#save()) && leave(address(draft.state.set))));
    return h(
      "section",
      { class: "card set-card", "aria-label": "Use it" },
      h("h2", {}, "Use it"),
      mutedText("An invention is kept in a set of house rules. It is in force wherever you choose that set."),
      selectField("Keep it in", names, draft.state.set, (id) => this.#after(() => draft.change({ set: id }))()),
      !draft.state.set && field("Name of the new set", h("input", name)),
      flexRow(
        game.pages.some(({ id }) => id === "shipyard") &&
          onward("Save, and design a ship with it", (id) => `/tools/${game.id}/shipyard?rules=${id}`),
        onward("Save, and open the set", (id) => `/rules/${game.id}?set=${id}`),
      ),
    );
  }

  #bar() {
    const { draft, workshop } = this;
    const { length: faults } = this.#review.faults;
    const state = faults ? counted(faults, "fault") : this.#isSaved ? "Saved" : "Not saved";
    const tryIt = async () => {
      const { scenario, seats } = await api(`${workshop.route}/trial`, { body: this.#attempt });
      const bots = Object.fromEntries(seats.slice(1).map((/** @type {string} */ seat) => [seat, "captain"]));
      // The draft of one that is saved and unchanged lasts only as long as this tab.
      const { saved } = draft.state;
      const query = new URLSearchParams(
        saved && this.#isSaved ? { set: saved.set, key: saved.key } : { draft: draft.id },
      );
      await startGame({ scenario, bots }, { workshop: `${location.pathname}?${query}` });
    };
    const share = () => exportDialog(workshop.route, this.#attempt, this.#pricing.text);
    /** @param {string} id */
    const goTo = (id) => () => {
      document.getElementById(id)?.focus({ preventScroll: true });
      document.getElementById(id)?.scrollIntoView({ block: "nearest" });
    };
    return actions(
      this.#problem.element,
      button("Undo", this.#after(draft.undo), { class: "small", disabled: !draft.past.length }),
      button("Redo", this.#after(draft.redo), { class: "small", disabled: !draft.future.length }),
      button("Rule", goTo("rule"), { class: "small narrow-only", "aria-label": "Go to the rule" }),
      button("Price", goTo("price"), { class: "small", "aria-label": "Go to the price" }),
      h("span", { class: classes("state", faults && "problem"), role: "status" }, state),
      h(
        "span",
        { class: "main-actions" },
        button("Export", () => this.#act(share)),
        button("Try it", () => this.#act(tryIt)),
        button("Save", () => this.#act(() => this.#save()), { class: "primary" }),
      ),
    );
  }

  /** @param {() => Promise<unknown>} work It is done only once the definition is known to have no fault. */
  #act(work) {
    const attempt = async () => {
      if (this.#review.rule) await this.#reviews.settled();
      else await this.refresh();
      const [fault] = this.#review.faults;
      if (!fault) return work();
      this.#focus(fault.field);
      throw new Error(`Mend this first. ${fault.text}`);
    };
    return send(() => this.#saves.add(attempt), this.#problem);
  }

  /** Gives whether it is now saved. */
  async #save() {
    const { rule } = this.#review;
    const item = rule && (await saveInvention(this.workshop, this.draft, rule).finally(() => this.#draw()));
    if (!item) return false;
    toast(`Saved in “${item.name}”.`);
    await this.refresh();
    return true;
  }
}
