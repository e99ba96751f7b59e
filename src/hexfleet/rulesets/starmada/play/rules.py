"""The rules of Starmada X, as the engine plays them."""

import random
from collections.abc import Sequence

from hexfleet.authoring import ENCOUNTER_ENDING, Event, GameRules, Narration, Rules, Scenario, Step, setup_of
from hexfleet.rulesets.starmada.model.actions import ACTIONS
from hexfleet.rulesets.starmada.model.events import EVENTS
from hexfleet.rulesets.starmada.model.kit import Kit, make_kit
from hexfleet.rulesets.starmada.model.setup import Setup
from hexfleet.rulesets.starmada.model.world import Battle, World, opening
from hexfleet.rulesets.starmada.play.digest import StarmadaDigest
from hexfleet.rulesets.starmada.play.narration import narrate
from hexfleet.rulesets.starmada.play.sequence import STEPS, SequenceStep
from hexfleet.rulesets.starmada.play.view import BattleView, sample_from, view_of


class StarmadaRules(GameRules[Kit, World, BattleView, Event]):
    revision = 2
    has_secrets = True
    digest = StarmadaDigest
    world_type = World
    steps = STEPS
    actions = ACTIONS
    events = EVENTS
    endings = {
        "time": "time was up, and the points were counted",
        "withdrawal": "one side quit the field, and the points were counted",
        "annihilation": "one side had no ships left, and the points were counted",
        "objective": "a vital ship was lost",
        "points": "the winning score was reached",
        **ENCOUNTER_ENDING,
    }

    def kit(self, scenario: Scenario, rules: Rules) -> Kit:
        return make_kit(setup_of(scenario, Setup), rules)

    def start(self, kit: Kit) -> tuple[World, Sequence[Step]]:
        return opening(kit), [SequenceStep()]

    def view(self, table: Battle, seat: str | None) -> BattleView:
        return view_of(table, seat)

    def sample(self, kit: Kit, view: BattleView, rng: random.Random) -> tuple[World, list[Step]]:
        return sample_from(kit, view, rng)

    def narrate(self, kit: Kit, event: Event) -> Narration:
        return narrate(kit, event)


STARMADA_RULES = StarmadaRules()
