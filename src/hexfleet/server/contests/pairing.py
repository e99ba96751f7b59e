"""Who meets whom in each round of a league. A player is an id, and a pair's first player takes the first seat."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

Pair = tuple[str, str]


class RoundPairing(NamedTuple):
    pairs: list[Pair]
    bye: str | None = None


def round_robin_rounds(players: int) -> int:
    return players - 1 + players % 2


def swiss_rounds(players: int) -> int:
    """Enough to leave one player who has won every match."""
    return max(1, math.ceil(math.log2(players)))


def round_robin(players: Sequence[str], number: int) -> RoundPairing:
    """A round, from 0, by the circle method. Over all rounds, each player has each seat as evenly as can be."""
    size = round_robin_rounds(len(players))
    pairs = []
    for step in range(1, size // 2 + 1):
        one, other = players[(number + step) % size], players[(number - step) % size]
        pairs.append((one, other) if step % 2 else (other, one))
    if len(players) % 2:
        return RoundPairing(pairs, players[number])
    return RoundPairing([(players[-1], players[number]) if number % 2 else (players[number], players[-1]), *pairs])


def swiss(players: Sequence[str], points: Mapping[str, float], earlier: Sequence[RoundPairing]) -> RoundPairing:
    """`players` are those still in, the leader first. The whole round is one matching of least cost."""
    # It takes a while to import, and most servers never pair a Swiss round.
    import networkx

    met = Counter(frozenset(pair) for draw in earlier for pair in draw.pairs)
    byes = Counter(draw.bye for draw in earlier)
    firsts = Counter(first for draw in earlier for first, _ in draw.pairs)
    firsts.subtract(second for draw in earlier for _, second in draw.pairs)
    halves = {player: round(2 * points[player]) for player in players}
    level = Counter(halves.values())
    count, lowest = len(players), min(halves.values(), default=0)
    # Each kind of cost outweighs all that follow it, summed over the round. They are a second meeting or bye, a bye
    # for a high player, unequal scores, uneven seats, and a pair that is not top half against bottom half.
    base = count * (max(count, max(halves.values(), default=0), 2 * len(earlier)) + 1) ** 2

    def cost(*kinds: int) -> int:
        return sum(amount * base**place for place, amount in enumerate(reversed(kinds)))

    graph = networkx.Graph()
    for (i, one), (j, other) in combinations(enumerate(players), 2):
        gap = halves[one] - halves[other]
        same_seat_due = max(0, firsts[one] * firsts[other])
        # Among equals the top half meets the bottom half. Otherwise the nearest in rank meet.
        spread = j - i if gap else abs(j - i - level[halves[one]] // 2)
        graph.add_edge(i, j, weight=cost(met[frozenset((one, other))], 0, gap**2, same_seat_due, spread**2))
    if count % 2:
        for i, one in enumerate(players):
            # The bye goes to the lowest player who has had none, unless that would force two to meet again.
            graph.add_edge(i, count, weight=cost(byes[one], (halves[one] - lowest) * count + count - i, 0, 0, 0))
    matched = sorted(sorted(edge) for edge in networkx.min_weight_matching(graph)) if graph else []
    pairs = [(players[i], players[j]) for i, j in matched if j < count]
    seated = [_seated(pair, firsts, len(earlier) + place) for place, pair in enumerate(pairs)]
    return RoundPairing(seated, next((players[i] for i, j in matched if j == count), None))


def _seated(pair: Pair, firsts: Mapping[str, int], turn: int) -> Pair:
    """Whoever has had the first seat less takes it. Between equals it alternates, by round and down the table."""
    one, other = pair
    swap = firsts[one] > firsts[other] if firsts[one] != firsts[other] else turn % 2 == 1
    return (other, one) if swap else pair


def anyone_left_to_meet(players: Collection[str], earlier: Sequence[RoundPairing]) -> bool:
    met = {frozenset(pair) for draw in earlier for pair in draw.pairs}
    return any(frozenset(pair) not in met for pair in combinations(players, 2))
