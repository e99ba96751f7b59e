// The house-rules page: edit any rule value of a game, and keep the changes as a named set.

import { ApiError, api, download, rulesetCard } from "../../lib/api.js";
import { actions, button, dialog, field, flexRow, question, toast } from "../../lib/controls.js";
import { h, render, stylesheet } from "../../lib/dom.js";
import { fileInput } from "../../lib/files.js";
import { deleteItem, saveItem } from "../../lib/library.js";
import { Problem } from "../../lib/problems.js";
import { Queue } from "../../lib/replies.js";
import { leave, send } from "../../lib/sending.js";
import { onReturn } from "../../lib/tab-return.js";
import { counted } from "../../lib/words.js";
import { pageFrame } from "../../pages/frame.js";
import { card, savedScenarios } from "../../pages/scenario-cards.js";
import { keepInAddress, RuleBrowser } from "./browser.js";
import { RulesDraft } from "./draft.js";
import { provenanceMark } from "./provenance.js";
import { setInventions } from "./set-inventions.js";
import { changes, libraryRoute, readSet, rulesRoute, savedSets } from "./sets.js";

/** @typedef {import("./sets.js").SavedSet} SavedSet */

/** @param {string[]} path */
export async function show([id]) {
  const ruleset = await rulesetCard(id);
  const [index, sets, own] = await Promise.all([
    api(rulesRoute(ruleset.id)),
    savedSets(ruleset.id),
    savedScenarios(ruleset.id),
    stylesheet("/static/editors/rules/rules.css"),
    stylesheet("/static/editors/rules/differences.css"),
  ]);
  const page = new RulesPage(ruleset, index, sets, own);
  const address = new URLSearchParams(location.search);
  const [game, wanted] = [address.get("game"), address.get("set")];
  const saved = sets.find((item) => item.id === wanted) ?? null;
  const lost = wanted && !saved ? wanted : null;
  const offered = game ? await rulesOfGame(game, ruleset.id) : lost && page.draft.kept(lost);
  page.open(saved);
  if (lost) toast("That set has been deleted.", "error");
  const what = game ? "this game's rules" : "your changes to the deleted set";
  const words = `You have a new set that is not saved. Replace it with ${what}?`;
  if (offered && (!page.draft.dirty || (await confirmed(words, "Replace")))) page.open(null, offered);
}

/**
 * @param {string} game
 * @param {string} ruleset
 */
async function rulesOfGame(game, ruleset) {
  /** @type {import("./inventions.js").Described[]} */
  const inventions = await api(`/games/${encodeURIComponent(game)}/inventions`);
  const invented = inventions
    .filter((each) => each.ruleset === ruleset)
    .map(({ key, definition }) => [key, definition]);
  /** @type {import("./differences.js").Difference[]} */
  const differences = await api(`/games/${encodeURIComponent(game)}/rules`);
  const own = differences.filter((each) => ["option", "house-rule"].includes(each.set_by));
  return { name: "", rules: Object.fromEntries([...own.map(({ key, value }) => [key, value]), ...invented]) };
}

