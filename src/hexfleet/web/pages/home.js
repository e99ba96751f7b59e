// The home page: what the player has going on, the games to learn, and the ways to play them.

import { beaten, fetchMarks } from "../lib/beaten.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { fileInput } from "../lib/files.js";
import { inClub } from "../lib/host-key.js";
import { startGame } from "../lib/my-games.js";
import { me } from "../lib/player.js";
import { allRulesets } from "../lib/rulesets.js";
import { send } from "../lib/sending.js";
import { counted } from "../lib/words.js";
import { ContinueCard } from "./continue.js";
import { cover } from "./cover.js";
import { pageFrame } from "./frame.js";
import { startLesson } from "./quick-starts.js";
import { savedGames } from "./saved-games.js";
import { savedTours } from "./saved-tours.js";
import { learning, wayCards, ways, wayTiles } from "./ways.js";

/** @typedef {import("../types.js").RulesetCard} RulesetCard */

export async function show() {
  // An address such as /#starmada names that game's scenarios.
  if (location.hash && (await allRulesets()).some(({ id }) => `#${id}` === location.hash)) {
    return location.replace(`/scenarios${location.hash}`);
  }
  // The frame sets the tab's title, so it comes before the list of games, which marks that title.
  const main = pageFrame("");
  const resume = new ContinueCard();
  const [rulesets, own] = await Promise.all([allRulesets(), ownThings(resume)]);
  const offered = ways(rulesets);
  const all = counted(rulesets.flatMap(({ scenarios }) => scenarios).length, "scenario");
  main.classList.add("home");
  main.append(
    hero(),
    h("div", {}, resume.element, wayTiles([learning(rulesets), ...offered]), h("div", { class: "my-things" }, own)),
    h(
      "div",
      { class: "home-offers" },
      h("header", {}, h("h2", {}, "Learn a game"), h("a", { href: "/scenarios" }, `All ${all}`)),
      h("div", { class: "game-cards" }, rulesets.map(gameCard)),
      wayCards(offered),
      importer(),
    ),
  );
}

function hero() {
  const pitch = inClub()
    ? "Play against bots or friends, with exact odds and no bookkeeping. Every move is saved."
    : "To play here, open the link that a friend sent you, or join the club. Anyone can read the rules and look around.";
  return h(
    "div",
    { class: "hero" },
    h("h1", {}, "Tabletop space wargames, with the rules enforced"),
    h("p", {}, pitch),
  );
}

/** @param {ContinueCard} resume */
async function ownThings(resume) {
  await fetchMarks();
  // The tours are fetched first, since a battle of one is left out of the list of games.
  const tours = await savedTours(resume.listenerFor("tours"));
  const games = await savedGames(resume.listenerFor("games"));
  if (!me()) return [games, tours];
  const { playersHome } = await import("../club/home.js");
  return playersHome(resume, tours, games);
}

/** @param {RulesetCard} ruleset */
function gameCard(ruleset) {
  const { id, title, summary, scenarios } = ruleset;
  const won = scenarios.filter((each) => beaten().scenarios[each.id]).length;
  const learn = () => send(() => startLesson(ruleset));
  const start =
    inClub() && scenarios.length > 0
      ? button("Learn to play", learn, { class: "primary", "aria-label": `Learn to play ${title}` })
      : h(
          "a",
          { class: "button", href: `/manual/${id}`, "aria-label": `Read the rules of ${title}` },
          "Read the rules",
        );
  const count = won ? `★ ${won} of ${scenarios.length} beaten` : counted(scenarios.length, "scenario");
  return h(
    "article",
    { class: "game-card", "data-game": id },
    cover(id),
    h("div", {}, h("h3", {}, title), h("p", {}, summary)),
    start,
    h("a", { href: `/scenarios#${id}`, class: won ? "beaten" : null, "aria-label": `${title}: ${count}` }, count),
  );
}

function importer() {
  const look = { accept: ".json,application/json", hidden: true, "aria-label": "Record" };
  const picker = fileInput(([file]) => startGame(file), look);
  return h(
    "p",
    { class: "row muted" },
    button("Import a game", () => picker.click(), { class: "small" }),
    "Go on with, or look through, a game that was exported.",
    picker,
  );
}
