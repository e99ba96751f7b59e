// Changes to a draft's star map. These draw nothing. A system is known by its place in the list.

import { apart } from "/static/lib/geometry.js";

/** @typedef {{name: string, size: string, x: number, y: number, faction?: string, capital?: boolean, fortress?: boolean, objective?: boolean}} System */
/** @typedef {{name?: string, systems: System[], lines: string[][]}} Chart */
/** @typedef {import("/static/lib/stage.js").Point} Point */

export const SPACING = 170;
// The table spreads a map until its two closest stars are well apart, so one close pair would make it all tiny.
export const CLOSEST = 130;
export const MOST_SYSTEMS = 300;

/** @param {Chart} chart Board units to one of the file's, which are a map-maker's own. */
export function scaleOf({ systems }) {
  const least = Math.min(...systems.map((a) => Math.min(...systems.map((b) => apart(a, b) || Infinity))));
  const widest = Math.max(...systems.map((each) => apart(each, systems[0])));
  return least < CLOSEST / 2 || (least > 5 * SPACING && widest > 30 * SPACING) ? SPACING / least : 1;
}

/** @type {(chart: Chart, name: string) => string[]} */
export const beside = ({ lines }, name) =>
  lines.filter((line) => line.includes(name)).map(([a, b]) => (a === name ? b : a));

/** @type {(chart: Chart, a: string, b: string) => void} Join two systems, or part them if they are joined. */
export function toggleLine(chart, a, b) {
  const others = chart.lines.filter((line) => !(line.includes(a) && line.includes(b)));
  chart.lines = others.length < chart.lines.length ? others : [...others, [a, b]];
}

/** @type {(chart: Chart, system: System, name: string) => void} */
export function rename(chart, system, name) {
  chart.lines = chart.lines.map((line) => line.map((end) => (end === system.name ? name : end)));
  system.name = name;
}

/** @type {(chart: Chart, number: number) => void} */
export function removeSystem(chart, number) {
  const [{ name }] = chart.systems.splice(number, 1);
  chart.lines = chart.lines.filter((line) => !line.includes(name));
}

/** @type {(chart: Chart, system: System, faction: string) => void} A faction's first system becomes its Capital. */
export function give(chart, system, faction) {
  if ((system.faction ?? "") === faction) return;
  const first = Boolean(faction) && !chart.systems.some((each) => each.faction === faction && each.capital);
  const fortress = first || (Boolean(faction) && system.fortress && !system.capital);
  Object.assign(system, {
    faction: faction || undefined,
    capital: first || undefined,
    fortress: fortress || undefined,
  });
}

/** @type {(chart: Chart, system: System, on: boolean) => void} */
export function crown(chart, system, on) {
  for (const each of chart.systems)
    if (each.faction === system.faction) each.capital = (on && each === system) || undefined;
}
