// How each event is played on the board.

import { boldness, play } from "/static/hex/drawing.js";
import { along, centre, waypoints } from "/static/hex/hexes.js";
import { shipCounter, squadronCounter } from "./counters.js";
import { charging, fireSpecialWeapon } from "./special-weapon.js";

/** @typedef {import("./battle.js").StarBlazersBattle} Battle */
/** @typedef {import("./types.js").Ship} Ship */
/** @typedef {import("/static/battle/battle.js").Effect<Battle>} Effect */

// A special weapon is rare enough to be given its time, however fast the rest is played.
const SPECIAL_PACE = 0.8;

/** @type {(battle: Battle, id: string) => string | number[]} Its counter, or its hex if it has none. */
const spot = (battle, id) => (battle.board.counter(id) ? id : battle.where(id));

/** @type {(battle: Battle, id: string) => number[]} Its hex now, which may be ahead of the view. */
const hexOf = (battle, id) => battle.board.counter(id)?.at ?? battle.where(id);

/** @type {(battle: Battle, id: string) => string} Each fleet's guns have their own colour. */
const fleetTone = (battle, id) => `sb-fire-${battle.fixed.ships[battle.home(id)]?.fleet}`;

/** @type {WeakMap<Ship, Partial<Ship>>} What has happened to each ship since the view that it is from. */
const changes = new WeakMap();

/** @type {(battle: Battle, id: string, change: Partial<Ship>) => void} Show it now, ahead of the next view. */
function update(battle, id, change) {
  const [ship, counter] = [battle.view.world.ships[id], battle.board.counter(id)];
  if (!ship || !counter) return;
  changes.set(ship, { ...changes.get(ship), ...change });
  battle.board.put(shipCounter(battle, { ...ship, ...changes.get(ship), at: counter.at, facing: counter.facing }));
}

/** @type {(kind: import("/static/hex/effects.js").ShotLook["kind"], milliseconds: number) => Effect} */
const shot =
  (kind, milliseconds) =>
  (battle, { unit, target, hits, kills, rolls = [] }, pace) =>
    battle.board.shot(spot(battle, unit), spot(battle, target), {
      kind,
      tone: kind === "strafe" ? `side-${battle.side(battle.unit(unit)?.seat)}` : fleetTone(battle, unit),
      miss: !(hits || kills),
      count: rolls.length || 1,
      seed: rolls[0],
      milliseconds: milliseconds * pace,
    });

/** @type {Record<string, Effect>} */
export const EFFECTS = {
  moved: ({ board }, { unit, path }, pace) => board.move({ [unit]: waypoints(path) }, 800 * pace),
  flew: ({ board }, { unit, at }, pace) => board.move({ [unit]: [{ at }] }, 600 * pace),
  landed: ({ board }, { unit }) => board.take(unit),
  fired: shot("beam", 550),
  "craft-fired": shot("strafe", 800),
  dogfight: shot("strafe", 700),
  struck: shot("missiles", 950),
  hunted: shot("bolt", 600),
  "mine-hit": ({ board }, { at }, pace) => board.burst(at, { tone: "bad", radius: 1, milliseconds: 400 * pace }),
  wave: (battle, { unit }, pace) =>
    battle.board.burst(spot(battle, unit), { tone: "muted", radius: battle.fixed.wave, milliseconds: 600 * pace }),
  absorbed: (battle, { unit }, pace) =>
    battle.board.burst(spot(battle, unit), { tone: "accent", radius: 0.8, milliseconds: 300 * pace }),
  defended: (battle, { unit }, pace) =>
    battle.board.burst(spot(battle, unit), { tone: "gold", radius: 1.3, milliseconds: 350 * pace }),
  boarded: (battle, { unit, target }, pace) =>
    battle.board.shot(spot(battle, unit), spot(battle, target), {
      kind: "bolt",
      tone: "good",
      silent: true,
      milliseconds: 600 * pace,
    }),
  dived: ({ board }, { unit }, pace) => board.burst(unit, { tone: "muted", radius: 1.1, milliseconds: 500 * pace }),
  found({ board }, { target, at }, pace) {
    const counter = board.counter(target);
    if (counter) board.put({ ...counter, at });
    return board.burst(at, { tone: "good", radius: 1.6, milliseconds: 600 * pace });
  },
  async warped({ board }, { unit, at }, pace) {
    const counter = board.counter(unit);
    const look = { tone: "accent", radius: 1.1, facing: counter?.facing, milliseconds: 600 * pace };
    board.take(unit);
    if (counter) await board.burst(counter.at, { ...look, kind: "warp-out" });
    await board.burst(at, { ...look, kind: "warp-in" });
    if (counter) board.put({ ...counter, at });
  },
  damaged(battle, { unit, damage, left }, pace) {
    update(battle, unit, { damage: battle.fixed.ships[unit]?.sheet.hull - left });
    const radius = Math.min(1.1, 0.5 + damage / 60);
    battle.board.burst(unit, { kind: "hit", radius, milliseconds: 600 * pace });
    return battle.board.float(unit, `−${damage}`, { milliseconds: 600 * pace });
  },
  launched(battle, { unit, mission }) {
    const at = battle.board.counter(battle.home(unit))?.at;
    if (at) battle.board.put(squadronCounter(battle, { ...battle.view.world.squadrons[unit], at, mission }));
  },
  charged(battle, { unit }, pace) {
    const { effects } = battle.board;
    const muzzle = along(centre(hexOf(battle, unit)), 60 * (battle.board.counter(unit)?.facing ?? 0), 26);
    return play(effects, fleetTone(battle, unit), charging(muzzle, 0.5 * boldness(effects)), 700 * pace);
  },
  "special-fired"(battle, { unit, target, hexes = [] }, pace) {
    const [from, to] = [hexOf(battle, unit), hexes[0] ?? hexOf(battle, target)];
    const facing = battle.board.counter(unit)?.facing ?? 0;
    battle.focus([to, from]);
    update(battle, unit, { charged: 0 });
    const tone = fleetTone(battle, unit);
    return fireSpecialWeapon(battle.board, { from, facing, to, hexes, tone }, Math.max(SPECIAL_PACE, pace));
  },
  gone(battle, { unit, fate }, pace) {
    const { board } = battle;
    const [at, facing] = [hexOf(battle, unit), board.counter(unit)?.facing];
    const radius = Math.min(2.6, 1.3 + battle.fixed.ships[unit].size / 7);
    board.take(unit);
    if (fate === "destroyed") return board.burst(at, { kind: "explosion", radius, milliseconds: 1300 * pace });
    const kind = fate === "captured" ? "ripple" : "warp-out";
    return board.burst(at, { kind, tone: "accent", radius: 1.1, facing, milliseconds: 700 * pace });
  },
};

/** @type {import("/static/types.js").Sounds} */
export const sounds = {
  of({ type, fate }) {
    if (["fired", "craft-fired", "dogfight"].includes(type)) return ["beam"];
    if (type === "struck" || type === "hunted") return ["bolt"];
    if (type === "special-fired") return ["cannon"];
    return type === "damaged" ? ["hit"] : type === "gone" && fate === "destroyed" ? ["death"] : [];
  },
};
