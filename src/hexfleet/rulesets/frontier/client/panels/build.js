// Building at Fortresses. The plan starts as the captain's, and the server prices each change.

import { actions, button, flexRow } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { Queue } from "/static/lib/replies.js";
import { titled } from "/static/lib/words.js";
import { emblemIcon } from "../art.js";
import { plus, total } from "../pieces.js";
import { SELECTED } from "../star-map.js";
import { Panel } from "./panel.js";

/** @typedef {import("../pieces.js").Force} Force */

/** @type {import("../star-map.js").Mark} */
const CAN_BUILD = { kind: "ready", meaning: "Can build (+ pieces planned)" };

export class BuildPanel extends Panel {
  /** @type {Force[]} What each yard builds. */
  #plan = [];
  /** @type {{left: Force, yards: {spent: number, more: string[]}[]}} */
  #priced = { left: {}, yards: [] };
  /** @type {number} */
  #open = this.kept?.open ?? (this.decision.yards.length === 1 ? 0 : -1);
  #changes = new Queue(this.scene);

  open() {
    this.table.prompt(
      "Build at your Fortresses, or pick one to change its plan.",
      "production",
      "The plan starts as the captain's. Income that you do not spend is lost.",
    );
    return this.#change(async () => this.kept?.plan ?? this.#planOf(await this.table.suggestion().catch(() => ({}))));
  }

  /** @param {any} action */
  suggest(action) {
    return this.#change(() => this.#planOf(action));
  }

  /** @type {(action: any) => Force[]} */
  #planOf = ({ purchases = [] }) => {
    const at = (/** @type {any} */ yard) =>
      purchases.find((/** @type {any} */ p) => p.system === yard.system && p.faction === yard.faction);
    return this.decision.yards.map((/** @type {any} */ yard) => at(yard)?.items ?? {});
  };

  /** @param {string} name */
  pick(name) {
    const number = this.decision.yards.findIndex((/** @type {any} */ yard) => yard.system === name);
    if (number < 0 || !this.#plan.length) return false;
    this.#expand(number);
    return true;
  }

  /** @param {number} number */
  #expand(number) {
    this.#open = number;
    this.#draw();
    this.table.orders.querySelector(".yard.open")?.scrollIntoView({ block: "nearest" });
    if (number >= 0) this.table.stage.reveal(this.map.at(this.decision.yards[number].system));
  }

  /** @param {Force[]} plan */
  #purchases(plan) {
    const { yards } = this.decision;
    return plan.flatMap((items, n) =>
      total(items) ? [{ system: yards[n].system, faction: yards[n].faction, items }] : [],
    );
  }

  /** @param {() => Force[] | Promise<Force[]>} next Gives the new plan, once every earlier change has been priced. */
  #change(next) {
    return this.#changes.add(async () => {
      const plan = await next();
      this.#priced = await this.table.query("purchases", { purchases: this.#purchases(plan) });
      this.#plan = plan;
      this.#draw();
    });
  }

  #action = () => ({ type: "build", purchases: this.#purchases(this.#plan) });

  #draw() {
    if (this.scene.signal.aborted) return;
    /** @type {any[]} */
    const yards = this.decision.yards;
    /** @type {Record<string, import("../star-map.js").Mark>} */
    const marks = {};
    yards.forEach((yard, n) => {
      const count = total(this.#plan[n]);
      const before = marks[yard.system];
      const look = n === this.#open || before?.kind === "selected" ? SELECTED : CAN_BUILD;
      marks[yard.system] = { ...look, label: count ? `+${count}` : before?.label };
    });
    this.map.mark(marks);
    const factions = Object.entries(this.decision.catalogues).map(([faction, { income }]) => [
      h(
        "h2",
        { class: "purse" },
        emblemIcon(faction),
        titled(faction),
        h("small", {}, `${this.#priced.left[faction]} of ${income} left`),
      ),
      ...yards.map((yard, n) => yard.faction === faction && this.#yard(yard, n)),
    ]);
    const purchases = this.#purchases(this.#plan);
    this.table.keep({ plan: this.#plan, open: this.#open });
    this.table.preview(this.#action());
    this.show(
      factions,
      actions(
        button("Clear", () => this.suggest({}), { disabled: !purchases.length }),
        button(purchases.length ? "Build" : "Build nothing", () => this.table.act(this.#changes.add(this.#action)), {
          "data-key": "build",
          class: "primary",
        }),
      ),
    );
  }

  /**
   * @param {{system: string, faction: string, limit: number}} yard
   * @param {number} n
   */
  #yard({ system, faction, limit }, n) {
    const { pieces } = this;
    const [items, { spent, more }, open] = [this.#plan[n], this.#priced.yards[n], n === this.#open];
    const planned = Object.fromEntries(Object.entries(items).map(([item, count]) => [`${faction}.${item}`, count]));
    /** @type {(item: string, by: number) => unknown} */
    const add = (item, by) =>
      this.#change(() => {
        // An earlier click may have spent what this one needs.
        const affordable = by < 0 || this.#priced.yards[n].more.includes(item);
        return affordable ? this.#plan.with(n, plus(this.#plan[n], { [item]: by })) : this.#plan;
      });
    const summary = [
      h(
        "span",
        { class: "unit" },
        h(
          "span",
          {},
          h("b", {}, system),
          h(
            "small",
            {},
            Object.keys(planned)
              .map((key) => pieces.name(key, planned[key]))
              .join(", "),
          ),
        ),
      ),
      pieces.strip(planned),
      h("small", {}, `${spent}/${limit}`),
    ];
    const heading = button(summary, () => this.#expand(open ? -1 : n), {
      "aria-expanded": open,
      "data-key": `yard ${n}`,
    });
    if (!open) return h("div", { class: "yard" }, heading);

    const chosen = Object.keys(items).map((item) => {
      const name = pieces.name(`${faction}.${item}`, items[item]);
      return button(`${items[item]} ${name} ✕`, () => add(item, -1), {
        class: "small",
        title: "Remove one",
        "data-key": `remove ${item}`,
      });
    });
    const { prices, fighters_per_purchase: batch } = this.decision.catalogues[faction];
    const menu = Object.entries(prices).map(([item, price]) => {
      const key = `${faction}.${item}`;
      const label = [
        pieces.label(
          key,
          pieces.of(key).effect ??
            [`${pieces.die(key, true)} / ${pieces.die(key, false)}`, ...pieces.of(key).traits].join(", "),
        ),
        h("b", {}, item === "fighter" ? `${batch} for ${price}` : price),
      ];
      return button(label, () => add(item, 1), {
        disabled: !more.includes(item),
        "data-key": `add ${item}`,
      });
    });
    return h(
      "div",
      { class: "yard open" },
      heading,
      flexRow(chosen, !more.length && h("small", {}, "To buy more, remove something first.")),
      h("div", { class: "menu" }, menu),
    );
  }
}
