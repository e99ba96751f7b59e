// What any game's counter may wear: a bar for the hull that is left, and a mark for what is at stake in it.

import { classes, svg } from "../lib/dom.js";

const STAKES = {
  vital: { words: "Vital ship", d: "M0-12 3.4-4.3 11-3.4 5 1.7 7 9.4 0 5-7 9.4-5 1.7-11-3.4-3.4-4.3Z" },
  points: { words: "Extra stake", d: "M0-10 7.5 0 0 10-7.5 0Z" },
};

/** @typedef {keyof typeof STAKES} Stake */

/** @type {(share: number, y: number) => SVGElement[]} */
function hullBar(share, y) {
  const bar = { x: -18, y, width: 36, height: 5 };
  const left = classes("hex-hull left", share <= 0.6 && "hurt", share <= 0.3 && "dying");
  return [
    svg("rect", { ...bar, class: "hex-hull" }),
    svg("rect", { ...bar, class: left, width: bar.width * Math.max(0, share) }),
  ];
}

/** @type {(stake: Stake, transform?: string) => SVGElement} */
const stakeMark = (stake, transform) => svg("path", { class: `hex-stake ${stake}`, d: STAKES[stake].d, transform });

/** @param {import("./counters.js").Counter} counter */
export const badges = ({ hull, stake }) => [
  hull !== undefined && hullBar(hull, 24),
  stake && stakeMark(stake, "translate(-22 -20)"),
];

/** @type {(counters: import("./counters.js").Counter[]) => import("../lib/legend.js").LegendEntry[]} */
export function badgeLegend(counters) {
  const stakes = new Set(counters.flatMap(({ stake }) => stake || []));
  const barred = counters.some(({ hull }) => hull !== undefined);
  return [
    ...(barred ? [{ words: "Hull left", swatch: hullBar(0.7, -2.5), radius: 19 }] : []),
    ...[...stakes].map((stake) => ({ words: STAKES[stake].words, swatch: stakeMark(stake), radius: 14 })),
  ];
}
