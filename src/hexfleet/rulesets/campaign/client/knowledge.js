// What a seat knows, arranged for looking up. A moderator's view holds everything, and a spectator's next to nothing.

import { groupBy } from "/static/lib/groups.js";

/** @typedef {{seat: string, design: string, count: number, crippled?: boolean}} Contact */
/**
 * @typedef {object} Intel What is known of one system.
 * @property {number} turn When it was last seen. 0 is before the game.
 * @property {boolean} current
 * @property {Contact[]} contacts Others' units.
 * @property {string} [owner]
 * @property {number} [population]
 * @property {number} [fortification]
 * @property {number} [troops]
 * @property {Record<string, number>} [invaders]
 * @property {number} [scanned] The turn of a later scan.
 * @property {number} [counted]
 */

export class Knowledge {
  /**
   * @param {any} board
   * @param {any} view
   */
  constructor(board, view) {
    this.board = board;
    this.view = view;
    /** @type {string} */
    this.seat = view.seat ?? "";
    /** Undefined for a moderator or a spectator. */
    this.empire = Object.hasOwn(view.empires, this.seat) ? view.empires[this.seat] : undefined;
    /** @type {Map<string, any>} */
    this.systems = new Map(board.systems.map((/** @type {any} */ each) => [each.name, each]));
    /** @type {Map<string, any>} Those that the view holds in full. */
    this.colonies = new Map(Object.entries(view.colonies));
    /** @type {any[]} */
    this.units = Object.values(view.units);
    this.stacks = groupBy(this.units, (unit) => unit.at);
    /** @type {Set<string>} */
    this.supply = new Set(this.empire?.supply);
  }

  /** @param {string} name */
  system(name) {
    return { ...this.systems.get(name), destroyed: this.view.destroyed.includes(name) };
  }

  /**
   * @param {string} name
   * @returns {Intel}
   */
  intel(name) {
    const { turn, sees_all: seesAll } = this.view;
    const colony = this.colonies.get(name);
    if (seesAll) return { ...colony, turn, current: true, contacts: [] };
    const seen = this.empire?.sightings[name] ?? { turn: 0, owner: this.systems.get(name).owner };
    return { contacts: [], ...seen, ...colony, current: seen.turn === turn };
  }

  /** @param {string} name The units there that the view holds in full. */
  unitsAt(name) {
    return this.stacks.get(name) ?? [];
  }

  /** @param {string} name Every empire's units there, as far as they are known. */
  forcesAt(name) {
    return [...this.tally(this.unitsAt(name)), ...this.intel(name).contacts];
  }

  /** @param {string} name What is wrong at a colony, a word each. */
  troubles(name) {
    const colony = this.colonies.get(name);
    return [
      colony?.blockaded && "Blockade",
      Object.keys(this.intel(name).invaders ?? {}).length > 0 && "Invaded",
      colony && this.view.unrest.includes(name) && "Unrest",
    ].filter(Boolean);
  }

  /** @param {string} name What a scan counted there, if that is the latest news of it. */
  scan(name) {
    const { current, scanned, counted } = this.intel(name);
    return !current && scanned && counted ? `${counted} scanned, T${scanned}` : "";
  }

  /** @param {{seat: string, design: string}} unit Or a contact. */
  design({ seat, design }) {
    return this.view.designs[seat][design];
  }

  /** @param {string} other */
  atWar(other) {
    return Boolean(this.empire) && this.view.relations[this.seat][other] === "war";
  }

  /** @param {string} name Whether enemy units were there when it was last seen. */
  hostile(name) {
    return this.intel(name).contacts.some(({ seat }) => this.atWar(seat));
  }

  /** @type {(units: any[]) => Contact[]} Like units, counted. */
  tally = (units) =>
    [...groupBy(units, ({ seat, design }) => `${seat}\n${design}`).values()].map((like) => ({
      seat: like[0].seat,
      design: like[0].design,
      count: like.length,
    }));

  /** @type {(units: any[]) => string} A few ships by name, and more by their classes. */
  words = (units) =>
    units.length === 1 && units[0].name !== units[0].design
      ? unitLabel(units[0], this.design(units[0]))
      : this.tally(units)
          .map(({ design, count }) => `${count} ${design}`)
          .join(", ");
}

/** @type {(unit: any, design: any) => string} */
const unitLabel = ({ name }, design) => (name.startsWith(design.name) ? name : `${name} (${design.name})`);

/** @param {Intel} intel */
export const dated = ({ current, turn }) =>
  current ? "In sight" : turn ? `Last seen in turn ${turn}` : "Not yet visited";
