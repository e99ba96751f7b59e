"""Step 1: who moves first."""

from functools import cache

from hexfleet.rulesets.starblazers.model import events
from hexfleet.rulesets.starblazers.model.battle import Battle


def roll_initiative(table: Battle) -> None:
    """The side that moved first last turn has a bonus, since moving second is worth much."""
    kit, before = table.kit, table.world.first
    bonuses = [kit.rules["battle.initiative_bonus"] * (seat == before) for seat in kit.seats]
    while True:
        rolls = [table.roll(10), table.roll(10)]
        if margin := rolls[0] + bonuses[0] - rolls[1] - bonuses[1]:
            break
    table.world.first = first = kit.seats[margin > 0]
    note = f"{before} adds {max(bonuses)} to its roll, for moving first last turn." if any(bonuses) else ""
    table.emit(events.Initiative(winner=kit.terms.enemy(first), first=first, rolls=rolls, note=note))


@cache
def chance_of_initiative(bonus: int) -> float:
    """The chance that the side with the bonus wins the initiative. Ties are rolled again."""
    margins = [ours + bonus - theirs for ours in range(1, 11) for theirs in range(1, 11)]
    return sum(margin > 0 for margin in margins) / sum(margin != 0 for margin in margins)
