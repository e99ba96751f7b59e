"""Reserve power for a volley that is being fired: overloads, and the phasers that the capacitor could not feed."""

from hexfleet.authoring import mean
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft
from hexfleet.rulesets.sfb.bots.captain.gunnery import choices_at
from hexfleet.rulesets.sfb.bots.captain.jamming import RESERVE_PRICE
from hexfleet.rulesets.sfb.model.state import POINT, Shot, Unit
from hexfleet.rulesets.sfb.play.units import reserve
from hexfleet.rulesets.sfb.play.weapons.fire import mean_damage, odds

# A ship's main volley has at least this many shots.
VOLLEY = 3


def _top_up(draft: OrderDraft, unit: Unit, target: Unit) -> bool:
    offer = next((offer for offer, owner, _ in draft.offers("capacitor") if owner is unit), None)
    if offer is None or draft.seekers:
        return False
    charge, wanted, shots = draft.capacitor_left(unit), 0, []
    most = max((int(option) for option in offer.options if option.isdecimal()), default=0) * POINT
    choices = choices_at(draft, unit, target, draft.solutions_by_unit()[unit.id])
    for solution, mode, value in sorted(choices, key=lambda choice: -choice[2]):
        draw = solution.terms_of(mode)[1]
        if draw and value > 2 * RESERVE_PRICE * draw / POINT and wanted + draw <= charge + most:
            wanted += draw
            shots.append(Shot(unit.id, solution.mount, target.id, mode))
    if wanted <= charge:
        return False
    draft.take(offer, str(-((charge - wanted) // POINT)))
    draft.orders.fire += shots
    draft.spending |= {(unit.id, shot.mount) for shot in shots}
    return True


def _boost(draft: OrderDraft, unit: Unit, target: Unit, shots: list[Shot]) -> None:
    kit, world, left = draft.kit, draft.world, unit.secret.battery
    modes, aim = {shot.mount: shot.mode for shot in shots}, kit.sensors.aim(kit, world, unit, target)
    for offer, owner, _ in draft.offers("boost:"):
        if owner is not unit or (mount := int(offer.do.partition(":")[2])) not in modes:
            continue
        gun, load, best = kit.of(unit).guns[mount], unit.secret.loads[mount], (0.0, "", 0)
        before, spent = mean_damage(kit, unit, gun, modes[mount], aim), unit.secret.battery - left
        for boost in gun.weapon.boosts(world, unit.mounts[mount], load) if modes[mount] == load.mode else ():
            affordable = boost.cost + spent <= reserve(unit, "warp" if boost.warp else "")
            for mode in gun.weapon.modes(boost.load)[:1] if affordable and boost.key in offer.options else ():
                if not gun.weapon.refusal(gun.spec, boost.load, mode, aim):
                    gain = mean(odds(kit, gun.weapon, gun.spec, boost.load, mode, aim)) - before
                    best = max(best, (gain - RESERVE_PRICE * boost.cost / POINT, boost.key, boost.cost))
        if best[1]:
            draft.take(offer, best[1])
            left -= best[2]


def strengthen_volleys(draft: OrderDraft) -> None:
    """The batteries serve one purpose in an impulse, so that no order lapses for want of them."""
    if len(draft.orders.fire) < VOLLEY or not draft.officer.knows("reserve-power"):
        return
    drawing = {act.unit for act in draft.orders.acts if not act.do.startswith(("drone:", "launch "))}
    for unit in draft.ships:
        foe = draft.foes.get(unit.id)
        shots = [shot for shot in draft.orders.fire if foe and (shot.unit, shot.target) == (unit.id, foe.id)]
        free = unit.secret.battery and unit.id not in drawing and draft.decision.moment == "action"
        if foe and free and len(shots) >= VOLLEY and not _top_up(draft, unit, foe):
            _boost(draft, unit, foe, shots)
