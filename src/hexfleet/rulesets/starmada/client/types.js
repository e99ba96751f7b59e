// What the server sends. The board is made in tools/board.py.

/**
 * @typedef {import("/static/hex/hexes.js").Hex} Hex
 * @typedef {{id: string, seat: string, at: Hex, facing: number, fate: string, hull: number, engines: number,
 *   shields: number[], crew: number | null, mounts: number[], working: Record<string, number>, lock: string,
 *   aboard: Record<string, number>, cloaked: boolean, last_seen: number | null, hyperspace: number | null,
 *   spent: number[], afflictions: Affliction[], coming: Affliction[]}} Ship
 * @typedef {{name: string, ailment: string, amount: number, until: number}} Affliction
 * @typedef {{id: string, seat: string, at: Hex, kind: string, size: number, marines: number, jammed_until: number,
 *   done: boolean}} Flight
 * @typedef {{turn: number, phase: string, result: object | null, ships: Record<string, Ship>, sunbursts: Hex[],
 *   flights: Record<string, Flight>, points: Record<string, number>, resting: Record<string, number[]>,
 *   automatic_losses: string[], given: {plots?: {ship: string, move?: string}[]} | null}} View
 *
 * @typedef {{name: string, effect: string}} Ability
 * @typedef {{name: string, title: string, seat: string, rating: number, points: number, courier: boolean,
 *   vital: boolean, stakes: string[], hull: number, engines: number, shields: number[], crew: number, track: string[],
 *   batteries: {letter: string, name: string, figures: string, flash: boolean,
 *     abilities: (Ability & {rule: string})[]}[],
 *   mounts: {battery: number, arcs: string, boxes: number, shots: number | null}[],
 *   equipment: (Ability & {id: string, count: number, boxed: boolean})[]}} Sheet A ship as it was built.
 * @typedef {{seats: string[], turns: number, hyperspace: number, ships: Record<string, Sheet>,
 *   ailments: Record<string, string[]>,
 *   craft: Record<string, {name: string, plain_kind: string, size: number, figures: string}>}} Board
 */

export {};
