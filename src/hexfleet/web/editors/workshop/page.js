// The rule workshop: a gallery of things to start from, and a bench at which one invention is built.

import { replaceAddress } from "../../lib/address.js";
import { ApiError, api } from "../../lib/api.js";
import { toast } from "../../lib/controls.js";
import { h, stylesheet } from "../../lib/dom.js";
import { Kept } from "../../lib/drafts.js";
import { busy } from "../../lib/replies.js";
import { onReturn } from "../../lib/tab-return.js";
import { pageFrame, setTitle } from "../../pages/frame.js";
import { workshopRoute } from "../rules/inventions.js";
import { savedSets } from "../rules/sets.js";
import { Bench } from "./bench.js";
import { alike } from "./definition.js";
import { InventionDraft } from "./draft.js";
import { Gallery } from "./gallery.js";

/** @typedef {import("../../types.js").RulesetCard} RulesetCard */

/** @param {string[]} path */
export async function show([id]) {
  /** @type {RulesetCard[]} */
  const games = (await api("/rulesets")).filter((/** @type {RulesetCard} */ each) => each.has_workshop);
  const game = games.find((each) => each.id === (id ?? each.id));
  if (!game) throw new ApiError(id ? `There is no rule workshop for '${id}'.` : "No game has a rule workshop.", 404);
  if (!id) replaceAddress(new URL(`/workshop/${game.id}${location.search}`, location.href));
  const [menus, sets] = await Promise.all([
    api(workshopRoute(game.id)),
    savedSets(game.id),
    stylesheet("/static/editors/rules/differences.css"),
    ...["workshop", "form", "graph"].map((name) => stylesheet(`/static/editors/workshop/${name}.css`)),
  ]);
  await new Workshop(game, games, menus, sets).show();
}

export class Workshop {
  #main;
  /** @type {Gallery | Bench | undefined} */
  #view;
  /** Aborted when a view is left, so that its slow replies and its keys do nothing. */
  #visit = new AbortController();
  /** @type {Kept<string>} */
  #lastSet;
  #listings = 0;

  /**
   * @param {RulesetCard} game
   * @param {RulesetCard[]} games All that have a workshop.
   * @param {import("./types.js").Menus} menus
   * @param {import("../rules/sets.js").SavedSet[]} sets
   */
  constructor(game, games, menus, sets) {
    this.game = game;
    this.games = games;
    this.menus = menus;
    this.sets = sets;
    this.route = workshopRoute(game.id);
    this.#lastSet = new Kept(`workshop-set.${game.id}`, { lasting: true, quiet: true });
    this.#main = pageFrame("Rule workshop", { ruleset: game });
    this.#main.classList.add("workshop");
    addEventListener("popstate", () => busy(this.show()));
    const lookAgain = async () => {
      const before = JSON.stringify(this.sets);
      if (JSON.stringify(await this.readSets()) !== before) this.#view?.refresh();
    };
    onReturn(() => lookAgain().catch(() => {}));
  }

  async readSets() {
    const mine = ++this.#listings;
    const sets = await savedSets(this.game.id);
    if (mine === this.#listings) this.sets = sets;
    return sets;
  }

  /** @param {import("../rules/sets.js").SavedSet} item It has just been saved. */
  noteSaved(item) {
    this.#listings++;
    this.sets = [...this.sets.filter(({ id }) => id !== item.id), item].sort((a, b) => a.name.localeCompare(b.name));
    this.#lastSet.write(item.id);
  }

  /** Draw what the address names: `draft` is one in this browser, and `set` with `key` is a saved invention. */
  async show() {
    const query = new URLSearchParams(location.search);
    const [id, set, key] = ["draft", "set", "key"].map((name) => query.get(name) ?? "");
    const draft = id ? InventionDraft.find(this.game.id, this.menus.kinds, id) : key ? this.#draftOf(set, key) : null;
    if (id || key) replaceAddress(new URL(draft ? `?draft=${draft.id}` : location.pathname, location.href));
    if (id && !draft) toast("That draft is not in this browser. It may have been saved or discarded.", "error");
    else if (key && !draft) toast("That invention is no longer in its set.", "error");
    setTitle(draft?.definition.name, "Rule workshop", this.game.title);
    this.#visit.abort();
    this.#visit = new AbortController();
    const [element, { signal }] = [h("div"), this.#visit];
    this.#main.replaceChildren(element);
    this.#view = draft ? new Bench(element, this, draft, signal) : new Gallery(element, this, signal);
    await this.#view.refresh();
  }

  /** @param {string} query Empty for the gallery. */
  async go(query) {
    history.pushState(null, "", location.pathname + query);
    const shown = busy(this.show());
    scrollTo(0, 0);
    this.#main.querySelector("h1")?.focus({ preventScroll: true });
    await shown;
  }

  /** @type {(set: string, key: string) => InventionDraft | null} Any unsaved work on it comes back. */
  #draftOf(set, key) {
    const definition = this.sets.find(({ id }) => id === set)?.body.rules[key];
    const unsaved = InventionDraft.unsaved(this.game.id, this.menus.kinds);
    const begun = unsaved.find(({ state: { saved } }) => saved?.set === set && saved.key === key);
    if (begun || !definition) return begun ?? null;
    return this.#newDraft({ kind: key.split(".")[1], definition, set, saved: { set, key, definition } });
  }

  /** @param {import("./draft.js").DraftState} state */
  #newDraft(state) {
    const kind = this.menus.kinds.find(({ id }) => id === state.kind);
    const draft = kind ? new InventionDraft(this.game.id, kind, state) : null;
    draft?.keep();
    return draft;
  }

  /** @param {import("./types.js").Described} imported One that is already saved just so is opened, and not copied. */
  async receive({ kind, key, name, definition }) {
    const holder = this.sets.find(({ body }) => alike(body.rules[key], definition));
    if (holder) {
      toast(`You already have “${name}”, in “${holder.name}”.`);
      return this.go(`?${new URLSearchParams({ set: holder.id, key })}`);
    }
    const given = await this.start(kind, definition);
    if (given !== name) toast(`Your set has a different “${name}”, so this one is called “${given}”.`);
  }

  /**
   * Begin a new invention, for the set that the address names or else the one that was last used. Gives its name,
   * which is numbered if that set has it already.
   * @param {string} kind
   * @param {import("./types.js").Definition} definition
   */
  async start(kind, definition) {
    const wanted = new URLSearchParams(location.search).get("set") ?? this.#lastSet.read();
    const set = this.sets.find(({ id }) => id === wanted);
    const taken = Object.values(set?.body.rules ?? {}).map((value) => String(value?.name).toLowerCase());
    let { name } = definition;
    for (let n = 2; taken.includes(name.toLowerCase()); n++) name = `${definition.name.slice(0, 36)} ${n}`;
    await this.go(`?draft=${this.#newDraft({ kind, definition: { ...definition, name }, set: set?.id ?? "" })?.id}`);
    return name;
  }
}
