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
    this.touch();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.check(), 300);
  }

  touch() {
    this.dirty = true;
    this.#checks++;
    const { name, notes, rules, saved } = this;
    localStorage.setItem(this.#store(saved), JSON.stringify({ name, notes, rules, revision: saved?.revision }));
    this.#changed();
  }

  /**
   * Turn to a saved set, or with null to a new one. Unsaved work on it comes back, unless `set` takes its place.
   * @param {SavedSet | null} saved
   * @param {RuleSet} [set]
   */
  open(saved, set) {
    const kept = set ? null : JSON.parse(localStorage.getItem(this.#store(saved)) ?? "null");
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
    return this.check();
  }

  discard() {
    localStorage.removeItem(this.#store(this.saved));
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

  /** @param {boolean} [copy] As a new set, leaving the saved one as it was. */
  async save(copy = false) {
    const over = copy ? null : this.saved;
    const body = this.body();
    const sent = JSON.stringify(body);
    this.saved = await (over
      ? api(`${shelf(this.ruleset)}/${over.id}`, { method: "PUT", body: { revision: over.revision, body } })
      : api(shelf(this.ruleset), { body: { body } })
    ).then((item) => {
      this.discard();
      return item;
    });
    this.dirty = false;
    if (sent === JSON.stringify(this.body())) this.#changed();
    else this.touch();
  }

  /** @param {SavedSet | null} saved */
  #store(saved) {
    return `hexfleet.house-rules.${this.ruleset}.${saved?.id ?? "new"}`;
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
