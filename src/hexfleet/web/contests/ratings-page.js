// One game's ratings, with the bots at their fixed marks among the players.

import { api } from "../lib/api.js";
import { button, flexRow, mutedText } from "../lib/controls.js";
import { classes, h, render } from "../lib/dom.js";
import { me } from "../lib/player.js";
import { allRulesets } from "../lib/rulesets.js";
import { send } from "../lib/sending.js";
import { titled } from "../lib/words.js";
import { setTitle } from "../pages/frame.js";
import { clubPage, heading, panel } from "./frame.js";
import { mountMyResults } from "./my-results.js";
import { ratingText } from "./terms.js";

/** @typedef {import("./types.js").Rating} Rating */
/** @typedef {{players: Rating[], more: boolean, bots: {bot: string, rating: number}[], own: Rating | null}} Ladder */

const ABOUT = [
  "Games from tables and leagues are rated. A newcomer starts at 1500, and 400 points are odds of ten to one.",
  "A question mark stays until the fifth rated game. The bots' ratings are fixed, and come from how often each has beaten the one below it.",
];

/** @param {string[]} path */
export async function show([named]) {
  const main = await clubPage("Ratings");
  if (!main) return;
  const rulesets = await allRulesets();
  const id = named ?? (me() && (await api("/me/results")).ratings[0]?.ruleset) ?? rulesets[0].id;
  const path = `/ratings/${encodeURIComponent(id)}`;
  /** @type {Ladder} */
  const ladder = await api(path);
  setTitle("Ratings", rulesets.find((each) => each.id === id)?.title);
  const [table, results] = [h("div"), h("section", { hidden: true })];

  /** @param {Rating} each */
  function playerRow(each) {
    const own = each.player === me()?.id;
    const href = `/tables/new?scenario=${id}&challenge=${each.player}`;
    return h(
      "tr",
      { "data-key": each.player, class: classes(own && "own") },
      h("td", {}, each.place),
      h("th", { scope: "row" }, h("bdi", {}, each.name)),
      h("td", {}, h("b", {}, ratingText(each)), h("small", {}, ` ±${each.deviation}`)),
      h("td", {}, `${each.won}–${each.drawn}–${each.lost}`),
      h("td", {}, !own && h("a", { href, "aria-label": `Play ${each.name}` }, "Play")),
    );
  }

  /** @param {Ladder["bots"][number]} mark */
  const botRow = ({ bot, rating }) =>
    h(
      "tr",
      { class: "mark", "data-key": bot },
      h("td"),
      h("th", { scope: "row" }, `${titled(bot)} bot`),
      h("td", {}, rating),
      h("td", { colspan: 2 }, "Fixed"),
    );

  async function showMore() {
    /** @type {Ladder} */
    const page = await api(`${path}?after=${ladder.players.length}`);
    ladder.players = [...new Map([...ladder.players, ...page.players].map((each) => [each.player, each])).values()];
    ladder.more = page.more;
    draw();
  }

  function draw() {
    const { players, bots, own, more } = ladder;
    const all = own && !players.some(({ player }) => player === own.player) ? [...players, own] : players;
    const rows = [...all, ...bots]
      .sort((a, b) => b.rating - a.rating)
      .map((each) => ("bot" in each ? botRow(each) : playerRow(each)));
    const head = ["#", "Player", "Rating", "W–D–L", "Challenge"].map((text, n) =>
      h("th", { scope: "col" }, n < 4 ? text : h("span", { class: "visually-hidden" }, text)),
    );
    render(
      table,
      panel(
        rulesets.find((each) => each.id === id)?.title ?? id,
        !players.length && mutedText("Nobody has played a rated game of it yet."),
        h("table", { class: "standings" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)),
        more && button("Show more players", () => send(showMore)),
        ABOUT.map((line) => h("p", {}, h("small", {}, line))),
      ),
    );
  }

  draw();
  const games = rulesets.map((each) =>
    h(
      "a",
      { class: "button small", href: `/ratings/${each.id}`, "aria-current": each.id === id ? "page" : null },
      each.title,
    ),
  );
  main.append(heading("Ratings"), flexRow(games), h("div", { class: "columns" }, table, results));
  if (me()) await mountMyResults(results);
}
