"""The Magneto Monster: how it moves, how it takes voltage, and how it makes PFs."""

from collections.abc import Iterable, Sequence

from hexfleet.authoring import Action, Decision, Hex, Pick, Step, distance, from_offset
from hexfleet.rulesets.sfb.model.energy_form import SPEED, FormLine
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System, UnitKind
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import Effect, SheetNote
from hexfleet.rulesets.sfb.model.state import HEADINGS, Plan, Unit, Volley, World
from hexfleet.rulesets.sfb.play.energy.allocation import filled_form
from hexfleet.rulesets.sfb.play.geometry import was_at
from hexfleet.rulesets.sfb.play.kinds.ship import HighEnergyTurn
from hexfleet.rulesets.sfb.play.log import LaunchEvent, NarratedEvent, announce, emit_public, stop_play
from hexfleet.rulesets.sfb.play.units import OFFENCE, launch, make_unit, restrict, with_role
from hexfleet.rulesets.sfb.ships.design import Design
from hexfleet.rulesets.sfb.variants.voltage.state import MONSTER, Heading, PfSlot, monster_seat, signed, voltage_state

IMMUNE: tuple[Effect, ...] = ("tractor", "boarding", "mines", "plotting", "terrain", "displacement", "stasis", "web")

DESIGN = Design(
    name=MONSTER,
    role="monster",
    notes="It has no weapons and no shields. Every point that a player scores on it is a volt. "
    "The scenario gives it no size class, so that is a stand-in.",
    provenance="reconstructed",
    kind="monster",
    turn_category="Seeker",
)


class Charged(NarratedEvent, tag="voltage-charged"):
    rule = "voltage"
    log_as = "aftermath"
    unit: str
    seat: str
    # Signed, as the voltage is.
    amount: int
    voltage: int

    def words(self) -> str:
        return f"{self.seat} puts {self.amount:+} into the Monster, whose voltage is now {signed(self.voltage)}."

    def standing(self) -> str:
        return f"The voltage stands at {signed(self.voltage)}."


class UnscoredDamage(NarratedEvent, tag="voltage-shrugged"):
    rule = "voltage"
    says = "The Monster shrugs off {amount} that no player scored."
    amount: int


class PfLaunched(LaunchEvent, tag="voltage-hatched"):
    rule = "monster-pfs"
    says = "The Monster generates {launched}, and launches it on heading {heading}."
    heading: str


class MonsterDrive(System):
    name = "monster-drive"

    def equip(self, kit: Kit, unit: Unit, status: int) -> None:
        unit.jamming[Key("natural")] = kit.values["voltage.monster.ecm"]

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        most = kit.values["voltage.monster.speed"]
        yield FormLine("speed", "Speed", "Movement", "monster", [], most, {"speed": 1}, SPEED, {"*": most})

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        unit.speed = unit.paid_speed = int(plan["speed"])
        # One high energy turn in each turn, however lately it made the last.
        unit.marks.pop("het", None)

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        yield "Voltage", signed(voltage_state(world).voltage)
        yield "ECM", str(kit.sensors.ecm(kit, unit))
        yield "High energy turn", "used this turn" if "het" in unit.marks and world.powered else "free"


