"""`python -m benchmarks`: finds the benchmarks, runs those that are asked for, and prints each figure by its goal."""

import argparse
import importlib
import inspect
import json
import platform
import sys
import traceback
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from multiprocessing import get_context
from pathlib import Path

from benchmarks.figures import Benchmark, number
from hexfleet.support.errors import InputError, unknown

VERDICTS = {True: "met", False: "MISSED", None: ""}


def gather():
    """Every benchmark in this folder, by name."""
    found = {}
    for path in sorted(Path(__file__).parent.glob("[a-z]*.py")):
        for value in vars(importlib.import_module(f"benchmarks.{path.stem}")).values():
            if inspect.isfunction(value) and isinstance(each := getattr(value, "benchmark", None), Benchmark):
                found[each.name] = each
    return found


def choose(benchmarks, names, long):
    """A name is one benchmark or a group. A group's long ones run only with `long`, or if it has no others."""
    groups = {}
    for name, each in benchmarks.items():
        groups.setdefault(name.partition(".")[0], []).append(each)
    if not names:
        return [each for each in benchmarks.values() if long or not each.long]
    chosen = []
    for written in names:
        name = written.lower().replace("_", "-")
        if name in groups:
            chosen += [each for each in groups[name] if long or not each.long] or groups[name]
        elif name in benchmarks:
            chosen.append(benchmarks[name])
        else:
            raise InputError(unknown("benchmark", written, [*groups, *benchmarks]))
    return list({each.name: each for each in chosen}.values())


def defaults(benchmark):
    return {name: each.default for name, each in inspect.signature(benchmark.run).parameters.items()}


def arguments(chosen, settings):
    """For each benchmark, those of the settings that it takes, as the types of its defaults."""
    known = {key for each in chosen for key in defaults(each)}
    for key in settings.keys() - known:
        raise InputError(unknown("setting", key, sorted(known)))
    return [
        {key: _value(key, settings[key], usual) for key, usual in defaults(each).items() if key in settings}
        for each in chosen
    ]


def _value(key, text, usual):
    if isinstance(usual, str):
        return text
    if isinstance(usual, tuple):
        return tuple(_value(key, part, usual[0]) for part in text.split(","))
    try:
        value = json.loads(text.lower())
    except ValueError:
        value = text
    if usual is None or type(value) is type(usual) or (type(usual), type(value)) == (float, int):
        if type(value) is int and value < (least := 1 if usual and key != "seed" else 0):
            raise InputError(f"{key} must be {least} or more, not {text}.")
        return value
    raise InputError(f"{key} takes a value like {json.dumps(usual)}, not '{text}'.")


def _written(value):
    return ",".join(map(str, value)) if isinstance(value, tuple) else value


def line(figure):
    goal = f" (goal: {figure.goal})" if figure.goal else ""
    shown = f"{figure.what}: {number(figure.value)} {figure.unit}".rstrip().replace(" %", "%")
    return f"  {VERDICTS[figure.met]:7}{shown}{goal}" + (f"\n           {figure.note}" if figure.note else "")


def measure(run, given, quiet):
    figures = []
    for figure in run(**given):
        figures.append(figure)
        if not quiet:
            print(line(figure), flush=True)
    return figures


def _measure_and_end(run, given, quiet):
    """A server that ran in this process leaves its workers behind, and the process would wait for them for ever."""
    try:
        return measure(run, given, quiet)
    finally:
        if queues := sys.modules.get("hexfleet.server.jobs.queues"):
            queues.FOREGROUND.close()
            queues.BACKGROUND.close()


def measure_apart(benchmark, given, quiet):
    """In a new process, so that no benchmark finds caches that another has filled."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_measure_and_end, benchmark.run, given, quiet).result()


def report(chosen, given, as_json):
    machine = f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
    rows, failed = [], []
    for each, its in zip(chosen, given, strict=True):
        if not as_json:
            print(f"{each.name}: {each.summary}", flush=True)
        try:
            figures = measure_apart(each, its, as_json)
        except InputError:
            raise
        except Exception:
            traceback.print_exc()
            failed.append(each.name)
            continue
        rows += [{"benchmark": each.name, **asdict(figure), "met": figure.met} for figure in figures]
    goals = [row["met"] for row in rows if row["met"] is not None]
    if as_json:
        print(json.dumps({"machine": machine, "figures": rows, "failed": failed}, default=lambda n: n.item()))
    else:
        print(f"\n{sum(goals)} of {len(goals)} goals met, with {machine}.")
        if failed:
            print(f"Failed to run: {', '.join(failed)}.")
    return 0 if all(goals) and not failed else 1


def main(words=None):
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Measure Hexfleet against its goals.")
    parser.add_argument("words", nargs="*", metavar="NAME | KEY=VALUE", help="benchmarks or groups, and settings")
    parser.add_argument("--list", action="store_true", help="show the benchmarks and their settings")
    parser.add_argument("--long", action="store_true", help="run the long benchmarks too")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    asked = parser.parse_intermixed_args(words)
    try:
        chosen = choose(gather(), [word for word in asked.words if "=" not in word], asked.long or asked.list)
        if asked.list:
            for each in chosen:
                usual = " ".join(f"{key}={_written(value)}" for key, value in defaults(each).items())
                print(f"{each.name}{' (long)' * each.long}  {usual}\n    {each.summary}")
            return 0
        settings = dict(word.split("=", 1) for word in asked.words if "=" in word)
        return report(chosen, arguments(chosen, settings), asked.json)
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
