// Starmada's part of the scenario builder.

import { terrainLegend } from "/static/battle/terrain-legend.js";
import { hexBuilder } from "/static/editors/builder/hex-editor.js";
import { COMPASS, discBrush, fillBrush } from "/static/editors/builder/hex-model.js";
import { disc, labelled } from "/static/hex/hexes.js";
import { terrain } from "/static/hex/terrain.js";
import { emblem } from "./emblem.js";

/** @typedef {import("/static/editors/builder/draft.js").File} File */

/** @param {File} file */
const map = (file) => file.map;

/** @param {File} file */
const places = ({ map: { planets = [], asteroids = [] } }) => ({
  planets: /** @type {any[]} */ (planets).map(({ at, radius = 1 }) => ({ at: labelled(at), radius })),
  asteroids: asteroids.map(labelled),
});

/** @param {import("/static/editors/builder/shell.js").BuilderShell} builder */
export const mount = (builder) =>
  hexBuilder(builder, {
    keys: { sides: "sides", at: "at", designs: "designs" },
    facing: COMPASS,
    size: { min: 8, max: 80, table: map, keys: ["columns", "rows"] },
    counter: (look, side) => ({ shape: emblem(look, side) }),
    scenery: (file) => terrain(places(file)),
    legend: (file) => terrainLegend(places(file)),
    blocked(file) {
      const { planets, asteroids } = places(file);
      return [...asteroids, ...planets.flatMap(({ at, radius }) => disc(at, radius))];
    },
    brushes: [
      fillBrush("Asteroids", "Nothing moves or fires through them.", map, "asteroids"),
      discBrush("Planet", "Nothing moves or fires through it.", map, "planets", 6),
    ],
    stakes: (fields, points) => [
      fields.number("points", "Worth", { usual: points, help: "What the enemy scores for it." }),
      fields.tick("courier", "Courier", "If it escapes, it scores for its own side."),
    ],
  });
