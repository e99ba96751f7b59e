// What the table shows for a battle that tries an invention from the workshop.

import { h } from "../lib/dom.js";
import { myGame } from "../lib/my-games.js";

/** @param {string} id A game's. Null unless this browser started it from the workshop. */
export function backToWorkshop(id) {
  const { workshop } = myGame(id);
  return workshop ? h("a", { class: "button small", href: workshop }, "Back to the workshop") : null;
}

/** @param {string} id */
export function trialBanner(id) {
  const back = backToWorkshop(id);
  return back && [h("span", {}, "A trial of your invention"), back];
}
