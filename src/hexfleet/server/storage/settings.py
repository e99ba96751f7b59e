"""The scenario and rules of a stored game, which take long to set up."""

from functools import lru_cache

import msgspec
from msgspec.structs import replace

from hexfleet.games.record import Header
from hexfleet.games.setting import Setting


@lru_cache(maxsize=64)
def shared_setting(header: bytes) -> Setting:
    """Games of the same scenario and rules share one."""
    return Setting(msgspec.json.decode(header, type=Header))


def frozen_setting(header: bytes) -> Setting:
    """The setting of a posted table or league: its stored rule values, under the ruleset's present revision."""
    setting = shared_setting(header)
    if setting.header.revision == setting.ruleset.revision:
        return setting
    return Setting(replace(setting.header, revision=setting.ruleset.revision))
