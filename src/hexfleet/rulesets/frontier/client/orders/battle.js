// Fighting a battle round by round, or to the end under a standing order.

import { actions, button, checkbox, field, histogram, select } from "/static/lib/controls.js";
import { diceRow } from "/static/lib/dice.js";
import { h } from "/static/lib/dom.js";
import { list, percent, titled } from "/static/lib/words.js";
import { dieText, plus, spread, tally, total } from "../pieces.js";
import { chanceText } from "./moving.js";
import { Orders } from "./orders.js";
import { picker } from "./picker.js";

/** @typedef {import("../pieces.js").Force} Force */
/** @typedef {import("/static/lib/dom.js").Child} Child */

/** The player's last choices, kept from battle to battle. */
const standing = { below: 25, ask: false, wholeTurn: false };

/**
 * Both sides, and the dice of the last round.
 * @param {import("./orders.js").Scene} scene
 */
export function battleSummary({ view, pieces, recent }) {
  const { battle, forces, command } = view.world;
  const sides = ["attacker", "defender"].map((role) => {
    const force = pieces.only(
      forces[battle.system],
      (p) => command[p.flag] === battle[role].command && (role === "defender" || p.attack),
    );
    const factions = [...new Set(Object.keys(force).map((key) => titled(pieces.of(key).flag)))];
    return h("div", {}, h("small", {}, `${titled(role)}: ${list(factions)}`), pieces.strip(force));
  });
  const last = recent.findLast(({ event }) => event.type === "round" || event.type === "battle-began");
  return h(
    "div",
    { class: "battle" },
    h("h2", {}, `Battle at ${battle.system}`),
    h("div", { class: "sides" }, sides),
    last?.dice && h("div", { class: "last-round" }, diceRow(last.dice), h("small", {}, last.text)),
  );
}

class Fighting extends Orders {
  /** @type {Record<string, any>} */
  odds = {};
  /** Whether fighting to the end is the button that stands out. */
  advised = false;

  async open() {
    const { battle } = this.view.world;
    if (battle) this.table.stage.reveal(this.map.at(battle.system));
    this.draw();
    const odds = await this.table.query("battles").catch(() => ({}));
    this.odds = odds;
    if (!this.closed) this.draw();
  }

  draw() {}

  /** @param {any} action */
  suggest(action) {
    if (action.type !== "fight-on") return;
    Object.assign(standing, { below: action.below ?? 0, ask: false });
    this.advised = true;
    this.draw();
  }

  /**
   * @param {Child} controls
   * @param {...Child} buttons
   */
  panel(controls, ...buttons) {
    const { battle } = this.view.world;
    const attacking = this.decision.attacking ?? true;
    const odds = battle && this.odds[battle.system];
    const chance = odds && (attacking ? odds.chance : 1 - odds.chance);
    const below = h("input", {
      type: "number",
      min: 0,
      max: 100,
      value: standing.below,
      "aria-label": "Percent chance",
      "data-key": "below",
    });
    const terms = h("small");
    /** @param {Partial<typeof standing>} change */
    const setTerms = (change) => {
      const { below, ask } = Object.assign(standing, change);
      terms.textContent = below ? `${ask ? "ask" : "retreat"} below ${below}%` : "never retreat";
    };
    setTerms({});
    below.addEventListener("input", () =>
      setTerms({ below: Math.min(100, Math.max(0, Math.round(Number(below.value)))) }),
    );
    const fight = () => {
      const { below, ask, wholeTurn } = standing;
      return this.table.act({ type: "fight-on", scope: wholeTurn || !battle ? "turn" : "battle", below, ask });
    };
    this.show(
      battle && battleSummary(this.scene),
      battle &&
        h(
          "div",
          { class: "odds" },
          h(
            "div",
            { class: "chance" },
            h("b", {}, odds ? chanceText({ ...odds, chance }) : "…"),
            h("small", {}, "to win"),
          ),
          odds && [
            histogram("Yours left", odds[attacking ? "attacker" : "defender"]),
            histogram("Theirs left", odds[attacking ? "defender" : "attacker"]),
          ],
        ),
      controls,
      h(
        "fieldset",
        { class: "standing" },
        h("legend", {}, "When fighting to the end"),
        h(
          "div",
          { class: "row" },
          select(
            { "": "Retreat", ask: "Ask me" },
            standing.ask ? "ask" : "",
            (value) => setTerms({ ask: Boolean(value) }),
            { "aria-label": "When the chance is low", "data-key": "then" },
          ),
          "below",
          below,
          "%",
        ),
        battle &&
          field(
            attacking ? "In all my battles this turn" : "In every defence until my turn",
            checkbox(standing.wholeTurn, (on) => (standing.wholeTurn = on), { "data-key": "whole" }),
          ),
      ),
      actions(
        ...buttons,
        button(h("span", { class: "two-lines" }, battle ? "Fight to the end" : "Fight them all", terms), fight, {
          class: this.advised && "primary",
          "data-key": "fight",
        }),
      ),
    );
  }

  /** @type {(label: string, action: object, disabled?: boolean) => HTMLElement} */
  answer = (label, action, disabled) =>
    button(label, () => this.table.act(action), { class: !this.advised && "primary", disabled });
}

export class BattleOrder extends Fighting {
  #first = "";

