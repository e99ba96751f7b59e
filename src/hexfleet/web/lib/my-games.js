// The games that this browser has seats in. Their tokens live here, and the server can give them back by a cookie.

import { api } from "./api.js";
import { Kept } from "./drafts.js";
import { hostKey, inClub } from "./host-key.js";
import { me } from "./player.js";
import { create, leave } from "./sending.js";

/**
 * @typedef {object} MyGame
 * @property {1 | 2} version
 * @property {string} id
 * @property {Record<string, string>} tokens Of the seats that are played here.
 * @property {Record<string, string>} invited Of the seats that are offered to a friend, to take them back with.
 * @property {Record<string, string>} invitations The open invitations that were made here, to show them again.
 * @property {Record<string, number>} read How many chat messages each seat has seen.
 * @property {Record<string, number>} seen The last frame of each seat's log that the table came to.
 * @property {Record<string, import("../types.js").Incident & {watched?: boolean}>} knockouts What put each seat out.
 * @property {string} dice The dice hash when this browser first saw the game.
 * @property {boolean} together Whether the players have said that they share this screen.
 * @property {string[]} [exposed] The seats that came by a link which its sender can still use.
 * @property {string} [accepting] The id under which this browser takes an invitation.
 * @property {string} [parent] Of a battle: the id of the game under which it is listed, and whose tokens play it.
 * @property {string} [forkOf] The id of the game that this browser played it on from.
 * @property {string} [workshop] Of a trial battle: the address of the invention that it tries.
 * @property {string} [tour] Of a tour's battle: the id of the tour under which it is listed.
 * @property {string} [player] The id of the player under whom the server lists it, so that this browser need not.
 * @property {boolean} [rematched] Whether this browser has joined the rematch.
 * @property {{on: boolean, read: Record<string, number>, open: [string, string, number]}} [guide] How far it has got.
 * @property {number} opened
 */

/** @type {(id: string) => Kept<MyGame>} */
const stored = (id) => new Kept(`game.${id}`, { lasting: true });

/**
 * @param {string} id
 * @returns {MyGame}
 */
export function myGame(id) {
  const blank = { tokens: {}, invited: {}, invitations: {}, read: {}, dice: "", together: false, opened: 0 };
  return { version: 2, id, ...blank, seen: {}, knockouts: {}, ...stored(id).read() };
}

/**
 * @param {string} id
 * @param {(game: MyGame) => unknown} change
 */
export function updateMyGame(id, change) {
  const game = myGame(id);
  change(game);
  stored(id).write(game);
}

/**
 * @param {string} id
 * @param {Record<string, string>} [tokens] Added to those already held.
 */
export function remember(id, tokens = {}) {
  updateMyGame(id, (game) => {
    for (const [seat, token] of Object.entries(tokens)) hold(game, seat, token);
    game.opened = Date.now();
  });
}

/** @type {(game: MyGame, seat: string, token: string) => void} */
function hold(game, seat, token) {
  game.tokens[seat] = token;
  delete game.invited[seat];
  delete game.invitations[seat];
}

/** @param {string} id Have the server remember this browser's seats in a game, and take back any that were cleared. */
export async function syncSeats(id) {
  if (myGame(id).version === 1) await upgrade(id);
  const player = me();
  const own = player && (await takeSeats(id, `/me/games/${id}/seats`, {}));
  updateMyGame(id, (game) => (game.player = own ? player.id : undefined));
  await takeSeats(id, `/browser/games/${id}`, { tokens: Object.values(myGame(id).tokens) });
}

/** @type {(id: string, path: string, body: object) => Promise<boolean>} Gives whether that route had any. */
async function takeSeats(id, path, body) {
  const before = myGame(id);
  /** @type {{tokens: Record<string, string>, invited: Record<string, string>}} */
  const known = await api(path, { body });
  updateMyGame(id, (game) => {
    // What has changed here since the question is newer than the answer.
    const unchanged = (/** @type {[string, string]} */ [seat]) =>
      game.tokens[seat] === before.tokens[seat] && game.invited[seat] === before.invited[seat];
    for (const [seat, token] of Object.entries(known.tokens).filter(unchanged)) hold(game, seat, token);
    for (const [seat, token] of Object.entries(known.invited).filter(unchanged)) {
      game.invited[seat] = token;
      delete game.tokens[seat];
    }
  });
  return Object.keys({ ...known.tokens, ...known.invited }).length > 0;
}

/** @param {string} id In version 1 a seat was passed on by its token, which the sender could keep. */
async function upgrade(id) {
  /** @type {import("../types.js").Summary} */
  const { seats } = await api(`/games/${id}/summary`);
  updateMyGame(id, (game) => {
    const held = seats.filter(({ seat }) => Object.hasOwn(game.tokens, seat));
    const opened = held.filter(({ joined }) => joined).map(({ seat }) => seat);
    // Only the game's maker has a seat whose link nobody has opened. Their opened links are the ones that they sent.
    if (opened.length === held.length) game.exposed = opened;
    else for (const seat of opened) delete game.tokens[seat];
    game.version = 2;
  });
}

/** Bring back the games that were cleared from this browser, and have the server remember the rest. */
export async function syncGames() {
  /** @type {{games: string[]}} */
  const { games } = await api("/browser/games", { body: {} });
  const seated = myGames().flatMap(({ id, tokens }) => (Object.keys(tokens).length ? [id] : []));
  const differing = [...games, ...seated].filter(
    (id) => !(games.includes(id) && seated.includes(id)) && !myGame(id).tour && !myGame(id).player,
  );
  await Promise.allSettled(differing.map(syncSeats));
}

/** @param {string} id Give up this browser's seats in a game, and take it off the list. */
export async function forget(id) {
  await api(`/browser/games/${id}`, { method: "DELETE" }).catch(unlessGone);
  stored(id).drop();
}

/** @param {string} id Remove a game from the server, for everyone. */
export async function deleteGame(id) {
  await api(`/games/${id}`, { method: "DELETE" }).catch(unlessGone);
  stored(id).drop();
}

/** @param {import("./api.js").ApiError} error */
function unlessGone(error) {
  if (error.status !== 404) throw error;
}

const everyGame = () => Kept.lasting("game.").map(({ key }) => myGame(key.slice(key.lastIndexOf(".") + 1)));

/** After signing out. A seat that was played here beside the player's own comes back by the cookie. */
export function forgetPlayersGames() {
  for (const { id, player } of everyGame()) if (player) stored(id).drop();
}

/** Those that are not a player's. The most recently opened come first. */
export function myGames() {
  const games = everyGame().filter(({ parent, tour, player }) => !parent && !tour && !player);
  return games.sort((a, b) => b.opened - a.opened);
}

/**
 * Make a game, keep its tokens and go to its table.
 * @param {object | Blob} body As for POST /games, or a record to import.
 * @param {Partial<MyGame>} [notes] What else this browser keeps about it.
 */
export async function startGame(body, notes = {}) {
  /** @type {{id: string, seats: {seat: string, token: string}[]}} */
  const created = await create(body instanceof Blob ? "/imports" : "/games", body);
  remember(created.id, Object.fromEntries(created.seats.map(({ seat, token }) => [seat, token])));
  updateMyGame(created.id, (game) => Object.assign(game, notes));
  leave(`/games/${created.id}`);
}

/** A guest on a shared server cannot start a game, and goes on by the rematch. */
export const mayStartGames = async () => inClub() || Boolean(hostKey());
