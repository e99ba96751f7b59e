// The styles of the table and the builder, beyond the style.css that comes with every page of the game.

import { stylesheet } from "/static/lib/dom.js";

const SHEETS = ["map", "hud", "frame", "panels", "ships", "reports"].map(
  (name) => `/rulesets/campaign/styles/${name}.css`,
);

export const loadStyles = () => Promise.all(["/static/stars/stars.css", ...SHEETS].map(stylesheet));