  draw() {
    /** @type {string[]} */
    const systems = this.decision.systems;
    const chance = (/** @type {string} */ name) => (this.odds[name] ? chanceText(this.odds[name]) : "");
    this.table.prompt("Pick the next battle to fight.", "battles");
    this.map.mark(Object.fromEntries(systems.map((name) => [name, { kind: "hostile", label: chance(name) }])));
    const choices = systems.map((name) =>
      button(`${name} ${chance(name)}`, () => this.pick(name), {
        class: name === (this.#first || systems[0]) && "primary",
        "data-key": name,
      }),
    );
    this.panel(h("div", { class: "row" }, choices));
  }

  /** @param {string} system */
  pick(system) {
    if (this.decision.systems.includes(system)) this.table.act({ type: "engage", system });
    return this.decision.systems.includes(system);
  }

  /** @param {any} action */
  suggest(action) {
    this.#first = action.system;
    this.draw();
  }
}

export class Deployment extends Fighting {
  /** @type {Force} */
  #chosen = {};
  /** @type {any} The server's reading of the line-up: null while it is not a legal one. */
  #reading = null;
  #fault = "";

  async open() {
    await Promise.all([super.open(), this.#read({})]);
  }

  /** @param {{line_up?: string[], helped?: string[]}} choice */
  async #read(choice) {
    try {
      const reading = await this.ask("line-up", choice);
      if (!reading) return;
      [this.#reading, this.#chosen, this.#fault] = [reading, tally(reading.line_up), ""];
    } catch (error) {
      [this.#reading, this.#chosen, this.#fault] = [
        null,
        tally(choice.line_up ?? []),
        /** @type {Error} */ (error).message,
      ];
    }
    this.draw();
  }

  draw() {
    const { pieces, decision } = this;
    const reading = this.#reading;
    const enemy = this.view.world.battle[decision.attacking ? "defender" : "attacker"].line_up;
    this.table.prompt(
      decision.attacking
        ? `Deploy up to ${decision.places} pieces for this round.`
        : `You are attacked. Deploy ${decision.fewest} pieces.`,
      "line-ups",
    );
    /** @param {string} key */
    const note = (key) => {
      const dice =
        reading?.dice.filter((/** @type {unknown} */ _, /** @type {number} */ n) => reading.line_up[n] === key) ?? [];
      return dice.map(dieText).join(", ") || pieces.die(key, decision.attacking);
    };
    const able = pieces.only(this.#chosen, () => true);
    for (const key of Object.keys(able)) if (!decision.can_be_helped.includes(key)) delete able[key];
    /** @type {(helped: Force, key: string) => unknown} Helping one more ship takes it from another. */
    const help = (helped, key) => {
      const ordered = spread(helped).sort((a, b) => Number(b === key) - Number(a === key));
      return this.#read({ line_up: reading.line_up, helped: ordered.slice(0, decision.helps) });
    };
    const outcomes = reading?.pairs_won.length === 3 ? ["lose 2", "1 each", "destroy 2"] : ["lose 1", "destroy 1"];
    this.panel(
      [
        enemy.length > 0 &&
          h(
            "p",
            { class: "row" },
            h("small", {}, "They deploy"),
            pieces.strip(tally(enemy)),
            reading && h("small", {}, reading.enemy_dice.map(dieText).join(", ")),
          ),
        picker(pieces, decision.available, this.#chosen, note, (chosen) => this.#read({ line_up: spread(chosen) })),
        reading &&
          total(able) > decision.helps &&
          [h("small", {}, "Best of three goes to"), picker(pieces, able, tally(reading.helped), () => "", help)].map(
            (part) => h("div", {}, part),
          ),
        h(
          "p",
          { class: reading ? "muted" : "problem" },
          reading
            ? `This round: ${outcomes
                .map((words, n) => `${words} ${percent(reading.pairs_won[n])}`)
                .reverse()
                .join(" · ")}`
            : this.#fault,
        ),
      ],
      this.answer("Fight a round", { type: "deploy", line_up: reading?.line_up, helped: reading?.helped }, !reading),
    );
  }
}

export class Casualties extends Fighting {
  /** @type {Force} The cheapest, to begin with. */
  #chosen = tally(
    this.pieces
      .sorted(this.decision.candidates)
      .flatMap((key) => spread({ [key]: this.decision.candidates[key] }))
      .slice(-this.decision.count),
  );

  draw() {
    const { count, candidates } = this.decision;
    this.table.prompt(`Choose ${count === 1 ? "a piece" : `${count} pieces`} to lose.`, "casualties");
    /** @type {(chosen: Force, key: string) => void} Choosing one too many gives another back. */
    const change = (chosen, key) => {
      const other = Object.keys(chosen).find((each) => each !== key) ?? key;
      this.#chosen = total(chosen) > count ? plus(chosen, { [other]: -1 }) : chosen;
      this.draw();
    };
    this.panel(
      picker(this.pieces, candidates, this.#chosen, () => "", change),
      this.answer(`Lose ${count}`, { type: "lose", pieces: spread(this.#chosen) }, total(this.#chosen) !== count),
    );
  }
}

export class Withdrawal extends Fighting {
  draw() {
    const { routes, forced, leaving } = this.decision;
    this.table.prompt(
      forced
        ? "You have no shot left. Pick a system to retreat to."
        : "Stay for another round, or pick a system to retreat to.",
      "retreat",
    );
    this.map.mark({
      ...Object.fromEntries(
        routes.map((/** @type {string} */ name) => [name, { kind: "open", label: "retreat", hint: "Retreat here" }]),
      ),
      [this.view.world.battle.system]: { kind: "hostile" },
    });
    const ways = routes.map((/** @type {string} */ name) =>
      button(`Retreat to ${name}`, () => this.pick(name), { class: "small" }),
    );
    this.panel(
      h("div", { class: "row" }, ways, this.pieces.strip(leaving)),
      !forced && this.answer("Stay", { type: "stay" }),
    );
  }

  /** @param {string} to */
  pick(to) {
    if (this.decision.routes.includes(to)) this.table.act({ type: "retreat", to });
    return this.decision.routes.includes(to);
  }
}
