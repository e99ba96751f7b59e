"""Where an empire's orders lead if no rival interferes: the next turn's accounts, and the work that is left over."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from hexfleet.rulesets.campaign.model.navies import CONVOY, DEPOT, flight_counts
from hexfleet.rulesets.campaign.model.world import Accounts, Colony, Job, World
from hexfleet.rulesets.campaign.play.colonising import settlers
from hexfleet.rulesets.campaign.play.empire_state import EmpireState, flights_of, upkeep_of
from hexfleet.rulesets.campaign.play.order_check import CheckedOrders
from hexfleet.rulesets.campaign.play.units import commission, full_flights


class Forecast(NamedTuple):
    accounts: Accounts
    # By colony, the design of each unit that will still be in its queue.
    unfinished: dict[str, list[str]]


def next_turn(plan: CheckedOrders) -> Forecast:
    """Forecast the next turn by playing the orders out on a copy of the empire, in the order of the turn."""
    realm, orders = plan.realm, plan.kept
    kit, seat, empire = realm.kit, realm.seat, replace(realm.empire)
    world = World(
        {seat: empire},
        {name: replace(colony) for name, colony in realm.colonies.items()},
        {unit.id: replace(unit, task="hold") for unit in realm.units.values() if unit.id not in orders.scrap},
        {seat: realm.relations},
    )
    for unit in filter(None, map(world.units.get, orders.rearm)):
        unit.flights = flight_counts(full_flights(realm.kit, unit))
    _arrive(plan, world)
    unfinished = _build(plan, world)
    for name, colony in world.colonies.items():
        colony.population += orders.population.get(name, 0)
        if colony.blockaded:
            colony.morale = max(0, colony.morale - 1)
        elif colony.morale < kit.sites[name].morale:
            colony.morale += 1
    empire.tech += orders.advance == "tech" and empire.research + orders.research >= realm.advance_price
    return Forecast(EmpireState(kit, world, seat, realm.turn + 1).accounts(), unfinished)


def _arrive(plan: CheckedOrders, world: World) -> None:
    """The fleets that reach their destinations in this turn take up their peaceful tasks."""
    realm = plan.realm
    kit, seat = realm.kit, realm.seat
    for fleet, legs in zip(plan.kept.fleets, plan.legs, strict=True):
        if len(legs) > 1:
            continue
        units = [world.units[unit] for unit in fleet.units]
        system, convoys = fleet.to or units[0].at, [unit for unit in units if unit.design == CONVOY]
        for unit in units:
            unit.at, unit.task, unit.course = system, fleet.task, []
        owner = realm.empire.sightings[system].owner
        if fleet.task == "colonise" and not (owner or system in world.colonies or system in realm.destroyed):
            world.colonies[system] = Colony(seat, settlers(kit, system), 0, kit.sites[system].morale)
            if convoys:
                del world.units[convoys[0].id]
        elif fleet.task == "depot" and convoys and realm.relations.get(owner, "alliance") == "alliance":
            del world.units[convoys[0].id]
            commission(kit, world, seat, DEPOT, system)


def _build(plan: CheckedOrders, world: World) -> dict[str, list[str]]:
    """Gives what is left unfinished."""
    realm = EmpireState(plan.realm.kit, world, plan.realm.seat, plan.realm.turn)
    queues = {name: list(colony.queue) for name, colony in world.colonies.items()}
    for build in plan.kept.builds:
        queues[build.at] += [Job(build.design, realm.classes[build.design].full_price)] * build.count
    unfinished: dict[str, list[str]] = {}
    for name, queue in queues.items():
        work = realm.capacity(name)
        for job in queue:
            able = realm.yards[name] or realm.classes[job.design].figures.is_base
            if able and job.work <= work:
                commission(realm.kit, world, realm.seat, job.design, name)
            else:
                unfinished.setdefault(name, []).append(job.design)
            work = max(0, work - job.work) if able else work
    return unfinished


def committed(plan: CheckedOrders) -> Accounts:
    """The accounts that it is committed to: today's colonies, and the upkeep of all that is ordered or being built."""
    realm, orders = plan.realm, plan.kept
    units = [unit for unit in realm.units.values() if unit.id not in orders.scrap]
    designs, flights = Counter(unit.design for unit in units), flights_of(u for u in units if u.id not in orders.rearm)
    coming = [job.design for colony in realm.colonies.values() for job in colony.queue]
    coming += [build.design for build in orders.builds for _ in range(build.count)]
    designs.update(coming)
    for design in (*coming, *(realm.units[unit].design for unit in orders.rearm)):
        flights.update(flight_counts(realm.classes[design].figures.basing))
    traders = [
        fleet.to or realm.units[unit].at
        for fleet, legs in zip(orders.fleets, plan.legs, strict=True)
        if fleet.task == "trade" and len(legs) < 2
        for unit in fleet.units
        if realm.units[unit].design == CONVOY
    ]
    trade = sum(earned for _, earned in realm.trade_routes(traders))
    return Accounts(sum(realm.outputs.values()), trade, upkeep_of(realm.kit, realm.seat, designs, flights))
