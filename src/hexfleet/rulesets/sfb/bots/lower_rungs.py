"""The lieutenant and the ensign: the captain without some skills, and with a beginner's misjudgements."""

import random

from msgspec.structs import replace

from hexfleet.authoring import Bot
from hexfleet.rulesets.sfb.bots.captain.bot import captain
from hexfleet.rulesets.sfb.bots.captain.officer import Skill
from hexfleet.rulesets.sfb.bots.weights import WEIGHTS
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.play.view import BattleView

LIEUTENANT_LACKS: frozenset[Skill] = frozenset((
    "planning", "finesse", "clock", "cover", "reserve-jamming", "reserve-power", "erratic", "het", "reverse",
    "tractors", "suicide-shuttles", "screen", "mines", "boarding", "escorts",
))  # fmt: skip
ENSIGN_LACKS: frozenset[Skill] = frozenset((
    *LIEUTENANT_LACKS, "steering", "timing", "concentration", "reinforcement", "waves",
))  # fmt: skip


def lieutenant(kit: Kit, rng: random.Random) -> Bot[BattleView]:
    return captain(kit, rng, replace(WEIGHTS, caution=0.7, impatience=0.03), LIEUTENANT_LACKS)


def ensign(kit: Kit, rng: random.Random) -> Bot[BattleView]:
    """A weak captain: it fires early, seldom jams, forgets to reinforce, and closes with empty tubes."""
    weights = replace(WEIGHTS, impatience=0.08, dread=0.02, jamming_price=3.0, least_heavy_share=0.3, boldness=0.7)
    return captain(kit, rng, weights, ENSIGN_LACKS)
