// The contract between the shared table and a ruleset's client. This module holds types only.
//
// A ruleset's `client/main.js` exports `mount(table)`, and may export `setUp(scenario)`, `art()` and `guide(board)`.
// Its `client/style.css` is loaded with it.
// A page of its own is `client/PAGE/page.js`, exporting `mount(main)`.

/**
 * @typedef {object} RulesetModule
 * @property {(table: Table) => GameClient | Promise<GameClient>} mount
 * @property {(scenario: ScenarioCard, draft: Draft) => SetUp | null | Promise<SetUp | null>} [setUp] Its part of
 *   the new-game page. What it writes to `draft` can be read again after a reload or Back, and each write has the page
 *   preview the game again.
 * @property {(scenario: ScenarioCard, draft: Draft) => Promise<SetUp | null>} [fleetSetUp] The same for a user's own
 *   scenario, of which only the fleets can be changed there.
 * @property {Sounds} [sounds]
 * @property {() => SVGElement} [art] A picture for the home page, about three times as wide as it is high.
 * @property {(seat: string) => Element | null} [seatBadge] A small mark shown beside a seat's name.
 * @property {(board: any) => {lessons: Lesson[], unasked?: boolean}} [guide] The guided start. It opens by itself in
 *   the ruleset's first scenario, and in any other if `unasked`.
 *
 * @typedef {object} Lesson Shown the first time that it fits. Of several that fit, the last is shown.
 * @property {string} title
 * @property {(moment: Moment) => boolean} when Asked only when there is a decision.
 * @property {(string | {text: string, at: string})[]} steps A sentence or two each. `**Label**` rings the button with
 *   that label, and `at` rings whatever that CSS selector finds.
 * @property {boolean} [parting] Told at the end of the game, if it never came up.
 *
 * @typedef {{read: () => any, write: (choices: any) => unknown}} Draft It reads as null until it is written.
 *
 * @typedef {object} SetUp
 * @property {HTMLElement} element
 * @property {() => object | Promise<object>} extras Passed to `Ruleset.customise`.
 * @property {(rules: Record<string, unknown>) => unknown} [underRules] Called at first, and at each change, with the rule
 *   values that the page would start the game with.
 *
 * @typedef {object} Table What the shell gives a ruleset.
 * @property {any} board From `Ruleset.board`.
 * @property {Seat[]} seats
 * @property {import("./lib/stage.js").Stage} stage The board's surface, with pan and zoom.
 * @property {HTMLElement} overlay Lies over the board, and does not pan.
 * @property {HTMLElement} orders For the controls of the decision. The shell empties it before each.
 * @property {HTMLElement} sheet For the record sheet.
 * @property {(text: string, rule?: string, detail?: string) => void} prompt Say what to do, in one instruction of about
 *   80 characters at most. The shell adds who must do it, and folds `detail` beneath it.
 * @property {(action: object | null | Promise<object | null | undefined>) => Promise<boolean>} act Answer the decision. The
 *   order is checked first, and the player confirms any warnings. A refusal is shown, gives false, and draws nothing
 *   again, so that a half-made order is kept. Call it straight from the press: if the order is not ready yet, pass a
 *   promise of it, and of null to send nothing.
 * @property {(action: object | null) => void} preview Call it whenever the order changes, with what the main button
 *   would send, or null if there is nothing yet. The engine's refusal or warnings are shown under that button.
 * @property {(draft: unknown) => void} keep Keep the half-made order, as any JSON data, until the decision passes.
 * @property {() => any} kept What was last kept for this seat and decision, or null. It outlasts a reload, a look at
 *   the replay, and an undo that asks the same decision again.
 * @property {(name: string, args?: object) => Promise<any>} query One of `Ruleset.queries`. Rejects with an ApiError.
 *   While the server is away it waits, and asks again.
 * @property {() => Promise<any>} suggestion The captain's action, for filling in defaults.
 * @property {(rule: string) => void} showRule
 * @property {() => void} showSheet Bring the sheet to the front, where that would not hide the orders. The log
 *   comes back with the next move.
 *
 * @typedef {object} GameClient What a ruleset gives the shell.
 * @property {(moment: Moment) => void} draw Called when the view or the decision changes, and in replay.
 * @property {(lines: LogLine[], pace: number, played?: Played) => Promise<void>} animate Play one action's events on
 *   the board as it was last drawn. Multiply each duration by `pace`. Use `tween` or `pause`, so that the player can
 *   skip it.
 * @property {(action: any) => void} suggest Show the captain's action, filled in and ready to confirm.
 * @property {(place: string) => {x: number, y: number} | undefined} [locate] Where a named place is on the stage, for
 *   the tracks and arrows of a review. A game on hexes needs none.
 * @property {(target: Target | null) => boolean | void} [point] Light what the player points at in the log, in place of
 *   whatever was lit, or nothing for null. It stays lit through a redraw. Return false if it is not on the board now.
 *
 * @typedef {object} Target What a name in the log stands for. It has one of these.
 * @property {string} [unit] A ship, craft or seeker, by the id that the game's events and view give it.
 * @property {[number, number]} [hex] As in the game's events and view.
 * @property {string} [place] A system, by its name.
 *
 * @typedef {(event: any) => void} Played Call it once an event has been seen, and the log shows the lines up to that
 *   one. The rest appear when the animation ends.
 *
 * @typedef {object} Sounds A ruleset's `sounds`. Without it, the ruleset's fighting is silent.
 * @property {(event: any) => import("./lib/synth.js").Cue[]} of What an event sounds like when it is not animated.
 * @property {boolean} [secret] Whether a seat may hear of fighting that another does not know of. It is then silent
 *   when several people share the screen.
 *
 * @typedef {object} Moment
 * @property {any} view
 * @property {any} decision With its `type` and `id`. Null when this seat has none, and when the moment is past.
 * @property {string | null} seat
 * @property {boolean} live False in replay and between animations.
 * @property {LogLine[]} recent The last lines of the log up to this moment.
 * @property {AbortSignal} signal Aborted when the moment is over. Give it to a `Latest` or a `Queue`.
 */

