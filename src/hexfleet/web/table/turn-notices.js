// Telling a player that it is their turn: in the tab, on the desktop, and by webhook.

import { api } from "../lib/api.js";
import { Countdown } from "../lib/clock.js";
import { button, checkbox, dialog, field, mutedText, select, toast } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { me } from "../lib/player.js";
import { Problem } from "../lib/problems.js";
import { send } from "../lib/sending.js";
import { list, nextGame } from "../lib/words.js";
import { openBattles } from "./battles.js";
import { turnChime } from "./sounds.js";

/** @typedef {import("./connection.js").Connection} Connection */

const POLL_MILLISECONDS = 10_000;
const DESKTOP = "hexfleet.desktop-notices";
const SERVICES = { discord: "Discord", slack: "Slack", ntfy: "ntfy" };

const desktopOffered = () => isSecureContext && "Notification" in window;
const desktopOn = () => desktopOffered() && Notification.permission === "granted" && !!localStorage.getItem(DESKTOP);

/**
 * Mark the tab's title and icon.
 * @param {string} news Empty for none.
 * @param {string} title
 */
export function markTab(news, title) {
  document.title = [news && `● ${news}`, title, "Hexfleet"].filter(Boolean).join(" · ");
  const icon = document.querySelector("link[rel=icon]");
  const href = news ? "/static/table/your-turn.svg" : "/static/icon.svg";
  if (icon?.getAttribute("href") !== href) icon?.setAttribute("href", href);
}

export class TabNotice {
  #news = "";
  /** @type {import("../types.js").Summary | undefined} As it was when the tab was last in sight. */
  #seen;
  /** @type {import("../types.js").Summary | undefined} */
  #latest;
  /** @type {Notification | undefined} */
  #shown;

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
    // A hidden tab has no stream, so it asks now and then.
    setInterval(() => {
      if (!document.hidden) return;
      connection.call("/summary").then(
        (game) => this.update(game),
        () => {},
      );
    }, POLL_MILLISECONDS);
  }

  /** @param {import("../types.js").Summary} game */
  async update(game) {
    this.#latest = game;
    const battles = game.waiting.length ? [] : await openBattles(game).catch(() => []);
    if (game !== this.#latest) return;
    const seen = !document.hidden || !this.#seen ? game : this.#seen;
    this.#seen = seen;
    const turn = this.connection.inPerson(game).some((seat) => game.waiting.includes(seat));
    if (document.hidden) turnChime.update(turn || battles.some(({ your_move }) => your_move));
    const short = new Countdown(game).running().some(({ seat, short }) => short && this.connection.holds(seat));
    const [news] = [
      (short || battles.some(isShortOfTime)) && "Time is short",
      this.#missed(game) > this.#missed(seen) && "Your time ran out",
      (turn || battles.some(({ your_move }) => your_move)) && "Your turn",
      this.#knockedOut(game) > this.#knockedOut(seen) && "Knocked out",
      game.rematch !== seen.rematch && nextGame(game),
      game.finished !== seen.finished && "Game over",
      game.messages > seen.messages && "New message",
    ].filter(Boolean);
    if (!news || !document.hidden) this.#shown?.close();
    else if (news !== this.#news && desktopOn()) this.#shown = notify(news, game.title, game.id);
    this.#news = news || "";
    markTab(this.#news, game.title);
  }

  /** @param {import("../types.js").Summary} game Counts the moves that this browser's seats have missed. */
  #missed({ clock }) {
    return Object.keys(this.connection.tokens).reduce((sum, seat) => sum + (clock?.seats[seat]?.missed ?? 0), 0);
  }

  /** @param {import("../types.js").Summary} game Counts this browser's seats that are knocked out. */
  #knockedOut({ seats }) {
    return seats.filter(({ seat, eliminated }) => eliminated && this.connection.holds(seat)).length;
  }
}

/** @param {import("./battles.js").Battle} battle */
const isShortOfTime = (battle) =>
  new Countdown(battle).running().some(({ seat, short }) => short && seat === battle.seat);

/**
 * @param {string} news
 * @param {string} body
 * @param {string} tag
 * @param {boolean} [renotify]
 */
