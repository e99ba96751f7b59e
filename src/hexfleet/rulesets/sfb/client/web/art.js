// A web as it is drawn, on the board and in the builder.

import { along, centre, RADIUS, xy } from "/static/hex/hexes.js";
import { classes, svg } from "/static/lib/dom.js";

const CORNERS = [30, 90, 150, 210, 270, 330];

/** @param {import("../types.js").Hex} hex Six spokes, and three rings of thread that sag between them. */
function threads(hex) {
  const middle = centre(hex);
  /** @type {(degrees: number, share: number) => string} */
  const at = (degrees, share) => xy(along(middle, degrees, RADIUS * share));
  const spokes = CORNERS.slice(0, 3).map((corner) => `M${at(corner, 1)}L${at(corner + 180, 1)}`);
  const rings = [0.35, 0.67, 1].map(
    (share) => `M${at(330, share)}${CORNERS.map((to) => `Q${at(to - 30, 0.72 * share)} ${at(to, share)}`).join("")}`,
  );
  return [...spokes, ...rings].join("");
}

/** @type {(hexes: import("../types.js").Hex[], side: number, strong: boolean) => SVGElement} */
export const webbing = (hexes, side, strong) =>
  svg("path", { class: classes("sfb-web", `side-${side}`, !strong && "slack"), d: hexes.map(threads).join("") });
