// The open tables, and the way to each one's own page.

import { api } from "../lib/api.js";
import { chips, mutedText } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { Kept } from "../lib/drafts.js";
import { me } from "../lib/player.js";
import { clubPage, follow, gameTitles, heading, linkButton } from "./frame.js";
import { mountMyTables } from "./my-tables.js";
import { tableRow } from "./table-rows.js";

/** @param {string[]} path */
export async function show([id]) {
  const main = await clubPage(id === "new" ? "Post a table" : "Open tables");
  if (!main) return;
  if (id === "new") return (await import("./new-table.js")).showNewTable(main);
  if (id) return (await import("./table-page.js")).showTable(main, id);

  const [gameTitle, filter] = [await gameTitles(), Kept.forVisit("game")];
  const [own, open] = [h("section", { hidden: true }), h("section")];

  /** @param {{tables: import("./types.js").Table[]}} answer */
  function draw(answer) {
    const others = answer.tables.filter(({ seat }) => !seat);
    const games = [...new Set(others.map(({ ruleset }) => ruleset))].sort();
    const chosen = games.includes(filter.read()) ? filter.read() : "";
    const shown = others.filter(({ ruleset }) => !chosen || ruleset === chosen);
    /** @type {[string, string][]} */
    const choices = [["", "All"], ...games.map((each) => /** @type {[string, string]} */ ([each, gameTitle(each)]))];
    render(
      open,
      h("h2", {}, "Looking for players"),
      games.length > 1 && chips("Game", choices, chosen, (game) => [filter.write(game), draw(answer)]),
      shown.length
        ? h(
            "ul",
            { class: "contest-list" },
            shown.map((table) => tableRow(table, gameTitle, () => refresh())),
          )
        : mutedText("Nobody else is waiting for a game. Post a table, and the whole club will see it here."),
    );
  }

  main.append(heading("Open tables", linkButton("/tables/new", "Post a table or a challenge", "primary")), own, open);
  if (me()) await mountMyTables(own);
  const refresh = await follow(() => api("/tables"), draw, { seconds: 5 });
}
