"""Tracks, orders in words and likely secrets, for the report and the review."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from hexfleet.authoring import (
    FACINGS,
    Action,
    Admiral,
    Decision,
    Event,
    Hex,
    IllegalActionError,
    Journey,
    OrderPart,
    Place,
    Reviewing,
    State,
    distance,
    get_ruleset,
    join,
    label,
    read_label,
)
from hexfleet.rulesets.sfb.model.energy_form import EnergyForm
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import Act, Plan, Shot, World
from hexfleet.rulesets.sfb.play.energy.allocation import Allocate, Energy
from hexfleet.rulesets.sfb.play.log import Moved
from hexfleet.rulesets.sfb.play.movement.course import Helm
from hexfleet.rulesets.sfb.play.orders.decision import Orders, Situation, Steering
from hexfleet.rulesets.sfb.play.view import BattleView


class SfbReviewing(Reviewing[Kit, World, BattleView]):
    def journeys(self, kit: Kit, start: World, events: Iterable[tuple[int, Event]]) -> Iterator[Journey]:
        """The journey of every unit. The report keeps those of ships, and knows their seats."""
        places: dict[str, Hex] = {unit.id: unit.at for unit in start.units.values()}
        for entry, event in events:
            for unit, steps in event.paths.items() if isinstance(event, Moved) else ():
                route = [step[:2] for step in steps]
                if route and unit in places and distance(places[unit], route[0]) <= 1:
                    route.insert(0, places[unit])
                if route:
                    places[unit] = route[-1]
                    yield Journey(entry, "", unit, route)

    def order_parts(self, kit: Kit, view: BattleView, decision: Decision, action: Action) -> Iterator[OrderPart]:
        if isinstance(decision, Energy) and isinstance(action, Allocate):
            for form in decision.forms:
                yield from _energy(form, action.plans.get(form.unit, form.filled))
        elif isinstance(decision, Situation) and isinstance(action, Orders):
            yield from _orders(kit, view.world, decision, action)

    def likely_state(self, kit: Kit, view: BattleView, rng: random.Random) -> State[World]:
        """The state as the admiral imagines it.

        A plain sample gives the enemy fresh weapons and a blank energy form.
        """
        admiral = get_ruleset("sfb").bots()["admiral"](kit, rng)
        assert isinstance(admiral, Admiral)
        return admiral.imagine(view, rng).state


def _energy(form: EnergyForm, plan: Plan) -> Iterator[OrderPart]:
    labels = Counter(line.label for line in form.lines)
    for line in form.lines:
        value = plan.get(line.key, line.least())
        text = next((option.label for option in line.options if option.value == value), str(value))
        yield OrderPart(f"{form.unit}, {line.label}" + f" ({line.key})" * (labels[line.label] > 1), text)


def _orders(kit: Kit, world: World, situation: Situation, orders: Orders) -> Iterator[OrderPart]:
    for helm in situation.helms:
        secret = world.units[helm.unit].secret
        kept = Steering(list(secret.course), secret.pilot or "straight", secret.mark)  # type: ignore[arg-type]
        yield _course(helm, orders.helm.get(helm.unit, kept))
    for unit in dict.fromkeys(each.unit for each in situation.solutions):
        yield _fire(kit, world, unit, [shot for shot in orders.fire if shot.unit == unit])
    for unit in dict.fromkeys(each.unit for each in situation.offers):
        yield _acts(world, situation, unit, [act for act in orders.acts if act.unit == unit])
    watch = orders.watch or situation.watch
    stops = [f"on impulse {orders.until}"] * bool(orders.until) + ["at every hex"] * watch.every_hex
    stops += [f"at range {join(map(str, watch.ranges), 'or')}"] * bool(watch.ranges)
    yield OrderPart("The next stop", join(stops, "or") or "none is named")


def _course(helm: Helm, steering: Steering) -> OrderPart:
    part, deeds = OrderPart(f"{helm.unit}, course", ""), []
    # A course that was kept from earlier may no longer be legal from here.
    with suppress(IllegalActionError):
        if legs := helm.trace(steering.course):
            end = legs[-1].pose
            part.route, part.facing = [helm.pose.at, *(leg.pose.at for leg in legs)], end.facing
            deeds.append(f"steers to {label(end.at)}, facing {FACINGS[end.facing]}")
    deeds.append("goes straight on" if steering.pilot == "straight" else f"{steering.pilot}s {steering.mark}")
    part.text = ", then ".join(deeds)
    return part


def _fire(kit: Kit, world: World, unit: str, shots: list[Shot]) -> OrderPart:
    guns, targets = kit.of(world.units[unit]).guns, dict[str, list[str]]()
    for shot in sorted(shots, key=lambda shot: (shot.target, shot.mount)):
        targets.setdefault(shot.target, []).append(
            guns[shot.mount].label + f" ({shot.mode})" * (shot.mode != "standard")
        )
    volleys = "; ".join(f"{join(weapons)} at {target}" for target, weapons in targets.items())
    text = f"fires {volleys}" if shots else "holds its fire"
    return OrderPart(f"{unit}, fire", text, shots=_lines(world, unit, targets))


def _acts(world: World, situation: Situation, unit: str, acts: list[Act]) -> OrderPart:
    offers, deeds = {offer.do: offer for offer in situation.offers if offer.unit == unit}, []
    for act in acts:
        offer = offers[act.do]
        details = ", ".join(filter(None, (offer.options.get(act.option), act.target)))
        deeds.append(f"{offer.label} ({details})" if details else offer.label)
    targets = dict.fromkeys(act.target for act in acts)
    return OrderPart(f"{unit}, actions", "; ".join(sorted(deeds)) or "none", shots=_lines(world, unit, targets))


def _lines(world: World, unit: str, targets: Iterable[str]) -> list[tuple[Place, Place]]:
    ends = (world.units[target].at if target in world.units else read_label(target) for target in targets)
    return [(world.units[unit].at, end) for end in ends if end]
