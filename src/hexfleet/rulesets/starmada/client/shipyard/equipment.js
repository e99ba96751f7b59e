// Editing a ship's special equipment, and the traits of the craft in its bays.

import { picker, provenanceBadge } from "/static/editors/ships/controls.js";
import { button, select, stepper } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { itemTitle } from "./designs.js";

/** @typedef {import("./designs.js").Editing} Editing */
/** @typedef {import("./designs.js").Item} Item */

const ARMOR = { 0: "Ordinary", 1: "1 in 6", 2: "2 in 6", 3: "3 in 6", 4: "4 in 6", 5: "5 in 6" };

/** @type {(editing: Editing, item: Item, name: string) => HTMLElement} */
function traitsRow({ store, ship, edit }, item, name) {
  /** @type {import("./designs.js").CatalogueEntry[]} */
  const traits = store.catalogue.traits;
  /** @type {(trait: string, wanted: boolean) => void} */
  const setTrait = (trait, wanted) =>
    edit(() => (item.traits = [...(item.traits ?? []).filter((each) => each !== trait), ...(wanted ? [trait] : [])]));
  const chips = (item.traits ?? []).map((trait) =>
    button(`${trait} ✕`, () => setTrait(trait, false), {
      class: "small sm-chip",
      "aria-label": `Remove ${trait} from ${name}`,
      title: traits.find((each) => each.name === trait)?.effect ?? "Hexfleet does not know this trait.",
    }),
  );
  const choose = () => picker(`Traits of ${name}`, traits, (trait) => Boolean(item.traits?.includes(trait)), setTrait);
  const another = () => edit(() => ship.equipment.splice(ship.equipment.indexOf(item) + 1, 0, { name: item.name }));
  return h(
    "span",
    { class: "row sm-traits" },
    chips,
    button("Traits…", choose, { class: "small", "aria-label": `Traits of ${name}` }),
    chips.length > 0 &&
      button("+ A bay with other traits", another, { class: "small quiet", "data-key": `another ${name}` }),
  );
}

/** @type {(editing: Editing, item: Item) => HTMLElement} */
function itemRow(editing, item) {
  const { store, ship, edit } = editing;
  /** @type {import("./designs.js").CatalogueEntry[]} */
  const entries = store.catalogue.equipment;
  const entry = entries.find(({ name }) => name === item.name);
  const unknown = ship.invented?.includes(item.name)
    ? "An invention that is not in the rules in force."
    : "Kept from a card. It has no price and no effect.";
  const place = ship.equipment.filter(({ name }) => name === item.name).indexOf(item);
  const name = place ? `${item.name} ${place + 1}` : item.name;
  return h(
    "div",
    { class: "yard-item", "data-id": name },
    h(
      "span",
      {},
      h("b", {}, itemTitle(item)),
      " ",
      provenanceBadge(entry?.provenance ?? "unknown"),
      h("small", {}, entry?.effect ?? unknown),
      (entry?.takes_traits || Boolean(item.traits?.length)) && traitsRow(editing, item, name),
    ),
    (entry?.many || (item.count ?? 1) > 1) &&
      stepper(name, item.count ?? 1, { min: 1, max: 200 }, (n) => edit(() => (item.count = n))),
    item.name === "Armor Plating" &&
      select(ARMOR, String(item.level ?? 0), (n) => edit(() => (item.level = Number(n))), {
        "aria-label": "Armor level",
        "data-key": "armor",
      }),
    button("✕", () => edit(() => (ship.equipment = ship.equipment.filter((each) => each !== item))), {
      class: "quiet",
      "aria-label": `Remove ${name}`,
    }),
  );
}

/** @param {Editing} editing */
export function equipmentPanel(editing) {
  const { store, ship, edit } = editing;
  /** @type {(name: string, wanted: boolean) => void} */
  const fit = (name, wanted) =>
    edit(
      () => (ship.equipment = [...ship.equipment.filter((item) => item.name !== name), ...(wanted ? [{ name }] : [])]),
    );
  /** @param {string} name */
  const has = (name) => ship.equipment.some((item) => item.name === name);
  return h(
    "section",
    { class: "card" },
    h("h2", {}, "Special equipment"),
    ship.equipment.map((item) => itemRow(editing, item)),
    editing.fields.faults("equipment"),
    button("Equipment…", () => picker("Special equipment", store.catalogue.equipment, has, fit)),
  );
}
