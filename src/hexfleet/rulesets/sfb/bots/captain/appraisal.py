"""How the captain sizes up a position, and what its habits share while they make up one set of orders."""

from collections.abc import Iterator
from functools import cached_property

from hexfleet.authoring import distance, step
from hexfleet.rulesets.sfb.bots.captain.clock import Tempo, tempo_of
from hexfleet.rulesets.sfb.bots.captain.engagement import Engagement
from hexfleet.rulesets.sfb.bots.captain.firepower import FAR
from hexfleet.rulesets.sfb.bots.captain.officer import Officer
from hexfleet.rulesets.sfb.bots.captain.terms import draws_pursuit, leaving_margin, should_leave
from hexfleet.rulesets.sfb.model.kit import Gun, Kit
from hexfleet.rulesets.sfb.model.part_data import Offer
from hexfleet.rulesets.sfb.model.state import IMPULSES, POINT, Act, Unit, World
from hexfleet.rulesets.sfb.model.terms import harm
from hexfleet.rulesets.sfb.play.energy.power import output
from hexfleet.rulesets.sfb.play.geometry import bearing_of, in_front, travel
from hexfleet.rulesets.sfb.play.movement.chart import next_move
from hexfleet.rulesets.sfb.play.orders.decision import Orders, Situation, Solution, Steering
from hexfleet.rulesets.sfb.play.units import with_role
from hexfleet.rulesets.sfb.play.weapons.fire import capacitor_left

# With less than this share of the enemy's fighting value, a side cannot hope to turn the battle.
HOPELESS = 0.5


def heavies(kit: Kit, unit: Unit) -> list[Gun]:
    """Its surviving weapons that have to be armed."""
    guns = kit.of(unit).guns
    return [g for g in guns if unit.mounts[g.index].lost is None and not g.weapon.guards and g.weapon.rule != "esg"]


def fighting_value(kit: Kit, unit: Unit) -> float:
    resolved = kit.of(unit)
    printed = sum(gun.weapon.repair for gun in resolved.guns) or 1
    armed = sum(gun.weapon.repair for gun in resolved.guns if unit.mounts[gun.index].lost is None) / printed
    if resolved.role != "ship":
        return resolved.design.bpv * armed
    engines = sum(count for box, count in resolved.boxes.items() if box.endswith(("warp", "impulse", "reactor"))) or 1
    return resolved.design.bpv * armed * min(1.0, 0.2 + output(unit) / POINT / engines)


def is_lost(kit: Kit, world: World, unit: Unit) -> bool:
    """Whether it can do nothing better than get away."""
    if "prize" in unit.bars or should_leave(kit, world, unit):
        return True
    if "damaged" not in harm(unit) or "engines" not in kit.of(unit).systems:
        return False
    units = with_role(kit, world, "ship", "craft")
    ours = sum(fighting_value(kit, other) for other in units if other.seat == unit.seat)
    theirs = max(
        sum(fighting_value(kit, o) for o in units if o.seat == seat) for seat in kit.seats if seat != unit.seat
    )
    own = fighting_value(kit, unit) / (kit.of(unit).design.bpv or 1)
    if own < 0.6 and ours < HOPELESS * theirs:
        return True
    if kit.victory.encounter or len(kit.seats) > 2:
        return unit.crippled and ours < 1.2 * theirs
    if leaving_margin(kit, world, unit.seat) > 0:
        # The battle is won on points, and staying could only lose it.
        return ours < theirs
    # The last ship of a side gives up the battle by leaving, so it fights on while it has a chance.
    alone = sum(other.seat == unit.seat and kit.of(other).role == "ship" for other in units) == 1
    return unit.crippled and ours < (0.7 if alone else 1.2) * theirs


def is_beaten(kit: Kit, unit: Unit, foe: Unit) -> bool:
    """Whether an enemy is so hurt that it should be run down, loaded weapons or not."""
    if not foe.damage:
        return False
    left = fighting_value(kit, foe)
    return (foe.crippled or left < 0.5 * kit.of(foe).design.bpv) and left < fighting_value(kit, unit)


def foe_of(kit: Kit, world: World, unit: Unit, ships: list[Unit] | None = None) -> Unit | None:
    """The enemy ship to fight: the nearest, with a liking for one that is already hurt or has much at stake."""

    def remoteness(other: Unit) -> float:
        return distance(unit.at, other.at) - min(4, other.damage / 5) - draws_pursuit(kit, world, unit.seat, other)

    if ships is None:
        ships = [other for other in with_role(kit, world, "ship") if other.seat != unit.seat]
    return ships[0] if len(ships) == 1 else min(ships, key=remoteness, default=None)


def wants_to_close(fight: Engagement, tempo: Tempo) -> bool:
    """Whether it has enough to fire, now or by the time that it gets there, or cannot afford to wait."""
    if is_beaten(fight.kit, fight.unit, fight.foe) or tempo == "force":
        return True
    return tempo != "stall" and (fight.range > FAR or not fight.outgunned())


def range_in(unit: Unit, other: Unit, impulses: int) -> int:
    """The range if both hold their course."""
    here, there = (step(u.at, travel(u), round(u.speed * impulses / IMPULSES)) for u in (unit, other))
    return distance(here, there)


def seekers_near(kit: Kit, world: World, unit: Unit, reach: int, kind: str = "") -> list[Unit]:
    return [
        seeker
        for seeker in with_role(kit, world, "seeker")
        if seeker.seat != unit.seat and distance(unit.at, seeker.at) <= reach and kind in ("", kit.of(seeker).kind.name)
    ]


