"""Boarding, which is Hexfleet's own stand-in."""

from hexfleet.rulesets.starmada.model import events
from hexfleet.rulesets.starmada.model.world import Battle, Starship
from hexfleet.rulesets.starmada.play.damage import Damage
from hexfleet.rulesets.starmada.play.usage import counter_of
from hexfleet.rulesets.starmada.ships.gunnery.rolls import DiceCup


def boarding_roll(target: Starship, by_shuttle: bool) -> int:
    """What a squad needs to get aboard. 1 is no roll at all."""
    return 1 if by_shuttle else sum(target.shields) // len(target.shields) + 1


def board(table: Battle, damage: Damage, unit: str, target: Starship, squads: int, *, by_shuttle: bool) -> None:
    cup, through = DiceCup(table.roll), boarding_roll(target, by_shuttle)
    aboard = squads if through == 1 else cup.count("Through the shields", squads, through)
    need = table.kit.rules["boarding.security_roll"]
    guards = cup.throw("Security Teams", target.working.get("security_team", 0) if aboard else 0, need)
    survivors = max(0, aboard - sum(face >= need for face in guards))
    table.emit(events.Boarded(unit, target.id, cup.rolls(), squads, aboard, survivors))
    if survivors and (usage := counter_of(table.world)):
        usage.boarding(target, target.outfit(table.kit.rules))
    if survivors:
        damage.on(target).update(crew=survivors, Q=survivors)
