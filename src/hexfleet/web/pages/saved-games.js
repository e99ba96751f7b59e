// The home page's list of my games, and where it is my turn.

import { ApiError, api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { classes, h } from "../lib/dom.js";
import { forget, myGames } from "../lib/my-games.js";
import { list } from "../lib/words.js";

export async function savedGames() {
  const saved = (await Promise.all(myGames().map(savedGame))).filter((row) => row !== null);
  return saved.length ? h("section", {}, h("h2", {}, "Your games"), h("ul", { class: "saved-games" }, saved)) : "";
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
