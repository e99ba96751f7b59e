"""The printed abilities and equipment, written as data, play as they did when each was code."""

import gzip
import json
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from hexfleet.rules.inventions import definition_of
from hexfleet.rulesets.starmada.plugin import STARMADA
from hexfleet.rulesets.starmada.ships.design.catalogue import catalogue, entries
from hexfleet.rulesets.starmada.tools.odds_command import odds
from tests.starmada.recordings import digest, played, started

RECORDINGS = json.loads(gzip.decompress(Path(__file__).with_name("recordings.json.gz").read_bytes()))
PRINTED = STARMADA.workshop().printed(STARMADA.rules)


@pytest.mark.parametrize("recording", RECORDINGS, ids=lambda each: f"{each['name']}-{each['seed']}")
def test_recorded_actions_give_the_same_choices_odds_dice_events_and_log(recording):
    engine = started(recording)
    for number, (seat, action, expected) in enumerate(recording["steps"]):
        told = played(engine, seat, action)
        assert digest(told) == expected, f"Action {number} now gives {told}"
    assert engine.state.result


def test_the_recordings_carry_every_printed_definition():
    designs = json.dumps([each["setup"]["designs"] for each in RECORDINGS])
    assert [each.name for each in PRINTED if f'"{each.name}"' not in designs] == []
    assert sum(entry.provenance == "published" for entry in entries("ability").values()) == 28
    assert all(entry.clauses for entry in catalogue(STARMADA.rules).of("ability").values())


@pytest.mark.parametrize("seed", [0, 2, 5, 6])
def test_a_users_copy_of_each_printed_rule_rolls_the_same_dice(seed):
    recording = next(each for each in RECORDINGS if (each["name"], each["seed"]) == ("mix", seed))
    copied = json.loads(json.dumps(recording))
    # Equipment with a box is named in the recorded losses, and some has rules beyond its effects.
    copies = {(e.kind, e.name): replace(e, name=f"My {e.name}") for e in PRINTED if e.kind == "ability" or not e.box}
    for design in copied["setup"]["designs"].values():
        for battery in design["batteries"]:
            battery["abilities"] = [copies["ability", name].name for name in battery["abilities"]]
        for item in design["equipment"]:
            item["name"] = getattr(copies.get(("equipment", item["name"])), "name", item["name"])
    copied["rules"] |= {each.key: definition_of(each) for each in copies.values()}
    printed, invented = started(recording), started(copied)
    assert [r.rating for r in printed.kit.records.values()] == [r.rating for r in invented.kit.records.values()]
    for seat, action, _ in recording["steps"]:
        old, new = played(printed, seat, action), played(invented, seat, action)
        assert (old["dice"], old.get("odds")) == (new["dice"], new.get("odds"))


def test_no_code_asks_for_an_ability_by_its_name():
    # These are also a rating of split defenses, a piece of equipment, or a section of the manual.
    shared = {"kinetic", "energy", "ballistic", "carronade", "flash", "gravimetric", "volatile"}
    # These are also a campaign figure, or a flag of the odds command.
    shared |= {"anti_ship", "anti_fighter", "tracking"}
    ids = "|".join(entries("ability").keys() - shared)
    source = "\n".join(path.read_text("utf-8") for path in STARMADA.folder.rglob("*.py"))
    assert re.findall(f'"(?:{ids})"', source) == []
    assert re.findall(rf'"(?:{"|".join(shared)})" (?:not )?in \w+\.', source) == []


def test_armored_craft_save_against_a_bank_that_shares_its_die():
    # The bank hits on 5+, and each of its two hits is then saved on 5+.
    found = odds(weapon="9, 4+, 2/1/1, Concentrated", range=5, small_craft=True, target_has="Armored").data
    assert found["craft_struck"]["mean"] == pytest.approx(1 / 3 * 2 * 2 / 3)
