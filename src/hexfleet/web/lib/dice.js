// Dice, each drawn in the outline of its solid.

import { classes, h, svg } from "./dom.js";

/** @type {Record<number, string>} */
const OUTLINES = {
  4: "M0-16 17 13H-17Z",
  6: "M-13-13h26v26h-26Z",
  8: "M0-16 16 0 0 16-16 0Z",
  10: "M0-16 15 4 0 16-15 4Z",
  12: "M0-16 16-4 10 14H-10L-16-4Z",
  20: "M0-16 14-8V8L0 16-14 8V-8Z",
};
const ROUND = "M-15 0a15 15 0 1 0 30 0 15 15 0 1 0-30 0";

/** @param {import("../types.js").ShownDie} shown */
export function die({ sides, value, success, note }) {
  const outcome = success === undefined ? "" : success ? "won" : "lost";
  const label = `${note || `d${sides}`}: ${value}${outcome && `, ${outcome}`}`;
  return svg(
    "svg",
    { class: classes("die", outcome), viewBox: "-18 -18 36 36", role: "img", "aria-label": label },
    svg("title", {}, label),
    svg("path", { d: OUTLINES[sides] ?? ROUND }),
    svg("text", { y: sides === 4 ? 9 : 5.5 }, value),
  );
}

/** @param {import("../types.js").DiceGroup[]} groups */
export function diceRow(groups) {
  const drawn = groups.map((group) => h("span", {}, h("small", {}, group.label), group.dice.map(die)));
  return h("div", { class: "dice" }, drawn);
}
