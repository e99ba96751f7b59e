"""The throws that the luck chart counts: each die to hit, and each die to get through shields."""

from collections.abc import Iterator

from hexfleet.authoring import Event, Gamble
from hexfleet.rulesets.starmada.model.events import Strafed, Volley
from hexfleet.rulesets.starmada.model.kit import Kit
from hexfleet.rulesets.starmada.ships.effects.weapon_effects import RollAgain
from hexfleet.rulesets.starmada.ships.gunnery.shot import succeeds

TO_HIT = "Successful dice to hit"
MEASURES = {"To hit": TO_HIT, "Bank to hit": TO_HIT, "PEN": "Successful dice against shields"}


def gambles(kit: Kit, event: Event) -> Iterator[Gamble]:
    if not isinstance(event, Volley | Strafed):
        return
    ship = event.ship if isinstance(event, Volley) else event.flight.partition("-")[0]
    # Dice that a success earns go under the name of their ability.
    guns = [m.gun for m in kit.records[ship].mounts if isinstance(event, Volley) and m.battery == event.battery]
    earned = {
        clause.name: TO_HIT if clause.effect.roll == "to_hit" else MEASURES["PEN"]
        for gun in guns[:1]
        for clause in gun.clauses
        if isinstance(clause.effect, RollAgain)
    }
    for roll in event.rolls:
        if roll.need and (measure := (earned | MEASURES).get(roll.label.removesuffix(" re-roll"))):
            good = [face for face in range(1, 7) if succeeds(face, roll.need, roll.even)]
            successes = sum(face in good for face in roll.faces)
            yield Gamble.of_dice(measure, kit.records[ship].seat, successes, len(roll.faces), len(good) / 6)
