"""Rolling a volley, and keeping its dice for the log."""

from collections.abc import Callable, Sequence
from functools import cache

from msgspec import Struct

from hexfleet.rulesets.starmada.ships.gunnery.shot import DieTest, Shot, succeeds, successes


class Roll(Struct, frozen=True, omit_defaults=True):
    label: str
    faces: tuple[int, ...]
    # 0 for dice that are read on a chart.
    need: int = 0
    even: bool = False


@cache
def _good_faces(need: int, even: bool) -> frozenset[int]:
    return frozenset(face for face in range(1, 7) if succeeds(face, need, even))


class DiceCup:
    """Rolls dice, and gathers those that were rolled for the same thing."""

    __slots__ = ("_groups", "_roll")

    def __init__(self, roll: Callable[[], int]) -> None:
        self._roll = roll
        self._groups: dict[tuple[str, int, bool], list[int]] = {}

    def throw(self, label: str, dice: int, need: int = 0, even: bool = False) -> list[int]:
        roll = self._roll
        faces = [roll() for _ in range(dice)]
        if faces:
            self._groups.setdefault((label, need, even), []).extend(faces)
        return faces

    def count(self, label: str, dice: int, need: int) -> int:
        """How many dice count."""
        return sum([succeeds(face, need) for face in self.throw(label, dice, need)]) if dice else 0

    def _succeeding(self, label: str, dice: int, test: DieTest) -> list[int]:
        """The faces of the dice that count, after any re-roll."""
        need, even = test.need, test.even
        faces = self.throw(label, dice, need, even)
        wanted = _good_faces(need, even)
        good = [face for face in faces if face in wanted]
        if not test.reroll:
            return good
        if test.reroll == "successes":
            good, again = [], len(good)
        else:
            again = dice - len(good) if test.reroll == "failures" else faces.count(1) - good.count(1)
        return good + [face for face in self.throw(f"{label} re-roll", again, need, even) if face in wanted]

    def test(self, label: str, dice: int, test: DieTest) -> int:
        """The successes of so many dice, with all that they earn."""
        if not dice:
            return 0
        latest = good = self._succeeding(label, dice, test)
        rounds = 0
        while latest and (again := test.again) and (not again.times or rounds < again.times):
            latest = self._succeeding(test.again_label, sum([face >= again.face for face in latest]), test)
            good, rounds = good + latest, rounds + 1
        return successes(sum(map(test.worth, good)) if test.critical else len(good), test.need)

    def vary(self, label: str, points: int, chart: Sequence[int]) -> int:
        return sum(chart[face - 1] for face in self.throw(label, points)) if chart else points

    def rolls(self) -> tuple[Roll, ...]:
        return tuple([Roll(label, tuple(faces), need, even) for (label, need, even), faces in self._groups.items()])


def roll_hits(cup: DiceCup, shot: Shot, points: Sequence[int]) -> list[int]:
    """Each mount's hits, given the points of ROF that each fires."""
    hits = _roll_to_hit(cup, shot, points)
    return [each - cup.count(save.name, each, save.need) for each in hits] if (save := shot.save) else hits


def _roll_to_hit(cup: DiceCup, shot: Shot, points: Sequence[int]) -> list[int]:
    dice = [cup.vary("Variable ROF", shot.rof.of(each), shot.rof.chart) for each in points]
    if shot.shared_die:
        return dice if cup.test("Bank to hit", 1, shot.hit) else [0] * len(dice)
    return [cup.test("To hit", each, shot.hit) for each in dice]


def roll_damage_dice(cup: DiceCup, shot: Shot, hits: int) -> int:
    """The damage dice that one mount's hits on a starship earn."""
    through = cup.vary("Variable PEN", hits * shot.pen, shot.pen_chart)
    if shot.penetrate.is_rolled:
        through = cup.test("PEN", through, shot.penetrate)
    return cup.vary("Variable DMG", through * shot.dmg, shot.dmg_chart)


def roll_craft_struck(cup: DiceCup, shot: Shot, hits: int) -> int:
    """How many of the hits on a flight tell."""
    return cup.count("PEN", hits, shot.pen_need) if shot.pen_need > 1 else hits
