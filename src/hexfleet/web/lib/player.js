// The club's player who is signed in on this device. `api` sends their token with each request.

const STORED = "hexfleet.player-token";

/** @type {{id: string, name: string} | null} */
let current = null;

export const playerToken = () => localStorage.getItem(STORED) ?? "";

/** Null if nobody is signed in. It is known before any page is shown. */
export const me = () => current;

/** @param {{id: string, name: string} | null} player */
export function setPlayer(player) {
  current = player;
  dispatchEvent(new Event("playerchange"));
}

/** @param {string} token */
export const keepPlayerToken = (token) => localStorage.setItem(STORED, token);

/** @param {string} token Another tab may have signed in since, and its token stays. */
export function dropPlayerToken(token) {
  if (playerToken() !== token) return;
  localStorage.removeItem(STORED);
  setPlayer(null);
}
