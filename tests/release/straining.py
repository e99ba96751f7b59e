"""Looks for small input with a large cost: `python -m tests.release.straining [WORD ...]`, on Linux or macOS.

Each part of a good sample is blown up in turn: a number is made huge, a text long, a list or a table wide. Every try
runs in a child process under a cap on memory and time, and those that are slow, large or end in a traceback are
printed. A word picks the readers whose names start with it.
"""

import copy
import faulthandler
import os
import re
import resource
import signal
import sys
import tempfile
import traceback
from functools import partial
from itertools import cycle, islice

import msgspec

import hexfleet
from hexfleet.editing import drafts, house_rules, workshop
from hexfleet.engine.registry import get_ruleset, rulesets
from hexfleet.formats import toml_writer
from hexfleet.rulesets.starmada import shipyard
from hexfleet.support.json_data import to_json_data
from tests.release.fuzzing import INVENTIONS, readers

# The size of each try, and what it may cost. A tenth of the largest file is enough to show a square.
SIZE, SECONDS, MEGABYTES = 200_000, 1.5, 100
RUNS = (
    " ",
    "a",
    "1",
    "a ",
    "1,",
    "1 ",
    "[",
    "(",
    "\n",
    "\r",
    ",",
    '"“\\',
    "a.",
    "\u0301\u0316",
    "[b]",
    "A\n",
    "1/",
    "#\n",
)
NUMBERS = (-(10**9), 99, 999, 99_999, 10**9, 10**400, 1e308, 1e-308)
WORDS = ("1e99999999", "9999d9999", "1-999999999", "99999 x", "9" * 4000)
SCENARIOS = (
    "frontier/two-player",
    "starmada/raid",
    "sfb/shoals",
    "sfb/cruel-voltage-short",
    "starblazers/fortress",
    "campaign/border-war",
)


def _renamed(item, number):
    if isinstance(item, dict):
        return item | {key: _renamed(item[key], number) for key in ("name", "seat", "ship") if key in item}
    if isinstance(item, list):
        return [_renamed(each, number) for each in item]
    return f"{item}{number}" if isinstance(item, str) else item


