"""The admiral: it tries energy postures, moments to fire and courses in sampled futures."""

import math
import random
from collections.abc import Callable, Iterator
from functools import cached_property, partial

from msgspec.structs import replace

from hexfleet.authoring import Action, Admiral, Bot, Candidate, Decision, Engine, Policy, distance, with_even_dice
from hexfleet.rulesets.sfb.bots.admiral import foresight, tactics
from hexfleet.rulesets.sfb.bots.admiral.enemy_guesses import guess_enemy_plans
from hexfleet.rulesets.sfb.bots.admiral.mean_fire import with_mean_fire
from hexfleet.rulesets.sfb.bots.admiral.postures import POSTURES, Posture
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft, is_lost
from hexfleet.rulesets.sfb.bots.captain.bot import Habits
from hexfleet.rulesets.sfb.bots.captain.firepower import own_ready, punch, seen_ready
from hexfleet.rulesets.sfb.bots.captain.helm import kept_steering
from hexfleet.rulesets.sfb.bots.captain.officer import Officer
from hexfleet.rulesets.sfb.bots.evaluation import forces, lead, stakes, worth
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import IMPULSES, Unit, World
from hexfleet.rulesets.sfb.play.energy.allocation import Allocate, Allocation, Energy
from hexfleet.rulesets.sfb.play.orders.decision import Orders, Situation, Steering
from hexfleet.rulesets.sfb.play.units import with_role
from hexfleet.rulesets.sfb.play.view import BattleView

# Farther than this from the enemy, the captain's orders are good enough.
CONTACT = 13
# The share of the budget for one stop. A turn has one energy form, but many stops.
STOP_SHARE = 0.6
# The impulses that a future lasts after a stop, longest first. The longest that can be afforded is used.
HORIZONS = (20, 12, 6)
# A search with fewer futures than this could not compare enough candidates.
LEAST_FUTURES = 5
# The fitted chance knows little of single boxes and of a scenario's own stakes, so a lead of one side's whole BPV in
# those counts as this much chance as well.
MATERIAL = 0.5
# The work of sampling, of a decision and of an impulse, each times the size of the battle, and of an energy form.
SAMPLE, DECISION, IMPULSE, FORM = 0.35, 0.33, 0.025, 5.0
# The work of filling in one more form, and of foreseeing the enemy's courses, times the size of the battle.
PLAN, FORESIGHT = 5.0, 1.5
# How many guesses at the enemy's forms are answered, and the share of futures in which it does not steer by a plan.
GUESSES, PLAIN_ENEMY = 2, 0.2
# A ship this slow is better foreseen from what it has been doing.
CREEPING = 4
# The mean damage at close range of a volley that is worth a search.
TENSE = 20

Future = Engine[Kit, World, BattleView]


