// The home page's list of a player's games, which the server keeps.

import { api } from "../lib/api.js";
import { button, flexRow } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { deleteGame, myGame } from "../lib/my-games.js";
import { awaited } from "../lib/player.js";
import { Latest } from "../lib/replies.js";
import { send } from "../lib/sending.js";
import { onReturn } from "../lib/tab-return.js";
import { list, titled } from "../lib/words.js";
import { gameRow } from "../pages/game-row.js";
import { ShortList } from "../pages/short-list.js";
import { confirmed } from "../table/dialogs.js";
import { lookForNews } from "./news.js";
import { day, holder, roughly } from "./parts.js";

/** @typedef {import("./types.js").ListedGame} ListedGame */
/** @typedef {import("./types.js").GamePage} GamePage */
/** @typedef {import("../contests/types.js").League} League */

const REFRESH_MILLISECONDS = 20_000;
// This many finished games are shown before the player asks for more.
const FIRST_FINISHED = 3;

/** @param {(unfinished: import("../pages/continue.js").Unfinished[]) => void} tell It is told of each change. */
export async function playersGames(tell) {
  const section = h("section", { "aria-label": "Your games" });
  const [latest, short] = [new Latest(), new ShortList()];
  let finishedWanted = FIRST_FINISHED;
  /** @type {League[]} */
  let leagues = [];

  async function fetchPages() {
    /** @type {GamePage} */
    const all = await api("/me/games");
    while (all.next && all.games.filter(({ finished }) => finished).length < finishedWanted) {
      const { games, next } = await api(`/me/games?after=${all.next}`);
      Object.assign(all, { games: [...all.games, ...games], next });
    }
    if (all.games.some(({ league, finished }) => league && !finished)) ({ leagues } = await api("/me/leagues"));
    return all;
  }

  /** @param {GamePage} page */
  function draw({ games, next, now }) {
    const [going, over] = [games.filter(({ finished }) => !finished), games.filter(({ finished }) => finished)];
    const more = () => {
      finishedWanted += 10;
      short.whole = true;
      return send(refresh);
    };
    const listed = [...going, ...over.slice(0, finishedWanted)];
    const cards = short.cut(listed).map((game) => card(game, now, leagues, () => remove(game)));
    const older = cards.length === listed.length && (next || over.length > finishedWanted);
    const none = ["You have no game yet. Start one here, or ", h("a", { href: "/tables" }, "join an open table"), "."];
    render(
      section,
      h("h2", {}, "Your games"),
      cards.length ? h("ul", { class: "saved-games players-games" }, cards) : h("p", { class: "muted" }, none),
      older && flexRow(button("More finished games", more, { class: "small" })),
      short.toggle(listed, "games", () => draw({ games, next, now })),
    );
    if (going.filter(({ your_move }) => your_move).length !== awaited().games) lookForNews();
    // A move with a deadline comes before the game that was last opened.
    tell(
      going.map((game) => ({
        title: game.title,
        about: company(game),
        href: `/games/${game.id}`,
        opened: game.your_move && game.awaited.some(({ deadline }) => deadline) ? now * 1000 : myGame(game.id).opened,
        ready: game.your_move,
      })),
    );
  }

  const refresh = () => latest.ask(fetchPages, draw);
  /** @param {ListedGame} game */
  const remove = ({ id, title }) =>
    send(async () => {
      const words = "It goes from the server, with its log, and cannot be brought back.";
      if (await confirmed(`Delete ${title}?`, words, "Delete the game")) await deleteGame(id).then(refresh);
    });
  await refresh();
  const quietly = () => refresh().catch(() => {});
  setInterval(quietly, REFRESH_MILLISECONDS);
  onReturn(quietly);
  for (const news of ["clubnews", "awaitedchange"]) addEventListener(news, quietly);
  return section;
}

/** @param {ListedGame} game */
function company({ seats, turn, finished }) {
  const [own, others] = [seats.filter((each) => each.own), seats.filter((each) => !each.own)];
  const played = own.length
    ? list(own.map(({ seat, out }) => (out && !finished ? `${seat} (out)` : seat)))
    : "Watching";
  const rivals = list([...new Set(others.map(holder))]);
  return [played, rivals && `with ${rivals}`, turn ? `turn ${turn}` : "set-up"].filter(Boolean).join(" · ");
}

/** @param {ListedGame} game */
function state({ finished, result, your_move, awaited, seats }) {
  if (finished) return result ? titled(result) : "Over";
  const own = seats.filter((each) => each.own);
  if (your_move) return awaited.some(({ in_battle }) => in_battle) ? "Your move in a battle" : "Your move";
  if (own.length && own.every(({ out }) => out)) return "Out";
  if (own.length && own.every(({ bot }) => bot)) return "A bot plays for you";
  const names = seats.filter(({ seat }) => awaited.some((each) => each.seat === seat));
  if (names.length === 1) return names[0].invited ? "Invitation sent" : `Waiting for ${holder(names[0])}`;
  return "Waiting";
}

/** @type {(game: ListedGame, now: number) => string} */
function timing({ finished, awaited, seats, moved, outcome }, now) {
  if (finished) return [moved && day(moved), outcome].filter(Boolean).join(" · ");
  const wait = awaited.find(({ seat }) => seats.some((each) => each.own && each.seat === seat));
  const { since, deadline, reminded } = wait ?? awaited[0] ?? {};
  const left = deadline && `${wait ? "You have" : "They have"} ${roughly(deadline - now)} left`;
  const waited = since && now - since >= 60 && `It has waited ${roughly(now - since)}${wait ? " for you" : ""}`;
  return [left || waited, wait && reminded && "The host has reminded you"].filter(Boolean).join(" · ");
}

/** @type {(game: ListedGame, now: number, leagues: League[]) => string} */
function round({ league, finished }, now, leagues) {
  const found = finished ? undefined : leagues.find(({ id }) => id === league);
  if (!found?.deadline) return league ? "A league game" : "";
  return `${found.name}: round ${found.round} ends in ${roughly(found.deadline - now)}`;
}

/** @type {(game: ListedGame, now: number, leagues: League[], remove: () => unknown) => HTMLElement} */
function card(game, now, leagues, remove) {
  const lines = [company(game), round(game, now, leagues), timing(game, now)].filter(Boolean);
  return gameRow(game, {
    lines,
    badge: state(game),
    hot: game.your_move,
    removal: game.removable && { verb: "Delete", act: remove },
  });
}
