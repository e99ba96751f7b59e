"""What a seat sees, and a whole battle drawn to agree with it."""

import random
from copy import copy
from typing import cast

from hexfleet.authoring import Step, View, dry_table, hexes
from hexfleet.rulesets.starblazers.model.battle import Battle
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import Order, World
from hexfleet.rulesets.starblazers.play.criticals import fault_name, repair_words
from hexfleet.rulesets.starblazers.play.movement import MoveStep
from hexfleet.rulesets.starblazers.play.sequence import FormStep, GuessedFormStep, SequenceStep
from hexfleet.rulesets.starblazers.play.visibility import copy_of, seen_by


class BattleView(View, kw_only=True):
    # A hidden enemy stands where it was last seen, and hidden mines are left out.
    world: World
    score: dict[str, int]
    # Each ship's lasting criticals in words: what is wrong, and how it is mended.
    faults: dict[str, list[tuple[str, str]]]
    # The place in the turn, and the step that is waiting with only this seat's own answer.
    next: int
    asking: FormStep | MoveStep | None


def view_of(table: Battle, seat: str | None) -> BattleView:
    kit, world, stack = table.kit, table.world, table.state.stack
    # The bottom step is a `SequenceStep`, or an admiral's `ForecastStep`.
    bottom, top = (cast(SequenceStep, stack[0]), stack[-1]) if stack else (SequenceStep(), None)
    asking: FormStep | MoveStep | None = copy(top) if isinstance(top, MoveStep) else None
    if isinstance(top, FormStep):
        own: dict[str, list[Order]] = {s: list(map(copy, given)) for s, given in top.given.items() if s == seat}
        asking = FormStep(top.stage, top.seats, top.about, own)
    return BattleView(
        world=seen_by(kit, world, seat),
        score=kit.terms.scores(world, final=table.state.result is not None),
        faults={
            ship.id: [(fault_name(kit, ship.id, fault), repair_words(kit, fault)) for fault in ship.faults]
            for ship in world.ships.values()
            if ship.faults
        },
        next=bottom.next,
        asking=asking,
    )


def table_of(kit: Kit, view: BattleView) -> Battle:
    """The battle as the seat sees it, for asking the rules about it. It has no dice."""
    return dry_table(kit, view.world, view.turn)


def sample_from(kit: Kit, view: BattleView, rng: random.Random) -> tuple[World, list[Step]]:
    world = copy_of(view.world)
    for ship in world.afloat():
        if ship.seat != view.seat and kit.records[ship.id].stealthy:
            ship.power = rng.randint(0, kit.records[ship.id].power)
            if ship.hidden:
                ship.at = rng.choice(
                    [at for at in hexes.within(ship.at, kit.rules["stealth.top_speed"]) if kit.on_map(at)]
                )
                ship.facing = rng.randrange(6)
    asking = copy(view.asking)
    if asking is None:
        return world, []
    if isinstance(asking, FormStep):
        asking.given = dict(asking.given)
        if guesses := {s: rng.getrandbits(32) for s in asking.seats if s not in view.waiting and s != view.seat}:
            asking = GuessedFormStep(asking.stage, asking.seats, asking.about, asking.given, guesses)
    return world, [SequenceStep(view.next), asking]
