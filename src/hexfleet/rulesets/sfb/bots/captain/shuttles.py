"""Shuttles: as bombs against a ship that is slow, held or coming straight on, and as guns beside a slow ship."""

from hexfleet.authoring import distance
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft
from hexfleet.rulesets.sfb.bots.captain.budget import EnergyBudget
from hexfleet.rulesets.sfb.bots.captain.clock import turns_left
from hexfleet.rulesets.sfb.model.state import HEADINGS
from hexfleet.rulesets.sfb.play.geometry import heading_toward

# How many are kept armed against a slow enemy.
MOST_ARMED = 2
SCREEN_RANGE = 15


def allocate(budget: EnergyBudget) -> None:
    """One that is ready costs a point to hold. More are armed, from spare power, only against a slow enemy."""
    kit, unit = budget.kit, budget.unit
    if not budget.officer.knows("suicide-shuttles"):
        return
    slow = budget.foe.paid_speed <= kit.values["shuttle.speed"]
    in_time = turns_left(kit, budget.world) >= kit.values["shuttle.suicide_turns"]
    loads = [
        load for name, load in zip(unit.craft, unit.secret.bay, strict=True) if kit.designs[name].kind == "shuttle"
    ]
    # In a turn that will bring heavy fire, the power does more in the shields.
    at_leisure = budget.nearest() > kit.values["fire.overload_range"]
    armed = 0
    for number, load in enumerate(loads, 1):
        key = f"shuttle-{number}"
        if key not in budget.lines or budget.wanted[key] == "weasel":
            continue
        ready = load.mode == "prepared" or (load.mode == "suicide" and load.ready)
        wanted = armed < (MOST_ARMED if slow else ready) and not budget.lost and (ready or (in_time and at_leisure))
        budget.wanted[key] = budget.options(key)[-1] if wanted else "off"
        armed += bool(wanted)


def launch_screen(draft: OrderDraft) -> None:
    """A shuttle's phaser costs no energy and also stops drones, so a slow ship sends its spare ones out."""
    kit = draft.kit
    if not draft.officer.knows("screen") or len(draft.ships) > 1:
        return
    for offer, unit, foe in draft.offers("launch "):
        if kit.designs[offer.do.removeprefix("launch ")].kind != "shuttle" or unit.id in draft.lost:
            continue
        slow = unit.speed <= draft.officer.weights.screen_speed
        # A weasel may be wanted against plasma.
        kept = sum(bool(load.mode) for load in unit.secret.bay) or any(
            g.weapon.seeker == "plasma" for g in kit.of(foe).guns
        )
        if slow and len(unit.craft) > kept and distance(unit.at, foe.at) <= SCREEN_RANGE and draft.is_pressing(unit):
            draft.take(offer, HEADINGS[heading_toward(unit, foe)])
            if len(unit.craft) > kept + 1:
                draft.look_again(2)


def launch_suicide_shuttles(draft: OrderDraft) -> None:
    for offer, unit, foe in draft.offers("suicide"):
        reach = distance(unit.at, foe.at)
        if reach > 3 or foe.id not in offer.targets or not draft.officer.knows("suicide-shuttles"):
            continue
        if foe.speed <= draft.kit.values["shuttle.speed"]:
            # The nearer the launch, the less time there is to shoot it down.
            sure = reach <= 1 or not draft.engagement(unit).their_ready[0]
        else:
            sure = reach <= 2 and any(at == unit.at for at, _ in draft.engagement(unit).track[1:6])
        if sure:
            draft.take(offer, target=foe.id)
        if sure or foe.speed <= draft.kit.values["shuttle.speed"]:
            draft.look_again(3)
