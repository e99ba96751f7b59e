// Ships and terrain in a hex game's draft. These change a file, and draw nothing.

import { disc, distance, fromOffset, label, labelled, step, toOffset } from "../../hex/hexes.js";

/** @typedef {import("./draft.js").File} File */
/** @typedef {import("../../hex/hexes.js").Hex} Hex */
/** @typedef {import("../../lib/dom.js").Child} Child */
/** @typedef {import("./fields.js").Fields} Fields */
/** @typedef {{name: string, role?: string, points: number, carried?: number, summary?: string, look: any, designs: any[], item?: string, fault?: string}} ShipClass */
/**
 * @typedef {{name: string, design: string} & Record<string, any>} PlacedShip Its other keys are its game's own.
 * @typedef {{seat: string, ships: PlacedShip[]}} Side
 * @typedef {{at: string, radius?: number}} Disc
 *
 * @typedef {object} Brush
 * @property {string} name
 * @property {string} help
 * @property {number} [largest] Its greatest radius.
 * @property {number} [size] The radius that it starts with.
 * @property {boolean} [strokes] A drag of the mouse paints with it.
 * @property {boolean} [sided] What it places belongs to a side.
 * @property {(file: File, hexes: Hex[], how: {size: number, side: number}) => void} paint The middle hex is first.
 * @property {(file: File, hex: Hex) => void} [erase]
 * @property {(file: File, hex: Hex) => void} [lift] Remove only what has its middle there, if `erase` takes more.
 *
 * @typedef {object} HexGame What a game of ships on hexes tells the shared builder.
 * @property {{sides: string, at: string, designs: string}} keys Its names for these in a file.
 * @property {{key: string, values: (string | number)[], names: string[]}} facing Clockwise from up.
 * @property {number} [mostSides] Two, if left out.
 * @property {{min: number, max: number, table: (file: File) => any, keys: string[]}} size Where columns and rows are.
 * @property {(look: any, side: number) => {shape: SVGElement, trim?: SVGElement}} counter
 * @property {(file: File, figures: any) => SVGElement[]} scenery
 * @property {(file: File) => Parameters<import("../../lib/legend.js").Legend["show"]>[1]} [legend] What its scenery means.
 * @property {Brush[]} brushes
 * @property {(file: File) => Hex[]} [blocked] Where no ship is deployed.
 * @property {(look: any, side: Side) => object} [launch] A new ship's further keys.
 * @property {(fields: Fields, look: any) => Child} [shipFields]
 * @property {(fields: Fields, points: number) => Child} stakes A ship's part in the terms of victory.
 * @property {() => Child} [features] The rest of the Map tab.
 * @property {(file: File) => void} [tidy]
 * @property {() => Child} [fleets] In place of the Fleets tab, for a game that deploys its own ships.
 * @property {() => Child} [victory]
 * @property {() => Child} [options]
 */

const NAMES = `Valiant Tempest Aurora Harrier Corsair Vigilant Meteor Javelin Nemesis Zenith Onslaught Halberd Phantom
  Intrepid Scimitar Vanguard Firebrand Relentless Basilisk Paladin Cyclone Dauntless Manticore Audacious Trident
  Wyvern Sabre Talisman Vendetta Gauntlet`.split(/\s+/);

/** For a game whose facings are the numbers from 0 to 5. */
export const COMPASS = {
  key: "facing",
  values: [0, 1, 2, 3, 4, 5],
  names: ["up", "up and right", "down and right", "down", "down and left", "up and left"],
};

/** @param {ShipClass} [kind] What it adds to its side's total. */
export const priceOf = (kind) => (kind?.points ?? 0) + (kind?.carried ?? 0);

/** @type {(wanted: string, taken: string[]) => string} */
export function freeName(wanted, taken) {
  const used = new Set(taken.map((name) => name.toLowerCase()));
  let [name, copy] = [wanted, 1];
  while (used.has(name.toLowerCase())) name = `${wanted.slice(0, 36)} ${++copy}`;
  return name;
}

/**
 * A brush for a list of hexes.
 * @type {(name: string, help: string, table: (file: File) => any, key: string) => Brush}
 */
