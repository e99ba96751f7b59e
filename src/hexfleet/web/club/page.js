// The club's first page: joining, or else the player's name, devices, notices and library.

import { dropFragment } from "../lib/address.js";
import { api, isTokenRefused } from "../lib/api.js";
import { button, field, flexRow, mutedText, toast } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { isHost } from "../lib/host-key.js";
import { identify } from "../lib/identify.js";
import { me } from "../lib/player.js";
import { Problem } from "../lib/problems.js";
import { leave, send } from "../lib/sending.js";
import { pageFrame } from "../pages/frame.js";
import { playerNotices } from "../table/turn-notices.js";
import { claimOffer } from "./claims.js";
import { devicesPanel } from "./devices.js";
import { joinForm, OTHER_DEVICE, signIn, signOut } from "./join.js";
import { libraryPanels } from "./library.js";
import { panel } from "./parts.js";
import { clubTabs } from "./tabs.js";

const LINK = /^#(invitation|device)=([\w-]+)/;

export async function show() {
  const [, kind, code = ""] = LINK.exec(location.hash) ?? [];
  // Pasting a link into a tab that is at this page already changes only the fragment.
  addEventListener("hashchange", () => LINK.test(location.hash) && location.reload());
  if (kind === "invitation" && me()) dropFragment();
  const content = await (kind === "device" ? deviceOffer(code) : me() ? ownPage() : welcome(code));
  pageFrame("Club", { visitors: false }).append(clubTabs(), h("div", { class: "club" }, content));
}

function goHome() {
  dropFragment();
  leave("/");
}

/** @type {(call: Promise<any>) => Promise<{found?: any, refusal?: string}>} */
const checked = (call) =>
  call.then(
    (found) => ({ found }),
    (error) => (isTokenRefused(error) ? { refusal: error.message } : Promise.reject(error)),
  );

/** @param {string} invitation */
async function welcome(invitation) {
  const { refusal } = invitation ? await checked(api("/players/invitation", { body: { code: invitation } })) : {};
  const { shared } = await api("/server");
  const about =
    "With a name, your games, tours and library follow you to every device, and you can join tables and leagues.";
  return [
    h("h1", {}, invitation && !refusal ? "You are invited to the club" : "The club"),
    h("p", { class: "lead" }, about),
    !shared &&
      h(
        "p",
        { class: "tip" },
        "Only this computer can reach this server, and you need no name to play alone. To let friends in, run ",
        h("code", {}, "hexfleet serve --host 0.0.0.0"),
        ".",
      ),
    refusal && h("p", { class: "problem", role: "alert" }, refusal),
    h(
      "div",
      { class: "club-panels" },
      panel("Pick a name", await joinForm(refusal ? "" : invitation, goHome), mutedText(OTHER_DEVICE)),
      isHost() && (await libraryPanels()),
    ),
  ];
}

/** @param {string} code Nothing is used up without a press, so that a chat program's preview takes nothing. */
async function deviceOffer(code) {
  const { found, refusal } = await checked(api("/devices/check", { body: { code } }));
  const player = me();
  if (refusal) {
    const still = player && h("p", {}, `This device is signed in as ${player.name}.`);
    return [h("h1", {}, "This link signs nobody in"), h("p", { role: "alert" }, refusal), still];
  }
  const heading = h("h1", {}, `Sign in as ${found.name}`);
  if (player?.name === found.name) {
    return [heading, h("p", {}, `This device is signed in as ${found.name} already. Open the link on the other one.`)];
  }
  if (player) {
    const first = () => send(async () => (await signOut()) && location.reload());
    return [heading, h("p", {}, `This device is signed in as ${player.name}.`), button("Sign out first", first)];
  }
  const problem = new Problem();
  const take = () => send(() => signIn("/devices", { code }).then(goHome), problem);
  const then = found.restores ? " Every other device of theirs is signed out." : "";
  return [
    heading,
    h("p", {}, `This device gets the games and the library of ${found.name}, and the link stops working.${then}`),
    problem.element,
    flexRow(button(`I am ${found.name}`, take, { class: "primary" })),
  ];
}

async function ownPage() {
  const heading = h("h1", {}, h("bdi", {}, me()?.name));
  addEventListener("playerchange", () => (me() ? heading.replaceChildren(me()?.name ?? "") : leave("/club")));
  const [{ limits }, offer, devices, notices, library] = await Promise.all([
    api("/me"),
    claimOffer(() => leave("/")),
    devicesPanel(),
    playerNotices(),
    libraryPanels(),
  ]);
  return [
    heading,
    offer,
    h(
      "div",
      { class: "club-panels" },
      h("div", {}, devices, panel("Name and limits", nameForm(), limits && limitWords(limits))),
      panel("Turn notices", notices),
      library,
    ),
  ];
}

function nameForm() {
  const problem = new Problem();
  const name = h("input", { type: "text", required: true, value: me()?.name, autocomplete: "nickname" });
  const save = h("button", { class: "button" }, "Change my name");
  const form = h("form", {}, field("Your name", name), problem.element, flexRow(save));
  const rename = async () => {
    await api("/me/name", { method: "PUT", body: { name: name.value } });
    await identify();
    name.value = me()?.name ?? "";
    toast(`You are now ${name.value}, at every table.`);
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(rename, problem);
  });
  return problem.watch(form);
}

/** @param {Record<string, number>} limits */
const limitWords = ({ running_games, tours, library_items, lab_runs }) =>
  mutedText(
    `You can have ${running_games} games in progress, ${tours} tours, ${library_items} library items and ${lab_runs} lab runs.`,
  );
