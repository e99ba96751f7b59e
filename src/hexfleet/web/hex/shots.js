// How each kind of shot looks. A shot that misses flies on past its target.

import { set, svg } from "../lib/dom.js";
import { apart, bearing } from "../lib/geometry.js";
import { during, line, place, slowing, sparks } from "./drawing.js";
import { along, between, xy } from "./hexes.js";
import { glow, stroke, TONE } from "./light.js";

/** @typedef {import("../lib/stage.js").Point} Point */
/** @typedef {import("./drawing.js").Drawing} Drawing */
/** @typedef {(a: Point, b: Point, look: {miss: boolean, count: number, bold: number}) => Drawing} Shot */

/** @type {(at: Point, miss: boolean, bold: number, from: number) => Drawing} Where a shot lands, from that time on. */
function impact(at, miss, bold, from) {
  if (miss) return { parts: [], draw() {} };
  const [light, spray] = [glow(TONE, {}, "#fff1cf"), stroke("#ffe2a8", 1.4 * bold)];
  return {
    parts: [light, spray],
    draw(time) {
      const part = during(time, from, 1);
      place(light, at, 26 * bold * slowing(part), 1 - part ** 2);
      set(spray, { d: sparks(at, 9, 34 * bold * part, 40 * bold * slowing(part)), opacity: part && 1 - part });
    },
  };
}

/** @type {Shot} Straight rays with a white core, one for each barrel. */
function beam(a, b, { miss, count, bold }) {
  const rays = [stroke(TONE, 10 * bold, 0.16), stroke(TONE, 3.4 * bold, 0.85), stroke("#fff", 1.1 * bold)];
  const [muzzle, landing] = [glow(TONE), impact(b, miss, bold, 0.25)];
  const across = bearing(a, b) + 90;
  const barrels = Array.from({ length: Math.min(3, count) }, (_, n) => 5 * bold * (n - (Math.min(3, count) - 1) / 2));
  return {
    parts: [rays, muzzle, landing.parts],
    draw(time) {
      const ends = [between(a, b, during(time, 0.55, 1) ** 2), between(a, b, during(time, 0, 0.25))];
      const d = barrels.map((off) => line(...ends.map((end) => along(end, across, off)))).join("");
      for (const ray of rays) set(ray, { d, opacity: (miss ? 0.6 : 1) * (1 - during(time, 0.7, 1)) });
      place(muzzle, a, 15 * bold, 1 - during(time, 0.3, 0.7));
      landing.draw(time);
    },
  };
}

/** @type {Shot} A ball of energy with a tail. */
function bolt(a, b, { miss, bold }) {
  const [head, landing] = [glow(TONE), impact(b, miss, bold, 0.68)];
  const tails = [stroke(TONE, 3 * bold, 0.35), stroke(TONE, 6 * bold, 0.4), stroke("#fff", 2.5 * bold, 0.8)];
  const length = Math.max(1, apart(a, b));
  return {
    parts: [tails, head, landing.parts],
    draw(time) {
      const [part, opacity] = [during(time, 0, 0.68), 1 - during(time, 0.66, 0.8)];
      for (const [n, tail] of tails.entries()) {
        const back = Math.max(0, part - ([80, 42, 18][n] * bold) / length);
        set(tail, { d: line(between(a, b, back), between(a, b, part)), opacity });
      }
      place(head, between(a, b, part), 17 * bold, opacity);
      landing.draw(time);
    },
  };
}

/** @type {(a: Point, b: Point, bow: number) => (part: number) => Point} A way that bows out to one side. */
const curve = (a, b, bow) => (part) =>
  along(between(a, b, part), bearing(a, b) + 90, 6.75 * bow * part * (1 - part) ** 2);

/** @type {Shot} They fan out, close in, and leave smoke. */
function missiles(a, b, { miss, count, bold }) {
  const number = Math.min(6, Math.max(2, count));
  const spread = Math.min(70, 20 + apart(a, b) / 7);
  const ways = Array.from({ length: number }, (_, n) => curve(a, b, spread * ((2 * n) / (number - 1) - 1)));
  const smoke = [stroke("#c4c9d8", 6 * bold, 0.13), stroke("#e4e7f0", 2 * bold, 0.4)];
  const fire = [stroke("#ff8a3d", 6 * bold, 0.45), stroke("#ffd98a", 2.6 * bold), stroke("#fff", 3.4 * bold)];
  const landing = impact(b, miss, 1.3 * bold, 0.7);
  const length = Math.max(1, apart(a, b)) / bold;
  return {
    parts: [smoke, fire, landing.parts],
    draw(time) {
      /** @param {number} back How far each streak reaches behind its missile. */
      const streaks = (back) =>
        ways.map((way, n) => {
          const head = during(time, 0.025 * n, 0.7 + 0.02 * n) ** 1.5;
          const tail = Math.max(0, head - back / length);
          return line(...Array.from({ length: 13 }, (_, k) => way(tail + ((head - tail) * k) / 12)));
        });
      for (const [n, each] of smoke.entries())
        set(each, { d: streaks([600, 220][n]).join(""), opacity: 1 - during(time, 0.65, 1) });
      for (const [n, each] of fire.entries())
        set(each, { d: streaks([24, 18, 5][n]).join(""), opacity: 1 - during(time, 0.72, 0.82) });
      landing.draw(time);
    },
  };
}

/** @type {Shot} Small craft dive at the target with tracers, and peel away. */
function strafe(a, b, { miss, bold }) {
  // Craft often attack from the target's own hex, so the run begins a little way out.
  const heading = apart(a, b) > 8 ? bearing(a, b) : 60;
  const start = apart(a, b) > 70 ? a : along(b, heading, -70);
  const darts = [-1, 0.35, 1].map((side) => ({
    side,
    shape: svg("path", { d: "M0-8 6 6 0 3-6 6Z", stroke: "#070b16", style: { fill: TONE } }),
  }));
  const [trails, tracers] = [stroke(TONE, 1.4 * bold, 0.5), stroke("#fff3b0", 1.8 * bold)];
  set(tracers, { "stroke-dasharray": "5 11" });
  const landing = impact(b, miss, 0.8 * bold, 0.45);
  /** @type {(side: number, part: number) => Point} */
  const way = (side, part) =>
    along(between(start, along(b, heading, 45), part), heading + 90, side * bold * (14 + 55 * part ** 4));
  return {
    parts: [trails, tracers, darts.map(({ shape }) => shape), landing.parts],
    draw(time) {
      const opacity = Math.min(during(time, 0, 0.1), 1 - during(time, 0.8, 1));
      for (const { side, shape } of darts) {
        const [at, ahead] = [way(side, time), way(side, time + 0.01)];
        set(shape, { transform: `translate(${xy(at)}) rotate(${bearing(at, ahead)}) scale(${bold})`, opacity });
      }
      const behind = [0.3, 0.2, 0.1, 0].map((back) => Math.max(0, time - back));
      set(trails, { d: darts.map(({ side }) => line(...behind.map((part) => way(side, part)))).join(""), opacity });
      const firing = Math.min(during(time, 0.1, 0.2), 1 - during(time, 0.5, 0.62));
      const d = darts.map(({ side }) => line(way(side, time), b)).join("");
      set(tracers, { d, opacity: firing, "stroke-dashoffset": -40 * time });
      landing.draw(time);
    },
  };
}

export const SHOTS = { beam, bolt, missiles, strafe };
