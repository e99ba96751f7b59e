// Star Fleet Battles' part of the shipyard.

import { lineChart } from "/static/editors/ships/chart.js";
import { figure } from "/static/editors/ships/controls.js";
import { panel } from "/static/editors/ships/fields.js";
import { DesignFigures } from "/static/editors/ships/figures.js";
import { mutedText, select } from "/static/lib/controls.js";
import { h, stylesheet, svg } from "/static/lib/dom.js";
import { SILHOUETTES, silhouette } from "../art.js";
import { boxGroups, shieldDiagram, weaponList } from "../sheet.js";
import { BLANKS } from "./blanks.js";
import { editor } from "./editor.js";

const SIDES = ["Ahead", "RF", "Row 2", "R", "Row 3", "RR", "Astern", "LR", "Row 5", "L", "Row 6", "LF"];

/** @param {any} sheet As `tools/sheets.py` lays it out. */
function sheetPanel(sheet) {
  const whole = /** @type {any} */ ({ shields: sheet.shields, powered: sheet.shields, dropped: Array(6).fill(null) });
  const boxes = [
    ...sheet.groups.flatMap((/** @type {any} */ group) =>
      group.boxes.map((/** @type {any} */ each) => [each.box, each.count]),
    ),
    ...sheet.tracks.map((/** @type {any} */ track) => [track.box, track.values.length]),
  ];
  const facts = sheet.facts.map((/** @type {string[]} */ [name, value]) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, value)),
  );
  return panel(
    "Sheet",
    h("div", { class: "sfb-vitals" }, sheet.shields.length === 6 && shieldDiagram(whole, sheet, 0), h("dl", {}, facts)),
    weaponList(sheet, () => ({ lost: false })),
    boxGroups(sheet, Object.fromEntries(boxes)),
  );
}

/** @type {(power: any, cost: number) => string} The fastest that it can go with so much power left for weapons. */
function fastest({ left }, cost) {
  const speed = left.findLastIndex((/** @type {number} */ power) => power >= cost);
  return speed < 0 ? "none: it cannot pay for them" : String(speed);
}

/** @param {any} power */
function powerPanel(power) {
  const { made, running, left, standard, overloaded } = power;
  const level = (/** @type {number} */ cost) => left.map(() => cost);
  const curves = {
    "power left": left,
    "to arm weapons": level(standard),
    ...(overloaded > standard && { "to overload": level(overloaded) }),
  };
  return panel(
    "Power",
    left.length > 1 && lineChart("Speed", curves),
    mutedText(
      `It makes ${figure(made)}, and spends ${figure(running)} on running the ship. Arming every weapon from empty takes ${figure(standard)} in the first turn.`,
      left.length > 1 && ` Its top speed is ${left.length - 1}, and while arming them ${fastest(power, standard)}.`,
    ),
  );
}

/** @type {(fire: any, top?: number) => HTMLElement} */
const fireChart = ({ standard, best }, top) =>
  lineChart(
    "Range",
    { "standard loads": standard, ...(String(best) !== String(standard) && { "best loads": best }) },
    { top },
  );

/** @param {any[]} firepower */
const heaviest = (firepower) => Math.max(...firepower.flatMap(({ best }) => best));

function figures() {
  let bearing = 0;
  return new DesignFigures("BPV", ({ sheet, power, firepower }, redraw) => {
    /** @param {string} chosen */
    const turn = (chosen) => {
      bearing = Number(chosen);
      redraw();
    };
    const sides = SIDES.map((side, n) => [n, `${side}: up to ${Math.round(Math.max(...firepower[n].best))}`]);
    return [
      sheetPanel(sheet),
      power && powerPanel(power),
      heaviest(firepower) > 0 &&
        panel(
          "Firepower",
          h(
            "label",
            { class: "row" },
            "Target's bearing",
            select(Object.fromEntries(sides), String(bearing), turn, { "data-key": "bearing" }),
          ),
          fireChart(firepower[bearing], heaviest(firepower)),
          mutedText(
            "The mean damage of direct fire in one impulse, on a ship with no ECM. Plasma counts as bolts, and drones do not count.",
          ),
        ),
    ];
  });
}

/** @type {import("/static/editors/ships/types.js").ShipGame} */
export const SFB = {
  id: "sfb",
  title: "Star Fleet Battles",
  manual: "/manual/sfb#ships",
  fileKey: "ship",
  blanks: BLANKS,
  arena: () => ({ scenario: "sfb/duel", seats: ["Blue", "Red"] }),
  titleOf: ({ name, role }) => (role ? `${name} class ${role}` : name),
  about: ({ faction, size_class: size = 3 }) => [faction, `size class ${size}`].filter(Boolean).join(", "),
  emblem: ({ silhouette: shape = "", kind = "ship" }) =>
    svg(
      "svg",
      { class: "yard-emblem sfb-emblem", viewBox: "-24 -24 48 48", "aria-hidden": true },
      svg("path", { d: silhouette({ silhouette: shape, kind }) }),
    ),
  panels: editor,
  figures,
  comparison(ship, { points, figures: found }, all) {
    const top = Math.max(...all.map((each) => (each.figures ? heaviest(each.figures.firepower) : 0)));
    const { sheet, power, firepower } = found ?? {};
    const groups = (sheet?.groups ?? []).map((/** @type {any} */ { heading, boxes }) => [
      `${heading} boxes`,
      boxes.map((/** @type {any} */ { count, label }) => `${count} ${label}`).join(", "),
    ]);
    return {
      "BPV, with craft": h("b", {}, points),
      ...Object.fromEntries(sheet?.facts ?? []),
      Shields: sheet?.shields.join(" / "),
      Weapons: (ship.weapons ?? []).map((/** @type {any} */ { count = 1, type, arc = "360" }) =>
        h("div", {}, `${count} × ${type}, ${arc}`),
      ),
      ...Object.fromEntries(groups),
      "Speed while arming": power && fastest(power, power.standard),
      "Fire dead ahead": firepower && fireChart(firepower[0], top),
    };
  },
  async prepare({ catalogue }) {
    const styled = Promise.all(
      ["/static/hex/board.css", "/rulesets/sfb/sheet.css", "/rulesets/sfb/shipyard/editor.css"].map(stylesheet),
    );
    for (const { HULLS } of await Promise.all(
      catalogue.scripts.map((/** @type {string} */ name) => import(`../${name}`)),
    ))
      Object.assign(SILHOUETTES, HULLS);
    await styled;
  },
};
