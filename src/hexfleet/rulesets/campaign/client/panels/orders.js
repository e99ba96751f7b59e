// A turn's orders: the draft, its budget, the panes that edit it, and its marks on the map.

import { actions, button, cite } from "/static/lib/controls.js";
import { h, render } from "/static/lib/dom.js";
import { groupBy } from "/static/lib/groups.js";
import { Latest, Queue } from "/static/lib/replies.js";
import { OrderDraft, TASKS } from "../order-draft.js";
import { coursesOf } from "../star-map.js";
import { empirePane } from "./empire.js";
import { FleetCommand } from "./fleet.js";
import { reportPane } from "./report.js";
import { shipsPane } from "./ships.js";
import { summaryPane } from "./summary.js";
import { systemPane } from "./system.js";

/** @typedef {{text: string, rule: string, field: string, key: number | string}} Refusal */

/** @type {Record<string, (panel: OrdersPanel) => import("/static/lib/dom.js").Child>} */
const PANES = { Report: reportPane, System: systemPane, Ships: shipsPane, Empire: empirePane, Summary: summaryPane };

export class OrdersPanel {
  /** @type {FleetCommand | null} The fleet that is being given its orders. */
  command = null;
  /** @type {{refusals: Refusal[], legs: (string[][] | null)[], orders: any} & Record<string, any> | undefined} */
  budget;
  #budgets;
  #budgeted = "";

  /** @param {import("./panel.js").Scene} scene */
  constructor(scene) {
    const { table, decision, known, signal } = scene;
    const kept = table.kept();
    this.scene = scene;
    this.known = known;
    this.decision = decision;
    this.draft = new OrderDraft(kept?.orders ?? decision.routine);
    /** @type {string} */
    this.pane = kept?.pane ?? "Report";
    /** @type {string} */
    this.system = kept?.system ?? table.board.homes[known.seat];
    /** Edits that wait for the engine. The orders are not sent until they are in. */
    this.edits = new Queue({ signal });
    this.#budgets = new Latest({ signal });
  }

  open() {
    this.draw();
  }

  /** @param {() => unknown} edit */
  change(edit) {
    edit();
    this.draw();
  }

  /** @type {(pane: string, system?: string) => void} */
  show = (pane, system = this.system) => {
    if (system !== this.system) this.scene.map.frame([system]);
    [this.pane, this.system, this.command] = [pane, system, null];
    this.draw();
    this.scene.table.orders.scrollTo(0, 0);
  };

  /** @param {any[]} units Take command of these, which are in one system. */
  take(units) {
    this.system = units[0].at;
    this.command = new FleetCommand(
      this,
      units.map(({ id }) => id),
    );
    this.draw();
    this.scene.table.orders.scrollTo(0, 0);
  }

  /** @param {string} name The ships there, as fleets: the warships with no orders, each idle convoy, and the rest. */
  fleetsAt(name) {
    const { known, draft } = this;
    const ships = known.unitsAt(name).filter((unit) => !known.design(unit).figures.is_base);
    const fleets = groupBy(ships, (unit) => {
      const ordered = draft.fleetOf(unit.id);
      if (ordered) return `3 ${ordered.units[0]}`;
      if (known.design(unit).civilian) return `1 ${unit.id}`;
      return this.decision.units[unit.id].carried || draft.orders.repairs.includes(unit.id) ? "2" : "0";
    });
    return [...fleets].sort(([a], [b]) => Number(a[0]) - Number(b[0])).map(([, units]) => units);
  }

  /** @param {string} name */
  pick(name) {
    if (this.command?.picking) this.command.sendTo(name);
    else this.show("System", name);
    return true;
  }

  /** @param {string} name */
  pickFleet(name) {
    if (this.command?.picking && name !== this.system) this.command.sendTo(name);
    else if (this.command?.picking) this.show("System");
    else this.take(this.fleetsAt(name)[0]);
  }

  /** @param {string | null} name */
  hover(name) {
    if (this.command?.picking) this.#drawCourses(name);
  }

  cancel() {
    if (this.command) this.show(this.pane);
  }

  /** @param {any} action */
  suggest(action) {
    this.draft = new OrderDraft(action);
    this.show("Summary");
  }

