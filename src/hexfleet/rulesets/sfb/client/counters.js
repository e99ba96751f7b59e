// A unit's counter, and the arcs of its weapons.

import { label } from "/static/hex/hexes.js";
import { classes, svg } from "/static/lib/dom.js";
import { shieldRing, silhouette } from "./art.js";
import { lookOf, part, typeLetter } from "./small-units.js";

/** @typedef {import("./types.js").Unit} Unit */

export const HEADINGS = "ABCDEF";
const SIZES = [1.15, 1.1, 1, 0.82, 0.7];
// A disc with a point at the bow, so that the heading shows at any scale.
export const PLATE = "M0-41 9-28A29 29 0 1 1-9-28Z";
const BOW = "M0-41 9-28Q0-31-9-28Z";
export const CRACK = "M-9-9-1-2-4 2 8 10";
// An arc of no width is one line of hexes, and is drawn this far to each side of it.
const ROW_DEGREES = 4;
const ARC_HEXES = 6;

/** @param {Unit} unit What it is seeking or pursuing. Only its own side can see that. */
export const quarryOf = ({ secret }) => secret?.target || (secret?.pilot === "pursue" && secret.mark) || "";

/** @type {(unit: Unit, design: import("./types.js").Design) => string} Like units in one hex are drawn as one, with a count. */
function kindOf(unit, design) {
  if (unit.marks.weasel) return "Wild weasel";
  // Seekers and mines of different designs hit very differently, so they are never counted together.
  return design.class === "craft" ? lookOf(design).name : design.name;
}

/** @type {(battle: import("./battle.js").SfbBattle, unit: Unit) => import("/static/hex/board.js").Counter} */
export function unitCounter(battle, unit) {
  const design = battle.design(unit);
  const ship = design.class === "ship";
  const stake = battle.stake(unit);
  const size = SIZES[design.sizeClass - 1] ?? 1;
  const quarry = quarryOf(unit);
  const state = [
    unit.crippled && "crippled",
    unit.marks.fade && "cloaked",
    unit.marks.weasel && "wild weasel",
    !ship && quarry && `after ${quarry}`,
  ];
  const about = [`${unit.id}: ${unit.seat}'s ${design.name}`, label(unit.at), `heading ${HEADINGS[unit.facing]}`];
  return {
    id: unit.id,
    at: unit.at,
    facing: unit.facing,
    side: battle.side(unit.seat),
    shape: ship
      ? svg("path", { class: "hull", d: silhouette(design), transform: `scale(${size})` })
      : svg("g", { class: design.class === "seeker" && `sfb-seeker sfb-${design.kind}` }, lookOf(design).draw(design)),
    trim: ship ? [part("sfb-plate", PLATE), part("sfb-bow", BOW), ...shieldRing(unit, design)] : undefined,
    upright: [...typeLetter(design), ...(unit.crippled ? [part("sfb-crack", CRACK)] : [])],
    stake: stake && (stake.vital ? "vital" : "points"),
    label: ship ? unit.id : "",
    name: unit.id,
    kind: ship ? undefined : kindOf(unit, design),
    description:
      [...about, `speed ${unit.speed}`, ...state.filter(Boolean)].join(", ") + (stake ? `. ${stake.words}` : ""),
    class: classes(unit.marks.fade && "faded", unit.seat !== battle.seat && "sfb-foe", `sfb-${design.kind}`),
  };
}

/** @type {(unit: Unit, design: import("./types.js").Design, mounts: number[]) => import("/static/hex/board.js").Arc[]} */
export function weaponArcs(unit, design, mounts) {
  const weapons = new Map(mounts.map((mount) => [design.weapons[mount].arc, design.weapons[mount]]));
  if (weapons.size > 1) weapons.delete("360");
  return [...weapons.values()].flatMap(({ arc, spans }, n) =>
    spans.map(([from, to]) => {
      const spread = from === to ? ROW_DEGREES : 0;
      return {
        at: unit.at,
        facing: unit.facing,
        from: from - spread,
        to: to + spread,
        radius: Math.max(2, ARC_HEXES - n),
        label: arc,
        tone: "gold",
      };
    }),
  );
}
