"""The weapon abilities, special equipment and craft traits, printed and invented, and the spellings of their names."""

import re
import tomllib
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import product
from operator import attrgetter
from pathlib import Path
from typing import Any, Literal, cast, get_args

import msgspec
from msgspec.structs import replace

from hexfleet.authoring import Rules, fold, plural, unknown, with_values
from hexfleet.rulesets.starmada.ships.effects.analysis import contradiction, lean
from hexfleet.rulesets.starmada.ships.effects.conditions import When
from hexfleet.rulesets.starmada.ships.effects.definitions import Ability, Clause, Equipment, RangeClass
from hexfleet.rulesets.starmada.ships.effects.equipment_effects import EquipmentEffect
from hexfleet.rulesets.starmada.ships.effects.weapon_effects import Effect, WeaponEffect
from hexfleet.rulesets.starmada.ships.effects.wording import sentences

DATA = Path(__file__).parents[2] / "data"

Kind = Literal["ability", "equipment", "trait"]
KINDS: tuple[Kind, ...] = get_args(Kind)

_EFFECT_TYPES = {each.__struct_config__.tag: each for each in get_args(WeaponEffect | EquipmentEffect)}
_RULE_VALUE = re.compile(r"(-?)\{\{([\w.]+)\}\}(?:\[(\d)\])?")
# A user's variant of a printed rule, which is no slip of the finger.
_VARIANT = re.compile(r"(?i)^my\s|\s[ivx]{2,3}$")


class CatalogueEntry(msgspec.Struct, frozen=True, cache_hash=True):
    id: str
    name: str
    group: str
    effect: str
    aliases: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()
    contradicts: tuple[str, ...] = ()
    # Whether a ship may carry more than one.
    many: bool = False
    provenance: str = ""
    range_class: RangeClass = "by_effects"
    # Only in a `Catalogue`, since they hold the rule values in force.
    clauses: tuple[Clause, ...] = ()
    effects: tuple[Effect, ...] = ()
    invented: Ability | Equipment | None = None

    def explain(self, rules: Rules) -> str:
        return self.effect if self.invented else with_values(self.effect, rules)

    @property
    def favours(self) -> str:
        """`short`, `long`, `neither` or `uncounted`, for a campaign's range classes."""
        if self.range_class != "by_effects":
            return self.range_class
        leaning = lean(self.effects)
        return "short" if leaning > 0 else "long" if leaning < 0 else "neither"


@cache
def _printed() -> dict[str, Any]:
    return tomllib.loads((DATA / "catalogue.toml").read_text("utf-8"))


@cache
def entries(kind: Kind) -> dict[str, CatalogueEntry]:
    """The printed ones, by id."""
    return {
        key: CatalogueEntry(key, **{field: _frozen(value) for field, value in fields.items() if field != "effects"})
        for key, fields in _printed()[kind].items()
    }


