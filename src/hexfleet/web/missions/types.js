// What the server says of generated missions and tours. fleets/missions/briefing.py and fleets/tour/view.py explain it.

/**
 * @typedef {{design: string, role: string, summary: string, points: number, look: any}} Design
 * @typedef {Design & {name: string, damage: number, crew: string, marked: boolean, charge: boolean, at: string, facing: number}} BriefedShip
 * @typedef {{seat: string, navy: string, role: string, aim: string, points: number, ships: BriefedShip[]}} BriefedSide
 *
 * @typedef {object} Briefing
 * @property {string} mission
 * @property {string} label
 * @property {string} title
 * @property {string} story
 * @property {string} range
 * @property {string} terrain
 * @property {number} columns
 * @property {number} rows
 * @property {[string, string][]} features
 * @property {BriefedSide[]} sides
 * @property {string[]} victory
 *
 * @typedef {object} MissionsCard
 * @property {Record<string, number>} sizes
 * @property {[number, number]} limits
 * @property {Record<string, string>} missions
 * @property {{id: string, title: string, about: string, designs: Design[]}[]} navies
 * @property {number} tour_points
 * @property {string[]} tour_ladder
 * @property {string[]} tour_rules
 *
 * @typedef {object} TourShip
 * @property {string} name
 * @property {Design} kind
 * @property {string} fate
 * @property {boolean} flagship
 * @property {boolean} prize
 * @property {boolean} in_port
 * @property {number} damage
 * @property {string} lost
 * @property {boolean} crippled
 * @property {string} crew
 * @property {number} experience
 * @property {number | null} next_rank
 * @property {number} battles
 * @property {number} kills
 * @property {string[]} history
 * @property {number | null} repair
 * @property {[number, number] | null} half_repair
 * @property {number | null} sale
 * @property {boolean} unused
 *
 * @typedef {{title: string, risk: string, bot: string, fee: number, advantage: number, odds: string, briefing: Briefing | null}} Offer
 * @typedef {{title: string, label: string, enemy: string, bot: string, game: string, result: "won" | "drawn" | "lost" | "withdrew", earnings: Record<string, number>, news: string[], kills: number, prizes: number, helped: boolean}} FoughtMission
 * @typedef {{summary: string, honour: string, victories: number, defeats: number, kills: number, prizes: number, losses: number, earned: number, best_ship: string, helped: number, own_designs: boolean}} ServiceRecord
 *
 * @typedef {object} TourSummary
 * @property {string} ruleset
 * @property {string} name
 * @property {string} navy
 * @property {string[]} ladder
 * @property {FoughtMission[]} missions
 * @property {{game: string, title: string, bot: string, fee: number} | null} battle
 * @property {string} ending
 * @property {ServiceRecord | null} record
 *
 * @typedef {object} TourDetails
 * @property {number} funds
 * @property {number} defeats
 * @property {number} most_defeats
 * @property {number} most_ships
 * @property {TourShip[]} ships
 * @property {number} repair_all
 * @property {Design[]} for_sale
 * @property {Offer[]} offers
 * @property {string[]} rules
 * @property {string} withdrawal
 *
 * @typedef {TourSummary & TourDetails} Tour
 * @typedef {(look: any, side: number) => SVGElement} Emblem A ship, bow up, within 28 units of the origin.
 */

export {};