function notify(news, body, tag, renotify = true) {
  // Without `renotify`, a notice takes the place of the game's last one and never pops up.
  const options = { body, tag, renotify, icon: "/static/icon.svg" };
  try {
    const shown = new Notification(news, options);
    shown.onclick = () => focus();
    return shown;
  } catch {
    // Phones allow these only from a service worker. Their players have ntfy.
  }
}

/**
 * Give the club's news to the desktop, if this tab is out of sight.
 * @param {string} text
 * @param {string} tag Each of the player's tabs tells it under the same one, so that it pops up once.
 * @param {string} href Where a click on it leads.
 */
export function tellDesktop(text, tag, href) {
  const shown = document.hidden && desktopOn() && notify("Hexfleet", text, tag, false);
  if (shown) shown.addEventListener("click", () => location.assign(href));
}

/** @param {Connection} connection */
export async function showNotices(connection) {
  /** @type {Call} */
  const call = (path, body, method) => connection.call(path, body, { method });
  const once =
    me() && h("p", {}, "To set them once for all of your games, go to ", h("a", { href: "/club" }, "Club"), ".");
  dialog("Turn notices", [await noticeSettings(call, `for ${connection.seat}`), once]);
}

/** The same for all of a player's games. */
export const playerNotices = () =>
  noticeSettings((path, body, method) => api(`/me${path}`, { body, method }), "for all of your games");

/** @typedef {(path: string, body?: object, method?: string) => Promise<any>} Call */

/** @type {(call: Call, whose: string) => Promise<import("../lib/dom.js").Child>} */
async function noticeSettings(call, whose) {
  const [server, current] = await Promise.all([api("/server"), call("/webhook")]);
  const desktop = checkbox(desktopOn(), async (on) => {
    if (on && (await Notification.requestPermission()) === "granted") localStorage.setItem(DESKTOP, "on");
    else localStorage.removeItem(DESKTOP);
    desktop.checked = desktopOn();
    if (on && !desktop.checked)
      toast("This browser has not allowed notices. Allow them in this site's settings.", "error");
  });
  const none = [
    "This server sends none. Its host can allow them, as with ",
    h("code", {}, "--webhook-host discord.com"),
    ".",
  ];
  return [
    h("p", {}, "While a game's tab is open, its title and icon show when it is your turn."),
    me() && h("p", {}, "Any open page tells you when a game starts, or when you are challenged."),
    desktopOffered() && field("Show a desktop notice too", desktop, "When the tab is out of sight."),
    h("h3", {}, "Discord, Slack or ntfy"),
    server.webhook_hosts.length ? webhookForm(call, whose, server.webhook_hosts, current) : mutedText(none),
  ];
}

/**
 * @param {Call} call
 * @param {string} whose
 * @param {string[]} hosts
 * @param {{service: keyof typeof SERVICES | null, host: string | null, problem?: string}} current
 */
function webhookForm(call, whose, hosts, current) {
  const outcome = h("div", { role: "status" });
  const service = select(SERVICES, current.service ?? "discord", () => {});
  const address = h("input", { type: "text", required: true, inputmode: "url", autocomplete: "off" });
  address.addEventListener("input", () => {
    service.value = Object.keys(SERVICES).find((name) => address.value.split("/")[2]?.includes(name)) ?? service.value;
  });
  const problem = new Problem();
  const stop = async () => {
    await call("/webhook", undefined, "DELETE");
    current = { service: null, host: null };
    tell();
  };
  const tell = () => {
    const where = current.service && `${SERVICES[current.service]} at ${current.host}`;
    const words = current.problem
      ? `Notices to ${where} have stopped: ${current.problem} `
      : `Notices ${whose} go to ${where}. `;
    const end = button(current.problem ? "Remove it" : "Stop them", () => send(stop, problem), { class: "small" });
    render(outcome, where && h("p", { class: "tip" }, words, end));
  };
  const form = h(
    "form",
    {},
    mutedText("Be told when it is your turn, with the game closed. A notice holds no secret."),
    field("Webhook address", address, `On ${list(hosts)}.`),
    field("Service", service),
    outcome,
    problem.element,
    h("div", { class: "actions" }, h("button", { class: "button primary" }, "Save and send a test")),
  );
  const save = async () => {
    await call("/webhook", { service: service.value, url: address.value }, "PUT");
    try {
      await call("/webhook/test", {});
      address.value = "";
    } finally {
      current = await call("/webhook");
      tell();
    }
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(save, problem);
  });
  tell();
  return problem.watch(form);
}