def _frozen(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


@cache
def by_name(kind: Kind) -> dict[str, CatalogueEntry]:
    return {entry.name: entry for entry in entries(kind).values()}


@cache
def _spellings(kind: Kind) -> dict[str, CatalogueEntry]:
    return {
        fold(form): entry
        for entry in entries(kind).values()
        for name in (entry.name, *entry.aliases)
        for form in (name, plural(name), name.removesuffix("s"))
    }


def spelt(kind: Kind, written: str) -> CatalogueEntry | None:
    """The entry that `written` names, in any case, spacing or number."""
    return by_name(kind).get(written) or _spellings(kind).get(fold(written))


@lru_cache(maxsize=4096)
def misspelt(kind: Kind, written: str) -> CatalogueEntry | None:
    """The one entry that `written` is a slip of the finger from. Anything less sure stays unknown."""
    from difflib import SequenceMatcher

    if _VARIANT.search(written):
        return None
    word = fold(written)
    likeness: dict[CatalogueEntry, float] = {}
    for spelling, entry in _spellings(kind).items():
        if abs(len(spelling) - len(word)) <= 2 and len(set(word) ^ set(spelling)) <= 5:
            likeness[entry] = max(likeness.get(entry, 0), SequenceMatcher(None, word, spelling).ratio())
    ranked = sorted(likeness.values(), reverse=True)
    if not ranked or ranked[0] < 0.85 or (ranked[1:] and ranked[0] - ranked[1] < 0.02):
        return None
    return max(likeness, key=likeness.__getitem__)


def _printed_effect(table: dict[str, Any], values: dict[str, Any]) -> Effect:
    """A printed effect is not held to a menu's bounds, since a house rule has bounds of its own."""

    def filled(value: Any) -> Any:
        if isinstance(value, dict):
            return msgspec.convert(value, When)
        if isinstance(value, str) and (found := _RULE_VALUE.fullmatch(value)):
            value = values[found[2]][int(found[3])] if found[3] else values[found[2]]
            return -value if found[1] else value
        return _frozen(value)

    effect: Effect = _EFFECT_TYPES[table["does"]](**{key: filled(each) for key, each in table.items() if key != "does"})
    return effect


@cache
def _keys_in_effects() -> tuple[str, ...]:
    written = str([fields.get("effects") for kind in KINDS for fields in _printed()[kind].values()])
    return tuple(sorted({found[2] for found in _RULE_VALUE.finditer(written)}))


def _entry_of(invention: Ability | Equipment) -> CatalogueEntry:
    return CatalogueEntry(
        invention.id,
        invention.name,
        "Invented",
        " ".join(sentences(invention.effects, of_equipment=isinstance(invention, Equipment))),
        range_class=invention.range_class if isinstance(invention, Ability) else "neither",
        clauses=tuple(Clause(invention.name, effect, invention.key, True) for effect in invention.effects),
        effects=invention.effects,
        invented=invention,
    )


class Catalogue:
    """The entries under one set of rules. Sets that agree on them share one, so it can be a cache's key."""

    def __init__(self, values: tuple[Any, ...], inventions: tuple[Ability | Equipment, ...]) -> None:
        self._made_from = values, inventions
        by_key = dict(zip(_keys_in_effects(), values, strict=True))
        self._entries: dict[Kind, dict[str, CatalogueEntry]] = {kind: {} for kind in KINDS}
        for kind, section in zip(KINDS, ("abilities", "equipment", "traits"), strict=True):
            for key, entry in entries(kind).items():
                effects = [_printed_effect(table, by_key) for table in _printed()[kind][key].get("effects", ())]
                clauses = tuple(Clause(entry.name, effect, section) for effect in effects)
                self._entries[kind][key] = replace(entry, clauses=clauses, effects=tuple(effects))
        self._invented = {(each.kind, fold(each.name)): _entry_of(each) for each in inventions}
        for (kind_name, _), entry in self._invented.items():
            self._entries[cast(Kind, kind_name)].setdefault(entry.id, entry)
        self._named = {kind: {entry.name: entry for entry in self._entries[kind].values()} for kind in KINDS}

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared_catalogue, self._made_from

    def of(self, kind: Kind) -> dict[str, CatalogueEntry]:
        """The entries of one kind, by id: the printed ones, and then the invented."""
        return self._entries[kind]

    def find(self, kind: Kind, name: str) -> CatalogueEntry | None:
        """Find an entry by its name in a tidy design.

        An invented one may be spelt loosely there, since designs are read without rules.
        """
        return self._named[kind].get(name) or (self._invented.get((kind, fold(name))) if self._invented else None)

    def known(self, kind: Kind, names: Iterable[str]) -> Sequence[CatalogueEntry]:
        """Each once, in the catalogue's order."""
        return _known(self, kind, tuple(names))

    def not_known(self, kind: Kind, written: str) -> str:
        return _not_known(self, kind, written)

    def clash(self, kind: Kind, one: CatalogueEntry, other: CatalogueEntry) -> Literal["excludes", "contradicts", ""]:
        """Why two entries cannot be combined, whichever of them it is listed under."""
        if one.id in other.excludes or other.id in one.excludes:
            return "excludes"
        if not one.invented and not other.invented:
            return "contradicts" if one.id in other.contradicts or other.id in one.contradicts else ""
        for first, second in ((one, other), (other, one)):
            barred = (spelt(kind, name) or self.find(kind, name) for name in getattr(first.invented, "excludes", ()))
            if any(entry and entry.id == second.id for entry in barred):
                return "excludes"
        pairs = product(one.effects, other.effects) if one.id != other.id else ()
        return "contradicts" if any(contradiction(*pair, in_one_rule=False) for pair in pairs) else ""


@lru_cache(maxsize=64)
def _shared_catalogue(values: tuple[Any, ...], inventions: tuple[Ability | Equipment, ...]) -> Catalogue:
    return Catalogue(values, inventions)


@lru_cache(maxsize=4096)
def _known(listed: Catalogue, kind: Kind, names: tuple[str, ...]) -> Sequence[CatalogueEntry]:
    found = {entry.id for name in names if (entry := listed.find(kind, name))}
    return [entry for key, entry in listed.of(kind).items() if key in found]


@lru_cache(maxsize=4096)
def _not_known(listed: Catalogue, kind: Kind, written: str) -> str:
    return unknown(kind, written, [entry.name for entry in listed.of(kind).values()])


class CatalogueRules(Rules):
    invention_types = (Ability, Equipment)

    @cached_property
    def catalogue(self) -> Catalogue:
        inventions = tuple(each for each in self.all_inventions if isinstance(each, Ability | Equipment))
        return _shared_catalogue(tuple(_frozen(self[key]) for key in _keys_in_effects()), inventions)


# The catalogue of a set of Starmada's rules. Play asks for it very often, so it is no Python function.
catalogue: Callable[[Rules], Catalogue] = attrgetter("catalogue")
