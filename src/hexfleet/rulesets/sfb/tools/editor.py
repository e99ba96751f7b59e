"""What the ship editor offers, and what it says of a design."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from hexfleet.authoring import (
    DesignTable,
    Examination,
    FieldFault,
    InputError,
    Rules,
    find,
    not_following_from,
    read_by_field,
    to_json_data,
)
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.setup import Setup
from hexfleet.rulesets.sfb.play.module import Module
from hexfleet.rulesets.sfb.play.weapons.invented import lacking
from hexfleet.rulesets.sfb.ships.design import Design, title
from hexfleet.rulesets.sfb.ships.design_files import shipped, with_craft
from hexfleet.rulesets.sfb.tools.design_checks import DesignCheck, warnings_for
from hexfleet.rulesets.sfb.tools.design_curves import firepower, power_curve
from hexfleet.rulesets.sfb.tools.sheets import layout
from hexfleet.rulesets.sfb.tools.weapon_figures import points_of
from hexfleet.rulesets.sfb.variants.modules import MODULES, imply_modules, kit_for

MOST_FAULTS = 40
# The different lists of modules among the designs of one request. Each needs a kit.
MOST_KITS = 200
# A fault in one of these leaves the ship able to move and fight.
_PAPERWORK = ("name", "faction", "role", "notes", "bpv")


def tables_of(designs: Iterable[Design]) -> list[DesignTable]:
    """Checking a design spells out the usual move cost. Without it, equal designs give equal tables."""
    return [{k: v for k, v in to_json_data(design).items() if (k, v) != ("move_cost", 1)} for design in designs]


def _parts(kit: Kit, module: Module) -> dict[str, dict[str, dict[str, Any]]]:
    return {
        "kinds": {
            name: {"craft": kind.role == "craft", "moves": "engines" in kind.systems, "defences": kind.defences}
            for name, kind in kit.kinds.items()
            if kind.designed and kind.role in ("ship", "craft")
        },
        "weapons": {
            name: {"fittings": weapon.fittings, "ranged": weapon.ranged, "loads": weapon.loads()}
            | ({"invented": True, "points": points_of(kit.invented[name])} if name in kit.invented else {})
            for name, weapon in kit.weapons.items()
            if weapon.designed
        },
        "boxes": {name: {"label": title(name).capitalize(), "group": group} for name, group in kit.boxes.items()},
        "tracks": {name: {"label": title(name).capitalize()} for name in kit.tracks},
        "systems": {name: {"label": s.figure, "numbers": s.numbers} for name, s in kit.systems.items() if s.figure},
        "tags": {name: {"label": label} for name, label in module.tags.items()},
    }


def catalogue(rules: Rules) -> dict[str, object]:
    """Each part has the modules that bring it, the plainest first. One of the base game has none."""
    base = kit_for(rules, Setup())
    parts: dict[str, dict[str, dict[str, Any]]] = {
        group: {name: part | {"modules": []} for name, part in each.items()}
        for group, each in _parts(base, MODULES["base"]).items()
    }
    modules = {}
    for module in MODULES.values():
        if module.id == "base" or module.brings_ships:
            continue
        for group, each in _parts(kit_for(rules, Setup(modules=[module.id])), module).items():
            for name, part in each.items():
                if name not in parts[group] or parts[group][name]["modules"]:
                    parts[group].setdefault(name, part | {"modules": []})["modules"].append(module.id)
                    modules[module.id] = {"title": module.design_title or module.title}
                if more := [load for load in part.get("loads", ()) if load not in parts[group][name]["loads"]]:
                    parts[group][name]["loads"] += more
    return parts | {
        "modules": modules,
        "arcs": base.arcs,
        "turn_categories": [name for name in rules.table("turn_modes") if name != "Seeker"],
        "scripts": [module.script for module in MODULES.values() if module.script],
    }


class Kits:
    """Making a kit is most of the work of checking a design, so those of one request share them."""

    def __init__(self) -> None:
        self._made: dict[tuple[int, tuple[str, ...]], Kit] = {}

    def fresh(self, rules: Rules, modules: list[str]) -> Kit:
        # A kit keeps its rules alive, so their id cannot pass to others.
        if (key := (id(rules), tuple(modules))) not in self._made:
            if len(self._made) >= MOST_KITS:
                raise InputError(f"These designs have over {MOST_KITS} different lists of modules, which is the limit.")
            self._made[key] = kit_for(rules, Setup(modules=modules))
        return self._made[key].for_checking()


class _Reading:
    """One table of the shipyard's, read as far as it can be and checked in a kit of its own."""

    def __init__(self, table: DesignTable, craft: dict[str, Design], rules: Rules, kits: Kits) -> None:
        design, self.unread = read_by_field(Design, table, {"name": "Unnamed"})
        self.design = design
        self._early, modules = list[FieldFault](), []
        for name in design.modules:
            try:
                modules.append(find("module", name, MODULES))
            except InputError as error:
                self._early.append(FieldFault("modules", str(error)))
        design.modules = list(dict.fromkeys(modules))
        imply_modules(design)
        self.kit = kit = kits.fresh(rules, design.modules)
        if design.name in kit.designs:
            self._early.append(FieldFault("name", f"'{design.name}' is the name of one of the game's own units."))
        elif design.name in craft:
            self._early.append(FieldFault("name", f"It carries a craft that is also called '{design.name}'."))
        kit.designs |= {name: d for name, d in (shipped() | craft).items() if d.size_class == 6}
        self.check = DesignCheck(kit, design)

    def faults(self) -> Iterator[FieldFault]:
        yield from (*self.unread, *self._early)
        found = (FieldFault(fault.field, fault.text) for fault in self.check.faults())
        yield from not_following_from(self.unread, found)


def examine(tables: Sequence[DesignTable], rules: Rules, kits: Kits) -> Examination:
    craft, faults = {}, []
    for table in tables[1:]:
        aboard = _Reading(table, {}, rules, kits)
        found = list(islice(aboard.faults(), MOST_FAULTS))
        undefined = tuple(lacking(spec.type) for spec in aboard.design.weapons if spec.invented)
        wrong = [fault for fault in found if fault.text not in undefined]
        faults += [FieldFault("craft", f"{aboard.design.name}: {fault.text}") for fault in (wrong or found)[:1]]
        if not wrong:
            craft[aboard.design.name] = aboard.design
    reading = _Reading(tables[0], craft, rules, kits)
    faults += islice(reading.faults(), MOST_FAULTS)
    kit, design, known = reading.kit, reading.design, shipped() | craft
    laid_out = kit.designs.get(design.name) is design
    points = design.bpv + sum(known[name].bpv * count for name, count in design.craft.items() if name in known)

    def figures() -> object:
        if not laid_out:
            return None
        # The curves come from the rules of play, which take for granted a sound hull.
        sound = all(fault.field.partition(".")[0] in _PAPERWORK for fault in faults)
        return {
            "sheet": layout(kit, design.name),
            "power": power_curve(kit, design.name) if sound else None,
            "firepower": firepower(kit, design.name),
        }

    def checked() -> list[DesignTable]:
        return tables_of(with_craft([design.name], known | {design.name: design}).values())

    # A value that cannot be read is left out, and a warning would take that for the designer's choice.
    whole = all(fault.field == "name" for fault in reading.unread)
    warnings = warnings_for(kit, design) if laid_out and whole else []
    undefined = tuple(
        lacking(spec.type) for each in (design, *craft.values()) for spec in each.weapons if spec.invented
    )
    readable = all(fault.text.endswith(undefined) for fault in faults)
    return Examination(points, faults, warnings, checked, figures, readable, craft=not design.is_ship)
