// The review's controls: the steps through the game, the way to play on, and the choice of side above the graph.

import { button, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { sideName } from "./figures.js";

/** @param {{at: () => number, last: number, seek: (entry: number) => unknown}} game */
export function stepControls({ at, last, seek }) {
  /** @type {(sign: string, label: string, to: () => number) => HTMLElement} */
  const step = (sign, label, to) => button(sign, () => seek(to()), { class: "quiet", "aria-label": label });
  const slide = (/** @type {Event} */ { target }) => seek(/** @type {HTMLInputElement} */ (target).valueAsNumber);
  return [
    step("«", "The start", () => 0),
    step("‹", "Step back", () => at() - 1),
    h("input", { type: "range", min: 0, max: last, value: at(), "aria-label": "Position", oninput: slide }),
    step("›", "Step forward", () => at() + 1),
    step("»", "The end", () => last),
  ];
}

/** @type {(playable: boolean, play: () => unknown) => HTMLElement} */
export const playFromHereButton = (playable, play) =>
  button("Play from here", play, {
    class: "primary small",
    disabled: !playable,
    title: playable ? null : "Step back to a point at which the game was still on",
  });

/**
 * @param {string[]} sides
 * @param {string} seat The side whose chances the graph shows.
 * @param {string} colour That side's.
 * @param {(seat: string) => unknown} choose
 */
export function graphKey(sides, seat, colour, choose) {
  const named = Object.fromEntries(sides.map((each) => [each, sideName(each)]));
  return h(
    "div",
    { class: "graph-key" },
    h("label", { class: "seat-name", style: { "--seat": colour } }, "Seen as ", select(named, seat, choose)),
    h("span", { class: "by-decisions" }, "Decisions"),
    h("span", { class: "by-dice" }, "Dice"),
  );
}
