// What is shown in place of a page that does not exist, or cannot be shown.

import { mutedText } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { pageFrame } from "./frame.js";

/**
 * @param {string} heading
 * @param {string} why
 */
export function showMissing(heading, why) {
  pageFrame(heading).append(
    h("h1", {}, heading),
    h("p", { role: "alert" }, why),
    mutedText("Your games are on the home page, and the menu above leads to every other page."),
    h("a", { class: "button primary", href: "/" }, "Go to the home page"),
  );
}
