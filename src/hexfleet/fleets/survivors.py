"""Taking ships out of one battle and into the next."""

from collections.abc import Collection

from msgspec.structs import replace

from hexfleet.engine.registry import ScenarioSource, get_ruleset, get_scenario
from hexfleet.fleets.deployment import FleetShip
from hexfleet.fleets.outcome import SURVIVING, ShipOutcome
from hexfleet.fleets.ruleset import AnyFleetRuleset, FleetRuleset
from hexfleet.games.game import Game
from hexfleet.rules.inventions import inventions_among
from hexfleet.rules.scenario import Scenario, carrying
from hexfleet.support.arguments import require
from hexfleet.support.errors import InputError
from hexfleet.support.text import find, fold, join


def _ruleset_of(game: Game) -> AnyFleetRuleset:
    require("The game", game, Game, "a game, as hexfleet.load gives it")
    ruleset = game.setting.ruleset
    if not isinstance(ruleset, FleetRuleset):
        raise InputError(f"{ruleset.title} has no single ships to follow from one game to the next.")
    # Until then a ship's state may hold secrets.
    if not game.finished:
        raise InputError("That battle is not over, so its ships' fates are not known yet.")
    return ruleset


def ship_outcomes(game: Game) -> list[ShipOutcome]:
    """What became of each ship in a finished battle."""
    return _ruleset_of(game).outcome(game.setting.kit, game.engine.state.world, game.events())


def survivors(game: Game) -> dict[str, list[FleetShip]]:
    """Each seat's active and escaped ships, as they ended."""
    fleets = _ruleset_of(game).fleets(game.setting.scenario, game.setting.rules)
    if not all(fleets.values()):
        raise InputError(f"The ships of {game.setting.scenario.title} are not a side's own, so none can fight on.")
    ended = iter(ship_outcomes(game))
    return {
        seat: [replace(ship, damage=end.damage) for ship in fleet if (end := next(ended)).fate in SURVIVING]
        for seat, fleet in fleets.items()
    }


def with_survivors(scenario: ScenarioSource, game: Game, *, fresh: Collection[str] = ()) -> Scenario:
    """The scenario, with each seat's survivors of a finished game. The seats in `fresh` keep its own ships.

    Seats are matched by name, and in order where the names differ. The game's inventions go with its ships.
    """
    found, ruleset = get_scenario(scenario), _ruleset_of(game)
    if found.ruleset != ruleset.id:
        raise InputError(f"Ships of {ruleset.title} cannot fight in {get_ruleset(found.ruleset).title}.")
    left = survivors(game)
    if len(left) != len(found.seats):
        raise InputError(f"That battle had {len(left)} sides, and {found.title} has {len(found.seats)}.")
    named = {fold(seat): left.pop(seat) for seat in list(left) if fold(seat) in map(fold, found.seats)}
    others = iter(left.values())
    fleets = {seat: named[fold(seat)] if fold(seat) in named else next(others) for seat in found.seats}
    for seat in {find("seat", seat, found.seats) for seat in ([fresh] if isinstance(fresh, str) else fresh)}:
        del fleets[seat]
    if not fleets:
        raise InputError("Every side is fresh, so no survivor would fight.")
    if wiped_out := [seat for seat, fleet in fleets.items() if not fleet]:
        raise InputError(
            f"No ship survived for {join(wiped_out)}. To give a side the scenario's own ships, "
            "name it with --fresh, or with fresh= in Python."
        )
    return ruleset.with_fleets(carrying(found, inventions_among(game.setting.rules)), game.setting.rules, fleets)
