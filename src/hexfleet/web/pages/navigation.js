// The links that every page has, and those between the pages of one game.

import { button } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { awaited, me } from "../lib/player.js";

const CLUB_PAGES = ["club", "tables", "leagues", "ratings", "host"];

const page = () => location.pathname.split("/")[1];

/** @type {(href: string, name: import("../lib/dom.js").Child, here: boolean) => HTMLElement} */
const link = (href, name, here) => h("a", { href, "aria-current": here ? "page" : null }, name);

/** @type {(count: number) => import("../lib/dom.js").Child} How many things await the player there. */
const tally = (count) =>
  count > 0 && h("span", { class: "badge hot" }, count, h("span", { class: "visually-hidden" }, " waiting for you"));

export function siteLinks() {
  const nav = h("nav", { class: "site-links", "aria-label": "Hexfleet" });
  const draw = () => {
    const name = me()?.name;
    render(
      nav,
      link("/", ["Play", tally(awaited().games)], page() === ""),
      link("/tables", ["Tables", tally(awaited().tables)], page() === "tables"),
      link("/lab", "Balance lab", page() === "lab"),
      link("/club", ["Club", name && h("small", {}, name)], CLUB_PAGES.includes(page()) && page() !== "tables"),
    );
  };
  draw();
  addEventListener("playerchange", draw);
  addEventListener("awaitedchange", draw);
  return nav;
}

/** The same links behind a button, for a page whose bar has no room for them. */
export function siteMenu() {
  const menu = h("div", { id: "site-menu", popover: true }, siteLinks());
  const look = { class: "quiet site-menu", "aria-label": "Pages", popovertarget: "site-menu" };
  return [button("▾", () => {}, look), menu];
}

/** The ruleset that this page is about, if any. The lab keeps its own in the query. */
function currentRuleset() {
  const id = location.pathname.split("/")[2];
  if (page() === "games" || CLUB_PAGES.includes(page())) return "";
  const named = page() === "lab" ? new URLSearchParams(location.search).get("scenario")?.split("/")[0] : id;
  return named && /^[\w-]+$/.test(named) ? named : "";
}

/** It is hidden while the page is about no game. */
export function gameLinks() {
  const nav = h("nav", { class: "game-pages", "aria-label": "This game" });
  const draw = () => {
    const id = currentRuleset();
    const links = {
      Scenarios: `/#${id}`,
      Manual: `/manual/${id}`,
      Builder: `/build/${id}`,
      "House rules": `/rules/${id}`,
      Lab: `/lab?scenario=${id}`,
    };
    nav.hidden = !id;
    render(nav, id && Object.entries(links).map(([name, href]) => link(href, name, href.split(/[/?#]/)[1] === page())));
  };
  draw();
  addEventListener("addresschange", draw);
  return nav;
}
