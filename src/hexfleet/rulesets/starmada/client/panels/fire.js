// The Combat phase: a target for each mount, with its exact odds.

import { label, labelled } from "/static/hex/hexes.js";
import { actions, button, select } from "/static/lib/controls.js";
import { h, render } from "/static/lib/dom.js";
import { forecast, inBrief, needs } from "./odds.js";
import { DraftPanel } from "./panel.js";

/** @typedef {{ship: string, mount: number, targets: string[], splits: number}} ReadyMount */

// In characters. The odds of a target with a longer label go on a line of their own.
const FITS_IN_A_SELECT = 30;
// A ship with more mounts than this has them side by side and above the charts, so that all of them are in sight.
const ROWS_IN_SIGHT = 5;

/** @param {{ship: string, mount: number}} bearing */
const keyOf = ({ ship, mount }) => `${ship} ${mount}`;

/** @typedef {{mounts: ReadyMount[]}} Decision */

/** @extends {DraftPanel<Record<string, string[]>, Decision>} */
export class FirePanel extends DraftPanel {
  #mounts = this.decision.mounts;
  /** @type {any[]} The selected ship's odds, by mount and then by enemy. */
  #odds = [];
  #note = "";

  units() {
    return [...new Set(this.#mounts.map(({ ship }) => ship))];
  }

  /** @param {{shots?: {ship: string, mount: number, at: string[]}[]}} action */
  fromAction({ shots = [] }) {
    return Object.fromEntries(shots.map((shot) => [keyOf(shot), shot.at]));
  }

  targeted() {
    return Object.values(this.draft).flat();
  }

  inSight() {
    const units = this.#own().flatMap(({ targets }) => targets.map((id) => this.battle.unit(id)).filter(Boolean));
    return [...super.inSight(), ...units.map(({ at }) => at)];
  }

  get #manyMounts() {
    return this.#own().length > ROWS_IN_SIGHT;
  }

  #own() {
    return this.#mounts.filter(({ ship }) => ship === this.selected);
  }

