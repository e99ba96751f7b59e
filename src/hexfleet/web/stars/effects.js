// What a star map shows for a moment: a fleet on its way, and a ring that spreads from a system.

import { set, svg } from "../lib/dom.js";
import { tween } from "../lib/motion.js";

/** @typedef {import("./chart.js").StarChart} StarChart */

/**
 * @param {StarChart} map
 * @param {string[]} path The systems that it goes through, starting with the one that it leaves.
 * @param {import("../lib/dom.js").Child} plate The fleet's picture.
 * @param {number} milliseconds
 */
export async function fly(map, path, plate, milliseconds) {
  const trail = map.effects.appendChild(map.line(path, "trail"));
  const fleet = map.effects.appendChild(svg("g", {}, plate));
  const length = trail.getTotalLength();
  await tween(milliseconds, (part) => {
    const { x, y } = trail.getPointAtLength(part * length);
    set(fleet, { transform: `translate(${x} ${y})` });
  });
  trail.remove();
  fleet.remove();
}

/** @type {(map: StarChart, system: string, milliseconds: number) => Promise<void>} */
export async function ripple(map, system, milliseconds) {
  const { x, y } = map.at(system);
  const ring = map.effects.appendChild(svg("circle", { class: "system-ripple", cx: x, cy: y }));
  await tween(milliseconds, (part) => set(ring, { r: 20 + 70 * part, opacity: 1 - part }));
  ring.remove();
}
