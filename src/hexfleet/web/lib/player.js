// The club's player who is signed in on this device. `api` sends their token with each request.

const STORED = "hexfleet.player-token";
const SIGNED_OUT = "hexfleet.signed-out";
const AWAITED = "hexfleet.awaited";
const NOTHING = { games: 0, tables: 0 };

/** @type {{id: string, name: string} | null} */
let current = null;
/** @type {{games: number, tables: number}} Kept from page to page, so that the links do not move once it is known. */
let waiting = JSON.parse(sessionStorage.getItem(AWAITED) ?? "null") ?? NOTHING;

export const playerToken = () => localStorage.getItem(STORED) ?? "";

/** Null if nobody is signed in. It is known before any page is shown. */
export const me = () => current;

/** @param {{id: string, name: string} | null} player */
export function setPlayer(player) {
  current = player;
  dispatchEvent(new Event("playerchange"));
}

/** How many games await the player's move, and how many tables their answer or their fleet. */
export const awaited = () => (current ? waiting : NOTHING);

/** @param {typeof waiting} counts */
export function setAwaited(counts) {
  if (counts.games === waiting.games && counts.tables === waiting.tables) return;
  waiting = counts;
  sessionStorage.setItem(AWAITED, JSON.stringify(counts));
  dispatchEvent(new Event("awaitedchange"));
}

/** Whether a player was signed in on this device, and is no more. */
export const wasSignedOut = () => localStorage.getItem(SIGNED_OUT) !== null;

/** @param {string} token */
export function keepPlayerToken(token) {
  localStorage.setItem(STORED, token);
  localStorage.removeItem(SIGNED_OUT);
}

/** @param {string} token Another tab may have signed in since, and its token stays. */
export function dropPlayerToken(token) {
  if (playerToken() !== token) return;
  localStorage.removeItem(STORED);
  localStorage.setItem(SIGNED_OUT, "yes");
  setAwaited(NOTHING);
  setPlayer(null);
}
