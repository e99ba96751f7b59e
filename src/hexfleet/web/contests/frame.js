// What the pages of tables, leagues and ratings share: their frame, and keeping up with the server.

import { needPlayer } from "../club/join.js";
import { lookForNews } from "../club/news.js";
import { clubTabs } from "../club/tabs.js";
import { isUnreachable } from "../lib/api.js";
import { button, mutedText } from "../lib/controls.js";
import { h, stylesheet } from "../lib/dom.js";
import { isHost } from "../lib/host-key.js";
import { me } from "../lib/player.js";
import { Latest } from "../lib/replies.js";
import { allRulesets } from "../lib/rulesets.js";
import { send } from "../lib/sending.js";
import { onReturn } from "../lib/tab-return.js";
import { pageFrame } from "../pages/frame.js";

export const styles = () => stylesheet("/static/contests/contests.css");

/** Gives a function that names a game by its id. */
export async function gameTitles() {
  const known = await allRulesets();
  return (/** @type {string} */ id) => known.find((each) => each.id === id)?.title ?? id;
}

/**
 * Start a page, and give its main element. Null for someone who is not in the club, who is told how to join.
 * @param {string} title
 */
export async function clubPage(title) {
  await styles();
  const main = pageFrame(title);
  main.classList.add("contests");
  main.append(clubTabs());
  // A device that is signed out meanwhile must not go on showing the player's things.
  addEventListener("playerchange", () => me() || location.reload());
  if (me() || isHost()) return main;
  const join = () => send(async () => (await needPlayer()) && location.reload());
  main.append(
    h("h1", {}, title),
    mutedText("Tables, leagues and ratings are for the players of this club. Ask its host for the invitation."),
    button("Join the club", join, { class: "primary" }),
  );
  return null;
}

/**
 * Do what a press asks for, once the user has a name.
 * @param {() => Promise<unknown>} work
 * @param {import("../lib/problems.js").Problem} [problem]
 */
export const sendAsPlayer = (work, problem) => send(async () => (await needPlayer()) && work(), problem);

/**
 * Draw what the server says, now and whenever it has changed. Gives a function that asks again at once.
 * @template T
 * @param {() => Promise<T>} ask
 * @param {(answer: T) => unknown} draw
 * @param {{seconds?: number, gone?: (error: Error) => unknown}} [how] `gone` is called once the thing is refused.
 */
export async function follow(ask, draw, { seconds = 3, gone } = {}) {
  const latest = new Latest();
  let shown = "";
  /** @param {T} answer */
  const use = (answer) => {
    const text = JSON.stringify(answer);
    if (text === shown) return;
    draw(answer);
    if (shown) lookForNews();
    shown = text;
  };
  /** @param {import("../lib/api.js").ApiError} error */
  const fail = (error) => {
    if (isUnreachable(error) || error.status >= 429) return;
    clearInterval(timer);
    gone?.(error);
  };
  use(await ask());
  // A slow answer is waited for, or each would be overtaken by the next question.
  let asking = 0;
  const refresh = () => {
    asking++;
    return latest.ask(ask, use, fail).finally(() => asking--);
  };
  const look = () => asking || ((me() || isHost()) && refresh());
  const timer = setInterval(look, seconds * 1000);
  onReturn(look);
  return refresh;
}

/** @type {(title: string, ...content: import("../lib/dom.js").Child[]) => HTMLElement} */
export const heading = (title, ...content) => h("header", { class: "page-head" }, h("h1", {}, title), content);

/** @type {(href: string, label: string, look?: string) => HTMLElement} */
export const linkButton = (href, label, look = "") =>
  h("a", { class: `button ${look}`, href, "data-key": href }, label);

/** @type {(title: string, ...content: import("../lib/dom.js").Child[]) => HTMLElement} */
export const panel = (title, ...content) =>
  h("section", { class: "card", "data-key": title }, h("h2", {}, title), content);
