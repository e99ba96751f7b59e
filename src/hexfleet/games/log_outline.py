"""A seat's log as the table shows it: turns, whose lines are gathered into items that the ruleset sums up."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hexfleet.engine.digest import Summary, Topic, Weight
from hexfleet.engine.mentions import Mention, read_marks
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.games.log import LogLine
from hexfleet.support.text import counted

# A game that goes this many frames with no heading is cut at each multiple of it, so that no request reads it all.
LONGEST_PART = 200
# One routine line that is no longer than this says more than its summary would.
SHORT_LINE = 80
_GIVING_UP = ("seat-conceded", "timed-out")

# A frame's number, and a line's place in that frame.
Position = tuple[int, int]


class Words(Struct, omit_defaults=True):
    text: str
    names: list[Mention] = []


class LogItem(Struct, omit_defaults=True):
    lines: list[Position]
    weight: Weight = "normal"
    # None if the item is just its one line.
    summary: Words | None = None
    detail: Words | None = None
    when: str = ""


class LogTurn(Struct):
    # Its first line, which is its heading if it has one.
    start: Position
    # None for lines that come under no heading.
    title: Words | None
    headline: Words
    # In the order to show them. Every line but the heading is in exactly one.
    items: list[LogItem]


def outline(ruleset: AnyRuleset, kit: Any, frames: Iterable[tuple[int, Sequence[LogLine]]]) -> list[LogTurn]:
    """The turns of frames that begin the game, or that begin at a frame which `turn_start` gave."""
    turns = _turns(ruleset, kit, frames)
    if turns[1:] and not turns[0].title and turns[1].title and turns[0].start[0] < LONGEST_PART:
        turns[0].title = Words("Set-up")
    return turns


def outline_of_action(ruleset: AnyRuleset, kit: Any, lines: Sequence[LogLine]) -> list[LogTurn]:
    """One action's lines by themselves, as frame 0."""
    return _turns(ruleset, kit, [(0, lines)])


def turn_start(frame: int, lines_of: Callable[[int], Sequence[LogLine]]) -> int:
    """The frame in which the turn that is going on at the end of `frame` began."""
    cut = frame - frame % LONGEST_PART
    earlier = range(frame, max(-1, cut - LONGEST_PART), -1)
    return next((number for number in earlier if any(line.heading for line in lines_of(number))), cut)


def _turns(ruleset: AnyRuleset, kit: Any, frames: Iterable[tuple[int, Sequence[LogLine]]]) -> list[LogTurn]:
    return [_turn(ruleset, kit, part) for part in _parts(frames) if part]


def _parts(frames: Iterable[tuple[int, Sequence[LogLine]]]) -> Iterator[dict[Position, LogLine]]:
    part: dict[Position, LogLine] = {}
    last_heading = -LONGEST_PART
    for count, (number, lines) in enumerate(frames):
        headings = [place for place, line in enumerate(lines) if line.heading]
        last_heading = number if headings else last_heading
        if number % LONGEST_PART == 0 and number - last_heading >= LONGEST_PART:
            yield part
            part = {}
        # What comes before the first frame's heading is the end of a turn that is not here.
        first = headings[0] if headings and number and not count else 0
        for place, line in enumerate(lines[first:], first):
            if line.heading:
                yield part
                part = {}
            part[number, place] = line
    yield part


def _turn(ruleset: AnyRuleset, kit: Any, lines: dict[Position, LogLine]) -> LogTurn:
    start, opening = next(iter(lines.items()))
    body = [position for position, line in lines.items() if not line.heading]
    # A line that cites no rule is the engine's own, such as a concession.
    events = {position: ruleset.read_event(lines[position].event) for position in body if lines[position].rule}
    digest = ruleset.digest(kit, list(events.values()))
    gave_up = [position for position in body if lines[position].event["type"] in _GIVING_UP]
    engines_own = [position for position in body if position not in events]
    items = [LogItem([position], "major" if position in gave_up else "normal") for position in engines_own]
    groups: dict[Topic, list[Position]] = {}
    for (position, event), topic in zip(events.items(), digest.topics(), strict=True):
        if topic is None:
            items.append(LogItem([position], digest.weight(event)))
        else:
            groups.setdefault(topic, []).append(position)
    # What goes on all through a turn stands at its latest line, where the player is looking.
    stands_at: dict[Position, Position] = {}
    for topic, group in groups.items():
        summary = digest.summary(topic, [events[position] for position in group])
        items.append(_item(summary, group, lines))
        stands_at[group[0]] = group[-1 if summary.running or summary.weight == "quiet" else 0]
    items.sort(key=lambda item: stands_at.get(item.lines[0], item.lines[0]))

    headline = _words(digest.headline()) or _weightiest(items, lines)
    notices = [_line_words(lines[position]) for position in gave_up[-1:] if lines[position].text not in headline.text]
    title = _line_words(opening) if opening.heading else None
    return LogTurn(start, title, _joined([*notices, headline]), items)


def _line_words(line: LogLine) -> Words:
    return Words(line.text, line.names)


def _words(marked: str) -> Words | None:
    return Words(*read_marks(marked)) if marked else None


def _item(summary: Summary, group: list[Position], lines: dict[Position, LogLine]) -> LogItem:
    speaks_for_itself = summary.weight == "quiet" and len(group) == 1 and len(lines[group[0]].text) <= SHORT_LINE
    if speaks_for_itself:
        return LogItem(group, summary.weight, when=summary.when)
    text = _words(summary.text) or (_line_words(lines[group[0]]) if group[1:] else None)
    return LogItem(group, summary.weight, text, _words(summary.detail), summary.when)


def _weightiest(items: list[LogItem], lines: dict[Position, LogLine]) -> Words:
    """The first two items of the greatest weight, and a count of the other lines that are not routine."""
    for weight in ("major", "normal", "quiet"):
        if best := [item for item in items if item.weight == weight][:2]:
            told = [item.summary or _line_words(lines[item.lines[0]]) for item in best]
            more = sum(item.weight != "quiet" for item in items) - len(best)
            return _joined([*told, Words(f"({counted(more, 'more item')})" if more > 0 else "")])
    return Words("")


def _joined(parts: Iterable[Words]) -> Words:
    whole = Words("")
    for part in parts:
        if part.text:
            whole.text += " " * bool(whole.text)
            shift = len(whole.text)
            whole.names += [replace(name, start=name.start + shift, end=name.end + shift) for name in part.names]
            whole.text += part.text
    return whole
