"""The builder keeps what was set when the map changes, and is ready only for a scenario that makes sense."""

import pytest

from hexfleet.editing import drafts
from hexfleet.rulesets.frontier.plugin import FRONTIER
from hexfleet.support.json_data import to_json_data

LEVEL = {f"start.{faction}": "" for faction in ("imperials", "goths", "capitalists", "soviets", "aquarians")}
SEATS = [{"name": "Ann", "factions": ["goths"]}, {"name": "Bo", "factions": ["soviets"]}]


def task(name, **arguments):
    return to_json_data(FRONTIER.builder().tasks()[name](arguments, FRONTIER.rules, dict))


def generated(*factions, seed=0):
    return task("generate", factions=factions, seed=seed)["map"]


def changed(factions, **draft):
    return task("change-map", old=generated("goths", "soviets"), new=generated(*factions, seed=1), **draft)


def review(starmap=None, **keys):
    draft = {"format": "hexfleet-scenario", "version": 1, "ruleset": "frontier", "title": "Mine", "seats": SEATS}
    return drafts.review(draft | {"map": starmap or generated("goths", "soviets")} | keys)


def test_levelling_gives_the_second_of_two_a_bonus_that_does_not_outlive_its_map():
    rules = changed(["goths", "soviets"], level=True)["rules"]
    assert rules == LEVEL | {"start.soviets": "4 cruisers"}
    assert changed(["soviets", "aquarians"], rules=rules, level=True)["rules"] == LEVEL | {
        "start.aquarians": "4 cruisers"
    }
    assert changed(["imperials", "soviets"], rules=rules, level=True)["rules"]["start.soviets"] == "14 cruisers"
    for level in (True, False):
        assert changed(["goths", "soviets", "aquarians"], rules=rules, level=level)["rules"] == LEVEL


def test_starting_ships_that_were_set_are_kept():
    rules = {"start.goths": "5 battleship", "start.everyone": "3 frigate", "turn_limit": 9}
    result = changed(["goths", "soviets"], rules=rules, level=True)
    assert result["rules"] == rules and "not levelled" in result["notes"][0]


def test_a_bonus_goes_with_its_map_though_other_ships_were_set_since():
    rules = LEVEL | {"start.soviets": "4 cruisers", "start.goths": "1 monitor"}
    assert changed(["goths", "soviets"], rules=rules, level=True)["rules"] == rules
    assert changed(["soviets", "aquarians"], rules=rules, level=True)["rules"] == rules | {"start.soviets": ""}


def test_seats_and_placed_ships_go_over_to_the_new_map():
    def capital(starmap):
        return next(s["name"] for s in starmap["systems"] if s.get("capital") and s["faction"] == "goths")

    old, new = generated("goths", "soviets"), generated("goths", "soviets", "aquarians", seed=1)
    empty = next(system["name"] for system in old["systems"] if not system.get("faction"))
    forces = {"goths": {capital(old): {"monitor": 2}, empty: {"frigate": 3}}}
    result = task("change-map", old=old, new=new, seats=SEATS, forces=forces)
    assert [seat["name"] for seat in result["seats"]] == ["Ann", "Bo", "Aquarians"]
    assert result["forces"]["goths"][capital(new)] == {"monitor": 2}
    assert [*result["forces"]["goths"].values()] == [{"monitor": 2}, {"frigate": 3}]
    assert not review(new, seats=result["seats"], forces=result["forces"]).problems


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"start.goths": "flagship"}, "The Goths start with 2 flagships"),
        ({"winning_income": 500}, "Nobody can reach the winning income of 500"),
    ],
)
def test_a_scenario_that_makes_no_sense_is_not_ready(rules, words):
    [problem] = review(rules=rules).problems
    assert words in problem.text


def test_a_game_that_is_won_before_it_begins_is_not_ready():
    starmap = generated("goths", "soviets")
    home = next(system for system in starmap["systems"] if system.get("faction") == "goths")
    home["objective"] = True
    assert [p.text for p in review(starmap).problems] == [
        "Every objective is in the hands of Ann before the game begins."
    ]
    seats = [{"name": faction.title(), "factions": [faction]} for faction in ("imperials", "goths")]
    assert (
        "in the hands of the Imperials"
        in review("five-realms", seats=seats, rules={"winning_income": 19}).problems[0].text
    )
    assert not review("five-realms", seats=seats, rules={"winning_income": 20}).problems


def test_a_bonus_that_no_longer_levels_anything_is_pointed_out():
    assert not review(rules=LEVEL | {"start.soviets": "4 cruisers"}).advice
    assert "The Goths start with 4 cruisers more" in review(rules=LEVEL | {"start.goths": "4 cruisers"}).advice[0].text
