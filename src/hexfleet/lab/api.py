"""The functions that `hexfleet.lab` offers."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from hexfleet.engine.registry import ScenarioSource, get_ruleset, get_scenario
from hexfleet.lab.plan.assumptions import unknown_rules
from hexfleet.lab.plan.journal import read_plan, why_not_resumable
from hexfleet.lab.plan.matchups import MAX_ACTIONS, Bots, Matchup, matchup
from hexfleet.lab.plan.plans import Plan, make_plan
from hexfleet.lab.plan.titles import with_title
from hexfleet.lab.report.outputs import Outputs
from hexfleet.lab.running.experiment import Experiment, GameListener
from hexfleet.lab.running.progress import Progress
from hexfleet.lab.running.runner import Runner
from hexfleet.lab.stats.results import Results
from hexfleet.rules.house_rule_files import HouseRules, with_house_rules
from hexfleet.rules.scenario import Scenario
from hexfleet.support.arguments import require, require_path, wrong_argument
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.files import read_text
from hexfleet.support.journal import has_begun
from hexfleet.support.json_data import to_json_data
from hexfleet.support.notes import note
from hexfleet.support.output_files import File
from hexfleet.support.text import find


def run(
    scenario: ScenarioSource,
    *,
    games: int | None = None,
    precision: float | None = None,
    bots: Bots | None = None,
    seed: int | None = None,
    rules: HouseRules = None,
    fleets: Mapping[str, File] | None = None,
    sweep: Mapping[str, Iterable[Any]] | None = None,
    solve: str | None = None,
    between: Sequence[Any] | None = None,
    even: Sequence[str] | None = None,
    max_actions: int | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    journal: File | None = None,
    report: File | None = None,
    csv: File | None = None,
    games_csv: File | None = None,
    crashes: File | None = None,
    force: bool = False,
    progress: Callable[[Progress], None] | None = None,
    each: GameListener | None = None,
) -> Results:
    """Play a scenario many times between bots. docs/lab.md and docs/python.md describe the arguments."""
    files = {"journal": journal, "report": report, "csv": csv, "games_csv": games_csv, "crashes": crashes}
    for name, file in files.items():
        if file is not None:
            require_path(name, file)
    for name, function in {"progress": progress, "each": each}.items():
        if not (function is None or callable(function)):
            raise wrong_argument(name, "a function", function)
    require("fleets", fleets, Mapping | None, "a mapping of seats to fleets")
    limit = MAX_ACTIONS if max_actions is None else max_actions
    played = matchup_with_fleets(scenario, "captain" if bots is None else bots, rules, fleets or {}, limit)
    seed = seed_to_use(seed, journal)
    plan = make_plan(
        played, seed=seed, games=games, precision=precision, sweep=sweep, solve=solve, between=between, even=even
    )
    plan = with_title(plan, get_scenario(scenario))
    outputs = Outputs(report=report, csv=csv, games_csv=games_csv, crashes=crashes)
    given = (scenario, rules, *(fleets or {}).values())
    outputs.check(*(file for file in given if isinstance(file, str | os.PathLike)), journal, force=force)
    for warning in unknown_rules(plan.matchup):
        note(warning)
    return run_plan(plan, outputs, workers, cluster, journal, progress, each)


def matchup_with_fleets(
    scenario: ScenarioSource, bots: Bots, rules: HouseRules, fleets: Mapping[str, File], max_actions: int
) -> Matchup:
    """A match-up in which each of `fleets`, a file or a list of designs, replaces the ships of its seat."""
    found = get_scenario(scenario)
    for seat, fleet in fleets.items():
        if not isinstance(fleet, str | os.PathLike):
            raise InputError(f"The fleet of {shorten(seat)} must be a file, or text such as '2 DESIGN, DESIGN'.")
        file = Path(fleet).expanduser()
        is_file = not isinstance(fleet, str) or os.path.isfile(file) or file.suffix.lower() in (".toml", ".txt")  # noqa: PTH113
        found = with_fleet(found, rules, seat, *((read_text(fleet), str(fleet)) if is_file else (str(fleet), "")))
    return matchup(found, bots=bots, rules=rules, max_actions=max_actions)


def with_fleet(scenario: Scenario, rules: HouseRules, seat: str, text: str, filename: str = "") -> Scenario:
    ruleset = get_ruleset(scenario.ruleset)
    in_force = with_house_rules(ruleset.rules_for(scenario), ruleset.id, rules)
    return ruleset.with_fleet(scenario, in_force, find("seat", seat, scenario.seats), text, filename)


def seed_to_use(seed: int | None, journal: File | None) -> int | None:
    """The given seed. If there is none, a resumed run keeps the seed in its journal."""
    return read_plan(journal).seed if seed is None and journal is not None and has_begun(journal) else seed


def run_plan(
    plan: Plan,
    outputs: Outputs,
    workers: int | None,
    cluster: str | None,
    journal: File | None,
    progress: Callable[[Progress], None] | None = None,
    each: GameListener | None = None,
) -> Results:
    not_resumable = ""
    if journal is not None and has_begun(journal):
        not_resumable = _check_same_run(plan, journal)
    with (
        Runner(
            workers=workers, cluster=cluster, journal=journal, progress=progress, plan=plan, not_resumable=not_resumable
        ) as runner,
        outputs.listener(plan, each) as listener,
    ):
        experiment = Experiment(plan, listener)
        experiment.run(runner)
        return outputs.write(experiment, runner)


def _check_same_run(plan: Plan, journal: File) -> str:
    """Refuses the journal of another run. Gives the reason why no game can be added to it, if there is one."""
    before = read_plan(journal)
    not_resumable = why_not_resumable(before, str(journal))
    if not_resumable and to_json_data(plan.matchup) != to_json_data(before.matchup):
        raise InputError(f"{not_resumable} 'hexfleet lab --resume {journal}' still reports on the games that it has.")
    for name, part in _FIXED_PARTS.items():
        if to_json_data(part(before)) != to_json_data(part(plan)):
            raise InputError(f"{journal} is the journal of a run with {name}. Resume it as it was, or name a new file.")
    return not_resumable


# A run may go on with more games or a finer precision, but with nothing else changed.
_FIXED_PARTS: dict[str, Callable[[Plan], object]] = {
    "another scenario or other fleets": lambda plan: plan.matchup.header.scenario,
    "other rules": lambda plan: (plan.matchup.header.rules, plan.matchup.max_actions),
    "other bots": lambda plan: plan.matchup.seatings,
    "another seed": lambda plan: plan.seed,
    "another sweep or search": lambda plan: (plan.sweep, plan.solve),
}
