"""The battle generator. Nothing here depends on how a bot plays."""

import hashlib
import os
import subprocess
import sys

import pytest
from msgspec.structs import replace

import hexfleet
from hexfleet.editing import drafts
from hexfleet.fleets import hexes
from hexfleet.fleets.missions.catalogue import FittedStrengths, MissionCatalogue, catalogue_of
from hexfleet.fleets.missions.draws import Draws
from hexfleet.fleets.missions.generator import draw_battle, generate_battle, size_limits
from hexfleet.fleets.missions.strength import fair_odds
from hexfleet.support.errors import InputError

GAMES = ("starmada", "sfb", "starblazers")
KINDS = ("fleet-action", "ambush", "raid", "convoy", "last-stand", "pursuit", "flagships", "first-blood")
each_game = pytest.mark.parametrize("game", GAMES)


def generated(game, kind):
    """The plan, and what the game itself makes of the scenario: its terms, and its sides by role."""
    catalogue = catalogue_of(game)
    plan, scenario = generate_battle(game, catalogue.settings.sizes["large"], 3, kind)
    setting, builder = hexfleet.new_game(scenario, seed=1).setting, catalogue.ruleset.builder()
    draft = drafts.to_draft(scenario, {})
    assert drafts.review(draft).problems == []
    sides = {side.role: placed for side, placed in zip(plan.sides, builder.sides(draft), strict=True)}
    return catalogue.ruleset.terms(setting.kit), sides


@each_game
@pytest.mark.parametrize("kind", KINDS)
def test_each_mission_is_playable_and_has_its_own_terms(game, kind):
    terms, sides = generated(game, kind)
    attacker, defender = sides["attacker"], sides["defender"]
    assert not terms.encounter
    assert (terms.goal > 0) == (kind == "first-blood")
    assert [len(names) for _, names in terms.vital_ships()] == [1, 1] * (kind == "flagships")
    charges = [ship for ship in defender.ships if ship.design in ("Depot", "Freighter")]
    assert {ship.design for ship in charges} == {"raid": {"Depot"}, "convoy": {"Freighter"}}.get(kind, set())
    at_stake = [s.name for s in terms.stakes.values() if s.worth + getattr(s, "prize", 0) > s.price]
    assert at_stake == [ship.name for ship in (defender.ships[:1] if kind == "pursuit" else charges)]
    assert bool(defender.ships[0].damage) == (kind == "pursuit")
    # The two sides face each other, unless the defender is caught side-on or is running.
    assert (defender.ships[0].facing - attacker.ships[0].facing) % 6 == {"ambush": 4, "pursuit": 0}.get(kind, 3)
    if kind == "last-stand":
        assert terms.head_starts[defender.seat] > 0 == terms.head_starts[attacker.seat]

    def range_to_enemy(ship):
        return hexes.distance(hexes.from_label(ship.at), hexes.from_label(attacker.ships[0].at))

    assert all(range_to_enemy(ship) > range_to_enemy(defender.ships[0]) for ship in charges)


@each_game
def test_every_size_between_the_limits_gets_fleets_of_that_size(game):
    catalogue = catalogue_of(game)
    least, most = size_limits(catalogue)
    for seed, points in enumerate([least, least + 25, 2 * least, *catalogue.settings.sizes.values(), most]):
        plan = draw_battle(catalogue, points, seed, None)
        totals = [sum(catalogue.hulls[ship.design].points for ship in side.ships) for side in plan.sides]
        assert 0.85 * points <= sum(totals) / 2 <= 1.15 * points
        names = [ship.name for side in plan.sides for ship in side.ships]
        assert len(set(names)) == len(names) and plan.sides[0].seat != plan.sides[1].seat


def test_seeds_differ_and_naming_a_seeds_own_mission_changes_nothing():
    catalogue = catalogue_of("starmada")
    plans = [draw_battle(catalogue, 700, seed, None) for seed in range(14)]
    assert len({plan.kind for plan in plans}) >= 5
    assert len({plan.terrain for plan in plans}) == 3
    assert draw_battle(catalogue, 700, 5, plans[5].kind) == plans[5]


