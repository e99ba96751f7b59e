// Starting a finished game's rematch, or joining it.

import { question } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { myGame, remember, updateMyGame } from "../lib/my-games.js";
import { leave } from "../lib/sending.js";
import { list } from "../lib/words.js";

/**
 * @param {import("./connection.js").Connection} connection
 * @param {import("../types.js").Summary} game
 */
export async function offerRematch(connection, { rated, league }) {
  const words = "The same scenario, rules and players, with new dice. The others join from this game's page.";
  const friendly = (rated || league) && h("p", {}, "A rematch is never rated, and counts in no league.");
  const answer = await question("Rematch", [h("p", {}, words), friendly], {
    "Change seats": "",
    "Keep our seats": "primary",
  });
  if (answer) await joinRematch(connection, { swap: answer === "Change seats" });
}

/**
 * @param {import("./connection.js").Connection} connection
 * @param {{swap?: boolean, survivors?: boolean}} [wanted] What the player asked for, if they were asked.
 */
export async function joinRematch(connection, wanted) {
  const { swap = false, survivors = false } = wanted ?? {};
  /** @type {{id: string, seat: string, swapped: boolean, survivors: boolean}[]} */
  const links = [];
  for (const seat of Object.keys(connection.tokens)) {
    const link = await connection.call("/rematch", { swap, survivors }, { seat });
    remember(link.id, { [link.seat]: link.token });
    if (myGame(connection.id).exposed?.includes(seat)) updateMyGame(link.id, (game) => (game.exposed = [link.seat]));
    links.push({ ...link, swapped: link.seat !== seat });
  }
  updateMyGame(connection.id, (game) => (game.rematched = true));
  const [{ id, swapped, survivors: damaged }] = links;
  if (wanted && (swap !== swapped || survivors !== damaged)) {
    const ships = survivors === damaged ? "" : damaged ? " and the survivors" : " and fresh ships";
    const how = (swapped ? "the seats changed round" : "the same seats") + ships;
    const words = `Another player started it first, with ${how}. You play ${list(links.map(({ seat }) => seat))}.`;
    if (!(await question("The rematch has started", h("p", {}, words), { "Go to the rematch": "primary" }))) return;
  }
  leave(`/games/${id}`);
}
