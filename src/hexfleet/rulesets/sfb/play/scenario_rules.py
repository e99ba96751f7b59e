"""The scenario's own rules: the set-up, leaving the map, and ending the game. A variant swaps in a subclass."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexfleet.authoring import RANKS, Hex, Step, counted, distance, join, plural
from hexfleet.rulesets.sfb.model.kit import Battle, Kit
from hexfleet.rulesets.sfb.model.state import HEADINGS, FinalScores, Unit, VariantState, World
from hexfleet.rulesets.sfb.model.terms import DIFFERENCE, LEFT, figure, standings
from hexfleet.rulesets.sfb.play.damage.lasting import start_damaged
from hexfleet.rulesets.sfb.play.log import Mishap, NarratedEvent, OrderLapsed, emit_private, emit_public
from hexfleet.rulesets.sfb.play.sequence import Turns
from hexfleet.rulesets.sfb.play.units import make_unit, remove, warp, with_role

# The most things for which a seat has scored that the log names.
NAMED_AWARDS = 6


class Disengaged(Mishap, tag="disengaged"):
    rule = "disengagement"
    log_as = "major"
    fate = "out of the battle"
    how: str
    # The points for the difference in BPV that its side loses by leaving so soon.
    forfeit: int = 0

    def words(self) -> str:
        lost = f" By leaving so soon it forfeits the {counted(self.forfeit, 'point')} for {DIFFERENCE}."
        return f"{self.unit} {self.how}, and is out of the battle." + lost * bool(self.forfeit)


class Withdrawn(NarratedEvent, tag="withdrawn"):
    rule = "victory"
    log_as = "major"
    says = "Nothing is left on the map for {seat} to command. The battle goes on, and that side's points still count."
    seat: str


class Scored(NarratedEvent, tag="scored"):
    rule = "victory"
    log_as = "major"
    scores: dict[str, float]
    why: str = ""
    # What each seat scored for, and how much.
    awards: dict[str, list[tuple[str, float]]] = {}
    conceded: list[str] = []

    def _outcome(self) -> list[str]:
        parts = [f"The battle ends with {self.why}."] * bool(self.why)
        return parts + [f"Victory points: {standings(self.scores)}."] * bool(self.scores)

    def brief(self) -> str:
        return " ".join(self._outcome()) if self.awards and not self.conceded else ""

    def words(self) -> str:
        parts = self._outcome()
        for seat, awards in self.awards.items():
            named = [f"{figure(points)} for {what}" for what, points in awards]
            if len(named) > NAMED_AWARDS:
                rest = awards[NAMED_AWARDS - 1 :]
                named[NAMED_AWARDS - 1 :] = [f"{figure(sum(points for _, points in rest))} for {len(rest)} more"]
            parts.append(f"To {seat}, {join(named)}.")
        if self.conceded:
            parts.append(f"Having conceded, {join(self.conceded)} cannot win.")
        return " ".join(parts)


class AbsentSeats(VariantState, tag="absent"):
    """The seats that have nothing left to command, in a battle that goes on."""

    seats: list[str] = []
    # Those of them that trail every side which still fights. The others may yet win on points.
    beaten: list[str] = []


def knocked_out(world: World) -> list[str]:
    return list(absent.beaten) if (absent := AbsentSeats.of(world)) else []


class StandardScenarioRules:
    def start(self, kit: Kit, world: World) -> Sequence[Step]:
        """Put the first units on the map, and give the first steps."""
        for side in kit.setup.sides:
            for ship in side.ships:
                facing = HEADINGS.index(ship.heading)
                unit = make_unit(kit, ship.design, ship.name, side.seat, ship.at(), facing, 0, ship.status)
                resolved = kit.of(unit)
                fastest = resolved.design.speed or (31 if "engines" in resolved.systems else 0)
                unit.speed = unit.paid_speed = min(fastest, ship.speed)
                if ship.damage:
                    start_damaged(kit, unit, ship.damage)
                if ship.experience:
                    crew = f"experience.{RANKS[ship.experience]}"
                    unit.borrowed["crew"] = (kit.values[f"{crew}.ecm"], kit.values[f"{crew}.eccm"])
                if kit.setup.encounter and ship.name in kit.setup.encounter.short_of_expendables:
                    loads = unit.secret.loads
                    loads[:] = [replace(load, ammo=load.ammo[: len(load.ammo) // 2], spare=()) for load in loads]
                    for gun, mount in zip(kit.of(unit).guns, unit.mounts, strict=True):
                        if rounds := gun.weapon.rounds_left(mount):
                            mount.marks["rounds"] = rounds - rounds // 2
                world.units[unit.id] = unit
        return [Turns()]

    def may_attack(self, unit: Unit, target: Unit) -> bool:
        return unit.seat != target.seat

    def may_leave(self, unit: Unit) -> bool:
        return True

    def may_accelerate_away(self, unit: Unit) -> bool:
        return True

    def step_off(self, table: Battle, unit: Unit, to: Hex) -> None:
        """A unit moves, or is dragged, to a hex that is off the map."""
        disengage(table, unit, "leaves the map")

    def removed(self, table: Battle, unit: Unit) -> None:
        """Called when any unit has left the map. `unit.fate` says how."""

    def end_turn(self, table: Battle) -> None:
        """Disengagement by acceleration and by separation."""
        kit, world = table.kit, table.world
        ships, leaving = with_role(kit, world, "ship"), []
        for unit in ships:
            ranges = [distance(unit.at, other.at) for other in ships if other.seat != unit.seat]
            ordered = unit.secret.plan.get("disengage") == "on"
            why = why_it_stays(kit, world, unit) if ordered else ""
            if ordered and not why:
                leaving.append((unit, "accelerates away"))
            elif unit.speed and min(ranges, default=0) > kit.values["disengagement.separation"]:
                leaving.append((unit, "has lost contact with every enemy"))
            elif ordered:
                emit_private(table, unit.seat, OrderLapsed(unit.id, f"to disengage, {why}"))
        for unit, how in leaving:
            disengage(table, unit, how)

    def judge(self, table: Battle) -> None:
        """Called after every round of damage and every impulse. Finishes the game if it is over."""
        if table.state.result:
            return
        if ending := table.kit.victory.ending(table.world):
            _finish(table, *ending)
        elif len(table.kit.seats) > 2:
            _note_absent_seats(table)

    def judge_turn(self, table: Battle) -> None:
        self.judge(table)
        if not table.state.result and (ending := table.kit.victory.turn_ending(table.world)):
            _finish(table, *ending)


def disengage(table: Battle, unit: Unit, how: str) -> None:
    kit, world, forfeit = table.kit, table.world, 0
    if kit.of(unit).role == "ship" and unit.seat == unit.owner:
        forfeit, unit.marks[LEFT] = kit.victory.forfeit(world, unit.seat), world.turn
    emit_public(table, Disengaged(unit.id, how, forfeit))
    remove(table, unit, "disengaged")


def warp_to_disengage(kit: Kit, unit: Unit) -> int:
    return int(min(-(-warp(kit.of(unit).boxes) // 2), kit.values["disengagement.warp_boxes"]))


def why_it_stays(kit: Kit, world: World, unit: Unit) -> str:
    """What keeps a ship from disengaging by acceleration at the end of this turn, if anything does."""
    needed = warp_to_disengage(kit, unit)
    if unit.speed < unit.secret.marks.get("disengaging", 99):
        return "it must fly the whole turn forward at its full speed"
    if warp(unit.boxes) < needed:
        return f"it needs {needed} warp {plural('box', needed)}, and has {warp(unit.boxes)}"
    return "it is held in a tractor beam" if any(link.held == unit.id for link in world.links) else ""


def current_scores(kit: Kit, world: World) -> dict[str, float]:
    """A battle that is over keeps the points that it ended with, whatever rule has been corrected since."""
    return dict(final.scores) if (final := FinalScores.of(world)) else kit.victory.scores(world)


def _finish(table: Battle, ending: str, why: str) -> None:
    victory, world = table.kit.victory, table.world
    scores, awards = victory.scores(world), dict[str, list[tuple[str, float]]]()
    for seat, what, amount in sorted(victory.awards(world), key=lambda award: -award[2]):
        awards.setdefault(seat, []).append((what, float(amount)))
    FinalScores(dict(scores)).put_in(world)
    AbsentSeats.take_from(world)
    winners = victory.winners(world, table.conceded)
    if victory.encounter:
        scores, awards, ending = {}, {}, "encounter"
        why += f", and the field left to {join(winners) or 'neither side'}"
    emit_public(table, Scored(scores, why, awards, [*table.conceded]))
    table.finish(winners, ending)


def _note_absent_seats(table: Battle) -> None:
    kit, world = table.kit, table.world
    present = {unit.seat for unit in with_role(kit, world, "ship", "craft")}
    seats = [seat for seat in kit.seats if seat not in present]
    before = AbsentSeats.take_from(world) or AbsentSeats()
    if not seats:
        return
    for seat in seats:
        if seat not in before.seats:
            emit_public(table, Withdrawn(seat))
    scores = kit.victory.scores(world)
    least = min(scores[seat] for seat in present)
    AbsentSeats(seats, [seat for seat in seats if scores[seat] < least]).put_in(world)
