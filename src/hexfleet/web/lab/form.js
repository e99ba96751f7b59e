// Setting up a run: the match-up, the question, and how long to play.

import { replaceAddress } from "../lib/address.js";
import { api, rulesetModule } from "../lib/api.js";
import { checkbox, field, mutedText, select } from "../lib/controls.js";
import { h, render, set } from "../lib/dom.js";
import { Kept } from "../lib/drafts.js";
import { Problem } from "../lib/problems.js";
import { Latest } from "../lib/replies.js";
import { create, leave, send } from "../lib/sending.js";
import { titled } from "../lib/words.js";
import { GameChoice } from "../pages/game-choice.js";
import { Question } from "./question.js";
import { runList } from "./runs.js";

/** @typedef {import("../types.js").RulesetCard} RulesetCard */
/** @typedef {import("../types.js").ScenarioCard & {ruleset?: string, problem?: string}} Card */

/** @type {(title: string, ...children: import("../lib/dom.js").Child[]) => HTMLElement} */
const card = (title, ...children) => h("section", { class: "card" }, h("h2", {}, title), ...children);

/** @param {HTMLElement} main */
export async function showForm(main) {
  /** @type {[RulesetCard[], Card[], HTMLElement]} */
  const [rulesets, saved, runs] = await Promise.all([api("/rulesets"), api("/scenarios"), runList()]);
  const offered = rulesets.map((ruleset) => ({
    ruleset,
    cards: /** @type {Card[]} */ ([...ruleset.scenarios, ...saved.filter((each) => each.ruleset === ruleset.id)]),
  }));
  const menu = h(
    "select",
    {},
    offered.map(({ ruleset, cards }) =>
      h(
        "optgroup",
        { label: ruleset.title },
        cards.map(({ id, title, ruleset: mine }) => h("option", { value: id }, title, mine && " (yours)")),
      ),
    ),
  );
  const art = h("div", { class: "art", "aria-hidden": true });
  const about = h("div");
  const details = h("div");
  const summary = h("div");
  const question = new Question((keys) => {
    if (!matchUp) return;
    const why = "The question varies this, so the value here is not used.";
    matchUp.choice.overruled = Object.fromEntries(keys.map((key) => [key, why]));
    matchUp.choice.draw();
  });
  const length = lengthCard();
  const problem = new Problem();
  const start = h("button", { class: "button primary" }, "Start the run");
  const [choices, keyLists] = [new Latest(), new Latest()];
  /** @type {Awaited<ReturnType<typeof sidesOf>> | undefined} Of the scenario on show. */
  let matchUp;

  function choose() {
    const id = menu.value;
    const { ruleset, cards } = offered.find((each) => each.cards.some((c) => c.id === id)) ?? offered[0];
    const scenario = cards.find((each) => each.id === id) ?? cards[0];
    /** @param {GameChoice} choice */
    const askKeys = (choice) => {
      // If the choice is refused, the question still starts from the scenario's own values.
      const keys = async () =>
        api("/lab/keys", { body: choice.preview.problem ? { scenario: id } : await choice.body() });
      return keyLists.ask(keys, (rules) => question.offer(rules, scenario.seats, ruleset.id), problem.show);
    };
    const load = async () => {
      const module = await rulesetModule(ruleset.id);
      return { module, sides: scenario.problem ? undefined : await sidesOf(ruleset, scenario, module) };
    };
    matchUp = undefined;
    keyLists.drop();
    problem.show(scenario.problem ?? "");
    return choices.ask(
      load,
      async ({ module, sides }) => {
        matchUp = sides;
        render(art, module.art?.());
        render(about, mutedText(scenario.summary));
        details.replaceChildren(...(sides?.cards ?? []));
        summary.replaceChildren(sides?.choice.summary ?? "");
        if (sides) {
          sides.choice.onPreview = () => matchUp === sides && askKeys(sides.choice);
          await askKeys(sides.choice);
        }
        details.dataset.scenario = id;
      },
      problem.show,
    );
  }

  async function begin() {
    await choices.settled();
    if (!matchUp) await choose();
    // The error is on show already.
    if (!matchUp) return;
    const played = await matchUp.body();
    await keyLists.settled();
    const run = await create("/lab/runs", { ...played, ...question.body(), ...length.body() });
    leave(`/lab/${run.id}`);
  }

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    send(begin, problem);
  }

  // A browser cannot point at a faulty field that is folded away.
  details.addEventListener(
    "invalid",
    ({ target }) => /** @type {Element} */ (target).closest("details")?.setAttribute("open", ""),
    true,
  );

  const address = new URL(location.href);
  const asked = address.searchParams.get("scenario");
  const first = offered.find(({ ruleset }) => ruleset.id === asked)?.cards[0]?.id;
  if (asked) menu.value = first ?? asked;
  const missing = !menu.value;
  if (missing) menu.selectedIndex = 0;
  menu.addEventListener("change", () => {
    address.searchParams.set("scenario", menu.value);
    replaceAddress(address);
    choose();
  });
  main.append(
    h(
      "header",
      { class: "lab-hero" },
      h(
        "div",
        {},
        h("h1", {}, "Is it fair?"),
        h(
          "p",
          { class: "lead" },
          "Bots play your scenario hundreds of times, by the real rules, and tell you who wins.",
        ),
      ),
      art,
    ),
    problem.watch(
      h(
        "form",
        { class: "new-game lab-form", onsubmit: submit },
        h("div", {}, card("Scenario", field("Scenario", menu), about), details),
        h("div", {}, card("Question", question.element), length.element, summary),
        h("div", { class: "actions" }, problem.element, start),
      ),
    ),
    runs,
  );
  await choose();
  if (missing) problem.show(`There is no scenario '${asked}'. It may have been deleted, so choose another.`);
}

