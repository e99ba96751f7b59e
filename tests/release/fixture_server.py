"""A release's databases and backup, made through a real server's routes, with what that server said of them."""

import json
import sqlite3
import tomllib
from contextlib import closing

import hexfleet
from hexfleet.cli.main import run
from hexfleet.rulesets.starmada import shipyard
from hexfleet.server.storage import deadlines
from hexfleet.support.json_data import to_json_data
from tests.campaign.test_battles import flashpoint
from tests.release import fixture_files as files
from tests.release.fixture_files import GAMES, ONE_OF_EACH, pack, write
from tests.running_server import RunningServer
from tests.server.playing import PLACE, Mock, Seats, eventually

DUEL = "starmada/duel"
DAY = 86_400
# The keys of a reply that hold what was stored. The others hold wording, or figures that are worked out afresh.
FACTS = {
    "id", "name", "seat", "seats", "player", "players", "games", "game", "turn", "state", "tables", "scenario", "fleet",
    "ships", "count", "design", "standings", "rounds", "points", "deadline", "results", "ratings", "won", "drawn",
    "devices", "own", "shared", "kind", "tour", "revision", "funds", "missions", "result", "damage", "battles",
    "open", "clock", "move_seconds", "on_timeout", "missed", "fork", "entry", "heading", "winners", "ending",
}  # fmt: skip


