"""Tracks, orders in words and each empire's holdings, for the report and the review."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from hexfleet.authoring import Action, Decision, Event, Journey, OrderPart, Place, Reviewing, join
from hexfleet.rulesets.campaign.model.actions import Engage, Orders
from hexfleet.rulesets.campaign.model.events import Moved
from hexfleet.rulesets.campaign.model.kit import Kit
from hexfleet.rulesets.campaign.model.world import World
from hexfleet.rulesets.campaign.play.view import CampaignView

STANCES = {"fight": "fights to the last", "cautious": "fights until it is outmatched", "withdraw": "refuses battle"}
METHODS = {"quick": "by quick combat", "bots": "between captains", "board": "on the board"}


class CampaignReviewing(Reviewing[Kit, World, CampaignView]):
    def journeys(self, kit: Kit, start: World, events: Iterable[tuple[int, Event]]) -> Iterator[Journey]:
        for entry, event in events:
            if isinstance(event, Moved):
                yield Journey(entry, event.seat, "", [event.start, *event.path])

    def order_parts(self, kit: Kit, view: CampaignView, decision: Decision, action: Action) -> Iterator[OrderPart]:
        if isinstance(action, Orders):
            yield from _fleets(view, action)
            yield from _spending(view, action)
        elif isinstance(action, Engage):
            for briefing in view.empires[view.seat or ""].briefings:
                choice = action.choices.get(briefing.system, briefing.default)
                how = "" if choice.stance == "withdraw" else f", {METHODS[choice.method]}"
                yield OrderPart(f"At {briefing.system}", STANCES[choice.stance] + how, [briefing.system])

    def holdings(self, kit: Kit, world: World) -> Mapping[str, Mapping[str, float]]:
        colonies, worth = Counter(colony.owner for colony in world.colonies.values()), Counter[str]()
        for unit in world.units.values():
            worth[unit.seat] += kit.class_of(unit).price
        return {seat: {"colonies": colonies[seat], "points of ships and bases": worth[seat]} for seat in kit.empires}


def _fleets(view: CampaignView, orders: Orders) -> Iterator[OrderPart]:
    """The fleets' moves in words. Those that leave one system for one place are told together."""
    groups: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for fleet in orders.fleets:
        units = [view.units[unit] for unit in fleet.units]
        if units and (fleet.to or fleet.task != "hold"):
            task = f" to {fleet.task}" * (fleet.task != "hold")
            stops = (*fleet.via, fleet.to) if fleet.to else ()
            groups.setdefault((units[0].at, stops), []).append(join(sorted(unit.name for unit in units)) + task)
    for (origin, stops), fleets in groups.items():
        route: list[Place] = [origin, *stops]
        subject, verb = (f"{origin} to {', then '.join(stops)}", "sends") if stops else (f"At {origin}", "keeps")
        yield OrderPart(subject, f"{verb} {'; '.join(sorted(fleets))}", route)


def _spending(view: CampaignView, orders: Orders) -> Iterator[OrderPart]:
    yards: dict[str, Counter[str]] = {}
    for build in orders.builds:
        yards.setdefault(build.at, Counter())[build.design] += build.count
    for system, designs in yards.items():
        text = f"builds {join(f'{count} {design}' for design, count in sorted(designs.items()))}"
        yield OrderPart(f"The yard at {system}", text, [system])

    def name(key: str) -> str:
        return view.units[key].name if key in view.units else key

    listed = {"Scrapping": orders.scrap, "Repairs": orders.repairs, "Rearming": orders.rearm, "Scans": orders.scans}
    for subject, keys in (listed | {"Sneak attacks": orders.sneak_attacks}).items():
        if keys:
            yield OrderPart(subject, join(sorted(map(name, keys))))
    raised = {"Population": orders.population, "Fortification": orders.fortification, "Garrisons": orders.garrisons}
    for subject, amounts in (raised | {"Troops to embark": orders.embark}).items():
        if added := [f"{amount} at {name(key)}" for key, amount in sorted(amounts.items()) if amount]:
            yield OrderPart(subject, f"adds {join(added)}")
    yield OrderPart(
        "Research", f"pays {orders.research} towards {orders.advance}" if orders.research else "pays nothing"
    )
    yield from (OrderPart(f"Relations with {seat}", f"asks for {wish}") for seat, wish in orders.relations.items())
