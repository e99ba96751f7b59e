"""Players at tables and in leagues, by their routes alone."""

from concurrent.futures import Future

from hexfleet.support.json_data import to_json_data
from tests.server.members import Member

DUEL = "starmada/duel"


def still_bots(server, monkeypatch):
    """No bot moves. Gives a list of the games whose bots were woken."""
    woken, done = [], Future()
    done.set_result(None)
    monkeypatch.setattr(server.service.bots, "wake", lambda game: woken.append(game) or done)
    return woken


class Contender:
    """A new player, with a name that no other test has."""

    def __init__(self, server, name=None):
        member = Member(server, name)
        self.server, self.api = server, server.api
        self.id, self.name, self.token, self.headers = member.id, member.name, member.token, member.headers

    def ask(self, method, path, body=None, api=None):
        return (api or self.api).request(method, path, json=body, headers=self.headers)

    def do(self, method, path, body=None):
        reply = self.ask(method, path, body)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    def get(self, path):
        return self.do("GET", path)

    def post(self, path, **body):
        return self.do("POST", path, body or None)

    def table(self, scenario=DUEL, **body):
        """Gives its path."""
        return f"/tables/{self.post('/tables', scenario=scenario, **body)['id']}"

    def seat(self, game):
        """Their seat in a game, and the headers that play it."""
        ((seat, token),) = self.post(f"/me/games/{game}/seats")["tokens"].items()
        return seat, {"Authorization": f"Bearer {token}"}

    def move(self, game):
        """Make the captain's move, if the game awaits one of them."""
        (seat, headers), stored = self.seat(game), self.server.service.store.load(game)
        if decision := stored.decision_id(seat):
            body = {"decision": decision, "action": to_json_data(stored.game.suggest(seat))}
            self.api.post(f"/games/{game}/actions", json=body, headers=headers).raise_for_status()

    def concede(self, game):
        self.api.post(f"/games/{game}/concede", headers=self.seat(game)[1]).raise_for_status()

    def results(self):
        return self.get("/me/results")["results"]

    def rating(self):
        return next((row["rating"] for row in self.get("/me/results")["ratings"]), None)


def members(server, count):
    return [Contender(server) for _ in range(count)]


def started(one, other, **body):
    """The id of a game from a table."""
    return other.post(one.table(**body) + "/join")["game"]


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

    def game_of(self, player):
        """Their first in the latest round, and their opponent."""
        game = next(each for each in self.games() if player.id in each["players"])
        return game, self.by_id[next(each for each in game["players"] if each != player.id)]

    def play_round(self):
        """Whoever entered earlier wins."""
        for game in self.games():
            if game["points"] is None:
                win(game["game"], *(each for each in self.by_id.values() if each.id in game["players"]))

    def points(self):
        """In the order in which the players entered."""
        rows = {row["player"]: row["points"] for row in self.read()["standings"]}
        return [rows[each] for each in self.by_id]
