// The workshop's first view: the user's drafts and inventions, and everything that a new one can start from.

import { button, chips, flexRow, mutedText, question } from "../../lib/controls.js";
import { h, render } from "../../lib/dom.js";
import { inventionKeys } from "../rules/inventions.js";
import { InventionDraft } from "./draft.js";
import { importDialog } from "./sharing.js";

const LONGEST_NAME = 40;

/** @type {(title: string, tag: string, about: string, open: () => unknown, key: string, source?: string) => HTMLElement} */
const tile = (title, tag, about, open, key, source) =>
  button(
    [
      h("b", {}, title),
      tag && h("span", { class: "badge" }, tag),
      about && h("small", {}, about),
      source && h("small", { class: "source" }, source),
    ],
    open,
    {
      class: "offer",
      "data-key": key,
    },
  );

export class Gallery {
  #search = "";
  /** The kind whose printed rules are listed. Empty for all. */
  #kind = "";

  /**
   * @param {HTMLElement} element
   * @param {import("./page.js").Workshop} workshop
   * @param {AbortSignal} signal
   */
  constructor(element, workshop, signal) {
    this.element = element;
    this.workshop = workshop;
    addEventListener("storage", () => this.refresh(), { signal });
  }

  refresh() {
    const { game, games, menus } = this.workshop;
    const links = games.map(({ id, title }) =>
      h("a", { class: "button", href: `/workshop/${id}`, "aria-current": id === game.id && "page" }, title),
    );
    const blanks = menus.kinds.map(({ id, title, summary, blank }) =>
      tile(`New ${title.toLowerCase()}`, "", summary, () => this.workshop.start(id, blank), `blank ${id}`),
    );
    const about = "Paste a post from a forum, or open a file.";
    render(
      this.element,
      h(
        "div",
        { class: "workshop-top" },
        h("h1", { tabindex: -1 }, "Rule workshop"),
        games.length > 1 && h("nav", { class: "row", "aria-label": "Games with a workshop" }, links),
      ),
      h(
        "p",
        { class: "lead" },
        `Invent a rule for ${game.title} from menus. Read it back in plain words, try it in a battle, and learn what it should cost.`,
      ),
      this.#drafts(),
      this.#saved(),
      h(
        "section",
        { "data-key": "blank" },
        h("h2", {}, "Start from blank"),
        h(
          "div",
          { class: "offers" },
          blanks,
          tile("Import", "", about, () => importDialog(this.workshop), "import"),
        ),
      ),
      this.#printed(),
    );
  }

  #drafts() {
    const { game, menus } = this.workshop;
    const tiles = InventionDraft.unsaved(game.id, menus.kinds).map((draft) => {
      const name = draft.state.definition.name || "No name yet";
      const when = new Date(draft.state.edited ?? 0).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const discard = async () => {
        const words = h("p", {}, `Discard the changes to “${name}” that are not saved?`);
        if ((await question("Discard", words, { Discard: "danger", Keep: "" })) === "Discard") draft.discard();
        this.refresh();
      };
      return h(
        "div",
        { class: "with-remove", "data-key": draft.id },
        tile(name, draft.kind.title, `Edited ${when}`, () => this.workshop.go(`?draft=${draft.id}`), "open"),
        button("✕", discard, { class: "quiet", "aria-label": `Discard the draft of ${name}` }),
      );
    });
    const heading = h("h2", {}, "Drafts that are not saved");
    return tiles.length > 0 && h("section", { "data-key": "drafts" }, heading, h("div", { class: "offers" }, tiles));
  }

  #saved() {
    const { sets, menus } = this.workshop;
    const tiles = sets.flatMap((set) =>
      inventionKeys(set.body.rules).map((key) => {
        const kind = menus.kinds.find(({ id }) => id === key.split(".")[1]);
        const open = () => this.workshop.go(`?${new URLSearchParams({ set: set.id, key })}`);
        return tile(set.body.rules[key].name, kind?.title ?? "", `In “${set.name}”`, open, `${set.id} ${key}`);
      }),
    );
    const heading = h("h2", {}, "Your inventions");
    return tiles.length > 0 && h("section", { "data-key": "saved" }, heading, h("div", { class: "offers" }, tiles));
  }

  #printed() {
    const { printed, kinds } = this.workshop.menus;
    const wanted = this.#search.toLowerCase().split(/\s+/);
    const found = printed.filter(
      ({ kind, name, notes, words }) =>
        [kind, ""].includes(this.#kind) &&
        wanted.every((word) => [name, notes, ...words].join(" ").toLowerCase().includes(word)),
    );
    const groups = kinds.map(({ id, title }) => {
      const tiles = found
        .filter(({ kind }) => kind === id)
        .map(({ name, notes, words, definition, key }) => {
          // The copy is the user's rule, so it does not keep the note of where the printed one comes from.
          const own = { name: `My ${name}`.slice(0, LONGEST_NAME), notes: `Based on ${name}.` };
          const start = () => this.workshop.start(id, { ...definition, ...own });
          return tile(name, "", words.join(" "), start, key, notes);
        });
      return tiles.length > 0 && [kinds.length > 1 && h("h3", {}, title), h("div", { class: "offers printed" }, tiles)];
    });
    /** @param {any} event */
    const oninput = ({ target }) => {
      this.#search = target.value;
      this.refresh();
    };
    /** @type {[string, string][]} */
    const filters = [["", "All"], ...kinds.map(({ id, title }) => /** @type {[string, string]} */ ([id, title]))];
    /** @param {string} kind */
    const filter = (kind) => {
      this.#kind = kind;
      this.refresh();
    };
    const box = { type: "search", "aria-label": "Search the printed rules", placeholder: "Search", oninput };
    return h(
      "section",
      { "data-key": "printed" },
      flexRow(h("h2", {}, "Start from one that the game has"), h("input", { ...box, value: this.#search })),
      kinds.length > 1 && chips("Kind", filters, this.#kind, filter),
      found.length ? groups : mutedText("No rule has those words."),
    );
  }
}
