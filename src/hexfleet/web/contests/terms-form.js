// The form that posts a table or a league: the new-game page's choices, under a choice of scenario.

import { replaceAddress } from "../lib/address.js";
import { api, rulesetModule } from "../lib/api.js";
import { checkField, selectField } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { Kept } from "../lib/drafts.js";
import { Problem } from "../lib/problems.js";
import { Latest } from "../lib/replies.js";
import { allRulesets } from "../lib/rulesets.js";
import { clockChoice } from "../pages/clock-choice.js";
import { GameChoice } from "../pages/game-choice.js";
import { panel, sendAsPlayer } from "./frame.js";
import { limitsForm } from "./limits-form.js";

/** @typedef {import("../pages/scenario-cards.js").Card} Card */

/**
 * @typedef {object} Purpose
 * @property {(scenario: Card) => boolean} takes
 * @property {HTMLElement} element Its own part of the form.
 * @property {(scenario: Card, ruleset: import("../types.js").RulesetCard) => void} onscenario
 * @property {HTMLElement} submit
 * @property {(terms: object) => Promise<unknown>} post
 */

/** @param {Purpose} purpose */
export async function termsForm(purpose) {
  /** @type {[import("../types.js").RulesetCard[], Card[]]} */
  const [rulesets, saved] = await Promise.all([allRulesets(), api("/scenarios")]);
  const cards = [
    ...rulesets.flatMap(({ id, scenarios }) => scenarios.map((each) => /** @type {Card} */ ({ ...each, ruleset: id }))),
    ...saved.filter((each) => !each.problem),
  ].filter(purpose.takes);
  const named = new URLSearchParams(location.search).get("scenario") ?? "";
  let scenario = cards.find(({ id }) => id === named) ?? cards.find(({ ruleset }) => ruleset === named) ?? cards[0];
  const [picker, setUp, options] = [h("section", { class: "card" }), h("div"), h("div")];
  const [clock, ratedDraft] = [clockChoice(Kept.forVisit("clock")), Kept.forVisit("rated")];
  const [problem, opening] = [new Problem(), new Latest()];
  /** @type {Awaited<ReturnType<typeof open>>} */
  let opened;

  /** @param {Card} card */
  async function open(card) {
    const draftOf = (/** @type {string} */ part) => Kept.forVisit(`${card.id}.${part}`);
    const choice = await new GameChoice(card, draftOf).open(await rulesetModule(card.ruleset));
    const totals = choice.preview.forces.map(({ ships }) => ships.reduce((sum, { points }) => sum + points, 0));
    const limits = await limitsForm(card.ruleset, draftOf("fleets"), Math.max(0, ...totals), drawChoices);
    return { choice, limits, own: choice.setUp, setUpCard: h("section", { class: "card" }, choice.setUp?.element) };
  }

  function drawChoices() {
    const { choice, limits, own, setUpCard } = opened;
    // With fleets to be brought, the scenario's own ships are neither chosen nor shown.
    choice.setUp = limits.isOn() ? null : own;
    setUpCard.hidden = !choice.setUp;
    setUp.classList.toggle("own-fleets", limits.isOn());
  }

  /** @param {Card} card */
  function choose(card) {
    scenario = card;
    const address = new URL(location.href);
    address.searchParams.set("scenario", card.id);
    replaceAddress(address);
    const games = rulesets.filter(({ id }) => cards.some(({ ruleset }) => ruleset === id));
    const titles = cards
      .filter(({ ruleset }) => ruleset === card.ruleset)
      .map(({ id, title }) => [id, id.includes("/saved/") ? `Yours: ${title}` : title]);
    /** @type {(key: "id" | "ruleset") => (value: string) => unknown} */
    const by = (key) => (value) => choose(cards.find((each) => each[key] === value) ?? card);
    render(
      picker,
      h("h2", {}, "What to play"),
      selectField("Game", Object.fromEntries(games.map(({ id, title }) => [id, title])), card.ruleset, by("ruleset")),
      selectField("Scenario", Object.fromEntries(titles), card.id, by("id")),
      h("p", { class: "muted" }, card.summary),
      checkField("Rated", ratedDraft.read() ?? true, (on) => ratedDraft.write(on), {
        help: "The result changes the players' ratings. A game with a bot counts only in an unchanged scenario of ours.",
      }),
    );
    purpose.onscenario(card, games.find(({ id }) => id === card.ruleset) ?? games[0]);
    return opening.ask(
      () => open(card),
      (found) => {
        opened = found;
        const { choice, limits, setUpCard } = found;
        // Not merged with the last scenario's, whose controls belong to another choice.
        setUp.replaceChildren(limits.element, setUpCard, choice.summary);
        options.replaceChildren(panel("Options", choice.houseRules, choice.options));
        drawChoices();
      },
      problem.show,
    );
  }

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    sendAsPlayer(async () => {
      await opening.settled();
      if (opened?.choice.scenario !== scenario) throw new Error("This scenario could not be opened. Choose another.");
      const [terms, fleets] = [await opened.choice.checkedBody(), opened.limits.body()];
      await purpose.post({ ...terms, ...clock.body(), fleets, rated: ratedDraft.read() ?? true });
    }, problem);
  }

  await choose(scenario);
  return problem.watch(
    h(
      "form",
      { class: "new-game", onsubmit: submit },
      h("div", {}, picker, purpose.element, clock.element),
      h("div", {}, setUp, options),
      h("div", { class: "actions" }, problem.element, purpose.submit),
    ),
  );
}
