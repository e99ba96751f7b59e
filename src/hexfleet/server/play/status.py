"""A game as one caller may see it."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hexfleet.engine.contract import Result
from hexfleet.server.play.beaten import beaten_level
from hexfleet.server.play.clock_status import ClockStatus, clock_status
from hexfleet.server.storage.metadata import Fork
from hexfleet.server.storage.outcomes import stored_outcome
from hexfleet.server.storage.stored_game import StoredGame
from hexfleet.support.json_data import to_json_data


class Seat(Struct):
    seat: str
    bot: str | None
    # Whether a person has a link to it, and whether that link has been opened.
    linked: bool
    joined: bool
    conceded: bool
    # Whether it was its clock or its league that conceded for it.
    forfeited: bool
    # Whether it has been offered to someone who has not yet taken it.
    invited: bool
    # Whether it has been knocked out.
    eliminated: bool
    # Whether it plays no side and cannot win, as a campaign's moderator.
    referee: bool
    # The name of the club's player who holds it.
    player: str | None


class DiceProof(Struct):
    # The SHA-256 of the key.
    hash: str
    # Null until the game is over.
    key: str | None
    # How many dice were rolled from other keys, before the game was imported or restored from a backup.
    earlier: int
    # The hashes of those keys.
    earlier_hashes: list[str]
    # Whether this server has those keys, so that the finished record will hold them.
    earlier_known: bool


class ParentGame(Struct):
    id: str
    title: str
    # This game's seats -> the parent's, whose tokens play them.
    seats: dict[str, str]
    # Those that bots now play to the end.
    forfeited: list[str]


class Summary(Struct):
    id: str
    ruleset: str
    scenario: str
    title: str
    seats: list[Seat]
    # The caller's. None for a spectator.
    seat: str | None
    turn: int
    waiting: list[str]
    finished: bool
    result: Result | None
    # The result in words. Empty until there is one.
    outcome: str
    # How many chat messages the caller can read.
    messages: int
    # The id of the rematch, once there is one.
    rematch: str | None
    # Whether it is fought by the survivors of this game.
    rematch_of_survivors: bool
    clock: ClockStatus | None
    # The game that waits for this one, if it is a battle of a campaign.
    parent: ParentGame | None
    # How many battles have been opened that the caller may know of.
    battles: int
    # Set if it was played on from a point in another game.
    fork: Fork | None
    # The id of the tour of which it is a mission. Only its player is told.
    tour: str | None
    # The id of the league of which it is a game. Only its players are told.
    league: str | None
    # Whether it began at a table or in a league as a rated game, and nothing so far forbids that.
    rated: bool
    # The level at which the caller has beaten this scenario, if this game counts as that.
    beaten: str | None
    # Whether the player who holds the caller's seat may delete it.
    removable: bool


class Status(Summary):
    view: Any
    # How many of this seat's actions have been accepted.
    actions: int
    decision: dict[str, Any] | None
    can_undo: bool
    dice: DiceProof


def player_name(stored: StoredGame, seat: str) -> str | None:
    """The name of the club's player who holds the seat."""
    access = stored.metadata.seat_access.get(seat)
    return access.name if access and access.name and not access.invitation else None


def _summary_fields(stored: StoredGame, seat: str | None) -> dict[str, Any]:
    game, metadata, scenario = stored.game, stored.metadata, stored.game.setting.scenario
    eliminated, parent = game.eliminated, metadata.parent
    referees = game.setting.ruleset.referees(game.setting.kit)
    outcome = stored_outcome(game, metadata)
    only_host_deletes = parent or metadata.tour or metadata.awaits_result

    def described(name: str) -> Seat:
        access, clock = metadata.seat_access.get(name), metadata.clocks.get(name)
        return Seat(
            seat=name,
            bot=game.bots.get(name),
            linked=access is not None,
            joined=bool(access and access.joined),
            conceded=name in game.conceded or name in metadata.league_forfeits,
            forfeited=name in metadata.league_forfeits or bool(clock and clock.forfeited),
            invited=bool(access and access.invitation),
            eliminated=name in eliminated,
            referee=name in referees,
            player=player_name(stored, name),
        )

    return {
        "id": stored.id,
        "ruleset": scenario.ruleset,
        "scenario": scenario.id,
        "title": scenario.title,
        "seats": list(map(described, game.seats)),
        "seat": seat,
        "turn": game.turn,
        "waiting": list(game.waiting),
        "finished": game.finished,
        "result": outcome and game.result and replace(game.result, winners=outcome.winners),
        "outcome": outcome.words(stored.label) if outcome else "",
        "messages": metadata.messages.get(seat or "", 0),
        "rematch": metadata.rematch and metadata.rematch.id,
        "rematch_of_survivors": bool(metadata.rematch and metadata.rematch.survivors),
        "clock": clock_status(stored),
        "parent": parent and ParentGame(parent.id, parent.title, parent.seats, parent.forfeited),
        "tour": metadata.tour.id if metadata.tour and seat else None,
        "league": metadata.match.league if metadata.match and seat else None,
        "rated": bool(metadata.match and not metadata.match.unrated),
        "beaten": beaten_level(stored, seat),
        "removable": bool(seat and not only_host_deletes and metadata.is_only_of(metadata.seat_access[seat].player)),
        "battles": sum(seat in link.seats for link in metadata.sub_games.values()),
        "fork": metadata.fork,
    }


def summary(stored: StoredGame, token: str | None) -> Summary:
    return Summary(**_summary_fields(stored, stored.metadata.viewer(token)))


def status(stored: StoredGame, token: str | None) -> Status:
    game, seat = stored.game, stored.metadata.viewer(token)
    asked = seat and stored.decision_id(seat)
    *earlier, stream = game.dice
    hashes = [each.commitment for each in earlier if each.commitment]
    return Status(
        **_summary_fields(stored, seat),
        view=game.view(seat),
        actions=game.engine.state.acted[seat] if seat else 0,
        decision=to_json_data(game.engine.decision(seat)) | {"id": asked} if asked else None,
        can_undo=_can_undo(stored, seat),
        dice=DiceProof(
            stream.commitment,
            (game.finished and stream.key) or None,
            stream.first,
            hashes,
            all(each.key for each in earlier),
        ),
    )


def visible_state(stored: StoredGame, token: str | None) -> object:
    """Something that changes when, and only when, the caller has something new to see."""
    seat = stored.metadata.viewer(token)
    asked = seat and stored.decision_id(seat)
    frame = stored.metadata.frames[seat or ""]
    fields = _summary_fields(stored, seat)
    return (
        # The passing of time is not news.
        fields | {"clock": fields["clock"] and replace(fields["clock"], now=0)},
        frame,
        stored.game.view(seat),
        asked,
        _can_undo(stored, seat),
        len(stored.game.dice),
    )


def _can_undo(stored: StoredGame, seat: str | None) -> bool:
    return seat is not None and seat not in stored.game.bots and stored.game.can_undo(seat)
