"""Encounters that are fought in the battle system, by bots or on the board: ships in, and their fates back."""

from collections.abc import Sequence
from itertools import chain
from typing import Literal

from msgspec.structs import replace

from hexfleet.authoring import (
    SURVIVING,
    Encounter,
    FleetShip,
    IllegalActionError,
    Scenario,
    ShipOutcome,
    SubGame,
    SubGameResult,
    SubGames,
    convert,
    take_name,
)
from hexfleet.rulesets.campaign.model.kit import CampaignTable, Kit
from hexfleet.rulesets.campaign.model.world import Meeting, Unit
from hexfleet.rulesets.campaign.play.encounters import forces
from hexfleet.rulesets.campaign.play.outcomes import UnitEnd, combat_terms, fight_quickly, write_back
from hexfleet.rulesets.campaign.play.units import combatant
from hexfleet.rulesets.campaign.ships import quick_combat

TERRAIN_SEEDS = 1_000_000


def _task_force(kit: Kit, meeting: Meeting, units: Sequence[Unit], *, attacking: bool) -> list[Unit]:
    """The warships that go on the board, the flagship first."""
    ships = {unit.id: unit for unit in units if kit.hull_of(unit)}
    force = quick_combat.task_force(
        [combatant(kit, unit) for unit in ships.values()], meeting.kind, attacking=attacking
    )
    return [ships[each.id] for each in force]


def _task_forces(table: CampaignTable, meeting: Meeting) -> list[list[Unit]]:
    """Each side's task force. They need not be stored, since only its own result changes an open battle's units."""
    sides = zip(forces(table, meeting), (True, False), strict=True)
    return [_task_force(table.kit, meeting, units, attacking=attacking) for units, attacking in sides]


def _line_up(table: CampaignTable, meeting: Meeting) -> dict[str, list[Unit]]:
    """Each commander's task force, in the order of the seats, so that two rivals' colours never change places."""
    sides = dict(zip((meeting.attackers[0], meeting.defenders[0]), _task_forces(table, meeting), strict=True))
    return {seat: sides[seat] for seat in table.kit.empires if seat in sides}


def open_battle(table: CampaignTable, meeting: Meeting) -> bool:
    """Roll for how a battle in the battle system begins. False if the encounter is for quick combat."""
    if meeting.method == "quick" or not all(_task_forces(table, meeting)):
        return False
    kit, sides = table.kit, forces(table, meeting)
    commanders = meeting.attackers[0], meeting.defenders[0]
    levels = [
        quick_combat.readiness(
            [combatant(kit, unit) for unit in units], combat_terms(meeting), kit.rules, table.roll, attacking=attacking
        ).level
        for units, attacking in zip(sides, (True, False), strict=True)
    ]
    if abs(levels[0] - levels[1]) >= kit.rules["battles.surprise_margin"]:
        meeting.surprised, meeting.range = commanders[levels[1] < levels[0]], "short"
    elif min(levels) >= kit.rules["battles.long_range_readiness"]:
        meeting.range = "long"
    meeting.seed = table.roll(TERRAIN_SEEDS)
    # The same two can meet here again this turn, but only with fewer units. A count of battles would tell of others'.
    meeting.key = "/".join(map(str, (table.state.turn, meeting.system, *commanders, sum(map(len, sides)))))
    return True


class Battles(SubGames[CampaignTable], tag="battles"):
    """Waits for the battles that are left in the world's `meetings`."""

    def unfought(self, table: CampaignTable) -> list[SubGame]:
        moderator = [table.kit.moderator] * bool(table.kit.moderator)
        return [
            SubGame(
                each.key,
                {seat: seat for seat in (each.attackers[0], each.defenders[0])},
                in_person=each.method == "board",
                watchers=(*each.attackers[1:], *each.defenders[1:], *moderator),
            )
            for each in table.world.meetings
        ]

    def scenario(self, table: CampaignTable, key: str) -> Scenario:
        kit, meeting = table.kit, _meeting(table, key)
        fleets: dict[str, list[FleetShip]] = {}
        names, short = set[str](), []
        for seat, force in _line_up(table, meeting).items():
            fleets[seat] = []
            for unit in force:
                hull, name = kit.hulls[unit.seat][unit.design], take_name(unit.name, names)
                fleets[seat].append(FleetShip(hull.ship_class.designs, name, unit.damage))
                short += [name] * bool(unit.unsupplied)
        title, summary = _heading(meeting)
        terms = Encounter(
            title=f"{title}, turn {table.state.turn}",
            summary=summary,
            range=meeting.range,
            surprised=meeting.surprised,
            terrain=kit.systems[meeting.system].terrain,
            seed=meeting.seed,
            short_of_expendables=short,
        )
        scenario = kit.battle_system.ruleset.encounter(fleets, terms, kit.battle_system.rules)
        return replace(scenario, rules=scenario.rules | kit.setup.battle_rules)

    def take(self, table: CampaignTable, result: SubGameResult) -> None:
        meeting = _meeting(table, result.key)
        sides = forces(table, meeting)
        if result.problem:
            fight_quickly(table, meeting, *sides, note=f"It could not be fought on the board. {result.problem}")
        else:
            meeting.method = "board" if result.in_person else "bots"
            _bring_home(table, meeting, sides, result)
        table.world.meetings.remove(meeting)


