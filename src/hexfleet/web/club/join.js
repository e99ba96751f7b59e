// Joining the club under a name, and signing a device in or out.

import { api } from "../lib/api.js";
import { button, checkField, dialog, field, mutedText, question } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { isHost } from "../lib/host-key.js";
import { identify } from "../lib/identify.js";
import { forgetPlayersGames } from "../lib/my-games.js";
import { dropPlayerToken, keepPlayerToken, me, playerToken } from "../lib/player.js";
import { Problem } from "../lib/problems.js";
import { create, send } from "../lib/sending.js";

/** @type {(path: string, body: object) => Promise<void>} By a route that gives a player's token. */
export async function signIn(path, body) {
  keepPlayerToken((await create(path, body)).token);
  await api("/browser/player", { body: {} });
  await identify();
}

/** Asks first. Gives whether this device is now signed out. */
export async function signOut() {
  const { devices, current } = await api("/me/devices");
  const back =
    devices.length > 1
      ? "To come back, make a link on one of your other devices."
      : "It is your only device, so you will need a link from the host to come back.";
  const words = [h("p", {}, `Your games and your library stay on the server. ${back}`), mutedText(LINKS_END)];
  if ((await question("Sign out here?", words, { "Sign out": "danger", Cancel: "" })) !== "Sign out") return false;
  const token = playerToken();
  await api(`/me/devices/${current}`, { method: "DELETE" });
  dropPlayerToken(token);
  forgetPlayersGames();
  return true;
}

export const LINKS_END =
  "Plain links to your seats and tours stop working too, and so do invitations that you have sent and nobody has taken.";

/**
 * @param {string} invitation Empty if the player has come without one.
 * @param {() => unknown} joined
 */
export async function joinForm(invitation, joined) {
  /** @type {{name: string, host: boolean}[]} */
  const members = isHost() ? (await api("/players")).players : [];
  const named = members.find(({ host }) => host);
  const mayBeHost = isHost() && !named;
  let host = mayBeHost && !invitation;
  const problem = new Problem();
  const name = h("input", { type: "text", required: true, autofocus: true, autocomplete: "nickname" });
  const pasted = h("input", { type: "text", required: true, autocomplete: "off" });
  const asHost = () => send(() => signIn("/host/device", {}).then(joined), problem);
  const form = h(
    "form",
    { class: "join" },
    field("Your name", name, "The other players see it. There is no password and no e-mail."),
    !(invitation || isHost()) && field("Invitation", pasted, "Paste the link that the host gave you."),
    mayBeHost &&
      checkField("I am this server's host", host, (on) => (host = on), {
        help: "The library and the lab runs that are here stay yours.",
      }),
    problem.element,
    h(
      "div",
      { class: "row" },
      h("button", { class: "button primary" }, "Join the club"),
      named && button(`I am ${named.name}, the host`, asHost),
    ),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const code = invitation || pasted.value.replace(/^.*=/, "");
    send(() => signIn("/players", { name: name.value, invitation: code, host }).then(joined), problem);
  });
  return problem.watch(form);
}

/** Ask for a name, unless a player is signed in. Gives whether one now is. */
export async function needPlayer() {
  if (me()) return true;
  const form = await joinForm("", () => shown.close());
  const shown = dialog("Join the club", [form, mutedText(OTHER_DEVICE)]);
  await new Promise((done) => shown.addEventListener("close", done));
  return me() !== null;
}

export const OTHER_DEVICE =
  "If you have joined on another device, choose Club there and then Add a device. If you have lost it, ask the host.";
