"""Starmada's designs, as the fleets layer asks for them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta

from hexfleet.authoring import (
    Box,
    CampaignFigures,
    DesignTable,
    Document,
    Examination,
    FlightBox,
    InputError,
    Report,
    Roll,
    Rules,
    ShipClass,
    ShipType,
    convert,
    join,
    shorten,
    to_json_data,
)
from hexfleet.rulesets.starmada.model.setup import Designs, stock_ships
from hexfleet.rulesets.starmada.ships.boxes import boxes_of
from hexfleet.rulesets.starmada.ships.design.model import Ship
from hexfleet.rulesets.starmada.ships.design.review import by_field, review_for_battle
from hexfleet.rulesets.starmada.ships.design.spelling import limit_unknown_names, tidy
from hexfleet.rulesets.starmada.ships.formats.reading import read_fleet
from hexfleet.rulesets.starmada.ships.formats.ship_toml import read_toml
from hexfleet.rulesets.starmada.tools import campaign, ship_command
from hexfleet.rulesets.starmada.tools.shipyard_page import MAX_DESIGNS

_Examined: Any = Annotated[tuple[Ship, ...], Meta(max_length=5000)]


def ship_class(ship: Ship, rules: Rules) -> ShipClass:
    review = review_for_battle(ship, rules)
    guns = ", ".join(f"{len(battery.mounts)} {battery.name}" for battery in ship.batteries) or "unarmed"
    return ShipClass(
        name=ship.name,
        faction=ship.faction,
        role=ship.type,
        points=review.combat_rating,
        summary=f"Hull {ship.hull}, engines {ship.engines}, shields {'/'.join(map(str, ship.shield_ratings))}; {guns}",
        look={"hull": ship.hull, "equipment": ship.equipment},
        designs=[to_json_data(ship)],
        fault=" ".join(review.faults),
    )


class StarmadaShips(ShipType[Ship]):
    reads_free_text = True
    waivers = ("waive_space",)

    def stock(self) -> list[Ship]:
        return list(stock_ships().values())

    def from_tables(self, tables: object) -> list[Ship]:
        ships: tuple[Ship, ...] = convert(tables, Designs, "list of designs")
        limit_unknown_names(ships, "The scenario")
        return list(map(tidy, ships))

    def from_file(self, document: Document, rules: Rules) -> list[Ship]:
        return [each.ship for each in read_toml(document).ships]

    def classes(self, designs: Sequence[Ship], rules: Rules) -> list[ShipClass]:
        return [ship_class(ship, rules) for ship in designs]

    def boxes(self, designs: Sequence[Ship], rules: Rules) -> list[Box]:
        return boxes_of(designs[0], rules).all()

    def campaign_figures(self, designs: Sequence[Ship], rules: Rules) -> CampaignFigures:
        return campaign.figures_of(designs[0], rules)

    def flight_boxes(self, designs: Sequence[Ship], rules: Rules) -> list[FlightBox]:
        return campaign.flight_boxes(designs[0], rules)

    def damaged_to(
        self, designs: Sequence[Ship], rules: Rules, damage: Mapping[str, int], share: float, roll: Roll
    ) -> dict[str, int]:
        return campaign.damaged_to(designs[0], rules, damage, share, roll)

    def command(self, text: str, name: str, rules: Rules, *, pdf: str | None, out: str | None, force: bool) -> Report:
        return ship_command.ship(text, name, rules, pdf=pdf, out=out, force=force)

    def read_fleet(self, text: str, name: str, rules: Rules) -> list[tuple[ShipClass, int]]:
        fleet = read_fleet(text, name, rules, MAX_DESIGNS)
        if fleet.refused:
            raise InputError(fleet.refused[0])
        return [(ship_class(each.ship, rules), each.count) for each in fleet.ships]

    def examine(self, tables: Sequence[DesignTable], rules: Rules) -> Examination:
        review = review_for_battle(ship := tidy(convert(tables[0], Ship, "ship")), rules)
        faults = by_field(review, rules)
        return Examination(review.combat_rating, faults, review.warnings, lambda: [to_json_data(ship)], readable=True)

    def unknown_rules(self, designs: Sequence[Ship], rules: Rules) -> list[str]:
        # A name that a design marks as invented is a fault of that design.
        return [
            f"{ship.name} has {shorten(join(names), 200)}, which these rules do not know. That has no effect."
            for ship in designs
            if (names := [name for name in ship.names_not_in_force(rules) if name not in ship.invented])
        ]

    def refuse_too_many(self, ships: Sequence[DesignTable], where: str) -> None:
        limit_unknown_names(convert(ships, _Examined, "list of designs"), where)

    def item_body(self, tables: list[DesignTable]) -> dict[str, object]:
        return {"ship": tables[0]}

    def saved_ship(self, body: Any) -> DesignTable:
        return dict(body["ship"])
