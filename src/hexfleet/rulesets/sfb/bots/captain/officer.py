"""Who is in command: the captain, or a junior who lacks some of the captain's skills."""

import random
from collections.abc import Mapping
from typing import Literal, NamedTuple

from hexfleet.authoring import Hex
from hexfleet.rulesets.sfb.bots.weights import WEIGHTS, Weights

Skill = Literal[
    # Judgement.
    "forecast", "planning", "steering", "finesse", "timing", "concentration", "reinforcement", "overloads", "clock",
    "cover",
    # Systems.
    "jamming", "reserve-jamming", "erratic", "het", "reverse", "tractors", "suicide-shuttles", "mines", "boarding",
    "reserve-power", "screen", "waves", "escorts",
]  # fmt: skip


class Officer(NamedTuple):
    rng: random.Random
    weights: Weights = WEIGHTS
    lacks: frozenset[Skill] = frozenset()
    # By enemy, the hex and facing that it is expected to have in each impulse from now, where it has been worked out.
    tracks: Mapping[str, list[tuple[Hex, int]]] = {}

    def knows(self, skill: Skill) -> bool:
        return skill not in self.lacks

    def without(self, *skills: Skill) -> "Officer":
        return self._replace(lacks=self.lacks.union(skills))
