"""Scenarios as drafts: the one file, the problems in plain words, the library, and naming one in a request."""

import random
import tomllib

import pytest

import hexfleet
from hexfleet.editing import drafts
from hexfleet.engine import registry
from hexfleet.formats.conversion import convert
from hexfleet.formats.documents import Document
from hexfleet.formats.toml_writer import dumps
from hexfleet.support.errors import InputError

FIRSTS = ["frontier/first-contact", "starmada/raid", "sfb/outpost", "starblazers/fortress", "sfb/cruel-voltage-short"]
SHIPPED = [s.id for s in registry.scenarios() if s.ruleset in {name.split("/")[0] for name in FIRSTS}]


def problems(draft):
    return [problem.text for problem in drafts.review(draft).problems]


def ship(draft, side=0, number=0):
    return draft.get("sides", draft.get("side"))[side]["ships"][number]


def sfb_design(name, **changes):
    designs = drafts.from_shipped("sfb/duel")["ship"]
    return designs[0] | {"name": name} | changes


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_scenario_is_the_same_after_export(name):
    original = registry.shipped_scenario(name)
    text = dumps(drafts.ready_to_save(drafts.from_shipped(name)))
    again = registry.read_scenario(Document(text, "export"), "export")
    game = registry.get_ruleset(again.ruleset)
    assert (again.title, again.seats, again.rules) == (original.title, original.seats, original.rules)
    kind = type(game.kit(original, game.rules_for(original)).setup)
    assert convert(again.setup, kind, "") == convert(original.setup, kind, "")


def test_one_file_carries_ships_and_house_rules_to_play_and_to_the_lab(server, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    draft = drafts.from_shipped("starmada/duel") | {"house_rules": {"name": "Quick", "rules": {"Battle.Turns": "2"}}}
    draft["designs"].append({"name": "Skiff “é”", "hull": 2, "engines": 3})
    draft["sides"][0]["ships"].append({"design": "Skiff “é”"})
    text = server.api.post("/builder/export", json={"draft": draft}).text
    written = tomllib.loads(text)
    assert (written["format"], written["version"]) == ("hexfleet-scenario", 1)
    assert written["house_rules"] == {"name": "Quick", "rules": {"battle.turns": 2}}
    (path := tmp_path / "mine.toml").write_text(text.replace("\n", "\r\n"), "utf-16", newline="")

    assert cli("play", path, "--seed", 1, "--json").json["turns"] == 2
    assert cli("lab", path, "--games", 2, "--workers", 1, "--seed", 1, "--json").json["results"][0]["games"] == 2
    game = hexfleet.new_game(path)
    assert game.setting.rules.rule("battle.turns").provenance == "house-rule"
    assert "Skiff “é”" in game.setting.scenario.setup["designs"]
    assert hexfleet.new_game(path, rules={"battle.turns": 5}).setting.rules["battle.turns"] == 5


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("starmada/raid", lambda d: ship(d).update(at="3616"), "Plenty is inside a planet at 3616. Move one of them."),
        ("starmada/raid", lambda d: ship(d).update(name="Beacon"), "Two ships are called Beacon."),
        ("starmada/raid", lambda d: d["map"].update(rows=16), "An asteroid field is off the map, at 2117."),
        ("starmada/raid", lambda d: d["sides"][1].update(seat=" concord"), "Two sides are called  concord."),
        ("starmada/raid", lambda d: d.update(title=" "), "The scenario needs a title."),
        ("starmada/duel", lambda d: d["sides"][0].update(ships=[], seat="Us"), "The side Us has no ships."),
        (
            "starmada/duel",
            lambda d: (d["sides"][0].update(head_start=50), d["rules"].update({"battle.winning_points": 50})),
            "The head start of Concord is the winning score already. Lower it, or raise the score.",
        ),
        (
            "starmada/duel",
            lambda d: d["map"].update(asteroids=[f"12{row:02}" for row in range(1, 19)]),
            "Terrain shuts Concord off from every enemy. Open a way.",
        ),
        (
            "sfb/outpost",
            lambda d: d.update(terrain={"suns": ["1215"]}),
            "Farwatch is inside a sun at 1215. Move one of them.",
        ),
        (
            "sfb/outpost",
            lambda d: d["rules"].update({"game.turn_limit": 0}),
            "“Turn limit” must be a whole number from 1 to 200, not '0'.",
        ),
        (
            "starblazers/hollow-world",
            lambda d: ship(d).update(deliver=5),
            "Last Hope scores for reaching the zone, so place one.",
        ),
        (
            "sfb/cruel-voltage-short",
            lambda d: d["rules"].update({"map.columns": 20, "voltage.monster.column": 21, "voltage.monster.row": 5}),
            "The Monster is off the map, at 2105.",
        ),
        ("starblazers/fortress", lambda d: ship(d, 1, 1).update(speed=1), "North Battery cannot start faster than 0."),
        (
            "frontier/first-contact",
            lambda d: d["map"]["systems"][0].pop("capital"),
            "The Imperials need exactly one Capital, and have 0.",
        ),
        (
            "frontier/first-contact",
            lambda d: d["seats"][1].update(factions=["soviets"]),
            "The Soviets have no home on the map.",
        ),
    ],
)
def test_a_fault_is_told_in_plain_words_and_cannot_be_saved(name, change, words):
    draft = drafts.from_shipped(name)
    change(draft)
    assert problems(draft) == [words]
    with pytest.raises(InputError, match=words[:12]):
        drafts.ready_to_save(draft)


