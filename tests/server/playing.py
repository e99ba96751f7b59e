"""Servers and games for the server's tests, by their routes alone."""

import json
import queue
import secrets
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

from hexfleet.server.storage.metadata import SeatAccess, hashed
from hexfleet.server.storage.stored_game import StoredGame
from tests.running_server import client

PLACE = {"type": "place"}


def eventually(condition, seconds=90):
    """The condition's value, once it has one."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(0.03)
    return value


def store_game(store, game):
    """Store a game as it stands, and wake no bot. Gives its id, and each person's token."""
    tokens = {seat: secrets.token_hex(24) for seat in game.seats if seat not in game.bots}
    store.save(stored := StoredGame.new(game, {seat: SeatAccess(hashed(token)) for seat, token in tokens.items()}))
    return stored.id, tokens


class Spawned:
    """`hexfleet serve` in a process of its own."""

    def __init__(self, database, *flags):
        serve = ["serve", "--port", "0", "--db", str(database), "--no-browser", "--json", *map(str, flags)]
        program = [sys.executable, "-c", "from hexfleet.cli.main import main; main()"]
        self.process = subprocess.Popen([*program, *serve], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.facts = json.loads(self.process.stdout.readline())
        self.url = self.facts["url"]
        self.api = client(self.url)

    def stop(self):
        """Kill it. Gives all that it printed after its first line, once its workers have ended too."""
        self.api.close()
        if self.process.stdout.closed:
            return ""
        self.process.kill()
        return "".join(self.process.communicate(timeout=60))


class Seats:
    """A game on a server."""

    def __init__(self, server, scenario="frontier/first-contact", *, game=None, **body):
        self.api = server.api
        if game:
            self.id, self.tokens = store_game(server.service.store, game)
        else:
            reply = self.api.post("/games", json={"scenario": scenario, **body}, headers=getattr(server, "as_host", {}))
            self.id = reply.raise_for_status().json()["id"]
            self.tokens = {each["seat"]: each["token"] for each in reply.json()["seats"]}
        self.path = f"/games/{self.id}"

    def headers(self, seat):
        return {"Authorization": f"Bearer {self.tokens[seat]}"} if seat else {}

    def get(self, seat, path=""):
        return self.api.get(self.path + path, headers=self.headers(seat))

    def post(self, seat, path, body=None):
        return self.api.post(self.path + path, json=body, headers=self.headers(seat))

    def put(self, seat, path, body):
        return self.api.put(self.path + path, json=body, headers=self.headers(seat))

    def act(self, seat, action, decision=None):
        decision = decision or self.get(seat).json()["decision"]["id"]
        return self.post(seat, "/actions", {"decision": decision, "action": action})

    def follow_suggestions(self, seat, most=2000):
        for _ in range(most):
            status = self.get(seat).json()
            if status["finished"]:
                break
            if status["decision"]:
                self.act(seat, self.get(seat, "/suggestion").json()["action"]).raise_for_status()
        return self.get(seat).json()

    def chat(self, seat):
        return [message["text"] for message in self.get(seat, "/chat").json()["messages"]]

    @contextmanager
    def stream(self, seat, api=None):
        """Gives a function that waits for the next event, and gives None once the stream has ended."""
        with (api or self.api).stream("GET", f"{self.path}/events", headers=self.headers(seat)) as reply:
            reply.raise_for_status()
            lines = reply.iter_lines()

            def event():
                # It stops at a heartbeat too, so that an event that only a heartbeat brings does not count.
                return next((line for line in lines if line.startswith(("data:", ":"))), None)

            assert event() == "data: 1"
            yield event


class Mock:
    """A webhook service on loopback. It answers with each of `answers` in turn, and then with 204.

    An answer is a status, a status and a Retry-After, or "slowly". With an SSL context it speaks HTTPS.
    """

    def __init__(self, tls=None):
        from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

        self.heard, self.answers, self.open = queue.Queue(), [], threading.Event()
        self.open.set()
        mock = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                mock.heard.put((self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
                mock.open.wait(60)
                answer = mock.answers.pop(0) if mock.answers else 204
                with suppress(OSError):
                    if answer == "slowly":
                        for byte in b"HTTP/1.1 204 " + b"." * 100 + b"\r\n\r\n":
                            self.wfile.write(bytes([byte]))
                            time.sleep(0.03)
                        return
                    status, *wait = answer if isinstance(answer, tuple) else [answer]
                    self.send_response(status)
                    for each in wait:
                        self.send_header("Retry-After", each)
                    self.send_header("Location", f"{mock.url}/redirected")
                    self.end_headers()

            def log_message(self, *words):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def next(self):
        return self.heard.get(timeout=60)

    def stop(self):
        self.open.set()
        self._server.shutdown()
        self._server.server_close()


def whole_record(store, game_id):
    """With every secret and the dice key."""

    with store.history(game_id) as (stored, entries, state_after):
        stored.game.entries = list(entries)
        return stored.game.record(state_after)
