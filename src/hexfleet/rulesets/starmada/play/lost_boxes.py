"""The owner's choice of which mounts and equipment are lost to hits."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from hexfleet.authoring import Decision, IllegalActionError, OrderWarning, Pick
from hexfleet.rulesets.starmada.model import events
from hexfleet.rulesets.starmada.model.actions import Loss, Losses
from hexfleet.rulesets.starmada.model.kit import Kit
from hexfleet.rulesets.starmada.model.world import Battle, Starship, flights_held, in_play, shots_left, use_up
from hexfleet.rulesets.starmada.play.movement import decloak
from hexfleet.rulesets.starmada.play.order_warnings.orders import loss_warnings
from hexfleet.rulesets.starmada.play.secret_step import SecretStep, one_each
from hexfleet.rulesets.starmada.ships.design.catalogue import catalogue
from hexfleet.rulesets.starmada.ships.design.model import BATTERY_LETTERS
from hexfleet.rulesets.starmada.ships.effects.conditions import FIRED
from hexfleet.rulesets.starmada.ships.effects.definitions import Equipment

# What Hexfleet gives up last, when it is left to choose.
_DEAREST = (
    *("launch_bay", "shuttle_bay", "security_team", "sunbursts", "marines", "drones", "advanced_retro_thrusters"),
    *("inertial_dampener", "carronade", "electronic_warfare_system", "gyroscopic_stabilizers", "overthrusters"),
    *("long_range_sensors", "anti_fighter_batteries", "striker_bay", "fighter_bay", "heavy_fighter_bay", "hyperdrive"),
    *("stealth_generator", "advanced_sensors", "electronic_countermeasures", "point_defense_system", "cloaking_device"),
)


class OwedHits(Struct, frozen=True):
    """So many boxes must go from one system."""

    ship: str
    # A battery's letter, or Q.
    system: str
    hits: int
    # One entry for each box that it has left: a mount's number or an equipment id. The least missed come first.
    boxes: tuple[int | str, ...]


def owed_hits(kit: Kit, ship: Starship) -> list[OwedHits]:
    record = kit.records[ship.id]
    empty = {craft.bay: ship.aboard[kind] for kind, craft in kit.craft.items() if kind in ship.aboard}

    def mount_worth(box: tuple[int, int]) -> tuple[bool, bool, bool, int]:
        index, left = box
        mount = record.mounts[index]
        spent = mount.gun.shots is not None and not shots_left(record, ship, index)
        return not spent, left == 1, bool(mount.bearings & 1), len(mount.arcs)

    def item_worth(box: tuple[str, int]) -> int:
        item, left = box
        if item == "hyperdrive" and (ship.hyperspace is not None or record.placed.courier or record.placed.vital):
            return len(_DEAREST)
        if (entry := catalogue(kit.rules).find("equipment", item)) and isinstance(entry.invented, Equipment):
            # Its price is the best guide that there is. A factor of 1.5 ranks with the dearest that are printed.
            return round((min(entry.invented.drat_factor * entry.invented.weapon_orat, 1.5) - 1) * 2 * len(_DEAREST))
        plain = item.partition("+")[0]
        return _DEAREST.index(plain) if plain in _DEAREST and left <= empty.get(item, left) else -1

    found = []
    for system, hits in ship.owed.items():
        boxes: list[int | str]
        if system == "Q":
            items = [(item, left) for item in record.boxed for left in range(ship.working.get(item, 0), 0, -1)]
            boxes = [item for item, _ in sorted(items, key=item_worth)]
        else:
            own = [index for index, mount in enumerate(record.mounts) if BATTERY_LETTERS[mount.battery] == system]
            mounts = [(index, left) for index in own for left in range(ship.mounts[index], 0, -1)]
            boxes = [index for index, _ in sorted(mounts, key=mount_worth)]
        found.append(OwedHits(ship.id, system, hits, tuple(boxes)))
    return found


def losses_of(chosen: list[tuple[str, int | str]]) -> tuple[Loss, ...]:
    """Boxes, each with its ship, as one Loss for each ship."""
    return tuple(
        Loss(
            ship,
            tuple(box for owner, box in chosen if owner == ship and isinstance(box, int)),
            tuple(box for owner, box in chosen if owner == ship and isinstance(box, str)),
        )
        for ship in dict.fromkeys(owner for owner, _ in chosen)
    )


def least_missed(owed: list[OwedHits]) -> tuple[Loss, ...]:
    return losses_of([(owing.ship, box) for owing in owed for box in owing.boxes[: owing.hits]])


class LossesDecision(Decision, tag="losses"):
    owed: list[OwedHits]

    def build(self, pick: Pick) -> Losses:
        chosen = []
        for owing in self.owed:
            left = list(owing.boxes)
            for _ in range(owing.hits):
                box = pick(f"Box that {owing.ship} loses to a hit on {owing.system}", list(dict.fromkeys(left)))
                left.remove(box)
                chosen.append((owing.ship, box))
        return Losses(losses_of(chosen))


def _matters(kit: Kit, ship: Starship, owing: OwedHits) -> bool:
    """Whether one choice of boxes would leave the ship any different from another."""
    if owing.hits >= len(owing.boxes) or len(set(owing.boxes)) == 1:
        return False
    mounts, rationed = kit.records[ship.id].mounts, kit.records[ship.id].rationed

    def readiness(box: int) -> tuple[int, int]:
        remembers = box in rationed or FIRED in mounts[box].gun.asks
        return ship.fired[box] * remembers, ship.spent[box] if ship.spent else 0

    states = {
        box if isinstance(box, str) else (mounts[box].arcs, ship.mounts[box], ship.tracked[box], *readiness(box))
        for box in owing.boxes
    }
    return len(states) > 1 or (owing.hits > 1 and len(set(owing.boxes)) < len(owing.boxes))


class LossesStep(SecretStep[Losses], tag="losses"):
    accepts = (Losses,)
    rule = "losses"

    def has_choice(self, table: Battle, seat: str) -> bool:
        ships = [] if seat in table.world.automatic_losses else in_play(table.world, seat)
        return any(
            _matters(table.kit, ship, owing) for ship in ships if ship.owed for owing in owed_hits(table.kit, ship)
        )

    def decision(self, table: Battle, seat: str) -> LossesDecision:
        return LossesDecision(
            [each for ship in in_play(table.world, seat) if ship.owed for each in owed_hits(table.kit, ship)]
        )

    def check(self, table: Battle, seat: str, action: Losses) -> None:
        """A ship that is left out loses the boxes that it would miss least."""
        for ship, loss in one_each(table.kit, table.world, seat, action.losses, self.rule):
            name = table.kit.name(ship.id)
            chosen = Counter[int | str]([*loss.mounts, *loss.equipment])
            for owing in owed_hits(table.kit, ship):
                taken = chosen & Counter(owing.boxes)
                if taken.total() != owing.hits:
                    system = "its equipment" if owing.system == "Q" else f"battery {owing.system}"
                    raise IllegalActionError(
                        f"{name} must cross off {owing.hits} from {system}, not {taken.total()}.", self.rule
                    )
                chosen -= taken
            if chosen:
                raise IllegalActionError(f"{name} cannot cross off a box that is gone, or that was not hit.", self.rule)

    def warnings(self, table: Battle, seat: str, action: Losses) -> Iterator[OrderWarning]:
        for loss in action.losses:
            ship = table.world.ships[loss.ship]
            for usual in least_missed(owed_hits(table.kit, ship)):
                yield from loss_warnings(table.kit, ship, loss, usual)

    def resolve(self, table: Battle) -> None:
        world = table.world
        chosen = {loss.ship: loss for answer in self.answers(table) for loss in answer.losses}
        standing = {*world.automatic_losses, *(seat for seat, answer in self.given.items() if answer.automatic)}
        world.automatic_losses = tuple(seat for seat in table.kit.seats if seat in standing)
        for ship in world.ships.values():
            if ship.owed:
                _lose(table, ship, chosen.get(ship.id) or least_missed(owed_hits(table.kit, ship))[0])


def _lose(table: Battle, ship: Starship, loss: Loss) -> None:
    ship.owed = {}
    ship.mounts = tuple([left - loss.mounts.count(index) for index, left in enumerate(ship.mounts)])
    for item in loss.equipment:
        use_up(ship, item, 1)
    flights = sum(ship.aboard.values())
    ship.aboard = flights_held(table.kit, ship.aboard, ship.working)
    table.emit(events.BoxesLost(ship.id, loss.mounts, loss.equipment, flights - sum(ship.aboard.values())))
    if ship.cloaked and "cloaking_device" not in ship.working:
        decloak(table, ship)
    if ship.hyperspace is not None and "hyperdrive" not in ship.working:
        table.emit(events.Charging(ship.id, False, ship.hyperspace, wrecked=True))
        ship.hyperspace = None
