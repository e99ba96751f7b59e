// A ship's record sheet.

import { along, label } from "/static/hex/hexes.js";
import { classes, h, svg } from "/static/lib/dom.js";
import { shieldRing, silhouette, working } from "./art.js";

/** @typedef {import("./types.js").Unit} Unit */
/** @typedef {import("./types.js").Design} Design */

/** @type {((battle: import("./battle.js").SfbBattle, unit: Unit) => HTMLElement | null)[]} A variant adds its own. */
export const SECTIONS = [];

/** @type {(title: string, ...content: import("/static/lib/dom.js").Child[]) => HTMLElement} */
export const sheetSection = (title, ...content) => h("section", { class: "sfb-group" }, h("h3", {}, title), content);

/**
 * @param {number} count
 * @param {number} left
 * @param {string} name
 * @param {number[]} [values] The numbers in a track's boxes.
 */
function boxRow(count, left, name, values) {
  const boxes = Array.from({ length: count }, (_, n) => {
    return h("i", { class: classes((values ? n < count - left : n >= left) && "lost") }, values?.[n]);
  });
  return h(
    "div",
    { class: "sfb-boxes" },
    h("span", {}, name),
    h("span", { role: "img", "aria-label": `${left} of ${count}`, class: classes(values && "numbered") }, boxes),
  );
}

/**
 * @param {Design} design
 * @param {Record<string, number>} left The boxes that it still has.
 */
export function boxGroups(design, left) {
  const groups = design.groups.map(({ heading, boxes }) =>
    h(
      "section",
      { class: `sfb-group ${heading.toLowerCase()}` },
      h("h3", {}, heading),
      boxes.map(({ box, label: name, count }) => boxRow(count, left[box], name)),
    ),
  );
  const tracks = design.tracks.map((t) => boxRow(t.values.length, left[t.box], t.label, t.values));
  return h("div", { class: "sfb-groups" }, groups, tracks.length > 0 && sheetSection("Tracks", tracks));
}

/**
 * @param {Design} design
 * @param {(mount: number) => {lost: boolean, armed?: boolean, text?: string}} state
 * @param {(mounts: number[]) => unknown} [showArcs]
 */
export function weaponList(design, state, showArcs) {
  const rows = design.weapons.map((weapon, mount) => {
    const { lost, armed, text } = state(mount);
    return h(
      "li",
      {
        class: classes(lost && "lost", armed && !lost && "armed"),
        onpointerenter: () => showArcs?.([mount]),
        onpointerleave: (/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && showArcs?.([]),
      },
      h("span", {}, weapon.label, " ", h("small", {}, weapon.arc)),
      h("small", {}, lost ? "destroyed" : text),
    );
  });
  return rows.length > 0 && sheetSection("Weapons", h("ul", { class: "sfb-weapons" }, rows));
}

/** @type {(unit: Unit, design: Design, side: number, struck?: number) => SVGElement} An arrow marks shield number `struck`. */
export function shieldDiagram(unit, design, side, struck) {
  const origin = { x: 0, y: 0 };
  const numbers = unit.shields.map((boxes, n) => {
    const off = boxes > 0 && !working(unit, n);
    const { x, y } = along(origin, 60 * n, n % 3 ? 68 : 56);
    return [
      svg("text", { x, y: y + 2, class: n + 1 === struck && "struck" }, off ? "off" : working(unit, n)),
      svg("text", { x, y: y + 13, class: "of" }, `#${n + 1} · ${design.shields[n]}`),
    ];
  });
  const words = unit.shields.map((_, n) => `#${n + 1}: ${working(unit, n)} of ${design.shields[n]}`);
  return svg(
    "svg",
    {
      class: `sfb-diagram side-${side}`,
      viewBox: "-82 -70 164 144",
      role: "img",
      "aria-label": `Shields. ${words.join(", ")}`,
    },
    shieldRing(unit, design, 29, 9),
    svg("path", { class: "hull", d: silhouette(design) }),
    struck ? svg("path", { class: "struck", d: "M0-34 8-47H-8Z", transform: `rotate(${60 * (struck - 1)})` }) : null,
    numbers,
  );
}

/**
 * @param {import("./battle.js").SfbBattle} battle
 * @param {Unit} unit
 * @param {any} [status] From the status query, which only the present moment has.
 */
export function unitSheet(battle, unit, status) {
  const design = battle.design(unit);
  const side = battle.side(unit.seat);
  const stake = battle.stake(unit);
  const bars = Object.values(unit.bars).filter(({ until }) => until > battle.world.clock);
  const flags = [...new Set([unit.crippled && "is crippled", ...bars.map(({ reason }) => reason)].filter(Boolean))];
  const place = `${label(unit.at)} ${"ABCDEF"[unit.facing]}, speed ${unit.speed}${unit.reverse ? " astern" : ""}`;
  /** @type {string[][]} */
  const notes = [["Position", place], ...(status?.notes ?? [])];
  const weapon = (/** @type {number} */ mount) => {
    const { load, wait, armed } = status?.weapons[mount] ?? {};
    const lost = unit.mounts[mount].lost !== null;
    return { lost, armed: armed && !wait, text: [load, wait?.replace(/^(has|must) /, "")].filter(Boolean).join(", ") };
  };
  return [
    h("h2", { class: `sfb-name side-${side}` }, unit.id, " ", h("small", {}, [design.name, design.role].join(" "))),
    stake && h("p", { class: "sfb-stake-note" }, stake.words),
    flags.map((flag) => h("p", { class: "problem" }, `It ${flag}.`)),
    h(
      "div",
      { class: "sfb-vitals" },
      unit.shields.length > 0 && shieldDiagram(unit, design, side),
      h(
        "dl",
        {},
        notes.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
      ),
    ),
    ...SECTIONS.map((section) => section(battle, unit)),
    weaponList(design, weapon, (mounts) => battle.showArcs(unit, mounts)),
    boxGroups(design, unit.boxes),
    h("p", { class: "muted sfb-facts" }, design.facts.map((fact) => fact.join(" ")).join(" · ")),
  ];
}
