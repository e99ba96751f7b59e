// What the server sends: the view, the fixed board, and the decisions about energy and orders.

/**
 * @typedef {import("/static/hex/hexes.js").Hex} Hex
 * @typedef {{course?: string[], pilot?: string, mark?: string}} Steering
 * @typedef {{id: string, seat: string, design: string, parent: string, at: Hex, facing: number, speed: number,
 *   reverse: boolean, crippled: boolean, shields: number[], powered: number[], dropped: (number | null)[],
 *   boxes: Record<string, number>, marks: Record<string, number>, bars: Record<string, {until: number, reason: string}>,
 *   mounts: {lost: number | null, marks: Record<string, number>}[], secret: Steering & {target?: string}}} Unit
 * @typedef {{turn: number, impulse: number, clock: number, units: Record<string, Unit>,
 *   links: {holder: string, held: string}[], annexes: Record<string, any>}} World
 * @typedef {[at: Hex, radius: number, label: string]} Ring
 * @typedef {{turn: number, result: object | null, world: World, rings: Ring[], scores: Record<string, number>,
 *   steps: any[]}} View
 *
 * @typedef {{name: string, faction: string, role: string, notes: string, class: string, kind: string,
 *   silhouette: string, sizeClass: number, shields: number[], facts: string[][], bpv: number, armament: string,
 *   groups: {heading: string, boxes: {box: string, label: string, count: number}[]}[],
 *   tracks: {box: string, label: string, values: number[]}[],
 *   weapons: {label: string, type: string, arc: string, spans: number[][]}[]}} Design
 * @typedef {{columns: number, rows: number, seats: string[], point: number, impulses: number[][], scripts: string[],
 *   designs: Record<string, Design>, stakes: Record<string, {words: string, vital?: boolean}>,
 *   lessons: {on: string, title: string, text: string, turn: number, within: number}[],
 *   encounter?: boolean}} Board
 *
 * @typedef {{unit: string, mount: number, target: string, mode?: string}} Shot
 * @typedef {{unit: string, mount: number, shots: number, draw: number, modes: Record<string, (string | null)[]>,
 *   terms?: Record<string, number[]>}} Solution A weapon that is ready, and its targets in each mode.
 * @typedef {{unit: string, do: string, label: string, rule: string, order: number, times?: number, hexes?: boolean,
 *   options?: Record<string, string>, targets?: string[]}} Offer An activity that a unit can be given.
 * @typedef {{unit: string, mode: number, pilots: string[], impulses: number[], hets: number[], tacs: number}} Helm
 * @typedef {{moment: string, next: number, reasons: string[], marks: string[], offers: Offer[], declared: Shot[],
 *   solutions: Solution[], capacitors: Record<string, number>, helms: Helm[],
 *   watch: Record<string, any>, standing: Record<string, any>}} OrdersDecision
 */

export {};
