"""How the race stands in a scenario that has objectives or a winning income."""

from hexfleet.rulesets.frontier.model.kit import Kit
from hexfleet.rulesets.frontier.model.world import World
from hexfleet.rulesets.frontier.play.supply import fort_holders, seat_incomes

# The progress at which a seat becomes the common enemy.
NEAR = 0.75


class VictoryRace:
    def __init__(self, kit: Kit, world: World) -> None:
        self.holders = fort_holders(kit, world)
        self.objectives = kit.victory.objectives
        self.goal = kit.victory.goal
        self.incomes = seat_incomes(kit, world)

    def lacking(self, seat: str) -> list[str]:
        return [system for system in self.objectives if self.holders.get(system) != seat]

    def progress(self, seat: str) -> float:
        """A seat's progress from 0 to 1, by whichever term of victory it is nearer to meeting."""
        held = 1 - len(self.lacking(seat)) / len(self.objectives) if self.objectives else 0
        return max(held, min(1, self.incomes[seat] / self.goal) if self.goal else 0)

    def front_runner(self) -> str | None:
        """The one seat that is nearest to winning on the terms, if it is near."""
        first, second, *_ = sorted(self.incomes, key=self.progress, reverse=True)
        return first if self.progress(first) >= NEAR and self.progress(first) > self.progress(second) else None

    def stops(self, seat: str) -> list[str]:
        """If a rival would win were the round to end now, the systems whose loss might stop it."""
        for rival, income in self.incomes.items():
            if rival != seat and self.objectives and not self.lacking(rival):
                return self.objectives
            if rival != seat and self.goal and income == max(self.goal, *self.incomes.values()):
                return [system for system, holder in self.holders.items() if holder == rival]
        return []


def worth_any_odds(kit: Kit, world: World, seat: str, system: str, attacking: bool) -> bool:
    """Whether to fight to the end here: for an objective that it holds, or to stop a rival from winning."""
    if not kit.victory.has_terms:
        return False
    race = VictoryRace(kit, world)
    return system in (race.stops(seat) if attacking else race.objectives)
