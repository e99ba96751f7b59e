// Plotting a course. The server says where each move leads and which can follow.

import { same } from "/static/hex/hexes.js";
import { ApiError } from "/static/lib/api.js";
import { button, flexRow, labelledGroup, mutedText, select } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { toastProblem } from "/static/lib/problems.js";
import { Queue } from "/static/lib/replies.js";
import { counted } from "/static/lib/words.js";
import { HEADINGS } from "../counters.js";

/** @typedef {import("../types.js").Steering} Steering */
/**
 * @typedef {{move: string, at: number[], facing: number, impulse: number}} Leg
 * @typedef {{legs: Leg[], next: Leg[], reach: number[][], wait: number, left: number,
 *   ghosts: {unit: string, at: number[], range: number}[]}} Plot From the `plot` query.
 */

const MOVES = [
  ["left", "↰", "Turn left"],
  ["slip-left", "↖", "Slip left"],
  ["ahead", "↑", "Ahead"],
  ["slip-right", "↗", "Slip right"],
  ["right", "↱", "Turn right"],
];
/** @type {Record<string, string>} */
const PILOTS = { straight: "Hold course", pursue: "Pursue", evade: "Evade" };

const refused = toastProblem();

/** @param {import("../types.js").Helm} helm Whether it can still move or turn in this turn. */
export const canSteer = ({ impulses, hets, tacs }) => impulses.length > 0 || hets.length > 0 || tacs > 0;

export class HelmTab {
  /** @type {Record<string, Steering>} The orders that have been changed. */
  orders = {};
  /** @type {Record<string, Plot>} The server's tracing of each unit's course. */
  #plots = {};
  /** Changes are traced one at a time, each from the result of the last. */
  #queue;

  /** @param {import("./orders.js").OrdersPanel} panel */
  constructor(panel) {
    this.panel = panel;
    this.#queue = new Queue(panel);
    panel.signal.addEventListener("abort", refused.clear);
  }

