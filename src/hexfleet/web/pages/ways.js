// The home page's ways to play. A wide screen shows each as a card, and a phone as a tile that opens its choices.

import { beaten } from "../lib/beaten.js";
import { button, dialog, labelledGroup, mutedText } from "../lib/controls.js";
import { h, svg } from "../lib/dom.js";
import { inClub } from "../lib/host-key.js";
import { send } from "../lib/sending.js";
import { counted, titled } from "../lib/words.js";
import { nextRival, startLesson, startQuickBattle } from "./quick-starts.js";
import { WITH_A_FRIEND } from "./scenario-cards.js";

/** @typedef {import("../types.js").RulesetCard} RulesetCard */
/**
 * @typedef {object} Choice
 * @property {string} name
 * @property {string | (() => Promise<unknown>)} go An address, or what starts a game at once.
 * @property {string} [label] Its whole name, where `name` does not say enough away from its heading.
 * @property {string} [note] A few more words, shown where there is room.
 *
 * @typedef {{title: string, icon: keyof typeof ICONS, about: string, choices: Choice[]}} Way
 */

// Outlines in a square of 24.
const ICONS = {
  learn: "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  battle: "M12 5a7 7 0 1 0 .01 0M12 2v6m0 8v6M2 12h6m8 0h6",
  tour: "M5 21V3m0 1h14l-3.5 4.5L19 13H5",
  campaign:
    "M5 15a2.5 2.5 0 1 0 .01 0M10 3a2.5 2.5 0 1 0 .01 0M19 12a2.5 2.5 0 1 0 .01 0M6 15l3-7m3-.5 5 5m-9.5 4.5 9-2",
  friend: "M9 4a3.5 3.5 0 1 0 .01 0M2 20c0-8 14-8 14 0M16 5c4 0 4 6 0 6m2 3.5c3 1 4 3 4 5.5",
  workshop: "M12 2.5l8.2 4.75v9.5L12 21.5l-8.2-4.75v-9.5zM12 8.5a3.5 3.5 0 1 0 .01 0",
};

/** @type {(rulesets: RulesetCard[]) => Way} */
export const learning = (rulesets) => ({
  title: "Learn",
  icon: "learn",
  about: inClub() ? "Play a first game against a gentle bot, with advice at each step." : "Read the rules of a game.",
  choices: rulesets.map((each) => ({
    name: each.title,
    note: each.summary,
    go: inClub() && each.scenarios.length > 0 ? () => startLesson(each) : `/manual/${each.id}`,
  })),
});

/** @type {(rulesets: RulesetCard[]) => Way[]} Those that the installed games offer. */
export function ways(rulesets) {
  const fleets = rulesets.filter(({ has_missions }) => has_missions);
  const all = [quickBattles(fleets), tours(fleets), campaigns(rulesets), friends(), workshops(rulesets)];
  return all.filter(({ choices }) => choices.length > 0);
}

/** @type {(rulesets: RulesetCard[]) => Way} */
function quickBattles(rulesets) {
  /** @type {Choice[]} A visitor cannot start one, and can look at it. */
  const choices = rulesets.map((each) => ({
    name: each.title,
    label: `Quick battle: ${each.title}`,
    ...(inClub()
      ? { go: () => startQuickBattle(each), note: `Starts at once, against the ${nextRival(each)} bot.` }
      : { go: `/generate/${each.id}` }),
  }));
  const own = rulesets.slice(0, inClub() ? 1 : 0).map(({ id }) => ({
    name: "Set one up…",
    note: "Choose the size, the mission and the opponent.",
    go: `/generate/${id}`,
  }));
  return {
    title: "Quick battle",
    icon: "battle",
    about: "A small, fair fight against a bot.",
    choices: [...choices, ...own],
  };
}

/** @type {(rulesets: RulesetCard[]) => Way} */
const tours = (rulesets) => ({
  title: "Tour",
  icon: "tour",
  about: "Lead one squadron through a war.",
  choices: rulesets.map(({ id, title }) => ({
    name: title,
    label: `Go on tour: ${title}`,
    note: beaten().tours[id] && `Tour completed: ${beaten().tours[id][0]}`,
    go: `/tour/${id}`,
  })),
});

/** @type {(rulesets: RulesetCard[]) => Way} */
const campaigns = (rulesets) => ({
  title: "Campaign",
  icon: "campaign",
  about: "Rule an empire, and fight its battles.",
  choices: rulesets
    .flatMap(({ is_campaign, scenarios }) => (is_campaign ? scenarios : []))
    .map(({ id, title, summary, seats }) => ({
      name: title,
      note: `${titled(counted(seats.length, "seat"))}. ${summary}`,
      go: `/new/${id}`,
    })),
});

/** @returns {Way} */
const friends = () => ({
  title: "Friends",
  icon: "friend",
  about: "At one screen, or a move a day by link.",
  choices: inClub()
    ? [
        { name: "Invite a friend", note: "Start a game, and send them a seat.", go: `/scenarios${WITH_A_FRIEND}` },
        { name: "Find an opponent", note: "Join an open table at this club, or post your own.", go: "/tables" },
        { name: "Join a league", note: "Play a season against the club's players.", go: "/leagues" },
      ]
    : [{ name: "Join this club", note: "It takes an invitation from the host.", go: "/club" }],
});

/** @type {(rulesets: RulesetCard[]) => Way} */
function workshops(rulesets) {
  const note = "Invent an ability or a weapon, and learn what it should cost.";
  const rules = rulesets.some(({ has_workshop }) => has_workshop)
    ? [{ name: "Invent a rule", note, go: "/workshop" }]
    : [];
  const shipyards = rulesets.flatMap(({ id, title, pages }) =>
    pages
      .filter((page) => page.id === "shipyard")
      .map(({ summary }) => ({ name: title, label: `Shipyard: ${title}`, note: summary, go: `/tools/${id}/shipyard` })),
  );
  const about = "Open a game's shipyard, or invent a rule.";
  return { title: "Workshop", icon: "workshop", about, choices: [...shipyards, ...rules] };
}

/** @param {Way} way */
const icon = (way) =>
  svg(
    "svg",
    { class: `way-icon ${way.icon}`, viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: ICONS[way.icon] }),
  );

/** @type {(way: Way, noted: boolean) => HTMLElement} Where the notes are not shown, they are tooltips. */
function choiceList({ choices }, noted) {
  const rows = choices.map(({ name, label, note, go }) => {
    const words = h("span", {}, noted ? [h("b", {}, label ?? name), h("small", {}, note)] : name);
    const look = noted ? {} : { "aria-label": label, title: note };
    return typeof go === "string"
      ? h("a", { class: "button", href: go, ...look }, words)
      : button(words, () => send(go), { class: "at-once", ...look });
  });
  return h("div", { class: "way-choices" }, rows);
}

/** @param {Way[]} offered */
export function wayCards(offered) {
  const cards = offered.map((way) =>
    h(
      "article",
      { class: "card way-card" },
      h("h3", {}, icon(way), way.title),
      h("p", {}, way.about),
      choiceList(way, false),
    ),
  );
  return h("div", { class: "ways" }, h("header", {}, h("h2", {}, "Ways to play")), h("div", {}, cards));
}

/** @param {Way[]} offered */
export function wayTiles(offered) {
  const open = (/** @type {Way} */ way) => dialog(way.title, [mutedText(way.about), choiceList(way, true)]);
  const tiles = offered.map((way) => button([icon(way), way.title], () => open(way), { "aria-haspopup": "dialog" }));
  return labelledGroup("Ways to play", "way-tiles", tiles);
}
