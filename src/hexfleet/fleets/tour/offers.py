"""Starting a tour, and the missions that it offers."""

import math
import unicodedata
from functools import partial

from msgspec.structs import replace

from hexfleet.fleets.damage import share_lost
from hexfleet.fleets.missions.catalogue import ROLES, Role, catalogue_of
from hexfleet.fleets.missions.draws import Draws
from hexfleet.fleets.missions.forces import candidates, charges_of, points_of
from hexfleet.fleets.missions.plan import MissionPlan, PlannedShip, PlannedSide, draw_plan, planned_ships, scenario_of
from hexfleet.fleets.missions.strength import fair_odds, fleet_strength, ship_strength
from hexfleet.fleets.tour import squadron
from hexfleet.fleets.tour.state import MissionOffer, Tour
from hexfleet.fleets.tour.values import Risk, tour_values
from hexfleet.rules.scenario import Scenario
from hexfleet.support.errors import InputError
from hexfleet.support.text import clean, find, fold

LONGEST_NAME = 40
# Fleets are drawn by points and chosen by strength, so they are drawn at more than one size.
POINTS_PER_STRENGTH = (0.9, 1.25)


def checked_name(what: str, typed: str) -> str:
    name = " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in clean(typed)).split())
    if not fold(name):
        raise InputError(f"The {what} needs a name with a letter or a digit in it.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"The name of a {what} has at most {LONGEST_NAME} characters, and that has {len(name)}.")
    return name


def new_tour(ruleset: str, navy: str, name: str, seed: int) -> Tour:
    catalogue = catalogue_of(ruleset)
    values, navy = tour_values(catalogue.ruleset.id), find("navy", navy, catalogue.navies)
    tour = Tour(ruleset=catalogue.ruleset.id, navy=navy, name=checked_name("squadron", name), seed=seed, funds=0)
    wanted = values.size * values.spent_at_start
    fleets = candidates(catalogue.navies[navy], wanted, 1, values.most_ships - 1, Draws("squadron", seed))
    fleets = [fleet for fleet in fleets if points_of(fleet) <= values.size] or [min(fleets, key=points_of)]
    # Several ships, so that one loss is not the end, and of several designs.
    fleet = min(fleets, key=lambda f: (abs(len(set(f)) - values.first_ships), len(f), abs(points_of(f) - wanted)))
    for hull in fleet:
        squadron.commission(tour, hull.name)
    tour.funds = max(0, values.size - points_of(fleet))
    make_offers(tour)
    return tour


def _rating(tour: Tour) -> float:
    """What the enemy is matched against. Funds count, so that leaving them unspent does not weaken the enemy."""
    values, ships = tour_values(tour.ruleset), tour.squadron
    catalogue, hulls = catalogue_of(tour.ruleset), [squadron.hull_of(tour, ship.design) for ship in ships]
    bills = sum(squadron.repair_bill(tour, ship.design, ship.damage) for ship in ships)
    # A point buys more strength in some designs than in others.
    like = hulls or catalogue.navies[tour.navy][:1]
    per_point = fleet_strength(catalogue, like) / points_of(like)
    worth = fleet_strength(catalogue, hulls) + (tour.funds - bills) * per_point
    scheduled = values.size * per_point * (1 + values.growth * len(tour.missions))
    return min(values.own_weight * worth + (1 - values.own_weight) * scheduled, values.most_behind * worth)


def make_offers(tour: Tour) -> None:
    """One mission at each risk. Their kinds differ from each other, and from the last that was fought."""
    missions, draws = catalogue_of(tour.ruleset).settings.missions, Draws("offers", tour.seed, len(tour.missions))
    last = [mission.label for mission in tour.missions[-1:]]
    kinds = draws.shuffled(name for name, kind in missions.items() if kind.label not in last)
    tour.offers = []
    for kind, risk in zip(kinds, tour_values(tour.ruleset).risks, strict=False):
        tour.offers.append(_offer(tour, kind, risk, draws))


def _fair_enemy(tour: Tour, kind: str, role: Role, enemy: str, strength: float) -> float:
    """The enemy's strength that is an even match for so much of the squadron's."""
    odds = partial(fair_odds, catalogue_of(tour.ruleset), kind, strength)
    return strength * odds(tour.navy, enemy) if role == "attacker" else strength / odds(enemy, tour.navy)


def _offer(tour: Tour, name: str, risk: Risk, draws: Draws) -> MissionOffer:
    catalogue, values, number = catalogue_of(tour.ruleset), tour_values(tour.ruleset), len(tour.missions)
    kind, rating = catalogue.settings.missions[name], _rating(tour)
    role = draws.pick(kind.tour_roles)
    their_role = next(each for each in ROLES if each != role)
    damage = kind.flagship_damage * (their_role == "defender")

    # The first navy, in a drawn order, that has a fleet near enough to the strength, or else the nearest of all.
    options = []
    for navy in draws.shuffled([navy for navy in catalogue.navies if navy != tour.navy] or [tour.navy]):
        wanted = _fair_enemy(tour, name, role, navy, rating) * values.pressure[number] * risk.strength
        hulls, most = catalogue.navies[navy], catalogue.settings.most_ships
        for fleet in (each for n in POINTS_PER_STRENGTH for each in candidates(hulls, wanted * n, 1, most, draws)):
            error = abs(fleet_strength(catalogue, fleet, damage) / wanted - 1)
            options.append((max(error, catalogue.settings.unfair_beyond), navy, fleet))
    _, enemy, fleet = min(options, key=lambda option: option[0])

    charges, names = charges_of(catalogue, kind, points_of(fleet)), squadron.new_names(tour)
    seat = enemy if enemy != tour.navy else catalogue.settings.rebels
    sides = [
        PlannedSide(tour.navy, tour.navy, role, planned_ships(kind, role, [], charges, names, draws)),
        PlannedSide(seat, enemy, their_role, planned_ships(kind, their_role, fleet, charges, names, draws)),
    ]
    for hull in (*fleet, *charges):
        squadron.keep_design(tour, hull.name)
    bot = values.ladder[number] if values.ladder[number] in catalogue.ruleset.bots() else "captain"
    fee = round(risk.fee * points_of(fleet))
    return MissionOffer(plan=draw_plan(catalogue, name, sides, draws), risk=risk.name, bot=bot, fee=fee)


def with_squadron(tour: Tour, offer: MissionOffer) -> MissionPlan:
    """The mission with the ships that would sail now."""
    own, enemy = offer.plan.sides
    ships = [PlannedShip(s.name, s.design, s.damage, squadron.rank_of(tour, s)) for s in squadron.sailing(tour)]
    return replace(offer.plan, sides=[replace(own, ships=ships + own.ships), enemy])


def mission_scenario(tour: Tour, offer: MissionOffer) -> Scenario:
    if not squadron.sailing(tour):
        cure = "Bring one out of port." if tour.squadron else "Buy one in the yard."
        raise InputError(f"No ship is ready to sail. {cure}")
    note = f"Mission {len(tour.missions) + 1} of the tour of {tour.name}."
    plan = with_squadron(tour, offer)
    return scenario_of(catalogue_of(tour.ruleset), plan, partial(squadron.hull_of, tour), "tour", note, tour.inventions)


def advantage(tour: Tour, offer: MissionOffer) -> float:
    """The strength of the ships that would sail, over what would be an even match. Above 1 they are the stronger."""
    catalogue, (own, enemy) = catalogue_of(tour.ruleset), offer.plan.sides
    hulls = [(squadron.hull_of(tour, ship.design), ship) for ship in enemy.ships if not ship.charge]
    theirs = math.fsum(ship_strength(catalogue, hull, share_lost(ship.damage, hull.boxes)) for hull, ship in hulls)
    ours = math.fsum(squadron.strength_of(tour, ship) for ship in squadron.sailing(tour))
    return _fair_enemy(tour, offer.plan.kind, own.role, enemy.navy, ours) / theirs
