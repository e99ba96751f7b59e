// What a hex board draws under its counters: lit hexes, paths and arcs.

import { set, svg } from "../lib/dom.js";
import { along, centre, DIRECTIONS, outline, PITCH, RADIUS, sector, step, xy } from "./hexes.js";

/** @typedef {import("./hexes.js").Hex} Hex */
/**
 * @typedef {{hexes: Hex[], tone?: string, labels?: string[], facing?: number, meaning?: string}} Path `facing` puts an
 *   arrow at its end.
 * @typedef {{at: Hex, facing?: number, from: number, to: number, radius: number, inner?: number, tone?: string,
 *   label?: string, meaning?: string}} Arc Degrees clockwise from the facing, and radii in hexes. Equal bearings give a full circle.
 */

/** @type {(hexes: Hex[], tone: string) => SVGElement[]} */
export function litHexes(hexes, tone) {
  if (!hexes.length) return [];
  const styles = tone.split(" ");
  const shape = (/** @type {Hex} */ hex) => (styles.includes("dots") ? `M${xy(centre(hex))}h0` : outline(hex, 2));
  const lit = svg("path", { class: `hex-lit ${tone}`, d: hexes.map(shape).join("") });
  return styles.includes("bordered") ? [lit, svg("path", { class: `hex-border ${tone}`, d: border(hexes) })] : [lit];
}

/** @param {Hex[]} hexes Gives path data for each side that leads out of them. */
function border(hexes) {
  const within = new Set(hexes.map(([q, r]) => `${q},${r}`));
  const sides = hexes.flatMap((hex) =>
    DIRECTIONS.map((_, side) => {
      if (within.has(String(step(hex, side)))) return "";
      return `M${[-30, 30].map((turn) => xy(along(centre(hex), 60 * side + turn, RADIUS))).join("L")}`;
    }),
  );
  return sides.join("");
}

/** @param {Path} path */
export function pathMark({ hexes, tone = "gold", labels = [], facing }) {
  const points = hexes.map(centre);
  const end = points.at(-1);
  return svg(
    "g",
    { class: `hex-path ${tone}` },
    end && svg("path", { class: "line", d: `M${points.map(xy).join("L")}` }),
    end &&
      facing !== undefined &&
      svg("path", {
        class: "head",
        d: "M0-34 9-8 0-14-9-8Z",
        transform: `translate(${xy(end)}) rotate(${60 * facing})`,
      }),
    points.flatMap((p, n) =>
      labels[n] ? [svg("circle", { cx: p.x, cy: p.y, r: 11 }), svg("text", p, labels[n])] : [],
    ),
  );
}

/** @param {Arc} arc */
export const arcLabelPoint = ({ at, facing = 0, from, radius }) =>
  along(centre(at), from + 60 * facing + 12, (radius + 0.5) * PITCH - 16);

/** @param {Arc} arc */
export function arcMark(arc) {
  const { at, facing = 0, from, to, radius, inner = 0, tone = "accent", label: words } = arc;
  const [start, end] = [from + 60 * facing, to + 60 * facing];
  const [near, far] = [inner ? (inner - 0.5) * PITCH : 0.01, (radius + 0.5) * PITCH];
  return svg(
    "g",
    { class: `hex-arc ${tone}` },
    svg("path", { d: sector(centre(at), start, end, near, far) }),
    words && svg("text", arcLabelPoint(arc), words),
  );
}

// The swatches of the legend, which are small marks with the same classes.

/** @param {string} tone */
export const hexSwatch = (tone) => litHexes([[0, 0]], tone);

/** @param {Path} path */
export function pathSwatch({ hexes, tone, labels, facing }) {
  const words = labels?.find(Boolean);
  if (hexes.length < 2) {
    const mark = pathMark({ hexes: [[0, 0]], tone, labels, facing: facing === undefined ? facing : 0 });
    return set(mark, { transform: words ? "scale(1.4)" : "translate(0 28) scale(1.4)" });
  }
  const line = [
    [0, 0.6],
    [0, facing === undefined ? -0.6 : 0.35],
  ];
  const mark = pathMark({ hexes: line, tone, facing: facing === undefined ? facing : 0 });
  return set(mark, { transform: "rotate(90) scale(1.7)" });
}

/** @param {Arc} arc */
export function arcSwatch({ from, to, tone }) {
  const round = (to - from) % 360 === 0;
  return arcMark({ at: [0, round ? 0 : 0.5], from: -32, to: round ? -32 : 32, radius: round ? 0.03 : 0.5, tone });
}