  /** @type {(field: string, ...keys: (string | number)[]) => import("/static/lib/dom.js").Child} Why those lines will not stand. */
  refusal = (field, ...keys) => {
    const found = this.budget?.refusals.find((each) => each.field === field && keys.includes(each.key));
    const rule = found && cite(() => this.scene.table.showRule(found.rule), `Rule: ${found.rule}`);
    return found && h("p", { class: "refused" }, h("span", {}, h("b", {}, "Refused. "), found.text), rule);
  };

  draw() {
    const { table, hud, map, signal } = this.scene;
    if (signal.aborted) return;
    const { orders } = this.draft;
    table.keep({ orders, pane: this.pane, system: this.system });
    table.preview(orders);
    this.#askBudget();
    const picking = this.command?.picking;
    table.prompt(
      picking ? `Pick where this fleet goes from ${this.system}.` : "Pick a fleet or a system.",
      picking ? "movement" : "orders",
      picking
        ? "Any system will do. One that it can reach in this turn has a ring."
        : "A fleet can move and take a task, and a colony can build and grow. Send orders ends your turn.",
    );
    const tabs = Object.keys(PANES).map((pane) =>
      button(pane, () => this.show(pane), {
        class: "quiet",
        "aria-pressed": !this.command && pane === this.pane,
        "data-pane": pane,
      }),
    );
    const send = () => table.act(this.edits.settled().then(() => this.draft.orders));
    const dropRefused = () =>
      this.#budgets.settled().then(() => this.change(() => this.draft.remove(this.budget?.refusals ?? [])));
    const focused = document.activeElement;
    const view = this.command ? "Fleet" : this.pane;
    render(
      table.orders,
      h("div", { class: "panes", role: "group", "aria-label": "Parts of your orders" }, tabs),
      h(
        "div",
        { class: "pane", "data-key": view, tabindex: -1 },
        this.command ? this.command.pane() : PANES[this.pane](this),
      ),
      actions(
        this.command && button("Done", () => this.cancel()),
        Boolean(this.budget?.refusals.length) && button("Drop refused", dropRefused),
        button("Send orders", send, { class: "primary" }),
      ),
    );
    // Left to itself the focus of a control that has gone passes to Send, and a second Enter would end the turn.
    if (focused && !focused.isConnected)
      /** @type {HTMLElement} */ (table.orders.querySelector(".pane")).focus({ preventScroll: true });
    hud.draw(this.known, this.budget);
    map.draw(this.known, this.#marks());
    this.#drawCourses(null);
  }

  #askBudget() {
    const json = JSON.stringify(this.draft.orders);
    if (json === this.#budgeted) return;
    this.#budgeted = json;
    const orders = JSON.parse(json);
    /** @param {any} budget */
    const use = (budget) => this.change(() => (this.budget = budget && { ...budget, orders }));
    // Orders that cannot be read have no budget. The preview says what is wrong with them.
    this.#budgets.ask(
      () => this.scene.table.query("budget", orders),
      use,
      () => use(undefined),
    );
  }

  #marks() {
    /** @type {Map<string, import("../star-map.js").Mark>} */
    const marks = new Map();
    for (const { units, to, task = "hold" } of this.draft.orders.fleets) {
      // A long tag is pushed away from its system on a small screen, and then seems to be a neighbour's.
      const label = task === "depot" ? "Depot" : TASKS[task][0];
      if (task !== "hold") marks.set(to || this.known.view.units[units[0]].at, { meaning: "Fleet's task", label });
    }
    for (const [name, mark] of this.command?.marks() ?? []) marks.set(name, mark);
    if (this.command || this.pane === "System")
      marks.set(this.system, { ...marks.get(this.system), kind: "selected", meaning: "Selected" });
    return marks;
  }

  /** @param {string | null} hovered */
  #drawCourses(hovered) {
    const { budget, command, known } = this;
    const courses = coursesOf(known, budget?.orders.fleets ?? [], budget?.legs ?? []).map((course) => ({
      ...course,
      kind: command && !command.units.includes(course.units[0]) ? "other" : "",
    }));
    const way = command?.wayTo(hovered);
    this.scene.map.showCourses(way ? [...courses, { start: this.system, legs: [way], kind: "tried" }] : courses);
  }
}
