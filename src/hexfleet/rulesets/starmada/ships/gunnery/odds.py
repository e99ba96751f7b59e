"""The exact odds of a volley, step for step as `rolls` plays it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, reduce

from hexfleet.authoring import Distribution, InputError, add, branch, mean, uniform
from hexfleet.rulesets.starmada.ships.gunnery.shot import DieTest, Shot, succeeds, successes
from hexfleet.rulesets.starmada.ships.gunnery.work_limit import spend

# The mean number of PEN or damage dice, were every PEN die to succeed, past which a volley is not worked out.
MAX_MEAN_DICE = 1000
# Handling one outcome of a distribution costs about this many products of chances.
_EACH_OUTCOME = 8
# Rolling again may have no last outcome, so its tail is cut where this little chance is left.
_TAIL = 1e-14
_TOO_BIG = f"That volley is too big to work out exactly: the limit is about {MAX_MEAN_DICE} damage dice."


def chance(need: int, even: bool = False) -> float:
    """That one die counts."""
    return sum(succeeds(face, need, even) for face in range(1, 7)) / 6


@lru_cache(maxsize=1024)
def _faces(test: DieTest) -> tuple[float, Distribution, Distribution]:
    """After any re-roll: the chance that a die fails, and by its worth, that it stands and that it earns another."""
    p = chance(test.need, test.even)
    ones = (not succeeds(1, test.need, test.even)) / 6
    each = {"": 1, "failures": 2 - p, "ones": 1 + ones, "successes": p}[test.reroll] / 6
    standing: Distribution = {}
    earning: Distribution = {}
    for face in range(1, 7):
        if succeeds(face, test.need, test.even):
            into = earning if test.again and face >= test.again.face else standing
            into[test.worth(face)] = into.get(test.worth(face), 0.0) + each
    return max(0.0, round(1 - 6 * p * each, 15)), standing, earning


def _merged(*parts: Mapping[int, float]) -> Distribution:
    total: Distribution = {}
    for part in parts:
        for outcome, p in part.items():
            if p:
                total[outcome] = total.get(outcome, 0.0) + p
    return total


@lru_cache(maxsize=256)
def _one_die(test: DieTest) -> Distribution:
    """What one die counts for, with the dice that it earns. The result is shared."""
    fails, standing, earning = _faces(test)
    if not test.again or not earning:
        return _merged({0: fails}, standing)
    stops, ended = _merged({0: fails}, standing), list[Distribution]()
    going: Distribution = {0: 1.0}
    while sum(going.values()) > _TAIL and (not test.again.times or len(ended) <= test.again.times):
        ended.append(_sum(going, stops))
        going = _sum(going, earning)
    return _merged(*ended, going if test.again.times else {})


@lru_cache(maxsize=1024)
def _die_mean(test: DieTest) -> float:
    """The mean of `_one_die`."""
    _, standing, earning = _faces(test)
    first, again = mean(standing) + mean(earning), sum(earning.values())
    if test.again and test.again.times:
        return first * sum(again**rounds for rounds in range(test.again.times + 1))
    return first / (1 - again)


def _die_power(test: DieTest, base: float) -> float:
    """The mean of `base` to the power of `_one_die`."""
    fails, standing, earning = _faces(test)
    stop, go = (sum(p * base**worth for worth, p in part.items()) for part in ({0: fails, **standing}, earning))
    if test.again and test.again.times:
        return reduce(lambda later, _: stop + go * later, range(test.again.times + 1), 1.0)
    return stop / (1 - go)


def _sum(a: Mapping[int, float], b: Mapping[int, float]) -> Distribution:
    spend(len(a) * len(b) + _EACH_OUTCOME * (len(a) + len(b)))
    total = add(a, b)
    return {n: p for n, p in total.items() if p > 1e-20} if len(total) > 400 else total


def together(parts: Iterable[Mapping[int, float]]) -> Distribution:
    """The total of independent results."""
    return reduce(_sum, parts, {0: 1.0})


def each_of(counts: Mapping[int, float], one: Mapping[int, float]) -> Distribution:
    """The total of a chance number of independent results."""
    spend(_EACH_OUTCOME * len(counts))
    if len(one) == 1:
        return branch(counts, lambda count: {count * next(iter(one)): 1.0})
    total: Distribution = {}
    running: Distribution = {0: 1.0}
    for count in range(max(counts) + 1):
        running = _sum(running, one) if count else running
        if weight := counts.get(count):
            spend(len(running))
            for outcome, p in running.items():
                total[outcome] = total.get(outcome, 0.0) + weight * p
    return total


def _coin(p: float) -> Distribution:
    return {outcome: each for outcome, each in ((0, 1 - p), (1, p)) if each}


def _varied(counts: Mapping[int, float], points: int, chart: Sequence[int]) -> Distribution:
    scaled = each_of(counts, {points: 1.0})
    return each_of(scaled, uniform(chart)) if chart else scaled


def _paired(counted: Distribution, need: int) -> Distribution:
    return branch(counted, lambda count: {successes(count, need): 1.0})


def bank_chance(shot: Shot) -> float:
    """That the one die of a bank that shares it hits. 1 for any other weapon, whose dice are each mount's own."""
    return _die_mean(shot.hit) * (shot.need < 7) if shot.shared_die else 1.0


