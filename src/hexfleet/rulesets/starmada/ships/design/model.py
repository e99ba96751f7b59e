"""A ship design. The bounds here only keep input sane; `checks` applies the rules of the game."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from hexfleet.authoring import Rules
from hexfleet.rulesets.starmada.ships.design.catalogue import CatalogueEntry, Kind, by_name, catalogue
from hexfleet.rulesets.starmada.ships.design.prices import listed_value
from hexfleet.rulesets.starmada.ships.effects.equipment_effects import HullSlots, NoCrew
from hexfleet.rulesets.starmada.ships.effects.weapon_effects import Effect, MountBoxes

ARCS = "ABCDEF"
BATTERY_LETTERS = "abcdefghi"
# The equipment whose craft may have traits.
TRAIT_BAYS = ("fighter_bay", "heavy_fighter_bay", "striker_bay")

Name = Annotated[str, Meta(max_length=120)]
Small = Annotated[int, Meta(ge=0, le=99)]
Dice = Annotated[int, Meta(ge=1, le=20)]
Level = Annotated[int, Meta(ge=-2, le=4)]
Figure = Annotated[int, Meta(ge=0, le=9999)]


class Part(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Weapon(Part, frozen=True, kw_only=True):
    name: Name = "Weapon"
    # The long range. The short and medium bands end at a third and two thirds of it.
    range: Annotated[int, Meta(ge=1, le=99)]
    to_hit: Annotated[int, Meta(ge=1, le=9)]
    rof: Dice = 1
    pen: Dice = 1
    dmg: Dice = 1
    abilities: Annotated[tuple[Name, ...], Meta(max_length=30)] = ()

    def entries(self, rules: Rules) -> Sequence[CatalogueEntry]:
        """The catalogue's entries for those of its abilities that these rules know."""
        return catalogue(rules).known("ability", self.abilities)

    def effects(self, rules: Rules) -> list[Effect]:
        return [effect for entry in self.entries(rules) for effect in entry.effects]

    def boxes(self, rules: Rules) -> int:
        """The boxes of one mount."""
        return max((effect.boxes for effect in self.effects(rules) if isinstance(effect, MountBoxes)), default=1)

    @property
    def figures(self) -> str:
        """Its figures as a card writes them: `4/8/12, 3+, 2/1/2`."""
        third = self.range // 3
        return f"{third}/{2 * third}/{self.range}, {self.to_hit}+, {self.rof}/{self.pen}/{self.dmg}"


class Battery(Weapon, frozen=True, kw_only=True):
    # Each mount's arcs, as in `AB`.
    mounts: Annotated[tuple[Name, ...], Meta(max_length=100)] = ()


class Item(Part, frozen=True, kw_only=True):
    name: Name
    count: Annotated[int, Meta(ge=1, le=200)] = 1
    # Armor Plating stops this many hull hits in 6. 0 is the ordinary kind.
    level: Figure = 0
    # Only for an item that Hexfleet does not know: whether its card gave it damage boxes.
    box: bool = False
    # Those of the craft in a bay.
    traits: Annotated[tuple[Name, ...], Meta(max_length=10)] = ()

    @property
    def id(self) -> str:
        """Empty for an item that is not a printed one."""
        entry = by_name("equipment").get(self.name)
        return entry.id if entry else ""

    @property
    def trait_ids(self) -> tuple[str, ...]:
        """The ids of those traits that Hexfleet knows, and that have an effect on this item."""
        if not self.traits or self.id not in TRAIT_BAYS:
            return ()
        known = by_name("trait")
        return tuple(sorted(known[name].id for name in self.traits if name in known))

    @property
    def key(self) -> str:
        """What a battle knows it by: its id and those of its traits, or its name if it is not a printed one."""
        return "+".join([self.id or self.name, *self.trait_ids])

    @property
    def title(self) -> str:
        return f"{self.name} ({'/'.join(self.traits)})" if self.traits else self.name

    def entry(self, rules: Rules) -> CatalogueEntry | None:
        return catalogue(rules).find("equipment", self.name)

    def boxed(self, rules: Rules) -> bool:
        entry = self.entry(rules)
        return bool(listed_value(entry, "box", rules)) if entry else self.box


class Defenses(Part, frozen=True, kw_only=True):
    kinetic: Small
    energy: Small
    ballistic: Small


class Tech(Part, frozen=True, kw_only=True):
    engines: Level = 0
    weapons: Level = 0
    shields: Level = 0
    equipment: Level = 0


class Official(Part, frozen=True, kw_only=True, rename={"anti_ship": "as", "anti_fighter": "af"}):
    """Figures from the official VBAM conversion, which replace Hexfleet's estimates one by one."""

    cost: Figure | None = None
    maintenance: Annotated[str, Meta(pattern=r"^[0-9]{1,4} ?/ ?[1-9][0-9]{0,3}$")] | None = None
    dv: Figure | None = None
    anti_ship: Figure | None = None
    anti_fighter: Figure | None = None
    command_rating: Figure | None = None
    command_cost: Figure | None = None


