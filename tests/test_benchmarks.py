"""The benchmarks still run, and their command reports truly. Nothing here asserts a speed."""

import json
import math

import pytest

from benchmarks import command
from benchmarks.figures import Figure, benchmark

BENCHMARKS = command.gather()


@pytest.mark.parametrize("name", [name for name, each in BENCHMARKS.items() if each.trial is not None])
def test_the_smallest_run_gives_figures(name):
    figures = list(BENCHMARKS[name].run(**BENCHMARKS[name].trial))
    assert figures
    assert all(figure.what and math.isfinite(figure.value) for figure in figures)


def test_every_benchmark_says_what_it_is_and_needs_no_setting():
    for each in BENCHMARKS.values():
        assert each.summary, each.name
        assert not any(isinstance(usual, type) for usual in command.defaults(each).values()), each.name


@benchmark()
def quick(value=2.0, sizes=(1, 2)):
    """A made-up ratio."""
    yield Figure("Ratio", value, "times", at_least=2, note=f"sizes {sum(sizes)}")
    yield Figure("Size", 1234.5, "KiB")


@benchmark(long=True)
def slow(games=5):
    """A made-up share."""
    yield Figure("Won", 70 / (games - 1) * 4, "%", at_least=35, at_most=65)


@pytest.fixture
def run(monkeypatch, capsys):
    monkeypatch.setattr(command, "gather", lambda: {"made.quick": quick.benchmark, "made.slow": slow.benchmark})
    monkeypatch.setattr(command, "measure_apart", lambda each, given, quiet: command.measure(each.run, given, quiet))
    return lambda *words: (command.main(words), "".join(capsys.readouterr()))


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ([], 0, "met    Ratio: 2 times (goal: at least 2)"),
        (["made"], 0, "1 of 1 goals met"),
        (["value=1.99"], 1, "MISSED Ratio: 1.99 times"),
        (["sizes=3,4"], 0, "sizes 7"),
        (["made.slow"], 1, "MISSED Won: 70% (goal: 35 to 65)"),
        (["--long", "games=9"], 0, "2 of 2 goals met"),
        (["--long", "games=1"], 1, "Failed to run"),
        (["--list"], 0, "(long)  games=5"),
        (["made.slw"], 2, "made.slow"),
        (["valeu=3"], 2, "value"),
        (["made.slow", "games=many"], 2, "games takes a value like 5, not 'many'"),
        (["made.slow", "games=0"], 2, "games must be 1 or more"),
    ],
)
def test_the_command(run, words, status, said):
    found, printed = run(*words)
    assert (found, said in printed) == (status, True), printed


def test_a_real_benchmark_runs_in_a_process_of_its_own_and_gives_json(capsys):
    assert command.main(["shipyard", "few=1", "runs=1", "--json"]) in (0, 1)
    (figure,) = json.loads(capsys.readouterr().out)["figures"]
    assert (figure["benchmark"], figure["what"], figure["at_most"]) == ("shipyard.cards", "10 cards against 1", 12)