def _unsaved(shot: Shot) -> float:
    return 1 - chance(shot.save.need) if shot.save else 1.0


def mount_hits(shot: Shot, points: int) -> Distribution:
    """The odds of a mount's hits. For a weapon whose bank shares a die, they assume that this die hits."""
    hits = _varied({1: 1.0}, shot.rof.of(points), shot.rof.chart)
    if not shot.shared_die:
        hits = _paired(each_of(hits, _one_die(shot.hit)), shot.need)
    return each_of(hits, _coin(_unsaved(shot))) if shot.save else hits


@lru_cache(maxsize=512)
def mount_effect(shot: Shot, points: int) -> Distribution:
    """One mount's damage dice on a starship, or the craft that it strikes in a flight. The result is shared."""
    hits = mount_hits(shot, points)
    if shot.small_craft:
        return each_of(hits, _coin(chance(shot.pen_need)))
    through = each_of(_varied(hits, shot.pen, shot.pen_chart), _pen_die(shot))
    return _varied(_paired(through, shot.pen_need), shot.dmg, shot.dmg_chart)


def _pen_die(shot: Shot) -> Distribution:
    return _one_die(shot.penetrate) if shot.penetrate.is_rolled else {1: 1.0}


def check_size(shot: Shot, points: Sequence[int]) -> None:
    hits = mean_hits(shot, sum(points)) if not shot.rof.more else sum(mean_hits(shot, each) for each in points)
    if hits * _dice_per_hit(shot) * max(1, _die_mean(shot.penetrate)) > MAX_MEAN_DICE:
        raise InputError(_TOO_BIG)


def volley(
    shot: Shot, points: Sequence[int], mount: Callable[[Shot, int], Distribution] = mount_effect
) -> Distribution:
    """The total over the mounts of one battery, given the points of ROF that each fires."""
    check_size(shot, points)
    total = together(mount(shot, each) for each in points)
    return branch(_coin(bank_chance(shot)), lambda hit: total if hit else {0: 1.0})


def setback(shot: Shot, points: Sequence[int]) -> Distribution:
    """What a volley takes off a hyperspace total that can bear it, or the turns that it holds a flight."""
    if not shot.setback:
        return {0: 1.0}
    _, chart = shot.setback

    def charted(dice: Distribution) -> Distribution:
        if shot.harm.one_slot:
            return branch(uniform(chart), lambda amount: each_of(dice, {amount: 1.0}))
        return each_of(dice, uniform(chart))

    if shot.small_craft:
        struck = volley(shot, points)
        if mean(struck) * shot.dmg * _mean_of(shot.dmg_chart) > MAX_MEAN_DICE:
            raise InputError(_TOO_BIG)
        return charted(_varied(struck, shot.dmg, shot.dmg_chart))
    return volley(shot, points, lambda _, each: charted(mount_effect(shot, each)))


