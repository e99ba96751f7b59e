"""What the captain buys, in order of need: repairs, garrisons, convoys, yards, warships, and then growth."""

from collections import Counter
from collections.abc import Sequence

from hexfleet.rulesets.campaign.bots.force_rating import Rating, might, rate_new
from hexfleet.rulesets.campaign.bots.strategy import Objective
from hexfleet.rulesets.campaign.bots.survey import Survey
from hexfleet.rulesets.campaign.bots.weights import Weights
from hexfleet.rulesets.campaign.model.actions import Build
from hexfleet.rulesets.campaign.model.navies import CONVOY, SHIPYARD, UnitClass
from hexfleet.rulesets.campaign.play.forecast import committed
from hexfleet.rulesets.campaign.play.order_check import CheckedOrders

CONVOYS_A_TURN = 2
# Research comes before warships if the next level gives this much more might for the money.
BREAKTHROUGH = 1.3
# A ship that is begun in the last so many turns would never fight.
LAST_TURNS = 1
# With fewer turns left than this, a better design would come too late.
RESEARCH_TURNS = 12


def spend(survey: Survey, plan: CheckedOrders, objective: Objective, convoys: int) -> None:
    realm = survey.realm
    queued = Counter(job.design for colony in realm.colonies.values() for job in colony.queue)
    plan.left -= int(survey.habits.hoard * plan.left)
    _mend(survey, plan)
    _garrison(survey, plan)
    lanes = dict(survey.outward(objective.start))
    yards = sorted(realm.yards, key=lambda name: lanes.get(name, len(lanes)))
    besieged = survey.home in survey.danger
    if survey.turns_left > LAST_TURNS or besieged:
        if not queued[SHIPYARD]:
            _add_yard(survey, plan, lanes)
        for _ in range(
            0 if besieged or _outgunned(survey) else min(convoys - queued[CONVOY], CONVOYS_A_TURN + len(yards) // 3)
        ):
            _build(plan, yards, CONVOY)
        for price, name in [] if besieged else _population_offers(survey):
            if price <= survey.weights.payback * survey.turns_left:
                plan.add("population", 1, name)
        if not _build_warships(survey, plan, yards):
            return
    _grow(survey, plan)


def _outgunned(survey: Survey) -> bool:
    threat = max((survey.danger.get(name, 0) for name in survey.realm.colonies), default=0)
    return threat > survey.weights.alarm * might(survey.ratings.values())


def _mend(survey: Survey, plan: CheckedOrders) -> None:
    realm = survey.realm
    for unit in realm.units.values():
        if (unit.damage or unit.crippled) and unit.id not in plan.moving:
            plan.add("repairs", unit.id)
        if realm.rearm_price(unit):
            plan.add("rearm", unit.id)


def _garrison(survey: Survey, plan: CheckedOrders) -> None:
    """One troop makes a raider stop and bombard. The homeworld has all that it can hold."""
    for name, colony in survey.realm.colonies.items():
        if name in survey.danger and survey.in_port(name):
            wanted = (colony.population if name == survey.home else 1) - colony.troops
            if (count := min(wanted, plan.left // survey.kit.rules["troops.price"])) > 0:
                plan.add("garrisons", count, name)


def _add_yard(survey: Survey, plan: CheckedOrders, lanes: dict[str, int]) -> None:
    """When the yards cannot spend its income, or all of them could be blockaded: at a rich colony near the fleet."""
    realm, accounts = survey.realm, survey.realm.empire.accounts
    exposed = bool(realm.yards) and all(name in survey.danger for name in realm.yards) and plan.left > accounts.output
    if exposed or sum(map(realm.capacity, realm.yards)) < accounts.output + accounts.trade - accounts.upkeep:
        safe = [name for name in realm.colonies if name not in survey.danger or (name == survey.home and not exposed)]
        if safe:
            site = max(safe, key=lambda name: realm.outputs[name] / (3 + lanes.get(name, len(lanes))))
            plan.add("builds", Build(site, SHIPYARD))


def _build(plan: CheckedOrders, yards: Sequence[str], design: str) -> bool:
    """Order a ship at the first yard with room. Identical orders are joined in one line."""
    realm, builds = plan.realm, plan.kept.builds
    for yard in yards if realm.classes[design].full_price <= plan.left else ():
        booked = sum(realm.classes[each.design].full_price * each.count for each in builds if each.at == yard)
        if booked < realm.room(yard) and plan.add("builds", Build(yard, design)):
            if len(builds) > 1 and (builds[-2].at, builds[-2].design) == (yard, design) and builds[-2].count < 100:
                builds.pop()
                builds[-1].count += 1
            return True
    return False


def _running_cost(kind: UnitClass) -> float:
    return kind.upkeep / kind.upkeep_units


def _best(
    navy: list[Rating], designs: Sequence[tuple[UnitClass, Rating]], weights: Weights
) -> tuple[float, UnitClass, Rating]:
    """The design that adds the most might for its cost. A few are tried together, as they would be built."""
    before = might(navy)

    def value(kind: UnitClass, rating: Rating) -> float:
        gain = might([*navy, *[rating] * 3]) - before
        return gain / max(1, kind.full_price + weights.service_turns * _running_cost(kind))

    return max(((value(kind, rating), kind, rating) for kind, rating in designs), key=lambda option: option[0])


def _build_warships(survey: Survey, plan: CheckedOrders, yards: Sequence[str]) -> bool:
    """Gives whether the rest of the money is spare, and is not being saved for a ship."""
    realm, navy, weights = survey.realm, list(survey.ratings.values()), survey.weights
    ships = [
        (kind, rate_new(kind, realm.rules)) for kind in realm.classes.values() if kind.armed and kind.figures.jumps
    ]
    known = [pair for pair in ships if not realm.lacks(pair[0])]
    coming = [pair for pair in ships if realm.lacks(pair[0]) == f"tech level {realm.empire.tech + 1}"]
    if not known:
        return True
    at_leisure = survey.home not in survey.danger and survey.turns_left > RESEARCH_TURNS
    if coming and at_leisure and _best(navy, coming, weights)[0] > BREAKTHROUGH * _best(navy, known, weights)[0]:
        _research(plan)
    accounts = committed(plan)
    allowance = survey.weights.upkeep_share * (accounts.output + accounts.trade) - accounts.upkeep
    while True:
        _, kind, rating = _best(navy, known, weights)
        if (allowance := allowance - _running_cost(kind)) < 0:
            return True
        if kind.full_price > plan.left:
            return False
        if not _build(plan, yards, kind.name):
            return plan.left > accounts.output
        navy.append(rating)


def _research(plan: CheckedOrders) -> None:
    realm = plan.realm
    if (amount := min(plan.left, realm.advance_price - realm.empire.research - plan.kept.research)) > 0:
        plan.add_research(amount)


def _population_offers(survey: Survey) -> list[tuple[float, str]]:
    """Each safe colony that can grow, with the price of a point of output there, cheapest first."""
    return sorted(
        (price / raw, name)
        for name in survey.realm.colonies
        if (raw := survey.kit.sites[name].raw) and survey.in_port(name) and name not in survey.danger
        for price in survey.realm.level_prices(name, "population")[:1]
    )


def _grow(survey: Survey, plan: CheckedOrders) -> None:
    """Population where it adds output more cheaply than a tech level does, and then research."""
    realm, rules = survey.realm, survey.kit.rules
    tech_price = realm.advance_price * 100 / max(1, realm.empire.accounts.output * rules["technology.output_percent"])
    finishes = realm.advance_price - realm.empire.research <= plan.left
    for price, name in _population_offers(survey):
        if name not in plan.kept.population and (
            price < tech_price or (survey.turns_left <= LAST_TURNS and not finishes)
        ):
            plan.add("population", 1, name)
    _research(plan)
