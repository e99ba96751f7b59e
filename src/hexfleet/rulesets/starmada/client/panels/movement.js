// The Orders phase: click a hex and a facing, or build the plot a manoeuvre at a time.

import { centre, distance, distinct, FACING_NAMES, same, step, xy } from "/static/hex/hexes.js";
import { actions, button, checkField, cite, flexRow, labelledGroup } from "/static/lib/controls.js";
import { classes, h, render, svg } from "/static/lib/dom.js";
import { apart } from "/static/lib/geometry.js";
import { Problem } from "/static/lib/problems.js";
import { Queue } from "/static/lib/replies.js";
import { DraftPanel } from "./panel.js";

/**
 * @typedef {object} Plot
 * @property {string} move The last that the server could trace.
 * @property {string} [typed] What is in the box, until the server has traced it. It is this that is sent.
 * @property {boolean} cloak
 * @property {boolean} jump
 */
/** @typedef {{pose: number[], move: string, cost: number}} Reach */

const MANOEUVRES = [
  ["L", "⇖", "Left", "Sideslip left"],
  ["P", "↶", "Port", "Turn to port"],
  ["F", "↑", "Forward", "Forward"],
  ["S", "↷", "Starboard", "Turn to starboard"],
  ["R", "⇗", "Right", "Sideslip right"],
  ["B", "↓", "Reverse", "Reverse"],
];

/** @typedef {{plots: Record<string, Plot>, automatic: boolean}} Plots */
/** @typedef {{ships: {ship: string, can_cloak: boolean, can_jump: boolean, helm: {mp: number}}[]}} Decision */

/** @extends {DraftPanel<Plots, Decision>} */
export class MovementPanel extends DraftPanel {
  /** @type {Reach[]} */
  #reach = [];
  /** @type {number | null} */
  #battery = 0;
  /** Why the last manoeuvre or hex was not taken. It is drawn with the controls. */
  #refused = new Problem(() => {});
  /** Manoeuvres are tried one at a time, in the order that they were asked for. */
  #tries = new Queue(this);

  units() {
    return this.decision.ships.map(({ ship }) => ship);
  }

  async firstDraft() {
    const kept = this.decision.ships.map(({ ship, can_jump }) => {
      const { cloaked, hyperspace } = this.view.ships[ship];
      return { ship, cloak: cloaked, jump: hyperspace !== null || (can_jump && this.battle.fixed.ships[ship].courier) };
    });
    return this.fromAction({ plots: kept });
  }

  /** @param {{plots?: ({ship: string} & Partial<Plot>)[]}} action */
  fromAction({ plots = [] }) {
    const filled = plots.map(({ ship, move = "", cloak = false, jump = false }) => [ship, { move, cloak, jump }]);
    const automatic = this.draft?.automatic ?? this.view.automatic_losses.includes(this.battle.seat ?? "");
    return { plots: Object.fromEntries(filled), automatic };
  }

  inSight() {
    return [...super.inSight(), ...this.#reach.map(({ pose }) => pose)];
  }

  /** @param {string} id */
  select(id) {
    [this.#reach, this.#battery] = [[], 0];
    this.#refused.clear();
    return super.select(id);
  }

  /** @type {DraftPanel<unknown>["pick"]} */
  pickForDraft(hex, id) {
    if (id !== this.selected && super.pickForDraft(hex, id)) return true;
    const options = this.#reach.filter(({ pose }) => same(pose, hex));
    const [foe] = this.battle.foes().toSorted((a, b) => distance(a.at, hex) - distance(b.at, hex));
    // Until a facing is chosen, the bow points as near to the enemy as it can.
    const offTarget = (/** @type {Reach} */ { pose, cost }) =>
      (foe ? apart(centre(step(hex, pose[2])), centre(foe.at)) : 0) + cost / 100;
    if (options.length) this.#try(() => options.toSorted((a, b) => offTarget(a) - offTarget(b))[0].move);
    else if (!id) {
      const message = `${this.battle.name(this.selected)} cannot reach that hex this turn.`;
      this.edit(() => this.#refused.show({ message, rule: "movement" }));
    }
    return options.length > 0;
  }

  /** @param {(move: string) => string | Promise<string>} change If it is refused, the plot stays as it was. */
  #try(change) {
    const ship = this.selected;
    this.#tries.add(async () => {
      const plot = this.draft.plots[ship];
      const { typed } = plot;
      try {
        plot.move = (await this.ask("plot", { ship, move: await change(plot.move) })).move;
        if (plot.typed === typed) plot.typed = undefined;
        this.#refused.clear();
      } catch (error) {
        this.#refused.show(/** @type {Error} */ (error));
      }
      this.redraw();
    });
  }

