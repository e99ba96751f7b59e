// The energy form. Its lines, costs and limits all come with the decision.

import { Panel } from "/static/battle/panel.js";
import { actions, button, labelledGroup, select, stepper } from "/static/lib/controls.js";
import { classes, h, render } from "/static/lib/dom.js";
import { list, titled } from "/static/lib/words.js";

/** @typedef {Record<string, number | string>} Plan */
/**
 * @typedef {Record<string, number>} Uses Of each pool.
 * @typedef {{key: string, label: string, group: string, drastic?: boolean, most?: number, each: Uses,
 *   options?: {value: string, label: string, uses: Uses}[]}} Line One of `options`, or a number that costs `each`.
 * @typedef {{unit: string, lines: Line[], pools: Uses, batteries: number, filled: Plan,
 *   presets: Record<string, Plan>}} Form
 * @typedef {{forms: Form[]}} Decision
 */

const FIRST = ["Movement", "Weapons", "Electronic warfare", "Reinforcement", "Repair", "Ship"];
const OPEN = ["Movement", "Weapons"];
/** @type {Record<string, string>} */
const POOLS = {
  warp: "warp power",
  impulse: "impulse power",
  "engine power": "warp and impulse power",
  "impulse movement": "one point of impulse power that can move it",
  "warp hexes": "most hexes that warp power buys",
  acceleration: "speed limit",
  ew: "EW limit",
  repair: "repair limit",
};

/** @type {(line: Line, value: number | string) => Record<string, number>} */
function uses(line, value) {
  if (line.options) return line.options.find((option) => option.value === value)?.uses ?? {};
  return Object.fromEntries(Object.entries(line.each).map(([pool, each]) => [pool, each * Number(value)]));
}

/** @type {(lines: Line[], plan: Plan) => Record<string, number>} */
function used(lines, plan) {
  /** @type {Record<string, number>} */
  const total = { power: 0 };
  for (const line of lines) {
    for (const [pool, amount] of Object.entries(uses(line, plan[line.key]))) total[pool] = (total[pool] ?? 0) + amount;
  }
  return total;
}

/** @extends {Panel<import("../battle.js").SfbBattle, Decision>} */
export class EnergyPanel extends Panel {
  forms = this.decision.forms;
  /** @type {Record<string, Plan>} */
  plans = this.kept?.plans ?? Object.fromEntries(this.forms.map((form) => [form.unit, { ...form.filled }]));
  /** The groups that are unfolded, and the weapon types that are set one by one. */
  shown = new Set(this.kept?.shown ?? OPEN);

  open() {
    this.table.prompt("Allocate this turn's energy, in secret.", "energy");
    this.select(this.kept?.unit ?? this.forms[0].unit);
  }

  get form() {
    return this.forms.find(({ unit }) => unit === this.selected) ?? this.forms[0];
  }

  units() {
    return Object.keys(this.plans);
  }

  inSight() {
    return [this.battle.unit(this.form.unit).at];
  }

  action() {
    return { type: "allocate", plans: this.plans };
  }

  /** The meter already says what is overdrawn. */
  checkable() {
    return this.forms.every((form) => !this.#over(form).length);
  }

  snapshot() {
    return { plans: this.plans, unit: this.selected, shown: [...this.shown] };
  }

  /** @param {{plans: Record<string, Plan>}} action */
  suggest(action) {
    Object.assign(this.plans, action.plans);
    this.redraw();
  }

  /** @param {number} amount */
  #points(amount) {
    return String(Math.round((100 * amount) / this.battle.fixed.point) / 100);
  }

