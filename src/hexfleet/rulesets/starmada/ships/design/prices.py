"""What abilities, equipment and traits cost."""

from functools import cache
from typing import Any

from msgspec.structs import replace

from hexfleet.authoring import Rule, Rules
from hexfleet.rulesets.starmada.ships.design.catalogue import DATA, CatalogueEntry, Kind
from hexfleet.rulesets.starmada.ships.design.sums import figure, least_sure
from hexfleet.rulesets.starmada.ships.effects.definitions import Ability, Equipment

_WORDS = {
    "su": "{} SU",
    "hull_percent": "{}% of hull SU",
    "engine_percent": "{}% of engine SU",
    "weapon_percent": "{}% of weapon SU",
    "weapon_orat": "weapon ORat ×{}",
    "orat_per_hull": "ORat +{} × hull",
    "orat": "ORat +{}",
    "drat_factor": "DRat ×{}",
    "drat": "DRat +{}",
    "level": "DRat ×6/(6 − {})",
}


def factor_of(ability: CatalogueEntry, rules: Rules) -> Rule:
    if isinstance(invented := ability.invented, Ability):
        return replace(rules.rule(invented.key), value=invented.factor)
    return rules.rule(f"factor.{ability.id}")


@cache
def _printed_keys() -> frozenset[str]:
    return frozenset(Rules.load(DATA / "rules" / "equipment.toml"))


def listed(equipment: CatalogueEntry | None, field: str, rules: Rules) -> Rule | None:
    """One of the figures of data/rules/equipment.toml, if this piece of equipment has it."""
    if equipment is None:
        return None
    if not isinstance(invented := equipment.invented, Equipment):
        return rules.rule(key) if (key := f"equipment.{equipment.id}.{field}") in _printed_keys() else None
    values = {invented.space_in: invented.space, "box": invented.box, "tech": invented.tech}
    values |= {name: factor for name in ("drat_factor", "weapon_orat") if (factor := getattr(invented, name)) != 1}
    return replace(rules.rule(invented.key), value=values[field]) if field in values else None


def listed_value(equipment: CatalogueEntry, field: str, rules: Rules) -> Any:
    rule = listed(equipment, field, rules)
    return rule.value if rule else None


def price(kind: Kind, entry: CatalogueEntry, rules: Rules) -> tuple[str, str]:
    """The price in words, and how sure it is."""
    if kind != "equipment":
        factor = factor_of(entry, rules) if kind == "ability" else rules.rule(f"trait.{entry.id}.factor")
        return f"×{figure(factor.value)}", factor.provenance
    parts = {words: rule for field, words in _WORDS.items() if (rule := listed(entry, field, rules))}
    return ", ".join(words.format(figure(rule.value)) for words, rule in parts.items()), least_sure(
        rule.provenance for rule in parts.values()
    )
