// Opening a seat link or an invitation. The token is in the URL's fragment, which never reaches a log or another site.

import { dropFragment } from "../lib/address.js";
import { api, isTokenRefused } from "../lib/api.js";
import { actions, button, dialog } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { randomId } from "../lib/drafts.js";
import { myGame, remember, syncSeats, updateMyGame } from "../lib/my-games.js";
import { Problem } from "../lib/problems.js";
import { send } from "../lib/sending.js";

/** @typedef {import("../types.js").Summary} Summary */

const LINK = /^#(seat|invite)=([\w,-]+)/;

export const hasSeatLink = () => LINK.test(location.hash);

/**
 * Find this browser's seats in a game, and take those of the link. Returns a message if that fails, or an
 * invitation that the player has yet to answer.
 * @param {import("./connection.js").Connection} connection
 * @returns {Promise<{refusal?: string, invitation?: {seat: string, code: string}}>}
 */
export async function openSeatLink(connection) {
  const { id } = connection;
  const [, kind, code] = LINK.exec(location.hash) ?? [];
  const game = await connection.summary();
  if (game.parent) {
    connection.parent = game.parent;
    updateMyGame(id, (mine) => (mine.parent = game.parent?.id));
    await syncSeats(game.parent.id);
    return {};
  }
  remember(id);
  await connection.linkReplacer.resume();
  const outcome = kind === "invite" ? await lookAt(id, code) : { refusal: kind ? await takeSeats(game, code) : "" };
  await syncSeats(id);
  if (!outcome.invitation) dropFragment();
  // A player who comes back by the invitation that they took has nothing to be told.
  return kind === "invite" && !outcome.invitation && Object.keys(myGame(id).tokens).length ? {} : outcome;
}

/**
 * @param {Summary} game
 * @param {string} tokens
 */
async function takeSeats({ id, seats }, tokens) {
  let refusal = "";
  for (const token of tokens.split(",").slice(0, seats.length)) {
    const mine = myGame(id);
    if (Object.values(mine.tokens).includes(token)) continue;
    if (Object.values(mine.invited).includes(token)) {
      refusal = "That is the link that you sent to a friend, so it was not opened here.";
      continue;
    }
    try {
      /** @type {Summary & {seat: string}} */
      const { seat, messages } = await api(`/games/${id}/join`, { token, body: {} });
      remember(id, { [seat]: token });
      updateMyGame(id, (game) => {
        // The chat notice that this player has joined should not count as unread.
        if (messages === 1) game.read[seat] = 1;
        if (!seats.find((each) => each.seat === seat)?.joined) game.exposed = [...(game.exposed ?? []), seat];
      });
    } catch (error) {
      if (!isTokenRefused(error)) throw error;
      refusal = "That link gives no seat: it was cut short, or has been replaced. Ask for a new one.";
    }
  }
  return refusal;
}

/**
 * @param {string} id
 * @param {string} code
 * @returns {Promise<{refusal?: string, invitation?: {seat: string, code: string}}>}
 */
async function lookAt(id, code) {
  try {
    const { seat } = await api(`/games/${id}/invitation`, { token: code });
    return { invitation: { seat, code } };
  } catch (error) {
    if (!isTokenRefused(error)) throw error;
  }
  try {
    // This browser may have taken it, and never heard the reply.
    if (myGame(id).accepting) await accept(id, code);
  } catch (error) {
    if (!isTokenRefused(error)) throw error;
  }
  const cure = "If you took it on another device, get your own link there, under Players and links.";
  return { refusal: `This invitation has been taken or replaced. ${cure} If not, ask for a new one.` };
}

/**
 * @param {string} id
 * @param {string} code
 */
async function accept(id, code) {
  updateMyGame(id, (game) => (game.accepting ??= randomId()));
  const { seat, token } = await api(`/games/${id}/invitation`, {
    token: code,
    body: { request_id: myGame(id).accepting },
  });
  remember(id, { [seat]: token });
  await syncSeats(id);
}

/**
 * Nothing is taken without a press, so that anyone may open an invitation to check it. Gives whether it was taken.
 * @param {Summary} game
 * @param {{seat: string, code: string}} invitation
 * @returns {Promise<boolean>}
 */
export function offerSeat({ id, title }, { seat, code }) {
  const mine = myGame(id);
  const sentHere = Object.hasOwn(mine.invited, seat) || mine.invitations[seat] === code;
  const problem = new Problem();
  const take = () =>
    send(async () => {
      await accept(id, code);
      shown.close("taken");
    }, problem);
  const decline = () => shown.close();
  const words = sentHere
    ? `This is the invitation that you made, and it works. Leave it for the friend who will play ${seat}.`
    : `You are invited to play ${seat} in ${title}. Once you take the seat it is yours alone, and this link stops working.`;
  const buttons = sentHere
    ? [button("Take it myself", take), button("Leave it for my friend", decline, { class: "primary", autofocus: true })]
    : [button("Only watch", decline), button(`Take the seat`, take, { class: "primary", autofocus: true })];
  const shown = dialog(`An invitation to play ${seat}`, [h("p", {}, words), problem.element, actions(buttons)]);
  return new Promise((done) =>
    shown.addEventListener("close", () => {
      // A watcher may yet change their mind, by a reload.
      if (sentHere || shown.returnValue) dropFragment();
      done(Boolean(shown.returnValue));
    }),
  );
}
