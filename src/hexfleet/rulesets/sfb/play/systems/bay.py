"""The shuttle bay: launching and landing, suicide shuttles and wild weasels."""

from collections import Counter
from collections.abc import Iterable

from hexfleet.authoring import Box, distance, unknown
from hexfleet.rulesets.sfb.model.energy_form import FormLine, FormOption
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import Arming, DesignFault, Offer, SheetNote
from hexfleet.rulesets.sfb.model.state import HEADINGS, NEVER, POINT, WRECKED, Act, Load, Plan, Unit, World
from hexfleet.rulesets.sfb.play.geometry import heading_toward
from hexfleet.rulesets.sfb.play.kinds.seekers import weasel_of
from hexfleet.rulesets.sfb.play.log import LaunchEvent, NarratedEvent, announce, emit_public
from hexfleet.rulesets.sfb.play.movement.rates import manoeuvre_rate
from hexfleet.rulesets.sfb.play.systems.guidance import can_guide, free_channels
from hexfleet.rulesets.sfb.play.systems.sensors import fire_control_on, switch_fire_control
from hexfleet.rulesets.sfb.play.systems.tractors import break_links
from hexfleet.rulesets.sfb.play.units import launch, remove, restrict, restricted, targets_for, void_cloak
from hexfleet.rulesets.sfb.ships.design import Design

DIRECTIONS = {heading: f"Heading {heading}" for heading in HEADINGS}


class CraftLaunched(LaunchEvent, tag="craft-launched"):
    rule = "shuttles"
    says = "{unit} launches {launched}."


class CraftLanded(NarratedEvent, tag="craft-landed"):
    rule = "shuttles"
    log_as = "routine"
    says = "{craft} lands aboard {unit}."
    unit: str
    craft: str


class WeaselLaunched(NarratedEvent, tag="weasel-launched"):
    rule = "weasels"
    says = "{unit} launches {launched} as a wild weasel."
    unit: str
    launched: str


class WeaselEnded(NarratedEvent, tag="weasel-ended"):
    rule = "weasels"
    says = "The weasel no longer covers {unit}: {why}."
    unit: str
    why: str


def _armings(kit: Kit, load: Load) -> list[Arming]:
    values = kit.values
    weasel_turns, suicide_turns, most = (
        values[f"shuttle.{n}"] for n in ("weasel_turns", "suicide_turns", "suicide_most")
    )
    hold, factor = values["shuttle.suicide_hold"] * POINT, values["shuttle.suicide_factor"]
    prepared = load.mode == "prepared"
    turns = weasel_turns if prepared else min(weasel_turns, load.turns * (load.mode == "weasel") + 1)
    weasel = Load("weasel", turns, ready=turns == weasel_turns)
    label = "Wild weasel, " + ("ready" if weasel.ready else f"turn {turns}")
    armings = [
        Arming("off", "Ordinary", 0, Load() if load.mode else load),
        Arming("weasel", label, values["shuttle.weasel_cost"] * POINT, weasel),
    ]
    if prepared:
        load = Load("suicide", suicide_turns, most * suicide_turns * POINT, True)
    elif load.mode != "suicide":
        load = Load()
    if load.ready:
        return [*armings, Arming(f"suicide-{most}", f"Suicide, warhead {factor * load.energy // POINT}", hold, load)]
    for n in range(1, most + 1):
        after = Load("suicide", load.turns + 1, load.energy + n * POINT, load.turns + 1 >= suicide_turns)
        label = f"Suicide, turn {after.turns}, warhead {factor * after.energy // POINT}"
        armings.append(Arming(f"suicide-{n}", label, n * POINT, after))
    return armings


