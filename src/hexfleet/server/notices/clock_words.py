"""What a turn notice says about the clock."""

from hexfleet.games.clock import timeout_words
from hexfleet.server.storage import deadlines
from hexfleet.server.storage.stored_game import StoredGame
from hexfleet.support.text import duration

_THEN = {"bot": "a bot moves for you", "forfeit": "you forfeit", "handover": "a bot takes your seat"}


def with_clock(stored: StoredGame, seat: str, text: str) -> str:
    """`text` is the notice as it would be with no clock, and may be empty."""
    game, own = stored.game, stored.metadata.clocks.get(seat)
    clock = game.setting.header.clock
    if not (clock and own) or stored.metadata.rematch:
        return text
    parts, parent = [text], stored.metadata.parent
    if parent and own.missed:
        return f"As {parent.seats[seat]} in {parent.title}, you ran out of time in a battle, so bots will finish it."
    then = "bots finish the battle" if parent else _THEN[clock.on_timeout]
    # A seat that has been taken back from its bot needs no word of how it was lost.
    if own.missed and (clock.on_timeout != "handover" or seat in game.bots):
        who = "You" if text else f"As {seat} in {game.setting.scenario.title}, you"
        parts.insert(0, timeout_words(who, clock.on_timeout))
    if own.due is not None:
        left = duration(max(1, own.due - deadlines.now()))
        parts.append(f"{'Reminder: you' if own.reminded else 'You'} have {left}, and then {then}.")
    elif deadlines.pause(game, stored.metadata) == "abandoned":
        parts.append("Nobody has moved for a long time, so the clocks have stopped.")
    return " ".join(filter(None, parts))
