// Making the seats, tours and marks that this browser remembers the player's own.

import { api } from "../lib/api.js";
import { claimMarks, hasUnclaimedMarks } from "../lib/beaten.js";
import { bullets, button, question } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { Kept } from "../lib/drafts.js";
import { myGames, syncGames, syncSeats } from "../lib/my-games.js";
import { myTours } from "../lib/my-tours.js";
import { me } from "../lib/player.js";
import { send } from "../lib/sending.js";
import { counted, list } from "../lib/words.js";

// The server takes this many games, and as many tours, in one request.
const BATCH = 100;

/** @param {() => unknown} claimed Gives nothing if the browser remembers nothing more. */
export async function claimOffer(claimed) {
  /** @type {Kept<string[]>} The ids that the player has declined, or that could not be claimed. */
  const passed = new Kept(`unclaimed.${me()?.id}`, { lasting: true, quiet: true });
  const skipped = new Set(passed.read());
  await syncGames();
  const games = myGames().filter(({ id, tokens }) => Object.keys(tokens).length && !skipped.has(id));
  const tours = (await myTours()).filter(({ id, player }) => !player && !skipped.has(id));
  const marks = hasUnclaimedMarks() && !skipped.has("marks");
  if (!games.length && !tours.length && !marks) return null;

  async function claim() {
    /** @type {Record<string, string>} */
    const refused = {};
    for (let first = 0; first < Math.max(games.length, tours.length); first += BATCH) {
      const seats = games.slice(first, first + BATCH).map(({ id, tokens }) => [id, Object.values(tokens)]);
      const keys = tours.slice(first, first + BATCH).map(({ id, token }) => [id, token]);
      const done = await api("/me/claims", {
        body: { games: Object.fromEntries(seats), tours: Object.fromEntries(keys) },
      });
      for (const id of done.games) await syncSeats(id);
      Object.assign(refused, done.refused);
    }
    if (marks) await claimMarks();
    passed.write([...skipped, ...Object.keys(refused)]);
    const reasons = [...new Set(Object.values(refused))];
    if (reasons.length) await question("Some could not be claimed", bullets(reasons), { "Go on": "primary" });
    await claimed();
  }

  function decline() {
    passed.write([...skipped, ...[...games, ...tours].map(({ id }) => id), "marks"]);
    offer.remove();
  }

  const things = [
    games.length > 0 && `seats in ${counted(games.length, "game")}`,
    tours.length > 0 && counted(tours.length, "tour"),
    marks && "marks for what was beaten here",
  ].filter((each) => each !== false);
  /** @type {HTMLElement} */
  const offer = h(
    "div",
    { class: "tip row claim" },
    h("span", {}, `This browser remembers ${list(things)}. Make them yours, to have them on every device.`),
    button("Make them mine", () => send(claim), { class: "primary small" }),
    button("Not mine", decline, { class: "small" }),
  );
  return offer;
}
