// Counters as small pictures, and the legend's entries for what any hex board draws.

import { classes, svg } from "../lib/dom.js";
import { onPage } from "../lib/dom-patch.js";
import { badgeLegend } from "./badges.js";
import { outline } from "./hexes.js";
import { countMark, countOf } from "./names.js";
import { isMarked } from "./stacks.js";

/** @typedef {import("./counters.js").Counter} Counter */
/** @typedef {import("../lib/legend.js").LegendEntry} LegendEntry */

const RINGS = { selected: "Selected", targeted: "Target" };

/** @param {Pick<Counter, "shape" | "side" | "class">} counter Its shape alone, bow up, in its side's colour. */
export function counterSwatch({ shape, side = 0, class: look = "" }) {
  const own = look.split(" ").filter((name) => !["selected", "targeted", "faded"].includes(name));
  const picture = typeof shape === "string" ? svg("path", { class: "hull", d: shape }) : onPage(shape).cloneNode(true);
  return svg("g", { class: classes("hex-counter", `side-${side % 6}`, ...own) }, picture);
}

/**
 * @param {import("./stacks.js").Spot[]} spots
 * @param {(counter: Counter) => number} reach
 * @returns {LegendEntry[]}
 */
export function counterLegend(spots, reach) {
  const counters = spots.flatMap(({ members }) => members);
  const kinds = new Map(counters.flatMap((counter) => (counter.kind ? [[counter.kind, counter]] : [])));
  const rings = Object.entries(RINGS).filter(([state]) => counters.some((counter) => isMarked(counter, state)));
  const crowd = spots.find(countOf);
  const count = () =>
    svg(
      "g",
      { class: `side-${(crowd?.members[0].side ?? 0) % 6}` },
      countMark({ x: -15, y: -15, width: 30, height: 30 }, 3),
    );
  return [
    ...badgeLegend(counters),
    ...rings.map(([state, words]) => ({
      words,
      radius: 34,
      swatch: svg("g", { class: `hex-ring ${state}` }, svg("path", { class: "halo", d: outline([0, 0]) })),
    })),
    ...[...kinds].map(([words, counter]) => ({ words, swatch: counterSwatch(counter), radius: 1.15 * reach(counter) })),
    ...(crowd ? [{ words: "How many", swatch: count(), radius: 20 }] : []),
  ];
}
