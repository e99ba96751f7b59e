// How each kind of burst looks.

import { set } from "../lib/dom.js";
import { mayFlash } from "../lib/motion.js";
import { circle, during, line, place, slowing, sparks } from "./drawing.js";
import { along } from "./hexes.js";
import { glow, orb, stroke, TONE } from "./light.js";
import { scatter } from "./noise.js";

/** @typedef {import("../lib/stage.js").Point} Point */
/** @typedef {(at: Point, look: {size: number, bold: number, heading: number}) => import("./drawing.js").Drawing} Burst */

/** @type {Burst} A ring of light that spreads. */
function ripple(at, { size, bold }) {
  const light = orb([
    [0, TONE, 0.1],
    [0.7, TONE, 0.25],
    [0.93, TONE, 0.65],
    [1, TONE, 0],
  ]);
  const rim = stroke(TONE, 1.5 * bold);
  return {
    parts: [light, rim],
    draw(time) {
      place(light, at, size * slowing(time), 1 - time);
      set(rim, { d: circle(at, 0.93 * size * slowing(time)), opacity: 1 - time });
    },
  };
}

/** @type {(at: Point, size: number, count: number) => import("./drawing.js").Drawing} Balls of flame that cool to smoke. */
function fireball(at, size, count) {
  const puffs = Array.from({ length: count }, (_, n) => ({
    smoke: orb([
      [0.2, "#4a3b45", 0.7],
      [1, "#2a2430", 0],
    ]),
    flame: orb([
      [0, "#fff3c4"],
      [0.3, "#ffc14d", 0.95],
      [0.62, "#f2592e", 0.7],
      [1, "#a11f2e", 0],
    ]),
    turn: 137 * n + 360 * scatter(at.x, at.y),
    out: n && 0.25 + 0.25 * scatter(at.x, at.y, n),
    from: (0.22 * n) / count,
  }));
  return {
    parts: [puffs.map(({ smoke }) => smoke), puffs.map(({ flame }) => flame).reverse()],
    draw(time) {
      for (const { smoke, flame, turn, out, from } of puffs) {
        const part = during(time, from, 1);
        const [where, grown] = [along(at, turn, out * size * slowing(part)), size * (0.62 - 0.6 * out) * slowing(part)];
        place(flame, where, grown, 1 - during(part, 0.35, 0.85));
        place(smoke, where, 1.35 * grown, 1 - during(part, 0.7, 1));
      }
    },
  };
}

/** @type {Burst} Fire on a hull. */
function hit(at, { size, bold }) {
  const [fire, spray] = [fireball(at, size, 3), stroke("#ffd98a", 1.5 * bold)];
  return {
    parts: [fire.parts, spray],
    draw(time) {
      fire.draw(time);
      set(spray, { d: sparks(at, 10, 1.1 * size * time, 1.25 * size * slowing(time)), opacity: 1 - time });
    },
  };
}

/** @type {Burst} A flash, a fireball, a shock wave and flying wreckage. */
function explosion(at, { size, bold }) {
  const [fire, flash] = [fireball(at, size, 9), mayFlash() ? glow("#ffa94d") : null];
  const waves = [stroke("#ffb066", 9 * bold, 0.2), stroke("#ffe9c9", 1.8 * bold)];
  const [embers, wreckage] = [stroke("#ffc14d", 1.6 * bold), stroke("#aab2c8", 3.2 * bold)];
  return {
    parts: [fire.parts, waves, embers, wreckage, flash],
    draw(time) {
      const out = size * slowing(time);
      fire.draw(time);
      for (const wave of waves) set(wave, { d: circle(at, 1.3 * out), opacity: (1 - time) ** 2 });
      set(embers, { d: sparks(at, 22, 1.5 * out * time ** 0.3, 1.55 * out), opacity: 1 - time });
      set(wreckage, { d: sparks(at, 9, 1.1 * out, 1.1 * out + 7), opacity: 1 - time ** 3 });
      if (flash) place(flash, at, 1.5 * size * slowing(during(time, 0, 0.15)), 1 - during(time, 0.05, 0.35));
    },
  };
}

/** @type {(arriving: boolean) => Burst} Space folds into rings, and the ship is drawn out into a streak. */
const warp =
  (arriving) =>
  (at, { size, bold, heading }) => {
    const [rings, light] = [stroke(TONE, 1.8 * bold, 0.9), glow(TONE)];
    const streaks = [stroke(TONE, 5 * bold, 0.3), stroke("#fff", 1.3 * bold)];
    const way = arriving ? heading + 180 : heading;
    return {
      parts: [rings, streaks, light],
      draw(clock) {
        const time = arriving ? 1 - clock : clock;
        const swell = Math.sin(Math.PI * time);
        const hoops = [0, 1, 2, 3].map((n) => {
          const [middle, radius] = [along(at, way, 0.5 * n * size * time), size * swell * (0.75 - 0.15 * n)];
          const [from, to] = [90, 270].map((side) => along(middle, way + side, radius));
          const arc = `A${radius} ${0.35 * radius} ${way} 0 1`;
          return `M${from.x} ${from.y}${arc} ${to.x} ${to.y}${arc} ${from.x} ${from.y}`;
        });
        set(rings, { d: hoops.join(""), opacity: swell });
        const lines = [-12, -5, 0, 5, 12].map((off) => {
          const [from, reach] = [along(at, way + 90, off), size * (4.2 - Math.abs(off) / 6)];
          return line(along(from, way, reach * time ** 4), along(from, way, reach * time));
        });
        for (const streak of streaks) set(streak, { d: lines.join(""), opacity: swell });
        place(light, at, 0.8 * size * swell, swell);
      },
    };
  };

export const BURSTS = { ripple, hit, explosion, "warp-out": warp(false), "warp-in": warp(true) };
