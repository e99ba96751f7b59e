"""The admiral: it tries its main fleet's moves against fleets that it guesses, and follows each for a few turns."""

import random
from collections.abc import Callable, Iterator, Sized
from functools import partial

from msgspec.structs import replace

from hexfleet.authoring import DEFAULT_BUDGET, Action, Admiral, Bot, Candidate, Decision, Engine, SeededDice
from hexfleet.rulesets.campaign.bots.captain import Captain
from hexfleet.rulesets.campaign.bots.fleets import main_fleet
from hexfleet.rulesets.campaign.bots.guesses import kit_as_known, likely_game
from hexfleet.rulesets.campaign.bots.strategy import Objective
from hexfleet.rulesets.campaign.bots.survey import Survey
from hexfleet.rulesets.campaign.bots.weights import WEIGHTS
from hexfleet.rulesets.campaign.model.actions import Choice, Engage, StandingOrders
from hexfleet.rulesets.campaign.model.decisions import ChooseEngagements, GiveOrders
from hexfleet.rulesets.campaign.model.kit import Kit
from hexfleet.rulesets.campaign.model.starmap import Pace
from hexfleet.rulesets.campaign.model.world import World
from hexfleet.rulesets.campaign.play.rules import CAMPAIGN_RULES
from hexfleet.rulesets.campaign.play.view import CampaignView, own_empire_state

Future = Engine[Kit, World, CampaignView]

TURNS = 2
# In a future nobody is briefed, since sampling a battle's odds would take longer than all the rest.
UNASKED = StandingOrders(ask_above=1_000_000, fight_from=70)
MOST_MOVES = 6
# With this chance to hold the field it stays without a search.
SURE = 0.7


class CampaignAdmiral(Admiral[Kit, World, CampaignView, Decision]):
    game = "campaign"
    most_futures = 16
    doubt = 0.03

    def __init__(self, kit: Kit, rng: random.Random, budget: int = DEFAULT_BUDGET) -> None:
        super().__init__(CAMPAIGN_RULES, kit, tuple(kit.setup.seats), rng, budget)
        self._true_kit, self._captain = kit, Captain(kit, rng)
        # Each future of this decision as it stands once the rivals have answered, which all candidates share.
        self._futures: dict[int, Future] = {}

    def decide(self, decision: Decision, look: Callable[[], CampaignView]) -> Action:
        if not isinstance(decision, GiveOrders | ChooseEngagements):
            return self._captain(decision, look)
        view = look()
        self.kit, self._futures = kit_as_known(self._true_kit, view), {}
        return self.best(view, self.candidates(decision, view))

    def candidates(self, decision: Decision, view: CampaignView) -> Iterator[Candidate]:
        usual = self._captain(decision, lambda: view)
        yield usual
        if isinstance(decision, ChooseEngagements) and isinstance(usual, Engage):
            for each in (each for each in decision.encounters if each.chance < SURE):
                for stance in ("cautious", "withdraw"):
                    yield Engage(usual.choices | {each.system: Choice(stance, each.default.method)})
            return
        for objective in self._objectives(Survey(own_empire_state(self.kit, view))):
            if not self.afford(_planning(view.units, view.empire.sightings)):
                return
            yield self._captain.orders(view, objective)

    def _objectives(self, survey: Survey) -> list[Objective]:
        """Each place that the main fleet can be in after this turn: enemies first, and then their side of the map."""
        if not survey.enemies or not (fleet := main_fleet(survey)):
            return []
        start, seen = fleet[0].at, survey.seen
        lanes = dict(survey.outward(*(name for name in seen if seen[name].owner in survey.enemies)))
        near = dict.fromkeys([start, *self.kit.map.reach(start, Pace(civilian=True))])
        ranked = sorted(near, key=lambda name: (name not in survey.hostile, name != start, lanes.get(name, 0)))
        target = next((name for name, _ in survey.outward(start) if seen[name].owner in survey.enemies), "")
        return [Objective(start, name, target=target) for name in ranked[:MOST_MOVES]]

    def imagine(self, view: CampaignView, rng: random.Random) -> Future:
        seed = rng.getrandbits(64)
        if seed not in self._futures:
            self._futures[seed] = self._guess(view, random.Random(seed))
        return self._futures[seed].copy(SeededDice(seed))

    def _guess(self, view: CampaignView, rng: random.Random) -> Future:
        future = likely_game(self._true_kit, self.kit, view, rng)
        for empire in future.state.world.empires.values():
            empire.standing = UNASKED
        for seat in [seat for seat in future.state.waiting if seat != view.seat]:
            future.act(seat, self.stand_in(seat, view, rng)(future.decision(seat), partial(future.view, seat)))
        return future

    def stand_in(self, seat: str, view: CampaignView, rng: random.Random) -> Bot[CampaignView]:
        """A rival may be bolder or more careful than the captain."""
        temper = 1 if seat == view.seat else rng.uniform(0.7, 1.3)
        weights = replace(WEIGHTS, margin=WEIGHTS.margin * temper, wariness=WEIGHTS.wariness * temper)
        return Captain(self.kit, rng, weights)

    def reached(self, view: CampaignView, future: Future) -> bool:
        return future.state.turn >= view.turn + TURNS or view.seat in future.state.world.fallen

    def work(self, future: Future, decision: Decision | None) -> float:
        world = future.state.world
        if decision is None:
            return 1 + 0.12 * len(world.units) + 0.03 * len(self.kit.systems) * len(world.empires)
        return _planning(world.units, self.kit.systems) / len(world.empires) + 0.5


def _planning(units: Sized, systems: Sized) -> float:
    return 1 + 0.1 * len(units) + 0.03 * len(systems)