export const fillBrush = (name, help, table, key) => ({
  ...{ name, help, largest: 3, strokes: true },
  paint: (file, hexes) => (table(file)[key] = [...new Set([...(table(file)[key] ?? []), ...hexes.map(label)])]),
  erase: (file, hex) => (table(file)[key] = table(file)[key]?.filter((/** @type {string} */ at) => at !== label(hex))),
});

/** @type {(list: Disc[] | undefined, hex: Hex, usual?: number) => Disc[]} The round things that do not cover the hex. */
const clearOf = (list, hex, usual = 0) =>
  (list ?? []).filter(({ at, radius = usual }) => distance(labelled(at), hex) > radius);

/** @type {(list: Disc[] | undefined, hex: Hex) => Disc[]} */
const notAt = (list, hex) => (list ?? []).filter(({ at }) => at !== label(hex));

/**
 * A brush for a list of round things, each with a hex and a radius.
 * @type {(name: string, help: string, table: (file: File) => any, key: string, largest: number) => Brush}
 */
export const discBrush = (name, help, table, key, largest) => ({
  ...{ name, help, largest, size: 1 },
  paint: (file, [hex], { size }) =>
    (table(file)[key] = [...notAt(table(file)[key], hex), { at: label(hex), radius: size }]),
  lift: (file, hex) => (table(file)[key] = notAt(table(file)[key], hex)),
  erase: (file, hex) => (table(file)[key] = clearOf(table(file)[key], hex, 1)),
});

export class HexModel {
  /**
   * @param {HexGame} game
   * @param {import("../../hex/board.js").HexBoard} board
   */
  constructor(game, board) {
    this.game = game;
    this.board = board;
  }

  /** @type {(file: File) => Side[]} */
  sides = (file) => file[this.game.keys.sides];

  /** @type {(file: File) => PlacedShip[]} */
  ships = (file) => this.sides(file).flatMap((side) => side.ships);

  /** @param {PlacedShip} ship */
  at = (ship) => labelled(ship[this.game.keys.at]);

  /** @type {(ship: PlacedShip, hex: Hex) => void} */
  put = (ship, hex) => {
    ship[this.game.keys.at] = label(hex);
  };

  /** @param {PlacedShip} ship */
  facing = (ship) => Math.max(0, this.game.facing.values.indexOf(ship[this.game.facing.key]));

  /** @type {(ship: PlacedShip, facing: number) => void} */
  face = (ship, facing) => {
    ship[this.game.facing.key] = this.game.facing.values[((facing % 6) + 6) % 6];
  };

  /**
   * Move ships as a formation, unless one would leave the map.
   * @type {(ships: PlacedShip[], from: Hex, to: Hex) => boolean}
   */
  shift = (ships, from, to) => {
    const ends = ships.map((ship) => this.at(ship).map((n, axis) => n + to[axis] - from[axis]));
    if (!ends.every((hex) => this.board.contains(hex))) return false;
    for (const [n, ship] of ships.entries()) this.put(ship, ends[n]);
    return true;
  };

