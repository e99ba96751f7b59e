"""Transporters, hit-and-run raids, boarding and capture."""

from collections.abc import Iterable
from itertools import accumulate

from hexfleet.authoring import Narration, counted, distance, plural
from hexfleet.rulesets.sfb.model.energy_form import FormLine
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import Offer, SheetNote
from hexfleet.rulesets.sfb.model.state import POINT, Act, Plan, Unit, World, energy
from hexfleet.rulesets.sfb.play.damage.chart import box_name, destroy_box, standing_boxes
from hexfleet.rulesets.sfb.play.damage.internals import assess
from hexfleet.rulesets.sfb.play.damage.shields import drop_shield
from hexfleet.rulesets.sfb.play.geometry import side_facing
from hexfleet.rulesets.sfb.play.log import Mishap, NarratedEvent, announce, dice, emit_public
from hexfleet.rulesets.sfb.play.systems.tractors import jammed
from hexfleet.rulesets.sfb.play.units import available, is_frozen, pay, recent, remember, resting, restrict, restricted
from hexfleet.rulesets.sfb.play.weapons.armament import draw_reserve
from hexfleet.rulesets.sfb.ships.design import CONTROL

NOT_RAIDED = ("excess", "armour", "damage-control")


class BeamBlocked(NarratedEvent, tag="beam-blocked"):
    rule = "transporters"
    says = "{unit} cannot beam to {target}: {why}."
    unit: str
    target: str
    why: str
    roll: int = 0


class Raided(NarratedEvent, tag="raided"):
    rule = "transporters"
    unit: str
    target: str
    box: str
    roll: int
    destroyed: bool
    returned: bool

    def words(self) -> str:
        result = "destroys it" if self.destroyed else "fails"
        party = "returns" if self.returned else "is lost"
        return f"A party from {self.unit} raids the {self.box} of {self.target}, {result}, and {party}."


class Boarded(NarratedEvent, tag="boarded"):
    rule = "boarding"
    unit: str
    target: str
    parties: int

    def words(self) -> str:
        return f"{self.unit} beams {self.parties} boarding {plural('party', self.parties)} to {self.target}."


class Fought(NarratedEvent, tag="fought"):
    rule = "boarding"
    unit: str
    seat: str
    attack: list[int]
    defence: list[int]
    attackers: int
    defenders: int
    rooms: int
    # The control rooms in all, and what a security station added to the crew's dice.
    of_rooms: int = 0
    bonus: int = 0

    def tell(self) -> Narration:
        rooms = f"{self.rooms} of {self.of_rooms}" if self.of_rooms else self.rooms
        text = (
            f"Fighting aboard {self.unit} leaves {self.seat} with {counted(self.attackers, 'party')} "
            f"and {rooms} control {plural('room', self.of_rooms or self.rooms)}, against {self.defenders} "
            f"{plural('party', self.defenders)}."
        )
        sides = {"Boarders": self.attack, "Crew" + f", +{self.bonus} for security" * bool(self.bonus): self.defence}
        return Narration(text, [dice(side, faces) for side, faces in sides.items() if faces])


class Captured(Mishap, tag="captured"):
    rule = "boarding"
    log_as = "major"
    fate = "captured"
    says = "{seat} captures {unit}."
    seat: str

    def handover(self) -> tuple[str, str]:
        return self.unit, self.seat


def free_transporters(kit: Kit, world: World, unit: Unit) -> int:
    if restricted(unit, "transporter", world.clock):
        return 0
    paid = available(unit, "transporter") // energy(kit.values["energy.transporter"])
    used = unit.marks.get("transporters-used", 0) + resting(world, unit, "beamed", kit.values["transporter.gap"])
    return max(0, min(paid, unit.boxes.get("transporter", 0) - used))


def beaming_label(kit: Kit, unit: Unit, deed: str) -> str:
    """The label of an offer, which says what the ship gives up to use its transporters."""
    also = " and general reinforcement" * bool(unit.secret.funds.get("reinforce"))
    return f"{deed} (drops the facing shield{also})" if "shields" in kit.of(unit).systems else deed


