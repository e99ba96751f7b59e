"""Encounters that go to the battle system: which ships go in, and what comes back."""

import pytest

import hexfleet
from hexfleet.authoring import convert
from hexfleet.engine.sub_games import SubGameResult
from hexfleet.fleets.survivors import ship_outcomes
from hexfleet.games.archive import export_record, open_record
from hexfleet.games.game import fought_by_captains, sub_game_setting
from hexfleet.games.record import write_record
from hexfleet.games.verify import verify_record
from hexfleet.rulesets.campaign.model.events import Fought
from hexfleet.rulesets.campaign.tools.incidents import incidents
from hexfleet.support.json_data import to_json_data
from hexfleet.testing.conformance import check_playout

NAVIES = {"starmada": ("Meridian Concord", "Tarn Dominion")}
HEAD = """format = "hexfleet-scenario"
version = 1
ruleset = "campaign"
title = "Flashpoint"
battle_system = "{system}"
{top}
systems = [
  {{ name = "West", x = 60, y = 300, kind = "homeworld" }},
  {{ name = "Gap", x = 500, y = 300, terrain = "asteroids" }},
  {{ name = "East", x = 940, y = 300, kind = "homeworld" }},
  {{ name = "Far", x = 940, y = 60, kind = "homeworld" }},
]
lanes = [{{ between = ["West", "Gap"] }}, {{ between = ["Gap", "East"] }}, {{ between = ["East", "Far"] }}]
"""


def flashpoint(folder, red=("Vigil",), blue=("Maul",), green=(), *, system="starmada", navies=None, top=""):
    """A scenario file in which these ships of Red, Blue and Green all start at Gap."""
    text, navies = HEAD.format(system=system, top=top), navies or NAVIES[system]
    for seat, home, navy, ships in zip(
        ("Red", "Blue", "Green"), ("West", "East", "Far"), (*navies, navies[0]), (red, blue, green), strict=True
    ):
        forces = ", ".join(f'{{ design = "{design}", at = "Gap" }}' for design in ships)
        text += f'[[empires]]\nseat = "{seat}"\nhome = "{home}"\nnavy = "{navy}"\ntech = 5\nforces = [{forces}]\n'
    (path := folder / "flashpoint.toml").write_text(text)
    return path


def in_battle(path, method="board", stances=None, seed=1, names=None):
    game = hexfleet.new_game(path, seed=seed)
    if "Judge" in game.waiting:
        game.act("Judge", {"type": "moderate"})
    for seat in game.waiting:
        game.act(seat, {"type": "orders", "standing": {"ask_above": 0}, "names": (names or {}).get(seat, {})})
    engage(game, method, stances)
    return game


def engage(game, method="board", stances=None):
    for seat in game.waiting:
        choice = {"stance": (stances or {}).get(seat, "fight"), "method": method}
        game.act(seat, {"type": "engage", "choices": {"Gap": choice}})


def units(game):
    return game.engine.state.world.units


def fielded(game):
    scenario = game.engine.sub_game_scenario(game.sub_games[0].key)
    return {side["seat"]: side["ships"] for side in scenario.setup["sides"]}


def end(game, winner, **fates):
    """Give the open battle a result. `fates` has a list for each seat, and any other ship is active."""
    blank = {"damage_before": 0, "damage_after": 0, "damage": {}, "lost": "", "damage_dealt": 0, "kills": 0}
    outcome = [
        {"seat": seat, "name": ship["name"], "design": ship["design"], "fate": fate, **blank}
        for seat, ships in fielded(game).items()
        for ship, fate in zip(ships, [*fates.get(seat, ()), *["active"] * len(ships)], strict=False)
    ]
    game.take_result(SubGameResult(game.sub_games[0].key, [winner] * bool(winner), outcome=outcome, in_person=True))


def places(game):
    return {unit.id: unit.at for unit in units(game).values()}


def fought(game):
    return [line for line in game.log("Red") if line.event["type"] == "fought"]


