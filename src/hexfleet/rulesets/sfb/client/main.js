// Star Fleet Battles at the shared table.

import { stylesheet } from "/static/lib/dom.js";
import { SfbBattle } from "./battle.js";

export { sounds } from "./animation.js";
export { art } from "./art.js";
export { guide } from "./guide.js";
export { fleetSetUp, setUp } from "./set-up.js";

const STYLES = ["overlay", "sheet", "panels/energy", "panels/orders", "panels/fire"];

/** @param {import("/static/types.js").Table} table */
export async function mount(table) {
  await Promise.all(STYLES.map((name) => stylesheet(`/rulesets/sfb/${name}.css`)));
  const battle = await SfbBattle.mount(table);
  for (const script of battle.fixed.scripts) {
    const { install } = await import(`./${script}`);
    battle.variants.push((await install(battle)) ?? {});
  }
  return battle;
}