def _larger(value):
    """Each is a label, and a function that makes the larger value."""
    if isinstance(value, bool) or value is None:
        return
    if isinstance(value, int | float):
        yield from ((f"{number!s:.12}", lambda number=number: number) for number in NUMBERS)
        return
    if isinstance(value, str):
        yield from ((word[:12], lambda word=word: word) for word in WORDS)
        for run in (*RUNS[:5], "\u0301\u0316"):
            yield repr(run), lambda run=run: value[:1] + run * (SIZE // len(run)) + "!" + value[1:]
        return
    items = list(value.values() if isinstance(value, dict) else value) or ["a"]
    most = SIZE * len(items) // (len(msgspec.json.encode(items)) + 6 * len(items))
    # A reader may refuse a list by its length, and still be slow on the longest that it takes.
    for count in sorted({min(most, 100), min(most, 1000), most}):
        some = partial(lambda count: enumerate(islice(cycle(items), count)), count)
        if isinstance(value, dict):
            key = next(iter(value), "a")
            yield f"{count} keys", lambda some=some, key=key: value | {f"{key}{n}": each for n, each in some()}
        else:
            yield f"{count} alike", lambda some=some: [each for _, each in some()]
            yield f"{count} named", lambda some=some: [_renamed(each, n) for n, each in some()]
    if isinstance(value, dict):
        yield "long key", lambda: value | {"k" * (SIZE // 2): dict.fromkeys(map(str, range(SIZE // 20)), 1)}


def _places(data, path=()):
    yield path, data
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _places(value, (*path, key))


def _with(data, path, make):
    if not path:
        return make()
    data = copy.copy(data)
    data[path[0]] = _with(data[path[0]], path[1:], make)
    return data


def larger_data(sample):
    seen = set()
    for path, value in _places(sample):
        if (shape := ".".join("*" if isinstance(key, int) else key for key in path)) not in seen:
            seen.add(shape)
            yield from ((f"{shape}: {label}", partial(_with, sample, path, make)) for label, make in _larger(value))


def larger_text(sample, size=SIZE, places=12):
    breaks = [found.start() for found in re.finditer(r"\b|$", sample)]
    for at in sorted({0, *breaks[:: max(1, len(breaks) // places)], len(sample)}):
        for run in RUNS:
            label = f"{run!r} after {sample[max(0, at - 15) : at]!r}"
            yield label, lambda at=at, run=run: sample[:at] + run * (size // len(run)) + "!" + sample[at:]
    for line in {re.sub(r"[^:=\[]", "", line): line for line in sample.splitlines(keepends=True)}.values():
        yield f"many of {line!r:.30}", lambda line=line: sample.replace(line, line * (size // len(line)), 1)
    yield "many of it", lambda: sample * (size // len(sample))


def larger_rules(ruleset):
    """Each kind of rule at the ends of its range. The rows of a table are alike, so one stands for all."""
    for rule in {re.sub(r"(?<=\.).*\.|\d+", "", rule.key): rule for rule in ruleset.rules.listing()}.values():
        ends = [rule.min, rule.max]
        if isinstance(rule.value, list):
            row = rule.value[0] if rule.value else ""
            values = [[[rule.max] * 100 if isinstance(row, list) else row] * 1000]
        else:
            values = WORDS[:4] if isinstance(rule.value, str) else [] if isinstance(rule.value, bool) else ends
        yield from ((f"{rule.key} = {value!s:.12}", partial(dict, {rule.key: value})) for value in values)


def _task(draft, name, arguments, rules=None):
    ruleset = drafts.ruleset_of(draft)
    return ruleset.builder().tasks()[name](arguments, ruleset.rules.override(rules or {}), lambda kind: {})


def _exported(draft):
    return toml_writer.dumps(drafts.ready_to_save(draft))


def _reviewed(draft, rules):
    return drafts.review(draft | {"house_rules": {"rules": rules}})


def _files():
    for name, (reader, sample, _) in readers().items():
        reader(sample)
        typed = len(sample) < 100
        yield f"text {name}", reader, larger_text(sample, places=60 if "cards" in name else 6)
        if typed or "cards" in name:
            yield f"short text {name}", reader, larger_text(sample, 3900 if typed else 30_000, 30)


def _builder():
    for name in SCENARIOS:
        draft = drafts.from_shipped(name)
        ruleset = drafts.ruleset_of(draft)
        _exported(draft)  # so that no try pays for loading the game
        yield f"draft {name}", _exported, larger_data(draft)
        yield f"rules in draft {name}", partial(_reviewed, draft), larger_rules(ruleset)
    for ruleset in rulesets():
        draft = drafts.blank(ruleset)
        values = {"rules": dict(islice(ruleset.rules.items(), 3))}
        for task in sorted({"fleets", "roster"} & ruleset.builder().tasks().keys()):
            _task(draft, task, {})
            yield f"rules in {task} {ruleset.id}", partial(_task, draft, task, {}), larger_rules(ruleset)
        house_rules.unfit_scenarios(ruleset, {})
        yield f"house check {ruleset.id}", partial(house_rules.review, ruleset), larger_data(values["rules"])
        yield (
            f"house export {ruleset.id}",
            partial(house_rules.checked_set, ruleset),
            larger_data(values | {"name": "a"}),
        )
        yield f"rules in unfit {ruleset.id}", partial(house_rules.unfit_scenarios, ruleset), larger_rules(ruleset)
    draft = drafts.from_shipped("frontier/first-contact")
    tasks = {
        "generate": {"factions": ["goths", "soviets"], "homes": 5, "empty": 4, "seed": 1},
        "spread": {"map": draft["map"], "faction": "goths"},
        "trial": {"map": draft["map"], "number": 1},
    }
    for task, arguments in tasks.items():
        yield f"task {task}", partial(_task, draft, task), larger_data(arguments)
        yield f"rules in task {task}", partial(_task, draft, task, arguments), larger_rules(get_ruleset("frontier"))


def _tools():
    fleet = to_json_data(shipyard.parse(readers()["starmada ships"][1]))
    roll = {"table": "1", "at": "1", "modifier": 1, "apply": {}, "roll": 2}
    samples = {
        "starmada review": {"ship": fleet["ships"][0]["ship"]},
        "starmada fleet": {"fleet": fleet},
        "starmada write": {"fleet": {"ships": [fleet["ships"][0] | {"count": 1}]}, "form": "pdf"},
        "sfb damage": {"ship": "Constable", "hits": 1, "rolls": "7", "shield": 1, "lost": {"bridge": 1}},
        "starblazers roll": roll,
    }
    for name, sample in samples.items():
        ruleset = get_ruleset(name.split()[0])
        tool = ruleset.tools()[name.split()[1]]
        yield f"tool {name}", tool, larger_data(sample)
        if ruleset.id == "starmada":
            yield (
                f"rules in tool {name}",
                partial(lambda t, s, rules: t(s | {"rules": rules}), tool, sample),
                larger_rules(ruleset),
            )


def _inventions():
    def review(ruleset, kind, definition):
        return workshop.review(ruleset, workshop.InventionDraft(kind=kind, definition=definition))

    for game in INVENTIONS:
        ruleset = get_ruleset(game)
        for each in workshop.read_post(ruleset, readers()[f"{game} inventions"][1], "file"):
            work = partial(review, ruleset, each.kind)
            work(each.definition)
            yield f"invention {game} {each.name}", work, larger_data(each.definition)


def _orders():
    """The first order of each kind that the captain gives, as `check` reads it and as any query that takes it does."""
    for name in (*SCENARIOS, "starmada/carriers", "sfb/siege-duel"):
        game, seen = hexfleet.new_game(name, seed=1), set()
        while not game.finished and len(game.entries) < 150:
            seat = game.waiting[0]
            order = to_json_data(game.suggest(seat))
            if (kind := (order["type"], *(key for key in order if order[key]))) not in seen:
                seen.add(kind)
                yield f"order {name} {order['type']}", partial(game.check, seat), larger_data(order)
                for query, answer in game.setting.ruleset.queries().items():
                    ask = partial(answer, game.setting.kit, game.view(seat))
                    for arguments in _questions(order):
                        if arguments and _refusal(ask, arguments) is None:
                            yield f"query {name} {query}", ask, larger_data(arguments)
                            break
            game.act(seat, order)


def _questions(order):
    for _, part in _places(order):
        if isinstance(part, dict):
            yield {key: value for key, value in part.items() if key != "type"}
            yield from ({key: value} for key, value in part.items() if isinstance(value, list | dict) and value)


def _refusal(work, given):
    try:
        work(given)
    except hexfleet.HexfleetError as error:
        return str(error)
    return None


def strain(work, make):
    """What is wrong with one try, or nothing."""
    with tempfile.TemporaryFile("w+") as said:
        before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        if not (child := os.fork()):
            resource.setrlimit(resource.RLIMIT_DATA, (2 * 10**9,) * 2)
            resource.setrlimit(resource.RLIMIT_CPU, (3, 4))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            faulthandler.register(signal.SIGXCPU, said, chain=True)
            try:
                if len(refusal := _refusal(work, make()) or "") > 3000:
                    print(f"a message of {len(refusal)} characters: {refusal:.80}", file=said, flush=True)
            except BaseException as error:
                print(*traceback.format_exception(error, limit=-2, chain=False), file=said, flush=True)
            os._exit(0)
        usage = os.wait4(child, 0)[2]
        said.seek(0)
        seconds, megabytes = usage.ru_utime + usage.ru_stime, (usage.ru_maxrss - before) // 1024
        places = [
            line.strip().rpartition("hexfleet/")[2][:120]
            for line in said
            if "hexfleet/" in line or not line.startswith((" ", "Curr", "\n"))
        ]
    costly = seconds > SECONDS or megabytes > MEGABYTES
    return f"{seconds:.1f} s, {megabytes} MB. {' | '.join(places[:4])}" if costly or places else ""


if __name__ == "__main__":
    for group in (_files, _builder, _tools, _inventions, _orders):
        for name, work, tries in group():
            if name.startswith(tuple(sys.argv[1:] or [""])):
                faults = [f"  {label}: {fault}" for label, make in tries if (fault := strain(work, make))]
                print(name, *faults, sep="\n", flush=True)
