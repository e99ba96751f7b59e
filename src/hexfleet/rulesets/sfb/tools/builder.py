"""Star Fleet Battles' part of the scenario builder."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct, defstruct

from hexfleet.authoring import (
    Box,
    Draft,
    DraftShip,
    Duties,
    Encounter,
    EncounterSetup,
    FileKeys,
    Findings,
    Ground,
    HexBuilder,
    InputError,
    Rule,
    Rules,
    Saved,
    Scenario,
    ShipClass,
    convert,
    no_ships,
    read_draft,
    setup_of,
    to_json_data,
)
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.setup import Placement, Setup, Side
from hexfleet.rulesets.sfb.model.state import HEADINGS
from hexfleet.rulesets.sfb.model.terms import FATES
from hexfleet.rulesets.sfb.ships.design import Design
from hexfleet.rulesets.sfb.ships.design_files import shipped, with_craft
from hexfleet.rulesets.sfb.tools import scenario_checks
from hexfleet.rulesets.sfb.tools.campaign import encounter_draft
from hexfleet.rulesets.sfb.tools.editor import tables_of
from hexfleet.rulesets.sfb.tools.missions import assign
from hexfleet.rulesets.sfb.tools.scenario_file import MOST_UNITS, Body
from hexfleet.rulesets.sfb.tools.ship_type import module_designs, ship_class
from hexfleet.rulesets.sfb.variants.modules import MODULES, bringing_ships, kit_for, offered

# `ship` holds the designs that the scenario brings with it.
_KEYS: list[Any] = [("modules", list[str], []), ("ship", list[Design], [])]
_KEYS += (key for module in MODULES.values() for key in module.file_keys)
SetupFile = defstruct("SetupFile", _KEYS, bases=(Body,), kw_only=True)


class _Sketch(Struct):
    modules: list[str] = []
    ship: list[dict[str, Any]] = []


def _modules(draft: Draft) -> list[str]:
    named = convert(draft, _Sketch, "set-up").modules
    return [name for name, module in MODULES.items() if name in named or draft.get(module.implied_by)]


def _placement(ship: DraftShip) -> Placement:
    name = ship.name or ship.design
    return Placement(
        name=name, design=ship.design, hex=ship.at, points=ship.points, vital=ship.vital, damage=ship.damage
    )


class SfbBuilder(HexBuilder):
    file_type = SetupFile
    most_ships = MOST_UNITS
    keys = FileKeys("side", "ship", "hex", "heading", tuple(HEADINGS), usual_speed=10)
    goal_key = "game.winning_points"
    terms = {
        "game.turn_limit": ("", ""),
        goal_key: ("Winning score", ""),
        **{f"victory.{fate}": (f"Per cent for a ship {fate}", "") for fate in (*FATES, "captured")},
        "victory.bpv_difference": ("", ""),
        **{key: words for module in MODULES.values() for key, words in module.terms.items()},
    }

    def blank(self) -> Draft:
        return {"modules": [], "side": [{"seat": seat, "ships": []} for seat in ("Blue", "Red")], "ship": []}

    def write(self, scenario: Scenario) -> Draft:
        setup = setup_of(scenario, Setup)
        draft: Draft = {"modules": setup.modules, "side": setup.sides, "ship": setup.designs.values()}
        for name, extra in setup.extra.items():
            draft |= MODULES[name].write_setup(extra)
        if setup.encounter:
            draft["encounter"] = setup.encounter
        draft["ship"] = tables_of(draft["ship"])
        result: Draft = to_json_data(draft | ({"lesson": setup.lessons} if setup.lessons else {}))
        return result

    def classes(self, draft: Draft, rules: Rules) -> dict[str, ShipClass]:
        """A file may also place shuttles and fighters on the map."""
        placed = {ship.design for side in self.sides(draft) for ship in side.ships}
        designs = {design.name: design for design in self.ship_type.from_tables(draft.get("ship", []))}
        known = shipped() | designs
        return {
            name: ship_class(each, known, rules) for name, each in designs.items() if each.is_ship or name in placed
        }

    def boxes(self, ship: ShipClass, draft: Draft, rules: Rules) -> list[Box]:
        """A design may lean on the modules that its scenario names."""
        modules = _modules(draft)
        designs = [table | {"modules": [*modules, *table.get("modules", ())]} for table in ship.designs]
        return self.ship_type.boxes(self.ship_type.from_tables(designs), rules)

    def encounter(self, terms: Encounter, counts: Mapping[str, int]) -> Draft:
        return encounter_draft(terms, counts)

    def assign(self, draft: Draft, duties: Duties) -> None:
        assign(draft, duties)

    def ground(self, draft: Draft, rules: Rules) -> Ground:
        found = [feature for name in _modules(draft) for feature in MODULES[name].features(draft, rules)]
        solid = {at: what.lower() for what, at, keeps_out in found if keeps_out}
        return Ground(rules["map.columns"], rules["map.rows"], [(what, at) for what, at, _ in found], solid)

    def _kit(self, draft: Draft, rules: Rules) -> Kit:
        """A kit with as much of an unfinished draft as bears on victory."""
        sketch = convert(draft, _Sketch, "set-up")
        known = shipped() | {design.name: design for design in self.ship_type.from_tables(sketch.ship)}
        sides = [
            Side(side.seat, [_placement(s) for s in side.ships if s.design in known], side.head_start)
            for side in self.sides(draft)
        ]
        if sum(len(side.ships) for side in sides) > MOST_UNITS:
            raise InputError(f"A scenario starts with at most {MOST_UNITS} units.")
        designs = with_craft((ship.design for side in sides for ship in side.ships), known)
        modules = [*sketch.modules, *(name for design in designs.values() for name in design.modules)]
        setup = Setup(sides, [name for name in modules if name in MODULES], designs)
        if "encounter" in draft:
            setup.encounter = EncounterSetup()
        return kit_for(rules, setup)

    def victory(self, draft: Draft, rules: Rules) -> list[str]:
        try:
            return self._kit(draft, rules).victory.sentences()
        except InputError:
            # The same fault is reported when the draft is read as a scenario.
            return []

    def inspect(self, draft: Draft, rules: Rules) -> Findings:
        found = super().inspect(draft, rules)
        for name in _modules(draft):
            MODULES[name].review(draft, rules, found, lambda other: kit_for(rules, setup_of(read_draft(other), Setup)))
        if bringing_ships(_modules(draft)):
            empty = set(map(no_ships, self.sides(draft)))
            found.problems = [problem for problem in found.problems if problem not in empty]
        elif found.victory:
            kit = self._kit(draft, rules)
            found.problems += scenario_checks.problems(kit)
            found.advice += scenario_checks.advice(kit)
        return found

    def offers(self, draft: Draft, rule: Rule) -> bool:
        try:
            sketch = convert(draft, _Sketch, "set-up")
        except InputError:
            return False
        needed = (
            name for design in sketch.ship if isinstance(design.get("modules"), list) for name in design["modules"]
        )
        return offered(rule.key, {name for name in (*sketch.modules, *map(str, needed)) if name in MODULES})

    def head_starts(self, scenario: Scenario) -> dict[str, int]:
        return super().head_starts(scenario) if offered(self.goal_key, scenario.setup["modules"]) else {}

    def tasks(self) -> Mapping[str, Callable[[object, Rules, Saved], object]]:
        return {**super().tasks(), "roster": self._roster, "modules": self._module_list}

    def _module_list(self, arguments: object, rules: Rules, saved: Saved) -> list[dict[str, str]]:
        return [{"name": name, "title": module.title, "script": module.script} for name, module in MODULES.items()]

    def _roster(self, arguments: object, rules: Rules, saved: Saved) -> list[ShipClass]:
        """The ships that modules bring to every game."""
        return self.ship_type.classes(list(module_designs().values()), rules)
