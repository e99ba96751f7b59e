"""Star Fleet Battles' designs, as the fleets layer asks for them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta

from hexfleet.authoring import (
    Box,
    CampaignFigures,
    DesignTable,
    Document,
    Examination,
    FlightBox,
    Grid,
    Report,
    Roll,
    Rules,
    ShipClass,
    ShipType,
    convert,
    document_of,
    fold,
)
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import POINT
from hexfleet.rulesets.sfb.play.damage.lasting import boxes_of
from hexfleet.rulesets.sfb.play.energy.power import output
from hexfleet.rulesets.sfb.play.units import make_unit
from hexfleet.rulesets.sfb.play.weapons.invented import check_designs, lacking
from hexfleet.rulesets.sfb.ships.design import MOST_DESIGNS, Design
from hexfleet.rulesets.sfb.ships.design_files import SHIP_FORMAT, SHIP_VERSION, shipped, with_craft
from hexfleet.rulesets.sfb.ships.weapon_definition import WeaponDefinition
from hexfleet.rulesets.sfb.tools import campaign, editor
from hexfleet.rulesets.sfb.tools.design_checks import warnings_for
from hexfleet.rulesets.sfb.tools.editor import tables_of
from hexfleet.rulesets.sfb.tools.sheets import print_sheets
from hexfleet.rulesets.sfb.tools.ship_file import kit_with, read_designs, read_ship_file
from hexfleet.rulesets.sfb.variants.modules import MODULES

Designs = Annotated[list[Design], Meta(max_length=MOST_DESIGNS)]


def module_designs() -> dict[str, Design]:
    return {name: design for module in MODULES.values() for name, design in module.designs().items()}


def _undefined(designs: Iterable[Design], rules: Rules) -> str:
    """Why they cannot be played, if the rules lack one of their invented weapons."""
    defined = {fold(weapon.name) for weapon in rules.inventions(WeaponDefinition).values()}
    names = (spec.type for design in designs for spec in design.weapons if spec.invented)
    return next((lacking(name) for name in names if fold(name) not in defined), "")


def ship_class(design: Design, known: dict[str, Design], rules: Rules) -> ShipClass:
    designs = with_craft([design.name], known).values()
    return ShipClass(
        name=design.name,
        faction=design.faction,
        role=design.role,
        points=design.bpv,
        carried=sum(known[name].bpv * count for name, count in design.craft.items() if name in known),
        summary=design.armament(),
        look={"silhouette": design.silhouette, "kind": design.kind, "size": design.size_class, "year": design.year},
        designs=tables_of(designs),
        fault=_undefined(designs, rules),
    )


def _kits(designs: Sequence[Design], rules: Rules) -> list[tuple[Kit, str]]:
    known = {design.name: design for design in designs}
    kits = {name: kit_with(rules, name, known) for name in known}
    for kit in kits.values():
        check_designs(kit)
    return [(kits[design.name], design.name) for design in designs]


def _checked_kit(designs: Sequence[Design], rules: Rules) -> Kit:
    """A kit with these designs checked. They may come from a draft, and only a checked design can become a unit."""
    with document_of({}) as document:
        return kit_with(rules, designs[0].name, read_designs(document, tables_of(designs), rules))


class SfbShips(ShipType[Design]):
    file_format = SHIP_FORMAT
    file_version = SHIP_VERSION
    file_key = "ship"
    typed_points = True

    def __init__(self) -> None:
        self._kits = editor.Kits()

    def stock(self) -> list[Design]:
        return list((module_designs() | shipped()).values())

    def from_tables(self, tables: object) -> list[Design]:
        designs: list[Design] = convert(tables, Designs, "list of designs")
        return designs

    def from_file(self, document: Document, rules: Rules) -> list[Design]:
        return list(read_ship_file(document, rules).values())

    def classes(self, designs: Sequence[Design], rules: Rules) -> list[ShipClass]:
        known = shipped() | {design.name: design for design in designs}
        return [ship_class(design, known, rules) for design in designs if design.is_ship]

    def each_design(self, designs: Sequence[Design], rules: Rules) -> list[tuple[str, list[DesignTable]]]:
        known = shipped() | {design.name: design for design in designs}
        return [(design.faction, ship_class(design, known, rules).designs) for design in designs]

    def at_price(self, ship: ShipClass, points: float) -> list[DesignTable]:
        return [ship.designs[0] | {"bpv": min(9999, max(1, round(points) - ship.carried))}, *ship.designs[1:]]

    def catalogue(self, rules: Rules) -> Mapping[str, object]:
        return editor.catalogue(rules)

    def examine(self, tables: Sequence[DesignTable], rules: Rules) -> Examination:
        return editor.examine(tables, rules, self._kits)

    def boxes(self, designs: Sequence[Design], rules: Rules) -> list[Box]:
        kit, name = _checked_kit(designs, rules), designs[0].name
        return boxes_of(kit, make_unit(kit, name, name, "", (1, 0), 0))

    def campaign_figures(self, designs: Sequence[Design], rules: Rules) -> CampaignFigures:
        return campaign.figures_of(designs, rules)

    def flight_boxes(self, designs: Sequence[Design], rules: Rules) -> list[FlightBox]:
        return campaign.flight_boxes(designs)

    def damaged_to(
        self, designs: Sequence[Design], rules: Rules, damage: Mapping[str, int], share: float, roll: Roll
    ) -> dict[str, int]:
        return campaign.damaged_to(_checked_kit(designs, rules), designs[0].name, damage, share, roll)

    def report(self, designs: Sequence[Design], rules: Rules) -> Report:
        ships, rows, warnings = [], [], []
        for kit, name in _kits(designs, rules):
            design = kit.designs[name]
            power = output(make_unit(kit, name, name, "", (1, 0), 0)) // POINT
            boxes = sum(design.boxes.values()) + sum(spec.count for spec in design.weapons)
            found = warnings_for(kit, design)
            ships.append(
                {"name": name, "warnings": found, "power": power, "boxes": boxes, "design": msgspec.to_builtins(design)}
            )
            rows.append(
                [name, str(design.bpv), str(power), "/".join(map(str, design.shields)), str(boxes), design.armament()]
            )
            warnings += [f"Warning, {name}: {warning}" for warning in found]
        parts: list[str | Grid] = [Grid("", ["Ship", "BPV", "Power", "Shields", "Boxes", "Weapons"], rows), *warnings]
        return Report({"ships": ships}, parts)

    def sheets(self, designs: Sequence[Design], rules: Rules) -> bytes:
        return print_sheets(_kits(designs, rules))
