"""Star Blazers' part of the scenario builder."""

from collections.abc import Mapping

from hexfleet.authoring import (
    DesignTable,
    Draft,
    Duties,
    Encounter,
    Findings,
    Ground,
    HexBuilder,
    Rules,
    Scenario,
    convert,
    labelled,
    setup_of,
    to_json_data,
)
from hexfleet.rulesets.starblazers.model.setup import MAX_SHIPS, OBJECTIVE, Map, Setup
from hexfleet.rulesets.starblazers.model.terms import BlazerTerms
from hexfleet.rulesets.starblazers.ships.designs import (
    Design,
    price,
    stock_designs,
)
from hexfleet.rulesets.starblazers.ships.tables import charts_of
from hexfleet.rulesets.starblazers.tools.campaign import encounter_draft
from hexfleet.rulesets.starblazers.tools.missions import assign
from hexfleet.rulesets.starblazers.tools.set_up_checks import DraftTerrain, SetUpChecks


class StarBlazersBuilder(HexBuilder):
    file_type = Setup
    most_ships = MAX_SHIPS
    goal_key = "battle.winning_points"
    terms = {
        "battle.turns": ("Turn limit", ""),
        goal_key: ("Winning score", ""),
        "battle.fled_percent": ("Per cent for a ship that flees", "The share of its points that the enemy scores."),
    }

    def blank(self) -> Draft:
        sides: list[Draft] = [{"seat": seat, "ships": []} for seat in ("EDF", "Gamilon")]
        return {"objective": OBJECTIVE, "map": Map(), "sides": sides, "designs": []}

    def write(self, scenario: Scenario) -> Draft:
        draft: Draft = to_json_data(setup_of(scenario, Setup))
        return draft

    def inherited(self, place: Draft, design: DesignTable) -> Draft:
        return place | {"speed": min(place.get("speed", 0), design.get("prf", 0))}

    def encounter(self, terms: Encounter, counts: Mapping[str, int]) -> Draft:
        return encounter_draft(terms, counts)

    def assign(self, draft: Draft, duties: Duties) -> None:
        assign(draft, duties)

    def ground(self, draft: Draft, rules: Rules) -> Ground:
        terrain = convert(draft, DraftTerrain, "set-up")
        space = terrain.map or Map()
        features = labelled("An asteroid field", space.asteroids) + labelled("A dust cloud", (c.at for c in space.dust))
        features += labelled("A minefield", (mines.at for side in terrain.sides for mines in side.mines))
        features += labelled("The zone", [terrain.zone.at] if terrain.zone else [])
        return Ground(space.columns, space.rows, features)

    def _designs(self, draft: Draft) -> dict[str, Design]:
        return stock_designs() | {each.name: each for each in self.ship_type.from_tables(draft.get("designs", []))}

    def victory(self, draft: Draft, rules: Rules) -> list[str]:
        charts, zone = charts_of(rules), convert(draft, DraftTerrain, "set-up").zone
        worth = {name: sum(price(design, rules, charts).values()) for name, design in self._designs(draft).items()}
        terms = BlazerTerms(self.sides(draft), zone, worth, rules, charts)
        terms.encounter = "encounter" in draft
        return terms.sentences()

    def inspect(self, draft: Draft, rules: Rules) -> Findings:
        found = super().inspect(draft, rules)
        checks = SetUpChecks(self.sides(draft), convert(draft, DraftTerrain, "set-up"), self._designs(draft), rules)
        found.problems += checks.problems()
        found.advice += checks.advice()
        return found
