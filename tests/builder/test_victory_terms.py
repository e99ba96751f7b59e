"""The terms of victory that a user's scenario can set decide real games."""

import pytest

from hexfleet.editing import drafts
from hexfleet.engine.dice import DiceStream
from hexfleet.engine.registry import get_ruleset
from hexfleet.games.game import Game
from hexfleet.games.setting import Setting

TRACKS = {"sensor": [6], "scanner": [0], "damage-control": [0]}


def played(draft):
    scenario = drafts.playable_scenario(draft)
    setting = Setting.of(scenario, get_ruleset(scenario.ruleset).rules_for(scenario))
    game = Game(setting, [DiceStream(seed=1)], dict.fromkeys(scenario.seats, "captain"), [], [])
    game.play_bots()
    return game


def outcome(game):
    return list(game.result.winners), game.result.ending


@pytest.mark.parametrize(
    ("name", "sides", "goal"),
    [
        ("starmada/duel", "sides", "battle.winning_points"),
        ("starblazers/skirmish", "sides", "battle.winning_points"),
        ("sfb/duel", "side", "game.winning_points"),
    ],
)
def test_a_head_start_that_reaches_the_winning_score_wins_after_one_turn(name, sides, goal):
    draft = drafts.from_shipped(name)
    draft[sides][1]["head_start"] = draft["rules"][goal] = 9000
    game = played(draft)
    assert (*outcome(game), game.turn) == ([draft[sides][1]["seat"]], "points", 1)


def test_starmada_is_lost_with_a_vital_ship_whatever_the_points():
    draft = drafts.from_shipped("starmada/duel")
    blue, red = draft["sides"]
    draft["designs"].append({"name": "Buoy", "hull": 1})
    blue["ships"][0] |= {"at": "0101"}
    red["ships"][0] |= {"at": "1212", "facing": 0}
    blue["ships"].append({"design": "Buoy", "name": "Envoy", "at": "1208", "vital": True})
    blue["head_start"] = 9000
    game = played(draft)
    assert outcome(game) == ([red["seat"]], "objective")


def sfb_ambush(**terms):
    draft = drafts.from_shipped("sfb/duel")
    blue, red = draft["side"]
    draft["ship"].append({"name": "Buoy", "shields": [1] * 6, "boxes": {"bridge": 1}, "tracks": TRACKS})
    blue["ships"][0] |= {"hex": "0128", "heading": "A", "speed": 0}
    red["ships"][0] |= {"hex": "3606", "heading": "A"}
    blue["ships"].append({"design": "Buoy", "name": "Envoy", "hex": "3603", "speed": 0, **terms})
    return draft, blue, red


def test_star_fleet_battles_is_lost_with_a_vital_ship_whatever_the_points():
    draft, blue, red = sfb_ambush(vital=True, points=77)
    blue["head_start"] = 9000
    game = played(draft)
    assert outcome(game) == ([red["seat"]], "objective")
    # Blue's cruiser leaves to keep its lead, which gives Red a quarter of its 128 too.
    assert game.view().scores == {blue["seat"]: 9000, red["seat"]: 77 + 32}


def test_frontier_is_won_by_holding_every_objective():
    draft = drafts.from_shipped("frontier/first-contact")
    systems = {system["name"]: system for system in draft["map"]["systems"]}
    systems["Nachtheim"]["objective"] = True
    game = played(draft)
    assert (*outcome(game), game.turn) == (["Goths"], "objectives", 1)
    systems["Aurum Throne"]["objective"] = True
    draft["rules"]["turn_limit"] = 1
    assert played(draft).result.ending == "turn-limit"


def test_frontier_is_won_by_the_richest_player_on_reaching_the_winning_income():
    draft = drafts.from_shipped("frontier/first-contact")
    rich = [{"name": f"Mine {n}", "size": "large", "faction": "goths", "x": 1200, "y": 200 * n} for n in range(4)]
    draft["map"]["systems"] += rich
    draft["map"]["lines"] += [["Nachtheim", system["name"]] for system in rich]
    # The Goths start with 7 + 12. The Imperials have 7, and the empty systems are worth 6.
    draft["rules"] |= {"winning_income": 14, "turn_limit": 1}
    assert outcome(played(draft)) == (["Goths"], "income")
    draft["rules"]["winning_income"] = 99
    assert played(draft).result.ending == "turn-limit"
