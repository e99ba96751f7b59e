// The lane map at the table: worlds, fog, supply, fleets and their courses.

import { classes, h, render, svg } from "/static/lib/dom.js";
import { apart, boxAround } from "/static/lib/geometry.js";
import { groupBy } from "/static/lib/groups.js";
import { noteForms, plateForms } from "/static/stars/badges.js";
import { StarChart } from "/static/stars/chart.js";
import { polyline, pressable, sampleLine } from "/static/stars/shapes.js";
import { emblem, gradients, shapeOf, silhouette, tone, unitIcon } from "./art.js";
import { radiusOf, scaleOf, systemPicture } from "./chart.js";
import { dated } from "./knowledge.js";
import { mapLegend } from "./legend.js";
import { worldKind } from "./parts.js";

/** @typedef {import("./knowledge.js").Knowledge} Knowledge */
/** @typedef {import("./knowledge.js").Contact} Contact */
/** @typedef {import("/static/lib/stage.js").Point & {kind: string}} Place */
/** @typedef {import("/static/stars/chart.js").Mark} Mark */
/** @typedef {import("/static/stars/arranging.js").Badge} Badge */
/** @typedef {{start: string, legs: string[][], kind?: string}} Course A fleet's way, turn by turn. */

// The budget lies over the top of the map, and must not hide the tag above a system there.
const HEADROOM = 60;
// The table fits its names round the worlds, so it can draw them closer, and so larger, than the builder does.
const CLOSER = 0.85;
const MOST_STRETCH = 1.7;
const MOST_BASES = 3;
// Fleets are few here, so a plate can be wide enough to count the convoys apart from the warships.
const WIDEST_PLATE = 300;

/**
 * @param {Knowledge} known
 * @param {{units: string[]}[]} fleets
 * @param {(string[][] | null)[]} ways The engine's, for each of those.
 */
export const coursesOf = (known, fleets, ways) =>
  fleets.flatMap(({ units }, n) => {
    const legs = ways[n];
    return legs ? { start: known.view.units[units[0]].at, legs, units } : [];
  });

/**
 * Only the lanes matter to play, so a map is stretched towards the shape of a wide board, where its names have room.
 * @param {(Place & {name: string})[]} systems
 * @param {import("/static/lib/stage.js").Box} board
 */
function placesOf(systems, board) {
  const scale = CLOSER * scaleOf(systems);
  const map = boxAround(systems, 100 / scale);
  const stretch = Math.min(MOST_STRETCH, Math.max(1, board.width / board.height / (map.width / map.height)));
  const [across, down] = [scale * stretch ** 0.72, scale / stretch ** 0.28];
  return new Map(systems.map(({ name, kind, x, y }) => [name, { kind, x: x * across, y: y * down }]));
}

/**
 * One empire's ships. Classes that have the same picture are counted together, and convoys come last.
 * @param {Knowledge} known
 * @param {Contact[]} force
 * @param {string} [date] Of a sighting that is past.
 */
function fleetForms(known, force, date) {
  const { seat } = force[0];
  const worth = (/** @type {Contact} */ each) => (known.design(each).civilian ? 0 : known.design(each).price);
  const dearest = force.toSorted((a, b) => worth(b) - worth(a));
  const kinds = [...groupBy(dearest, (each) => shapeOf(known.design(each))).values()].map((like) => ({
    count: like.reduce((sum, each) => sum + each.count, 0),
    picture: (/** @type {string} */ transform) => silhouette(known.design(like[0]), seat, transform),
  }));
  return plateForms({ tone: tone(seat), emblem: (transform) => emblem(seat, transform), kinds, date });
}

/** @type {(system: any, intel: import("./knowledge.js").Intel) => string} What settling it or attacking it turns on. */
function worldWords(system, { owner, population, fortification = 0, troops = 0 }) {
  const figures = owner
    ? population !== undefined && `Forts ${fortification} · Troops ${troops}`
    : !system.destroyed &&
      `A colony's output: ${system.settlers * system.raw} at first, ${system.capacity * system.raw} when full`;
  return [worldKind(system), figures].filter(Boolean).join(" · ");
}

/** @extends {StarChart<Place>} */
export class StarMap extends StarChart {
  /** @type {(name: string) => void} Called for the plate of the seat's own ships. */
  onPickFleet = () => {};
  /** @type {Knowledge | undefined} */
  #drawn;

  /** @param {import("/static/types.js").Table} table */
  constructor(table) {
    super(table, placesOf(table.board.systems, table.stage.sight), gradients(), HEADROOM);
    /** @type {{between: string[], kind: string}[]} */
    this.lanes = table.board.lanes;
    this.supply = svg("g");
    this.courses = svg("g");
    const lanes = this.lanes.map(({ between, kind }) => this.line(between, `lane ${kind}`));
    this.ground.append(this.supply, ...lanes, this.courses);
  }

