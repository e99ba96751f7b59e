// The catalogue: every game's scenarios, the user's own among them, with a mark on each that has been beaten.

import { api } from "../lib/api.js";
import { beaten, fetchMarks, LEVELS } from "../lib/beaten.js";
import { classes, h, render } from "../lib/dom.js";
import { Kept } from "../lib/drafts.js";
import { allRulesets } from "../lib/rulesets.js";
import { counted } from "../lib/words.js";
import { cover } from "./cover.js";
import { pageFrame } from "./frame.js";
import { gamePlaces } from "./places.js";
import { editAddress, WITH_A_FRIEND, withAFriend } from "./scenario-cards.js";

/** @typedef {import("../types.js").RulesetCard} RulesetCard */
/** @typedef {import("../types.js").ScenarioCard & {problem?: string}} Scenario */

export async function show() {
  /** @type {[RulesetCard[], import("./scenario-cards.js").Card[], void]} */
  const [rulesets, saved] = await Promise.all([allRulesets(), api("/scenarios"), fetchMarks()]);
  const own = (/** @type {RulesetCard} */ { id }) => saved.filter(({ ruleset }) => ruleset === id);
  const shelves = rulesets.map((each) => shelf(each, own(each)));
  const [typed, found] = [Kept.forVisit("search"), h("p", { class: "muted", role: "status" })];

  /** @param {string} text */
  function search(text) {
    typed.write(text);
    const words = text.toLowerCase().split(/\s+/).filter(Boolean);
    const count = shelves.reduce((sum, each) => sum + each.filter(words), 0);
    render(found, words.length > 0 && (count ? `Found ${counted(count, "scenario")}.` : "No scenario matches."));
  }

  const box = h("input", { type: "search", placeholder: "Search", "aria-label": "Search the scenarios" });
  box.addEventListener("input", () => search(box.value));
  box.value = typed.read() ?? "";
  search(box.value);
  const title = withAFriend() ? "Choose a game for you and a friend" : "Scenarios";
  const jumps = rulesets.map(({ id, title }) => h("a", { class: "button small", href: `#${id}` }, title));
  pageFrame(title).append(
    h("div", { class: "catalogue-head" }, h("h1", {}, title), h("div", { class: "row" }, jumps), box),
    found,
    h("div", { class: "catalogue" }, ...shelves.map(({ element }) => element)),
  );
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

/**
 * One game's part of the page. `filter` shows the scenarios that have all the words, and gives their number.
 * @param {RulesetCard} ruleset
 * @param {Scenario[]} own
 */
function shelf(ruleset, own) {
  const { id, title, summary, credit, scenarios } = ruleset;
  const cards = h("div", { class: "cards" });
  const [honour] = beaten().tours[id] ?? [];
  const tools = gamePlaces(ruleset)
    .slice(1)
    .map(({ name, href, about }) => h("a", { class: "button small", href, title: about }, name));
  const element = h(
    "section",
    { class: "shelf", id },
    h(
      "header",
      {},
      cover(id),
      h(
        "div",
        {},
        h("h2", {}, title),
        h("p", {}, summary),
        h("div", { class: "row" }, tools, honour && h("span", { class: "beaten" }, `Tour completed: ${honour}`)),
      ),
    ),
    cards,
    h("small", {}, credit),
  );
  /** @param {string[]} words */
  function filter(words) {
    const fits = (/** @type {Scenario} */ each) => {
      const text = `${title} ${each.title} ${each.summary} ${counted(each.seats.length, "seat")}`.toLowerCase();
      return words.every((word) => text.includes(word));
    };
    const shown = [...own, ...scenarios].filter(fits);
    render(cards, ...shown.map((each) => scenarioLink(each, own.includes(each))));
    element.hidden = words.length > 0 && !shown.length;
    return shown.length;
  }
  return { element, filter };
}

/** @type {(scenario: Scenario, own: boolean) => HTMLElement} */
function scenarioLink({ id, title, seats, summary, problem }, own) {
  const tag = `${own ? "Yours: " : ""}${problem ? "needs mending" : counted(seats.length, "seat")}`;
  return h(
    "a",
    { class: "card scenario", href: problem ? editAddress(id) : `/new/${id}${withAFriend() ? WITH_A_FRIEND : ""}` },
    h("b", {}, title),
    h("span", { class: classes("badge", own && "hot") }, tag),
    beatenMark(beaten().scenarios[id]),
    h("small", {}, problem || summary),
  );
}

/** @param {string | undefined} level It has a star for each rung of the ladder up to that one. */
function beatenMark(level) {
  const stars = LEVELS.map((_, n) => (n <= LEVELS.indexOf(level ?? "") ? "★" : "☆")).join("");
  return level && h("span", { class: "beaten" }, h("span", { "aria-hidden": true }, stars), ` Beat the ${level}`);
}
