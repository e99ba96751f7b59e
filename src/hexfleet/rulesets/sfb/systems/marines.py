"""Transporters, hit-and-run raids, boarding and capture."""

from collections.abc import Iterable

from hexfleet.core.hexes import distance
from hexfleet.core.ruleset import Narration
from hexfleet.rulesets.sfb.damage.chart import box_name, destroy_box, standing_boxes
from hexfleet.rulesets.sfb.damage.internals import assess
from hexfleet.rulesets.sfb.damage.shields import drop_shield
from hexfleet.rulesets.sfb.energy.form import Line
from hexfleet.rulesets.sfb.geometry import side_facing
from hexfleet.rulesets.sfb.kit import Battle, Kit
from hexfleet.rulesets.sfb.log import Told, announce, dice, note
from hexfleet.rulesets.sfb.parts import Note, Offer, System
from hexfleet.rulesets.sfb.state import Act, Plan, Unit, World, energy
from hexfleet.rulesets.sfb.systems.tractors import jammed
from hexfleet.rulesets.sfb.units import available, bar, barred, control, pay

NOT_RAIDED = ("excess", "armour", "damage-control")


class BeamBlocked(Told, tag="beam-blocked"):
    rule = "transporters"
    says = "{unit} cannot beam to {target}: {why}."
    unit: str
    target: str
    why: str
    roll: int = 0


class Raided(Told, tag="raided"):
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


class Boarded(Told, tag="boarded"):
    rule = "boarding"
    says = "{unit} beams boarding parties to {target}: {parties}."
    unit: str
    target: str
    parties: int


class Fought(Told, tag="fought"):
    rule = "boarding"
    unit: str
    seat: str
    attack: list[int]
    defence: list[int]
    attackers: int
    defenders: int
    rooms: int

    def tell(self) -> Narration:
        text = (
            f"Fighting aboard {self.unit} leaves {self.seat} with {self.attackers} parties and {self.rooms} control "
            f"rooms, against {self.defenders} parties."
        )
        return Narration(
            text, [dice(side, faces) for side, faces in (("Boarders", self.attack), ("Crew", self.defence)) if faces]
        )


class Captured(Told, tag="captured"):
    rule = "boarding"
    says = "{seat} captures {unit}."
    unit: str
    seat: str


def free_transporters(kit: Kit, world: World, unit: Unit) -> int:
    if barred(unit, "transporter", world.clock):
        return 0
    paid = available(unit, "transporter") // energy(kit.values["energy.transporter"])
    return max(0, min(paid, unit.boxes.get("transporter", 0) - unit.marks.get("transporters-used", 0)))


def use_transporters(table: Battle, unit: Unit, count: int, side: int) -> None:
    """Pay for them, and drop the shield that is in their way."""
    pay(unit, "transporter", count * energy(table.kit.values["energy.transporter"]))
    unit.marks["transporters-used"] = unit.marks.get("transporters-used", 0) + count
    drop_shield(table, unit, side)


def _exposed(kit: Kit, world: World, unit: Unit, target: Unit) -> bool:
    if distance(unit.at, target.at) > kit.values["transporter.range"] or not kit.of(target).kind.subject_to("boarding"):
        return False
    side = side_facing(kit, world, target, unit)
    return kit.sensors.has_lock(world, unit, target) and not any(
        d.screens(kit, target, side) for d in kit.of(target).defences
    )


class Marines(System):
    name = "transporters"

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[Line]:
        if count := unit.boxes.get("transporter", 0):
            each = {"power": energy(kit.values["energy.transporter"])}
            yield Line("transporter", "Transporters", "Other systems", "transporters", [], count, each)

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        unit.secret.funds["transporter"] = int(plan.get("transporter", 0)) * energy(
            table.kit.values["energy.transporter"]
        )
        unit.marks.pop("transporters-used", None)

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        if not (most := min(unit.marines, free_transporters(kit, world, unit))):
            return
        for target in world.units.values():
            if target.seat != unit.seat and _exposed(kit, world, unit, target):
                boxes = [str(index) for index, mount in enumerate(target.mounts) if mount.lost is None]
                boxes += [box for box in target.boxes if box not in NOT_RAIDED and standing_boxes(kit, target, box)]
                names = {box: box_name(kit, target, box) for box in boxes}
                if names:
                    label = f"Raid {target.id} (drops the facing shield)"
                    yield Offer(f"raid {target.id}", label, "transporters", 60, names, [target.id], times=most)
                parties = {str(n): f"{n} of {unit.marines} parties" for n in range(1, most + 1)}
                label = f"Board {target.id} (drops the facing shield)"
                yield Offer(f"board {target.id}", label, "boarding", 61, parties, [target.id])

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        kit, target = table.kit, table.world.units[act.target]
        count = int(act.option) if act.do.startswith("board") else 1
        use_transporters(table, unit, count, side_facing(kit, table.world, unit, target))
        if target.secret.funds.get("reinforce") and any(target.powered):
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
            announce(
                table,
                unit.seat,
                Raided(unit.id, target.id, box_name(kit, target, act.option), roll, destroyed, returned),
            )
            if destroyed:
                destroy_box(table, target, act.option)
                assess(table, target)

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[Note]:
        yield "Crew / marines", f"{unit.crew} / {unit.marines}"
        for seat, parties in unit.boarders.items():
            yield f"{seat}'s boarders", str(parties)


def _casualties(table: Battle, parties: int) -> tuple[list[int], int]:
    rows = table.kit.values["boarding.casualties"]
    size = len(rows[0])
    groups = [min(size, parties - start) for start in range(0, parties, size)]
    faces = [table.roll() for _ in groups]
    return faces, sum(rows[face - 1][group - 1] for face, group in zip(faces, groups, strict=True))


def fight_aboard(table: Battle) -> None:
    for unit in table.world.units.values():
        for seat in list(unit.boarders):
            (attack, scored), (defence, suffered) = (
                _casualties(table, unit.boarders[seat]),
                _casualties(table, unit.marines),
            )
            key = f"ground won by {seat}"
            unit.marks[key] = unit.marks.get(key, 0) + max(0, scored - unit.marines)
            unit.marines = max(0, unit.marines - scored)
            left = unit.boarders[seat] = max(0, unit.boarders[seat] - suffered)
            rooms = min(control(unit.boxes), unit.marks[key] // table.kit.values["boarding.control_room"])
            note(table, Fought(unit.id, seat, attack, defence, left, unit.marines, rooms))
            taken = left and not unit.marines and rooms == control(unit.boxes)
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
        bar(
            unit,
            "prize",
            ("fire", "seekers", "guide", "esg"),
            "is a prize, whose captors cannot use its weapons",
            "boarding",
        )
    note(table, Captured(unit.id, seat))
