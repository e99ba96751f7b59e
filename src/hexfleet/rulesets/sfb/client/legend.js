// The legend's entries for what is drawn on the counters. The board explains its own marks and kinds of counter.

import { sector } from "/static/hex/hexes.js";
import { svg } from "/static/lib/dom.js";
import { shieldState } from "./art.js";
import { CRACK } from "./counters.js";
import { part } from "./small-units.js";

const SHIELDS = { whole: "Whole shield", worn: "Worn shield", low: "Weak shield", down: "Shield down" };
const HULL = "M0-21 13 15 5 11 0 18-5 11-13 15Z";

/** @param {string} state */
function shield(state) {
  const d = sector({ x: 0, y: 22 }, -35, 35, 20, state === "down" ? 20.01 : 27);
  return part(`sfb-shield ${state}`, d);
}

/** @type {(kind: string, ...more: SVGElement[]) => SVGElement} */
const ship = (kind, ...more) => svg("g", { class: `hex-counter muted ${kind}` }, part("hull", HULL), more);

/** @param {import("./battle.js").SfbBattle} battle */
export function counterLegend(battle) {
  const ships = battle.ships();
  const states = new Set(
    ships.flatMap((unit) => unit.shields.map((_, n) => shieldState(unit, battle.design(unit), n))),
  );
  return [
    ...Object.entries(SHIELDS).map(
      ([state, words]) => states.has(state) && { words, swatch: shield(state), radius: 17 },
    ),
    battle.units.some(({ crippled }) => crippled) && {
      words: "Crippled",
      swatch: ship("", part("sfb-crack", CRACK)),
      radius: 22,
    },
    ships.some(({ marks }) => marks.fade) && { words: "Cloaked", swatch: ship("faded"), radius: 22 },
  ];
}
