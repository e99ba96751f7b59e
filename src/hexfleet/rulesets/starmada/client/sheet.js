// The record sheet, which ticks itself.

import { label } from "/static/hex/hexes.js";
import { button, flexRow, labelledGroup, mutedText, select } from "/static/lib/controls.js";
import { classes, h } from "/static/lib/dom.js";
import { titled } from "/static/lib/words.js";
import { emblem } from "./art.js";

/** @typedef {import("./battle.js").StarmadaBattle} Battle */
/** @typedef {import("./types.js").Ship} Ship */

/** @type {Record<string, string>} */
const FATES = { destroyed: "Destroyed", crewless: "Out of action", escaped: "Escaped" };

/** @type {(name: string, left: number, total: number, numbered?: boolean) => HTMLElement} */
const boxes = (name, left, total, numbered = false) =>
  h(
    "span",
    { class: "sm-boxes", role: "img", "aria-label": `${name} ${left} of ${total}` },
    Array.from({ length: total }, (_, n) =>
      h("i", { class: classes(total - n > left && "gone"), "data-number": numbered ? total - n : "" }),
    ),
  );

/** @type {(name: string, left: number, total: number) => HTMLElement | false} */
const track = (name, left, total) =>
  total > 0 && h("div", { class: "sm-line" }, h("small", {}, name), boxes(name, left, total, true));

/** @type {(battle: Battle, ship: Ship, sheet: import("./types.js").Sheet) => HTMLElement[]} */
function batteries(battle, ship, sheet) {
  return sheet.batteries.map((battery, n) => {
    const mounts = sheet.mounts.map((mount, index) => {
      const resting = ship.mounts[index] > 0 && battle.view.resting[ship.id]?.includes(index);
      const state = boxes(`${battery.name} ${mount.arcs}`, ship.mounts[index], mount.boxes);
      const shots = ship.spent.length > 0 && mount.shots ? mount.shots - ship.spent[index] : 0;
      const note = resting ? " not ready" : shots > 0 && ` ${shots} of ${mount.shots} shots left`;
      return mount.battery === n && h("span", {}, mount.arcs, " ", state, note && h("small", {}, note));
    });
    const abilities = battery.abilities.map(({ name, effect, rule }) =>
      button(name, () => battle.table.showRule(rule), { class: "quiet small", title: effect }),
    );
    return h(
      "div",
      { class: `sm-aims sm-battery-${n}` },
      h("div", {}, h("b", {}, `${battery.letter}. ${battery.name}`), " ", h("small", {}, battery.figures), abilities),
      h("div", { class: "sm-flow" }, mounts),
    );
  });
}

/** @type {(battle: Battle, ship: Ship) => HTMLElement[]} */
function afflictions(battle, ship) {
  /** @type {(each: import("./types.js").Affliction, from: number) => HTMLElement} */
  const line = ({ name, ailment, amount, until }, from) => {
    const turns = from === until ? `in turn ${until}` : `in turns ${from} to ${until}`;
    return h("p", {}, h("b", {}, `${name}: `), `it ${battle.fixed.ailments[ailment][amount]}, ${turns}.`);
  };
  const { turn } = battle.view;
  if (ship.fate) return [];
  return [...ship.afflictions.map((each) => line(each, turn)), ...ship.coming.map((each) => line(each, turn + 1))];
}

/** @type {(battle: Battle, ship: Ship) => import("/static/lib/dom.js").Child} */
function shipSheet(battle, ship) {
  const sheet = battle.fixed.ships[ship.id];
  const shields = ship.shields.length > 1 ? ["Kinetic", "Energy", "Ballistic"] : ["Shields"];
  const badges = [
    FATES[ship.fate],
    ship.cloaked && "Cloaked",
    ship.hyperspace !== null && `Hyperspace ${ship.hyperspace} of ${battle.fixed.hyperspace}`,
    ship.lock && `Locked on ${battle.name(ship.lock)}`,
    sheet.vital && "★ Vital",
    sheet.courier && "◆ Courier",
    ...Object.entries(ship.aboard).map(
      ([kind, count]) => count && `${titled(battle.fixed.craft[kind].name)} aboard: ${count}`,
    ),
  ].filter(Boolean);
  const equipment = sheet.equipment.map(({ id, name, count, boxed, effect }) =>
    h(
      "span",
      { title: effect },
      name,
      " ",
      boxed ? boxes(name, ship.working[id] ?? 0, count) : count > 1 && `×${count}`,
    ),
  );
  return [
    mutedText(`${sheet.title}, rated ${sheet.rating}. ${sheet.stakes.join(" ")}`),
    badges.length > 0 && flexRow(badges.map((text) => h("span", { class: "badge" }, text))),
    afflictions(battle, ship),
    track("Hull", ship.hull, sheet.hull),
    track("Engines", ship.engines, sheet.engines),
    shields.map((name, n) => track(name, ship.shields[n], sheet.shields[n])),
    ship.crew !== null && track("Crew", ship.crew, sheet.crew),
    batteries(battle, ship, sheet),
    h("div", { class: "sm-flow" }, equipment),
    labelledGroup(
      "Damage track",
      "sm-track",
      sheet.track.map((slot, n) => h("span", {}, h("small", {}, n + 1), slot)),
    ),
  ];
}

/** @type {(battle: Battle, flight: import("./types.js").Flight) => (HTMLElement | false)[]} */
function flightSheet(battle, flight) {
  const { size, figures } = battle.fixed.craft[flight.kind];
  return [
    mutedText(`In ${label(flight.at)}. At full strength: ${figures}.`),
    track("Craft", flight.size, size),
    flight.marines > 0 && h("p", {}, `Squads of Marines aboard: ${flight.marines}`),
    flight.jammed_until >= battle.view.turn &&
      h("p", {}, `Cannot enter hyperspace until turn ${flight.jammed_until + 1}.`),
  ];
}

/** @type {(battle: Battle, id: string) => HTMLElement} */
export function recordSheet(battle, id) {
  const { ships, flights } = battle.view;
  const names = Object.fromEntries(
    [...Object.keys(ships), ...Object.keys(flights)].map((each) => [
      each,
      `${battle.name(each)} (${battle.unit(each).seat})`,
    ]),
  );
  const chooser = select(names, id, (next) => battle.inspect(next), {
    "aria-label": "Whose record sheet",
    "data-key": "sheet",
  });
  return h(
    "div",
    { class: `sm-sheet sm-side-${battle.sideOf(id)}` },
    h("div", { class: "sm-line" }, id in ships && emblem(battle.sideOf(id), battle.fixed.ships[id]), chooser),
    id in ships ? shipSheet(battle, ships[id]) : flightSheet(battle, flights[id]),
  );
}
