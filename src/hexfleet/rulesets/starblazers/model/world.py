"""All that changes in a battle."""

from msgspec import Struct

from hexfleet.authoring import Hex, hexes


class Order(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One line of a seat's orders: which unit, which of its weapons or duties, and what to do with it."""

    unit: str
    slot: str
    do: str
    target: str = ""
    to: Hex | None = None


class Cause(Struct, frozen=True, omit_defaults=True):
    """What did some damage. No weapon means terrain, a collision, a ramming or stress."""

    weapon: str = ""
    fleet: str = ""
    # Of one hit.
    damage: int = 0
    inside: bool = False


class OwedCritical(Struct, frozen=True):
    """A critical hit that is yet to be rolled on `chart`."""

    chart: str
    cause: Cause


class SystemFault(Struct, omit_defaults=True):
    system: str
    # Which turret, special weapon or other system.
    part: str = ""
    # The chart on which it is mended, "time" if it passes with turn `until`, or empty if it is for good.
    repair: str = ""
    tries: int = 0
    until: int = 0
    # PRF lost.
    amount: int = 0


class Pose(Struct, frozen=True, array_like=True):
    """How a ship began a turn."""

    at: Hex
    facing: int
    speed: int


class Ship(Struct, omit_defaults=True):
    id: str
    seat: str
    at: Hex
    facing: int = 0
    speed: int = 0
    # Hexes gone straight since its last turn.
    run: int = 9
    damage: int = 0
    power: int = 0
    troops: int = 0
    boarders: int = 0
    cartridges: int = 0
    loads: list[int] = []
    mines: dict[str, int] = {}
    faults: list[SystemFault] = []
    owed: list[OwedCritical] = []
    # The turn from which its special weapon can fire; 0 while it is not charged.
    charged: int = 0
    # The ship whose command group it is in.
    group: str = ""
    unlinked: bool = False
    # Empty, "stealth" or "subspace".
    mode: str = ""
    # How the enemy knows where it is: "detected" or "spotted".
    contact: str = ""
    last_seen: Hex = (0, 0)
    fusion_tests: int = 0
    # The percentage of damage at which it last tested its morale, and last took a critical for damage.
    tested: int = 0
    counted: int = 0
    fleeing: bool = False
    # How it began each of the last few turns for which it has been in sight, the present one last.
    wake: list[Pose] = []
    # Empty in play; then "destroyed", "captured", "fled" or "delivered".
    fate: str = ""
    # These last for one turn, or for one step.
    warped: bool = False
    turned: bool = False
    wave: bool = False
    shaken: bool = False
    pending: int = 0
    fusing: bool = False
    last_cause: Cause = Cause()

    @property
    def hidden(self) -> bool:
        return bool(self.mode) and not self.contact

    def broken(self, system: str, part: str = "") -> bool:
        return bool(self.faults) and any(f.system == system and f.part == part for f in self.faults)


class Squadron(Struct, omit_defaults=True):
    id: str
    seat: str
    size: int
    # None while it is aboard.
    at: Hex | None = None
    mission: str = ""
    speed: int = 0
    # Turns that it can stay aloft.
    fuel: int = 0
    shots: int = 0
    troops: int = 0
    # The first turn in which it can launch or, when aloft, use its weapon.
    ready: int = 0
    disrupted_until: int = 0
    slowed: int = 0
    landing: bool = False
    # The craft that were aboard their ship when it got away. They are out of the battle, and not lost.
    carried_off: int = 0


class Minefield(Struct):
    seat: str
    kind: str
    at: Hex
    factors: int
    known: bool
    # Damage that has yet to add up to a whole factor.
    damage: int = 0
    # Factors laid since the ships moved, which this turn's courses cannot have run into.
    unarmed: int = 0


class Shot(Struct, omit_defaults=True):
    """One weapon's fire at one target. Play rolls it, and the odds are worked out from it."""

    unit: str
    target: str
    cause: Cause
    rolls: int
    chance: int
    # For each hit: fixed damage, damage in d10, and criticals.
    damage: int = 0
    dice: int = 0
    criticals: int = 0
    # The part of the damage that gets through. 0 against armour that is proof against it; over 100 in a rake.
    percent: int = 100
    # The chance that a cartridge hit penetrates.
    penetration: int = 0
    # Ordnance faces defensive fire before it is rolled.
    ordnance: bool = False
    # The part of `percent` that is due to raking, the target's speed and housed turrets.
    manoeuvre: int = 100

    def scaled(self, damage: int) -> int:
        return share(damage, self.percent)


class World(Struct):
    ships: dict[str, Ship]
    squadrons: dict[str, Squadron]
    # Points from the objective alone.
    held: dict[str, int]
    # The percentage of losses at which each fleet last tested its morale.
    tested: dict[str, int]
    mines: list[Minefield] = []
    # The step of the turn, from 1 to 26.
    step: int = 0
    # The seat that lost the initiative, and so moves first.
    first: str = ""
    orders: list[Order] = []
    salvoes: list[Shot] = []
    # The hexes that each unit has entered this turn.
    trails: dict[str, list[Hex]] = {}

    def afloat(self, seat: str = "") -> list[Ship]:
        return [ship for ship in self.ships.values() if not ship.fate and (not seat or ship.seat == seat)]

    def in_view(self, seat: str = "") -> list[Ship]:
        return [ship for ship in self.afloat(seat) if not ship.hidden]

    def aloft(self, seat: str = "") -> list[Squadron]:
        return [each for each in self.squadrons.values() if each.at and each.size and (not seat or each.seat == seat)]

    def aboard(self, ship_id: str) -> list[Squadron]:
        prefix = ship_id + "-"
        return [each for each in self.squadrons.values() if each.id.startswith(prefix) and each.size and not each.at]

    def where(self, unit_id: str) -> Hex:
        """The hex of a ship, a squadron (its carrier's hex while aboard) or a hex label."""
        if unit_id in self.squadrons:
            return self.squadrons[unit_id].at or self.ships[unit_id.partition("-")[0]].at
        if unit_id in self.ships:
            return self.ships[unit_id].at
        return hexes.from_label(unit_id)

    def apart(self, a: str, b: str) -> int:
        return hexes.distance(self.where(a), self.where(b))


def share(amount: int, percent: int) -> int:
    """A half rounds up, as in the cards' example of ramming."""
    return (amount * percent + 50) // 100
