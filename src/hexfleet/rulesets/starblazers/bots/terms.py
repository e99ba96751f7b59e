"""What the terms of victory, the clock and morale make each ship worth, and which ships they keep out of the fight."""

from typing import NamedTuple

from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import Ship, World

# What it is worth, in points, to win outright by taking a vital ship.
VITAL = 300
# A protected ship keeps away with less than this share of its side's points, or with this share of its hull lost.
MINOR, HURT = 0.25, 0.3
# The last turns, in which a battle is likely to go to points.
ENDGAME = 4
# A fleet that is so many times as strong as its enemy hunts it down, whatever the score.
OVERWHELMING = 1.7
# One that is no stronger than this, and safely ahead, keeps out of a fight.
EVEN = 1.3


def needs_protecting(kit: Kit, ship: Ship) -> bool:
    """Whether it can run, and more hangs on it than it is worth as a warship. One to be delivered has its orders."""
    stake = kit.terms.stakes[ship.id]
    dear = stake.vital or stake.prize + stake.keep > stake.worth
    return dear and kit.design(ship.id).kind == "ship" and not stake.deliver


def _points_matter(kit: Kit, turn: int) -> bool:
    """A battle may end by morale, which takes no account of prizes. A convoy's ends on points when it is over."""
    terms = kit.terms
    return bool(terms.convoy or terms.goal or terms.turns - turn < ENDGAME)


def bounty(kit: Kit, turn: int, ship: Ship) -> int:
    """What a ship is worth as a target, on top of its points."""
    stake = kit.terms.stakes[ship.id]
    if not needs_protecting(kit, ship):
        return stake.prize + stake.keep + stake.deliver + VITAL * stake.vital
    # A fleet that chases a great prize is outfought before it can count it. A vital ship ends the battle at once.
    return min(stake.prize + stake.keep, stake.worth) * _points_matter(kit, turn) + 3 * VITAL * stake.vital


def clinchers(kit: Kit, world: World) -> set[str]:
    """The ships whose loss would give their enemy the winning score, and the lead."""
    if not (goal := kit.terms.goal):
        return set()
    score, found = kit.terms.scores(world), set()
    for ship in world.afloat():
        stake = kit.terms.stakes[ship.id]
        if score[kit.terms.enemy(ship.seat)] + stake.worth + stake.prize >= max(goal, score[ship.seat] + 1):
            found.add(ship.id)
    return found


def morale_stakes(kit: Kit, world: World) -> dict[str, float]:
    """The share of its whole fleet's worth that each ship's loss puts at risk, by forcing a test or by spoiling one."""
    terms, found = kit.terms, dict[str, float]()
    swing = {name: abs(row["modifier"]) / 100 for name, row in kit.charts["morale_modifiers"].rows.items()}
    for seat in kit.seats if terms.morale_tests else ():
        whole, lost = sum(stake.worth for stake in terms.ships_of(seat)), terms.percent_lost(world, seat)
        test = next((mark for mark in terms.morale_tests if mark > lost), None)
        for ship in world.afloat(seat):
            record = kit.records[ship.id]
            risk = record.placed.flagship * (swing["flagship-active"] + swing["flagship-out"])
            risk += ("famous" in record.design.traits) * (swing["famous-active"] + swing["famous-out"])
            risk += ("leader" in record.design.traits) * (swing["leader"] + swing["leader-killed"])
            if test and lost + 100 * (record.points - terms.worth_lost(ship)) / max(1, whole) >= test:
                risk += 1 - kit.charts["fleet_morale"].at(test)["stays"] / 100
            found[ship.id] = risk * whole / 2
    return found


def strength(kit: Kit, world: World, seat: str) -> float:
    """The points of the ships that still fight, less their damage."""
    fighting = (ship for ship in world.afloat(seat) if not ship.fleeing)
    return sum(kit.records[ship.id].points * (1 - ship.damage / kit.design(ship.id).hull) for ship in fighting)


def deliveries(kit: Kit, world: World, seat: str) -> int:
    """The points that the seat has yet to deliver."""
    return sum(kit.terms.stakes[ship.id].deliver for ship in world.afloat(seat) if not ship.fleeing)


class Outlook(NamedTuple):
    """How the battle stands for a seat."""

    # By how much it would win on points if the battle ended now, with every ship delivered that still can be.
    lead: float
    # Whether it should hunt the enemy down, or keep out of a fight that it has no need of.
    overwhelming: bool
    refuses_battle: bool
    # What the clock makes of its caution: more when it is ahead near the end, and less when it is behind.
    caution: float


def outlook(kit: Kit, world: World, turn: int, seat: str) -> Outlook:
    terms, zone, enemy = kit.terms, kit.setup.zone, kit.terms.enemy(seat)
    ours, theirs = strength(kit, world, seat), strength(kit, world, enemy)
    score, turns = terms.scores(world, final=True), max(1, terms.turns - turn + 1)
    lead = ours - theirs if terms.encounter else score[seat] - score[enemy]
    to_come, owed = (zone.points if zone else 0) * turns, deliveries(kit, world, seat)
    lead += owed - deliveries(kit, world, enemy)
    overwhelming = ours > OVERWHELMING * theirs
    # A fleet that is the stronger fights on until the last turn. None can outrun the enemy for long.
    safe = lead - owed > to_come and (ours < EVEN * theirs or turns == 1) and turns <= ENDGAME
    refuses = safe and not overwhelming and all(kit.design(ship.id).kind == "ship" for ship in world.afloat(seat))
    urgency = max(-1.0, min(1.0, lead / (to_come + owed + 0.1 * (ours + theirs) + 1))) / (1 + turns / ENDGAME)
    return Outlook(lead, overwhelming, refuses, 0.5 if overwhelming and turns > 1 else 1 + urgency)


def keeps_away(kit: Kit, world: World, turn: int, ship: Ship) -> bool:
    """Whether too much hangs on this ship for it to fight."""
    record = kit.records[ship.id]
    if not needs_protecting(kit, ship) or not (record.placed.vital or _points_matter(kit, turn)):
        return False
    consorts = sum(kit.records[each.id].points for each in world.afloat(ship.seat) if not needs_protecting(kit, each))
    minor = record.points < MINOR * (record.points + consorts)
    return bool(consorts) and (minor or ship.damage > HURT * record.design.hull)
