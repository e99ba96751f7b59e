"""Converting a design for a Victory By Any Means campaign."""

import math

from msgspec import Struct

from hexfleet.authoring import Rules, counted
from hexfleet.rulesets.starmada.ships.design.model import Ship, Weapon
from hexfleet.rulesets.starmada.ships.design.ratings import offensive_rating
from hexfleet.rulesets.starmada.ships.design.sums import Sum, SumBuilder, figure, nearest, round_up
from hexfleet.rulesets.starmada.ships.effects.analysis import fires_at


class Conversion(Struct, frozen=True, kw_only=True, rename={"anti_ship": "as", "anti_fighter": "af"}):
    cost: int
    # `a/b`: a EP each turn for every b ships, or part of b.
    maintenance: str
    dv: int
    anti_ship: int
    anti_fighter: int
    command_rating: int
    command_cost: int
    # `BS-H`, `BS-F` and `BS-S`.
    basing: dict[str, int]
    mass_driver: int
    planetkiller: int
    # `Long-Range`, `Short-Range` or empty.
    range_class: str
    # Every identifier and ability, as a force list shows it.
    traits: tuple[str, ...]

    @property
    def line(self) -> str:
        figures = (
            f"Cost {self.cost}, Maint {self.maintenance}, DV {self.dv}, AS {self.anti_ship}, AF {self.anti_fighter}, "
            f"CR {self.command_rating}, CC {self.command_cost}"
        )
        return ", ".join([figures, *(f"{kind} {bays}" for kind, bays in self.basing.items() if bays), *self.traits])


def weapon_range_class(weapon: Weapon, rules: Rules) -> str | None:
    """Empty for a weapon of standard range, and None for one that is not counted."""
    favours = {entry.favours for entry in weapon.entries(rules)}
    if "uncounted" in favours or not fires_at(weapon.effects(rules), small_craft=False):
        return None
    lower = rules["vbam.range_definer"]
    upper = lower + 3
    close_in, inverted, reach = "short" in favours, "long" in favours, weapon.range
    if reach > upper + 3 or (reach == upper + 3 and not close_in) or (reach == upper and inverted):
        return "Long-Range"
    if reach < lower - 3 or (reach == lower - 3 and not inverted) or (reach == lower and close_in):
        return "Short-Range"
    return ""


def _range_class(ship: Ship, rules: Rules) -> str:
    classes = {found for battery in ship.batteries if (found := weapon_range_class(battery, rules)) is not None}
    return classes.pop() if len(classes) == 1 else ""


def _basing(ship: Ship, rules: Rules) -> dict[str, int]:
    strikers = ship.carries("striker_bay") + round_up(ship.carries("drones") / rules["craft.drone.size"])
    return {"BS-H": ship.carries("heavy_fighter_bay"), "BS-F": ship.carries("fighter_bay"), "BS-S": strikers}


