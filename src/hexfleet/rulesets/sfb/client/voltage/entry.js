// Entering the map, and launching the Monster's PFs.

import { Panel } from "/static/battle/panel.js";
import { FACING_ARROWS, fromOffset, label, ring, step, toOffset } from "/static/hex/hexes.js";
import { actions, button, labelledGroup, mutedText, select, stepper, toast } from "/static/lib/controls.js";
import { classes, h, render } from "/static/lib/dom.js";
import { HEADINGS, unitCounter } from "../counters.js";
import { campaignOf } from "./campaign.js";
import { gallery } from "./gallery.js";
import { concedeButton } from "./picks.js";

/** @type {(name: string, open: string, chosen: string, choose: (heading: string) => unknown) => HTMLElement} */
const headings = (name, open, chosen, choose) =>
  labelledGroup(
    name,
    "chips",
    [...open].map((heading) =>
      button(`${FACING_ARROWS[HEADINGS.indexOf(heading)]} ${heading}`, () => choose(heading), {
        class: "small",
        "aria-pressed": heading === chosen,
        "aria-label": `${name} ${heading}`,
        "data-key": `${name} ${heading}`,
      }),
    ),
  );

/** @type {(at: number[], heading: string, hexes: number) => import("/static/hex/board.js").Path} */
function arrow(at, heading, hexes) {
  const facing = HEADINGS.indexOf(heading);
  const path = [at];
  while (path.length <= hexes) path.push(step(path[path.length - 1], facing));
  return { hexes: path, facing };
}

/** @extends {Panel<import("../battle.js").SfbBattle>} */
export class EntryPanel extends Panel {
  monster = this.battle.seat === this.battle.fixed.seats[2];
  row = this.decision.rows[Math.floor(this.decision.rows.length / 2)];
  heading = this.decision.headings[0];
  /** @type {string[][]} */
  pfs = Array.from({ length: this.decision.pfs }, (_, n) => [
    this.decision.designs[n % this.decision.designs.length],
    "FB"[n % 2],
  ]);

  open() {
    Object.assign(this, this.kept);
    const words = this.monster
      ? `Choose the Monster's heading${this.pfs.length ? " and its PFs" : ""}`
      : "Pick a lit hex to enter at, and a heading";
    this.table.prompt(`${words}, in secret.`, "voltage-entry");
    this.battle.showSheet("");
    this.battle.overlay.showImpulse(0);
    this.redraw();
    if (this.monster) return;
    // The edge that it enters by is also its exit, and the two marks would muddy each other.
    this.board.highlight(`exit-${campaignOf(this.view).players.indexOf(this.battle.seat ?? "")}`, []);
    this.board.highlight("choices", this.#entries(), "gold outline", "Entry hexes");
  }

  #entries() {
    /** @type {{column: number, rows: number[]}} */
    const { column, rows } = this.decision;
    return rows.map((row) => fromOffset(column, row));
  }

  inSight() {
    const at = fromOffset(this.decision.column, this.row);
    return [at, ...(this.monster ? ring(at, 6) : this.#entries())];
  }

  /** @type {Panel["pick"]} */
  pick(hex) {
    if (this.monster) return;
    const [column, row] = toOffset(hex);
    if (Math.abs(column - this.decision.column) > 3) return void toast("Pick a hex on your own edge.");
    this.row = row;
    this.redraw();
  }

  /** @param {any} action */
  suggest(action) {
    if (!action.heading) return this.table.prompt("The captain would concede.", "voltage-victory");
    Object.assign(this, { heading: action.heading, row: action.row ?? this.row, pfs: action.pfs ?? [] });
    this.redraw();
  }

  action() {
    return { type: "voltage-entry", ...this.snapshot() };
  }

  snapshot() {
    return { heading: this.heading, row: this.row, pfs: this.pfs };
  }

  draw() {
    const { decision, battle, row, heading, pfs } = this;
    const at = fromOffset(decision.column, row);
    const pool = Object.entries(campaignOf(this.view).pool);
    const chosen = pool.filter(([, { state }]) => state === "chosen");
    const id = chosen.find(([, { pilot }]) => pilot === battle.seat)?.[0] ?? "Magneto";
    const ghost = {
      id,
      design: id,
      seat: battle.seat,
      at,
      facing: HEADINGS.indexOf(heading),
      shields: [],
      marks: {},
      speed: 0,
    };
    const home = gallery.current?.home;
    const magneto = { ...ghost, id: "Magneto", design: "Magneto", seat: battle.fixed.seats[2], at: home, facing: 0 };
    /** @type {(unit: any, mark: string) => import("/static/hex/board.js").Counter} Neither is a whole unit yet. */
    const counter = (unit, mark) => {
      const drawn = unitCounter(battle, unit);
      return { ...drawn, class: classes(mark, drawn.class) };
    };
    battle.board.counters([...(this.monster ? [] : [counter(magneto, "faded")]), counter(ghost, "selected")]);
    battle.board.paths("plot", [
      { ...arrow(at, heading, 5), meaning: "Heading" },
      ...pfs.map(([, to]) => ({ ...arrow(at, to, 2), tone: "muted", meaning: "A PF's heading" })),
    ]);
    const listing = (/** @type {string} */ name) => gallery.current?.listing(name);
    const designs = Object.fromEntries(
      /** @type {string[]} */ (decision.designs).map((name) => [name, `${name} (${listing(name)?.race})`]),
    );
    render(
      this.table.orders,
      mutedText(chosen.map(([name, { pilot }]) => `${pilot} flies ${name}. `)),
      !this.monster &&
        h(
          "div",
          { class: "sfb-line" },
          "Entry hex",
          stepper("row", row, { min: 1, max: battle.fixed.rows, text: label(at) }, (to) =>
            this.edit(() => (this.row = to)),
          ),
        ),
      headings("Heading", decision.headings, heading, (to) => this.edit(() => (this.heading = to))),
      pfs.map((pf, n) => [
        h(
          "label",
          { class: "sfb-line cv-pf" },
          `PF ${n + 1}`,
          select(designs, pf[0], (design) => this.edit(() => (pf[0] = design)), { "data-key": `pf ${n}` }),
        ),
        h("p", { class: "muted sfb-facts" }, listing(pf[0])?.armament),
        headings(`PF ${n + 1} heading`, HEADINGS, pf[1], (to) => this.edit(() => (pf[1] = to))),
      ]),
      actions(concedeButton(this), this.confirm("Enter")),
    );
  }
}

/** @extends {Panel<import("../battle.js").SfbBattle>} */
export class LaunchPanel extends Panel {
  /** @type {string} */
  heading = this.kept?.heading ?? HEADINGS[this.battle.unit("Magneto").facing];

  open() {
    this.table.prompt(`The Monster generates a new ${this.decision.design}. Choose its heading.`, "monster-pfs");
    this.select("Magneto");
  }

  action() {
    return { type: "voltage-launch", heading: this.heading };
  }

  /** @param {{heading: string}} action */
  suggest({ heading }) {
    this.edit(() => (this.heading = heading));
  }

  draw() {
    this.battle.drawCounters(["Magneto"]);
    this.board.paths("plot", [arrow(this.battle.unit("Magneto").at, this.heading, 3)], "The PF's heading");
    const choices = headings("Heading", HEADINGS, this.heading, (heading) => this.suggest({ heading }));
    render(this.table.orders, choices, actions(this.confirm("Launch")));
  }
}
