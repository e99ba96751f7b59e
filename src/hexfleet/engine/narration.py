"""An event in words, as a line of the log."""

from msgspec import Struct

from hexfleet.engine.mentions import Mention, read_marks


class ShownDie(Struct, omit_defaults=True):
    sides: int
    value: int
    # Whether it did what its roller wanted; None if it counted for nothing.
    success: bool | None = None
    note: str = ""


class DiceGroup(Struct):
    label: str
    dice: list[ShownDie]


class Narration(Struct, omit_defaults=True):
    """An event in plain words."""

    text: str
    # Groups of dice to draw after the text, each with a label.
    dice: list[DiceGroup] = []
    # A heading starts a part of the log, such as a turn.
    heading: bool = False
    # The section of the manual to cite in place of the event's own, such as an invention's.
    rule: str = ""
    # The names in the text. They are filled in from those that `mention` marked, which leaves the text plain.
    names: list[Mention] = []

    def __post_init__(self) -> None:
        if not self.names:
            self.text, self.names = read_marks(self.text)
