"""`hexfleet price` for ships and weapons, and the lab's refusal to sweep a price."""

import random

import pytest

from hexfleet import lab
from hexfleet.engine.registry import get_ruleset
from hexfleet.fleets.pricing.trials import TRIAL_SEATS, PriceSubject
from hexfleet.lab.pricing.question import make_question
from hexfleet.support.errors import InputError

SKIFF = """format = "hexfleet-starmada-ships"
version = 1
[[ships]]
name = "Skiff"
hull = 4
engines = 4
shields = 1
batteries = [{ name = "Gun", range = 9, to_hit = 4, mounts = ["AB", "AB"] }]
"""
QUICK = ("--battles", 2, "--workers", 1, "--json")


def test_a_seed_repeats_with_any_number_of_workers(cli):
    asked = ("price", "starmada", "--ship", "kestrel", "--battles", 18, "--json", "--seed")
    alone, shared = cli(*asked, 5, "--workers", 1).json, cli(*asked, 5, "--workers", 2).json
    assert alone == shared
    assert (alone["name"], alone["bots"], alone["battles"], alone["factor"]) == ("Kestrel", ["captain"] * 2, 18, None)
    assert alone["interval"][0] <= alone["points"] <= alone["interval"][1]
    assert alone["stopped_by"] == "limit"


@pytest.mark.parametrize(
    ("game", "flag", "name"), [("sfb", "--weapon", "Plasma-G"), ("starblazers", "--ship", "Lancer")]
)
def test_two_battles_are_called_a_guess(cli, game, flag, name):
    found = cli("price", game, flag, name, *QUICK).json
    assert (found["is_price"], found["crashes"], found["use"]["share_of_battles"]) == (False, 0, 1)
    assert "guess" in found["warnings"][0]
    assert "not a price" in found["summary"]


@pytest.mark.parametrize(("name", "copied"), [("hellbore", False), ("quantum", True), ("drone rack", True)])
def test_a_variants_weapon_is_priced_as_the_workshops_copy(name, copied):
    sfb = get_ruleset("sfb")
    trials = make_question(sfb, PriceSubject(kind="weapon", name=name), sfb.rules).trials
    assert (trials.name, "workshop's copy" in trials.method[-1]) == (name, copied)


@pytest.mark.long
def test_a_ship_comes_from_a_file_or_the_library(cli, tmp_path, start_server):
    (file := tmp_path / "skiff.toml").write_text(SKIFF)
    from_file = cli("price", "starmada", "--ship", file, *QUICK).json
    server = start_server()
    ship = server.api.post("/rulesets/starmada/tools/read", json={"text": SKIFF}).json()["ships"][0]["ship"]
    saved = server.api.post("/library/starmada/ships", json={"body": {"ship": ship}})
    assert saved.is_success, saved.text
    assert from_file["name"] == "Skiff"
    assert cli("price", "starmada", "--ship", "skiff", "--db", server.database, *QUICK).json == from_file


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("frontier --ship Frigate", "Choose a hex game"),
        ("starmada", "Name one thing to price"),
        ("sfb --weapon photon --ship Warden", "Name one thing to price"),
        ("sfb --ability Flash", "has no ability to price"),
        ("sfb --weapon photn", "photon"),
        ("starmada --ship Kestrle", "Kestrel"),
        ("starmada --ship missing.toml", "missing.toml"),
        ("starmada --ship Kestrel --db missing.db", "no library"),
        ("starmada --ship Kestrel --setting open", "only one kind"),
        ("starmada --ship Kestrel --battles 0", "from 2 to"),
        ("starmada --ship Kestrel --precision 90%", "precision"),
        ("starmada --ship Kestrel --bot commodore", "commodore"),
        ("starmada --ship Kestrel --workers 0", "workers"),
    ],
)
def test_bad_input_is_refused(cli, words, cause):
    reply = cli("price", *words.split(), "--json")
    assert reply.code == 2
    assert cause in reply.json["error"]


@pytest.mark.parametrize(
    ("game", "kind", "name"), [("starmada", "ship", "Vigil"), ("sfb", "ship", "Hive"), ("sfb", "weapon", "photon")]
)
def test_the_twins_of_a_pair_have_the_same_fleets_in_opposite_seats(game, kind, name):
    ruleset = get_ruleset(game)
    trials = make_question(ruleset, PriceSubject(kind=kind, name=name), ruleset.rules).trials
    south, north = (trials.battle(random.Random(3), trials.first_guess, 0.2, seat) for seat in TRIAL_SEATS)
    assert south.strengths == north.strengths

    def designs(battle, seat):
        return [stake.design for stake in ruleset.terms(battle.kit).ships_of(seat)]

    assert [designs(south, seat) for seat in TRIAL_SEATS] == [designs(north, seat) for seat in TRIAL_SEATS[::-1]]


@pytest.mark.parametrize(
    "asked",
    [
        "starmada/duel factor.flash",
        "starmada/duel equipment.cloaking_device.drat_factor",
        "starmada/duel trait.bomber.factor",
        "starmada/duel rating.orat_per_hull",
        "starmada/duel space.hull.scale",
        "starblazers/skirmish price.hull",
        "starblazers/skirmish craft.Merlin.price",
    ],
)
def test_the_lab_refuses_to_vary_a_price(cli, asked):
    scenario, key = asked.split()
    reply = cli("lab", scenario, "--sweep", f"{key}=5,6", "--json")
    assert reply.code == 2
    assert f"hexfleet price {scenario.partition('/')[0]}" in reply.json["error"]
    with pytest.raises(InputError, match="does not rebuild fleets"):
        lab.run(scenario, solve=key)


def test_the_lab_refuses_to_vary_an_inventions_price(cli):
    reply = cli("lab", "starmada/duel", "--sweep", "invented.ability.point_blank.factor=1,2")
    assert reply.code == 2
    assert "hexfleet price" in reply.err


def test_a_ship_with_a_rule_that_is_not_in_force_is_priced_with_a_warning(cli, tmp_path):
    (file := tmp_path / "skiff.toml").write_text(SKIFF.replace("to_hit = 4", 'to_hit = 4, abilities = ["Ion Lance"]'))
    assert "Ion Lance" in cli("price", "starmada", "--ship", file, *QUICK).json["warnings"][0]


def test_what_acts_in_battle_is_not_taken_for_a_price():
    starmada = get_ruleset("starmada")
    keys = ["equipment.armor_plating.level", "equipment.hyperdrive.box", "trait.fast.speed", "craft.fighter.points"]
    assert [key for key in keys if key not in starmada.rules or starmada.is_price(key)] == []
