// The set that is being edited. It is kept in the browser until it is saved, so that a reload loses nothing.

import { api } from "../lib/api.js";
import { desk, shelf } from "./sets.js";
import { same } from "./values.js";

/** @typedef {import("./sets.js").RuleSet} RuleSet */
/** @typedef {import("./sets.js").SavedSet} SavedSet */

export class Draft extends EventTarget {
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
  #checks = 0;
  #timer = 0;

  /**
   * @param {string} ruleset
   * @param {import("./values.js").Index["entries"]} entries
   */
  constructor(ruleset, entries) {
    super();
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
    this.#checks++;
    this.touch();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.check(), 300);
  }

  touch() {
    this.dirty = true;
    localStorage.setItem(this.storageKey(), JSON.stringify({ ...this.body(), revision: this.saved?.revision }));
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
    this.rules = Object.fromEntries(Object.entries(structuredClone(from.rules)).filter(([key]) => key in this.entries));
    this.faults = {};
    this.problem = "";
    this.dirty = Boolean(kept);
    if (set) this.touch();
    this.check();
  }

  /**
   * The unsaved work on a set.
   * @param {string} [id] Left out, on the new one.
   * @returns {(RuleSet & {revision?: number}) | null}
   */
  kept(id) {
    return JSON.parse(localStorage.getItem(this.#store(id)) ?? "null");
  }

  /** @param {string} [id] */
  discard(id) {
    localStorage.removeItem(this.#store(id));
  }

  storageKey() {
    return this.#store(this.saved?.id);
  }

  async check() {
    const mine = ++this.#checks;
    const { faults, problem } = await api(`${desk(this.ruleset)}/check`, { body: { rules: this.rules } });
    if (mine !== this.#checks) return;
    this.faults = faults;
    this.problem = problem;
    this.#changed();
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
    const item = await (over
      ? api(`${shelf(this.ruleset)}/${over.id}`, { method: "PUT", body: { revision: over.revision, body } })
      : api(shelf(this.ruleset), { body: { body } }));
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
    return `hexfleet.house-rules.${this.ruleset}.${id}`;
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
