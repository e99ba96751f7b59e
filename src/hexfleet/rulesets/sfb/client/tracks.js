// The lines that say where seekers and small craft are going.

import { distance } from "/static/hex/hexes.js";
import { quarryOf } from "./counters.js";

/** @typedef {import("./types.js").Unit} Unit */

/**
 * One line from each hex of seekers to their target, and one from the leader of the craft that pursue each unit.
 * The target of another side's seeker is secret, so its line is dotted and goes to the nearest ship that it could be after.
 * @param {import("./battle.js").SfbBattle} battle
 * @returns {import("/static/hex/board.js").Path[]}
 */
export function tracks(battle) {
  const ships = battle.ships();
  /** @param {Unit} seeker */
  const nearestFoe = ({ seat, at }) =>
    ships.filter((ship) => ship.seat !== seat).toSorted((a, b) => distance(a.at, at) - distance(b.at, at))[0];
  /** @type {Map<string, {unit: Unit, to: Unit, known: boolean}>} */
  const lines = new Map();
  for (const unit of battle.units) {
    const role = battle.design(unit).class;
    const known = unit.seat === battle.seat;
    const to = known ? role !== "ship" && battle.unit(quarryOf(unit)) : role === "seeker" && nearestFoe(unit);
    if (!to) continue;
    const key = `${unit.seat} ${role === "seeker" ? unit.at : unit.design} ${to.id}`;
    const leader = lines.get(key)?.unit;
    if (!leader || distance(unit.at, to.at) < distance(leader.at, to.at)) lines.set(key, { unit, to, known });
  }
  return [...lines.values()].map(({ unit, to, known }) => ({
    hexes: [unit.at, to.at],
    tone: `side-${battle.side(unit.seat)} sfb-track-line${known ? "" : " unsure"}`,
    meaning: known ? "To its target" : "To nearest ship (target secret)",
  }));
}
