// Moving ships: pick a speed, then a hex, for one ship or for the whole fleet in formation.

import { Panel } from "/static/battle/panel.js";
import { distance, distinct, FACING_ARROWS, FACING_NAMES, label, same, step } from "/static/hex/hexes.js";
import { actions, button, stepper } from "/static/lib/controls.js";
import { h, render } from "/static/lib/dom.js";
import { Queue } from "/static/lib/replies.js";
import { list } from "/static/lib/words.js";

/** @typedef {import("/static/hex/hexes.js").Hex} Hex */
/** @typedef {{at: Hex, facing: number, path: string, stresses: number, hazards: number, leaves: boolean}} Ending */

/**
 * @typedef {{speed: number, endings: Ending[], fire: string[][], charged: boolean, notes: string[],
 *   steady_run: number, initiative: string}} Reach
 */

/** @typedef {Record<string, {speed: number, path: string}>} Courses */

export const FLEET = "fleet";
const STEERED = { tone: "gold", meaning: "Course" };
const OTHERS = { tone: "muted sb-other", meaning: "Another ship's course" };

/** @type {(speeds: {min: number, max: number}, safe: Hex[], risky: Hex[]) => string} It names only what is there. */
function instruction({ min, max }, safe, risky) {
  const colours = [safe.length && "green", risky.length && "gold"].filter(Boolean).join(" or ");
  if (!colours) return "every course at this speed leaves the map.";
  if (safe.length + risky.length === 1) return min < max ? "set a speed, or press Move." : "press Move to go on.";
  return `${min < max ? "set a speed, then " : ""}pick a ${colours} hex.`;
}

/** @type {(name: string, fire: string[][]) => HTMLElement} What a ship's speed does to its fire. */
function aimTable(name, fire) {
  /** @type {(head: string, column: number) => HTMLElement} */
  const row = (head, column) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, head),
      fire.map((band) => h("td", {}, band[column])),
    );
  return h("table", { class: "sb-aim" }, h("tbody", {}, row("Target's speed", 0), row(`Aim of ${name}`, 1)));
}

/** @typedef {{ships: Record<string, {speed: number, least: number, most: number, escapes: string[][]}>}} Decision */

/** @extends {Panel<import("../battle.js").StarBlazersBattle, Decision>} */
export class MovementPanel extends Panel {
  ships = this.decision.ships;
  ids = Object.keys(this.ships);
  selected = this.kept?.selected ?? (this.ids.length > 1 ? FLEET : this.ids[0]);
  /** @type {Courses} */
  courses = this.kept?.courses ?? {};
  /** @type {Record<string, Hex>} Where the player last sent each ship, so that a new speed keeps the aim. */
  #goals = this.kept?.goals ?? {};
  /** @type {(ship: string, speed: number) => Promise<Reach>} */
  #reach = (ship, speed) => this.ask("courses", { ship, speed });
  #changes = new Queue(this);
  /** @type {Hex[]} */
  #inSight = [];

  open() {
    this.table.prompt("Move your ships.", "movement");
    for (const [id, { speed, least, escapes }] of Object.entries(this.ships))
      this.courses[id] ??= { speed, path: escapes[speed - least]?.[0] ?? "F".repeat(speed) };
    return this.#changes.add(() => this.reveal());
  }

  action() {
    return { type: "move", courses: this.courses };
  }

