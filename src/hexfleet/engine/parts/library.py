"""What users can make and keep for a game."""

from collections.abc import Sequence
from typing import ClassVar

from hexfleet.engine.game_data import GameData
from hexfleet.engine.parts.builder import Builder
from hexfleet.engine.parts.workshop import Workshop
from hexfleet.support.errors import InputError, unknown


class Library(GameData):
    # What `library_item` takes. Every game also keeps scenarios and house rules.
    library_kinds: ClassVar[Sequence[str]] = ()

    def library_item(self, kind: str, body: object) -> tuple[str, object]:
        """Check what a user wants to keep, such as a ship. Gives its name, and the versioned JSON to store."""
        raise InputError(unknown("kind of library item", kind, [*self.library_kinds, "scenario", "house-rules"]))

    def builder(self) -> Builder:
        """This game's part of the scenario builder. Without one, users still get title, options and house rules."""
        return Builder(self)

    def workshop(self) -> Workshop | None:
        """This game's part of the rule workshop. None if nothing can be invented for it."""
        return None
