// What a game from a table or a league counts for: its round's deadline, and what it did to the player's rating.

import { api } from "../lib/api.js";
import { h, render } from "../lib/dom.js";
import { hold } from "../lib/dom-patch.js";
import { me } from "../lib/player.js";
import { onReturn } from "../lib/tab-return.js";
import { moment, ratingChange } from "../lib/words.js";

/** @typedef {import("../types.js").Status} Status */

/** @type {(league: string, look?: string) => HTMLElement} */
export const backToLeague = (league, look = "primary") =>
  h("a", { class: `button ${look}`, href: `/leagues/${league}` }, "Back to the league");

/** @param {string} id Of a league. The round's deadline can lose the game, whatever its own clock says. */
export function leagueBanner(id) {
  const words = hold(h("span", {}, "A league game"));
  /** @param {{leagues: import("../contests/types.js").League[]}} found */
  const draw = ({ leagues }) => {
    const league = leagues.find((each) => each.id === id);
    if (league?.deadline) render(words, `Round ${league.round}: finish by ${moment(league.deadline)}`);
  };
  const look = () => me() && api("/me/leagues").then(draw, () => {});
  look();
  onReturn(look);
  return [words, hold(h("a", { class: "button small", href: `/leagues/${id}` }, "League"))];
}

/** @type {HTMLElement | undefined} */
let rating;

/** @param {Status} status Of a finished game. The line is hidden until its result has come. */
export function ratingLine({ id, seat, rated }) {
  if (!(rated && seat && me())) return null;
  if (rating) return rating;
  const line = hold(h("p", { hidden: true }));
  /** @param {{results: import("../contests/types.js").Result[]}} found */
  const draw = ({ results }) => {
    const result = results.find(({ game }) => game === id);
    const own = result?.sides.find(({ player }) => player === me()?.id);
    line.hidden = !own;
    render(line, own?.rating ? `Your rating: ${ratingChange(own.rating)}` : `Not rated. ${result?.unrated}`);
  };
  api("/me/results").then(draw, () => {});
  rating = line;
  return line;
}