  /** @param {Form} form The pools that it overdraws. */
  #over(form) {
    const total = used(form.lines, this.plans[form.unit]);
    return Object.keys(form.pools).filter((pool) => total[pool] > form.pools[pool]);
  }

  /** @returns {import("/static/lib/dom.js").Child} What a variant shows above the form. */
  aboveForm() {
    return null;
  }

  draw() {
    const { form } = this;
    this.battle.drawCounters([form.unit]);
    const plan = this.plans[form.unit];
    const { lines } = form;
    this.battle.overlay.showImpulse(this.battle.world.impulse, used(lines, plan).speed ?? 0);
    const groups = [
      ...new Set([...FIRST, ...lines.map(({ group }) => group).filter((g) => g !== "Last resorts"), "Last resorts"]),
    ];
    const presets = Object.entries({
      ...(this.battle.world.turn > 1 && { "last turn": form.filled }),
      ...form.presets,
    });
    const fill = (/** @type {Plan} */ preset) => this.edit(() => (this.plans[form.unit] = { ...preset }));
    const overdrawn = (/** @type {string} */ id) =>
      this.forms.some((each) => each.unit === id && this.#over(each).length) && " ⚠";
    render(
      this.table.orders,
      h("div", { class: "sfb-units" }, this.chips(overdrawn)),
      this.aboveForm(),
      "power" in form.pools &&
        labelledGroup(
          "Presets",
          "chips",
          presets.map(([name, preset]) => {
            const pressed = lines.every(({ key }) => preset[key] === plan[key]);
            return button(name[0].toUpperCase() + name.slice(1), () => fill(preset), {
              class: "small",
              "aria-pressed": pressed,
            });
          }),
        ),
      groups.map((group) =>
        this.#group(
          group,
          lines.filter((line) => line.group === group),
        ),
      ),
      this.#footer(),
    );
  }

  #footer() {
    const { form } = this;
    const total = used(form.lines, this.plans[form.unit]);
    const made = form.pools.power - form.batteries;
    const over = this.#over(form).map((pool) => POOLS[pool] ?? pool);
    const [left, blocked] = [made - total.power, this.forms.find((each) => this.#over(each).length)];
    let words =
      left >= 0 ? `${this.#points(left)} of ${this.#points(made)} left` : `${this.#points(-left)} from batteries`;
    if (over.includes("power")) words = `${this.#points(total.power - form.pools.power)} over budget`;
    else if (over.length) words = `Over the ${over.join(" and the ")}`;
    else if (blocked) words = `${blocked.unit} is over budget`;
    const meter = h(
      "div",
      { class: classes("sfb-meter", blocked ? "over" : left < 0 && "drawing"), role: "status" },
      h("span", {}, h("b", {}, `Speed ${total.speed ?? 0}`), ("power" in form.pools || blocked) && ` · ${words}`),
      "power" in form.pools &&
        h("i", {}, h("i", { style: { width: `${Math.min(100, (100 * total.power) / (made || 1))}%` } })),
    );
    const drastic = this.forms.flatMap(({ unit, lines }) =>
      lines.filter((line) => line.drastic && this.plans[unit][line.key] === "on"),
    );
    const verbs = ["Allocate", ...new Set(drastic.map(({ key }) => key))];
    return actions(meter, this.confirm(list(verbs), { disabled: Boolean(blocked) }));
  }

  /**
   * @param {string} name
   * @param {Line[]} lines
   */
  #group(name, lines) {
    const plan = this.plans[this.form.unit];
    const spent = used(lines, plan).power;
    const alarm = lines.some((line) => line.drastic && plan[line.key] === "on");
    /** @type {Map<string, Line[]>} */
    const alike = new Map();
    for (const line of lines) {
      const type = name === "Weapons" ? line.label.replace(/ #\d+$/, "") : line.key;
      alike.set(type, [...(alike.get(type) ?? []), line]);
    }
    const toggled = (/** @type {Event} */ event) => {
      this.shown[/** @type {HTMLDetailsElement} */ (event.target).open ? "add" : "delete"](name);
      if (!this.signal.aborted) this.table.keep(this.snapshot());
    };
    // A folded group still says what it pays for. Life support, fire control and shields go without saying.
    const paid = lines
      .filter(
        (line) => uses(line, plan[line.key]).power && !["life-support", "fire-control", "shields"].includes(line.key),
      )
      .map((line) => (line.options ? line.label : `${line.label} ×${plan[line.key]}`));
    return (
      lines.length > 0 &&
      h(
        "details",
        { class: "sfb-lines", "data-id": name, open: this.shown.has(name) || alarm, ontoggle: toggled },
        h(
          "summary",
          { "data-key": `fold ${name}` },
          name,
          h("b", {}, spent ? this.#points(spent) : ""),
          paid.length > 0 && h("small", {}, paid.length > 3 ? `${paid.length} lines` : paid.join(", ")),
        ),
        [...alike].map(([type, each]) => this.#rows(type, each)),
      )
    );
  }

  /**
   * Weapons that are alike share one row until they are split.
   * @param {string} type
   * @param {Line[]} lines
   */
  #rows(type, lines) {
    const plan = this.plans[this.form.unit];
    const look = (/** @type {Line} */ line) => JSON.stringify([line.options, plan[line.key]]);
    if (lines.length === 1 || this.shown.has(type) || lines.some((line) => look(line) !== look(lines[0]))) {
      return lines.map((line) => this.#row(titled(line.label[0]) + line.label.slice(1), [line]));
    }
    const split = () => this.edit(() => this.shown.add(type));
    const each = button("each", split, { class: "quiet small", "aria-label": `Set each ${type}`, "data-key": type });
    return [this.#row(`${lines.length} × ${type}`, lines, each)];
  }

  /**
   * @param {string} name
   * @param {Line[]} lines
   * @param {HTMLElement} [extra]
   */
  #row(name, lines, extra) {
    const plan = this.plans[this.form.unit];
    const [line] = lines;
    const change = (/** @type {number | string} */ value) => {
      for (const { key } of lines) plan[key] = value;
      this.redraw();
    };
    const spoken = `${name}${/^(Reinforcement|Repair)$/.test(line.group) ? ` ${line.group.toLowerCase()}` : ""}`;
    let control;
    if (line.options) {
      const costs = line.options.map(({ value, label, uses: { power } }) => {
        // A prefix keeps numbers from being sorted to the front, as an object's keys would be.
        return [`:${value}`, power ? `${label} (${this.#points(power * lines.length)})` : label];
      });
      const attributes = { "aria-label": spoken, "data-key": line.key, disabled: costs.length === 1 };
      control = select(Object.fromEntries(costs), `:${plan[line.key]}`, (value) => change(value.slice(1)), attributes);
    } else {
      control = stepper(spoken, Number(plan[line.key]), { max: line.most ?? 0 }, change);
    }
    const slide = (/** @type {Event} */ event) => change(/** @type {HTMLInputElement} */ (event.target).valueAsNumber);
    const range = {
      type: "range",
      max: line.most ?? 0,
      value: plan[line.key],
      "aria-label": name,
      "data-key": "slider",
    };
    const slider = line.key === "speed" && h("input", { ...range, oninput: slide });
    return h("div", { class: "sfb-line" }, h("span", {}, name, extra), slider, control);
  }
}
