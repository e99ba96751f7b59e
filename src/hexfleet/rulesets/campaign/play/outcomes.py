"""Settling an encounter by quick combat, and writing any battle's outcome back to the campaign."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from hexfleet.authoring import counted, join
from hexfleet.rulesets.campaign.model import events
from hexfleet.rulesets.campaign.model.actions import Stance
from hexfleet.rulesets.campaign.model.kit import CampaignTable
from hexfleet.rulesets.campaign.model.world import Meeting, Unit
from hexfleet.rulesets.campaign.play.fog import sight
from hexfleet.rulesets.campaign.play.reports import tell
from hexfleet.rulesets.campaign.play.units import (
    combatant,
    cripple,
    halt,
    label,
    labels,
    remember,
    set_damage,
    set_flights,
)
from hexfleet.rulesets.campaign.ships import quick_combat

STANCES: dict[Stance, quick_combat.Stance] = {"fight": "fight", "cautious": "cautious", "withdraw": "flee"}


class UnitEnd(NamedTuple):
    """What became of a unit that was in a battle."""

    fate: Literal["stayed", "escaped", "destroyed"]
    # All the boxes that it has now lost, from a battle on the board. None leaves them as they are.
    damage: Mapping[str, int] | None = None
    kills: int = 0


def combat_terms(meeting: Meeting) -> quick_combat.CombatTerms:
    attacker, defender = (STANCES[stance] for stance in meeting.stances)
    return quick_combat.CombatTerms(
        kind=meeting.kind, sneak_attack=bool(meeting.ambushed), attacker_stance=attacker, defender_stance=defender
    )


def fight_quickly(
    table: CampaignTable, meeting: Meeting, attackers: Sequence[Unit], defenders: Sequence[Unit], *, note: str = ""
) -> None:
    kit, units = table.kit, [*attackers, *defenders]
    sides = [[combatant(kit, unit) for unit in side] for side in (attackers, defenders)]
    outcome = quick_combat.fight(sides[0], sides[1], combat_terms(meeting), kit.rules, table.roll)
    whole, ends = {unit.id for unit in units if not unit.crippled}, {}
    kills = quick_combat.kills(sides[0], sides[1], meeting.kind, outcome)
    for unit in units:
        end = outcome.ends[unit.id]
        ends[unit.id] = UnitEnd(
            end.fate if end.fate == "destroyed" or end.fate == "escaped" else "stayed", kills=kills[unit.id]
        )
        if end.fate != "destroyed":
            set_flights(kit, unit, end.flights)
            if end.crippled and not unit.crippled:
                cripple(kit, unit, table.roll)
    meeting.method = "quick"
    write_back(table, meeting, units, ends, _rounds(meeting, outcome), whole, note, _throws(meeting, outcome))


def _throws(meeting: Meeting, outcome: quick_combat.Outcome) -> list[events.Throw]:
    """The fire at ships, which the rounds tell of."""
    return [
        (seat, side.guns.factors, side.guns.modifier, side.guns.hits)
        for fought in outcome.rounds
        for seat, side in zip((meeting.attackers[0], meeting.defenders[0]), fought, strict=True)
        if side.guns.factors
    ]


def _rounds(meeting: Meeting, outcome: quick_combat.Outcome) -> list[str]:
    seats = meeting.attackers[0], meeting.defenders[0]
    told = [
        ", ".join(f"{s} has readiness {each.level:+}" for s, each in zip(seats, outcome.readiness, strict=True)) + "."
    ]
    for number, fought in enumerate(outcome.rounds, 1):
        parts = []
        for seat, side in zip(seats, fought, strict=True):
            shot, losses = side.guns, side.losses
            deeds = [f"scored {counted(shot.hits, 'hit')} ({shot.percent}% of {shot.factors} AS)"] * bool(shot.factors)
            deeds += [f"had {len(losses.crippled)} crippled"] * bool(losses.crippled)
            deeds += [f"lost {counted(len(losses.destroyed), 'unit')}"] * bool(losses.destroyed)
            deeds += [f"lost {counted(losses.flights, 'flight')}"] * bool(losses.flights)
            if side.retreat:
                deeds.append("got away" if side.retreat.succeeded else "failed to get away")
            parts.append(f"{seat} {join(deeds) or 'could not fire'}.")
        told.append(f"Round {number}: {' '.join(parts)}")
    return told


def write_back(
    table: CampaignTable,
    meeting: Meeting,
    units: Sequence[Unit],
    ends: Mapping[str, UnitEnd],
    rounds: Sequence[str] = (),
    whole: set[str] | None = None,
    note: str = "",
    shots: Sequence[events.Throw] = (),
) -> None:
    """End an encounter. `units` are all of both sides, and one with no end took no part and stays.

    `whole` are the ids of those that were not crippled before it, if some have been crippled already.
    """
    kit, world, system = table.kit, table.world, meeting.system
    whole = {unit.id for unit in units if not unit.crippled} if whole is None else whole
    seats = [*meeting.attackers, *meeting.defenders]
    news = events.Fought(system, [*meeting.attackers], [*meeting.defenders], meeting.kind, meeting.method, "")
    news.rounds += rounds
    news.shots += shots
    news.note = note
    fought = [(unit, end) for unit in units if (end := ends.get(unit.id))]
    for unit, _ in fought:
        unit.unmasked = True
    for seat in seats:
        # Even a design that is destroyed has been met.
        sight(table, seat, system, units)
    for unit, end in fought:
        if end.fate == "destroyed":
            news.destroyed.setdefault(unit.seat, []).append(label(world.units.pop(unit.id)))
            news.wrecks.setdefault(unit.seat, []).append(unit.design)
            continue
        if end.damage is not None:
            set_damage(kit, unit, end.damage)
        if crippled := unit.crippled and unit.id in whole:
            news.crippled.setdefault(unit.seat, []).append(label(unit))
        if end.fate == "escaped":
            news.escaped.setdefault(unit.seat, []).append(label(unit))
        unit.battles, unit.kills = unit.battles + 1, unit.kills + end.kills
        deeds = [f"fought at {system}", *["was crippled"] * crippled, *["escaped"] * (end.fate == "escaped")]
        remember(table, unit, join(deeds))
    escaping = [unit for unit, end in fought if end.fate == "escaped"]
    gone = {unit.id for unit in escaping}
    staying = {unit.seat for unit in units if unit.id in world.units and unit.id not in gone}
    holders = [side[0] for side in (meeting.attackers, meeting.defenders) if staying.intersection(side)]
    news.holder = holders[0] if len(holders) == 1 else ""
    tell(table, news, *seats)
    withdraw(table, escaping, under_fire=True)
    # Those who escape bring home what they saw.
    left = [unit for unit in units if unit.id in world.units and unit.at == system]
    for seat in seats:
        sight(table, seat, system, left)


def withdraw(table: CampaignTable, units: Sequence[Unit], *, under_fire: bool = False) -> None:
    """Each empire's units go together to an adjacent system. Under fire, one that cannot is scuttled."""
    kit, world = table.kit, table.world
    for seat in dict.fromkeys(unit.seat for unit in units):
        own = [unit for unit in units if unit.seat == seat]
        system, able = own[0].at, {each.id for each in quick_combat.able_to_leave([combatant(kit, u) for u in own])}
        if not kit.map.exits(system, civilian=True):
            able -= {unit.id for unit in own if kit.class_of(unit).civilian}
        if leaving := [unit for unit in own if unit.id in able]:
            to = _refuge(table, leaving)
            for unit in leaving:
                halt(unit)
                unit.came_from, unit.at, unit.fled, unit.in_orbit = system, to, True, 0
            tell(table, events.Withdrew(seat, labels(leaving), system, to), seat)
        if under_fire and (lost := [world.units.pop(unit.id) for unit in own if unit.id not in able]):
            tell(table, events.Abandoned(seat, labels(lost), [unit.design for unit in lost], system), seat)


def _refuge(table: CampaignTable, fleet: Sequence[Unit]) -> str:
    """The system to which a fleet flees, by what its commander knows.

    It prefers one that is clear of enemies, then its own colony, then one in supply, and then the way that it came.
    """
    kit, world, first = table.kit, table.world, fleet[0]
    empire = world.empires[first.seat]

    def merit(name: str) -> tuple[bool, ...]:
        seen = empire.sightings[name]
        held = any(world.at_war(first.seat, each.seat) for each in seen.contacts) or world.at_war(
            first.seat, seen.owner
        )
        return not held, seen.owner == first.seat, name in empire.supply, name == first.came_from

    return max(kit.map.exits(first.at, any(kit.class_of(unit).civilian for unit in fleet)), key=merit)
