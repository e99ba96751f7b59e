// Our own silhouettes. Each fleet has its own outline, so that sides differ by shape as well as colour.

import { glow } from "/static/hex/light.js";
import { svg } from "/static/lib/dom.js";
import { coverPicture } from "/static/lib/stage.js";

/** @type {Record<string, string>} */
const HULLS = {
  edf: "M0-25 5-17 7-4 7 8 11 14 11 19 5 18 4 23H-4L-5 18-11 19-11 14-7 8-7-4-5-17Z",
  gamilon: "M-3-24 0-19 3-24 9-15 7-3 5 6 14 20 4 17 0 23-4 17-14 20-5 6-7-3-9-15Z",
  cometine: "M0-24C8-24 9-14 6-8L16 0 16 9 7 7 6 21H-6L-7 7-16 9-16 0-6-8C-9-14-8-24 0-24Z",
  nebula: "M0-25 4-10C18-8 20 10 9 16L6 23H-6L-9 16C-20 10-18-8-4-10Z",
  submarine: "M0-24C6-20 6-8 6 0L5 14 10 21H-10L-5 14-6 0C-6-8-6-20 0-24Z",
  station: "M0-26 7-15 21-15 17 0 21 15 7 15 0 26-7 15-21 15-17 0-21-15-7-15Z",
  planetoid: "M0-25A25 25 0 1 1 0 25 25 25 0 1 1 0-25ZM0-9A9 9 0 1 0 0 9 9 9 0 1 0 0-9Z",
  installation: "M-20 16-14 2-5 0-3-20H3L5 0 14 2 20 16Z",
  satellite: "M-22-6H-9V-2L0-12 9-2V-6H22V6H9V2L0 12-9 2V6H-22Z",
};
/** @type {Record<string, [shade: string, lights: string]>} The side that is in shadow, and what shines. */
const FITTINGS = {
  edf: ["M0-25 5-17 7-4 7 8 11 14 11 19 5 18 4 23H0Z", "M-2 3H2L3 8H-3ZM-1.4-22H1.4V-19H-1.4Z"],
  gamilon: ["M0-19 3-24 9-15 7-3 5 6 14 20 4 17 0 23Z", "M-6.5-15-4-19-3.5-13ZM6.5-15 4-19 3.5-13ZM-2 4H2V8H-2Z"],
  cometine: ["M0-24C8-24 9-14 6-8L16 0 16 9 7 7 6 21H0Z", "M-4-19Q0-24 4-19 0-21-4-19ZM-14 2h3v3h-3ZM11 2h3v3h-3Z"],
  nebula: ["M0-25 4-10C18-8 20 10 9 16L6 23H0Z", "M-11-2Q-14 5-9 11-11 5-11-2ZM11-2Q14 5 9 11 11 5 11-2Z"],
  submarine: ["M0-24C6-20 6-8 6 0L5 14 10 21H0Z", "M-1.5-8h3V2h-3Z"],
  station: ["M0-26 7-15 21-15 17 0 21 15 7 15 0 26Z", "M0-6 5-3V3L0 6-5 3V-3Z"],
  planetoid: [
    "M18-17A25 25 0 0 1-17 18 30 30 0 0 0 18-17ZM-15-9a3 3 0 1 0 .1 0ZM2-20a3.5 3.5 0 1 0 .1 0Z",
    "M0-4a4 4 0 1 0 .1 0Z",
  ],
  installation: ["M0-20H3L5 0 14 2 20 16H0Z", "M-11 7h4v3h-4ZM-2 7h4v3h-4ZM7 7h4v3H7Z"],
  satellite: ["M-21-5H-10V5H-21ZM10-5H21V5H10Z", "M0-3 3 0 0 3-3 0Z"],
};
export const CRAFT = "M0-25 10-4 0-9-10-4ZM-15-5-5 16-15 11-25 16ZM15-5 25 16 15 11 5 16Z";

/** @param {{fleet: string, kind: string, size: number}} ship The largest just fills its hex. */
export const hullScale = ({ kind, size }) => (kind === "ship" ? Math.min(1.08, 0.76 + size * 0.045) : 1);

/** @param {{fleet: string, kind: string, size: number, carrier?: boolean}} ship */
export function silhouette(ship) {
  const { fleet, kind, size, carrier } = ship;
  const warship = kind === "ship";
  const turrets = warship && !carrier ? [-9, -1, 13].slice(0, size > 4 ? 3 : size > 2 ? 2 : 1) : [];
  const [shade, lights] = FITTINGS[warship ? fleet : kind] ?? [];
  const barrels = turrets.map((y) => `M-1.1 ${y}v${y < 0 ? -6 : 6}M1.1 ${y}v${y < 0 ? -6 : 6}`).join("");
  return svg(
    "g",
    { transform: `scale(${hullScale(ship)})` },
    svg("path", { class: "hull", d: HULLS[warship ? fleet : kind] }),
    shade && svg("path", { d: shade, fill: "#0b1224", "fill-opacity": 0.3 }),
    lights && svg("path", { d: lights, fill: "#fff", "fill-opacity": 0.75 }),
    carrier && svg("path", { class: "sb-detail", d: "M-3-18H3V16H-3Z" }),
    barrels && svg("path", { d: barrels, stroke: "#0b1224", "stroke-width": 0.9 }),
    turrets.map((cy) => svg("circle", { class: "sb-detail", cy, r: 2.5 })),
  );
}

/** The home page's picture. */
export function art() {
  /** @type {(side: number, x: number, y: number, turn: number, scale: number, shape: SVGElement) => SVGElement} */
  const place = (side, x, y, turn, scale, shape) =>
    svg("g", { class: `sb-art-${side}`, transform: `translate(${x} ${y}) rotate(${turn}) scale(${scale})` }, shape);
  /** @type {(fleet: string, size: number) => SVGElement} */
  const ship = (fleet, size) => silhouette({ fleet, kind: "ship", size });
  return coverPicture(
    600,
    200,
    [30, 22, 15, 9].map((half, n) =>
      svg("path", {
        d: `M172 107Q215 ${102 - half} 290 ${95 - half}L490 ${76 - half}v${2 * half}L290 ${95 + half}Q215 ${102 + half} 172 107Z`,
        fill: n < 3 ? "#5cc8ff" : "#fff",
        opacity: [0.12, 0.25, 0.7, 1][n],
      }),
    ),
    glow("#5cc8ff", { cx: 184, cy: 105, r: 36 }),
    glow("#5cc8ff", { cx: 480, cy: 77, r: 84 }),
    place(0, 120, 112, 84, 2.2, ship("edf", 8)),
    place(0, 230, 44, 90, 1.2, svg("path", { class: "hull", d: CRAFT })),
    place(1, 490, 76, 262, 1.5, ship("gamilon", 6)),
    place(1, 530, 150, 280, 1.3, ship("gamilon", 2)),
  );
}
