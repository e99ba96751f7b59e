// Arrows on the edge of the view, towards each side that has no named counter in sight, and towards what is lit.

import { svg } from "../lib/dom.js";
import { apart, inside, square } from "../lib/geometry.js";
import { centre, xy } from "./hexes.js";

// In pixels. They leave room for the strip of figures and the legend.
const INSET = { x: 16, y: 76 };

/**
 * @param {import("./counters.js").Counter[]} counters
 * @param {import("../lib/stage.js").Stage} stage
 */
export function edgeArrows(counters, stage) {
  const middle = middleOf(stage.sight);
  const named = counters
    .filter(({ label }) => label)
    .map(({ at, side = 0, label = "" }) => ({ side, label, point: centre(at) }))
    .sort((a, b) => apart(a.point, middle) - apart(b.point, middle));
  return [...new Set(named.map(({ side }) => side))].map((side) => {
    const own = named.filter((each) => each.side === side);
    const seen = own.some(({ point }) => inside(square(point, 0), stage.sight));
    return !seen && edgeArrow(stage, own[0].point, own[0].label, `side-${side % 6}`);
  });
}

/** @param {import("../lib/stage.js").Box} box */
const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/**
 * @param {import("../lib/stage.js").Stage} stage
 * @param {import("../lib/stage.js").Point} point It is out of sight.
 * @param {string} words
 * @param {string} tone
 */
export function edgeArrow({ scale, sight }, point, words, tone) {
  const middle = middleOf(sight);
  const [dx, dy] = [point.x - middle.x, point.y - middle.y];
  const part = Math.min(
    (sight.width / 2 - INSET.x / scale) / Math.abs(dx),
    (sight.height / 2 - Math.min(INSET.y / scale, sight.height / 7)) / Math.abs(dy),
  );
  const at = { x: middle.x + dx * part, y: middle.y + dy * part };
  return svg(
    "g",
    { class: `hex-edge-arrow ${tone}`, transform: `translate(${xy(at)}) scale(${1 / scale})` },
    svg("path", { d: "M11 0-7 8-3 0-7-8Z", transform: `rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})` }),
    svg("text", { x: dx > 0 ? -14 : 14, y: 4, "text-anchor": dx > 0 ? "end" : "start" }, words),
  );
}
