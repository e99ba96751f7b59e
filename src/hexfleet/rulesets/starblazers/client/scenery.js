// What lies on the map under the ships: terrain, the zone, minefields and wrecks.

import { along, centre, disc, outline, PITCH, xy } from "/static/hex/hexes.js";
import { orb } from "/static/hex/light.js";
import { scatter } from "/static/hex/noise.js";
import { border, terrain } from "/static/hex/terrain.js";
import { svg } from "/static/lib/dom.js";

/** @typedef {import("/static/hex/hexes.js").Hex} Hex */

/** @param {Hex[]} hexes */
export const zoneArea = (hexes) => [
  svg("path", { class: "sb-zone", d: hexes.map((hex) => outline(hex)).join("") }),
  svg("path", { class: "sb-zone-edge", d: border(hexes) }),
];

export const beaconStar = () => svg("path", { class: "sb-beacon", d: "M0-17 3-3 17 0 3 3 0 17-3 3-17 0-3-3Z" });

/** @param {NonNullable<import("./types.js").Scenery["zone"]>} zone */
function beacon({ at, radius, name }) {
  const light = orb(
    [
      [0, "#ffd166", 0.5],
      [0.12, "#ffc266", 0.16],
      [1, "#ff9d4d", 0],
    ],
    { r: (radius + 0.5) * PITCH * 0.8 },
  );
  return svg(
    "g",
    { transform: `translate(${xy(centre(at))})` },
    light,
    beaconStar(),
    svg("text", { class: "sb-zone-name", y: -(radius + 0.75) * PITCH }, name),
  );
}

/** @param {import("./types.js").Scenery} fixed */
export const scenery = ({ asteroids, dust, zone }) => [
  ...terrain({ asteroids, dust }),
  ...(zone ? [...zoneArea(disc(zone.at, zone.radius)), beacon(zone)] : []),
];

/** @type {(field: import("./types.js").Minefield, side: number) => SVGElement} */
export function minefield({ at, kind, factors, known }, side) {
  return svg(
    "g",
    { class: `sb-mine side-${side}${known ? "" : " unseen"}`, transform: `translate(${xy(centre(at))})` },
    svg("path", { d: kind === "barrier" ? "M-17-17H17V17H-17Z" : "M0-20V20M-20 0H20M-14-14 14 14M14-14-14 14" }),
    svg("circle", { r: 12 }),
    svg("text", { y: 5 }, factors),
  );
}

/** @param {Hex} hex Where a ship was destroyed. */
export function wreck(hex) {
  const middle = centre(hex);
  const chance = (/** @type {number} */ n) => scatter(hex[0], hex[1], n);
  const shards = Array.from({ length: 7 }, (_, n) => {
    const [at, turn, size] = [along(middle, 137 * n, 6 + 2.6 * n), 360 * chance(n), 9 - n];
    return `M${[0, 160, 215].map((corner) => xy(along(at, turn + corner, size))).join("L")}Z`;
  });
  const embers = Array.from({ length: 8 }, (_, n) => `M${xy(along(middle, 360 * chance(9 + n), 3 * n))}h0`);
  return svg(
    "g",
    { class: "sb-wreck" },
    svg("path", { d: shards.join("") }),
    svg("path", { class: "embers", d: embers.join("") }),
  );
}
