"""Warnings about an energy form."""

from collections.abc import Iterator

from hexfleet.authoring import OrderWarning, counted, on_map, plural
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import Unit
from hexfleet.rulesets.sfb.play.damage.chart import box_name
from hexfleet.rulesets.sfb.play.damage.repair import WORK
from hexfleet.rulesets.sfb.play.damage.shields import ALL
from hexfleet.rulesets.sfb.play.energy.allocation import blank_form
from hexfleet.rulesets.sfb.play.kinds.ship import Exploded
from hexfleet.rulesets.sfb.play.movement.course import Helm, advance, helm_of, steps_from
from hexfleet.rulesets.sfb.play.movement.engines import full_speed
from hexfleet.rulesets.sfb.play.movement.pilot import has_room
from hexfleet.rulesets.sfb.play.order_warnings import activities
from hexfleet.rulesets.sfb.play.order_warnings.courses import cost_of_leaving
from hexfleet.rulesets.sfb.play.order_warnings.rehearsal import Rehearsal, named
from hexfleet.rulesets.sfb.play.scenario_rules import why_it_stays
from hexfleet.rulesets.sfb.play.systems.sensors import fire_control_on
from hexfleet.rulesets.sfb.play.systems.tractors import TractorOff
from hexfleet.rulesets.sfb.play.units import remove


def planned(rehearsal: Rehearsal) -> list[tuple[Unit, Unit]]:
    """Each ship that has just been given a form and means to fight on, as it was and as the form leaves it."""
    phase = rehearsal.phase
    ships = (unit for unit in rehearsal.own("ship") if rehearsal.kit.of(unit).kind.phase == phase and not unit.fate)
    return [(rehearsal.before.units[unit.id], unit) for unit in ships]


def self_destruction(rehearsal: Rehearsal) -> Iterator[OrderWarning]:
    # A ship that chose this in an earlier phase was warned then.
    was = rehearsal.before.units
    doomed = [unit.id for unit in rehearsal.own() if unit.fate == "self-destructed" and not was[unit.id].fate]
    if not doomed:
        return
    after = rehearsal.again()
    table, world, parts = after.table, after.world, []
    for name in doomed:
        world.units[name].fate = "self-destructed"
    for unit in [world.units[name] for name in doomed]:
        table.events, world.hits = [], []
        after.kit.of(unit).kind.perish(table, unit)
        remove(table, unit, "destroyed")
        strength = sum(event.strength for event, _ in table.events if isinstance(event, Exploded))
        friends = named([hit.target for hit in world.hits if after.is_own(hit.target)])
        blast = f"{unit.id} destroys itself before the first impulse, with a blast of {strength}"
        parts.append(blast + f" that strikes your own {friends}" * bool(friends) + ".")
    parts.append(after.kit.victory.consequence(after.before, world, rehearsal.real.conceded))
    yield OrderWarning(" ".join(parts).strip(), "explosions")


def disengagement(rehearsal: Rehearsal) -> Iterator[OrderWarning]:
    kit, leaving = rehearsal.kit, []
    for _, unit in planned(rehearsal):
        if unit.secret.plan.get("disengage") != "on":
            continue
        if why := why_it_stays(kit, rehearsal.world, unit):
            full = full_speed(kit, unit)
            speeds = f" That is {full}, and this form gives it {unit.speed}." * (unit.paid_speed < full)
            yield OrderWarning(f"{unit.id} will not disengage: {why}.{speeds}", "disengagement")
        else:
            leaving.append(unit.id)
    if leaving and (cost := cost_of_leaving(rehearsal, leaving)) is not None:
        text = f"{named(leaving)} will leave the battle for good at the end of this turn. {cost}"
        yield OrderWarning(text.strip(), "disengagement")


def can_stay(kit: Kit, helm: Helm) -> bool:
    poses = {helm.pose}
    for _ in helm.impulses:
        if any(has_room(kit, pose, helm.mode, helm.reverse) for pose in poses):
            return True
        moved = (advance(pose, move, helm.reverse) for pose in poses for move in steps_from(pose, helm.mode))
        poses = {pose for pose in moved if on_map(pose.at, *helm.size)}
    return bool(poses)


