// What the legend says of the scenery and of the marks on the counters. It lists only those that are on the board.

import { dustSwatch } from "/static/hex/terrain.js";
import { svg } from "/static/lib/dom.js";
import { BADGES, chargeGlow, isLost, unknown } from "./counters.js";
import { beaconStar, minefield, wreck, zoneArea } from "./scenery.js";

const HERE = [0, 0];

/** @type {(words: string, swatch: import("/static/lib/dom.js").Child, radius?: number) => any} */
const entry = (words, swatch, radius) => ({ words, swatch: svg("g", {}, swatch), radius });

/** @param {{zone?: {name: string} | null, dust: unknown[]}} map */
export const mapLegend = ({ zone, dust }) => [
  zone && entry(`Zone: ${zone.name}`, [zoneArea([HERE]), beaconStar()]),
  dust.length > 0 && entry("Dust: may blind radar", dustSwatch()),
];

/** @type {(field: any, side: number) => any} */
export function minesEntry(field, side) {
  const kind = field.kind === "barrier" ? "Barrier mines" : "Mines";
  return entry(field.known ? kind : `${kind}, unseen by the enemy`, minefield({ ...field, at: HERE }, side), 22);
}

/** @param {import("./battle.js").StarBlazersBattle} battle */
export function legend(battle) {
  const { fixed, view } = battle;
  const afloat = battle.afloat();
  const lost = afloat.find((ship) => isLost(battle, ship));
  const charged = afloat.find((ship) => ship.charged && !isLost(battle, ship));
  return [
    ...mapLegend(fixed),
    ...view.world.mines.map((field) => minesEntry(field, battle.side(field.seat))),
    battle.wrecks().length > 0 && entry("Wreck: harmless", wreck(HERE), 22),
    charged && entry("Weapon charged", chargeGlow(fixed.ships[charged.id]), 14),
    ...BADGES.map(
      ({ text, words, on }) => afloat.some(on) && entry(words, svg("text", { class: "sb-count", y: 5 }, text), 10),
    ),
    lost && entry("Last seen here", svg("g", { class: `side-${battle.side(lost.seat)}` }, unknown()), 20),
  ];
}
