"""Reading ship files into checked designs."""

from collections.abc import Iterable, Sequence

from hexfleet.authoring import Document, InputError, Rules, find
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.setup import Setup
from hexfleet.rulesets.sfb.play.weapons.invented import check_designs
from hexfleet.rulesets.sfb.ships.design import Design
from hexfleet.rulesets.sfb.ships.design_files import parse_designs, ship_tables, shipped, with_craft
from hexfleet.rulesets.sfb.tools.design_checks import check_design, spelled
from hexfleet.rulesets.sfb.variants.modules import MODULES, imply_modules, kit_for


def read_designs(document: Document, tables: object, rules: Rules, modules: Sequence[str] = ()) -> dict[str, Design]:
    """Checked designs from a list of TOML tables."""
    parts = list(parse_designs(document, tables))
    designs: dict[str, Design] = {}
    for part, design in parts:
        design.modules = [spelled(part, "module", name, MODULES) for name in design.modules]
        imply_modules(design)
        if design.name in designs:
            raise part.error(f"Two ships are called '{design.name}'.", design.name)
        designs[design.name] = design
    kits: dict[tuple[str, ...], Kit] = {}
    for part, design in sorted(parts, key=lambda pair: -pair[1].size_class):
        needed = (*modules, *design.modules)
        if needed not in kits:
            kits[needed] = kit_for(rules, Setup(modules=list(needed)))
            if taken := designs.keys() & kits[needed].designs.keys():
                raise document.error(f"'{min(taken)}' is the name of one of the game's own units.", min(taken))
            kits[needed].designs |= {n: d for n, d in (shipped() | designs).items() if d.size_class == 6}
        check_design(part, kits[needed], design)
    return designs


def read_ship_file(document: Document, rules: Rules) -> dict[str, Design]:
    designs = read_designs(document, ship_tables(document), rules)
    if not designs:
        raise document.error("There is no ship in this file.")
    return designs


class ShipReader:
    """The designs that a scenario or a player brings, one table of them for each file."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def of_scenario(
        self, document: Document, ship_files: Iterable[str], tables: object, modules: Sequence[str] = ()
    ) -> list[dict[str, Design]]:
        files = []
        for name in ship_files:
            if document.folder is None:
                raise document.error("An uploaded scenario holds its own ships, each under [[ship]].", "ship_files")
            files.append(read_ship_file(Document.open(document.folder / name.replace("\\", "/")), self.rules))
        return files if tables is None else [*files, read_designs(document, tables, self.rules, modules)]

    def of_uploads(self, texts: Iterable[str]) -> list[dict[str, Design]]:
        return [read_ship_file(Document(text, f"Ship file {n}"), self.rules) for n, text in enumerate(texts, 1)]


def kit_with(rules: Rules, name: str, designs: dict[str, Design]) -> Kit:
    """A kit for looking at one of `designs`, with no game in progress."""
    return kit_for(rules, Setup(modules=designs[name].modules, designs=with_craft([name], shipped() | designs)))


def chosen_ship(rules: Rules, document: Document | None, name: str) -> tuple[Kit, str]:
    """One ship of a file, or with no file one of the game's own, and a kit for it."""
    designs = shipped() if document is None else read_ship_file(document, rules)
    ships = [design.name for design in designs.values() if design.is_ship] or list(designs)
    if not name and len(ships) > 1:
        raise InputError(f"Say which ship, with --name: {', '.join(ships[:24])}.")
    name = find("ship", name, designs) if name else ships[0]
    check_designs(kit := kit_with(rules, name, designs))
    return kit, name
