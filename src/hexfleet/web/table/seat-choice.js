// Which of this browser's seats should be at the screen.

/** @typedef {Pick<import("./table.js").GameTable, "connection" | "missed" | "status">} Table */

/**
 * The seat that needs the screen, if any does. That is a seat that has not seen its knockout, or else the current seat
 * if it has a decision, or else another that has one.
 * @param {Table} table
 */
export function seatToPlay({ connection, missed, status }) {
  if (missed.knockout && !missed.knockout.watched) return connection.seat;
  const unseenKnockout = missed.unseenKnockout(status);
  if (unseenKnockout) return unseenKnockout;
  const mine = connection.inPerson(status).filter((seat) => status.waiting.includes(seat));
  return mine.find((seat) => seat === connection.seat) ?? mine[0];
}

/**
 * The seat to show even if none needs the screen. It is null for a spectator.
 * @param {Table} table
 */
export function bestSeat(table) {
  const { connection, status } = table;
  const mine = connection.inPerson(status);
  const standing = status.seats.find(({ seat, eliminated }) => mine.includes(seat) && !eliminated);
  return seatToPlay(table) ?? standing?.seat ?? mine[0] ?? Object.keys(connection.tokens)[0] ?? null;
}