class FleetAdmiral(Admiral[Kit, World, BattleView, Decision]):
    # `Admiral.doubt` in a battle of size 1. It grows with the size, since more ships leave more to guess.
    luck = 0.02
    game = "sfb"
    most_futures = 4
    mixing = 0.015
    postures: tuple[Posture, ...] = POSTURES
    # The clock readings at which the futures of this search end, and up to which the latest is paid for.
    horizon = paid_until = 0
    # Who gave the first candidate of this search.
    officer: Officer

    @cached_property
    def habits(self) -> Habits:
        return self.kit.extension(Habits)

    @cached_property
    def steady_kit(self) -> Kit:
        return with_mean_fire(self.kit)

    def decide(self, decision: Decision, look: Callable[[], BattleView]) -> Action:
        view = look()
        spans: tuple[int, ...]
        if isinstance(decision, Energy) or (isinstance(decision, Situation) and decision.moment == "plot"):
            share, spans = 1.0, (IMPULSES,)
        elif isinstance(decision, Situation) and decision.moment != "fire":
            share, spans = STOP_SHARE, HORIZONS if self.is_tense(view) else ()
        else:
            return self.routine(decision, view, self.rng)
        if not (span := next((span for span in spans if self.affords(view.world, span, share)), 0)):
            # A battle that is too large or too quiet to search can still be foreseen.
            return self.unsearched(decision, view)
        self.horizon, self.doubt = view.world.clock + span, self.luck * math.sqrt(_size(view.world))
        return self.best(view, self.candidates(decision, view), share)

    def is_tense(self, view: BattleView) -> bool:
        """Whether either ship still has a volley to fire, without which one course is much like another."""
        kit, world, pair = self.kit, view.world, self.engagement(view)
        if pair is None:
            return False
        turn = world.turn + (world.impulse > IMPULSES - HORIZONS[-1])
        return max(punch(kit, own_ready(kit, pair[0])), punch(kit, seen_ready(kit, pair[1], turn))) >= TENSE

    def unsearched(self, decision: Decision, view: BattleView) -> Action:
        if isinstance(decision, Energy) and self.postures:
            return next(self.forms(decision, view))
        return self.habits.answer(decision, view, self.foreseeing(decision, view))

    def affords(self, world: World, impulses: int, share: float) -> bool:
        return LEAST_FUTURES * _price(world, impulses) <= share * self.budget

    def routine(self, decision: Decision, view: BattleView, rng: random.Random) -> Action:
        """Its answer with no search, which is also how it plays its own seat in a future."""
        action = self.habits.answer(decision, view, Officer(rng))
        if (
            not (isinstance(decision, Situation) and isinstance(action, Orders))
            or decision.moment != "fire"
            or not view.seat
        ):
            return action
        weighed = self.affords(view.world, HORIZONS[-1], STOP_SHARE)
        if not weighed or not tactics.may_fire(self.kit, view.world, decision.declared):
            return action
        # Asked again after launches, it keeps the fire that its search has just chosen.
        until = view.world.bridges[view.seat].until
        settled = replace(action, helm={}, fire=decision.declared, until=until if until >= decision.next else 0)
        if decision.impulse == IMPULSES:
            return settled if decision.declared else action
        if action.fire != decision.declared or action.helm:
            return tactics.stop_soon(replace(settled, watch=None), decision, 1)
        return tactics.stop_soon(settled, decision, action.until - decision.impulse) if action.until else settled

    def allocate(self, decision: Energy, world: World, posture: Posture | None, officer: Officer) -> Action:
        adjust = posture.adopt if posture else None
        return Allocate({form.unit: self.habits.plan(world, form, officer, adjust) for form in decision.forms})

    def forms(self, decision: Energy, view: BattleView) -> Iterator[Action]:
        """Forms against what a captain would announce, the captain's own, and some postures."""
        seed, price = self.rng.getrandbits(32), PLAN * len(decision.forms)
        for number in range(GUESSES):
            world = self.foreseen_forms(view)
            if world is not view.world:
                yield self.allocate(decision, world, None, Officer(random.Random(seed + number)))
            if not number:
                yield self.allocate(decision, view.world, None, Officer(random.Random(seed)))
        for posture in self.postures:
            if self.afford(price):
                yield self.allocate(decision, world, posture, Officer(random.Random(seed)))

    def foreseen_forms(self, view: BattleView) -> World:
        """The world with the enemy's likely energy forms, or as the view has it if the budget cannot pay for that."""
        ships = with_role(self.kit, view.world, "ship")
        if not self.postures or not self.afford(SAMPLE * _size(view.world) + PLAN * len(ships)):
            return view.world
        return foresight.with_forms_announced(self.imagine(view, self.rng), view, self.rng)

    def foreseeing(self, decision: Decision, view: BattleView) -> Officer:
        """An officer who knows how a captain would steer the enemy, unless that has been too slow to be steering."""
        near = isinstance(decision, Situation) and decision.moment != "fire" and view.world.powered
        if not (near and self.postures and self.engagement(view) and self.afford(FORESIGHT * _size(view.world))):
            return Officer(self.rng)
        tracks = foresight.enemy_tracks(self.imagine(view, self.rng), view.seat or "", self.rng)
        return Officer(self.rng, tracks={n: t for n, t in tracks.items() if view.world.units[n].speed > CREEPING})

    def candidates(self, decision: Decision, view: BattleView) -> Iterator[Candidate]:
        if isinstance(decision, Energy):
            yield from self.forms(decision, view) if self.postures else [self.routine(decision, view, self.rng)]
            return
        self.officer = self.foreseeing(decision, view)
        orders = self.habits.answer(decision, view, self.officer)
        pair = self.engagement(view)
        if pair is None or not (isinstance(decision, Situation) and isinstance(orders, Orders)):
            yield orders
            return
        ship, foe = pair
        keeper = partial(self.helmsman, ship.id, view.world.clock + tactics.MANOEUVRE)
        salvo = tactics.open_fire(self.kit, view.world, orders, decision, ship, foe)
        other_fire = list(filter(None, (tactics.hold_fire(orders, decision, ship), salvo)))
        if len(ship.secret.course) > 1 and ship.id not in orders.helm:
            # Its course was chosen too lately to think again, so only the fire is in question.
            for each in (orders, *other_fire):
                yield Policy(each, keeper)
            return
        for each in (orders, *other_fire):
            yield Policy(each, keeper)
        for steering in self.manoeuvres(decision, view, ship, foe):
            if steering != orders.helm.get(ship.id, kept_steering(ship)):
                yield Policy(tactics.steered(orders, ship, steering), keeper)

    def engagement(self, view: BattleView) -> tuple[Unit, Unit] | None:
        """The ship whose orders are searched, and its enemy."""
        pair = tactics.nearest_pair(self.kit, view.world, view.seat or "")
        reach = CONTACT if view.world.powered else CONTACT + IMPULSES
        return pair if pair and distance(pair[0].at, pair[1].at) <= reach else None

    def manoeuvres(self, decision: Situation, view: BattleView, ship: Unit, foe: Unit) -> Iterator[Steering]:
        for helm in decision.helms:
            if helm.unit == ship.id and not is_lost(self.kit, view.world, ship):
                draft = OrderDraft(self.kit, view.world, ship.seat, decision, self.officer)
                draft.foes[ship.id] = foe
                if self.afford(DECISION * _size(view.world)):
                    yield from tactics.manoeuvres(draft, helm, ship, foe)

    def helmsman(self, ship: str, until: int, rng: random.Random) -> Bot:
        """Plays the admiral's seat, but lets one ship finish its manoeuvre."""

        def answer(decision: Decision, look: Callable[[], BattleView], /) -> Action:
            view = look()
            action = self.routine(decision, view, rng)
            unit = view.world.units.get(ship)
            if isinstance(action, Orders) and unit and view.world.clock < until and unit.secret.course:
                action.helm.pop(ship, None)
            return self.timed_to_horizon(action, decision, view)

        return answer

    def stand_in(self, seat: str, view: BattleView, rng: random.Random) -> Bot:
        """In some futures the enemy is no captain, but one who comes straight on."""
        officer = Officer(rng).without(*("steering", "planning") * (rng.random() < PLAIN_ENEMY))

        def answer(decision: Decision, look: Callable[[], BattleView], /) -> Action:
            seen = look()
            if seat == view.seat:
                return self.timed_to_horizon(self.routine(decision, seen, rng), decision, seen)
            return self.timed_to_horizon(self.habits.answer(decision, seen, officer), decision, seen)

        return answer

    def timed_to_horizon(self, action: Action, decision: Decision, view: BattleView) -> Action:
        """A future can end only at a decision, so make one fall on the horizon."""
        left = self.horizon - view.world.clock
        if isinstance(decision, Situation) and isinstance(action, Orders) and view.world.impulse + left < IMPULSES:
            return tactics.stop_soon(action, decision, left)
        return action

    def imagine(self, view: BattleView, rng: random.Random) -> Future:
        sampled = super().imagine(view, rng)
        sampled.kit = self.steady_kit
        future = with_even_dice(sampled, rng)
        allocating = view.steps[-1]["step"] == Allocation.__struct_config__.tag
        guess_enemy_plans(future.table, view.seat or "", view.world.powered or not allocating, rng)
        return future

    def reached(self, view: BattleView, future: Future) -> bool:
        world = future.state.world
        # The last impulse of a turn is played out, since so much is fired in it.
        return (
            not world.hits and world.clock >= self.horizon and (world.clock > self.horizon or world.impulse < IMPULSES)
        )

    def evaluate(self, view: BattleView, future: Future) -> float:
        kit, world, seat = self.kit, future.state.world, view.seat or ""
        standing = forces(kit, world)
        for unit in world.gone:
            # A ship that has left is not lost, and the chance already counts the points that it gave up.
            standing[unit.seat] += worth(kit, world, unit) * (unit.fate == "disengaged")
        material = lead(standing, seat) + lead(stakes(kit, world), seat)
        return super().evaluate(view, future) + MATERIAL * material / (kit.victory.forces[seat] or 1)

    def work(self, future: Future, decision: Decision | None) -> float:
        world = future.state.world
        impulses, self.paid_until = world.clock - self.paid_until, world.clock
        if decision is None:
            return SAMPLE * _size(world)
        answering = FORM * len(decision.forms) if isinstance(decision, Energy) else DECISION * _size(world)
        return answering + IMPULSE * impulses * _size(world)


def _size(world: World) -> float:
    return 1 + sum(1 + len(unit.mounts) for unit in world.units.values()) / 8


def _price(world: World, impulses: int) -> float:
    """Roughly, of one future. The larger a battle, the more often it stops."""
    size = _size(world)
    stops = 2 + impulses * (0.2 + size / 15)
    return (SAMPLE + stops * DECISION + impulses * IMPULSE) * size
