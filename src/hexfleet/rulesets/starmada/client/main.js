// Starmada X at the shared table.

import { stylesheet } from "/static/lib/dom.js";
import { StarmadaBattle } from "./battle.js";

export { sounds } from "./animation.js";
export { art } from "./art.js";
export { guide } from "./guide.js";
export { setUp, setUp as fleetSetUp } from "./set-up.js";

/** @param {import("/static/types.js").Table} table */
export async function mount(table) {
  const [battle] = await Promise.all([StarmadaBattle.mount(table), stylesheet("/rulesets/starmada/battle.css")]);
  return battle;
}
