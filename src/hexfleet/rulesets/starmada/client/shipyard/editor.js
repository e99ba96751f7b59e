// The panels in which a ship is designed.

import { cell, textBox } from "/static/editors/ships/controls.js";
import { button, checkField, dialog, flexRow, mutedText, select, stepper } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { titled } from "/static/lib/words.js";
import { batteryPanel } from "./battery.js";
import { batteryWithDefaults, markInventions } from "./designs.js";
import { equipmentPanel } from "./equipment.js";

/** @typedef {import("./designs.js").Editing} Editing */

const TECH = Object.fromEntries(
  [-2, -1, 0, 1, 2, 3, 4].map((level) => [`level ${level}`, level > 0 ? `+${level}` : `${level}`]),
);
const TRAITS = {
  biological: "Biological",
  blockade_runner: "Blockade Runner",
  direct_assault: "Direct Assault",
  fast: "Fast",
  q_ship: "Q-Ship",
};
const LEVELS = {
  jammer: "Jammer",
  jammer_advances: "Jammer advances",
  scout: "Scout",
  scout_tech: "Builders' Scout tech",
  passengers: "Passengers",
  tender: "Tender",
};
export const VBAM_FIGURES = {
  cost: "Cost",
  maintenance: "Maintenance",
  dv: "DV",
  as: "AS",
  af: "AF",
  command_rating: "Command rating",
  command_cost: "Command cost",
};

/** @param {Editing} editing */
function hullPanel({ store, ship, edit, fields }) {
  const { limits } = store.catalogue;
  /** @type {(label: string, holder: any, key: string, min: number, max: number) => HTMLElement} */
  const rating = (label, holder, key, min, max) =>
    cell(
      label,
      stepper(label.toLowerCase(), holder[key], { min, max }, (n) => edit(() => (holder[key] = n))),
    );
  /** @type {(label: string, key: "name" | "type" | "faction") => HTMLElement} */
  const named = (label, key) => textBox(label, ship[key], (text) => edit(() => (ship[key] = text)));
  const { shields } = ship;
  const split = () =>
    typeof shields === "number"
      ? { kinetic: shields, energy: shields, ballistic: shields }
      : Math.max(...Object.values(shields));
  const tech = ["engines", "weapons", "shields", "equipment"].map((key) =>
    cell(
      `${titled(key)} tech`,
      select(TECH, `level ${ship.tech[key] ?? 0}`, (level) => edit(() => (ship.tech[key] = Number(level.slice(6)))), {
        "aria-label": `${titled(key)} tech level`,
        "data-key": `tech ${key}`,
      }),
    ),
  );
  return h(
    "section",
    { class: "card" },
    h("h2", {}, "Hull"),
    h("div", { class: "yard-cells" }, named("Class", "name"), named("Type", "type"), named("Faction", "faction")),
    h(
      "div",
      { class: "yard-cells" },
      rating("Hull", ship, "hull", 1, limits.hull),
      rating("Engines", ship, "engines", 0, 30),
      typeof shields === "number"
        ? rating("Shields", ship, "shields", 0, limits.shields)
        : Object.keys(shields).map((kind) => rating(titled(kind), shields, kind, 0, limits.shields)),
    ),
    fields.faults("hull"),
    fields.faults("shields"),
    h("div", { class: "yard-cells" }, tech),
    h(
      "div",
      { class: "yard-cells" },
      checkField("Split defenses", typeof shields !== "number", () => edit(() => (ship.shields = split()))),
      checkField("Waive the space limit", ship.waive_space, (on) => edit(() => (ship.waive_space = on))),
    ),
  );
}

/** @param {Editing} editing */
function chooseWeapon({ store, ship, edit }) {
  const stock = store.catalogue.fleets.flatMap(({ ships }) => ships.flatMap((each) => each.ship.batteries ?? []));
  /** @param {any[]} weapons */
  const rows = (weapons) =>
    weapons.map(batteryWithDefaults).map((weapon) => {
      const take = () => {
        box.close();
        edit(() => ship.batteries.push(weapon));
      };
      return button([h("b", {}, weapon.name), h("small", {}, describeWeapon(weapon))], take, { class: "yard-choice" });
    });
  const box = dialog("Add a weapon", [
    h("h3", {}, "Your library"),
    store.saved.weapons.length
      ? rows(store.saved.weapons.map(({ body }) => body.weapon))
      : mutedText("Use Save weapon on a battery to keep it here."),
    h("h3", {}, "Stock weapons"),
    rows([...new Map(stock.map((weapon) => [weapon.name, weapon])).values()]),
  ]);
}

/** @param {import("./designs.js").Battery} weapon */
export const describeWeapon = ({ range, to_hit, rof, pen, dmg, abilities }) =>
  [`Range ${range}`, `${to_hit}+`, `${rof}/${pen}/${dmg}`, ...abilities].join(", ");

/** @param {Editing} editing */
function campaignPanel({ ship, edit, fields }) {
  const { vbam } = ship;
  const official = Object.entries(VBAM_FIGURES).map(([key, label]) => {
    const pattern = key === "maintenance" ? " *[0-9]{1,4} ?/ ?[1-9][0-9]{0,3} *" : " *[0-9]{1,4} *";
    /** @param {string} text Until it is a whole figure, the estimate stands and the box shows red. */
    const change = (text) => {
      const value = new RegExp(`^${pattern}$`).test(text)
        ? key === "maintenance"
          ? text.trim()
          : Number(text)
        : undefined;
      edit(() => (vbam.official = { ...vbam.official, [key]: value }));
    };
    return textBox(label, vbam.official?.[key] ?? "", change, {
      pattern,
      placeholder: key === "maintenance" ? "as 7/2" : "estimate",
    });
  });
  return h(
    "section",
    { class: "card" },
    h("h2", {}, "VBAM campaign"),
    mutedText("VBAM is the campaign game Victory By Any Means. All of this is optional."),
    h(
      "div",
      { class: "yard-cells" },
      Object.entries(TRAITS).map(([key, label]) =>
        checkField(label, Boolean(vbam[key]), (on) => edit(() => (vbam[key] = on)), { "data-key": key }),
      ),
    ),
    h(
      "div",
      { class: "yard-cells" },
      Object.entries(LEVELS).map(([key, label]) =>
        cell(
          label,
          stepper(label, vbam[key] ?? 0, { max: 99 }, (n) => edit(() => (vbam[key] = n))),
        ),
      ),
    ),
    fields.faults("vbam"),
    h("h3", {}, "Official base figures"),
    mutedText("If you have the official conversion, enter its figures. Only the VBAM:SX modifiers are then applied."),
    h("div", { class: "yard-cells sm-official" }, official),
  );
}

/** @param {Editing} unmarked */
export function editor(unmarked) {
  const { store, ship } = unmarked;
  /** @type {Editing["edit"]} */
  const edit = (change) =>
    unmarked.edit(() => {
      change();
      markInventions(ship, [...store.catalogue.abilities, ...store.catalogue.equipment]);
    });
  const editing = { ...unmarked, edit };
  const fresh = () =>
    edit(() => ship.batteries.push(batteryWithDefaults({ name: "Laser", range: 9, to_hit: 4, mounts: ["AB"] })));
  return [
    hullPanel(editing),
    ship.batteries.map((battery, index) => batteryPanel(editing, battery, index)),
    editing.fields.faults("batteries"),
    ship.batteries.length < store.catalogue.limits.batteries &&
      flexRow(
        button("+ New battery", fresh),
        button("+ From the weapon library", () => chooseWeapon(editing)),
      ),
    equipmentPanel(editing),
    campaignPanel(editing),
  ];
}
