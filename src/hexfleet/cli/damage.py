"""`hexfleet damage`."""

from hexfleet.engine.registry import rulesets
from hexfleet.rules.house_rule_files import with_house_rules
from hexfleet.support.errors import InputError
from hexfleet.support.report import Report


def damage(
    ship: str,
    /,
    *,
    hits: int | None = None,
    rolls: str = "",
    shield: int = 0,
    lost: str = "",
    name: str = "",
    seed: int | None = None,
    rules: str | None = None,
) -> Report:
    """Allocate a volley of internal hits on a ship's damage chart.

    Args:
        ship: A ship file, or the name of a class that ships with Hexfleet.
        hits: The points that got inside.
        rolls: Your own dice, one total for each hit, as in "6 7 9". Left out, they are rolled for you.
        shield: The shield, 1 to 6, that it came through. Only phasers that bear that way can then be hit.
        lost: What the ship has lost already, as in "3 forward hull, photon #2". Each run prints this for the next.
        name: Which ship, if the file holds several.
        seed: The same seed gives the same rolls.
        rules: A house-rules file.
    """
    game = next((game for game in rulesets() if "damage" in game.commands()), None)
    if game is None:
        raise InputError("No installed game has a damage chart.")
    values = with_house_rules(game.rules, game.id, rules)
    return game.commands()["damage"](
        ship, values, name=name, hits=hits, rolls=rolls, shield=shield, lost=lost, seed=seed
    )
