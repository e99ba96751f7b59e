// A wave motion gun, or another fleet's special weapon: it gathers light, fires down its path, and leaves a scar.

import { boldness, circle, during, line, place, play, slowing, sparks } from "/static/hex/drawing.js";
import { burst } from "/static/hex/effects.js";
import { along, centre, outline, PITCH, xy } from "/static/hex/hexes.js";
import { glow, stroke, TONE } from "/static/hex/light.js";
import { scatter } from "/static/hex/noise.js";
import { set, svg } from "/static/lib/dom.js";
import { apart, bearing } from "/static/lib/geometry.js";
import { mayFlash, pause } from "/static/lib/motion.js";
import { sound } from "/static/lib/sound.js";

/** @typedef {import("/static/hex/hexes.js").Hex} Hex */
/** @typedef {import("/static/lib/stage.js").Point} Point */
/** @typedef {import("/static/hex/drawing.js").Drawing} Drawing */

const [CHARGE_MILLISECONDS, FIRE_MILLISECONDS] = [1100, 2100];
// Parts of the firing: the beam arrives, begins to thin, and is gone.
const [ARRIVES, THINS, GONE] = [0.13, 0.5, 0.74];
const DUSK = 0.55;
const ORIGIN = { x: 0, y: 0 };

/** @type {(muzzle: Point, bold: number) => Drawing} Motes of light fall into the muzzle. */
export function charging(muzzle, bold) {
  const [light, motes, rings] = [glow(TONE), stroke("#eafaff", 1.7 * bold), stroke(TONE, 1.5 * bold, 0.6)];
  const flare = svg("path", { d: "M-1 0-.04-.04 0-.55 .04-.04 1 0 .04.04 0 .55-.04.04Z", fill: "#fff" });
  return {
    parts: [rings, motes, light, flare],
    draw(time) {
      const falling = Array.from({ length: 30 }, (_, n) => {
        const [turn, out] = [137.5 * n, 1 - ((scatter(n) + 1.6 * time) % 1)];
        return line(along(muzzle, turn, 95 * bold * out), along(muzzle, turn, 82 * bold * out));
      });
      set(motes, { d: falling.join(""), opacity: during(time, 0, 0.3) });
      set(rings, { d: [70, 115].map((out) => circle(muzzle, bold * out * (1.01 - time))).join(""), opacity: time });
      place(light, muzzle, bold * (16 + 56 * time ** 2), 0.5 + time / 2);
      place(flare, muzzle, 95 * bold * time ** 3, 0.9);
    },
  };
}

/** @type {(muzzle: Point, end: Point, hit: boolean, bold: number) => Drawing} It is drawn along x, and then turned. */
function beam(muzzle, end, hit, bold) {
  const [length, girth] = [apart(muzzle, end), 34 * Math.sqrt(bold)];
  const layers = [2.3, 1.9, 1.55, 1.25, 1, 0.8, 0.62, 0.45].map((width, n) => ({
    width,
    shape: svg("path", {
      "fill-opacity": [0.06, 0.09, 0.14, 0.25, 0.55, 0.4, 0.6, 1][n],
      style: { fill: n < 5 ? TONE : "#fff" },
    }),
  }));
  const [coils, hoops, embers] = [
    stroke("#fff", 1.6 * bold, 0.75),
    stroke(TONE, 2.5 * bold, 0.8),
    stroke(TONE, 2.6 * bold),
  ];
  const [scar, source, head] = [stroke(TONE, 0.5 * girth, 0.22), glow(TONE), glow(TONE)];
  const turned = { transform: `translate(${xy(muzzle)}) rotate(${bearing(muzzle, end) - 90})` };
  return {
    parts: [
      svg(
        "g",
        turned,
        scar,
        embers,
        layers.map(({ shape }) => shape),
        coils,
        hoops,
        source,
        head,
      ),
    ],
    draw(time) {
      const [reach, strength] = [length * during(time, 0, ARRIVES), 1 - during(time, THINS, GONE) ** 1.5];
      const places = Array.from({ length: 61 }, (_, n) => reach * (n / 60) ** 1.3);
      /** @param {number} x It swells from the muzzle, and a miss tapers away. */
      const half = (x) =>
        girth *
        strength *
        slowing(during(x, -3, 110)) *
        (1 + 0.06 * Math.sin(x / 26 - 30 * time)) *
        Math.sqrt(during(reach - x, 0, hit ? 25 : 160));
      for (const { width, shape } of layers) {
        const edge = places.map((x) => ({ x, y: width * half(x) }));
        set(shape, { d: line(...edge, ...edge.map(({ x, y }) => ({ x, y: -y })).reverse()) });
      }
      const coil = (/** @type {number} */ turn) =>
        line(...places.map((x) => ({ x, y: 1.2 * half(x) * Math.sin(x / 42 - 22 * time + turn) })));
      set(coils, { d: coil(0) + coil(Math.PI), opacity: strength });
      const rings = [0.25, 0.6, 1].map((out) => {
        const [x, radius] = [Math.min(reach, 150) * out * slowing(time), girth * (0.8 + 2 * out) * slowing(time)];
        return `M${x} ${-radius}a${0.22 * radius} ${radius} 0 1 0 .01 0`;
      });
      set(hoops, { d: rings.join(""), opacity: 1 - during(time, 0.15, 0.6) });
      place(source, ORIGIN, 52 * bold * strength, 1);
      place(
        head,
        { x: reach, y: 0 },
        girth * (hit ? 2 + 2.6 * slowing(during(time, ARRIVES, THINS)) : 1.6),
        hit ? strength : 1 - during(time, 0.08, 0.2),
      );
      const after = during(time, THINS, 1);
      const drift = Array.from({ length: 60 }, (_, n) => {
        const y = girth * (scatter(n, 1) - 0.5) * (1 + 2.5 * after);
        return `M${xy({ x: length * scatter(n) + 24 * after, y })}h${6 * scatter(n, 2)}`;
      });
      set(embers, { d: drift.join(""), opacity: after && 1 - after ** 2 });
      set(scar, { d: `M0 0H${length}`, opacity: after && 1 - after });
    },
  };
}

