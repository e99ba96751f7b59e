"""Pieces and factions in words, for refusals and the log."""

from collections.abc import Iterable, Mapping

from hexfleet.authoring import IllegalActionError, join, plural, unknown
from hexfleet.rulesets.frontier.model.kit import Kit
from hexfleet.rulesets.frontier.model.world import colour, owner
from hexfleet.rulesets.frontier.ships.factions import FACTIONS, adjective

PSI_NAMES = {
    "white": "Prescience",
    "purple": "Fecundity",
    "black": "Dark Arts",
    "blue": "Production",
    "red": "Attack Magic",
    "yellow": "Command",
    "green": "Diplomacy",
    "orange": "Navigation",
}


def the(factions: Iterable[str]) -> str:
    return "the " + join(faction.title() for faction in factions)


def seat_name(seat: str) -> str:
    """`the Goths`, but `Alice`. A seat may have any name, so no verb should have to agree with it."""
    collective = seat.lower() in (*FACTIONS, "rebels") or seat.endswith(" Alliance")
    return f"the {seat}" if collective and not seat.lower().startswith("the ") else seat


def piece_name(kit: Kit, key: str, count: int = 1) -> str:
    piece = kit.pieces[key]
    return plural(piece.name if piece.unit == "flagship" else f"{adjective(piece.faction)} {piece.name}", count)


def weapon_name(weapon: str) -> str:
    return f"the {adjective(owner(weapon))} {colour(weapon).title()} weapon"


def force_text(kit: Kit, force: Mapping[str, int], weapons: Iterable[str] = ()) -> str:
    """`2 Goth Cruisers and 1 Frigate`: a faction is named once for each run of its pieces."""
    words, last = [], ""
    for key in sorted(force, key=lambda key: (owner(key), -kit.pieces[key].cost, key)):
        piece, count = kit.pieces[key], force[key]
        name = piece_name(kit, key, count) if piece.faction != last else plural(piece.name, count)
        words.append(f"the {name}" if piece.unit in ("flagship", "capital") and count == 1 else f"{count} {name}")
        last = piece.faction
    return join([*words, *map(weapon_name, weapons)]) or "nothing"


def require_system(kit: Kit, name: str, rule: str) -> None:
    if name not in kit.links:
        raise IllegalActionError(unknown("system", name, kit.links), rule)


def require_pieces(kit: Kit, wanted: Mapping[str, int], available: Mapping[str, int], state: str, rule: str) -> None:
    """Refuse unless `wanted` is part of `available`. `state` finishes "... are", as in "ready to move at Vesper"."""
    for key in wanted:
        count = wanted[key]
        if key not in available or not 0 < count <= available[key]:
            if key not in kit.pieces:
                raise IllegalActionError(unknown("piece", key, available or kit.pieces), rule)
            name = piece_name(kit, key, 2)
            if count < 1:
                raise IllegalActionError(f"The number of {name} must be 1 or more.", rule)
            raise IllegalActionError(f"{name} {state}: {available.get(key, 0)}, not {count}.", rule)
