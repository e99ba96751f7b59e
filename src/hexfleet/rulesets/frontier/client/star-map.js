// The star map at the table: each system's Fort, works, fleets and weapons, and the jump lines, supply and routes.

import { h, render, svg } from "/static/lib/dom.js";
import { apart } from "/static/lib/geometry.js";
import { plateForms } from "/static/stars/badges.js";
import { StarChart } from "/static/stars/chart.js";
import { sampleLine } from "/static/stars/shapes.js";
import { emblem, fortRing, gradients, objectiveRing, orb, RADIUS, shape, star } from "./art.js";
import { mapLegend } from "./legend.js";

/** @typedef {import("./pieces.js").Force} Force */
/** @typedef {import("/static/stars/chart.js").Mark} Mark */
/** @typedef {import("/static/stars/arranging.js").Badge} Badge */
/** @typedef {{name: string, size: string, x: number, y: number, objective?: boolean}} System */

// Maps are scaled so that their two closest systems are this far apart. A small map has room to be airier.
const spacing = (/** @type {number} */ systems) => (systems > 20 ? 165 : 195);
const ORB_PITCH = 20;

/** @type {Mark} */
export const BATTLE = { kind: "hostile", meaning: "Battle" };
/** @type {Mark} */
export const SELECTED = { kind: "selected", meaning: "Selected" };

/** @param {System[]} systems */
function placesOf(systems) {
  const closest = Math.min(...systems.map((a) => Math.min(...systems.map((b) => apart(a, b) || Infinity))));
  const scale = spacing(systems.length) / closest;
  return new Map(systems.map((each) => [each.name, { ...each, x: each.x * scale, y: each.y * scale }]));
}

/** @param {Force} force The faction whose Fort is among these. */
const holderOf = (force) =>
  Object.keys(force)
    .find((key) => key.endsWith(".fort"))
    ?.split(".")[0];

/** @type {(weapons: string[]) => Badge} A system's Psi weapons, in a block of whatever shape and size will fit. */
function weaponsBadge(weapons) {
  /** @type {(rows: number, size: number) => import("/static/stars/badges.js").Form} */
  const block = (rows, size) => {
    const [columns, pitch] = [Math.ceil(weapons.length / rows), ORB_PITCH * size];
    const orbs = () =>
      weapons.map((weapon, n) => {
        const [x, y] = [(columns - 1) / 2 - Math.floor(n / rows), (n % rows) - (rows - 1) / 2];
        return orb(weapon.split(".")[1], `translate(${x * pitch} ${y * pitch}) scale(${size})`);
      });
    return { width: columns * pitch, height: rows * pitch, draw: () => svg("g", {}, orbs()) };
  };
  const heights = [2, 3, 1].filter((rows) => rows <= weapons.length);
  return { side: "beside", forms: [1.25, 1, 0.8].flatMap((size) => heights.map((rows) => block(rows, size))) };
}

/** @extends {StarChart<System>} */
export class StarMap extends StarChart {
  /**
   * @param {import("/static/types.js").Table} table
   * @param {import("./pieces.js").Pieces} pieces
   */
  constructor(table, pieces) {
    super(table, placesOf(table.board.map.systems), gradients());
    this.board = table.board;
    this.pieces = pieces;
    this.supply = svg("g");
    this.routes = svg("g", { class: "routes" });
    const lanes = this.board.map.lines.map((/** @type {string[]} */ line) => this.line(line));
    this.ground.append(svg("g", { class: "lanes" }, lanes), this.supply, this.routes);
  }

