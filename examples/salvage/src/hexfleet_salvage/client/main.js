// Salvage Rights at the table. The shell gives the prompt, the log, undo and replay; this draws and takes orders.

import { actions, button } from "/static/lib/controls.js";
import { classes, h, render, svg } from "/static/lib/dom.js";
import { HexBoard } from "/static/lib/hexboard.js";
import { centre, distance, label, outline, PITCH, same } from "/static/lib/hexes.js";
import { percent, titled } from "/static/lib/words.js";
import { blackHole, TUGS, wreck } from "./art.js";

export { art } from "./art.js";

/** @typedef {import("/static/lib/hexes.js").Hex} Hex */

/** @param {import("/static/types.js").Table} table */
export async function mount(table) {
  return new Salvage(table, await HexBoard.open(table.stage, table.board));
}

class Salvage {
  /** @type {any} */
  view;
  /** @type {Record<string, Hex[]> | null} Where each of this seat's tugs may go, while it is plotting. */
  reach = null;
  /** @type {Record<string, Hex>} */
  courses = {};
  selected = "";

  /**
   * @param {import("/static/types.js").Table} table
   * @param {HexBoard} board
   */
  constructor(table, board) {
    this.table = table;
    this.board = board;
    /** @type {{hexes: Hex[], risk: number}[]} */
    this.rings = table.board.rings;
    const shading = this.rings.map(({ hexes, risk }, n) => {
      const d = hexes.map((hex) => outline(hex, 1)).join("");
      return svg("path", { class: classes("salvage-ring", n % 2 && "odd", risk && "risky"), d });
    });
    board.ground.append(...shading, blackHole(centre(table.board.hole), 4 * PITCH));
    board.frame(this.rings[this.rings.length - 1].hexes, { margin: 1.1, maxScale: 1.5 });
    board.onPick = (hex, id) => this.pick(hex, id);
  }

  /** @param {import("/static/types.js").Moment} moment */
  draw({ view, decision }) {
    this.view = view;
    this.reach = decision?.reach ?? null;
    this.courses = view.plot ?? {};
    this.selected = Object.keys(this.reach ?? {})[0] ?? "";
    this.drawSheet();
    this.redraw();
  }

  /** @param {{courses: Record<string, Hex>}} action */
  suggest({ courses }) {
    this.courses = courses;
    this.selected = "";
    this.redraw();
  }

  /** @type {(hex: Hex, id: string | null) => void} */
  pick(hex, id) {
    if (!this.reach) return;
    const own = id !== null && id !== this.selected && id in this.reach;
    const prize = this.wrecksAt(hex).length > 0;
    if (this.reach[this.selected]?.some((at) => same(at, hex)) && (!own || prize)) {
      this.courses = { ...this.courses, [this.selected]: hex };
      this.selected = Object.keys(this.reach).find((tug) => !this.courses[tug]) ?? "";
    } else if (own) this.selected = id;
    this.redraw();
  }

  /** @param {Hex} hex */
  wrecksAt(hex) {
    return Object.values(this.view.wrecks).filter(({ at }) => same(at, hex));
  }

  /** @param {string} crew */
  side(crew) {
    return this.table.seats.findIndex(({ seat }) => seat === crew);
  }

  redraw() {
    const { board, view } = this;
    const wrecks = Object.entries(view.wrecks).map(([id, { kind, at }], n) => {
      const { worth, needs } = this.table.board.wrecks[kind];
      const price = [svg("circle", { cx: 15, cy: 13, r: 10 }), svg("text", { x: 15, y: 18 }, worth)];
      const description = `${titled(kind)} at ${label(at)}, worth ${worth}, needs ${needs} or more`;
      return {
        id,
        at,
        facing: n,
        shape: wreck(kind),
        upright: svg("g", { class: "salvage-price" }, price),
        description,
      };
    });
    const tugs = Object.entries(view.tugs).map(([id, { crew, at }]) => ({
      id,
      at,
      side: this.side(crew),
      shape: TUGS[this.side(crew)],
      facing: this.towardHole(at),
      upright: svg("text", { class: "salvage-number", y: 6 }, id.slice(-1)),
      description: `${id} at ${label(at)}`,
      class: id === this.selected ? "selected" : "",
    }));
    board.counters([...wrecks, ...tugs]);
    const reach = this.reach?.[this.selected] ?? [];
    const prizes = reach.filter((hex) => this.wrecksAt(hex).length);
    board.highlight("reach", reach);
    board.highlight("prizes", prizes, "good outline");
    const drift = Object.entries(view.drift).map(([id, to]) => ({
      hexes: [view.wrecks[id].at, to],
      tone: "gold dashed",
    }));
    board.paths("drift", drift);
    const courses = Object.entries(this.courses).map(([id, to]) => ({
      hexes: [view.tugs[id].at, to],
      tone: `side-${this.side(view.tugs[id].crew)}`,
      labels: ["", this.wrecksAt(to).length ? "" : id.slice(-1)],
    }));
    board.paths("courses", courses);
    if (this.reach) this.drawOrders(Object.keys(this.reach));
  }

