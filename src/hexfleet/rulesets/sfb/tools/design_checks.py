"""Checking a design against a kit: the spelling of its names, its faults, and the line of the file that holds each."""

import re
from collections.abc import Generator, Iterable, Iterator
from typing import NamedTuple

from hexfleet.authoring import Document, InputError, find, fold, shorten
from hexfleet.rulesets.sfb.model.kit import Defence, Kit
from hexfleet.rulesets.sfb.play.units import warp
from hexfleet.rulesets.sfb.play.weapons import invented
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec
from hexfleet.rulesets.sfb.ships.design_files import WEAPON_LINE, section

MOST_MOUNTS = 100
LONGEST_TRACK = 20
IF_INVENTED = "If house rules define it, add invented = true to its line."


# What the published sheets call things.
ALIASES = {
    **{f"ph{n}": f"phaser-{n.upper()}" for n in "1234g"},
    "add": "anti-drone",
    "apr": "reactor",
    "btty": "battery",
    "damcon": "damage-control",
    "armor": "armour",
    "centerwarp": "centre-warp",
    "centerhull": "centre-hull",
    "excessdamage": "excess",
}


class Fault(NamedTuple):
    field: str
    text: str
    # The word that marks its line in a file.
    near: object
    # Whether a kind or a system found it, in a design whose names are all known.
    of_parts: bool = False
    # Whether other house rules might mend it, so that a file may hold the design all the same.
    of_rules: bool = False


def _find(what: str, word: str, names: Iterable[str]) -> str:
    known = list(names)
    return ALIASES[fold(word)] if ALIASES.get(fold(word)) in known else find(what, word, known)


def spelled(document: Document, what: str, word: str, names: Iterable[str]) -> str:
    try:
        return _find(what, word, names)
    except InputError as error:
        raise document.error(str(error), word) from None


