"""How a game ended, in words."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from hexfleet.engine import concession
from hexfleet.engine.contract import Result
from hexfleet.engine.game_rules import GameRules
from hexfleet.support.text import join


def ending_words(ruleset: GameRules, ending: str) -> str:
    """An ending as a clause, such as `the turn limit was reached`."""
    known = {concession.ENDING: "the game was conceded", **ruleset.endings}
    return known.get(ending) or ending.replace("-", " ").replace("_", " ")


class Outcome(Struct, frozen=True):
    """What the sentence about a game's end is made from, so that a reader can call the seats by their players."""

    winners: tuple[str, ...]
    turn: int
    # In words. Empty if all that ended the game was that seats gave it up.
    ending: str
    conceded: tuple[str, ...]
    # The seats whose time ran out.
    forfeited: tuple[str, ...]
    # Whether every side lost, which is no draw.
    all_lost: bool = False

    def words(self, label: Callable[[str], str] = str) -> str:
        winners, conceded, forfeited = (
            join(map(label, seats)) if seats else "" for seats in (self.winners, self.conceded, self.forfeited)
        )
        verdict = f"Victory for {winners}" if winners else "No winner" if self.all_lost else "A draw"
        told = f"{verdict}, in {f'turn {self.turn}' if self.turn else 'the set-up'}"
        if not self.ending:
            reasons = ((conceded, "conceded"), (forfeited, "ran out of time"))
            return f"{told}: {', and '.join(f'{seats} {how}' for seats, how in reasons if seats)}."
        passed_over = f" Having conceded, {conceded} could not win." * bool(conceded)
        passed_over += f" Having run out of time, {forfeited} could not win." * bool(forfeited)
        return f"{told}: {self.ending}.{passed_over}"


def outcome_of(
    ruleset: GameRules, result: Result, turn: int, conceded: Sequence[str] = (), forfeited: Sequence[str] = ()
) -> Outcome:
    """`forfeited` are those of `conceded` whose time ran out."""
    given_up = (conceded or forfeited) and result.ending == concession.ENDING
    ending = "" if given_up else ending_words(ruleset, result.ending)
    by_choice = tuple(seat for seat in conceded if seat not in forfeited)
    all_lost = bool(given_up) and not result.winners
    return Outcome(tuple(result.winners), turn, ending, by_choice, tuple(forfeited), all_lost)


def result_words(
    ruleset: GameRules, result: Result, turn: int, conceded: Sequence[str] = (), forfeited: Sequence[str] = ()
) -> str:
    return outcome_of(ruleset, result, turn, conceded, forfeited).words()
