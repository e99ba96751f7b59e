"""Results in words and tables, for the terminal, the report and the page alike."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from hexfleet.editing.rule_index import label_of
from hexfleet.engine.endings import ending_words
from hexfleet.engine.registry import get_ruleset
from hexfleet.lab.intervals import Estimate, stands_out
from hexfleet.lab.plan.plans import point_name
from hexfleet.lab.plan.sweeps import show_value
from hexfleet.lab.stats.results import Example, Point, Results
from hexfleet.rules.inventions import is_invented
from hexfleet.support.report import Grid
from hexfleet.support.text import join, plural

# A table of losses has a column for each point, up to this many spread over the sweep.
MOST_COLUMNS = 7
NOT_REPEATED = (
    "It has no record, since it did not play the same again: the rules or a bot have changed since, or a bot takes "
    "chance from elsewhere than its rng."
)


class Section(Struct):
    id: str
    title: str
    texts: list[str] = []
    grids: list[Grid] = []
    # SVG, each with its own title.
    plots: list[str] = []
    # Its tables are long, and start closed.
    folded: bool = False


def count(number: int, noun: str) -> str:
    return f"{number:,} {plural(noun, number)}"


def rate_text(rate: Estimate) -> str:
    return f"{rate.value:.1%} ({rate.low * 100:.1f}–{rate.high * 100:.1f})"


def change_text(change: Estimate | None, scale: float = 100) -> str:
    if change is None:
        return ""
    return f"{change.value * scale:+.1f} ({change.low * scale:+.1f} to {change.high * scale:+.1f})".replace("-", "−")


def point_label(point: Point) -> str:
    return ", ".join(map(show_value, point.values.values()))


def describe(results: Results, example: Example) -> str:
    game = example.outcome
    where = f"{point_name(example.values)}: " if example.values else ""
    if game.crash:
        return f"{where}{game.crash} Turn {game.turns}, after {count(game.actions, 'action')}, seed {game.seed}."
    won = f"{join(f'{seat} ({game.bots[seat]})' for seat in game.winners)} won" if game.winners else "A draw"
    why = ending_words(get_ruleset(results.ruleset), game.ending)
    return f"{where}{won} in {count(game.turns, 'turn')}: {why}. Seed {game.seed}."


def headline(results: Results) -> list[str]:
    """The answer, and whatever a reader must know before trusting it."""
    points = results.results
    games, crashes = sum(point.games for point in points), sum(point.crashes for point in points)
    lines = []
    if results.stopped_by == "interrupted":
        lines.append(f"The run is not finished. These are its first {count(games, 'game')}.")
    if results.solution:
        lines.append(results.solution.text)
    elif games > crashes and all(point.draws == point.finished for point in points):
        lines.append("Every game that finished was a draw.")
    elif games > crashes:
        lines += _single(results, points[0]) if len(points) == 1 else _swept(points)
    if results.precision and results.stopped_by == "games":
        lines.append(f"The run reached its limit of games before a precision of ±{results.precision * 100:g} points.")
    if crashes:
        lines.append(
            f"{crashes:,} of {count(games, 'game')} crashed or never ended. They are left out of the rates, which "
            "they may bias."
        )
    return lines + results.warnings


def _leader_text(rates: dict[str, Estimate], who: str) -> str:
    (name, best), (other, second), *_ = sorted(rates.items(), key=lambda pair: -pair[1].value)
    gap = "The lead is clear." if best.low > second.high else "Their intervals overlap, so neither is shown ahead."
    return f"{who.format(name)} won {best.value:.1%} of the games, and {other} {second.value:.1%}. {gap}"


def _bots_text(results: Results, point: Point) -> str:
    rates = point.bot_rates()
    held = {bot: [each for seating in results.seatings for each in seating.values()].count(bot) for bot in rates}
    if len(set(held.values())) == 1 and len(results.seatings) > 1:
        return _leader_text(rates, "The {} bot")
    # A bot with more seats, or with a better one, wins more games without playing better.
    won = join(
        f"{bot} won {rate.value:.1%} of the games with {count(held[bot] // len(results.seatings), 'seat')}"
        for bot, rate in rates.items()
    )
    if len(results.seatings) > 1:
        return f"Of the bots, {won}. Judge each against its share of the seats."
    return f"Of the bots, {won}. They kept their seats, so a strong bot cannot be told from a strong seat."


def _single(results: Results, point: Point) -> list[str]:
    lines = [_bots_text(results, point)] if len(results.bots) > 1 else []
    lines += [_leader_text(point.seat_rates(), "{}")] if len(results.seats) > 1 else []
    if len(results.seatings) > 1:
        lines[-1] += " Unequal bots make the seats look more even, so judge the seats with one bot in all."
    return lines + [f"{count(point.draws, 'game')} ended in a draw."] * bool(point.draws)


def _swept(points: list[Point]) -> list[str]:
    changes = [(p, seat, change) for p in points if p.change for seat, change in p.change.seats.items()]
    if not changes:
        return []
    first = points[0]
    if all((p.wins_by_seat, p.turns, p.losses) == (first.wins_by_seat, first.turns, first.losses) for p in points):
        return [f"Every point gave the same results. {join(first.values)} may have no bearing on these games."]
    point, seat, change = max(changes, key=lambda found: (abs(found[2].value), found[2].value))
    chance = " That is within chance." if change.low <= 0 <= change.high else ""
    # With two seats and no draws, one seat's change mirrors the other's.
    among = len(changes) // (2 if len(first.wins_by_seat) == 2 and not any(p.draws for p in points) else 1)
    if not chance and not stands_out(change, among):
        chance = f" As the largest of {among} changes, that may be chance."

    def imbalance(point: Point) -> float:
        wins = point.wins_by_seat.values()
        return (max(wins) - min(wins)) / sum(wins) if any(wins) else 2

    return [
        f"The largest change from {point_name(first.values)} is at {point_label(point)}, where the win rate of {seat} "
        f"moves by {change_text(change)} points.{chance}",
        f"The seats came closest to even at {point_name(min(points, key=imbalance).values)}.",
    ]


def _by_point(title: str, points: list[Point], columns: Iterable[str], row: Callable[[Point], list[str]]) -> Grid:
    keys = list(points[0].values)
    return Grid(title, [*keys, *columns], [[*map(show_value, point.values.values()), *row(point)] for point in points])


def _wins(results: Results, points: list[Point]) -> Section:
    note = "Each rate is of the games that finished, with its 95% interval."
    if len(results.results) == 1:
        point = points[0]
        rows = [[seat, f"{point.wins_by_seat[seat]:,}", rate_text(rate)] for seat, rate in point.seat_rates().items()]
        rows.append(["Draws", f"{point.draws:,}", rate_text(point.draw_rate())])
        return Section("wins", "Wins by seat", [note], [Grid("", ["Seat", "Wins", "Rate"], rows)])

    def row(point: Point) -> list[str]:
        rates = [*point.seat_rates().values(), point.draw_rate()]
        return [f"{point.finished:,}", *map(rate_text, rates), *([change_text(point.lead)] if point.lead else [])]

    lead = [f"Lead of {results.solution.seat}" if results.solution else "Lead"] if points[0].lead else []
    grid = _by_point("", points, ["Games", *results.seats, "Draws", *lead], row)
    return Section("wins", "Wins by seat", [" ".join([*_keys_explained(results), note])], [grid])


def _keys_explained(results: Results) -> list[str]:
    """The tables keep the short keys, which files and commands use. A head start is no rule, and has no label."""
    ruleset = get_ruleset(results.ruleset)
    keys = [key for key in results.results[0].values if key in ruleset.rules]
    return [f"{key} is the rule “{label_of(ruleset, key)}”." for key in keys]


def _changes(results: Results, points: list[Point]) -> Section:
    bots = results.bots if len(results.bots) > 1 else []

    def row(point: Point) -> list[str]:
        change = point.change
        assert change
        rates = [*change.seats.values(), *(change.bots[bot] for bot in bots), change.draws]
        return [*map(change_text, rates), change_text(change.turns, 1)]

    text = (
        f"The change from {point_name(results.results[0].values)}, in percentage points, between games with the same "
        "seed and seating. An interval that holds 0 shows no effect. Each stands alone, so about one in twenty misses."
    )
    grid = _by_point("", points, [*results.seats, *bots, "Draws", "Turns"], row)
    return Section("changes", "Paired differences", [text], [grid])


def _bots(results: Results, points: list[Point]) -> Section:
    if len(results.bots) == 1:
        texts = [f"The {results.bots[0]} bot played every seat."]
    else:
        seatings = [", ".join(f"{bot} as {seat}" for seat, bot in seating.items()) for seating in results.seatings]
        lead = (
            "The games took these seatings in turn, with the same seed for each"
            if len(seatings) > 1
            else "The bots kept their seats"
        )
        texts = [f"{lead}: {'; '.join(seatings)}."]
    texts.append("The results show how these bots fare. People, or a stronger bot, may find what they miss.")
    if len(results.bots) == 1 or not points:
        return Section("bots", "Bots", texts)
    if len(results.results) > 1:
        grid = _by_point("", points, results.bots, lambda point: [*map(rate_text, point.bot_rates().values())])
        return Section("bots", "Bots", texts, [grid])
    point, rows = points[0], []
    for bot, rate in point.bot_rates().items():
        sat = (point.seatings[bot].get(seat) for seat in results.seats)
        rows.append(
            [bot, f"{point.wins_by_bot[bot]:,}", rate_text(rate), *(f"{n[1]} of {n[0]}" if n else "" for n in sat)]
        )
    return Section(
        "bots", "Bots", texts, [Grid("", ["Bot", "Wins", "Rate", *(f"As {s}" for s in results.seats)], rows)]
    )


def _endings(results: Results, points: list[Point]) -> Section:
    endings = list(dict.fromkeys(ending for point in points for ending in point.endings))
    if points[0].values:
        grid = _by_point("", points, endings, lambda point: [f"{point.endings.get(name, 0):,}" for name in endings])
    else:
        rows = [[name, f"{games:,}", f"{games / points[0].games:.1%}"] for name, games in points[0].endings.items()]
        grid = Grid("", ["Ending", "Games", "Share"], rows)
    ruleset = get_ruleset(results.ruleset)
    key = [f"“{name}” means that {ruleset.endings[name]}." for name in endings if name in ruleset.endings]
    return Section("endings", "Endings", [" ".join(key)] if key else [], [grid])


def _length(points: list[Point]) -> Section:
    def row(point: Point) -> list[str]:
        turns = point.turns
        assert turns
        mean = f"{turns.mean:.1f}" + (" ({:.1f}–{:.1f})".format(*turns.interval) if turns.interval else "")
        return [mean, str(turns.median), f"{min(turns.counts)}–{max(turns.counts)}", f"{turns.mean_actions:,.0f}"]

    return Section(
        "length", "Game length", [], [_by_point("", points, ["Mean turns", "Median", "Range", "Actions"], row)]
    )


def spread(points: list[Point]) -> list[Point]:
    last = len(points) - 1
    return points if last < MOST_COLUMNS else [points[n * last // (MOST_COLUMNS - 1)] for n in range(MOST_COLUMNS)]


def _losses(points: list[Point]) -> Section:
    shown = spread(points)
    units = dict.fromkeys((seat, unit) for point in shown for seat, lost in point.losses.items() for unit in lost)
    if not units:
        return Section("losses", "Losses by unit", ["No losses were counted."])
    seats = [seat for seat, _ in units]
    rows = [
        [seat, unit, *(f"{point.losses.get(seat, {}).get(unit, 0):.2f}" for point in shown)]
        for seat, unit in sorted(units, key=lambda pair: seats.index(pair[0]))
    ]
    by = f", by {join(points[0].values)}" if points[0].values else ""
    text = f"The mean number destroyed or captured in a game{by}." + " The CSV has every point." * (shown != points)
    grid = Grid("", ["Seat", "Unit", *(point_label(point) or "Lost" for point in shown)], rows)
    return Section("losses", "Losses by unit", [text], [grid], folded=len(rows) > 16)


def _assumptions(results: Results) -> Section:
    guesses = results.stand_ins
    texts = [f"{results.scenario}, under revision {results.revision} of its rules, with seed {results.seed}."]
    if (now := get_ruleset(results.ruleset).revision) != results.revision:
        texts.append(
            f"This Hexfleet has revision {now}. A value, a fleet or a map that has been corrected since then is "
            "counted here as a house rule or a change of set-up."
        )
    texts += [f"The ships of {name} were changed to {ships}." for name, ships in results.fleets.items()]
    if results.altered and not results.fleets:
        texts.append("Its fleets or its map were changed for this run.")
    offered = {rule.key for rule in get_ruleset(results.ruleset).rules.listing() if rule.option}
    if options := {key: value for key, value in results.house_rules.items() if key in offered}:
        texts.append(f"Options: {point_name(options)}.")
    own = {key: value for key, value in results.house_rules.items() if key not in offered and not is_invented(key)}
    if invented := [value["name"] for key, value in results.house_rules.items() if is_invented(key)]:
        texts.append(f"Invented rules: {', '.join(invented)}.")
    texts.append(f"House rules: {point_name(own) or 'none'}.")
    texts.append(
        f"Stand-in values in force: {len(guesses):,}. These are Hexfleet's guesses where the published number could "
        "not be had, and a house rule can replace any of them. A game need not use them all."
        if guesses
        else "No stand-in value is in force."
    )
    texts.append("The ships and maps that come with Hexfleet are its own, and not the publishers'.")
    rows = [[rule.key, show_value(rule.value), rule.source] for rule in guesses]
    grids = [Grid("Stand-in values", ["Key", "Value", "Why"], rows)] if rows else []
    return Section("footing", "What this rests on", texts, grids, folded=len(rows) > 8)


def sections(results: Results) -> list[Section]:
    begun = [point for point in results.results if point.games]
    points = [point for point in begun if point.finished]
    paired = [point for point in points if point.change]
    return [
        *([_wins(results, points)] if points else []),
        *([_changes(results, paired)] if paired else []),
        _bots(results, points),
        *([_endings(results, begun)] if begun else []),
        *([_length(points), _losses(points)] if points else []),
        _assumptions(results),
    ]
