// Sharing one's library items with the club, and copying those that others have shared.

import { api } from "../lib/api.js";
import { button, checkField, flexRow, mutedText, toast } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { Latest, Queue } from "../lib/replies.js";
import { create, send } from "../lib/sending.js";
import { onReturn } from "../lib/tab-return.js";
import { panel } from "./parts.js";

/** @typedef {{id: string, ruleset: string, kind: string, name: string, shared: boolean, owner: string | null}} Item */

/** @type {Record<string, string>} */
const KINDS = { "house-rules": "house rules", ships: "ship", fleets: "fleet", weapons: "weapon" };
const PAGE = 10;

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

  /** @type {Item[]} */
  let mine = [];
  /** @type {Shelf} */
  const own = new Shelf(
    "your library",
    "Scenarios, house rules, ships and fleets that you save appear here.",
    () => own.showAll(mine),
    (item) => [
      h("div", {}, h("b", {}, item.name), h("small", {}, about(item))),
      checkField("Shared", item.shared, (on) => share(item, on), { "aria-label": `Share ${item.name}` }),
    ],
  );
  /** @type {Shelf} */
  const others = new Shelf(
    "what is shared",
    "Nobody else has shared anything yet.",
    () => refresh(),
    (item) => [
      h("div", {}, h("b", {}, item.name), h("small", {}, `${about(item)} · from ${item.owner ?? "the host"}`)),
      item.kind === "scenario" &&
        h(
          "a",
          { class: "button small", href: `/new/${item.ruleset}/saved/${item.id}`, "aria-label": `Play ${item.name}` },
          "Play",
        ),
      button("Copy", () => send(() => copy(item)), { class: "small", "aria-label": `Copy ${item.name} to my library` }),
    ],
  );
  const refresh = () =>
    latest.ask(
      () => api(`/library?${new URLSearchParams({ search: others.search, page: String(others.page) })}`),
      (found) => {
        mine = found.own;
        own.showAll(mine);
        others.show(found.shared, found.page, found.pages);
      },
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

/** A list that is searched and shown a page at a time. */
class Shelf {
  element = h("div");
  search = "";
  page = 1;

  /**
   * @param {string} name
   * @param {string} empty What it says when it has nothing.
   * @param {() => unknown} turn It is called when another search or page is wanted.
   * @param {(item: Item) => import("../lib/dom.js").Child} row
   */
  constructor(name, empty, turn, row) {
    this.name = name;
    this.empty = empty;
    this.turn = turn;
    this.row = row;
  }

  /** @param {Item[]} items The whole list, from which it takes the page that is wanted. */
  showAll(items) {
    const found = items.filter(({ name }) => name.toLowerCase().includes(this.search.trim().toLowerCase()));
    const pages = Math.max(1, Math.ceil(found.length / PAGE));
    const page = Math.min(this.page, pages);
    this.show(found.slice((page - 1) * PAGE, page * PAGE), page, pages);
  }

  /** @type {(items: Item[], page: number, pages: number) => void} */
  show(items, page, pages) {
    this.page = page;
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      [this.search, this.page] = [target.value, 1];
      this.turn();
    };
    /** @type {(label: string, to: number) => HTMLElement} */
    const step = (label, to) => {
      const go = () => {
        this.page = to;
        return send(this.turn);
      };
      return button(label, go, {
        class: "small",
        disabled: to < 1 || to > pages,
        "aria-label": `${label} page of ${this.name}`,
      });
    };
    const box = { type: "search", placeholder: "Search", maxlength: 200, "aria-label": `Search ${this.name}`, oninput };
    // The box stays once it is there, so that it does not vanish from under the caret.
    const searchable = pages > 1 || this.element.querySelector("[type=search]");
    const rows = items.map((item) => h("li", { "data-key": item.id }, this.row(item)));
    render(
      this.element,
      searchable && h("input", { ...box, value: this.search, "data-key": "search" }),
      rows.length ? h("ul", { class: "club-rows" }, rows) : mutedText(this.search ? "Nothing matches." : this.empty),
      pages > 1 &&
        flexRow(
          step("Previous", page - 1),
          h("span", { class: "muted", role: "status" }, `Page ${page} of ${pages}`),
          step("Next", page + 1),
        ),
    );
  }
}