/**
 * @typedef {{sides: number, value: number, success?: boolean, note?: string}} ShownDie
 * @typedef {{label: string, dice: ShownDie[]}} DiceGroup
 * @typedef {Target & {start: number, end: number, seat?: string}} Mention A name in a text, by code points.
 * @typedef {{text: string, names?: Mention[]}} Words
 * @typedef {Words & {rule: string, event: any, dice?: DiceGroup[], heading?: boolean}} LogLine
 * @typedef {[frame: number, line: number]} LogPosition
 * @typedef {{lines: LogPosition[], weight?: string, summary?: Words, detail?: Words, when?: string}} LogItem
 * @typedef {{start: LogPosition, title: Words | null, headline: Words, items: LogItem[]}} LogTurn
 * @typedef {{frames: Frame[], turns: LogTurn[]}} LogPage
 * @typedef {{number: number, stamp: string, lines: LogLine[]}} Frame
 * @typedef {{first: number, last: number, text: string, final: boolean}} Incident
 * @typedef {{id: string, title: string, level: number, html: string}} Section
 *
 * @typedef {object} Seat
 * @property {string} seat
 * @property {string | null} bot
 * @property {boolean} linked
 * @property {boolean} joined
 * @property {boolean} invited
 * @property {boolean} conceded
 * @property {boolean} forfeited Whether it was its clock or its league that conceded for it.
 * @property {boolean} eliminated
 * @property {boolean} referee
 * @property {string | null} player The name of the club's player who holds it.
 *
 * @typedef {object} Clock From `server/play/clock_status.py`. Times are the server's, in seconds since 1970.
 * @property {number} move_seconds
 * @property {"bot" | "forfeit" | "handover"} on_timeout
 * @property {number} reminder_seconds
 * @property {"players" | "abandoned" | null} paused
 * @property {Record<string, {deadline: number | null, missed: number, forfeited: boolean}>} seats
 * @property {number} now
 *
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} ruleset
 * @property {string} scenario
 * @property {string} title
 * @property {Seat[]} seats
 * @property {string | null} seat
 * @property {number} turn
 * @property {string[]} waiting
 * @property {boolean} finished
 * @property {{winners: string[], ending: string} | null} result
 * @property {string} outcome
 * @property {number} messages
 * @property {string | null} rematch
 * @property {boolean} rematch_of_survivors
 * @property {Clock | null} clock
 * @property {{id: string, title: string, seats: Record<string, string>, forfeited: string[]} | null} parent
 * @property {number} battles
 * @property {string | null} tour
 * @property {string | null} league
 * @property {boolean} rated
 * @property {string | null} beaten
 * @property {boolean} removable Whether the player who holds the caller's seat may delete it.
 * @property {{entry: number, turn: number} | null} fork Set if it was played on from a point in another game.
 *
 * @typedef {{hash: string, key: string | null, earlier: number, earlier_hashes: string[], earlier_known: boolean}} Dice
 * @typedef {Summary & {view: any, decision: any, can_undo: boolean, dice: Dice}} Status
 * @typedef {{shared: boolean, public_url: string | null, local_urls: string[], webhook_hosts: string[]}} ServerCard
 *
 * @typedef {object} Rule
 * @property {string} key
 * @property {any} value
 * @property {string} provenance
 * @property {string} [source]
 * @property {string} [option]
 * @property {string} [help]
 * @property {Record<string, string>} [choices]
 * @property {number} [min]
 * @property {number} [max]
 * @property {string} [refusal] Of a price: why the lab cannot vary it.
 * @property {number} [span] Of a head start: how far the lab varies it at first.
 *
 * @typedef {{id: string, title: string, summary: string, seats: string[], options: Rule[], sets: string[]}} ScenarioCard
 *
 * @typedef {object} RulesetCard
 * @property {string} id
 * @property {string} title
 * @property {string} summary
 * @property {string} credit
 * @property {boolean} has_secrets
 * @property {string[]} bots From the weakest up.
 * @property {Record<string, string>} bot_notes What each is like.
 * @property {boolean} has_missions
 * @property {boolean} is_campaign
 * @property {boolean} has_workshop Whether rules can be invented for it.
 * @property {{id: string, title: string, summary: string}[]} pages
 * @property {ScenarioCard[]} scenarios
 */

export {};
