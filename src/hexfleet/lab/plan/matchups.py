"""A match-up, and the outcome of one of its games."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version
from typing import Any

from msgspec import Struct

from hexfleet.bots import user_bots
from hexfleet.engine.dice import SeededDice
from hexfleet.engine.engine import Engine
from hexfleet.engine.registry import ScenarioSource, get_ruleset, get_scenario
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.games.record import Header, digest
from hexfleet.games.setting import Setting
from hexfleet.rules.house_rule_files import HouseRules, with_house_rules
from hexfleet.support.arguments import require, whole_number
from hexfleet.support.errors import InputError
from hexfleet.support.text import clean, join

# Many times the longest game of any shipped scenario.
MAX_ACTIONS = 100_000
CRASHED = "crashed"
CUT_OFF = "cut-off"

# A list moves round the seats from game to game. A mapping of seat to bot stays as it is.
Bots = str | Sequence[str] | Mapping[str, str]


class Matchup(Struct, frozen=True, kw_only=True):
    """What a series of games plays.

    It holds the whole scenario and rules, so that a worker on another machine needs no file.
    """

    header: Header
    # Each is a bot for every seat. The games take them in turn.
    seatings: tuple[tuple[str, ...], ...]
    max_actions: int = MAX_ACTIONS
    # Of Hexfleet, since its bots change with no new revision of the rules. The first release did not write it.
    release: str = "0.1.0"
    # For each of the user's own bots, a digest of each of its files.
    bot_files: dict[str, dict[str, str]] = {}

    @property
    def seats(self) -> tuple[str, ...]:
        return self.header.scenario.seats

    @property
    def bots(self) -> list[str]:
        return list(dict.fromkeys(bot for seating in self.seatings for bot in seating))

    def key(self, seed: int) -> str:
        """What a journal files its games under. The parts are named one by one, so that a field that is added later
        leaves old journals readable."""
        header = self.header
        game = (header.ruleset, header.revision, self.seats, header.scenario.setup, header.rules)
        # The empty text is a part of the keys in released journals.
        return digest(*game, self.seatings, self.max_actions, seed, "")[:16]

    def seed_and_bots(self, seed: int, game: int) -> tuple[int, dict[str, str]]:
        """One game's own seed and bots. Each seed is played once with every seating, and in every match-up."""
        number, turn = divmod(game, len(self.seatings))
        dice = int.from_bytes(hashlib.sha256(f"lab {seed} {number}".encode()).digest()[:6])
        return dice, dict(zip(self.seats, self.seatings[turn], strict=True))


class Outcome(Struct, kw_only=True, omit_defaults=True):
    # Its match-up's place in the list that was played.
    matchup: int = 0
    game: int
    # `hexfleet play` with this seed and these bots plays the same game.
    seed: int
    bots: dict[str, str]
    winners: tuple[str, ...] = ()
    ending: str
    turns: int = 0
    actions: int = 0
    # Seat -> unit -> how many it lost.
    losses: dict[str, dict[str, int]] = {}
    # Always empty. It stays since the published schemas have it.
    measures: dict[str, Any] = {}
    # Why the game has no result. It is then neither a win nor a draw.
    crash: str = ""


def bot_names(bots: str | Sequence[str]) -> list[str]:
    return [name for name in re.split(r"[,;\s]+", clean(bots)) if name] if isinstance(bots, str) else list(bots)


def seatings_for(setting: Setting, bots: Bots) -> tuple[tuple[str, ...], ...]:
    seats = setting.scenario.seats
    if isinstance(bots, Mapping):
        fixed = setting.checked_bots(bots)
        if empty := [seat for seat in seats if seat not in fixed]:
            raise InputError(f"Every seat needs a bot, and none is given for {join(empty)}.")
        return (tuple(fixed[seat] for seat in seats),)
    require("bots", bots, Iterable, "a bot's name, a list of them, or a mapping of seats to bots")
    names = bot_names(bots)
    if not 1 <= len(names) <= len(seats):
        raise InputError(f"{len(names)} bots are named, and the seats are {join(seats)}.")
    names = list(setting.checked_bots(dict(zip(seats, names, strict=False))).values())
    turns = (tuple(names[(n + shift) % len(names)] for n in range(len(seats))) for shift in range(len(names)))
    return tuple(dict.fromkeys(turns))


def matchup(
    scenario: ScenarioSource,
    *,
    bots: Bots = "captain",
    rules: HouseRules = None,
    max_actions: int = MAX_ACTIONS,
) -> Matchup:
    """A scenario under house rules, with its bots. Whatever would keep a game from starting is refused here."""
    found = get_scenario(scenario)
    ruleset = get_ruleset(found.ruleset)
    if not 1 <= (max_actions := whole_number("max_actions", max_actions)) <= 100 * MAX_ACTIONS:
        raise InputError(f"The limit on a game's actions must be from 1 to {100 * MAX_ACTIONS:,}.")
    setting = Setting.of(found, with_house_rules(ruleset.rules_for(found), ruleset.id, rules))
    seatings = seatings_for(setting, bots)
    Engine.start(ruleset, setting.kit, found.seats, SeededDice(0))
    files = {name: user_bots.file_digests(ruleset.id, name) for name in own_bots(ruleset, seatings)}
    return Matchup(
        header=setting.header, seatings=seatings, max_actions=max_actions, release=version("hexfleet"), bot_files=files
    )


def own_bots(ruleset: AnyRuleset, seatings: Iterable[Sequence[str]]) -> list[str]:
    """The user's own bots among those seated, without their budgets."""
    names = {bot.partition(":")[0] for seating in seatings for bot in seating} - {"random"}
    return sorted(names and names - ruleset.bots().keys())


def changed_files(before: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    return sorted(name for name in {*before, *now} if before.get(name) != now.get(name))
