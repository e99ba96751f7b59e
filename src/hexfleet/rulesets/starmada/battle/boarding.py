"""Boarding, which is Hexfleet's own stand-in."""

from hexfleet.rulesets.starmada.battle import events
from hexfleet.rulesets.starmada.battle.damage import Damage
from hexfleet.rulesets.starmada.battle.world import Battle, Starship
from hexfleet.rulesets.starmada.gunnery.rolls import Cup


def board(table: Battle, damage: Damage, unit: str, target: Starship, squads: int, *, by_shuttle: bool) -> None:
    cup, shields = Cup(table.roll), sum(target.shields) // len(target.shields)
    aboard = squads if by_shuttle or not shields else cup.count("Through the shields", squads, shields + 1)
    need = table.kit.rules["boarding.security_roll"]
    guards = cup.throw("Security Teams", target.working.get("security_team", 0) if aboard else 0, need)
    survivors = max(0, aboard - sum(face >= need for face in guards))
    table.emit(events.Boarded(unit, target.id, cup.rolls(), squads, aboard, survivors))
    if survivors:
        damage.on(target).update(crew=survivors, Q=survivors)
