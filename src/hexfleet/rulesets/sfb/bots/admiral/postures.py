"""Ways to spend a turn's energy, each a change to the captain's habits."""

from typing import NamedTuple

from msgspec.structs import replace

from hexfleet.rulesets.sfb.bots.captain.budget import EnergyBudget


class Posture(NamedTuple):
    """What is None is left to the captain. Overloads, and then reinforcement, get what the rest leaves."""

    speed: int | None = None
    ecm: int | None = None
    eccm: int | None = None
    batteries: bool = False

    def adopt(self, budget: EnergyBudget) -> None:
        if self.speed is not None and "speed" in budget.lines:
            budget.wanted["speed"], budget.free_pace = self.speed, False
            budget.least_speed = int(budget.form.fit({"speed": self.speed}, ["speed"]).get("speed", 0))
        for key, amount in (("ecm", self.ecm), ("eccm", self.eccm)):
            if amount is not None:
                budget.wanted[key] = amount
                budget.first.append(key)
        if self.batteries:
            budget.form, budget.recharge = replace(budget.form, batteries=0), False


# Likeliest first, since a small budget reaches only the first few.
POSTURES = (
    Posture(None, 0, 6),
    Posture(None, 6, 0),
    Posture(None, batteries=True),
    Posture(4),
    Posture(20),
    Posture(None, 0, 0),
)
