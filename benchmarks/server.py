"""The server on loopback: an action beside a bare commit, its memory, and opening a long game beside a short one."""

import http.client
import itertools
import json
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.figures import Figure, benchmark

SCENARIOS = ("frontier/two-player", "starmada/skirmish", "sfb/duel", "starblazers/skirmish")
BARE = ("POST", "/bare", None, b'{"body": "one row"}')


@contextmanager
def serving(database, bots_in):
    import psutil

    command = [sys.executable, "-m", "benchmarks.server_process", database, bots_in]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[1]) as process:
        try:
            yield int(process.stdout.readline()), psutil.Process(process.pid)
        finally:
            process.terminate()


def timed(port, requests):
    """Each request's milliseconds. The standard library's client adds little of its own to flatter a ratio."""
    connection, times = http.client.HTTPConnection("127.0.0.1", port, timeout=120), []
    connection.connect()
    for method, path, token, body in requests:
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
        began = time.perf_counter()
        connection.request(method, f"/api/v1{path}", body, headers)
        reply = connection.getresponse()
        text = reply.read()
        times.append(1000 * (time.perf_counter() - began))
        assert reply.status < 300, text
    connection.close()
    return times


def together(port, requests, clients):
    with ThreadPoolExecutor(clients) as pool:
        shares = pool.map(lambda first: timed(port, requests[first::clients]), range(clients))
        return [each for share in shares for each in share]


def p95(times):
    return statistics.quantiles(times, n=20)[-1]


def stream(port, game_id, token):
    connection = socket.create_connection(("127.0.0.1", port), timeout=120)
    head = f"GET /api/v1/games/{game_id}/events HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n\r\n"
    connection.sendall(head.encode())
    heard = b""
    while b"data:" not in heard:
        heard += (part := connection.recv(4096))
        assert part and b" 200 " in heard[:20], heard
    return connection


def store_game(store, game):
    """Gives its id, and each seat's token."""
    from hexfleet.server.storage.metadata import SeatAccess, hashed
    from hexfleet.server.storage.stored_game import StoredGame

    store.save(stored := StoredGame.new(game, {seat: SeatAccess(hashed(f"seat-{seat}")) for seat in game.seats}))
    return stored.id, {seat: f"seat-{seat}" for seat in game.seats}


def scripted(store, number, rounds):
    """Store a game that is under way. Gives its id, its tokens, and the captains' next actions as requests."""
    import hexfleet
    from hexfleet.engine.dice import DiceStream
    from hexfleet.games.game import Game
    from hexfleet.support.json_data import to_json_data

    def step():
        seat = game.waiting[0]
        answer = {"decision": game.decision_id(seat), "action": to_json_data(game.suggest(seat))}
        game.act(seat, answer["action"])
        return seat, json.dumps(answer).encode()

    key = f"{number:064x}"
    game = Game(hexfleet.new_game(SCENARIOS[number % len(SCENARIOS)]).setting, [DiceStream(key=key)], {}, [], [])
    for _ in range(number % 7):
        step()
    game_id, tokens = store_game(store, game)
    answers = [step() for _ in range(rounds) if not game.finished]
    return game_id, tokens, [("POST", f"/games/{game_id}/actions", tokens[seat], body) for seat, body in answers]


def long_games(store, lengths):
    """The same game of random play, stored at each length. Gives the requests with which a browser opens each."""
    import hexfleet

    for seed in range(20):
        game = hexfleet.new_game("frontier/five-player", seed=seed, rules={"turn_limit": 1000})
        openings = []
        for length in lengths:
            while len(game.entries) <= length and not game.finished:
                game.act(game.waiting[0], game.suggest(game.waiting[0], "random"))
            if game.finished:
                break
            game_id, tokens = store_game(store, game)
            paths = ("/summary", "", "/board", "/rules", "/log?grouped=true")
            openings.append([("GET", f"/games/{game_id}{path}", tokens["Imperials"], None) for path in paths])
        else:
            return openings
    raise AssertionError(f"No game lasted for {lengths[-1]} actions")


