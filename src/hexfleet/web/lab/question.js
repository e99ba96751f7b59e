// What a run asks: win rates, a sweep of rule keys, or the value of one that is fair.

import { PROVENANCE } from "../editors/rules/values.js";
import { button, field, selectField } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { Kept } from "../lib/drafts.js";
import { counted } from "../lib/words.js";

/** @typedef {import("../types.js").Rule} Rule */
/** @typedef {{key: string, values?: string, between?: string}} Chosen With what was typed for a sweep, and to solve. */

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
  const size = rule.span || Math.abs(value) || 10;
  const near = [value - size / 2, value, value + size / 2, value + size]
    .map((each) => (Number.isInteger(value) ? Math.floor(each) : Number(each.toPrecision(3))))
    .map((each) => Math.max(min, Math.min(max, each)));
  return solving ? `${near[0]}..${near[3]}` : [...new Set(near)].join(", ");
}

export class Question {
  element = h("div");
  /** @type {Rule[]} */
  #rules = [];
  /** @type {string[]} */
  #seats = [];
  #ruleset = "";
  #words = "";
  #draft = Kept.forVisit("question");
  /** @type {{kind: string, chosen: Chosen[], even: string[]}} */
  #asked = this.#draft.read() ?? { kind: "rates", chosen: [], even: [] };

  /** @param {(keys: string[]) => unknown} onvary Told which rules the question varies, whenever that may have changed. */
  constructor(onvary) {
    this.onvary = onvary;
    this.#draw();
  }

  /**
   * @param {Rule[]} rules
   * @param {string[]} seats
   * @param {string} ruleset
   */
  offer(rules, seats, ruleset) {
    const rank = (/** @type {Rule} */ rule) => (rule.option ? 0 : rule.refusal ? 2 : 1);
    this.#rules = rules.toSorted((a, b) => rank(a) - rank(b));
    this.#ruleset = ruleset;
    this.#seats = seats;
    this.#draw();
  }

