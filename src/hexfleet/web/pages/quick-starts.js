// The games that one click on the home page starts.

import { api } from "../lib/api.js";
import { beaten, LEVELS } from "../lib/beaten.js";
import { startGame } from "../lib/my-games.js";

/** @typedef {import("../types.js").RulesetCard} RulesetCard */

const SEEDS = 1_000_000;

export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0] % SEEDS;

/** @param {RulesetCard} ruleset Its first scenario, against the ensign if it has one. */
export function startLesson({ bots: known, scenarios: [{ id, seats }] }) {
  const rival = known.includes("ensign") ? "ensign" : "captain";
  return startGame({ scenario: id, bots: Object.fromEntries(seats.slice(1).map((seat) => [seat, rival])) });
}

/** @param {RulesetCard} ruleset The bot above the best that the player has beaten at it. The admiral is too slow. */
export function nextRival({ bots, scenarios }) {
  const best = Math.max(-1, ...scenarios.map(({ id }) => LEVELS.indexOf(beaten().scenarios[id])));
  return LEVELS.slice(best + 1, -1).find((level) => bots.includes(level)) ?? "captain";
}

/** @type {Map<string, number>} A start that failed is tried again as the same battle, so that no second is made. */
const seeds = new Map();

/** @param {RulesetCard} ruleset A small battle of the first kind of mission, which needs no briefing. */
export async function startQuickBattle(ruleset) {
  const { id } = ruleset;
  if (!seeds.has(id)) seeds.set(id, randomSeed());
  /** @type {import("../missions/types.js").MissionsCard} */
  const { sizes, missions } = await api(`/rulesets/${id}/missions`);
  const body = { points: Math.min(...Object.values(sizes)), seed: seeds.get(id), mission: Object.keys(missions)[0] };
  const { scenario, briefing } = await api(`/rulesets/${id}/generate`, { body });
  await startGame({ scenario, bots: { [briefing.sides[1].seat]: nextRival(ruleset) } });
  seeds.delete(id);
}
