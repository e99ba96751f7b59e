// A scenario as a card, and its address in the builder.

import { api } from "../lib/api.js";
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

/** @type {(ruleset: string) => Promise<Card[]>} */
export const savedScenarios = async (ruleset) =>
  (await api("/scenarios")).filter((/** @type {Card} */ each) => each.ruleset === ruleset);

/** @param {string} id A scenario's. */
export const editAddress = (id) => `/build/${id.split("/")[0]}?from=${encodeURIComponent(id)}`;

/** The query that passes from the catalogue to the new-game page, which then seats people and no bots. */
export const WITH_A_FRIEND = "?with=friend";

export const withAFriend = () => new URLSearchParams(location.search).get("with") === "friend";
