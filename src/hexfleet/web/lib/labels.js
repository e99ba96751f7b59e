// Placing labels beside the things that they name, so that none runs into another or covers a piece.
// It is geometry alone, in whatever units the caller uses, and suits any board.

import { inside, nearestOn, overlap, square } from "./geometry.js";

/** @typedef {import("./stage.js").Point} Point */
/** @typedef {import("./stage.js").Box} Box */
/**
 * @typedef {object} Label
 * @property {string} id
 * @property {Point} at The middle of what it names.
 * @property {number} radius How far that thing reaches from its middle.
 * @property {{width: number, height: number}[]} sizes Of each wording, from the fullest to the shortest.
 * @property {boolean} [always] If there is no free place, it may cover a piece, but still never another label.
 *
 * @typedef {object} PlacedLabel
 * @property {Box} box
 * @property {number} wording Which of its `sizes` fitted.
 * @property {boolean} far Whether it stands off from its piece, and so needs a line to it.
 */

// Below, above, the sides, and then the corners.
const SIDES = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];
// How far a label may stand off, in heights of a label.
const STEPS = [0, 0.5, 1.3, 2.4];
// Among large pieces it may stand further off, in their radii, so as to clear a neighbour or two.
const PAST_PIECES = [2.2, 3.2, 4.4];
const LAST_RESORT = [...STEPS, 3.5, 5, 7, 10];

/**
 * @param {Label[]} labels The most important first. One that fits nowhere, in any wording, is left out.
 * @param {{obstacles?: Box[], within?: Box}} [board] A piece that is `within` the box has its label there too.
 * @returns {Map<string, PlacedLabel>} By id.
 */
export function placeLabels(labels, { obstacles = [], within } = {}) {
  /** @type {Map<string, PlacedLabel>} */
  const placed = new Map();
  /** @type {Box[]} */
  const written = [];
  for (const label of labels) {
    const edge = within && inside(square(label.at, 0), within) ? within : null;
    const { width, height } = label.sizes[0];
    const further = PAST_PIECES.map((radii) => (radii * label.radius) / height).filter(
      (step) => step > Math.max(...STEPS),
    );
    const steps = [...STEPS, ...further];
    const around = square(label.at, label.radius + width + (Math.max(...steps) + 1.6) * height);
    const near = [...written, ...obstacles].filter((other) => overlap(other, around));
    /** @type {(others: Box[]) => (box: Box) => boolean} */
    const clearOf = (others) => (box) => (!edge || inside(box, edge)) && !others.some((other) => overlap(box, other));
    const clear = clearOf(near);
    const free = (/** @type {Box} */ box) => clear(box) && !crosses(label, box, written);
    const place = firstPlace(label, steps, free) ?? (label.always && firstPlace(label, LAST_RESORT, clearOf(written)));
    if (!place) continue;
    placed.set(label.id, place);
    written.push(place.box);
  }
  return placed;
}

/** @type {(label: Label, box: Box, others: Box[]) => boolean} Whether the line from a piece to its label strikes out another. */
function crosses({ at }, box, others) {
  const end = nearestOn(box, at);
  return [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9].some((part) => {
    const point = square({ x: at.x + part * (end.x - at.x), y: at.y + part * (end.y - at.y) }, 0);
    return others.some((other) => overlap(point, other));
  });
}

/** @type {(label: Label, steps: number[], free: (box: Box) => boolean) => PlacedLabel | undefined} */
function firstPlace({ at, radius, sizes }, steps, free) {
  for (const [wording, { width, height }] of sizes.entries()) {
    for (const step of steps) {
      const out = radius + (step + 0.02) * height;
      for (const [across, down] of SIDES) {
        const x = at.x + across * (width / 2 + (down ? 0.4 * out : out));
        const y = at.y + down * (height / 2 + out);
        const box = { x: x - width / 2, y: y - height / 2, width, height };
        if (free(box)) return { box, wording, far: step > 0 || Boolean(across && down) };
      }
    }
  }
}

/** @type {Map<string, number>} */
const widths = new Map();
/** @type {CanvasRenderingContext2D | null} */
let ruler = null;

/** @type {(text: string, size: number, weight?: number) => number} In the page's font, and without laying out the page. */
export function textWidth(text, size, weight = 650) {
  const key = `${weight} ${text}`;
  if (!widths.has(key)) {
    ruler ??= /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
    ruler.font = `${weight} 100px ${getComputedStyle(document.body).fontFamily}`;
    widths.set(key, ruler.measureText(text).width / 100);
  }
  return size * (widths.get(key) ?? 0);
}

/** @param {string} name Gives it whole and then shorter, keeping a last number or letter: "Ironclad 12", "Iron… 12". */
export function wordings(name) {
  const [, stem = name, tag = ""] = /^(.+?)([ -](?:\d+|[A-Z]|[IVX]+))$/.exec(name) ?? [];
  const letters = [...stem];
  const cuts = [12, 4].filter((keep) => letters.length > keep + 2);
  return [name, ...cuts.map((keep) => `${letters.slice(0, keep).join("").trimEnd()}…${tag}`)];
}
