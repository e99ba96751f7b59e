"""A tour as its page shows it. Every price and every chance to act is worked out here, and none in the browser."""

from functools import partial

from msgspec import Struct
from msgspec.structs import asdict

from hexfleet.fleets.crews import RANKS
from hexfleet.fleets.damage import damage_in_words, in_percent, share_lost
from hexfleet.fleets.hulls import Hull
from hexfleet.fleets.missions.briefing import MissionBriefing, briefing
from hexfleet.fleets.missions.catalogue import catalogue_of
from hexfleet.fleets.missions.plan import title_of
from hexfleet.fleets.tour import squadron
from hexfleet.fleets.tour.offers import advantage, mission_scenario, with_squadron
from hexfleet.fleets.tour.orders import repair_quote, would_strand
from hexfleet.fleets.tour.service_record import ServiceRecord, service_record
from hexfleet.fleets.tour.state import Ending, FoughtMission, MissionOffer, Tour, TourShip
from hexfleet.fleets.tour.values import tour_values
from hexfleet.support.json_data import to_json_data


class DesignView(Struct, kw_only=True):
    design: str
    role: str
    summary: str
    points: int
    look: dict[str, object]


class ShipView(Struct, kw_only=True):
    name: str
    kind: DesignView
    fate: str
    flagship: bool
    prize: bool
    in_port: bool
    # The share of its structure that is gone, and all that it has lost, in words.
    damage: float
    lost: str
    crippled: bool
    crew: str
    experience: int
    # The points for its crew's next rank. Null at the highest.
    next_rank: int | None
    battles: int
    kills: int
    history: list[str]
    # The costs of the two repairs, and the share of damage that the lesser would leave. Null if there is none to make.
    repair: int | None
    half_repair: tuple[int, float] | None
    # Null if it cannot be sold.
    sale: int | None
    unused: bool


class OfferView(Struct, kw_only=True):
    title: str
    risk: str
    bot: str
    fee: int
    # The squadron's strength over an even match's, and the same in words.
    advantage: float
    odds: str
    # Null while no ship is ready to sail.
    briefing: MissionBriefing | None


class OpenBattleView(Struct, kw_only=True):
    game: str
    title: str
    bot: str
    fee: int


class TourSummary(Struct, kw_only=True):
    ruleset: str
    name: str
    navy: str
    # The enemy's commander in each mission, and so how many there are.
    ladder: list[str]
    missions: list[FoughtMission]
    battle: OpenBattleView | None
    ending: Ending
    record: ServiceRecord | None


class TourView(TourSummary, kw_only=True):
    funds: int
    defeats: int
    most_defeats: int
    most_ships: int
    ships: list[ShipView]
    repair_all: int
    for_sale: list[DesignView]
    offers: list[OfferView]
    # The rules of a tour, in sentences.
    rules: list[str]
    withdrawal: str


def design_view(hull: Hull) -> DesignView:
    listed = hull.ship_class
    return DesignView(
        design=hull.name, role=listed.role, summary=listed.summary, points=hull.points, look=to_json_data(listed.look)
    )


def _ship_view(tour: Tour, ship: TourShip) -> ShipView:
    values, hull, rank = tour_values(tour.ruleset), squadron.hull_of(tour, ship.design), squadron.rank_of(tour, ship)
    damage, (left, cost) = squadron.damage_share(tour, ship), repair_quote(tour, ship, half=True)
    return ShipView(
        name=ship.name,
        kind=design_view(hull),
        fate=ship.fate,
        flagship=ship in squadron.sailing(tour)[:1],
        prize=ship.prize,
        in_port=ship.in_port,
        damage=damage,
        lost=damage_in_words(ship.damage, hull.all_boxes),
        crippled=damage >= values.crippled,
        crew=RANKS[rank],
        experience=ship.experience,
        next_rank=next(iter(values.experience.ranks[rank + 1 :]), None),
        battles=ship.battles,
        kills=ship.kills,
        history=ship.history,
        repair=repair_quote(tour, ship)[1] if ship.damage else None,
        half_repair=(cost, share_lost(left, hull.boxes)) if left and left != ship.damage else None,
        sale=None if ship.fate or would_strand(tour, ship) else squadron.sale_price(tour, ship),
        unused=squadron.is_unused(ship),
    )


