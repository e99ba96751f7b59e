"""The club's players, for tests, by their routes alone."""

import secrets

from tests.server.playing import Seats


class Member:
    """A player on one device. With no name, they get one that nobody else has."""

    def __init__(self, server, name=None, *, signed_in=None, **more):
        self.server = server
        if signed_in is None:
            body = {"name": name or f"P{secrets.token_hex(6)}", **more}
            signed_in = server.api.post("/players", json=body, headers=server.as_host).raise_for_status().json()
        self.id, self.name, self.token = signed_in["id"], signed_in["name"], signed_in["token"]
        self.headers = {"X-Player-Token": self.token}

    def send(self, method, path, body=None, token=None):
        bearer = {"Authorization": f"Bearer {token}"} if token else {}
        return self.server.api.request(method, path, json=body, headers=self.headers | bearer)

    def get(self, path):
        return self.send("GET", path).raise_for_status().json()

    def post(self, path, body=None, token=None):
        reply = self.send("POST", path, body, token).raise_for_status()
        return reply.json() if reply.content else None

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
