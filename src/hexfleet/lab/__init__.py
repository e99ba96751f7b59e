"""The balance lab: many games between bots, and what they show. docs/lab.md describes these names."""

from hexfleet.lab.api import run
from hexfleet.lab.matchups import Outcome
from hexfleet.lab.progress import progress_bar
from hexfleet.lab.results import Results

__all__ = ["Outcome", "Results", "progress_bar", "run"]