def edge(rehearsal: Rehearsal) -> Iterator[OrderWarning]:
    for _, unit in planned(rehearsal):
        helm = helm_of(rehearsal.kit, rehearsal.world, unit)
        doomed = helm.may_leave and not can_stay(rehearsal.kit, helm)
        if doomed and (cost := cost_of_leaving(rehearsal, [unit.id])) is not None:
            unless = ", unless by a high energy turn" * bool(helm.hets)
            text = f"At speed {unit.speed}, {unit.id} cannot turn before it leaves the map for good{unless}. {cost}"
            yield OrderWarning(text.strip(), "disengagement")


def lost_loads(rehearsal: Rehearsal) -> Iterator[OrderWarning]:
    kit = rehearsal.kit
    for was, unit in planned(rehearsal):
        loads = zip(kit.of(unit).guns, was.secret.loads, unit.secret.loads, strict=True)
        if emptied := [gun for gun, old, new in loads if old.turns and not new.turns]:
            labels = named([gun.label for gun in emptied])
            yield OrderWarning(f"{unit.id} empties {labels}, and loses the arming done.", emptied[0].weapon.rule)
        for old, new in zip(was.secret.bay, unit.secret.bay, strict=True):
            if old.mode in ("weasel", "suicide") and new.mode != old.mode:
                what = "wild weasel" if old.mode == "weasel" else "suicide shuttle"
                yield OrderWarning(f"{unit.id} disarms a {what}, and loses the arming done.", "weasels")
        for key, done in was.secret.marks.items():
            if key.startswith(WORK) and done and key not in unit.secret.marks:
                box = box_name(kit, unit, key.removeprefix(WORK))
                text = f"{unit.id} gives up the {counted(done, 'point')} of repair already done on its {box}."
                yield OrderWarning(text, "repair")


def _could_pay(rehearsal: Rehearsal, was: Unit, key: str) -> bool:
    """Whether the ship's usual form would have had this line at its best."""
    form = blank_form(rehearsal.kit, rehearsal.before, was)
    wishes = form.wishes("cruise")
    return key in wishes and form.fit(wishes)[key] == wishes[key]


def lowered_guard(rehearsal: Rehearsal) -> Iterator[OrderWarning]:
    for was, unit in planned(rehearsal):
        if unit.powered and ALL not in unit.powered and _could_pay(rehearsal, was, "shields"):
            most = max(unit.powered)
            state = f"only {counted(most, 'box')} of each shield" if most else "no shields"
            yield OrderWarning(f"{unit.id} will have {state} for the whole turn.", "shields")
        hiding = "weasel" in unit.borrowed or unit.secret.funds.get("cloak")
        armed = any(mount.lost is None for mount in unit.mounts)
        if not fire_control_on(unit) and armed and not hiding and _could_pay(rehearsal, was, "fire-control"):
            yield OrderWarning(activities.without_fire_control(rehearsal, unit.id), "lock-on")


def idle_energy(rehearsal: Rehearsal) -> Iterator[OrderWarning]:
    for _, unit in planned(rehearsal):
        plan, helm = unit.secret.plan, helm_of(rehearsal.kit, rehearsal.world, unit)
        may_slow = rehearsal.kit.values["speed_changes.allowed"]
        if (plan.get("tactical") or plan.get("impulse-tactical")) and unit.speed and not may_slow:
            text = f"{unit.id} pays for tactical turns, which it cannot make at speed {unit.speed}."
            yield OrderWarning(text, "tactical")
        if (paid := int(plan.get("het", 0))) > len(helm.hets):
            text = f"{unit.id} pays for {paid} high energy {plural('turn', paid)}, and can make only {len(helm.hets)}."
            yield OrderWarning(text, "het")
        reinforced = any(key.startswith("reinforce") and value for key, value in plan.items())
        if reinforced and not any(unit.powered):
            yield OrderWarning(f"{unit.id} pays for reinforcement, which does nothing with its shields off.", "shields")


def lost_holds(rehearsal: Rehearsal) -> Iterator[OrderWarning]:
    """Tractor beams, weasels and guided seekers that this form would end."""
    for event in rehearsal.at_once(TractorOff):
        # Whether the enemy breaks free hangs on its own form, which is secret.
        if rehearsal.is_own(event.unit) and not event.why.startswith("negative"):
            yield OrderWarning(f"{event.unit} will lose its hold on {event.target}: {event.why}.", "tractors")
    for check in (activities.spoiled_weasels, activities.lost_seekers):
        yield from (OrderWarning(hazard.text, hazard.rule) for hazard in check(rehearsal))
