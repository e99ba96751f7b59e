// A game's picture, on the home page and in the catalogue.

import { h } from "../lib/dom.js";

/** @param {string} id A ruleset's picture, in a shadow tree so that its style sheet touches nothing else. */
export function cover(id) {
  const frame = h("div", { class: "cover", "aria-hidden": true });
  const shadow = frame.attachShadow({ mode: "open" });
  const draw = async () => {
    const [module, styles] = await Promise.all([import(`/rulesets/${id}/main.js`), fetch(`/rulesets/${id}/style.css`)]);
    if (styles.ok) shadow.adoptedStyleSheets = [await new CSSStyleSheet().replace(await styles.text())];
    shadow.append(module.art?.() ?? "");
  };
  // The picture needs the game's whole client, so the page neither waits for it nor fails with it.
  draw().catch(() => {});
  return frame;
}