  /** @param {Hex} hex */
  towardHole(hex) {
    const [from, to] = [centre(hex), centre(this.table.board.hole)];
    return (Math.atan2(to.x - from.x, from.y - to.y) * 3) / Math.PI;
  }

  /** @param {string[]} tugs */
  drawOrders(tugs) {
    const next = this.selected
      ? `Pick a lit hex for ${this.selected}. End on a wreck to grapple it.`
      : "Launch when ready.";
    this.table.prompt(next, "plotting");
    const rows = tugs.map((tug) => {
      const to = this.courses[tug] ?? this.view.tugs[tug].at;
      const { risk } = this.rings[distance(to, this.table.board.hole) - 1];
      const select = () => {
        this.selected = tug;
        this.redraw();
      };
      return h(
        "div",
        { class: "row" },
        button(tug, select, { class: "small", "aria-pressed": tug === this.selected }),
        h("span", {}, this.courses[tug] ? `to ${label(to)}` : "stays"),
        this.wrecksAt(to).map(({ kind }) =>
          h("span", { class: "badge salvage-good" }, `${kind} ${percent(this.table.board.wrecks[kind].chance)}`),
        ),
        risk > 0 && h("span", { class: "badge salvage-bad" }, `lost ${percent(risk)}`),
      );
    });
    const launch = () => this.table.act({ type: "plot", courses: this.courses });
    render(this.table.orders, rows, actions(button("Launch", launch, { class: "primary" })));
  }

  drawSheet() {
    const scores = Object.entries(this.view.haul).map(([crew, haul]) =>
      h("span", { class: `side-${this.side(crew)}` }, crew, " ", h("b", {}, haul)),
    );
    render(this.table.overlay, h("div", { class: "salvage-scores" }, scores));
    const rows = Object.entries(this.table.board.wrecks).map(([kind, { worth, needs }]) => {
      const left = Object.values(this.view.wrecks).filter((each) => each.kind === kind).length;
      return h("tr", {}, h("th", {}, titled(kind)), h("td", {}, worth), h("td", {}, `${needs}+`), h("td", {}, left));
    });
    const head = ["Wreck", "Worth", "Needs", "Left"].map((text) => h("th", {}, text));
    render(this.table.sheet, h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)));
  }

  /** @type {import("/static/types.js").GameClient["animate"]} */
  async animate(lines, pace) {
    const { board } = this;
    /** @param {Record<string, Hex>} courses */
    const fly = (courses) => {
      for (const name of ["reach", "prizes"]) board.highlight(name, []);
      for (const name of ["drift", "courses"]) board.paths(name, []);
      return board.move(Object.fromEntries(Object.entries(courses).map(([id, at]) => [id, [{ at }]])), 500 * pace);
    };
    for (const { event } of lines) {
      if (event.type === "moved" || event.type === "drifted") await fly(event.courses);
      if (event.type === "grappled") {
        const words = event.winner ? `+${this.table.board.wrecks[event.kind].worth}` : "slips";
        const tone = event.winner ? `side-${this.side(event.winner)}` : "muted";
        await board.float(event.wreck, words, { tone, milliseconds: 600 * pace });
        if (event.winner) board.take(event.wreck);
      }
      if (event.type === "pulled" && event.roll <= event.lost_on) {
        await fly({ [event.tug]: this.table.board.hole });
        board.take(event.tug);
        await board.burst(this.table.board.hole, { tone: "bad", radius: 1.2, milliseconds: 400 * pace });
      }
    }
  }
}