class Monster(UnitKind):
    name = "monster"
    designed = False
    role = "ship"
    rank = 10
    phase = "monster"
    systems = ("monster-drive",)

    def faults(self, kit: Kit, design: Design) -> Iterable[tuple[str, str]]:
        yield "There is only one Monster.", "kind"

    def subject_to(self, effect: Effect) -> bool:
        return effect not in IMMUNE

    def het_refusal(self, kit: Kit, unit: Unit, clock: int, earlier: Sequence[int]) -> str:
        return "has one high energy turn a turn" if earlier or "het" in unit.marks else ""

    def make_het(self, table: Battle, unit: Unit) -> None:
        emit_public(table, HighEnergyTurn(unit.id, HEADINGS[unit.facing]))

    def strike(self, table: Battle, unit: Unit, volley: Volley) -> Sequence[Step]:
        game = voltage_state(table.world)
        for seat in game.players:
            if amount := sum(hit.amount for hit in volley.hits if hit.seat == seat):
                game.voltage += game.sign(seat) * amount
                game.scored[seat] = game.scored.get(seat, 0) + amount
                emit_public(table, Charged(unit.id, seat, game.sign(seat) * amount, game.voltage))
        if amount := sum(hit.amount for hit in volley.hits if hit.seat not in game.players):
            emit_public(table, UnscoredDamage(amount))
        if table.world.bridges[unit.seat].watch.hit:
            stop_play(table.world, unit.seat, "The Monster has been hit.")
        return ()


def home(kit: Kit) -> Hex:
    return from_offset(kit.values["voltage.monster.column"], kit.values["voltage.monster.row"])


def place_monster(table: Battle, heading: str) -> None:
    kit, at = table.kit, home(table.kit)
    table.world.units[MONSTER] = make_unit(kit, MONSTER, MONSTER, monster_seat(kit), at, HEADINGS.index(heading))


def launch_pf(table: Battle, slot: PfSlot, heading: str) -> None:
    kit, world = table.kit, table.world
    speed = kit.values["voltage.monster.pf_speed"]
    pf = launch(table, world.units[MONSTER], slot.design, HEADINGS.index(heading), speed)
    slot.unit, slot.due = pf.id, 0
    # Made in the allocation phase, it is launched on impulse 1.
    ready = world.clock + (not world.powered) + kit.values["voltage.monster.pf_delay"]
    restrict(pf, Key("launch"), (*OFFENCE, "guide"), "has only just launched", "monster-pfs", ready)
    if world.powered:
        form = filled_form(kit, world, pf)
        plan = form.fit(form.filled | {"speed": speed})
        for system in kit.of(pf).systems.values():
            system.power(table, pf, plan)
        stop_play(world, pf.seat, f"{pf.id} needs orders.")
    announce(table, pf.seat, PfLaunched(MONSTER, pf.id, heading))


def watch_monster(table: Battle) -> None:
    """A watch is kept on the nearest enemy, and a PF or the rival must not hide the Monster from it."""
    world = table.world
    monster, players = world.units[MONSTER], voltage_state(world).players
    for unit in with_role(table.kit, world, "ship"):
        if unit.seat in players:
            now, before = distance(unit.at, monster.at), distance(was_at(world, unit), was_at(world, monster))
            if any(now <= reach < before for reach in world.bridges[unit.seat].watch.ranges):
                stop_play(world, unit.seat, f"{MONSTER} is at range {now} from {unit.id}.")


def _due(world: World) -> PfSlot | None:
    return next((b for b in voltage_state(world).broods if not b.unit and b.due <= world.turn), None)


class Launch(Action, tag="voltage-launch"):
    heading: Heading


class LaunchChoice(Decision, tag="voltage-launch"):
    design: str

    def build(self, pick: Pick) -> Action:
        return Launch(pick("Heading", HEADINGS))  # type: ignore[arg-type]


class LaunchingPfs(Step[Battle, Launch], tag="voltage-hatching"):
    accepts = (Launch,)
    rule = "monster-pfs"

    def run(self, table: Battle) -> tuple[str, ...] | None:
        if _due(table.world):
            return (monster_seat(table.kit),)
        table.then()
        return None

    def decision(self, table: Battle, seat: str) -> Decision:
        slot = _due(table.world)
        assert slot is not None
        return LaunchChoice(slot.design)

    def apply(self, table: Battle, seat: str, action: Launch) -> None:
        slot = _due(table.world)
        assert slot is not None
        launch_pf(table, slot, action.heading)


def replace_pfs(table: Battle) -> None:
    if _due(table.world):
        table.call(LaunchingPfs())
