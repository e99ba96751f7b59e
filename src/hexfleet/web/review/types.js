// What the server says of a finished game, from `hexfleet/review/`. This module holds types only.

/**
 * @typedef {number[] | string} Place A hex, or a name that the game's client can `locate`.
 * @typedef {Record<string, number>} Shares By seat.
 * @typedef {{subject: string, text: string, route?: Place[], facing?: number, shots?: Place[][]}} OrderPart
 * @typedef {{seat: string, name: string, fate: string, legs: {entry: number, route: Place[]}[]}} Track
 * @typedef {{entry: number, turn: number, seats: Shares, decisions: Shares, dice: Shares}} ChancePoint
 * @typedef {{start: number, decisions: number, dice: number, result: number}} Account
 *
 * @typedef {object} Report
 * @property {string} ending
 * @property {number} turns
 * @property {number} last
 * @property {string[]} sides
 * @property {import("../table/fates.js").Ship[]} ships
 * @property {Record<string, Record<string, number>>} losses
 * @property {Record<string, Record<string, number[]>>} holdings
 * @property {{turn: number, entry: number, seats: Shares}[]} scores
 * @property {Track[]} tracks
 *
 * @typedef {object} Mistake One of the review's `moments`.
 * @property {string} seat
 * @property {number} entry
 * @property {number} turn
 * @property {number} loss
 * @property {number} noise
 * @property {"inaccuracy" | "mistake" | "blunder"} grade
 * @property {object} played
 * @property {object} better
 * @property {number} played_chance
 * @property {number} better_chance
 * @property {number} futures
 * @property {{subject: string, played: OrderPart | null, better: OrderPart | null}[]} differences
 * @property {string} reason
 * @property {string[]} warnings
 *
 * @typedef {object} Review
 * @property {boolean} done
 * @property {number} progress
 * @property {ChancePoint[]} chances
 * @property {Record<string, Account>} accounts
 * @property {Mistake[]} moments
 * @property {number} decisions
 * @property {number} judged
 * @property {string[]} notes
 *
 * @typedef {object} Attempt
 * @property {"best" | "solved" | "better" | "same" | "worse"} verdict
 * @property {string} text
 * @property {number} chance
 * @property {number} played_chance
 * @property {number} better_chance
 * @property {string} reason
 * @property {OrderPart[]} order
 *
 * @typedef {object} Position
 * @property {number} entry
 * @property {any} view
 * @property {any} decision
 * @property {string[]} playable
 * @property {string | null} mover
 * @property {OrderPart[]} order
 * @property {import("../types.js").LogLine[]} lines
 * @property {import("../types.js").LogTurn[]} turns
 */

export {};
