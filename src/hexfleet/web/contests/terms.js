// The terms of a table or a league, in a line and in full.

import { differenceTable } from "../editors/rules/differences.js";
import { duration } from "../lib/clock.js";
import { bullets, dataTable, mutedText } from "../lib/controls.js";
import { h, stylesheet } from "../lib/dom.js";
import { counted, list } from "../lib/words.js";
import { forceLines } from "../pages/game-choice.js";
import { panel } from "./frame.js";

const ON_TIMEOUT = { bot: "a bot makes the move", handover: "a bot takes the seat", forfeit: "the player forfeits" };

export const termsStyles = () => stylesheet("/static/editors/rules/differences.css");

/** @type {(text: string, hot?: boolean) => HTMLElement} */
export const badge = (text, hot) => h("span", { class: hot ? "badge hot" : "badge" }, text);

/** @param {{rating: number | null, provisional: boolean}} who */
export const ratingText = ({ rating, provisional }) => (rating === null ? "" : `${rating}${provisional ? "?" : ""}`);

/** @param {import("./types.js").Person} who The name is set apart, so that its direction of writing moves nothing. */
export const person = (who) =>
  h("span", { class: "person" }, h("bdi", {}, who.name), who.rating !== null && h("small", {}, ` ${ratingText(who)}`));

/** @param {import("./types.js").Terms} terms */
export function termBadges({ clock, points, house_rules, standard, rated }) {
  return h(
    "span",
    { class: "badges" },
    badge(clock ? `${duration(clock.move_seconds)} a move` : "No clock"),
    points !== null && badge(`Own fleets, ${points} points`),
    house_rules ? badge("House rules") : !standard && points === null && badge("Custom set-up"),
    badge(rated ? "Rated" : "Unrated"),
  );
}

/** @type {(limits: import("./types.js").Limits, designs: import("./types.js").Briefing["designs"]) => (string | false)[]} */
function limitLines({ points, allowed, own_designs, one_navy, most_ships, most_of_a_design }, designs) {
  return [
    `Each player brings a fleet of up to ${points} points, in secret. All are revealed when the last is in.`,
    allowed.length ? `The stock ships allowed are: ${list(allowed)}.` : "Every stock ship is allowed.",
    ...designs.map((each) => `Anyone may also field ${each.name}, for ${each.points} points (${each.summary}).`),
    own_designs ? "Your own designs are allowed, at the server's price." : "Your own designs are not allowed.",
    one_navy && "A fleet's stock ships must be of one navy.",
    most_ships > 0 && `A fleet has at most ${counted(most_ships, "ship")}.`,
    most_of_a_design > 0 && `A fleet has at most ${most_of_a_design} of one design.`,
  ].filter(Boolean);
}

/** @param {import("../pages/game-choice.js").Force[]} forces */
export const forceList = (forces) => h("dl", { class: "forces" }, forces.map(forceLines));

/**
 * @param {import("./types.js").Terms & {briefing: import("./types.js").Briefing, fleets: import("./types.js").Limits | null}} terms
 * @param {string[]} [more] Lines to go first.
 */
export function termsPanel({ briefing, clock, fleets, rated, unrated, ruleset }, more = []) {
  const { summary, rules, inventions, forces, victory } = briefing;
  const chosen = rules.filter((each) => each.set_by !== "scenario");
  const own = rules.filter((each) => each.set_by === "scenario");
  const lines = [
    ...more,
    clock
      ? `Each move has ${duration(clock.move_seconds)}. When time runs out, ${ON_TIMEOUT[clock.on_timeout]}.`
      : "There is no limit on the time for a move.",
    rated ? "The result is rated." : `The result is not rated. ${unrated}`,
  ];
  return panel(
    "Terms",
    summary && mutedText(summary, fleets && " Here the players' fleets replace its ships."),
    bullets(lines),
    fleets && [h("h3", {}, "Fleets"), bullets(limitLines(fleets, briefing.designs))],
    forces.length > 0 && [h("h3", {}, "Forces"), forceList(forces)],
    inventions.length > 0 && [
      h("h3", {}, "Invented rules"),
      inventions.map(({ name, words, chart: [head, ...rows] }) => [
        h("p", {}, h("b", {}, `${name}. `), words),
        head && h("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": name }, dataTable(head, rows)),
      ]),
    ],
    chosen.length > 0 && h("div", { class: "differences" }, differenceTable("House rules and options", chosen)),
    own.length > 0 &&
      h("details", { class: "differences" }, h("summary", {}, "Set by the scenario"), differenceTable("", own)),
    victory.length > 0 && h("details", {}, h("summary", {}, "How it is won"), bullets(victory)),
    h("p", {}, h("a", { href: `/manual/${ruleset}` }, "Read the manual")),
  );
}
