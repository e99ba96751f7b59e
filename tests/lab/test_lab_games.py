"""The lab on the four real games: the same games as `play`, their losses, and other fleets."""

from collections import Counter
from pathlib import Path

import pytest

import hexfleet
from hexfleet import lab
from hexfleet.engine.registry import get_ruleset
from hexfleet.games.setting import Setting
from hexfleet.lab.api import matchup_with_fleets
from hexfleet.lab.plan.assumptions import stand_ins
from hexfleet.lab.plan.matchups import matchup
from hexfleet.lab.running.runner import Runner
from hexfleet.rulesets.starblazers.play.damage import remove, shoot_down

SCENARIOS = ["frontier/first-contact", "starmada/duel", "sfb/duel", "starblazers/skirmish"]
TESTS = Path(__file__).parents[1]


def test_workers_play_the_games_that_play_does():
    matchups = [matchup(scenario, bots="captain,random") for scenario in SCENARIOS]
    with Runner(workers=2) as runner:
        outcomes = list(runner.play(matchups, 2, seed=1))
    assert len(outcomes) == 8
    assert {outcome.matchup for outcome in outcomes if outcome.losses} == {0, 1, 2, 3}
    for outcome in outcomes:
        game = hexfleet.new_game(SCENARIOS[outcome.matchup], seed=outcome.seed, bots=outcome.bots)
        game.play_bots()
        found = (game.result.winners, game.result.ending, game.turn, len(game.entries) - 1)
        assert (outcome.winners, outcome.ending, outcome.turns, outcome.actions) == found
        assert {(seat, unit): n for seat, lost in outcome.losses.items() for unit, n in lost.items()} == toll(game)


def toll(game):
    ruleset, lost = game.setting.ruleset, Counter()
    events = [ruleset.read_event(logged.event) for entry in game.entries for logged in entry.events]
    for seat, unit, count in ruleset.losses(game.setting.kit, game.engine.state.world, events):
        lost[seat, unit] += count
    return +lost


def logged(game, kind):
    return [each.event for entry in game.entries for each in entry.events if each.event["type"] == kind]


def finished(scenario, bot="captain", seed=1):
    game = hexfleet.new_game(scenario, seed=seed)
    game.bots = dict.fromkeys(game.seats, bot)
    game.play_bots()
    return game


@pytest.mark.parametrize("name", ["conquest", "rare-events"])
def test_frontier_losses_are_what_was_fielded_less_what_is_left(name):
    game = hexfleet.load(TESTS / "frontier" / "records" / f"{name}.json")
    kit, world = game.setting.kit, game.engine.state.world
    gained = [*game.setting.ruleset.start(kit)[0].forces.values(), *(each["pieces"] for each in logged(game, "built"))]
    gained += [{f"{each['faction']}.fort": 1} for each in logged(game, "fort-placed")]
    expected, found = Counter(), Counter()
    for sign, forces in ((1, gained), (-1, world.forces.values())):
        for key, count in (pair for force in forces for pair in force.items()):
            expected[kit.pieces[key].unit.replace("_", " ").title()] += sign * count
    for (_, unit), count in toll(game).items():
        found[unit] += count
    assert found == +expected
    assert found.total() > 10


def test_frontier_losses_go_to_the_seat_that_lost_its_capital():
    game = hexfleet.load(TESTS / "frontier" / "records" / "conquest.json")
    [beaten] = set(game.seats) - set(game.result.winners)
    assert toll(game)[beaten, "Capital"] >= 1


def test_starmada_losses_agree_with_the_log():
    game = finished("starmada/carriers")
    lost, records = toll(game), game.setting.kit.records
    sunk = [records[each["ship"]] for each in logged(game, "ship-out") if each["fate"] != "escaped"]
    flights = Counter(each["flight"][0] for each in logged(game, "flight-gone") if each["fate"] == "destroyed")
    assert Counter({key: n for key, n in lost.items() if "Flight" not in key[1]}) == Counter(
        (record.seat, record.design.name) for record in sunk
    )
    for letter, seat in zip("AB", game.seats, strict=True):
        assert sum(n for (owner, unit), n in lost.items() if owner == seat and "Flight" in unit) == flights[letter]
    assert sunk and flights


def test_star_blazers_losses_agree_with_the_log():
    game = finished("starblazers/carriers")
    lost, kit = toll(game), game.setting.kit
    sunk = [kit.records[each["unit"]] for each in logged(game, "gone") if each["fate"] in ("destroyed", "captured")]
    craft = {unit.type for unit in kit.units.values()}
    ships = Counter({key: n for key, n in lost.items() if key[1] not in craft})
    assert ships == Counter((record.seat, record.design.name) for record in sunk) != Counter()
    assert 0 < lost.total() - ships.total() <= len(kit.units) * kit.rules["flight.squadron"]


@pytest.mark.parametrize(("name", "lost"), [("destruction", 2), ("capture", 1), ("disengagement", 0)])
def test_a_destroyed_or_captured_ship_is_lost_and_one_that_leaves_is_not(name, lost):
    game = hexfleet.load(TESTS / "sfb" / "records" / f"{name}.json")
    found = toll(game)
    assert found.total() == lost
    # Two ships blow up in the first record, and one of their seats still has the most points.
    spared = {"A"} if name == "destruction" else set(game.result.winners)
    assert not {seat for seat, _ in found} & spared


