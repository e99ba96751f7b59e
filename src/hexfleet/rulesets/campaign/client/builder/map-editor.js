// Drawing a lane map on the builder's board.

import { onDrag } from "/static/editors/builder/dragging.js";
import { button, toast } from "/static/lib/controls.js";
import { classes, h, render, set, svg } from "/static/lib/dom.js";
import { apart, boxAround } from "/static/lib/geometry.js";
import { starfield } from "/static/lib/stage.js";
import { polyline, pressable, sampleHalo } from "/static/stars/shapes.js";
import { gradients, setEmpires } from "../art.js";
import { glow, radiusOf, SPACING, scaleOf, systemPicture } from "../chart.js";
import { draftLegend } from "../legend.js";
import { laneBetween, ownerOf, renameSystem, setLane } from "./edits.js";

/** @typedef {import("/static/lib/stage.js").Point} Point */

const LANE_HELP = "Pick two systems to join them, or to part them.";
/** @type {Record<string, [label: string, help: string]>} The last three are the kinds of lane. */
const TOOLS = {
  move: ["Move", "Drag a system, or pick it to edit it."],
  add: ["Add", "Pick empty space to add a system."],
  major: ["Major", LANE_HELP],
  minor: ["Minor", LANE_HELP],
  restricted: ["Restricted", LANE_HELP],
};
/** @type {Record<string, [number, number]>} */
const NUDGES = { ArrowLeft: [-20, 0], ArrowRight: [20, 0], ArrowUp: [0, -20], ArrowDown: [0, 20] };
// Two systems nearer than this would hide each other.
const CLOSEST = 110;

export class MapEditor {
  tool = "move";
  /** The place of the selected system in the file's list, or -1. */
  selected = -1;
  /** Board units to one of the file's. It is 0 until the map is framed, and then stays, so that a drag is steady. */
  #scale = 0;

  /**
   * @param {import("/static/editors/builder/shell.js").BuilderShell} builder
   * @param {import("./edits.js").Catalogue} catalogue
   */
  constructor(builder, catalogue) {
    const { stage } = builder;
    this.builder = builder;
    this.catalogue = catalogue;
    stage.clearsControls = true;
    stage.world.append(gradients(), starfield({ x: -3000, y: -3000, width: 6000, height: 6000 }, 1600));
    this.backdrop = stage.layer("backdrop");
    this.nodes = stage.layer();
    set(stage.root, {
      "aria-label": "The map. On a system, Enter picks it, the arrow keys move it, and Delete removes it.",
    });
    stage.root.addEventListener("click", (event) => this.#numberOf(event) < 0 && this.#pickSpace(stage.point(event)));
    onDrag(builder, (event) => {
      const number = this.tool === "move" ? this.#numberOf(event) : -1;
      return number < 0 ? null : (to) => this.#move(number, to, "drag");
    });
  }

  /** @returns {any[]} */
  get systems() {
    return this.builder.draft.file.systems;
  }

  /** @param {Event} event The system that it happened on, or -1. */
  #numberOf({ target }) {
    return Number(/** @type {Element} */ (target).closest(".system")?.getAttribute("data-number") ?? -1);
  }

  /** @type {(system: Point) => Point} */
  #at = ({ x, y }) => ({ x: x * this.#scale, y: y * this.#scale });

