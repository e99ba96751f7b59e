"""`hexfleet lab`."""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from pathlib import Path

from platformdirs import user_cache_path

from hexfleet.cli.unknown_rules import warn_of_unknown_rules
from hexfleet.engine.registry import get_scenario
from hexfleet.games.record import digest
from hexfleet.games.setting import Setting
from hexfleet.lab.api import matchup_with_fleets, run_plan, seed_to_use
from hexfleet.lab.plan.journal import read_plan, why_not_resumable
from hexfleet.lab.plan.matchups import MAX_ACTIONS, Bots
from hexfleet.lab.plan.plans import Plan, make_plan, with_length
from hexfleet.lab.plan.sweeps import split_assignment
from hexfleet.lab.plan.titles import with_title
from hexfleet.lab.report.findings import count, describe, headline, sections
from hexfleet.lab.report.outputs import Outputs
from hexfleet.lab.running.progress import Progress, progress_bar
from hexfleet.lab.stats.results import Results
from hexfleet.support.errors import HexfleetError, InputError, shorten
from hexfleet.support.journal import has_begun
from hexfleet.support.json_data import to_json_data
from hexfleet.support.report import Grid, Report
from hexfleet.support.text import join

MOST_LISTED = 8
CRASHES = "hexfleet-crashes"


def lab(
    scenario: str | None = None,
    /,
    *,
    games: int | None = None,
    precision: str | None = None,
    bots: str | None = None,
    seed: int | None = None,
    rules: str | None = None,
    fleet: list[str] | None = None,
    sweep: list[str] | None = None,
    solve: str | None = None,
    even: str | None = None,
    max_actions: int | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    journal: str | None = None,
    resume: str | None = None,
    report: str | None = None,
    csv: str | None = None,
    games_csv: str | None = None,
    crashes: str | None = None,
    force: bool = False,
) -> Report:
    """Play a scenario many times between bots, to see whether it is fair.

    Args:
        scenario: An id from 'hexfleet scenarios', or a scenario file.
        games: How many to play at each point; 100 by default. With --precision, the most.
        precision: Stop when every win rate is known this closely, as in 5%.
        bots: As in captain,random, which rotate through the seats; captain by default. SEAT=BOT,SEAT=BOT stay put.
        seed: The same seed gives the same results. Left out, one is drawn and printed.
        rules: A house-rules file.
        fleet: SEAT=FILE, or SEAT="2 DESIGN, DESIGN", in place of that seat's ships. Give it once for each seat.
        sweep: KEY=a,b,c or KEY=LOW..HIGH:STEP, for any key of 'hexfleet rules'. Twice, it plays every combination.
        solve: KEY or KEY=LOW..HIGH. Finds the value at which the match-up is even.
        even: For --solve, SEAT or SEAT,RIVAL. By default, the first seat against the others.
        max_actions: A game that is longer is cut off, and counted with the crashes; 100,000 by default.
        workers: How many processes; one for each core by default.
        cluster: The address of a Dask scheduler, as in tcp://HOST:8786.
        journal: Keep every game in this file, and go on from it if it exists.
        resume: Go on with the run in this journal. --games or --precision may extend it.
        report: Where to write the HTML report.
        csv: Where to write a row for each point.
        games_csv: Where to write a row for each game.
        crashes: The folder for the records of games that crash; hexfleet-crashes by default.
        force: Replace a file that holds something else.
    """
    if resume is not None:
        fixed = {"a scenario": scenario, "--bots": bots, "--seed": seed, "--rules": rules, "--fleet": fleet}
        fixed |= {
            "--sweep": sweep,
            "--solve": solve,
            "--even": even,
            "--max-actions": max_actions,
            "--journal": journal,
        }
        if given := [name for name, value in fixed.items() if value is not None]:
            raise InputError(f"--resume takes the run from its journal, so leave out {join(given)}.")
        plan, journal = with_length(read_plan(resume), games, precision), resume
    elif scenario is None:
        raise InputError("Name a scenario, as in 'hexfleet lab starmada/duel', or a journal to --resume.")
    else:
        limit = MAX_ACTIONS if max_actions is None else max_actions
        key, between = (None, None) if solve is None else split_assignment(solve)
        plan = make_plan(
            matchup_with_fleets(scenario, _bots(bots), rules, _assignments("--fleet", fleet or []), limit),
            seed=seed_to_use(seed, journal),
            games=games,
            precision=precision,
            sweep=None if sweep is None else _assignments("--sweep", sweep),
            solve=key,
            between=between,
            even=[seat for seat in (even or "").split(",") if seat.strip()],
        )
        plan = with_title(plan, get_scenario(scenario))
    if crashes is None and os.access(".", os.W_OK):
        crashes = CRASHES
    outputs = Outputs(report=report, csv=csv, games_csv=games_csv, crashes=crashes)
    outputs.check(scenario, rules, *_assignments("--fleet", fleet or []).values(), journal, force=force)
    # A journal that this release cannot add to is still reported on.
    with suppress(HexfleetError):
        warn_of_unknown_rules(Setting(plan.matchup.header))
    results = _play(plan, outputs, workers, cluster, journal)
    written = {"report": report, "CSV of points": csv, "CSV of games": games_csv}
    parts = _parts(results) + [f"The {name} is in {file}." for name, file in written.items() if file]
    crashed = sum(point.crashes for point in results.results)
    problem = f"{count(crashed, 'game')} crashed or never ended." if crashed else ""
    if saved := sum(bool(example.record) for example in results.crashed):
        problem += f" {count(saved, 'record')} saved in {crashes}: import one on the home page to see it."
    elif crashed and crashes is None:
        problem += " This folder cannot be written, so name another with --crashes to keep their records."
    return Report(to_json_data(results), parts, problem=problem)


