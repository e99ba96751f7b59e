// The user's own scenarios, and the way into the builder, as cards for the home page.

import { h } from "../lib/dom.js";

/** @typedef {import("../types.js").ScenarioCard & {ruleset: string, house_rules: string, problem: string}} Card */

/** @type {(href: string, title: string, tag: string, summary: string, own?: boolean) => HTMLElement} */
export const card = (href, title, tag, summary, own) =>
  h(
    "a",
    { class: "card", href },
    h("h3", {}, title),
    h("span", { class: own ? "badge hot" : "badge" }, tag),
    h("p", {}, summary),
  );

/** @param {string} id A scenario's. */
export const editAddress = (id) => `/build/${id.split("/")[0]}?from=${encodeURIComponent(id)}`;

/**
 * @param {string} ruleset
 * @param {Card[]} saved Of every ruleset.
 */
export const builderCards = (ruleset, saved) => [
  ...saved
    .filter((each) => each.ruleset === ruleset)
    .map(({ id, title, seats, summary, problem }) =>
      problem
        ? card(editAddress(id), title, "Yours: needs mending", problem, true)
        : card(`/new/${id}`, title, `Yours: ${seats.length} seats`, summary, true),
    ),
  card(
    `/build/${ruleset}`,
    "Scenario builder",
    "Tool",
    "Set up a game of your own, from nothing or from one of these.",
  ),
];
