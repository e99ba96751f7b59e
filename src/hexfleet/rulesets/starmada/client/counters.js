// What is drawn on the map: ships, flights and sunbursts.

import { along, centre, label, xy } from "/static/hex/hexes.js";
import { classes, svg } from "/static/lib/dom.js";
import { titled } from "/static/lib/words.js";
import { craft, silhouette } from "./art.js";

/** @typedef {import("./battle.js").StarmadaBattle} Battle */
/** @typedef {import("/static/hex/hexes.js").Hex} Hex */
/** @typedef {import("/static/hex/board.js").Counter} Counter */

// From a silhouette's own units to the board's.
const SHIP_SCALE = 0.56;

/** @param {Hex} hex */
export function sunburst(hex) {
  const rays = Array.from({ length: 24 }, (_, n) => xy(along(centre(hex), 15 * n, n % 2 ? 12 : 27)));
  return svg("path", { class: "sm-sunburst", d: `M${rays.join("L")}Z` });
}

/** @type {(battle: Battle, id: string) => SVGElement} */
const hullOf = (battle, id) =>
  svg("g", { transform: `scale(${SHIP_SCALE})` }, silhouette(battle.sideOf(id), battle.fixed.ships[id]));

/** @type {(battle: Battle, id: string, pose: number[]) => SVGElement} Where a ship will be. */
export const ghost = (battle, id, pose) =>
  svg(
    "g",
    { class: "sm-ghost", transform: `translate(${xy(centre(pose))}) rotate(${60 * pose[2]})` },
    hullOf(battle, id),
  );

/** @param {number} shields There is one dash for each point. */
export const shieldRing = (shields) =>
  svg("circle", { class: "sm-shield", r: 26, pathLength: 10 * shields, "stroke-dasharray": "8 2" });

/** @type {(battle: Battle, ship: import("./types.js").Ship) => Counter} */
export function shipCounter(battle, ship) {
  const sheet = battle.fixed.ships[ship.id];
  const lost = ship.last_seen && ship.seat !== battle.seat;
  const shields = Math.max(...ship.shields);
  const state = [
    lost ? "last seen here" : ship.cloaked && "cloaked",
    ship.hyperspace !== null && `jump ${ship.hyperspace}/${battle.fixed.hyperspace}`,
  ]
    .filter(Boolean)
    .join(", ");
  return {
    id: ship.id,
    at: ship.at,
    facing: ship.facing,
    side: battle.sideOf(ship.id),
    shape: hullOf(battle, ship.id),
    trim: shields ? shieldRing(shields) : [],
    hull: ship.hull / sheet.hull,
    stake: sheet.vital ? "vital" : (sheet.courier || sheet.points !== sheet.rating) && "points",
    label: sheet.name,
    note: state,
    description: `${sheet.name}, ${sheet.title}, ${ship.seat}, in ${label(ship.at)}. Hull ${ship.hull} of ${sheet.hull}. ${sheet.stakes.join(" ")} ${state}`,
    class: classes(`sm-side-${battle.sideOf(ship.id)}`, ship.cloaked && "sm-cloaked"),
  };
}

/** @type {(battle: Battle, flight: import("./types.js").Flight) => Counter} */
export function flightCounter(battle, flight) {
  const side = battle.sideOf(flight.id);
  const { name, plain_kind } = battle.fixed.craft[flight.kind];
  return {
    id: flight.id,
    at: flight.at,
    side,
    shape: svg("g", { class: "sm-flight", transform: `rotate(${side ? 270 : 90})` }, craft(plain_kind)),
    name: battle.name(flight.id),
    kind: titled(name),
    count: flight.size,
    description: `${battle.name(flight.id)}, ${flight.seat}, ${flight.size} craft in ${label(flight.at)}`,
    class: classes(`sm-side-${side}`, flight.done && battle.view.phase === "fighter" && "faded"),
  };
}
