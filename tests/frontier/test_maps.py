"""Maps and scenarios that users write."""

import pytest

import hexfleet

MAP = """
name = "Tiny"
lines = [["Hôme", "Middle"], ["middle", "AWAY"]]

[[systems]]
name = "Hôme"
faction = "Soviets"
size = "Large"
x = 0
y = 0
capital = true
fortress = true

[[systems]]
name = "Middle"
size = "small"
x = 1
y = 0.5

[[systems]]
name = "Away"
faction = "aquarians"
size = "medium"
x = 2
y = 0
capital = true
fortress = true
"""
SCENARIO = """
ruleset = "frontier"
map = "tiny.toml"
seats = [{ name = "Red", factions = ["soviets"] }, { name = "Teal", factions = ["aquarians"] }]
"""


@pytest.fixture
def start(tmp_path):
    def start(starmap=MAP, scenario=SCENARIO, encoding="utf-8"):
        (tmp_path / "tiny.toml").write_text(starmap, encoding)
        (tmp_path / "duel.toml").write_text(scenario, encoding)
        return hexfleet.new_game(tmp_path / "duel.toml", seed=1)

    return start


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_users_map_is_played_and_its_record_needs_no_other_file(start, tmp_path, encoding):
    game = start(encoding=encoding)
    assert {faction: account.paying for faction, account in game.view().accounts.items()} == {
        "soviets": ["Hôme"],
        "aquarians": ["Away"],
    }
    game.bots = {"Red": "captain", "Teal": "random"}
    game.play_bots()
    game.save(tmp_path / "game.json")
    (tmp_path / "tiny.toml").unlink()
    assert hexfleet.verify(tmp_path / "game.json").replayed


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            '"AWAY"',
            '"Awya"',
            "line 3: The jump line from Middle to Awya dangles. Unknown system 'Awya'. Did you mean 'Away'",
        ),
        (', ["middle", "AWAY"]', "", "No chain of jump lines connects Away"),
        ('"AWAY"', '"Middle"', "line 3: A jump line leads from Middle to itself"),
        ('name = "Middle"', 'name = "away"', "line 21: Two systems are named"),
        ("x = 2", "x = 0", "same place"),
        ('"small"', '"smal"', "line 16: Unknown value 'smal'. Did you mean 'small'"),
        ("y = 0.5", "y = 0.5\ncapitol = true", "line 19: Unknown key 'capitol'. Did you mean 'capital'"),
        ("y = 0.5", "y = 0.5\nfortress = true", "needs a faction"),
        ("y = 0.5", "y = 0.5\nfaction = 'goths'", "Goths need exactly one Capital"),
        ("y = 0.5", "", "line 14: 'y' is missing from systems no. 2"),
        ("x = 1", "x = 'left'", "line 17: 'x' of systems no. 2 .Middle. must be a number"),
        ("x = 1", "x = nan", "line 17"),
    ],
)
def test_a_fault_in_a_map_is_named(start, old, new, words):
    with pytest.raises(hexfleet.InputError, match=f"tiny.toml.*{words}"):
        start(MAP.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"aquarians"', '"goths"', "the map gives them no system"),
        ('"aquarians"', '"soviets"', "more than one seat"),
        ('"Teal"', '"red"', "Two sides are called red"),
        ('"tiny.toml"', '"five-relms"', "Did you mean 'five-realms'"),
        ('ruleset = "frontier"', "", "names its game"),
        ("map =", "rules.start.soviets = '2 katushas, kruiser'\nmap =", "start.soviets: Unknown unit 'kruiser'"),
    ],
)
def test_a_fault_in_a_scenario_is_named(start, old, new, words):
    with pytest.raises(hexfleet.InputError, match=words):
        start(scenario=SCENARIO.replace(old, new))


def test_a_map_with_more_systems_than_ships_brings_frigates():
    rules = {"start.everyone": "flagship", "start.goths": ""}
    forces = hexfleet.new_game("frontier/five-player", seed=1, rules=rules).view().world.forces
    assert sum(force.get("goths.frigate", 0) for force in forces.values()) == 6
