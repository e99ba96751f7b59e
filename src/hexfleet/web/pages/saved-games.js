// The home page's list of my games, and where it is my turn.

import { ApiError, api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { classes, h, render } from "../lib/dom.js";
import { amend, forget, myGame, myGames } from "../lib/my-games.js";
import { list } from "../lib/words.js";
import { markTab } from "../table/notices.js";

/** @typedef {import("../lib/my-games.js").MyGame} MyGame */
/** @typedef {import("../types.js").Summary} Summary */
/** @typedef {{mine: MyGame, game: Summary, call: string}} Row `call` is what awaits the player there, if anything. */

const REFRESH_MILLISECONDS = 20_000;

export async function savedGames() {
  const cards = h("ul", { class: "saved-games" });
  const section = h("section", {}, h("h2", {}, "Your games"), cards);
  /** @type {Row[]} */
  let rows = [];
  const draw = () => {
    const urgency = (/** @type {Row} */ row) => (row.call ? 0 : row.game.finished ? 2 : 1);
    rows.sort((a, b) => urgency(a) - urgency(b));
    render(
      cards,
      rows.map((row) => card(row, () => remove(row))),
    );
    section.hidden = !rows.length;
    const calls = rows.filter(({ call }) => call).length;
    markTab(calls ? `Your turn in ${calls} ${calls > 1 ? "games" : "game"}` : "", "");
  };
  const remove = (/** @type {Row} */ { mine, game }) => {
    const playing = !game.finished && Object.keys(mine.tokens).length;
    if (playing && !confirm(`Give up your seats in ${game.title}? Without a seat link you cannot go on with it.`))
      return;
    forget(game.id);
    rows = rows.filter((row) => row.game.id !== game.id);
    draw();
  };
  const refresh = async () => {
    const known = new Map(rows.map((row) => [row.game.id, row]));
    const found = await Promise.all(myGames().map((mine) => look(mine, known.get(mine.id))));
    rows = found.filter((row) => row !== null);
    draw();
  };
  await refresh();
  setInterval(refresh, REFRESH_MILLISECONDS);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  return section;
}

/**
 * @param {MyGame} mine
 * @param {Row | undefined} known
 * @returns {Promise<Row | null>}
 */
async function look(mine, known) {
  const [seat, token] = Object.entries(mine.tokens)[0] ?? [];
  try {
    /** @type {Summary} */
    const game = await api(`/games/${mine.id}/summary`, { token });
    const turn = game.seats.some(
      ({ seat, bot }) => !bot && game.waiting.includes(seat) && Object.hasOwn(mine.tokens, seat),
    );
    const rematch = token && game.rematch && !mine.rematched;
    return { mine, game, call: turn ? "Your move" : rematch ? "Rematch" : "" };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    // It may be in another database. Its tokens are kept in case that comes back.
    if (error.status !== 401 || !seat) return known ?? null;
    amend(mine.id, (game) => game.tokens[seat] === token && delete game.tokens[seat]);
    return look(myGame(mine.id), known);
  }
}

/**
 * @param {Row} row
 * @param {() => void} remove
 */
function card({ mine, game, call }, remove) {
  const winners = game.result?.winners;
  const state = winners ? (winners.length ? `Won by ${list(winners)}` : "Drawn") : `Waiting for ${list(game.waiting)}`;
  const when = new Date(mine.opened).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return h(
    "li",
    { class: "card" },
    h(
      "a",
      { href: `/games/${game.id}`, "data-key": game.id },
      h("strong", {}, game.title),
      h("small", {}, `${list(Object.keys(mine.tokens)) || "Watching"} · turn ${game.turn} · ${when}`),
    ),
    h("span", { class: classes("badge", call && "hot") }, call || (game.waiting.length > 1 ? "Waiting" : state)),
    button("✕", remove, {
      class: "quiet",
      "aria-label": `Remove ${game.title} from this list`,
      "data-key": `remove ${game.id}`,
    }),
  );
}