  /** @type {(side: number, sides: number) => {at: Hex, facing: number}} Sides start round the edge, facing in. */
  #startingPlace = (side, sides) => {
    const turn = Math.PI * (5 / 6 - (2 * side) / sides);
    const { columns, rows } = this.board;
    const [column, row] = [
      (columns + 1) / 2 + 0.4 * columns * Math.cos(turn),
      (rows + 1) / 2 + 0.4 * rows * Math.sin(turn),
    ];
    const at = fromOffset(Math.round(column), Math.round(row));
    const middle = fromOffset(Math.round(columns / 2), Math.round(rows / 2));
    const far = distance(at, middle);
    const misses = [0, 1, 2, 3, 4, 5].map((facing) => distance(step(at, facing, far), middle));
    return { at, facing: misses.indexOf(Math.min(...misses)) };
  };

  /** @type {(file: File, side: number, ship: PlacedShip) => void} Add a ship to a side, in a free hex near the rest. */
  deploy = (file, side, ship) => {
    const fleet = this.sides(file)[side].ships;
    const first = fleet.find((each) => this.board.contains(this.at(each)));
    const { at, facing } = first
      ? { at: this.at(first), facing: this.facing(first) }
      : this.#startingPlace(side, this.sides(file).length);
    const others = this.ships(file).map(this.at);
    const blocked = new Set(this.game.blocked?.(file).map(label));
    const open = disc(at, 30).filter((hex) => this.board.contains(hex) && !blocked.has(label(hex)));
    // Abreast and well apart while there is room, so that the names can be read.
    const apart = (/** @type {number} */ gap) =>
      open.find(
        (hex) => distance(hex, at) <= 8 && toOffset(hex)[0] > 1 && others.every((each) => distance(each, hex) >= gap),
      );
    this.put(ship, apart(3) ?? apart(2) ?? apart(1) ?? open[0] ?? at);
    this.face(ship, facing);
    fleet.push(ship);
  };

  /** @type {(file: File, side: number) => void} */
  lineUp = (file, side) => {
    for (const ship of this.sides(file)[side].ships.splice(0)) this.deploy(file, side, ship);
  };

  /** @type {(file: File, side: number) => void} Each ship that is off the map goes to the nearest free hex on it. */
  bringIn = (file, side) => {
    const { columns, rows } = this.board;
    // Clear of the edge, so that its first move does not take it off again.
    const within = (/** @type {number} */ n, /** @type {number} */ most) => (n < 1 ? 3 : n > most ? most - 2 : n);
    for (const ship of this.sides(file)[side].ships) {
      if (this.board.contains(this.at(ship))) continue;
      const [column, row] = toOffset(this.at(ship));
      const near = fromOffset(within(column, columns), within(row, rows));
      const taken = new Set([...this.ships(file).map(this.at), ...(this.game.blocked?.(file) ?? [])].map(label));
      this.put(ship, disc(near, 30).find((hex) => this.board.contains(hex) && !taken.has(label(hex))) ?? near);
    }
  };

  /** @param {File} file */
  newName(file) {
    const taken = this.ships(file).map((ship) => ship.name ?? "");
    return freeName(NAMES.find((name) => !taken.includes(name)) ?? NAMES[taken.length % NAMES.length], taken);
  }

  /**
   * Copy a class's designs into the file, and give its name there. A different design of the same name is kept too.
   * @param {File} file
   * @param {ShipClass} kind
   */
  adopt(file, { designs: [design, ...craft] }) {
    /** @type {any[]} */
    const held = file[this.game.keys.designs] ?? [];
    /** @type {(a: any, b: any) => boolean} */
    const alike = (a, b) => JSON.stringify({ ...a, name: 0 }) === JSON.stringify({ ...b, name: 0 });
    const twin = held.find((each) => each.name.startsWith(design.name.slice(0, 36)) && alike(each, design));
    if (twin) return twin.name;
    const clash = craft.find((one) => held.some((each) => each.name === one.name && !alike(each, one)));
    if (clash) throw new Error(`This scenario already has a different craft called ${clash.name}.`);
    const names = held.map((each) => each.name);
    const name = freeName(design.name, names);
    file[this.game.keys.designs] = [...held, { ...design, name }, ...craft.filter((one) => !names.includes(one.name))];
    return name;
  }

  /** @type {(file: File, side: number, kind: ShipClass) => string} Gives the name of its design in the file. */
  add = (file, side, kind) => {
    const more = this.game.launch?.(kind.look, this.sides(file)[side]);
    const design = this.adopt(file, kind);
    this.deploy(file, side, { name: this.newName(file), design, ...more });
    return design;
  };

  /** @param {File} file Drop the designs that no ship uses or carries. */
  prune(file) {
    /** @type {any[]} */
    const held = file[this.game.keys.designs] ?? [];
    const used = new Set(this.ships(file).map((ship) => ship.design));
    const carried = held.filter(({ name }) => used.has(name)).flatMap(({ craft }) => Object.keys(craft ?? {}));
    file[this.game.keys.designs] = held.filter(({ name }) => used.has(name) || carried.includes(name));
  }
}
