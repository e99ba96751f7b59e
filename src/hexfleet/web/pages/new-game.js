// The new-game page: who sits where, and under which options.

import { editAddress } from "../builder/cards.js";
import { ruleField } from "../builder/fields.js";
import { api, rulesetCard, rulesetModule } from "../lib/api.js";
import { field, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { startGame } from "../lib/my-games.js";
import { titled } from "../lib/words.js";
import { houseRulesPicker } from "../rules/picker.js";
import { pageFrame } from "./frame.js";

/** @param {string[]} path */
export async function show(path) {
  const ruleset = await rulesetCard(path[0]);
  /** @type {import("../builder/cards.js").Card} */
  const scenario = await api(`/scenarios/${path.map(encodeURIComponent).join("/")}`);
  const [module, houseRules] = await Promise.all([rulesetModule(ruleset.id), houseRulesPicker(ruleset.id)]);
  // A user's scenario is changed in the builder, and not here.
  const own = path[1] === "saved";
  const setUp = own ? await termsOf(scenario) : await module.setUp?.(scenario);

  const players = Object.fromEntries(scenario.seats.map((seat, number) => [seat, number ? "captain" : ""]));
  const who = { "": "A person", ...Object.fromEntries(ruleset.bots.map((bot) => [bot, `${titled(bot)} bot`])) };
  /** @type {Record<string, unknown>} */
  const rules = {};
  const problem = h("p", { class: "problem", role: "alert" });
  const edit = h("a", { class: "button", href: editAddress(scenario.id) }, own ? "Edit" : "Open in the builder");
  const start = h("button", { class: "button primary" }, "Start the game");

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    start.disabled = true;
    try {
      await startGame({
        scenario: scenario.id,
        bots: Object.fromEntries(Object.entries(players).filter(([, bot]) => bot)),
        rules: { ...rules, ...houseRules.rules() },
        extras: (await setUp?.extras()) ?? {},
      });
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
    } finally {
      start.disabled = false;
    }
  }

  const seats = scenario.seats.map((seat) =>
    field(
      h("b", {}, module.seatBadge?.(seat), seat),
      select(who, players[seat], (bot) => (players[seat] = bot)),
    ),
  );
  pageFrame(ruleset.title, ruleset.credit).append(
    h("h1", {}, scenario.title),
    h("p", { class: "lead" }, scenario.summary),
    h(
      "form",
      { class: "new-game", onsubmit: submit },
      h(
        "div",
        {},
        h(
          "section",
          { class: "card" },
          h("h2", {}, "Seats"),
          seats,
          h("small", {}, "Several people can share this screen. In the game's menu each seat also has a link."),
        ),
        setUp && h("section", { class: "card" }, setUp.element),
      ),
      h(
        "section",
        { class: "card" },
        h("h2", {}, "Options"),
        scenario.options.map((rule) => ruleField(rule, (value) => (rules[rule.key] = value))),
        scenario.house_rules && h("p", { class: "tip" }, `It brings its own house rules: ${scenario.house_rules}.`),
        houseRules.element,
      ),
      h("div", { class: "actions" }, problem, edit, start),
    ),
  );
}

/**
 * How a user's scenario is won.
 * @param {import("../types.js").ScenarioCard} scenario
 * @returns {Promise<import("../types.js").SetUp | null>}
 */
async function termsOf({ id }) {
  const { draft } = await api("/builder/open", { body: { scenario: id } });
  /** @type {import("../builder/bench.js").Review} */
  const { victory } = await api("/builder/review", { body: { draft } });
  const lines = victory.map((line) => h("p", {}, line));
  return lines.length ? { element: h("div", {}, h("h2", {}, "Victory"), lines), extras: () => ({}) } : null;
}
