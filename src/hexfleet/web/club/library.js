// Sharing one's library items with the club, and copying those that others have shared.

import { api } from "../lib/api.js";
import { button, checkField, mutedText, toast } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { Latest, Queue } from "../lib/replies.js";
import { create, send } from "../lib/sending.js";
import { onReturn } from "../lib/tab-return.js";
import { panel } from "./parts.js";

/** @typedef {{id: string, ruleset: string, kind: string, name: string, shared: boolean, owner: string | null}} Item */

/** @type {Record<string, string>} */
const KINDS = { "house-rules": "house rules", ships: "ship", fleets: "fleet", weapons: "weapon" };
// With more items than this, a list gets a box to search it.
const FEW = 8;

/** @param {Item} item */
const route = ({ ruleset, kind, id }) => `/library/${ruleset}/${kind}/${id}`;

export async function libraryPanels() {
  /** @type {import("../types.js").RulesetCard[]} */
  const rulesets = await api("/rulesets");
  const titles = new Map(rulesets.map(({ id, title }) => [id, title]));
  const [latest, changes] = [new Latest(), new Queue()];

  /** @param {Item} item */
  const about = ({ ruleset, kind }) => `${titles.get(ruleset) ?? ruleset} ${KINDS[kind] ?? kind}`;

  /** @type {(item: Item, shared: boolean) => unknown} */
  const share = (item, shared) =>
    send(() =>
      changes.add(() => api(`${route(item)}/sharing`, { method: "PUT", body: { shared } })).finally(() => refresh()),
    );

  /** @param {Item} item */
  async function copy(item) {
    const { name } = await create(`${route(item)}/copy`, {});
    await refresh();
    toast(`${name} is now in your library.`);
  }

  const own = new Shelf(
    "your library",
    "Scenarios, house rules, ships and fleets that you save appear here.",
    (item) => [
      h("div", {}, h("b", {}, item.name), h("small", {}, about(item))),
      checkField("Shared", item.shared, (on) => share(item, on), { "aria-label": `Share ${item.name}` }),
    ],
  );
  const others = new Shelf("what is shared", "Nobody else has shared anything yet.", (item) => [
    h("div", {}, h("b", {}, item.name), h("small", {}, `${about(item)} · from ${item.owner ?? "the host"}`)),
    item.kind === "scenario" &&
      h(
        "a",
        { class: "button small", href: `/new/${item.ruleset}/saved/${item.id}`, "aria-label": `Play ${item.name}` },
        "Play",
      ),
    button("Copy", () => send(() => copy(item)), { class: "small", "aria-label": `Copy ${item.name} to my library` }),
  ]);
  const refresh = () =>
    latest.ask(
      () => api("/library"),
      (found) => [own.show(found.own), others.show(found.shared)],
    );
  await refresh();
  onReturn(() => refresh().catch(() => {}));
  return [
    panel(
      "Your library",
      mutedText("It is private. The club can play and copy what you share, but not change it."),
      own.element,
    ),
    panel("Shared with the club", others.element),
  ];
}

class Shelf {
  element = h("div");
  #wanted = "";
  /** @type {Item[]} */
  #items = [];

  /**
   * @param {string} name
   * @param {string} empty What it says when it has nothing.
   * @param {(item: Item) => import("../lib/dom.js").Child} row
   */
  constructor(name, empty, row) {
    this.name = name;
    this.empty = empty;
    this.row = row;
  }

  show(items = this.#items) {
    this.#items = items;
    const search = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      this.#wanted = target.value;
      this.show();
    };
    const box = { type: "search", placeholder: "Search", "aria-label": `Search ${this.name}`, oninput: search };
    const wanted = items.length > FEW ? this.#wanted.trim().toLowerCase() : "";
    const found = items.filter(({ name, owner }) => `${name} ${owner ?? ""}`.toLowerCase().includes(wanted));
    const rows = found.map((item) => h("li", { "data-key": item.id }, this.row(item)));
    render(
      this.element,
      items.length > FEW && h("input", { ...box, value: this.#wanted, "data-key": "search" }),
      rows.length ? h("ul", { class: "club-rows long" }, rows) : mutedText(wanted ? "Nothing matches." : this.empty),
    );
  }
}
