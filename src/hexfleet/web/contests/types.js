// What the server says of tables, leagues and ratings: see server/contests/views.py and league_views.py.

/** @typedef {{id: string, name: string, rating: number | null, provisional: boolean}} Person */
/** @typedef {{design?: string, ship?: Record<string, any>, count?: number}} Pick */

/**
 * @typedef {object} Terms
 * @property {string} ruleset
 * @property {string} scenario
 * @property {string} title
 * @property {{move_seconds: number, on_timeout: "bot" | "handover" | "forfeit"} | null} clock
 * @property {number | null} points
 * @property {boolean} house_rules
 * @property {boolean} standard
 * @property {boolean} rated
 * @property {string} unrated
 */

/**
 * @typedef {object} Limits
 * @property {number} points
 * @property {string[]} allowed
 * @property {Record<string, any>[]} designs
 * @property {boolean} own_designs
 * @property {boolean} one_navy
 * @property {number} most_ships
 * @property {number} most_of_a_design
 */

/**
 * @typedef {object} Briefing
 * @property {string} summary
 * @property {import("../editors/rules/differences.js").Difference[]} rules
 * @property {{name: string, words: string, chart: string[][]}[]} inventions
 * @property {{name: string, points: number, summary: string}[]} designs
 * @property {import("../pages/game-choice.js").Force[]} forces
 * @property {string[]} victory
 */

/** @typedef {{seat: string, player: Person | null, bot: string | null, challenged: Person | null, fleet_in: boolean}} Chair */

/**
 * @typedef {Terms & {id: string, state: "open" | "fleets" | "started" | "closed", seats: Chair[], owner: Person | null,
 *   league: string | null, note: string, private: boolean, game: string | null, closed: string, seat: string | null,
 *   awaits: "" | "answer" | "fleet"}} Table
 */

/**
 * @typedef {Table & {briefing: Briefing, fleets: Limits | null, fleet: Pick[] | null, problem: string,
 *   revealed: import("../pages/game-choice.js").Force[]}} TableDetail
 */

/**
 * @typedef {{name: string, navy: string, role: string, summary: string, points: number, fault: string,
 *   warnings: string[], pick: Pick}} ShipOffer
 */

/**
 * @typedef {Terms & {id: string, name: string, organiser: Person, state: "entries" | "playing" | "finished",
 *   format: "round-robin" | "swiss", swap_sides: boolean, round_seconds: number, entered: number, most_players: number,
 *   round: number, total_rounds: number, deadline: number | null, playing: boolean, winners: string[]}} League
 */

/**
 * @typedef {object} Fixture
 * @property {[string, string]} players
 * @property {string | null} game
 * @property {[number, number] | null} points
 * @property {"played" | "deadline" | "withdrawal" | "void" | "ruling" | null} ending
 * @property {string[]} helped
 * @property {string | null} table
 * @property {number[] | null} waited
 * @property {string[]} awaited
 */

/** @typedef {{number: number, deadline: number, bye: string | null, games: Fixture[]}} Round */

/**
 * @typedef {League & {seats: string[], players: (Person & {left: string | null})[], standings: Record<string, any>[],
 *   tie_breaks: string[], rounds: Round[], briefing: Briefing, fleets: Limits | null, now: number}} LeagueDetail
 */

/**
 * @typedef {{ruleset: string, player: string, name: string, place: number, rating: number, deviation: number,
 *   provisional: boolean, won: number, drawn: number, lost: number}} Rating
 */

/**
 * @typedef {{seat: string, player: string | null, name: string | null, bot: string | null, outcome: string,
 *   forfeited: boolean, rating: [number, number] | null}} Side
 */

/**
 * @typedef {{game: string, ruleset: string, title: string, league: string | null, at: number, sides: Side[],
 *   rated: boolean, unrated: string}} Result
 */

export {};
