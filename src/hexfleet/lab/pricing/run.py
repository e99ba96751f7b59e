"""Fighting a price's waves of battles on the lab's workers."""

import itertools
import random
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from hexfleet.lab.pricing.answer import Price, answer
from hexfleet.lab.pricing.fighting import fight
from hexfleet.lab.pricing.question import Question
from hexfleet.lab.pricing.search import PriceSearch, TrialOrder, TrialResult
from hexfleet.lab.running.progress import Progress
from hexfleet.lab.running.runner import Runner, StoppedError
from hexfleet.lab.running.stall_timer import StalledError, StallTimer
from hexfleet.lab.running.task_queue import KILLED_ITS_WORKERS, GameTask, TaskQueue
from hexfleet.support.errors import HexfleetError, shorten


def fight_orders(question: Question, orders: Sequence[TrialOrder]) -> list[TrialResult | str]:
    """A worker's part. A battle that fails or never ends gives its cause, and the rest go on."""
    results: list[TrialResult | str] = []
    with StallTimer() as timer:
        for order in orders:
            timer.steps += 1
            try:
                results.append(fight(question.trials, order, question.bot))
            except StalledError:
                results.append("The battle never finished.")
            except Exception as error:
                results.append(f"{type(error).__name__}: {shorten(error, 300)}")
    return results


def _fight_wave(question: Question, orders: list[TrialOrder], runner: Runner) -> list[TrialResult | str]:
    """Fight one wave of battles. The results are in the order given, whichever worker ends first."""
    results: dict[TrialOrder, TrialResult | str] = {}
    tasks = (GameTask(orders[first : first + 2]) for first in range(0, len(orders), 2))
    queue: TaskQueue[TrialOrder, list[TrialResult | str]]
    queue = TaskQueue(runner.executor, lambda task: partial(fight_orders, question, task.games))
    for task, found in queue.run_all(tasks, runner.check_stop):
        results |= zip(task.games, found or [KILLED_ITS_WORKERS], strict=True)
        runner.progress.count(len(task.games))
    return [results[order] for order in orders]


def find_price(
    question: Question,
    *,
    workers: int | None = None,
    progress: Callable[[Progress], None] | None = None,
    estimate: Callable[[Price], None] | None = None,
    stop: threading.Event | None = None,
) -> Price | None:
    """`estimate` is given the price so far after each wave. None if it was stopped before the first had ended."""
    search = PriceSearch(question.trials, question.precision, question.most_battles)
    rng = random.Random(f"price {question.seed}")
    battles: list[tuple[TrialOrder, TrialResult]] = []
    crashes: list[str] = []
    standing, price = search.standing(battles), None
    with Runner(workers=workers, progress=progress, stop=stop) as runner, suppress(StoppedError):
        for wave in itertools.count():
            if not (orders := search.orders(battles, standing, wave, rng)):
                break
            runner.expect(runner.progress.done + 2 * standing.wanted)
            for order, result in zip(orders, _fight_wave(question, orders, runner), strict=True):
                if isinstance(result, str):
                    crashes.append(result)
                else:
                    battles.append((order, result))
            # The battles that are left would be a biased sample.
            if 4 * len(crashes) > len(battles):
                raise HexfleetError(f"Too many of the trial battles crashed to find a price. The first: {crashes[0]}")
            standing = search.standing(battles)
            price = answer(question, battles, standing, crashes)
            if estimate and not standing.ending:
                estimate(price)
    return price
