"""The tables in the manual."""

from hexfleet.authoring import Rules
from hexfleet.rulesets.starmada.ships.design.catalogue import Kind, catalogue
from hexfleet.rulesets.starmada.ships.design.prices import listed_value, price
from hexfleet.rulesets.starmada.ships.design.space import tech_key
from hexfleet.rulesets.starmada.ships.gunnery.craft import CRAFT

Rows = list[tuple[object, ...]]


def _catalogue(kind: Kind, rules: Rules) -> Rows:
    rows: Rows = [("Name", "Effect", "Price", "Not with")]
    listed = catalogue(rules)
    for entry in sorted(listed.of(kind).values(), key=lambda entry: entry.name):
        why = {other.name: listed.clash(kind, entry, other) for other in listed.of(kind).values()}
        barred = ", ".join(name + "†" * (reason == "contradicts") for name, reason in why.items() if reason)
        box = " [O]" if kind == "equipment" and listed_value(entry, "box", rules) else ""
        rows.append((entry.name + box, entry.explain(rules), "{} ({})".format(*price(kind, entry, rules)), barred))
    return rows


def manual_tables(rules: Rules) -> dict[str, Rows]:
    craft = [
        (name, *(rules[f"craft.{kind}.{key}"] for key in ("size", "speed", "dmg", "points")))
        for kind, (_, name) in CRAFT.items()
    ]
    levels, brackets = range(-2, 5), rules["vbam.base.maintenance"]
    return {
        "abilities": _catalogue("ability", rules),
        "equipment": _catalogue("equipment", rules),
        "traits": _catalogue("trait", rules),
        "craft": [("Flight", "Craft", "Speed", "DMG", "Points"), *craft],
        "tech": [("Level", *levels), ("Space ×", *(rules[tech_key(level)] for level in levels))],
        "maintenance": [("Cost from", "Bracket"), *((cost, f"{points}/{ships}") for cost, points, ships in brackets)],
    }
