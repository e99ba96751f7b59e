// What the legend says of the star map, at the table and in the builder.

import { sample, sampleLine } from "/static/stars/shapes.js";
import { fortRing, objectiveRing, shape, star } from "./art.js";

/**
 * @param {string | undefined} faction The one whose colour the swatches wear. There is none on a map that nobody holds.
 * @param {{cutOff?: boolean, capital: boolean, fortress: boolean, objective: boolean}} shown
 */
export const mapLegend = (faction, { cutOff, capital, fortress, objective }) => [
  { words: "Income", swatch: sample("", star("medium", 2)), radius: 24 },
  ...(faction
    ? [
        { words: "Fort", swatch: sample("", fortRing("small", faction)) },
        cutOff && { words: "Fort, cut off", swatch: sample("", fortRing("small", faction, true)) },
        capital && { words: "Capital", swatch: shape("capital", faction), radius: 16 },
        fortress && { words: "Fortress", swatch: shape("fortress", faction), radius: 16 },
      ]
    : []),
  objective && { words: "Objective", swatch: sample("", objectiveRing("small")), radius: 37 },
  { words: "Jump line", swatch: sampleLine("lanes"), radius: 20 },
];
