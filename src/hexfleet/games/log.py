"""A seat's log: the events that it may see, in words."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from hexfleet.engine.mentions import Mention, mention
from hexfleet.engine.narration import DiceGroup, Narration
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.games.clock import timeout_words
from hexfleet.games.record import Entry
from hexfleet.support.json_data import JsonObject
from hexfleet.support.text import join


class LogLine(Struct, omit_defaults=True):
    text: str
    # The section of the manual that explains it.
    rule: str
    # The event itself, from which the browser animates.
    event: JsonObject
    dice: list[DiceGroup] = []
    heading: bool = False
    # The ships, hexes, places and seats that the text names.
    names: list[Mention] = []


def log_lines(
    ruleset: AnyRuleset, kit: Any, entry: Entry, seat: str | None, forfeited: Sequence[str] = ()
) -> list[LogLine]:
    """`forfeited` are the seats that a league gave up for, which the record has as one concession."""
    lines, mover = [], mention(entry.seat or "", seat=entry.seat or "")

    def add(told: Narration, event: JsonObject, rule: str = "") -> None:
        lines.append(LogLine(told.text, told.rule or rule, event, told.dice, told.heading, told.names))

    if entry.number == 0:
        for text in ruleset.starting_damage(kit):
            add(Narration(text), {"type": "started-damaged"})
    if entry.fallback and (seat == entry.seat or not ruleset.has_secrets):
        text = f"The bot playing {mover} failed, so a random legal action was played for it."
        add(Narration(text), {"type": "bot-failed"})
    if entry.timed_out:
        event = {"type": "timed-out", "seat": entry.seat, "outcome": entry.timed_out}
        add(Narration(timeout_words(mover, entry.timed_out)), event)
    elif entry.conceded:
        losers = join([mention(each, seat=each) for each in forfeited])
        text = f"{losers} forfeited the game in its league." if forfeited else f"{mover} conceded."
        add(Narration(text), {"type": "seat-conceded", "seat": entry.seat})
    for logged in entry.events:
        if logged.visible(seat):
            add(ruleset.narrate(kit, ruleset.read_event(logged.event)), logged.event, logged.rule)
    return lines