class OrderDraft:
    """One seat's orders, while each habit in turn adds to them."""

    def __init__(self, kit: Kit, world: World, seat: str, decision: Situation, officer: Officer) -> None:
        self.kit, self.world, self.seat, self.decision = kit, world, seat, decision
        self.officer, self.rng = officer, officer.rng
        self.orders = Orders()
        self.helms = {helm.unit: helm for helm in decision.helms}
        self.units: list[Unit] = []
        self.ships: list[Unit] = []
        self.enemy_ships: list[Unit] = []
        self.seekers: list[Unit] = []
        self.mines: list[Unit] = []
        for unit in world.units.values():
            role, own = kit.of(unit).role, unit.seat == seat
            if role == "ship":
                (self.ships if own else self.enemy_ships).append(unit)
            if role == "mine":
                self.mines.append(unit)
            elif role == "seeker":
                if not own and "held" not in unit.bars:
                    self.seekers.append(unit)
            elif own:
                self.units.append(unit)
        self.lost = {unit.id for unit in self.ships if is_lost(kit, world, unit)}
        # The units that will not be able to fire later in this pass.
        self.last_chance: set[str] = set()
        # The units that cloak with these orders, and so do nothing else.
        self.cloaking: set[str] = set()
        # The units that a habit has steered for itself, which the helmsman leaves alone.
        self.steered: set[str] = set()
        # The mounts that these orders use up, as (unit, mount).
        self.spending: set[tuple[str, int]] = set()
        # By unit and the number of its mounts that were spent at the time.
        self.steerings: dict[tuple[str, int], Steering] = {}
        self._engagements: dict[tuple[str, str, int], Engagement] = {}

    @cached_property
    def foes(self) -> dict[str, Unit]:
        return {unit.id: foe for unit in self.units if (foe := foe_of(self.kit, self.world, unit, self.enemy_ships))}

    @cached_property
    def tempo(self) -> Tempo:
        return tempo_of(self.kit, self.world, self.seat) if self.officer.knows("clock") else "usual"

    def engagement(self, unit: Unit, foe: Unit | None = None) -> Engagement:
        """A unit's engagement with its foe, or with another that is named.

        It uses the weapons that these orders have left it.
        """
        foe = foe or self.foes[unit.id]
        spent = frozenset(each for each in self.spending if each[0] == unit.id)
        if (key := (unit.id, foe.id, len(spent))) not in self._engagements:
            self._engagements[key] = Engagement(self.kit, self.world, self.officer, unit, foe, spent)
        return self._engagements[key]

    def other_threats(self, unit: Unit) -> list[Engagement]:
        """The nearest enemy ship besides its foe, if that is near enough to fear."""
        others = [ship for ship in self.enemy_ships if ship is not self.foes[unit.id]]
        nearest = min(others, key=lambda ship: distance(unit.at, ship.at), default=None)
        return [self.engagement(unit, nearest)] if nearest and distance(unit.at, nearest.at) <= 10 else []

    def is_pressing(self, unit: Unit) -> bool:
        if "cloaking" in unit.marks:
            return False
        return wants_to_close(self.engagement(unit), self.tempo)

    def is_after(self, seeker: Unit, unit: Unit) -> bool:
        """Whether an enemy seeker, whose target is secret, seems to be meant for this ship."""
        if len(self.ships) == 1:
            return True
        ahead = [ship for ship in self.ships if in_front(bearing_of(seeker, ship))]
        return min(ahead, key=lambda ship: distance(seeker.at, ship.at), default=None) is unit

    def offers(self, prefix: str) -> Iterator[tuple[Offer, Unit, Unit]]:
        """Each offer whose `do` starts so, and that no earlier habit has used up, with its unit and that unit's foe."""
        for offer in [offer for offer in self.decision.offers if offer.do.startswith(prefix)]:
            if offer.unit in self.foes and offer.unit not in self.cloaking and self._taken(offer) < offer.times:
                yield offer, self.world.units[offer.unit], self.foes[offer.unit]

    def _taken(self, offer: Offer) -> int:
        return sum((act.unit, act.do) == (offer.unit, offer.do) for act in self.orders.acts)

    def take(self, offer: Offer, option: str = "", target: str = "") -> None:
        self.orders.acts.append(Act(offer.unit, offer.do, option, target))

    def look_again(self, impulses: int) -> None:
        """Ask to be stopped after this many impulses, if not sooner."""
        when = max(self.decision.next, self.world.impulse + impulses)
        if when <= IMPULSES:
            self.orders.until = min(self.orders.until or when, when)

    def loaded(self, unit: Unit) -> list[Gun]:
        loads = unit.secret.loads
        return [g for g in heavies(self.kit, unit) if loads[g.index].ready and (unit.id, g.index) not in self.spending]

    def capacitor_left(self, unit: Unit) -> int:
        return capacitor_left(self.kit, self.world, unit, self.orders.fire)

    def solutions_by_unit(self) -> dict[str, list[Solution]]:
        by_unit: dict[str, list[Solution]] = {}
        for solution in self.decision.solutions:
            by_unit.setdefault(solution.unit, []).append(solution)
        return by_unit


def is_imminent(world: World, unit: Unit, seeker: Unit) -> bool:
    """Whether a seeker could strike before the ship has another chance to stop it at a shorter range."""
    reach = distance(unit.at, seeker.at)
    return reach <= 1 or (reach == 2 and next_move(unit.speed, world.impulse) == next_move(seeker.speed, world.impulse))


def guards_ready(draft: OrderDraft, unit: Unit) -> int:
    """How many drones its phasers can still take in this turn."""
    guns = zip(draft.kit.of(unit).guns, unit.mounts, strict=True)
    return sum(
        gun.weapon.shots - mount.shots
        for gun, mount in guns
        if gun.weapon.guards and mount.lost is None and (unit.id, gun.index) not in draft.spending
    )
