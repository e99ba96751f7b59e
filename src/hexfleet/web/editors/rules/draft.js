// The set that is being edited. It is kept in the browser until it is saved, so that a reload loses nothing.

import { api } from "../../lib/api.js";
import { Kept } from "../../lib/drafts.js";
import { saveItem } from "../../lib/library.js";
import { Latest } from "../../lib/replies.js";
import { isInvented } from "./inventions.js";
import { libraryRoute, rulesRoute } from "./sets.js";
import { same } from "./values.js";

/** @typedef {import("./sets.js").RuleSet} RuleSet */
/** @typedef {import("./sets.js").SavedSet} SavedSet */

const CHECK_AFTER_MILLISECONDS = 300;

export class RulesDraft extends EventTarget {
  name = "";
  notes = "";
  /**
   * Each changed value, as it was typed.
   * @type {Record<string, any>}
   */
  rules = {};
  /** @type {SavedSet | null} */
  saved = null;
  dirty = false;
  /** @type {Record<string, string>} */
  faults = {};
  problem = "";
  #checks = new Latest({ delay: CHECK_AFTER_MILLISECONDS });

  /**
   * @param {string} ruleset
   * @param {import("./values.js").Index["entries"]} entries
   * @param {import("../../types.js").ScenarioCard[]} scenarios
   */
  constructor(ruleset, entries, scenarios) {
    super();
    /** @type {Map<string, string[]>} By key, the titles of the scenarios that set their own value. */
    this.setBy = new Map();
    for (const { title, sets } of scenarios) {
      for (const key of sets) this.setBy.set(key, [...(this.setBy.get(key) ?? []), title]);
    }
    this.ruleset = ruleset;
    this.entries = entries;
  }

  /** @param {string} key */
  value(key) {
    return this.rules[key] ?? this.entries[key].rule.value;
  }

  /**
   * @param {string} key
   * @param {any} [typed] Left out, the value goes back to its default.
   */
  set(key, typed) {
    if (typed === undefined || same(typed, this.entries[key].rule.value)) delete this.rules[key];
    else this.rules[key] = typed;
    delete this.faults[key];
    this.touch();
    this.#check();
  }

  /** @param {string} key Put its default in the set, so that it replaces any value of a scenario's. */
  hold(key) {
    this.rules[key] = structuredClone(this.entries[key].rule.value);
    this.touch();
    this.#check();
  }

  touch() {
    this.dirty = true;
    this.#store(this.saved?.id).write({ ...this.body(), revision: this.saved?.revision });
    this.dispatchEvent(new Event("edit"));
    this.#changed();
  }

  /**
   * Turn to a saved set, or with null to a new one. Unsaved work on it comes back, unless `set` takes its place.
   * @param {SavedSet | null} saved
   * @param {RuleSet} [set]
   */
  open(saved, set) {
    const kept = set ? null : this.kept(saved?.id);
    const from = set ?? kept ?? saved?.body ?? { name: "", rules: {} };
    // With its old revision, so that saving it cannot silently replace what was saved elsewhere since.
    this.saved = saved && { ...saved, revision: kept?.revision ?? saved.revision };
    this.name = from.name;
    this.notes = from.notes ?? "";
    this.rules = Object.fromEntries(
      Object.entries(structuredClone(from.rules)).filter(([key]) => key in this.entries || isInvented(key)),
    );
    this.faults = {};
    this.problem = "";
    this.dirty = Boolean(kept);
    if (set) this.touch();
    this.#check();
  }

  /**
   * The unsaved work on a set.
   * @param {string} [id] Left out, on the new one.
   * @returns {(RuleSet & {revision?: number}) | null}
   */
  kept(id) {
    return this.#store(id).read();
  }

  /** @param {string} [id] */
  discard(id) {
    this.#store(id).drop();
  }

  storageKey() {
    return this.#store(this.saved?.id).key;
  }

  #check() {
    this.#checks.ask(
      () => api(`${rulesRoute(this.ruleset)}/check`, { body: { rules: this.rules } }),
      ({ faults, problem }) => {
        Object.assign(this, { faults, problem });
        this.#changed();
      },
    );
  }

  body() {
    return { name: this.name, notes: this.notes, rules: this.rules };
  }

  /**
   * @param {string} name
   * @param {boolean} copy As a new set, leaving the saved one as it was.
   */
  async save(name, copy) {
    const over = copy ? null : this.saved;
    const [typed, before] = [this.name, JSON.stringify(this.body())];
    const body = { ...this.body(), name };
    /** @type {SavedSet} */
    const item = await saveItem(libraryRoute(this.ruleset), body, over);
    const editedSince = before !== JSON.stringify(this.body());
    this.discard(this.saved?.id);
    this.saved = item;
    this.dirty = false;
    if (this.name === typed) this.name = item.name;
    if (editedSince) this.touch();
    else this.#changed();
    return item;
  }

  /** @param {string} [id] */
  #store(id = "new") {
    return new Kept(`house-rules.${this.ruleset}.${id}`, { lasting: true });
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
