"""The report of a finished game: why it ended, what became of each side's forces, the score by turn and the tracks."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from hexfleet.engine.endings import result_words
from hexfleet.engine.engine import Engine
from hexfleet.engine.parts.reviewing import Place
from hexfleet.fleets.outcome import ShipOutcome
from hexfleet.fleets.ruleset import FleetRuleset
from hexfleet.games.record import conceded_seats
from hexfleet.review.finished_game import FinishedGame


class TurnScore(Struct):
    # 0 for the start.
    turn: int
    # The entry with which the turn ended.
    entry: int
    seats: dict[str, float]


class TrackLeg(Struct):
    entry: int
    route: list[Place]


class Track(Struct):
    seat: str
    # A ship's name and fate. Both are empty for the moves of a seat's fleets.
    name: str
    fate: str
    legs: list[TrackLeg]


class GameReport(Struct, kw_only=True):
    # Who won, when and why, in a sentence.
    ending: str
    winners: list[str]
    turns: int
    # The number of the last entry.
    last: int
    # The seats that play a side.
    sides: list[str]
    # Empty in a game that has no single ships.
    ships: list[ShipOutcome]
    # By seat: the kinds of unit that it lost, and what it had at the start and at the end.
    losses: dict[str, dict[str, int]]
    holdings: dict[str, dict[str, tuple[float, float]]]
    scores: list[TurnScore]
    tracks: list[Track]


def game_report(game: FinishedGame) -> GameReport:
    ruleset, kit = game.setting.ruleset, game.setting.kit
    start, end = game.engine_near(0).state, game.engine_near(game.last).state
    assert end.result is not None
    numbered = [(entry.number, ruleset.read_event(each.event)) for entry in game.entries for each in entry.events]
    events = [event for _, event in numbered]

    losses: dict[str, Counter[str]] = {}
    for seat, kind, count in ruleset.losses(kit, end.world, events):
        if count:
            losses.setdefault(seat, Counter())[kind] += count
    before, after = ruleset.holdings(kit, start.world), ruleset.holdings(kit, end.world)
    holdings = {
        seat: {name: (before.get(seat, {}).get(name, 0), after.get(seat, {}).get(name, 0)) for name in own}
        for seat, own in {**before, **after}.items()
    }

    ships = (
        {ship.id: ship for ship in ruleset.ships(kit, end.world, events)} if isinstance(ruleset, FleetRuleset) else {}
    )
    tracks: dict[tuple[str, str], Track] = {}
    for entry, seat, unit, route in ruleset.journeys(kit, start.world, numbered):
        name, fate = unit, ""
        if ship := ships.get(unit):
            seat, name, fate = ship.stake.seat, ship.stake.name, ship.fate
        places = [place for n, place in enumerate(route) if not n or place != route[n - 1]]
        if seat and len(places) > 1:
            tracks.setdefault((seat, unit), Track(seat, name, fate, [])).legs.append(TrackLeg(entry, places))

    conceded = conceded_seats(game.entries)
    forfeited = [entry.seat or "" for entry in game.entries if entry.conceded and entry.timed_out]
    return GameReport(
        ending=result_words(ruleset, end.result, end.turn, conceded, forfeited),
        winners=list(end.result.winners),
        turns=end.turn,
        last=game.last,
        sides=[seat for seat in game.setting.scenario.seats if seat not in ruleset.referees(kit)],
        ships=ruleset.outcome(kit, end.world, events) if isinstance(ruleset, FleetRuleset) else [],
        losses={seat: dict(kinds.most_common()) for seat, kinds in losses.items()},
        holdings=holdings,
        scores=[each for each in _scores(game) if each.seats],
        tracks=list(tracks.values()),
    )


def _scores(game: FinishedGame) -> Iterator[TurnScore]:
    """An entry runs on to the next decision, so a turn ends with the first entry after which a later one has begun."""

    def row(turn: int, number: int, engine: Engine) -> TurnScore:
        scores = game.setting.ruleset.scores(game.setting.kit, engine.state)
        return TurnScore(turn, number, {seat: round(score, 2) for seat, score in scores.items()})

    number, engine = 0, game.engine_near(0)
    yield row(0, 0, engine)
    numbers, end = range(game.last + 1), game.engine_near(game.last)
    while engine.state.turn < end.state.turn:
        number = bisect_right(numbers, engine.state.turn, number, key=lambda n: game.engine_near(n).state.turn)
        engine = game.engine_near(number)
        # Across positions that the record lacks, it is not known which turn has just ended.
        if engine.state.turn > 1 and number < game.last and game.state_after(number - 1) is not None:
            yield row(engine.state.turn - 1, number, engine)
    if end.state.turn:
        yield row(end.state.turn, game.last, end)
