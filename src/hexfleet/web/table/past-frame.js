// What the table shows while the player looks back at an earlier frame.

import { actions, button } from "../lib/controls.js";
import { render } from "../lib/dom.js";
import { motionIsOff } from "../lib/motion.js";
import { reviewLink } from "../review/end-report.js";
import { offerPlayFromHere } from "../review/play-from-here.js";

/** @typedef {import("./table.js").GameTable} GameTable */

// How long each frame of a stretch stays on show, where nothing is animated.
const STILL_MILLISECONDS = 700;

/**
 * @param {GameTable} table
 * @param {number} frame
 * @param {number} from The frame that was on show. One step forward from it is animated.
 */
export async function showPastFrame(table, frame, from) {
  const { connection, layout, log, missed, replay, status } = table;
  const [{ playing }, { knockout }] = [replay, missed];
  const atKnockout = !playing && knockout?.last === frame;
  table.closeOrders();
  const skip = playing && actions(button("Skip", () => replay.go(playing.to)));
  render(layout.orders, atKnockout ? missed.knockoutButtons(knockout, status) : skip);
  if (playing || atKnockout) layout.showOrders();
  const [{ view }] = await Promise.all([connection.call(`/frames/${frame}`), log.markOnceLoaded(frame)]);
  const lines = log.frames.find(({ number }) => number === frame)?.lines ?? [];
  const over = status.finished && frame === log.frames.at(-1)?.number;
  const after = over ? status.outcome : `The game ${status.finished ? "went" : "goes"} on without you.`;
  if (atKnockout) layout.prompt("You are out", after);
  else layout.prompt("Replay", lines[0]?.text ?? "Looking back through the game.");
  const stepped = frame === from + 1;
  if (stepped && !motionIsOff()) await table.client?.animate(lines, 0.6);
  table.draw(view, null, frame);
  if (status.finished && !playing && !atKnockout && !view.result) offerPlayFrom(table, frame, view.turn);
  if (playing && stepped && lines.length && motionIsOff()) {
    await new Promise((done) => setTimeout(done, STILL_MILLISECONDS));
  }
}

/**
 * @param {GameTable} table
 * @param {number} frame Of a finished game.
 * @param {number} turn
 */
function offerPlayFrom({ connection, layout, ruleset, status }, frame, turn) {
  const from = { turn, playable: status.seats.map(({ seat }) => seat), seat: connection.seat };
  const offer = () =>
    offerPlayFromHere(status, ruleset.bots, from, { frame }, (body) => connection.call("/fork", body));
  render(
    layout.orders,
    actions(reviewLink(status.id, connection.seat), button("Play from here", offer, { class: "primary" })),
  );
}
