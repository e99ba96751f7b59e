"""Every state that one side can pass through when it fights in the default way."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from hexfleet.rulesets.frontier.combat import CombatRules
from hexfleet.rulesets.frontier.odds.rounds import Dice
from hexfleet.rulesets.frontier.pieces import Force

Counts = tuple[tuple[str, int], ...]

# A bot weighs many attacks on one garrison, so the stages of the last few fleets up to this size are kept.
REMEMBERED = 30


class Fleet(NamedTuple):
    """One side of a battle, in a form that can be a cache key."""

    pieces: Counts
    # The factions whose ships hold a Yellow weapon. The bonus lasts while one of those ships does.
    yellow: tuple[str, ...]
    # One-shot units that have already fired.
    spent: Counts
    # Whether the rest fight on when the Capital has fallen. In a game they change sides instead.
    to_the_last: bool = False

    @classmethod
    def of(
        cls, force: Mapping[str, int], yellow: Iterable[str] = (), spent: Mapping[str, int] | None = None
    ) -> "Fleet":
        return cls(tuple(sorted(force.items())), tuple(sorted(yellow)), tuple(sorted((spent or {}).items())))

    @property
    def size(self) -> int:
        return sum(count for _, count in self.pieces)


class Stage:
    """A side between two rounds."""

    __slots__ = ("after", "dice", "force", "number", "starred", "unfired")

    def __init__(self, force: Force, unfired: Force) -> None:
        self.force = force
        # The one-shot units that can still deploy.
        self.unfired = unfired
        self.number = 0
        # Its dice against a line-up without and with a starred unit. None if it can fight no more.
        self.dice: tuple[Dice, Dice] | None = None
        self.starred = False
        # What it becomes after a round with no loss, with one and with two.
        self.after: list[Stage] = []

    def losses(self) -> tuple[int, int]:
        """The numbers of the stages after one loss and after two. One that cannot happen is never read."""
        return (self.after[1].number, self.after[-1].number) if self.after else (0, 0)


def stages(rules: CombatRules, fleet: Fleet, attacking: bool) -> list[Stage]:
    """The first is the fleet as given, and no stage leads to an earlier one. Callers must not change them."""
    return (_remembered if fleet.size <= REMEMBERED else _stages)(rules, fleet, attacking)


def _stages(rules: CombatRules, fleet: Fleet, attacking: bool) -> list[Stage]:
    start = dict(fleet.pieces)
    deploy_order = rules.in_deploy_order(start, attacking)
    one_shots = [key for key in start if attacking and rules.pieces[key].one_shot]
    capitals = [key for key in start if rules.pieces[key].unit == "capital" and not fleet.to_the_last]
    holders = [key for key in start if rules.pieces[key].ship and rules.pieces[key].faction in fleet.yellow]
    # Only these change a side's dice from outside the line-up.
    leaders = [key for key in start if rules.pieces[key].flotilla_bonus or rules.pieces[key].other_ships]

    found: dict[tuple[int, ...], Stage] = {}
    queue: list[Stage] = []

    def stage_of(force: Force, unfired: Force) -> Stage:
        identity = (*force.values(), *unfired.values()) if unfired else tuple(force.values())
        stage = found.get(identity)
        if stage is None:
            stage = found[identity] = Stage(force, unfired)
            queue.append(stage)
        return stage

    spent = dict(fleet.spent)
    stage_of(start, {key: start[key] - spent.get(key, 0) for key in one_shots})
    for stage in queue:
        force, unfired = stage.force, stage.unfired
        line_up = rules.line_up_from(deploy_order, force | unfired if unfired else force, attacking)
        if not line_up or (capitals and not all(map(force.get, capitals))):
            continue
        present = tuple([(key, force[key]) for key in leaders if force[key]]) if leaders else ()
        yellow = any(map(force.get, holders)) if holders else False
        stage.dice, stage.starred, victims = _rolling(rules, tuple(line_up), present, attacking, yellow)
        if rules.casualties_anywhere:
            victims = rules.default_losses({key: count for key, count in force.items() if count}, 2, attacking)

        if unfired:
            unfired = {key: count - line_up.count(key) for key, count in unfired.items()}
        stage.after.append(stage_of(force, unfired) if unfired else stage)
        for victim in victims[: 2 if len(line_up) > 1 else 1]:
            force = force.copy()
            force[victim] -= 1
            if victim in unfired:
                unfired = unfired | {victim: min(unfired[victim], force[victim])}
            stage.after.append(stage_of(force, unfired))

    ordered = [found[identity] for identity in sorted(found, key=sum, reverse=True)]
    for number, stage in enumerate(ordered):
        stage.number = number
    return ordered


_remembered = lru_cache(maxsize=64)(_stages)


@lru_cache(maxsize=4096)
def _rolling(
    rules: CombatRules, line_up: tuple[str, ...], leaders: Counts, attacking: bool, yellow: bool
) -> tuple[tuple[Dice, Dice], bool, list[str]]:
    """A line-up's `Stage.dice`, whether it is starred, and its pieces in the order of loss."""
    force = dict(leaders)
    helped = rules.default_helped(line_up, force, attacking)
    plain, starred = (
        tuple(sorted(rules.dice(line_up, helped, force, attacking=attacking, yellow=yellow, against_starred=against)))
        for against in (False, True)
    )
    return (plain, starred), rules.starred(line_up), rules.in_loss_order(line_up, attacking)
