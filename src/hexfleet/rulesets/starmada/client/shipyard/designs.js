// Starmada's designs as the shipyard holds them.

/**
 * @typedef {{name: string, range: number, to_hit: number, rof: number, pen: number, dmg: number, abilities: string[], mounts: string[]}} Battery
 * @typedef {{name: string, count?: number, level?: number, box?: boolean, traits?: string[]}} Item
 * @typedef {{name: string, type: string, faction: string, hull: number, engines: number, shields: number | Record<string, number>, tech: Record<string, number>, batteries: Battery[], equipment: Item[], vbam: Record<string, any>, waive_space: boolean, invented?: string[]}} Ship
 * @typedef {import("/static/editors/ships/controls.js").CatalogueEntry & {many: boolean, takes_traits: boolean, invented: boolean}} CatalogueEntry
 * @typedef {Omit<import("/static/editors/ships/types.js").Editing, "ship"> & {ship: Ship}} Editing
 */

/** @type {(battery: any) => Battery} The server leaves out what is at its default. */
export const batteryWithDefaults = (battery) => ({
  ...{ name: "Weapon", rof: 1, pen: 1, dmg: 1, abilities: [], mounts: [] },
  ...structuredClone(battery),
});

/** @type {(ship: any) => Ship} */
export const shipWithDefaults = (ship) => ({
  ...{ type: "", faction: "", engines: 0, shields: 0, tech: {}, equipment: [], vbam: {}, waive_space: false },
  ...structuredClone(ship),
  batteries: (ship.batteries ?? []).map(batteryWithDefaults),
});

/** @param {Ship} ship */
export const titleOf = (ship) => (ship.type ? `${ship.name} class ${ship.type}` : ship.name);

/** @param {Item} item */
export const itemTitle = ({ name, traits = [] }) => (traits.length ? `${name} (${traits.toSorted().join("/")})` : name);

/**
 * Note which of a ship's abilities and items are inventions, so that it cannot be played without them.
 * @type {(ship: Ship, listed: CatalogueEntry[]) => void}
 */
export function markInventions(ship, listed) {
  const marked = [...(ship.invented ?? []), ...listed.filter((each) => each.invented).map((each) => each.name)];
  const used = [...ship.batteries.flatMap((each) => each.abilities), ...ship.equipment.map((each) => each.name)];
  ship.invented = [...new Set(used.filter((name) => marked.includes(name)))];
  if (ship.invented.length === 0) delete ship.invented;
}

const UNORDERED = ["traits", "invented"];

/** @param {object} figures An official figure of 0 is not the same as none. */
const entered = (figures) =>
  normalised(
    Object.entries(figures)
      .flatMap(([key, n]) => (n === undefined ? [] : `${key} ${n}`))
      .sort(),
  );

/** @type {(value: any) => any} Sorts keys, and drops what is empty or at its default. */
export function normalised(value) {
  if (Array.isArray(value)) return value.length ? value.map(normalised) : null;
  if (!value || typeof value !== "object") return value || null;
  const pairs = Object.keys(value)
    .sort()
    .map((key) => [
      key,
      key === "official"
        ? entered(value[key])
        : normalised(UNORDERED.includes(key) ? value[key].toSorted() : value[key]),
    ])
    .filter(([key, each]) => each !== null && !(key === "count" && each === 1));
  return pairs.length ? pairs : null;
}
