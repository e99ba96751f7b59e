"""The campaign: the captain's strength, the scenarios' balance, and its speed on small and large maps."""

import statistics
import tempfile
import time
from pathlib import Path

import hexfleet
from benchmarks.figures import Figure, benchmark
from benchmarks.games import outcomes, percent, scenarios_of, start, step
from benchmarks.peers import beside_catanatron
from benchmarks.server import serving, store_game, timed
from hexfleet.authoring import pack, read_draft

QUICK = {"battles.method": "quick"}
# Seeds below this were used for tuning.
SEED = 100_000
TRIAL = {"games": 1, "scenario": "border-war"}
NAVIES = ("Meridian Concord", "Tarn Dominion")
EMPIRES = 6


def play(scenario, bots, seed):
    engine, players = start(scenario, bots, seed, QUICK)
    engine.play_out(players)
    return engine.state


@benchmark(trial={"games": 1})
def speed(games=20, seed=SEED):
    """Border War between captains by quick combat, beside catanatron."""
    name = "campaign/border-war"
    yield beside_catanatron(name, lambda each: play(name, ["captain"], each), games, at_most=30, first_seed=seed)


@benchmark(long=True, trial=TRIAL)
def strength(games=100, scenario="all", seed=SEED):
    """The captain's wins against random bots. It takes each seat in turn."""
    for each in scenarios_of("campaign", scenario):
        wins = 0
        for number in range(games):
            ours = each.seats[number % len(each.seats)]
            bots = ["captain" if seat == ours else "random" for seat in each.seats]
            wins += play(each, bots, seed + number).result.winners == (ours,)
        yield Figure(f"{each.id}, against random", 100 * wins / games, "%", at_least=95)


@benchmark(long=True, trial=TRIAL)
def balance(games=100, scenario="all", seed=SEED):
    """How many games between captains are decided before the limit, and each side's share of Border War."""
    for each in scenarios_of("campaign", scenario):
        states = [play(each, ["captain"], seed + number) for number in range(games)]
        decided = percent(states, lambda result: result.ending != "turn-limit")
        yield Figure(f"{each.id}, decided before the limit", decided, "%", at_least=70, note=outcomes(states))
        for seat in each.seats if each.id == "campaign/border-war" else ():
            won = percent(states, lambda result, seat=seat: result.winners == (seat,))
            yield Figure(f"{each.id}, won by {seat}", won, "%", at_least=35, at_most=65)


def six_empires(systems, relation):
    """Six like sectors in a ring, each five systems deep. An empire starts with three fifths of its own, so that
    colonies and fleets grow with the map."""
    columns, kinds = systems // 5, ("barren", "adaptable", "garden", "adaptable", "barren")
    width, stars, lanes = columns // EMPIRES, {}, []
    for x in range(columns):
        for y, kind in enumerate(kinds):
            stars[x, y] = {"name": f"Star {x}-{y}", "x": 100 * x, "y": 100 * y, "kind": kind}
            stars[x, y] |= {"owner": f"Empire {x // width}"} if 0 < y < 4 else {}
            lanes += [{"between": (f"Star {x}-{y}", f"Star {x}-{y - 1}"), "kind": "major"}] * bool(y)
            lanes += [{"between": (f"Star {x}-{y}", f"Star {(x + 1) % columns}-{y}")}] * (y in (0, 4))
    empires = []
    for n in range(EMPIRES):
        home = stars[n * width + width // 2, 2]
        home["kind"] = "homeworld"
        forces = [{"design": "Shipyard", "count": width}, {"design": "Convoy", "count": 2}]
        empires.append(
            {"seat": f"Empire {n}", "home": home["name"], "navy": NAVIES[n % 2], "forces": forces}
            | {"fleet_points": 80 * width}
        )
    return read_draft(
        {"ruleset": "campaign", "title": "Six empires", "battle_system": "starmada", "relation": relation}
        | {"systems": list(stars.values()), "lanes": lanes, "empires": empires}
        | {"rules": QUICK | {"turn_limit": 200, "victory.output_share": 0}}
    )


def first_turns(scenario, turns, seed):
    """The processor seconds of a turn with its captains' thinking, and the bytes of the state, each on average."""
    engine, captains = start(scenario, ["captain"], seed)
    state, spent, sizes = engine.state, 0.0, []
    while not state.result and (turn := state.turn) <= turns:
        began = time.process_time()
        while not state.result and state.turn == turn:
            step(engine, captains)
        spent += time.process_time() - began
        sizes.append(len(pack(state)))
    return spent / len(sizes), statistics.mean(sizes)


@benchmark(long=True, trial={"games": 1, "turns": 1, "sizes": (30, 60)})
def growth(games=3, turns=15, sizes=(30, 120, 300), seed=SEED):
    """A turn's time and the state with six captains at war, against the size of the map."""
    scenarios = [six_empires(size, "war") for size in sizes]
    runs = [[first_turns(each, turns, seed + number) for each in scenarios] for number in range(games)]
    means = [[statistics.mean(run[place][n] for run in runs) for n in (0, 1)] for place in range(len(sizes))]
    (seconds, state), *larger = means
    for size, (took, held) in zip(sizes[1:], larger, strict=True):
        what, most = f"{size} systems against {sizes[0]}", size / sizes[0]
        note = f"{1000 * took:.0f} ms against {1000 * seconds:.0f} ms"
        yield Figure(f"A turn's time, {what}", took / seconds, "times", at_most=most, note=note)
        note = f"{held / 1000:.0f} kB against {state / 1000:.0f} kB"
        yield Figure(f"The state, {what}", held / state, "times", at_most=most, note=note)


@benchmark(long=True)
def opening(turn=100, systems=30, seed=SEED):
    """The requests with which a browser opens a campaign of six empires, at turn 100 and at turn 1."""
    from hexfleet.server.storage.database import open_database
    from hexfleet.server.storage.store import GameStore

    game, openings = hexfleet.new_game(six_empires(systems, "neutral"), seed=seed), []
    with tempfile.TemporaryDirectory() as folder:
        database = str(Path(folder) / "hexfleet.db")
        engine = open_database(database)
        for wanted in (1, turn):
            while game.turn < wanted:
                # The captains are kept at peace, so that all six last and grow as large as they can.
                orders = game.suggest(seat := game.waiting[0])
                orders.relations = {}
                game.act(seat, orders)
            game_id, tokens = store_game(GameStore(engine), game)
            paths = ("/summary", "", "/board", "/rules", "/log?grouped=true")
            openings.append([("GET", f"/games/{game_id}{path}", tokens[game.seats[0]], None) for path in paths])
        engine.dispose()
        with serving(database, "workers") as (port, _):
            took = [[sum(timed(port, each)) for each in openings] for _ in range(31)]
    early, late = map(statistics.median, zip(*took, strict=True))
    note = f"{late:.1f} ms against {early:.1f} ms"
    yield Figure(f"Opening turn {turn} against turn 1", late / early, "times", at_most=1.25, note=note)
