"""The scenario's own rules: the set-up, leaving the map, and who has won. A variant swaps in a subclass."""

from collections.abc import Sequence

from hexfleet.core.contract import Step
from hexfleet.core.hexes import Hex, distance
from hexfleet.rulesets.sfb.kit import Battle, Kit
from hexfleet.rulesets.sfb.log import Told, note
from hexfleet.rulesets.sfb.sequence import Turns
from hexfleet.rulesets.sfb.state import HEADINGS, Tally, Unit, World
from hexfleet.rulesets.sfb.units import make_unit, remove, warp, with_role


class Disengaged(Told, tag="disengaged"):
    rule = "disengagement"
    says = "{unit} {how}, and is out of the battle."
    unit: str
    how: str


class Scored(Told, tag="scored"):
    rule = "victory"
    scores: dict[str, float]

    def words(self) -> str:
        return "Victory points: " + ", ".join(f"{seat} {score:g}" for seat, score in self.scores.items()) + "."


def _decapitated(kit: Kit, world: World) -> set[str]:
    """The sides that have lost a ship which the scenario makes vital."""
    vital = (unit for unit in (*world.units.values(), *world.gone) if unit.id in kit.vital)
    return {unit.owner for unit in vital if unit.fate == "destroyed" or unit.seat != unit.owner}


class Referee:
    def start(self, kit: Kit, world: World) -> Sequence[Step]:
        """Put the first units on the map, and give the first steps."""
        for side in kit.setup.sides:
            for ship in side.ships:
                facing = HEADINGS.index(ship.heading)
                unit = make_unit(kit, ship.design, ship.name, side.seat, ship.at(), facing, 0, ship.status)
                blueprint = kit.of(unit)
                fastest = blueprint.design.speed or (31 if "engines" in blueprint.systems else 0)
                unit.speed = unit.paid_speed = min(fastest, ship.speed)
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
        self.disengage(table, unit, "leaves the map")

    def disengage(self, table: Battle, unit: Unit, how: str) -> None:
        note(table, Disengaged(unit.id, how))
        remove(table, unit, "disengaged")

    def removed(self, table: Battle, unit: Unit) -> None:
        """Called when any unit has left the map. `unit.fate` says how."""

    def end_turn(self, table: Battle) -> None:
        """Disengagement by acceleration and by separation."""
        kit, world = table.kit, table.world
        ships, held = with_role(kit, world, "ship"), {link.held for link in world.links}
        leaving = []
        for unit in ships:
            needed = min(warp(kit.of(unit).boxes) / 2, kit.values["disengagement.warp_boxes"])
            ranges = [distance(unit.at, other.at) for other in ships if other.seat != unit.seat]
            running = unit.speed >= unit.secret.marks.get("disengaging", 99)
            if running and warp(unit.boxes) >= needed and unit.id not in held:
                leaving.append((unit, "accelerates away"))
            elif unit.speed and min(ranges, default=0) > kit.values["disengagement.separation"]:
                leaving.append((unit, "has lost contact with every enemy"))
        for unit, how in leaving:
            self.disengage(table, unit, how)

    def judge(self, table: Battle) -> None:
        """Called after every round of damage and every impulse. Finishes the game if it is over."""
        kit, world = table.kit, table.world
        if kit.vital and not table.state.result and _decapitated(kit, world):
            self.finish(table, "objective")
        if table.state.result or len({unit.seat for unit in world.units.values() if kit.of(unit).role == "ship"}) > 1:
            return
        prizes = any(unit.seat != unit.owner for unit in world.units.values())
        last = [unit.fate for unit in world.gone if kit.of(unit).role == "ship"][-1:]
        self.finish(table, "capture" if prizes else "destruction" if last == ["destroyed"] else "disengagement")

    def judge_turn(self, table: Battle) -> None:
        self.judge(table)
        goal = table.kit.values["game.winning_points"]
        if goal and not table.state.result and max(self.scores(table.kit, table.world).values()) >= goal:
            self.finish(table, "points")
        if not table.state.result and table.world.turn >= table.kit.values["game.turn_limit"]:
            self.finish(table, "turn-limit")

    def scores(self, kit: Kit, world: World) -> dict[str, float]:
        """Each seat scores for every enemy unit, by the worst that has befallen it."""
        scores = {side.seat: 100 * side.head_start for side in kit.setup.sides}
        for unit in (*world.units.values(), *world.gone):
            worth = kit.worth.get(unit.id, kit.of(unit).design.bpv)
            befell = ["damaged"] * bool(unit.damage) + ["crippled"] * unit.crippled + [unit.fate]
            percent = max(kit.values.get(f"victory.{fate}", 0) for fate in befell)
            for seat in scores:
                if seat != unit.owner:
                    prize = seat == unit.seat and unit.fate != "destroyed"
                    scores[seat] += worth * (kit.values["victory.captured"] if prize else percent)
        return {seat: score / 100 for seat, score in scores.items()}

    def finish(self, table: Battle, ending: str) -> None:
        scores = self.scores(table.kit, table.world)
        table.world.annexes["tally"] = Tally(dict(scores))
        note(table, Scored(scores))
        beaten = _decapitated(table.kit, table.world)
        standing = {seat: score for seat, score in scores.items() if seat not in beaten} or scores
        best = [seat for seat, score in standing.items() if score == max(standing.values())]
        table.finish(best if len(best) < len(scores) else [], ending)
