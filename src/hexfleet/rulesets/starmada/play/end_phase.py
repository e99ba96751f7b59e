"""The End phase: launches, sensor locks, sunbursts and boarding, and then the hyperdrives."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from hexfleet.authoring import Decision, IllegalActionError, OrderWarning, Pick, hexes, read_label
from hexfleet.rulesets.starmada.model import events
from hexfleet.rulesets.starmada.model.actions import Task, Tasks
from hexfleet.rulesets.starmada.model.kit import Kit
from hexfleet.rulesets.starmada.model.world import Battle, Scene, Starship, in_play, launch, use_up
from hexfleet.rulesets.starmada.play.afflictions import burn
from hexfleet.rulesets.starmada.play.boarding import board
from hexfleet.rulesets.starmada.play.damage import Damage
from hexfleet.rulesets.starmada.play.order_odds import lock_dice
from hexfleet.rulesets.starmada.play.order_warnings.orders import task_warnings
from hexfleet.rulesets.starmada.play.secret_step import SecretStep, one_each
from hexfleet.rulesets.starmada.play.victory import take_out
from hexfleet.rulesets.starmada.ships.design.sums import round_up
from hexfleet.rulesets.starmada.ships.gunnery.rolls import Roll

_GIVES_TASKS = frozenset({"primitive_sensors", "sunbursts", "marines", "drones"})


class TaskOptions(Struct, frozen=True, kw_only=True):
    """What one ship can do."""

    ship: str
    # The flights that it has aboard, by kind, and how many of them can launch in one turn.
    flights: dict[str, int]
    launches: int
    locks: list[str]
    sunbursts: list[str]
    boardable: list[str]
    squads: int


def task_options(kit: Kit, scene: Scene, ship: Starship) -> TaskOptions | None:
    working, rules = ship.working, kit.rules
    if ship.cloaked or (_GIVES_TASKS.isdisjoint(working) and not any(ship.aboard.values())):
        return None
    flights = ship.aboard | {"drone": round_up(working.get("drones", 0) / kit.craft["drone"].size)}

    def seen_within(reach: int) -> list[str]:
        return [
            foe.id
            for foe in in_play(scene, kit.terms.enemy(ship.seat))
            if not foe.cloaked
            and hexes.distance(ship.at, foe.at) <= reach
            and hexes.in_sight(ship.at, foe.at, kit.terrain.solid)
        ]

    around = hexes.within(ship.at, rules["sunburst.range"]) if "sunbursts" in working else iter(())
    found = TaskOptions(
        ship=ship.id,
        flights={kind: count for kind, count in flights.items() if count},
        launches=rules["flights.launches"] + working.get("launch_bay", 0),
        locks=seen_within(6 * lock_dice(kit, ship)) if "primitive_sensors" in working else [],
        sunbursts=[hexes.label(at) for at in around if kit.terrain.is_open(at)],
        boardable=seen_within(rules["boarding.range"]) if "marines" in working else [],
        squads=working.get("marines", 0),
    )
    return found if found.flights or found.locks or found.sunbursts or found.boardable else None


class TasksDecision(Decision, tag="tasks"):
    ships: list[TaskOptions]

    def build(self, pick: Pick) -> Tasks:
        def one_of(question: str, options: list[str]) -> str:
            chosen = pick(question, ["none", *options])
            return "" if chosen == "none" else chosen

        tasks = []
        for can in self.ships:
            left, kinds = Counter(can.flights), list[str]()
            while len(kinds) < can.launches and (kind := one_of(f"Flight that {can.ship} launches", list(+left))):
                left[kind] -= 1
                kinds.append(kind)
            lock = one_of(f"Sensor lock of {can.ship}", can.locks)
            sunburst = one_of(f"Sunburst of {can.ship}", can.sunbursts)
            target = one_of(f"Ship that {can.ship} boards", can.boardable)
            squads = pick("Squads to send", range(1, can.squads + 1)) if target else 0
            tasks.append(Task(can.ship, tuple(kinds), lock, sunburst, target, squads))
        return Tasks(tuple(tasks))


class TasksStep(SecretStep[Tasks], tag="tasks"):
    accepts = (Tasks,)
    rule = "end-phase"

    def has_choice(self, table: Battle, seat: str) -> bool:
        """In the last turn only a boarding can still do anything."""
        last = table.state.turn >= table.kit.terms.turns
        return any(can.boardable or not last for can in self.decision(table, seat).ships)

    def decision(self, table: Battle, seat: str) -> TasksDecision:
        return TasksDecision(
            [can for ship in in_play(table.world, seat) if (can := task_options(table.kit, table.world, ship))]
        )

    def check(self, table: Battle, seat: str, action: Tasks) -> None:
        rules = table.kit.rules
        for ship, task in one_each(table.kit, table.world, seat, action.tasks, self.rule):
            name, can = table.kit.name(ship.id), task_options(table.kit, table.world, ship)
            if can is None:
                if task != Task(ship.id):
                    raise IllegalActionError(
                        f"{name} {'is cloaked' if ship.cloaked else 'has nothing to do'} in this End phase.", self.rule
                    )
            elif Counter(task.launch) - Counter(can.flights):
                raise IllegalActionError(f"{name} does not have those flights aboard.", "launching")
            elif len(task.launch) > can.launches:
                raise IllegalActionError(
                    f"{name} can launch {can.launches} in a turn, not {len(task.launch)}.", "launching"
                )
            elif task.lock and task.lock not in can.locks:
                raise IllegalActionError(
                    f"{name} needs Primitive Sensors, and an enemy ship in sight and in reach, to try for a lock.",
                    "sensor-lock",
                )
            elif task.sunburst and task.sunburst not in can.sunbursts:
                raise IllegalActionError(
                    f"{name} needs a Sunburst, and an open hex within {rules['sunburst.range']}.", "sunbursts"
                )
            elif task.board and task.board not in can.boardable:
                raise IllegalActionError(
                    f"{name} needs Marines, and an enemy ship in sight at a range of up to {rules['boarding.range']}.",
                    "boarding",
                )
            elif task.squads not in (range(1, can.squads + 1) if task.board else [0]):
                raise IllegalActionError(
                    f"{name} can send from 1 to {can.squads} squads, to a ship that it names.", "boarding"
                )

    def warnings(self, table: Battle, seat: str, action: Tasks) -> Iterable[OrderWarning]:
        return task_warnings(table, action.tasks, {can.ship: can.locks for can in self.decision(table, seat).ships})

    def resolve(self, table: Battle) -> None:
        kit, world, damage = table.kit, table.world, Damage(table)
        for ship in world.ships.values():
            ship.lock = ""
        for task in (task for answer in self.answers(table) for task in answer.tasks):
            ship = world.ships[task.ship]
            if task.board:
                board(
                    table,
                    damage,
                    ship.id,
                    world.ships[task.board],
                    use_up(ship, "marines", task.squads),
                    by_shuttle=False,
                )
            for kind in task.launch:
                flight = launch(kit, world, ship, kind)
                table.emit(events.Launched(flight.id, flight.size, flight.marines))
            if task.lock:
                roll = Roll("Sensor lock", tuple(table.roll() for _ in range(lock_dice(kit, ship))))
                distance = hexes.distance(ship.at, world.ships[task.lock].at)
                ship.lock = task.lock if sum(roll.faces) >= distance else ""
                table.emit(events.LockTried(ship.id, task.lock, distance, roll, bool(ship.lock)))
            if at := read_label(task.sunburst):
                use_up(ship, "sunbursts", 1)
                world.sunbursts += (at,)
                table.emit(events.SunburstLit(ship.id, at))
        burn(table, damage)
        damage.take()


def charge_hyperdrives(table: Battle) -> None:
    for ship in table.world.ships.values():
        if ship.hyperspace is not None:
            roll = Roll("Hyperspace", (table.roll(),))
            ship.hyperspace += roll.faces[0]
            table.emit(events.Charged(ship.id, roll, ship.hyperspace))
            if ship.hyperspace >= table.kit.rules["hyperspace.total"]:
                take_out(table, ship, "escaped")