def _heading(meeting: Meeting) -> tuple[str, str]:
    """A battle's title and summary. A pursuit is named as one, since it has fewer ships and other stakes."""
    attacker, defender, system = meeting.attackers[0], meeting.defenders[0], meeting.system
    if meeting.kind != "pursuit":
        return f"The battle of {system}", f"{attacker} attacks {defender} at {system}."
    return (
        f"The pursuit at {system}",
        f"{defender} is withdrawing from {system}, and will leave whoever wins. "
        f"{attacker} gives chase, and its flagship leads only half as many ships as usual.",
    )


def _meeting(table: CampaignTable, key: str) -> Meeting:
    return next(each for each in table.world.meetings if each.key == key)


def _bring_home(table: CampaignTable, meeting: Meeting, sides: Sequence[list[Unit]], result: SubGameResult) -> None:
    kit, world = table.kit, table.world
    commanders, fielded = (meeting.attackers[0], meeting.defenders[0]), _line_up(table, meeting)
    ships = convert(result.outcome, list[ShipOutcome], "battle's outcome")
    if [ship.seat for ship in ships] != [seat for seat, force in fielded.items() for _ in force]:
        raise IllegalActionError(f"That outcome is not of the ships that fought at {meeting.system}.", "battles")
    # An outcome lists the ships in the order in which they went in.
    fates = {unit.id: ship for unit, ship in zip(chain(*fielded.values()), ships, strict=True)}
    # In a draw the attacker has failed to take the field.
    winner = 0 if commanders[0] in result.winners else 1
    ends: dict[str, UnitEnd] = {}
    unbeaten = ""
    for number, units in enumerate(sides):
        # A base that cannot attack has no part in its side's attack, or in its defeat.
        units = [unit for unit in units if number or not kit.class_of(unit).figures.is_base]
        running = meeting.stances[number] == "withdraw"
        beaten = running or number != winner
        reserve = any(unit.id not in fates and kit.class_of(unit).armed for unit in units)
        if beaten and reserve and not running:
            unbeaten = commanders[number]
        alive = [unit for unit in units if unit.id not in fates or fates[unit.id].fate in SURVIVING]
        if beaten:
            leaving = alive if running or not reserve else [unit for unit in alive if unit.id in fates]
        else:
            leaving = [unit for unit in alive if unit.id in fates and fates[unit.id].fate == "escaped"]
        able = _able_to_leave(kit, leaving)
        # The winner's stragglers come back, and the loser's are lost.
        lost = {unit.id for unit in units} - {unit.id for unit in alive}
        lost |= {unit.id for unit in leaving if number != winner} - able
        for unit in units:
            fate: Literal["stayed", "escaped", "destroyed"]
            fate = "destroyed" if unit.id in lost else "escaped" if unit.id in able else "stayed"
            if ship := fates.get(unit.id):
                ends[unit.id] = UnitEnd(fate, ship.damage, ship.kills)
            elif fate != "stayed":
                ends[unit.id] = UnitEnd(fate)
    notes = []
    if commanders[winner] in result.winners and meeting.stances[winner] == "withdraw":
        notes.append(f"{commanders[winner]} won the fight, but had chosen to withdraw.")
    if unbeaten:
        notes.append(f"The task force of {unbeaten} is out of the fight, but its reserve is still there to fight on.")
    write_back(table, meeting, [*sides[0], *sides[1]], ends, note=" ".join(notes))
    if unbeaten:
        # The reserve is still there, so the two sides meet again when the encounters come round.
        pairs = {(meeting.system, a, b) for a in meeting.attackers for b in meeting.defenders}
        world.fought = [(at, a, b) for at, a, b in world.fought if not {(at, a, b), (at, b, a)} & pairs]


def _able_to_leave(kit: Kit, units: Sequence[Unit]) -> set[str]:
    """An empire's Tenders carry only its own ships."""
    fleets = [[combatant(kit, unit) for unit in units if unit.seat == seat] for seat in {unit.seat for unit in units}]
    return {each.id for fleet in fleets for each in quick_combat.able_to_leave(fleet)}
