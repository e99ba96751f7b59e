"""The captain: answers each decision from its seat's view, by rules of thumb."""

import random
from collections.abc import Callable

from hexfleet.core.bots import Bot
from hexfleet.core.contract import Action
from hexfleet.rulesets.starblazers.battle.forms import Form
from hexfleet.rulesets.starblazers.battle.helm import Helm
from hexfleet.rulesets.starblazers.battle.kit import Kit
from hexfleet.rulesets.starblazers.battle.view import BattleView
from hexfleet.rulesets.starblazers.bots import deck, gunner, staff
from hexfleet.rulesets.starblazers.bots.helmsman import steer
from hexfleet.rulesets.starblazers.bots.situation import Situation

OFFICERS = {
    "orders": staff.write_orders,
    "craft": deck.fly,
    "ram": gunner.ram,
    "fire": gunner.fire,
    "reply": gunner.fire,
    "pick": gunner.pick_battery,
}


def captain(kit: Kit, rng: random.Random) -> Bot:
    def answer(decision: Form | Helm, look: Callable[[], BattleView], /) -> Action:
        situation = Situation(kit, look())
        if isinstance(decision, Helm):
            return steer(situation, decision)
        return OFFICERS[decision.stage](situation, decision)

    return answer
