// The choices of a battle: which to fight, whom to deploy, what to lose, and whether to retreat.

import { button, flexRow, labelledGroup } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { percent } from "/static/lib/words.js";
import { dieText, plus, spread, tally, total } from "../pieces.js";
import { BATTLE } from "../star-map.js";
import { BattlePanel } from "./battle-panel.js";
import { battleMark, chanceText } from "./movement.js";
import { picker } from "./picker.js";

/** @typedef {import("../pieces.js").Force} Force */

export class BattleOrderPanel extends BattlePanel {
  /** @type {string} */
  #first = this.kept?.choice ?? this.decision.systems[0];

  choice() {
    return this.#first;
  }

  draw() {
    /** @type {string[]} */
    const systems = this.decision.systems;
    const chance = (/** @type {string} */ name) => (this.odds[name] ? chanceText(this.odds[name]) : "");
    this.table.prompt("Pick the next battle to fight.", "battles");
    this.map.mark(Object.fromEntries(systems.map((name) => [name, battleMark(chance(name))])));
    const choices = systems.map((name) =>
      button(`${name} ${chance(name)}`, () => this.pick(name), {
        class: name === this.#first && "primary",
        "data-key": name,
      }),
    );
    this.panel(flexRow(choices), { action: { type: "engage", system: this.#first } });
  }

  /** @param {string} system */
  pick(system) {
    if (this.decision.systems.includes(system)) this.table.act({ type: "engage", system });
    return this.decision.systems.includes(system);
  }

  /** @param {any} action */
  suggest(action) {
    this.#first = action.system ?? this.#first;
    super.suggest(action);
    this.draw();
  }
}

export class DeploymentPanel extends BattlePanel {
  /** @type {Force} */
  #chosen = {};
  /** @type {any} The server's reading of the line-up: null while it is not a legal one. */
  #reading = null;
  #fault = "";
  /** @type {{line_up?: string[], helped?: string[]}} Empty until the player changes the usual line-up. */
  #choice = this.kept?.choice ?? {};
  #readings = this.latest();

  async open() {
    await Promise.all([super.open(), this.#read(this.#choice)]);
  }

  choice() {
    return this.#choice;
  }

  /** @param {any} action */
  suggest(action) {
    if (action.type === "deploy") this.#read({ line_up: action.line_up, helped: action.helped });
    super.suggest(action);
  }

  send() {
    return this.table.act(this.#readings.settled().then(() => this.#action()));
  }

  #action() {
    return this.#reading && { type: "deploy", line_up: this.#reading.line_up, helped: this.#reading.helped };
  }

  /** @param {{line_up?: string[], helped?: string[]}} choice */
  #read(choice) {
    /** @type {(reading: any, fault: string) => void} */
    const show = (reading, fault) => {
      [this.#reading, this.#fault] = [reading, fault];
      if (reading) this.#chosen = tally(reading.line_up);
      this.draw();
    };
    [this.#choice, this.#chosen] = [choice, tally(choice.line_up ?? [])];
    this.draw();
    return this.#readings.ask(
      () => this.table.query("line-up", choice),
      (reading) => show(reading, ""),
      ({ message }) => show(null, message),
    );
  }

  draw() {
    const { pieces, decision } = this;
    const reading = this.#reading;
    const enemy = this.view.world.battle[decision.attacking ? "defender" : "attacker"].line_up;
    const some = (/** @type {number} */ count) => (count === 1 ? "1 piece" : `${count} pieces`);
    this.table.prompt(
      decision.attacking
        ? `Deploy ${decision.places > 1 ? "up to " : ""}${some(decision.places)} for this round.`
        : `${this.atCapital ? "Your Capital is" : "You are"} attacked. Deploy ${some(decision.fewest)}.`,
      this.atCapital && !decision.attacking ? "capital-defence" : "line-ups",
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
    const outcomes =
      reading?.pairs_won.length === 3
        ? ["you lose two", "one each", "they lose two"]
        : ["you lose one", "they lose one"];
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
        reading
          ? labelledGroup(
              "This round",
              "this-round",
              outcomes
                .map((words, n) => h("span", {}, h("b", {}, percent(reading.pairs_won[n])), " ", h("small", {}, words)))
                .reverse(),
            )
          : h("p", { class: "problem" }, this.#fault),
      ],
      { label: "Fight a round", action: this.#action() },
    );
  }
}

export class CasualtiesPanel extends BattlePanel {
  /** @type {Force | null} Null until the engine has said which it would give up. */
  #chosen = this.kept?.choice ?? null;

  async open() {
    /** @param {Force} usual */
    const offer = (usual) => {
      this.#chosen ??= usual;
      this.draw();
    };
    await Promise.all([super.open(), this.latest().ask(() => this.table.query("losses"), offer)]);
  }

  /** @param {any} action */
  suggest(action) {
    if (action.type === "lose") this.#chosen = tally(action.pieces);
    super.suggest(action);
    this.draw();
  }

  choice() {
    return this.#chosen;
  }

  draw() {
    const { count, candidates } = this.decision;
    const lost = this.#chosen ?? {};
    this.table.prompt(`Choose ${count === 1 ? "a piece" : `${count} pieces`} to lose.`, "casualties");
    /** @type {(chosen: Force, key: string) => void} Choosing one too many gives another back. */
    const change = (chosen, key) => {
      const other = Object.keys(chosen).find((each) => each !== key) ?? key;
      this.#chosen = total(chosen) > count ? plus(chosen, { [other]: -1 }) : chosen;
      this.draw();
    };
    this.panel(
      picker(this.pieces, candidates, lost, () => "", change),
      {
        label: `Lose ${count}`,
        action: total(lost) === count ? { type: "lose", pieces: spread(lost) } : null,
      },
    );
  }
}

export class RetreatPanel extends BattlePanel {
  draw() {
    const { routes, forced, leaving } = this.decision;
    this.table.prompt(
      forced
        ? "You have no shot left. Pick a green system to retreat to."
        : "Stay for another round, or pick a green system to retreat to.",
      "retreat",
    );
    this.map.mark({
      ...Object.fromEntries(
        routes.map((/** @type {string} */ name) => [name, { kind: "open", meaning: "Can retreat here" }]),
      ),
      [this.view.world.battle.system]: BATTLE,
    });
    const ways = routes.map((/** @type {string} */ name) =>
      button(`Retreat to ${name}`, () => this.pick(name), { class: "small" }),
    );
    this.panel(
      flexRow(ways, this.pieces.strip(leaving)),
      forced ? { action: null } : { label: "Stay", action: { type: "stay" } },
    );
  }

  /** @param {string} to */
  pick(to) {
    if (this.decision.routes.includes(to)) this.table.act({ type: "retreat", to });
    return this.decision.routes.includes(to);
  }
}
