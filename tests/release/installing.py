"""Hexfleet as a user has it: installed in an environment of its own, and run from outside the checkout."""

import json
import os
import signal
import subprocess
import sys
import time
import urllib.request
import venv
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
WINDOWS = sys.platform == "win32"


class Installation:
    def __init__(self, folder, *, with_pip=False):
        """An empty environment. Its path has a space and an accent, as a user's may."""
        self.folder = Path(folder) / "Zoë's games"
        self.home = self.folder / "home"
        self.home.mkdir(parents=True)
        venv.create(self.folder / "env", with_pip=with_pip, symlinks=not WINDOWS)
        self.bin = self.folder / "env" / ("Scripts" if WINDOWS else "bin")
        self.python = self.bin / ("python.exe" if WINDOWS else "python")
        # Nothing else is on the PATH, so there is no Node and no compiler.
        kept = {name: value for name, value in os.environ.items() if name.upper() in ("SYSTEMROOT", "TEMP", "TMP")}
        homes = dict.fromkeys(("HOME", "USERPROFILE"), str(self.home))
        self.environment = {**kept, **homes, "PATH": str(self.bin)}

    def run(self, program, *words, environment=None):
        done = subprocess.run(
            [self.bin / program, *map(str, words)],
            cwd=self.home,
            env=self.environment | (environment or {}),
            capture_output=True,
            timeout=1800,
        )
        assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
        return done.stdout.decode(errors="replace")

    def hexfleet(self, *words):
        return json.loads(self.run("hexfleet", *words, "--json"))

    @contextmanager
    def serving(self):
        """Gives the server's address. It is then stopped as Ctrl+C would stop it, and must go quietly."""
        words = [self.bin / "hexfleet", "serve", "--port", "0", "--no-browser", "--json", "--db", self.home / "é #1.db"]
        with (self.home / "errors.txt").open("w+b") as errors:
            server = subprocess.Popen(words, cwd=self.home, env=self.environment, stdout=subprocess.PIPE, stderr=errors)
            try:
                line = server.stdout.readline()
                assert line, Path(errors.name).read_text("utf-8")
                yield json.loads(line)["url"]
            finally:
                server.send_signal(signal.SIGTERM if WINDOWS else signal.SIGINT)
                try:
                    server.communicate(timeout=60)
                finally:
                    server.kill()
            errors.seek(0)
            assert b"Traceback" not in (complaints := errors.read()), complaints.decode(errors="replace")


def fetch(url, body=None, token=None):
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    request = urllib.request.Request(url, None if body is None else json.dumps(body).encode(), headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120) as reply:
        return json.load(reply) if "json" in reply.headers["content-type"] else reply.read()


def play_on(url, scenario, actions):
    """Takes every seat of a new game, and plays the captain's suggestions. Gives the game's last status."""
    created = fetch(f"{url}/api/v1/games", {"scenario": scenario})
    game, tokens = f"{url}/api/v1/games/{created['id']}", {seat["seat"]: seat["token"] for seat in created["seats"]}
    status = fetch(game)
    for _ in range(actions):
        if status["finished"]:
            break
        token = tokens[status["waiting"][0]]
        status = fetch(f"{game}/actions", fetch(f"{game}/suggestion", token=token), token)
    return status


def play_a_campaign_turn(url):
    """One player's orders on a real map, against a bot that thinks in a worker process."""
    created = fetch(f"{url}/api/v1/games", {"scenario": "campaign/border-war", "bots": {"Dominion": "captain"}})
    game, token = f"{url}/api/v1/games/{created['id']}", created["seats"][0]["token"]
    orders = {"type": "orders", "builds": [{"at": "Meridian", "design": "Convoy"}]}
    status = fetch(f"{game}/actions", {"decision": fetch(game, token=token)["decision"]["id"], "action": orders}, token)
    deadline = time.monotonic() + 120
    while status["turn"] == 1 and time.monotonic() < deadline:
        time.sleep(0.1)
        status = fetch(game, token=token)
    report = status["view"]["empires"]["Concord"]["report"]
    assert status["turn"] == 2 and "built" in [line["kind"] for line in report]


def check_server(url):
    """Every installed game serves its client and its manual, and takes moves."""
    assert b"app.js" in fetch(url) and b"import" in fetch(f"{url}/static/app.js")
    rulesets = fetch(f"{url}/api/v1/rulesets")
    for ruleset in rulesets:
        assert b"mount" in fetch(f"{url}/rulesets/{ruleset['id']}/main.js")
        assert fetch(f"{url}/api/v1/rulesets/{ruleset['id']}/manual")
        assert play_on(url, ruleset["scenarios"][0]["id"], 3)["actions"] > 0
    return [ruleset["id"] for ruleset in rulesets]
