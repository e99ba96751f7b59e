"""What a captain would do in the enemy's place, read from a sampled future."""

import random

from hexfleet.authoring import Engine
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft
from hexfleet.rulesets.sfb.bots.captain.bot import Habits
from hexfleet.rulesets.sfb.bots.captain.engagement import LONG_HORIZON
from hexfleet.rulesets.sfb.bots.captain.forecast import Track
from hexfleet.rulesets.sfb.bots.captain.helm import poses_ahead
from hexfleet.rulesets.sfb.bots.captain.officer import Officer
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import World
from hexfleet.rulesets.sfb.play.energy.allocation import Energy
from hexfleet.rulesets.sfb.play.orders.decision import Situation
from hexfleet.rulesets.sfb.play.view import BattleView, copy_of

Future = Engine[Kit, World, BattleView]


def with_forms_announced(future: Future, view: BattleView, rng: random.Random) -> World:
    """The seat's own view, once the enemy has announced the speeds and the jamming that a captain would."""
    world, habits = copy_of(view.world), future.kit.extension(Habits)
    for seat in future.state.waiting:
        if seat != view.seat and isinstance(asked := future.decision(seat), Energy):
            theirs = future.view(seat).world
            for form in asked.forms:
                plan, unit = habits.plan(theirs, form, Officer(rng)), world.units[form.unit]
                unit.speed = unit.paid_speed = int(plan.get("speed", 0))
                unit.ecm, unit.eccm = int(plan.get("ecm", 0)), int(plan.get("eccm", 0))
    return world


def enemy_tracks(future: Future, seat: str, rng: random.Random) -> dict[str, Track]:
    """Where a captain would now steer each ship of the other seats."""
    tracks = {}
    for other in future.state.waiting:
        if other != seat and isinstance(asked := future.decision(other), Situation):
            draft = OrderDraft(future.kit, future.view(other).world, other, asked, Officer(rng))
            for ship in draft.ships:
                if ship.speed and ship.id in draft.foes:
                    tracks[ship.id] = [(pose.at, pose.facing) for pose in poses_ahead(draft, ship, LONG_HORIZON)]
    return tracks
