"""The kinds of piece, read from the rule tables.

Pieces of one kind are alike, so the board holds counts. A key is `faction.unit`, or `faction.unit@host` while
the Green weapon has lent the piece to another faction.
"""

from collections.abc import Mapping
from sys import intern

from msgspec import Struct
from msgspec.structs import replace

from hexfleet.authoring import InputError, Rules, fold, unknown
from hexfleet.rulesets.frontier.ships.factions import FACTIONS, adjective

Force = dict[str, int]

STRUCTURES = ("capital", "fortress", "fort")


class Piece(Struct, frozen=True, kw_only=True, omit_defaults=True):
    key: str
    unit: str
    name: str
    faction: str
    # The faction whose orders it takes: its own, unless it is lent.
    flag: str
    attack: int = 0
    defence: int
    # Of one piece, so a third for a Fighter.
    cost: float = 0
    move: int = 0
    starred: bool = False
    picket: bool = False
    no_retreat: bool = False
    one_shot: bool = False
    die_against_starred: int = 0
    attack_best_of: int = 1
    defence_best_of: int = 1
    # Not a structure or a Fighter. Only ships carry Psi weapons and take a flagship's best of three.
    ship: bool = False
    buildable: bool = False
    places_forts: bool = False
    flotilla_bonus: int = 0
    # How many other ships share its best of three.
    other_ships: int = 0
    berths: int = 0
    # The key of the Fighters that its berths take.
    carries: str = ""
    # Whether its Fighters deploy beside it without taking a place in the line-up.
    escorted: bool = False


def make_pieces(rules: Rules, *, loans: bool = False) -> dict[str, Piece]:
    """Every kind of piece. With `loans`, this includes each piece as it is when lent to each other faction."""
    units = rules.table("units")
    pieces = {}
    for faction in FACTIONS:
        for name, row in units.items():
            unit = "flagship" if name.endswith("_flagship") else name
            if unit == "flagship" and name != f"{adjective(faction).lower()}_flagship":
                continue
            berths = rules["options.carrier_berths"] if (faction, unit) == ("imperials", "cruiser") else 0
            berths = row.get("fighters", berths)
            ship = unit not in (*STRUCTURES, "fighter")
            cost = row.get("cost", 0) / row.get("per_purchase", 1)
            # Interned, like the names of systems: a dictionary finds the very same string faster than an equal one.
            key = intern(f"{faction}.{unit}")
            pieces[key] = Piece(
                key=key,
                unit=unit,
                name=name.replace("_", " ").title(),
                faction=faction,
                flag=faction,
                cost=cost,
                attack_best_of=row.get("attack_best_of", row.get("best_of", 1)),
                defence_best_of=row.get("best_of", 1),
                ship=ship,
                buildable=faction in _builders(rules, name, row.get("factions", [])),
                places_forts=ship and cost >= rules["forts.ship_cost"],
                berths=berths,
                carries=f"{faction}.fighter" if berths else "",
                escorted="fighters" in row,
                **{field: row[field] for field in _AS_PRINTED if field in row},
            )
    movable = [piece for piece in pieces.values() if loans and piece.unit not in ("capital", "fort")]
    guests = [_lent(piece, host) for piece in movable for host in FACTIONS if host != piece.faction]
    return pieces | {piece.key: piece for piece in guests}


_AS_PRINTED = (
    *("attack", "defence", "move", "starred", "picket", "no_retreat", "one_shot"),
    *("die_against_starred", "flotilla_bonus", "other_ships"),
)


def _builders(rules: Rules, name: str, listed: list[str]) -> list[str]:
    if name == "fighter":
        return ["imperials", "capitalists"]
    if name.endswith("_flagship"):
        return list(FACTIONS) if rules["options.rebuild_flagships"] else []
    for faction in listed:
        if fold(faction) not in FACTIONS:
            raise InputError(f"units.{name}.factions: {unknown('faction', faction, FACTIONS)}")
    return [fold(faction) for faction in listed]


def _lent(piece: Piece, host: str) -> Piece:
    return replace(piece, key=f"{piece.key}@{host}", flag=host, carries=piece.carries and f"{piece.carries}@{host}")


def unit_names(pieces: Mapping[str, Piece]) -> dict[str, str]:
    """What people call each unit in a list of forces."""
    names = {piece.name: piece.unit for piece in pieces.values() if piece.ship and piece.unit != "flagship"}
    others = {"Carrier": "cruiser", "Cruiser/Carrier": "cruiser", "Gunship": "heavy_gunship", "Katyusha": "katusha"}
    return names | others | {"Fighter": "fighter"}


def add(force: Force, pieces: Mapping[str, int]) -> None:
    for key in pieces:
        force[key] = force[key] + pieces[key] if key in force else pieces[key]


def remove(force: Force, pieces: Mapping[str, int]) -> None:
    for key in pieces:
        if left := force[key] - pieces[key]:
            force[key] = left
        else:
            del force[key]


def shift(source: Force, target: Force, pieces: Mapping[str, int]) -> None:
    for key, count in pieces.items():
        if left := source[key] - count:
            source[key] = left
        else:
            del source[key]
        target[key] = target.get(key, 0) + count


def among(force: Force, keys: frozenset[str]) -> Force:
    """The part of a force that is of these kinds."""
    part = force.copy()
    for key in force:
        if key not in keys:
            del part[key]
    return part


def tally(keys: list[str]) -> Force:
    force: Force = {}
    for key in keys:
        force[key] = force[key] + 1 if key in force else 1
    return force


def free_berths(pieces: Mapping[str, Piece], force: Mapping[str, int]) -> Force:
    """For each kind of Fighter that the force holds or could hold: berths less Fighters, which may be negative."""
    free: Force = {}
    for key in force:
        piece = pieces[key]
        if piece.berths:
            free[piece.carries] = free.get(piece.carries, 0) + piece.berths * force[key]
        elif not piece.ship and piece.unit == "fighter":
            free[key] = free.get(key, 0) - force[key]
    return free


def homeless(pieces: Mapping[str, Piece], force: Mapping[str, int]) -> Force:
    short = {}
    for key, free in free_berths(pieces, force).items():
        if free < 0:
            short[key] = -free
    return short
