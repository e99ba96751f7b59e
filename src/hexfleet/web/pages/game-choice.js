// A game's options, house rules and set-up, and the server's preview of it. Shared by the new-game page and the lab.

import { differenceTable } from "../editors/rules/differences.js";
import { inventionList } from "../editors/rules/inventions.js";
import { optionField } from "../editors/rules/options.js";
import { houseRulesPicker } from "../editors/rules/picker.js";
import { api } from "../lib/api.js";
import { bullets } from "../lib/controls.js";
import { h, render, stylesheet } from "../lib/dom.js";
import { Latest } from "../lib/replies.js";
import { onReturn } from "../lib/tab-return.js";
import { counted } from "../lib/words.js";

/** @typedef {import("../types.js").Draft} Draft */
/** @typedef {{name: string, ships: {design: string, count: number, points: number}[]}} Force */
/**
 * @typedef {object} Preview From `server/play/preview.py`.
 * @property {import("../editors/rules/options.js").Option[]} options
 * @property {import("../editors/rules/differences.js").Difference[]} house_rules
 * @property {import("../editors/rules/inventions.js").Described[]} inventions
 * @property {string[]} victory
 * @property {Force[]} forces
 * @property {string[]} damage
 * @property {string[]} advice
 * @property {string} problem
 */

const ASK_AFTER_MILLISECONDS = 150;

/** @param {number} points */
const figure = (points) => points.toLocaleString("en", { maximumFractionDigits: 2 });

export class GameChoice {
  options = h("div", { class: "options" });
  houseRules = h("div");
  /** The ships and the terms of victory. */
  summary = h("section", { class: "card game-summary", "aria-label": "The game as chosen" });
  /** @type {import("../types.js").SetUp | null | undefined} The game's own part of the page. */
  setUp;
  /** @type {Preview} */
  preview = {
    options: [],
    house_rules: [],
    inventions: [],
    victory: [],
    forces: [],
    damage: [],
    advice: [],
    problem: "",
  };
  /** @type {Record<string, string>} Lists of designs, by seat. */
  fleets = {};
  /** @type {Record<string, string>} By key, why an option's value will not be used. */
  overruled = {};
  /** Called with each new preview. */
  onPreview = () => {};
  /** @type {Awaited<ReturnType<typeof houseRulesPicker>> | undefined} */
  #picker;
  #previews = new Latest({ delay: ASK_AFTER_MILLISECONDS });
  #draft;
  /** @type {Record<string, unknown>} The options that the player has set. They lie over any house rules. */
  #own;
  #open = false;

  /**
   * @param {import("../types.js").ScenarioCard & {house_rules?: string}} scenario
   * @param {(part: string) => Draft} draftOf
   */
  constructor(scenario, draftOf) {
    this.scenario = scenario;
    this.draftOf = draftOf;
    this.#draft = draftOf("options");
    this.#own = this.#draft.read() ?? {};
  }

