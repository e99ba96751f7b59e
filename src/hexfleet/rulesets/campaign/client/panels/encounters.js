// Encounters: the two forces, the chances, and the choice of stance and of how each is settled.

import { actions, button, mutedText } from "/static/lib/controls.js";
import { h, render } from "/static/lib/dom.js";
import { Latest } from "/static/lib/replies.js";
import { percent } from "/static/lib/words.js";
import { seatBadge, tone, unitIcon } from "../art.js";
import { combatLegend, conditionWords, contactRows, entry, hullBar, options } from "../parts.js";

/** @type {Record<string, [label: string, help: string]>} */
const STANCES = {
  fight: ["Fight to the last", "Your ships stay until the battle is won or they are lost."],
  cautious: ["Fight with care", "Your ships fight, and break off if they are outmatched."],
  withdraw: ["Withdraw", "You refuse battle. The enemy may pursue, and bases cannot leave."],
};

const PURSUIT = "If they withdraw, the battle is a pursuit, in which your flagship leads only half as many ships.";

/** @param {{reserve: string[], enemy_reserve: number}} odds A battle with fewer ships than were listed needs a word. */
function reserveNote({ reserve, enemy_reserve: theirs }) {
  const sides = [reserve.length && `${reserve.length} of yours`, theirs && `${theirs} of theirs`].filter(Boolean);
  const words = `A flagship commands only so many ships, so ${sides.join(" and ")} will wait in reserve. If a beaten side has a reserve, the two sides meet again in this turn.`;
  return sides.length > 0 && h("p", { class: "tip reserve" }, words);
}

export class EncountersPanel {
  /** @type {Map<string, any>} By stance and system, how quick combat is likely to go. */
  #odds = new Map();
  #latest;

