"""The captain's moves for a scenario's own terms: objectives, and a winning income."""

from hexfleet.rulesets.frontier.bots.attacks import Planner
from hexfleet.rulesets.frontier.bots.fleet import whole, worth_of
from hexfleet.rulesets.frontier.bots.terms import VictoryRace

# The least and the wanted chance in a dash for the winning income, and the least against a rival about to win.
DASH_LEAST, DASH_CHANCE, ANY_CHANCE = 0.4, 0.75, 0.001
# The largest share of its free ships that it leaves to guard an objective, and the danger that it accepts there.
GARRISON, DANGER = 0.5, 0.2


def stop_a_winner(planner: Planner) -> None:
    """A rival that has met the terms wins when this round ends, so any chance against it is worth taking."""
    situation = planner.situation
    race, income = situation.race, situation.kit.income
    if race is None or not (stops := [name for name in race.stops(situation.seat) if name in situation.enemies]):
        return
    chances = {system: planner.everything(system, 0)[1] for system in stops}
    if stops == race.objectives:
        planner.take(max(stops, key=chances.__getitem__), ANY_CHANCE, 0.9)
        return
    excess = max(race.incomes.values()) - race.goal + 1
    for system in sorted(stops, key=lambda name: -chances[name] * min(excess, income[name])):
        if excess > 0 and planner.take(system, ANY_CHANCE, 0.9):
            excess -= income[system]


def play_to_terms(planner: Planner) -> None:
    if race := planner.situation.race:
        _hold_objectives(planner, race, _take_objectives(planner))
        if race.goal:
            _raise_income(planner, race)


def _take_objectives(planner: Planner) -> bool:
    """All that it lacks at once, or none: a fleet that is spread for less than the win is beaten in detail."""
    situation, fleet = planner.situation, planner.fleet
    before, attacked = fleet.saved(), dict(planner.attacked)
    for system in situation.open_objectives:
        if system in situation.enemies:
            claimed = planner.take(system, planner.weights.least_at_capital, 0.9)
        else:
            fleet.send(settler := planner.settler(system), system)
            claimed = bool(settler)
        if not claimed:
            fleet.restore(before)
            for name in planner.attacked.keys() - attacked:
                planner.threats.weaken(name, 1.0)
            planner.attacked = attacked
            return False
    return True


def _hold_objectives(planner: Planner, race: VictoryRace, bidding: bool) -> None:
    """Guard every objective held when bidding for the win, and otherwise the last one that a rival lacks."""
    situation, fleet, seat = planner.situation, planner.fleet, planner.situation.seat
    bidding = bidding and situation.open_objectives == race.lacking(seat)
    for system in race.objectives:
        needed = bidding or any(race.lacking(rival) == [system] for rival in race.incomes if rival != seat)
        if needed and race.holders.get(system) == seat and system not in situation.capitals:
            group = planner.defenders(system, [planner.threats.worst(system).attack], DANGER, fleet.able(system))
            # A fleet that is all tied down loses the war of movement.
            if group and worth_of(group) <= GARRISON * worth_of(whole(fleet.ships)):
                fleet.send(group, system)


def _raise_income(planner: Planner, race: VictoryRace) -> None:
    """When the winning income is in reach, settle every empty system and spread the attacks thin."""
    situation, fleet, income = planner.situation, planner.fleet, planner.situation.kit.income
    near = sorted((name for name in income if fleet.able(name)), key=lambda name: -income[name])
    empty = [name for name in near if name not in race.holders and name not in situation.enemies]
    weak = [name for name in near if name in situation.enemies and planner.everything(name)[1] >= DASH_LEAST]
    if race.incomes[situation.seat] + sum(income[name] for name in (*empty, *weak)) >= race.goal:
        for system in empty:
            fleet.send(planner.settler(system), system)
        for system in weak:
            planner.take(system, DASH_LEAST, DASH_CHANCE)
