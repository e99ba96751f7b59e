// The host's key, which a shared server asks for of anyone who is not one of its club's players.

import { button, dialog, field } from "./controls.js";
import { h } from "./dom.js";
import { me, wasSignedOut } from "./player.js";

const STORED = "hexfleet.host-key";

/** @type {Promise<boolean> | null} */
let asking = null;
/** @type {boolean | undefined} */
let host;

export const hostKey = () => localStorage.getItem(STORED) ?? "";

/** Whether this browser is the host's. It is known before any page is shown. */
export const isHost = () => host === true;

/** Whether this browser can start games, and has a library: it is a player's or the host's. */
export const inClub = () => isHost() || me() !== null;

/** For a visitor: says why the library is empty, and lets a host on a new device give the key. */
export function visitorNote() {
  const giveKey = async () => (await askHostKey(false)) && location.reload();
  const words = `${hostKey() ? "The key that this browser has is not this server's. " : ""}You are a visitor here.`;
  const more = wasSignedOut()
    ? "This device has been signed out. To come back, use Add a device on another of yours, or ask the host for a link. "
    : "Only the club's players and the host can start games, and keep ships, scenarios and lab runs. ";
  const join = h("a", { class: "button small", href: "/club" }, "Join the club");
  const ways = [join, " ", button("I am the host", giveKey, { class: "small" })];
  return host === false && !me() ? h("aside", { class: "visitor" }, `${words} ${more}`, ways) : "";
}

/** @param {boolean} found */
export function setHost(found) {
  host = found;
}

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
      h("p", {}, "That takes the key of this server's host. Friends need no key to play: an invitation is enough."),
      !(me() || host) && h("p", {}, "To start games of your own, ", h("a", { href: "/club" }, "join the club"), "."),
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
