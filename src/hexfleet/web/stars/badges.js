// What is written beside a system: its name, a fleet's plate, a note and a tag. Each is drawn about the origin.

import { classes, svg } from "../lib/dom.js";
import { textWidth, wordings } from "../lib/labels.js";

/** @typedef {{width: number, height: number, draw: () => SVGElement}} Form One way to draw a badge. */
/** @typedef {(transform: string) => SVGElement} Picture */
/**
 * @typedef {object} Fleet
 * @property {string} tone The class name that gives its colour.
 * @property {Picture} emblem
 * @property {{count: number, picture: Picture}[]} kinds The dearest first.
 * @property {string} [date] Of a sighting that is past.
 */

const PLATE_HEIGHT = 28;
const SHIP_WIDTH = 37;

/** @type {(text: string, kind: string, size: number) => Form} */
const words = (text, kind, size) => ({
  width: textWidth(text, size, 600) + 6,
  height: size * 1.2,
  draw: () => svg("text", { class: `caption-text ${kind}`, y: size * 0.35, "font-size": size }, text),
});

/** @type {(name: string, dim?: boolean) => Form[]} From the fullest to the shortest, as all of these give them. */
export const nameForms = (name, dim) => wordings(name).map((text) => words(text, classes("name", dim && "dim"), 20));

/** @type {(text: string, kind: string) => Form[]} */
export const noteForms = (text, kind) => [words(text, kind, 18)];

/** @type {(text: string, kind?: string) => Form[]} */
export function tagForms(text, kind) {
  const width = textWidth(text, 19, 700) + 18;
  const draw = () =>
    svg(
      "g",
      { class: classes("tag", kind) },
      svg("rect", { x: -width / 2, y: -13, width, height: 26, rx: 13 }),
      svg("text", { y: 6.5 }, text),
    );
  return [{ width, height: 26, draw }];
}

/**
 * A plate always gives its side and its number of ships. As room allows, it pictures and counts every kind, or
 * pictures only the dearest, with "+" for the rest.
 * @param {Fleet} fleet
 * @returns {Form[]}
 */
export function plateForms(fleet) {
  const all = fleet.kinds.length;
  const fewer = [4, 3, 2, 1].filter((shown) => shown <= all && all > 1);
  return [plate(fleet, all, all > 1), ...fewer.map((shown) => plate(fleet, shown, false))];
}

/** @type {(fleet: Fleet, shown: number, counting: boolean) => Form} */
function plate({ tone, emblem, kinds, date }, shown, counting) {
  const total = String(kinds.reduce((sum, { count }) => sum + count, 0));
  const cap = 31 + textWidth(total, 21, 700);
  let width = cap + 3;
  /** @type {(() => SVGElement)[]} */
  const parts = [];
  /** @type {(text: string, kind: string) => void} */
  const write = (text, kind) => {
    const x = width;
    parts.push(() => svg("text", { class: kind, x, y: 6 }, text));
    width += textWidth(text, 17, 700) + 4;
  };
  for (const { count, picture } of kinds.slice(0, shown)) {
    const x = width + SHIP_WIDTH / 2;
    parts.push(() => picture(`translate(${x} 0) scale(.76)`));
    width += SHIP_WIDTH;
    if (counting) write(String(count), "count");
  }
  if (shown < kinds.length) write("+", "more");
  if (date) write(date, "date");
  width += 3;
  const box = { y: -PLATE_HEIGHT / 2, height: PLATE_HEIGHT, rx: 7 };
  const draw = () =>
    svg(
      "g",
      { class: classes("plate", tone, date && "stale"), transform: `translate(${-width / 2} 0)` },
      svg("rect", { ...box, class: "back", width }),
      svg(
        "g",
        { class: "cap" },
        svg("rect", { ...box, width: cap }),
        emblem("translate(13 0) scale(.8)"),
        svg("text", { x: 25, y: 7.5 }, total),
      ),
      parts.map((part) => part()),
    );
  return { width, height: PLATE_HEIGHT, draw };
}
