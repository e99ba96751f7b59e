// Every page that the navigation leads to, and which of them is open.

import { isHost } from "../lib/host-key.js";
import { me } from "../lib/player.js";

/** @typedef {import("../types.js").RulesetCard} RulesetCard */
/** @typedef {{name: string, href: string, about?: string}} Place */

/** @type {Record<string, string>} A page that has no link of its own is marked by the link that leads to it. */
const REACHED_FROM = { new: "scenarios", games: "", tours: "tour" };

/** @returns {Place[]} */
export const sitePlaces = () => [
  { name: "Home", href: "/" },
  { name: "Scenarios", href: "/scenarios" },
  { name: "Workshop", href: "/workshop" },
  { name: "Balance lab", href: "/lab" },
];

/** @returns {Place[]} */
export const clubPlaces = () => [
  { name: me() ? "Me" : "Join", href: "/club" },
  { name: "Tables", href: "/tables" },
  { name: "Leagues", href: "/leagues" },
  { name: "Ratings", href: "/ratings" },
  ...(isHost() || me()?.id === "host" ? [{ name: "Host", href: "/host" }] : []),
];

/** @type {(ruleset: RulesetCard) => Place[]} */
export function gamePlaces({ id, title, has_missions, has_workshop, pages }) {
  /** @type {(name: string, href: string, about: string, offered?: boolean) => Place[]} */
  const place = (name, href, about, offered = true) => (offered ? [{ name, href, about }] : []);
  return [
    place("Scenarios", `/scenarios#${id}`, `Every scenario of ${title}.`),
    place("Quick battle", `/generate/${id}`, "A fair battle of any size, made for you.", has_missions),
    place("Tour", `/tour/${id}`, "Take one squadron through a run of missions.", has_missions),
    place("Manual", `/manual/${id}`, `Read the rules of ${title}.`),
    pages.map((page) => ({ name: page.title, href: `/tools/${id}/${page.id}`, about: page.summary })),
    place("Builder", `/build/${id}`, "Set up a scenario of your own."),
    place("House rules", `/rules/${id}`, "Change any rule value, or type in the ones from your book."),
    place("Workshop", `/workshop/${id}`, "Invent an ability or a weapon, and learn what it should cost.", has_workshop),
    place("Lab", `/lab?scenario=${id}`, "Have bots play a scenario many times, and see who wins."),
  ].flat();
}

/**
 * The `aria-current` of a link: "page" on its own page, "true" on a page under it, and null elsewhere.
 * @param {string} href
 */
export function currentMark(href) {
  const [path] = href.split(/[?#]/);
  const [, section, , part] = path.split("/");
  const [, open, , openPart] = location.pathname.split("/");
  if (path === location.pathname) return "page";
  return section === (REACHED_FROM[open] ?? open) && (!part || part === openPart) ? "true" : null;
}
