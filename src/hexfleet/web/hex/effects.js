// What a board shows for a moment: shots, bursts and rising words. Each is drawn in `layer`, and then taken away.

import { set, svg } from "../lib/dom.js";
import { bearing } from "../lib/geometry.js";
import { sound } from "../lib/sound.js";
import { BURSTS } from "./bursts.js";
import { boldness, play, slowing } from "./drawing.js";
import { along, PITCH, RADIUS } from "./hexes.js";
import { scatter } from "./noise.js";
import { SHOTS } from "./shots.js";

/** @typedef {import("../lib/stage.js").Point} Point */
/**
 * @typedef {object} ShotLook
 * @property {keyof typeof SHOTS} [kind] A beam, unless this or `bolt` says otherwise.
 * @property {string} [tone]
 * @property {boolean} [bolt]
 * @property {boolean} [miss]
 * @property {number} [count] Of barrels or missiles.
 * @property {number} [seed] Shots between the same two places land apart if their seeds differ.
 * @property {boolean} [silent] For a ray that is no weapon.
 * @property {number} [milliseconds]
 *
 * @typedef {{kind?: keyof typeof BURSTS, tone?: string, radius?: number, facing?: number, milliseconds?: number}} BurstLook
 *   A ripple, unless `kind` says otherwise. `radius` is in hexes, and `facing` is the way that a warp goes.
 * @typedef {{tone?: string, milliseconds?: number}} FloatLook
 */

/** @type {(layer: Element, from: Point, target: Point, look: ShotLook) => Promise<void>} */
export function shot(layer, from, target, look) {
  const { tone = "gold", miss = false, count = 1, seed = 0, milliseconds = 450 } = look;
  const kind = look.kind ?? (look.bolt ? "bolt" : "beam");
  const [chance, heading] = [scatter(from.x + target.y, from.y + target.x, seed), bearing(from, target)];
  const wide = along(along(target, heading + (chance < 0.5 ? 90 : -90), RADIUS * (0.7 + 0.4 * chance)), heading, PITCH);
  const to = miss && kind !== "strafe" ? wide : along(target, 360 * chance, 8);
  if (!look.silent) sound(kind === "beam" || kind === "strafe" ? "beam" : "bolt");
  const drawing = SHOTS[kind](from, to, { miss, count, bold: boldness(layer) });
  return play(layer, `shot-${kind} ${tone}`, drawing, milliseconds);
}

/** @type {(layer: Element, at: Point, look: BurstLook) => Promise<void>} */
export function burst(layer, at, { kind = "ripple", tone = "gold", radius = 0.6, facing = 0, milliseconds = 450 }) {
  const bold = boldness(layer);
  if (kind === "hit" || kind === "explosion") sound(kind === "hit" ? "hit" : "death");
  const size = radius * PITCH * (kind === "ripple" ? 1 : Math.sqrt(bold));
  return play(layer, `burst-${kind} ${tone}`, BURSTS[kind](at, { size, bold, heading: 60 * facing }), milliseconds);
}

/** @type {(layer: Element, at: Point, words: string, look: FloatLook) => Promise<void>} */
export function float(layer, at, words, { tone = "bad", milliseconds = 800 }) {
  const text = svg("text", { class: `hex-float ${tone}`, x: at.x }, words);
  const draw = (/** @type {number} */ time) => set(text, { y: at.y - 24 - 30 * slowing(time), opacity: 3 - 3 * time });
  return play(layer, "", { parts: [text], draw }, milliseconds);
}
