// The navigation that every page has: the main links, a menu of all the pages, and the pages of the game at hand.

import { button, mutedText } from "../lib/controls.js";
import { classes, h, render } from "../lib/dom.js";
import { awaited, me } from "../lib/player.js";
import { allRulesets } from "../lib/rulesets.js";
import { clubPlaces, currentMark, gamePlaces, sitePlaces } from "./places.js";

/** @typedef {import("./places.js").Place} Place */
/** @typedef {import("../types.js").RulesetCard} RulesetCard */
/** @typedef {import("../lib/dom.js").Child} Child */

/**
 * The start of a page's header.
 * @param {{ruleset?: RulesetCard, compact?: boolean, game?: string}} [page] `ruleset` is the game that the page is
 *   about. A `compact` header, as beside a board, has room only for the menu, and needs only the id of its `game`.
 * @returns {Child}
 */
export function navigation({ ruleset, compact = false, game = ruleset?.id } = {}) {
  const brand = h("a", { class: "brand", href: "/", "aria-label": "Hexfleet home" }, icon(), h("span", {}, "Hexfleet"));
  const menu = siteMenu(game, compact);
  const site = h(
    "nav",
    { class: classes("site", compact && "compact"), "aria-label": "Hexfleet" },
    brand,
    !compact && mainLinks(),
    menu,
  );
  return [site, !compact && ruleset && gameLinks(ruleset)];
}

const icon = () => h("img", { src: "/static/icon.svg", alt: "" });

/** @type {(place: Place, marked?: boolean) => HTMLElement} */
const link = ({ name, href, about }, marked = true) =>
  h("a", { href, title: about, "aria-current": marked ? currentMark(href) : null }, name, waitingBadge(href));

/** @param {string} href How many things await the player there. */
function waitingBadge(href) {
  const count = { "/": awaited().games, "/tables": awaited().tables }[href];
  if (!count) return null;
  return h("span", { class: "badge hot" }, count, h("span", { class: "visually-hidden" }, " waiting for you"));
}

function mainLinks() {
  const links = h("div", { class: "site-links" });
  const draw = () => {
    const [name, [own, tables, ...others]] = [me()?.name, clubPlaces()];
    const mark = currentMark(own.href) ?? (others.some(({ href }) => currentMark(href)) ? "true" : null);
    const club = h("a", { href: own.href, "aria-current": mark }, "Club", name && h("small", {}, name));
    render(links, ...[...sitePlaces(), tables].map((place) => link(place)), club);
  };
  draw();
  addEventListener("playerchange", draw);
  addEventListener("awaitedchange", draw);
  return links;
}

/** @param {RulesetCard} ruleset */
function gameLinks(ruleset) {
  const links = gamePlaces(ruleset).map((place) => link(place));
  const nav = h("nav", { class: "game-pages", "aria-label": "This game" }, h("b", {}, ruleset.title), links);
  // On a phone the row scrolls, and the open page may be far along it.
  new ResizeObserver(() => {
    const here = links.find((each) => each.hasAttribute("aria-current"));
    const beyond = here ? here.offsetLeft + here.offsetWidth + 40 - nav.clientWidth : 0;
    nav.scrollTo(Math.max(0, beyond), 0);
  }).observe(nav);
  return nav;
}

/** @type {(current: string | undefined, compact: boolean) => Child} `current` is the id of the game at hand. */
function siteMenu(current, compact) {
  const menu = h("div", { id: "site-menu", popover: true, onbeforetoggle: fill });
  /** @type {RulesetCard[] | undefined} */
  let rulesets;

  /** @type {(title: string, places: Place[], marked: boolean, kind?: string) => HTMLElement} */
  const group = (title, places, marked, kind) =>
    h(
      "div",
      { class: kind, role: "group", "aria-label": title },
      h("b", { "aria-hidden": true }, title),
      places.map((place) => link(place, marked)),
    );

  /** @param {string} note It stands in for the games until they are known. */
  const draw = (note) =>
    render(
      menu,
      h("div", { class: "general" }, group("Hexfleet", sitePlaces(), true), group("Club", clubPlaces(), true)),
      rulesets?.map((each) => group(each.title, gamePlaces(each), each.id === current, "game")) ?? mutedText(note),
    );

  /** @param {ToggleEvent} event */
  async function fill({ newState }) {
    if (newState !== "open") return;
    draw("Loading the games…");
    try {
      rulesets = await allRulesets();
      draw("");
    } catch (error) {
      draw(/** @type {Error} */ (error).message);
    }
  }

  const label = [compact ? icon() : h("span", {}, "All pages"), h("i")];
  const look = { class: "quiet site-menu", "aria-label": "All pages", title: "All pages", popovertarget: "site-menu" };
  // The arrows and other keys of a board must not act behind the open menu.
  menu.addEventListener("keydown", (event) => event.stopPropagation());
  menu.addEventListener("focusout", ({ relatedTarget: to }) => {
    if (to instanceof Node && !menu.parentElement?.contains(to)) menu.hidePopover();
  });
  return [button(label, () => {}, look), menu];
}
