// The legend's entries for what Starmada draws besides the shared marks.

import { svg } from "/static/lib/dom.js";
import { hullBar, shieldRing, stakeMark, sunburst } from "./counters.js";

/** @param {import("./battle.js").StarmadaBattle} battle */
export function trimLegend(battle) {
  const ships = battle.ships().filter(({ fate }) => !fate);
  const sheets = ships.map(({ id }) => battle.fixed.ships[id]);
  /** @type {(words: string, sheet: import("./types.js").Sheet | undefined) => import("/static/lib/legend.js").LegendEntry | undefined} */
  const stake = (words, sheet) =>
    sheet && { words, radius: 14, swatch: svg("g", { transform: "translate(26 0)" }, stakeMark(sheet)) };
  const worth = sheets.find((sheet) => !sheet.vital && (sheet.courier || sheet.points !== sheet.rating));
  return [
    ships.length && {
      words: "Hull left",
      radius: 19,
      swatch: svg("g", { transform: "translate(0 -26)" }, hullBar(0.7)),
    },
    ships.some(({ shields }) => Math.max(...shields) > 0) && {
      words: "Shields",
      swatch: svg("g", { class: "sm-side-0" }, shieldRing(3)),
    },
    stake(
      "Vital ship",
      sheets.find(({ vital }) => vital),
    ),
    stake("Special points", worth),
    battle.view.sunbursts.length && { words: "Sunburst", swatch: sunburst([0, 0]) },
  ];
}

export const facingEntry = () => ({
  words: "Facing",
  radius: 17,
  swatch: svg("path", { class: "sm-facing", d: "M0-9 14 9H-14Z" }),
});
