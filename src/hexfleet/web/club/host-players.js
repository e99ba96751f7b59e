// The host's list of the players.

import { api } from "../lib/api.js";
import { bullets, button, dialog, flexRow, mutedText, question } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { Latest } from "../lib/replies.js";
import { send } from "../lib/sending.js";
import { onReturn } from "../lib/tab-return.js";
import { counted } from "../lib/words.js";
import { day, linkCard, panel } from "./parts.js";

/**
 * @typedef {{id: string, name: string, host: boolean, joined: number, seen: number | null, removed: number | null,
 *   devices: number, running_games: number}} Player
 */

const PAGE = 15;
const REFRESH_MILLISECONDS = 10_000;
const REMOVAL = [
  "They are signed out everywhere, and every link to their seats and tours stops working.",
  "The captain bot takes their seat in each game in which another person is playing.",
  "They leave their open tables and their leagues, and what they shared becomes private.",
  "Their unfinished league games are forfeited, and Restore does not undo that.",
  "Nothing is deleted, and their name stays taken. Restore lets them back in.",
];

/** @param {() => Promise<unknown>} gamesChanged */
export async function playersPanel(gamesChanged) {
  const element = h("div");
  const latest = new Latest();
  /** @type {Player[]} */
  let everyone = [];
  let [wanted, shown] = ["", PAGE];

  function draw() {
    const found = everyone.filter(({ name }) => name.toLowerCase().includes(wanted.trim().toLowerCase()));
    const search = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      wanted = target.value;
      draw();
    };
    const more = () => {
      shown += 2 * PAGE;
      draw();
    };
    const box = { type: "search", placeholder: "Search", "aria-label": "Search the players", "data-key": "search" };
    render(
      element,
      everyone.length > PAGE && h("input", { ...box, value: wanted, oninput: search }),
      found.length
        ? h("ul", { class: "club-rows" }, found.slice(0, shown).map(row))
        : mutedText(wanted ? "Nobody matches." : "Nobody has joined yet. Send them the invitation."),
      found.length > shown && flexRow(button("More players", more, { class: "small" })),
    );
  }

  const refresh = () =>
    latest.ask(
      () => api("/host/players"),
      (/** @type {{players: Player[]}} */ { players }) => {
        everyone = players.sort((a, b) => Number(a.removed !== null) - Number(b.removed !== null));
        draw();
      },
    );

  /** @param {Player} player */
  async function remove({ id, name }) {
    const go = "Remove the player";
    if ((await question(`Remove ${name}?`, bullets(REMOVAL), { [go]: "danger", Cancel: "" })) !== go) return;
    await api(`/host/players/${id}`, { method: "DELETE" });
    await Promise.all([refresh(), gamesChanged()]);
  }

  /** @param {Player} player */
  function row(player) {
    const { id, name, host, seen, removed, devices, running_games } = player;
    const about = removed
      ? [`Removed ${day(removed)}`]
      : [`${counted(running_games, "game")} in progress`, counted(devices, "device"), seen && `seen ${day(seen)}`];
    return h(
      "li",
      { "data-key": id },
      h("div", {}, h("b", {}, name), h("small", {}, about.filter(Boolean).join(" · "))),
      host && h("span", { class: "badge" }, "Host"),
      button("Restore", () => send(() => restore(player)), { class: "small", "aria-label": `Restore ${name}` }),
      !(host || removed) &&
        button("Remove", () => send(() => remove(player)), { class: "small danger", "aria-label": `Remove ${name}` }),
    );
  }

  await refresh();
  const quietly = () => document.hidden || refresh().catch(() => {});
  setInterval(quietly, REFRESH_MILLISECONDS);
  onReturn(quietly);
  return panel("Players", element);
}

/** @param {Player} player */
async function restore({ id, name }) {
  const link = await api(`/host/players/${id}/link`, { body: {} });
  dialog(`A link for ${name}`, [
    h(
      "p",
      {},
      `Send this to ${name} alone. It works once, within a week, and gives back their games and their library.`,
    ),
    linkCard(`The link for ${name}`, link),
    mutedText("Nothing changes until it is used. Their other devices are then signed out, and their tables are told."),
  ]);
}