class DesignCheck:
    """Going through its `faults` puts every name of the design in its true spelling."""

    def __init__(self, kit: Kit, design: Design) -> None:
        self.kit, self.design = kit, design
        # False once it names something that the kit lacks, so that it cannot be laid out.
        self.resolvable = True

    def _spell(self, field: str, what: str, word: str, names: Iterable[str]) -> Generator[Fault, None, str]:
        try:
            return _find(what, word, names)
        except InputError as error:
            self.resolvable = False
            yield Fault(field, str(error), word)
            return word

    def _spell_each(
        self, field: str, what: str, words: Iterable[str], names: Iterable[str]
    ) -> Generator[Fault, None, list[str]]:
        known, found = list(names), []
        for word in words:
            found.append((yield from self._spell(field, what, word, known)))
        return found

    def _rename(self, field: str, what: str, names: Iterable[str]) -> Iterator[Fault]:
        known, renamed = list(names), {}
        for written, value in getattr(self.design, field).items():
            if (name := (yield from self._spell(f"{field}.{written}", what, written, known))) in renamed:
                yield Fault(f"{field}.{written}", f"'{name}' is given twice.", written)
            renamed[name] = value
        setattr(self.design, field, renamed)

    def _move_cost(self) -> Iterator[Fault]:
        cost = str(self.design.move_cost).replace(",", ".")
        if re.fullmatch(r"\d{1,2}(\.\d{1,20})?|\.\d+|\d{1,2} ?/ ?[1-9]\d?", cost):
            self.design.move_cost = cost if "/" in cost else float(cost)
            return
        message = f"A move cost is a number below 100 or a fraction, as in 1.5 or \"2/3\", not '{shorten(cost)}'."
        yield Fault("move_cost", message, self.design.move_cost)
        self.design.move_cost = 1.0

    def _tracks(self) -> Iterator[Fault]:
        written = list(self.design.tracks)
        yield from self._rename("tracks", "track", self.kit.tracks)
        for near, (track, values) in zip(written, self.design.tracks.items(), strict=False):
            field, falling = f"tracks.{track}", self.kit.tracks.get(track) == "falling"
            if not 1 <= len(values) <= LONGEST_TRACK:
                yield Fault(field, f"The {track} track has from 1 to {LONGEST_TRACK} boxes, not {len(values)}.", near)
            elif track in self.kit.tracks and list(values) != sorted(values, reverse=falling):
                way = "rises" if falling else "falls"
                yield Fault(field, f"The {track} track starts with its best box, so it never {way}.", near)
            elif track == "sensor" and values[0] > 6:
                yield Fault(field, "A sensor rating is 6 at most.", near)

    def _weapon_type(self, field: str, spec: WeaponSpec) -> Iterator[Fault]:
        kit = self.kit
        if spec.invented:
            invented.resolve(kit, spec)
        else:
            known = [name for name, weapon in kit.weapons.items() if not isinstance(weapon, invented.Undefined)]
            try:
                spec.type = _find("weapon", spec.type, known)
            except InputError as error:
                self.resolvable = False
                yield Fault(field, f"{error} {IF_INVENTED}", spec.type)
                return
        if undefined := isinstance(kit.weapons[spec.type], invented.Undefined):
            yield Fault(field, invented.lacking(spec.type), spec.type, of_rules=True)
        spec.invented = undefined or spec.type in kit.invented

    def _weapon(self, field: str, spec: WeaponSpec) -> Iterator[Fault]:
        kit = self.kit
        yield from self._weapon_type(f"{field}.type", spec)
        arcs = list(dict.fromkeys(map(str.strip, re.split("[+/,]", str(spec.arc).strip(" °")))))
        if not all(arcs):
            self.resolvable = False
            yield Fault(f"{field}.arc", 'An arc is a name such as "FA", or names joined as in "LF+L".', "arc")
        spec.arc = "+".join((yield from self._spell_each(f"{field}.arc", "arc", filter(None, arcs), kit.arcs)))
        if (weapon := kit.weapons.get(spec.type)) is None:
            return
        what = f"fitting for a {spec.type}:"
        spec.fittings = yield from self._spell_each(f"{field}.fittings", what, spec.fittings, weapon.fittings)
        spec.load = [re.sub(r"(?i)^type[ -]?", "", item).upper() for item in spec.load]
        # A weapon may ask what kind of unit carries it.
        if self.design.kind in kit.kinds and all(arc in kit.arcs for arc in spec.arc.split("+")):
            yield from (Fault(field, message, near) for message, near in weapon.faults(kit, self.design, spec))

    def _field_of(self, near: str) -> str:
        """The field that a kind or a system means by a word."""
        design = self.design
        places = {name: f"systems.{name}" for name in design.systems} | dict.fromkeys(design.craft, "craft")
        places |= {spec.type: f"weapons.{n}" for n, spec in reversed(list(enumerate(design.weapons)))}
        return places.get(near, near)

    def faults(self) -> Iterator[Fault]:
        kit, design = self.kit, self.design
        kinds = [name for name, kind in kit.kinds.items() if kind.role in ("ship", "craft")]
        design.kind = yield from self._spell("kind", "kind", design.kind, kinds)
        categories = kit.rules.table("turn_modes")
        design.turn_category = yield from self._spell(
            "turn_category", "turn category", design.turn_category, categories
        )
        yield from self._move_cost()
        yield from self._rename("boxes", "box", kit.boxes)
        yield from self._tracks()
        yield from self._rename("systems", "system", kit.systems)
        craft = [name for name, other in kit.designs.items() if other.size_class == 6]
        yield from self._rename("craft", "shuttle or fighter", craft)
        if design.defences is not None:
            defences = [name for name, system in kit.systems.items() if isinstance(system, Defence)]
            design.defences = yield from self._spell_each("defences", "defence", design.defences, defences)
        if sum(spec.count for spec in design.weapons) > MOST_MOUNTS:
            self.resolvable = False
            yield Fault("weapons", f"A ship has at most {MOST_MOUNTS} weapons.", "weapons")
        for number, spec in enumerate(design.weapons):
            yield from self._weapon(f"weapons.{number}", spec)
        if self.resolvable:
            kit.designs[design.name] = design
            resolved = kit.resolve(design.name)
            for faults in (
                resolved.kind.faults(kit, design),
                *(s.faults(kit, design) for s in resolved.systems.values()),
            ):
                yield from (Fault(self._field_of(near), message, near, of_parts=True) for message, near in faults)


def check_design(document: Document, kit: Kit, design: Design) -> None:
    """Put every name in its true spelling, or refuse the design with the line at fault."""
    for fault in DesignCheck(kit, design).faults():
        if fault.of_rules:
            continue
        if fault.of_parts:
            raise section(document, str(fault.near)).error(f"{design.name}: {fault.text}", fault.near)
        match fault.field.split(".", 2):
            case ["weapons", number, *_]:
                document = document.starting_at(WEAPON_LINE, int(number))
            case ["turn_category" | "move_cost" as key]:
                document = document.starting_at(key.replace("_", ".?"))
            case [table, _, *_]:
                document = section(document, table)
        raise document.error(fault.text, fault.near)


def warnings_for(kit: Kit, design: Design) -> list[str]:
    """What is allowed, and is probably a slip."""
    resolved = kit.resolve(design.name)
    checks = {
        "It has no weapons.": not design.weapons,
        "It has no BPV, so it is worth no victory points.": not design.bpv,
    }
    if resolved.role == "ship":
        checks |= {
            "It has no warp boxes, so its speed is 1 at most.": "engines" in resolved.systems
            and not warp(design.boxes),
            "It has no excess boxes, so the first excess hit destroys it.": not design.boxes.get("excess"),
            "It has a cloak box, and its systems give the cloak no cost.": "cloak" in resolved.boxes
            and "cloak" not in design.systems,
            "Its left and right warp engines differ.": design.boxes.get("left-warp") != design.boxes.get("right-warp"),
            "Its shields have no boxes.": bool(design.shields) and not any(design.shields),
            "Its shields differ from side to side.": design.shields[1:3] != design.shields[:3:-1],
        }
    return [message for message, applies in checks.items() if applies]
