// A turn's moves, battles and landings, played on the map.

import { h, set, svg } from "/static/lib/dom.js";
import { tween } from "/static/lib/motion.js";

/** @typedef {import("./star-map.js").StarMap} StarMap */

const VIOLENT = ["fought", "bombarded", "world-destroyed", "captured"];
const PEACEFUL = ["built", "colonised", "developed"];
// However many battles a turn has, they share this much time.
const BATTLES_MILLISECONDS = 4000;

/**
 * @param {StarMap} map
 * @param {import("./knowledge.js").Knowledge} known As the map was last drawn.
 * @param {HTMLElement} overlay
 * @param {import("/static/types.js").LogLine[]} lines
 * @param {number} pace
 */
export async function animate(map, known, overlay, lines, pace) {
  /** @param {string[]} types */
  const only = (types) => lines.filter(({ event }) => types.includes(event?.type));
  await Promise.all(only(["moved"]).map(({ event }) => fly(map, known, event, 750 * pace)));
  const battles = only(VIOLENT);
  for (const { event, text } of battles) {
    const caption = overlay.appendChild(h("div", { class: "caption" }, text.split(/(?<=\.) /)[0]));
    map.stage.reveal(map.at(event.system));
    await burst(map, event.system, "blast", Math.min(1300, BATTLES_MILLISECONDS / battles.length) * pace);
    caption.remove();
  }
  await Promise.all(only(PEACEFUL).map(({ event }) => burst(map, event.system, "ripple", 450 * pace)));
}

/** @type {(map: StarMap, known: import("./knowledge.js").Knowledge, event: any, time: number) => Promise<void>} */
async function fly(map, known, { ids, start, path }, time) {
  const force = known.tally(ids.flatMap((/** @type {string} */ id) => known.view.units[id] ?? []));
  if (!force.length) return;
  const wake = map.effects.appendChild(map.line([start, ...path], "wake"));
  const fleet = map.effects.appendChild(svg("g", {}, map.plate(known, force)));
  await tween(time, (part) => {
    const { x, y } = wake.getPointAtLength(part * wake.getTotalLength());
    set(fleet, { transform: `translate(${x} ${y})` });
  });
  wake.remove();
  fleet.remove();
}

/** @type {(map: StarMap, system: string, kind: string, time: number) => Promise<void>} */
async function burst(map, system, kind, time) {
  const { x, y } = map.at(system);
  const ring = map.effects.appendChild(svg("circle", { class: kind, cx: x, cy: y }));
  await tween(time, (part) => set(ring, { r: 20 + 70 * part, opacity: 1 - part }));
  ring.remove();
}

/** @type {import("/static/types.js").Sounds} An empire learns only of the battles that it can see. */
export const sounds = {
  secret: true,
  of: ({ type }) => (type === "world-destroyed" ? ["cannon", "death"] : VIOLENT.includes(type) ? ["beam", "hit"] : []),
};
