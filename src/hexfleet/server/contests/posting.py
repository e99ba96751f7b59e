"""Turning what a player has chosen into the frozen terms of a table or a league."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from hexfleet.editing import drafts
from hexfleet.editing.inventions import inventions_of_game
from hexfleet.editing.rule_index import differences
from hexfleet.engine.registry import get_ruleset
from hexfleet.fleets.own_fleets import FleetCheck, FleetLimits
from hexfleet.games.clock import Clock
from hexfleet.games.setting import Setting
from hexfleet.server.play.scenario_request import GameChoice, resolve
from hexfleet.server.storage.club.names import visible_line
from hexfleet.server.storage.contests.terms import ContestBriefing, ContestTerms, ListedDesign, ListedInvention
from hexfleet.server.storage.library import OpenLibrary
from hexfleet.server.storage.settings import frozen_setting
from hexfleet.support.errors import InputError
from hexfleet.support.json_data import to_json_data

# Of the scenario with its ships and rules, and of the table's own designs, as JSON.
MOST_BYTES, MOST_LIMITS_BYTES = 1_000_000, 100_000


class ContestChoice(GameChoice, kw_only=True, forbid_unknown_fields=True):
    clock: Clock | None = None
    # Set for the players to bring their own fleets.
    fleets: FleetLimits | None = None
    rated: bool = True


class PostedTerms(NamedTuple):
    """A full copy of what was chosen, so that no later change to anyone's library can alter it."""

    terms: ContestTerms
    briefing: ContestBriefing
    header: bytes

    @property
    def setting(self) -> Setting:
        return frozen_setting(self.header)


def freeze(library: OpenLibrary, offer: ContestChoice) -> PostedTerms:
    chosen = resolve(library, offer)
    setting = Setting.of(chosen.scenario, chosen.rules, offer.clock)
    ruleset, scenario, header = setting.ruleset, setting.scenario, msgspec.json.encode(setting.header)
    for what, size, most in (
        ("The scenario, with its ships and rules, takes", len(header), MOST_BYTES),
        ("The table's designs take", len(msgspec.json.encode(offer.fleets)), MOST_LIMITS_BYTES),
    ):
        if size > most:
            raise InputError(f"{what} {size // 1000:,} kB, and the limit is {most // 1000:,} kB.")
    ruleset.start(setting.kit)
    check = FleetCheck(setting, offer.fleets) if offer.fleets else None
    limits = check.checked_limits() if check else None
    changed, shipped = differences(ruleset, setting.rules), ruleset.scenarios.get(scenario.id)
    for name, values in ruleset.sub_game_rules(scenario).items():
        of_battles = differences(other := get_ruleset(name), other.rules.override(values))
        changed += [replace(each, group=f"Battles: {each.group}") for each in of_battles]
    as_shipped = shipped and shipped.setup == scenario.setup and dict(ruleset.rules_for(shipped)) == dict(setting.rules)
    unratable = "A game with a moderator is not rated." if ruleset.referees(setting.kit) else ""
    unratable = unratable or "A game with one seat is not rated." * (len(scenario.seats) < 2)
    invented = inventions_of_game(scenario, setting.rules)
    terms = ContestTerms(
        ruleset=ruleset.id,
        scenario=scenario.id,
        title=scenario.title,
        seats=list(scenario.seats),
        clock=offer.clock,
        fleets=limits,
        standard=bool(as_shipped) and not limits,
        house_rules=bool(invented) or any(each.set_by == "house-rule" for each in changed),
        rated=offer.rated and not unratable,
        unratable=unratable,
    )
    briefing = ContestBriefing(summary=scenario.summary, rules=to_json_data(changed))
    briefing.inventions = [ListedInvention(each.name, " ".join(each.words), each.chart) for each in invented]
    if check:
        listed = (each for each in check.offered.values() if each.name not in check.stock)
        briefing.designs = [ListedDesign(each.name, each.total_points, each.summary) for each in listed]
    # Both depend on the fleets, which are not yet known where players bring their own.
    if not limits:
        briefing.forces = list(ruleset.forces(setting.kit))
        briefing.victory = [*ruleset.starting_damage(setting.kit), *drafts.victory(scenario, setting.rules)]
    return PostedTerms(terms, briefing, header)


def one_line(what: str, typed: str, most: int) -> str:
    text = visible_line(typed)
    if len(text) > most:
        raise InputError(f"{what} has at most {most} characters, and this has {len(text):,}.")
    return text
