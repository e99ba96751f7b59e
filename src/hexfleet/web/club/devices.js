// The devices on which a player is signed in.

import { api } from "../lib/api.js";
import { button, dialog, flexRow, mutedText, question } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { Latest } from "../lib/replies.js";
import { send } from "../lib/sending.js";
import { onReturn } from "../lib/tab-return.js";
import { moment } from "../lib/words.js";
import { LINKS_END, signOut } from "./join.js";
import { day, linkCard, panel } from "./parts.js";

/** @typedef {{id: string, label: string, added: number, seen: number}} Device */

const REFRESH_MILLISECONDS = 2000;

export async function devicesPanel() {
  const rows = h("ul", { class: "club-rows" });
  const latest = new Latest();
  /** @type {Device[]} */
  let known = [];

  /** @param {{devices: Device[], current: string}} found */
  function draw({ devices, current }) {
    known = devices;
    render(
      rows,
      devices.map((device) => row(device, device.id === current)),
    );
  }
  const refresh = () => latest.ask(() => api("/me/devices"), draw);

  /** @type {(device: Device, here: boolean) => HTMLElement} */
  const row = (device, here) =>
    h(
      "li",
      { "data-key": device.id },
      h(
        "div",
        {},
        h("b", {}, device.label),
        h("small", {}, `Added ${moment(device.added)} · used ${day(device.seen)}`),
      ),
      here && h("span", { class: "badge" }, "This one"),
      button("Sign out", () => send(async () => (here ? signOut() : signOutOther(device).then(refresh))), {
        class: "small",
        "aria-label": here ? "Sign out here" : `Sign out ${device.label}`,
        "data-key": `out ${device.id}`,
      }),
    );

  async function add() {
    const link = await api("/me/device-link", { body: {} });
    const before = new Set(known.map(({ id }) => id));
    const content = h(
      "div",
      {},
      h("p", {}, "Scan this with your other device, or open the link there. It works once, within 15 minutes."),
      linkCard("Your private link", link),
      mutedText("Whoever opens it can play as you, so keep it to yourself."),
    );
    const shown = dialog("Add a device", content);
    const look = async () => {
      await refresh().catch(() => {});
      const added = known.find(({ id }) => !before.has(id));
      if (added) render(content, h("p", { role: "status" }, `${added.label} is now signed in.`));
    };
    const timer = setInterval(look, REFRESH_MILLISECONDS);
    shown.addEventListener("close", () => clearInterval(timer));
  }

  await refresh();
  onReturn(() => refresh().catch(() => {}));
  return panel("Devices", rows, flexRow(button("Add a device", () => send(add), { class: "primary" })));
}

/** @param {Device} device */
async function signOutOther({ id, label }) {
  const words = [h("p", {}, "It loses your games, your tours and your library at once."), mutedText(LINKS_END)];
  if ((await question(`Sign out ${label}?`, words, { "Sign it out": "danger", Cancel: "" })) !== "Sign it out") return;
  await api(`/me/devices/${id}`, { method: "DELETE" }).catch((error) => error.status === 404 || Promise.reject(error));
}