/** @type {(hexes: Hex[], bold: number) => Drawing} The hexes that the rules say were hit, and a shock wave from the first. */
function blast(hexes, bold) {
  const at = centre(hexes[0]);
  const d = hexes.map((hex) => outline(hex, 1)).join("");
  const scorched = svg("path", {
    class: "sb-scorched",
    d,
    fill: "#ff7a3d",
    "fill-opacity": 0.3,
    stroke: "#ffc98a",
    "stroke-width": 2 * bold,
  });
  const [waves, rays] = [[stroke(TONE, 16 * bold, 0.2), stroke("#fff", 2 * bold)], stroke("#fff", 2 * bold)];
  return {
    parts: [scorched, waves, rays],
    draw(time) {
      const part = during(time, ARRIVES, 0.85);
      const out = 3.6 * PITCH * slowing(part);
      for (const wave of waves) set(wave, { d: circle(at, out), opacity: part && (1 - part) ** 1.5 });
      set(rays, { d: sparks(at, 26, 1.2 * out * part, 1.25 * out), opacity: part && 1 - part });
      set(scorched, { opacity: Math.min(during(time, 0.3, THINS), 1 - during(time, 0.88, 1)) });
    },
  };
}

/**
 * @param {import("/static/hex/board.js").HexBoard} board
 * @param {{from: Hex, facing: number, to: Hex, hexes: Hex[], tone: string}} shot `hexes` is empty for a miss.
 * @param {number} pace
 */
export async function fireSpecialWeapon({ effects, bounds }, { from, facing, to, hexes, tone }, pace) {
  const [bold, hit] = [boldness(effects), hexes.length > 0];
  const [muzzle, target] = [along(centre(from), 60 * facing, 26), centre(to)];
  const heading = bearing(muzzle, target);
  const end = hit ? target : along(along(target, heading + 90, 1.6 * PITCH), heading, 5 * PITCH);
  const sky = { x: bounds.x - 3000, y: bounds.y - 3000, width: bounds.width + 6000, height: bounds.height + 6000 };
  const [dusk, flash] = [svg("rect", { ...sky, fill: "#02030a" }), glow(TONE)];
  const name = `sb-special ${tone}`;

  sound("charge");
  const charge = charging(muzzle, bold);
  /** @param {number} time */
  const gather = (time) => [set(dusk, { "fill-opacity": DUSK * slowing(time) }), charge.draw(time)];
  await play(effects, name, { parts: [dusk, charge.parts], draw: gather }, CHARGE_MILLISECONDS * pace);

  sound("cannon");
  const drawings = [...(hit ? [blast(hexes, bold)] : []), beam(muzzle, end, hit, bold)];
  const bright = hit && mayFlash() ? 0.7 : 0;
  /** @param {number} time */
  const draw = (time) => {
    set(dusk, { "fill-opacity": DUSK * (1 - during(time, THINS, 1)) });
    place(flash, target, 14 * PITCH * slowing(during(time, ARRIVES, 0.2)), bright * (1 - during(time, 0.18, 0.36)));
    for (const each of drawings) each.draw(time);
  };
  const milliseconds = FIRE_MILLISECONDS * pace;
  const fires = hexes.map(async (hex) => {
    await pause(THINS * milliseconds);
    await burst(effects, centre(hex), { kind: "hit", radius: 1, milliseconds: (1 - THINS) * milliseconds });
  });
  await Promise.all([
    play(effects, name, { parts: [dusk, drawings.map(({ parts }) => parts), flash], draw }, milliseconds),
    ...fires,
  ]);
}
