"""The systems that arm a ship's weapons and charge its phasers."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexfleet.rulesets.sfb.model.energy_form import WEAPONS, FormLine, FormOption, switch
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.part_data import Arming, Offer, SheetNote
from hexfleet.rulesets.sfb.model.state import POINT, Act, Plan, Unit, World, energy, points
from hexfleet.rulesets.sfb.play.log import NarratedEvent, emit_private
from hexfleet.rulesets.sfb.play.units import reserve, spend_reserve


class ReserveUsed(NarratedEvent, tag="reserve-used"):
    rule = "reserve"
    log_as = "routine"
    unit: str
    amount: int
    purpose: str

    def words(self) -> str:
        return f"{self.unit} draws {points(self.amount)} from its batteries for {self.purpose}."


def draw_reserve(table: Battle, unit: Unit, amount: int, purpose: str, source: str = "") -> None:
    spend_reserve(unit, amount, source)
    emit_private(table, unit.seat, ReserveUsed(unit.id, amount, purpose))


def _source(boost: Arming) -> str:
    return "warp" if boost.warp else ""


class Armament(System):
    name = "weapons"

    def equip(self, kit: Kit, unit: Unit, status: int) -> None:
        resolved = kit.of(unit)
        unit.secret.loads = [gun.weapon.initial(resolved.design, gun.spec, status) for gun in resolved.guns]

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        for gun, mount, load in zip(kit.of(unit).guns, unit.mounts, unit.secret.loads, strict=True):
            if mount.lost is None and (armings := gun.weapon.armings(world, mount, load)):
                options = [FormOption(a.key, a.label, {"power": a.cost, "warp": a.warp}) for a in armings]
                keys = [arming.key for arming in armings]
                overloads = [key for key in keys if gun.weapon.is_overload(key)]
                # An overload that has been begun cannot go back to standard.
                usual = next(key for key in ("standard", load.mode, *overloads, *keys) if key in keys)
                wishes: Plan = {"*": usual, "attack": (overloads or [usual])[-1]}
                yield FormLine(
                    f"weapon-{gun.index}", gun.label, "Weapons", gun.weapon.rule, options, 0, {}, WEAPONS, wishes
                )

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        loads = unit.secret.loads
        for gun, mount in zip(table.kit.of(unit).guns, unit.mounts, strict=True):
            if (key := plan.get(f"weapon-{gun.index}")) is not None:
                armings = gun.weapon.armings(table.world, mount, loads[gun.index])
                loads[gun.index] = next(arming.load for arming in armings if arming.key == key)

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        for gun, mount, load in zip(kit.of(unit).guns, unit.mounts, unit.secret.loads, strict=True):
            yield from gun.weapon.offers(kit, world, unit, gun)
            if unit.secret.battery and mount.lost is None and not mount.shots:
                boosts = [b for b in gun.weapon.boosts(world, mount, load) if b.cost <= reserve(unit, _source(b))]
                if options := {b.key: f"{b.label} ({points(b.cost)})" for b in boosts}:
                    yield Offer(f"boost:{gun.index}", f"Reserve power to {gun.label}", "reserve", 5, options)

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        do, _, number = act.do.rpartition(":")
        gun, loads = table.kit.of(unit).guns[int(number)], unit.secret.loads
        if do != "boost":
            gun.weapon.perform(table, unit, gun, act)
            return
        boosts = gun.weapon.boosts(table.world, unit.mounts[gun.index], loads[gun.index])
        boost = next(boost for boost in boosts if boost.key == act.option)
        old, loads[gun.index] = loads[gun.index], boost.load
        draw_reserve(table, unit, boost.cost, gun.label, _source(boost))
        # A shot in the same orders named the mode of the old load.
        fire, modes = table.world.bridges[unit.seat].fire, gun.weapon.modes(boost.load)
        for place, shot in enumerate(fire):
            if (shot.unit, shot.mount) == (unit.id, gun.index) and modes and shot.mode == old.mode not in modes:
                fire[place] = replace(shot, mode=modes[0])

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        if unit.broken:
            yield "Out of action", ", ".join(unit.broken)

    def end_turn(self, table: Battle, unit: Unit) -> None:
        mounted = zip(table.kit.of(unit).guns, unit.mounts, unit.secret.loads, strict=True)
        unit.secret.loads = [gun.weapon.end_turn(mount, load) for gun, mount, load in mounted]


class Capacitor(System):
    name = "capacitor"

    def size(self, kit: Kit, unit: Unit) -> int:
        guns = zip(kit.of(unit).guns, unit.mounts, strict=True)
        return sum(gun.weapon.draw * gun.weapon.shots for gun, mount in guns if mount.lost is None)

    def equip(self, kit: Kit, unit: Unit, status: int) -> None:
        unit.secret.capacitor = self.size(kit, unit) if status >= 2 else 0
        if status == 0:
            unit.secret.marks["cold"] = 1

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        if "cold" in unit.secret.marks:
            line = switch(
                "warm", "Warm phasers", "Weapons", "status", {"power": energy(kit.values["energy.warm_phasers"])}
            )
            line.wishes, line.priority = {"*": "on"}, WEAPONS
            yield line
        elif size := self.size(kit, unit):
            room = size - unit.secret.capacitor
            options = [FormOption(str(n // POINT), f"Add {n // POINT}", {"power": n}) for n in range(0, room, POINT)]
            options.append(FormOption("full", f"Full, at {points(size)}", {"power": room}))
            yield FormLine(
                "capacitor", "Phaser capacitor", "Weapons", "phasers", options, 0, {}, WEAPONS, {"*": "full"}, True
            )

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        if plan.get("warm") == "on":
            del unit.secret.marks["cold"]
        elif (added := plan.get("capacitor")) == "full":
            unit.secret.capacitor = self.size(table.kit, unit)
        elif added:
            unit.secret.capacitor += int(added) * POINT

    def _top_ups(self, kit: Kit, unit: Unit) -> dict[str, int]:
        most = min(unit.secret.battery, self.size(kit, unit) - unit.secret.capacitor)
        return {points(n): n for n in (*range(POINT, most, POINT), most) if n > 0}

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        if "cold" not in unit.secret.marks and (amounts := self._top_ups(kit, unit)):
            yield Offer("capacitor", "Reserve power to phasers", "reserve", 5, {n: f"{n} energy" for n in amounts})

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        amount = self._top_ups(table.kit, unit)[act.option]
        unit.secret.capacitor += amount
        draw_reserve(table, unit, amount, "the phaser capacitor")

    def box_lost(self, table: Battle, unit: Unit, box: str) -> None:
        if box.isdecimal():
            unit.secret.capacitor = min(unit.secret.capacitor, self.size(table.kit, unit))

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        if own and (size := self.size(kit, unit)):
            yield "Capacitor", f"{points(unit.secret.capacitor)} of {points(size)}"
