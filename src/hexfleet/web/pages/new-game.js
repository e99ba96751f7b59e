// The new-game page: who sits where, and under which options.

import { ApiError, rulesetCard, rulesetModule } from "../lib/api.js";
import { checkbox, field, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { readText } from "../lib/files.js";
import { startGame } from "../lib/my-games.js";
import { titled } from "../lib/words.js";
import { pageFrame } from "./frame.js";

/** @param {string[]} path */
export async function show(path) {
  const ruleset = await rulesetCard(path[0]);
  const scenario = ruleset.scenarios.find(({ id }) => id === path.join("/"));
  if (!scenario) throw new ApiError(`${ruleset.title} has no scenario '${path.join("/")}'.`, 404);
  const module = await rulesetModule(ruleset.id);
  const setUp = await module.setUp?.(scenario);

  const players = Object.fromEntries(scenario.seats.map((seat, number) => [seat, number ? "captain" : ""]));
  const who = { "": "A person", ...Object.fromEntries(ruleset.bots.map((bot) => [bot, `${titled(bot)} bot`])) };
  /** @type {Record<string, unknown>} */
  const rules = {};
  const houseRules = h("input", { type: "file", accept: ".toml,.txt" });
  const problem = h("p", { class: "problem", role: "alert" });
  const start = h("button", { class: "button primary" }, "Start the game");

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    start.disabled = true;
    try {
      const [file] = houseRules.files ?? [];
      await startGame({
        scenario: scenario?.id,
        bots: Object.fromEntries(Object.entries(players).filter(([, bot]) => bot)),
        rules,
        house_rules: file ? await readText(file) : "",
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
        scenario.options.map((rule) => option(rule, (value) => (rules[rule.key] = value))),
        field("House rules", houseRules, "A file that changes any rule value by its key."),
      ),
      h("div", { class: "actions" }, problem, start),
    ),
  );
}

/**
 * @param {import("../types.js").Rule} rule
 * @param {(value: unknown) => unknown} change
 */
function option(rule, change) {
  if (typeof rule.value === "boolean") return field(rule.option, checkbox(rule.value, change), rule.help);
  if (rule.choices) return field(rule.option, select(rule.choices, String(rule.value), change), rule.help);
  const number = typeof rule.value === "number";
  const limits = { min: rule.min ?? 0, max: rule.max, step: "any", required: true };
  const input = h("input", { type: number ? "number" : "text", ...(number ? limits : {}), value: rule.value });
  input.addEventListener("input", () => change(input.value));
  return field(rule.option, input, rule.help);
}