def test_fleets_are_matched_by_strength_and_not_by_points():
    catalogue = MissionCatalogue("starmada")
    catalogue.strengths = FittedStrengths(designs={h.name: round(1.3 * h.points) for h in catalogue.navies["Covenant"]})
    catalogue.navies = {navy: catalogue.navies[navy] for navy in ("Concord", "Covenant")}
    plan = draw_battle(catalogue, 1000, 1, "fleet-action")
    points = {side.seat: sum(catalogue.hulls[ship.design].points for ship in side.ships) for side in plan.sides}
    assert points["Concord"] / points["Covenant"] == pytest.approx(1.3, rel=0.04)

    catalogue.settings = replace(catalogue.settings, sizes={"small": 100, "medium": 200, "large": 400})
    roles = {"raid": {"attacker": {"Concord": 1.5}, "defender": {"Covenant": 2.0}}}
    catalogue.strengths = FittedStrengths(
        odds={"raid": [1.0, 2.0, 4.0]}, roles=roles, rivals={"Concord": {"Covenant": 2.0}}
    )
    odds = [fair_odds(catalogue, "raid", points, "Concord", "Covenant") for points in (50, 150, 300, 900)]
    assert odds == [1.5, 2.25, 4.5, 6.0]


def test_draws_are_plain_sha_256():
    expected = [int(hashlib.sha256(f"battle 7 {n}".encode()).hexdigest()[:16], 16) % 1000 for n in range(3)]
    draws = Draws("battle", 7)
    assert [draws.below(1000) for _ in range(3)] == expected


def test_another_process_writes_the_same_file_and_it_plays(cli, tmp_path):
    here, there = tmp_path / "here.toml", tmp_path / "there.toml"
    words = ["generate", "starmada", "--points", "350", "--seed", "11", "--mission", "pursuit", "--out"]
    made = cli(*words, here, "--json").json
    program = [sys.executable, "-c", "from hexfleet.cli.main import main; main()", *words, there]
    subprocess.run(program, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "99"})
    assert here.read_bytes() == there.read_bytes()
    played = cli("play", here, "--bots", "random", "--seed", 1, "--json").json
    assert [ship["name"] for ship in played["ships"]] == [s["name"] for side in made["sides"] for s in side["ships"]]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["starmada", "--points", 10], "the cheapest warship"),
        (["sfb", "--points", -5], "the cheapest warship"),
        (["starblazers", "--points", 10**9], "has at most 24 warships"),
        (["sfb", "--points", 70, "--mission", "flagships"], "no fair duel of flagships at 70 points"),
        (["starmada", "--mission", "convoi"], "convoy"),
        (["frontier"], "Choose a hex game"),
        (["starmada", "--seed", 2**70], "seed"),
    ],
)
def test_what_cannot_be_made_is_refused_with_the_reason(cli, tmp_path, words, reason):
    refused = cli("generate", *words, "--out", tmp_path / "battle.toml")
    assert refused.code == 2 and reason in refused.err
    assert not list(tmp_path.iterdir())
    with pytest.raises(InputError, match="whole number"):
        generate_battle("starmada", "big", 1)


def test_only_an_unedited_generated_file_is_replaced(cli, tmp_path):
    file = tmp_path / "battle.toml"

    def generate(seed, *more):
        return cli("generate", "starblazers", "--points", 300, "--seed", seed, "--out", file, *more)

    assert generate(1).code == generate(2).code == 0 and "seed 2" in file.read_text()
    file.write_text(edited := file.read_text().replace("seed 2", "my notes"))
    assert "has been edited" in generate(3).err and file.read_text() == edited
    file.write_text("my notes")
    assert "did not write" in generate(3).err
    assert generate(3, "--force").code == 0 and "seed 3" in file.read_text()
