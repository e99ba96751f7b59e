// The table's dialogs: its menu, its manual, and the curtain between two people who share a screen.

import { button, dialog, field } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { manualText } from "../pages/manual.js";

/** @typedef {import("./connection.js").Connection} Connection */

/**
 * @param {Connection} connection
 * @param {HTMLElement} differences How the rules differ from the defaults.
 */
export function showMenu(connection, differences) {
  /** @type {(label: string, address: string) => HTMLElement} */
  const link = (label, address) => {
    const input = h("input", { type: "text", readonly: true, value: address });
    input.addEventListener("focus", () => input.select());
    return field(label, input);
  };
  dialog("This game", [
    h("p", {}, "Every move is already saved. Close this page whenever you like, and go on from the home page."),
    button("Export the game", () => connection.export()),
    h("h3", {}, "Links"),
    h("p", { class: "muted" }, "Whoever has a seat's link can play that seat, in any browser."),
    Object.keys(connection.tokens).map((seat) => link(seat, connection.link(seat))),
    link("Spectator", `${location.origin}/games/${connection.id}`),
    h("h3", {}, "Options and house rules"),
    differences,
    h("h3", {}, "Keys"),
    h(
      "p",
      { class: "muted" },
      "Tab and Enter work every control. On the board, the arrows pan, + and − zoom, and 0 shows it all. Ctrl+Z undoes.",
    ),
  ]);
}

/** @param {Connection} connection */
export function ruleViewer(connection) {
  /** @type {import("../types.js").Section[] | undefined} */
  let sections;
  return async (rule = "") => {
    sections ??= await connection.call("/manual");
    const text = manualText(sections ?? []);
    /** @param {string} id */
    const goTo = (id) => {
      text.querySelector(".cited")?.classList.remove("cited");
      const section = id ? text.querySelector(`#${CSS.escape(id)}`) : null;
      section?.classList.add("cited");
      section?.scrollIntoView();
    };
    text.addEventListener("click", (event) => {
      const target = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
      if (!target?.startsWith("#")) return;
      event.preventDefault();
      goTo(target.slice(1));
    });
    dialog("Rules", text, "wide");
    goTo(rule);
  };
}

/**
 * Hide the table until the next person says that they have the screen.
 * @param {string} seat
 */
export function curtain(seat) {
  const ready = button(`I am playing ${seat}`, () => shown.close(), { class: "primary", autofocus: true });
  const shown = dialog(`Pass the screen to ${seat}`, [h("p", {}, "What comes next is secret."), ready], "curtain");
  return new Promise((done) => shown.addEventListener("close", done));
}