@pytest.mark.parametrize("scenario", ["border-war", "neutral-zone", "long-voyage"])
def test_each_battle_system_sends_ships_back_with_their_exact_boxes(tmp_path, scenario):
    shipped = hexfleet.new_game(f"campaign/{scenario}").setting.kit
    empires = shipped.setup.empires[:2]
    ships = [
        [min((k for k in shipped.classes[e.seat].values() if k.armed and k.figures.jumps), key=lambda k: k.price).name]
        * 2
        for e in empires
    ]
    path = flashpoint(tmp_path, *ships, system=shipped.setup.battle_system, navies=[e.navy for e in empires])
    game = in_battle(path, "bots")
    (battle,) = game.sub_games
    played = fought_by_captains(game.engine, battle.key, game.dice[-1])
    game.take_result(played.as_result(battle.key))
    left = {s.name: (s.damage, s.kills) for s in ship_outcomes(played) if s.fate in ("active", "escaped")}
    assert {unit.name: (unit.damage, unit.kills) for unit in units(game).values()} == left
    assert any(ship.damage for ship in ship_outcomes(played))
    assert (fought(game)[0].event["method"], game.turn) == ("bots", 2)
    assert verify_record(game.record()).replayed


def test_the_board_has_the_ships_as_they_are_and_the_system_s_terrain(tmp_path):
    same = {"Red": {"A1": "Hope"}, "Blue": {"B1": "Hope"}}
    path = flashpoint(tmp_path, ("Vigil", "Convoy"))
    game = in_battle(path, names=same)
    hull = game.setting.kit.hulls["Red"]["Vigil"]
    units(game)["A1"].damage, units(game)["A1"].unsupplied = (damage := {hull.boxes[0].name: 1}), 1
    (red,), (blue,) = (fielded(game)[seat] for seat in ("Red", "Blue"))
    setup = game.engine.sub_game_scenario(game.sub_games[0].key).setup
    assert ({red["name"], blue["name"]}, red["damage"]) == ({"Hope", "Hope 2"}, damage)
    assert setup["encounter"]["short_of_expendables"] == [red["name"]]
    assert "asteroids" in str(setup) and "Longbow" not in str(setup)


def test_a_battle_is_fought_under_the_campaign_s_values_for_the_battle_system(tmp_path):
    game = in_battle(flashpoint(tmp_path, top='battle_rules = { "damage.empty_hits_hull" = true }'))
    assert sub_game_setting(game.engine, game.sub_games[0].key).rules["damage.empty_hits_hull"] is True


def test_surprise_and_range_follow_the_readiness_of_both_sides(tmp_path):
    path, seen = flashpoint(tmp_path), set()
    readiness = [-2, -1, -1, 0, 0, 0, 0, 1, 1, 2]
    for seed in range(12):
        game = in_battle(path, seed=seed)
        (meeting,) = game.view("Red").meetings
        first, second = (readiness[face - 1] for _, face in game.entries[-1].dice[:2])
        caught = "" if abs(first - second) < 2 else (meeting.attackers if first < second else meeting.defenders)[0]
        wanted = "short" if caught else "long" if min(first, second) >= 0 else "medium"
        assert (meeting.surprised, meeting.range) == (caught, wanted)
        seen.add(wanted)
    assert len(seen) == 3


def test_the_loser_withdraws_with_its_convoy_and_loses_what_cannot_leave(tmp_path):
    game = in_battle(flashpoint(tmp_path, ("Vigil", "Vigil", "Vigil"), ("Maul", "Maul", "Convoy", "Depot")))
    end(game, "Red", Red=["active", "escaped"], Blue=["captured"])
    assert places(game) == {"A1": "Gap", "A2": "West", "A3": "Gap", "B2": "East", "B3": "East"}
    event = fought(game)[0].event
    assert (event["holder"], event["method"], sorted(event["wrecks"]["Blue"])) == ("Red", "board", ["Depot", "Maul"])


def test_in_a_draw_the_defender_holds(tmp_path):
    game = in_battle(flashpoint(tmp_path))
    (meeting,) = game.view("Red").meetings
    end(game, "")
    assert fought(game)[0].event["holder"] == meeting.defenders[0]


def test_a_side_that_is_running_leaves_even_if_it_wins(tmp_path):
    game = in_battle(flashpoint(tmp_path), stances={"Blue": "withdraw"})
    battle = sub_game_setting(game.engine, game.sub_games[0].key, None).scenario
    assert battle.title == "The pursuit at Gap, turn 1" and "Blue is withdrawing" in battle.summary
    end(game, "Blue", Red=["destroyed"])
    assert places(game) == {"B1": "East"}
    assert "Blue won the fight, but had chosen to withdraw." in fought(game)[0].text


