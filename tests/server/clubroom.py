"""Players at tables and in leagues, by their routes alone."""

from concurrent.futures import Future

from tests.server.members import DUEL, Member


def still_bots(server, monkeypatch):
    """No bot moves. Gives a list of the games whose bots were woken."""
    woken, done = [], Future()
    done.set_result(None)
    monkeypatch.setattr(server.service.bots, "wake", lambda game: woken.append(game) or done)
    return woken


def members(server, count):
    return [Member(server) for _ in range(count)]


def started(one, other, **body):
    """The id of a game from a table."""
    return other.post(one.open_table(**body) + "/join")["game"]


def win(game, winner, loser):
    winner.move(game)
    loser.move(game)
    loser.concede(game)


class League:
    def __init__(self, players, /, **body):
        self.organiser, self.by_id = players[0], {each.id: each for each in players}
        body = {"name": "Spring", "scenario": DUEL, "players": len(players), "round_seconds": 1000} | body
        self.id = self.organiser.post("/leagues", **body)["id"]
        self.path = f"/leagues/{self.id}"
        for player in players[1:]:
            player.post(self.path + "/join")

    def read(self):
        return self.organiser.get(self.path)

    def games(self, number=0):
        return self.read()["rounds"][number - 1]["games"]

    def play_round(self):
        """Whoever entered earlier wins."""
        for game in self.games():
            if game["points"] is None:
                win(game["game"], *(each for each in self.by_id.values() if each.id in game["players"]))

    def points(self):
        """In the order in which the players entered."""
        rows = {row["player"]: row["points"] for row in self.read()["standings"]}
        return [rows[each] for each in self.by_id]
