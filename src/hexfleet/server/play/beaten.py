"""Whether a game counts on the home page as a scenario beaten, and at which level."""

from hexfleet.bots.ladder import RUNGS
from hexfleet.editing.rule_index import differences
from hexfleet.server.storage.club.players import Marks
from hexfleet.server.storage.club.quotas import MAX_MARKS
from hexfleet.server.storage.stored_game import StoredGame
from hexfleet.support.errors import InputError, unknown

# Beating the random bot earns no mark.
_LEVELS = RUNGS[1:]


def merge_marks(marks: Marks, new: Marks) -> None:
    """The better of two marks is kept."""
    for scenario, level in new.scenarios.items():
        if level not in _LEVELS:
            raise InputError(unknown("level", level, _LEVELS))
        marks.scenarios[scenario] = max(level, marks.scenarios.get(scenario, level), key=_LEVELS.index)
    for ruleset, tour in new.tours.items():
        marks.tours[ruleset] = min(marks.tours.get(ruleset, tour), tour, key=lambda each: each[1])
    if len(marks.scenarios) + len(marks.tours) > MAX_MARKS:
        raise InputError(f"The limit is {MAX_MARKS:,} marks for each player.")


def beaten_level(stored: StoredGame, seat: str | None) -> str | None:
    """The weakest of the bots that this seat's player beat alone, from the start and under the game's own rules."""
    game, metadata, setting = stored.game, stored.metadata, stored.game.setting
    if not game.result or seat not in game.result.winners or seat in game.bots:
        return None
    if metadata.bots_changed or metadata.parent or metadata.tour or metadata.fork:
        return None
    rivals = [
        game.bots.get(other) for other in game.seats if other not in (seat, *setting.ruleset.referees(setting.kit))
    ]
    if not rivals or not set(rivals) <= set(_LEVELS):
        return None
    shipped = setting.ruleset.scenarios.get(setting.scenario.id)
    if shipped and shipped.setup != setting.scenario.setup:
        return None
    if any(
        each.set_by == "house-rule" for each in differences(setting.ruleset, setting.rules, setting.header.revision)
    ):
        return None
    return next(level for level in _LEVELS if level in rivals)
