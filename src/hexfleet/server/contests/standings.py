"""A league's table, worked out afresh from its games each time, so that no result can be in it twice."""

from collections import defaultdict

from msgspec import Struct

from hexfleet.server.storage.contests.leagues import League


class LeagueStanding(Struct, kw_only=True):
    player: str
    # Players who are level on every count share a place.
    place: int = 0
    points: float = 0
    # The games that are decided. Those won or lost by forfeit are among `won` and `lost`.
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    # Those of `lost` that this player forfeited.
    forfeits: int = 0
    byes: int = 0
    # The points taken from the others who have as many points.
    head_to_head: float = 0
    # The sum of the opponents' points.
    buchholz: float = 0
    # The sum, over the games, of the points taken times that opponent's points.
    sonneborn_berger: float = 0


# What orders players who are level on points.
TIE_BREAKS = {
    "round-robin": ("head_to_head", "sonneborn_berger", "won"),
    "swiss": ("buchholz", "sonneborn_berger", "head_to_head", "won"),
}


def standings(league: League) -> list[LeagueStanding]:
    """The leader first. Players who share a place are in the order of their seeding."""
    rows = {entrant.player: LeagueStanding(player=entrant.player) for entrant in league.entrants}
    taken: dict[tuple[str, str], float] = defaultdict(float)
    meetings: set[tuple[str, str]] = set()
    for each in league.rounds:
        if each.bye:
            rows[each.bye].byes += 1
            # In a round robin everyone sits out once, so a bye is worth nothing.
            rows[each.bye].points += league.plan.games_a_match if league.plan.format == "swiss" else 0
        decided = [(game, game.points) for game in each.games if game.points is not None]
        meetings |= {(one, other) for game, _ in decided for one, other in (game.players, game.players[::-1])}
        for game, points in decided:
            for player, opponent, own in zip(game.players, game.players[::-1], points, strict=True):
                row = rows[player]
                row.points += own
                taken[player, opponent] += own
                if game.ending != "void":
                    row.played += 1
                    row.won += own == 1
                    row.drawn += own == 0.5
                    row.lost += own == 0
                    row.forfeits += own == 0 and game.ending in ("deadline", "withdrawal")
    for player, opponent in meetings:
        rows[player].buchholz += rows[opponent].points
    for (player, opponent), own in taken.items():
        rows[player].sonneborn_berger += own * rows[opponent].points
        rows[player].head_to_head += own * (rows[player].points == rows[opponent].points)

    def merit(row: LeagueStanding) -> list[float]:
        return [-getattr(row, name) for name in ("points", *TIE_BREAKS[league.plan.format])]

    ordered = sorted(rows.values(), key=merit)
    for number, row in enumerate(ordered):
        row.place = ordered[number - 1].place if number and merit(ordered[number - 1]) == merit(row) else number + 1
    return ordered
