// Editing one battery.

import { cell, picker, textBox } from "/static/editors/ships/controls.js";
import { chooseSaveTarget } from "/static/editors/ships/saving.js";
import { button, flexRow, select, stepper, toast } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { send } from "/static/lib/sending.js";
import { batteryWithDefaults } from "./designs.js";

const HELP =
  "Each mount rolls ROF dice to hit. Each hit rolls PEN dice against the shields, and each of those that gets through rolls DMG dice of damage. Press a mount's letters to choose where it fires: A and B are ahead.";

/** @typedef {import("./designs.js").Battery} Battery */
/** @typedef {import("./designs.js").Editing} Editing */

/**
 * The six arcs, laid out as they lie round a ship that faces up.
 * @param {Editing} editing
 * @param {Battery} battery
 * @param {string} letter
 * @param {number} index
 */
function mount({ edit }, battery, letter, index) {
  const arcs = battery.mounts[index];
  const name = `mount ${index + 1} of battery ${letter}`;
  const toggles = [..."ABCDEF"].map((arc) => {
    const next = arcs.includes(arc) ? arcs.replace(arc, "") : [...arcs, arc].sort().join("");
    const toggle = () => (next ? edit(() => (battery.mounts[index] = next)) : toast("A mount needs at least one arc."));
    const label = `Arc ${arc} of ${name}`;
    return h(
      "button",
      { type: "button", "aria-pressed": arcs.includes(arc), "aria-label": label, "data-key": label, onclick: toggle },
      arc,
    );
  });
  const remove = button("✕", () => edit(() => battery.mounts.splice(index, 1)), {
    class: "quiet small",
    "aria-label": `Remove ${name}`,
  });
  return h("div", { class: "sm-mount" }, h("div", {}, toggles), remove);
}

/**
 * @param {Editing} editing
 * @param {Battery} battery
 * @param {number} index
 */
export function batteryPanel(editing, battery, index) {
  const { store, ship, edit } = editing;
  const { limits } = store.catalogue;
  /** @type {import("./designs.js").CatalogueEntry[]} */
  const abilities = store.catalogue.abilities;
  const letter = "abcdefghi"[index];
  /** @type {(name: string, wanted: boolean) => void} */
  const setAbility = (name, wanted) =>
    edit(() => (battery.abilities = [...battery.abilities.filter((each) => each !== name), ...(wanted ? [name] : [])]));
  /** @param {"rof" | "pen" | "dmg"} key */
  const dice = (key) =>
    cell(
      key.toUpperCase(),
      stepper(`${key.toUpperCase()} of battery ${letter}`, battery[key], { min: 1, max: limits.dice }, (n) =>
        edit(() => (battery[key] = n)),
      ),
    );
  const third = Math.floor(battery.range / 3);
  const bands = { min: 3, max: limits.range, step: 3, text: `${third}/${2 * third}/${battery.range}` };
  const toHit = Object.fromEntries([...limits.to_hit, battery.to_hit].map((need) => [need, `${need}+`]));

  async function keep() {
    const weapon = batteryWithDefaults(battery);
    await store.refresh();
    const known = store.saved.weapons.find(({ body }) => store.sameContent(batteryWithDefaults(body.weapon), weapon));
    const place = known ? null : await chooseSaveTarget(store, "weapons", weapon, null);
    const saved = place ? await store.keep("weapons", { ...weapon, name: place.name }, place.over) : known;
    if (saved) toast(`${saved.name} is in your weapon library${known ? " already" : ""}.`);
  }

  return h(
    "section",
    { class: `card sm-battery sm-battery-${index}`, "aria-label": `Battery ${letter}` },
    h(
      "div",
      { class: "yard-cells" },
      h("b", { class: "sm-letter" }, letter),
      textBox("Weapon name", battery.name, (name) => edit(() => (battery.name = name)), {
        "data-key": `name ${letter}`,
      }),
      button("Save weapon", () => send(keep), { class: "small", "data-key": `keep ${letter}` }),
      button("✕", () => edit(() => ship.batteries.splice(index, 1)), {
        class: "quiet",
        "aria-label": `Remove battery ${letter}`,
      }),
    ),
    h(
      "div",
      { class: "yard-cells" },
      cell(
        "Range",
        stepper(`range of battery ${letter}`, battery.range, bands, (n) =>
          edit(() => (battery.range = Math.max(3, n - (n % 3)))),
        ),
      ),
      cell(
        "To-hit",
        select(toHit, String(battery.to_hit), (n) => edit(() => (battery.to_hit = Number(n))), {
          "aria-label": `To-hit of battery ${letter}`,
          "data-key": `to-hit ${letter}`,
        }),
      ),
      dice("rof"),
      dice("pen"),
      dice("dmg"),
    ),
    index === 0 && h("small", {}, HELP),
    flexRow(
      battery.abilities.map((name) =>
        button(`${name} ✕`, () => setAbility(name, false), {
          class: "small sm-chip",
          "aria-label": `Remove ${name} from battery ${letter}`,
          title: abilities.find((each) => each.name === name)?.effect ?? "Hexfleet does not know this ability.",
        }),
      ),
      button(
        "Abilities…",
        () => picker(`Abilities of ${battery.name}`, abilities, (name) => battery.abilities.includes(name), setAbility),
        {
          class: "small",
          "data-key": `abilities ${letter}`,
        },
      ),
    ),
    flexRow(
      battery.mounts.map((_, n) => mount(editing, battery, letter, n)),
      button("+ Mount", () => edit(() => battery.mounts.push(battery.mounts.at(-1) ?? "AB")), {
        class: "small",
        "data-key": `mount ${letter}`,
        disabled: battery.mounts.length >= 100,
      }),
    ),
    editing.fields.faults(`batteries.${index}`),
  );
}
