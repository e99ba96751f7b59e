// The legend's entries for the planets, suns and asteroids of a board.

import { terrain } from "../hex/terrain.js";

/** @param {Parameters<typeof terrain>[0]} places A swatch uses the gradients that the board has defined. */
const swatch = (places) => terrain(places).filter((part) => part.localName !== "defs");

/** @param {Parameters<typeof terrain>[0]} board */
export const terrainLegend = ({ planets, suns, asteroids }) =>
  [
    planets?.length && { words: "Planet", swatch: swatch({ planets: [{ at: [0, 0], radius: 0 }] }) },
    suns?.length && { words: "Sun", swatch: swatch({ suns: [[0, 0]] }) },
    asteroids?.length && { words: "Asteroids", swatch: swatch({ asteroids: [[0, 0]] }) },
  ].map((entry) => entry || null);
