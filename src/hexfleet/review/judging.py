"""Judging one decision: is there an order that was clearly better, on what its seat could see?"""

from collections.abc import Iterator
from statistics import fmean
from typing import Any, Literal

from msgspec import Struct

from hexfleet.bots.alternatives import alternatives
from hexfleet.engine.contract import Action, Decision
from hexfleet.games.setting import Setting
from hexfleet.review.futures import Future, Futures, Gap
from hexfleet.review.wording import Difference, differences, reason
from hexfleet.support.json_data import JsonObject, to_json_data

Grade = Literal["inaccuracy", "mistake", "blunder"]
# The least loss of chance for each.
GRADES: dict[Grade, float] = {"blunder": 0.2, "mistake": 0.1, "inaccuracy": 0.03}
LEAST_LOSS = GRADES["inaccuracy"]
# A seat with less chance than this has too little left to lose.
HOPELESS = 0.015

# The admiral's budget for proposing orders, and how many are taken.
PROPOSAL_BUDGET, MOST_PROPOSALS = 20, 3
# The futures after which the proposals are looked at. Each gives the standard errors by which an order is then
# favoured, and how many orders go on.
TRIALS = {2: (2.0, 2), 4: (1.5, 1), 8: (0.0, 1)}
# The least standard deviation that one future's difference is taken to have there, and that if the game ends in it.
LEAST_SPREAD, ENDED_SPREAD = 0.015, 0.3
# The futures after which that one is looked at. These are new ones, or picking the best would flatter it.
PROOFS = (12, 18, 24, 36, 48, 72)
# No further futures are begun once a decision has had this much work.
WORK_A_DECISION = 1500
# The futures from which a reason's figures are taken.
MEASURED = 48


class Moment(Struct, kw_only=True):
    seat: str
    # The entry that holds the order. The position is the one after the entry before.
    entry: int
    turn: int
    # The seat's chance to win with `better`, less that with `played`. It is always above `noise`.
    loss: float
    noise: float
    grade: Grade
    played: JsonObject
    better: JsonObject
    played_chance: float
    better_chance: float
    futures: int
    differences: list[Difference]
    reason: str
    # What the table said, or would have said, against the order that was played.
    warnings: list[str]


class Judgement(Struct):
    moment: Moment | None
    work: float


def proof_seed(entry: int, number: int) -> str:
    return f"proof {entry} {number}"


def judge(setting: Setting, entry: int, view: Any, decision: Decision, played: Action, effort: int = 1) -> Judgement:
    """The moment lacks its warnings, which need the state."""
    ruleset, budget = setting.ruleset, PROPOSAL_BUDGET * effort
    futures, limit = Futures(setting, view), WORK_A_DECISION * effort
    if futures.chance_now() < HOPELESS:
        return Judgement(None, futures.work)
    proposed = alternatives(ruleset, setting.kit, decision, view, entry, budget, MOST_PROPOSALS + 1)
    # Through JSON, as the played order came, so that equal orders compare equal.
    proposals = [ruleset.read_action(action) for action in proposed]
    # With only one proposal, no search was made.
    asking = budget if len(proposals) > 1 else 1
    if proposals[0] == played:
        return Judgement(None, asking + futures.work)
    others = [action for action in proposals if action != played][:MOST_PROPOSALS]
    better = _most_promising(futures, entry, played, others, limit / 3, effort)
    moment = None if better is None else _proved(futures, entry, decision, played, better, limit, effort)
    return Judgement(moment, asking + futures.work)


def _most_promising(
    futures: Futures, entry: int, played: Action, others: list[Action], limit: float, effort: int
) -> Action | None:
    base: list[Future] = []
    rivals: list[tuple[Action, list[Future]]] = [(action, []) for action in others]
    for count, (doubt, kept) in TRIALS.items():
        while len(base) < count * effort and (len(base) < 2 or futures.work < limit):
            seed = f"trial {entry} {len(base)}"
            for action, own in ((played, base), *rivals):
                own.append(futures.play(action, seed))
        hopes = [(_hope(own, base, doubt), action, own) for action, own in rivals]
        hopes.sort(key=lambda each: -sum(future.chance for future in each[2]))
        rivals = [(action, own) for hope, action, own in hopes if hope >= LEAST_LOSS][:kept]
        if not rivals:
            return None
    return rivals[0][0]


def _hope(rival: list[Future], played: list[Future], doubt: float) -> float:
    """What an order may gain, given the benefit of the doubt."""
    gap = Gap.between([each.chance for each in rival], [each.chance for each in played])
    ended = any(each.end.state.result for each in (*rival, *played))
    if not ended and all(a.end.state == b.end.state for a, b in zip(rival, played, strict=True)):
        return gap.mean
    # A few futures can agree by accident, above all where each is simply won or lost.
    return gap.mean + doubt * max(gap.error, (ENDED_SPREAD if ended else LEAST_SPREAD) / len(played) ** 0.5)


def _proved(
    futures: Futures, entry: int, decision: Decision, played: Action, better: Action, limit: float, effort: int
) -> Moment | None:
    old: list[Future] = []
    new: list[Future] = []
    for count in _proof_counts(effort):
        while len(old) < count and (len(old) < PROOFS[0] or futures.work < limit):
            seed = proof_seed(entry, len(old))
            old.append(futures.play(played, seed))
            new.append(futures.play(better, seed))
        gap = Gap.between([each.chance for each in new], [each.chance for each in old])
        # It stops when the loss is plain, or when even the most futures would not show one of this size.
        needed = max(LEAST_LOSS, gap.noise * (len(old) / (PROOFS[-1] * effort)) ** 0.5)
        doubt = gap.error / 2 if count == PROOFS[0] else 0
        if gap.mean + doubt < needed or (gap.mean > 1.5 * gap.noise and count >= 2 * PROOFS[0]):
            break
    if not (gap.clear and gap.mean >= LEAST_LOSS):
        return None
    setting, view = futures.setting, futures.view
    with_better, with_played = ([futures.measures(each) for each in side[:MEASURED]] for side in (new, old))
    return Moment(
        seat=futures.seat,
        entry=entry,
        turn=view.turn,
        loss=round(gap.mean, 4),
        noise=round(gap.noise, 4),
        grade=next(grade for grade, least in GRADES.items() if gap.mean >= least),
        played=to_json_data(played),
        better=to_json_data(better),
        played_chance=round(fmean(each.chance for each in old), 4),
        better_chance=round(fmean(each.chance for each in new), 4),
        futures=len(old),
        differences=differences(setting, view, decision, played, better),
        reason=reason(futures.seat, futures.rivals, with_better, with_played, "the better order"),
        warnings=[],
    )


def _proof_counts(effort: int) -> Iterator[int]:
    yield from PROOFS
    yield from (PROOFS[-1] * times for times in range(2, effort + 1))
