"""The risks that several kinds of order share, with their exact chances."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from hexfleet.authoring import (
    Hex,
    OrderWarning,
    dry_table,
    hexes,
    in_points,
    join,
    parse_dice,
    uniform,
)
from hexfleet.rulesets.starblazers.model.battle import Battle
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import Ship
from hexfleet.rulesets.starblazers.play.chances import on_a_die, thrown
from hexfleet.rulesets.starblazers.play.hazards import crowded_hexes, overflow_row, scattered
from hexfleet.rulesets.starblazers.play.visibility import seen_by

# Dice that can total more than this, which only a house rule gives, pick a direction all but evenly.
MOST_PIPS = 200


def as_seen(table: Battle, seat: str) -> Battle:
    """A copy of the battle that holds no secret from the seat, on which its orders can be tried."""
    return dry_table(table.kit, seen_by(table.kit, table.world, seat), table.state.turn)


def chance(p: float) -> str:
    """A percentage that never rounds to a certainty it is not."""
    if 1e-12 < p < 0.0005:
        return "under 0.1%"
    return "over 99.9%" if 0.9995 <= p < 1 - 1e-12 else f"{round(100 * p, 1):g}%"


def is_last_turn(table: Battle) -> bool:
    return table.state.turn >= table.kit.terms.turns


def rocks_on(kit: Kit, trail: Iterable[Hex], speed: int) -> tuple[int, float]:
    """The asteroid hexes on a trail, and the chance of hitting at least one."""
    crossed = sum(at in kit.asteroids for at in trail)
    return crossed, 1 - (1 - on_a_die(kit.charts["asteroids"].at(speed)["hit_on"])) ** crossed


def leaving(table: Battle, ships: Collection[Ship], how: str) -> Iterator[OrderWarning]:
    """Warn of one side's ships that quit the battle, and mark them as gone.

    One that flees has cost its points already.
    """
    terms, world = table.kit.terms, table.world
    for ship in ships:
        stake, before = terms.stakes[ship.id], terms.conceded(ship)
        ship.fate = "fled"
        if stake.vital:
            yield OrderWarning(f"{stake.name} {how}. It is vital, so {ship.seat} loses the battle.", "victory")
        elif not ship.fleeing and terms.encounter:
            yield OrderWarning(f"{stake.name} {how}, and cannot come back to this battle.", "victory")
        elif not ship.fleeing:
            costs = [f"The enemy scores {in_points(terms.conceded(ship) - before)}"]
            if unearned := stake.keep + stake.deliver:
                costs.append(f"you lose the {unearned} that it could earn")
            yield OrderWarning(f"{stake.name} {how}, for good. {', and '.join(costs)}.", "victory")
    for seat in {ship.seat for ship in ships}:
        if (defeat := terms.defeats(world).get(seat)) and defeat.ending == "no ships left":
            yield OrderWarning(f"That leaves {seat} with no ships, which loses the battle.", "victory")


def crowding(table: Battle, moved: Collection[str]) -> Iterator[OrderWarning]:
    """Warn of each hex that is over the stacking limit and holds one of the units that have `moved`."""
    kit = table.kit
    for at, over, units in crowded_hexes(table):
        if own := [unit for unit in units if unit.id in moved]:
            rows = [overflow_row(kit, over, roll) for roll in range(1, 7)]
            if isinstance(own[0], Ship):
                risk = sum(on_a_die(row["risk_on"]) for row in rows if row["risk"] != "none") / 6
                harm = f"Each ship there may lose speed, and has a {chance(risk)} chance of stress or a collision"
            else:
                risk = sum(1 - _outcomes(row["craft_lost"], 1).get(0, 0) for row in rows) / 6
                harm = f"Each squadron there has a {chance(risk)} chance to lose craft"
            names = join(kit.name(unit.id) for unit in own)
            yield OrderWarning(
                f"With {names}, hex {hexes.label(at)} is {in_points(over)} over the stacking limit. {harm}.", "stacking"
            )


def _outcomes(text: str, ring: int) -> dict[int, float]:
    number, sides, _ = parse_dice(text) or (0, 1, 0)
    return thrown(text) if number * sides <= MOST_PIPS else uniform(range(1, ring + 1))


def arrivals(kit: Kit, mark: Hex) -> dict[Hex, float]:
    """Where a warp or a SMITE at `mark` comes out."""
    found: dict[Hex, float] = defaultdict(float)
    for roll in range(1, 7):
        row = kit.charts["scatter"].at(roll)
        for direction, p in _outcomes(row["direction"], max(1, 6 * row["hexes_off"])).items():
            found[scattered(kit, mark, row, direction)] += p / 6
    return found
