// What a run asks: win rates, a sweep of rule keys, or the value of one that is fair.

import { button, field, select } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { PROVENANCE } from "../rules/values.js";

/** @typedef {import("../types.js").Rule} Rule */
/** @typedef {{rule: Rule, input: HTMLInputElement}} Chosen */

const MOST_MATCHES = 8;
const MOST_KEYS = 3;
const KINDS = {
  rates: ["Who wins?", "Win rates, endings, length and losses."],
  sweep: ["What does a rule change?", "The same games at each of several values."],
  solve: ["What value is fair?", "Searches for the value that makes it even."],
};

/** @param {unknown} value */
const written = (value) =>
  typeof value === "string" && !/[,;]/.test(value) ? value : JSON.stringify(value).replaceAll(",", ", ");

/**
 * Values to start from: every choice, or numbers around the present one.
 * @param {Rule} rule
 * @param {boolean} solving
 */
function suggested(rule, solving) {
  const { value, min = 0, max = 1_000_000 } = rule;
  if (typeof value === "boolean") return "false, true";
  if (typeof value !== "number") return (rule.choices ? Object.keys(rule.choices) : [value]).map(written).join(", ");
  const size = Math.abs(value) || 10;
  const near = [value - size / 2, value, value + size / 2, value + size]
    .map((each) => (Number.isInteger(value) ? Math.floor(each) : Number(each.toPrecision(3))))
    .map((each) => Math.max(min, Math.min(max, each)));
  return solving ? `${near[0]}..${near[3]}` : [...new Set(near)].join(", ");
}

export class Question {
  #kind = "rates";
  /** @type {Rule[]} */
  #rules = [];
  #scenario = "";
  /** @type {Chosen[]} */
  #chosen = [];
  #search = h("input", { type: "search", placeholder: "Search by key or words", autocomplete: "off" });
  #matches = h("ul", { class: "lab-keys", "aria-label": "Matching rules" });
  #count = h("small", { role: "status" });
  #finder = h("div", {}, field("Find a rule", this.#search), this.#matches, this.#count);
  #picked = h("div");
  #contest = h("div");
  /** @type {HTMLSelectElement[]} */
  #sides = [];

  constructor() {
    const kinds = Object.entries(KINDS).map(([value, [title, help]]) => {
      const radio = h("input", { type: "radio", name: "question", value, checked: value === this.#kind });
      radio.addEventListener("change", () => this.#ask(value));
      return field(title, radio, help);
    });
    const group = h("div", { class: "lab-kinds", role: "radiogroup", "aria-label": "Question" }, kinds);
    this.element = h("div", {}, group, this.#picked, this.#finder, this.#contest);
    this.#search.addEventListener("input", () => this.#list());
    this.#search.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.#matches.querySelector("button")?.click();
    });
    this.#draw();
  }

  /**
   * @param {Rule[]} rules
   * @param {{id: string, seats: string[]}} scenario
   */
  offer(rules, { id, seats }) {
    this.#rules = rules.toSorted((a, b) => Number(!a.option) - Number(!b.option));
    this.#chosen = this.#chosen.flatMap(({ rule, input }) =>
      rules.filter(({ key }) => key === rule.key).map((fresh) => ({ rule: fresh, input })),
    );
    if (id !== this.#scenario) {
      this.#scenario = id;
      const names = Object.fromEntries(seats.map((seat) => [seat, seat]));
      this.#sides = [select(names, seats[0], () => {}), select({ "": "All the others", ...names }, "", () => {})];
      render(this.#contest, seats.length > 2 && [field("Make even", this.#sides[0]), field("With", this.#sides[1])]);
    }
    this.#draw();
  }

  body() {
    if (this.#kind === "rates") return {};
    const given = this.#chosen.map(({ rule, input }) => [rule.key, input.value]);
    if (!given.length) {
      this.#search.focus();
      throw new Error("Choose the rule to vary: search for it under Question.");
    }
    if (this.#kind === "sweep") return { sweep: Object.fromEntries(given) };
    return { solve: given[0][0], between: given[0][1], even: this.#sides.map(({ value }) => value).filter(Boolean) };
  }

  /** @param {string} kind */
  #ask(kind) {
    this.#kind = kind;
    if (kind === "solve") this.#chosen = this.#chosen.slice(0, 1);
    for (const { rule, input } of this.#chosen) input.value = suggested(rule, kind === "solve");
    this.#draw();
  }

  /** @param {Rule} rule */
  #pick(rule) {
    const input = h("input", { type: "text", value: suggested(rule, this.#kind === "solve") });
    this.#chosen.push({ rule, input });
    this.#search.value = "";
    this.#draw();
    input.focus();
  }

  #draw() {
    const solving = this.#kind === "solve";
    this.#picked.hidden = this.#kind === "rates";
    this.#finder.hidden = this.#kind === "rates" || this.#chosen.length >= (solving ? 1 : MOST_KEYS);
    this.#contest.hidden = !solving;
    const drawn = this.#chosen.map((chosen) => {
      const { rule, input } = chosen;
      const drop = () => {
        this.#chosen = this.#chosen.filter((other) => other !== chosen);
        this.#draw();
        this.#search.focus();
      };
      const numbers = typeof rule.value === "number";
      const help = numbers ? (solving ? "As LOW..HIGH." : "As 1, 2, 5 or 10..50:10.") : "With commas between them.";
      return h(
        "div",
        { class: "lab-chosen" },
        h("div", {}, describe(rule), button("✕", drop, { class: "quiet", "aria-label": `Remove ${rule.key}` })),
        field(solving && numbers ? "Search between" : "Values", input, help),
      );
    });
    render(this.#picked, drawn);
    this.#list();
  }

  #list() {
    const words = this.#search.value.toLowerCase().split(/[\s._-]+/);
    /** @type {(...texts: (string | undefined)[]) => boolean} */
    const holds = (...texts) => words.every((word) => texts.join(" ").toLowerCase().includes(word));
    const free = this.#rules.filter(({ key }) => !this.#chosen.some(({ rule }) => rule.key === key));
    const named = free.filter(({ key, option }) => holds(key, option));
    const found = [...new Set([...named, ...free.filter((r) => holds(r.key, r.option, r.help, r.source))])];
    // Once a key is chosen, another is offered only to someone who looks for it.
    const quiet = this.#chosen.length > 0 && !this.#search.value;
    const shown = quiet ? [] : found.slice(0, MOST_MATCHES);
    render(
      this.#matches,
      shown.map((rule) =>
        h(
          "li",
          {},
          button(describe(rule), () => this.#pick(rule)),
        ),
      ),
    );
    const tally = found.length ? `${shown.length} of ${found.length} rules.` : "No rule matches.";
    this.#count.textContent = quiet ? "Add another rule to play every combination." : tally;
  }
}

/** @param {Rule} rule */
function describe(rule) {
  const origin = /** @type {Record<string, string>} */ (PROVENANCE)[rule.provenance] ?? "Changed";
  const now = written(rule.value);
  return h(
    "span",
    { class: "lab-rule" },
    h("span", {}, h("code", {}, rule.key), rule.option && h("small", {}, rule.option)),
    h("small", {}, `${now.length > 24 ? `${now.slice(0, 24)}…` : now} · ${origin}`),
  );
}
