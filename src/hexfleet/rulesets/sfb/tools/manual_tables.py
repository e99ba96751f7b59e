"""The tables of the manual."""

from collections.abc import Iterable, Sequence

from hexfleet.authoring import Rules
from hexfleet.rulesets.sfb.model.kit import Kit, Weapon
from hexfleet.rulesets.sfb.model.range_tables import range_heads
from hexfleet.rulesets.sfb.model.setup import Setup
from hexfleet.rulesets.sfb.ships.design import title
from hexfleet.rulesets.sfb.ships.design_files import shipped
from hexfleet.rulesets.sfb.variants.modules import MODULES, kit_for

Rows = Sequence[Sequence[object]]


def weapons_of(kits: Iterable[Kit]) -> dict[str, Weapon]:
    """Each as the first kit that has it gives it."""
    weapons: dict[str, Weapon] = {}
    for kit in kits:
        weapons |= {key: weapon for key, weapon in kit.weapons.items() if key not in weapons}
    return weapons


def every_weapon(rules: Rules) -> dict[str, Weapon]:
    """The base game's weapons, and those that any module adds."""
    return weapons_of(kit_for(rules, Setup(modules=[name])) for name in MODULES)


def turn_mode_row(top_speeds: Sequence[int]) -> list[str]:
    """The speeds of each turn mode, from mode 1."""
    starts = [2, *(top + 1 for top in top_speeds)]
    return [f"{start}–{top}" for start, top in zip(starts, [*top_speeds, 32], strict=True) if start <= top]


def chart_rows(kit: Kit) -> Rows:
    rows = kit.charts["ship"].rows
    head = ["2d6", *"ABCDEFGHIJKLMNOPQRSTUVWXYZ"[: max(map(len, rows.values()))]]
    return [head, *([roll, *(title(entry) + "*" * once for entry, once in row)] for roll, row in rows.items())]


def manual_tables(rules: Rules) -> dict[str, Rows]:
    def figures(values: Sequence[float]) -> list[str]:
        return [f"{value:g}" for value in values]

    plasma, drones, racks = (rules.table(f"{key}.types") for key in ("plasma", "drone", "rack"))
    costs = ("life_support", "full_shields", "minimum_shields")
    casualties = rules["boarding.casualties"]
    invented = {each.name for each in rules.all_inventions}
    printed = {name: weapon for name, weapon in every_weapon(rules).items() if name not in invented}
    tables: dict[str, Rows] = {name: chart for name, weapon in printed.items() if (chart := weapon.chart())}
    for module in MODULES.values():
        tables |= module.manual_tables(rules)
    return tables | {
        "arcs": [
            ["Arc", "From", "To"],
            *([name, *(f"{n}°" for n in span)] for name, span in rules.table("arcs").items()),
        ],
        "turn-modes": [
            ["Category", *range(1, 9)],
            *([name, *turn_mode_row(r)] for name, r in rules.table("turn_modes").items()),
        ],
        "running-costs": [
            ["Size class", *range(1, 6)],
            *([key.replace("_", " ").capitalize(), *figures(rules[f"energy.{key}"])] for key in costs),
        ],
        "drones": [
            ["Type", "Speed", "Turns", "Warhead", "Killed by", "Spaces"],
            *(
                [name, *figures([d[key] for key in ("speed", "turns", "warhead", "kill", "spaces")])]
                for name, d in drones.items()
            ),
        ],
        "racks": [
            ["Rack", "Spaces", "Launches a turn", "Impulses between"],
            *([name, rack["spaces"], rack["shots"], rack["gap"]] for name, rack in racks.items()),
        ],
        "plasma": [
            ["Hexes", *range_heads(rules["plasma.bands"])],
            *([name, *p["warhead"]] for name, p in plasma.items()),
        ],
        "plasma-arming": [
            ["Type", "Arming", "Holding", "Shotgun"],
            *(
                [name, " + ".join(map(str, p["arming"])), p["hold"] if p["holds"] else "cannot", p["shotgun"] or "–"]
                for name, p in plasma.items()
            ),
        ],
        "plasma-bolts": [
            ["Range", *range_heads(rules["plasma.bolt_bands"])],
            ["Hits on up to", *rules["plasma.bolt_hit"]],
        ],
        "chart": chart_rows(kit_for(rules, Setup())),
        "repairs": [["Box", "Points"], *([title(box), cost] for box, cost in rules.table("repair.cost").items())],
        "casualties": [
            ["Die \\ parties", *range(1, len(casualties[0]) + 1)],
            *([n, *row] for n, row in enumerate(casualties, 1)),
        ],
        "cloak": [
            ["Range", *range_heads(rules["cloak.ranges"]), "more"],
            ["Subtract", *rules["cloak.range_factor"]],
            ["Speed", *range_heads(rules["cloak.speeds"]), "more"],
            ["Add", *rules["cloak.speed_factor"]],
        ],
        "ships": [
            ["Class", "Navy", "Role", "BPV", "Weapons"],
            *([d.name, d.faction, d.role, d.bpv, d.armament()] for d in shipped().values()),
        ],
    }
