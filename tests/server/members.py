"""The club's players, for tests, by their routes alone."""

import secrets

from hexfleet.support.json_data import to_json_data
from tests.server.playing import Seats

DUEL = "starmada/duel"


class Member:
    """A player on one device. With no name, they get one that nobody else has."""

    def __init__(self, server, name=None, *, signed_in=None, **more):
        self.server = server
        if signed_in is None:
            body = {"name": name or f"P{secrets.token_hex(6)}", **more}
            signed_in = server.api.post("/players", json=body, headers=server.as_host).raise_for_status().json()
        self.id, self.name, self.token = signed_in["id"], signed_in["name"], signed_in["token"]
        self.headers = {"X-Player-Token": self.token}

    def send(self, method, path, body=None, token=None, api=None):
        """Gives the reply, whatever its status. `api` is the client of another server on the same database."""
        bearer = {"Authorization": f"Bearer {token}"} if token else {}
        return (api or self.server.api).request(method, path, json=body, headers=self.headers | bearer)

    def do(self, method, path, body=None, token=None):
        """Gives the JSON of a request that must succeed."""
        reply = self.send(method, path, body, token)
        assert reply.is_success, f"{reply.status_code} {reply.text}"
        return reply.json() if reply.content else None

    def get(self, path):
        return self.do("GET", path)

    def post(self, path, body=None, /, token=None, **fields):
        """The JSON is `body`, or else the `fields`."""
        return self.do("POST", path, fields or body, token)

    def another_device(self):
        return self.by_link(self.post("/me/device-link"))

    def by_link(self, link):
        reply = self.server.api.post("/devices", json={"code": link["code"]})
        return Member(self.server, signed_in=reply.raise_for_status().json())

    def games(self):
        return self.get("/me/games")["games"]

    def table(self, game_id):
        """The game, with this device's tokens."""
        game = Seats.__new__(Seats)
        game.api, game.id, game.path = self.server.api, game_id, f"/games/{game_id}"
        game.tokens = self.post(f"/me/games/{game_id}/seats")["tokens"]
        return game

    def start(self, scenario="frontier/first-contact", *, against=None, **body):
        """With `against`, that player is invited to the second seat, and takes it."""
        made = self.post("/games", {"scenario": scenario, **body})
        if against:
            path, seat = f"/games/{made['id']}", made["seats"][1]
            offer = self.post(f"{path}/seats/{seat['seat']}/invitation", token=seat["token"])
            against.post(f"{path}/invitation", token=offer["invitation"])
        return self.table(made["id"])

    def open_table(self, scenario=DUEL, **body):
        """Post a table. Gives its path."""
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
            self.server.api.post(f"/games/{game}/actions", json=body, headers=headers).raise_for_status()

    def concede(self, game):
        self.server.api.post(f"/games/{game}/concede", headers=self.seat(game)[1]).raise_for_status()

    def results(self):
        return self.get("/me/results")["results"]

    def rating(self):
        return next((row["rating"] for row in self.get("/me/results")["ratings"]), None)
