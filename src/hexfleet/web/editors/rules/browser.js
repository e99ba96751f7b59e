// Finding rule values: the search box, the filters, the list of groups, and the groups themselves.

import { replaceAddress } from "../../lib/address.js";
import { button, labelledGroup } from "../../lib/controls.js";
import { h, render } from "../../lib/dom.js";
import { ValueEditors } from "./value-editors.js";
import { PROVENANCE } from "./values.js";

/** @typedef {import("./values.js").Group} Group */

const FILTERS = { all: "All", "stand-in": "Stand-ins", reconstructed: "Reconstructed", published: "Published" };
const YOURS = "yours";

/** @param {string} text */
const plain = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ");

/**
 * So that a reload, or a copied link, comes back to the same place.
 * @param {Record<string, string>} parts An empty one is left out.
 */
export function keepInAddress(parts) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(parts)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  replaceAddress(address);
}

export class RuleBrowser {
  #filter = "all";
  #search = h("input", { type: "search", placeholder: "Search every value", "aria-label": "Search every value" });
  #filters = labelledGroup("Show", "filters");
  #count = h("p", { class: "muted", role: "status" });
  #nav = h("nav", { "aria-label": "Groups of rules" });
  #groups = h("div", { class: "groups" });
  /**
   * For each group, the words by which each of its keys is found.
   * @type {Map<Group, Map<string, string>>}
   */
  #words = new Map();
  /**
   * The keys that the search finds, whatever the filter.
   * @type {Set<string>}
   */
  #matches = new Set();
  /** @type {IntersectionObserver | undefined} */
  #observer;

