"""A mothership's care of its PODs: arming, launching and commanding them."""

from collections import Counter
from collections.abc import Iterable

from hexfleet.authoring import Box, InputError, join, plural
from hexfleet.rulesets.sfb.model.energy_form import WEAPONS, FormLine, FormOption
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.marks import Key, with_prefix
from hexfleet.rulesets.sfb.model.part_data import DesignFault, Offer, SheetNote
from hexfleet.rulesets.sfb.model.state import NEVER, POINT, Act, Mount, Plan, Unit, World
from hexfleet.rulesets.sfb.play.log import SalvoEvent, announce, emit_public
from hexfleet.rulesets.sfb.play.systems.guidance import Guidance, free_channels
from hexfleet.rulesets.sfb.play.units import launch, restrict, restricted, with_role
from hexfleet.rulesets.sfb.ships.design import Design
from hexfleet.rulesets.sfb.variants.siege import cradles, pods
from hexfleet.rulesets.sfb.variants.siege.cradles import aboard, charge
from hexfleet.rulesets.sfb.variants.siege.pods import group_name, groups_of

# Among a mothership's secret marks while it launches unasked. The rest of the key is the PODs' target.
LAUNCHING = "launching at "


class PodsLaunched(SalvoEvent, tag="pods-launched"):
    rule = "pods"
    pods: list[str]
    facings: list[int]
    speed: int

    def words(self) -> str:
        return f"{self.unit} launches {join(self.pods)}, at speed {self.speed}."

    def launches(self) -> Iterable[tuple[str, str]]:
        return [(pod, self.unit) for pod in self.pods]


def _mounts(kit: Kit, unit: Unit) -> list[Mount]:
    return [unit.mounts[gun.index] for gun in cradles.cradles(kit, unit)]


def attached(kit: Kit, unit: Unit) -> int:
    return sum(len(aboard(mount)) for mount in _mounts(kit, unit))


def _open_sides(kit: Kit, world: World, unit: Unit) -> list[int]:
    due = world.clock - kit.values["pods.launch_gap"]
    return [
        n
        for n, mount in enumerate(_mounts(kit, unit))
        if aboard(mount) and mount.marks.get(cradles.LAST_LAUNCH, NEVER) <= due
    ]


def _places(kit: Kit, world: World, unit: Unit) -> int:
    """How many more PODs it can control."""
    size, groups = kit.values["pods.group"], groups_of(world, unit)
    in_groups = sum(size - len(members) for members in groups.values())
    flying = sum(other.design == pods.DESIGN for other in world.units.values())
    return int(min(in_groups + size * max(0, free_channels(kit, world, unit)), kit.values["pods.most"] - flying))


def _group_to_join(kit: Kit, world: World, unit: Unit) -> int:
    """A group that is still forming, or else a new one, or else a gap in an old one."""
    gaps = [n for n, members in groups_of(world, unit).items() if len(members) < kit.values["pods.group"]]
    forming = [n for n in gaps if world.serials[f"POD {group_name(n)}"] < kit.values["pods.group"]]
    if forming or free_channels(kit, world, unit) <= 0:
        return (forming or gaps)[0]
    world.serials["POD group"] = world.serials.get("POD group", 0) + 1
    return world.serials["POD group"]


def launch_pods(table: Battle, unit: Unit, sides: list[int], target: str) -> None:
    kit, world = table.kit, table.world
    mounts, launched = _mounts(kit, unit), []
    streaming = any(
        mount.marks.get(cradles.LAST_LAUNCH, NEVER) >= world.clock - kit.values["pods.launch_gap"] for mount in mounts
    )
    for side in sides[: _places(kit, world, unit)]:
        mount, group = mounts[side], _group_to_join(kit, world, unit)
        shots, fired = cradles.detach(mount, max(aboard(mount), key=lambda n: charge(mounts[side], n)))
        mount.marks[cradles.LAST_LAUNCH] = world.clock
        pod = launch(table, unit, pods.DESIGN, (unit.facing + side) % 6, unit.speed, f"POD {group_name(group)}")
        pod.marks[pods.GROUP] = group
        pod.mounts[0] = Mount(None, fired, int(cradles.fired_this_turn(world, fired)), {pods.SHOTS: shots})
        restrict(
            pod,
            Key("launch"),
            ("fire", "het"),
            "has only just launched",
            "pods",
            world.clock + kit.values["pods.delay"],
        )
        pods.give_order(pod, "attack", target)
        launched.append(pod)
    if launched:
        event = PodsLaunched(unit.id, [pod.id for pod in launched], [pod.facing for pod in launched], unit.speed)
        # The enemy is stopped for the first launch of a run, and not for each that follows.
        emit_public(table, event) if streaming else announce(table, unit.seat, event)


