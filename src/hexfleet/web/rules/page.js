// The house-rules page: edit any rule value of a game, and keep the changes as a named set.

import { api, download, rulesetCard } from "../lib/api.js";
import { actions, button, dialog, field, toast } from "../lib/controls.js";
import { h, render, stylesheet } from "../lib/dom.js";
import { pageFrame } from "../pages/frame.js";
import { RuleBrowser } from "./browser.js";
import { Draft } from "./draft.js";
import { mark } from "./editors.js";
import { changes, desk, readSet, savedSets, shelf } from "./sets.js";

/** @typedef {import("./sets.js").SavedSet} SavedSet */

/** @param {string[]} path */
export async function show([id]) {
  const ruleset = await rulesetCard(id);
  const [index, sets] = await Promise.all([
    api(desk(ruleset.id)),
    savedSets(ruleset.id),
    stylesheet("/static/rules/rules.css"),
  ]);
  const page = new RulesPage(ruleset, index, sets);
  const address = new URLSearchParams(location.search);
  const game = address.get("game");
  const fromGame = game ? await rulesOfGame(game) : undefined;
  await page.open(sets.find((item) => item.id === address.get("set")) ?? null);
  const question = "You have a new set that is not saved. Replace it with this game's rules?";
  if (fromGame && (!page.draft.dirty || (await confirmed(question, "Replace")))) await page.open(null, fromGame);
}

/** @param {string} game */
async function rulesOfGame(game) {
  /** @type {import("./differences.js").Difference[]} */
  const differences = await api(`/games/${encodeURIComponent(game)}/rules`);
  const own = differences.filter((each) => each.set_by === "house-rule");
  return { name: "", rules: Object.fromEntries(own.map(({ key, value }) => [key, value])) };
}

class RulesPage {
  #menu = h("select");
  #name = h("input", { type: "text", maxlength: 120, placeholder: "From my rulebook", autocomplete: "off" });
  #notes = h("textarea", { maxlength: 2000, rows: 1, placeholder: "Which edition, and why" });
  #file = h("input", { type: "file", accept: ".toml,.txt", hidden: true, "aria-label": "House-rules file" });
  #state = h("span", { role: "status" });
  #problem = h("p", { class: "problem", role: "alert" });
  #save = button("Save", () => this.#saveSet(), { class: "primary" });
  #play = button("Play", () => this.#offerGames());
  #copy = button("Save a copy", () => this.#saveSet(true), { class: "small" });
  #discard = button("Discard changes", () => this.#discardChanges(), { class: "small" });
  #delete = button("Delete", () => this.#deleteSet(), { class: "small danger" });

