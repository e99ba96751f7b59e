"""The rules of Star Blazers fleet battles, as the engine plays them."""

import random
from collections.abc import Sequence

from hexfleet.authoring import ENCOUNTER_ENDING, GameRules, Narration, Rules, Scenario, Step, setup_of
from hexfleet.rulesets.starblazers.model.battle import Battle
from hexfleet.rulesets.starblazers.model.events import EVENTS, NarratedEvent
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.setup import Setup
from hexfleet.rulesets.starblazers.model.world import World
from hexfleet.rulesets.starblazers.play import sequence
from hexfleet.rulesets.starblazers.play.digest import StarBlazersDigest
from hexfleet.rulesets.starblazers.play.forms import Orders
from hexfleet.rulesets.starblazers.play.helm import Move
from hexfleet.rulesets.starblazers.play.narration import narrate
from hexfleet.rulesets.starblazers.play.view import BattleView, sample_from, view_of


class StarBlazersRules(GameRules[Kit, World, BattleView, NarratedEvent]):
    revision = 2
    has_secrets = True
    digest = StarBlazersDigest
    world_type = World
    steps = sequence.STEPS
    actions = (Orders, Move)
    events = EVENTS
    endings = {
        "points": "the points were counted",
        "no ships left": "a side had no ships left",
        "objective": "a vital ship was lost",
        "fleet morale": "a fleet's morale broke",
        **ENCOUNTER_ENDING,
    }

    def kit(self, scenario: Scenario, rules: Rules) -> Kit:
        return Kit(setup_of(scenario, Setup), rules)

    def start(self, kit: Kit) -> tuple[World, Sequence[Step]]:
        return sequence.opening(kit), [sequence.SequenceStep()]

    def view(self, table: Battle, seat: str | None) -> BattleView:
        return view_of(table, seat)

    def sample(self, kit: Kit, view: BattleView, rng: random.Random) -> tuple[World, list[Step]]:
        return sample_from(kit, view, rng)

    def narrate(self, kit: Kit, event: NarratedEvent) -> Narration:
        return narrate(kit, event)
