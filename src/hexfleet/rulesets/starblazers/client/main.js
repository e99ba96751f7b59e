// Star Blazers at the shared table.

import { StarBlazersBattle } from "./battle.js";

export { sounds } from "./animation.js";
export { art } from "./art.js";
export { guide } from "./guide.js";
export { setUp, setUp as fleetSetUp } from "./set-up.js";

/** @param {import("/static/types.js").Table} table */
export const mount = (table) => StarBlazersBattle.mount(table);