def use_transporters(table: Battle, unit: Unit, count: int, side: int) -> None:
    """Pay for them, and drop the shield and the general reinforcement that are in their way (G8.23)."""
    pay(unit, "transporter", count * energy(table.kit.values["energy.transporter"]))
    unit.marks["transporters-used"] = unit.marks.get("transporters-used", 0) + count
    remember(unit, "beamed", table.world.clock, count)
    unit.secret.funds.pop("reinforce", None)
    drop_shield(table, unit, side)


def _exposed(kit: Kit, world: World, unit: Unit, target: Unit) -> bool:
    if distance(unit.at, target.at) > kit.values["transporter.range"] or not kit.of(target).kind.subject_to("boarding"):
        return False
    if kit.obstacle(world, unit, target):
        return False
    side = side_facing(kit, world, target, unit)
    return kit.sensors.has_lock(kit, world, unit, target) and not any(
        d.screens(kit, target, side) for d in kit.of(target).defences
    )


def _raid_targets(kit: Kit, world: World, unit: Unit, target: Unit) -> dict[str, str]:
    """What can be raided, less each box that this side has raided too lately (D7.823, D7.84, D7.85)."""
    guns = [gun for gun in kit.of(target).guns if target.mounts[gun.index].lost is None]
    counts = dict.fromkeys((str(gun.index) for gun in guns), 1)
    counts |= {fitting: 1 for gun in guns for fitting in gun.spec.fittings if fitting not in target.broken}
    for box in target.boxes:
        if box not in NOT_RAIDED and (standing := standing_boxes(kit, target, box)):
            counts[box] = 1 if box in kit.tracks else standing
    since = world.clock - kit.values["transporter.raid_gap"]
    fresh = (box for box, count in counts.items() if count > sum(recent(target, f"{unit.seat} raided {box}", since)))
    return {box: box_name(kit, target, box) for box in fresh}


def _reinforced(table: Battle, target: Unit) -> bool:
    """Whether general reinforcement is in the way. Batteries that may reinforce raise a point for it (H7.341)."""
    if not any(target.powered):
        return False
    price, funds = table.kit.values["energy.general_reinforcement"] * POINT, target.secret.funds
    willing = table.world.bridges[target.seat].standing.reserve != "never"
    if not funds.get("reinforce") and willing and target.secret.battery >= price:
        draw_reserve(table, target, price, "general reinforcement against a transporter")
        funds["reinforce"] = POINT
    return bool(funds.get("reinforce"))


class Marines(System):
    name = "transporters"

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        if count := unit.boxes.get("transporter", 0):
            each = {"power": energy(kit.values["energy.transporter"])}
            yield FormLine("transporter", "Transporters", "Other systems", "transporters", [], count, each)

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        unit.secret.funds["transporter"] = int(plan.get("transporter", 0)) * energy(
            table.kit.values["energy.transporter"]
        )
        unit.marks.pop("transporters-used", None)
        unit.marks.pop("raiders-back", None)

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        if not (most := min(unit.marines, free_transporters(kit, world, unit))):
            return
        for target in world.units.values():
            if target.seat != unit.seat and _exposed(kit, world, unit, target):
                # A party makes one raid in a turn (D7.821).
                raids = min(most, unit.marines - unit.marks.get("raiders-back", 0))
                if raids > 0 and (names := _raid_targets(kit, world, unit, target)):
                    label = beaming_label(kit, unit, f"Raid {target.id}")
                    yield Offer(f"raid {target.id}", label, "transporters", 60, names, [target.id], times=raids)
                parties = {str(n): f"{n} of {counted(unit.marines, 'party')}" for n in range(1, most + 1)}
                label = beaming_label(kit, unit, f"Board {target.id}")
                yield Offer(f"board {target.id}", label, "boarding", 61, parties, [target.id])

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        kit, target = table.kit, table.world.units[act.target]
        count = int(act.option) if act.do.startswith("board") else 1
        use_transporters(table, unit, count, side_facing(kit, table.world, unit, target))
        if _reinforced(table, target):
            announce(table, unit.seat, BeamBlocked(unit.id, target.id, "general reinforcement is in the way"))
        elif roll := jammed(table, unit, target):
            announce(table, unit.seat, BeamBlocked(unit.id, target.id, "ECM defeats the transporter", roll))
        elif act.do.startswith("board"):
            unit.marines -= count
            target.boarders[unit.seat] = target.boarders.get(unit.seat, 0) + count
            announce(table, unit.seat, Boarded(unit.id, target.id, count))
        else:
            roll = table.roll()
            destroyed, returned = (
                roll <= kit.values["transporter.raid_succeeds"],
                roll in kit.values["transporter.raid_returns"],
            )
            unit.marines -= not returned
            unit.marks["raiders-back"] = unit.marks.get("raiders-back", 0) + returned
            announce(
                table,
                unit.seat,
                Raided(unit.id, target.id, box_name(kit, target, act.option), roll, destroyed, returned),
            )
            if not destroyed:
                remember(target, f"{unit.seat} raided {act.option}", table.world.clock)
            elif act.option.isdecimal() or act.option in target.boxes:
                destroy_box(table, target, act.option)
                assess(table, target)
            else:
                target.broken += (act.option,)

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        yield "Crew / marines", f"{unit.crew} / {unit.marines}"
        for seat, parties in unit.boarders.items():
            yield f"{seat}'s boarders", str(parties)


