// What the review's panel is made of: the position, a mistake, what decided the game, and the list of mistakes.

import { button, flexRow, mutedText } from "../lib/controls.js";
import { classes, h } from "../lib/dom.js";
import { counted, percent, titled } from "../lib/words.js";
import { change, GLYPHS, seatName, sideName, swingsByTurn, turnName, wholeSwing } from "./figures.js";
import { figuresTable } from "./report-tables.js";

/** @typedef {import("./types.js").Mistake} Mistake */
/** @typedef {import("./types.js").Review} Review */
/** @typedef {import("./types.js").ChancePoint} ChancePoint */
/** @typedef {import("../lib/dom.js").Child} Child */
/** @typedef {(seat: string) => string} Colour */

// An energy form has dozens of lines, so a longer order is folded.
const MOST_OPEN_PARTS = 4;

/** @param {Mistake} mistake As the two chances beside it on the page have it. */
const pointsLost = ({ better_chance: better, played_chance: played }) =>
  Math.round(100 * better) - Math.round(100 * played);

/** @param {Mistake} mistake */
export const glyph = ({ grade }) => h("span", { class: `glyph ${grade}`, "aria-hidden": true }, GLYPHS[grade]);

/** @param {Review} review */
export function progressBar({ done, progress, judged, decisions }) {
  if (done) return null;
  const words = decisions ? `Judging decisions: ${judged} of ${decisions}` : "Working out the chances…";
  return h("label", { class: "review-progress" }, words, h("progress", { value: progress, max: 1 }));
}

/**
 * @param {import("./types.js").Position} position
 * @param {{seat: string, before?: ChancePoint, now?: ChancePoint, ending: string}} about
 */
export function positionCard({ view, mover, order, entry }, { seat, before, now, ending }) {
  const swing = before && now && wholeSwing(before.seats[seat], now.seats[seat], now.dice[seat] ?? 0);
  const parts = order.map(({ subject, text }) => h("li", {}, h("b", {}, subject), `: ${text}`));
  const given = `The last order, from ${sideName(mover ?? "")}`;
  return h(
    "section",
    { class: "review-card", "aria-label": "This position" },
    h("h2", {}, view.result ? "The end" : entry ? turnName(view.turn) : "The start"),
    view.result && h("p", {}, ending),
    now &&
      !view.result &&
      h("p", { class: "chance-now" }, `${sideName(seat)}: `, h("b", {}, percent(now.seats[seat])), " to win"),
    swing &&
      (swing.decisions || swing.dice) !== 0 &&
      h(
        "p",
        {},
        `The last step took ${sideName(seat)} from ${swing.from}% to ${swing.to}%: decisions `,
        change(swing.decisions),
        ", dice ",
        change(swing.dice),
        ".",
      ),
    !view.result &&
      parts.length > 0 &&
      (parts.length > MOST_OPEN_PARTS
        ? h("details", {}, h("summary", {}, given), h("ul", {}, parts))
        : [mutedText(given), h("ul", {}, parts)]),
  );
}

/** @param {[kind: string, label: string, chance: number][]} rows */
export function chanceBars(rows) {
  const bars = rows.map(([kind, label, chance]) =>
    h(
      "div",
      { class: kind },
      h("span", {}, label),
      h("span", { class: "rail" }, h("i", { style: { width: `${100 * chance}%` } })),
      h("b", {}, percent(chance)),
    ),
  );
  return h("div", { class: "chance-bars", role: "group", "aria-label": "The chance to win" }, bars);
}

/**
 * @param {Mistake} mistake
 * @param {Child} buttons
 */
