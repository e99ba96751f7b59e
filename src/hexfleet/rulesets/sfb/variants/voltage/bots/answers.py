"""The captain's answer to each decision of Cruel Voltage."""

from collections.abc import Sequence
from typing import TypeVar

from hexfleet.authoring import Action
from hexfleet.rulesets.sfb.bots.captain import budget
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft, fighting_value
from hexfleet.rulesets.sfb.bots.captain.bot import Habits
from hexfleet.rulesets.sfb.bots.captain.officer import Officer
from hexfleet.rulesets.sfb.bots.features import Measure
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import HEADINGS
from hexfleet.rulesets.sfb.play.energy.allocation import Allocate, Energy
from hexfleet.rulesets.sfb.play.geometry import heading_toward
from hexfleet.rulesets.sfb.play.orders.decision import Situation
from hexfleet.rulesets.sfb.play.view import BattleView
from hexfleet.rulesets.sfb.variants.voltage.bots import magneto, player
from hexfleet.rulesets.sfb.variants.voltage.bots.features import features
from hexfleet.rulesets.sfb.variants.voltage.draft import RaceChoice, Shop, TakeRace
from hexfleet.rulesets.sfb.variants.voltage.endings import Concede
from hexfleet.rulesets.sfb.variants.voltage.monster import Launch, LaunchChoice
from hexfleet.rulesets.sfb.variants.voltage.rounds import Enter, EntryChoice, ShipChoice, TakeShip
from hexfleet.rulesets.sfb.variants.voltage.state import MONSTER, PoolShip, monster_seat, rival_of, voltage_state

T = TypeVar("T")

# More than a captain can count on scoring in a round against a rival who still fights.
VOLTS_A_ROUND = 100
# Roughly what a weapon scores on the Monster in a round, by its section of the manual.
VOLTS = {"drones": 25, "plasma": 12, "hellbores": 15, "photons": 9, "disruptors": 8, "fusion": 4, "esg": 2}
VOLTS |= {"cast-web": 12, "stasis": 4}


def strength(kit: Kit, pool_ship: PoolShip) -> float:
    resolved = kit.resolve(pool_ship.purchase.design)
    volts = sum(VOLTS.get(gun.weapon.rule, gun.weapon.repair**2 / 5) for gun in resolved.guns)
    if pool_ship.survivors:
        return volts * sum(fighting_value(kit, unit) / kit.of(unit).design.bpv for unit in pool_ship.survivors)
    return volts * (kit.values["gunboats.flotilla"] if resolved.design.kind == "gunboat" else 1)


def draft_race(kit: Kit, decision: RaceChoice, view: BattleView, officer: Officer) -> Action:
    """All the ships go into one pool, so no race is better to draft."""
    return TakeRace(officer.rng.choice(decision.races))


def buy(kit: Kit, decision: Shop, view: BattleView, officer: Officer) -> Action:
    """Ships of about an even share each, with the money in drones, fighters and refits before marines."""
    costs = {listing.design: listing.cost for listing in decision.listings}
    share = decision.most / decision.ships

    def pick(question: str, options: Sequence[T], /) -> T:
        if question == "Ship":
            return min(options, key=lambda name: abs(costs[str(name)] / share - 0.92) + officer.rng.random() * 0.3)
        if question.endswith("and drones"):
            fastest = ([o for o in options if str(o).endswith(speed)] for speed in ("fast", "medium", ""))
            return officer.rng.choice(next(filter(None, fastest)))
        if question.endswith(("IV drones", "fighters")):
            return options[-1]
        return officer.rng.choice(options) if question.endswith(("Team?", "Team", "shuttles")) else options[0]

    return decision.build(pick)


def _gives_up(kit: Kit, view: BattleView, may: bool) -> bool:
    """The captain concedes after a rival has, unless it could still win."""
    game, seat = voltage_state(view.world), view.seat or ""
    if not may or rival_of(kit, seat) not in game.conceded:
        return False
    hope = game.voltage * game.sign(seat) + VOLTS_A_ROUND * (game.terms.rounds - game.round + 1)
    return hope < game.terms.volts


def choose(kit: Kit, decision: ShipChoice, view: BattleView, officer: Officer) -> Action:
    if _gives_up(kit, view, decision.may_concede):
        return Concede()
    game = voltage_state(view.world)
    ranked = sorted(decision.ships, key=lambda name: strength(kit, game.pool[name]))
    # The Monster gives the worse ship to whoever leads.
    spite = view.seat != decision.pilot and game.voltage * game.sign(decision.pilot) >= 0
    # A beginner cannot tell the best ship from the next best.
    misjudged = 0 if officer.knows("concentration") else officer.rng.randrange(min(2, len(ranked)))
    return TakeShip(ranked[misjudged if spite else -1 - misjudged])


def enter(kit: Kit, decision: EntryChoice, view: BattleView, officer: Officer) -> Action:
    if _gives_up(kit, view, decision.may_concede):
        return Concede()
    if view.seat == monster_seat(kit):
        pfs = [(officer.rng.choice(decision.designs), "FB"[n % 2]) for n in range(decision.pfs)]
        return Enter(officer.rng.choice("AD"), decision.rows[0], pfs)  # type: ignore[arg-type]
    heading = officer.rng.choice(decision.headings)
    rise = officer.rng.randint(3, 7) if heading in "BF" else -officer.rng.randint(3, 7)
    return Enter(heading, min(decision.rows, key=lambda row: abs(row - kit.rows // 2 - rise)))  # type: ignore[arg-type]


def launch(kit: Kit, decision: LaunchChoice, view: BattleView, officer: Officer) -> Action:
    monster = view.world.units[MONSTER]
    foe = magneto.prey(kit, view.world, monster)
    return Launch(HEADINGS[heading_toward(monster, foe) if foe else monster.facing])  # type: ignore[arg-type]


def allocate(kit: Kit, decision: Energy, view: BattleView, officer: Officer) -> Action:
    world, plans = view.world, {}
    for form in decision.forms:
        unit = world.units[form.unit]
        plans[unit.id] = form.presets["cruise"]
        foe = magneto.prey(kit, world, unit) if unit.seat == monster_seat(kit) else world.units[MONSTER]
        if foe is None or "power" not in form.pools:
            continue
        plan = budget.EnergyBudget(kit, world, unit, foe, form, officer)
        if foe.id == MONSTER:
            player.allocate(plan)
        else:
            plan.wanted |= {
                "speed": 28,
                "swing": "1",
                "self-destruct": "on" if magneto.is_spent(kit, world, unit) else "off",
            }
            plan.least_speed = 22
            budget.overload(plan)
        plans[unit.id] = plan.plan()
    return Allocate(plans)


def give_orders(kit: Kit, decision: Situation, view: BattleView, officer: Officer) -> Action:
    draft = OrderDraft(kit, view.world, view.seat or "", decision, officer)
    (magneto if view.seat == monster_seat(kit) else player).give_orders(draft)
    return draft.orders


def install(kit: Kit) -> None:
    kit.extension(Measure).features = features
    habits = kit.extension(Habits)
    habits.answer_with(RaceChoice, draft_race)
    habits.answer_with(Shop, buy)
    habits.answer_with(ShipChoice, choose)
    habits.answer_with(EntryChoice, enter)
    habits.answer_with(LaunchChoice, launch)
    habits.answer_with(Energy, allocate)
    habits.answer_with(Situation, give_orders)
