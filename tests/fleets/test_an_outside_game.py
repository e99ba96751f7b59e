"""A game in a package of its own gets fleets, fates and survivors from the fleets layer."""

import pytest

from hexfleet import lab
from hexfleet.authoring import check_boxes, check_survivors
from tests.fleets.jousts import Jousts


@pytest.fixture(autouse=True)
def installed(install_ruleset):
    install_ruleset(Jousts())


def test_it_passes_the_checks():
    check_boxes("jousts/tilt")
    assert [ship.damage for ship in check_survivors("jousts/tilt", seed=1)] == [{"hull": 2}] * 2


def test_its_damage_adds_up_from_one_battle_to_the_next(cli, tmp_path):
    cli("play", "jousts/tilt", "--out", tmp_path / "first.json")
    ships = cli("play", "jousts/tilt", "--survivors", tmp_path / "first.json", "--json").json["ships"]
    assert [(s["name"], s["damage_before"], s["damage_after"], s["damage_dealt"]) for s in ships] == [
        ("Aries", 0.2222, 0.4444, 2),
        ("Taurus", 0.2222, 0.4444, 2),
    ]


def test_the_lab_can_give_it_another_fleet_and_counts_its_losses():
    outcomes = []
    fleets = {"North": "3 Tug", "South": "Tug"}
    lab.run("jousts/tilt", games=1, workers=1, fleets=fleets, each=lambda values, outcome: outcomes.append(outcome))
    # Three rams of 2 sink the one Tug, whose own ram sinks nothing.
    assert outcomes[0].losses == {"South": {"Tug": 1}}


def test_its_ship_files_are_checked_by_the_ship_command(cli, tmp_path):
    (tmp_path / "ships.toml").write_text('ruleset = "jousts"\n[[ships]]\nname = "Barge"\nhull = 12\n')
    (ship,) = cli("ship", tmp_path / "ships.toml", "--json").json["ships"]
    assert (ship["name"], ship["points"]) == ("Barge", 12)
