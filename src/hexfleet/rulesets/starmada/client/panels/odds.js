// Exact odds, as the panels show them.

import { histogram } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { percent } from "/static/lib/words.js";

/** @typedef {{name: string, effect: string, chance: number}} Lasting */

/** @param {number} need */
export const needs = (need) => (need > 7 ? "cannot hit" : need === 7 ? "two 6s" : `${need}+`);

/** @param {any} odds One unit's entry in the answer to a query. */
export function inBrief({ hull_lost: hull, craft_lost: craft, setback, kill, too_big, lasting = [] }) {
  if (too_big) return "too many dice for odds";
  const harmed = (hull ?? craft)?.mean > 0 || (!setback && lasting.length === 0);
  const loss = hull ? `${hull.mean.toFixed(2)} hull` : craft ? `${craft.mean.toFixed(2)} craft` : "";
  return [
    harmed && loss,
    kill >= 0.005 && `${percent(kill)} kill`,
    setback > 0 && `sets back ${setback.toFixed(1)}`,
    .../** @type {Lasting[]} */ (lasting).map(({ name, chance }) => `${percent(chance)} ${name}`),
  ]
    .filter(Boolean)
    .join(", ");
}

/** @param {any} odds What the histograms do not show, in words. */
const remarks = (odds) => [
  .../** @type {Lasting[]} */ (odds.lasting ?? []).map(
    ({ name, effect, chance }) => `${name}, ${percent(chance)}: it ${effect}.`,
  ),
  ...Object.entries(odds.hits ?? {}).map(([system, hits]) => `Hits on its ${system}: ${hits.toFixed(2)} on average.`),
];

/** @type {(name: string, odds: any) => HTMLElement} */
export const forecast = (name, odds) =>
  h(
    "div",
    { class: "sm-forecast" },
    h(
      "div",
      {},
      h("b", {}, name),
      odds.kill !== undefined && h("span", {}, `Kill ${percent(odds.kill)}`),
      odds.setback > 0 && h("small", {}, `Hyperspace −${odds.setback.toFixed(1)}`),
    ),
    odds.too_big && h("small", {}, odds.too_big),
    odds.damage_dice && histogram("Damage dice", odds.damage_dice),
    odds.hull_lost && histogram("Hull lost", odds.hull_lost),
    odds.craft_lost && histogram("Craft lost", odds.craft_lost),
    remarks(odds).map((text) => h("small", { class: "sm-remark" }, text)),
  );
