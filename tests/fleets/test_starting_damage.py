"""A ship that starts a battle damaged."""

import pytest

import hexfleet
from hexfleet import InputError
from hexfleet.authoring import check_boxes
from hexfleet.editing import drafts
from hexfleet.fleets.damage import in_percent
from tests.fleets.battles import conceded, damaged, draft_with

FILE = """ruleset = "starmada"
[[sides]]
seat = "Blue"
[[sides.ships]]
design = "Vigil"
name = "Steadfast"
damage = {%s}
[[sides]]
seat = "Red"
ships = [{ design = "Maul" }]
"""


def test_a_starmada_ship_starts_with_its_boxes_crossed_off():
    # The Aerie has hull 12, engines 4, shields 3, seven mounts, two plain Fighter Bays and a Heavy Fighter Bay.
    lost = {"hull": 3, "engines": 1, "shields": 2, "crew": 5, "mount b2": 1, "Heavy Fighter Bay": 1, "Sunbursts": 2}
    game = damaged("starmada/carriers", lost | {"flights of fighters": 1})
    world = game.engine.state.world
    ship = world.ships["A1"]
    assert (ship.hull, ship.engines, set(ship.shields), ship.crew) == (9, 3, {1}, 7)
    assert ship.mounts == (1, 1, 1, 1, 1, 0, 1)
    assert ship.working["sunbursts"] == 1 and "heavy_fighter_bay" not in ship.working
    kinds = [flight.kind for flight in world.flights.values() if flight.id.startswith("A1")]
    assert [ship.aboard[kind] + kinds.count(kind) for kind in ("fighter", "heavy")] == [1, 0]
    assert hexfleet.ship_outcomes(conceded(game))[0].damage_before == 3 / 12


@pytest.mark.parametrize(
    ("scenario", "lost", "line"),
    [
        ("starmada/duel", {"Hull": 4}, "Steadfast (Concord) starts damaged. It has lost: hull (4 of 10)."),
        ("starmada/duel", {"mount b2": 1}, "Steadfast (Concord) starts damaged. It has lost: Pulse Cannon ABD."),
        ("sfb/duel", {"shield 1": 7}, "Resolute (Blue) starts damaged. It has lost: shield 1 (7 of 30)."),
        ("starblazers/carriers", {"hangar": 1}, "Refuge (EDF) starts damaged. It has lost: hangar."),
    ],
)
def test_the_new_game_page_and_the_log_say_what_a_ship_starts_without(server, scenario, lost, line):
    assert server.api.post("/preview", json={"scenario": draft_with(scenario, lost)}).json()["damage"] == [line]
    lines = [each.text for each in conceded(damaged(scenario, lost)).log()]
    assert lines[0] == line and sum("starts damaged" in each for each in lines) == 1


def test_the_builder_tells_a_damaged_star_blazers_system_from_a_lost_one(server):
    review = server.api.post("/builder/review", json={"draft": draft_with("starblazers/carriers", {})}).json()
    notes = {box["name"]: box.get("note") for box in review["figures"]["boxes"]["Haven"]}
    assert notes["turret 1 damaged"] == "At half effect until it is repaired"
    assert (notes["main radar"], notes["main radar damaged"]) == (None, "Out until it is repaired")


def test_the_command_rounds_no_damage_away_and_no_survivor_to_a_wreck():
    assert list(map(in_percent, (0, 0.002, 0.125, 0.998, 1))) == ["0%", "1%", "13%", "99%", "100%"]


def test_starmada_breaks_a_tie_only_on_the_hull_lost_in_this_battle():
    game = damaged("starmada/duel", {"hull": 9})
    terms, world = game.setting.kit.terms, game.engine.state.world
    assert terms.verdict(world.ships, world.points).winner == ""
    world.ships["B1"].hull -= 1
    assert terms.verdict(world.ships, world.points).winner == "Concord"
    assert terms.sentences()[-1].startswith("The damage that a ship starts with scores nothing")


def test_an_sfb_ship_starts_with_all_that_follows_from_its_losses():
    lost = {"left warp": 4, "battery": 2, "shuttle": 3, "photon #2": 1, "shield 1": 30, "shield 6": 5, "sensor": 3}
    game = damaged("sfb/duel", lost | {"crew units": 2})
    unit = game.engine.state.world.units["Resolute"]
    assert (unit.boxes["left-warp"], unit.shields, unit.crew) == (11, [0, 25, 21, 20, 21, 20], 40)
    assert [mount.lost is not None for mount in unit.mounts[:4]] == [False, True, False, False]
    # One battery box holds one point, in sixtieths, and one shuttle box one shuttle.
    assert (unit.secret.battery, unit.craft) == (60, ["Shuttle"])
    # A Warden has 82 boxes, three tracks of 6 and 12 weapons. Shields and crew are not among them.
    assert hexfleet.ship_outcomes(conceded(game))[0].damage_before == pytest.approx(13 / 112, abs=1e-4)


