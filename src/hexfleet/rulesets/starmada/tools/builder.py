"""Starmada's part of the scenario builder."""

from collections.abc import Iterator, Mapping

from msgspec.structs import asdict, replace

from hexfleet.authoring import (
    DesignTable,
    Draft,
    Duties,
    Encounter,
    Findings,
    Ground,
    HexBuilder,
    Remark,
    Rules,
    Scenario,
    convert,
    counted,
    fold,
    hexes,
    labelled,
    setup_of,
    take_name,
    to_json_data,
)
from hexfleet.rulesets.starmada.model.kit import terms_of
from hexfleet.rulesets.starmada.model.setup import (
    MAX_SHIPS,
    Map,
    Placed,
    Setup,
    SetupFile,
    Side,
    stock_ships,
    with_names,
)
from hexfleet.rulesets.starmada.model.terms import StarmadaTerms
from hexfleet.rulesets.starmada.ships.design.model import TRAIT_BAYS, Ship
from hexfleet.rulesets.starmada.ships.effects.analysis import damages_starships
from hexfleet.rulesets.starmada.tools.campaign import encounter_draft
from hexfleet.rulesets.starmada.tools.missions import assign


def _senseless(terms: StarmadaTerms, places: dict[str, str], rules: Rules) -> Iterator[Remark]:
    """Terms that can never come into play."""
    needed = rules["hyperspace.total"]
    couriers = [stake for stake in terms.stakes.values() if stake.courier]
    for stake in couriers:
        if not stake.can_escape:
            yield Remark(f"{stake.name} is a courier, but has no Hyperdrive to escape with.", places[stake.name])
    if couriers and 6 * terms.turns < needed:
        turns = counted(terms.turns, "turn")
        yield Remark(f"No courier can escape: a hyperdrive cannot charge to {needed} in {turns}.")
    elif couriers and not terms.escape_share:
        yield Remark("A courier scores nothing while the share for an escape is 0.")


def _can_fight(design: Ship, rules: Rules) -> bool:
    armed = any(battery.mounts and damages_starships(battery.effects(rules)) for battery in design.batteries)
    return armed or any(map(design.carries, (*TRAIT_BAYS, "drones", "marines")))


class StarmadaBuilder(HexBuilder):
    file_type = SetupFile
    most_ships = MAX_SHIPS
    goal_key = "battle.winning_points"
    terms = {
        "battle.turns": ("Turn limit", ""),
        goal_key: ("Winning score", ""),
        "battle.escape_share": ("Share for an escape", "What a ship that jumps out is worth, from 0 to 1."),
        "hyperspace.total": ("Charge needed to jump", "The higher it is, the longer an escape takes."),
    }

    def blank(self) -> Draft:
        sides: list[Draft] = [{"seat": seat, "ships": []} for seat in ("Blue", "Red")]
        return {"map": asdict(Map()), "sides": sides, "designs": []}

    def write(self, scenario: Scenario) -> Draft:
        setup = setup_of(scenario, Setup)
        # A stored game may hold two designs of one name, under different keys.
        names: set[str] = set()
        designs = {key: replace(design, name=take_name(design.name, names)) for key, design in setup.designs.items()}
        sides = [
            replace(side, ships=tuple(replace(ship, design=designs[ship.design].name) for ship in side.ships))
            for side in setup.sides
        ]
        draft: Draft = to_json_data({"map": asdict(setup.map), "sides": sides, "designs": list(designs.values())})
        return draft | ({"encounter": to_json_data(setup.encounter)} if setup.encounter else {})

    def inherited(self, place: Draft, design: DesignTable) -> Draft:
        """A worth that was set for the old ship goes with it, unless it is a courier's."""
        return {key: value for key, value in place.items() if key != "points" or place.get("courier")}

    def with_more_places(self, places: list[Draft], count: int, draft: Draft, rules: Rules) -> list[Draft]:
        """With no hex, the whole fleet lines up along its edge of the map."""
        duties = [{key: value for key, value in place.items() if key not in ("at", "facing")} for place in places]
        return duties + [{}] * (count - len(places))

    def encounter(self, terms: Encounter, counts: Mapping[str, int]) -> Draft:
        return encounter_draft(terms, counts)

    def assign(self, draft: Draft, duties: Duties) -> None:
        assign(draft, duties)

    def ground(self, draft: Draft, rules: Rules) -> Ground:
        space = convert(draft.get("map", {}), Map, "map")
        solid = dict.fromkeys(space.asteroids, "an asteroid field")
        for planet in space.planets:
            if centre := hexes.read_label(planet.at):
                solid |= {hexes.label(at): "a planet" for at in hexes.within(centre, planet.radius)}
        features = labelled("An asteroid field", space.asteroids) + labelled("A planet", (p.at for p in space.planets))
        return Ground(space.columns, space.rows, features, solid)

    def _sketch(self, draft: Draft) -> tuple[list[Side], dict[str, Ship]]:
        """The sides and designs of a draft that may be unfinished. A ship of no known design is left out."""
        designs = stock_ships() | {
            design.name: design for design in self.ship_type.from_tables(draft.get("designs", []))
        }
        spelt = {fold(name): name for name in reversed(designs)} | {name: name for name in designs}
        sides = []
        for side in self.sides(draft)[:2]:
            ships = [
                Placed(
                    design=design,
                    name=ship.name,
                    at=ship.at,
                    points=ship.points,
                    courier=ship.courier,
                    vital=ship.vital,
                    damage=ship.damage,
                )
                for ship in side.ships[:MAX_SHIPS]
                if (design := spelt.get(ship.design) or spelt.get(fold(ship.design)))
            ]
            sides.append(Side(seat=side.seat, ships=tuple(ships), head_start=side.head_start))
        return with_names(sides, designs), designs

    def victory(self, draft: Draft, rules: Rules) -> list[str]:
        terms = terms_of(*self._sketch(draft), rules)
        terms.encounter = "encounter" in draft
        return terms.sentences()

    def inspect(self, draft: Draft, rules: Rules) -> Findings:
        found, (sides, designs) = super().inspect(draft, rules), self._sketch(draft)
        ships, terms = [ship for side in sides for ship in side.ships], terms_of(sides, designs, rules)
        found.problems += _senseless(terms, {ship.name: ship.at for ship in ships}, rules)
        fielded = [designs[name] for name in dict.fromkeys(ship.design for ship in ships)]
        found.advice += (
            Remark(f"{text} For an invented rule, choose the house rules that define it.")
            for text in self.ship_type.unknown_rules(fielded, rules)
        )
        if sides and all(side.ships for side in sides):
            if not any(_can_fight(designs[ship.design], rules) for ship in ships):
                found.problems.append(Remark("No ship has a weapon that can damage another, so there is no battle."))
            ships_worth = sum(stake.worth for stake in terms.stakes.values())
            most = max(terms.head_starts.values()) + ships_worth
            if terms.goal > most and not any(terms.flights.values()):
                found.advice.append(Remark(f"No side can reach the winning score of {terms.goal}."))
        return found
