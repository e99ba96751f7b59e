"""All that the shipyard has to say about one design."""

from msgspec import Struct
from msgspec.structs import replace

from hexfleet.authoring import FieldFault, Rules
from hexfleet.rulesets.starmada.ships.design import checks
from hexfleet.rulesets.starmada.ships.design.model import Ship
from hexfleet.rulesets.starmada.ships.design.ratings import combat_rating, defensive_rating, offensive_rating
from hexfleet.rulesets.starmada.ships.design.space import capacity, space_used
from hexfleet.rulesets.starmada.ships.design.sums import Sum
from hexfleet.rulesets.starmada.ships.design.tables import book_rules
from hexfleet.rulesets.starmada.ships.design.track import damage_track, track_entries
from hexfleet.rulesets.starmada.ships.design.vbam import Conversion, convert_ship


class Review(Struct, frozen=True, kw_only=True):
    name: str
    combat_rating: int
    orat: float
    drat: float
    damage_track: tuple[str, ...]
    capacity: int
    free_space: int
    vbam: Conversion
    # Empty for a legal design.
    faults: tuple[str, ...]
    warnings: tuple[str, ...]
    # The itemised sum behind each figure.
    sums: dict[str, Sum]
    design: Ship


def overrun(ship: Ship, rules: Rules) -> int:
    return max(0, int(space_used(ship, rules).total - capacity(ship, rules).total))


def review_ship(ship: Ship, rules: Rules, notes: tuple[str, ...] = ()) -> Review:
    """`ship` must be tidy. `notes` are warnings from reading it."""
    orat, drat = offensive_rating(ship, rules), defensive_rating(ship, rules)
    rating, room, used = combat_rating(orat, drat, rules), capacity(ship, rules), space_used(ship, rules)
    conversion, campaign_sums = convert_ship(ship, rating, rules)
    faults, warnings = [fault.text for fault in checks.faults(ship, rules)], [*notes, *checks.warnings(ship, rules)]
    if used.total > room.total:
        over = f"The design takes {used.total:.0f} SU, {used.total - room.total:.0f} over its hull's {room.total:.0f}."
        if ship.waive_space:
            warnings.append(f"{over} Hexfleet's space tables are stand-ins, so it may well fit under the real ones.")
        else:
            faults.append(f"{over} Make room, or waive the space limit.")
    sums = {"combat_rating": rating, "orat": orat, "drat": drat, "capacity": room, "space": used}
    return Review(
        name=ship.name,
        combat_rating=int(rating.total),
        orat=orat.total,
        drat=drat.total,
        damage_track=damage_track(ship, rules),
        capacity=int(room.total),
        free_space=int(room.total - used.total),
        vbam=conversion,
        faults=tuple(faults),
        warnings=tuple(warnings),
        sums=sums | {"damage_track": track_entries(ship, rules)} | campaign_sums,
        design=ship,
    )


def by_field(review: Review, rules: Rules) -> list[FieldFault]:
    """An overrun of space belongs to the hull."""
    fields = {fault.text: fault.field for fault in checks.faults(review.design, rules)}
    return [FieldFault(fields.get(text, "hull"), text) for text in review.faults]


def review_for_battle(ship: Ship, rules: Rules) -> Review:
    """A ship that fits the default space tables may fight under any others, or typing in the book's would ground it."""
    review = review_ship(ship, rules)
    if review.faults and not overrun(ship, book_rules()):
        return review_ship(replace(ship, waive_space=True), rules)
    return review
