"""A position in a few numbers for each seat, from which its chance to win is fitted. None depends on a name."""

import math

from hexfleet.authoring import State
from hexfleet.rulesets.frontier.bots.board import stacks_by_command, travel
from hexfleet.rulesets.frontier.bots.power import NOTHING, Stack, chance
from hexfleet.rulesets.frontier.bots.terms import VictoryRace
from hexfleet.rulesets.frontier.model.kit import Kit
from hexfleet.rulesets.frontier.model.world import World, owner
from hexfleet.rulesets.frontier.play.steps.battles import Combat
from hexfleet.rulesets.frontier.play.supply import accounts

# The fleets within this many turns of a Capital bear on it, by this much less for each turn.
REACH, FADING = 3.1, 0.5
_COMPARED = ("attack", "speed", "defence", "worth", "income", "output", "land")


def features(kit: Kit, state: State[World]) -> dict[str, dict[str, float]]:
    world, seats = state.world, state.world.standing_seats()
    stacks = stacks_by_command(kit, world)
    sums = {seat: _Sums() for seat in seats}
    for command, own in stacks.items():
        if each := sums.get(world.seats[command] or ""):
            for stack in own.values():
                each.attack += stack.strength
                each.speed += sum([column.worth for column in stack.columns if column.picket])
                each.defence += stack.defence.total
                each.worth += stack.worth
    for faction, account in accounts(kit, world).items():
        if each := sums.get(world.seat_of(faction) or ""):
            fortress = kit.keys[faction]["fortress"]
            yards = sum([fortress in world.forces[name] for name in account.connected])
            each.income += account.income
            each.output += min(account.income, yards * kit.fortress_limit)
            each.land += sum([kit.income[name] for name in (*account.paying, *account.cut_off)])
            each.worth += 6 * sum([owner(weapon) == faction for weapon in world.psi])
            if world.liege[faction] == faction:
                each.perils.append(_peril(kit, world, stacks, faction))
    mover = _next_to_attack(state)
    left = max(0, kit.victory.turn_limit - state.turn)
    race = VictoryRace(kit, world) if kit.victory.has_terms else None
    means = {name: sum([getattr(each, name) for each in sums.values()]) / len(sums) for name in _COMPARED}
    found = {}
    for seat, each in sums.items():
        best = max([other.income for name, other in sums.items() if name != seat], default=0)
        now, soon, storm = (sum(peril[n] for peril in each.perils) / len(each.perils) for n in range(3))
        found[seat] = {
            **{name: math.log((getattr(each, name) + 3) / (mean + 3)) for name, mean in means.items()},
            "capitals": math.log(len(each.perils)),
            "peril": now * (0.4 if seat == mover else 1),
            "pressure": soon,
            "stormed": -math.log(1.02 - storm),
            "to_move": float(seat == mover) / len(seats),
            "late_lead": math.tanh((each.income - best) / (1 + 0.1 * best)) / (1 + left / 3),
            "progress": race.progress(seat) ** 3 if race else 0.0,
            "time_left": min(1.0, left / 30),
            "rivals": (len(seats) - 2) / 3,
        }
    return found


class _Sums:
    def __init__(self) -> None:
        self.attack = self.speed = self.defence = self.worth = self.income = self.output = self.land = 0.0
        self.perils: list[tuple[float, float, float]] = []


def _next_to_attack(state: State[World]) -> str | None:
    """The seat whose turn it is, until it has begun to move, and then the one after it."""
    world = state.world
    # A person moves a flotilla at a time. One that has just come beside a Capital cannot attack it in this turn.
    moved = (
        bool(world.moves) or world.battle is not None or isinstance(state.stack[-1] if state.stack else None, Combat)
    )
    playing = sorted({n for n in world.command.values() if world.seats[n]})
    return world.seats[next((n for n in playing if n >= world.active + moved), playing[0])]


def _peril(kit: Kit, world: World, stacks: dict[int, dict[str, Stack]], faction: str) -> tuple[float, float, float]:
    """The chance that a Capital falls to the ships next to it; the weight of those further off; and of those in it."""
    capital, command = kit.capitals[faction], world.command[faction]
    own = stacks[command]
    if capital not in own:
        return 1.0, 1.0, 1.0
    turns = travel(kit.links, {capital: 0}, dict.fromkeys(own, 1.0), 0.5, REACH)
    defence = own[capital].defence
    help_near = sum([own[name].defence.total * FADING**n for name, n in turns.items() if name in own])
    now = soon = storm = 0.0
    for rival, theirs in stacks.items():
        if world.seats[rival] not in (None, world.seats[command]):
            near, weight = NOTHING, 0.0
            for name, needed in turns.items():
                if name in theirs and theirs[name].columns:
                    weight += theirs[name].strength * FADING ** max(0, needed - 1)
                    near = near.plus(theirs[name].attack) if needed <= 1.5 else near
            now, soon = max(now, chance(near, defence)), max(soon, weight / (weight + help_near))
            storm = max(storm, chance(theirs[capital].attack, defence)) if capital in theirs else storm
    return now, soon, storm
