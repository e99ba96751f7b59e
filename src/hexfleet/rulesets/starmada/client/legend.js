// The legend's entries for what Starmada draws besides the shared marks.

import { svg } from "/static/lib/dom.js";
import { shieldRing, sunburst } from "./counters.js";

/** @param {import("./battle.js").StarmadaBattle} battle */
export function trimLegend(battle) {
  const ships = battle.ships().filter(({ fate }) => !fate);
  return [
    ships.some(({ shields }) => Math.max(...shields) > 0) && {
      words: "Shields",
      swatch: svg("g", { class: "sm-side-0" }, shieldRing(3)),
    },
    battle.view.sunbursts.length && { words: "Sunburst", swatch: sunburst([0, 0]) },
  ];
}

export const facingEntry = () => ({
  words: "Facing",
  radius: 17,
  swatch: svg("path", { class: "sm-facing", d: "M0-9 14 9H-14Z" }),
});
