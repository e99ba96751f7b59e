// What Cruel Voltage adds to the energy form and to the orders of an impulse.

import { button } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { Latest } from "/static/lib/replies.js";
import { counted } from "/static/lib/words.js";
import { EnergyPanel } from "../panels/energy.js";
import { OrdersPanel } from "../panels/orders.js";
import { campaignOf } from "./campaign.js";

export class VoltageEnergy extends EnergyPanel {
  #announced = "";

  open() {
    super.open();
    if (this.battle.design(this.battle.unit(this.selected)).kind !== "monster") return;
    const ships = this.battle.units.filter((unit) => unit.seat !== this.battle.seat && unit.shields.length);
    this.#announced = ships.map((ship) => `${ship.id} has announced speed ${ship.speed}.`).join(" ");
    this.table.prompt("Choose the Monster's speed.", "monster");
    this.redraw();
  }

  aboveForm() {
    return this.#announced && h("p", { class: "sfb-status" }, this.#announced);
  }
}

export class VoltageOrders extends OrdersPanel {
  /** @type {{question: string, unit: string, answer?: any} | undefined} */
  #exit;
  #exits = new Latest(this);

  open() {
    this.gunnery.aimAt("Magneto");
    super.open();
  }

  aboveTab() {
    const { selected: unit, decision } = this;
    const { pool, last_turn: last } = campaignOf(this.view);
    const ours = Object.values(pool).some(({ flying }) => flying.includes(unit));
    if (!ours || !decision.helms.some((helm) => helm.unit === unit)) return null;
    this.#ask();
    const answer = this.#exit?.answer;
    const turns = last - this.world.turn;
    if (!answer || (this.tab !== "Helm" && turns > 1)) return null;
    const plot = () => {
      this.helm.orders[unit] = { course: answer.course };
      this.show("Helm");
    };
    const when = turns ? `${counted(turns, "more turn")} after this` : "this is the last turn";
    const way = answer.hexes ? `The way home is ${counted(answer.hexes, "hex", "hexes")}` : "No way home at this speed";
    return h(
      "div",
      { class: "sfb-line" },
      answer.safe
        ? h("b", { class: "cv-safe" }, "This plot gets home.")
        : h("small", { class: turns < 2 && "cv-urgent" }, `${way}; ${when}.`),
      !answer.safe && answer.course.length > 0 && button("Plot for home", plot, { class: "small cv-home" }),
    );
  }

  #ask() {
    const { selected: unit } = this;
    const { course = [] } = this.helm.orders[unit] ?? this.world.units[unit].secret;
    const question = JSON.stringify([unit, course]);
    if (this.#exit?.question === question) return;
    const exit = { question, unit, answer: this.#exit?.unit === unit ? this.#exit.answer : undefined };
    this.#exit = exit;
    /** @param {any} [answer] */
    const show = (answer) => this.edit(() => (exit.answer = answer));
    this.#exits.ask(
      () => this.table.query("voltage-exit", { unit, course }),
      show,
      () => show(),
    );
  }
}
