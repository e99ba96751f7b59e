// The two ways to stop playing a seat: handing it to a bot, and conceding.

import { seatLabel } from "../lib/words.js";
import { confirmed } from "./dialogs.js";
import { WITHDRAWAL } from "./tour-battle.js";

/**
 * @param {import("./connection.js").Connection} connection
 * @param {string} seat
 * @param {string | null} bot With null, the player takes the seat back.
 */
export const handToBot = (connection, seat, bot) =>
  connection.call(`/seats/${encodeURIComponent(seat)}/bot`, { bot }, { method: "PUT", seat });

/**
 * @param {import("./connection.js").Connection} connection
 * @param {import("../types.js").Summary} game
 * @param {string} seat
 */
export async function concede(connection, game, seat) {
  if (game.tour) {
    if (!(await confirmed("Withdraw the squadron?", WITHDRAWAL, "Withdraw"))) return false;
    await connection.call("/concede", {}, { seat });
    return true;
  }
  const others = game.seats.filter((each) => each.seat !== seat && !each.conceded && !each.eliminated && !each.referee);
  const then =
    others.length > 1
      ? "The others play on, and a bot takes your forces. You can no longer win."
      : `The victory goes to ${others[0] ? seatLabel(others[0]) : "the other seat"}.`;
  const counts = game.league ? " It is a loss in the league." : "";
  const [title, words, label] = game.seats.some((each) => each.seat === seat && each.referee)
    ? [`Step down as ${seat}?`, "The players go on, and nobody can correct the game any more.", "Step down"]
    : [`Concede as ${seat}?`, then + counts, "Concede the game"];
  if (!(await confirmed(title, `${words} It cannot be undone.`, label))) return false;
  await connection.call("/concede", {}, { seat });
  return true;
}
