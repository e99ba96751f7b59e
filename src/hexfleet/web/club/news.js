// Telling a player, on whatever page they are, that a game has started or that something awaits them.

import { api } from "../lib/api.js";
import { toast } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { myGame } from "../lib/my-games.js";
import { me, setAwaited } from "../lib/player.js";
import { onReturn } from "../lib/tab-return.js";
import { counted, list } from "../lib/words.js";
import { markTab, tellDesktop } from "../table/turn-notices.js";
import { holder } from "./parts.js";

/** @typedef {{key: string, text: string, href: string}} Item `key` stays the same for as long as it is the same news. */

const POLL_MILLISECONDS = 15_000;
const MARK = /^● .*? · /;

/** @type {Set<string> | undefined} What was there when the page opened, or has been told since. */
let known;
let [mark, asking, again] = ["", false, false];

const atGame = () => /^\/games\/[^/]+\/?$/.test(location.pathname);

export function watchNews() {
  setInterval(lookForNews, POLL_MILLISECONDS);
  onReturn(lookForNews);
  lookForNews();
}

/** For a page that has seen a change, and may have set its title again. */
export async function lookForNews() {
  markTitle();
  again = asking;
  if (asking || !me()) return;
  asking = true;
  try {
    const [{ games }, { tables }] = await Promise.all([api("/me/games"), api("/me/tables")]);
    take(games, tables);
  } catch (error) {
    // The page itself says so if the server is away or this device is signed out.
    if (/** @type {Error} */ (error).name !== "ApiError") throw error;
  } finally {
    asking = false;
  }
  if (again) await lookForNews();
}

/** A game's own tab is marked for that game alone. */
function markTitle() {
  if (atGame() || !known) return;
  markTab(mark, document.title.replace(MARK, "").replace(/( · )?Hexfleet$/, ""));
}

/**
 * @param {import("./types.js").ListedGame[]} games
 * @param {import("../contests/types.js").Table[]} tables
 */
function take(games, tables) {
  const [moves, asks] = [games.filter(({ your_move }) => your_move), tables.filter(({ awaits }) => awaits)];
  const items = [...games.flatMap(started), ...asks.map(asked)];
  const fresh = known ? items.filter(({ key, href }) => !known?.has(key) && href !== location.pathname) : [];
  known = new Set([...(known ?? []), ...items.map(({ key }) => key)]);
  const wanted = asks.some(({ awaits }) => awaits === "answer") ? "You are challenged" : "Choose your fleet";
  mark = [moves.length && `Your turn in ${counted(moves.length, "game")}`, asks.length && wanted]
    .filter(Boolean)
    .join(", ");
  markTitle();
  setAwaited({ games: moves.length, tables: asks.length });
  if (!fresh.length) return;
  const [{ key, text, href }] = fresh;
  toast(`${text} `, "news").append(h("a", { href }, "Open it"));
  tellDesktop(text, key, href);
  dispatchEvent(new Event("clubnews"));
}

/** @type {(game: import("./types.js").ListedGame) => Item[]} One that this browser has opened is no news. */
function started({ id, title, seats, finished }) {
  const rivals = seats.filter(({ own, player }) => player && !own).map(holder);
  if (finished || !rivals.length || myGame(id).opened) return [];
  return [{ key: id, text: `${title} has started, with ${list([...new Set(rivals)])}.`, href: `/games/${id}` }];
}

/** @type {(table: import("../contests/types.js").Table) => Item} */
const asked = ({ id, title, awaits, owner }) => ({
  key: `${id} ${awaits}`,
  text: awaits === "answer" ? `${owner?.name} challenges you to ${title}.` : `Choose your fleet for ${title}.`,
  href: `/tables/${id}`,
});
