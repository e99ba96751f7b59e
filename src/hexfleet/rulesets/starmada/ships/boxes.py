"""The boxes of a design's record sheet, by the names under which a scenario gives its damage."""

from typing import NamedTuple

from hexfleet.authoring import Box, Rules
from hexfleet.rulesets.starmada.ships.design.model import BATTERY_LETTERS, Ship
from hexfleet.rulesets.starmada.ships.gunnery.craft import carried_by

# These are crossed off as they are used, whether or not a hit can take them.
_USED_UP = ("drones", "marines", "sunbursts")


class Boxes(NamedTuple):
    hull_and_systems: list[Box]
    mounts: list[Box]
    # By an item's key, and by a kind of craft.
    equipment: dict[str, Box]
    flights: dict[str, Box]

    def all(self) -> list[Box]:
        return [*self.hull_and_systems, *self.mounts, *self.equipment.values(), *self.flights.values()]


def boxes_of(design: Ship, rules: Rules) -> Boxes:
    systems = [
        Box("hull", design.hull, needed=1, structural=True),
        Box("engines", design.engines),
        Box("shields", max(design.shield_ratings)),
        Box("crew", design.crew_boxes(rules) or 0, needed=1),
    ]
    mounts = [
        Box(
            f"mount {letter}{number}",
            battery.boxes(rules),
            note=f"{battery.name}, arcs {arcs}",
            title=f"{battery.name} {arcs}",
        )
        for letter, battery in zip(BATTERY_LETTERS, design.batteries, strict=False)
        for number, arcs in enumerate(battery.mounts, 1)
    ]
    equipment, flights = {}, {}
    for item in design.equipment:
        count = sum(each.count for each in design.equipment if each.key == item.key)
        if item.boxed(rules) or item.id in _USED_UP:
            equipment[item.key] = Box(item.title, count)
        if (craft := carried_by(item, rules)) and craft.kind != "drone":
            flights[craft.kind] = Box(f"flights of {craft.name}", count)
    return Boxes([box for box in systems if box.count], mounts, equipment, flights)
