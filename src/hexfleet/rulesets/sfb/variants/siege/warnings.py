"""Warnings about the temporal wave and PODs."""

from collections import Counter
from collections.abc import Iterator

from hexfleet.authoring import OrderWarning, counted
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import IMPULSES
from hexfleet.rulesets.sfb.play.movement.chart import moves_on
from hexfleet.rulesets.sfb.play.order_warnings.checks import Hazard, WarningChecks
from hexfleet.rulesets.sfb.play.order_warnings.energy import planned
from hexfleet.rulesets.sfb.play.order_warnings.rehearsal import Rehearsal, named
from hexfleet.rulesets.sfb.variants.siege import wave
from hexfleet.rulesets.sfb.variants.siege.pods import CUT_OFF, PodsScuttled, shots_left


def wasted_wave(rehearsal: Rehearsal) -> Iterator[OrderWarning]:
    for _, unit in planned(rehearsal):
        if unit.secret.funds.get(wave.PAID) and (why := wave.why_not_this_turn(rehearsal.kit, rehearsal.world, unit)):
            cost = wave.wave_strength(rehearsal.kit, unit)
            yield OrderWarning(f"{unit.id} pays {cost} for a wave that cannot come in this turn: {why}.", wave.RULE)


def _to_its_end(rehearsal: Rehearsal) -> Rehearsal:
    """A wave that is released late goes on into the next turn, in which all are taken to keep their speeds."""
    last = rehearsal.before.impulse + rehearsal.kit.values["wave.reach"]
    return rehearsal.again().play(last) if last > IMPULSES and wave.Waves.of(rehearsal.world) else rehearsal


def waves(played: Rehearsal) -> Iterator[Hazard]:
    rehearsal = _to_its_end(played)
    hits = [hit for _, hit in rehearsal.hits if hit.weapon == wave.NAME]
    times, damage = Counter[str](), Counter[str]()
    for hit in (hit for hit in hits if rehearsal.is_own(hit.target)):
        times[hit.target] += 1
        damage[hit.target] += hit.amount
    released = rehearsal.at_once(wave.WaveReleased)
    if times:
        ships = [name for name in times if rehearsal.is_own(name, "ship")]
        victims = [f"{name} for {damage[name]}" + f" in {times[name]} blows" * (times[name] > 1) for name in ships]
        small = [name for name in times if name not in ships]
        victims += small if len(small) < 3 else [f"{len(small)} small units"]
        text = f"As they are steered, the temporal wave will strike your own {named(victims)}."
        for event in released:
            moving = moves_on(rehearsal.before.units[event.unit].speed, rehearsal.before.impulse + 1)
            text += f" {event.unit} moves in the next impulse, and so goes out with the ring." * moving
        yield Hazard(text, wave.RULE, [("wave", name, n) for name, count in times.items() for n in range(count)])
    if released and all(rehearsal.is_own(hit.target) for hit in hits):
        event = released[0]
        text = (
            f"If all hold their courses, the wave of {event.unit} will strike no enemy, and its armour is off for "
            f"{event.impulses} impulses all the same."
        )
        yield Hazard(text, wave.RULE, [("idle wave", event.unit)])


def pods(rehearsal: Rehearsal) -> Iterator[Hazard]:
    cut_off = dict[str, int]()
    for impulse, event in rehearsal.seen(PodsScuttled):
        own = [name for name in event.pods if rehearsal.is_own(name)]
        if event.why == CUT_OFF:
            cut_off |= {name: impulse for name in own if rehearsal.is_likely(name, impulse)}
        elif own:
            yield from _scuttling(rehearsal, event)
    if cut_off:
        text = (
            f"{named(cut_off)} will lose contact with the mothership, whose leash is "
            f"{rehearsal.kit.values['pods.leash']} hexes, and be destroyed by impulse {max(cut_off.values())}."
        )
        yield Hazard(text, "pods-destruction", [("leash", name) for name in cut_off])


def _scuttling(rehearsal: Rehearsal, event: PodsScuttled) -> Iterator[Hazard]:
    world, damage = rehearsal.before, Counter[str]()
    for unit in world.units.values():
        if unit.id not in event.pods and rehearsal.kit.of(unit).kind.subject_to("fire"):
            damage[unit.id] += event.strength * sum(world.units[pod].at == unit.at for pod in event.pods)
    struck, shots = +damage, sum(shots_left(world.units[name]) for name in event.pods)
    if own := [f"{name} for {amount}" for name, amount in struck.items() if rehearsal.is_own(name)]:
        text = f"As they explode, {named(event.pods)} will strike your own {named(own)}."
        yield Hazard(text, "pods-destruction", [("blast", *event.pods)])
    elif shots and not struck:
        text = f"{named(event.pods)} will be lost with {counted(shots, 'shot')} left, and strike no enemy."
        yield Hazard(text, "pods-destruction", [("waste", *event.pods)])


def install(kit: Kit) -> None:
    checks = kit.extension(WarningChecks)
    kit.sequences["impulse"].foreseen |= {"temporal-armour", "waves", "leashes", "pod-launches", "departed-pods"}
    checks.energy["wave"] = wasted_wave
    checks.orders |= {"waves": waves, "pods": pods}
