"""The balance lab: many games between bots, and what they show. docs/python.md describes these names."""

from hexfleet.lab.api import run
from hexfleet.lab.plan.matchups import Outcome
from hexfleet.lab.running.progress import progress_bar
from hexfleet.lab.stats.results import Results

__all__ = ["Outcome", "Results", "progress_bar", "run"]
