// One league: the player's own games, the standings, the rounds, and the organiser's controls.

import { api } from "../lib/api.js";
import { duration, UNITS } from "../lib/clock.js";
import { button, flexRow, mutedText, question, select } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { isHost } from "../lib/host-key.js";
import { me } from "../lib/player.js";
import { leave, send } from "../lib/sending.js";
import { setTitle } from "../pages/frame.js";
import { showMissing } from "../pages/missing.js";
import { follow, gameTitles, heading, panel, sendAsPlayer } from "./frame.js";
import { FORMATS, progressOf } from "./league-rows.js";
import { ownGames, roundsPanel, standingsPanel } from "./league-tables.js";
import { shareLink } from "./share-link.js";
import { person, termsPanel, termsStyles } from "./terms.js";

/** @typedef {import("./types.js").LeagueDetail} League */

/** @param {League} league */
const planLines = ({ format, swap_sides, round_seconds, organiser }) => [
  `${FORMATS[format]}, organised by ${organiser.name}.`,
  swap_sides
    ? "Each meeting is two games, one from each side."
    : "Each meeting is one game, and the sides are shared out.",
  `A win is 1 point and a draw is ½. A bye is worth ${format === "swiss" ? "a win in each game" : "nothing"}.`,
  `A round lasts up to ${duration(round_seconds)}, and the next starts as soon as its games are over.`,
  "At the deadline, whoever has kept a game waiting longer forfeits it.",
];

/** @type {(main: HTMLElement, id: string) => Promise<void>} */
export async function showLeague(main, id) {
  const path = `/leagues/${encodeURIComponent(id)}`;
  const [gameTitle, share] = await Promise.all([gameTitles(), shareLink(), termsStyles()]);
  const element = h("div");
  /** @type {(to: string, method?: string, body?: object) => Promise<unknown>} */
  const change = (to, method = "POST", body) => api(path + to, { method, body }).finally(() => refresh());
  /** @type {(label: string, warning: string, work: () => Promise<unknown>) => Promise<unknown>} */
  const confirmed = async (label, warning, work) =>
    (await question(`${label}?`, warning, { [label]: "danger", "Go back": "" })) === label && send(work);
  let removing = "";

  /** @param {League} league */
  function entryButton({ state, playing }) {
    const warning =
      "Your results stand, and every game that you have yet to finish is forfeited. You cannot come back.";
    if (state === "entries" && playing) return button("Leave the league", () => send(() => change("/leave")));
    if (state === "entries")
      return button("Enter the league", () => sendAsPlayer(() => change("/join")), { class: "primary" });
    return (
      state === "playing" && playing && button("Withdraw", () => confirmed("Withdraw", warning, () => change("/leave")))
    );
  }

  /** @param {League} league */
  function organiserPanel({ state, round, total_rounds, deadline, round_seconds, entered, players }) {
    const others = players.filter((each) => !each.left && each.id !== me()?.id);
    const chosen = () => others.find((each) => each.id === removing) ?? others[0];
    const remove = () => {
      const { id: player, name } = chosen();
      return confirmed(`Remove ${name}`, "They forfeit every game that they have yet to finish.", () =>
        change(`/players/${player}`, "DELETE"),
      );
    };
    const steps = round_seconds < UNITS.day ? [UNITS.hour, UNITS.day] : [UNITS.day, 7 * UNITS.day];
    /** @param {number} seconds */
    const putBack = (seconds) => send(() => change("/deadline", "PUT", { round, deadline: (deadline ?? 0) + seconds }));
    const end = () => confirmed("End after this round", "No more rounds will be played.", () => change("/end"));
    const drop = () =>
      confirmed("Delete the league", "Its standings go for good. Its games, results and ratings stay.", async () => {
        await api(path, { method: "DELETE" });
        leave("/leagues");
      });
    const names = Object.fromEntries(others.map((each) => [each.id, each.name]));
    return (
      (state !== "finished" || isHost()) &&
      panel(
        "Organiser",
        state === "playing" &&
          flexRow(steps.map((seconds) => button(`Give ${duration(seconds)} more`, () => putBack(seconds)))),
        state !== "finished" &&
          others.length > 0 &&
          flexRow(
            select(names, chosen().id, (player) => (removing = player), { "aria-label": "Player to remove" }),
            button("Remove", remove),
          ),
        flexRow(
          state === "entries" && button("Start now", () => send(() => change("/start")), { disabled: entered < 2 }),
          state === "playing" && round < total_rounds && button("End after this round", end),
          (state === "entries" || isHost()) && button("Delete the league", drop, { class: "danger" }),
        ),
      )
    );
  }

  /** @param {League} league */
  function draw(league) {
    const organising = isHost() || league.organiser.id === me()?.id;
    /** @type {import("./league-tables.js").Rule} */
    const rule = (round, game, winner) => send(() => change("/ruling", "PUT", { round, game, winner }));
    const entrants = league.players.map((each) => h("li", {}, person(each)));
    setTitle(league.name, "Leagues");
    render(
      element,
      heading(league.name, entryButton(league)),
      h(
        "p",
        { class: "lead" },
        `${gameTitle(league.ruleset)}: ${league.title}. `,
        h("span", { role: "status" }, progressOf(league)),
      ),
      h(
        "div",
        { class: "columns" },
        h(
          "div",
          {},
          league.state === "entries"
            ? [
                panel("Players", entrants.length ? h("ol", {}, entrants) : mutedText("Nobody has entered yet.")),
                panel("Invite others", share()),
              ]
            : [ownGames(league), standingsPanel(league), roundsPanel(league, organising ? rule : null)],
        ),
        h("div", {}, termsPanel(league, planLines(league)), organising && organiserPanel(league)),
      ),
    );
  }

  main.append(element);
  const gone = (/** @type {Error} */ error) => showMissing("This league is gone", error.message);
  const refresh = await follow(() => api(path), draw, { gone });
}
