// A player's ratings, and their results from tables and leagues.

import { api } from "../lib/api.js";
import { button, flexRow } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { me } from "../lib/player.js";
import { send } from "../lib/sending.js";
import { list, moment, ratingChange, titled } from "../lib/words.js";
import { gameTitles, linkButton, styles } from "./frame.js";
import { badge, ratingText } from "./terms.js";

const FIRST_SHOWN = 3;

/** @type {(result: import("./types.js").Result, gameTitle: (ruleset: string) => string) => HTMLElement} */
function resultRow({ game, ruleset, title, league, at, sides, unrated }, gameTitle) {
  const own = sides.find(({ player }) => player === me()?.id) ?? sides[0];
  const rivals = sides.filter((side) => side !== own).map(({ name, bot }) => name ?? `the ${bot} bot`);
  return h(
    "li",
    { class: "card", "data-key": game },
    h(
      own.outcome === "void" ? "div" : "a",
      { href: own.outcome !== "void" && `/games/${game}` },
      h("span", {}, h("b", {}, title), h("small", {}, ` ${gameTitle(ruleset)}`)),
      h("span", {}, `${own.forfeited ? "Forfeited" : titled(own.outcome)} as ${own.seat}, against ${list(rivals)}`),
      h("small", {}, `${moment(at)}${league ? ", in a league" : ""}. ${unrated && `Not rated. ${unrated}`}`),
    ),
    own.rating && badge(ratingChange(own.rating)),
  );
}

/** @param {HTMLElement} element It is hidden while there is nothing to show. */
export async function mountMyResults(element) {
  const [gameTitle, first] = await Promise.all([gameTitles(), api("/me/results"), styles()]);
  /** @type {{ratings: import("./types.js").Rating[], results: import("./types.js").Result[], more: boolean}} */
  const known = first;
  let shown = FIRST_SHOWN;

  async function showMore() {
    if (shown >= known.results.length) {
      const { results, more } = await api(`/me/results?after=${known.results.length}`);
      known.results = [...new Map([...known.results, ...results].map((each) => [each.game, each])).values()];
      known.more = more;
    }
    shown = known.results.length;
    draw();
  }

  function draw() {
    const { ratings, results, more } = known;
    element.hidden = !results.length;
    render(
      element,
      h("h2", {}, "Your results"),
      flexRow(
        ratings.map((each) =>
          linkButton(`/ratings/${each.ruleset}`, `${gameTitle(each.ruleset)}: ${ratingText(each)}`, "small"),
        ),
        (more || shown < results.length) && button("Show more results", () => send(showMore), { class: "small" }),
      ),
      h(
        "ul",
        { class: "contest-list" },
        results.slice(0, shown).map((each) => resultRow(each, gameTitle)),
      ),
    );
  }

  draw();
}
