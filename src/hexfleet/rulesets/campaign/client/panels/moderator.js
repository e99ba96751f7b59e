// The moderator's review: one correction at a time, each shown at once, and then on with the turn.

import { actions, button, field, flexRow, mutedText, question, selectField } from "/static/lib/controls.js";
import { h, render } from "/static/lib/dom.js";
import { counted, titled } from "/static/lib/words.js";
import { relationName, section } from "../parts.js";

/** @type {Record<string, string>} */
const LABELS = {
  message: "Send a message",
  treasury: "Empire: treasury",
  tech: "Empire: tech level",
  "scout-limit": "Empire: Scout limit",
  "jammer-advances": "Empire: Jammer advances",
  research: "Empire: research paid",
  relation: "Empire: relation",
  owner: "Colony: owner",
  population: "Colony: Population",
  fortification: "Colony: Fortification",
  morale: "Colony: morale",
  garrison: "Colony: garrison",
  add: "Unit: add",
  remove: "Unit: remove",
  move: "Unit: move",
  damage: "Unit: damage, in percent",
  troops: "Unit: troops aboard",
  rename: "Unit: name",
};
const RESTS = [0, 1, 2, 5, 10, 1000];

/** What the last correction was about. Each is a decision of its own, and the next is often like it. */
let last = {};

export class ModeratorPanel {
  /** @param {import("./panel.js").Scene} scene */
  constructor(scene) {
    const { table, decision, known } = scene;
    const [seat] = decision.seats;
    this.scene = scene;
    /** @type {Record<string, any>} What is in the form, some of which the chosen change does not read. */
    this.form = table.kept() ?? {
      change: "treasury",
      seat,
      system: known.board.homes[seat],
      unit: decision.units[0],
      reason: "",
      rest: 0,
      ...last,
    };
  }

  open() {
    this.scene.table.prompt("Correct anything, and then let the turn begin.", "moderator");
    this.#edit({});
  }

  /** @param {string} system */
  pick(system) {
    // The unit stays as it is when the system is where it should go.
    const unit = this.form.change === "move" ? undefined : this.scene.known.unitsAt(system)[0]?.id;
    this.#edit({ system, unit: unit ?? this.form.unit, value: undefined });
    return false;
  }

  /** @param {any} action */
  suggest(action) {
    this.#edit({ ...action.corrections?.[0], rest: action.rest ?? 0 });
  }

