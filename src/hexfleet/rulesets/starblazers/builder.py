"""Star Blazers' part of the scenario builder."""

from collections import Counter
from typing import Annotated, Any

from msgspec import Meta, Struct

from hexfleet.core.builder import Draft, Findings, Remark
from hexfleet.core.documents import Document
from hexfleet.core.drafts import document_of
from hexfleet.core.errors import InputError, unknown
from hexfleet.core.hex_builder import SHIPS, Ground, HexBuilder, ShipClass, labelled
from hexfleet.core.rules import Rules
from hexfleet.core.ruleset import convert, plain, setup_of
from hexfleet.core.scenario import Scenario
from hexfleet.core.text import plural
from hexfleet.rulesets.starblazers.battle.setup import MAX_SHIPS, Map, Mines, Setup, Zone
from hexfleet.rulesets.starblazers.designs import (
    SHIPS_FORMAT,
    SHIPS_VERSION,
    Design,
    price,
    read_designs,
    spelled,
    stock_designs,
)
from hexfleet.rulesets.starblazers.tables import FLEETS, charts_of


class _Ship(Struct):
    name: str = ""
    design: str = ""
    at: str = ""
    speed: int = 0
    flagship: bool = False
    prize: int = 0
    keep: int = 0
    deliver: int = 0


class _Side(Struct):
    seat: str = ""
    ships: list[_Ship] = []
    mines: list[Mines] = []


class _Sketch(Struct):
    """A set-up that may be unfinished."""

    sides: list[_Side] = []
    map: Map | None = None
    zone: Zone | None = None


class _Designs(Struct):
    designs: Annotated[list[Design], Meta(max_length=200)]


def _summary(design: Design) -> str:
    turrets = Counter(battery.type for battery in design.batteries for _ in range(battery.count))
    parts = [f"{count} {kind} {plural('battery', count)}" for kind, count in turrets.items()]
    parts += design.special
    if squadrons := sum(wing.squadrons for wing in design.craft):
        parts.append(f"{squadrons} {plural('squadron', squadrons)}")
    return "; ".join(filter(None, [f"Hull {design.hull}, PRF {design.prf}", ", ".join(parts)]))


class StarBlazersBuilder(HexBuilder):
    file_type = Setup
    most_ships = MAX_SHIPS
    turns_key = "battle.turns"
    goal_key = "battle.winning_points"
    terms = {
        turns_key: ("Turn limit", ""),
        goal_key: ("Winning score", ""),
        "battle.fled_percent": ("Per cent for a ship that flees", "The share of its points that the enemy scores."),
    }

    def blank(self) -> Draft:
        sides: list[Draft] = [{"seat": seat, "ships": []} for seat in ("EDF", "Gamilon")]
        return {"objective": "Destroy more points than you lose.", "map": Map(), "sides": sides, "designs": []}

    def write(self, scenario: Scenario) -> Draft:
        draft: Draft = plain(setup_of(scenario, Setup))
        return draft

    def classes(self, designs: Any, rules: Rules) -> list[ShipClass]:
        with document_of({"designs": designs}) as document:
            checked = spelled(document, document.read(_Designs).designs)
        charts = charts_of(rules)
        return [
            ShipClass(
                name=design.name,
                faction=FLEETS[design.fleet],
                role=design.type,
                points=sum(price(design, rules, charts).values()),
                summary=_summary(design),
                look=design.look() | {"prf": design.prf},
                designs=[design],
            )
            for design in checked
        ]

    def ground(self, draft: Draft, rules: Rules) -> Ground:
        sketch = convert(draft, _Sketch, "set-up")
        space = sketch.map or Map()
        features = labelled("An asteroid field", space.asteroids) + labelled("A dust cloud", (c.at for c in space.dust))
        features += labelled("A minefield", (mines.at for side in sketch.sides for mines in side.mines))
        return Ground(
            space.columns, space.rows, features + labelled("The zone", [sketch.zone.at] if sketch.zone else [])
        )

    def inspect(self, draft: Draft, rules: Rules) -> Findings:
        found, sketch = super().inspect(draft, rules), convert(draft, _Sketch, "set-up")
        classes, zone = found.figures["classes"], sketch.zone
        if zone and zone.points:
            found.victory.append(f"Each turn, the side with more hull in {zone.name} scores {zone.points}.")
        if rules["battle.morale"]:
            found.victory.append("A fleet that fails its morale test loses.")
        for side in sketch.sides:
            for ship in side.ships:
                if ship.design in classes and ship.speed > (most := classes[ship.design].look["prf"]):
                    found.problems.append(Remark(f"{ship.name} cannot start faster than {most}.", ship.at))
                if ship.deliver and not zone:
                    found.problems.append(Remark(f"{ship.name} scores for reaching the zone, so place one.", ship.at))
                stakes = {
                    f"{ship.prize} more to the enemy if it is lost": ship.prize,
                    f"{ship.keep} to {side.seat} if it lasts": ship.keep,
                    f"{ship.deliver} to {side.seat} if it reaches {zone.name if zone else 'the zone'}": ship.deliver,
                }
                if any(stakes.values()):
                    found.victory.append(f"{ship.name} gives {', and '.join(s for s in stakes if stakes[s])}.")
        return found

    def stock(self) -> list[Any]:
        return [plain(design) for design in stock_designs().values()]

    def saved_designs(self, body: Any) -> list[Any]:
        return list(body["ships"])

    def read_ships(self, text: str, filename: str, rules: Rules) -> list[Any]:
        return [_body(design) for design in read_designs(Document(text, filename))]

    def library_item(self, kind: str, body: Any) -> tuple[str, Any]:
        """The body is the data of a ship file that holds one ship."""
        if kind != SHIPS:
            raise InputError(unknown("kind of library item", kind, [SHIPS, "scenario", "house-rules"]))
        with document_of(convert(body, dict[str, Any], "ship file")) as document:
            first, *more = read_designs(document)
        if more:
            raise InputError("A library item holds one ship. Save each by itself.")
        return first.name, _body(first)


def _body(design: Design) -> Any:
    return {"format": SHIPS_FORMAT, "version": SHIPS_VERSION, "ships": [design]}
