"""The scenario builder's part for a game of ships: fleets to pick from, and the checks that all such games share."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from hexfleet.engine.game_data import GameData
from hexfleet.engine.parts.builder import MAX_REMARKS, Builder, Draft, Findings, Remark, Saved, Upload
from hexfleet.fleets import hexes
from hexfleet.fleets.damage import Box
from hexfleet.fleets.duties import Duties
from hexfleet.fleets.encounter import Encounter
from hexfleet.fleets.saved_fleets import FLEETS, DesignTable
from hexfleet.fleets.set_up_checks import advice, damage_faults, fleet_faults, ground_faults
from hexfleet.fleets.ship_type import SHIPS, ShipClass, ShipType
from hexfleet.fleets.sides import DraftSide, FileKeys, Ground, sides_of
from hexfleet.formats.conversion import convert
from hexfleet.rules.scenario import Scenario, seat_faults
from hexfleet.rules.values import Rules
from hexfleet.support.errors import InputError

# How far from a side's first ship its further ones may be placed.
SPREAD = 12


class ShipList(Struct):
    name: str
    # "own" (the user's), "navy" (a list of classes) or "force" (ready to add whole).
    kind: str
    ships: list[tuple[ShipClass, int]]


class HexBuilder(Builder, ABC):
    """The scenario builder of a game of ships.

    It also knows how the game's scenario files hold ships, so that other fleets can be put into them.
    """

    keys: ClassVar[FileKeys] = FileKeys()
    # On one side.
    most_ships: ClassVar[int]
    # The rule that holds the winning score.
    goal_key: ClassVar[str]
    followers = {SHIPS: FLEETS}

    def __init__(self, ruleset: GameData, ship_type: ShipType[Any]) -> None:
        super().__init__(ruleset)
        self.ship_type = ship_type

    @abstractmethod
    def write(self, scenario: Scenario) -> Draft: ...

    @abstractmethod
    def ground(self, draft: Draft, rules: Rules) -> Ground: ...

    @abstractmethod
    def victory(self, draft: Draft, rules: Rules) -> Iterable[str]:
        """How the battle is won, in sentences, from the code that ends and scores it."""

    def encounter(self, terms: Encounter, counts: Mapping[str, int]) -> Draft:
        """A scenario file's data for an encounter, with so many places for each seat's ships, and no ships in them."""
        raise InputError(f"{self.ruleset.title} cannot fight a campaign's battles.")

    def assign(self, draft: Draft, duties: Duties) -> None:
        """Put a generated mission's stakes into a scenario file's data, whose ships are in place."""
        raise InputError(f"{self.ruleset.title} has no generated battles.")

    def saved_fleets(self, saved: Saved, rules: Rules) -> Iterator[ShipList]:
        """A fleet follows the library's ships as they are now. One with an unfinished ship is not offered."""
        ships = self.ship_type
        current = {item: ships.saved_ship(body) for item, body in saved(SHIPS).items()}
        for body in saved(FLEETS).values():
            rows = body["fleet"].get("ships", [])
            classes = [ships.saved_class(current.get(row.get("source", ""), row["ship"]), rules) for row in rows]
            listed = [(each, row.get("count", 1)) for each, row in zip(classes, rows, strict=True) if each]
            if len(listed) == len(rows):
                yield ShipList(body["fleet"]["name"], "force", listed)

    def with_own_copy(self, follower: Any, item_id: str, item: Any) -> Any:
        def copied(row: Any) -> Any:
            if row.get("source") != item_id:
                return row
            return {key: value for key, value in row.items() if key != "source"} | {"ship": ship}

        fleet, ship = follower["fleet"], self.ship_type.saved_ship(item)
        if "ships" not in fleet:
            return follower
        return follower | {"fleet": fleet | {"ships": list(map(copied, fleet["ships"]))}}

    def inherited(self, place: Draft, design: DesignTable) -> Draft:
        """What a ship of this design takes over from the one that it replaces: its place and its duties."""
        return place

    def with_more_places(self, places: list[Draft], count: int, draft: Draft, rules: Rules) -> list[Draft]:
        """A side's places, for more ships than it had. The new ones are in free hexes near its first."""
        ground, first = self.ground(draft, rules), places[0]
        taken = {ship.at for side in self.sides(draft) for ship in side.ships} | {at for _, at in ground.features}
        near = (
            at for radius in range(1, SPREAD + 1) for at in hexes.ring(hexes.from_label(first[self.keys.at]), radius)
        )
        free = [label for at in near if ground.is_open(at) and (label := hexes.label(at)) not in taken]
        course = {key: first[key] for key in (self.keys.facing, "speed") if key in first}
        return places + [course | {self.keys.at: label} for label in free[: count - len(places)]]

    def sides(self, draft: Draft) -> list[DraftSide]:
        return sides_of(draft, self.keys)

    def classes(self, draft: Draft, rules: Rules) -> dict[str, ShipClass]:
        """The ship classes of the designs that the draft carries, by name."""
        designs = self.ship_type.from_tables(draft.get(self.keys.designs, []))
        return {each.name: each for each in self.ship_type.classes(designs, rules)}

    def boxes(self, ship: ShipClass, draft: Draft, rules: Rules) -> list[Box]:
        return self.ship_type.boxes(self.ship_type.from_tables(ship.designs), rules)

    def head_starts(self, scenario: Scenario) -> dict[str, int]:
        return {side["seat"]: side.get("head_start", 0) for side in scenario.setup["sides"]}

    def with_head_starts(self, scenario: Scenario, points: Mapping[str, int]) -> Scenario:
        sides = [s | {"head_start": points[s["seat"]]} if s["seat"] in points else s for s in scenario.setup["sides"]]
        return replace(scenario, setup=scenario.setup | {"sides": sides})

    def tasks(self) -> Mapping[str, Callable[[object, Rules, Saved], object]]:
        return {"fleets": self._ship_lists, "read-ships": self._read_ships}

    def _read_ships(self, arguments: object, rules: Rules, saved: Saved) -> list[object]:
        upload = convert(arguments, Upload, "ship file")
        fleet = self.ship_type.read_fleet(upload.text, upload.filename, rules)
        return [self.ship_type.item_body(ship.designs) for ship, _ in fleet]

    def _ship_lists(self, arguments: object, rules: Rules, saved: Saved) -> list[ShipList]:
        ships = self.ship_type
        own = [
            (replace(found, item=item), 1)
            for item, body in saved(SHIPS).items()
            if (found := ships.saved_class(ships.saved_ship(body), rules))
        ]
        navies: dict[str, list[tuple[ShipClass, int]]] = {}
        for found in ships.classes(ships.stock(), rules):
            navies.setdefault(found.faction, []).append((found, 1))
        return [
            ShipList("Your ships", "own", own),
            *self.saved_fleets(saved, rules),
            *(ShipList(name, "navy", listed) for name, listed in navies.items()),
            *self._shipped_forces(rules),
        ]

    def _shipped_forces(self, rules: Rules) -> Iterator[ShipList]:
        for scenario in self.ruleset.scenarios.values():
            draft = self.write(scenario)
            classes = self.classes(draft, rules)
            for side in self.sides(draft):
                if len(side.ships) > 1:
                    listed = [(classes[name], n) for name, n in Counter(ship.design for ship in side.ships).items()]
                    yield ShipList(f"{side.seat}, from {scenario.title}", "force", listed)

    def inspect(self, draft: Draft, rules: Rules) -> Findings:
        sides, ground, goal = self.sides(draft), self.ground(draft, rules), rules[self.goal_key]
        classes = self.classes(draft, rules)
        prices = {name: found.total_points for name, found in classes.items()}
        totals = [sum(prices.get(ship.design, 0) for ship in side.ships) for side in sides]
        fielded = {ship.design for side in sides for ship in side.ships}
        boxes = {}
        for name in fielded & classes.keys():
            # A design's own fault is reported when the draft is read as a scenario.
            with suppress(InputError):
                boxes[name] = self.boxes(classes[name], draft, rules)
        problems = [Remark(text) for text, _ in seat_faults([side.seat for side in sides])]
        problems += fleet_faults(sides, classes, self.most_ships)
        # Finding the nearest name of a box is slow, and no more remarks than these are shown.
        problems += islice(damage_faults(sides, boxes), MAX_REMARKS)
        problems += ground_faults(sides, ground)
        problems += [
            Remark(f"The head start of {side.seat} is the winning score already. Lower it, or raise the score.")
            for side in sides
            if 0 < goal <= side.head_start
        ]
        figures = {
            "columns": ground.columns,
            "rows": ground.rows,
            "boxes": boxes,
            "most_ships": self.most_ships,
            "classes": {name: replace(found, designs=[]) for name, found in classes.items()},
        }
        return Findings(problems, list(advice(sides, totals, ground)), list(self.victory(draft, rules)), figures)
