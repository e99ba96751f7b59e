"""The sentence about a game's end calls each seat by its player."""

from tests.server.clubroom import League
from tests.server.members import Member


def test_an_outcome_names_the_players_as_they_are_now_called(launch):
    server = launch()
    ann, bob = Member(server, "Ann"), Member(server, "Bob")
    league = League([ann, bob])
    game = next(each["game"] for each in league.games() if each["players"][0] == ann.id)
    bob.concede(game)
    bob.do("PUT", "/me/name", {"name": "Robert"})
    listed = next(each for each in ann.get("/me/games")["games"] if each["id"] == game)
    told = "Victory for Ann (Concord), in turn 1: Robert (Dominion) conceded."
    assert (listed["outcome"], listed["league"]) == (told, league.id)
    assert ann.get(f"/games/{game}/summary")["outcome"] == told