def _rooms(kit: Kit, unit: Unit) -> list[int]:
    """The casualty points that take each control room, in the order that they are given up (D7.362, D7.501).

    The boxes of one kind make one room. With none left, the officers gather in a wrecked one."""
    usual, guarded = kit.values["boarding.control_room"], kit.values["boarding.security_station"]
    rooms = [usual for room in CONTROL if unit.boxes.get(room)] + [guarded] * bool(unit.boxes.get("security"))
    return rooms or [usual]


def _casualties(table: Battle, parties: int, bonus: int = 0) -> tuple[list[int], int]:
    rows = table.kit.values["boarding.casualties"]
    size = len(rows[0])
    groups = [min(size, parties - start) for start in range(0, parties, size)]
    faces = [table.roll() for _ in groups]
    return faces, sum(
        rows[min(face + bonus, len(rows)) - 1][group - 1] for face, group in zip(faces, groups, strict=True)
    )


def fight_aboard(table: Battle) -> None:
    for unit in table.world.units.values():
        for seat in () if is_frozen(unit) else list(unit.boarders):
            secure = bool(unit.boxes.get("security") and unit.marines and unit.seat == unit.owner)
            bonus = table.kit.values["boarding.security_bonus"] * secure
            attack, scored = _casualties(table, unit.boarders[seat])
            defence, suffered = _casualties(table, unit.marines, bonus)
            key = Key(f"ground won by {seat}")
            unit.marks[key] = unit.marks.get(key, 0) + max(0, scored - unit.marines)
            unit.marines = max(0, unit.marines - scored)
            left = unit.boarders[seat] = max(0, unit.boarders[seat] - suffered)
            costs = _rooms(table.kit, unit)
            rooms = sum(cost <= unit.marks[key] for cost in accumulate(costs))
            emit_public(table, Fought(unit.id, seat, attack, defence, left, unit.marines, rooms, len(costs), bonus))
            taken = left and not unit.marines and rooms == len(costs)
            if taken or not left:
                del unit.boarders[seat], unit.marks[key]
            if taken:
                _capture(table, unit, seat, left)


def _capture(table: Battle, unit: Unit, seat: str, marines: int) -> None:
    unit.seat, unit.marines = seat, marines
    unit.secret.pilot = unit.secret.mark = ""
    if seat == unit.owner:
        del unit.bars["prize"]
    else:
        restrict(
            unit,
            "prize",
            ("fire", "seekers", "guide", "esg"),
            "is a prize, whose captors cannot use its weapons",
            "boarding",
        )
    emit_public(table, Captured(unit.id, seat))
