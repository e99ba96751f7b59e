// Moves, shots and dice, played on the map.

import { burst, shot } from "/static/hex/effects.js";
import { diceRow } from "/static/lib/dice.js";
import { h } from "/static/lib/dom.js";
import { motionIsOff, pause } from "/static/lib/motion.js";
import { sound } from "/static/lib/sound.js";
import { fly, ripple } from "/static/stars/effects.js";
import { total } from "./pieces.js";

/** @typedef {import("./pieces.js").Force} Force */
/** @typedef {import("./star-map.js").StarMap} StarMap */
/** @typedef {import("/static/types.js").LogLine} LogLine */

// A long battle's rounds share this much time.
const BATTLE_MILLISECONDS = 3500;

/**
 * @param {StarMap} map
 * @param {any} view As the map was last drawn.
 * @param {HTMLElement} overlay
 * @param {LogLine[]} lines
 * @param {number} pace
 * @param {import("/static/types.js").Played} played
 */
export async function animate(map, view, overlay, lines, pace, played) {
  const rounds = lines.filter(({ dice }) => dice).length;
  const forces = structuredClone(view.world.forces);
  /** @type {unknown[]} */
  let together = [];
  for (const [place, line] of lines.entries()) {
    const { event } = line;
    if (event.path) {
      if (!together.length) map.stage.reveal(map.at(event.path.at(-1)));
      const flight = total(event.pieces) && fly(map, event.path, map.plate(event.pieces), 650 * pace);
      together.push(flight);
    } else if (event.type === "built" || event.type === "fort-placed") {
      together.push(ripple(map, event.system, 450 * pace));
    } else if (event.type === "lost") {
      // The fleets dwindle round by round. One redraw serves for both sides' losses.
      forces[event.system] = without(forces[event.system], event.pieces);
      if (lines[place + 1]?.event.type !== "lost" && !motionIsOff()) map.draw(view, forces);
    } else if (line.dice || ["conquered", "eliminated"].includes(event.type)) {
      await Promise.all(together);
      together = [];
      if (place) played(lines[place - 1].event);
      const time = Math.min(900, BATTLE_MILLISECONDS / (rounds || 1)) * pace;
      const caption = h(
        "div",
        { class: "caption" },
        h("div", {}, event.round ? `${event.system}, round ${event.round}` : line.text),
        line.dice && diceRow(line.dice),
      );
      overlay.append(caption);
      if (event.type === "eliminated" && event.system) {
        map.stage.reveal(map.at(event.system));
        burst(map.effects, map.at(event.system), { kind: "explosion", radius: 2.4, milliseconds: 1400 * pace });
      }
      await (line.dice ? shoot(map, event, time) : pause(1400 * pace));
      caption.remove();
    }
  }
  await Promise.all(together);
}

/** @type {(force: Force, lost: Force) => Force} */
function without(force, lost) {
  const left = Object.entries(force).map(([key, count]) => /** @type {const} */ ([key, count - (lost[key] ?? 0)]));
  return Object.fromEntries(left.filter(([, count]) => count > 0));
}

/**
 * A round of battle, or a Psi strike from afar.
 * @param {StarMap} map
 * @param {any} event
 * @param {number} milliseconds
 */
async function shoot(map, event, milliseconds) {
  const target = map.at(event.system);
  map.stage.reveal(target);
  const origins = event.origin
    ? [map.at(event.origin)]
    : event.attack.map((/** @type {unknown} */ _, /** @type {number} */ n) => {
        const angle = event.round * 2.4 + n * 0.5;
        return { x: target.x + 110 * Math.cos(angle), y: target.y + 110 * Math.sin(angle) };
      });
  const look = { kind: /** @type {"bolt" | "beam"} */ (event.origin ? "bolt" : "beam"), miss: event.hit === false };
  if (event.origin) sound("cannon");
  await Promise.all(
    origins.map((/** @type {import("/static/lib/stage.js").Point} */ from) =>
      shot(map.effects, from, target, { ...look, silent: Boolean(event.origin), milliseconds: 0.5 * milliseconds }),
    ),
  );
  if (!look.miss) await burst(map.effects, target, { kind: "hit", radius: 1.3, milliseconds: 0.5 * milliseconds });
}

/** @type {import("/static/types.js").Sounds} */
export const sounds = {
  of({ type, hit }) {
    if (type === "psi-strike") return hit ? ["cannon", "hit"] : ["cannon"];
    return type === "round" ? ["beam", "hit"] : type === "eliminated" ? ["death"] : [];
  },
};
