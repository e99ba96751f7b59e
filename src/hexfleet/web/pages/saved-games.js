// The home page's list of the games that this browser remembers, and where it is my turn.

import { ApiError, api } from "../lib/api.js";
import { noteGame } from "../lib/beaten.js";
import { Countdown } from "../lib/clock.js";
import { question } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { isHost } from "../lib/host-key.js";
import { deleteGame, forget, myGame, myGames, syncGames, updateMyGame } from "../lib/my-games.js";
import { holdsTour } from "../lib/my-tours.js";
import { me } from "../lib/player.js";
import { Latest } from "../lib/replies.js";
import { gameTitles } from "../lib/rulesets.js";
import { send } from "../lib/sending.js";
import { allLost, counted, list, named, nextGame } from "../lib/words.js";
import { openBattles } from "../table/battles.js";
import { markTab } from "../table/turn-notices.js";
import { gameRow } from "./game-row.js";
import { ShortList } from "./short-list.js";

/** @typedef {import("../lib/my-games.js").MyGame} MyGame */
/** @typedef {import("../types.js").Summary} Summary */
/**
 * @typedef {{mine: MyGame, game: Summary, news: string, countdown: Countdown, own: string[]}} Row `news` is what
 *   awaits the player there, if anything. `countdown` may be of a battle of the game's, and `own` are their seats in it.
 */

const REFRESH_MILLISECONDS = 20_000;
const IN_A_BATTLE = "Your move in a battle";

/** @param {(unfinished: import("./continue.js").Unfinished[]) => void} tell It is told of each change. */
export async function savedGames(tell) {
  const [section, short, titles] = [h("section"), new ShortList(), await gameTitles()];
  /** @type {Row[]} */
  let rows = [];
  const draw = () => {
    const urgency = (/** @type {Row} */ row) => (row.news ? 0 : row.game.finished ? 2 : 1);
    rows.sort((a, b) => urgency(a) - urgency(b) || ownDeadline(a) - ownDeadline(b));
    const cards = short.cut(rows).map((row) => card(row, titles.get(row.game.ruleset), () => send(() => remove(row))));
    render(
      section,
      h("h2", {}, me() ? "Also in this browser" : "Your games"),
      h("ul", { class: "saved-games" }, cards),
      short.toggle(rows, "games", draw),
    );
    section.hidden = !rows.length;
    tell(rows.filter(({ game, mine }) => !game.finished && Object.keys(mine.tokens).length).map(unfinished));
    const moves = rows.filter(({ news }) => news === "Your move" || news === IN_A_BATTLE).length;
    if (!me()) markTab(moves ? `Your turn in ${counted(moves, "game")}` : (rows[0]?.news ?? ""), "");
  };
  const latest = new Latest();
  const remove = async (/** @type {Row} */ row) => {
    if (!(await removeGame(row))) return;
    latest.drop();
    rows = rows.filter(({ game }) => game.id !== row.game.id);
    draw();
  };
  const refresh = () => {
    const known = new Map(rows.map((row) => [row.game.id, row]));
    return latest.ask(
      () => Promise.all(myGames().map((mine) => fetchRow(mine, known.get(mine.id)))),
      (found) => {
        rows = found.filter((row) => row !== null);
        draw();
      },
    );
  };
  await syncGames();
  await refresh();
  setInterval(refresh, REFRESH_MILLISECONDS);
  setInterval(() => !document.hidden && rows.some(({ countdown }) => countdown.running().length) && draw(), 1000);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  return section;
}

/** @type {(row: Row) => import("./continue.js").Unfinished} */
const unfinished = ({ game, mine, news }) => ({
  title: game.title,
  about: [news, game.turn ? `Turn ${game.turn}` : "Set-up"].filter(Boolean).join(" · "),
  href: `/games/${game.id}`,
  opened: mine.opened,
  ready: news === "Your move" || news === IN_A_BATTLE,
});

/** @param {Row} row Gives whether it is now off the list. */
async function removeGame({ mine, game }) {
  const seats = list(Object.keys(mine.tokens));
  const [hide, erase] = ["Take it off my list", "Delete it for everyone"];
  const words = [
    seats && !game.finished
      ? `If you take it off your list, this browser gives up ${seats}. You will need your own link to go on with it.`
      : "If you take it off your list, it stays on the server, and its link still works.",
    isHost() && "If you delete it, it goes for every player, and cannot be brought back.",
  ].map((text) => text && h("p", {}, text));
  const answers = { ...(isHost() && { [erase]: "danger" }), [hide]: "", Cancel: "" };
  const answer = await question(`Remove ${game.title}?`, words, answers);
  if (answer === erase) await deleteGame(game.id);
  if (answer === hide) await forget(game.id);
  return answer === erase || answer === hide;
}

/**
 * @param {MyGame} mine
 * @param {Row | undefined} known
 * @returns {Promise<Row | null>}
 */
