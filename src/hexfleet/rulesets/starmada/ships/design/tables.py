"""The rule tables in force, with checks on their shape, which house rules could otherwise bend out of use."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from hexfleet.authoring import FieldFault, HouseRules, InputError, Invention, Rules, with_house_rules
from hexfleet.rulesets.starmada.ships.design.catalogue import DATA, CatalogueRules, Kind, misspelt, spelt
from hexfleet.rulesets.starmada.ships.effects.definitions import Ability, Equipment
from hexfleet.rulesets.starmada.ships.effects.faults import effect_faults

_LENGTHS = {
    **{f"ability.{chart}": 6 for chart in ("high_variable", "medium_variable", "low_variable", "gravimetric")},
    **dict.fromkeys(("experience.seasoned", "experience.veteran"), 3),
    **dict.fromkeys(("ability.range_based", "ability.inverted_range_based", "fire.range_modifiers"), 3),
    **{f"vbam.hull_share.{construction}": 2 for construction in ("normal", "advanced", "primitive")},
}

# A card or a ship file would read anything else as a count, a level or the next item.
_FIT_FOR_A_CARD = re.compile(r"(?i)(?!.* [x×] ?\d+$)[^\W\d_](?:[\w .'’-]*[^\W_])?")

# A ship's damage is kept under the names of its boxes, from one battle to the next.
_OTHER_BOXES = re.compile(r"(?i)hull|engines|shields|crew|mount [a-z]\d+|flights of .*")


def _name_faults(kind: Kind, name: str) -> Iterator[FieldFault]:
    if not _FIT_FOR_A_CARD.fullmatch(name):
        text = "So that a ship's card can hold it, a name starts with a letter, ends in a letter or a digit"
        yield FieldFault("name", f"{text} but not in a count such as x2, and has no signs but - . and '.")
    elif printed := spelt(kind, name) or misspelt(kind, name):
        yield FieldFault("name", f"A ship file would read this name as the printed {printed.name}. Choose another.")
    elif kind == "equipment" and _OTHER_BOXES.fullmatch(name):
        yield FieldFault("name", "A ship's record sheet already has boxes of this name. Choose another.")


class CheckedRules(CatalogueRules):
    def invention_faults(self, invention: Invention) -> Iterable[FieldFault]:
        assert isinstance(invention, Ability | Equipment)
        kind: Kind = "ability" if isinstance(invention, Ability) else "equipment"
        yield from _name_faults(kind, invention.name)
        yield from effect_faults(invention)
        for n, name in enumerate(invention.excludes):
            if not (entry := spelt(kind, name) or self.catalogue.find(kind, name)):
                yield FieldFault(f"excludes.{n}", self.catalogue.not_known(kind, name))
            elif entry.invented == invention:
                yield FieldFault(f"excludes.{n}", "It cannot exclude itself.")

    def check(self) -> None:
        for key, length in _LENGTHS.items():
            if len(self[key]) != length:
                raise InputError(f"{key} must list {length} numbers, not {len(self[key])}.")
        if {len(row) for row in self["vbam.base.maintenance"]} != {3}:
            raise InputError("vbam.base.maintenance must list rows of 3 numbers: a cost, the EP and the ships.")
        if self["vbam.range_definer"] % 3:
            raise InputError(f"vbam.range_definer must be a multiple of 3, not {self['vbam.range_definer']}.")
        if not self["limits.to_hit"]:
            raise InputError("limits.to_hit must list at least one number.")


@cache
def book_rules() -> Rules:
    return CheckedRules.load(*sorted((DATA / "rules").glob("*.toml")))


def rules_in_force(rules: HouseRules) -> Rules:
    return rules if isinstance(rules, Rules) else with_house_rules(book_rules(), "starmada", rules)
