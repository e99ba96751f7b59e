"""The damage that a ship carries into a battle and out of it, as boxes lost from its record sheet."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from hexfleet.support.errors import InputError, shorten, unknown
from hexfleet.support.text import fold

# How many are lost, by the name of the box. Only a ship's own game knows what a name means.
Damage = Annotated[dict[str, Annotated[int, Meta(ge=0, le=100_000)]], Meta(max_length=2000)]
# Rolls a die of so many sides.
Roll = Callable[[int], int]


class Box(Struct, frozen=True, omit_defaults=True):
    """Something of which a design has `count`, and may have lost some."""

    name: str
    count: int
    # How many a ship must still have to be in a battle.
    needed: int = 0
    # Whether it counts towards the ship's share of damage, as its hull does and its fighters do not.
    structural: bool = False
    # What it is, where the name does not say.
    note: str = ""
    # What a report calls it, where the name is only a key.
    title: str = ""


def checked_damage(ship: str, damage: Mapping[str, int], boxes: Iterable[Box]) -> dict[str, int]:
    """The damage under its boxes' true names. It is refused if the design cannot have it."""
    if not damage:
        return {}
    known = {box.name: box for box in boxes}
    spelt = {fold(name): box for name, box in known.items()}
    checked: dict[str, int] = {}
    for written, lost in damage.items():
        if not (box := known.get(written) or spelt.get(fold(written))):
            raise InputError(f"{shorten(ship)} cannot start with that damage. {unknown('box', written, known)}")
        if box.name in checked:
            raise InputError(f"The damage of {shorten(ship)} gives '{box.name}' twice.")
        if lost > box.count - box.needed:
            must_keep = f", and must keep {box.needed}" * bool(box.needed)
            raise InputError(
                f"{shorten(ship)} cannot have lost {lost} of '{box.name}': its design has {box.count}{must_keep}."
            )
        checked[box.name] = lost
    return {name: lost for name, lost in checked.items() if lost}


def share_lost(damage: Mapping[str, int], boxes: Iterable[Box]) -> float:
    """The share of the structural boxes that is lost, from 0 to 1."""
    structure = [box for box in boxes if box.structural]
    return round(sum(damage.get(box.name, 0) for box in structure) / max(1, sum(box.count for box in structure)), 4)


def boxes_to_lose(damage: Mapping[str, int], boxes: Iterable[Box], share: float) -> int:
    """How many more of its structural boxes must go for that share of them to be gone. It keeps those that it needs."""
    structure = [box for box in boxes if box.structural]
    wanted = math.ceil(round(share * sum(box.count for box in structure), 9))
    most = sum(box.count - box.needed for box in structure)
    return max(0, min(wanted, most) - sum(damage.get(box.name, 0) for box in structure))


def damaged_at_random(boxes: Sequence[Box], damage: Mapping[str, int], share: float, roll: Roll) -> dict[str, int]:
    """The damage once that share of its structure is gone, with every box as likely as any other."""
    lost = dict(damage)
    left = [box.name for box in boxes if box.structural for _ in range(box.count - box.needed - lost.get(box.name, 0))]
    for _ in range(boxes_to_lose(damage, boxes, share)):
        name = left.pop(roll(len(left)) - 1 if left[0] != left[-1] else -1)
        lost[name] = lost.get(name, 0) + 1
    return lost


def repaired(boxes: Sequence[Box], damage: Mapping[str, int], share: float) -> dict[str, int]:
    """The damage that is left when so much of the ship's structure is mended: 0.1 is a tenth of it, and 1 is all.

    Its other boxes come back in step with its structure. Damage to a box that is not among `boxes` stays.
    """
    structure = [box for box in boxes if box.structural]
    gone = sum(damage.get(box.name, 0) for box in structure)
    mended = math.ceil(round(share * sum(box.count for box in structure), 9))
    left = dict(damage)
    for group in (structure, [box for box in boxes if not box.structural]) if share > 0 else ():
        lost = [box.name for box in group for _ in range(damage.get(box.name, 0))]
        count = len(lost) if mended >= gone else len(lost) * mended // gone
        # Evenly through the list, so that no one system takes all the work.
        for place in range(count):
            left[lost[place * len(lost) // count]] -= 1
    return {name: lost for name, lost in left.items() if lost}


def damage_in_words(damage: Mapping[str, int], boxes: Iterable[Box]) -> str:
    # The brackets keep a count apart from a name that ends in a number, as "shield 1" does.
    lost = [box for box in boxes if damage.get(box.name)]
    return ", ".join(
        (box.title or box.name) + f" ({damage[box.name]} of {box.count})" * (box.count > 1) for box in lost
    )


def in_percent(share: float) -> str:
    """A ship that has any damage, or anything left, never rounds to none."""
    return f"{min(99, max(1, int(100 * share + 0.5))) if 0 < share < 1 else round(100 * share)}%"