def _offer_view(tour: Tour, offer: MissionOffer) -> OfferView:
    catalogue, edge, brief = catalogue_of(tour.ruleset), round(advantage(tour, offer), 2), None
    if squadron.sailing(tour):
        scenario = mission_scenario(tour, offer)
        brief = briefing(catalogue, with_squadron(tour, offer), scenario, partial(squadron.hull_of, tour))
    return OfferView(
        title=title_of(catalogue, offer.plan),
        risk=offer.risk,
        bot=offer.bot,
        fee=offer.fee,
        advantage=edge,
        odds=next(odds.words for odds in tour_values(tour.ruleset).odds if edge >= odds.least),
        briefing=brief,
    )


def _withdrawal_in_words(ruleset: str) -> str:
    values = tour_values(ruleset)
    return (
        f"If you lose or withdraw, each ship that is still on the map takes {in_percent(values.parting_damage)} more "
        f"damage, and one that is already {in_percent(values.crippled)} damaged is abandoned. Withdrawing counts as a "
        "defeat."
    )


def rules_in_words(ruleset: str) -> list[str]:
    values = tour_values(ruleset)
    gains, crippled = values.experience, in_percent(values.crippled)
    return [
        f"A tour has {len(values.ladder)} missions. The squadron is recalled at {values.defeats} defeats, and the tour "
        "also ends if it has no ship and cannot buy one.",
        f"A victory earns the mission's fee, and a draw {in_percent(values.fee_shares['drawn'])} of it. Whatever the "
        f"result, you get {in_percent(values.prize_money)} of the points of each enemy ship destroyed, and an "
        f"allowance of {round(values.allowance * values.size)}.",
        "Damage lasts until you pay to repair it. A ship that stays in port for a mission mends up to "
        f"{in_percent(values.port_repair)} of its structure for nothing.",
        "A ship that leaves a battle by the game's own rules always comes home. The rest may fight on and win.",
        _withdrawal_in_words(ruleset),
        "If you win, you keep each warship that you captured. The dearest enemy that survives at least "
        f"{crippled} damaged is run down, and surrenders too.",
        f"A crew gains {gains.battle} experience for a battle, {gains.victory} for a victory and {gains.kill} for each "
        f"kill. It is {RANKS[1]} at {gains.ranks[1]} and {RANKS[2]} at {gains.ranks[2]}, and then fights a little "
        "better, as the game's manual says.",
    ]


def tour_summary(tour: Tour) -> TourSummary:
    catalogue, battle = catalogue_of(tour.ruleset), None
    if tour.battle:
        offer = tour.battle.offer
        battle = OpenBattleView(
            game=tour.battle.game, title=title_of(catalogue, offer.plan), bot=offer.bot, fee=offer.fee
        )
    return TourSummary(
        ruleset=tour.ruleset,
        name=tour.name,
        navy=catalogue.settings.navies[tour.navy].title,
        ladder=tour_values(tour.ruleset).ladder,
        missions=tour.missions,
        battle=battle,
        ending=tour.ending,
        record=service_record(tour) if tour.ending else None,
    )


def tour_view(tour: Tour) -> TourView:
    values, ships = tour_values(tour.ruleset), [_ship_view(tour, ship) for ship in tour.ships]
    return TourView(
        **asdict(tour_summary(tour)),
        funds=tour.funds,
        defeats=tour.defeats,
        most_defeats=values.defeats,
        most_ships=values.most_ships,
        ships=ships,
        repair_all=sum(ship.repair or 0 for ship in ships if not ship.fate),
        for_sale=sorted(map(design_view, squadron.for_sale(tour)), key=lambda kind: kind.points),
        offers=[_offer_view(tour, offer) for offer in tour.offers],
        rules=rules_in_words(tour.ruleset),
        withdrawal=_withdrawal_in_words(tour.ruleset),
    )