  /** @param {string} move If it cannot be traced it stays in the order, which the engine then refuses. */
  #type(move) {
    const ship = this.selected;
    const plot = this.draft.plots[ship];
    plot.typed = move;
    this.edit(this.#refused.clear);
    this.#tries.add(async () => {
      const course = plot.typed === move && (await this.ask("plot", { ship, move }).catch(() => null));
      if (course && plot.typed === move) this.edit(() => Object.assign(plot, { move: course.move, typed: undefined }));
    });
  }

  action() {
    const plots = Object.entries(this.draft.plots).map(([ship, { move, typed = move, cloak, jump }]) => ({
      ship,
      move: typed,
      cloak,
      jump,
    }));
    return { type: "orders", plots, automatic_losses: this.draft.automatic };
  }

  async prepare() {
    const { battle, selected, draft } = this;
    const plotted = this.units().filter((id) => id === selected || draft.plots[id].move);
    const [reach, ...courses] = await Promise.all([
      this.ask("reach", { unit: selected }),
      ...plotted.map((ship) => this.ask("plot", { ship, move: draft.plots[ship].move })),
    ]);
    return () => {
      this.#reach = reach;
      const course = courses[plotted.indexOf(selected)];
      const end = course.path.at(-1);
      const facings = this.#reach.filter(({ pose }) => same(pose, end));
      battle.shade(course.cover, this.#battery);
      const hexes = distinct(this.#reach.map(({ pose }) => pose));
      this.board.highlight("reach", hexes.length > 1 ? hexes : [], "good dots", "Can move here");
      const moves = courses.map(({ path }, n) => ({ ship: plotted[n], hexes: path, pose: path.at(-1) }));
      this.board.paths(
        "orders",
        moves.map(({ ship, hexes }) =>
          ship === selected ? { hexes, tone: "good" } : { hexes, tone: "muted", meaning: "Another ship's course" },
        ),
        "Course",
      );
      const arrows = facings.map((option) => this.#arrow(option, option.pose[2] === end[2]));
      battle.showGhosts(
        moves.filter(({ hexes }) => hexes.length > 1),
        reach.length > 1 ? { at: end, arrows } : undefined,
      );
      this.table.prompt(this.#instruction(hexes.length > 1, facings.length > 1), "movement");
      render(this.table.orders, this.#controls(course, facings));
    };
  }

  /** @type {(moves: boolean, turns: boolean) => string} It asks only for what the board is offering. */
  #instruction(moves, turns) {
    const { subject } = this;
    if (!moves)
      return turns
        ? `Plot ${subject}: it can only turn, so pick an arrow.`
        : `${subject} cannot move or turn, and will hold its place.`;
    if (!this.draft.plots[this.selected].move) return `Plot ${subject}: pick a dotted hex.`;
    return `Plot ${subject}: ${turns ? "pick an arrow to turn" : "pick another dotted hex"}, or send the orders.`;
  }

  /** @type {(option: Reach, chosen: boolean) => SVGElement} */
  #arrow = ({ pose, move }, chosen) => {
    /** @param {Event} event */
    const onclick = (event) => {
      event.stopPropagation();
      this.#try(() => move);
    };
    const transform = `translate(${xy(centre(pose))}) rotate(${60 * pose[2]})`;
    return svg("path", {
      class: classes("sm-facing", chosen && "chosen"),
      d: "M0-46 11-31H-11Z",
      "data-facing": pose[2],
      "data-key": `facing ${pose}`,
      transform,
      onclick,
    });
  };

  /** @type {(course: any, facings: Reach[]) => import("/static/lib/dom.js").Child} */
  #controls = (course, facings) => {
    const { battle, selected, draft } = this;
    const plot = draft.plots[selected];
    const limits = this.decision.ships[this.units().indexOf(selected)];
    const box = h("input", {
      type: "text",
      class: "sm-plot",
      value: plot.typed ?? plot.move,
      "aria-label": "Plot",
      "data-key": `plot ${selected}`,
      placeholder: "Hold",
      maxlength: 60,
      autocomplete: "off",
      oninput: (/** @type {Event} */ { target }) => this.#type(/** @type {HTMLInputElement} */ (target).value),
      // Once it is entered, it is shown as the server spells it.
      onchange: () => this.redraw(),
    });
    /** @param {string} move */
    const shorten = async (move) =>
      plot.typed === undefined ? (await this.ask("plot", { ship: selected, move })).shorter : move;
    const steps = MANOEUVRES.map(([letter, sign, word, name]) =>
      button([sign, h("small", {}, word)], () => this.#try((move) => move + letter), {
        "aria-label": name,
        title: name,
      }),
    );
    const turns = FACING_NAMES.map((name, facing) => {
      const option = facings.find(({ pose }) => pose[2] === facing);
      return button(
        h("span", { style: { rotate: `${60 * facing}deg` } }, "↑"),
        () => option && this.#try(() => option.move),
        {
          class: "small",
          "aria-label": `Face ${name}`,
          "aria-pressed": course.path.at(-1)[2] === facing,
          disabled: !option,
        },
      );
    });
    const batteries = battle.fixed.ships[selected].batteries.map(({ name }, n) =>
      button(name, () => this.edit(() => (this.#battery = this.#battery === n ? null : n)), {
        class: `small sm-tinted sm-battery-${n}`,
        "aria-pressed": this.#battery === n,
      }),
    );
    /** @type {(label: string, key: "cloak" | "jump") => HTMLElement} */
    const toggle = (label, key) =>
      checkField(label, plot[key], (on) => this.edit(() => (plot[key] = on)), { "data-key": key });
    const refused = this.#refused.cause;
    const units = this.units();
    const next = [...units.slice(units.indexOf(selected) + 1), ...units].find(
      (id) => id !== selected && !draft.plots[id].move,
    );
    const send = () => this.table.act(this.#tries.add(() => this.action()));
    return [
      this.chips((id) => h("small", {}, (draft.plots[id].typed ?? draft.plots[id].move) || "hold")),
      flexRow(
        box,
        button("⌫", () => this.#try(shorten), {
          "aria-label": "Take back a manoeuvre",
          disabled: !plot.move && !plot.typed,
        }),
        h("span", {}, h("b", {}, plot.typed === undefined ? course.cost : "–"), ` of ${limits.helm.mp} MP`),
      ),
      refused &&
        h(
          "p",
          { class: "problem sm-refused", role: "alert" },
          refused.message,
          refused.rule && cite(() => this.table.showRule(refused.rule ?? ""), "The rule that refused it"),
        ),
      labelledGroup("Manoeuvres", "sm-pad", steps),
      h("div", { class: "row sm-tight" }, h("small", {}, "Facing"), turns),
      batteries.length > 0 && h("div", { class: "row sm-tight" }, h("small", {}, "Arcs"), batteries),
      h(
        "div",
        { class: "sm-ticks" },
        limits.can_cloak && toggle("Cloak", "cloak"),
        limits.can_jump && toggle("Charge hyperdrive", "jump"),
        this.view.automatic_losses.includes(battle.seat ?? "") &&
          checkField("Choose my losses for me", draft.automatic, (on) => this.edit(() => (draft.automatic = on))),
      ),
      actions(
        next && button("Next ship", () => this.select(next)),
        button("Send orders", send, { class: "primary", "data-key": "confirm" }),
      ),
    ];
  };
}
