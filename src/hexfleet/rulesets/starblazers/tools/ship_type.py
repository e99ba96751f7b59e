"""Star Blazers' designs, as the fleets layer asks for them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from hexfleet.authoring import (
    Box,
    CampaignFigures,
    DesignTable,
    Document,
    Examination,
    FlightBox,
    Grid,
    Report,
    Rules,
    ShipClass,
    ShipType,
    counted,
    document_of,
    plural,
    render_pdf,
    to_json_data,
)
from hexfleet.rulesets.starblazers.ships.boxes import boxes_of
from hexfleet.rulesets.starblazers.ships.designs import (
    SHIPS_FORMAT,
    SHIPS_VERSION,
    Design,
    price,
    read_designs,
    spelled,
    stock_designs,
)
from hexfleet.rulesets.starblazers.ships.sheets import sheet_of
from hexfleet.rulesets.starblazers.ships.tables import FLEETS, FOLDER, charts_of
from hexfleet.rulesets.starblazers.tools import campaign, editor


class _Designs(Struct):
    designs: Annotated[list[Design], Meta(max_length=200)]


def _summary(design: Design) -> str:
    turrets = Counter(battery.type for battery in design.batteries for _ in range(battery.count))
    parts = [f"{count} {kind} {plural('battery', count)}" for kind, count in turrets.items()]
    parts += design.special
    if squadrons := sum(wing.squadrons for wing in design.craft):
        parts.append(counted(squadrons, "squadron"))
    return "; ".join(filter(None, [f"Hull {design.hull}, PRF {design.prf}", ", ".join(parts)]))


class BlazerShips(ShipType[Design]):
    file_format = SHIPS_FORMAT
    file_version = SHIPS_VERSION

    def stock(self) -> list[Design]:
        return list(stock_designs().values())

    def from_tables(self, tables: object) -> list[Design]:
        with document_of({"designs": tables}) as document:
            return spelled(document, document.read(_Designs).designs)

    def from_file(self, document: Document, rules: Rules) -> list[Design]:
        return read_designs(document)

    def classes(self, designs: Sequence[Design], rules: Rules) -> list[ShipClass]:
        charts = charts_of(rules)
        return [
            ShipClass(
                name=design.name,
                faction=FLEETS[design.fleet],
                role=design.type,
                points=sum(price(design, rules, charts).values()),
                summary=_summary(design),
                look=design.look() | {"prf": design.prf},
                designs=[to_json_data(design)],
            )
            for design in designs
        ]

    def catalogue(self, rules: Rules) -> Mapping[str, object]:
        return editor.catalogue(rules)

    def examine(self, tables: Sequence[DesignTable], rules: Rules) -> Examination:
        return editor.examine(tables, rules)

    def boxes(self, designs: Sequence[Design], rules: Rules) -> list[Box]:
        return boxes_of(designs[0], rules)

    def campaign_figures(self, designs: Sequence[Design], rules: Rules) -> CampaignFigures:
        return campaign.figures_of(designs[0], rules)

    def flight_boxes(self, designs: Sequence[Design], rules: Rules) -> list[FlightBox]:
        return campaign.flight_boxes(designs[0], rules)

    def report(self, designs: Sequence[Design], rules: Rules) -> Report:
        sheets = [sheet_of(design, rules, charts_of(rules)) for design in designs]
        parts: list[str | Grid] = []
        for sheet in sheets:
            parts.append(f"{sheet.name}: {sheet.heading}, {sheet.hull} hull, {sheet.points} points")
            parts += [f"  {name}: {value}" for name, value in sheet.facts]
            parts += [f"  {name}: range {reach}, damage {damage}" for name, reach, damage in sheet.weapons]
            parts.append("  Points: " + ", ".join(f"{part} {points}" for part, points in sheet.price.items()))
            parts += [*(f"  Warning: {warning}" for warning in sheet.warnings), ""]
        return Report({"ships": sheets}, parts)

    def sheets(self, designs: Sequence[Design], rules: Rules) -> bytes:
        sheets = [sheet_of(design, rules, charts_of(rules)) for design in designs]
        return render_pdf(FOLDER / "sheets.typ", sheets, lambda sheet: sheet.hull)
