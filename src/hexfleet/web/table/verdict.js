// The end of a game, or of one seat's part in it, shown above the board.

import { noteGame } from "../lib/beaten.js";
import { button } from "../lib/controls.js";
import { classes, h } from "../lib/dom.js";
import { mayStartGames } from "../lib/my-games.js";
import { allLost } from "../lib/words.js";
import { reviewLink } from "../review/end-report.js";
import { backToMap } from "./battles.js";
import { backToLeague, ratingLine } from "./stakes.js";
import { backToTour } from "./tour-battle.js";
import { backToWorkshop } from "./trial-battle.js";

/** The last answer of `mayStartGames`. */
let starts = false;

/**
 * @param {import("../types.js").Status} status Of a finished game.
 * @param {import("../types.js").RulesetCard} ruleset
 * @param {boolean} alone Whether one seat is played at this screen, so that "you" is clear.
 */
export function verdict(status, { id, scenarios }, alone) {
  const { id: game, result, outcome, seat, seats, scenario, parent, tour } = status;
  if (!result) return null;
  noteGame(status);
  const won = result.winners.includes(seat ?? "");
  const out = seats.some((each) => each.seat === seat && (each.conceded || each.eliminated));
  const own = won ? "You win" : result.winners.length || out ? "You lose" : "A draw";
  const word = seat && alone ? own : result.winners.length || allLost(status) ? "Game over" : "A draw";
  const why = h("p", { class: "outcome" }, outcome);
  const told = [why, ratingLine(status), reviewLink(game, seat, "primary small")];
  if (parent) {
    const ways = h("div", { class: "row" }, reviewLink(game, seat, "small"), backToMap(parent, "primary small"));
    return notice(word, [why, ways], won);
  }
  if (tour) return notice(word, [told, h("div", { class: "row" }, backToTour(tour))], won);
  if (status.league) return notice(word, [told, h("div", { class: "row" }, backToLeague(status.league, "small"))], won);
  const workshop = backToWorkshop(game);
  if (workshop) return notice(word, [told, h("div", { class: "row" }, workshop)], won);
  const place = scenarios.findIndex((each) => each.id === scenario);
  const next = place < 0 ? undefined : scenarios[place + 1];
  const onward = h(
    "div",
    { class: "row", hidden: !starts },
    next && h("a", { class: "button small", href: `/new/${next.id}` }, `Next: ${next.title}`),
    h("a", { class: "button small", href: `/scenarios#${id}` }, "All scenarios"),
  );
  mayStartGames().then(
    (may) => {
      starts = may;
      onward.hidden = !starts;
    },
    () => {},
  );
  return notice(word, [told, onward], won);
}

/**
 * @param {string} heading
 * @param {import("../lib/dom.js").Child} content
 * @param {boolean} [won]
 */
export function notice(heading, content, won = false) {
  /** @type {HTMLElement} */
  const element = h(
    "section",
    { class: classes("verdict", won && "won"), "aria-label": "The result" },
    h("h2", {}, heading),
    h("div", { class: "verdict-content" }, content),
    button("✕", () => element.remove(), { class: "quiet small", "aria-label": "Hide the result" }),
  );
  return element;
}
