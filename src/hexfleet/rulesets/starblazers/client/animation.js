// How each event is played on the board.

import { waypoints } from "/static/hex/hexes.js";
import { squadronCounter } from "./counters.js";

/** @typedef {import("./battle.js").StarBlazersBattle} Battle */
/** @typedef {import("/static/battle/battle.js").Effect<Battle>} Effect */

/** @type {(battle: Battle, id: string) => string | number[]} Its counter, or its hex if it has none. */
const spot = (battle, id) => (battle.board.counter(id) ? id : battle.where(id));

/** @type {(tone: string, bolt?: boolean) => Effect} */
const shot = (tone, bolt) => (battle, event, pace) => {
  const look = { tone, bolt, miss: !(event.hits || event.kills), milliseconds: 500 * pace };
  return battle.board.shot(spot(battle, event.unit), spot(battle, event.target), look);
};

/** @type {(who: "unit" | "target") => Effect} */
const appears = (who) => (battle, event, pace) => {
  const counter = battle.board.counter(event[who]);
  if (counter) battle.board.put({ ...counter, at: event.at });
  return battle.board.burst(event.at, { tone: "accent", radius: 1.2, milliseconds: 500 * pace });
};

/** @type {Record<string, Effect>} */
export const EFFECTS = {
  moved: ({ board }, { unit, path }, pace) => board.move({ [unit]: waypoints(path) }, 800 * pace),
  flew: ({ board }, { unit, at }, pace) => board.move({ [unit]: [{ at }] }, 600 * pace),
  landed: ({ board }, { unit }) => board.take(unit),
  warped: appears("unit"),
  found: appears("target"),
  fired: shot("gold"),
  "craft-fired": shot("gold"),
  struck: shot("bad", true),
  hunted: shot("accent"),
  dogfight: shot("good"),
  "mine-hit": ({ board }, { at }, pace) => board.burst(at, { tone: "bad", milliseconds: 400 * pace }),
  damaged: ({ board }, { unit, damage }, pace) => board.float(unit, `−${damage}`, { milliseconds: 600 * pace }),
  launched(battle, { unit, mission }) {
    const at = battle.board.counter(battle.home(unit))?.at;
    if (at) battle.board.put(squadronCounter(battle, { ...battle.view.world.squadrons[unit], at, mission }));
  },
  "special-fired"(battle, { unit, target, hexes }, pace) {
    const [{ board }, milliseconds] = [battle, 900 * pace];
    const look = { tone: "accent sb-beam", miss: !hexes, milliseconds };
    const blast = (/** @type {number[]} */ hex) => board.burst(hex, { tone: "accent", radius: 1, milliseconds });
    return Promise.all([board.shot(spot(battle, unit), spot(battle, target), look), ...(hexes ?? []).map(blast)]);
  },
  async gone(battle, { unit, fate }, pace) {
    const tone = fate === "destroyed" ? "bad" : "accent";
    await battle.board.burst(spot(battle, unit), { tone, radius: 1.6, milliseconds: 700 * pace });
    battle.board.take(unit);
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
