// What the home page leads with for one of the club's players.

import { mountMyResults } from "../contests/my-results.js";
import { mountMyTables } from "../contests/my-tables.js";
import { h } from "../lib/dom.js";
import { leave } from "../lib/sending.js";
import { claimOffer } from "./claims.js";
import { playersGames } from "./my-games.js";

/**
 * @param {import("../pages/continue.js").ContinueCard} resume
 * @param {HTMLElement} tours
 * @param {HTMLElement} browsersGames Those that this browser remembers, and that are not the player's.
 */
export async function playersHome(resume, tours, browsersGames) {
  // A device that is signed out from another stops showing the player's games.
  addEventListener("playerchange", () => leave("/"));
  const [tables, leagues, results] = [1, 2, 3].map(() => h("section", { hidden: true }));
  const [games, offer] = await Promise.all([
    playersGames(resume.listenerFor("club")),
    claimOffer(() => leave("/")),
    mountMyTables(tables, leagues),
    mountMyResults(results),
  ]);
  return [offer, tables, games, leagues, tours, results, browsersGames].filter((each) => each !== null);
}
