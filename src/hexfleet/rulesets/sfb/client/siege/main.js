// The Andromedan Siege at the table.

import { ring } from "/static/hex/hexes.js";
import { stylesheet, svg } from "/static/lib/dom.js";
import { pause } from "/static/lib/motion.js";
import { install as installAndromedans } from "../andromedan/main.js";
import { unitCounter } from "../counters.js";
import { SECTIONS } from "../sheet.js";
import { LOOKS, part } from "../small-units.js";
import { SiegeOrders } from "./orders.js";
import { armourTimers, attachedPods } from "./sheet.js";

export const HULLS = {
  spearhead:
    "M0-22 9-9 7 0 4 2 13 5 14-2 17 0V18L13 17 12 11 4 9 2 19H-2L-4 9-12 11-13 17-17 18V0L-14-2-13 5-4 2-7 0-9-9Z",
  wedge: "M-3-20H3L5-13 15-6 18 12 11 16 9 11 0 15-9 11-11 16-18 12-15-6-5-13Z",
  flattop: "M-7-20H-2V-12H2V-20H7L10-10V1L16 3V18H11V12L7 17H-7L-11 12V18H-16V3L-10 1V-10Z",
  pod: "M0-19 6-9A11 11 0 1 1-6-9Z",
};

/** @type {import("../small-units.js").Look} An orb with a lit core and a prow. */
const POD = {
  name: "POD",
  draw: () => [
    part("sfb-exhaust", "M-6 12H6L0 26Z"),
    part("hull", "M0-26 9-11A14 14 0 1 1-9-11Z"),
    svg("circle", { class: "sfb-core", r: 7.5 }),
    svg("circle", { class: "siege-eye", r: 4.5 }),
  ],
};

/** @type {(battle: import("../battle.js").SfbBattle, waves: [number[], number, ...unknown[]][]) => void} */
function drawWaves({ board }, waves) {
  const hexes = waves.flatMap(([at, radius]) => ring(at, radius));
  board.highlight(
    "waves",
    hexes.filter((hex) => board.contains(hex)),
    "andro-violet siege-wave",
    "Temporal wave",
  );
}

/** @param {import("../battle.js").SfbBattle} battle */
export function install(battle) {
  const { panels, effects, silhouettes } = battle;
  SECTIONS.unshift(armourTimers);
  installAndromedans(battle);
  SECTIONS.push(attachedPods);
  stylesheet(new URL("style.css", import.meta.url).pathname);
  Object.assign(silhouettes, HULLS);
  LOOKS.pod = POD;
  panels.orders = SiegeOrders;
  effects["wave-spread"] = async (_, { origin, radius }, pace) => {
    drawWaves(battle, [[origin, radius]]);
    await pause(260 * pace);
    drawWaves(battle, []);
  };
  effects["pods-launched"] = ({ board, world }, { unit, pods, facings }) => {
    const [parent, from] = [world.units[unit], board.counter(unit)];
    if (!parent || !from) return;
    const pod = { ...parent, design: "POD", at: from.at, shields: [], marks: {}, crippled: false };
    for (const [n, id] of pods.entries()) board.put(unitCounter(battle, { ...pod, id, facing: facings[n] }));
  };
  effects["pods-scuttled"] = ({ board }, { pods, hexes }, pace) => {
    for (const id of pods) board.take(id);
    return Promise.all(/** @type {number[][]} */ (hexes).map((at) => board.burst(at, { milliseconds: 500 * pace })));
  };
  return {
    draw() {
      const { rings } = battle.view;
      const waves = rings.filter(([, , label]) => label.startsWith("Wave"));
      battle.showRings(rings.filter((each) => !waves.includes(each)));
      drawWaves(battle, waves);
    },
  };
}
