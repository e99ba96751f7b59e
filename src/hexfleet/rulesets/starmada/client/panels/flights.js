// The Fighter phase: one flight's move and attack.

import { label, labelled } from "/static/hex/hexes.js";
import { actions, button, checkField, mutedText, selectField } from "/static/lib/controls.js";
import { h, render } from "/static/lib/dom.js";
import { forecast, inBrief, needs } from "./odds.js";
import { DraftPanel } from "./panel.js";

/** @typedef {{flight: string, to: string, target: string, jump: boolean, others_follow: boolean}} Sortie */
/** @typedef {{flights: {flight: string, can_jump: boolean}[]}} Decision */

/** @extends {DraftPanel<Sortie, Decision>} */
export class FlightPanel extends DraftPanel {
  /** @type {{ways: Record<string, string>, attacks: Record<string, any>}} */
  #sortie = { ways: {}, attacks: {} };

  /** The one that is being given orders comes first. */
  units() {
    const all = this.decision.flights.map(({ flight }) => flight);
    return this.draft?.flight ? [...new Set([this.draft.flight, ...all])] : all;
  }

  /** @param {Partial<Sortie>} action */
  fromAction({ flight = "", to = "", target = "", jump = false }) {
    return { flight, to, target, jump, others_follow: false };
  }

  targeted() {
    return [this.draft.target];
  }

  inSight() {
    const { attacks, ways } = this.#sortie;
    const targets = Object.keys(attacks).map((id) => this.battle.unit(id).at);
    return [...super.inSight(), ...targets, ...Object.keys(ways).map(labelled)];
  }

  /** @param {string} id */
  select(id) {
    if (id !== this.draft.flight) this.draft = this.fromAction({ flight: id });
    this.#sortie = { ways: {}, attacks: {} };
    return super.select(id);
  }

  /** @type {DraftPanel<unknown>["pick"]} */
  pickForDraft(hex, id) {
    if (id && id in this.#sortie.attacks) this.#attack(id);
    else if (id !== this.selected && super.pickForDraft(hex, id)) return true;
    else if (label(hex) in this.#sortie.ways) {
      const { target } = this.draft;
      const still = this.#sortie.attacks[target]?.from.includes(label(hex));
      this.edit(() => Object.assign(this.draft, { to: label(hex), target: still ? target : "", jump: false }));
    }
    return !id;
  }

  /** @param {string} target From the hex already chosen, if that will do. */
  #attack(target) {
    const attack = this.#sortie.attacks[target];
    const to = !attack || attack.from.includes(this.draft.to) ? this.draft.to : attack.best;
    this.edit(() => Object.assign(this.draft, { to, target, jump: false }));
  }

  /** @param {any} attack From the `sortie` query. */
  #forecast(attack) {
    const { battle, draft } = this;
    if (!attack.need) return mutedText(`${attack.boarders.toFixed(1)} squads get past security on average.`);
    const modifiers = attack.modifiers.length ? ` (${attack.modifiers.join(", ")})` : "";
    const cost = attack.spent
      ? " The attack spends them."
      : attack.own_losses > 0 && ` They lose ${attack.own_losses.toFixed(1)} craft on average.`;
    return [forecast(battle.name(draft.target), attack), mutedText(`To hit: ${needs(attack.need)}${modifiers}.`, cost)];
  }

  /** @type {(moves: boolean, attacks: boolean) => string} It asks only for what the board is offering. */
  #instruction(moves, attacks) {
    const choices = [moves && "a dotted hex", attacks && "an enemy in red"].filter(Boolean);
    if (!choices.length) return `${this.subject} cannot move or attack, and will stay.`;
    return `Fly ${this.subject}: pick ${choices.join(" or ")}.`;
  }

  action() {
    return { type: "fly", ...this.draft };
  }

  async prepare() {
    const { battle, selected, draft } = this;
    const sortie = await this.ask("sortie", { unit: selected });
    return () => {
      this.#sortie = sortie;
      const { attacks } = this.#sortie;
      const to = draft.to ? labelled(draft.to) : battle.unit(selected).at;
      const hexes = Object.keys(sortie.ways).map(labelled);
      this.board.highlight("reach", hexes.length > 1 ? hexes : [], "good dots", "Can fly here");
      const inReach = Object.keys(attacks).map((id) => battle.unit(id).at);
      this.board.highlight("targets", inReach, "bad outline", "Can attack");
      const way = this.#sortie.ways[label(to)].split(" ").map(labelled);
      const strike = draft.target
        ? [{ hexes: [to, battle.unit(draft.target).at], tone: "bad", meaning: "Attack" }]
        : [];
      this.board.paths("orders", [
        ...strike,
        {
          hexes: way,
          tone: "good",
          meaning: "Course",
          labels: way.map((_, n) => (n > 0 && n === way.length - 1 ? "●" : "")),
        },
      ]);
      this.table.prompt(this.#instruction(hexes.length > 1, inReach.length > 0), "flights");
      const names = Object.entries(attacks).map(([id, odds]) => [
        id,
        // The odds of the chosen one are shown below, which leaves room for its name.
        battle.name(id) + (id === draft.target ? "" : `: ${odds.need ? inBrief(odds) : "land Marines"}`),
      ]);
      const waiting = this.decision.flights;
      const flights = Object.fromEntries(waiting.map(({ flight }) => [flight, battle.name(flight)]));
      const jumps = waiting.find(({ flight }) => flight === selected)?.can_jump;
      const jump = (/** @type {boolean} */ on) =>
        this.edit(() => Object.assign(draft, { to: "", target: "", jump: on }));
      render(
        this.table.orders,
        selectField("Flight", flights, selected, (id) => this.select(id)),
        names.length > 0 &&
          selectField("Attack", { "": "Nothing", ...Object.fromEntries(names) }, draft.target, (id) =>
            this.#attack(id),
          ),
        draft.target in attacks && this.#forecast(attacks[draft.target]),
        h(
          "div",
          { class: "sm-ticks" },
          draft.target &&
            waiting.length > 1 &&
            checkField("My other flights follow", draft.others_follow, (on) =>
              this.edit(() => (draft.others_follow = on)),
            ),
          jumps && checkField("Leave through hyperspace", draft.jump, jump),
        ),
        actions(
          button("Hold all flights", () => this.table.act({ type: "hold" })),
          this.confirm(draft.jump ? "Jump" : draft.target ? "Attack" : draft.to ? "Move" : "Stay"),
        ),
      );
    };
  }
}
