"""Lent electronic warfare: to a friend, to the scout itself, or against an enemy."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from hexfleet.authoring import distance
from hexfleet.rulesets.sfb.model.energy_form import FormLine
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import Offer, SheetNote
from hexfleet.rulesets.sfb.model.state import POINT, Act, Plan, Shot, Unit, VariantState, World
from hexfleet.rulesets.sfb.play.log import NarratedEvent, emit_public
from hexfleet.rulesets.sfb.play.units import available, pay, with_role
from hexfleet.rulesets.sfb.variants.habits import live_mounts
from hexfleet.rulesets.sfb.variants.scouts.channels import BUSY, SENSOR, blind, blinding, idle, working

# The energy that a scout sets aside to lend, and the sources under which a unit borrows or suffers it.
FUND, LENT, JAMMED = Key("scout-ew"), Key("scout"), Key("scout-jamming")


class Loan(Struct):
    scout: str
    mount: int
    target: str
    ecm: int
    # Below 0 for jamming.
    eccm: int
    # Whether it reaches its target at the moment.
    active: bool = True

    def points(self) -> int:
        return self.ecm + abs(self.eccm)

    def words(self) -> str:
        if self.eccm < 0:
            return f"{-self.eccm} points of jamming on {self.target}"
        return f"{self.ecm} ECM and {self.eccm} ECCM to {'itself' if self.target == self.scout else self.target}"


class Loans(VariantState, tag="loans"):
    on_map = True

    loans: list[Loan] = []


class Lent(NarratedEvent, tag="scout-lent"):
    rule = "lending"
    log_as = "routine"
    says = "{unit} gives {loan}."
    unit: str
    target: str
    loan: str


class LoanStopped(NarratedEvent, tag="scout-stopped"):
    rule = "lending"
    log_as = "routine"
    says = "{unit} no longer gives {loan}: {why}."
    unit: str
    loan: str
    why: str


def loans_of(world: World, scout: Unit | None = None) -> list[Loan]:
    loans = state.loans if (state := Loans.of(world)) else []
    return [loan for loan in loans if loan.scout == scout.id] if scout else loans


def reaches(kit: Kit, world: World, unit: Unit, target: Unit) -> bool:
    near = distance(unit.at, target.at) <= kit.values["scouts.range"]
    return target is unit or (near and kit.sensors.has_lock(kit, world, unit, target))


def _why_idle(kit: Kit, world: World, loan: Loan) -> str:
    scout, target = world.units.get(loan.scout), world.units[loan.target]
    if scout is None:
        return "it is gone"
    if (scout.seat == target.seat) == (loan.eccm < 0):
        return "one of them has changed sides"
    if loan.mount not in working(kit, world, scout):
        return "its channel is out of action"
    return "" if reaches(kit, world, scout, target) else "it is out of range, or has no lock-on"


def apply_loans(table: Battle) -> None:
    """Bring what each unit borrows up to date. A loan that has been cut off comes back when it can."""
    kit, world = table.kit, table.world
    if not (state := Loans.of(world)):
        return
    for unit in world.units.values():
        if unit.borrowed:
            unit.borrowed = {source: loan for source, loan in unit.borrowed.items() if source not in (LENT, JAMMED)}
    state.loans = [loan for loan in state.loans if loan.target in world.units]
    for loan in state.loans:
        why = _why_idle(kit, world, loan)
        if loan.active == bool(why):
            event = LoanStopped(loan.scout, loan.words(), why) if why else Lent(loan.scout, loan.target, loan.words())
            emit_public(table, event)
        loan.active = not why
        if loan.active:
            borrowed, source = world.units[loan.target].borrowed, JAMMED if loan.eccm < 0 else LENT
            (ecm, eccm), most = borrowed.get(source, (0, 0)), kit.values["sensors.borrowed"]
            borrowed[source] = min(most, ecm + loan.ecm), max(-most, min(most, eccm + loan.eccm))
    state.loans = [loan for loan in state.loans if loan.scout in world.units]
    if not state.loans:
        Loans.take_from(world)


def _end(table: Battle, loan: Loan, why: str) -> None:
    loans_of(table.world).remove(loan)
    emit_public(table, LoanStopped(loan.scout, loan.words(), why))


def after_fire(table: Battle, unit: Unit, shots: Sequence[Shot]) -> None:
    if count := blinding(table.kit, unit, shots):
        blind(table, unit, count)
        apply_loans(table)


def after_launches(table: Battle) -> None:
    """A plasma launcher blinds a channel too."""
    for unit in table.world.units.values():
        systems = table.kit.of(unit).systems
        if unit.secret.marks.get("plasma") == table.world.clock and "scout" in systems and "engines" in systems:
            blind(table, unit, 1)
    apply_loans(table)


class Lending(System):
    name = "scout"

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        if most := kit.values["scouts.most_lent"] * len(live_mounts(kit, unit, SENSOR)):
            wishes: Plan = {"*": sum(loan.points() for loan in loans_of(world, unit)), "run": 0}
            each = {"power": POINT}
            yield FormLine(
                FUND, "Points to lend", "Electronic warfare", "lending", [], most, each, wishes=wishes, once=True
            )

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        """Last turn's loans go on, the oldest first, for as long as the form pays for them."""
        world, funds = table.world, unit.secret.funds
        funds[FUND] = int(plan.get(FUND, 0)) * POINT
        for loan in loans_of(world, unit):
            if plan.get(f"weapon-{loan.mount}") != "standard" or funds[FUND] < loan.points() * POINT:
                _end(table, loan, "it has not paid for another turn")
            else:
                funds[FUND] -= loan.points() * POINT
                unit.mounts[loan.mount].marks[BUSY] = world.turn

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        if loans := {str(loan.mount): loan.words() for loan in loans_of(world, unit)}:
            yield Offer("end-loan", "End a loan", "lending", 16, loans, times=len(loans), certain=True)
        most, channels = (
            min(kit.values["scouts.most_lent"], available(unit, FUND) // POINT),
            len(idle(kit, world, unit)),
        )
        if most <= 0 or not channels:
            return
        amounts = range(most, 0, -1)
        near = [o for o in with_role(kit, world, "ship", "craft") if o is not unit and reaches(kit, world, unit, o)]
        friends = [other.id for other in near if other.seat == unit.seat]
        enemies = [other.id for other in near if other.seat != unit.seat and kit.of(other).role == "ship"]
        if friends:
            splits = {f"{ecm}/{n - ecm}": f"{ecm} ECM, {n - ecm} ECCM" for n in amounts for ecm in range(n, -1, -1)}
            yield Offer("lend", "Lend to a friend", "lending", 17, splits, friends, times=channels, certain=True)
        yield Offer(
            "lend-self", "Lend ECM to itself", "lending", 17, {f"{n}/0": f"{n} ECM" for n in amounts}, certain=True
        )
        if enemies:
            options = {f"0/-{n}": f"{n} points" for n in amounts}
            yield Offer("jam", "Jam an enemy's fire control", "lending", 17, options, enemies, times=channels)

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        world = table.world
        if act.do == "end-loan":
            _end(
                table,
                next(loan for loan in loans_of(world, unit) if str(loan.mount) == act.option),
                "it has ended the loan",
            )
        else:
            ecm, eccm = map(int, act.option.split("/"))
            loan = Loan(unit.id, idle(table.kit, world, unit)[0], act.target or unit.id, ecm, eccm, active=False)
            unit.mounts[loan.mount].marks[BUSY] = world.turn
            pay(unit, FUND, loan.points() * POINT)
            (Loans.of(world) or Loans().put_in(world)).loans.append(loan)
        apply_loans(table)

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        for loan in loans_of(world, unit):
            yield "Lending", loan.words() + " (cut off)" * (not loan.active)
        if own:
            points = unit.secret.funds.get(FUND, 0) // POINT
            yield "Free channels", f"{len(idle(kit, world, unit))}, with {points} points to lend"