  /** @type {(point: Point) => Point} */
  #inFile = ({ x, y }) => ({
    x: Number((x / this.#scale).toPrecision(4)),
    y: Number((y / this.#scale).toPrecision(4)),
  });

  /** @type {(point: Point, but?: number, gap?: number) => boolean} */
  #free = (point, but = -1, gap = CLOSEST) =>
    this.systems.every((each, n) => n === but || apart(this.#at(each), point) >= gap);

  /** @param {number} number */
  select(number) {
    this.selected = number;
    if (number >= 0 && this.tool === "move") this.builder.showTop("Map");
    this.builder.redraw();
  }

  /** @param {string} name */
  reveal(name) {
    const number = this.systems.findLastIndex((system) => system.name === name);
    if (number < 0) return this.builder.showTop("Empires");
    this.tool = "move";
    this.select(number);
    this.builder.stage.reveal(this.#at(this.systems[number]));
  }

  /** Show the whole map at the next drawing. */
  reframe() {
    [this.#scale, this.selected] = [0, -1];
  }

  /** @type {(number: number, to: Point, gesture: string) => void} */
  #move = (number, to, gesture) => {
    if (this.#free(to, number))
      this.builder.draft.edit(({ systems }) => Object.assign(systems[number], this.#inFile(to)), gesture);
  };

  /** @param {number} number */
  #pick(number) {
    const [from, to, { tool }] = [this.systems[this.selected], this.systems[number], this];
    if (TOOLS[tool][1] !== LANE_HELP || !from || from === to) return this.select(from === to ? -1 : number);
    this.selected = -1;
    this.builder.draft.edit((file) => {
      const old = laneBetween(file, from.name, to.name);
      setLane(file, from.name, to.name, old && (old.kind ?? "minor") === tool ? "" : tool);
    });
  }

  /** @param {Point} point */
  #pickSpace(point) {
    if (this.tool !== "add") this.select(-1);
    else if (this.#free(point)) this.#add(point);
    else toast("That is too close to another system.");
  }

  /** Add a system in the first free place about the selected one, for those who use no pointer. */
  addNearby() {
    const middle = this.#at(this.systems[this.selected] ?? this.systems.at(-1) ?? { x: 0, y: 0 });
    for (let step = 0; ; step++) {
      const [angle, reach] = [(step * Math.PI) / 4, SPACING * (1.05 + Math.floor(step / 8))];
      const point = {
        x: Math.round(middle.x + reach * Math.cos(angle)),
        y: Math.round(middle.y + reach * Math.sin(angle)),
      };
      if (!this.#free(point, -1, SPACING)) continue;
      this.#add(point);
      return this.builder.stage.reveal(point);
    }
  }

  /** @param {Point} point It is joined to its nearest neighbour. */
  #add(point) {
    const { systems, catalogue } = this;
    if (systems.length >= catalogue.most_systems)
      return toast(`A map has at most ${catalogue.most_systems} systems.`, "error");
    const taken = new Set(systems.map(({ name }) => name));
    const name = catalogue.names.find((each) => !taken.has(each)) ?? "";
    const [nearest] = systems.toSorted((a, b) => apart(this.#at(a), point) - apart(this.#at(b), point));
    this.selected = systems.length;
    this.builder.draft.edit((file) => {
      file.systems.push({ name, ...this.#inFile(point) });
      if (nearest) setLane(file, nearest.name, name, "minor");
    });
  }

  /** @param {number} number */
  remove(number) {
    this.selected = -1;
    this.builder.draft.edit((file) => renameSystem(file, number, ""));
  }

  /** @type {(system: any, number: number, faulty: boolean) => SVGElement} */
  #node = (system, number, faulty) => {
    const { file } = this.builder.draft;
    const [{ name, kind = "barren" }, { x, y }] = [system, this.#at(system)];
    const home = file.empires.some((/** @type {any} */ empire) => empire.home === name);
    const [owner, press] = [ownerOf(file, name), pressable(() => this.#pick(number))];
    const mark = number === this.selected ? "selected" : faulty && "hostile";
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const nudge = NUDGES[event.key];
      if (nudge) this.#move(number, { x: x + nudge[0], y: y + nudge[1] }, "arrows");
      else if (event.key === "Delete" || event.key === "Backspace") this.remove(number);
      else return press.onkeydown(event);
      event.preventDefault();
    };
    const known = file.empires.some((/** @type {any} */ { seat }) => seat === owner);
    const node = svg(
      "g",
      {
        ...press,
        onkeydown,
        onfocus: () => node.matches(":focus-visible") && this.builder.stage.reveal({ x, y }),
        class: classes("system", mark),
        tabindex: 0,
        transform: `translate(${x} ${y})`,
        "aria-pressed": number === this.selected,
        "data-key": `system ${number}`,
        "data-number": number,
        "data-system": name,
      },
      svg("title", {}, `${name}, ${kind}${owner && `, ${home ? "the home" : "a colony"} of ${owner}`}`),
      svg("circle", { class: "touch", r: 58 }),
      mark && svg("circle", { class: "halo", r: radiusOf({ kind }) + 17 }),
      systemPicture({ ...system, kind }, { owner: known ? owner : "", home }),
      svg("text", { class: "name", y: -radiusOf({ kind }) - 25 }, name),
    );
    return node;
  };

  draw() {
    const { systems, builder } = this;
    const { file } = builder.draft;
    setEmpires(file.empires.map((/** @type {any} */ { seat }) => seat));
    if (!systems[this.selected]) this.selected = -1;
    const framed = this.#scale > 0;
    this.#scale ||= scaleOf(systems);
    const places = new Map(systems.map((system) => [system.name, this.#at(system)]));
    const faulty = new Set(builder.review.problems.map(({ at }) => at));
    // The legend comes first, so that the frame leaves it room.
    builder.stage.legend.show("map", [
      ...draftLegend(file),
      this.selected >= 0 && { words: "Selected", swatch: sampleHalo("selected") },
      systems.some(({ name }) => faulty.has(name)) && { words: "Has a fault", swatch: sampleHalo("hostile") },
    ]);
    const points = places.size ? [...places.values()] : [{ x: 0, y: 0 }];
    builder.stage.setBounds(boxAround(points, points.length < 6 ? 450 : 150), { still: framed });
    const lanes = file.lanes.map((/** @type {{between: string[], kind?: string}} */ { between, kind = "minor" }) =>
      polyline(
        between.flatMap((end) => places.get(end) ?? []),
        `lane ${kind}`,
      ),
    );
    render(
      this.backdrop,
      systems.map((system) => ownerOf(file, system.name) && glow(this.#at(system), ownerOf(file, system.name))),
      lanes,
    );
    render(
      this.nodes,
      systems.map((system, n) => this.#node(system, n, faulty.has(system.name))),
    );
    const tools = Object.entries(TOOLS).map(([tool, [label]]) => {
      const take = () => {
        this.tool = tool;
        this.select(-1);
      };
      return button(label, take, { "aria-pressed": tool === this.tool });
    });
    render(builder.toolbar, tools, h("span", { class: "wide-only" }, TOOLS[this.tool][1]));
  }
}
