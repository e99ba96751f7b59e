// How each event is played on the board.

import { pause } from "/static/lib/motion.js";
import { sound } from "/static/lib/sound.js";
import { unitCounter } from "./counters.js";

/** @typedef {import("/static/battle/battle.js").Effect<import("./battle.js").SfbBattle>} Effect */

const PER_IMPULSE = 110;
const LONGEST_RUN = 1800;

/** @param {string} weapon */
const isBolt = (weapon) => !/^(phaser|fusion)/.test(weapon);

/** @type {Effect} */
const moved = async (battle, { first, last, paths }, pace) => {
  const span = last - first + 1;
  const listed = /** @type {[string, number[][]][]} */ (Object.entries(paths));
  const routes = listed.map(([id, steps]) => [
    id,
    steps.map(([q, r, facing, impulse]) => ({
      at: [q, r],
      facing,
      time: Math.max(0.01, (impulse - first + 1) / span),
    })),
  ]);
  battle.board.highlight("rings", []);
  battle.board.paths("tractors", []);
  await battle.board.move(Object.fromEntries(routes), pace * Math.min(LONGEST_RUN, 150 + PER_IMPULSE * span));
  battle.overlay.showImpulse(last);
};

/** @type {Effect} */
function launched(battle, { unit, launched: id }, pace) {
  const [parent, from] = [battle.world.units[unit], battle.board.counter(unit)];
  const design = id.replace(/ \d+$/, "");
  if (!parent || !from || !battle.fixed.designs[design]) return;
  battle.board.put(
    unitCounter(battle, {
      ...parent,
      id,
      design,
      at: from.at,
      facing: from.facing ?? 0,
      shields: [],
      marks: {},
      crippled: false,
    }),
  );
  return battle.board.burst(id, { tone: "accent", milliseconds: 200 * pace });
}

/** @type {Effect} */
function fired(battle, { unit, target, shots }, pace) {
  const each = /** @type {{weapon: string, damage: number}[]} */ (shots)
    .slice(0, 14)
    .map(async ({ weapon, damage }, n) => {
      await pause(45 * n * pace);
      const bolt = isBolt(weapon);
      const tone = !bolt ? "gold" : weapon === "photon" ? "bad" : "good";
      await battle.board.shot(unit, target, { tone, bolt, miss: !damage, seed: n, milliseconds: 480 * pace });
    });
  return Promise.all(each);
}

/** @type {Effect} */
function hurt(battle, { unit, amount, inside, result = "" }, pace) {
  battle.board.float(unit, inside ? `−${amount}, ${inside} inside` : `−${amount}`, { milliseconds: 1300 * pace });
  // A shield that holds only glows.
  const kind = inside || result ? "hit" : "ripple";
  if (kind === "ripple") sound("hit");
  const flash = battle.board.burst(unit, { kind, tone: "accent", radius: 0.8, milliseconds: 450 * pace });
  if (/destroyed|put out/.test(result)) battle.board.take(unit);
  return flash;
}

/** @type {Effect} */
const leaves = (battle, { unit, craft }) => battle.board.take(craft ?? unit);

/** @type {Record<string, Effect>} A variant adds its own. */
export const EFFECTS = {
  moved,
  launched,
  fired,
  "craft-launched": launched,
  "weasel-launched": launched,
  struck: hurt,
  damaged: hurt,
  "craft-damaged": hurt,
  impact: leaves,
  "seeker-lost": leaves,
  "craft-landed": leaves,
  disengaged: leaves,
  tractored: (battle, { unit, target }, pace) =>
    battle.board.shot(unit, target, { tone: "good", silent: true, milliseconds: 400 * pace }),
  raided: (battle, { target }, pace) => battle.board.burst(target, { tone: "good", milliseconds: 300 * pace }),
  "mine-tested": (battle, { strength, at }, pace) =>
    strength && battle.board.burst(at, { kind: "hit", radius: 1.6, milliseconds: 600 * pace }),
  exploded(battle, { unit, at }, pace) {
    battle.board.take(unit);
    return battle.board.burst(at, { kind: "explosion", radius: 2.2, milliseconds: 1300 * pace });
  },
};

/** @type {import("/static/types.js").Sounds} */
export const sounds = {
  of({ type, shots }) {
    if (type === "fired") return shots.map((/** @type {any} */ { weapon }) => (isBolt(weapon) ? "bolt" : "beam"));
    return type === "exploded" ? ["death"] : EFFECTS[type] === hurt ? ["hit"] : [];
  },
};
