// The host's key, which a shared server asks for before it starts a game or changes its library.

import { dialog, field } from "./controls.js";
import { h } from "./dom.js";

const STORED = "hexfleet.host-key";

/** @type {Promise<boolean> | null} */
let asking = null;

export const hostKey = () => localStorage.getItem(STORED) ?? "";

/**
 * Ask for the key and keep it. Gives false if the player has none. Requests that fail together share one dialog.
 * @param {boolean} wrong Whether the last one was refused.
 */
export function askHostKey(wrong) {
  localStorage.removeItem(STORED);
  asking ??= new Promise((done) => {
    const input = h("input", { type: "password", required: true, autofocus: true, autocomplete: "off" });
    const form = h(
      "form",
      { class: "host-key" },
      h("p", {}, "Only this server's host can do that. Friends need no key to play: a seat's link is enough."),
      field("Host key", input, "The server says where to find it when it starts. This browser will remember it."),
      wrong && h("p", { class: "problem", role: "alert" }, "That is not this server's host key."),
      h("div", { class: "actions" }, h("button", { class: "button primary" }, "Use this key")),
    );
    const shown = dialog("The host's key", form);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      // A header can carry only plain ASCII, and a pasted key may bring spaces with it.
      localStorage.setItem(STORED, input.value.replace(/[^ -~]/g, "").trim() || "?");
      shown.close();
    });
    shown.addEventListener("close", () => {
      asking = null;
      done(Boolean(hostKey()));
    });
  });
  return asking;
}
