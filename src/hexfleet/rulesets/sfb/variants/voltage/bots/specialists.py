"""What a player's captain does with the roster's rarer systems. The Monster is immune, so they are for its rivals."""

from itertools import product

from hexfleet.authoring import Action, distance
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft, range_in
from hexfleet.rulesets.sfb.bots.captain.bot import Habits
from hexfleet.rulesets.sfb.bots.captain.firepower import own_ready, punch, seen_ready
from hexfleet.rulesets.sfb.bots.captain.officer import Officer
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import IMPULSES, Unit
from hexfleet.rulesets.sfb.play.geometry import bearing_of, in_front
from hexfleet.rulesets.sfb.play.orders.decision import Orders, Situation
from hexfleet.rulesets.sfb.play.view import BattleView
from hexfleet.rulesets.sfb.variants.habits import live_mounts
from hexfleet.rulesets.sfb.variants.plasma_racks import captain as racks
from hexfleet.rulesets.sfb.variants.stasis.fields import is_stopped
from hexfleet.rulesets.sfb.variants.stasis.generator import FUND, SFG
from hexfleet.rulesets.sfb.variants.voltage.bots.answers import give_orders
from hexfleet.rulesets.sfb.variants.voltage.bots.gunnery import would_feed_the_monster
from hexfleet.rulesets.sfb.variants.voltage.state import MONSTER, voltage_state
from hexfleet.rulesets.sfb.variants.web import captain as web

_RARE = ("cast:", "displace:", "stasis:", "rack-D:")
# A PF this near is worth a displacer or a stasis field, if the rival is not in reach.
PESTERING = 5
# A rival within this range of the Monster is about to score.
SCORING = 12
# A ship stops to freeze its rival only with this many impulses left, and if the rival has this many times its fire.
LEAST_FROZEN, WORTH_FREEZING = 10, 1.3


def _hinder(draft: OrderDraft) -> None:
    """Displace or freeze the rival while it is within reach of the Monster, or else a PF that is close."""
    units, hindered = draft.world.units, set()
    for prefix in ("displace:", "stasis:"):
        for offer, unit, _ in draft.offers(prefix):
            enemies = [ship for ship in draft.enemy_ships if ship.id in offer.targets and ship.id not in hindered]
            rivals = [
                s for s in enemies if s.seat != units[MONSTER].seat and distance(s.at, units[MONSTER].at) <= SCORING
            ]
            for target in (rivals or [ship for ship in enemies if distance(unit.at, ship.at) <= PESTERING])[:1]:
                hindered.add(target.id)
                draft.take(offer, target=target.id)


def _stop_to_freeze(draft: OrderDraft, unit: Unit, rival: Unit) -> None:
    """A field takes the rest of the turn from both ships, so it pays if the rival has more left to score with."""
    kit, world = draft.kit, draft.world
    ready = any(not kit.weapons[SFG].unready(world, unit.mounts[n]) for n in live_mounts(kit, unit, SFG))
    reach, delay = kit.values["stasis.range"], kit.values["deceleration.delay"]
    if not ready or world.impulse > IMPULSES - LEAST_FROZEN or distance(unit.at, rival.at) > reach + 5:
        return
    if is_stopped(unit, world) or "braking" in unit.marks:
        draft.look_again(2)
        return
    draft.look_again(3)
    theirs = seen_ready(kit, rival, world.turn)
    gains = punch(kit, theirs) > WORTH_FREEZING * punch(kit, own_ready(kit, unit, draft.spending))
    scoring = distance(rival.at, world.units[MONSTER].at) <= SCORING
    due = range_in(unit, rival, delay) <= reach - 1 and in_front(bearing_of(unit, rival))
    for offer, owner, _ in draft.offers("decelerate") if gains and scoring and due else ():
        if owner is unit:
            draft.take(offer, "1" if offer.options else "")
            draft.look_again(delay)


def _with_rare_systems(kit: Kit, decision: Situation, view: BattleView, officer: Officer) -> Action:
    orders = give_orders(kit, decision, view, officer)
    freezers = [unit for unit in view.world.units.values() if unit.seat == view.seat and unit.secret.funds.get(FUND)]
    if not isinstance(orders, Orders) or not (freezers or any(offer.do.startswith(_RARE) for offer in decision.offers)):
        return orders
    draft = OrderDraft(kit, view.world, view.seat or "", decision, officer)
    draft.orders, draft.spending = orders, {(shot.unit, shot.mount) for shot in orders.fire}
    others = [ship for ship in draft.enemy_ships if ship.id != MONSTER]
    draft.steered = {unit.id for unit in draft.units}
    draft.foes = {u.id: min(others, key=lambda ship: distance(u.at, ship.at)) for u in draft.ships if others}
    _hinder(draft)
    game = voltage_state(view.world)
    for unit, rival in product(draft.ships, [ship for ship in others if ship.seat in game.players]):
        if would_feed_the_monster(game, unit, rival) and draft.foes.get(unit.id) is rival:
            del draft.foes[unit.id]
        elif unit in freezers:
            _stop_to_freeze(draft, unit, rival)
    if "web-caster" in kit.weapons:
        web.cast(draft)
    if "plasma-D" in kit.weapons:
        draft.foes = {unit.id: view.world.units[MONSTER] for unit in draft.ships if unit.seat == unit.owner}
        racks.launch(draft)
    return orders


def install(kit: Kit) -> None:
    """Call this after the usual answers have been installed."""
    kit.extension(Habits).answer_with(Situation, _with_rare_systems)
