// The new-game page: who sits where, and under which options.

import { api, rulesetCard, rulesetModule } from "../lib/api.js";
import { selectField } from "../lib/controls.js";
import { classes, h, render } from "../lib/dom.js";
import { Kept } from "../lib/drafts.js";
import { startGame } from "../lib/my-games.js";
import { me } from "../lib/player.js";
import { Problem } from "../lib/problems.js";
import { send } from "../lib/sending.js";
import { titled } from "../lib/words.js";
import { clockChoice } from "./clock-choice.js";
import { pageFrame } from "./frame.js";
import { GameChoice } from "./game-choice.js";
import { editAddress, withAFriend } from "./scenario-cards.js";

/** @param {string[]} path */
export async function show(path) {
  const ruleset = await rulesetCard(path[0]);
  /** @type {import("./scenario-cards.js").Card} */
  const scenario = await api(`/scenarios/${path.map(encodeURIComponent).join("/")}`);
  const module = await rulesetModule(ruleset.id);
  const choice = await new GameChoice(scenario, (part) => Kept.forVisit(part)).open(module);

  const draft = Kept.forVisit("players");
  /** @type {string[]} Each seat's bot, or "" for a person. */
  const players = draft.read() ?? scenario.seats.map((_, n) => (n > (withAFriend() ? 1 : 0) ? "captain" : ""));
  const who = { "": "A person", ...Object.fromEntries(ruleset.bots.map((bot) => [bot, `${titled(bot)} bot`])) };
  const clock = clockChoice(Kept.forVisit("clock"));
  const problem = new Problem();
  const own = path[1] === "saved";
  const edit = h("a", { class: "button", href: editAddress(scenario.id) }, own ? "Edit" : "Open in the builder");
  const post = me() && h("a", { class: "button", href: `/tables/new?scenario=${scenario.id}` }, "Find an opponent");
  const start = h("button", { class: "button primary" }, "Start the game");

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const bots = Object.fromEntries(scenario.seats.flatMap((seat, n) => (players[n] ? [[seat, players[n]]] : [])));
    send(async () => startGame({ ...(await choice.checkedBody()), ...clock.body(), bots }), problem);
  }

  const ladder = h("dl", { class: "bot-notes" });
  const drawLadder = () =>
    render(
      ladder,
      Object.entries(ruleset.bot_notes).map(([bot, note]) =>
        h("div", { class: classes(players.includes(bot) && "chosen") }, h("dt", {}, titled(bot)), h("dd", {}, note)),
      ),
    );
  drawLadder();
  const seats = scenario.seats.map((seat, n) =>
    selectField(h("b", {}, module.seatBadge?.(seat), seat), who, players[n] ?? "captain", (bot) => {
      draft.write(Object.assign(players, { [n]: bot }));
      drawLadder();
    }),
  );
  pageFrame(`New game: ${scenario.title}`, { ruleset }).append(
    h("h1", {}, scenario.title),
    h("p", { class: "lead" }, scenario.summary),
    problem.watch(
      h(
        "form",
        { class: "new-game", onsubmit: submit },
        h(
          "div",
          {},
          h(
            "section",
            { class: "card" },
            h("h2", {}, "Seats"),
            seats,
            ladder,
            h(
              "small",
              {},
              "Several people can share this screen. Once the game starts, you can also send a friend a seat.",
            ),
          ),
          clock.element,
          choice.setUp && h("section", { class: "card" }, choice.setUp.element),
          choice.summary,
        ),
        h("section", { class: "card" }, h("h2", {}, "Options"), choice.houseRules, choice.options),
        h("div", { class: "actions" }, problem.element, edit, post, start),
      ),
    ),
  );
}
