// The counters of ships and squadrons.

import { label } from "/static/hex/hexes.js";
import { svg } from "/static/lib/dom.js";
import { CRAFT, hullScale, silhouette } from "./art.js";

/** @typedef {import("./battle.js").StarBlazersBattle} Battle */
/** @typedef {import("./types.js").Ship} Ship */
/** @typedef {import("./types.js").Design} Design */
/** @typedef {import("/static/hex/board.js").Counter} Counter */

/** @type {{text: string, words: string, on: (ship: Ship) => unknown}[]} */
export const BADGES = [
  { text: "!", words: "Critical hit", on: (ship) => ship.faults?.length },
  { text: "⚑", words: "Fleeing", on: (ship) => ship.fleeing },
  { text: "⚔", words: "Boarded", on: (ship) => ship.boarders },
];

/** @type {(battle: Battle, ship: Ship) => boolean} Whether it is a hidden enemy, shown where it was last seen. */
export const isLost = (battle, { mode, contact, seat }) => Boolean(mode && !contact && seat !== battle.seat);

export const unknown = () => svg("text", { class: "sb-unknown", y: 10 }, "?");

/** @type {(design: Design, cy?: number) => SVGElement} The light of a charged special weapon, in its fleet's colour. */
export const chargeGlow = ({ fleet }, cy = 0) =>
  svg(
    "g",
    { class: `sb-fire-${fleet}` },
    [14, 11, 8, 6, 3.5].map((r) => svg("circle", { class: "sb-charge", cy, r })),
  );

/** @type {(ship: Ship, design: Design) => SVGElement} The engine's flame, and the light in a charged gun's muzzle. */
function lights({ speed = 0, charged }, design) {
  const flame = (/** @type {number} */ size) =>
    svg("path", {
      class: "sb-flame",
      d: `M${-5 * size} 21Q0 ${21 + size * (10 + 1.6 * Math.min(speed, 10))} ${5 * size} 21Z`,
    });
  return svg(
    "g",
    { transform: `scale(${hullScale(design)})` },
    svg("g", {}, speed > 0 && design.kind === "ship" && [1, 0.75, 0.4].map(flame)),
    Boolean(charged) && chargeGlow(design, -26),
  );
}

/** @type {(battle: Battle, squadron: import("./types.js").Squadron) => Counter} */
export const squadronCounter = (battle, { id, seat, at, size, mission }) => ({
  id,
  at,
  side: battle.side(seat),
  shape: CRAFT,
  kind: "Squadron",
  name: battle.name(id),
  count: size,
  description: `${battle.name(id)}: ${size} craft, ${mission}, in ${label(at)}`,
});

/** @type {(battle: Battle, ship: Ship) => Counter} */
export function shipCounter(battle, ship) {
  const fixed = battle.fixed.ships[ship.id];
  const left = 1 - (ship.damage ?? 0) / fixed.sheet.hull;
  const lost = isLost(battle, ship);
  const marks = BADGES.flatMap(({ text, on }) => (on(ship) ? text : []));
  const stakes = [fixed.vital && "vital", fixed.bonuses.length && "carries extra points"].filter(Boolean);
  const states = [...(ship.charged ? ["weapon charged"] : []), ...stakes];
  const where = lost ? `last seen in ${label(ship.at)}` : `in ${label(ship.at)} at speed ${ship.speed ?? 0}`;
  return {
    id: ship.id,
    at: ship.at,
    facing: ship.facing ?? 0,
    side: battle.side(ship.seat),
    shape: lost ? unknown() : silhouette(fixed),
    trim: lost ? [] : lights(ship, fixed),
    upright: svg("text", { class: "sb-count", x: 22, y: -14 }, marks.join("")),
    hull: left,
    stake: fixed.vital ? "vital" : fixed.bonuses.length ? "points" : undefined,
    label: fixed.name,
    note: lost ? "last seen" : ship.mode,
    class: ship.mode ? "faded" : "",
    description: [fixed.name, fixed.sheet.heading, ...states, `${Math.round(100 * left)}% hull`, where].join(", "),
  };
}
