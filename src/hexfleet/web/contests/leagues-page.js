// The club's leagues, and the way to each one's own page.

import { api } from "../lib/api.js";
import { button, mutedText } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { send } from "../lib/sending.js";
import { clubPage, follow, gameTitles, heading, linkButton } from "./frame.js";
import { leagueRow } from "./league-rows.js";

/** @typedef {{leagues: import("./types.js").League[], more: boolean}} Page */

const GROUPS = { entries: "Taking entries", playing: "Being played", finished: "Over" };

/** @param {string[]} path */
export async function show([id]) {
  const main = await clubPage(id === "new" ? "Start a league" : "Leagues");
  if (!main) return;
  if (id === "new") return (await import("./new-league.js")).showNewLeague(main);
  if (id) return (await import("./league-page.js")).showLeague(main, id);

  const [gameTitle, lists] = [await gameTitles(), h("div")];
  /** @type {Page | null} */
  let older = null;

  /** @param {Page} first */
  function draw(first) {
    const all = [...new Map([...first.leagues, ...(older?.leagues ?? [])].map((each) => [each.id, each])).values()];
    const more = async () => {
      /** @type {Page} */
      const page = await api(`/leagues?after=${all.filter(({ state }) => state === "finished").length}`);
      older = { leagues: [...all.filter(({ state }) => state === "finished"), ...page.leagues], more: page.more };
      draw(first);
    };
    render(
      lists,
      !all.length && mutedText("The club has no league yet. Start one, and its games will begin by themselves."),
      Object.entries(GROUPS).map(([state, title]) => {
        const rows = all.filter((each) => each.state === state).map((each) => leagueRow(each, gameTitle));
        return rows.length > 0 && [h("h2", {}, title), h("ul", { class: "contest-list" }, rows)];
      }),
      (older ?? first).more && button("Show older leagues", () => send(more)),
    );
  }

  main.append(heading("Leagues", linkButton("/leagues/new", "Start a league", "primary")), lists);
  await follow(() => api("/leagues"), draw, { seconds: 15 });
}
