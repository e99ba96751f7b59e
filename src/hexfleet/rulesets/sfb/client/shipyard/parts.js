// The catalogue's parts, and the rule modules that a design needs for them.

/** @typedef {import("/static/editors/ships/types.js").Editing} Editing */

/** @type {(editing: Editing, part?: {modules: string[]}) => void} Gives the design a module that brings the part. */
export function requireModule({ fields }, part) {
  const held = fields.list("modules");
  if (part?.modules.length && !part.modules.some((name) => held.includes(name)))
    fields.set("modules", [...held, part.modules[0]]);
}

/**
 * Those of the base game or of the design's modules, and any that it has already.
 * @type {(editing: Editing, group: string) => [string, any][]}
 */
export const partsInUse = ({ store, fields }, group) =>
  Object.entries(store.catalogue[group]).filter(
    ([name, { modules }]) =>
      !modules.length ||
      modules.some((/** @type {string} */ each) => fields.list("modules").includes(each)) ||
      fields.get(`${group}.${name}`) !== undefined,
  );

/** @type {(editing: Editing, group: string, label?: (name: string) => string) => Record<string, string>} */
export const partLabels = ({ store: { catalogue } }, group, label = (name) => name) =>
  Object.fromEntries(
    Object.entries(catalogue[group]).map(([name, { modules, invented, points }]) => [
      name,
      label(name) +
        (invented ? ` (invented, about ${points} BPV)` : "") +
        (modules.length ? ` (${catalogue.modules[modules[0]].title})` : ""),
    ]),
  );