def _stop_launching(unit: Unit) -> None:
    unit.secret.marks = {key: n for key, n in unit.secret.marks.items() if not key.startswith(LAUNCHING)}


def _launch_target(unit: Unit) -> str:
    return next(iter(with_prefix(unit.secret.marks, LAUNCHING)), "")


def keep_launching(table: Battle) -> None:
    kit, world = table.kit, table.world
    for unit in with_role(kit, world, "ship"):
        if target := _launch_target(unit):
            if not restricted(unit, "shuttles", world.clock):
                launch_pods(table, unit, _open_sides(kit, world, unit), target)
            if not attached(kit, unit) or _places(kit, world, unit) <= 0:
                _stop_launching(unit)


def _speed_after(kit: Kit, pod: Unit, change: int) -> int:
    return min(max(0, pod.paid_speed + change), max(pod.paid_speed, int(kit.values["pods.top_speed"])))


def _speeds_after(kit: Kit, group: list[Unit], change: int) -> list[int]:
    """PODs that were launched at different speeds keep their differences, until they meet a limit."""
    return sorted({_speed_after(kit, pod, change) for pod in group})


class Mothership(System):
    name = "pods"
    figure, numbers = "PODs: a side, or each of six", 6

    def faults(self, kit: Kit, design: Design) -> Iterable[DesignFault]:
        counts = cradles.carried(design)
        if not design.kind.startswith("andromedan"):
            yield "Only an Andromedan carries PODs.", "pods"
        elif len(counts) != 6 or not all(counts):
            yield "PODs are carried with one or more facing each of the six sides.", "pods"
        elif sum(counts) > kit.values["pods.most"]:
            yield f"At most {kit.values['pods.most']} PODs operate in one battle, and it has {sum(counts)}.", "pods"

    def equip(self, kit: Kit, unit: Unit, status: int) -> None:
        shots = kit.values["pods.charge_shots"] * (status >= 2)
        for mount, count in zip(_mounts(kit, unit), cradles.carried(kit.of(unit).design), strict=True):
            mount.marks = {cradles.HELD: count}
            mount.marks.update({Key(f"shots-{pod}"): shots for pod in range(count)})

    def losses(self, kit: Kit, world: World, unit: Unit) -> Iterable[tuple[Box, int]]:
        """The PODs that it still controls come back, to the first sides that have room."""
        flying = sum(map(len, groups_of(world, unit).values()))
        sides = zip(cradles.carried(kit.of(unit).design), _mounts(kit, unit), strict=True)
        for side, (whole, mount) in enumerate(sides, 1):
            back = min(flying, whole - len(aboard(mount)))
            flying -= back
            yield Box(f"PODs on side {side}", whole), whole - len(aboard(mount)) - back

    def start_without(self, kit: Kit, unit: Unit, lost: Counter[str]) -> None:
        for side, mount in enumerate(_mounts(kit, unit), 1):
            for _ in range(lost[f"PODs on side {side}"]):
                cradles.lose_pod(mount)

    def _drained(self, kit: Kit, unit: Unit) -> list[tuple[Mount, int]]:
        """The attached PODs that could take a charge, the emptiest first."""
        each = [(mount, pod) for mount in _mounts(kit, unit) for pod in aboard(mount)]
        drained = [pair for pair in each if charge(*pair) < kit.values["pods.charge_shots"]]
        return sorted(drained, key=lambda pair: (charge(*pair), pair[1]))

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        if drained := self._drained(kit, unit):
            each, empty = {"power": kit.values["pods.charge_cost"] * POINT}, sum(not charge(*pod) for pod in drained)
            label = "Attached PODs to arm"
            yield FormLine(
                "arm-pods", label, "Weapons", "pods", [], len(drained), each, WEAPONS + 1, {"*": empty}, True
            )
        most = kit.values["pods.acceleration"]
        for number, members in groups_of(world, unit).items():
            options = []
            for n in range(-most, most + 1):
                after = _speeds_after(kit, members, n)
                # A change is offered if some POD can make the whole of it.
                if any(_speed_after(kit, pod, n) == pod.paid_speed + n for pod in members):
                    speeds = f"{plural('Speed', len(after))} {join(map(str, after))}"
                    options.append(FormOption(f"{n:+}", speeds + f" ({n:+})" * bool(n)))
            label = f"POD group {group_name(number)}"
            yield FormLine(f"group-{number}", label, "Movement", "pods", options, wishes={"*": "+0"}, once=True)

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        kit = table.kit
        for mount, pod in self._drained(kit, unit)[: int(plan.get("arm-pods", 0))]:
            mount.marks[Key(f"shots-{pod}")] = kit.values["pods.charge_shots"]
        for number, members in groups_of(table.world, unit).items():
            for member in members:
                member.speed = member.paid_speed = _speed_after(kit, member, int(plan[f"group-{number}"]))

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        others = with_role(kit, world, "ship", "craft")
        targets = [
            o.id for o in others if kit.of(o).role == "ship" or (o.seat != unit.seat and o.design != pods.DESIGN)
        ]
        sides = [] if restricted(unit, "shuttles", world.clock) else _open_sides(kit, world, unit)
        if _launch_target(unit):
            yield Offer("pods-stop", "Stop launching PODs", "pods", 72)
        elif sides and _places(kit, world, unit) > 0:
            options = {"stream": "All, ring after ring", "ring": "One from each side"}
            options |= {f"side-{side + 1}": f"One from side #{side + 1}" for side in sides}
            yield Offer("pods-launch", "Launch PODs", "pods", 72, options, targets, times=len(sides))
        orders = {name: order[0] for name, order in pods.ORDERS.items()}
        for number in groups_of(world, unit):
            name = f"POD group {group_name(number)}"
            yield Offer(f"pods-order {number}", f"Order {name}", "pods-groups", 73, orders, targets)
            # Before launches, so that no new POD joins a group that is about to explode.
            yield Offer(f"pods-destroy {number}", f"Destroy {name}", "pods-destruction", 71)

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        kit, world = table.kit, table.world
        do, _, number = act.do.partition(" ")
        if do == "pods-stop":
            _stop_launching(unit)
        elif do == "pods-destroy":
            pods.scuttle(table, groups_of(world, unit)[int(number)], f"{unit.id} has ordered it", unit.seat)
        elif do == "pods-order":
            for pod in groups_of(world, unit)[int(number)]:
                pods.give_order(pod, act.option, act.target)
        elif act.option == "stream":
            unit.secret.marks[Key(LAUNCHING + act.target)] = 1
        else:
            sides = _open_sides(kit, world, unit) if act.option == "ring" else [int(act.option[-1]) - 1]
            launch_pods(table, unit, sides, act.target)

    def box_lost(self, table: Battle, unit: Unit, box: str) -> None:
        kit, world = table.kit, table.world
        if box.isdecimal() and isinstance(kit.of(unit).guns[int(box)].weapon, cradles.Cradle):
            # What is destroyed is one POD, and not the place that holds them.
            mount = unit.mounts[int(box)]
            mount.lost = None
            if aboard(mount):
                cradles.lose_pod(mount)
        elif box == "sensor" and isinstance(guidance := kit.of(unit).systems["guidance"], Guidance):
            # The groups that it has no channel left for lose their parent, and `check_leashes` destroys them.
            for members in list(groups_of(world, unit).values())[guidance.channels(kit, unit) :]:
                for pod in members:
                    pod.parent = ""

    def tallies(self, kit: Kit, unit: Unit) -> dict[str, int]:
        sides = zip(cradles.carried(kit.of(unit).design), _mounts(kit, unit), strict=True)
        return {f"side-{n}-POD": whole - len(aboard(mount)) for n, (whole, mount) in enumerate(sides, 1)}

    def set_tally(self, kit: Kit, unit: Unit, key: str, count: int) -> None:
        side = list(self.tallies(kit, unit)).index(key)
        mount = _mounts(kit, unit)[side]
        if not 0 <= count <= len(aboard(mount)):
            raise InputError(
                f"{unit.design} has {len(aboard(mount))} PODs on side {side + 1}, and cannot lose {count}."
            )
        for _ in range(count):
            cradles.lose_pod(mount)

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        flying = sum(map(len, groups_of(world, unit).values()))
        yield "PODs", f"{attached(kit, unit)} attached, {flying} flying"
