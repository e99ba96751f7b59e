"""Counting a result in its league and in its players' ratings, in the one transaction that marks it as counted."""

from hexfleet.server.contests import rounds
from hexfleet.server.contests.rating_rules import marks_of
from hexfleet.server.contests.skill import SkillEstimate, rated
from hexfleet.server.contests.transactions import ContestTransaction
from hexfleet.server.storage.contests import leagues, ratings, results
from hexfleet.server.storage.contests.ratings import Rating
from hexfleet.server.storage.contests.results import GameResult, ResultSide


def count(transaction: ContestTransaction, result: GameResult) -> None:
    result.unrated = _why_unrated(result)
    if not result.unrated:
        _rate(transaction, result)
    results.mark_counted(transaction.db, result)
    if result.league and (league := leagues.find(transaction.db, result.league)):
        rounds.score(league, result)
        # It moves on in a transaction of its own, so that a league which cannot holds up no other's results.
        leagues.write(transaction.db, league, transaction.now)


def outcome_of(result: GameResult, side: ResultSide) -> str:
    """One of "won", "drawn", "lost" and "void"."""
    if result.void:
        return "void"
    if side.forfeited or side.conceded:
        return "lost"
    winners = sum(each.won for each in result.sides)
    if not winners or winners == len(result.sides) > 1:
        return "drawn"
    return "won" if side.won else "lost"


def _why_unrated(result: GameResult) -> str:
    if result.void:
        return "It was deleted before it ended."
    if result.unrated:
        return result.unrated
    people, marks = [side for side in result.sides if side.player], marks_of(result.ruleset)
    if all(outcome_of(result, side) == "lost" for side in result.sides):
        return "Every side forfeited."
    if any(not side.moved and (side.conceded or side.forfeited) for side in people) or not any(s.moved for s in people):
        return "It was given up before it had begun."
    # Handing a seat over neither earns a win nor escapes a loss.
    if any(side.helped and outcome_of(result, side) != "lost" for side in people):
        return "A bot or another person played for a side that did not lose."
    if any(side.bot and side.bot not in marks for side in result.sides):
        return "The scale has no mark for one of its bots."
    return ""


def _rate(transaction: ContestTransaction, result: GameResult) -> None:
    ids = [side.player for side in result.sides if side.player]
    held = {each: Rating(result.ruleset, each, *SkillEstimate()) for each in ids} | ratings.of_players(
        transaction.db, result.ruleset, ids
    )
    marks = marks_of(result.ruleset)
    before = [
        SkillEstimate(held[side.player].mu, held[side.player].sigma) if side.player else marks[side.bot or ""]
        for side in result.sides
    ]
    outcomes = [outcome_of(result, side) for side in result.sides]
    after = rated(before, [outcome != "lost" for outcome in outcomes])
    for side, outcome, old, new in zip(result.sides, outcomes, before, after, strict=True):
        # What the model would make of a bot is dropped, which is what holds its mark in place.
        if side.player:
            own, side.rating = held[side.player], (old.rating, new.rating)
            tally = (own.won + (outcome == "won"), own.drawn + (outcome == "drawn"), own.lost + (outcome == "lost"))
            ratings.write(transaction.db, Rating(result.ruleset, side.player, new.mu, new.sigma, *tally))
