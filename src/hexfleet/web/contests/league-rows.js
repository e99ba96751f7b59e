// A league as one row of a list.

import { h } from "../lib/dom.js";
import { list, moment } from "../lib/words.js";
import { badge, termBadges } from "./terms.js";

export const FORMATS = { "round-robin": "Round robin", swiss: "Swiss" };

/** @param {import("./types.js").League} league */
export function progressOf({ state, entered, most_players, round, total_rounds, deadline, winners }) {
  if (state === "entries") return `Taking entries: ${entered} of ${most_players} players.`;
  if (state === "finished")
    return winners.length ? `Won by ${list(winners)}.` : "It ended with no winner, since nobody scored.";
  return `Round ${round} of ${total_rounds}, until ${moment(deadline ?? 0)}.`;
}

/**
 * @param {import("./types.js").League} league
 * @param {(ruleset: string) => string} gameTitle
 * @param {import("../lib/dom.js").Child} [extra]
 */
export const leagueRow = (league, gameTitle, extra) =>
  h(
    "li",
    { class: "card", "data-key": league.id },
    h(
      "a",
      { href: `/leagues/${league.id}` },
      h("span", {}, h("b", {}, h("bdi", {}, league.name)), " ", league.playing && badge("Entered")),
      h("span", {}, `${FORMATS[league.format]}: ${league.title}`, h("small", {}, ` ${gameTitle(league.ruleset)}`)),
      h("small", {}, progressOf(league)),
      termBadges(league),
    ),
    extra,
  );
