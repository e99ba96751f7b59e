"""Warnings about direct fire."""

from collections import Counter
from collections.abc import Iterator

from hexfleet.authoring import join, plural
from hexfleet.rulesets.sfb.model.part_data import Aim
from hexfleet.rulesets.sfb.model.state import Hit, Shot, Unit
from hexfleet.rulesets.sfb.play.geometry import hit_from, protection
from hexfleet.rulesets.sfb.play.order_warnings.checks import Hazard
from hexfleet.rulesets.sfb.play.order_warnings.rehearsal import Rehearsal, named, percent
from hexfleet.rulesets.sfb.play.weapons.fire import objection, odds


def _backlash(rehearsal: Rehearsal, unit: Unit, shot: Shot, aim: Aim, damage: int) -> list[Hit]:
    """What a shot that scores so much does to its own ship."""
    kit, world = rehearsal.kit, rehearsal.world
    gun, target = kit.of(unit).guns[shot.mount], world.units[shot.target]
    if not gun.weapon.backfires:
        return []
    world.hits, hit = [], hit_from(kit, world, unit, target, damage, gun.weapon.name)
    gun.weapon.land(rehearsal.table, unit, gun, unit.secret.loads[shot.mount], shot.mode, aim, hit)
    return [hit for hit in world.hits if hit.target == unit.id]


def shots(played: Rehearsal) -> Iterator[Hazard]:
    if not played.orders.fire:
        return
    rehearsal = played.again().play(stop="fire")
    kit, world = rehearsal.kit, rehearsal.world
    futile: dict[tuple[str, str], list[str]] = {}
    feedback: dict[tuple[str, int], Counter[tuple[int, str]]] = {}
    for shot in world.bridges[rehearsal.seat].fire:
        if (unit := world.units.get(shot.unit)) is None or objection(kit, world, unit, shot):
            continue
        gun, target = kit.of(unit).guns[shot.mount], world.units[shot.target]
        aim = kit.sensors.aim(kit, world, unit, target)
        damage = odds(kit, gun.weapon, gun.spec, unit.secret.loads[shot.mount], shot.mode, aim)
        chance = sum(share for amount, share in damage.items() if amount)
        if not chance:
            futile.setdefault((unit.id, target.id), []).append(gun.label)
        elif target.seat == unit.seat:
            yield Hazard(f"{unit.id} fires on your own {target.id}.", "fire", [("friend", unit.id, target.id)])
        for hit in _backlash(rehearsal, unit, shot, aim, max(damage)):
            if hit.spread == "inside":
                text = f"Fired so, {gun.label} of {unit.id} is destroyed"
                text += f", and does {hit.amount} inside its own ship." if hit.amount else "."
                yield Hazard(text, gun.weapon.rule, [("burnt", unit.id, gun.index)])
            elif hit.amount:
                feedback.setdefault((unit.id, hit.side), Counter())[hit.amount, percent(chance)] += 1
    for (name, quarry), labels in futile.items():
        text = f"{named(labels)} of {name} cannot damage {quarry} on any roll, at this effective range and shift."
        yield Hazard(text, "fire", [("futile", name, quarry, label) for label in labels])
    for (name, side), kinds in feedback.items():
        each = [
            f"{amount} from {f'each of {count} shots' if count > 1 else 'one shot'} if it hits ({chance})"
            for (amount, chance), count in kinds.items()
        ]
        most = sum(amount * count for (amount, _), count in kinds.items())
        stops = protection(kit, world.units[name], side)
        text = (
            f"Shots this close feed back up to {most} on side #{side + 1} of {name}, which has {stops} "
            f"{plural('point', stops)} of protection: {join(each)}."
        )
        yield Hazard(text, "fire", [("feedback", name, side, n) for n in range(most)])
