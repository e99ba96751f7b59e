"""The battle that follows a finished one, with its survivors."""

import re

from msgspec import UNSET
from msgspec.structs import replace

from hexfleet.editing import drafts
from hexfleet.editing.rule_index import differences
from hexfleet.engine.parts.builder import Draft
from hexfleet.fleets.survivors import survivors, with_survivors
from hexfleet.games.game import Game
from hexfleet.rules.inventions import inventions_among
from hexfleet.rules.scenario import MAX_TITLE, HouseRuleSet, Scenario
from hexfleet.support.errors import InputError

_FOLLOWING = re.compile(r": the survivors(?: \(battle (\d{1,6})\))?$")


def wiped_out(game: Game) -> list[str]:
    return [seat for seat, fleet in survivors(game).items() if not fleet]


def next_battle(game: Game) -> Scenario:
    """A side with no survivors starts again as it started that game."""
    if len(fresh := wiped_out(game)) == len(game.seats):
        raise InputError("No ship survived this battle.")
    scenario = with_survivors(game.setting.scenario, game, fresh=fresh)
    return replace(scenario, title=next_title(scenario.title))


def next_title(title: str) -> str:
    """The title of the following battle. From the third on it has a number, so that a list tells them apart."""
    ending = ": the survivors"
    if following := _FOLLOWING.search(title):
        title, ending = title[: following.start()], f"{ending} (battle {int(following[1] or 2) + 1})"
    return title[: MAX_TITLE - len(ending)] + ending


def next_battle_draft(game: Game) -> Draft:
    """The same as a scenario file's data, with the game's options and house rules."""
    scenario, setting = next_battle(game), game.setting
    changed = differences(setting.ruleset, setting.rules, setting.header.revision)
    options = {each.key: each.value for each in changed if each.set_by in ("scenario", "option")}
    house = {each.key: each.value for each in changed if each.set_by == "house-rule"}
    house |= inventions_among(setting.rules)
    scenario = replace(scenario, rules=options, house_rules=HouseRuleSet("", house) if house else UNSET)
    return drafts.to_draft(scenario, {})
