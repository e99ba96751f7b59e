// A turn's moves, battles and landings, played on the map.

import { burst, shot } from "/static/hex/effects.js";
import { along } from "/static/hex/hexes.js";
import { h } from "/static/lib/dom.js";
import { fly, ripple } from "/static/stars/effects.js";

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
 * @param {import("/static/types.js").Played} played
 */
export async function animate(map, known, overlay, lines, pace, played) {
  /** @param {string[]} types */
  const only = (types) => lines.filter(({ event }) => types.includes(event?.type));
  await Promise.all(only(["moved"]).map(({ event }) => move(map, known, event, 750 * pace)));
  const battles = only(VIOLENT);
  for (const line of battles) {
    const { event } = line;
    const caption = overlay.appendChild(h("div", { class: "caption" }, firstSentence(line)));
    map.stage.reveal(map.at(event.system));
    await clash(map, event, Math.min(1300, BATTLES_MILLISECONDS / battles.length) * pace);
    caption.remove();
    played(event);
  }
  await Promise.all(only(PEACEFUL).map(({ event }) => ripple(map, event.system, 450 * pace)));
}

/** @param {import("/static/types.js").Words} words A full stop inside a name, as in "St. Ives", ends no sentence. */
export function firstSentence({ text, names = [] }) {
  const letters = [...text];
  const inName = (/** @type {number} */ at) => names.some(({ start, end }) => start <= at && at < end);
  const stop = letters.findIndex((letter, at) => letter === "." && letters[at + 1] === " " && !inName(at));
  return stop < 0 ? text : letters.slice(0, stop + 1).join("");
}

/** @type {(map: StarMap, known: import("./knowledge.js").Knowledge, event: any, time: number) => Promise<void>} */
async function move(map, known, { ids, start, path }, time) {
  const force = known.tally(ids.flatMap((/** @type {string} */ id) => known.view.units[id] ?? []));
  if (force.length) await fly(map, [start, ...path], map.plate(known, force), time);
}

/** @type {(map: StarMap, event: any, time: number) => Promise<void>} */
async function clash(map, { type, system }, time) {
  const [{ effects }, place, doomed] = [map, map.at(system), type === "world-destroyed"];
  const guns = [-70, -40, 125].map((bearing) => along(place, bearing, 100));
  await Promise.all(guns.map((from) => shot(effects, from, place, { milliseconds: 0.4 * time })));
  await burst(effects, place, {
    kind: doomed ? "explosion" : "hit",
    radius: doomed ? 2.4 : 1.4,
    milliseconds: 0.6 * time,
  });
}

/** @type {import("/static/types.js").Sounds} An empire learns only of the battles that it can see. */
export const sounds = {
  secret: true,
  of: ({ type }) => (type === "world-destroyed" ? ["beam", "death"] : VIOLENT.includes(type) ? ["beam", "hit"] : []),
};