def test_sfb_scores_only_the_harm_that_is_done_in_this_battle():
    game = damaged("sfb/duel", {"left warp": 15, "right warp": 13})
    victory, world = game.setting.kit.victory, game.engine.state.world
    unit = world.units["Resolute"]
    assert unit.crippled and victory.scores(world) == {"Blue": 0, "Red": 0}
    # 10% of 128 for any new hit, and no 50% for a ship that came crippled.
    unit.damage += 1
    assert victory.scores(world) == {"Blue": 0, "Red": 13}


def test_sfb_fighters_that_were_lost_before_the_battle_score_nothing():
    def scores(damage):
        game = damaged("sfb/squadron", damage, ship=1)
        return game.setting.kit.victory.scores(world := game.engine.state.world), world.units["Skyhook"].craft

    assert scores({"shuttle": 5}) == (scores({})[0], ["Kestrel"])
    assert scores({"Kestrel craft": 3})[1] == ["Kestrel", "Shuttle", "Shuttle"]


def test_a_star_blazers_ship_does_not_roll_again_for_the_damage_that_it_brings():
    # The Haven has hull 210 and PRF 14, and starts at speed 6.
    game = damaged("starblazers/carriers", {"hull": 105, "PRF": 10, "turret 2": 1, "squadron 1": 4})
    world = game.engine.state.world
    ship = world.ships["A1"]
    assert (ship.damage, ship.speed, world.squadrons["A1-1"].size, world.squadrons["A1-2"].size) == (105, 4, 2, 6)
    assert ship.broken("turret", "1") and not ship.broken("turret", "0")
    game.bots = dict.fromkeys(game.seats, "captain")
    while game.turn < 2:
        game.play_bot()
    told = [logged.event for entry in game.entries for logged in entry.events]
    assert not [event for event in told if event["type"] in ("critical", "ship-morale") and event["unit"] == "A1"]


@pytest.mark.parametrize(
    "scenario",
    ["starmada/carriers", "starblazers/carriers", "starblazers/submarine-hunt", "sfb/cloak", "sfb/siege-duel"],
)
def test_every_box_can_be_lost(scenario):
    check_boxes(scenario)


def test_a_file_names_its_boxes_in_any_case_and_spacing(tmp_path):
    (file := tmp_path / "hurt.toml").write_text(FILE % 'Hull = "4", Mount-A1 = 1, engines = 0')
    assert hexfleet.new_game(file).setting.scenario.setup["sides"][0]["ships"][0]["damage"] == {
        "hull": 4,
        "mount a1": 1,
    }


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ("hull = 10", "line 6: Steadfast cannot have lost 10 of 'hull': its design has 10, and must keep 1."),
        ("engines = 6", "Steadfast cannot have lost 6 of 'engines': its design has 5."),
        ("mount_a5 = 1", "Steadfast cannot start with that damage. Unknown box 'mount_a5'."),
        ("hull = 1, HULL = 2", "gives 'hull' twice"),
        ("hull = -1", "hull"),
    ],
)
def test_damage_that_the_design_cannot_have_is_refused_by_its_box(cli, tmp_path, damage, words):
    (file := tmp_path / "hurt.toml").write_text(FILE % damage)
    ran = cli("play", file)
    assert ran.code == 2 and words in ran.err


@pytest.mark.parametrize(
    ("scenario", "damage", "words"),
    [
        ("sfb/duel", {"sensor": 6}, "6 of 'sensor': its design has 6, and must keep 1"),
        ("sfb/duel", {"photon #5": 1}, "Unknown box 'photon #5'"),
        ("starblazers/carriers", {"squadron 1": 7}, "7 of 'squadron 1': its design has 6"),
        ("starblazers/carriers", {"launcher 1": 1}, "Unknown box 'launcher 1'"),
    ],
)
def test_the_builder_shows_such_damage_at_its_ship(scenario, damage, words):
    draft = draft_with(scenario, damage)
    (problem,) = drafts.review(draft).problems
    assert words in problem.text and problem.at
    with pytest.raises(InputError, match=words):
        drafts.read_draft(draft)


def test_damage_is_checked_again_under_the_rules_of_the_game():
    scenario = drafts.read_draft(draft_with("starblazers/carriers", {"squadron 1": 5}))
    with pytest.raises(InputError, match="5 of 'squadron 1': its design has 4"):
        hexfleet.new_game(scenario, rules={"flight.squadron": 4})


def test_the_builder_stops_looking_for_bad_damage_once_it_has_enough_to_show():
    draft = draft_with("starblazers/skirmish", {"warp core": 1})
    draft["sides"][0]["ships"] = draft["sides"][0]["ships"][:1] * 200
    problems = drafts.ruleset_of(draft).builder().inspect(draft, drafts.rules_of(draft)).problems
    assert sum("warp core" in problem.text for problem in problems) == 50