class Bay(System):
    """A design with more than one bay says so with `bay = N` under [systems]."""

    name = "bay"
    figure = "Shuttle bays"

    def faults(self, kit: Kit, design: Design) -> Iterable[DesignFault]:
        craft = [name for name, other in kit.designs.items() if kit.kinds[other.kind].role == "craft"]
        for name in design.craft:
            if name not in craft:
                yield unknown("shuttle or fighter", name, craft), name
        if sum(design.craft.values()) > design.boxes.get("shuttle", 0):
            yield (
                f"It carries {sum(design.craft.values())} craft in {design.boxes.get('shuttle', 0)} shuttle boxes.",
                "craft",
            )

    def equip(self, kit: Kit, unit: Unit, status: int) -> None:
        unit.craft = [name for name, count in self._carried(kit, unit).items() for _ in range(count)]
        special = [n for n, name in enumerate(unit.craft) if kit.designs[name].kind == "shuttle"][: max(0, status - 1)]
        unit.secret.bay = [Load("prepared") if n in special else Load() for n in range(len(unit.craft))]

    def _carried(self, kit: Kit, unit: Unit) -> dict[str, int]:
        design = kit.of(unit).design
        return design.craft or {"Shuttle": design.boxes.get("shuttle", 0)}

    def losses(self, kit: Kit, world: World, unit: Unit) -> Iterable[tuple[Box, int]]:
        """Crewed craft that are still flying, or have got away, come back to such boxes as are left."""
        flying = [each for each in (*world.units.values(), *world.gone) if each.fate in ("", "disengaged")]
        own = [each for each in flying if each.parent == unit.id and each.seat == unit.seat and not each.secret.payload]
        carried = self._carried(kit, unit)
        left = [*unit.craft, *(each.design for each in own if each.design in carried)]
        left.sort(key=lambda name: -kit.designs[name].bpv)
        housed = left[: max(len(unit.craft), unit.boxes.get("shuttle", 0))]
        return [(Box(f"{name} craft", count), count - housed.count(name)) for name, count in carried.items()]

    def start_without(self, kit: Kit, unit: Unit, lost: Counter[str]) -> None:
        for name in self._carried(kit, unit):
            places = [place for place, aboard in enumerate(unit.craft) if aboard == name]
            for place in places[::-1][: lost[f"{name} craft"]]:
                del unit.craft[place], unit.secret.bay[place]

    def _shuttles(self, kit: Kit, unit: Unit) -> list[tuple[int, int]]:
        """The number and the place of each, except one that a variant has loaded with ammunition."""
        places = [n for n, name in enumerate(unit.craft) if kit.designs[name].kind == "shuttle"]
        return [(number, n) for number, n in enumerate(places, 1) if not unit.secret.bay[n].room]

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        for number, n in self._shuttles(kit, unit):
            load = unit.secret.bay[n]
            options = [FormOption(a.key, a.label, {"power": a.cost}) for a in _armings(kit, load)]
            usual = {"weasel": "weasel", "suicide": options[-1].value}.get(load.mode, "off")
            label = f"{unit.craft[n]} #{number}"
            yield FormLine(f"shuttle-{number}", label, "Shuttles", "weasels", options, wishes={"*": usual}, once=True)

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        bay = unit.secret.bay
        for number, n in self._shuttles(table.kit, unit):
            bay[n] = next(
                arming.load for arming in _armings(table.kit, bay[n]) if arming.key == plan[f"shuttle-{number}"]
            )

    def free_bays(self, kit: Kit, world: World, unit: Unit) -> list[Key]:
        bays = (Key(f"bay-{n}") for n in range(kit.of(unit).design.figure("bay") or 1))
        return [key for key in bays if world.clock >= unit.marks.get(key, NEVER) + kit.values["shuttle.bay_gap"]]

    def _aboard(self, kit: Kit, world: World, unit: Unit, mode: str, design: str = "") -> int | None:
        """The place of a craft that is ready to go as `mode`."""
        for n, (name, load) in enumerate(zip(unit.craft, unit.secret.bay, strict=True)):
            if mode and load.mode == mode and load.ready:
                return n
            if not mode and name == design and not load.mode and world.clock >= load.turns:
                return n
        return None

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        bays = len(self.free_bays(kit, world, unit))
        if not bays or restricted(unit, "shuttles", world.clock):
            return
        for name in dict.fromkeys(unit.craft):
            if self._aboard(kit, world, unit, "", name) is not None:
                times = min(bays, unit.craft.count(name))
                yield Offer(f"launch {name}", f"Launch a {name}", "shuttles", 71, DIRECTIONS, times=times)
        slow = manoeuvre_rate(kit, world, unit) <= kit.values["shuttle.weasel_speed"]
        allowed = slow and "weasel" not in unit.borrowed and not restricted(unit, "weasel", world.clock)
        if allowed and self._aboard(kit, world, unit, "weasel") is not None:
            yield Offer("weasel", "Launch a wild weasel (fire control goes off)", "weasels", 71, DIRECTIONS)
        if self._aboard(kit, world, unit, "suicide") is not None and free_channels(kit, world, unit) > 0:
            others = targets_for(kit, world, unit, "drone")
            if targets := [other.id for other in others if can_guide(kit, world, unit, other)]:
                yield Offer("suicide", "Launch a suicide shuttle", "weasels", 71, targets=targets)
        if len(unit.craft) < unit.boxes.get("shuttle", 0) and (near := self._landing(kit, world, unit)):
            yield Offer("land", "Land a craft", "shuttles", 70, targets=near, times=min(bays, len(near)))

    def _landing(self, kit: Kit, world: World, unit: Unit) -> list[str]:
        towed = [link.held for link in world.links if link.holder == unit.id]
        return [
            other.id
            for other in world.units.values()
            if other.seat == unit.seat
            and kit.of(other).role == "craft"
            and kit.of(other).kind.subject_to("landing")
            and not other.secret.payload
            and (other.id in towed or (other.at == unit.at and other.speed >= unit.speed))
        ]

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        kit, world = table.kit, table.world
        unit.marks[self.free_bays(kit, world, unit)[0]] = world.clock
        if act.do != "weasel":
            void_cloak(unit)
        if act.do == "land":
            craft = world.units[act.target]
            unit.craft.append(craft.design)
            # Until it is serviced, `turns` holds the clock at which it will be.
            unit.secret.bay.append(Load(turns=world.clock + kit.values["shuttle.servicing"]))
            emit_public(table, CraftLanded(unit.id, craft.id))
            remove(table, craft, "landed")
            return
        mode, _, design = act.do.partition(" ")
        place = self._aboard(kit, world, unit, "" if design else mode, design)
        assert place is not None
        facing = heading_toward(unit, world.units[act.target]) if act.target else HEADINGS.index(act.option)
        craft, load = send_off(table, unit, place, facing)
        if mode == "weasel":
            craft.marks["weasel"] = 1
            unit.borrowed["weasel"] = (kit.values["shuttle.weasel_ecm"], 0)
            announce(table, unit.seat, WeaselLaunched(unit.id, craft.id))
            switch_fire_control(table, unit, False)
            break_links(table, "it has launched a weasel", unit, held_too=False)
            return
        if mode == "suicide":
            craft.secret.target = act.target
            craft.secret.marks["warhead"] = kit.values["shuttle.suicide_factor"] * load.energy // POINT
        announce(table, unit.seat, CraftLaunched(unit.id, craft.id))

    def box_lost(self, table: Battle, unit: Unit, box: str) -> None:
        if box == "shuttle" and len(unit.craft) > unit.boxes[box]:
            # The plainest craft goes: an unarmed shuttle before an armed one, and that before a fighter.
            designs, bay = table.kit.designs, unit.secret.bay
            place = min(range(len(bay)), key=lambda n: (designs[unit.craft[n]].bpv, bool(bay[n].mode), -n))
            if designs[unit.craft[place]].bpv:
                key = Key(WRECKED + unit.craft[place])
                unit.marks[key] = unit.marks.get(key, 0) + 1
            del unit.craft[place], bay[place]

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        modes = [load.mode + " (arming)" * (not load.ready) if load.mode else "" for load in unit.secret.bay]
        modes = [mode.replace("prepared (arming)", "prepared") for mode in modes] or [""] * len(unit.craft)
        names = [mode or name for name, mode in zip(unit.craft, modes, strict=True)]
        if names:
            yield "In the bay", ", ".join(f"{name} ×{names.count(name)}" for name in dict.fromkeys(names))