  body() {
    const { kind } = this.#asked;
    if (kind === "rates") return {};
    const given = this.#varied().map(({ rule, text }) => [rule.key, text]);
    if (!given.length) {
      this.#focus("search");
      throw new Error("Choose the rule to vary: search for it under Question.");
    }
    if (kind === "sweep") return { sweep: Object.fromEntries(given) };
    return { solve: given[0][0], between: given[0][1], even: this.#sides().filter(Boolean) };
  }

  /** The rules that this question varies. Any others that were chosen wait for another question or scenario. */
  #varied() {
    const solving = this.#asked.kind === "solve";
    const known = this.#asked.chosen.flatMap((chosen) =>
      this.#rules
        .filter(({ key }) => key === chosen.key)
        .map((rule) => ({
          chosen,
          rule,
          text: (solving ? chosen.between : chosen.values) ?? suggested(rule, solving),
        })),
    );
    return known.slice(0, solving ? 1 : MOST_KEYS);
  }

  /** The seat to make even, and the one to match it with, or "" for all the others. */
  #sides() {
    const [one, other] = this.#asked.even.map((seat) =>
      this.#seats.length > 2 && this.#seats.includes(seat) ? seat : "",
    );
    return [one || this.#seats[0], other ?? ""];
  }

  /** @param {() => unknown} change */
  #edit(change) {
    change();
    this.#draft.write(this.#asked);
    this.#draw();
  }

  /** @param {string} key */
  #focus(key) {
    /** @type {HTMLElement | null} */ (this.element.querySelector(`[data-key="${CSS.escape(key)}"]`))?.focus();
  }

  /** @param {Rule} rule */
  #pick({ key }) {
    this.#words = "";
    this.#edit(() => this.#asked.chosen.push({ key }));
    this.#focus(`values ${key}`);
    // The search box was left as it was while it had the caret.
    this.#draw();
  }

  #draw() {
    const asked = this.#asked;
    const kinds = Object.entries(KINDS).map(([value, [title, help]]) => {
      const onchange = () => this.#edit(() => (asked.kind = value));
      const radio = h("input", { type: "radio", name: "question", value, checked: value === asked.kind, onchange });
      return field(title, radio, help);
    });
    const varied = this.#varied();
    const solving = asked.kind === "solve";
    if (this.#rules.length) this.onvary(asked.kind === "rates" ? [] : varied.map(({ rule }) => rule.key));
    render(
      this.element,
      h("div", { class: "lab-kinds", role: "radiogroup", "aria-label": "Question" }, kinds),
      asked.kind !== "rates" &&
        [
          varied.map((each) => this.#values(each, solving)),
          varied.length < (solving ? 1 : MOST_KEYS) && this.#finder(varied.map(({ rule }) => rule)),
        ].flat(),
      solving && this.#seats.length > 2 && this.#contest(),
    );
  }

  /** @type {(varied: {chosen: Chosen, rule: Rule, text: string}, solving: boolean) => HTMLElement} */
  #values({ chosen, rule, text }, solving) {
    const drop = () => {
      this.#edit(() => (this.#asked.chosen = this.#asked.chosen.filter((other) => other !== chosen)));
      this.#focus("search");
    };
    const oninput = () => this.#edit(() => (chosen[solving ? "between" : "values"] = input.value));
    /** @type {HTMLInputElement} */
    const input = h("input", { type: "text", value: text, "data-key": `values ${rule.key}`, oninput });
    const numbers = typeof rule.value === "number";
    const help = numbers ? (solving ? "As LOW..HIGH." : "As 1, 2, 5 or 10..50:10.") : "With commas between them.";
    return h(
      "div",
      { class: "lab-chosen" },
      h("div", {}, describe(rule), button("✕", drop, { class: "quiet", "aria-label": `Remove ${rule.key}` })),
      rule.refusal
        ? h(
            "p",
            { class: "lab-refusal", role: "alert" },
            `${rule.refusal} `,
            h("a", { href: this.#pricing(rule), "data-key": `values ${rule.key}` }, "Go and price it"),
          )
        : field(solving && numbers ? "Search between" : "Values", input, help),
    );
  }

  /** @param {Rule} rule The workshop prices abilities and equipment, and a shipyard whole ships. */
  #pricing({ key }) {
    return /^(factor|equipment)\./.test(key) ? `/workshop/${this.#ruleset}` : `/tools/${this.#ruleset}/shipyard`;
  }

  /** @param {Rule[]} taken */
  #finder(taken) {
    const words = this.#words.toLowerCase().split(/[\s._-]+/);
    /** @type {(...texts: (string | undefined)[]) => boolean} */
    const holds = (...texts) => words.every((word) => texts.join(" ").toLowerCase().includes(word));
    const free = this.#rules.filter((rule) => !taken.includes(rule));
    const named = free.filter(({ key, option }) => holds(key, option));
    const found = [...new Set([...named, ...free.filter((r) => holds(r.key, r.option, r.help, r.source))])];
    // Once a key is chosen, another is offered only to someone who looks for it.
    const quiet = taken.length > 0 && !this.#words;
    const shown = quiet ? [] : found.slice(0, MOST_MATCHES);
    /** @type {HTMLInputElement} */
    const search = h("input", {
      ...{ type: "search", placeholder: "Search by key or words", autocomplete: "off", "data-key": "search" },
      value: this.#words,
      oninput: () => this.#edit(() => (this.#words = search.value)),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        if (shown.length) this.#pick(shown[0]);
      },
    });
    const matches = shown.map((rule) =>
      h(
        "li",
        {},
        button(describe(rule), () => this.#pick(rule)),
      ),
    );
    const tally = found.length ? `${shown.length} of ${counted(found.length, "rule")}.` : "No rule matches.";
    return h(
      "div",
      {},
      field("Find a rule", search),
      h("ul", { class: "lab-keys", "aria-label": "Matching rules" }, matches),
      h("small", { role: "status" }, quiet ? "Add another rule to play every combination." : tally),
    );
  }

  #contest() {
    const sides = this.#sides();
    const names = Object.fromEntries(this.#seats.map((seat) => [seat, seat]));
    /** @type {(label: string, options: Record<string, string>, n: number) => HTMLElement} */
    const side = (label, options, n) =>
      selectField(label, options, sides[n], (seat) => this.#edit(() => (this.#asked.even = sides.with(n, seat))));
    return [side("Make even", names, 0), side("With", { "": "All the others", ...names }, 1)];
  }
}

/** @param {Rule} rule */
function describe(rule) {
  const origin = PROVENANCE[rule.provenance] ?? (rule.provenance === "scenario" ? "The scenario's" : "Changed");
  const now = written(rule.value);
  return h(
    "span",
    { class: "lab-rule" },
    h("span", {}, h("code", {}, rule.key), rule.option && h("small", {}, rule.option)),
    h("small", {}, `${now.length > 24 ? `${now.slice(0, 24)}…` : now} · ${origin}${rule.refusal ? " · A price" : ""}`),
  );
}
