"""The work behind the damage page and the new-game page."""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta, Struct

from hexfleet.authoring import AnyRuleset, DiceStream, Document, Download, Rules, convert, find, setup_of
from hexfleet.rulesets.sfb.model.setup import Setup
from hexfleet.rulesets.sfb.ships.design_files import shipped
from hexfleet.rulesets.sfb.tools.sheets import layout, print_sheets
from hexfleet.rulesets.sfb.tools.ship_file import chosen_ship, kit_with, read_ship_file
from hexfleet.rulesets.sfb.tools.volley import allocate_volley
from hexfleet.rulesets.sfb.variants.modules import scripts_of


class PageRequest(Struct, forbid_unknown_fields=True):
    # The text of a ship file. Without one, `ship` names a design that ships with the game.
    file: str | None = None
    filename: Annotated[str, Meta(max_length=200)] = "The ship file"
    ship: str = ""
    scenario: str = ""
    hits: int | None = None
    rolls: str = ""
    shield: int = 0
    lost: dict[str, int] = {}
    rules: dict[str, Any] = {}

    def document(self) -> Document | None:
        return None if self.file is None else Document(self.file, self.filename)


def tools(ruleset: AnyRuleset) -> dict[str, Callable[[object], object]]:
    def rules_of(asked: PageRequest) -> Rules:
        return ruleset.rules.override(asked.rules) if asked.rules else ruleset.rules

    def setup(body: object) -> Setup:
        name = find("scenario", convert(body, PageRequest, "request").scenario, ruleset.scenarios)
        return setup_of(ruleset.scenarios[name], Setup)

    def scripts(body: object) -> object:
        return {"scripts": scripts_of(setup(body).modules)}

    def places(body: object) -> object:
        sides = setup(body).sides
        return {
            "places": [{"seat": s.seat, "name": ship.name, "design": ship.design} for s in sides for ship in s.ships]
        }

    def ships(body: object) -> object:
        asked = convert(body, PageRequest, "request")
        document, rules = asked.document(), rules_of(asked)
        designs = shipped() if document is None else read_ship_file(document, rules)
        found = [(kit_with(rules, name, designs), name, d) for name, d in designs.items() if d.is_ship]
        return {"ships": [layout(kit, name) | {"bpv": d.bpv, "armament": d.armament()} for kit, name, d in found]}

    def volley(body: object) -> object:
        asked = convert(body, PageRequest, "request")
        kit, name = chosen_ship(rules_of(asked), asked.document(), asked.ship)
        return allocate_volley(kit, name, asked.hits, asked.rolls, asked.shield, asked.lost, DiceStream.fresh().open(0))

    def sheet(body: object) -> Download:
        asked = convert(body, PageRequest, "request")
        return Download(
            "ship-sheet.pdf",
            "application/pdf",
            print_sheets([chosen_ship(rules_of(asked), asked.document(), asked.ship)]),
        )

    return {"ships": ships, "places": places, "scripts": scripts, "damage": volley, "sheet": sheet}
