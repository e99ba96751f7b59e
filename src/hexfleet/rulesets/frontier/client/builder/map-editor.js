// Drawing a star map on the builder's board.

import { onDrag } from "/static/editors/builder/dragging.js";
import { along } from "/static/hex/hexes.js";
import { button, checkField, mutedText, toast } from "/static/lib/controls.js";
import { classes, h, render, set, svg } from "/static/lib/dom.js";
import { apart } from "/static/lib/geometry.js";
import { starfield } from "/static/lib/stage.js";
import { titled } from "/static/lib/words.js";
import { sampleHalo } from "/static/stars/shapes.js";
import { emblem, fortRing, gradients, objectiveRing, RADIUS, shape, star } from "../art.js";
import { mapLegend } from "../legend.js";
import { followSystem, occupants, placings } from "./forces.js";
import {
  beside,
  CLOSEST,
  give,
  MOST_SYSTEMS,
  removeSystem,
  rename,
  SPACING,
  scaleOf,
  toggleLine,
} from "./map-model.js";

/** @typedef {import("./map-model.js").Chart} Chart */
/** @typedef {import("./map-model.js").System} System */
/** @typedef {import("./map-model.js").Point} Point */
/** @typedef {"move" | "star" | "line" | "owner"} Tool */

/** @type {Record<Tool, [string, string]>} */
const TOOLS = {
  move: ["Move", "Drag a star, or pick it to edit it."],
  star: ["Star", "Pick empty space to add a star."],
  line: ["Line", "Pick two stars to join or part them."],
  owner: ["Owner", "Pick stars for the faction."],
};
/** @type {Record<string, number>} */
const ARROWS = { ArrowUp: 0, ArrowRight: 90, ArrowDown: 180, ArrowLeft: 270 };
const KEYS = "Tab goes from star to star, Enter picks one, the arrow keys move it, and Delete removes it.";

export class MapEditor {
  /** @type {Tool} */
  tool = "move";
  /** What the Owner tool gives, or "" for nobody. */
  faction = "";
  selected = -1;
  #scale = 1;
  #framed = false;

