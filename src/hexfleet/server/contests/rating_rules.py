"""Which games are rated, and the fixed ratings of the bots that may play in them."""

from collections.abc import Sequence
from contextlib import suppress

from hexfleet.engine.registry import get_ruleset
from hexfleet.server.contests.skill import SkillEstimate, bot_marks
from hexfleet.server.storage.contests.terms import ContestTerms
from hexfleet.support.errors import InputError
from hexfleet.support.text import join


def marks_of(ruleset_id: str) -> dict[str, SkillEstimate]:
    with suppress(InputError):  # its package may have been uninstalled
        return bot_marks(get_ruleset(ruleset_id))
    return {}


def why_unrated(terms: ContestTerms, bots: Sequence[str]) -> str:
    """Why a game on these terms, with these bots in it, would not be rated. Empty if it would be."""
    if not terms.rated:
        return terms.unratable or "It was posted as unrated."
    if bots and not terms.standard:
        return "A game with bots is rated only in a shipped scenario, with its own ships and rules."
    if unmarked := [bot for bot in dict.fromkeys(bots) if bot not in marks_of(terms.ruleset)]:
        return f"The scale has no mark for the {join(unmarked)} bot."
    return ""
