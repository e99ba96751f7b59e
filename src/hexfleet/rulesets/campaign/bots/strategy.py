"""Where the main fleet goes: to the rescue of a colony, against one of the enemy's, or back to gather strength."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from hexfleet.rulesets.campaign.bots.survey import Survey
from hexfleet.rulesets.campaign.model.world import Unit

# It weighs only so many of the nearest targets, so that a large map costs no more than a small one.
TARGETS = 8
# What a target beyond its supply costs it in time.
DEPOT_TURNS = 6


class Objective(NamedTuple):
    # Where the fleet is, and where it is to go.
    start: str
    goal: str
    # Where supply needs a depot before the fleet can go further, if anywhere.
    depot: str = ""
    # The colony that it means to take in the end, if any.
    target: str = ""


def choose_objective(survey: Survey, fleet: Sequence[Unit], prey: str) -> Objective:
    start = fleet[0].at if fleet else survey.home
    force, home = survey.might(fleet), survey.home
    # It goes to the relief of its homeworld unless that is hopeless.
    if not fleet or (
        home in survey.hostile and (start == home or survey.hostile[home] < survey.weights.relief * force)
    ):
        return Objective(start, home)
    hungry = 2 * sum(bool(unit.unsupplied) for unit in fleet) > len(fleet)
    options = [
        (worth / _turns(survey, start, name) ** 1.5, objective)
        for name, worth in islice(_targets(survey, start, prey), TARGETS)
        if (objective := _approach(survey, start, name, force, hungry=hungry))
    ]
    return max(options)[1] if options else Objective(start, _refuge(survey, start, force))


def _turns(survey: Survey, start: str, target: str) -> float:
    """A siege that has begun counts for half a turn, so that it is finished."""
    waiting = 0 if target in survey.supplied else DEPOT_TURNS
    return 0.5 if start == target else 1 + len(survey.legs(start, target)) + waiting


def _targets(survey: Survey, start: str, prey: str) -> Iterator[tuple[str, float]]:
    """Rivals' colonies, and enemy forces within its supply, each with its worth."""
    rivals = survey.enemies or {prey}
    for name, _ in survey.outward(start):
        seen = survey.seen[name]
        if seen.owner in rivals or (name in survey.realm.colonies and name in survey.hostile):
            worth: float = max(1, seen.population * survey.kit.sites[name].raw)
            worth *= survey.weights.home_worth if survey.kit.empires[seen.owner].home == name else 1
            yield name, worth + survey.weights.battle_worth * (name in survey.hostile)
        elif not seen.owner and name != start and name in survey.hostile and name in survey.supplied:
            yield name, survey.weights.battle_worth


def _approach(survey: Survey, start: str, target: str, force: float, *, hungry: bool) -> Objective | None:
    """An objective as far towards the target as supply and the peace allow. None if a stronger enemy is in the way."""
    way = [start, *(name for leg in survey.legs(start, target) for name in leg)]
    if any(survey.hostile.get(name, 0) * survey.weights.margin > force for name in way[1:]):
        return None
    if any(survey.danger.get(name, 0) * survey.weights.wariness > force for name in way[1:2] or way):
        return None
    seen = survey.seen[target]
    if seen.owner in ("", survey.realm.seat):
        return Objective(start, target)
    if hungry and target == start and (seen.fortification or seen.troops):
        # It cannot bombard until the lanes behind it are cleared.
        return None
    at_war, fed = seen.owner in survey.enemies, target in survey.supplied
    # Troops can land without supply, though nothing can be bombarded.
    undefended = not seen.fortification and not seen.troops and way[-2:][0] in survey.supplied
    if at_war and (fed or undefended):
        return Objective(start, target, target=target)
    camps = [name for name in way if name in survey.supplied and survey.seen[name].owner in ("", survey.realm.seat)]
    if not at_war:
        # A fleet that waits beyond its own half of the way is cut off when the war begins.
        camps = [name for name in camps if survey.on_own_side(name)]
    if not camps:
        return None
    if fed or not at_war:
        return Objective(start, camps[-1], target=target)
    # A depot that is there already has been cut off, and a second would be too.
    if camps[-1] in survey.sources or camps[-1] in survey.depots:
        return None
    return Objective(start, camps[-1], camps[-1], target)


def _refuge(survey: Survey, start: str, force: float) -> str:
    """The nearest colony in supply where no stronger enemy can fall on it."""
    for name, _ in survey.outward(start):
        if name in survey.realm.colonies and name in survey.supplied and survey.danger.get(name, 0) <= force:
            return name
    return survey.home
