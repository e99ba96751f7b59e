"""Starmada's part of the scenario builder."""

from typing import Any

from msgspec.structs import asdict

from hexfleet.core import hexes
from hexfleet.core.builder import Draft, Saved
from hexfleet.core.hex_builder import SHIPS, Fleet, Ground, HexBuilder, ShipClass, labelled
from hexfleet.core.rules import Rules
from hexfleet.core.ruleset import convert, plain, setup_of
from hexfleet.core.scenario import Scenario
from hexfleet.rulesets.starmada import shipyard
from hexfleet.rulesets.starmada.battle.setup import MAX_SHIPS, Designs, Map, Setup, SetupFile, stock_fleets
from hexfleet.rulesets.starmada.design.model import Ship
from hexfleet.rulesets.starmada.design.review import review_ship
from hexfleet.rulesets.starmada.design.spelling import tidy


def _ship_class(ship: Ship, rules: Rules) -> ShipClass:
    review = review_ship(ship, rules)
    guns = ", ".join(f"{len(battery.mounts)} {battery.name}" for battery in ship.batteries) or "unarmed"
    return ShipClass(
        name=ship.name,
        faction=ship.faction,
        role=ship.type,
        points=review.combat_rating,
        summary=f"Hull {ship.hull}, engines {ship.engines}, shields {'/'.join(map(str, ship.shield_ratings))}; {guns}",
        look={"hull": ship.hull, "equipment": ship.equipment},
        designs=[ship],
        fault=" ".join(review.faults),
    )


class StarmadaBuilder(HexBuilder):
    file_type = SetupFile
    most_ships = MAX_SHIPS
    turns_key = "battle.turns"
    goal_key = "battle.winning_points"
    terms = {
        turns_key: ("Turn limit", ""),
        goal_key: ("Winning score", ""),
        "battle.escape_share": ("Share for an escape", "What a ship that jumps out is worth, from 0 to 1."),
        "hyperspace.total": ("Charge needed to jump", "The higher it is, the longer an escape takes."),
    }

    def blank(self) -> Draft:
        sides: list[Draft] = [{"seat": seat, "ships": []} for seat in ("Blue", "Red")]
        return {"map": asdict(Map()), "sides": sides, "designs": []}

    def write(self, scenario: Scenario) -> Draft:
        setup = setup_of(scenario, Setup)
        draft: Draft = plain({"map": asdict(setup.map), "sides": setup.sides, "designs": list(setup.designs.values())})
        return draft

    def classes(self, designs: Any, rules: Rules) -> list[ShipClass]:
        ships: tuple[Ship, ...] = convert(designs, Designs, "list of designs")
        return [_ship_class(tidy(ship), rules) for ship in ships]

    def ground(self, draft: Draft, rules: Rules) -> Ground:
        space = convert(draft.get("map", {}), Map, "map")
        solid = dict.fromkeys(space.asteroids, "an asteroid field")
        for planet in space.planets:
            if centre := hexes.read_label(planet.at):
                solid |= {hexes.label(at): "a planet" for at in hexes.within(centre, planet.radius)}
        features = labelled("An asteroid field", space.asteroids) + labelled("A planet", (p.at for p in space.planets))
        return Ground(space.columns, space.rows, features, solid)

    def stock(self) -> list[Any]:
        return [plain(each.ship) for fleet in stock_fleets() for each in fleet.ships]

    def saved_designs(self, body: Any) -> list[Any]:
        return [body["ship"]]

    def saved_fleets(self, saved: Saved, rules: Rules) -> list[Fleet]:
        """A fleet follows the library's ships as they are now, as it does in the shipyard."""
        current = saved(SHIPS)

        def squadron(listed: Any) -> tuple[ShipClass, int]:
            ship = current.get(listed.get("source", ""), listed)["ship"]
            return self.classes([ship], rules)[0], listed.get("count", 1)

        fleets = [body["fleet"] for body in saved("fleets").values()]
        return [Fleet(fleet["name"], "force", list(map(squadron, fleet.get("ships", [])))) for fleet in fleets]

    def read_ships(self, text: str, filename: str, rules: Rules) -> list[Any]:
        return [{"ship": each.ship} for each in shipyard.parse(text, rules, name=filename).ships]
