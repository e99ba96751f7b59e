// Each side's territory: the space that is nearer to its systems than to any other, with a border round it.

import { classes, svg } from "../lib/dom.js";
import { apart, xy } from "../lib/geometry.js";

/** @typedef {import("../lib/stage.js").Point} Point */
/** @typedef {Point & {tone?: string, dim?: boolean}} Holding `tone` is the owner's class name, if there is an owner. */
/** @typedef {Point & {inner?: boolean}} Corner `inner` if the edge that starts here is shared with the same owner. */

const REACH = 150;
const CORNERS = 40;
// Two sides' borders stand this far back from the line between them, so that both show.
const GAP = 4;

/** @param {Holding[]} systems */
export function territories(systems) {
  return systems.flatMap((system) => {
    if (!system.tone) return [];
    const corners = cell(system, systems);
    const border = corners.map((corner, n) => `${corner.inner ? "M" : "L"}${xy(corners[(n + 1) % corners.length])}`);
    return svg(
      "g",
      { class: classes("territory", system.tone, system.dim && "dim") },
      svg("path", { class: "land", d: `M${corners.map(xy).join("L")}Z` }),
      svg("path", { class: "border", d: `M${xy(corners[0])}${border.join("")}` }),
    );
  });
}

/** @param {string} tone */
export const territorySample = (tone) =>
  svg(
    "g",
    { class: `territory ${tone}` },
    ["land", "border"].map((part) => svg("path", { class: part, d: "M-27-14 4-27 27-8 20 25-20 22Z" })),
  );

/** @type {(system: Holding, systems: Holding[]) => Corner[]} A disc, less whatever is nearer to another system. */
function cell(system, systems) {
  /** @type {Corner[]} */
  let corners = Array.from({ length: CORNERS }, (_, n) => {
    const angle = (2 * Math.PI * n) / CORNERS;
    return { x: system.x + REACH * Math.cos(angle), y: system.y + REACH * Math.sin(angle) };
  });
  for (const other of systems) {
    const [distance, inner] = [apart(system, other), other.tone === system.tone];
    if (distance <= 2 * GAP || distance > 2 * (REACH + GAP)) continue;
    const beyond = (/** @type {Point} */ { x, y }) =>
      ((x - system.x) * (other.x - system.x) + (y - system.y) * (other.y - system.y)) / distance -
      (distance / 2 - (inner ? 0 : GAP));
    corners = corners.flatMap((from, n, all) => {
      const to = all[(n + 1) % all.length];
      const [first, second] = [beyond(from), beyond(to)];
      if (first > 0 === second > 0) return first > 0 ? [] : [from];
      const part = first / (first - second);
      const crossing = { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
      return first > 0 ? [{ ...crossing, inner: from.inner }] : [from, { ...crossing, inner }];
    });
  }
  return corners;
}
