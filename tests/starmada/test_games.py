"""Whole games: the conformance suite, scenario files, custom battles and the captain."""

import random
import re
from pathlib import Path

import pytest

import hexfleet
from hexfleet.engine.dice import SeededDice
from hexfleet.fleets import hexes
from hexfleet.formats import toml_writer
from hexfleet.rulesets.starmada.bots.captain import captain
from hexfleet.rulesets.starmada.plugin import STARMADA
from hexfleet.support.json_data import to_json_data
from hexfleet.testing import conformance
from tests.starmada import building
from tests.starmada.building import battery
from tests.starmada.staging import Battle, ship

PLAYOUTS = [
    ("duel", ["captain"], 1, {}),
    ("skirmish", ["captain", "random"], 5, {}),
    ("carriers", ["captain"], 3, {"battle.turns": 7}),
    ("carriers", ["random"], 4, {"battle.turns": 4}),
    ("raid", ["captain"], 0, {}),
    ("raid", ["random", "captain"], 6, {"cloak.hidden_movement": False, "battle.turns": 6}),
    ("custom", ["captain", "random"], 7, {"cloak.hidden_movement": True}),
]


ALONGSIDE = """
ruleset = "starmada"
title = "Alongside"
rules = { "battle.turns" = 3 }
[[sides]]
seat = "Us"
ships = [{ design = "Boarder", at = "0505" }, { design = "Anvil", at = "0514" }]
[[sides]]
seat = "Them"
ships = [{ design = "Hulk", at = "0504" }]
[[designs]]
name = "Boarder"
hull = 8
equipment = [{ name = "Marines", count = 4 }]
[[designs]]
name = "Hulk"
hull = 12
equipment = ["Cargo Bay"]
"""


def test_conformance(tmp_path):
    conformance.check_definitions(STARMADA)
    games = [
        conformance.check_playout(f"starmada/{name}", bots, seed, rules, probes=8)
        for name, bots, seed, rules in PLAYOUTS
    ]
    assert {game.setting.scenario.id for game in games} == set(STARMADA.scenarios)
    assert {game.result.ending for game in games} == {"annihilation", "withdrawal", "time"}
    # Boardings and sensor locks are rare, so a battle is made for them.
    (tmp_path / "alongside.toml").write_text(ALONGSIDE, "utf-8")
    games.append(hexfleet.new_game(tmp_path / "alongside.toml", seed=0, bots={"Us": "captain", "Them": "captain"}))
    games[-1].play_bots()
    # Only an invented ability has a lasting effect.
    effects = [{"does": "lasting", "ailment": "burning", "trigger": "hit"}, {"does": "ammunition", "shots": 3}]
    rules = {"invented.ability.napalm": {"name": "Napalm", "effects": effects}}
    in_force = STARMADA.rules.override(rules)
    trial = STARMADA.workshop().trial(in_force.all_inventions[0], in_force)
    (tmp_path / "trial.toml").write_text(toml_writer.dumps(trial), "utf-8")
    games.append(conformance.check_playout(tmp_path / "trial.toml", ["captain"], 1, rules, probes=4))
    conformance.check_events_occur(STARMADA, games)


SCENARIO = """
ruleset = "Starmada"
title = "Ambush"
[map]
columns = 20
rows = 16
asteroids = ["1008"]
[[sides]]
seat = "Us"
ships = [{ design = "vigil" }, { design = "Vigil" }]
[[sides]]
seat = "Them"
ships = [{ design = "Mine", at = "0505", facing = 2 }]
[[designs]]
name = "Mine"
hull = 3
equipment = ["ecm"]
"""


