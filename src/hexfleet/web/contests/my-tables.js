// A player's own tables, challenges and leagues, for the home page and the list of tables.

import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { Kept } from "../lib/drafts.js";
import { EndedLeagues } from "./ended-leagues.js";
import { follow, gameTitles, styles } from "./frame.js";
import { leagueRow } from "./league-rows.js";
import { tableRow } from "./table-rows.js";

const MOST_DISMISSED = 100;

/**
 * @param {HTMLElement} element It is hidden while there is nothing to show.
 * @param {HTMLElement} [leagueList] The same for the leagues, if they are wanted.
 */
export async function mountMyTables(element, leagueList) {
  const [gameTitle] = await Promise.all([gameTitles(), styles()]);
  /** @type {Kept<string[]>} */
  const dismissed = new Kept("closed-tables", { lasting: true, quiet: true });
  // The tables that were waiting while this page was open.
  const watched = new Set();
  const ended = new EndedLeagues();
  const ownLeagues = async () => ended.addTo((await api("/me/leagues")).leagues);
  /** @returns {Promise<[{tables: import("./types.js").Table[]}, import("./types.js").League[]]>} */
  const ask = () => Promise.all([api("/me/tables"), leagueList ? ownLeagues() : []]);

  /** @param {Awaited<ReturnType<typeof ask>>} answer */
  function draw(answer) {
    const [{ tables }, leagues] = answer;
    for (const { id, state } of tables) if (state === "open" || state === "fleets") watched.add(id);
    // A game that started earlier is in the list of games.
    const shown = tables
      .filter(({ id, state }) => (state === "started" ? watched.has(id) : !dismissed.read()?.includes(id)))
      .sort((a, b) => Number(Boolean(b.awaits)) - Number(Boolean(a.awaits)));
    /** @param {string} id */
    const dismiss = (id) => {
      dismissed.write([...(dismissed.read() ?? []), id].slice(-MOST_DISMISSED));
      draw(answer);
    };
    const rows = shown.map((table) =>
      tableRow(
        table,
        gameTitle,
        () => refresh(),
        table.state === "closed" && button("Dismiss", () => dismiss(table.id)),
      ),
    );
    /** @param {string} id */
    const forget = (id) => {
      ended.dismiss(id);
      refresh();
    };
    element.hidden = !shown.length;
    render(element, shown.length > 0 && [h("h2", {}, "Your tables"), h("ul", { class: "contest-list" }, rows)]);
    if (!leagueList) return;
    const entered = leagues.map((league) =>
      leagueRow(league, gameTitle, league.state === "finished" && button("Dismiss", () => forget(league.id))),
    );
    leagueList.hidden = !leagues.length;
    render(leagueList, h("h2", {}, "Your leagues"), h("ul", { class: "contest-list" }, entered));
  }

  const refresh = await follow(ask, draw, { seconds: 5 });
}
