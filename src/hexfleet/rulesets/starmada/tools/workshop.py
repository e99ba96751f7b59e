"""Starmada's part of the rule workshop."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from hexfleet.authoring import Draft, Graph, Invention, Rules, Workshop, join, to_json_data
from hexfleet.rulesets.starmada.ships.design.catalogue import CatalogueEntry, Kind, catalogue, spelt
from hexfleet.rulesets.starmada.ships.design.prices import factor_of, listed_value, price
from hexfleet.rulesets.starmada.ships.effects import weapon_effects as does
from hexfleet.rulesets.starmada.ships.effects.analysis import damages_starships, fires_at
from hexfleet.rulesets.starmada.ships.effects.definitions import Ability, Equipment
from hexfleet.rulesets.starmada.ships.effects.equipment_effects import Defense, NoCrew
from hexfleet.rulesets.starmada.ships.effects.wording import sentences
from hexfleet.rulesets.starmada.tools.workshop_graphs import ability_graphs, equipment_graphs, plain_ship

_KINDS: tuple[Kind, ...] = ("ability", "equipment")
_SPACES = ("hull_percent", "engine_percent", "weapon_percent", "su")
_SOURCES = {
    "published": "As published in VBAM:SX.",
    "reconstructed": "Reconstructed from Starmada X.",
    "stand-in": "Hexfleet's own stand-in.",
}


def _as_definition(kind: Kind, entry: CatalogueEntry, rules: Rules) -> Ability | Equipment:
    listed = catalogue(rules)
    barred = [
        other.name for other in listed.of(kind).values() if not other.invented and listed.clash(kind, entry, other)
    ]
    common = {
        "name": entry.name,
        "notes": _SOURCES[entry.provenance],
        "effects": entry.effects,
        "excludes": tuple(barred),
    }
    if kind == "ability":
        return replace(Ability(name=""), **common, factor=factor_of(entry, rules).value, range_class=entry.range_class)
    unit = next(each for each in _SPACES if listed_value(entry, each, rules) is not None)
    figures = {field: listed_value(entry, field, rules) for field in ("box", "tech", "drat_factor", "weapon_orat")}
    given = {field: value for field, value in figures.items() if value is not None}
    return replace(Equipment(name=""), **common, **given, space=listed_value(entry, unit, rules), space_in=unit)


def _trial_designs(invention: Ability | Equipment, rules: Rules) -> tuple[Draft, Draft]:
    """A ship with it, and a plain one that gives it something to work on."""
    own, foe = (to_json_data(plain_ship(rules)) | {"name": name} for name in ("Trial", "Plain"))
    effects: Sequence[does.Effect] = invention.effects
    for design in (own, foe):
        design["equipment"] = []
    own["invented"] = [invention.name]
    if isinstance(invention, Equipment):
        own["equipment"].append({"name": invention.name})
        if NoCrew() in effects:
            # A bot boards no ship that has no crew, so only its guns show the difference.
            foe["equipment"].append({"name": "Marines", "count": 6})
            foe["batteries"][0]["abilities"] = ["Extra Crew Casualties"]
    else:
        gun = own["batteries"][0]
        armed = gun | {"name": f"{invention.name} gun", "abilities": [invention.name]}
        if does.FixedRow() in effects:
            armed["mounts"] = ["AB"] * len(gun["mounts"])
        # One that cannot destroy a ship needs a second battery that can.
        own["batteries"] = [armed, *[gun] * (not damages_starships(effects))][: rules["limits.batteries"]]
        if any(isinstance(effect, does.SetBack) for effect in effects):
            foe["equipment"].append({"name": "Hyperdrive"})
        if any(isinstance(effect, does.AreaFire) for effect in effects):
            foe["equipment"].append({"name": "Cloaking Device"})
        if _splits_fire(effects):
            # Splitting pays only against many targets, each of which needs little fire.
            armed["rof"], foe["hull"] = min(3, rules["limits.dice"]), min(2, rules["limits.hull"])
            foe["batteries"][0]["mounts"] = ["ABCD"]
        if any(isinstance(effect, does.MeetsDefense) for effect in effects):
            foe["shields"] = {"kinetic": 1, "energy": 0, "ballistic": rules["limits.shields"]}
    if not fires_at(effects, small_craft=False) or any(map(_is_for_small_craft, effects)):
        foe["equipment"].append({"name": "Fighter Bay"})
    return own, foe


def _splits_fire(effects: Sequence[does.Effect]) -> bool:
    return does.SplitFire() in effects


def _is_for_small_craft(effect: does.Effect) -> bool:
    if isinstance(effect, Defense):
        return effect.against == "small_craft"
    return does.when_of(effect).target == "small_craft" or getattr(effect, "penalty", "") == "small_craft"


class StarmadaWorkshop(Workshop):
    def printed(self, rules: Rules) -> Sequence[Invention]:
        listed = [(kind, entry) for kind in _KINDS for entry in catalogue(rules).of(kind).values()]
        return [_as_definition(kind, entry, rules) for kind, entry in listed if entry.clauses and not entry.invented]

    def blank(self, kind: str) -> Invention:
        return Ability(name="New ability") if kind == "ability" else Equipment(name="New equipment")

    def choices(self, rules: Rules) -> Mapping[str, Mapping[str, str]]:
        return {
            kind: {name: name for name in sorted(e.name for e in catalogue(rules).of(kind).values())} for kind in _KINDS
        }

    def in_words(self, invention: Invention, rules: Rules) -> Sequence[str]:
        assert isinstance(invention, Ability | Equipment)
        kind, listed = _KINDS[isinstance(invention, Equipment)], catalogue(rules)
        words = sentences(invention.effects, of_equipment=kind == "equipment")
        if entry := listed.find(kind, invention.name) or spelt(kind, invention.name):
            if barred := sorted(other.name for other in listed.of(kind).values() if listed.clash(kind, entry, other)):
                words.append(f"It cannot be combined with {join(barred, 'or')}.")
            cost = price(kind, entry, rules)[0]
            words.append(f"Its {'factor' if kind == 'ability' else 'price'} is {cost}.")
        if isinstance(invention, Equipment):
            words.append(
                "It has a box, and stops working when a Q hit crosses that off."
                if invention.box
                else "It cannot be lost to a hit."
            )
        return words

    def graphs(self, invention: Invention, rules: Rules) -> Sequence[Graph]:
        assert isinstance(invention, Ability | Equipment)
        return (
            ability_graphs(invention, rules) if isinstance(invention, Ability) else equipment_graphs(invention, rules)
        )

    def trial(self, invention: Invention, rules: Rules) -> Draft:
        assert isinstance(invention, Ability | Equipment)
        foes, described = ["0902", "1102"], "two of the same size"
        if _splits_fire(invention.effects):
            foes, described = ["0802", "0902", "1002", "1102", "1202", "1001"], "six small ones"
        berths = (("Inventor", "Trial", ["0913", "1113"], 0), ("Opponent", "Plain", foes, 3))
        rocks = ["0907", "1007", "1107"] * (does.IndirectFire() in invention.effects)
        sides: list[Draft] = [
            {"seat": seat, "ships": [{"design": design, "at": at, "facing": facing} for at in places]}
            for seat, design, places, facing in berths
        ]
        if any(isinstance(effect, does.SetBack) for effect in invention.effects):
            # Only a ship that wants to leave charges its hyperdrive.
            sides[1]["ships"][0]["courier"] = True
        return {
            "ruleset": "starmada",
            "title": f"Trial of {invention.name}",
            "summary": f"Two ships with {invention.name} meet {described} without it.",
            "rules": {"battle.turns": 6},
            "map": {"columns": 20, "rows": 14, "asteroids": rocks},
            "designs": list(_trial_designs(invention, rules)),
            "sides": sides,
        }