export function mistakeCard(mistake, buttons) {
  const { seat, turn, grade, differences, warnings, reason, noise, futures } = mistake;
  const rows = differences.map(({ subject, played, better }) =>
    h(
      "li",
      {},
      h("b", {}, subject),
      h("span", { class: "played" }, h("small", {}, "Played"), played?.text ?? "no order"),
      h("span", { class: "better" }, h("small", {}, "Better"), better?.text ?? "no order"),
    ),
  );
  const margin = noise < 0.005 ? "under 1 point" : `about ${counted(Math.round(100 * noise), "point")}`;
  return h(
    "section",
    { class: classes("review-card", "mistake-card", grade), "aria-label": "This mistake" },
    h("h2", {}, glyph(mistake), `${titled(grade)} by ${sideName(seat)}`, h("small", {}, turnName(turn))),
    chanceBars([
      ["played", "Played", mistake.played_chance],
      ["better", "Better", mistake.better_chance],
    ]),
    h("p", { class: "reason" }, reason),
    flexRow(buttons),
    h("ul", { class: "differences" }, rows),
    warnings.map((text) => h("p", { class: "tip" }, text)),
    h(
      "small",
      {},
      `Both orders were played on in the same ${futures} futures, from what ${sideName(seat)} could see, so these chances ` +
        `are not the graph's. The search's noise is ${margin}.`,
    ),
  );
}

/** @type {(review: Review, sides: string[], colour: Colour) => Child} */
export function accountsTable({ accounts }, sides, colour) {
  if (!accounts[sides[0]]) return null;
  const rows = sides.map((seat) => {
    const { from, to, decisions, dice } = wholeSwing(accounts[seat].start, accounts[seat].result, accounts[seat].dice);
    return [seatName(seat, colour(seat)), `${from}%`, change(decisions), change(dice), `${to}%`];
  });
  return figuresTable("What decided it", ["Side", "Start", "Decisions", "Dice", "Result"], rows);
}

/** @type {(review: Review, seat: string, turn: (name: string, entry: number) => Child) => Child} */
export function swingsTable({ chances, decisions: known }, seat, turnButton) {
  const rows = swingsByTurn(chances, seat).map(({ turn, last, before, after, dice: luck }) => {
    const { from, to, decisions, dice } = wholeSwing(before, after, luck);
    return [turnButton(String(turn || "Set-up"), last), `${from}%`, change(decisions), change(dice), `${to}%`];
  });
  const table = figuresTable(`The swings of ${sideName(seat)}`, ["Turn", "From", "Decisions", "Dice", "To"], rows);
  return known > 0 && h("details", { "data-key": "swings" }, h("summary", {}, "Turn by turn"), table);
}

/**
 * @param {Review} review
 * @param {string[]} sides
 * @param {{colour: Colour, shown?: Mistake, show: (mistake: Mistake) => unknown, retry: (mistake: Mistake) => unknown}} how
 */
export function mistakeList({ moments, done, decisions }, sides, { colour, shown, show, retry }) {
  if (!decisions) return null;
  const groups = sides.map((seat) => {
    const own = moments.filter((each) => each.seat === seat).sort((a, b) => a.entry - b.entry);
    const rows = own.map((mistake) => {
      const words = `${turnName(mistake.turn)}: ${mistake.grade}`;
      // Only what was played is told here, so that the list gives away no puzzle's answer.
      const part = mistake.differences.find(({ played }) => played)?.played;
      const hint = part && h("small", {}, `${part.subject}: ${part.text}`);
      return h(
        "li",
        {},
        button(
          [glyph(mistake), h("span", { class: "mistake-words" }, words, hint), change(-pointsLost(mistake))],
          () => show(mistake),
          {
            class: "quiet mistake-row",
            "data-key": `mistake ${mistake.entry}`,
            "aria-pressed": mistake.entry === shown?.entry,
          },
        ),
        button("Try again", () => retry(mistake), { class: "small", "data-key": `try ${mistake.entry}` }),
      );
    });
    const none = done ? "No order was clearly worse than another that the search found." : "None so far.";
    return [h("h3", {}, seatName(seat, colour(seat))), own.length ? h("ul", {}, rows) : mutedText(none)];
  });
  const heading = "The decisions that cost most";
  return h("section", { class: "mistakes", "aria-label": heading }, h("h2", {}, heading), groups);
}
