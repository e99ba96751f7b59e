// The choice of a hex game, at the top of the generator's page and a new tour's.

import { h } from "../lib/dom.js";
import { allRulesets } from "../lib/rulesets.js";

/** @type {(page: string, current: string) => Promise<HTMLElement>} */
export async function gameLinks(page, current) {
  const rulesets = await allRulesets();
  const links = rulesets
    .filter(({ has_missions }) => has_missions)
    .map(({ id, title }) =>
      h("a", { class: "button", href: `/${page}/${id}`, "aria-current": id === current ? "page" : null }, title),
    );
  return h("nav", { class: "row game-links", "aria-label": "Game" }, links);
}