@pytest.mark.parametrize(
    ("text", "words"),
    [("", "is empty"), ('format = "hexfleet-frontier-map"', "This is a 'hexfleet-frontier-map' file")],
)
def test_a_file_that_is_no_scenario_is_called_what_it_is(text, words):
    with pytest.raises(InputError, match=words):
        drafts.from_file(Document(text, "mine.toml"), "mine")


def test_an_oversize_fleet_and_an_illegal_design_are_refused():
    draft = drafts.from_shipped("starmada/duel")
    draft["sides"][0] = {"seat": "Us", "ships": [{"design": "Hulk"}] * 61}
    draft["designs"].append({"name": "Hulk", "hull": 1, "engines": 30, "shields": 5})
    first, second = problems(draft)
    assert first == "The side Us has 61 ships, over the limit of 60."
    assert second.startswith("The Hulk class is not a legal design.")


@pytest.mark.parametrize("name", FIRSTS)
def test_a_garbled_draft_is_refused_or_plays_and_never_crashes(name, rounds=25):
    rng, junk = random.Random(name), [None, "", "x", -1, 10**30, 1.5, True, [], {}, [[]], [{}], {"at": 1}]

    def garbled(data):
        if isinstance(data, dict | list) and data and rng.random() < 0.8:
            key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
            data = data.copy()
            data[key] = garbled(data[key])
            return data
        return rng.choice(junk)

    start, refused = drafts.from_shipped(name), 0
    for _ in range(rounds):
        key = rng.choice(list(start))
        try:
            drafts.read_draft(drafts.ready_to_save(start | {key: garbled(start[key])}))
        except InputError:
            refused += 1
    assert 0 < refused < rounds


def test_a_saved_scenario_is_listed_and_played_under_a_saved_set_and_options(server):
    api, shelf = server.api, "/library/frontier/scenario"
    own = {"name": "Own", "rules": {"income.small": 2, "income.medium": 3, "income.large": 4}}
    body = drafts.from_shipped("frontier/first-contact") | {"title": "Mine", "house_rules": own}
    item = api.post(shelf, json={"body": body}).json()
    chosen = {"name": "Set", "rules": {"income.medium": 5, "income.large": 6}}
    set_id = api.post("/library/frontier/house-rules", json={"body": chosen}).json()["id"]
    name = f"frontier/saved/{item['id']}"
    card = api.get(f"/scenarios/{name}").json()
    assert (card["title"], card["seats"], card["house_rules"]) == ("Mine", ["Imperials", "Goths"], "Own")
    assert card in api.get("/scenarios").json()

    game = api.post("/games", json={"scenario": name, "house_rules_id": set_id, "rules": {"income.large": 7}}).json()
    assert api.delete(f"{shelf}/{item['id']}").is_success
    assert server.service.store.setting(game["id"]).rules.table("income") == {"small": 2, "medium": 5, "large": 7}
    assert "the highest income wins after 30 turns" in " ".join(api.get(f"/games/{game['id']}/victory").json())
    assert api.post("/games", json={"scenario": name}).status_code == 404
    assert "is for 'frontier', not 'sfb'" in api.post("/library/sfb/scenario", json={"body": body}).json()["detail"]


