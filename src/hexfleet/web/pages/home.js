// The home page: games to go on with, and for each game where to start, its other scenarios and its tools.

import { api } from "../lib/api.js";
import { beaten, fetchMarks, LEVELS } from "../lib/beaten.js";
import { button, flexRow } from "../lib/controls.js";
import { classes, h } from "../lib/dom.js";
import { fileInput } from "../lib/files.js";
import { startGame } from "../lib/my-games.js";
import { me } from "../lib/player.js";
import { send } from "../lib/sending.js";
import { counted } from "../lib/words.js";
import { ContinueCard } from "./continue.js";
import { pageFrame } from "./frame.js";
import { savedGames } from "./saved-games.js";
import { savedTours } from "./saved-tours.js";
import { editAddress } from "./scenario-cards.js";

/** @typedef {import("../types.js").RulesetCard} RulesetCard */
/** @typedef {import("./scenario-cards.js").Card} Card */

// Where the games stand in one row, there is room under each for all its scenarios.
const SIDE_BY_SIDE = matchMedia("(min-width: 1100px)");

export async function show() {
  // The frame sets the tab's title, so it comes before the list of games, which marks that title.
  const main = pageFrame("");
  const resume = new ContinueCard();
  /** @type {[RulesetCard[], Card[], HTMLElement[]]} */
  const [rulesets, own, saved] = await Promise.all([api("/rulesets"), api("/scenarios"), ownThings(resume)]);
  const look = { accept: ".json,application/json", hidden: true, "aria-label": "Record" };
  const picker = fileInput(([file]) => startGame(file), look);
  const games = rulesets.map((ruleset) =>
    gameCard(
      ruleset,
      own.filter((each) => each.ruleset === ruleset.id),
    ),
  );
  main.append(
    resume.element,
    ...saved,
    h(
      "div",
      { class: "hero" },
      h("h1", {}, "Tabletop space wargames, with the rules enforced"),
      h("p", {}, "Play against bots or friends, with exact odds and no bookkeeping. Every move is saved."),
    ),
    h("div", { class: "game-cards" }, games),
    h(
      "p",
      { class: "row muted" },
      button("Import a game", () => picker.click()),
      "Go on with, or look through, a game that was exported.",
      picker,
    ),
  );
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

/** @param {ContinueCard} resume */
async function ownThings(resume) {
  await fetchMarks();
  // The tours are fetched first, since a battle of one is left out of the list of games.
  const tours = await savedTours(resume.from("tours"));
  const games = await savedGames(resume.from("games"));
  if (!me()) return [games, tours];
  const { playersHome } = await import("../club/home.js");
  return playersHome(resume, tours, games);
}

/**
 * @param {RulesetCard} ruleset
 * @param {Card[]} own Its saved scenarios.
 */
function gameCard(ruleset, own) {
  const { id, title, scenarios } = ruleset;
  const [first, ...others] = scenarios;
  /** @type {(href: string, name: string, about: string) => HTMLElement} */
  const tool = (href, name, about) => h("a", { class: "button small", href, title: about }, name);
  return h(
    "section",
    { class: "game-card", id },
    cover(id),
    h("header", {}, h("h2", {}, title), h("p", {}, ruleset.summary)),
    h("div", { class: "first" }, first && [learnButton(ruleset), modes(ruleset), scenarioLink(first)]),
    h(
      "div",
      {},
      own.length > 0 && [h("h3", {}, "Your scenarios"), ...own.map((each) => scenarioLink(each, true))],
      others.length > 0 &&
        h(
          "details",
          { open: SIDE_BY_SIDE.matches || location.hash === `#${id}` },
          h("summary", {}, `${others.length} more ${others.length > 1 ? "scenarios" : "scenario"}`),
          others.map((each) => scenarioLink(each)),
        ),
    ),
    h(
      "div",
      {},
      h("h3", {}, "Rules and tools"),
      flexRow(
        tool(`/manual/${id}`, "Manual", `Read the rules of ${title}.`),
        tool(`/build/${id}`, "Scenario builder", "Set up a game of your own."),
        tool(`/rules/${id}`, "House rules", "Change any rule value, or type in the ones from your book."),
        ruleset.has_workshop &&
          tool(`/workshop/${id}`, "Rule workshop", "Invent an ability or a weapon, and learn what it should cost."),
        tool(`/lab?scenario=${id}`, "Balance lab", "Have bots play a scenario many times, and see who wins."),
        ruleset.pages.map((page) => tool(`/tools/${id}/${page.id}`, page.title, page.summary)),
      ),
      h("small", {}, ruleset.credit),
    ),
  );
}

/** @param {RulesetCard} ruleset Its first scenario starts at once, against the ensign if it has one. */
function learnButton({ title, bots: known, scenarios: [{ id, seats }] }) {
  const rival = known.includes("ensign") ? "ensign" : "captain";
  const bots = Object.fromEntries(seats.slice(1).map((seat) => [seat, rival]));
  const start = () => send(() => startGame({ scenario: id, bots }));
  return button("Learn to play", start, { class: "primary", "aria-label": `Learn to play ${title}` });
}

/**
 * @param {import("../types.js").ScenarioCard & {problem?: string}} scenario
 * @param {boolean} [own]
 */
function scenarioLink({ id, title, seats, summary, problem }, own = false) {
  const tag = `${own ? "Yours: " : ""}${problem ? "needs mending" : counted(seats.length, "seat")}`;
  return h(
    "a",
    { class: "scenario", href: problem ? editAddress(id) : `/new/${id}`, title: problem || summary },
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

/** @param {RulesetCard} ruleset */
function modes({ id, title, has_missions }) {
  /** @type {(page: string, name: string) => HTMLElement} */
  const link = (page, name) =>
    h("a", { class: "button", href: `/${page}/${id}`, "aria-label": `${name}: ${title}` }, name);
  const [honour] = beaten().tours[id] ?? [];
  const mark = honour && h("span", { class: "beaten" }, `Tour completed: ${honour}`);
  return (
    has_missions && h("div", { class: "modes" }, link("generate", "Quick battle"), link("tour", "Go on tour"), mark)
  );
}

/** @param {string} id A ruleset's picture, in a shadow tree so that its style sheet touches nothing else. */
function cover(id) {
  const frame = h("div", { class: "cover", "aria-hidden": true });
  const shadow = frame.attachShadow({ mode: "open" });
  const draw = async () => {
    const [module, styles] = await Promise.all([import(`/rulesets/${id}/main.js`), fetch(`/rulesets/${id}/style.css`)]);
    if (styles.ok) shadow.adoptedStyleSheets = [await new CSSStyleSheet().replace(await styles.text())];
    shadow.append(module.art?.() ?? "");
  };
  // The picture needs the game's whole client, so the page neither waits for it nor fails with it.
  draw().catch(() => {});
  return frame;
}