  /**
   * @param {import("./values.js").Index} index
   * @param {import("./draft.js").RulesDraft} draft
   */
  constructor(index, draft) {
    this.draft = draft;
    this.editors = new ValueEditors(draft);
    for (const group of index.groups) this.#words.set(group, searchWords(group, index.entries));
    const address = new URLSearchParams(location.search);
    this.#search.value = address.get("q") ?? "";
    const show = address.get("show") ?? "";
    if (show in PROVENANCE || show === YOURS) this.#filter = show;
    this.#search.addEventListener("input", () => this.#show(this.#filter));
    draft.addEventListener("change", () => {
      this.editors.refresh();
      this.#drawFilters();
    });
    this.element = h(
      "div",
      { class: "rule-browser" },
      h("div", { class: "finder" }, this.#search, this.#filters),
      this.#nav,
      h("div", {}, this.#count, this.#groups),
    );
  }

  /** @param {string} [key] One to go to. */
  showYours(key) {
    this.#search.value = key ?? "";
    this.#show(YOURS);
    if (key) /** @type {HTMLElement | null} */ (this.#groups.querySelector('[aria-invalid="true"]'))?.focus();
  }

  /** @param {string} filter */
  #show(filter) {
    this.#filter = filter;
    this.draw();
    if (this.element.getBoundingClientRect().top < 0) this.element.scrollIntoView();
    keepInAddress({ q: this.#search.value, show: filter === "all" ? "" : filter });
  }

  /** @type {(key: string, filter: string) => boolean} */
  #passes = (key, filter) =>
    filter === "all" ||
    (filter === YOURS ? key in this.draft.rules : this.draft.entries[key].rule.provenance === filter);

  #drawFilters() {
    const keys = [...this.#matches];
    const chips = Object.entries({ ...FILTERS, [YOURS]: "Yours" }).map(([filter, label]) => {
      const count = keys.filter((key) => this.#passes(key, filter)).length;
      const attributes = { class: `small ${filter}`, "aria-pressed": filter === this.#filter, "data-key": filter };
      return button([label, h("small", {}, count)], () => this.#show(filter), attributes);
    });
    render(this.#filters, chips);
  }

  draw() {
    // A term matches the start of a word, so without its "s" a plural finds the singular too.
    const terms = plain(this.#search.value)
      .split(" ")
      .filter(Boolean)
      .map((term) => term.replace(/(?<=\p{L}{3})(ies|(?<=o|x|sh|ch)es|s)$/u, ""));
    const all = [...this.#words.values()].flatMap((words) => [...words]);
    this.#matches = new Set(all.filter(([, text]) => terms.every((t) => text.includes(` ${t}`))).map(([key]) => key));
    const found = [...this.#words].flatMap(([group, words]) => {
      const keys = [...words.keys()].filter((key) => this.#matches.has(key) && this.#passes(key, this.#filter));
      return keys.length ? [{ group, keys: new Set(keys) }] : [];
    });
    /** @param {Group} group */
    const named = (group) => terms.filter((term) => ` ${plain(group.title)}`.includes(` ${term}`)).length;
    found.sort((a, b) => named(b.group) - named(a.group));
    const total = found.reduce((sum, { keys }) => sum + keys.size, 0);
    const elsewhere = this.#matches.size ? ` Press All for the ${this.#matches.size} that this filter hides.` : "";
    const none =
      this.#filter === YOURS && !terms.length ? "You have changed nothing yet." : `No value matches.${elsewhere}`;
    this.#count.textContent = total ? `${total} ${total === 1 ? "value" : "values"}` : none;
    this.#drawFilters();
    this.editors = new ValueEditors(this.draft);

    // A game can have over a thousand values, so a group is filled only as it nears the window or the keyboard.
    /** @type {Map<Element, () => void>} */
    const waiting = new Map();
    /** @param {Element | null} section */
    const fill = (section) => section && waiting.get(section)?.();
    this.#observer?.disconnect();
    this.#observer = new IntersectionObserver(
      (seen) => {
        for (const each of seen) if (each.isIntersecting) fill(each.target);
      },
      { rootMargin: "600px" },
    );
    const sections = found.map(({ group, keys }) => {
      const href = `/manual/${this.draft.ruleset}#${group.section}`;
      const manual =
        group.section && h("a", { href, target: "_blank", "aria-label": `Manual: ${group.title}` }, "Manual");
      const header = h("header", {}, h("h2", {}, group.title), manual);
      const section = h("section", { class: "card waiting", id: `group-${group.id}`, tabindex: -1 }, header);
      waiting.set(section, () => {
        waiting.delete(section);
        section.classList.remove("waiting");
        const blocks = group.blocks.filter((block) => keysOf(block).some((key) => keys.has(key)));
        render(
          section,
          header,
          ...blocks.map((block) => this.editors.block(block, group.title, (key) => keys.has(key))),
        );
      });
      section.addEventListener("focusin", () => [section, section.nextElementSibling].map(fill));
      this.#observer?.observe(section);
      return section;
    });
    render(this.#groups, sections);
    sections.slice(0, 3).map(fill);
    const links = found.map(({ group, keys }, n) => {
      // Those just above are filled first, or they would push it down as they grew.
      const onclick = () => sections.slice(Math.max(0, n - 4), n + 1).map(fill);
      return h("a", { href: `#group-${group.id}`, onclick }, group.title, h("small", {}, keys.size));
    });
    render(this.#nav, links);
  }
}

/** @param {import("./values.js").Block} block */
const keysOf = ({ keys = [], lines = [] }) => [
  ...keys,
  ...lines.flatMap(({ cells }) => cells.flatMap((key) => key ?? [])),
];

/**
 * @param {Group} group
 * @param {import("./values.js").Index["entries"]} entries
 */
function searchWords(group, entries) {
  const words = new Map();
  for (const block of group.blocks) {
    for (const key of keysOf(block)) {
      const { rule, label, sentence = [] } = entries[key];
      const row = block.lines?.find(({ cells }) => cells.includes(key))?.label;
      const text = typeof rule.value === "string" ? rule.value : "";
      words.set(
        key,
        plain(["", group.title, block.title, row, label, key, rule.source, rule.help, text, ...sentence].join(" ")),
      );
    }
  }
  return words;
}