def test_cruel_voltage_keeps_the_losses_of_earlier_rounds():
    game = finished("sfb/cruel-voltage-short", "random")
    lost, pool = toll(game), game.engine.state.world.annexes["voltage"].pool
    sunk = {berth.purchase.design for berth in pool.values() if berth.state == "lost"}
    assert {unit for seat, unit in lost if seat != game.seats[2]} >= sunk != set()


@pytest.mark.parametrize(
    ("scenario", "design"), [("starmada/duel", "Maul"), ("sfb/duel", "Jackal"), ("starblazers/skirmish", "Sovereign")]
)
def test_a_typed_fleet_replaces_a_seats_ships(scenario, design):
    first = matchup(scenario).seats[0]
    played = matchup_with_fleets(scenario, "random", None, {first.upper(): f"6 {design.lower()}"}, 999)
    sides = {side["seat"]: side["ships"] for side in played.header.scenario.setup["sides"]}
    assert len(sides[first]) == 6
    assert len({ship["design"] for ship in sides[first]}) == 1
    with pytest.raises(hexfleet.InputError, match=f"Did you mean '{design}'"):
        lab.run(scenario, fleets={first: f"{design}x"})


@pytest.mark.parametrize(
    ("scenario", "file", "design"),
    [
        ("starmada/duel", "fleets/2-tarn-dominion.toml", "Maul"),
        ("sfb/duel", "ships/jackal.toml", "Jackal"),
        ("starblazers/skirmish", "fleets/3-cometine.toml", "Comet"),
    ],
)
def test_a_fleet_comes_from_a_file(scenario, file, design):
    path = get_ruleset(scenario.partition("/")[0]).folder / "data" / file
    before = matchup(scenario)
    played = matchup_with_fleets(scenario, "random", None, {before.seats[0]: str(path)}, 3)
    old, new = (each.header.scenario.setup for each in (before, played))
    assert new["sides"][0]["ships"] != old["sides"][0]["ships"]
    assert design.lower() in str(new["designs"]).lower()
    with Runner(workers=1) as runner:
        assert [game.ending for game in runner.play([played], 1, seed=1)] == ["cut-off"]


def test_a_scenario_rests_only_on_the_stand_ins_of_its_own_variants():
    duel, siege = (
        {rule.key.partition(".")[0] for rule in stand_ins(matchup(s))} for s in ("sfb/duel", "sfb/siege-duel")
    )
    assert "pods" in siege - duel
    assert "voltage" not in siege | duel


def test_a_frontier_fleet_is_one_seats_alone():
    def ships(played, faction):
        return Setting(played.header).kit.starting_ships[faction]

    before, after = (
        matchup(SCENARIOS[0]),
        matchup_with_fleets(SCENARIOS[0], "random", None, {"Goths": "flagship, 5 frigates"}, 9),
    )
    assert ships(after, "goths") == {"goths.flagship": 1, "goths.frigate": 5}
    assert ships(after, "imperials") == ships(before, "imperials")


def test_another_starmada_fleet_keeps_the_couriers_of_a_convoy():
    from hexfleet.engine.registry import get_ruleset

    ruleset = get_ruleset("starmada")
    raid = ruleset.scenarios["starmada/raid"]
    ships = ruleset.with_fleet(raid, ruleset.rules_for(raid), "Concord", "6 Vigil", "").setup["sides"][0]["ships"]
    assert [(ship.get("courier", False), ship.get("points")) for ship in ships] == [(True, 120)] * 2 + [
        (False, None)
    ] * 4


@pytest.mark.parametrize(("fate", "rest_lost"), [("fled", False), ("delivered", False), ("destroyed", True)])
def test_craft_that_were_shot_down_stay_lost_when_their_carrier_gets_away(fate, rest_lost):
    game = hexfleet.new_game("starblazers/carriers", seed=1)
    ruleset, kit, world = game.setting.ruleset, game.setting.kit, game.engine.state.world
    carrier = next(ship for ship in world.ships.values() if world.aboard(ship.id))
    aboard = sum(squadron.size for squadron in world.aboard(carrier.id))
    shoot_down(world.aboard(carrier.id)[0], 2)
    remove(game.engine.table, carrier, fate, "goes")
    lost = sum(count for _, _, count in ruleset.losses(kit, world, []))
    assert lost == (aboard + 1 if rest_lost else 2)


@pytest.mark.parametrize(
    ("scenario", "turns"),
    [("starmada/duel", "battle.turns"), ("sfb/duel", "game.turn_limit"), ("starblazers/skirmish", "battle.turns")],
)
def test_a_head_start_is_swept_like_a_rule(scenario, turns, tmp_path):
    first, second = hexfleet.new_game(scenario).seats
    sweep = {f"Head Start.{first.upper()}": [0, 9000], f"head_start.{second}": [5000]}
    asked = {
        "games": 2,
        "seed": 1,
        "rules": {turns: 1},
        "sweep": sweep,
        "workers": 1,
        "journal": tmp_path / "run.jsonl",
    }
    for results in (lab.run(scenario, **asked), lab.run(scenario, **asked)):
        assert [point.values[f"head_start.{first}"] for point in results.results] == [0, 9000]
        assert [point.wins_by_seat[first] for point in results.results] == [0, 2]
    with pytest.raises(hexfleet.InputError, match=f"head_start.{first} must be a whole number from 0"):
        lab.run(scenario, sweep={f"head_start.{first}": [-1]})
