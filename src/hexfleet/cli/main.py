"""Finds the command, runs it and prints its report. Only the command that is asked for is imported."""

import errno
import importlib
import io
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from hexfleet.cli.output import print_error, print_report
from hexfleet.engine.registry import get_ruleset, rulesets
from hexfleet.support.errors import HexfleetError, InputError, shorten, unknown
from hexfleet.support.notes import collected_notes
from hexfleet.support.report import Report
from hexfleet.support.text import refuse_thousands

# Each has a module here, with a function of the same name.
COMMANDS = {
    "serve": "Run the game server and open it in a browser. This is the default.",
    "backup": "Copy a server's games and library into one file, while it runs.",
    "restore": "Put a backup into a server's database.",
    "scenarios": "List the scenarios.",
    "play": "Play a scenario between bots.",
    "generate": "Make a fair battle for a hex game: fleets, terrain and a mission.",
    "lab": "Play a scenario many times, to see whether it is fair.",
    "study": "Run one of the ready-made studies of a game's balance.",
    "price": "Find the fair price of an ability, a weapon or a ship, by play.",
    "fit": "Fit a game's chance to win on games between its bots.",
    "review": "Report on a finished game, and find the decisions that cost most.",
    "verify": "Check that a record is as it was played.",
    "rules": "List a game's rule values, and where each comes from.",
    "ship": "Check ship designs, and print their record sheets.",
    "damage": "Allocate a volley on a ship's damage chart, for play at a real table.",
    "roll": "Look up or roll one of a game's tables, for play with miniatures.",
}
# The word after `odds` names the ruleset that provides the rest.
ODDS = {"odds RULESET": "Work out the odds of a battle or a shot."}


def _usage() -> str:
    lines = [f"  {name:<14}{about}" for name, about in (COMMANDS | ODDS).items()]
    closing = "Every command takes --help, and --json to print one JSON object."
    return "\n".join(["Usage: hexfleet [COMMAND] [OPTIONS]", "", *lines, "", closing])


def _resolve(words: list[str]) -> tuple[str, Callable[..., Any], list[str]]:
    """The command's full name, its function and its arguments."""
    name, *rest = words if words and not words[0].startswith("-") else ["serve", *words]
    name = name.lower()
    if name in COMMANDS:
        return name, getattr(importlib.import_module(f"hexfleet.cli.{name}"), name), rest
    if name != "odds":
        raise InputError(unknown("command", name, [*COMMANDS, "odds"]))
    if rest and not rest[0].startswith("-") and (odds := (ruleset := get_ruleset(rest[0])).commands().get("odds")):
        return f"odds {ruleset.id}", odds, rest[1:]
    games = ", ".join(game.id for game in rulesets() if "odds" in game.commands())
    usage = f"Usage: hexfleet {name} RULESET [OPTIONS], where RULESET is one of: {games}."
    if rest[:1] in (["--help"], ["-h"]):
        return name, lambda: Report({"usage": usage}, [usage]), []
    raise InputError(usage)


def _run(words: list[str]) -> Report | None:
    from cyclopts import App, CycloptsError, Parameter

    name, function, arguments = _resolve(words)
    app = App(name=f"hexfleet {name}", version_flags=[], default_parameter=Parameter(negative=()))
    app.default(function)
    try:
        command, bound, _ = app.parse_args(arguments, print_error=False, exit_on_error=False)
    except CycloptsError as error:
        error.verbose = False
        raise InputError(f"{error} See 'hexfleet {name} --help'.") from error
    _refuse_fractions(arguments, bound.arguments)
    report: Report | None = command(*bound.args, **bound.kwargs)
    return report


def _refuse_fractions(words: list[str], values: Mapping[str, object]) -> None:
    """Cyclopts rounds a fraction that is given for a whole number, which would answer another question."""
    parts = [part for word in words for part in (word.split("=", 1) if word.startswith("--") else [word])]
    for flag, typed in pairwise(parts):
        if flag.startswith("--") and type(values.get(flag[2:].replace("-", "_"))) is int:
            refuse_thousands(flag, typed)
            with suppress(ValueError):
                if not float(typed).is_integer() and not typed.lstrip("+-").isdigit():
                    raise InputError(f"{flag} takes a whole number, not {shorten(typed)}.")


def run(arguments: Sequence[str]) -> int:
    as_json = "--json" in arguments
    words = [word for word in arguments if word != "--json"]
    if words[:1] == ["help"] and words[1:] and not words[1].startswith("-"):
        words = [*words[1:], "--help"]
    if words[:1] in (["--help"], ["-h"], ["help"]):
        print_report(Report({"usage": _usage()}, [_usage()]), as_json)
        return 0
    if words == ["--version"]:
        from importlib.metadata import version

        print_report(Report({"version": version("hexfleet")}, [version("hexfleet")]), as_json)
        return 0
    try:
        with collected_notes() as notes:
            report = _run(words)
        if report is None:
            return 0
        print_report(report, as_json)
        if report.problem or notes:
            print_error(" ".join([report.problem, *notes]).strip(), as_json=False)
        if report.afterwards:
            report.afterwards()
    except HexfleetError as error:
        print_error(" ".join([str(error), *notes]), as_json)
        return 2
    return report.exit_code


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # On Windows, output to a file or a pipe is in a code page that has no Greek, and printing it would fail.
        if isinstance(stream, io.TextIOWrapper):
            keep = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=stream.encoding if keep else "utf-8", errors="replace")
    try:
        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        # Windows calls a closed pipe an invalid argument.
        closed = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
        if not (closed or isinstance(error, BrokenPipeError)):
            raise
        # The reader, such as `head`, has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
