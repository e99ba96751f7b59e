"""The workshop's routes, for every kind of invention."""

import random

import jsonschema
import pytest

from hexfleet.authoring import definition_of, get_ruleset
from hexfleet.editing.workshop import InventionDraft, review
from tests.workshop.examples import EACH_KIND, KEY, POINT_BLANK, RULES_FILE

each_kind = pytest.mark.parametrize(("game", "kind", "definition"), EACH_KIND, ids=[kind for _, kind, _ in EACH_KIND])


def ask(server, route, game="starmada", kind="ability", definition=POINT_BLANK, **more):
    body = {"kind": kind, "definition": definition, **more}
    reply = server.api.post(f"/rulesets/{game}/workshop/{route}", json=body)
    assert reply.status_code == 200, reply.text
    return reply


def imported(server, text, game="starmada"):
    return server.api.post(f"/rulesets/{game}/workshop/import", json={"text": text})


def test_a_post_without_its_definition_is_told_what_to_paste(server):
    for text in ("hello", ask(server, "post").json()["text"].partition("[code]")[0]):
        assert "from [code] to [/code]" in imported(server, text).text


def test_the_worked_example_has_the_curve_that_its_page_states(server):
    [rule] = imported(server, RULES_FILE).json()
    assert (rule["key"], rule["definition"]) == (KEY, POINT_BLANK)
    graph = ask(server, "review").json()["graphs"][0]
    own, plain = (next(each["values"] for each in graph["curves"] if each["plain"] == p) for p in (False, True))
    ratios = [ours / theirs for ours, theirs in zip(own, plain, strict=True)]
    # The plain weapon hits on 4+. At long range that is 5+, and the second effect makes it 6+.
    assert [ratios[0], ratios[len(ratios) // 2], ratios[-1]] == pytest.approx([2, 1, 1 / 2])


@pytest.mark.parametrize("game", ["starmada", "sfb"])
def test_every_starting_point_has_no_fault_and_fits_the_schema(server, game):
    menus = server.api.get(f"/rulesets/{game}/workshop").json()
    starts = [(kind["id"], kind["blank"]) for kind in menus["kinds"]]
    starts += [(each["kind"], each["definition"] | {"name": f"My {each['name']}"}) for each in menus["printed"]]
    schema = jsonschema.Draft202012Validator(server.api.get(f"/schemas/{game}-house-rules.json").json())
    for kind, definition in starts:
        checked = server.api.post(
            f"/rulesets/{game}/workshop/describe", json={"rules": {f"invented.{kind}.x": definition}}
        )
        assert checked.status_code == 200, checked.text
        schema.validate({"rules": {"invented": {kind: {"x": definition}}}})
    assert not schema.is_valid({"rules": {f"invented.{kind}.x": definition | {"colour": "red"}}})


@each_kind
def test_a_post_and_a_file_are_read_back_as_they_were_written(server, game, kind, definition):
    definition = definition | {"notes": 'My "best" [code] idea: <b>\\ & format = "hexfleet-rules"'}
    rule = ask(server, "review", game, kind, definition).json()["rule"]
    post = ask(server, "post", game, kind, definition, price="It is worth 1.4.").json()["text"]
    assert all(line in post for line in (definition["notes"], *rule["words"], "Price: It is worth 1.4."))
    quoted = f"Look at this!\r\n\r\n{post}\nWhat do you think?".replace("\n", "\r\n")
    shown = post.replace("[code]\n", "").replace("[/code]", "\nThanks for reading").replace("name = ", "name\u00a0= ")
    tight = post.replace("[code]\n", "[code]").replace("\n[/code]", "[/code]")
    mailed = "".join(f"> {line}\n" for line in post.split("\n"))
    for text in (post, quoted, shown, tight, mailed, ask(server, "export", game, kind, definition).text):
        assert imported(server, text, game).json() == [rule]
    assert "has not been measured" in ask(server, "post", game, kind, definition).json()["text"]


def test_a_file_holds_the_inventions_that_it_names_and_no_others(server):
    others = {f"invented.ability.{name.lower()}": {"name": name} for name in ("Named", "Unnamed")}
    text = ask(server, "export", definition=POINT_BLANK | {"excludes": ["Named"]}, rules=others).text
    assert [each["name"] for each in imported(server, text).json()] == ["Named", "Point Blank"]


def test_a_draft_is_refused_at_its_fields(server):
    def faults(definition, **more):
        found = ask(server, "review", definition=definition, **more).json()
        assert found["rule"] is None
        return [fault["field"] for fault in found["faults"]]

    wrong = {"effects": [{"does": "modifier"}, {"does": "multiply_dice", "times": 99}], "factor": "dear"}
    assert faults(POINT_BLANK | wrong) == ["effects.1.times", "factor"]
    assert faults(POINT_BLANK | {"name": "Piercing"}) == ["name"]
    assert faults(POINT_BLANK, rules={KEY: POINT_BLANK}) == ["name"]
    assert faults({}) == ["name"]
    assert faults(POINT_BLANK, rules={"invented.ability.other": {"factor": -1}}) == [""]
    assert "Upgrade Hexfleet" in imported(server, RULES_FILE + "version = 2\n").json()["detail"]
    assert server.api.get("/rulesets/frontier/workshop").status_code == 404


@each_kind
def test_a_trial_is_a_game_that_has_the_invention_and_shows_users_words_as_text(server, game, kind, definition):
    definition = definition | {"notes": "# <img src=x> [a](javascript:b) {{battle.turns}} &lt;"}
    trial = ask(server, "trial", game, kind, definition).json()
    made = server.api.post("/games", json={"scenario": trial["scenario"]}).json()
    [frozen] = server.api.get(f"/games/{made['id']}/inventions").json()
    assert frozen == ask(server, "review", game, kind, definition).json()["rule"]
    assert definition["name"] in server.api.get(f"/games/{made['id']}/board").text
    section = server.api.get(f"/games/{made['id']}/manual").json()[-1]
    assert (section["id"], section["title"]) == (frozen["key"], definition["name"])
    assert "# &lt;img src=x&gt; [a](javascript:b) {{battle.turns}} &amp;lt;" in section["html"]


@each_kind
def test_a_garbled_definition_is_refused_at_a_field_or_read_and_never_crashes(game, kind, definition):
    ruleset, rng = get_ruleset(game), random.Random(1)
    starts = [definition_of(each) for each in ruleset.workshop().printed(ruleset.rules) if each.kind == kind]
    junk = [
        None,
        "",
        "x" * 300,
        -1,
        0,
        1.5,
        10**30,
        float("inf"),
        True,
        [],
        [[]],
        [None],
        {},
        {"does": 3},
        "1.000",
        "\0",
    ]

    def garbled(data):
        if not data or not isinstance(data, dict | list) or rng.random() < 0.15:
            return rng.choice(junk)
        copy, at = data.copy(), rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
        copy[at] = garbled(data[at])
        return copy

    refused = 0
    for _ in range(150):
        start = rng.choice(starts) | {"name": "Garbled"}
        key = rng.choice(list(start))
        found = review(ruleset, InventionDraft(kind=kind, definition=start | {key: garbled(start[key])}))
        assert bool(found.faults) != bool(found.rule)
        refused += bool(found.faults)
    assert refused > 60
