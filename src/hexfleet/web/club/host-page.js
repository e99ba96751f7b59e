// The host's page: every game, the players and the club's invitation.

import { api } from "../lib/api.js";
import { button, flexRow, mutedText } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { askHostKey, hostKey, isHost } from "../lib/host-key.js";
import { send } from "../lib/sending.js";
import { pageFrame } from "../pages/frame.js";
import { confirmed } from "../table/dialogs.js";
import { HostGames } from "./host-games.js";
import { playersPanel } from "./host-players.js";
import { linkCard, panel } from "./parts.js";
import { clubTabs } from "./tabs.js";

export async function show() {
  const content = isHost() ? await panels() : keyWanted();
  pageFrame("The host's page", { visitors: false }).append(
    clubTabs(),
    h("div", { class: "club" }, h("h1", {}, "The host's page"), content),
  );
}

function keyWanted() {
  const wrong = Boolean(hostKey());
  const giveKey = async () => (await askHostKey(wrong)) && location.reload();
  return [
    h("p", {}, "It lists every game and every player, so it takes the host key."),
    button("I am the host", giveKey),
  ];
}

async function panels() {
  const games = new HostGames(await api("/rulesets"));
  const [players, invitation] = await Promise.all([
    playersPanel(() => games.refresh()),
    invitationPanel(),
    games.open(),
  ]);
  return [panel("Games", games.element), h("div", { class: "club-panels" }, players, invitation)];
}

async function invitationPanel() {
  const shown = h("div");
  const [{ shared }, first] = await Promise.all([api("/server"), api("/host/invitation")]);
  const draw = (/** @type {import("./types.js").ClubLink} */ link) => render(shown, linkCard("The invitation", link));
  const replace = async () => {
    const words = "Nobody can join by the old one any more. Those who have joined stay.";
    if (await confirmed("Replace the invitation?", words, "Replace it"))
      draw(await api("/host/invitation", { body: {} }));
  };
  draw(first);
  return panel(
    "Invitation",
    mutedText("Anyone who has this link can pick a name and join the club."),
    !shared &&
      h(
        "p",
        { class: "tip" },
        "Only this computer can open it. To let friends in, run ",
        h("code", {}, "hexfleet serve --host 0.0.0.0"),
        ".",
      ),
    shown,
    flexRow(button("Replace the invitation", () => send(replace))),
  );
}