  /** @param {import("./panel.js").Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.#latest = new Latest({ signal: scene.signal });
    /** @type {any[]} */
    this.encounters = scene.decision.encounters;
    this.choices = this.#complete(scene.table.kept() ?? {});
  }

  /** @param {Record<string, any>} given What is left out follows the standing orders. */
  #complete(given) {
    const usual = this.scene.table.board.defaults.choice;
    const chosen = new Map(Object.entries(given));
    return Object.fromEntries(
      this.encounters.map((each) => [each.system, { ...usual, ...(chosen.get(each.system) ?? each.default) }]),
    );
  }

  open() {
    const { table, map } = this.scene;
    const { length } = this.encounters;
    const where = length > 1 ? `in ${length} systems` : `at ${this.encounters[0].system}`;
    table.prompt(`Choose how to meet the enemy ${where}.`, "encounters");
    map.frame(this.encounters.map(({ system }) => system));
    this.#askOdds();
  }

  /** The figures of another stance are never left on the page while the new ones are worked out. */
  #askOdds() {
    const { table } = this.scene;
    const missing = this.encounters.filter(({ system }) => !this.#oddsAt(system));
    const asked = missing.map(({ units, system }) => ({ units, system, stance: this.choices[system].stance }));
    this.#draw();
    this.#latest.ask(
      () => Promise.all(asked.map((question) => table.query("odds", question))),
      (answers) => {
        for (const [n, { system, stance }] of asked.entries()) this.#odds.set(`${stance} ${system}`, answers[n]);
        this.#draw();
      },
    );
  }

  /** @param {string} system */
  #oddsAt(system) {
    return this.#odds.get(`${this.choices[system].stance} ${system}`);
  }

  /** @param {string} name */
  pick(name) {
    const place = this.encounters.findIndex(({ system }) => system === name);
    this.scene.table.orders.querySelectorAll(".encounter")[place]?.scrollIntoView({ block: "start" });
    return place >= 0;
  }

  /** @param {any} action */
  suggest(action) {
    this.choices = this.#complete(action.choices ?? {});
    this.#askOdds();
  }

  #draw() {
    const { table, map, known } = this.scene;
    const action = { type: "engage", choices: this.choices };
    table.keep(this.choices);
    table.preview(action);
    const label = (/** @type {string} */ system) => {
      const odds = this.#oddsAt(system);
      return this.choices[system].stance === "withdraw" ? "Withdrawing" : odds ? `${percent(odds.chance)} to win` : "";
    };
    map.draw(
      known,
      new Map(
        this.encounters.map(({ system }) => [system, { kind: "hostile", meaning: "Encounter", label: label(system) }]),
      ),
    );
    render(
      table.orders,
      this.encounters.map((each) => this.#card(each)),
      combatLegend(table.showRule),
      actions(button("Give the word", () => table.act(action), { class: "primary" })),
    );
  }

  /** @param {any} briefing */
  #card(briefing) {
    const { known } = this.scene;
    const { system, enemy, attacking, methods } = briefing;
    const [choice, odds, game] = [this.choices[system], this.#oddsAt(system), known.board.battle_system.title];
    const withdrawing = choice.stance === "withdraw";
    const [chance, theirs] = [odds?.chance ?? 0, odds?.enemy_chance ?? 0];
    const shown = (/** @type {number} */ part) => (odds ? percent(part) : "…");
    /** @type {Record<string, [label: string, help: string]>} */
    const ways = {
      quick: ["Quick combat", "Settled at once, on DV, AS and AF."],
      bots: ["Bots", `Bots fight it out in ${game}.`],
      board: ["On the board", `You command your ships in ${game}. A bot enemy fights at its own rank.`],
    };
    /** @type {(name: string, key: string, all: Record<string, string[]>, offered: string[]) => import("/static/lib/dom.js").Child} */
    const choose = (name, key, all, offered) => [
      options(
        `${name} at ${system}`,
        Object.fromEntries(offered.map((each) => [each, all[each][0]])),
        choice[key],
        (to) => {
          choice[key] = to;
          this.#askOdds();
        },
      ),
      mutedText(
        all[choice[key]][1],
        key === "method" && offered.length > 1 && " The more detailed of the two sides' choices is used.",
      ),
    ];
    // Two chances that both round up must not come to more than 100%.
    const rest = Math.min(theirs, 1 - Math.round(100 * chance) / 100) || theirs;
    const own = briefing.units.map((/** @type {string} */ id) => {
      const unit = known.view.units[id];
      const risk = odds && `${percent(odds.destroyed[id])} risk of loss`;
      const notes = [unit.design, conditionWords(unit), odds?.reserve.includes(id) && "in reserve", risk];
      return entry(
        unitIcon(known.design(unit), unit.seat),
        unit.name,
        notes.filter(Boolean).join(" · "),
        hullBar(unit),
      );
    });
    /** @type {(seat: string, part: number) => HTMLElement} */
    const bar = (seat, part) => h("i", { class: tone(seat), style: { width: `${100 * part}%` } });
    return h(
      "section",
      { class: "encounter", "data-key": system, "aria-label": `Encounter at ${system}` },
      h("h2", {}, `${attacking ? "Attack" : "Defence"} at ${system}`),
      h(
        "div",
        { class: "chances" },
        h("span", {}, seatBadge(known.seat), h("b", {}, shown(chance))),
        h("small", {}, "to hold the field"),
        h("span", {}, h("b", {}, shown(rest)), seatBadge(enemy)),
      ),
      h("div", { class: "meter apart" }, bar(known.seat, chance), bar(enemy, theirs)),
      mutedText(
        withdrawing ? "By quick combat, if they pursue you." : "By quick combat, if they fight with care.",
        odds &&
          ` On average you lose ${Math.round(odds.loses)} points of ships, and they lose ${Math.round(odds.enemy_loses)}.`,
      ),
      choose("Stance", "stance", STANCES, Object.keys(STANCES)),
      choose("Method", "method", ways, methods),
      choice.method !== "quick" && odds && reserveNote(odds),
      choice.method === "board" && !withdrawing && mutedText(PURSUIT),
      h(
        "div",
        { class: "two-sides" },
        h(
          "div",
          {},
          h("h3", {}, "You", h("small", {}, `Strength ${briefing.strength}`)),
          own,
          contactRows(known, briefing.allies),
        ),
        h(
          "div",
          {},
          h("h3", {}, enemy, h("small", {}, `Strength ${briefing.enemy_strength}`)),
          contactRows(known, briefing.contacts, enemy),
        ),
      ),
    );
  }
}
