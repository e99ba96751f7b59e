// The home page: games to go on with, and games to start.

import { builderCards } from "../builder/cards.js";
import { api, rulesetModule } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { startGame } from "../lib/my-games.js";
import { pageFrame } from "./frame.js";
import { savedGames } from "./saved-games.js";

export async function show() {
  /** @type {[import("../types.js").RulesetCard[], import("../builder/cards.js").Card[]]} */
  const [rulesets, own] = await Promise.all([api("/rulesets"), api("/scenarios")]);
  const saved = await savedGames();
  const picker = h("input", { type: "file", accept: ".json,application/json", hidden: true, "aria-label": "Record" });
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (file) await startGame(file).finally(() => (picker.value = ""));
  });
  pageFrame("").append(
    h(
      "div",
      { class: "hero" },
      h("h1", {}, "Tabletop space wargames, with the rules enforced"),
      h("p", {}, "Play against bots or friends, with exact odds and no bookkeeping. Every move is saved."),
      button("Import a game", () => picker.click()),
      picker,
    ),
    saved,
    ...rulesets.map((ruleset) => rulesetPanel(ruleset, own)),
  );
}

/**
 * @param {import("../types.js").RulesetCard} ruleset
 * @param {import("../builder/cards.js").Card[]} own The saved scenarios.
 */
function rulesetPanel(ruleset, own) {
  const art = h("div", { class: "art", "aria-hidden": true });
  // The picture needs the game's whole client, so the page does not wait for it.
  rulesetModule(ruleset.id).then(
    (module) => art.append(module.art?.() ?? ""),
    () => {},
  );
  /** @type {(href: string, title: string, tag: string, summary: string) => HTMLElement} */
  const card = (href, title, tag, summary) =>
    h("a", { class: "card", href }, h("h3", {}, title), h("span", { class: "badge" }, tag), h("p", {}, summary));
  return h(
    "section",
    { class: "ruleset" },
    h(
      "header",
      {},
      h(
        "div",
        {},
        h("h2", {}, ruleset.title),
        h("p", {}, ruleset.summary),
        h("p", {}, h("a", { href: `/manual/${ruleset.id}` }, `Read the rules of ${ruleset.title}`)),
        h("small", {}, ruleset.credit),
      ),
      art,
    ),
    h(
      "div",
      { class: "cards" },
      ruleset.scenarios.map((s) => card(`/new/${s.id}`, s.title, `${s.seats.length} seats`, s.summary)),
      builderCards(ruleset.id, own),
      ruleset.pages.map((page) => card(`/tools/${ruleset.id}/${page.id}`, page.title, "Tool", page.summary)),
      card(`/rules/${ruleset.id}`, "House rules", "Tool", "Change any rule value, or type in the ones from your book."),
    ),
  );
}