def send_off(table: Battle, unit: Unit, place: int, facing: int) -> tuple[Unit, Load]:
    """Put the craft in a place of the bay on the map, and give it with what it was loaded with."""
    kit, why, now = table.kit, "has only just launched", table.world.clock
    design, load = unit.craft.pop(place), unit.secret.bay.pop(place)
    craft = launch(table, unit, design, facing, kit.designs[design].speed)
    restrict(craft, "fire_delay", ("fire",), why, "shuttles", now + kit.values["shuttle.fire_delay"])
    restrict(craft, "seeker_delay", ("seekers",), why, "shuttles", now + kit.values["shuttle.seeker_delay"])
    craft.secret.payload = load.mode
    return craft, load


def check_weasels(table: Battle) -> None:
    kit, world = table.kit, table.world
    for unit in world.units.values():
        if "weasel" not in unit.borrowed:
            continue
        weasel = weasel_of(world, unit)
        if weasel is None:
            why = "it is gone"
        elif manoeuvre_rate(kit, world, unit) > kit.values["shuttle.weasel_speed"]:
            why = "the ship is too fast, or has manoeuvred too hard"
        elif fire_control_on(unit) or unit.marks.get("attacked", NEVER) >= weasel.marks["launched"]:
            why = "the ship has given itself away"
        elif distance(unit.at, weasel.at) > kit.values["seekers.guidance_range"]:
            why = "it is too far off"
        else:
            continue
        del unit.borrowed["weasel"]
        if weasel:
            del weasel.marks["weasel"]
        announce(table, "", WeaselEnded(unit.id, why))