/**
 * The bots, fleets and rules of one scenario.
 * @param {RulesetCard} ruleset
 * @param {Card} scenario
 * @param {import("../types.js").RulesetModule} module
 */
async function sidesOf(ruleset, scenario, module) {
  /** @param {string} part */
  const draftOf = (part) => Kept.forVisit(`${scenario.id} ${part}`);
  const draft = draftOf("sides");
  const kept = draft.read() ?? { budget: "", bots: [], rotate: true, fleets: [] };
  /** @type {(values: string[]) => Record<string, string>} */
  const bySeat = (values) =>
    Object.fromEntries(scenario.seats.flatMap((s, n) => (values[n]?.trim() ? [[s, values[n].trim()]] : [])));
  const choice = new GameChoice(scenario, draftOf);
  choice.fleets = bySeat(kept.fleets);
  await choice.open(module);
  const keep = () =>
    draft.write({
      budget: budget.value,
      bots: bots.map(({ value }) => value),
      rotate: rotate.checked,
      fleets: typed.map(({ value }) => value),
    });
  const names = Object.fromEntries(ruleset.bots.map((bot) => [bot, `${titled(bot)} bot`]));
  const budget = h("input", { type: "number", min: 1, placeholder: "Default", value: kept.budget });
  const effort = field("Admiral's budget", budget, "How much it searches. A smaller budget plays faster, and worse.");
  const showEffort = () => (effort.hidden = bots.every(({ value }) => value !== "admiral"));
  /** @type {HTMLSelectElement[]} */
  const bots = scenario.seats.map((_, n) => select(names, kept.bots[n] ?? "captain", showEffort));
  showEffort();
  const rotate = checkbox(kept.rotate, () => {});
  const oninput = () => {
    choice.fleets = bySeat(typed.map(({ value }) => value));
    choice.refresh();
  };
  /** @type {HTMLInputElement[]} */
  const typed = scenario.seats.map((_, n) =>
    h("input", { type: "text", placeholder: "The scenario's own", value: kept.fleets[n], oninput }),
  );
  const cards = [
    card(
      "Bots",
      scenario.seats.map((seat, n) => field(h("b", {}, module.seatBadge?.(seat), seat), bots[n])),
      effort,
      field("Rotate the bots through the seats", rotate, "So that a strong bot is not mistaken for a strong seat."),
    ),
    h(
      "section",
      { class: "card" },
      choice.setUp?.element ?? h("h2", {}, "Fleets"),
      h(
        "details",
        { open: kept.fleets.some(Boolean) },
        h("summary", {}, "Type a fleet"),
        mutedText(
          "Designs or units with their counts, as in “2 Name, Other name”. They replace any other choice for that side.",
        ),
        scenario.seats.map((seat, n) => field(`Ships of ${seat}`, typed[n])),
      ),
    ),
    card(
      "Rules",
      choice.houseRules,
      h("details", { open: choice.hasOwnOptions }, h("summary", {}, "Options"), choice.options),
    ),
  ];
  for (const each of cards) set(each, { oninput: keep, onchange: keep });
  const body = async () => {
    const chosen = bots.map(({ value }) => (value === "admiral" && budget.value ? `${value}:${budget.value}` : value));
    return { ...(await choice.checkedBody()), bots: rotate.checked ? chosen : bySeat(chosen) };
  };
  return { cards, choice, body };
}

function lengthCard() {
  const draft = Kept.forVisit("length");
  const kept = draft.read() ?? { mode: "games", games: 100, precision: 5, seed: "" };
  const games = h("input", { type: "number", min: 1, max: 10_000_000, value: kept.games, required: true });
  // A browser's number box drops a comma, so that 2,5 would be 25.
  const precision = h("input", {
    type: "text",
    inputmode: "decimal",
    pattern: "[0-4]?[0-9]([.,][0-9]+)?",
    title: "A number of points below 50, such as 2.5.",
    value: kept.precision,
    required: true,
  });
  const seed = h("input", {
    type: "number",
    min: 0,
    max: Number.MAX_SAFE_INTEGER,
    placeholder: "Any",
    value: kept.seed,
  });
  const asked = h("div");
  const fields = {
    games: field("Games", games, "For each value. 100 games place a win rate within about 10 points; 400, within 5."),
    precision: field("Within ± points", precision, "Play stops when every win rate is known this closely."),
  };
  const show = () => render(asked, mode.value === "games" ? fields.games : fields.precision);
  const mode = select({ games: "A number of games", precision: "A precision" }, kept.mode, show);
  const oninput = () =>
    draft.write({ mode: mode.value, games: games.value, precision: precision.value, seed: seed.value });
  show();
  const element = card(
    "Length",
    field("Stop at", mode),
    asked,
    field("Seed", seed, "The same seed gives the same results."),
  );
  return {
    element: set(element, { oninput }),
    body: () => ({
      ...(mode.value === "games"
        ? { games: games.valueAsNumber }
        : { precision: Number(precision.value.replace(",", ".")) / 100 }),
      ...(seed.value ? { seed: seed.valueAsNumber } : {}),
    }),
  };
}
