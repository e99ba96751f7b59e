"""What the captain makes of its view: its forces, the danger in each system, distances, and the reach of supply."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from hexfleet.rulesets.campaign.bots.force_rating import Rating, might, rate
from hexfleet.rulesets.campaign.bots.weights import SOUND, WEIGHTS, Habits, Weights
from hexfleet.rulesets.campaign.model.navies import DEPOT
from hexfleet.rulesets.campaign.model.starmap import Pace, Path
from hexfleet.rulesets.campaign.model.world import Unit
from hexfleet.rulesets.campaign.play.empire_state import EmpireState
from hexfleet.rulesets.campaign.play.encounters import guessed
from hexfleet.rulesets.campaign.play.units import combatant

# A force that was seen more turns ago than this has probably moved, and counts for half.
FRESH = 2
# A scan counts civilians too, and about this many of its units are taken to be such.
CIVILIANS_IN_A_SCAN = 2


class Survey:
    """The captain's reading of its view. Distances follow the lanes that convoys and supply can use."""

    def __init__(self, realm: EmpireState, weights: Weights = WEIGHTS, habits: Habits = SOUND) -> None:
        self.weights, self.habits = weights, habits
        self.realm, self.kit, self.seen = realm, realm.kit, realm.empire.sightings
        self.home = realm.kit.empires[realm.seat].home
        self.turns_left = realm.kit.victory.turn_limit - realm.turn
        self.enemies = {seat for seat, relation in realm.relations.items() if relation == "war"}
        # Of each armed ship that can move by itself.
        self.ratings: dict[str, Rating] = {
            unit.id: rate(combatant(self.kit, unit), realm.rules)
            for unit in realm.units.values()
            if (kind := realm.classes[unit.design]).figures.jumps and kind.armed
        }

    def might(self, units: Iterable[Unit]) -> float:
        return might(self.ratings[unit.id] for unit in units if unit.id in self.ratings)

    def in_port(self, system: str) -> bool:
        return system in self.realm.colonies and not self.realm.beset(system)

    def outward(self, *starts: str) -> Iterator[tuple[str, int]]:
        """Each system with its lanes from the nearest start, nearest first. It searches only as far as it is read."""
        lanes = dict.fromkeys(starts, 0)
        queue = list(lanes)
        for here in queue:
            yield here, lanes[here]
            for name in self.kit.map.exits(here, civilian=True):
                if name not in lanes:
                    lanes[name] = lanes[here] + 1
                    queue.append(name)

    def legs(self, start: str, goal: str) -> Sequence[Path]:
        """The way, turn by turn. It is empty if there is none."""
        pace = Pace(civilian=True)
        path = self.kit.map.route(start, [goal], pace)
        return self.kit.map.legs(start, path, pace) if path else []

    @cached_property
    def hostile(self) -> dict[str, float]:
        """The might of the enemies that were last seen or scanned in each system."""
        found, rules, ours = {}, self.realm.rules, sorted(self.ratings.values())
        for name, seen in self.seen.items() if self.enemies else ():
            if seen.scanned > seen.turn:
                # Unknown ships are taken to be like its own middling one.
                foreign = not seen.owner or seen.owner in self.enemies
                ships = ours[len(ours) // 2 :][:1] * (seen.counted - CIVILIANS_IN_A_SCAN) * foreign
            elif seen.contacts:
                units = guessed(self.kit, [each for each in seen.contacts if each.seat in self.enemies])
                ships = [rate(unit, rules) for unit in units if not unit.civilian]
            else:
                continue
            if force := self.habits.respect * might(ships):
                found[name] = force if self.realm.turn - max(seen.turn, seen.scanned) <= FRESH else force / 2
        return found

    @cached_property
    def danger(self) -> dict[str, float]:
        """The greatest enemy force that is in each system, or was lately seen a turn's move from it."""
        found = dict(self.hostile)
        for name, force in self.hostile.items():
            if self.realm.turn - max(self.seen[name].turn, self.seen[name].scanned) <= 1:
                for near in self.kit.map.reach(name, Pace()):
                    found[near] = max(found.get(near, 0), force)
        return found

    @cached_property
    def _lanes_from_rivals(self) -> dict[str, int]:
        return dict(self.outward(*(name for name, seen in self.seen.items() if seen.owner in self.realm.relations)))

    @cached_property
    def _lanes_from_colonies(self) -> dict[str, int]:
        return dict(self.outward(*self.realm.colonies))

    def on_own_side(self, system: str) -> bool:
        """Whether it is no nearer to a rival's colony than to one of its own."""
        far = len(self.seen)
        return self._lanes_from_colonies.get(system, far) <= self._lanes_from_rivals.get(system, far)

    @cached_property
    def depots(self) -> set[str]:
        return {unit.at for unit in self.realm.units.values() if unit.design == DEPOT}

    @cached_property
    def sources(self) -> set[str]:
        least = self.realm.rules["supply.source_population"]
        colonies = {name for name, colony in self.realm.colonies.items() if colony.population >= least}
        return colonies | self.depots.intersection(self.realm.empire.supply)

    @cached_property
    def supplied(self) -> set[str]:
        """Where supply would reach once the enemy was driven out of its way."""
        found = set(self.realm.empire.supply)
        for name, lanes in self.outward(*sorted(self.sources)):
            if lanes > self.realm.rules["supply.lanes"]:
                break
            found.add(name)
        return found
