"""Pairing and standings, against counts and sums that are worked by hand."""

import random
from collections import Counter
from itertools import combinations

import pytest

from hexfleet.server.contests.pairing import RoundPairing, round_robin, round_robin_rounds, swiss, swiss_rounds
from hexfleet.server.contests.standings import standings
from hexfleet.server.storage.contests.leagues import Entrant, Fixture, League, LeaguePlan, LeagueRound
from hexfleet.server.storage.contests.terms import ContestTerms


@pytest.mark.parametrize("size", range(2, 21))
def test_in_a_round_robin_everyone_meets_once_and_the_seats_are_shared(size):
    players = [str(n) for n in range(size)]
    draws = [round_robin(players, n) for n in range(round_robin_rounds(size))]
    pairs = [pair for draw in draws for pair in draw.pairs]
    assert Counter(map(frozenset, pairs)) == Counter(map(frozenset, combinations(players, 2)))
    for draw in draws:
        assert sorted([*(player for pair in draw.pairs for player in pair), *filter(None, [draw.bye])]) == sorted(
            players
        )
    assert Counter(draw.bye for draw in draws if draw.bye) == Counter(players * (size % 2))
    firsts = Counter(first for first, _ in pairs)
    assert all(abs(2 * firsts[player] - (size - 1)) <= 1 for player in players)


def test_a_swiss_league_opens_with_the_top_half_against_the_bottom():
    draw = swiss("ABCDEFG", dict.fromkeys("ABCDEFG", 0), [])
    assert draw == RoundPairing([("A", "D"), ("E", "B"), ("C", "F")], "G")
    assert [swiss_rounds(n) for n in (2, 4, 5, 8, 9, 64)] == [1, 2, 3, 3, 4, 6]


def test_a_swiss_round_looks_past_the_leaders_so_that_nobody_meets_twice():
    # A against B would leave C and D, who have met.
    points = {"A": 2, "B": 2, "C": 0, "D": 0}
    draw = swiss("ABCD", points, [RoundPairing([("C", "D")]), RoundPairing([("A", "C"), ("B", "D")])])
    assert set(map(frozenset, draw.pairs)) == {frozenset("AD"), frozenset("BC")}


@pytest.mark.parametrize("size", [5, 8, 13, 16])
def test_a_swiss_league_repeats_no_meeting_and_no_bye(size):
    rng, points, draws = random.Random(size), {str(n): 0 for n in range(size)}, []
    for _ in range(swiss_rounds(size)):
        draws.append(draw := swiss(sorted(points, key=lambda player: -points[player]), points, draws))
        if size in (8, 16):
            assert all(points[one] == points[other] for one, other in draw.pairs)
        for winner in [*map(rng.choice, draw.pairs), *filter(None, [draw.bye])]:
            points[winner] += 1
    meetings = [frozenset(pair) for draw in draws for pair in draw.pairs]
    assert len(set(meetings)) == len(meetings) == size // 2 * len(draws)
    assert len({draw.bye for draw in draws}) == (len(draws) if size % 2 else 1)


def table_of(format, players, *rounds):
    """A round is like "AB1 CD= E": A beats B, C and D draw, and E has the bye. "f" is a win by forfeit."""
    scores = {"1": (1, 0), "=": (0.5, 0.5), "f": (1, 0), "v": (0, 0), "?": None}
    endings = {"f": "deadline", "v": "void"}
    league = League(
        id="x",
        organiser="A",
        plan=LeaguePlan(name="", format=format, rounds=3, swap_sides=False, round_seconds=60, most_players=8),
        terms=ContestTerms(ruleset="", scenario="", title="", seats=[]),
        entrants=[Entrant(player) for player in players],
    )
    for words in map(str.split, rounds):
        games = [Fixture((w[0], w[1]), points=scores[w[2]], ending=endings.get(w[2], "played")) for w in words if w[1:]]
        league.rounds.append(LeagueRound(games=games, bye=next((w for w in words if not w[1:]), None), deadline=0))
    return standings(league)


def test_a_round_robins_ties_are_broken_by_the_games_between_the_tied():
    rows = table_of("round-robin", "ABCD", "BA1 DC1", "AC1 BD1", "AD1 CBf")
    assert [(row.player, row.place, row.points) for row in rows] == [("B", 1, 2), ("A", 2, 2), ("D", 3, 1), ("C", 4, 1)]
    # C beat B, who has 2, and D beat C, who has 1: but the game between them comes first.
    assert [(row.head_to_head, row.sonneborn_berger) for row in rows] == [(1, 3), (0, 2), (1, 1), (0, 2)]
    assert [row.forfeits for row in rows] == [1, 0, 0, 0]


def test_a_swiss_leagues_ties_are_broken_by_the_opponents_points_and_a_bye_is_a_win():
    rows = table_of("swiss", "ABCDE", "AC1 BD= E", "AE1 CB1 D")
    found = [(row.player, row.points, row.buchholz) for row in rows]
    assert found == [("A", 2, 2), ("D", 1.5, 0.5), ("C", 1, 2.5), ("E", 1, 2), ("B", 0.5, 2.5)]


def test_players_who_are_level_on_every_count_share_a_place():
    rows = table_of("round-robin", "ABCDE", "AB= CDv E", "AC?")
    assert [(row.player, row.place, row.played) for row in rows] == [
        ("A", 1, 1), ("B", 1, 1), ("C", 3, 0), ("D", 3, 0), ("E", 3, 0),
    ]  # fmt: skip
