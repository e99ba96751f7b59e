"""What a squadron did, once its tour is over."""

from msgspec import Struct

from hexfleet.fleets.tour.state import Tour
from hexfleet.fleets.tour.values import tour_values
from hexfleet.support.text import counted


class ServiceRecord(Struct, kw_only=True):
    # How the tour ended, in a sentence.
    summary: str
    # Empty unless it was completed.
    honour: str
    victories: int
    defeats: int
    kills: int
    prizes: int
    losses: int
    earned: int
    # The ship with the most kills. Empty if none has any.
    best_ship: str
    # The missions in which a bot commanded the squadron.
    helped: int
    # Whether it had designs of the player's own.
    own_designs: bool


def service_record(tour: Tour) -> ServiceRecord:
    fought, best = len(tour.missions), max(tour.ships, key=lambda ship: (ship.kills, ship.battles), default=None)
    missions = counted(fought, "mission")
    summaries = {
        "completed": f"came through all {missions}",
        "recalled": f"was recalled after {tour.defeats} defeats in {missions}",
        "destroyed": f"lost its last ship in mission {fought}",
        "retired": f"was retired after {missions}",
    }
    return ServiceRecord(
        summary=f"{tour.name} {summaries[tour.ending]}.",
        honour=_honour(tour) if tour.ending == "completed" else "",
        victories=sum(mission.result == "won" for mission in tour.missions),
        defeats=tour.defeats,
        kills=sum(mission.kills for mission in tour.missions),
        prizes=sum(mission.prizes for mission in tour.missions),
        losses=tour.losses,
        earned=sum(sum(mission.earnings.values()) for mission in tour.missions),
        best_ship=best.name if best and best.kills else "",
        helped=sum(mission.helped for mission in tour.missions),
        own_designs=any(ship.design in tour.own_designs for ship in tour.ships),
    )


def _honour(tour: Tour) -> str:
    for honour in tour_values(tour.ruleset).honours:
        limits = ((tour.defeats, honour.most_defeats), (tour.losses, honour.most_losses))
        if all(most is None or count <= most for count, most in limits):
            return honour.title
    return ""