  /**
   * @param {any} view
   * @param {Record<string, Force>} [forces] In place of the view's, for a placement that is not yet confirmed.
   */
  draw(view, forces = view.world.forces) {
    /** @type {[string, any][]} */
    const accounts = Object.entries(view.accounts);
    const cutOff = new Set(accounts.flatMap(([, account]) => account.cut_off));
    this.show((name) => this.#look(name, forces[name], view.world, cutOff.has(name)));
    render(
      this.supply,
      accounts.flatMap(([faction, account]) => this.#supplyLines(faction, account)),
    );
    this.#explain(view, cutOff.size > 0);
  }

  /** @param {Record<string, Mark>} marks */
  mark(marks) {
    const kinds = Object.values(marks).map(({ kind }) => kind);
    // A battle or a fleet's choices stand out from the rest, but a player who is looking for a move needs it all.
    this.stage.world.classList.toggle("spotlit", kinds.length > 0 && !kinds.includes("ready"));
    this.showMarks(new Map(Object.entries(marks)));
  }

  /** @param {Map<string, Mark>} marks */
  stopsEverywhere(marks) {
    return !marks.size;
  }

  /** @param {string[][]} paths */
  showRoutes(paths) {
    render(
      this.routes,
      paths.map((path) => this.line(path)),
    );
    this.stage.legend.show("routes", [paths.length > 0 && { words: "Route", swatch: sampleLine("routes") }]);
  }

  /** @param {Force} force Its plate, for a fleet in flight. */
  plate(force) {
    const forms = this.#plateForms(force);
    return svg("g", {}, (forms.find(({ width }) => width < 200) ?? forms[0]).draw());
  }

  /** @param {Force} force */
  #plateForms(force) {
    const keys = this.pieces.sorted(force);
    const { flag } = this.pieces.of(keys[0]);
    const kinds = keys.map((key) => {
      const { unit, faction } = this.pieces.of(key);
      return { count: force[key], picture: (/** @type {string} */ transform) => shape(unit, faction, transform) };
    });
    return plateForms({ tone: flag, emblem: (transform) => emblem(flag, transform), kinds });
  }

  /** @type {(name: string, force: Force, world: any, cutOff: boolean) => import("/static/stars/chart.js").Look} */
  #look = (name, force, world, cutOff) => {
    const { pieces } = this;
    const [{ size, objective }, holder, income] = [this.at(name), holderOf(force), this.board.income[name]];
    const radius = RADIUS[size] + 9;
    const weapons = Object.keys(world.psi).filter((weapon) => world.psi[weapon] === name);
    const works = pieces.sorted(pieces.only(force, ({ unit }) => unit === "capital" || unit === "fortress"));
    const fleet = pieces.fleet(force);
    const commands = new Set(Object.keys(fleet).map((key) => world.command[pieces.of(key).flag]));
    const facts = [objective && "an objective", `income ${income}`, cutOff && "cut off"].filter(Boolean).join(", ");
    const held = { ...force, ...Object.fromEntries(weapons.map((weapon) => [weapon, 1])) };
    return {
      words: `${name}, ${facts}: ${pieces.words(held) || "empty"}`,
      tone: holder,
      radius,
      left: radius + (holder ? 13 : 0),
      right: radius + (works.length ? 28 : 0),
      picture: [
        objective && objectiveRing(size),
        svg("circle", { class: "backing", r: RADIUS[size] }),
        star(size, income),
        holder && [
          fortRing(size, holder, cutOff),
          svg("circle", { class: "backing", cx: -radius, r: 13 }),
          emblem(holder, `translate(${-radius} 0)`),
        ],
        works.map((key, n) => {
          const { unit, faction } = pieces.of(key);
          return svg(
            "g",
            { class: "work", transform: `translate(${radius + 13} ${(n - (works.length - 1) / 2) * 29})` },
            shape(unit, faction, unit === "capital" ? "scale(1.2)" : ""),
            force[key] > 1 && svg("text", { class: "works", x: 9, y: 17 }, force[key]),
          );
        }),
      ],
      fleets: [...commands].map((command) => ({
        side: "below",
        forms: this.#plateForms(pieces.only(fleet, ({ flag }) => world.command[flag] === command)),
      })),
      notes: weapons.length ? [weaponsBadge(weapons)] : [],
      card: () => [
        h("small", {}, facts[0].toUpperCase() + facts.slice(1)),
        pieces.sorted(held).map((key) => h("div", {}, pieces.icon(key), pieces.words({ [key]: held[key] }))),
      ],
    };
  };

  /**
   * @param {any} view
   * @param {boolean} anyCutOff
   */
  #explain(view, anyCutOff) {
    const keys = Object.values(view.world.forces).flatMap((force) => Object.keys(force));
    const has = (/** @type {string} */ unit) => keys.some((key) => this.pieces.of(key).unit === unit);
    const [faction] = Object.keys(view.accounts);
    const [weapon] = Object.keys(view.world.psi);
    const cap = this.plate({ [`${faction}.frigate`]: 3 }).querySelector(".cap");
    const fleet = svg("g", { class: `plate ${faction}`, transform: "translate(-23 0)" }, cap);
    const objective = [...this.places.values()].some((place) => place.objective);
    this.stage.legend.show("map", [
      ...mapLegend(faction, { cutOff: anyCutOff, capital: has("capital"), fortress: has("fortress"), objective }),
      { words: "Fleet size", swatch: fleet, radius: 24 },
      weapon && { words: "Psi weapon", swatch: orb(weapon.split(".")[1]), radius: 11 },
      this.supply.hasChildNodes() && {
        words: "Supply line",
        swatch: sampleLine(`supply ${faction}`),
        radius: 20,
      },
    ]);
  }

  /**
   * @param {string} faction
   * @param {{paying: string[], connected: Record<string, string>}} account
   */
  #supplyLines(faction, { paying, connected }) {
    const used = new Set();
    for (let name of paying) {
      for (; connected[name] !== name && !used.has(name); name = connected[name]) used.add(name);
    }
    return [...used].map((name) => this.line([name, connected[name]], `supply ${faction}`));
  }
}
