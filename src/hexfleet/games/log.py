"""A seat's log: the events that it may see, in words."""

from typing import Any

from msgspec import Struct

from hexfleet.engine.narration import DiceGroup
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.games.clock import timeout_words
from hexfleet.games.record import Entry
from hexfleet.support.json_data import JsonObject


class LogLine(Struct, omit_defaults=True):
    text: str
    # The section of the manual that explains it.
    rule: str
    # The event itself, from which the browser animates.
    event: JsonObject
    dice: list[DiceGroup] = []
    heading: bool = False


def log_lines(ruleset: AnyRuleset, kit: Any, entry: Entry, seat: str | None) -> list[LogLine]:
    lines = []
    if entry.number == 0:
        lines += [LogLine(text, "", {"type": "started-damaged"}) for text in ruleset.starting_damage(kit)]
    if entry.fallback and (seat == entry.seat or not ruleset.has_secrets):
        text = f"The bot playing {entry.seat} failed, so a random legal action was played for it."
        lines.append(LogLine(text, "", {"type": "bot-failed"}))
    if entry.timed_out:
        event = {"type": "timed-out", "seat": entry.seat, "outcome": entry.timed_out}
        lines.append(LogLine(timeout_words(entry.seat or "", entry.timed_out), "", event))
    elif entry.conceded:
        lines.append(LogLine(f"{entry.seat} conceded.", "", {"type": "seat-conceded", "seat": entry.seat}))
    for logged in entry.events:
        if logged.visible(seat):
            narration = ruleset.narrate(kit, ruleset.read_event(logged.event))
            rule = narration.rule or logged.rule
            lines.append(LogLine(narration.text, rule, logged.event, narration.dice, narration.heading))
    return lines
