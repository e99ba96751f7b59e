"""The captain's reading of the board: who stands where, what each system is worth, and how the clock stands."""

import math
from functools import cached_property

from hexfleet.rulesets.frontier.bots.board import stacks_by_command
from hexfleet.rulesets.frontier.bots.power import Stack, powers_of
from hexfleet.rulesets.frontier.bots.skills import Skills
from hexfleet.rulesets.frontier.bots.terms import VictoryRace
from hexfleet.rulesets.frontier.bots.weights import Weights, in_a_crowd
from hexfleet.rulesets.frontier.model.kit import Kit
from hexfleet.rulesets.frontier.play.supply import Account, incomes_by_seat
from hexfleet.rulesets.frontier.play.view import FrontierView

# Over this many last turns, ships lose their worth: only income counts at the turn limit.
ENDGAME = 5
# A rival's loss counts for less the more rivals there are, by this exponent.
SPITE = 0.6
# The share of the income that a system's loss cuts off which counts toward its worth; and of the income that
# lies behind it, but has another way home.
CUT, BEHIND = 0.8, 0.2


def thrift(kit: Kit, turn: int) -> float:
    """What a ship is still worth, from 1 down to almost nothing in the last turn."""
    return min(1.0, (kit.victory.turn_limit - turn + 0.1) / ENDGAME)


class Situation:
    """The board as the command whose turn it is sees it."""

    def __init__(self, kit: Kit, view: FrontierView, weights: Weights, skills: Skills) -> None:
        self.kit, self.view, self.skills = kit, view, skills
        self.world = world = view.world
        self.powers = powers_of(kit.combat)
        self.seat = world.active_seat
        self.factions = world.factions(world.active)
        self.friends = friends = world.friends(world.active)
        standing = [faction for faction, liege in world.liege.items() if faction == liege]
        self.capitals = [kit.capitals[faction] for faction in standing if faction in self.factions]
        self.enemy_capitals = {kit.capitals[faction]: faction for faction in standing if faction not in friends}
        self.race = VictoryRace(kit, world) if kit.victory.has_terms else None

        self.stacks = stacks_by_command(kit, world)
        self.own = self.stacks[world.active]
        self.hostile = sorted({command for faction, command in world.command.items() if faction not in friends})
        self.enemies: dict[str, Stack] = {}
        for command in self.hostile:
            theirs = self.stacks[command]
            shared = {name: self.enemies[name].force | theirs[name].force for name in theirs if name in self.enemies}
            self.enemies |= theirs
            self.enemies |= {name: self.powers.stack(force) for name, force in shared.items()}

        self.incomes = incomes_by_seat(view.world, view.accounts)
        self.weights = in_a_crowd(weights) if len(self.incomes) > 2 else weights
        self.lead = self.incomes[self.seat] - max((n for s, n in self.incomes.items() if s != self.seat), default=0)
        self.turns_left = kit.victory.turn_limit - view.turn if "clock" in skills else 1000
        self.thrift = thrift(kit, view.turn) if "clock" in skills else 1.0
        self.elapsed = view.turn / kit.victory.turn_limit if "clock" in skills else 0.0
        self._prizes: dict[str, float] = {}

    @cached_property
    def strength(self) -> float:
        """The attacking power of all its ships."""
        return sum([stack.strength for stack in self.own.values()])

    @cached_property
    def accepted_danger(self) -> float:
        """The chance of losing a Capital that it will run. The further it is ahead, the more it has to lose."""
        own = self.incomes[self.seat]
        danger: float = self.weights.danger * min(1.0, (own - self.lead + 1) / (own + 1)) ** 1.5
        return danger + (1 - danger) * (1 - self.thrift) if self.lead < 0 else danger

    @cached_property
    def urgency(self) -> float:
        """From 0 to 1, as time runs out for a side that would not win on it. Safety is then of no use to it."""
        return min(1.0, 2.5 * self.elapsed**2) if self.lead <= 0 else 0.0

    @cached_property
    def forts(self) -> dict[str, str]:
        """System -> the faction whose Fort is there."""
        accounts = self.view.accounts
        return {name: faction for faction, each in accounts.items() for name in (*each.paying, *each.cut_off)}

    @cached_property
    def supplied(self) -> set[str]:
        return {name for faction in self.factions for name in self.view.accounts[faction].connected}

    def spite(self, system: str) -> float:
        """How much the loss of the enemy in this system is worth to the captain."""
        seat = self.world.seat_of(self.enemies[system].flags[0])
        if seat not in self.incomes:
            return 0.0
        if len(self.incomes) == 2:
            return 1.0
        share = math.pow(len(self.incomes) - 1, -SPITE)
        return math.sqrt(share) if self.incomes[str(seat)] == max(self.incomes.values()) else share * self.thrift

    def prize(self, system: str) -> float:
        """The worth of the income that hangs on who holds a system."""
        if system not in self._prizes:
            holder = self.forts.get(system)
            if holder in self.factions:
                income = 1.5 * self._hanging_on(system, self.view.accounts[str(holder)])
            else:
                income = self._gained_with(system)
                if holder and system in self.enemies:
                    income += (
                        self.weights.denial * self.spite(system) * self._hanging_on(system, self.view.accounts[holder])
                    )
            self._prizes[system] = self.weights.income * income
        return self._prizes[system]

    def _gained_with(self, system: str) -> float:
        kit, supplied = self.kit, self.supplied
        if system not in supplied and supplied.isdisjoint(kit.links[system]):
            return 0.3 * kit.income[system]
        joined = [system]
        if "supply" in self.skills:
            for name in joined:
                for beside in kit.links[name]:
                    if beside not in supplied and self.forts.get(beside) in self.factions and beside not in joined:
                        joined.append(beside)
        return sum([kit.income[name] for name in joined])

    def _hanging_on(self, system: str, account: Account) -> float:
        """The income of a Fort, and of all that would be cut off without it."""
        kit, connected = self.kit, account.connected
        if system not in connected:
            return 0.3 * kit.income[system]
        income = kit.income[system] + account.bonus
        if "supply" not in self.skills or connected[system] == system or system not in connected.values():
            return income
        reached = [name for name, before in connected.items() if name == before]
        lost = set(connected).difference(reached, (system,))
        for name in reached:
            for beside in kit.links[name]:
                if beside in lost:
                    lost.remove(beside)
                    reached.append(beside)
        behind = {system}
        for name, before in connected.items():
            if before in behind:
                behind.add(name)
        # A cut is sooner mended than a Fort is won back, so it counts for less.
        shares = dict.fromkeys(behind - {system}, BEHIND) | dict.fromkeys(lost, CUT)
        return income + sum([kit.income[name] * shares[name] for name in account.paying if name in shares])

    @cached_property
    def open_objectives(self) -> list[str]:
        """The objectives still to be taken. There are none if an ally holds one, since that bars this way to win."""
        if self.race is None:
            return []
        lacking = self.race.lacking(self.seat)
        return [] if any(name in self.race.holders and name not in self.enemies for name in lacking) else lacking