def megabytes(process):
    return sum(each.memory_info().rss for each in (process, *process.children(recursive=True))) / 1e6


def processor_ms(process):
    return 1000 * sum(process.cpu_times()[:2])


@benchmark(long=True)
def load(games=200, rounds=4, clients=8, actions=10_000, database="", bots_in="workers"):
    """200 games and 400 streams beside a bare route, and a game of 10,000 actions beside one of 100."""
    import hexfleet
    from hexfleet.server.storage.database import open_database
    from hexfleet.server.storage.store import GameStore

    with ExitStack() as stack:
        database = database or str(Path(stack.enter_context(tempfile.TemporaryDirectory())) / "hexfleet.db")
        engine = open_database(database)
        store = GameStore(engine)
        tables = [scripted(store, number, 3 * rounds + 1) for number in range(games)]
        short, long = long_games(store, (100, actions))
        stack.callback(engine.dispose)
        port, process = stack.enter_context(serving(database, bots_in))
        streams = [
            stack.enter_context(stream(port, game_id, token))
            for game_id, tokens, _ in tables
            for token in tokens.values()
        ]
        # A round is one action in each game.
        turns = ([each for each in turn if each] for turn in itertools.zip_longest(*(table[2] for table in tables)))
        timed(port, next(turns) + [BARE] * 50)

        def compare(label, at_once):
            ours, bare, spent = [], [], [0.0, 0.0]
            for turn in itertools.islice(turns, rounds):
                for number, (times, requests) in enumerate(((ours, turn), (bare, [BARE] * len(turn)))):
                    before = processor_ms(process)
                    times += together(port, requests, at_once)
                    # So that the last actions' events are not charged to the bare route.
                    time.sleep(0.1)
                    spent[number] += processor_ms(process) - before
            note = (
                f"{p95(ours):.1f} ms against {p95(bare):.1f} ms, over {len(ours)} actions; the server's processor time "
                f"is {spent[0] / len(ours):.1f} ms an action, with its events, against {spent[1] / len(bare):.1f} ms"
            )
            return p95(ours), Figure(label, p95(ours) / p95(bare), "bare commits", at_most=10, note=note)

        quiet, figure = compare(f"An action's p95, with {games} games and {len(streams)} streams", 1)
        yield figure
        yield compare(f"The same from {clients} clients at once", clients)[1]
        assert all(b"data:" in each.recv(65536) for each in streams), "A stream was told of no action"

        took = [[sum(timed(port, opening)) for opening in (short, long)] for _ in range(31)]
        brief, lengthy = map(statistics.median, zip(*took, strict=True))
        note = f"{lengthy:.1f} ms against {brief:.1f} ms"
        yield Figure(f"Opening {actions:,} actions against 100", lengthy / brief, "times", at_most=2, note=note)

        # Every kind of worker is set going, so that all are in the memory that is measured.
        for scenario, bots in (
            ("frontier/two-player", ("Imperials", "Rebels")),
            ("starmada/carriers", ("Concord", "Dominion")),
        ):
            for bot in ("admiral", "admiral", "captain"):
                body = json.dumps({"scenario": scenario, "bots": dict.fromkeys(bots, bot)}).encode()
                timed(port, [("POST", "/games", None, body)])
        waiting_id, waiting = store_game(store, hexfleet.new_game("sfb/duel"))
        together(port, [("GET", f"/games/{waiting_id}/suggestion", waiting["Blue"], None)] * 16, 4)
        time.sleep(2)
        busy = [each for turn in itertools.islice(turns, rounds) for each in timed(port, turn)]
        note = f"{p95(busy):.1f} ms against {quiet:.1f} ms, with the bots in {bots_in}"
        yield Figure("An action's p95 while four games of admirals think", p95(busy) / quiet, "times", note=note)
        note = f"{process.memory_info().rss / 1e6:.0f} MB without its {len(process.children())} other processes"
        yield Figure("Resident memory of the server and its workers", megabytes(process), "MB", at_most=500, note=note)
