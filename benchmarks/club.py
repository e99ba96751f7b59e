"""A club's lists with many games beside the same with few, on each kind of database."""

import http.client
import itertools
import secrets
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from unittest.mock import patch

from benchmarks.figures import Figure, benchmark

SCENARIO = "frontier/first-contact"
LEAGUE_PLAYERS = 8
SLICES = 4
DAY = 24 * 3600


class Club:
    """A real server, whose games are those of round robins of eight. Every third league is still being played.

    The rows of each game are copies of those of one real game, running or finished, without its log.
    """

    def __init__(self, database, folder, players, games):
        from hexfleet.server.http.listening import Server
        from hexfleet.server.storage.club import devices
        from hexfleet.server.storage.club import players as club_players

        self.server = Server("127.0.0.1", 0, str(database), data=str(folder))
        self.service, self.token = self.server.service, secrets.token_hex(24)
        with self.service.store.transaction() as db:
            self.players = [club_players.add(db, f"Player {number}") for number in range(players)]
            devices.add(db, self.players[0].id, self.token, "A benchmark")
        self.league = self._fill(games)
        self.thread = threading.Thread(target=self.server.serve_forever, daemon=True)
        self.thread.start()
        self.connection = http.client.HTTPConnection("127.0.0.1", self.server.socket.getsockname()[1], timeout=120)

    def _patterns(self, frozen):
        """By whether it is over, a real game's row and its listing. Then its result."""
        from sqlalchemy import select

        from hexfleet.server.contests.director import Director
        from hexfleet.server.contests.transactions import ContestWriter
        from hexfleet.server.storage import schema
        from hexfleet.server.storage.contests import results
        from hexfleet.server.storage.contests.tables import Chair

        with ContestWriter(self.service).writing() as work:
            seated = list(zip(frozen.terms.seats, self.players, strict=False))
            chairs = [Chair(seat, player.id, access=player.seat()) for seat, player in seated]
            game_id = work.start_game(frozen.terms, frozen.setting, chairs, owner=None, league=None)
        patterns = {}
        for over in (False, True):
            if over:
                self.service.change(game_id, lambda stored: stored.game.concede(frozen.terms.seats[1]))
            with self.service.database.connect() as db:
                rows = (db.execute(select(table)).mappings().one() for table in (schema.games, schema.listings))
                patterns[over], result = list(map(dict, rows)), results.next_uncounted(db)
        Director(self.service).catch_up()
        return patterns, result

    def _fill(self, games):
        import msgspec
        from sqlalchemy import insert, text

        from hexfleet.server.contests import pairing
        from hexfleet.server.contests.posting import ContestChoice, freeze
        from hexfleet.server.storage import schema
        from hexfleet.server.storage.contests import leagues, ratings
        from hexfleet.server.storage.contests.leagues import Entrant, Fixture, League, LeaguePlan, LeagueRound

        frozen, now, made = freeze(None, ContestChoice(scenario=SCENARIO)), time.time(), []
        patterns, result = self._patterns(frozen)
        dealt, rounds = itertools.cycle(self.players), pairing.round_robin_rounds(LEAGUE_PLAYERS)
        plan = LeaguePlan(
            name="A league",
            format="round-robin",
            rounds=rounds,
            swap_sides=True,
            round_seconds=DAY,
            most_players=LEAGUE_PLAYERS,
        )
        tables = (schema.games, schema.listings, schema.player_seats, schema.results, schema.player_results)
        with self.service.store.transaction() as db:
            while games > 0:
                ids, rows = [next(dealt).id for _ in range(LEAGUE_PLAYERS)], {table: [] for table in tables}
                league = League(id=secrets.token_hex(8), organiser=ids[0], plan=plan, terms=frozen.terms)
                league.entrants, length = list(map(Entrant, ids)), min(rounds, -(-games // LEAGUE_PLAYERS))
                league.state = "finished" if len(made) % 3 and length == rounds else "playing"
                for number in range(length):
                    over = league.state == "finished" or number < length - 1
                    pairs = [each for pair in pairing.round_robin(ids, number).pairs for each in (pair, pair[::-1])]
                    fixtures = [Fixture(pair, game=secrets.token_hex(8)) for pair in pairs[:games]]
                    league.rounds.append(LeagueRound(games=fixtures, bye=None, deadline=now + DAY))
                    for fixture in fixtures:
                        games, ended = games - 1, int(now) - games if over else None
                        rows[schema.games].append(patterns[over][0] | {"id": fixture.game})
                        rows[schema.listings].append(patterns[over][1] | {"game": fixture.game})
                        for side, player in zip(result.sides, fixture.players, strict=True):
                            seat, side.player = {"game": fixture.game, "seat": side.seat, "ended": ended}, player
                            rows[schema.player_seats].append(seat | {"player": player})
                            rows[schema.player_results] += [
                                {"result": fixture.game, "player": player, "at": ended}
                            ] * over
                        if over:
                            fixture.points, fixture.ending, result.id = (1, 0), "played", fixture.game
                            rows[schema.results].append({"id": fixture.game, "body": msgspec.json.encode(result)})
                for table in filter(rows.get, tables):
                    db.execute(insert(table), rows[table])
                leagues.add(db, league, frozen.header, frozen.briefing, now - len(made))
                for place, player in enumerate(ids):
                    ratings.write(
                        db, ratings.Rating(frozen.terms.ruleset, player, 20 + place + len(made) / 100, 3, 7, 0, 7)
                    )
                made.append(league.id)
            if db.dialect.name == "postgresql":
                # As its own background work soon would.
                db.execute(text("ANALYZE"))
        return made[0]

    def ask(self, path):
        headers = {"X-Player-Token": self.token}
        self.connection.request("GET", f"/api/v1{path.format(league=self.league)}", None, headers)
        reply = self.connection.getresponse()
        body = reply.read()
        assert reply.status == 200, body

    def close(self):
        self.connection.close()
        self.server.stop()
        self.thread.join(30)


def processor_seconds(cluster):
    """Of this process, which holds the server, and of PostgreSQL's."""
    import psutil

    if cluster is None:
        return time.process_time()
    parent = psutil.Process(int((cluster.folder / "data" / "postmaster.pid").read_text().split()[0]))
    # Those that have ended are counted with their parent.
    spent = sum(parent.cpu_times()[:4])
    for child in parent.children():
        with suppress(psutil.NoSuchProcess):
            spent += sum(child.cpu_times()[:2])
    return time.process_time() + spent


def milliseconds(clubs, path, requests, cluster):
    """For one request to each club. They take turns, so that a busy machine slows both alike."""
    spent = [0.0] * len(clubs)
    for club in clubs:
        club.ask(path)
    for _ in range(SLICES):
        for number, club in enumerate(clubs):
            began = processor_seconds(cluster)
            for _ in range(requests):
                club.ask(path)
            spent[number] += processor_seconds(cluster) - began
    return [1000 * each / (SLICES * requests) for each in spent]


@benchmark(long=True, trial={"databases": ("sqlite",), "players": 8, "games": 16, "few": 9, "requests": 1})
def lists(databases=("sqlite", "postgresql"), players=500, games=10_000, few=100, requests=200):
    """A player's games, a league's standings and the ratings, with many games beside few."""
    paths = {
        "My games": "/me/games",
        "A league's standings": "/leagues/{league}",
        "A game's ratings": f"/ratings/{SCENARIO.partition('/')[0]}",
        "My results": "/me/results",
    }
    for kind in databases:
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            # No bot plays here, and a worker that was left waiting would keep this process from ending.
            stack.enter_context(patch("hexfleet.server.jobs.queues.FOREGROUND.warm"))
            places, cluster = [folder / "few.db", folder / "many.db"], None
            if kind == "postgresql":
                from tests.server.postgres import Cluster

                stack.callback((cluster := Cluster()).remove)
                places = [cluster.new_database() for _ in places]
            clubs = []
            for place, size in zip(places, (few, games), strict=True):
                clubs.append(Club(place, folder / "data", players, size))
                stack.callback(clubs[-1].close)
            for what, path in paths.items():
                small, large = milliseconds(clubs, path, -(-requests // SLICES), cluster)
                note = f"{large:.1f} ms with {games:,} games, and {small:.1f} ms with {few:,}"
                yield Figure(f"{what}, on {kind}", large / small, "times", at_most=2, note=note)