class Campaign(Part, frozen=True, kw_only=True):
    """What a ship has only in a VBAM campaign."""

    biological: bool = False
    blockade_runner: bool = False
    direct_assault: bool = False
    fast: bool = False
    q_ship: bool = False
    jammer: Small = 0
    passengers: Small = 0
    scout: Small = 0
    # The Scout level that its builders have reached, if that is more than the ship's own. It limits Jammer.
    scout_tech: Small = 0
    # The Jammer levels that its builders have researched, beyond those that Scout gives them.
    jammer_advances: Small = 0
    tender: Small = 0
    official: Official = Official()


class Ship(Part, frozen=True, kw_only=True):
    # The name of the class.
    name: Name
    type: Name = ""
    faction: Name = ""
    hull: Annotated[int, Meta(ge=1, le=99)]
    engines: Annotated[int, Meta(ge=0, le=30)] = 0
    shields: Small | Defenses = 0
    tech: Tech = Tech()
    batteries: Annotated[tuple[Battery, ...], Meta(max_length=len(BATTERY_LETTERS))] = ()
    equipment: Annotated[tuple[Item, ...], Meta(max_length=100)] = ()
    vbam: Campaign = Campaign()
    # As printed on some cards. They have no effect.
    mass: Name = ""
    crew: Name = ""
    # The space tables are stand-ins, so a ship that was built under the real ones may overrun them.
    waive_space: bool = False
    # Those of its abilities and items that are inventions. Unlike other unknown names, they must be in force.
    invented: Annotated[tuple[Name, ...], Meta(max_length=100)] = ()

    @property
    def title(self) -> str:
        return f"{self.name} class {self.type}" if self.type else self.name

    @property
    def shield_ratings(self) -> tuple[int, ...]:
        """One rating, or the kinetic, energy and ballistic ones."""
        shields = self.shields
        return (shields,) if isinstance(shields, int) else (shields.kinetic, shields.energy, shields.ballistic)

    @property
    def mean_shields(self) -> float:
        return sum(self.shield_ratings) / len(self.shield_ratings)

    def equipment_effects(self, rules: Rules) -> list[Effect]:
        known = catalogue(rules).known("equipment", [item.name for item in self.equipment])
        return [effect for entry in known for effect in entry.effects]

    def hull_slots(self, rules: Rules) -> tuple[int, ...]:
        """The faces of a damage die that hit its hull."""
        own = (effect.faces for effect in self.equipment_effects(rules) if isinstance(effect, HullSlots))
        return next(own, tuple(rules["track.hull_slots.normal"]))

    def construction(self, rules: Rules) -> str:
        """Which of VBAM:SX's three kinds it is. An invented damage track counts as the kind that it is most like."""
        if self.carries("advanced_construction") or self.carries("primitive_construction"):
            return "advanced" if self.carries("advanced_construction") else "primitive"
        more = len(set(self.hull_slots(rules))) - len(set(rules["track.hull_slots.normal"]))
        return "advanced" if more < 0 else "primitive" if more else "normal"

    @property
    def unknown_names(self) -> list[str]:
        """The equipment, abilities and traits that are not printed ones."""
        abilities = [name for each in self.batteries for name in each.abilities if name not in by_name("ability")]
        traits = [name for item in self.equipment for name in item.traits if name not in by_name("trait")]
        return list(dict.fromkeys([*(item.name for item in self.equipment if not item.id), *abilities, *traits]))

    def names_not_in_force(self, rules: Rules) -> list[str]:
        """The abilities, equipment and traits that have no effect, since these rules do not know them."""
        named: list[tuple[Kind, str]] = [("ability", name) for each in self.batteries for name in each.abilities]
        named += [("equipment", item.name) for item in self.equipment]
        named += [("trait", name) for item in self.equipment for name in item.traits]
        return list(dict.fromkeys(name for kind, name in named if not catalogue(rules).find(kind, name)))

    def carries(self, equipment_id: str) -> int:
        return sum(item.count for item in self.equipment if item.id == equipment_id)

    def crew_boxes(self, rules: Rules) -> int | None:
        """None for a ship that has no crew to lose."""
        return None if NoCrew() in self.equipment_effects(rules) else int(self.hull * rules["damage.crew_per_hull"])

    def armor(self, rules: Rules) -> int:
        """How many hull hits in 6 its plating stops."""
        levels = [item.level for item in self.equipment if item.id == "armor_plating"]
        return min(levels[0] or rules["equipment.armor_plating.level"], 5) if levels else 0
