"""The memory that a long record takes to import and to look at, beside the size of its file."""

import http.client
import json
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

import hexfleet
from benchmarks.figures import Figure, benchmark
from benchmarks.server import serving

LOAD = """if True:
    import sys, hexfleet
    hexfleet.load(sys.argv[1])
    print(flush=True)
    sys.stdin.readline()
    hexfleet.load(sys.argv[2])
    print(flush=True)
    sys.stdin.readline()
"""


def save_game(path, turns):
    game = hexfleet.new_game("frontier/five-player", seed=1, rules={"turn_limit": turns})
    game.bots = dict.fromkeys(game.seats, "random")
    game.play_bots()
    game.save(path)
    return path


@contextmanager
def watching(process):
    """Gives a function for the most that the process has grown by, from a look every few milliseconds."""
    first = most = process.memory_info().rss
    done = threading.Event()

    def watch():
        nonlocal most
        while not done.wait(0.002):
            most = max(most, process.memory_info().rss)

    (watcher := threading.Thread(target=watch)).start()
    try:
        yield lambda: most - first
    finally:
        done.set()
        watcher.join()


def call(port, method, path, body=None):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=3600)
    connection.request(method, f"/api/v1{path}", body)
    reply = connection.getresponse()
    text = reply.read()
    assert reply.status < 300, text
    return text


def import_and_view(port, path):
    game = f"/games/{json.loads(call(port, 'POST', '/imports', path.read_bytes()))['id']}"
    for page in ("", "/log?grouped=true", "/frames/1", "/luck", "/export"):
        call(port, "GET", game + page)


@benchmark(long=True)
def memory(turns=700):
    """A record of five random Frontier bots: on the server, and in Python."""
    import psutil

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        short, long = save_game(folder / "short.json", 2), save_game(folder / "long.json", turns)
        size = long.stat().st_size

        def figure(what, taken, at_most=10):
            note = f"{taken / 1e6:.0f} MB for a file of {size / 1e6:.1f} MB"
            return Figure(what, taken / size, "times the file", at_most=at_most, note=note)

        with serving(str(folder / "hexfleet.db"), "processes") as (port, server):
            # So that what any first game loads is not counted.
            import_and_view(port, short)
            with watching(server) as grown:
                import_and_view(port, long)
            yield figure("Importing it, then its page, log, replay, luck chart and export", grown())
        yield figure("The database", (folder / "hexfleet.db").stat().st_size, None)

        command = [sys.executable, "-c", LOAD, short, long]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as program:
            program.stdout.readline()
            with watching(psutil.Process(program.pid)) as grown:
                program.stdin.write(b"\n")
                program.stdout.readline()
            yield figure("hexfleet.load", grown())