  /** The figure that the chosen change would replace. */
  #present() {
    const { view, colonies } = this.scene.known;
    const { change, seat, system, unit } = this.form;
    const fields = this.scene.decision.changes[change];
    if (change === "damage") return Math.round(100 * (view.units[unit]?.hurt ?? 0));
    const holder = fields.includes("unit")
      ? view.units[unit]
      : fields.includes("system")
        ? colonies.get(system)
        : view.empires[seat];
    return holder?.[change === "garrison" ? "troops" : change.replace("-", "_")] ?? 0;
  }

  /** By field, the choices of those that are picked from a list. */
  #choices() {
    const { decision, known } = this.scene;
    const { change } = this.form;
    /** @type {(names: string[], label?: (name: string) => string) => Record<string, string>} */
    const listed = (names, label = String) => Object.fromEntries(names.map((name) => [name, label(name)]));
    const nobody = { owner: "Nobody", message: "Everyone" }[/** @type {string} */ (change)];
    const seat = this.form.seat || (nobody ? "" : decision.seats[0]);
    /** @param {string} id */
    const unitLabel = (id) => {
      const unit = known.view.units[id];
      return `${unit.seat}: ${known.words([unit])} at ${unit.at}`;
    };
    /** @type {Record<string, Record<string, string> | undefined>} */
    const choices = {
      seat: { ...listed(decision.seats), ...(nobody && { "": nobody }) },
      other: listed(decision.seats.filter((/** @type {string} */ each) => each !== seat)),
      system: listed([...known.systems.keys()].sort()),
      unit: listed(decision.units, unitLabel),
    };
    if (change === "add") choices.text = listed(Object.keys(known.view.designs[seat]));
    if (change === "relation") choices.text = listed(known.board.relations, relationName);
    return choices;
  }

  /** @param {Record<string, unknown>} change */
  #edit(change) {
    const { table, decision, known, map } = this.scene;
    const form = Object.assign(this.form, change);
    /** @type {string[]} */
    const fields = decision.changes[form.change];
    const choices = this.#choices();
    /** @type {Record<string, any>} */
    const correction = { change: form.change, reason: form.reason };
    const controls = fields.map((name) => {
      const list = choices[name];
      if (list) {
        correction[name] = Object.hasOwn(list, form[name]) ? form[name] : (Object.keys(list)[0] ?? "");
        const label =
          { seat: "Empire", other: "With", text: form.change === "add" ? "Design" : "Relation" }[name] ?? titled(name);
        return selectField(label, list, correction[name], (to) => this.#edit({ [name]: to, value: undefined }));
      }
      if (name === "text") {
        correction.text = form.text ?? "";
        return this.#box("New name", "text", { type: "text", maxlength: 40, value: correction.text });
      }
      Object.assign(form, correction);
      correction.value = Number(form.value ?? this.#present());
      return this.#box(
        "New value",
        "value",
        { type: "number", min: 0, value: form.value ?? correction.value },
        `It is now ${this.#present()}.`,
      );
    });
    table.keep(form);
    map.draw(
      known,
      new Map(fields.includes("system") ? [[correction.system, { kind: "selected", meaning: "Selected" }]] : []),
    );
    const changes = Object.fromEntries(
      Object.keys(decision.changes).map((each) => [each, LABELS[each] ?? titled(each)]),
    );
    const rests = Object.fromEntries(
      RESTS.map((turns) => [
        turns,
        turns > 10 ? "Never again" : turns ? `After skipping ${counted(turns, "turn")}` : "Next turn",
      ]),
    );
    const apply = () => {
      last = { change: form.change, seat: form.seat, system: form.system, unit: form.unit, rest: form.rest };
      return table.act({ type: "moderate", corrections: [correction], done: false });
    };
    render(
      table.orders,
      section(
        "A correction",
        selectField("Change", changes, form.change, (to) =>
          this.#edit({ change: to, value: undefined, text: undefined }),
        ),
        controls,
        this.#box(form.change === "message" ? "Message" : "Reason", "reason", {
          type: "text",
          maxlength: 500,
          value: form.reason,
        }),
        mutedText("It goes into the log and the report of each player that it touches."),
        flexRow(button("Apply the correction", apply)),
      ),
      this.#made(),
      selectField("Review again", rests, String(form.rest), (to) => this.#edit({ rest: Number(to) })),
      actions(button("Begin the turn", () => table.act(this.#closing(correction)), { class: "primary" })),
    );
  }

  /** This turn's corrections, as the players will read them. */
  #made() {
    /** @type {{kind: string, text: string}[]} */
    const lines = Object.values(this.scene.known.view.empires).flatMap(({ report = [] }) => report);
    const made = [...new Set(lines.filter(({ kind }) => kind === "corrected").map(({ text }) => text))];
    const rows = made.map((text) => h("li", {}, h("span", {}, text)));
    return rows.length > 0 && section("Made in this turn", h("ul", { class: "news rank-0" }, rows));
  }

  /** @param {object} correction It may have been typed, and not applied. Gives the action that ends the review, if any. */
  async #closing(correction) {
    const { value, text, reason, rest } = this.form;
    const action = { type: "moderate", rest };
    if (value === undefined && !text && !reason) return action;
    const answers = { "Leave it out": "", "Apply it first": "primary" };
    const answer = await question("A correction is not applied", h("p", {}, "You have filled in the form."), answers, {
      signal: this.scene.signal,
    });
    return answer ? { ...action, corrections: answer === "Apply it first" ? [correction] : [] } : null;
  }

  /** @type {(label: string, key: string, attributes: object, help?: string) => HTMLElement} */
  #box = (label, key, attributes, help) => {
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) => this.#edit({ [key]: target.value });
    return field(label, h("input", { ...attributes, oninput }), help);
  };
}
