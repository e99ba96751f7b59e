// Playing an action's events on the board.

import { waypoints } from "/static/hex/hexes.js";
import { shipCounter } from "./counters.js";

/** @typedef {import("./battle.js").StarmadaBattle} Battle */

// However many shots there are, they take about this long in all.
const FIRE_MILLISECONDS = 4500;

/** @param {any} event What to float over a ship, if anything. */
function caption(event) {
  /** @type {Record<string, () => string | false>} */
  const words = {
    damaged: () => event.lost.hull > 0 && `−${event.lost.hull} hull`,
    cloak: () => !event.worked && "Cloak fails",
    charged: () => `Jump ${event.total}`,
    "sensor-lock": () => (event.locked ? "Lock" : "No lock"),
    backfire: () => event.dice > 0 && "Backfire",
    afflicted: () => event.by,
    burned: () => "Burning",
  };
  return words[event.type]?.();
}

/** @type {(battle: Battle, event: any, milliseconds: number) => Promise<unknown>} */
async function play(battle, event, milliseconds) {
  const { board } = battle;
  const tone = `side-${battle.sideOf(event.ship ?? event.flight ?? event.unit ?? "A1")}`;
  switch (event.type) {
    case "volley":
    case "strafed": {
      const target = board.counter(event.target) ? event.target : event.end;
      const kind = event.type === "strafed" ? "strafe" : "beam";
      const look = { tone, miss: !event.hits, count: event.mounts, seed: event.battery, milliseconds };
      await board.shot(event.start, target, { ...look, kind });
      const radius = Math.min(1.1, 0.5 + event.effect / 12);
      return event.effect && void board.burst(target, { kind: "hit", radius, milliseconds });
    }
    case "flashed":
      await board.shot(event.start, event.end, { tone, bolt: true, milliseconds });
      return board.burst(event.end, { tone: "accent", radius: 0.9, milliseconds });
    case "boarded":
      return board.shot(event.unit, event.target, { tone: "good", bolt: true, silent: true, milliseconds });
    case "flight-moved":
      return board.move({ [event.flight]: [...(event.via ?? []), event.end].map((at) => ({ at })) }, milliseconds);
    case "damaged": {
      const counter = board.counter(event.ship);
      return counter && board.put({ ...counter, hull: event.hull / battle.fixed.ships[event.ship].hull });
    }
    case "sunburst":
      return board.burst(event.at, { milliseconds });
    case "ship-out":
    case "flight-gone": {
      const facing = board.counter(event.ship)?.facing;
      board.take(event.ship ?? event.flight);
      const wrecked = event.ship ? "explosion" : "hit";
      return board.burst(event.at, {
        kind: event.fate === "destroyed" ? wrecked : event.fate === "escaped" ? "warp-out" : "ripple",
        tone: event.fate === "escaped" ? "accent" : "bad",
        radius: event.ship ? 1.8 : 0.6,
        facing,
        milliseconds: 1.6 * milliseconds,
      });
    }
    default:
      return null;
  }
}

/** @type {(battle: Battle, events: any[], pace: number) => Promise<void>} */
export async function animate(battle, events, pace) {
  const { board } = battle;
  /** @type {Record<string, import("/static/hex/board.js").Waypoint[]>} */
  const routes = {};
  for (const event of events) {
    const ship = battle.view.ships[event.ship];
    if (event.type === "decloaked")
      board.put(shipCounter(battle, { ...ship, at: event.at, cloaked: false, last_seen: null }));
    if (event.type === "moved") routes[event.ship] = waypoints(event.path.slice(1));
    if (event.type === "pivoted")
      routes[event.ship] = [{ at: ship.at, facing: ship.facing + (event.turn === "S" ? 1 : -1) }];
  }
  await board.move(routes, 1100 * pace);

  const shots = events.filter(({ type }) => type === "volley" || type === "strafed").length;
  const each = pace * Math.min(420, FIRE_MILLISECONDS / (shots || 1));
  const floating = [];
  for (const event of events) {
    const words = caption(event);
    if (words)
      floating.push(
        board.float(event.ship, words, { tone: event.type === "damaged" ? "bad" : "gold", milliseconds: 1000 * pace }),
      );
    await play(battle, event, event.type === "ship-out" ? 700 * pace : each);
    battle.played(event);
  }
  await Promise.all(floating);
}

/** @type {import("/static/types.js").Sounds} */
export const sounds = {
  of({ type, fate }) {
    if (type === "volley") return ["beam"];
    if (type === "strafed" || type === "flashed") return ["bolt"];
    return type === "damaged" ? ["hit"] : type === "ship-out" && fate === "destroyed" ? ["death"] : [];
  },
};
