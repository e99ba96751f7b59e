"""The Federation's new weapons, and where each may be mounted."""

import re
from collections.abc import Iterable, Sequence

from hexfleet.authoring import Rules, fold
from hexfleet.rulesets.sfb.model.kit import Battle, Gun, Kit
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import DesignFault, Offer
from hexfleet.rulesets.sfb.model.state import IMPULSES, Act, Unit, World
from hexfleet.rulesets.sfb.play.systems.guidance import free_channels
from hexfleet.rulesets.sfb.play.weapons import printed
from hexfleet.rulesets.sfb.play.weapons.direct_fire import DirectFire
from hexfleet.rulesets.sfb.play.weapons.racks import Rack
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec
from hexfleet.rulesets.sfb.ships.weapon_definition import Power, Rate, WeaponDefinition
from hexfleet.rulesets.sfb.variants.xtech.hulls import tagged
from hexfleet.rulesets.sfb.variants.xtech.weapons import fast_loading, withheld_modes, x_phaser, x_ships_only


def of_class(design: Design, classes: Sequence[str]) -> bool:
    """A variant of a class has the class as a word of its name, as "Patton B" has."""
    return any(re.search(rf"\b{re.escape(name)}\b", design.name, re.I) for name in classes)


def is_police(design: Design) -> bool:
    return any(
        fold(word) in fold(text) for word in ("police", "national guard") for text in (design.role, *design.tags)
    )


def quantum(rules: Rules) -> WeaponDefinition:
    """A photon from its own table. Only a standard torpedo is fast-loaded."""
    return fast_loading(rules, printed.photon(rules, "quantum", "" if rules["siege.heavy_quantums"] else "photon"))


def phaser_v(rules: Rules) -> WeaponDefinition:
    return x_phaser(rules, "phaser-V")


def emitter(rules: Rules) -> WeaponDefinition:
    size, cost = rules["emitter.capacitor"], rules["emitter.cost"]
    return WeaponDefinition(
        name="emitter",
        power=Power(source="store", energy=(cost,), store=size),
        rate=Rate(shots=size // cost, gap=rules["emitter.gap"]),
        chart=printed.grid_chart(rules, "emitter"),
        guards="drones",
        hit_as="phaser",
        repair=rules["emitter.repair"],
    )


def _emitter_mounts(kit: Kit, design: Design, spec: WeaponSpec) -> Iterable[DesignFault]:
    classes, arc = kit.values["emitter.classes"], kit.values["emitter.arc"]
    if not of_class(design, classes):
        yield f"The proton pulse emitter is mounted only on the {' and '.join(classes)} classes.", spec.type
    if not kit.arc(str(spec.arc)) <= kit.arc(arc):
        yield f"The proton pulse emitter's arc is {arc} at most.", spec.type


def _phaser_v_mounts(kit: Kit, design: Design, spec: WeaponSpec) -> Iterable[DesignFault]:
    new, refit = kit.values["phaser-V.year"], kit.values["phaser-V.refit_year"]
    if not design.is_ship or is_police(design):
        yield "The phaser-V is never mounted on a police ship or a fighter.", spec.type
    if design.year < (refit if tagged(design, "refit") else new):
        message = f"The phaser-V is built into new ships from Y{new}, and refitted to older ones from Y{refit}."
        yield f"{message} This design's year is {design.year or 'not given'}.", spec.type


def _phaser_1_mounts(kit: Kit, design: Design, spec: WeaponSpec) -> Iterable[DesignFault]:
    year = kit.values["phaser-V.refit_year" if tagged(design, "refit") else "phaser-V.year"]
    naval = "federation" in fold(design.faction) and design.is_ship and not is_police(design)
    if naval and design.year >= year and not any(fold(s.type) in ("phaserv", "phv") for s in design.weapons):
        yield f"A Federation naval ship of Y{year} or later is armed with the phaser-V.", spec.type


def direct_fire(rules: Rules) -> list[DirectFire]:
    """The three new weapons, and the phaser-1 that one of them has replaced."""
    return [
        DirectFire(
            quantum(rules), "quantum", mounting=[x_ships_only], aliases=["quantum torpedo", "quantum torpedoes"]
        ),
        DirectFire(emitter(rules), "emitter", mounting=[_emitter_mounts], aliases=["proton pulse emitter", "PPE"]),
        DirectFire(
            phaser_v(rules), "phaser-v", mounting=[_phaser_v_mounts, x_ships_only], withheld=withheld_modes(rules)
        ),
        DirectFire(printed.phaser(rules, "phaser-1"), "phasers", mounting=[_phaser_1_mounts]),
    ]


class RapidRack(Rack):
    """The MacArthur's E-rack."""

    def __init__(self, kit: Kit) -> None:
        figures = {"shots": IMPULSES, "gap": kit.values["siege.rack_gap"], "drone": "IX"}
        super().__init__(kit, "rack-EX", kit.rules.table("rack.types.E") | figures)

    def faults(self, kit: Kit, design: Design, spec: WeaponSpec) -> Iterable[DesignFault]:
        classes = kit.values["siege.rack_classes"]
        if not of_class(design, classes):
            yield f"Only the {' and '.join(classes)} class has the rapid E-rack.", self.name
        yield from super().faults(kit, design, spec)

    def launch_targets(self, kit: Kit, world: World, unit: Unit) -> list[str]:
        names, smallest = super().launch_targets(kit, world, unit), kit.values["siege.rack_smallest_ship"]
        return [name for name in names if kit.of(world.units[name]).design.size_class >= smallest]


class SalvoRail(Rack):
    """A fighter's rails: four drones a turn, and several in an impulse if they are of one type."""

    def __init__(self, kit: Kit) -> None:
        spaces, shots = kit.values["siege.fighter_spaces"], kit.values["siege.fighter_launches"]
        super().__init__(kit, "salvo-rail", {"spaces": spaces, "shots": shots, "gap": 0, "drone": "VII"}, reloads=False)

    def faults(self, kit: Kit, design: Design, spec: WeaponSpec) -> Iterable[DesignFault]:
        rails = sum(other.count for other in design.weapons if fold(other.type) == fold(self.name))
        if design.kind != "fighter" or rails > 1:
            yield f"Only a fighter has a {self.name}, and only one: it launches {self.launches} a turn.", self.name
        yield from super().faults(kit, design, spec)

    def offers(self, kit: Kit, world: World, unit: Unit, gun: Gun) -> Iterable[Offer]:
        marks = unit.mounts[gun.index].marks
        for offer in super().offers(kit, world, unit, gun):
            if marks.get("next") == world.clock:
                same = [name for name in offer.options if unit.secret.marks.get(Key(f"salvo {name}")) == world.clock]
                offer.options = {name: offer.options[name] for name in same}
            if offer.options:
                left = self.launches - marks.get("launches", 0) * (marks.get("turn") == world.turn)
                most = max(unit.secret.loads[gun.index].ammo.count(name) for name in offer.options)
                offer.times = max(1, min(left, most, free_channels(kit, world, unit)))
                offer.label += ", or several of one type" * (offer.times > 1)
                yield offer

    def perform(self, table: Battle, unit: Unit, gun: Gun, act: Act) -> None:
        super().perform(table, unit, gun, act)
        unit.secret.marks[Key(f"salvo {act.option}")] = table.world.clock
