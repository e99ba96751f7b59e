// Pictures for generated battles and tours: a ship, and the map on which a mission starts.

import { centre, fromOffset, labelled, PITCH } from "../hex/hexes.js";
import { asteroids } from "../hex/terrain.js";
import { stylesheet, svg } from "../lib/dom.js";
import { starfield } from "../lib/stage.js";

/** @typedef {import("./types.js").Emblem} Emblem */

// Ships and terrain are drawn larger than their hexes, so that they can be made out on a small map.
const SHIP_SCALE = 1.7;
const MARGIN = 2 * PITCH;
const SHEETS = ["missions", "new-tour", "tour", "record"].map((name) => `/static/missions/${name}.css`);

/** @type {Emblem} For a game with no `emblem.js`. */
const arrow = () => svg("path", { class: "hull", d: "M0-20 14 16 0 9-14 16Z" });

/**
 * Load a game's pictures, and the styles of these pages.
 * @param {string} ruleset
 * @returns {Promise<Emblem>}
 */
export async function loadArt(ruleset) {
  const sheets = ["/static/hex/board.css", `/rulesets/${ruleset}/style.css`, ...SHEETS];
  const [module] = await Promise.all([
    import(`/rulesets/${ruleset}/emblem.js`).catch(() => ({})),
    ...sheets.map(stylesheet),
  ]);
  return module.emblem ?? arrow;
}

/** @type {(emblem: Emblem, look: any, side: number) => SVGElement} */
export const shipPicture = (emblem, look, side) =>
  svg(
    "svg",
    { class: "ship-picture", viewBox: "-32 -32 64 64", "aria-hidden": true },
    svg("g", { class: `hex-counter side-${side}` }, emblem(look, side)),
  );

/** @param {[string, string]} feature What it is, as the game's builder names it, and its hex. */
function terrainPicture([what, at]) {
  if (/asteroid/i.test(what)) return svg("g", {}, asteroids(labelled(at)));
  const { x, y } = centre(labelled(at));
  const kind = /planet/i.test(what) ? "planet" : /zone/i.test(what) ? "zone" : "cloud";
  return svg("circle", { class: `map-${kind}`, cx: x, cy: y, r: (kind === "zone" ? 3.4 : 1.4) * PITCH });
}

/** @type {(emblem: Emblem, briefing: import("./types.js").Briefing) => SVGElement} */
export function missionMap(emblem, { columns, rows, features, sides, range, terrain }) {
  const [first, last] = [centre(fromOffset(1, 1)), centre(fromOffset(columns, rows))];
  const ships = sides.flatMap(({ ships }, side) => ships.map((ship) => ({ ship, side, ...centre(labelled(ship.at)) })));
  // The empty rows behind the two fleets are left out.
  const [top, bottom] = [Math.min, Math.max].map((most) => most(...ships.map(({ y }) => y)));
  const box = { x: first.x, y: top - MARGIN, width: last.x - first.x, height: bottom - top + 2 * MARGIN };
  const counters = ships.map(({ ship, side, x, y }) =>
    svg(
      "g",
      {
        class: `hex-counter side-${side}`,
        transform: `translate(${x} ${y}) rotate(${60 * ship.facing}) scale(${SHIP_SCALE})`,
      },
      ship.marked && svg("circle", { class: "map-mark", r: 30 }),
      emblem(ship.look, side),
    ),
  );
  const about = `${sides[0].seat} starts at the bottom and ${sides[1].seat} at the top, at ${range} range. Terrain: ${terrain}.`;
  const viewBox = `${box.x} ${box.y} ${box.width} ${box.height}`;
  return svg(
    "svg",
    { class: "mission-map", viewBox, role: "img", "aria-label": about },
    starfield(box, 150),
    features.map(terrainPicture),
    counters,
  );
}
