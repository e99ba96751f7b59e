// The legend's entries for the planets, suns and asteroids of a board.

import { terrain } from "../hex/terrain.js";

/** @param {Parameters<typeof terrain>[0]} board */
export const terrainLegend = ({ planets, suns, asteroids }) =>
  [
    planets?.length && { words: "Planet", swatch: terrain({ planets: [{ at: [0, 0], radius: 0 }] }) },
    suns?.length && { words: "Sun", swatch: terrain({ suns: [[0, 0]] }) },
    asteroids?.length && { words: "Asteroids", swatch: terrain({ asteroids: [[0, 0]] }) },
  ].map((entry) => entry || null);
