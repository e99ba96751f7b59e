// What the club's routes give. This module holds types only. Times are the server's, in seconds since 1970.

/**
 * @typedef {{code: string, url: string, qr: string, expires: number | null}} ClubLink
 * @typedef {{seat: string, player: string | null, bot: string | null, own: boolean, out: boolean, invited: boolean}} ListedSeat
 * @typedef {{seat: string, since: number | null, deadline: number | null, reminded: number | null, in_battle: boolean}} Awaited
 *
 * @typedef {object} ListedGame From `server/play/game_lists.py`.
 * @property {string} id
 * @property {string} ruleset
 * @property {string} title
 * @property {number} turn
 * @property {ListedSeat[]} seats
 * @property {Awaited[]} awaited
 * @property {boolean} your_move
 * @property {boolean} finished
 * @property {string} outcome
 * @property {"won" | "lost" | "drawn" | null} result
 * @property {number | null} moved
 * @property {boolean} tour
 * @property {string | null} league
 * @property {boolean} removable
 *
 * @typedef {{games: ListedGame[], next: string | null, now: number}} GamePage
 */

export {};
