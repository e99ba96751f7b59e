// The legend's entries for what is drawn on the counters. The board explains its own marks and kinds of counter.

import { sector } from "/static/hex/hexes.js";
import { svg } from "/static/lib/dom.js";
import { SILHOUETTES, shieldState } from "./art.js";
import { CRACK } from "./counters.js";
import { part } from "./small-units.js";

/** @type {Record<string, string>} */
const SHIELDS = { whole: "whole", worn: "worn", low: "weak", down: "down" };

/** @param {string[]} states One entry for them all, with a bar for each from the top down. */
function shields(states) {
  const bars = states.map((state, n) => {
    const y = 22 + 9 * (n - (states.length - 1) / 2);
    return part(`sfb-shield ${state}`, sector({ x: 0, y }, -35, 35, 20, state === "down" ? 20.01 : 26));
  });
  return { words: `Shields: ${states.map((state) => SHIELDS[state]).join(", ")}`, swatch: bars, radius: 18 };
}

/** @type {(kind: string, ...more: SVGElement[]) => SVGElement} */
const ship = (kind, ...more) => svg("g", { class: `hex-counter muted ${kind}` }, part("hull", SILHOUETTES.ship), more);

/** @param {import("./battle.js").SfbBattle} battle */
export function counterLegend(battle) {
  const ships = battle.ships();
  const states = new Set(
    ships.flatMap((unit) => unit.shields.map((_, n) => shieldState(unit, battle.design(unit), n))),
  );
  return [
    states.size > 0 && shields(Object.keys(SHIELDS).filter((state) => states.has(state))),
    battle.units.some(({ crippled }) => crippled) && {
      words: "Crippled",
      swatch: ship("", part("sfb-crack", CRACK)),
      radius: 22,
    },
    ships.some(({ marks }) => marks.fade) && { words: "Cloaked", swatch: ship("faded"), radius: 22 },
  ];
}