def test_a_reserve_stays_and_fights_the_next_battle(tmp_path):
    game = in_battle(flashpoint(tmp_path, blue=["Pike"] * 14))
    first, count = game.sub_games[0].key, len(fielded(game)["Blue"])
    assert count == 1 + game.setting.kit.classes["Blue"]["Pike"].figures.command_rating < 14
    end(game, "Red", Blue=["destroyed"] * count)
    assert (game.turn, set(game.waiting), len(units(game))) == (1, {"Red", "Blue"}, 15 - count)
    assert "task force of Blue is out of the fight, but its reserve is still there" in fought(game)[0].text
    engage(game)
    assert game.sub_games[0].key != first


def test_a_commander_is_told_beforehand_who_will_wait_in_reserve(tmp_path):
    game = hexfleet.new_game(flashpoint(tmp_path, blue=["Pike"] * 14), seed=1)
    for seat in game.waiting:
        game.act(seat, {"type": "orders", "standing": {"ask_above": 0}})
    kit, odds = game.setting.kit, game.setting.ruleset.queries()["odds"]
    red, blue = (
        odds(kit, game.view(seat), {"units": list(game.view(seat).units), "system": "Gap"}) for seat in ("Red", "Blue")
    )
    engage(game)
    on_the_board = {ship["name"] for ship in fielded(game)["Blue"]}
    waiting = [unit.id for unit in units(game).values() if unit.seat == "Blue" and unit.name not in on_the_board]
    assert waiting and (blue["reserve"], red["enemy_reserve"], red["reserve"]) == (waiting, len(waiting), [])


def test_the_sides_keep_the_order_of_their_seats_whoever_attacks(tmp_path):
    game = in_battle(flashpoint(tmp_path, blue=["Maul"] * 3))
    assert (game.engine.state.world.meetings[0].attackers, list(fielded(game))) == (["Blue"], ["Red", "Blue"])
    end(game, "Blue", Red=["destroyed"], Blue=["active", "destroyed"])
    assert list(units(game)) == ["B1", "B3"]
    # Neither commander missed a battle that it fought itself.
    logged = list(enumerate(convert(line.event, Fought, "event") for line in fought(game)))
    assert not [*incidents("Red", logged), *incidents("Blue", logged)]


def test_allies_share_a_side_and_may_watch_as_the_moderator_may(tmp_path):
    top = 'moderator = "Judge"\ntreaties = [{ between = ["Red", "Green"], relation = "alliance" }]'
    game = in_battle(flashpoint(tmp_path, ("Vigil", "Vigil"), green=("Kestrel",), top=top))
    (battle,) = game.sub_games
    assert (set(battle.seats), battle.watchers) == ({"Red", "Blue"}, ("Green", "Judge"))
    designs = [ship["design"] for ship in fielded(game)["Red"]]
    end(game, "Red", Red=["destroyed" if design == "Kestrel" else "active" for design in designs])
    assert places(game) == {"A1": "Gap", "A2": "Gap", "B1": "East"}


def test_an_outcome_of_other_ships_is_refused(tmp_path):
    game = in_battle(flashpoint(tmp_path))
    with pytest.raises(hexfleet.IllegalActionError, match="not of the ships that fought at Gap"):
        game.take_result(SubGameResult(game.sub_games[0].key, outcome=[]))
    assert len(game.sub_games) == 1


def test_a_battle_that_cannot_be_fought_is_settled_by_quick_combat(tmp_path):
    game = in_battle(flashpoint(tmp_path))
    game.take_result(SubGameResult(game.sub_games[0].key, problem="It has no room."))
    assert "settled by quick combat" in fought(game)[0].text
    assert fought(game)[0].text.endswith("It could not be fought on the board. It has no room.")


def test_a_third_empire_is_told_nothing_and_every_seat_s_export_plays_on(tmp_path):
    game = in_battle(flashpoint(tmp_path))
    hidden = ["Maul", units(game)["B1"].name, game.sub_games[0].key]
    for seat in ("Green", None):
        told = str([to_json_data(game.view(seat)), game.log(seat)])
        assert not [word for word in hidden if word in told]
        assert hidden[2].encode() not in write_record(export_record(game, seat))
    for seat in ("Green", "Red"):
        copy = open_record(export_record(game, seat), "export")
        copy.play_bots()
        assert copy.waiting


def test_the_command_counts_the_battles_and_the_game_conforms(tmp_path, cli):
    path = flashpoint(tmp_path)
    path.write_text(path.read_text() + '[rules]\nturn_limit = 1\nbattles.method = "bots"\n')
    assert any(entry.sub_game for entry in check_playout(path, ["random"], 2).entries)
    played = cli("play", path, "--bots", "random", "--seed", 2, "--json").json
    assert played["battles"] == {"quick": 0, "bots": 1, "board": 0}
