// What this browser's player has beaten. A mark outlasts its game, which may be removed.

import { Kept } from "./drafts.js";

export const LEVELS = ["ensign", "lieutenant", "captain", "admiral"];

/**
 * By a scenario's id, the highest level beaten. By a ruleset's id, the honour of its best tour, and that tour's cost.
 * @type {Kept<{version: 1, scenarios: Record<string, string>, tours: Record<string, [string, number]>}>}
 */
const kept = new Kept("beaten", { lasting: true, quiet: true });

export const beaten = () => kept.read() ?? { version: /** @type {1} */ (1), scenarios: {}, tours: {} };

/** @param {import("../types.js").Summary} game The server says whether it counts. */
export function noteGame({ scenario, beaten: level }) {
  const marks = beaten();
  if (!level || LEVELS.indexOf(level) <= LEVELS.indexOf(marks.scenarios[scenario])) return;
  marks.scenarios[scenario] = level;
  kept.write(marks);
}

/** @param {import("../missions/types.js").TourSummary} tour It counts if the player commanded stock ships in every mission. */
export function noteTour({ ruleset, record }) {
  if (!record?.honour || record.helped || record.own_designs) return;
  // Any number of lost ships is better than one more defeat.
  const [marks, cost] = [beaten(), 1000 * record.defeats + record.losses];
  if (cost >= (marks.tours[ruleset]?.[1] ?? Infinity)) return;
  marks.tours[ruleset] = [record.honour, cost];
  kept.write(marks);
}