def _bots(text: str | None) -> Bots:
    if text is None or "=" not in text:
        return "captain" if text is None else text
    return _assignments("--bots", [part for part in re.split("[,;]", text) if part.strip()])


def _assignments(flag: str, texts: list[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, value in map(split_assignment, texts):
        if name in found:
            raise InputError(f"{flag} names '{shorten(name)}' twice.")
        if flag != "--sweep" and not (name and value):
            raise InputError(f"{flag} takes a seat, '=' and a value, not '{shorten(name or value)}' alone.")
        found[name] = value
    if "" in found:
        raise InputError("The sweep is empty: it names no key. Write it as --sweep KEY=a,b,c.")
    return found


def _temporary_folder() -> Path:
    return user_cache_path("hexfleet", appauthor=False) / "lab"


def _temporary_journal(plan: Plan) -> str | None:
    """Named after the run, so that the same command goes on from it. It is removed when the run ends."""
    try:
        folder = _temporary_folder()
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return str(folder / f"{digest(plan)[:12]}.jsonl") if os.access(folder, os.W_OK) else None


def _play(plan: Plan, outputs: Outputs, workers: int | None, cluster: str | None, journal: str | None) -> Results:
    journal = journal or _temporary_journal(plan)
    if journal and has_begun(journal) and not why_not_resumable(read_plan(journal), journal):
        print(f"Going on from the games in {journal}. Delete it to start afresh.", file=sys.stderr)
    done = 0

    def counting(bar: Callable[[Progress], None]) -> Callable[[Progress], None]:
        def report(now: Progress) -> None:
            nonlocal done
            done = now.done
            bar(now)

        return report

    try:
        # Standard output is for the results, whatever a bot prints.
        with progress_bar() as bar, redirect_stdout(sys.stderr):
            results = run_plan(plan, outputs, workers, cluster, journal, counting(bar))
    except (KeyboardInterrupt, HexfleetError):
        if journal and done and not why_not_resumable(plan, journal):
            way = f"To go on: {_resume_command(journal, plan, outputs, workers, cluster)}"
            print(f"Stopped with {count(done, 'game')} kept, at seed {plan.seed}. {way}", file=sys.stderr)
        raise
    if journal and Path(journal).parent == _temporary_folder():
        with suppress(OSError):
            Path(journal).unlink()
    return results


def _resume_command(journal: str, plan: Plan, outputs: Outputs, workers: int | None, cluster: str | None) -> str:
    """The command that ends the run as it was asked for. A journal has no files, and only the run's first length."""
    flags: dict[str, object] = {"resume": journal, "games": plan.games, "precision": plan.precision}
    flags |= {"workers": workers, "cluster": cluster, "report": outputs.report, "csv": outputs.csv}
    flags |= {"games-csv": outputs.games_csv, "crashes": None if outputs.crashes == CRASHES else outputs.crashes}
    words = [word for flag, value in flags.items() if value is not None for word in (f"--{flag}", str(value))]
    return f"hexfleet lab {subprocess.list2cmdline(words) if os.name == 'nt' else shlex.join(words)}"


def _parts(results: Results) -> list[str | Grid]:
    games = sum(point.games for point in results.results)
    parts: list[str | Grid] = [f"{results.title}: {count(games, 'game')}."]
    for section in sections(results):
        parts += ["", section.title.upper(), *section.texts]
        if section.id == "footing" and section.folded:
            keys = ", ".join(rule.key for rule in results.stand_ins[:MOST_LISTED])
            parts.append(f"The stand-ins begin {keys}. --report and --json list them all.")
        else:
            parts += section.grids
    if results.crashed:
        parts += ["", "GAMES THAT CRASHED"]
        parts += [f"{describe(results, game)} {game.record or ''}".strip() for game in results.crashed[:MOST_LISTED]]
    return [*parts, "", *headline(results)]
