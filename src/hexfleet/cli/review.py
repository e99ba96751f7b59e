"""`hexfleet review`."""

import sys
from collections.abc import Iterator, Sequence
from itertools import pairwise

import msgspec

from hexfleet.games.record import MAX_RECORD_BYTES, read_record
from hexfleet.review.chances import ChancePoint
from hexfleet.review.finished_game import FinishedGame
from hexfleet.review.judging import Moment
from hexfleet.review.report import GameReport, game_report
from hexfleet.review.reviewer import MAX_EFFORT, Review, Reviewer, ReviewProgress
from hexfleet.support.errors import InputError
from hexfleet.support.files import read_bytes
from hexfleet.support.report import Grid, Report


def review(record: str, /, *, seat: list[str] | None = None, effort: int = 1) -> Report:
    """Report on a finished game, chart each side's chance to win, and find the decisions that cost most.

    Args:
        record: A saved or exported game that is over.
        seat: Judge only this seat's decisions. It may be given more than once.
        effort: How many times the usual work to spend, from 1 to 20. More work can show smaller mistakes.
    """
    if not 1 <= effort <= MAX_EFFORT:
        raise InputError(f"--effort is a whole number from 1 to {MAX_EFFORT}, not {effort}.")
    game = FinishedGame.from_record(read_record(read_bytes(record, MAX_RECORD_BYTES), record), record)
    seats = list(dict.fromkeys(map(game.setting.seat, seat or ())))
    report, found = game_report(game), Reviewer(game, seats=seats, effort=effort).finish(_show_progress)
    data = msgspec.structs.asdict(found) | {"report": report}
    del data["done"], data["progress"]
    title = f"{game.setting.scenario.title}. {report.ending}"
    return Report(data, [title, *_forces(report), _by_turn(report, found.chances), *_judgement(report, found)])


def _show_progress(progress: ReviewProgress) -> None:
    if sys.stderr.isatty():
        line = "" if progress.done else f"Reviewing: {progress.share:.0%}"
        print(f"\r{line:<20}\r", end="", file=sys.stderr, flush=True)


def _forces(report: GameReport) -> Iterator[Grid]:
    if report.ships:
        rows = [
            [s.seat, s.name, s.design, s.fate, f"{s.damage_after:.0%}", str(s.damage_dealt), str(s.kills)]
            for s in report.ships
        ]
        yield Grid("The ships", ["Seat", "Ship", "Design", "Fate", "Damage", "Dealt", "Kills"], rows)
    elif report.losses:
        lost = [[seat, ", ".join(f"{n} {kind}" for kind, n in kinds.items())] for seat, kinds in report.losses.items()]
        yield Grid("Losses", ["Seat", "Lost"], lost)


def _by_turn(report: GameReport, points: Sequence[ChancePoint]) -> Grid:
    """A turn's row is the first point of the next, as its score is."""
    ends = {0: points[0]}
    for before, point in pairwise(points):
        if point.turn > before.turn and point.turn > 1:
            ends[point.turn - 1] = point
    ends[report.turns or 1] = points[-1]
    scores = {each.turn: each.seats for each in report.scores}

    def cell(turn: int, seat: str) -> str:
        score = scores.get(turn, {}).get(seat)
        return f"{ends[turn].seats[seat]:.0%}" + ("" if score is None else f" (score {score:g})")

    rows = [[str(turn or "Start"), *(cell(turn, seat) for seat in report.sides)] for turn in ends]
    return Grid("The chance to win, after each turn", ["Turn", *report.sides], rows)


def _judgement(report: GameReport, found: Review) -> Iterator[str | Grid]:
    rows = [
        [seat, f"{own.start:.1%}", f"{own.decisions:+.1%}", f"{own.dice:+.1%}", f"{own.result:.1%}"]
        for seat, own in found.accounts.items()
        if seat in report.sides
    ]
    yield Grid("What decided it", ["Seat", "Start", "Decisions", "Dice", "Result"], rows)
    if not found.moments:
        yield f"None of the {found.judged:,} decisions that were judged was clearly worse than another order."
    for moment in found.moments:
        yield from _moment(moment)
    yield from found.notes


def _moment(moment: Moment) -> Iterator[str]:
    when = f"turn {moment.turn}" if moment.turn else "the set-up"
    yield (
        f"{moment.grade.capitalize()} by {moment.seat} in {when} (entry {moment.entry}): a chance of "
        f"{moment.played_chance:.0%}, where another order had {moment.better_chance:.0%}."
    )
    for each in moment.differences:
        played, better = (part.text if part else "no order" for part in (each.played, each.better))
        yield f"  {each.subject}: {played}. Better: {better}."
    yield from (f"  {text}" for text in (*moment.warnings, moment.reason))
    yield ""