  /**
   * @param {Knowledge} known
   * @param {Map<string, Mark>} [marks]
   */
  draw(known, marks = new Map()) {
    // A large map is slow to draw whole, and giving an order changes only the marks.
    if (known !== this.#drawn) {
      this.#drawn = known;
      this.show((name) => this.#look(known, name));
      this.#drawSupply(known);
      this.stage.legend.show("map", mapLegend(known));
    }
    this.showMarks(marks);
  }

  /** @param {Knowledge} known */
  #drawSupply(known) {
    const supplied = this.lanes.filter(
      ({ between, kind }) => kind !== "restricted" && between.every((end) => known.supply.has(end)),
    );
    const discs = [...known.supply]
      .map(this.at)
      .map((at) => svg("circle", { cx: at.x, cy: at.y, r: radiusOf(at) + 4 }));
    const bands = supplied.map(({ between }) => this.line(between));
    render(this.supply, svg("g", { class: `supply ${tone(known.seat)}` }, bands, discs));
  }

  /** @param {Course[]} courses This turn's part of each is solid, and the rest is dotted. */
  showCourses(courses) {
    const arrows = courses.flatMap(({ start, legs, kind }) =>
      legs.map((leg, turn) => {
        const points = [legs[turn - 1]?.at(-1) ?? start, ...leg].map(this.at);
        const last = points.length - 1;
        const ends = [edge(points[0], points[1]), edge(points[last], points[last - 1])];
        return polyline([ends[0], ...points.slice(1, -1), ends[1]], classes("course", turn && "later", kind));
      }),
    );
    render(this.courses, arrows);
    const longest = Math.max(0, ...courses.map(({ legs }) => legs.length));
    this.stage.legend.show("courses", [
      longest > 0 && { words: "Move this turn", swatch: sampleLine("course") },
      longest > 1 && { words: "Later move", swatch: sampleLine("course later") },
    ]);
  }

  /** @type {(known: Knowledge, force: Contact[]) => SVGElement} For a fleet in flight. */
  plate = (known, force) => fleetForms(known, force)[0].draw();

  /** @type {(known: Knowledge, name: string) => import("/static/stars/chart.js").Look} */
  #look = (known, name) => {
    const [system, intel] = [known.system(name), known.intel(name)];
    const [forces, troubles] = [known.forcesAt(name), known.troubles(name)];
    const home = known.board.homes[intel.owner ?? ""] === name;
    const radius = radiusOf(system) + (home ? 13 : 9);
    const bases = forces.filter((each) => known.design(each).figures.is_base).slice(0, MOST_BASES);
    const ships = forces.filter((each) => !known.design(each).figures.is_base);
    const scan = known.scan(name);
    const facts = [
      intel.owner && `A colony of ${intel.owner}`,
      dated(intel),
      known.empire && (known.supply.has(name) ? "In supply" : "Out of supply"),
      ...troubles,
    ].filter(Boolean);
    const listed = forces.map(({ count, design, seat }) => `${count} ${design} of ${seat}`);
    /** @type {(text: string, kind: string, side: Badge["side"]) => Badge[]} */
    const note = (text, kind, side) => (text ? [{ forms: noteForms(text, kind), side }] : []);
    return {
      words: [`${name}, ${system.destroyed ? "destroyed" : system.kind}`, ...facts, ...listed, scan]
        .filter(Boolean)
        .join(". "),
      tone: intel.owner ? tone(intel.owner) : undefined,
      dim: !intel.current,
      radius,
      left: radius + (intel.owner ? 16 : 0),
      right: radius + (bases.length ? 32 : 0),
      picture: [
        systemPicture(system, { owner: intel.owner, home, figure: intel.owner ? intel.population : undefined }),
        bases.map((each, n) => {
          const place = `translate(${radius + 17} ${(n - (bases.length - 1) / 2) * 25}) scale(1.05)`;
          return svg("g", { class: "work" }, silhouette(known.design(each), each.seat, place));
        }),
      ],
      fleets: [...groupBy(ships, ({ seat }) => seat)].map(([seat, force]) => {
        const own = seat === known.seat;
        const controls = { ...pressable(() => this.onPickFleet(name)), tabindex: 0, class: "fleet own" };
        return {
          side: "below",
          widest: WIDEST_PLATE,
          forms: fleetForms(known, force, own || intel.current ? "" : `T${intel.turn}`),
          ...(own && { attributes: { ...controls, "data-key": "own" }, title: `Your ships at ${name}` }),
        };
      }),
      notes: [...note(troubles.join(" · "), "trouble", "above"), ...note(scan, "scan", "below")],
      card: () => [
        h("small", {}, worldWords(system, intel)),
        h("small", {}, [...facts, scan].filter(Boolean).join(" · ")),
        [...groupBy(forces, ({ seat }) => seat)].map(([seat, force]) => [
          h("small", {}, `Forces of ${seat}`),
          force.map((each) => h("div", {}, unitIcon(known.design(each), seat), `${each.count} ${each.design}`)),
        ]),
      ],
    };
  };
}

/** @type {(world: Place, towards: Place) => import("/static/lib/stage.js").Point} Just clear of a world, and of its emblem. */
function edge(world, towards) {
  const leftward = world.x - towards.x > 3 * Math.abs(world.y - towards.y);
  const part = (radiusOf(world) + (leftward ? 34 : 20)) / (apart(world, towards) || 1);
  return { x: world.x + (towards.x - world.x) * part, y: world.y + (towards.y - world.y) * part };
}