  /** @param {import("../types.js").RulesetModule} module */
  async open(module) {
    const [ruleset, folder] = this.scenario.id.split("/");
    const kept = this.draftOf("set-up");
    // A set-up writes its draft at each change, so a write is the cue to preview again.
    /** @type {Draft} */
    const draft = { read: () => kept.read(), write: (choices) => [kept.write(choices), this.#open && this.refresh()] };
    [this.setUp, this.#picker] = await Promise.all([
      // A user's scenario is changed in the builder, but it too can take other fleets.
      (folder === "saved" ? module.fleetSetUp : module.setUp)?.(this.scenario, draft),
      houseRulesPicker(ruleset, { draft: this.draftOf("house rules"), onchange: () => this.#rulesChanged() }),
      stylesheet("/static/editors/rules/differences.css"),
    ]);
    this.#open = true;
    if (folder === "saved") onReturn(() => this.summary.isConnected && this.refresh());
    await this.#rulesChanged();
    return this;
  }

  get hasOwnOptions() {
    return Object.keys(this.#own).length > 0;
  }

  /** As `POST /games` and the lab take it. */
  async body() {
    const [set, extras] = await Promise.all([this.#picker?.chosen(), this.setUp?.extras()]);
    return {
      scenario: this.scenario.id,
      extras: extras ?? {},
      ...(set && { rule_set: { name: set.name.slice(0, 120), rules: set.rules } }),
      rules: this.#own,
      ...(Object.keys(this.fleets).length > 0 && { fleets: this.fleets }),
    };
  }

  /** The same, for a press that starts a game. It throws if the preview finds a problem. */
  async checkedBody() {
    await this.refresh();
    if (this.preview.problem) throw new Error(this.preview.problem);
    return this.body();
  }

  refresh() {
    /** @param {Preview} preview */
    const take = (preview) => {
      this.preview = preview;
      this.draw();
      this.onPreview();
    };
    return this.#previews.ask(
      async () => api("/preview", { body: await this.body() }),
      take,
      ({ message }) => take({ ...this.preview, inventions: [], victory: [], forces: [], advice: [], problem: message }),
    );
  }

  async #rulesChanged() {
    const tell = async () => this.setUp?.underRules?.({ ...(await this.#picker?.chosen())?.rules, ...this.#own });
    await Promise.all([this.refresh(), tell()]);
  }

  draw() {
    const { options, house_rules: changes, inventions, victory, forces, advice, problem } = this.preview;
    const fields = options.map((option) => {
      const { key } = option.rule;
      /** @param {unknown} value */
      const change = (value) => {
        this.#own = { ...this.#own, [key]: value };
        if (value === undefined) {
          delete this.#own[key];
          option.rule.value = option.usual;
        }
        this.#draft.write(this.#own);
        option.fault = "";
        this.draw();
        this.#rulesChanged();
      };
      return optionField(option, this.#own[key], change, this.overruled[key]);
    });
    render(this.options, fields);
    const carried = this.scenario.house_rules;
    render(
      this.houseRules,
      carried && h("p", { class: "tip" }, `The scenario has its own copy of the house rules “${carried}”.`),
      this.#picker?.element,
      inventions.length > 0 && [h("h3", {}, "Invented rules in force"), inventionList(inventions)],
      changes.length > 0 &&
        h(
          "details",
          { class: "differences" },
          h("summary", {}, `House rules also change ${counted(changes.length, "other value")}`),
          differenceTable("", changes),
        ),
    );
    this.summary.hidden = !(problem || victory.length || forces.length || advice.length);
    render(
      this.summary,
      problem && h("p", { class: "problem", role: "status" }, `This game cannot start. ${problem}`),
      advice.map((line) => h("p", { class: "tip" }, line)),
      forces.length > 0 && [h("h2", {}, "Forces"), h("dl", { class: "forces" }, forces.map(forceLines))],
      damageFold(this.preview.damage),
      victory.length > 0 && [h("h2", {}, "Victory"), bullets(victory, { class: "victory" })],
    );
  }
}

/** @param {string[]} lines One for each ship. */
function damageFold(lines) {
  const summary = h("summary", {}, `${counted(lines.length, "ship")} will start damaged`);
  return lines.length > 0 && h("details", { class: "starting-damage" }, summary, bullets(lines));
}

/** @param {Force} force */
export function forceLines({ name, ships }) {
  const total = ships.reduce((sum, { points }) => sum + points, 0);
  const listed = ships.map(({ design, count, points }) =>
    count > 1
      ? `${count}\u00a0×\u00a0${design} (${figure(points / count)}\u00a0each)`
      : `${design} (${figure(points)})`,
  );
  const price = `${figure(total)} ${total === 1 ? "point" : "points"}`;
  return [h("dt", {}, h("span", {}, name), h("span", {}, price)), h("dd", {}, listed.join(", ") || "No ships")];
}
