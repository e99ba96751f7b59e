"""How a stored game ended, with what its clock and its league had to do with that."""

from msgspec.structs import replace

from hexfleet.engine.endings import Outcome, outcome_of
from hexfleet.games.game import Game
from hexfleet.server.storage.metadata import GameMetadata


def stored_outcome(game: Game, metadata: GameMetadata) -> Outcome | None:
    if game.result is None:
        return None
    out_of_time = [seat for seat, clock in metadata.clocks.items() if clock.forfeited]
    outcome = outcome_of(game.setting.ruleset, game.result, game.turn, game.conceded, out_of_time)
    if losers := metadata.league_forfeits:
        # The record has a league's forfeit as a concession, which no player made.
        if not losers[1:]:
            return replace(outcome, ending="the game was forfeited in its league", conceded=())
        both = "both sides forfeited, so the league counts it as lost by both"
        return replace(outcome, winners=(), ending=both, conceded=(), all_lost=True)
    return outcome