def caller(server):
    """A token is a seat's or a tour's. `player` is a player's token."""

    def call(path, token=None, body=None, *, player=None, method=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        headers |= {"X-Player-Token": player} if player else {}
        reply = server.api.request(method or ("GET" if body is None else "POST"), path, headers=headers, json=body)
        assert reply.is_success, (path, reply.text)
        return reply.json() if reply.content else None

    return call


def play_one(call, game, tokens):
    token = tokens[call(game)["waiting"][0]]
    return call(f"{game}/actions", token, call(f"{game}/suggestion", token))


def as_seen(call, game, token):
    """The facts that a seat is told of a stored game, without the wording, which may change."""
    status = call(game, token)
    return {
        "status": {key: status[key] for key in ("scenario", "seat", "turn", "waiting", "actions", "result")},
        "events": [line["event"] for frame in call(f"{game}/log", token)["frames"] for line in frame["lines"]],
        "chat": call(f"{game}/chat", token)["messages"],
    }


def facts(reply):
    if isinstance(reply, dict):
        return {key: facts(value) for key, value in reply.items() if key in FACTS}
    return list(map(facts, reply)) if isinstance(reply, list) else reply


def _started(made):
    return f"/games/{made['id']}", {seat["seat"]: seat["token"] for seat in made["seats"]}


def _library(folder):
    def parsed(name):
        return tomllib.loads((folder / name).read_text("utf-8"))

    for name in ONE_OF_EACH:
        game = name.partition("/")[0]
        yield f"{game}/scenario", files.own_scenario(name)
        yield f"{game}/house-rules", files.invented_rules(game) if game == "starmada" else files.own_rules(name)
    fleet = to_json_data(shipyard.load(folder / "starmada-ships.toml"))
    ship = next(each["ship"] for each in fleet["ships"] if "batteries" in each["ship"])
    yield "starmada/ships", {"ship": ship}
    yield "starmada/weapons", {"weapon": ship["batteries"][0]}
    yield "starmada/fleets", {"fleet": fleet}
    yield "sfb/ships", parsed("sfb-ship.toml")
    yield "starblazers/ships", parsed("starblazers-ships.toml")["ships"][0]
    for game in ("sfb", "starblazers"):
        yield f"{game}/fleets", {"fleet": files.stock_fleet(game)}


def _games(call):
    games = {}
    for number, name in enumerate([*ONE_OF_EACH, ONE_OF_EACH[0]]):
        game, tokens = _started(call("/games", body={"scenario": name, "rules": GAMES[name][0]}))
        for _ in range(7):
            play_one(call, game, tokens)
        first, second = tokens
        call(f"{game}/chat", tokens[first], {"text": "Good luck, Zoë! 🚀"})
        call(f"{game}/chat", tokens[second], {"text": "A word in private.", "to": first})
        if number == len(ONE_OF_EACH):
            call(f"{game}/concede", tokens[second], {})
        seen = {seat: as_seen(call, game, token) for seat, token in tokens.items()}
        games[game] = {"tokens": tokens, "rules": GAMES[name][0], "seen": seen}
    return games


def seats_of(call, game_id, players):
    return {
        seat: token
        for player in players
        for seat, token in call(f"/me/games/{game_id}/seats", body={}, player=player)["tokens"].items()
    }


def win(call, game_id, winner, loser):
    """Each moves once, as a game must for it to be rated, and the loser concedes."""
    tokens = seats_of(call, game_id, [winner, loser])
    for token in tokens.values():
        if call(f"/games/{game_id}", token)["decision"]:
            call(f"/games/{game_id}/actions", token, call(f"/games/{game_id}/suggestion", token))
    call(f"/games/{game_id}/concede", list(tokens.values())[1], {})


def _club(call):
    """Ann has won the first of a league's two games, and Zoë has yet to bring a fleet to her table."""
    ann, zoe = (call("/players", body={"name": name})["token"] for name in ("Ann", "Zoë"))
    phone = call("/devices", body={"code": call("/me/device-link", body={}, player=ann)["code"]})["token"]
    call("/me/device-link", body={}, player=zoe)
    unfinished = {"unfinished": True, "ships": [{"name": "On the slip", "hull": 0}]}
    call("/library/starblazers/ships", body={"body": unfinished, "request_id": "an-unfinished-ship"}, player=ann)
    item = call("/library/sfb/house-rules", body={"body": files.invented_rules("sfb")}, player=ann)["id"]
    call(f"/library/sfb/house-rules/{item}/sharing", body={"shared": True}, player=ann, method="PUT")

    terms = {"name": "Spring", "scenario": DUEL, "players": 2, "swap_sides": True, "round_seconds": 14 * DAY}
    league = f"/leagues/{call('/leagues', body=terms, player=ann)['id']}"
    win(call, call(f"{league}/join", body={}, player=zoe)["rounds"][0]["games"][0]["game"], ann, zoe)
    eventually(lambda: call("/me/results", player=ann)["ratings"])
    eventually(lambda: sum(len(each["games"]) for each in call(league, player=ann)["rounds"]) == 2)

    table = f"/tables/{call('/tables', body={'scenario': DUEL, 'fleets': {'points': 400}}, player=ann)['id']}"
    call(f"{table}/join", body={}, player=zoe)
    call(f"{table}/fleet", body={"ships": [{"design": "Kestrel", "count": 2}]}, player=ann, method="PUT")
    call("/tables", body={"scenario": "sfb/duel", "challenge": "Ann"}, player=zoe)
    call("/tables", body={"scenario": "frontier/three-player"}, player=ann)

    asked = [league, table, "/tables", "/players", "/library", "/ratings/starmada"]
    asked += [f"/me{part}" for part in ("", "/games", "/tables", "/results", "/devices")]
    questions = [{"path": path, "player": player} for player in (phone, zoe) for path in asked]
    return {"ann": phone, "zoe": zoe, "league": league, "table": table}, questions


def _tour(server, call):
    """One mission is won, and the second is being fought."""
    made = call("/tours", body={"ruleset": "starmada", "navy": "Concord", "name": "Zoë's Own", "seed": 4})
    tour, token = f"/tours/{made['id']}", made["token"]

    def launch():
        return call(f"{tour}/missions", token, {"revision": call(tour, token)["revision"], "offer": 0})

    first = launch()
    for _ in range(6):
        eventually(lambda: call(f"/games/{first['game']}", first["token"])["decision"])
        play_one(call, f"/games/{first['game']}", {first["seat"]: first["token"]})
    server.service.change(first["game"], lambda stored: stored.game.concede(stored.game.seats[1]))
    second = launch()
    eventually(lambda: call(f"/games/{second['game']}", second["token"])["decision"])
    return {"path": tour, "token": token, "battle": second}, [{"path": tour, "token": token}]


def _campaign(server, call, scratch):
    """It waits for a battle that is being fought on the board."""
    game = hexfleet.new_game(flashpoint(scratch, ["Vigil"] * 2, ["Maul"] * 2), bots={"Green": "captain"})
    game.play_bots()
    campaign = Seats(server, game=game)
    for action in (
        {"type": "orders", "standing": {"ask_above": 0}},
        {"type": "engage", "choices": {"Gap": {"stance": "fight", "method": "board"}}},
    ):
        for seat in campaign.tokens:
            campaign.act(seat, action).raise_for_status()
    red = campaign.tokens["Red"]
    battle = f"/games/{eventually(lambda: call(f'{campaign.path}/battles', red)['battles'])[0]['id']}"
    play_one(call, battle, campaign.tokens)
    questions = [{"path": path, "token": red} for path in (campaign.path, f"{campaign.path}/battles", battle)]
    return {"path": campaign.path, "battle": battle, "tokens": campaign.tokens}, questions


def _clock_and_fork(server, call, folder):
    """A game in which a move timed out, its review, and a game with a running clock."""
    clock = {"move_seconds": DAY, "on_timeout": "bot"}
    game, tokens = _started(call("/games", body={"scenario": DUEL, "clock": clock}))
    play_one(call, game, tokens)
    real, deadline = deadlines.now, deadlines.now() + DAY + 1
    deadlines.now = lambda: deadline
    try:
        server.service.timekeeper.attend(game.rpartition("/")[2])
        eventually(lambda: "timed-out" in str(call(f"{game}/log")))
    finally:
        deadlines.now = real
    play_one(call, game, tokens)
    call(f"{game}/concede", next(iter(tokens.values())), {})
    write(folder / "ended-starmada-clock.json", json.dumps(call(f"{game}/export")))
    eventually(lambda: call(f"{game}/review")["done"])

    fork, forked = _started(call(f"{game}/fork", body={"entry": 2}))
    play_one(call, fork, forked)
    call(f"{fork}/concede", next(iter(forked.values())), {})
    write(folder / "ended-starmada-fork.json", json.dumps(call(f"{fork}/export")))
    call(_started(call("/games", body={"scenario": DUEL}))[0], method="DELETE")
    running, _ = _started(call("/games", body={"scenario": DUEL, "clock": clock}))
    for name in ("clock", "fork"):
        pack(folder / f"ended-starmada-{name}.json")
    return running, [{"path": f"{path}/summary"} for path in (game, fork, running)]


def _browser(server, call, campaign, tour):
    """The cookie of a browser that has opened both."""
    red = campaign["tokens"]["Red"]
    call(f"/browser{campaign['path']}", body={"tokens": [red]})
    call(f"/browser{tour['path']}", tour["token"], {})
    return dict(server.api.cookies)


def _lab_run(call):
    path = f"/lab/runs/{call('/lab/runs', body={'scenario': DUEL, 'games': 2, 'seed': 1})['id']}"
    eventually(lambda: call(path)["status"]["state"] == "finished")
    return path


def _copy_database(source, target):
    with closing(sqlite3.connect(source)) as database:
        database.execute("VACUUM INTO ?", [str(target)])
    pack(target)


def write_database(folder, scratch):
    server = RunningServer(scratch / "hexfleet.db", data=str(scratch / "data"))
    call = caller(server)
    try:
        library = {shelf: call(f"/library/{shelf}", body={"body": body}) for shelf, body in _library(folder)}
        contents = {"games": _games(call), "library": library, "lab_run": _lab_run(call)}
        questions = []
        for name, (kept, asked) in {
            "clock": _clock_and_fork(server, call, folder),
            "club": _club(call),
            "tour": _tour(server, call),
            "campaign": _campaign(server, call, scratch),
        }.items():
            contents[name] = kept
            questions += asked
        contents["browser"] = _browser(server, call, contents["campaign"], contents["tour"])
        contents |= {"replies": [[each, facts(call(**each))] for each in questions], "time": deadlines.now()}
    finally:
        server.stop()
    assert run(["backup", str(folder / "backup.zip"), "--db", server.database, "--data", str(scratch / "data")]) == 0
    _copy_database(server.database, folder / "hexfleet.db")
    write(folder / "contents.json", json.dumps(contents))
    pack(folder / "contents.json")


def write_pending_notice(folder, scratch):
    """The service asks to be tried later, and the server stops before then."""
    mock = Mock()
    mock.answers = [(503, "3600")]
    server = RunningServer(scratch / "notices.db", data=str(scratch / "data"), webhook_hosts=[mock.url])
    try:
        game = Seats(server)
        game.put("Goths", "/webhook", {"service": "ntfy", "url": f"{mock.url}/hook"}).raise_for_status()
        game.act("Imperials", PLACE).raise_for_status()
        mock.next()
    finally:
        server.stop()
        mock.stop()
    _copy_database(server.database, folder / "notices.db")
