// A table as one row of a list, and the presses that a table takes.

import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { leave } from "../lib/sending.js";
import { counted, titled } from "../lib/words.js";
import { linkButton, sendAsPlayer } from "./frame.js";
import { badge, person, termBadges } from "./terms.js";

/** @typedef {import("./types.js").Table} Table */

/**
 * Sit down, and go to the game if that starts it.
 * @param {Table} table
 * @param {() => unknown} refresh
 * @param {string} [seat]
 */
export const join = (table, refresh, seat = "") =>
  sendAsPlayer(async () => {
    try {
      const { game } = await api(`/tables/${table.id}/join`, { body: { seat } });
      const address = game ? `/games/${game}` : `/tables/${table.id}`;
      if (address !== location.pathname) leave(address);
    } finally {
      await refresh();
    }
  });

/** @type {(table: Table, refresh: () => unknown) => unknown} */
export const decline = (table, refresh) =>
  sendAsPlayer(() => api(`/tables/${table.id}/leave`, { method: "POST" }).finally(refresh));

/** @param {Table} table What it is waiting for, or how it ended. */
export function statusOf({ state, seats, awaits, closed, owner }) {
  if (state === "closed") return `Closed. ${closed}`;
  if (state === "started") return "The game has started.";
  if (awaits === "answer") return `${owner?.name} challenges you.`;
  if (awaits === "fleet") return "Choose your fleet.";
  const asked = seats.flatMap(({ challenged }) => challenged?.name ?? []);
  if (asked.length) return `Waiting for ${asked.join(" and ")} to accept.`;
  if (state === "fleets") return `Waiting for ${counted(seats.filter((each) => !each.fleet_in).length, "fleet")}.`;
  return `Waiting for ${counted(seats.filter(({ player, bot }) => !(player || bot)).length, "more player")}.`;
}

/**
 * @param {Table} table
 * @param {(ruleset: string) => string} gameTitle
 * @param {() => unknown} refresh
 * @param {import("../lib/dom.js").Child} [extra]
 */
export function tableRow(table, gameTitle, refresh, extra) {
  const { id, title, seats, seat, awaits, game, note } = table;
  const sitters = seats.flatMap(({ player, bot }) =>
    player ? [person(player)] : bot ? [h("span", {}, `${titled(bot)} bot`)] : [],
  );
  return h(
    "li",
    { class: "card", "data-key": id },
    h(
      "a",
      { href: `/tables/${id}` },
      h("span", {}, h("b", {}, title), h("small", {}, ` ${gameTitle(table.ruleset)}`)),
      h("span", { class: "people" }, sitters),
      table.league && h("small", {}, `A league game, as ${seat}`),
      note && h("q", {}, note),
      awaits ? h("span", {}, badge(statusOf(table), true)) : h("small", {}, statusOf(table)),
      table.state !== "closed" && termBadges(table),
    ),
    h(
      "div",
      { class: "presses" },
      !seat && button("Join", () => join(table, refresh), { class: "primary", "aria-label": `Join ${title}` }),
      awaits === "answer" && [
        button("Accept", () => join(table, refresh), { class: "primary" }),
        button("Decline", () => decline(table, refresh)),
      ],
      awaits === "fleet" && linkButton(`/tables/${id}`, "Choose", "primary"),
      game && linkButton(`/games/${game}`, "Play", "primary"),
      extra,
    ),
  );
}
