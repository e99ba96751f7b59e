// What has been beaten. A mark outlasts its game, which may be removed. A player's marks are kept on the server.

import { api } from "./api.js";
import { Kept } from "./drafts.js";
import { me } from "./player.js";

export const LEVELS = ["ensign", "lieutenant", "captain", "admiral"];

/**
 * By a scenario's id, the highest level beaten. By a ruleset's id, the honour of its best tour, and that tour's cost.
 * @typedef {{scenarios: Record<string, string>, tours: Record<string, [string, number]>}} Marks
 */

/** @type {Kept<Marks & {version: 1}>} Those that were earned in this browser by no player. */
const kept = new Kept("beaten", { lasting: true, quiet: true });
/** @type {Marks} */
let players = { scenarios: {}, tours: {} };

const browsers = () => kept.read() ?? { version: /** @type {1} */ (1), scenarios: {}, tours: {} };

/** A player's are known once `fetchMarks` has settled. */
export const beaten = () => (me() ? players : browsers());

export async function fetchMarks() {
  if (me()) players = (await api("/me")).marks;
}

export const hasUnclaimedMarks = () => Object.keys({ ...browsers().scenarios, ...browsers().tours }).length > 0;

export async function claimMarks() {
  const { scenarios, tours } = browsers();
  players = await api("/me/marks", { body: { scenarios, tours } });
  kept.drop();
}

/** @param {import("../types.js").Summary} game The server says whether it counts. */
export function noteGame({ scenario, beaten: level }) {
  if (level && LEVELS.indexOf(level) > LEVELS.indexOf(beaten().scenarios[scenario])) add("scenarios", scenario, level);
}

/** @param {import("../missions/types.js").TourSummary} tour It counts if the player commanded stock ships in every mission. */
export function noteTour({ ruleset, record }) {
  if (!record?.honour || record.helped || record.own_designs) return;
  // Any number of lost ships is better than one more defeat.
  const cost = 1000 * record.defeats + record.losses;
  if (cost < (beaten().tours[ruleset]?.[1] ?? Infinity)) add("tours", ruleset, [record.honour, cost]);
}

/** @type {(kind: keyof Marks, key: string, mark: any) => void} */
function add(kind, key, mark) {
  const marks = beaten();
  marks[kind][key] = mark;
  if (!me()) kept.write({ ...marks, version: 1 });
  // One that fails is sent again when its game or tour is next seen.
  else api("/me/marks", { body: { [kind]: { [key]: mark } } }).catch(() => {});
}
