"""Bringing a battle's result home. It depends on the tour and the result alone, so doing it again gives the same."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexfleet.fleets.crews import RANKS
from hexfleet.fleets.damage import in_percent, repaired
from hexfleet.fleets.missions.catalogue import catalogue_of
from hexfleet.fleets.missions.draws import Draws
from hexfleet.fleets.missions.plan import title_of
from hexfleet.fleets.outcome import SURVIVING, ShipOutcome
from hexfleet.fleets.tour import squadron
from hexfleet.fleets.tour.offers import make_offers
from hexfleet.fleets.tour.state import FoughtMission, MissionOffer, MissionResult, Tour, TourShip
from hexfleet.fleets.tour.values import tour_values
from hexfleet.support.text import counted

_DEEDS: dict[MissionResult, str] = {"won": "Won", "drawn": "Drew", "lost": "Lost", "withdrew": "Withdrew from"}


class BattleResult(NamedTuple):
    winners: Sequence[str]
    conceded: Sequence[str]
    ships: Sequence[ShipOutcome]
    # Whether a bot commanded the squadron for any of it.
    helped: bool = False


def debrief(tour: Tour, battle: BattleResult) -> None:
    """End the open battle: carry over its damage, losses and prizes, pay the squadron, and offer what comes next."""
    assert tour.battle
    catalogue, values, offer = catalogue_of(tour.ruleset), tour_values(tour.ruleset), tour.battle.offer
    (own, enemy), title = offer.plan.sides, title_of(catalogue, offer.plan)
    result: MissionResult = "won" if own.seat in battle.winners else "lost" if battle.winners else "drawn"
    result = "withdrew" if own.seat in battle.conceded else result
    # An outcome lists the ships in the order in which they went in, and a game may have respelt a name.
    sailed = [ship.name for ship in squadron.sailing(tour)]
    ends = dict(zip(sailed, (end for end in battle.ships if end.seat == own.seat), strict=False))
    foes = [end for end in battle.ships if end.seat == enemy.seat]

    news: list[str] = []
    for ship in tour.squadron:
        news += _after_battle(tour, ship, ends[ship.name], result, title) if ship.name in ends else _in_port(tour, ship)
    prizes = _prizes(tour, offer, foes) if result == "won" else []
    kills = [end for end in foes if end.fate not in SURVIVING and end not in prizes]
    earnings = {
        "Fee": round(offer.fee * values.fee_shares[result]),
        "Prize money": round(values.prize_money * sum(squadron.hull_of(tour, end.design).points for end in kills)),
        "Allowance": round(values.allowance * values.size),
        "Prizes sold": 0,
    }
    for end in prizes:
        ship = _take(tour, end, enemy.seat)
        if len(tour.squadron) > values.most_ships:
            earnings["Prizes sold"] += squadron.sale_price(tour, ship)
            ship.fate = "sold"
            ship.history.append("Sold at once, since the squadron was full.")
        joins = "is sold, since the squadron is full" if ship.fate else "joins the squadron"
        news.append(f"The enemy's {ship.name} ({ship.design}) is taken as a prize, and {joins}.")

    tour.funds += sum(earnings.values())
    tour.missions.append(
        FoughtMission(
            title=title,
            label=catalogue.settings.missions[offer.plan.kind].label,
            enemy=catalogue.settings.navies[enemy.navy].title,
            bot=offer.bot,
            game=tour.battle.game,
            result=result,
            earnings={what: amount for what, amount in earnings.items() if amount},
            news=news,
            kills=len(kills),
            prizes=len(prizes),
            helped=battle.helped,
        )
    )
    tour.battle = None
    _go_on(tour)


def _after_battle(tour: Tour, ship: TourShip, end: ShipOutcome, result: MissionResult, title: str) -> Iterator[str]:
    values, number = tour_values(tour.ruleset), len(tour.missions) + 1
    ship.battles, ship.kills, ship.damage = ship.battles + 1, ship.kills + end.kills, dict(end.damage)
    score = f", with {counted(end.kills, 'kill')}" * bool(end.kills)
    ship.history.append(f"{_DEEDS[result]} mission {number}, {title}{score}.")
    # A ship that left during the battle is safe. One that is still on a lost field has to run the gauntlet.
    caught = end.fate == "active" and result in ("lost", "withdrew")
    if end.fate == "destroyed" or end.fate == "captured":
        ship.fate = end.fate
    elif caught and end.damage_after >= values.crippled:
        ship.fate = "abandoned"
    if ship.fate:
        ship.history.append(f"{ship.fate.capitalize()} in that battle.")
        why = "was too badly damaged to get away, and " * (ship.fate == "abandoned")
        yield f"{ship.name} {why}was {ship.fate}."
        return
    if caught:
        roll, share = Draws("parting", tour.seed, number, ship.name).roll, end.damage_after + values.parting_damage
        ship.damage = squadron.hull_of(tour, ship.design).damaged_to(ship.damage, share, roll)
        damage = in_percent(squadron.damage_share(tour, ship))
        yield f"{ship.name} was hit as it left the field, and is {damage} damaged."
    elif end.fate == "escaped":
        yield f"{ship.name} left during the battle, and came safely home."
    gains, rank = values.experience, squadron.rank_of(tour, ship)
    ship.experience += gains.battle + gains.victory * (result == "won") + gains.kill * end.kills
    if (now := squadron.rank_of(tour, ship)) > rank:
        ship.history.append(f"Its crew became {RANKS[now]}.")
        yield f"The crew of {ship.name} is now {RANKS[now]}."


def _in_port(tour: Tour, ship: TourShip) -> Iterator[str]:
    before, boxes = ship.damage, squadron.hull_of(tour, ship.design).boxes
    ship.damage, ship.in_port = repaired(boxes, before, tour_values(tour.ruleset).port_repair), False
    if ship.damage != before:
        left = squadron.damage_share(tour, ship)
        yield f"{ship.name} was mended in port" + (f", and is now {in_percent(left)} damaged." if left else ".")


def _prizes(tour: Tour, offer: MissionOffer, foes: Sequence[ShipOutcome]) -> list[ShipOutcome]:
    """The warships that were captured, and the dearest of those that are too crippled to get home."""
    values, charges = tour_values(tour.ruleset), {ship.name for ship in offer.plan.sides[1].ships if ship.charge}
    warships = [end for end in foes if end.name not in charges]
    crippled = [end for end in warships if end.fate in SURVIVING and end.damage_after >= values.crippled]
    crippled.sort(key=lambda end: -squadron.hull_of(tour, end.design).points)
    return [end for end in warships if end.fate == "captured"] + crippled[: values.surrenders]


def _take(tour: Tour, end: ShipOutcome, seat: str) -> TourShip:
    # A prize crew goes aboard: it fills the boxes, other than structure, without which a ship cannot fight.
    boxes = [box for box in squadron.hull_of(tour, end.design).all_boxes if box.structural or not box.needed]
    damage = {box.name: lost for box in boxes if (lost := min(end.damage.get(box.name, 0), box.count - box.needed))}
    taken = f"Taken from the {seat} squadron in mission {len(tour.missions) + 1}."
    tour.ships.append(TourShip(name=end.name, design=end.design, damage=damage, prize=True, history=[taken]))
    return tour.ships[-1]


def _go_on(tour: Tour) -> None:
    values = tour_values(tour.ruleset)
    if tour.defeats >= values.defeats:
        tour.ending = "recalled"
    elif len(tour.missions) >= len(values.ladder):
        tour.ending = "completed" if tour.squadron or tour.missions[-1].result == "won" else "destroyed"
    elif not tour.squadron and all(tour.funds < hull.points for hull in squadron.for_sale(tour)):
        tour.ending = "destroyed"
    else:
        make_offers(tour)