  /** @type {(mounts: ReadyMount[], ...targets: string[]) => number} Point those that can at the unit, or its hex. */
  #aim = (mounts, ...targets) => {
    const able = mounts.filter((mount) => targets.some((target) => mount.targets.includes(target)));
    for (const mount of able) this.draft[keyOf(mount)] = targets.filter((target) => mount.targets.includes(target));
    return able.length;
  };

  /** @type {DraftPanel<unknown>["pick"]} */
  pickForDraft(hex, id) {
    const { battle } = this;
    this.#note = "";
    if (super.pickForDraft(hex, id)) return true;
    if (id && battle.unit(id).seat === battle.seat) return false;
    if (!this.#aim(this.#own(), id ?? "", label(hex)) && id) {
      const why = this.#own()
        .map(({ mount }) => this.#odds[mount]?.[id]?.refused)
        .find(Boolean);
      this.#note = `${battle.name(this.selected)} cannot fire at ${battle.name(id)}${why ? `: ${why}` : ""}.`;
    }
    this.redraw();
    return false;
  }

  #shots() {
    const aimed = this.#mounts.filter((mount) => this.draft[keyOf(mount)]?.length);
    return aimed.map(({ ship, mount }) => ({ ship, mount, at: this.draft[keyOf({ ship, mount })] }));
  }

  action() {
    return { type: "fire", shots: this.#shots() };
  }

  /** @param {() => unknown} change */
  edit(change) {
    this.#note = "";
    return super.edit(change);
  }

  /** @param {string} id */
  select(id) {
    this.#note = "";
    return super.select(id);
  }

  async prepare() {
    const { battle, selected } = this;
    const shots = this.#shots();
    const [odds, plan, backfires, { cover }] = await Promise.all([
      this.ask("targets", { unit: selected }),
      this.ask("odds", { shots }),
      this.ask("backfire", { shots }),
      this.ask("plot", { ship: selected }),
    ]);
    return () => {
      this.#odds = odds;
      battle.shade(cover, null);
      const { at, facing } = this.view.ships[selected];
      const arc = { at, facing, inner: 1, radius: 2, tone: "muted" };
      const arcs = [..."BDFECA"].map((label, n) => ({ ...arc, from: 60 * n, to: 60 * n + 60, label }));
      this.board.arcs("arcs", arcs, "Firing arcs");
      const lines = new Map(
        shots.flatMap(({ ship, at }) => at.map((target) => [`${ship} ${target}`, { ship, target }])),
      );
      const paths = [...lines.values()].map(({ ship, target }) => ({
        hexes: [battle.unit(ship).at, battle.unit(target)?.at ?? labelled(target)],
        tone: ship === selected ? "bad" : "muted dashed",
        meaning: ship === selected ? "Line of fire" : "Another ship's fire",
      }));
      this.board.paths("orders", paths);
      const hexes = this.targeted().filter((target) => !battle.unit(target));
      this.board.highlight("targets", hexes.map(labelled), "bad outline", "Target hex");
      this.table.prompt(this.#instruction(), "fire");
      const aimed = (/** @type {string} */ id) =>
        `${shots.filter(({ ship }) => ship === id).length}/${this.#mounts.filter(({ ship }) => ship === id).length}`;
      const own = shots.flatMap(({ ship, at }) => (ship === selected ? at : []));
      /** @param {boolean} first Those that this ship is firing at, or the rest. */
      const targets = (first) =>
        Object.entries(plan).filter(([id]) => first === (own.includes(id) || own.includes(label(battle.unit(id).at))));
      const forecasts = (/** @type {boolean} */ first) =>
        targets(first).map(([id, each]) => forecast(battle.name(id), each));
      const outlook = targets(true).map(([id, each]) =>
        h("div", { class: "sm-outlook" }, "Expected on ", h("b", {}, battle.name(id)), `: ${inBrief(each)}`),
      );
      render(
        this.table.orders,
        this.chips((id) => h("small", {}, aimed(id))),
        this.#note && h("p", { class: "problem sm-refused", role: "alert" }, this.#note),
        this.#manyMounts
          ? [outlook, this.#batteries(), this.#allFireButtons(), forecasts(true)]
          : [forecasts(true), this.#allFireButtons(), this.#batteries()],
        forecasts(false),
        selected in backfires && forecast(`Backfire on ${battle.name(selected)}`, backfires[selected]),
        actions(
          button("Hold all fire", () => this.edit(() => (this.draft = {})), { disabled: !shots.length }),
          this.confirm(shots.length ? `Fire ${shots.length} of ${this.#mounts.length}` : "Fire nothing"),
        ),
      );
    };
  }

  /** It asks only for the kinds of target that this ship has. */
  #instruction() {
    const { battle } = this;
    const targets = this.#own().flatMap((mount) => mount.targets);
    const choices = [
      targets.some((target) => battle.unit(target)) && "an enemy",
      targets.some((target) => !battle.unit(target)) && "a shaded hex",
    ].filter(Boolean);
    const aimed = this.#own().some((mount) => this.draft[keyOf(mount)]?.length);
    return aimed
      ? `${this.subject} has a target. Fire, or pick another.`
      : `Pick ${choices.join(" or ")} for ${this.subject} to fire at.`;
  }

  #allFireButtons() {
    const { battle } = this;
    const reached = new Set(this.#mounts.flatMap(({ targets }) => targets));
    const foes = battle
      .foes()
      .filter(({ id, at, last_seen }) => !last_seen && (reached.has(id) || reached.has(label(at))));
    const buttons = foes.map(({ id, at }) =>
      button(battle.name(id), () => this.edit(() => this.#aim(this.#mounts, id, label(at))), {
        class: "small",
        "aria-label": `Everything at ${battle.name(id)}`,
      }),
    );
    return buttons.length > 0 && h("div", { class: "row sm-tight" }, h("small", {}, "Everything at"), buttons);
  }

  #batteries() {
    const sheet = this.battle.fixed.ships[this.selected];
    return sheet.batteries.map((battery, n) => {
      const rows = this.#own().filter(({ mount }) => sheet.mounts[mount].battery === n);
      const heading = h("div", {}, h("b", {}, battery.name), " ", h("small", {}, battery.figures));
      const first = sheet.mounts.findIndex((mount) => mount.battery === n);
      const foe = this.targeted().find((id) => id in this.#odds[first]) ?? Object.keys(this.#odds[first])[0];
      const silent = h(
        "small",
        {},
        `No shot${foe ? ` at ${this.battle.name(foe)}: ${this.#odds[first][foe].refused}` : ""}.`,
      );
      /** @type {Set<string> | null} */
      const shared = this.#manyMounts && rows.length > 1 ? new Set() : null;
      const lines = rows.map((row) => this.#row(row, battery.name, sheet.mounts[row.mount].arcs, shared));
      return h(
        "div",
        { class: `sm-aims sm-battery-${n} weapon-list` },
        heading,
        lines.length ? h("div", { class: shared && "sm-mounts" }, lines) : silent,
        [...(shared ?? [])].map((odds) => h("small", { class: "sm-odds" }, odds)),
      );
    });
  }

  /**
   * @param {ReadyMount} bearing
   * @param {string} weapon
   * @param {string} arcs
   * @param {Set<string> | null} shared Gathers the odds, if they are given once for the battery and not in each row.
   */
  #row = (bearing, weapon, arcs, shared) => {
    const key = keyOf(bearing);
    const chosen = this.draft[key] ?? [];
    // The keys are prefixed, since an object would put a hex such as 1204 first.
    const options = Object.fromEntries(
      chosen.map((target) => [`at ${target}`, { name: this.battle.name(target), odds: "" }]),
    );
    for (const [id, odds] of Object.entries(this.#odds[bearing.mount])) {
      if (odds.target)
        options[`at ${odds.target}`] = { name: this.battle.name(id), odds: `${needs(odds.need)}, ${inBrief(odds)}` };
    }
    const split = chosen.length > 0 && bearing.targets.length > 1;
    const points = Array.from({ length: split ? bearing.splits : 1 }, (_, n) => chosen[n % chosen.length]);
    const selects = points.map((target, n) => {
      /** @param {string} value */
      const change = (value) =>
        this.edit(
          () =>
            (this.draft[key] = value ? (bearing.splits > 1 && points[0] ? points : [""]).with(n, value.slice(3)) : []),
        );
      const name = `${weapon} ${arcs}, mount ${bearing.mount + 1}${bearing.splits > 1 ? `, shot ${n + 1}` : ""}`;
      const value = target ? `at ${target}` : "";
      const below = target && (shared || options[value].name.length + options[value].odds.length > FITS_IN_A_SELECT);
      if (target && options[value].odds) shared?.add(`Each at ${options[value].name}: ${options[value].odds}`);
      const labels = Object.entries(options)
        .sort(([a], [b]) => a.localeCompare(b))
        .map(([key, { name, odds }]) => [key, odds && !(below && key === value) ? `${name}: ${odds}` : name]);
      return [
        select({ "": "Hold fire", ...Object.fromEntries(labels) }, value, change, {
          "aria-label": name,
          "data-key": name,
        }),
        below && !shared && h("small", {}, options[value].odds),
      ];
    });
    return h("div", { class: "sm-aim" }, h("span", {}, arcs), h("div", {}, selects));
  };
}
