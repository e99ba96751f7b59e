// The decisions that are a short list of answers.

import { actions, button, mutedText, selectField } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { titled } from "/static/lib/words.js";
import { ideologyChart } from "../ideology.js";
import { battleSummary, sides } from "./battle-panel.js";
import { Panel } from "./panel.js";

/** @typedef {[label: string, action: object]} Answer */
/** @typedef {{prompt: string, rule: string, about?: import("/static/lib/dom.js").Child, answers: Answer[]}} Question */

/**
 * The last answer is the default, until the captain suggests another.
 * @param {(scene: import("./panel.js").Scene) => Question} describe
 */
const question = (describe) =>
  class extends Panel {
    open() {
      this.suggest(this.kept);
    }

    /** @param {any} suggested */
    suggest(suggested) {
      const { prompt, rule, about, answers } = describe(this.scene);
      const same = (/** @type {object} */ action) =>
        Object.entries(action).every(([key, value]) => suggested[key] === value);
      const best = (suggested && answers.find(([, action]) => same(action))) || answers.at(-1);
      this.table.prompt(prompt, rule);
      this.table.keep(suggested);
      this.table.preview(best?.[1] ?? null);
      this.show(
        about,
        suggested && h("p", { class: "tip" }, `The captain would choose “${best?.[0]}”.`),
        actions(
          answers.map((answer) =>
            button(answer[0], () => this.table.act(answer[1]), { class: answer === best && "primary" }),
          ),
        ),
      );
    }
  };

/** @type {(no: string, yes: string) => Answer[]} */
const consent = (no, yes) => [
  [no, { type: "consent", agree: false }],
  [yes, { type: "consent", agree: true }],
];

class Ally extends Panel {
  open() {
    this.suggest(this.kept ?? { faction: this.decision.factions[0] });
  }

  /** @param {string} name */
  pick(name) {
    const { faction } = this.table.board.map.systems.find((/** @type {any} */ system) => system.name === name);
    if (this.decision.factions.includes(faction)) this.suggest({ faction });
    return this.decision.factions.includes(faction);
  }

  /** @param {any} action */
  suggest({ faction: chosen }) {
    const { pieces } = this;
    const own = Object.values(this.table.board.pieces).filter((p) => p.faction === chosen);
    const special = own.filter(
      (p) => p.unit === "flagship" || (p.buildable && !pieces.of(`imperials.${p.unit}`).buildable),
    );
    this.table.prompt("Choose your ally. The others will rebel.", "two-players");
    this.map.mark(
      Object.fromEntries(
        this.view.accounts[chosen].paying.map((/** @type {string} */ name) => [
          name,
          { kind: "open", meaning: "This ally's systems" },
        ]),
      ),
    );
    const action = { type: "pick-ally", faction: chosen };
    this.table.keep(action);
    this.table.preview(action);
    this.show(
      ideologyChart({ choices: this.decision.factions, chosen, choose: (faction) => this.suggest({ faction }) }),
      h("h2", {}, `${titled(chosen)}: income ${this.view.accounts[chosen].income}`),
      special.map(({ key, traits }) =>
        h(
          "div",
          { class: "pick chosen" },
          pieces.label(key, [`${pieces.die(key, true)} / ${pieces.die(key, false)}`, ...traits].join(", ")),
        ),
      ),
      actions(
        button(`Ally with the ${titled(chosen)}`, () => this.table.act(action), {
          class: "primary",
        }),
      ),
    );
  }
}

class Forts extends Panel {
  open() {
    const forts = Object.fromEntries(Object.entries(this.decision.sites).map(([name, [first]]) => [name, first]));
    // The captain gives each to a faction whose supply reaches it.
    return this.latest().ask(
      async () => this.kept ?? this.table.suggestion().catch(() => ({ forts })),
      (action) => this.suggest(action),
    );
  }

  /** @param {any} action */
  suggest({ forts }) {
    /** @type {[string, string[]][]} */
    const sites = Object.entries(this.decision.sites);
    this.table.prompt(
      "Choose which of your factions places each Fort.",
      "forts",
      "That faction takes the system's income.",
    );
    this.map.mark(Object.fromEntries(sites.map(([name]) => [name, { kind: "selected", meaning: "New Fort" }])));
    const action = { type: "choose-forts", forts };
    this.table.keep(action);
    this.table.preview(action);
    this.show(
      sites.map(([name, factions]) =>
        selectField(name, Object.fromEntries(factions.map((f) => [f, titled(f)])), forts[name], (faction) =>
          this.suggest({ forts: { ...forts, [name]: faction } }),
        ),
      ),
      actions(button("Place Forts", () => this.table.act(action), { class: "primary" })),
    );
  }
}

export const QUESTIONS = {
  ally: Ally,
  forts: Forts,
  diplomacy: question(({ decision, table }) => ({
    prompt: "Change your alliances, or begin your turn.",
    rule: "alliances",
    answers: [
      ...decision.can_offer.map((/** @type {string} */ seat) => [
        `Offer to ally with ${table.board.seat_names[seat]}`,
        { type: "offer-alliance", seat },
      ]),
      ...decision.can_break.map((/** @type {string} */ seat) => [
        `Break with ${table.board.seat_names[seat]}`,
        { type: "break-alliance", seat },
      ]),
      ["Begin the turn", { type: "pass" }],
    ],
  })),
  "alliance-offer": question(({ decision, table }) => ({
    prompt: `Accept or refuse an alliance with ${table.board.seat_names[decision.seat]}.`,
    rule: "alliances",
    about: mutedText(
      "Allies do not fight, and may move and trace income through each other's systems. Either can break it off at the start of a turn.",
    ),
    answers: consent("Refuse", "Accept"),
  })),
  host: question(({ decision, pieces }) => ({
    prompt: `Accept or refuse a flotilla from the ${titled(decision.faction)}.`,
    rule: "green",
    about: [
      mutedText(`They offer these pieces at ${decision.system} to the ${titled(decision.host)} for one turn.`),
      pieces.strip(decision.pieces),
    ],
    answers: consent("Refuse", "Accept"),
  })),
  prescience: question((scene) => ({
    prompt: "Choose how to use the White weapon in this battle.",
    rule: "white",
    about: battleSummary(scene),
    answers: [
      ["Make the defender deploy first", { type: "foresee", defender_deploys_first: true }],
      ["Keep the right to undo", { type: "foresee", defender_deploys_first: false }],
    ],
  })),
  "undo-attack": question((scene) => ({
    prompt: "Spend the White weapon to undo this failed attack, or let it stand.",
    rule: "white",
    about: [battleSummary(scene), h("h3", {}, "Undoing it restores"), sides(scene, scene.decision.before)],
    answers: consent("Let it stand", "Undo the attack"),
  })),
};