def supply_rating(ship: Ship, rules: Rules) -> int:
    return int(ship.carries("cargo_bay") * rules["equipment.cargo_bay.su"] // rules["vbam.base.cargo_per_supply"])


def _estimated_cost(rating: Sum, tally: SumBuilder) -> int:
    return max(1, nearest(rating.total / tally["vbam.base.rating_per_cost"]))


def _cost(ship: Ship, rating: Sum, rules: Rules) -> Sum:
    tally, campaign = SumBuilder(rules), ship.vbam
    once = {
        "Biological": campaign.biological,
        "Blockade Runner": campaign.blockade_runner,
        "Jammer": campaign.jammer,
        "Q-Ship": campaign.q_ship,
        "Tender": campaign.tender,
    }
    if campaign.official.cost is not None:
        tally.add("Base cost", "as you entered it", campaign.official.cost, "official")
    else:
        how = f"combat rating {figure(rating.total)} ÷ {figure(rules['vbam.base.rating_per_cost'])}, at least 1"
        tally.add("Base cost", how, _estimated_cost(rating, tally), rating.provenance)
        # These are in the official conversion, so an official figure holds them already.
        once |= {"Fast": campaign.fast, "Scout": campaign.scout}
        if supply := supply_rating(ship, rules):
            tally.add("Supply", f"{supply} from cargo", supply * tally["vbam.base.supply_cost"])
    for name, carried in once.items():
        if carried:
            tally.add(name, "once", tally[f"vbam.{name.lower().replace(' ', '_').replace('-', '_')}.cost"])
    _add_terror_weapons(ship, tally, "cost")
    return tally.sum()


def _add_terror_weapons(ship: Ship, tally: SumBuilder, field: str) -> None:
    for name, key in (("Mass Driver", "mass_driver"), ("Planetkiller", "planetkiller")):
        if count := ship.carries(key):
            each = tally[f"vbam.{key}.{field}"]
            tally.add(name, f"{count} × {each}", count * each)


def _maintenance(ship: Ship, rating: Sum, rules: Rules) -> tuple[Sum, int]:
    """The EP, and the number of ships that they keep."""
    tally, campaign, official = SumBuilder(rules), ship.vbam, ship.vbam.official

    def add_steps(name: str, count: int, what: str, key: str, paid: int = 0) -> None:
        if steps := count // rules[key] - paid:
            tally.add(name, f"{counted(count, what)}, 1 for each {tally[key]}", steps)

    basing = _basing(ship, rules)
    bays, per_bays = basing["BS-F"] + basing["BS-H"], "vbam.fighter_bays_per_maintenance"
    if official.maintenance:
        points, ships = map(int, official.maintenance.split("/"))
        tally.add("Base bracket", f"{official.maintenance}, as you entered it", points, "official")
        add_steps("Heavy Basing", bays, "bay", per_bays, paid=basing["BS-F"] // rules[per_bays])
    else:
        cost = _estimated_cost(rating, tally) if official.cost is None else official.cost
        brackets = sorted(tally["vbam.base.maintenance"])
        _, points, ships = ([row for row in brackets if row[0] <= cost] or brackets[:1])[-1]
        tally.add("Base bracket", f"{points}/{ships} for a cost of {cost} before traits", points)
        add_steps("Fighter basing", bays, "bay", per_bays)
        add_steps("Fast", ship.engines * campaign.fast, "engine point", "vbam.fast.engines_per_maintenance")
        if campaign.scout:
            tally.add("Scout", f"level {campaign.scout}", campaign.scout * tally["vbam.scout.maintenance"])
    add_steps("Striker basing", basing["BS-S"], "bay", "vbam.striker_bays_per_maintenance")
    engines = ship.engines * campaign.blockade_runner
    add_steps("Blockade Runner", engines, "engine point", "vbam.blockade_runner.engines_per_maintenance")
    add_steps("Tender", campaign.tender, "level", "vbam.tender.levels_per_maintenance")
    if campaign.jammer:
        tally.add("Jammer", f"level {campaign.jammer}", campaign.jammer * tally["vbam.jammer.maintenance"])
    _add_terror_weapons(ship, tally, "maintenance")
    return tally.sum(), ships


def _defense_value(ship: Ship, rules: Rules) -> Sum:
    tally, official = SumBuilder(rules), ship.vbam.official.dv

    def hull_share(construction: str) -> tuple[float, str]:
        above, below = tally[f"vbam.hull_share.{construction}"]
        return ship.hull * above / below, f"hull {ship.hull} × {above}/{below}"

    built = ship.construction(rules)
    share, how = hull_share(built)
    if official is None:
        tally.add("Hull", how, share)
        if ship.mean_shields:
            each = tally["vbam.base.dv_per_shield"]
            tally.add("Shields", f"{figure(ship.mean_shields)} × {figure(each)}", ship.mean_shields * each)
    else:
        tally.add("Base DV", "as you entered it", official, "official")
        if built != "normal":
            usual, usually = hull_share("normal")
            tally.add(f"{built.title()} Construction", f"{how} in place of {usually}", share - usual)
    whole = max(round_up(tally.total), 1)
    if extra := round(whole - tally.total, 9):
        tally.add("Rounding", "up, to at least 1", extra)
    return tally.sum()


def _one_line(tally: SumBuilder, official: int | None, how: str, amount: int, provenance: str = "published") -> Sum:
    if official is None:
        tally.add("Estimate", how, amount, provenance)
        return tally.sum()
    entered = SumBuilder(tally.rules)
    entered.add("Official figure", "as you entered it", official, "official")
    return entered.sum()


def _combat_and_command(ship: Ship, rules: Rules) -> dict[str, Sum]:
    official, sums = ship.vbam.official, {}
    tally, orat = SumBuilder(rules), offensive_rating(ship, rules, on_starships=True)
    per = tally["vbam.base.orat_per_as"]
    how = f"√(ORat {figure(orat.total)} without Anti-Fighter weapons ÷ {figure(per)})"
    sums["as"] = _one_line(tally, official.anti_ship, how, nearest(math.sqrt(orat.total / per)), orat.provenance)

    tally = SumBuilder(rules)
    flak = [battery for battery in ship.batteries if fires_at(battery.effects(rules), small_craft=True)]
    rof = sum(battery.rof * len(battery.mounts) for battery in flak)
    per = tally["vbam.base.rof_per_af"]
    how = f"√(ROF {rof} without Anti-Ship weapons ÷ {figure(per)})"
    sums["af"] = _one_line(tally, official.anti_fighter, how, nearest(math.sqrt(rof / per)))

    tally = SumBuilder(rules)
    scale = tally["vbam.base.command_rating"]
    how = f"{figure(scale)} × √hull {ship.hull}, rounded down"
    command = sums["command_rating"] = _one_line(tally, official.command_rating, how, int(scale * math.sqrt(ship.hull)))

    tally = SumBuilder(rules)
    per = tally["vbam.base.rating_per_command_cost"]
    how = f"command rating {figure(command.total)} ÷ {figure(per)}, rounded down, at least 1"
    sums["command_cost"] = _one_line(tally, official.command_cost, how, max(1, int(command.total // per)))
    return sums


def _traits(ship: Ship, rules: Rules) -> tuple[str, ...]:
    campaign, basing = ship.vbam, _basing(ship, rules)
    plain = {
        "Carrier": basing["BS-F"] + basing["BS-H"] >= rules["vbam.carrier_bays"],
        "Striker Carrier": ship.carries("striker_bay"),
        "Drone Carrier": ship.carries("drones"),
        _range_class(ship, rules): True,
        "Biological": campaign.biological,
        "Blockade Runner": campaign.blockade_runner,
        "Direct Assault": campaign.direct_assault,
        "Fast": campaign.fast,
        "Q-Ship": campaign.q_ship,
    }
    rated = {
        "Jammer": campaign.jammer,
        "Mass Driver": ship.carries("mass_driver"),
        "Passengers": campaign.passengers,
        "Planetkiller": ship.carries("planetkiller"),
        "Scout": campaign.scout,
        "Supply": supply_rating(ship, rules),
        "Tender": campaign.tender,
    }
    return (*(name for name, has in plain.items() if name and has), *(f"{k} ({n})" for k, n in rated.items() if n))


def convert_ship(ship: Ship, rating: Sum, rules: Rules) -> tuple[Conversion, dict[str, Sum]]:
    """The ship's VBAM figures, and the sum behind each."""
    upkeep, ships = _maintenance(ship, rating, rules)
    sums = {"cost": _cost(ship, rating, rules), "maintenance": upkeep, "dv": _defense_value(ship, rules)}
    sums |= _combat_and_command(ship, rules)
    whole = {key: nearest(each.total) for key, each in sums.items()}
    conversion = Conversion(
        cost=whole["cost"],
        maintenance=f"{whole['maintenance']}/{ships}",
        dv=whole["dv"],
        anti_ship=whole["as"],
        anti_fighter=whole["af"],
        command_rating=whole["command_rating"],
        command_cost=whole["command_cost"],
        basing=_basing(ship, rules),
        mass_driver=ship.carries("mass_driver"),
        planetkiller=ship.carries("planetkiller"),
        range_class=_range_class(ship, rules),
        traits=_traits(ship, rules),
    )
    return conversion, sums
