// One table: its seats, its terms, and the player's fleet. It goes to the game when that starts.

import { api } from "../lib/api.js";
import { button, flexRow, mutedText, question, select } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { isHost } from "../lib/host-key.js";
import { me } from "../lib/player.js";
import { allRulesets } from "../lib/rulesets.js";
import { leave, send } from "../lib/sending.js";
import { titled } from "../lib/words.js";
import { setTitle } from "../pages/frame.js";
import { showMissing } from "../pages/missing.js";
import { FleetPicker } from "./fleet-picker.js";
import { follow, heading, linkButton, panel } from "./frame.js";
import { shareLink } from "./share-link.js";
import { decline, join, statusOf } from "./table-rows.js";
import { badge, forceList, person, termsPanel, termsStyles } from "./terms.js";

/** @typedef {import("./types.js").TableDetail} Table */

/** @type {(main: HTMLElement, id: string) => Promise<void>} */
export async function showTable(main, id) {
  const path = `/tables/${encodeURIComponent(id)}`;
  const [rulesets, share] = await Promise.all([allRulesets(), shareLink(), termsStyles()]);
  const [top, seating, fleet, terms] = [h("div"), h("div"), h("div"), h("div")];
  const again = () => refresh();
  let [bot, wasWaiting] = ["captain", false];
  /** @type {FleetPicker | undefined} */
  let picker;

  /** @type {(table: Table, chair: import("./types.js").Chair) => HTMLElement} */
  function chairRow(table, { seat, player, bot: held, challenged, fleet_in }) {
    const waiting = table.state === "open" || table.state === "fleets";
    const free = !(player || held || challenged);
    const sit = () => join(table, again, seat);
    return h(
      "li",
      { "data-key": seat },
      h("b", {}, seat),
      h(
        "span",
        {},
        player && person(player),
        held && `${titled(held)} bot`,
        challenged && [person(challenged), h("small", {}, waiting ? " is challenged" : " was challenged")],
        free && h("span", { class: "muted" }, "Free"),
      ),
      waiting && table.fleets && (player || held) && badge(fleet_in ? "Fleet is in" : "Choosing a fleet"),
      waiting && free && !table.seat && button("Sit", sit, { class: "primary", "aria-label": `Sit as ${seat}` }),
    );
  }

  /** @param {Table} table */
  function presses(table) {
    const owner = Boolean(table.owner) && table.owner?.id === me()?.id;
    const free = table.seats.some(({ player, bot: held, challenged }) => !(player || held || challenged));
    const bots = rulesets.find((each) => each.id === table.ruleset)?.bots ?? [];
    const names = Object.fromEntries(bots.map((each) => [each, `${titled(each)} bot`]));
    const fill = () => send(() => api(`${path}/bots`, { body: { bot } }).finally(again));
    const cancel = async () => {
      const answers = { "Cancel the table": "danger", "Keep it": "" };
      if ((await question("Cancel this table?", "Anyone who is seated is told.", answers)) !== "Cancel the table")
        return;
      await send(() => api(path, { method: "DELETE" }).finally(again));
    };
    return [
      owner &&
        free &&
        flexRow(
          select(names, bot, (chosen) => (bot = chosen), { "aria-label": "Bot for the free seats" }),
          button("Fill with bots", fill),
        ),
      flexRow(
        table.awaits === "answer"
          ? [
              button("Accept", () => join(table, again), { class: "primary" }),
              button("Decline", () => decline(table, again)),
            ]
          : table.seat && !owner && !table.league && button("Leave the table", () => decline(table, again)),
        (owner || isHost()) && !table.league && button("Cancel the table", cancel, { class: "danger" }),
      ),
      free && !table.private && h("div", { class: "share-link" }, share()),
    ];
  }

  /** @param {Table} table */
  function draw(table) {
    const waiting = table.state === "open" || table.state === "fleets";
    const seated = Boolean(table.seat) && table.awaits !== "answer";
    // Where fleets were brought, the player stays to see them.
    if (table.game && seated && wasWaiting && !table.fleets) leave(`/games/${table.game}`);
    wasWaiting = waiting;
    setTitle(`${table.game && seated ? "Started: " : ""}${table.title}`, "Tables");
    const game = rulesets.find((each) => each.id === table.ruleset)?.title;
    render(
      top,
      heading(
        table.title,
        table.league && linkButton(`/leagues/${table.league}`, "The league"),
        table.game && linkButton(`/games/${table.game}`, seated ? "Go to the game" : "Watch the game", "primary"),
      ),
      h("p", { class: "lead" }, `${game}. `, h("span", { role: "status" }, statusOf(table))),
      table.note && h("p", {}, h("q", {}, table.note)),
      table.problem && h("p", { class: "problem", role: "alert" }, table.problem),
    );
    render(
      seating,
      panel(
        "Seats",
        h(
          "ul",
          { class: "chairs" },
          table.seats.map((chair) => chairRow(table, chair)),
        ),
        waiting && presses(table),
        waiting &&
          seated &&
          !table.awaits &&
          mutedText("You can close this page. The game will be on your home page once it starts."),
      ),
      table.revealed.length > 0 && panel("The fleets", forceList(table.revealed)),
    );
    render(terms, termsPanel(table));
    if (waiting && seated && table.fleets) {
      picker ??= new FleetPicker(table, again);
      if (!picker.element.isConnected) fleet.append(picker.element);
      picker.update(table);
    } else {
      picker = undefined;
      fleet.replaceChildren();
    }
  }

  main.append(top, h("div", { class: "columns" }, h("div", {}, seating, fleet), terms));
  const gone = (/** @type {Error} */ error) => showMissing("This table is gone", error.message);
  const refresh = await follow(() => api(path), draw, { seconds: 2, gone });
}