class RulesPage {
  #menu = h("select");
  #name = h("input", { type: "text", maxlength: 120, placeholder: "From my rulebook", autocomplete: "off" });
  #notes = h("textarea", { maxlength: 2000, rows: 1, placeholder: "Which edition, and why" });
  /** Why the last request failed. It stays until the next edit or request. */
  #refusal = new Problem(() => this.#drawState());
  #file = fileInput(
    ([file]) => this.#queue.add(() => this.#import(file)),
    { accept: ".toml,.txt", hidden: true, "aria-label": "House-rules file" },
    this.#refusal,
  );
  #state = h("span", { role: "status" });
  #problem = h("p", { class: "problem", role: "alert" });
  #find = button("Show", () => this.browser.showYours(Object.keys(this.draft.faults)[0]));
  #save = button("Save", () => this.#inTurn(() => this.#saveSet()), { class: "primary" });
  #play = button("Play", () => this.#inTurn(() => this.#offerGames()));
  #copy = button("Save a copy", () => this.#inTurn(() => this.#saveSet(true)), { class: "small" });
  #discard = button("Discard changes", () => this.#discardChanges(), { class: "small" });
  #delete = button("Delete", () => this.#deleteSet(), { class: "small danger" });
  /** Requests run one after another, so that a slow reply about one set never lands on the next. */
  #queue = new Queue();
  /** @type {{content: string, name: string} | null} The set last sent, until the server has said that it is saved. */
  #unanswered = null;

  /**
   * @param {import("../../types.js").RulesetCard} ruleset
   * @param {import("./values.js").Index} index
   * @param {SavedSet[]} sets
   * @param {import("../../pages/scenario-cards.js").Card[]} own The saved scenarios.
   */
  constructor(ruleset, index, sets, own) {
    this.ruleset = ruleset;
    this.sets = sets;
    const draft = new RulesDraft(ruleset.id, index.entries, [...ruleset.scenarios, ...own]);
    this.draft = draft;
    this.browser = new RuleBrowser(index, draft);
    this.inventions = ruleset.has_workshop
      ? setInventions(draft, (key) => this.#inTurn(() => this.#toWorkshop(key)))
      : null;
    draft.addEventListener("change", () => this.#drawState());
    draft.addEventListener("edit", this.#refusal.clear);
    // Tabs share their unsaved work, so each follows the other, or the last to write would wipe out the first.
    addEventListener("storage", ({ key, newValue }) => {
      if (key !== draft.storageKey()) return;
      if (newValue) this.open(draft.saved);
      else this.#queue.add(() => this.#turnTo(draft.saved?.id));
    });
    onReturn(() => this.#queue.add(() => this.#compareWithLibrary()).catch(() => {}));
    this.#menu.addEventListener("change", () => {
      const id = this.#menu.value;
      this.#inTurn(() => this.#turnTo(id));
    });
    for (const input of [this.#name, this.#notes]) {
      input.addEventListener("input", () => {
        draft.name = this.#name.value;
        draft.notes = this.#notes.value;
        draft.touch();
      });
    }
    this.#name.addEventListener("keydown", (event) => event.key === "Enter" && this.#save.click());
    const main = pageFrame("House rules", { ruleset });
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
          flexRow(
            button("Import a file", () => this.#file.click(), { class: "small" }),
            button("Export", () => this.#inTurn(() => this.#export()), { class: "small" }),
            [this.#copy, this.#discard, this.#delete, this.#file],
          ),
        ),
        h(
          "dl",
          { class: "card" },
          [
            h("dt", {}, provenanceMark("published")),
            h("dd", {}, "Stated in the game's text, or confirmed from a source."),
          ],
          [h("dt", {}, provenanceMark("reconstructed")), h("dd", {}, "Inferred from published figures, or recalled.")],
          [
            h("dt", {}, provenanceMark("stand-in")),
            h("dd", {}, "Our own choice. If you own the book, start with these."),
          ],
        ),
      ),
      this.inventions?.element ?? "",
      this.browser.element,
      actions(h("div", { class: "fault" }, this.#problem, this.#find), this.#state, this.#play, this.#save),
    );
  }

  /**
   * @param {SavedSet | null} saved
   * @param {import("./sets.js").RuleSet} [set]
   */
  open(saved, set) {
    this.draft.open(saved, set);
    this.#name.value = this.draft.name;
    this.#notes.value = this.draft.notes;
    this.#drawMenu();
    this.inventions?.update();
    if (set) this.browser.showYours();
    else this.browser.draw();
    this.#drawState();
  }

  /**
   * Open a set as it is now on the server, or a new one.
   * @param {string} [id]
   */
  async #turnTo(id) {
    try {
      this.sets = await savedSets(this.ruleset.id);
    } finally {
      this.open(this.sets.find((item) => item.id === id) ?? null);
    }
  }

  /** So that "saved" is never said of a set that has been changed or deleted elsewhere. */
  async #compareWithLibrary() {
    const { draft } = this;
    const sets = draft.saved && !draft.dirty ? await savedSets(this.ruleset.id) : null;
    const theirs = sets?.find(({ id }) => id === draft.saved?.id);
    if (!sets || draft.dirty || theirs?.revision === draft.saved?.revision) return;
    if (theirs) {
      this.sets = sets;
      this.open(theirs);
      toast(`“${theirs.name}” was changed elsewhere. These are its new values.`);
    } else {
      draft.touch();
      this.#refusal.show("This set has been deleted elsewhere. Use Save a copy to keep it.");
    }
  }

  #drawMenu() {
    const id = this.draft.saved?.id ?? "";
    const options = this.sets.map((item) => h("option", { value: item.id }, item.name));
    render(this.#menu, h("option", { value: "" }, "A new set"), options);
    this.#menu.value = id;
    keepInAddress({ set: id, game: "" });
  }

  #drawState() {
    const { rules, dirty, saved, faults, problem } = this.draft;
    const count = Object.keys(rules).length;
    this.#state.textContent = `${changes(rules)}${dirty ? ", not saved" : saved ? ", saved" : ""}`;
    const [fault, ...more] = Object.values(faults);
    const found = fault ? `${fault}${more.length ? ` There are ${more.length + 1} faults in all.` : ""}` : problem;
    const text = this.#refusal.cause?.message ?? found;
    this.#find.hidden = !(Object.keys(faults)[0] in this.draft.entries);
    render(this.#problem, text || null);
    this.#discard.hidden = !dirty;
    this.#copy.hidden = !saved;
    this.#delete.hidden = !saved;
    this.#play.disabled = !count;
  }

  /** @param {() => Promise<unknown>} work */
  #inTurn(work) {
    const attempt = () =>
      work().catch((error) => {
        if (![404, 409].includes(error.status) || !this.draft.dirty) throw error;
        throw new ApiError(`${error.message} Use Save a copy to keep your changes.`, error.status);
      });
    return send(() => this.#queue.add(attempt), this.#refusal);
  }

  /**
   * The name to save a set under. One that is sent again keeps its name, though its first sending may have taken it.
   * @param {import("./sets.js").RuleSet} set
   * @param {string} [own] The id of the set that it replaces.
   */
  async #nameFor(set, own) {
    const content = JSON.stringify([set, own]);
    this.sets = await savedSets(this.ruleset.id);
    if (this.#unanswered?.content !== content) this.#unanswered = { content, name: this.#freeName(set.name, own) };
    return this.#unanswered.name;
  }

  /**
   * `name`, with a number after it if another set has it.
   * @param {string} name
   * @param {string} [own] The id of the set that is to have it.
   */
  #freeName(name, own) {
    const wanted = name.trim().replace(/\s+/g, " ") || "My house rules";
    const taken = new Set(this.sets.filter(({ id }) => id !== own).map((item) => item.name.toLowerCase()));
    const stem = wanted.replace(/ \(\d+\)$/, "").slice(0, 114);
    let free = wanted;
    for (let n = 2; taken.has(free.toLowerCase()); n++) free = `${stem} (${n})`;
    return free;
  }

  /** @param {boolean} [copy] */
  async #saveSet(copy = false) {
    const { draft } = this;
    const item = await draft.save(await this.#nameFor(draft.body(), copy ? undefined : draft.saved?.id), copy);
    this.#name.value = draft.name;
    this.#list(item);
    this.#drawMenu();
    toast(`Saved as “${item.name}”.`);
  }

  /** @param {SavedSet} item */
  #list(item) {
    this.#unanswered = null;
    this.sets = [...this.sets.filter(({ id }) => id !== item.id), item].sort((a, b) => a.name.localeCompare(b.name));
  }

  /** @param {string} key Of an invention in this set. Empty for a new one. */
  async #toWorkshop(key) {
    if (this.draft.dirty) await this.#saveSet();
    leave(
      `/workshop/${this.ruleset.id}?${new URLSearchParams({ set: this.draft.saved?.id ?? "", ...(key && { key }) })}`,
    );
  }

  async #offerGames() {
    if (this.draft.dirty || !this.draft.saved) await this.#saveSet();
    const [unfit, own] = await Promise.all([
      api(`${rulesRoute(this.ruleset.id)}/unfit`, { body: { rules: this.draft.rules } }),
      savedScenarios(this.ruleset.id),
    ]);
    /** @type {(scenario: import("../../types.js").ScenarioCard, problem?: string, mine?: boolean) => HTMLElement} */
    const offer = ({ id, title, summary, seats }, problem, mine) =>
      problem
        ? h("div", { class: "card" }, h("h3", {}, title), h("p", { class: "problem" }, problem))
        : card(
            `/new/${id}?rules=${this.draft.saved?.id}`,
            title,
            mine ? "Yours" : counted(seats.length, "seat"),
            summary,
            mine,
          );
    const cards = [
      ...own.map((each) => offer(each, each.problem || unfit[each.id], true)),
      ...this.ruleset.scenarios.map((each) => offer(each, unfit[each.title])),
    ];
    dialog(`Play with “${this.draft.name}”`, h("div", { class: "cards" }, cards), "wide");
  }

  #export() {
    return download(`${rulesRoute(this.ruleset.id)}/export`, { body: this.draft.body() });
  }

  /** @param {File} file */
  async #import(file) {
    const set = await readSet(this.ruleset.id, file);
    // Saved at once, so that it takes the place of no unsaved work.
    const item = await saveItem(libraryRoute(this.ruleset.id), { ...set, name: await this.#nameFor(set) });
    this.#list(item);
    this.open(item);
    this.browser.showYours();
    toast(`Imported “${item.name}”.`);
  }

  async #discardChanges() {
    const id = this.draft.saved?.id;
    if (!(await confirmed("Discard the changes that are not saved?", "Discard"))) return;
    this.#inTurn(() => {
      this.draft.discard(id);
      return this.#turnTo(id);
    });
  }

  async #deleteSet() {
    const { saved } = this.draft;
    if (
      !saved ||
      !(await confirmed(`Delete “${saved.name}”? Games and scenarios that use it keep their copy.`, "Delete"))
    )
      return;
    this.#inTurn(async () => {
      await deleteItem(libraryRoute(this.ruleset.id), { id: saved.id });
      this.draft.discard(saved.id);
      await this.#turnTo();
    });
  }
}

/** @type {(words: string, verb: string) => Promise<boolean>} */
const confirmed = async (words, verb) =>
  (await question(verb, h("p", {}, words), { [verb]: "danger", Keep: "" })) === verb;
