"""Ship designs: their file format, their checks and their price."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from hexfleet.authoring import Document, FieldFault, InputError, Rows, Rules, find, fold
from hexfleet.rulesets.starblazers.ships.tables import FLEETS, FOLDER, printed_rules

SHIPS_FORMAT = "hexfleet-starblazers-ships"
SHIPS_VERSION = 1
TORPEDOES = ("T1", "T2", "T3", "CT1", "CT2", "CT3")
SYSTEMS = {
    "warp": "Warp drive",
    "acacbi": "ACACBI",
    "secondary-radar": "Secondary radar",
    "cartridges": "Wave motion cartridges",
    "achs-1": "ACHS Mk I",
    "achs-2": "ACHS Mk II",
    "asms-1": "ASMS Mk I",
    "asms-2": "ASMS Mk II",
    "sss": "Stealth (SSS)",
    "dss": "Subspace drive (DSS)",
    "smite-1": "Lesser SMITE",
    "smite-2": "Greater SMITE",
    "magnetron": "Magnetronic wave",
}
TRAITS = ("famous", "leader", "citadel", "great-command", "supreme-command")

Name = Annotated[str, Meta(min_length=1, max_length=60)]
Few = Annotated[int, Meta(ge=1, le=12)]
Count = Annotated[int, Meta(ge=0, le=100)]
Words = Annotated[list[str], Meta(max_length=20)]
MineKind = Literal["orbital", "stealth", "barrier"]


class Battery(Struct, omit_defaults=True):
    type: str
    barrels: Few = 1
    arc: Literal["fore", "aft", "all"] = "fore"
    count: Few = 1


class Launcher(Struct, omit_defaults=True):
    type: str
    count: Few = 1


class Wing(Struct, omit_defaults=True):
    type: str
    squadrons: Few = 1
    veteran: bool = False


PartT = TypeVar("PartT", Battery, Launcher, Wing)


class Design(Struct, omit_defaults=True, kw_only=True):
    name: Name
    fleet: str
    type: Annotated[str, Meta(max_length=60)] = ""
    kind: Literal["ship", "station", "planetoid", "installation", "satellite"] = "ship"
    # A station's row in the manoeuvre and warp tables.
    size: Literal["small", "medium", "large"] = "small"
    size_class: Annotated[int, Meta(ge=1, le=100)] = field(name="class")
    hull: Annotated[int, Meta(ge=1, le=5000)]
    prf: Annotated[int, Meta(ge=0, le=30)] = 0
    defence: Count = 0
    missile_defence: Count = 0
    armour: Annotated[int, Meta(ge=0, le=3)] = 0
    batteries: Annotated[list[Battery], Meta(max_length=12)] = []
    launchers: Annotated[list[Launcher], Meta(max_length=12)] = []
    special: Words = []
    craft: Annotated[list[Wing], Meta(max_length=12)] = []
    mines: dict[MineKind, Count] = {}
    systems: Words = []
    traits: Words = []
    transport: str = ""

    @property
    def stealthy(self) -> bool:
        return "sss" in self.systems or "dss" in self.systems

    def look(self) -> dict[str, object]:
        """What the browser needs to draw it."""
        kind = "submarine" if self.stealthy else self.kind
        return {"fleet": self.fleet, "kind": kind, "size": self.size_class, "carrier": len(self.craft) > 2}


class ShipFile(Struct):
    ships: Annotated[list[Design], Meta(min_length=1, max_length=200)]


def read_designs(document: Document) -> list[Design]:
    """A file of `[[ships]]`, or of one ship with its keys at the top."""
    document.check_format(SHIPS_FORMAT, SHIPS_VERSION)
    document.check_ruleset("starblazers", "ships")
    document.take("roster")
    many = any(fold(key) == "ships" for key in document.data)
    return spelled(document, document.read(ShipFile).ships if many else [document.read(Design)])


def spelled(document: Document, designs: Iterable[Design]) -> list[Design]:
    """The designs with every word as the tables spell it."""
    checked: dict[str, Design] = {}
    for design in designs:
        try:
            if fold(design.name) in checked:
                raise InputError("Two designs have this name.")
            checked[fold(design.name)], faults = checked_design(design, printed_rules().charts)
            for fault in faults:
                raise InputError(fault.text)
        except InputError as error:
            raise document.error(f"{design.name}: {error}", design.name) from None
    return list(checked.values())


def checked_design(design: Design, charts: Mapping[str, Rows]) -> tuple[Design, list[FieldFault]]:
    """The design as the tables spell it, less any part that they lack, and all its faults."""
    faults = []

    def word(field: str, what: str, written: str, names: Collection[str]) -> str:
        try:
            return find(what, written, names)
        except InputError as error:
            faults.append(FieldFault(field, str(error)))
            return ""

    def words(field: str, what: str, written: list[str], names: Collection[str]) -> list[str]:
        return [name for each in written if (name := word(field, what, each, names))]

    def rows(field: str, what: str, parts: list[PartT], names: Collection[str]) -> list[PartT]:
        types = [word(f"{field}.{n}.type", what, part.type, names) for n, part in enumerate(parts)]
        return [replace(part, type=name) for part, name in zip(parts, types, strict=True) if name]

    fleets = {fold(title): key for key, title in FLEETS.items()}
    design = replace(
        design,
        fleet=fleets.get(fold(design.fleet)) or word("fleet", "fleet", design.fleet, FLEETS) or "edf",
        batteries=rows("batteries", "battery", design.batteries, charts["batteries"].rows),
        launchers=rows("launchers", "launcher", design.launchers, launcher_types(charts)),
        special=words("special", "special weapon", design.special, charts["spread"].rows),
        craft=rows("craft", "craft", design.craft, charts["craft"].rows),
        systems=list(dict.fromkeys(words("systems", "system", design.systems, SYSTEMS))),
        traits=list(dict.fromkeys(words("traits", "trait", design.traits, TRAITS))),
        transport=design.transport and word("transport", "transport", design.transport, charts["transports"].rows),
    )
    if design.kind in ("installation", "satellite") and (design.prf or "warp" in design.systems):
        field = "prf" if design.prf else "systems"
        faults.append(FieldFault(field, f"A fixed {design.kind} cannot have a PRF or a warp drive."))
    if design.stealthy and (design.craft or "warp" in design.systems or design.kind != "ship"):
        faults.append(FieldFault("systems", "A stealth vessel is a ship with no craft and no warp drive."))
    return design, faults


def warnings(design: Design, charts: Mapping[str, Rows]) -> list[str]:
    found = []
    systems = set(design.systems)
    if "cartridges" in systems and not any(battery.type in charts["cartridges"] for battery in design.batteries):
        found.append("It carries cartridges, but has no G, H or H2 battery to fire them.")
    if systems & {"asms-1", "asms-2"} and not systems & {"achs-1", "achs-2"}:
        found.append("It has anti-submarine missiles but no detector, so others must find its targets.")
    if design.armour and design.fleet != "nebula":
        found.append("The cards give supra armour only to the Dark Nebula.")
    if design.kind == "ship" and not design.prf:
        found.append("With no PRF it cannot move.")
    for wing in design.craft:
        if (fleet := charts["craft"][wing.type]["fleet"]) != design.fleet:
            found.append(f"The {wing.type} is a craft of the {FLEETS[fleet]} fleet.")
    return found


def launcher_types(charts: Mapping[str, Rows]) -> list[str]:
    return [*(name for name in charts["salvoes"].rows if name != "torpedo"), *TORPEDOES]


def launcher_damage(design: Design, charts: Mapping[str, Rows]) -> int:
    """The damage of one salvo from every launcher, if all of it hits."""
    return sum(e.count * salvo(charts, e.type) * charts["ordnance"][e.type]["damage"] for e in design.launchers)


def troops_aboard(design: Design, charts: Mapping[str, Rows]) -> int:
    """Its own marines, and any that it transports."""
    marines: int = charts["marines"].at(design.size_class)["troops"]
    return marines + int(charts["transports"][design.transport]["troops"] if design.transport else 0)


def salvo(charts: Mapping[str, Rows], launcher: str) -> int:
    count: int = charts["salvoes"]["torpedo" if launcher in TORPEDOES else launcher]["missiles"]
    return count


def price(design: Design, rules: Rules, charts: Mapping[str, Rows]) -> dict[str, int]:
    """The design's points, part by part."""
    barrels = sum(b.count * b.barrels * charts["batteries"][b.type]["damage"] for b in design.batteries)
    craft = sum(
        wing.squadrons * charts["craft"][wing.type]["price"] * (100 + wing.veteran * rules["price.veteran_percent"])
        for wing in design.craft
    )
    troops = charts["transports"][design.transport]["troops"] if design.transport else 0
    hull = design.hull * rules["price.hull"]
    parts = {
        "hull": hull,
        "armour": hull * rules[f"price.armour_percent.type{design.armour}"] // 100 if design.armour else 0,
        "engines": design.prf * rules["price.prf"],
        "batteries": barrels * rules["price.barrel_damage"],
        "launchers": launcher_damage(design, charts),
        "defence": design.defence * rules["price.defence"] + design.missile_defence * rules["price.missile_defence"],
        "special weapons": len(design.special) * rules["price.special_weapon"],
        "craft": craft * rules["flight.squadron"] // 100,
        "mines": sum(
            n * rules["price.barrier_mine" if k == "barrier" else "price.mine"] for k, n in design.mines.items()
        ),
        "troops": troops * rules["price.hundred_troops"] // 100,
        "systems": sum(rules[f"price.system.{name}"] for name in design.systems),
        "traits": sum(rules[f"price.trait.{name}"] for name in design.traits),
    }
    return {part: points for part, points in parts.items() if points}


@cache
def stock_designs() -> dict[str, Design]:
    paths = sorted((FOLDER / "data" / "fleets").glob("*.toml"))
    return {design.name: design for path in paths for design in read_designs(Document.open(path))}