  /**
   * @param {import("../types.js").RulesetCard} ruleset
   * @param {import("./values.js").Index} index
   * @param {SavedSet[]} sets
   */
  constructor(ruleset, index, sets) {
    this.ruleset = ruleset;
    this.sets = sets;
    const draft = new Draft(ruleset.id, index.entries);
    this.draft = draft;
    this.browser = new RuleBrowser(index, draft);
    draft.addEventListener("change", () => this.#drawState());
    this.#menu.addEventListener("change", () => this.open(this.sets.find(({ id }) => id === this.#menu.value) ?? null));
    for (const input of [this.#name, this.#notes]) {
      input.addEventListener("input", () => {
        draft.name = this.#name.value;
        draft.notes = this.#notes.value;
        draft.touch();
      });
    }
    this.#name.addEventListener("keydown", (event) => event.key === "Enter" && this.#saveSet());
    this.#file.addEventListener("change", () => this.#import());
    const main = pageFrame(`House rules: ${ruleset.title}`, ruleset.credit);
    main.classList.add("house-rules");
    main.append(
      h("h1", {}, `House rules for ${ruleset.title}`),
      h(
        "p",
        { class: "lead" },
        "Every number in the game is here. Type in the one from your own book, or your own idea, and save the set.",
      ),
      h(
        "div",
        { class: "top" },
        h(
          "section",
          { class: "card", "aria-label": "This set" },
          field("Set", this.#menu),
          field("Name", this.#name),
          field("Notes", this.#notes),
          h(
            "div",
            { class: "row" },
            button("Import a file", () => this.#file.click(), { class: "small" }),
            button("Export", () => this.#export(), { class: "small" }),
            [this.#copy, this.#discard, this.#delete, this.#file],
          ),
        ),
        h(
          "dl",
          { class: "card" },
          [h("dt", {}, mark("published")), h("dd", {}, "Stated in the game's text, or confirmed from a source.")],
          [h("dt", {}, mark("reconstructed")), h("dd", {}, "Inferred from published figures, or recalled.")],
          [h("dt", {}, mark("stand-in")), h("dd", {}, "Our own choice. If you own the book, start with these.")],
        ),
      ),
      this.browser.element,
      actions(this.#problem, this.#state, this.#play, this.#save),
    );
  }

  /**
   * @param {SavedSet | null} saved
   * @param {import("./sets.js").RuleSet} [set]
   */
  async open(saved, set) {
    const checked = this.draft.open(saved, set);
    this.#name.value = this.draft.name;
    this.#notes.value = this.draft.notes;
    this.#drawMenu();
    if (set) this.browser.showYours();
    else this.browser.draw();
    this.#drawState();
    await checked;
  }

  #drawMenu() {
    const id = this.draft.saved?.id ?? "";
    const options = this.sets.map((item) => h("option", { value: item.id }, item.name));
    render(this.#menu, h("option", { value: "" }, "A new set"), options);
    this.#menu.value = id;
    history.replaceState(null, "", id ? `?set=${id}` : location.pathname);
  }

  #drawState() {
    const { rules, dirty, saved, faults, problem } = this.draft;
    const count = Object.keys(rules).length;
    this.#state.textContent = `${changes(count)}${dirty ? ", not saved" : saved ? ", saved" : ""}`;
    const [fault, ...more] = Object.values(faults);
    const text = fault ? `${fault}${more.length ? ` There are ${more.length + 1} faults in all.` : ""}` : problem;
    if (text !== this.#problem.textContent) this.#problem.textContent = text;
    this.#discard.hidden = !dirty;
    this.#copy.hidden = !saved;
    this.#delete.hidden = !saved;
    this.#play.disabled = !count;
  }

  /**
   * Show a refusal beside the buttons, where it stays until the next edit.
   * @param {() => Promise<unknown>} work
   */
  async #attempt(work) {
    try {
      await work();
      return true;
    } catch (error) {
      const { message, status } = /** @type {import("../lib/api.js").ApiError} */ (error);
      const way = status === 409 || status === 404 ? " Use Save a copy to keep your changes." : "";
      this.#problem.textContent = message + way;
      return false;
    }
  }

  /** @param {boolean} [copy] */
  async #saveSet(copy = false) {
    const { draft } = this;
    if (this.#save.disabled) return false;
    /** @param {string} name */
    const taken = (name) => this.sets.some((item) => item.name === name && (copy || item.id !== draft.saved?.id));
    const wanted = draft.name.trim() || "My house rules";
    draft.name = wanted;
    for (let n = 2; taken(draft.name); n++) draft.name = `${wanted.slice(0, 114)} (${n})`;
    this.#name.value = draft.name;
    this.#save.disabled = true;
    const saved = await this.#attempt(async () => {
      await draft.save(copy);
      this.sets = await savedSets(this.ruleset.id);
      this.#drawMenu();
      toast(`Saved as “${draft.name}”.`);
    });
    this.#save.disabled = false;
    return saved;
  }

  async #offerGames() {
    if ((this.draft.dirty || !this.draft.saved) && !(await this.#saveSet())) return;
    const unfit = await api(`${desk(this.ruleset.id)}/unfit`, { body: { rules: this.draft.rules } });
    const cards = this.ruleset.scenarios.map(({ id, title, summary }) =>
      unfit[title]
        ? h("div", { class: "card" }, h("h3", {}, title), h("p", { class: "problem" }, unfit[title]))
        : h(
            "a",
            { class: "card", href: `/new/${id}?rules=${this.draft.saved?.id}` },
            h("h3", {}, title),
            h("p", {}, summary),
          ),
    );
    dialog(`Play with “${this.draft.name}”`, h("div", { class: "cards" }, cards), "wide");
  }

  #export() {
    return this.#attempt(() => download(`${desk(this.ruleset.id)}/export`, { body: this.draft.body() }));
  }

  async #import() {
    const [file] = this.#file.files ?? [];
    if (!file) return;
    await this.#attempt(async () => {
      const body = await readSet(this.ruleset.id, file);
      // Saved at once, so that it takes the place of no unsaved work.
      const item = await api(shelf(this.ruleset.id), { body: { body } });
      this.sets = await savedSets(this.ruleset.id);
      await this.open(item);
      this.browser.showYours();
      toast(`Imported “${item.name}”.`);
    });
    this.#file.value = "";
  }

  async #discardChanges() {
    if (!(await confirmed("Discard the changes that are not saved?", "Discard"))) return;
    this.draft.discard();
    this.sets = await savedSets(this.ruleset.id);
    await this.open(this.sets.find(({ id }) => id === this.draft.saved?.id) ?? null);
  }

  async #deleteSet() {
    const { saved } = this.draft;
    if (!saved || !(await confirmed(`Delete “${saved.name}”? Games that use it keep their rules.`, "Delete"))) return;
    await api(`${shelf(this.ruleset.id)}/${saved.id}`, { method: "DELETE" });
    this.draft.discard();
    this.sets = await savedSets(this.ruleset.id);
    await this.open(null);
  }
}

/**
 * @param {string} question
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
function confirmed(question, verb) {
  const asked = dialog(verb, [
    h("p", {}, question),
    actions(
      button("Keep", () => asked.close()),
      button(verb, () => asked.close("yes"), { class: "danger" }),
    ),
  ]);
  return new Promise((done) => asked.addEventListener("close", () => done(asked.returnValue === "yes")));
}