def test_a_request_can_hold_a_scenario_and_can_never_name_a_file(server, tmp_path):
    draft = drafts.from_shipped("frontier/first-contact")
    assert server.api.post("/games", json={"scenario": draft}).status_code == 201
    (whole := tmp_path / "mine.toml").write_text(dumps(draft), "utf-8")
    (chart := tmp_path / "map.toml").write_text(dumps(draft["map"]), "utf-8")
    (ships := tmp_path / "ships.toml").write_text(dumps(sfb_design("Homebrew")), "utf-8")
    for scenario, words in (
        (str(whole), "Unknown scenario"),
        (draft | {"map": str(chart)}, "Unknown map"),
        (drafts.from_shipped("sfb/duel") | {"ship_files": [str(ships)]}, "holds its own ships"),
    ):
        assert words in server.api.post("/games", json={"scenario": scenario}).json()["detail"]


def test_the_users_ships_and_fleets_are_offered_first(start_server):
    api = start_server().api

    def fleets(name):
        return api.post("/builder/tasks/fleets", json={"draft": {"ruleset": name}}).json()

    tug = api.post("/library/starmada/ships", json={"body": {"ship": {"name": "Tug", "hull": 3}}}).json()
    listed = {"ship": {"name": "Old tug", "hull": 1}, "count": 4, "source": tug["id"]}
    api.post("/library/starmada/fleets", json={"body": {"fleet": {"name": "Harbour", "ships": [listed]}}})
    found = [(f["name"], [(kind["name"], count) for kind, count in f["ships"]]) for f in fleets("starmada")[:2]]
    assert found == [("Your ships", [("Tug", 1)]), ("Harbour", [("Tug", 4)])]

    text = 'name = "Dart"\nfleet = "EDF"\nclass = 1\nhull = 10\nprf = 20'
    work = {"draft": {"ruleset": "starblazers"}, "arguments": {"text": text}}
    (body,) = api.post("/builder/tasks/read-ships", json=work).json()
    assert api.post("/library/starblazers/ships", json={"body": body}).json()["name"] == "Dart"
    assert fleets("starblazers")[0]["ships"][0][0]["name"] == "Dart"


def test_cruel_voltage_refuses_a_design_with_the_name_of_one_of_ours(server):
    draft = drafts.from_shipped("sfb/cruel-voltage")
    words = "already has a ship called 'Bulwark'. Give yours another name."
    assert words in problems(draft | {"ship": [sfb_design("bulwark")]})[0]
    files = [dumps(sfb_design("Bulwark"))]
    reply = server.api.post("/games", json={"scenario": "sfb/cruel-voltage", "extras": {"voltage": {"files": files}}})
    assert words in reply.json()["detail"]
    assert [d["name"] for d in drafts.ready_to_save(draft | {"ship": [sfb_design("Homebrew")]})["ship"]] == ["Homebrew"]


def test_options_follow_the_variants_in_use():
    def offered(draft):
        review = drafts.review(draft)
        return {rule.key for rule in review.options + review.terms}

    duel = drafts.from_shipped("sfb/duel")
    assert {"game.turn_limit", "victory.crippled"} <= offered(duel)
    assert "siege.panels" in offered(duel | {"ship": [sfb_design("X", modules=["siege"])]}) - offered(duel)
    assert offered(drafts.from_shipped("sfb/cruel-voltage")) & {"game.turn_limit", "voltage.turns"} == {"voltage.turns"}


def test_the_builder_prices_a_side_with_its_fighters_as_the_game_does():
    draft = drafts.from_shipped("sfb/siege-fleet") | {"rules": {"victory.bpv_difference": True}}
    found = drafts.review(draft)
    classes = [found.figures["classes"][ship["design"]] for ship in draft["side"][0]["ships"]]
    assert sum(each.carried for each in classes) == 6 * 16
    assert f" against {sum(each.points + each.carried for each in classes)}, gives Andromedan" in found.victory[-1]