def test_the_scenario_in_the_docs(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "scenario-files.md").read_text("utf-8")
    (tmp_path / "ambush.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1], "utf-8")
    kit = hexfleet.new_game(tmp_path / "ambush.toml").setting.kit
    assert (kit.rules["battle.turns"], kit.records["A1"].points, kit.name("B1")) == (8, 120, "Black Star")


def test_a_scenario_file(tmp_path):
    path = tmp_path / "ambush.toml"
    path.write_text(SCENARIO, "utf-16")
    game = hexfleet.new_game(path, seed=1, bots={"Us": "captain", "Them": "captain"})
    assert [record.name for record in game.setting.kit.records.values()] == ["Vigil", "Vigil 2", "Mine"]
    game.play_bots()
    assert game.result.winners == ("Us",)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"vigil"', '"vigel"', "line 10: Unknown design 'vigel'. Did you mean 'Vigil'"),
        ('"0505"', '"1008"', "'1008' is not an open hex"),
        ('["1008"]', '["2508"]', "line 7: '2508' is not a hex from 0101 to 2016"),
        ('"Them"', '"us"', "Two sides are called us"),
        ('["ecm"]', '["Mass Driver"]', "Mine is not a legal design. A Mass Driver needs"),
    ],
)
def test_a_bad_scenario_file(tmp_path, old, new, message):
    path = tmp_path / "ambush.toml"
    path.write_text(SCENARIO.replace(old, new), "utf-8")
    with pytest.raises(hexfleet.InputError, match=message):
        hexfleet.new_game(path)


def test_a_custom_battle_freezes_its_designs(server):
    design = to_json_data(building.ship("9, 4+", name="Mine"))
    item = server.api.post("/library/starmada/ships", json={"body": {"ship": design}}).json()

    def create(count):
        fleets = {"blue": {"ships": [{"ship": design, "count": count, "source": item["id"]}]}}
        return server.api.post("/games", json={"scenario": "starmada/custom", "extras": {"fleets": fleets}})

    assert "from 1 to 60 ships" in create(61).json()["detail"]
    game = create(60).json()["id"]
    server.api.put(
        f"/library/starmada/ships/{item['id']}", json={"revision": 1, "body": {"ship": design | {"hull": 3}}}
    )
    ships = [
        each for each in server.api.get(f"/games/{game}").json()["view"]["ships"].values() if each["seat"] == "Blue"
    ]
    assert (len({tuple(each["at"]) for each in ships}), {each["hull"] for each in ships}) == (60, {10})


def advice(battle, seat="Blue"):
    return captain(battle.kit, random.Random(1))(battle.engine.decision(seat), lambda: battle.engine.view(seat))


def play(battle):
    battle.engine.act("Blue", advice(battle))
    battle.act("Red", "orders")


@pytest.mark.parametrize(
    ("arcs", "abilities", "ranges"), [("CE", "", (1, 4)), ("AB", "Inverted Range Modifiers", (9, 12))]
)
def test_the_captain_manoeuvres_for_its_arcs_and_best_range(arcs, abilities, ranges):
    battle = Battle(ship(battery(f"12, 4+, {abilities}", arcs), engines=8), ship(engines=0, at="1008"))
    play(battle)
    assert battle.step == "fire" and ranges[0] <= hexes.distance(battle.blue.at, battle.red.at) <= ranges[1]


def test_the_captain_concentrates_fire_but_does_not_waste_it():
    for hull, targets in ((10, 1), (1, 2)):
        battle = Battle(ship(battery("9, 3+, 1/1/2", "AB " * 6)), [ship(hull=hull), ship(hull=hull, at="1009")])
        battle.until("fire")
        assert len({shot.at for shot in advice(battle).shots}) == targets


def test_the_captain_flies_its_fighters_into_a_blind_arc():
    battle = Battle(ship(equipment="Fighter Bay"), ship(battery("9, 4+", "ABCD")))
    battle.until("flight")
    assert (advice(battle).target, advice(battle).to) == ("B1", "1009")


def test_the_captain_closes_under_cloak_and_drops_it_to_fire():
    battle = Battle(ship("6, 4+", equipment="Cloaking Device", at="1025"), ship(engines=0), dice=SeededDice(3))
    cloaked = []
    while battle.step != "fire":
        cloaked.append(advice(battle).plots[0].cloak)
        play(battle)
    assert cloaked[0] and not cloaked[-1]


def test_the_captain_escapes_only_when_beaten():
    battle = Battle(ship("9, 4+", equipment="Hyperdrive"), ship("9, 4+"))
    assert not advice(battle).plots[0].jump
    battle.blue.hull = 1
    assert advice(battle).plots[0].jump
