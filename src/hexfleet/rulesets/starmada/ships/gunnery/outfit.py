"""What a ship's working equipment, and any lasting effects on it, add up to."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from hexfleet.authoring import Rules
from hexfleet.rulesets.starmada.ships.design.catalogue import Catalogue, catalogue
from hexfleet.rulesets.starmada.ships.design.model import Ship
from hexfleet.rulesets.starmada.ships.effects import equipment_effects as fitted
from hexfleet.rulesets.starmada.ships.effects import weapon_effects as does
from hexfleet.rulesets.starmada.ships.effects.definitions import Clause
from hexfleet.rulesets.starmada.ships.gunnery.gun import effects_of

LASTING_RULE = "lasting-effects"


class Affliction(Struct, frozen=True):
    """A lasting effect on a ship."""

    # Of the ability that caused it.
    name: str
    ailment: str
    amount: int
    # The last turn in which it holds.
    until: int


class Sensors(Struct, frozen=True, cache_hash=True):
    """The firing ship's equipment, as far as it affects a shot."""

    clauses: tuple[Clause, ...] = ()


class Guard(Struct, frozen=True, cache_hash=True):
    """The target's equipment, as far as it affects a shot."""

    clauses: tuple[Clause, ...] = ()
    # The name of any that makes it count as one band farther away.
    farther: str = ""


class Save(NamedTuple):
    name: str
    need: int


class Outfit(Struct, frozen=True, kw_only=True, eq=False):
    """Ships that are fitted alike share one."""

    clauses: tuple[Clause, ...]
    sensors: Sensors
    guard: Guard
    # Added to the cost of each manoeuvre, and to the ship's movement points.
    move_costs: Counter[str]
    extra_mp: int
    # By the result on the damage track that each saves.
    saves: Mapping[str, Save]
    # The engine boxes that one E costs.
    engine_boxes: int
    shields_down: int


# Ships whose equipment differs only in other ways share these, and so share their cached shots.
_sensors = lru_cache(maxsize=1024)(Sensors)
_guard = lru_cache(maxsize=1024)(Guard)


def _as_clause(affliction: Affliction) -> Clause | None:
    effects = {
        "slowed": fitted.ExtraMovement(-affliction.amount),
        "blinded": does.Modifier("to_hit", -affliction.amount),
        "marked": fitted.IncomingModifier("to_hit", affliction.amount),
    }
    effect = effects.get(affliction.ailment)
    return Clause(affliction.name, effect, LASTING_RULE, True) if effect else None


@lru_cache(maxsize=4096)
def outfit_of(listed: Catalogue, working: tuple[str, ...], afflictions: tuple[Affliction, ...] = ()) -> Outfit:
    """`working` holds the keys of a ship's items."""
    by_id = listed.of("equipment")
    printed = {key: entry.name for key in working if (entry := by_id.get(key)) and not entry.invented}
    clauses = [
        c for entry in listed.known("equipment", [printed.get(key, key) for key in working]) for c in entry.clauses
    ]
    clauses += filter(None, map(_as_clause, afflictions))
    costs, saves = Counter[str](), dict[str, Save]()
    for clause in clauses:
        match clause.effect:
            case fitted.MoveCost(manoeuvre, amount):
                costs[manoeuvre] += amount
            case fitted.SystemSave(result, need) if result not in saves or need < saves[result].need:
                saves[result] = Save(clause.name, need)
    farther = next((clause.name for clause in clauses if isinstance(clause.effect, fitted.FartherAway)), "")
    return Outfit(
        clauses=tuple(clauses),
        sensors=_sensors(tuple(clause for clause in clauses if isinstance(clause.effect, fitted.FiringAid))),
        guard=_guard(tuple(clause for clause in clauses if isinstance(clause.effect, fitted.Defense)), farther),
        move_costs=costs,
        extra_mp=sum(effect.amount for effect in effects_of(clauses, fitted.ExtraMovement)),
        saves=saves,
        engine_boxes=max((effect.boxes for effect in effects_of(clauses, fitted.EngineHits)), default=1),
        shields_down=sum(each.amount for each in afflictions if each.ailment == "shields_down"),
    )


def outfit_as_built(design: Ship, rules: Rules) -> Outfit:
    return outfit_of(catalogue(rules), tuple(item.key for item in design.equipment))