  get #helm() {
    return this.panel.decision.helms.find(({ unit }) => unit === this.panel.selected);
  }

  /** @returns {Required<Steering>} */
  #steering(id = this.panel.selected) {
    const { course = [], pilot, mark = "" } = this.orders[id] ?? this.panel.world.units[id].secret;
    // The unit that it was following may be gone.
    return pilot && this.panel.decision.marks.includes(mark)
      ? { course, pilot, mark }
      : { course, pilot: "straight", mark: "" };
  }

  /** @returns {string[]} Enemies first. */
  get #marks() {
    const { decision, own, selected: unit } = this.panel;
    return decision.marks
      .filter((id) => id !== unit)
      .toSorted((a, b) => Number(own.includes(a)) - Number(own.includes(b)));
  }

  /** @param {(course: string[], plot?: Plot) => {course: string[], to?: number[]}[]} attempts The first that is legal is kept. */
  #trace(attempts, changing = true) {
    const { selected: unit, table } = this.panel;
    if (!this.#helm) return this.panel.redraw();
    this.#queue.add(async () => {
      let refusal = "";
      for (const attempt of attempts(this.#steering(unit).course, this.#plots[unit])) {
        if (this.panel.signal.aborted) return;
        try {
          /** @type {Plot} */
          const plot = await table.query("plot", { unit, ...attempt });
          this.#plots[unit] = plot;
          const course = plot.legs.map((leg) => leg.move);
          if (changing || refusal) this.orders[unit] = { ...this.#steering(unit), course };
          if (changing) refused.clear();
          return this.panel.redraw();
        } catch (error) {
          if (!(error instanceof ApiError)) throw error;
          refusal = error.message;
        }
      }
      if (!this.panel.signal.aborted) refused.show(refusal);
    });
  }

  /** Until every change has been traced, `orders` may lack the last. */
  traced() {
    return this.#queue.settled();
  }

  refresh() {
    this.#trace((course) => [{ course }, { course: [] }], false);
  }

  /** @param {number[]} to A hex on the plot cuts it there, and another extends it, or else starts it afresh. */
  plotTo(to) {
    const { selected: unit, world } = this.panel;
    this.#trace((course, plot) => {
      const on = plot?.legs.findLastIndex((leg) => same(leg.at, to)) ?? -1;
      if (on >= 0 || same(world.units[unit].at, to)) return [{ course: course.slice(0, on + 1) }];
      return [...(unit in this.orders ? [{ course, to }] : []), { course: [], to }];
    });
  }

  /** @param {string} id A unit picked on the board becomes the one to pursue or evade, while the helm is on show. */
  markUnit(id) {
    const steering = this.#helm && this.#steering();
    if (this.panel.tab === "Helm" && steering?.mark && this.#marks.includes(id))
      this.orders[this.panel.selected] = { ...steering, mark: id };
  }

  /** @param {boolean} plotting Whether to light the hexes that can be reached. */
  drawPlots(plotting) {
    const { battle, world, selected: unit } = this.panel;
    const paths = Object.entries(this.#plots)
      .filter(([, { legs }]) => legs.length)
      .map(([id, { legs }]) => ({
        hexes: [world.units[id].at, ...legs.map((leg) => leg.at)],
        labels: id === unit ? ["", ...legs.map((leg) => String(leg.impulse || ""))] : [],
        facing: legs.at(-1)?.facing,
        tone: id === unit ? "gold" : "muted",
        meaning: id === unit ? "Course, by impulse" : "Other courses",
      }));
    battle.board.paths("plot", paths);
    const plot = this.#plots[unit];
    if (!plotting || !plot) return;
    const { pilot, mark } = this.#steering();
    const from = plot.legs.at(-1)?.at ?? world.units[unit].at;
    const chase = mark ? [{ hexes: [from, world.units[mark].at], tone: "gold dashed" }] : [];
    battle.board.paths("pilot", chase, pilot === "evade" ? "Evading" : "Pursuing");
    battle.board.highlight("reach", plot.reach, "accent bordered sfb-faint", "In reach this turn");
    const steps = plot.next.filter(({ move }) => !/^(het|tac)/.test(move)).map(({ at }) => at);
    battle.board.highlight("next", steps, "accent outline", "Next move");
    const look = { tone: "muted dashed", labels: ["", String(plot.legs.at(-1)?.impulse)] };
    const moving = plot.ghosts.filter((ghost) => !same(world.units[ghost.unit].at, ghost.at));
    const ghosts = moving.map((ghost) => ({ hexes: [world.units[ghost.unit].at, ghost.at], ...look }));
    battle.board.paths("ghosts", ghosts, "Enemy, holding course");
  }

  #whyNot() {
    const { selected: unit, world, decision } = this.panel;
    const { target } = world.units[unit].secret;
    if (target) return `${unit} steers itself toward ${target}.`;
    return decision.moment === "plot"
      ? `${unit} takes its course once speeds are announced.`
      : `${unit} keeps to the course that was plotted for this turn.`;
  }

  draw() {
    const { selected: unit } = this.panel;
    const [helm, plot] = [this.#helm, this.#plots[unit]];
    if (!helm) return mutedText(this.#whyNot());
    if (!canSteer(helm))
      return [
        h("p", { class: "sfb-status" }, `${this.#standing()}.`),
        this.panel.world.units[unit].speed > 0 && helm.pilots.length > 1 && this.#pilots(helm),
      ];
    const open = new Set(plot?.next.map((leg) => leg.move));
    const add = (/** @type {string} */ move) => this.#trace((course) => [{ course: [...course, move] }]);
    const planned = this.#steering().course.length;
    const hets = {
      "": "High energy turn…",
      ...Object.fromEntries([...HEADINGS].map((to) => [`het-${to}`, `To heading ${to}`])),
    };
    return [
      h(
        "p",
        { class: "sfb-status" },
        h("b", {}, `Turn mode ${helm.mode}`),
        plot && [
          plot.left > 0 && (plot.wait ? `, ${plot.wait} straight before it can turn` : ", free to turn"),
          ` · ${counted(plot.left, "hex", "hexes")} left`,
          h("br"),
          this.#advice(plot),
        ],
      ),
      labelledGroup(
        "Next move",
        "sfb-wheel",
        MOVES.map(([move, sign, name]) =>
          button([h("b", { "aria-hidden": true }, sign), h("small", {}, name)], () => add(move), {
            disabled: !open.has(move),
            "data-key": move,
          }),
        ),
      ),
      flexRow(
        button("Back", () => this.#trace((course) => [{ course: course.slice(0, -1) }]), {
          class: "small",
          disabled: !planned,
        }),
        button("Clear", () => this.#trace(() => [{ course: [] }]), { class: "small", disabled: !planned }),
        open.has("het-A") && select(hets, "", (move) => move && add(move), { "aria-label": "High energy turn" }),
        open.has("tac-left") &&
          ["left", "right"].map((to) => button(`Tactical ${to}`, () => add(`tac-${to}`), { class: "small" })),
      ),
      helm.pilots.length > 1 && this.#pilots(helm),
    ];
  }

  /** Why the unit has no hex left to move. */
  #standing() {
    const { selected: unit, world } = this.panel;
    return world.units[unit].speed ? "It has no move left in this turn" : "It is at speed 0";
  }

  /** @param {Plot} plot What has been plotted, or else what can be. */
  #advice({ legs, reach, next, left, ghosts }) {
    const last = legs.at(-1);
    if (last) {
      const [nearest] = ghosts.toSorted((a, b) => a.range - b.range);
      const then = nearest ? ` Range ${nearest.range} to ${nearest.unit}, if it holds course.` : "";
      return `Plotted${last.impulse ? ` to impulse ${last.impulse}` : ""}.${then}`;
    }
    const { pilot, mark } = this.#steering();
    if (reach.length && mark) return `It will ${pilot} ${mark}, unless you pick a lit hex.`;
    if (reach.length) return "Pick a lit hex to plot a course there.";
    if (left) return "No hex is open to it.";
    return `${this.#standing()}${next.length ? ", but can turn where it is" : ""}.`;
  }

  /** @param {{pilots: string[]}} helm */
  #pilots(helm) {
    const { selected: unit, decision, world } = this.panel;
    const [steering, marks] = [this.#steering(), this.#marks];
    /** @type {(pilot: string, mark: string, ids?: string[]) => void} */
    const steer = (pilot, mark, ids = [unit]) => {
      for (const id of ids)
        this.orders[id] = { course: this.#steering(id).course, pilot, mark: pilot === "straight" ? "" : mark };
      this.panel.redraw();
    };
    const [pilot, mark] = [steering.pilot, steering.mark || marks[0]];
    const kind = (/** @type {string} */ id) => this.panel.battle.design(world.units[id]).class;
    const group = decision.helms.map((each) => each.unit).filter((id) => kind(id) === kind(unit) && id !== mark);
    return labelledGroup(
      "When the plot ends",
      "row",
      h("span", { class: "muted" }, steering.course.length ? "Then" : "Or"),
      helm.pilots.map((each) =>
        button(PILOTS[each], () => steer(each, mark), {
          class: "small",
          "aria-pressed": each === pilot,
          disabled: !mark,
        }),
      ),
      pilot !== "straight" &&
        marks.length > 1 &&
        select(marks, mark, (id) => steer(pilot, id), {
          "aria-label": "Whom",
        }),
      group.length > 1 &&
        button(
          `Same for ${group.length > 2 ? `all ${group.length}` : "both"} ${kind(unit) === "ship" ? "ships" : "craft"}`,
          () => steer(pilot, mark, group),
          { class: "small" },
        ),
    );
  }
}