  /**
   * @param {import("/static/editors/builder/shell.js").BuilderShell} builder
   * @param {string[]} names For new stars.
   */
  constructor(builder, names) {
    this.builder = builder;
    this.names = names;
    this.faction = builder.draft.file.seats[0]?.factions[0] ?? "";
    const { stage } = builder;
    stage.clearsControls = true;
    stage.world.append(gradients(), starfield({ x: -2500, y: -2000, width: 6000, height: 5000 }, 1500));
    this.glows = stage.layer("backdrop");
    this.lanes = stage.layer("lanes backdrop");
    this.stars = stage.layer();
    set(stage.root, { "aria-label": `The star map. ${KEYS}` });
    stage.root.addEventListener("click", (event) => {
      const number = this.#near(stage.point(event));
      if (number >= 0) this.#pick(number);
      else this.#pickSpace(stage.point(event));
    });
    onDrag(builder, (event) => {
      const number = this.tool === "move" ? this.#near(stage.point(event)) : -1;
      return number < 0
        ? null
        : (to) => [this.selected === number || this.select(number), this.#move(number, to, "drag")];
    });
  }

  /** @returns {Chart} */
  get chart() {
    return this.builder.draft.file.map;
  }

  /** @type {(change: (chart: Chart, system: System) => unknown, gesture?: string) => void} With the selected system. */
  edit = (change, gesture) => this.builder.draft.edit(({ map }) => change(map, map.systems[this.selected]), gesture);

  /** @param {number} number -1 for none. */
  select(number) {
    this.selected = number;
    if (number >= 0 && this.tool === "move") this.builder.showTop(this.builder.tab === "Ships" ? "Ships" : "Map");
    this.builder.redraw();
  }

  /** @param {string} tab The tools draw the map, so under another tab a pick only selects. */
  leaveFor(tab) {
    if (tab !== "Map") this.tool = "move";
  }

  /** @param {string} name For the selected system. Its lines and its ships follow it. */
  rename(name) {
    this.builder.draft.edit((file) => {
      const system = file.map.systems[this.selected];
      followSystem(file, system.name, name);
      rename(file.map, system, name);
    }, "name");
  }

  /** @param {Tool} tool */
  take(tool) {
    this.tool = tool;
    if (tool !== "move") this.builder.showTop("Map");
    this.select(-1);
  }

  /** @param {string} name */
  reveal(name) {
    const number = this.chart.systems.findLastIndex((system) => system.name === name);
    if (number < 0) return;
    this.tool = "move";
    this.select(number);
    this.builder.stage.reveal(this.#at(this.chart.systems[number]));
  }

  /** Show the whole map at the next drawing. */
  reframe() {
    [this.#framed, this.selected] = [false, -1];
  }

  /** @type {(system: Point) => Point} */
  #at = ({ x, y }) => ({ x: x * this.#scale, y: y * this.#scale });

  /** @type {(point: Point) => Point} */
  #inFile = ({ x, y }) => ({ x: Math.round(x / 10) * (10 / this.#scale), y: Math.round(y / 10) * (10 / this.#scale) });

  /** @type {(point: Point, within?: number, but?: number) => number} The nearest system, or -1. */
  #near = (point, within = 66, but = -1) => {
    const gaps = this.chart.systems.map((system, n) => (n === but ? Infinity : apart(this.#at(system), point)));
    return Math.min(...gaps) < within ? gaps.indexOf(Math.min(...gaps)) : -1;
  };

  /** @type {(number: number, to: Point, gesture?: string) => boolean} */
  #move = (number, to, gesture) => {
    const free = this.#near(to, CLOSEST, number) < 0;
    if (free) this.edit(({ systems }) => Object.assign(systems[number], this.#inFile(to)), gesture);
    return free;
  };

  /** @param {number} number */
  #pick(number) {
    const { systems } = this.chart;
    const from = systems[this.selected];
    if (this.tool === "owner") this.edit((chart) => give(chart, chart.systems[number], this.faction));
    else if (this.tool === "line" && from && number !== this.selected) {
      this.edit((chart) => toggleLine(chart, from.name, systems[number].name));
      this.select(-1);
    } else this.select(number === this.selected ? -1 : number);
  }

  /** @param {Point} point */
  #pickSpace(point) {
    const crowded = () => toast("That is too close to another star.");
    if (this.tool === "star" || !this.chart.systems.length) {
      if (this.#near(point, CLOSEST) >= 0) return crowded();
      this.tool = "star";
      this.#add(point, this.#near(point, Infinity));
    } else this.select(-1);
  }

  /** Add a star in the first free place near the selected one. */
  addBeside() {
    const from = this.selected < 0 ? this.chart.systems.length - 1 : this.selected;
    const middle = from < 0 ? { x: 0, y: 0 } : this.#at(this.chart.systems[from]);
    const spots = Array.from({ length: 600 }, (_, n) =>
      along(middle, 90 + 30 * n, SPACING * (1.1 + Math.floor(n / 12))),
    );
    const spot = spots.find((each) => this.#near(each, SPACING) < 0) ?? middle;
    this.#add(spot, from);
    this.builder.stage.reveal(spot);
  }

  /** @type {(point: Point, joined: number) => void} */
  #add = (point, joined) => {
    const { systems } = this.chart;
    if (systems.length >= MOST_SYSTEMS) return toast(`A map has at most ${MOST_SYSTEMS} systems.`, "error");
    const name = this.names.find((each) => systems.every((system) => system.name !== each)) ?? "";
    this.edit((chart) => {
      chart.systems.push({ name, size: "medium", ...this.#inFile(point) });
      if (joined >= 0) chart.lines.push([systems[joined].name, name]);
    });
    this.select(systems.length);
  };

  /** @param {number} number */
  remove(number) {
    this.selected = -1;
    this.builder.draft.edit((file) => {
      followSystem(file, file.map.systems[number].name);
      removeSystem(file.map, number);
    });
  }

  /** @type {(event: KeyboardEvent, number: number) => void} */
  #key = (event, number) => {
    const at = this.#at(this.chart.systems[number]);
    if (event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" || event.key === " ") this.#pick(number);
    else if (event.key in ARROWS) this.#move(number, along(at, ARROWS[event.key], 20), "arrows");
    else if (event.key === "Delete" || event.key === "Backspace") this.remove(number);
    else if (event.key === "Escape") this.select(-1);
    else return;
    event.preventDefault();
  };

  /** @type {(system: System, number: number, faulty: boolean) => SVGElement} */
  #star = (system, number, faulty) => {
    const { name, size, faction, capital, fortress, objective } = system;
    const [{ x, y }, radius] = [this.#at(system), RADIUS[size]];
    const works = [capital && "capital", fortress && "fortress"].filter((each) => typeof each === "string");
    const facts = [name, size, faction ? titled(faction) : "empty", ...works, objective && "an objective"];
    const { file } = this.builder.draft;
    const fleets = occupants(file, name).map((owner, row) => {
      const units = placings(file, owner).get(name) ?? {};
      facts.push(...Object.entries(units).map(([unit, count]) => `${count} ${unit.replace("_", " ")}`));
      return set(this.#fleet(owner, units), { transform: `translate(0 ${radius + 30 + 30 * row})` });
    });
    const marked = number === this.selected ? "selected" : faulty && "hostile";
    const node = svg(
      "g",
      {
        ...{ class: classes("system", marked), role: "button", tabindex: 0, transform: `translate(${x} ${y})` },
        ...{ "data-key": `star ${number}`, "data-system": name, "aria-pressed": number === this.selected },
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.#key(event, number),
        onfocus: () => node.matches(":focus-visible") && this.builder.stage.reveal({ x, y }),
      },
      svg(
        "title",
        {},
        `${facts.filter(Boolean).join(", ")}. Joined to ${beside(this.chart, name).join(", ") || "nothing"}`,
      ),
      svg("circle", { class: "touch", r: 66 }),
      objective && objectiveRing(size),
      star(size, this.builder.review.figures?.income[size]),
      marked && svg("circle", { class: "halo", r: radius + 22 }),
      faction && [
        fortRing(size, faction),
        emblem(faction, `translate(${-radius - 22} 0) scale(1.1)`),
        ...works.map((unit, n) => shape(unit, faction, `translate(${radius + 27 + n * 33} -1)`)),
      ],
      fleets,
      svg("text", { class: "name", y: -radius - 18 }, name),
    );
    return node;
  };

  /** @type {(faction: string, units: Record<string, number>) => SVGElement} Its dearest kind, and how many in all. */
  #fleet = (faction, units) => {
    const costs = this.builder.review.figures?.fleets.costs[faction] ?? {};
    const [dearest] = Object.keys(units).sort((a, b) => costs[b] - costs[a]);
    const total = Object.values(units).reduce((sum, count) => sum + count, 0);
    return svg(
      "g",
      {},
      shape("flagship" in units ? "flagship" : dearest, faction, "translate(-14 0)"),
      svg("text", { class: "works", x: 26, y: 7 }, total),
    );
  };

  draw() {
    const { systems, lines } = this.chart;
    const { stage, review } = this.builder;
    if (!systems[this.selected]) this.selected = -1;
    this.#scale = systems.length > 1 ? scaleOf(this.chart) : 1;
    const places = new Map(systems.map((system) => [system.name, this.#at(system)]));
    const faulty = new Set(review.problems.map(({ at }) => at));
    const held = systems.filter(({ faction }) => faction);
    // The legend comes first, so that the frame leaves it room.
    const any = (/** @type {"capital" | "fortress" | "objective"} */ key) => systems.some((system) => system[key]);
    const factions = new Set(held.map(({ faction = "" }) => faction));
    stage.legend.show("map", [
      ...mapLegend(held[0]?.faction, {
        capital: any("capital"),
        fortress: any("fortress"),
        objective: any("objective"),
      }),
      ...[...factions].map((faction) => ({ words: titled(faction), swatch: emblem(faction), radius: 14 })),
      this.selected >= 0 && { words: "Selected", swatch: sampleHalo("selected") },
      systems.some(({ name }) => faulty.has(name)) && { words: "Has a fault", swatch: sampleHalo("hostile") },
    ]);
    const points = places.size ? [...places.values()] : [{ x: 0, y: 0 }];
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const room = systems.length < 6 ? 480 : 170;
    const [x, y] = [Math.min(...xs) - room, Math.min(...ys) - room];
    const bounds = { x, y, width: Math.max(...xs) + room - x, height: Math.max(...ys) + room - y };
    stage.setBounds(bounds, { still: this.#framed });
    this.#framed = true;

    render(
      this.glows,
      held.map((each) =>
        svg("circle", { cx: this.#at(each).x, cy: this.#at(each).y, r: 135, fill: `url(#glow-${each.faction})` }),
      ),
    );
    const ends = lines.map((line) => line.flatMap((name) => places.get(name) ?? []));
    render(
      this.lanes,
      ends.map((line) => svg("polyline", { points: line.map((at) => `${at.x},${at.y}`).join(" ") })),
    );
    render(
      this.stars,
      systems.map((system, n) => this.#star(system, n, faulty.has(system.name))),
    );
    const tools = /** @type {Tool[]} */ (Object.keys(TOOLS)).map((tool) =>
      button(TOOLS[tool][0], () => this.take(tool), { "aria-pressed": tool === this.tool }),
    );
    render(this.builder.toolbar, tools, h("span", {}, TOOLS[systems.length ? this.tool : "star"][1]));
  }

  objectives() {
    const ticks = this.chart.systems.map(({ name, objective = false }, n) => {
      const mark = (/** @type {boolean} */ on) => this.edit(({ systems }) => (systems[n].objective = on || undefined));
      return checkField(name, objective, mark, { "data-key": `objective ${n}` });
    });
    return [
      h("h2", {}, "Objectives"),
      mutedText("Tick systems, and a player who holds them all wins."),
      h("div", { class: "fsw-ticks" }, ticks),
    ];
  }
}