def trigger_chance(shot: Shot, points: Sequence[int], trigger: str) -> float:
    """That a volley scores any hit, or earns any DMG die, as a lasting effect needs."""
    return 1 - volley(shot, points, mount_hits if trigger == "hit" else mount_effect).get(0, 0.0)


def _mean_of(chart: Sequence[int]) -> float:
    return sum(chart) / 6 if chart else 1.0


def _dice_per_hit(shot: Shot) -> float:
    return 1.0 if shot.small_craft else shot.pen * _mean_of(shot.pen_chart) * shot.dmg * _mean_of(shot.dmg_chart)


def why_futile(shot: Shot, points: int) -> str:
    """Why no roll of one mount's dice can have an effect, if none can."""
    sure_save = shot.save is not None and shot.save.need <= 1
    if max(shot.need, shot.pen_need) < 7 and not sure_save:
        return ""
    dice = shot.rof.of(points) * max(shot.rof.chart, default=1)
    hits = dice if shot.need < 7 else 0 if shot.need > 7 or shot.shared_die else dice // 2
    if not hits:
        return f"a hit needs {shot.need}" + ", which takes two sixes in one roll" * (shot.need == 7)
    if sure_save:
        return "the target is sure to shake off every hit"
    if any(effect.trigger == "hit" for _, effect in shot.lasting):
        return ""
    several = hits * shot.pen * max(shot.pen_chart, default=1) > 1 or shot.hit.again or shot.hit.critical
    if shot.pen_need > 7 or (shot.pen_need == 7 and not several):
        sixes = ", which takes two sixes in one roll" * (shot.pen_need == 7)
        return f"a PEN die needs {shot.pen_need}{sixes}"
    return ""


def mean_hits(shot: Shot, points: int) -> float:
    """Exact, unless a 7 is needed: then an odd six is counted as half a hit."""
    dice, p = shot.rof.of(points), _die_mean(shot.hit)
    if shot.need == 7:
        p = 0.0 if shot.shared_die or (dice < 2 and not shot.rof.chart) else p / 2
    return dice * _mean_of(shot.rof.chart) * p * _unsaved(shot)


@lru_cache(maxsize=20_000)
def quick_mean(shot: Shot) -> float:
    """One mount's mean effect, without its distribution. Exact, unless a 7 is needed: then it is too high."""
    through = _die_mean(shot.penetrate) / (2 if shot.pen_need == 7 else 1)
    return mean_hits(shot, shot.gun.rof) * _dice_per_hit(shot) * through


def _mean_power(base: float, chart: Sequence[int]) -> float:
    """The mean of `base` to the power of the dice that one point becomes."""
    return sum(base**dice for dice in chart) / 6 if chart else base


def mount_mean(shot: Shot) -> float:
    """One mount's exact mean effect on a starship that has no save."""
    points = shot.gun.rof
    if 7 not in (shot.need, shot.pen_need):
        return quick_mean(shot)
    through = _die_mean(shot.penetrate)
    # Two sixes make a 7, so an odd one is lost. The mean of -1 to the power of the sixes gives the chance of that.
    sign_of_hit = _mean_power(1 - 2 * through, shot.pen_chart) ** shot.pen if shot.pen_need == 7 else 1.0
    if shot.need < 7 and not shot.shared_die:
        hits = mean_hits(shot, points)
        sign = _mean_power(_die_power(shot.hit, sign_of_hit), shot.rof.chart) ** shot.rof.of(points)
    else:
        counts = branch(_coin(bank_chance(shot)), lambda hit: mount_hits(shot, points) if hit else {0: 1.0})
        hits, sign = mean(counts), sum(p * sign_of_hit**count for count, p in counts.items())
    passed = hits * shot.pen * _mean_of(shot.pen_chart) * through
    if shot.pen_need == 7:
        passed = (passed - (1 - sign) / 2) / 2
    return max(0.0, passed) * shot.dmg * _mean_of(shot.dmg_chart)
