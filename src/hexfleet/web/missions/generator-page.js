// The battle generator's page. The address holds every choice, so a reload keeps them and a link passes them on.

import { replaceAddress } from "../lib/address.js";
import { api, download, rulesetCard } from "../lib/api.js";
import { button, chips, field, selectField } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { startGame } from "../lib/my-games.js";
import { Problem } from "../lib/problems.js";
import { Latest } from "../lib/replies.js";
import { send } from "../lib/sending.js";
import { titled } from "../lib/words.js";
import { pageFrame } from "../pages/frame.js";
import { randomSeed } from "../pages/quick-starts.js";
import { copyable } from "../table/copy-box.js";
import { loadArt, missionMap } from "./art.js";
import { conditions, fleetList, victoryTerms } from "./briefing.js";
import { gameLinks } from "./game-links.js";

/** @typedef {import("./types.js").Briefing} Briefing */

const TYPING_MILLISECONDS = 200;

/** The date in UTC, as a number, so that it is the same seed for everyone. */
const todaysSeed = () => new Date().toISOString().slice(0, 10).replaceAll("-", "");

/** @param {string[]} path */
export async function show([id]) {
  /** @type {import("./types.js").MissionsCard} */
  const card = await api(`/rulesets/${encodeURIComponent(id)}/missions`);
  const ruleset = await rulesetCard(id);
  const [emblem, games] = await Promise.all([loadArt(ruleset.id), gameLinks("generate", ruleset.id)]);
  const query = new URLSearchParams(location.search);
  const bot = query.get("bot") ?? "";
  const choice = {
    points: query.get("points") ?? String(card.sizes.medium),
    seed: query.get("seed") ?? String(randomSeed()),
    mission: Object.hasOwn(card.missions, query.get("mission") ?? "") ? String(query.get("mission")) : "",
    bot: [...ruleset.bots, "person"].includes(bot) ? bot : "captain",
    side: query.get("side") === "2" ? "2" : "1",
  };
  /** @type {{scenario: object, briefing: Briefing} | null} Null while the choices make no battle. */
  let battle = null;
  const [form, preview] = [h("div", { class: "card generator-form" }), h("div", { class: "generated" })];
  const [problem, latest] = [new Problem(), new Latest({ delay: TYPING_MILLISECONDS })];

  /** @param {Partial<typeof choice>} changes */
  function choose(changes) {
    Object.assign(choice, changes);
    const address = new URL(location.href);
    address.search = String(new URLSearchParams(Object.entries(choice).filter(([, value]) => value)));
    replaceAddress(address);
    draw();
    return ["points", "seed", "mission"].some((key) => key in changes) ? generate() : undefined;
  }

  function generate() {
    /** @param {Error | string} error */
    const refuse = (error) => {
      battle = null;
      problem.show(error);
      draw();
    };
    const wrong = Object.entries({ size: choice.points, seed: choice.seed }).find(([, n]) => !/^-?\d{1,15}$/.test(n));
    if (wrong) {
      latest.drop();
      return refuse(`The ${wrong[0]} must be a whole number, of at most 15 digits.`);
    }
    const body = { points: Number(choice.points), seed: Number(choice.seed), mission: choice.mission || null };
    const use = (/** @type {typeof battle} */ made) => {
      battle = made;
      problem.clear();
      draw();
    };
    return latest.ask(() => api(`/rulesets/${ruleset.id}/generate`, { body }), use, refuse);
  }

  /** @param {(made: NonNullable<typeof battle>) => unknown} use It is given the battle of the latest choices. */
  const withBattle = (use) => () =>
    send(async () => {
      await latest.settled();
      if (battle) await use(battle);
    });
  const start = withBattle(({ scenario, briefing }) => {
    const enemy = briefing.sides[choice.side === "1" ? 1 : 0].seat;
    return startGame({ scenario, bots: choice.bot === "person" ? {} : { [enemy]: choice.bot } });
  });
  const save = withBattle(({ scenario }) => download("/builder/export", { body: { draft: scenario } }));

  /** @type {(key: "points" | "seed") => HTMLElement} */
  const number = (key) =>
    h("input", {
      ...{ type: "text", inputmode: "numeric", autocomplete: "off", class: "short", value: choice[key] },
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => choose({ [key]: target.value.trim() }),
    });

  function draw() {
    const sizes = Object.entries(card.sizes).map(
      ([name, points]) => /** @type {[string, string]} */ ([String(points), titled(name)]),
    );
    const bots = Object.fromEntries(ruleset.bots.map((name) => [name, `${titled(name)} bot`]));
    render(
      form,
      chips("Size", sizes, choice.points, (points) => choose({ points })),
      field("Points a side", number("points")),
      selectField("Mission", { "": "Any", ...card.missions }, choice.mission, (mission) => choose({ mission })),
      selectField("Opponent", { ...bots, person: "A person" }, choice.bot, (bot) => choose({ bot }), {
        help: ruleset.bot_notes[choice.bot],
      }),
      field("Seed", number("seed"), "The same size and seed give anyone the same battle."),
      h(
        "div",
        { class: "row" },
        button("Another battle", () => choose({ seed: String(randomSeed()) })),
        button("Today's battle", () => choose({ seed: todaysSeed(), points: String(card.sizes.medium), mission: "" })),
      ),
      problem.element,
    );
    render(preview, battle && briefingCard(battle.briefing));
  }

  /** @param {Briefing} briefing */
  function briefingCard(briefing) {
    const sides = briefing.sides.map(({ seat, navy, aim, points, ships }, n) => {
      const own = choice.side === String(n + 1);
      const take = button(own ? "Your side" : "Take this side", () => choose({ side: String(n + 1) }), {
        ...{ class: "small", "aria-pressed": own, "data-key": `side ${n}` },
      });
      return h(
        "section",
        { class: `briefed-side side-${n}`, "aria-label": seat },
        h(
          "header",
          {},
          h("h3", {}, seat, h("small", {}, `${navy} · ${points} points`)),
          choice.bot !== "person" && take,
        ),
        h("p", {}, aim),
        fleetList(emblem, ships, n),
      );
    });
    return h(
      "article",
      { class: "card briefing" },
      h("h2", {}, briefing.title),
      h("div", { class: "row" }, conditions(briefing)),
      h("p", {}, briefing.story),
      missionMap(emblem, briefing),
      h("div", { class: "briefed-sides" }, sides),
      h(
        "small",
        {},
        "The sides are matched by how well their ships fight in this mission, so their points may differ. The match is an estimate, and some battles favour one side.",
      ),
      victoryTerms(briefing),
      h("details", {}, h("summary", {}, "Send this battle to a friend"), copyable("Its link", location.href)),
      h("div", { class: "actions" }, button("Save as a file", save), button("Fight", start, { class: "primary" })),
    );
  }

  pageFrame("Quick battle", { ruleset }).append(
    h("h1", {}, "Quick battle"),
    games,
    h("div", { class: "generator" }, form, preview),
  );
  await choose({ seed: choice.seed });
}
