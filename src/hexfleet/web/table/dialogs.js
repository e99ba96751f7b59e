// The table's dialogs: its menu, its manual, and the hand-over between two people who share a screen.

import { button, dialog, flexRow, mutedText, question } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { remembering } from "../lib/replies.js";
import { send } from "../lib/sending.js";
import { manualText } from "../pages/manual.js";
import { victoryTerms } from "./victory-terms.js";

/** @typedef {import("./connection.js").Connection} Connection */

/**
 * @param {string} id
 * @param {[label: string, about: string, open: () => unknown][]} choices
 * @param {HTMLElement} differences How the rules differ from the defaults.
 */
export function showMenu(id, choices, differences) {
  const listed = choices.map(([label, about, open]) =>
    button([h("strong", {}, label), h("small", {}, about)], () => {
      shown.close();
      return send(open);
    }),
  );
  const shown = dialog("This game", [
    h("p", {}, "Every move is already saved. Close this page whenever you like, and go on from the home page."),
    h("div", { class: "menu-choices" }, listed),
    victoryTerms(id),
    h("h3", {}, "Options and house rules"),
    differences,
    h("h3", {}, "Keys"),
    mutedText(
      "Tab and Enter work every control. On the board, the arrows pan, + and − zoom, and 0 shows it all. Ctrl+Z undoes.",
    ),
  ]);
}

/** @param {{call: (path: string) => Promise<any>}} connection */
export function ruleViewer(connection) {
  const sections = remembering(() => connection.call("/manual"));
  /** @param {string} rule */
  const open = async (rule) => {
    const text = manualText(await sections());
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
  return (rule = "") => send(() => open(rule));
}

/**
 * Hide the table until the next person says that they have the screen. Gives true if they would invite a friend instead.
 * @param {string} seat
 * @param {boolean} mayInvite
 * @param {HTMLElement} clocks The time that is left, since the curtain hides the table's own clocks.
 * @returns {Promise<boolean>}
 */
export function passScreen(seat, mayInvite, clocks) {
  const ready = button(`I am playing ${seat}`, () => shown.close(), { class: "primary", autofocus: true });
  const invite = button("Invite a friend", () => shown.close("invite"));
  const words = "What comes next is secret. Take turns at this screen, or send a seat to a friend who is elsewhere.";
  const content = [h("p", {}, words), clocks, flexRow(ready, mayInvite && invite)];
  const shown = dialog(`Pass the screen to ${seat}`, content, "curtain");
  return new Promise((done) => shown.addEventListener("close", () => done(shown.returnValue === "invite")));
}

/**
 * Ask before a step that cannot be taken back.
 * @param {string} title
 * @param {string} words
 * @param {string} label Of the button that goes ahead.
 * @returns {Promise<boolean>}
 */
export async function confirmed(title, words, label) {
  return (await question(title, h("p", {}, words), { [label]: "danger", Cancel: "" })) === label;
}
