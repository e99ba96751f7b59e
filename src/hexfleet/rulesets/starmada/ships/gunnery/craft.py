"""Small craft: what a kind of flight can do, with the traits of its bay."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from hexfleet.authoring import Rules
from hexfleet.rulesets.starmada.ships.design.catalogue import entries
from hexfleet.rulesets.starmada.ships.design.model import Item, Weapon
from hexfleet.rulesets.starmada.ships.design.sums import nearest
from hexfleet.rulesets.starmada.ships.effects.definitions import Clause
from hexfleet.rulesets.starmada.ships.effects.weapon_effects import RangeModifiers, WeakenShields
from hexfleet.rulesets.starmada.ships.gunnery.gun import Gun, gun_of
from hexfleet.rulesets.starmada.ships.gunnery.shot import NO_SAVE, SmallCraft

# Each plain kind of flight: the equipment that carries it, and what its craft are called.
CRAFT = {
    "fighter": ("fighter_bay", "fighters"),
    "heavy": ("heavy_fighter_bay", "heavy fighters"),
    "striker": ("striker_bay", "strikers"),
    "drone": ("drones", "drones"),
    "shuttle": ("shuttle_bay", "shuttles"),
}
_CRAFT_GUN = (Clause("Small craft", WeakenShields("halved")), Clause("Small craft", RangeModifiers(0)))
_CARRIED = {bay: kind for kind, (bay, _) in CRAFT.items()}


class Craft(Struct, frozen=True, kw_only=True):
    # The plain kind, then the id of each trait: `fighter`, or `striker+bomber+slow`.
    kind: str
    plain_kind: str
    traits: tuple[str, ...]
    # The key of the equipment that carries it.
    bay: str
    name: str
    size: int
    speed: int
    points: int
    # Against starships and against small craft. None for unarmed craft. Each craft is one point of ROF.
    gun: Gun | None
    dogfight_gun: Gun | None
    defenses: SmallCraft
    # Whether it is spent by attacking.
    suicide: bool
    hyperdrive: bool

    @property
    def figures(self) -> str:
        """Its figures in words, for a record sheet."""
        parts = [f"{self.size} craft", f"speed {self.speed}"]
        if self.gun and self.dogfight_gun:
            on_ships, on_craft = (max(2, gun.to_hit - gun.trait_bonus) for gun in (self.gun, self.dogfight_gun))
            parts += [f"{on_ships}+ and DMG {self.gun.dmg} against starships", f"{on_craft}+ against small craft"]
        if self.defenses.save < NO_SAVE:
            parts.append(f"saves each hit on {self.defenses.save}+")
        return ", ".join(parts)


def craft_of(plain_kind: str, rules: Rules, traits: Sequence[str] = ()) -> Craft:
    def given(field: str) -> dict[str, float]:
        """The value of each of its traits that has one, by the trait's name."""
        keys = {entries("trait")[trait].name: f"trait.{trait}.{field}" for trait in traits}
        return {name: rules[key] for name, key in keys.items() if key in rules}

    def gun(against: str) -> Gun | None:
        bonuses = tuple((name, int(bonus)) for name, bonus in given(against).items())
        return replace(plain_gun, small_craft_penalty=0, on_craft=True, trait_modifiers=bonuses) if plain_gun else None

    bay, name = CRAFT[plain_kind]
    dmg, points = rules[f"craft.{plain_kind}.dmg"], rules[f"craft.{plain_kind}.points"]
    for times in given("dmg_times").values():
        dmg *= times
    for factor in given("factor").values():
        points *= factor
    plain_gun = gun_of(Weapon(range=3, to_hit=rules["flights.to_hit"], dmg=dmg), _CRAFT_GUN, rules) if dmg else None
    return Craft(
        kind="+".join([plain_kind, *traits]),
        plain_kind=plain_kind,
        traits=tuple(traits),
        bay="+".join([bay, *traits]),
        name=" ".join([*(entries("trait")[trait].name.lower() for trait in traits), name]),
        size=rules[f"craft.{plain_kind}.size"],
        speed=max(0, rules[f"craft.{plain_kind}.speed"] + int(sum(given("speed").values()))),
        points=nearest(points),
        gun=gun("to_hit_starships"),
        dogfight_gun=gun("to_hit_craft"),
        defenses=SmallCraft(int(min(given("save").values(), default=NO_SAVE))),
        suicide=plain_kind in ("striker", "drone"),
        hyperdrive=plain_kind == "heavy",
    )


def carried_by(item: Item, rules: Rules) -> Craft | None:
    """The craft in a bay, or in a rack of Drones."""
    return craft_of(_CARRIED[item.id], rules, item.trait_ids) if item.id in _CARRIED else None
