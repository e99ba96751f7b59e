"""What the base game and each variant is to the rest of the ruleset. Only `install` is needed."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from hexfleet.authoring import Admiral, Distribution, Document, Draft, Event, Findings, Force, Rules, ShipState, find
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.part_data import Aim
from hexfleet.rulesets.sfb.model.setup import Setup
from hexfleet.rulesets.sfb.model.state import World
from hexfleet.rulesets.sfb.play.house_rules import check_charts, check_house_rules
from hexfleet.rulesets.sfb.play.view import BattleView
from hexfleet.rulesets.sfb.play.weapons import invented
from hexfleet.rulesets.sfb.ships.design import Design

# Tables for the manual by name, each with its heading row first.
ManualTables = Mapping[str, Sequence[Sequence[object]]]
# Answers the browser from a seat's view and JSON arguments.
Query = Callable[[Kit, BattleView, object], object]


# The damage of something other than direct fire, and a remark. It is given the rules and the aim of the odds command.
Sample = Callable[[Kit, Aim], tuple[Distribution, str]]


class ReadsShips(Protocol):
    """See `ShipReader`, which checks designs with every module and so is written above them."""

    def of_scenario(self, document: Document, ship_files: Iterable[str], tables: object) -> list[dict[str, Design]]: ...
    def of_uploads(self, texts: Iterable[str]) -> list[dict[str, Design]]: ...


@dataclass(frozen=True)
class Module:
    id: str
    # Fills or changes the kit.
    install: Callable[[Kit], None]
    # Its steps, actions, events and variant states: see `declared_in`.
    types: Sequence[type] = ()
    # The file under `data/rules` whose values bear only on games with it.
    rule_file: str = ""
    # A script under `client/`, whose `install` the table calls with its panels, effects and silhouettes.
    # The builder takes its `HULLS`, and calls any `builderPart` for a draft that names the module.
    script: str = ""
    # With one, the builder offers it as a box to tick.
    title: str = ""
    # The editor's name for it, if it has no `title`, and the tags of a design that it reads, each with a label.
    design_title: str = ""
    tags: Mapping[str, str] = field(default_factory=dict)
    # The weapons, and the boxes, systems and tags, that put it in play for any design that names one.
    # Each has the other names by which people know it.
    weapons: Mapping[str, Sequence[str]] = field(default_factory=dict)
    parts: Collection[str] = ()
    # What the odds command knows of it, beside the samples of its weapons.
    samples: Mapping[str, Sample] = field(default_factory=dict)
    endings: Mapping[str, str] = field(default_factory=dict)
    queries: Mapping[str, Query] = field(default_factory=dict)
    # In place of the usual one.
    admiral: type[Admiral[Kit, World, BattleView]] | None = None
    # The options of the base game that mean nothing under it.
    hides: Collection[str] = ()
    # Its rules that end or score a game, each with a label and help for the builder.
    terms: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    # Its own keys in a scenario file, each with its type and default, and one of them that alone puts it in play.
    file_keys: Sequence[tuple[str, object, object]] = ()
    implied_by: str = ""
    # Whether the sides start with no ships, because it brings them on. It then gives `forces`, `ships` and `losses`.
    brings_ships: bool = False

    def read_setup(self, document: Document, ships: ReadsShips) -> object:
        """Take its own keys out of a scenario file, and give what `Setup.extra` keeps for it, or None."""

    def needs(self, extra: object) -> Iterable[str]:
        """The modules to install before it, for what `read_setup` gave."""
        return ()

    def write_setup(self, extra: object) -> Draft:
        """The keys from which `read_setup` gives `extra`."""
        return {}

    def customise(self, setup: Setup, given: object, ships: ReadsShips) -> bool:
        """Change a set-up by what the new-game page sent under its id. False if it takes nothing."""
        return False

    def settled_options(self, extra: object) -> Collection[str]:
        """The options that its part of a set-up leaves nothing to decide."""
        return ()

    def features(self, draft: Draft, rules: Rules) -> Iterable[tuple[str, str, bool]]:
        """What it puts on a draft's map: the name, the hex, and whether it keeps ships out."""
        return ()

    def review(self, draft: Draft, rules: Rules, found: Findings, kit_of: Callable[[Draft], Kit]) -> None:
        """Add to what the builder says of a draft. `kit_of` raises InputError for one that cannot be read."""

    def designs(self) -> Mapping[str, Design]:
        """The designs that this module adds to every game, beside those under `data/ships`."""
        return {}

    def forces(self, kit: Kit) -> list[Force]:
        return []

    def ships(self, kit: Kit, world: World, events: Sequence[Event]) -> Iterable[ShipState]:
        return ()

    def losses(self, kit: Kit, events: Sequence[Event]) -> Iterable[tuple[str, str, int]]:
        return ()

    def manual_tables(self, rules: Rules) -> ManualTables:
        return {}


def build_kit(rules: Rules, setup: Setup, modules: Mapping[str, Module]) -> Kit:
    names = dict.fromkeys(["base", *(find("module", name, modules) for name in setup.modules)])
    check_house_rules(rules)
    kit = Kit(rules, setup)
    for name in names:
        modules[name].install(kit)
    invented.install(kit)
    kit.designs |= setup.designs
    check_charts(kit)
    return kit
