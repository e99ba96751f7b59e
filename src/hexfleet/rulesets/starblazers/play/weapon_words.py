"""What the log calls the weapons that the cards know only by a code."""

import re

from hexfleet.rulesets.starblazers.model.kit import Kit

# The codes of each kind of ordnance, and its name for one and for several.
_ORDNANCE = (
    (re.compile(r"M\d|AMM|WMM|AM"), "missile", "missiles"),
    (re.compile(r"[AC]?T\d|UCT-AM"), "torpedo", "torpedoes"),
    (re.compile(r"GM\d"), "guided munition", "guided munitions"),
)
_DEFENCES = {"SDS": "close-range guns (SDS)", "MDS2": "anti-missile system (MDS2)", "AM": "attack missiles (AM)"}
_COUNTED = re.compile(r"(\d+) × ([\w-]+)")


def ordnance(code: str, count: int) -> str:
    """`M4 missiles`. Any other weapon keeps its code alone."""
    nouns = (one if count == 1 else many for codes, one, many in _ORDNANCE if codes.fullmatch(code))
    return f"{code} {next(nouns, '')}".strip()


def with_ordnance_named(kills: str) -> str:
    """`3 × M4` becomes `3 M4 missiles`."""
    return _COUNTED.sub(lambda found: f"{found[1]} {ordnance(found[2], int(found[1]))}", kills)


def defence(code: str) -> str:
    return _DEFENCES.get(code, code)


def special_weapon(kit: Kit, ship: str) -> str:
    return "wave motion gun" if kit.design(ship).fleet == "edf" else "special weapon"
