// A league's standings and its games.

import { duration } from "../lib/clock.js";
import { button, mutedText, question } from "../lib/controls.js";
import { classes, h } from "../lib/dom.js";
import { isHost } from "../lib/host-key.js";
import { me } from "../lib/player.js";
import { list } from "../lib/words.js";
import { linkButton, panel } from "./frame.js";
import { badge, person } from "./terms.js";

/** @typedef {import("./types.js").LeagueDetail} League */
/** @typedef {(round: number, game: number, winner: string) => unknown} Rule */

/** @type {Record<string, [string, string]>} */
const TIE_BREAKS = {
  head_to_head: ["H2H", "the points taken from those who are level"],
  buchholz: ["Buch.", "Buchholz, the opponents' points"],
  sonneborn_berger: ["SB", "Sonneborn-Berger, the points of those beaten and half of those drawn"],
};
const ENDINGS = {
  played: "",
  deadline: "Forfeit at the deadline",
  withdrawal: "Forfeit",
  void: "Void",
  ruling: "By a ruling",
};

/** @param {number} points As in "2½". */
const score = (points) => `${Math.floor(points) || (points ? "" : 0)}${["", "¼", "½", "¾"][(points % 1) * 4]}`;

/** @type {(league: League, id: string) => League["players"][number]} */
const entry = (league, id) => league.players.find((each) => each.id === id) ?? league.players[0];

/** @param {League} league The games of this round that the player has yet to finish. */
export function ownGames(league) {
  const [round, own] = [league.rounds.at(-1), me()?.id ?? ""];
  if (league.state !== "playing" || !league.playing || !round) return null;
  const rows = round.games
    .filter(({ players, points }) => players.includes(own) && !points)
    .map(({ players, game, table, waited, awaited }) => {
      const side = players.indexOf(own);
      const rival = entry(league, players[1 - side]);
      const times = waited?.map((seconds) => (seconds < 60 ? "under a minute" : duration(seconds - (seconds % 60))));
      return h(
        "li",
        { "data-key": game ?? table },
        h(
          "span",
          {},
          h("b", {}, league.seats[side]),
          " against ",
          person(rival),
          " ",
          awaited.includes(own) && badge("Your move", true),
          times && h("small", {}, `It has waited ${times[side]} for you, and ${times[1 - side]} for ${rival.name}.`),
        ),
        game
          ? linkButton(`/games/${game}`, "Play", "primary")
          : linkButton(`/tables/${table}`, "Your fleet", "primary"),
      );
    });
  const idle = round.bye === own ? "You have the bye in this round." : "You have finished this round's games.";
  return panel(
    "Your games",
    rows.length ? h("ul", { class: "ship-lines" }, rows) : mutedText(idle),
    h(
      "small",
      {},
      `The round ends in ${duration(Math.max(60, Math.floor((round.deadline - league.now) / 60) * 60))}, at the latest.`,
    ),
  );
}

/** @param {League} league */
export function standingsPanel(league) {
  const breaks = league.tie_breaks.filter((name) => name in TIE_BREAKS);
  const byes = league.standings.some((row) => row.byes);
  const heads = [
    "#",
    "Player",
    "Points",
    "W–D–L",
    ...(byes ? ["Byes"] : []),
    ...breaks.map((name) => TIE_BREAKS[name][0]),
  ];
  const rows = league.standings.map((row) => {
    const who = entry(league, row.player);
    return h(
      "tr",
      { "data-key": row.player, class: classes(row.player === me()?.id && "own") },
      h("td", {}, row.place),
      h("th", { scope: "row" }, person(who), who.left && [" ", badge(who.left === "removed" ? "Removed" : "Withdrew")]),
      h("td", {}, h("b", {}, score(row.points))),
      h("td", {}, `${row.won}–${row.drawn}–${row.lost}`),
      byes && h("td", {}, row.byes),
      breaks.map((name) => h("td", {}, score(row[name]))),
    );
  });
  const head = h("tr", {}, ...heads.map((text) => h("th", { scope: "col" }, text)));
  const order = breaks.map((name) => `${TIE_BREAKS[name][0]} (${TIE_BREAKS[name][1]})`);
  return panel(
    "Standings",
    h(
      "div",
      { class: "scrolls", tabindex: 0, role: "group", "aria-label": "Standings" },
      h("table", { class: "standings" }, h("thead", {}, head), h("tbody", {}, rows)),
    ),
    h("small", {}, `Ties are broken by ${list([...order, "games won"])}, in that order.`),
    league.players.some(({ rating }) => rating !== null) &&
      h("small", {}, " The figure after a name is its rating, with a question mark while that rests on few games."),
  );
}

/**
 * @param {League} league
 * @param {Rule | null} rule Null for someone who cannot rule on a game.
 */
export function roundsPanel(league, rule) {
  /** @type {(round: number, game: import("./types.js").Fixture, index: number) => HTMLElement} */
  function gameRow(round, { players, game, points, ending, helped }, index) {
    const [one, other] = players.map((id) => entry(league, id).name);
    const ask = async () => {
      const verdicts = {
        [`${one} wins`]: "first",
        [`${other} wins`]: "second",
        "A draw": "draw",
        "No points": "neither",
      };
      const answers = Object.fromEntries([...Object.keys(verdicts), "Go back"].map((label) => [label, ""]));
      const verdict =
        verdicts[await question("Rule on this game", "It changes the standings, and no rating.", answers)];
      if (verdict) rule?.(round, index + 1, verdict);
    };
    const mayRule = rule && ending && ending !== "played" && (isHost() || !players.includes(me()?.id ?? ""));
    const result = points ? points.map(score).join(" – ") : game ? "Playing" : "Fleets";
    const notes = [
      ending === "deadline" && points?.every((each) => !each)
        ? "Both forfeited at the deadline"
        : ending && ENDINGS[ending],
      helped.length > 0 && `Another played for ${list(helped.map((id) => entry(league, id).name))}`,
    ];
    return h(
      "tr",
      {},
      h("td", {}, h("bdi", {}, one)),
      h(
        "td",
        {},
        game && ending !== "void" ? h("a", { href: `/games/${game}` }, result) : result,
        notes.map((note) => note && h("small", {}, note)),
        mayRule && button("Rule on it", ask, { class: "small", "aria-label": `Rule on it: ${one} against ${other}` }),
      ),
      h("td", {}, h("bdi", {}, other)),
    );
  }

  const head = () =>
    h("tr", {}, ...[league.seats[0], "Result", league.seats[1]].map((text) => h("th", { scope: "col" }, text)));
  const rounds = league.rounds.map(({ number, games, bye }) =>
    h(
      "details",
      { open: number >= league.rounds.length - 1, "data-key": `round ${number}` },
      h("summary", {}, `Round ${number}`),
      h(
        "table",
        { class: "fixtures" },
        h("thead", {}, head()),
        h(
          "tbody",
          {},
          games.map((game, index) => gameRow(number, game, index)),
        ),
      ),
      bye && mutedText(`${entry(league, bye).name} has the bye.`),
    ),
  );
  return panel("Rounds", rounds.reverse());
}
