"""Warnings about a course through terrain."""

from collections import Counter
from collections.abc import Iterator

from hexfleet.authoring import counted
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.play.order_warnings.checks import Hazard, WarningChecks
from hexfleet.rulesets.sfb.play.order_warnings.rehearsal import Rehearsal
from hexfleet.rulesets.sfb.play.weapons.fire import FACES
from hexfleet.rulesets.sfb.variants.terrain.hazards import AsteroidsCrossed, SheeredOff


def planets(rehearsal: Rehearsal) -> Iterator[Hazard]:
    first: dict[str, tuple[int, SheeredOff]] = {}
    for impulse, event in rehearsal.seen(SheeredOff):
        if rehearsal.is_own(event.unit) and rehearsal.is_likely(event.unit, impulse):
            first.setdefault(event.unit, (impulse, event))
    for name, (impulse, event) in first.items():
        text = f"On impulse {impulse}, {name} cannot enter {event.hex}. It {event.how}, and any plot is dropped."
        yield Hazard(text, "planets", [("sheers", name, event.hex)])


def asteroids(rehearsal: Rehearsal) -> Iterator[Hazard]:
    def crossings(trial: Rehearsal) -> list[AsteroidsCrossed]:
        return [
            e
            for impulse, e in trial.seen(AsteroidsCrossed)
            if trial.is_own(e.unit) and trial.is_likely(e.unit, impulse)
        ]

    if not (crossed := crossings(rehearsal)):
        return
    last, totals = max(impulse for impulse, _ in rehearsal.seen(AsteroidsCrossed)), dict[str, Counter[int]]()
    for face in FACES:
        for event in crossings(rehearsal.again(asteroids=face).play(last)):
            totals.setdefault(event.unit, Counter())[face] += event.amount
    for name, by_face in totals.items():
        hexes = [event.hex for event in crossed if event.unit == name]
        if most := max(by_face.values()):
            text = (
                f"{name} will cross {counted(len(hexes), 'hex')} of asteroids, from {hexes[0]}, for "
                f"{by_face.total() / 6:.1f} damage on average and {most} at worst."
            )
            yield Hazard(text, "asteroids", [("asteroids", name, at) for at in hexes])


def install(kit: Kit) -> None:
    kit.sequences["impulse"].foreseen.add("asteroids")
    kit.extension(WarningChecks).orders |= {"planets": planets, "asteroids": asteroids}
