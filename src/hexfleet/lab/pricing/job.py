"""A price that a page asked for. Like a run of the lab, it has a folder and a process of its own."""

import logging
import os
import time
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from hexfleet.lab.pricing.answer import Price
from hexfleet.lab.pricing.question import Question
from hexfleet.lab.pricing.run import find_price
from hexfleet.lab.running.progress import Progress
from hexfleet.lab.running.run_folder import RUN, STATUS_SECONDS, save_status, watch_for_stop
from hexfleet.support.errors import HexfleetError


class PriceRun(Struct, kw_only=True):
    id: str
    state: Literal["playing", "stopped", "finished", "failed"] = "playing"
    progress: Progress = Progress(0, 0)
    # An early estimate, while it is playing.
    price: Price | None = None
    problem: str = ""


def play(folder: Path) -> None:
    """Call it in a worker process that does nothing else."""
    os.chdir(folder)
    run, stop, due = PriceRun(id=folder.name), watch_for_stop(), 0.0

    def on_progress(progress: Progress) -> None:
        nonlocal due
        run.progress = progress
        if time.monotonic() >= due:
            save_status(run)
            due = time.monotonic() + STATUS_SECONDS

    def on_estimate(price: Price) -> None:
        run.price = price

    try:
        question = msgspec.json.decode(Path(RUN).read_bytes(), type=Question)
        run.price = find_price(question, progress=on_progress, estimate=on_estimate, stop=stop)
        run.state = "finished" if run.price and run.price.stopped_by != "interrupted" else "stopped"
    except Exception as error:
        run.state, run.price, run.problem = "failed", None, str(error)
        if not isinstance(error, HexfleetError):
            run.problem = "Pricing failed. The server's log has the cause."
            logging.getLogger("hexfleet").exception("Pricing failed.")
    save_status(run)
