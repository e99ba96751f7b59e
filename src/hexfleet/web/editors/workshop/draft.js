// An invention that is being edited. The browser keeps it until it is saved, and the tab keeps its undo history.

import { Kept, randomId } from "../../lib/drafts.js";
import { alike, tidied } from "./definition.js";

/** @typedef {import("./types.js").Definition} Definition */
/**
 * @typedef {object} DraftState
 * @property {string} kind
 * @property {Definition} definition
 * @property {string} set The id of the set of house rules that it is for. Empty for a new one.
 * @property {string} [setName] What a new set is to be called.
 * @property {{set: string, key: string, definition: Definition}} [saved] As a set held it when it was opened or saved.
 * @property {number} [edited] When, if it has changes that are not saved.
 */

const MOST_UNDOS = 100;

/** @type {(ruleset: string, id: string) => Kept<DraftState>} */
const lasting = (ruleset, id) => new Kept(`workshop.${ruleset}.${id}`, { lasting: true });

/** @type {(ruleset: string, id: string) => Kept<{state: DraftState, past: Definition[], future: Definition[]}>} */
const inTab = (ruleset, id) => new Kept(`workshop.${ruleset}.${id}`);

export class InventionDraft {
  /** @type {Definition[]} */
  past = [];
  /** @type {Definition[]} */
  future = [];
  /** The box that was last typed in. A run of typing in one box is one step to undo. */
  #typing = "";

  /**
   * @param {string} ruleset
   * @param {import("./types.js").Kind} kind
   * @param {DraftState} state
   */
  constructor(ruleset, kind, state, id = randomId().slice(0, 12)) {
    this.ruleset = ruleset;
    this.kind = kind;
    this.state = state;
    this.id = id;
  }

  /** @type {(ruleset: string, kinds: import("./types.js").Kind[], id: string) => InventionDraft | null} */
  static find(ruleset, kinds, id) {
    const own = inTab(ruleset, id).read();
    const state = lasting(ruleset, id).read() ?? own?.state;
    const kind = kinds.find((each) => each.id === state?.kind);
    if (!state || !kind) return null;
    const draft = new InventionDraft(ruleset, kind, state, id);
    return Object.assign(draft, { past: own?.past ?? [], future: own?.future ?? [] });
  }

  /** @type {(ruleset: string, kinds: import("./types.js").Kind[]) => InventionDraft[]} The newest first. */
  static unsaved(ruleset, kinds) {
    return Kept.lasting(`workshop.${ruleset}.`)
      .flatMap(({ key }) => InventionDraft.find(ruleset, kinds, key.split(".").at(-1) ?? "") ?? [])
      .sort((a, b) => (b.state.edited ?? 0) - (a.state.edited ?? 0));
  }

  /** As it is sent to the server. */
  get definition() {
    return tidied(this.kind.form, this.state.definition);
  }

  get isSaved() {
    const { saved, set } = this.state;
    return saved?.set === set && alike(this.definition, tidied(this.kind.form, saved.definition));
  }

  get storageKey() {
    return lasting(this.ruleset, this.id).key;
  }

  /** @type {(definition: Definition, typing?: string) => void} */
  edit(definition, typing = "") {
    if (!typing || typing !== this.#typing) this.past = [...this.past, this.state.definition].slice(-MOST_UNDOS);
    this.future = [];
    this.#typing = typing;
    this.change({ definition });
  }

  undo = () => this.#step(this.past, this.future);
  redo = () => this.#step(this.future, this.past);

  /** @type {(from: Definition[], to: Definition[]) => void} */
  #step(from, to) {
    const definition = from.pop();
    if (!definition) return;
    to.push(this.state.definition);
    this.#typing = "";
    this.change({ definition });
  }

  /** @param {Partial<DraftState>} changes */
  change(changes) {
    Object.assign(this.state, changes);
    this.state.edited = this.isSaved ? undefined : Date.now();
    this.keep();
  }

  /** One that has only been looked at is kept for this tab alone, so that it does not join the list of drafts. */
  keep() {
    const { ruleset, id, state, past, future } = this;
    inTab(ruleset, id).write({ state, past, future });
    if (state.edited) lasting(ruleset, id).write(state);
    else lasting(ruleset, id).drop();
  }

  discard() {
    for (const kept of [inTab, lasting]) kept(this.ruleset, this.id).drop();
  }
}