async function fetchRow(mine, known) {
  const [seat, token] = Object.entries(mine.tokens)[0] ?? [];
  try {
    /** @type {Summary} */
    const game = await api(`/games/${mine.id}/summary`, { token });
    noteGame(game);
    // A tour's battle is reached through the tour, by whoever holds that.
    if (game.tour && holdsTour(game.tour)) {
      updateMyGame(mine.id, (held) => (held.tour = game.tour ?? undefined));
      return null;
    }
    const turn = game.seats.some(
      ({ seat, bot }) => !bot && game.waiting.includes(seat) && Object.hasOwn(mine.tokens, seat),
    );
    const countdown = new Countdown(game);
    const [battle] = (await openBattles(game))
      .filter(({ your_move }) => your_move)
      .sort((a, b) => soonest(a.clock, [a.seat ?? ""]) - soonest(b.clock, [b.seat ?? ""]));
    if (battle) return { mine, game, news: IN_A_BATTLE, countdown: new Countdown(battle), own: [battle.seat ?? ""] };
    const rematch = token && game.rematch && !mine.rematched;
    const unseen = knockedOut(mine, game).some(
      (seat) => Object.hasOwn(mine.seen, seat) && !mine.knockouts[seat]?.watched,
    );
    const news = turn ? "Your move" : unseen ? "Knocked out" : rematch ? nextGame(game) : "";
    return { mine, game, news, countdown, own: Object.keys(mine.tokens) };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    // It may be in another database. Its tokens are kept in case that comes back.
    if (error.status === 404) return null;
    if (error.status !== 401 || !seat) return known ?? null;
    updateMyGame(mine.id, (game) => game.tokens[seat] === token && delete game.tokens[seat]);
    return fetchRow(myGame(mine.id), known);
  }
}

/** @type {(clock: Summary["clock"], seats: string[]) => number} The first of these seats' deadlines. */
const soonest = (clock, seats) =>
  Math.min(Number.MAX_SAFE_INTEGER, ...seats.map((seat) => clock?.seats[seat]?.deadline ?? Infinity));

/** @param {Row} row */
const ownDeadline = ({ countdown, own }) => soonest(countdown.clock, own);

/** @param {Row} row Not in the card's link, whose name a screen reader would say again at each change. */
function clockLine({ mine, game: { clock, finished }, countdown, own }) {
  const held = Object.keys(mine.tokens).flatMap((seat) => clock?.seats[seat] ?? []);
  const late = held.some(({ missed, forfeited }) => forfeited || (missed && !finished));
  if (!(late || clock?.paused || countdown.running().length)) return null;
  const times = countdown.draw((seat) => own.includes(seat));
  const word = `Your time ran out${clock?.on_timeout === "bot" ? " on your last move" : ""}.`;
  return h("div", { class: "clocks" }, h("div", {}, times, late && h("span", {}, word)));
}

/** @type {(mine: MyGame, game: Summary) => string[]} This browser's seats that are knocked out. */
const knockedOut = ({ tokens }, { seats }) =>
  seats.filter((each) => each.eliminated && !each.conceded && Object.hasOwn(tokens, each.seat)).map(({ seat }) => seat);

/**
 * @param {Row} row
 * @param {string | undefined} ruleset The title of the game that it is played in.
 * @param {() => void} remove
 */
function card(row, ruleset, remove) {
  const { mine, game, news } = row;
  const [winners, held, out] = [game.result?.winners, Object.keys(mine.tokens), knockedOut(mine, game)];
  const awaited = game.waiting.length ? named(game, game.waiting) : "a battle";
  const waiting = game.waiting.length > 1 ? "Waiting" : `Waiting for ${awaited}`;
  const going = held.length && out.length === held.length ? "Knocked out" : waiting;
  const state = winners
    ? winners.length
      ? `Won by ${named(game, winners)}`
      : allLost(game)
        ? "Lost by all"
        : "Drawn"
    : going;
  const seats = list(held.map((seat) => (out.includes(seat) ? `${seat} (out)` : seat)));
  const when = mine.opened && lastOpened(new Date(mine.opened)).replaceAll(" ", "\u00a0");
  const about = [seats || "Watching", game.turn ? `turn ${game.turn}` : "set-up", when].filter(Boolean);
  const shown = { lines: [ruleset ?? game.ruleset, about.join(" · ")], badge: news || state, hot: Boolean(news) };
  return gameRow(game, { ...shown, removal: { verb: "Remove", act: remove } }, clockLine(row));
}

/** @param {Date} date The time if it was today, and else the day. */
function lastOpened(date) {
  const today = new Date();
  if (date.toDateString() === today.toDateString()) return date.toLocaleTimeString(undefined, { timeStyle: "short" });
  const year = date.getFullYear() === today.getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(undefined, { year, month: "short", day: "numeric" });
}