  snapshot() {
    return { courses: this.courses, goals: this.#goals, selected: this.selected };
  }

  inSight() {
    return this.#inSight;
  }

  /** @param {{courses: Courses}} action */
  suggest(action) {
    this.#enqueue(async () => {
      Object.assign(this.courses, action.courses);
      for (const id of this.ids) this.#goals[id] = this.#trace(id).at;
    }, true);
  }

  /** @type {(hex: Hex, id: string | null) => boolean} */
  pick(hex, id) {
    if (id && id !== this.selected && id in this.ships) this.select(id);
    else {
      const chosen = this.#chosen();
      const lead = this.battle.where(chosen[0]);
      for (const each of chosen) {
        const [q, r] = this.battle.where(each);
        // The fleet keeps its formation, unless it is too scattered to have one.
        this.#goals[each] = distance([q, r], lead) > 8 ? hex : [hex[0] + q - lead[0], hex[1] + r - lead[1]];
      }
      this.#enqueue(() => Promise.all(chosen.map((each) => this.#steer(each, this.courses[each].speed))));
    }
    return true;
  }

  /** @param {string} id */
  #flees = (id) => this.ships[id].escapes.length > 0;

  /** A ship that flees has left the formation. */
  #chosen() {
    if (this.selected !== FLEET) return [this.selected];
    const steady = this.ids.filter((id) => !this.#flees(id));
    return steady.length ? steady : this.ids;
  }

  /** @param {string} id */
  async select(id) {
    this.selected = id;
    if (id !== FLEET) this.battle.showSheet(id);
    await this.#changes.add(() => this.reveal());
  }

  /**
   * Changes are made one after another, since each may wait for the server.
   * @param {() => Promise<unknown>} change
   * @param {boolean} [focus]
   */
  #enqueue(change, focus = false) {
    this.#changes.add(async () => {
      await change();
      await (focus ? this.reveal() : this.redraw());
    });
  }

  /** @param {number} by Counted from the speed as it is when every earlier change has been made. */
  #changeSpeed(by) {
    const chosen = this.#chosen();
    this.#enqueue(() => {
      const to = Math.max(...chosen.map((id) => this.courses[id].speed)) + by;
      return Promise.all(chosen.map((id) => this.#steer(id, Math.max(0, to))));
    }, true);
  }

  /** @type {(id: string, wanted: number) => Promise<void>} */
  async #steer(id, wanted) {
    const { speed, endings } = await this.#reach(id, wanted);
    const { at, facing = 0, fleeing } = this.view.world.ships[id];
    const goal = this.#goals[id] ?? step(at, facing, speed);
    // A stress turn or a hazard is taken only to end exactly where the player pointed.
    /** @param {Ending} end */
    const cost = (end) => {
      const off = distance(end.at, goal);
      const risk = (end.stresses + end.hazards) * (off || this.selected === FLEET ? 6 : 0.5);
      const ahead = off ? distance(step(end.at, end.facing), goal) - off : 0;
      return off + risk + ahead / 10 + (end.leaves && !fleeing ? 99 : 0);
    };
    this.courses[id] = { speed, path: endings.reduce((a, b) => (cost(b) < cost(a) ? b : a)).path };
  }

  /** @param {string} id */
  #trace(id) {
    let { at, facing = 0 } = this.view.world.ships[id];
    /** @type {Hex[]} */
    const hexes = [at];
    for (const letter of this.courses[id].path) {
      if (letter === "F") {
        at = step(at, facing);
        hexes.push(at);
      } else facing = (facing + (letter === "R" ? 1 : 5)) % 6;
    }
    return { at, facing, hexes };
  }

  async draw() {
    const { battle, board, table, selected } = this;
    const chosen = this.#chosen();
    const lead = chosen[0];
    const reaches = await Promise.all(this.ids.map((id) => this.#reach(id, this.courses[id].speed)));
    if (this.signal.aborted) return;
    const reach = reaches[this.ids.indexOf(lead)];
    const ends = reach.endings.filter((end) => !end.leaves);
    const safe = distinct(ends.filter((end) => !end.stresses && !end.hazards).map(({ at }) => at));
    const risky = distinct(ends.map(({ at }) => at)).filter((at) => !safe.some((hex) => same(hex, at)));
    board.highlight("reach", safe, "good sb-reach", "Safe to reach");
    board.highlight("risky", risky, "gold sb-risky", "Stress turn or hazard");
    board.paths(
      "orders",
      this.ids.map((id) => ({ ...this.#trace(id), ...(chosen.includes(id) ? STEERED : OTHERS) })),
    );
    battle.drawCounters(chosen);
    const end = this.#trace(lead);
    const turrets = selected === FLEET ? [] : battle.fixed.ships[lead].turrets;
    const arcs = [...new Map(turrets.map((each) => [String(each), each])).values()];
    board.arcs(
      "arcs",
      arcs.map(([from, to, radius]) => ({
        at: end.at,
        facing: end.facing,
        from,
        to: to % 360,
        radius,
        tone: "accent sb-arc",
      })),
      "Turrets' arcs",
    );
    const [from, to] = battle.fixed.stern;
    const foes = battle.afloat().filter(({ seat, mode, contact }) => seat !== battle.seat && (!mode || contact));
    board.arcs(
      "sterns",
      foes
        .filter(({ id }) => battle.fixed.ships[id].has_stern)
        .map(({ at, facing = 0 }) => ({ at, facing, from, to, radius: 3, inner: 1, tone: "bad sb-stern" })),
      "Enemy's stern",
    );
    this.#inSight = [...chosen.map(battle.where), ...safe];

    const reminders = chosen.flatMap((id) =>
      reaches[this.ids.indexOf(id)].charged
        ? `${battle.name(id)} is charged. Its special weapon can fire only if it does not turn in its last ${reach.steady_run} hexes.`
        : [],
    );
    const fleeing = (selected === FLEET ? this.ids : chosen).filter(this.#flees).map(battle.name);
    if (fleeing.length) reminders.push(`Fleeing for the nearest edge: ${list(fleeing)}.`);
    const facings = reach.endings
      .filter((each) => same(each.at, end.at))
      .sort((a, b) => a.facing - b.facing)
      .map(({ facing, path, stresses }) =>
        button(
          FACING_ARROWS[facing] + (stresses ? "!" : ""),
          () => this.#enqueue(async () => Object.assign(this.courses[lead], { path })),
          {
            class: "small",
            "aria-label": `Face ${FACING_NAMES[facing]}${stresses ? " with a stress turn" : ""}`,
            "aria-pressed": facing === end.facing,
          },
        ),
      );
    const limits = chosen.map((id) => this.ships[id]);
    const range = {
      min: Math.min(...limits.map((each) => each.least)),
      max: Math.max(...limits.map((each) => each.most)),
    };
    table.prompt(`Move your ships: ${instruction(range, safe, risky)}`, "movement");
    const speed = Math.max(...chosen.map((id) => this.courses[id].speed));
    const fastest = chosen.find((id) => this.courses[id].speed === speed) ?? lead;
    const units = this.ids.length > 1 ? [FLEET, ...this.ids] : this.ids;
    render(
      table.orders,
      this.chips((id) => id in this.#goals && h("span", { class: "sb-done" }, " ✓"), units),
      h(
        "div",
        { class: "sb-row" },
        "Speed",
        stepper("speed", speed, range, (to) => this.#changeSpeed(to - speed)),
        selected !== FLEET && h("span", { class: "sb-row" }, `Ends in ${label(end.at)}`, facings),
      ),
      reminders.map((text) => h("p", { class: "sb-reminder" }, text)),
      aimTable(battle.name(fastest), reaches[this.ids.indexOf(fastest)].fire),
      h("p", { class: "sb-to-hit" }, [...reaches[this.ids.indexOf(fastest)].notes, reach.initiative].join(" ")),
      actions(button("Move", () => table.act(this.#changes.add(() => this.action())), { class: "primary" })),
    );
  }
}
