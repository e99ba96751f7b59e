// The home page: games to go on with, and games to start.

import { ApiError, api, rulesetModule } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { classes, h } from "../lib/dom.js";
import { forget, myGames, startGame } from "../lib/my-games.js";
import { list } from "../lib/words.js";
import { pageFrame } from "./frame.js";

export async function show() {
  /** @type {import("../types.js").RulesetCard[]} */
  const rulesets = await api("/rulesets");
  const saved = (await Promise.all(myGames().map(savedGame))).filter((row) => row !== null);
  const picker = h("input", { type: "file", accept: ".json,application/json", hidden: true, "aria-label": "Record" });
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (file) await startGame(file).finally(() => (picker.value = ""));
  });
  pageFrame("").append(
    h(
      "div",
      { class: "hero" },
      h("h1", {}, "Tabletop space wargames, with the rules enforced"),
      h("p", {}, "Play against bots or friends, with exact odds and no bookkeeping. Every move is saved."),
      button("Import a game", () => picker.click()),
      picker,
    ),
    saved.length ? h("section", {}, h("h2", {}, "Your games"), h("ul", { class: "saved-games" }, saved)) : "",
    ...rulesets.map(rulesetPanel),
  );
}

/** @param {import("../lib/my-games.js").MyGame} mine */
async function savedGame({ id, tokens, opened }) {
  /** @type {import("../types.js").Status} */
  let game;
  try {
    game = await api(`/games/${id}`);
  } catch (error) {
    // It may be in another database. Its tokens are kept in case that comes back.
    if (error instanceof ApiError) return null;
    throw error;
  }
  const myTurn = game.waiting.some((seat) => seat in tokens);
  const winners = game.result?.winners;
  const over = winners && (winners.length ? `Won by ${list(winners)}` : "Drawn");
  const when = new Date(opened).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const row = h(
    "li",
    { class: "card" },
    h(
      "a",
      { href: `/games/${id}` },
      h("strong", {}, game.title),
      h("small", {}, `${list(Object.keys(tokens)) || "Watching"} · turn ${game.turn} · ${when}`),
    ),
    h("span", { class: classes("badge", myTurn && "hot") }, over ?? (myTurn ? "Your move" : "Waiting")),
  );
  const remove = () => {
    if (
      !game.finished &&
      !confirm(`Give up your seats in ${game.title}? Without a seat link you cannot go on with it.`)
    )
      return;
    forget(id);
    row.remove();
  };
  row.append(button("✕", remove, { class: "quiet", "aria-label": `Remove ${game.title} from this list` }));
  return row;
}

/** @param {import("../types.js").RulesetCard} ruleset */
function rulesetPanel(ruleset) {
  const art = h("div", { class: "art", "aria-hidden": true });
  // The picture needs the game's whole client, so the page does not wait for it.
  rulesetModule(ruleset.id).then(
    (module) => art.append(module.art?.() ?? ""),
    () => {},
  );
  /** @type {(href: string, title: string, tag: string, summary: string) => HTMLElement} */
  const card = (href, title, tag, summary) =>
    h("a", { class: "card", href }, h("h3", {}, title), h("span", { class: "badge" }, tag), h("p", {}, summary));
  return h(
    "section",
    { class: "ruleset" },
    h(
      "header",
      {},
      h(
        "div",
        {},
        h("h2", {}, ruleset.title),
        h("p", {}, ruleset.summary),
        h("p", {}, h("a", { href: `/manual/${ruleset.id}` }, `Read the rules of ${ruleset.title}`)),
        h("small", {}, ruleset.credit),
      ),
      art,
    ),
    h(
      "div",
      { class: "cards" },
      ruleset.scenarios.map((s) => card(`/new/${s.id}`, s.title, `${s.seats.length} seats`, s.summary)),
      ruleset.pages.map((page) => card(`/tools/${ruleset.id}/${page.id}`, page.title, "Tool", page.summary)),
    ),
  );
}
