"""A game's ship designs: reading, pricing, keeping and printing them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct

from hexfleet.editing.drafts import document_of
from hexfleet.fleets.campaign_figures import CampaignFigures, FlightBox
from hexfleet.fleets.damage import Box, Roll, damaged_at_random
from hexfleet.fleets.saved_fleets import DesignTable, Roster, as_one, name_of, tables_in
from hexfleet.formats.conversion import convert
from hexfleet.formats.documents import Document
from hexfleet.formats.forms import FieldFault
from hexfleet.rules.values import Rules
from hexfleet.support.errors import InputError
from hexfleet.support.files import write_bytes
from hexfleet.support.report import Grid, Report
from hexfleet.support.text import find

# The kind of library item that holds one design.
SHIPS = "ships"

DesignT = TypeVar("DesignT")
# The designs that one request of a page may have examined.
MOST_EXAMINED = 600


class ShipClass(Struct, kw_only=True, omit_defaults=True):
    """A design that can be fielded, as a list of ships shows it."""

    name: str
    faction: str = ""
    role: str = ""
    points: int
    # Those of the craft that it carries, where the game prices them apart.
    carried: int = 0
    summary: str = ""
    # What the game's client needs to draw it.
    look: dict[str, object] = {}
    # The tables that a scenario file needs for it: its own design, then those of any craft.
    designs: list[DesignTable] = []
    # Why it cannot be played.
    fault: str = ""
    # Its id in the library.
    item: str = ""

    @property
    def total_points(self) -> int:
        """Its points, with those of the craft that it carries."""
        return self.points + self.carried


class Examination(NamedTuple):
    """The points, faults and figures of a design that is being edited, and may be far from finished."""

    # With its craft.
    points: int
    # They may be found only as they are read, and can be read once.
    faults: Iterable[FieldFault]
    warnings: Sequence[str]
    # The design and its craft as a file would give them. Call it only if there are no faults, or it is `readable`.
    tables: Callable[[], list[DesignTable]]
    # What the game's editor shows beside the design, or None if too little of it can be read.
    figures: Callable[[], object] = lambda: None
    # Whether a file or a scenario can hold it in spite of its faults, which other rule values might allow.
    readable: bool = False
    # Whether it is a small craft, which fights only from a carrier.
    craft: bool = False


class ShipType(ABC, Generic[DesignT]):
    # The `format` and `version` of a ship file, and the key of its list of designs.
    file_format: ClassVar[str]
    file_version: ClassVar[int] = 1
    file_key: ClassVar[str] = "ships"
    # Whether `hexfleet ship` gives it the files that name no game, such as forum cards.
    reads_free_text: ClassVar[bool] = False
    # Whether a design's author types its points, so that a table cannot trust those of a player's own.
    typed_points: ClassVar[bool] = False
    # The keys by which a design excuses itself from a rule of construction. A table takes no such excuse.
    waivers: ClassVar[Sequence[str]] = ()

    @abstractmethod
    def stock(self) -> Sequence[DesignT]:
        """The game's own designs."""

    @abstractmethod
    def from_tables(self, tables: object) -> Sequence[DesignT]:
        """The designs that a scenario brings with it."""

    @abstractmethod
    def from_file(self, document: Document, rules: Rules) -> Sequence[DesignT]: ...

    @abstractmethod
    def classes(self, designs: Sequence[DesignT], rules: Rules) -> list[ShipClass]:
        """One for each ship among the designs, which may also hold the craft that they carry."""

    @abstractmethod
    def boxes(self, designs: Sequence[DesignT], rules: Rules) -> list[Box]:
        """All that the first design can have lost. The others are its craft."""

    def catalogue(self, rules: Rules) -> Mapping[str, object]:
        """What the game's editor offers, such as its weapons."""
        return {}

    def examine(self, tables: Sequence[DesignTable], rules: Rules) -> Examination:
        """The first table is the design, and the others its craft. Override it to give each fault its field."""
        try:
            found = self.classes(self.from_tables(tables), rules)[0]
        except InputError as error:
            return Examination(0, [FieldFault("", str(error))], (), list)
        faults = [FieldFault("", found.fault)] * bool(found.fault)
        return Examination(found.total_points, faults, (), lambda: found.designs)

    def unknown_rules(self, designs: Sequence[DesignT], rules: Rules) -> list[str]:
        """A sentence for each design that is legal, but names something which these rules lack and so plays without."""
        return []

    def refuse_too_many(self, ships: Sequence[DesignTable], where: str) -> None:
        """Called before these designs are examined for one request."""
        if len(ships) > MOST_EXAMINED:
            raise InputError(f"{where} has {len(ships)} different designs, over the limit of {MOST_EXAMINED}.")

    def each_design(self, designs: Sequence[DesignT], rules: Rules) -> list[tuple[str, list[DesignTable]]]:
        """The faction and the tables of each that can be edited. A game that designs small craft adds those."""
        return [(each.faction, each.designs) for each in self.classes(designs, rules)]

    def at_price(self, ship: ShipClass, points: float) -> list[DesignTable]:
        """The design's tables, repriced to about `points` with its craft, if the game's designs state their price."""
        return ship.designs

    def campaign_figures(self, designs: Sequence[DesignT], rules: Rules) -> CampaignFigures:
        """The campaign figures of the first design, without its flights."""
        raise InputError("This game's ships have no campaign figures, so it cannot be a campaign's battle system.")

    def flight_boxes(self, designs: Sequence[DesignT], rules: Rules) -> list[FlightBox]:
        """The design's boxes that hold flights, which a campaign buys separately."""
        return []

    def damaged_to(
        self, designs: Sequence[DesignT], rules: Rules, damage: Mapping[str, int], share: float, roll: Roll
    ) -> dict[str, int]:
        """The ship's damage after it is hit until `share` of its structure is gone. It is never destroyed."""
        return damaged_at_random(self.boxes(designs, rules), damage, share, roll)

    def report(self, designs: Sequence[DesignT], rules: Rules) -> Report:
        """What `hexfleet ship` prints."""
        classes = self.classes(designs, rules)
        rows = [[each.name, str(each.points), each.fault or each.summary] for each in classes]
        return Report({"ships": classes}, [Grid("", ["Ship", "Points", ""], rows)])

    def sheets(self, designs: Sequence[DesignT], rules: Rules) -> bytes:
        """Record sheets, as a PDF."""
        raise InputError("This game has no record sheets to print.")

    def command(self, text: str, name: str, rules: Rules, *, pdf: str | None, out: str | None, force: bool) -> Report:
        """`hexfleet ship`."""
        if out is not None:
            raise InputError("These ships have only the one format, so --out has nothing to write. Use --pdf to print.")
        designs = self.from_file(Document(text, name), rules)
        report = self.report(designs, rules)
        if pdf is None:
            return report
        write_bytes(pdf, self.sheets(designs, rules))
        return Report(report.data, [*report.parts, f"Wrote {pdf}."])

    def read_file(self, text: str, name: str, rules: Rules) -> tuple[Sequence[DesignT], Roster]:
        """The designs in a file, and its roster with their names as they are spelled there."""
        document = Document(text, name)
        listed = document.peek("roster", {})
        designs, roster = self.from_file(document, rules), document.read(Roster, listed)
        names = [tables[0]["name"] for _, tables in self.each_design(designs, rules)]
        try:
            return designs, Roster(roster.name, {find("design", each, names): n for each, n in roster.ships.items()})
        except InputError as error:
            raise document.error(str(error), "roster") from None

    def read_fleet(self, text: str, name: str, rules: Rules) -> list[tuple[ShipClass, int]]:
        """The classes in a file, and how many it lists of each."""
        designs, roster = self.read_file(text, name, rules)
        if not (classes := self.classes(designs, rules)):
            raise InputError(f"{name} holds only small craft. Put them in the file of their carrier.")
        return [(each, roster.ships.get(each.name, 1)) for each in classes]

    def item_body(self, tables: list[DesignTable]) -> dict[str, object]:
        """A design and its craft in the form that the library keeps, which is the data of a ship file."""
        return {"format": self.file_format, "version": self.file_version, self.file_key: tables}

    def saved_ship(self, body: Any) -> DesignTable:
        """A library item's design as the shipyard and fleets hold it."""
        return as_one(body[self.file_key])

    def saved_class(self, ship: DesignTable, rules: Rules) -> ShipClass | None:
        """A saved design's class.

        None for a small craft, or a design that is too unfinished to be put in a scenario.
        """
        found = self.examine(tables_in(ship), rules)
        if not found.readable and any(found.faults):
            return None
        return next(iter(self.classes(self.from_tables(found.tables()), rules)), None)

    def library_item(self, body: object, rules: Rules) -> tuple[str, object]:
        """Check a design for the library.

        With `unfinished = true` it is kept whatever its faults, and that mark stays only if it has any.
        """
        data = dict(convert(body, dict[str, Any], "ship file"))
        if data.pop("unfinished", False) is True:
            with document_of(data) as document:
                document.check_format(self.file_format, self.file_version)
            if not (tables := convert(data.get(self.file_key), list[DesignTable], "list of designs")):
                raise InputError("There is no design in this item.")
            name, found = name_of(tables[0]), self.examine(tables_in(as_one(tables)), rules)
            if any(found.faults):
                return name, self.item_body(tables) | {"unfinished": True}
            return name, self.item_body(found.tables())
        with document_of(data) as document:
            listed = [tables for _, tables in self.each_design(self.from_file(document, rules), rules)]
        carried = {craft["name"] for tables in listed for craft in tables[1:]}
        if len(listed := [tables for tables in listed if tables[0]["name"] not in carried]) != 1:
            raise InputError("A library item holds one ship, and the craft that it carries. Save each by itself.")
        return listed[0][0]["name"], self.item_body(listed[0])
