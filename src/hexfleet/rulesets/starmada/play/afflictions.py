"""Lasting effects: how they fall on a ship, burn it and wear off. `outfit` has what the others do meanwhile."""

from hexfleet.rulesets.starmada.model import events
from hexfleet.rulesets.starmada.model.world import Battle, Starship
from hexfleet.rulesets.starmada.play.damage import Damage
from hexfleet.rulesets.starmada.ships.effects.weapon_effects import Lasting
from hexfleet.rulesets.starmada.ships.gunnery.outfit import Affliction
from hexfleet.rulesets.starmada.ships.gunnery.rolls import DiceCup


def afflict(table: Battle, ship: Starship, name: str, effect: Lasting) -> None:
    if not ship.fate:
        ship.coming += (Affliction(name, effect.ailment, effect.amount, table.state.turn + effect.turns),)
        table.emit(events.Afflicted(ship.id, name, effect.ailment, effect.amount, effect.turns))


def begin_turn(ship: Starship, turn: int) -> None:
    """Of two doses of one ability's ailment, the stronger stays, or else the one that lasts longer."""
    doses = sorted((each for each in ship.afflictions + ship.coming if each.until >= turn), key=_strength)
    ship.afflictions, ship.coming = tuple({(each.name, each.ailment): each for each in doses}.values()), ()


def _strength(dose: Affliction) -> tuple[int, int]:
    return dose.amount, dose.until


def burn(table: Battle, damage: Damage) -> None:
    for ship in table.world.ships.values():
        for each in ship.afflictions:
            if each.ailment == "burning" and not ship.fate:
                cup = DiceCup(table.roll)
                damage.roll(cup, ship, each.amount)
                table.emit(events.Burned(ship.id, each.name, cup.rolls(), each.amount))
