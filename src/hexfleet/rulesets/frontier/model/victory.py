"""The terms of victory: one object that decides the game, states itself in words and tells the bots the stakes."""

from collections.abc import Mapping, Sequence

from hexfleet.authoring import Result, Rules, concession, counted, join, plural
from hexfleet.rulesets.frontier.model.starmap import StarMap


class Victory:
    """The terms of victory. They are asked only about the seats that have a Capital and have not conceded."""

    def __init__(self, starmap: StarMap, seats: Sequence[Sequence[str]], rules: Rules) -> None:
        """`seats` has each seat's factions. Stating the terms needs only these, so the map may be unfinished."""
        self.turn_limit: int = rules["turn_limit"]
        # The income that wins, or 0.
        self.goal: int = rules["winning_income"]
        self.objectives = [system.name for system in starmap.systems if system.objective]
        # Whether the scenario sets terms of its own.
        self.has_terms = bool(self.goal or self.objectives)
        self._players = len(seats)
        homes = dict.fromkeys(system.faction for system in starmap.systems if system.faction)
        self._inactive = [faction for faction in homes if not any(faction in seat for seat in seats)]

    def on_conquest(self, running: Sequence[str], conceded: Sequence[str]) -> Result | None:
        """When a Capital has fallen. `conceded` are the seats that have done so, and still have a Capital."""
        return None if len(running) > 1 else Result(tuple(running), concession.ENDING if conceded else "conquest")

    def on_terms(self, incomes: Mapping[str, int], holders: Mapping[str, str | None]) -> Result | None:
        """`holders` gives the seat whose Fort is in a system."""
        for seat in incomes if self.objectives else ():
            if all(holders.get(system) == seat for system in self.objectives):
                return Result((seat,), "objectives")
        richest = _richest(incomes)
        return Result(richest, "income") if richest and 0 < self.goal <= incomes[richest[0]] else None

    def after_turn(self, turn: int, incomes: Mapping[str, int], holders: Mapping[str, str | None]) -> Result | None:
        """When all have had their turn."""
        if result := self.on_terms(incomes, holders):
            return result
        return Result(_richest(incomes), "turn-limit") if turn >= self.turn_limit else None

    def sentences(self) -> list[str]:
        """The terms of victory in words, in the order in which they are judged."""
        terms = ["The last player with a Capital wins at once."]
        if self._inactive:
            names = join(faction.title() for faction in self._inactive)
            terms.append(f"Nobody plays the {names}, whose {plural('Capital', len(self._inactive))} need not fall.")
        when = "When all have had their turn,"
        if self.objectives:
            where = "each of " * (len(self.objectives) > 1) + join(self.objectives)
            terms.append(f"{when} a player with a Fort at {where} wins.")
            when = "Failing that,"
        if self.goal:
            terms.append(f"{when} a player with an income of {self.goal} or more, and more than any other, wins.")
        turns = counted(self.turn_limit, "turn")
        terms += [
            f"Otherwise the highest income wins after {turns}, and a tie for the highest is a draw.",
            "A player's income is that of the connected Forts of all their factions, conquered ones included.",
        ]
        if self._players > 2:
            terms.append("Only one player wins, even among allies. One who has conceded is out of the running.")
        return terms


def _richest(incomes: Mapping[str, int]) -> tuple[str, ...]:
    """Empty if the highest income is shared."""
    richest = [seat for seat, income in incomes.items() if income == max(incomes.values())]
    return tuple(richest) if len(richest) == 1 else ()
