"""A tour's rules, with staged results. The expected figures are worked out by hand from fleets/data/tour.toml."""

import msgspec
import pytest

import hexfleet
from hexfleet.engine.registry import get_ruleset
from hexfleet.fleets.deployment import FleetShip
from hexfleet.fleets.encounter import Encounter
from hexfleet.fleets.missions.catalogue import catalogue_of
from hexfleet.fleets.missions.plan import PlannedShip
from hexfleet.fleets.outcome import ShipOutcome
from hexfleet.fleets.survivors import ship_outcomes
from hexfleet.fleets.tour import squadron
from hexfleet.fleets.tour.debrief import BattleResult, debrief
from hexfleet.fleets.tour.offers import advantage, mission_scenario, new_tour
from hexfleet.fleets.tour.orders import (
    Buy,
    KeepInPort,
    Rename,
    Repair,
    RepairAll,
    Retire,
    Sell,
    give_order,
    set_out,
)
from hexfleet.fleets.tour.state import TourShip, read_tour
from hexfleet.fleets.tour.values import tour_values
from hexfleet.fleets.tour.view import tour_view
from hexfleet.support.errors import HexfleetError, InputError

GAMES = ("starmada", "sfb", "starblazers")
ALLOWANCE = round(tour_values("starmada").allowance * tour_values("starmada").size)


@pytest.fixture
def tour():
    """Three Vigils of 205 points and 10 hull, offered 100 to fight a Maul (235), a Pike (145) and a Grapnel (122)."""
    made = new_tour("starmada", "Concord", "The Long Watch", 1)
    made.ships, made.funds = [TourShip(name=name, design="Vigil", battles=1) for name in ("One", "Two", "Three")], 0
    offer = made.offers[0]
    offer.fee, offer.plan.kind, offer.plan.sides[0].ships = 100, "fleet-action", []
    offer.plan.sides[1].ships = [PlannedShip(f"Red {design}", design) for design in ("Maul", "Pike", "Grapnel")]
    return made


def fight(tour, result, **ends):
    """Each keyword is a ship's name, with its fate, its damage and perhaps its kills. The rest come through unhurt."""
    own, enemy = (offer := tour.offers[0]).plan.sides
    ships = []
    for seat, fleet in ((own.seat, squadron.sailing(tour) + own.ships), (enemy.seat, enemy.ships)):
        for ship in fleet:
            fate, damage, *kills = ends.get(ship.name.removeprefix("Red "), ("active", ship.damage))
            (hull,) = (box for box in squadron.hull_of(tour, ship.design).boxes if box.name == "hull")
            after = 1 if fate == "destroyed" else damage.get("hull", 0) / hull.count
            ships.append(
                ShipOutcome(
                    **{"seat": seat, "name": ship.name, "design": ship.design, "fate": fate, "damage": damage},
                    **{"damage_before": 0, "damage_after": after, "lost": "", "damage_dealt": 0, "kills": sum(kills)},
                )
            )
    set_out(tour, offer, "game")
    winners = {"won": [own.seat], "drawn": []}.get(result, [enemy.seat])
    debrief(tour, BattleResult(winners, [own.seat] * (result == "withdrew"), ships))
    return {ship.name: ship for ship in tour.ships}


def test_a_victory_carries_over_damage_losses_prizes_and_pay(tour):
    ships = fight(
        tour,
        "won",
        One=("active", {"hull": 6, "engines": 2}, 2),
        Two=("destroyed", {"hull": 10}),
        Maul=("destroyed", {}),
        Pike=("active", {"hull": 4}),
        Grapnel=("captured", {"hull": 1, "crew": 8}),
    )
    assert [ship.name for ship in tour.squadron] == ["One", "Three", "Red Grapnel", "Red Pike"]
    assert (ships["One"].damage, ships["Two"].fate) == ({"hull": 6, "engines": 2}, "destroyed")
    assert (ships["Red Pike"].damage, ships["Red Grapnel"].damage) == ({"hull": 4}, {"hull": 1})
    assert (ships["One"].experience, ships["Three"].experience, ships["Red Pike"].experience) == (4, 2, 0)
    # 15% of the Maul. A prize is its own reward.
    assert tour.missions[0].earnings == {"Fee": 100, "Prize money": 35, "Allowance": ALLOWANCE}
    assert tour.funds == 135 + ALLOWANCE
    placed = {s["name"]: s.get("damage") for s in mission_scenario(tour, tour.offers[0]).setup["sides"][0]["ships"]}
    assert placed["One"] == {"hull": 6, "engines": 2} and placed["Red Pike"] == {"hull": 4} and "Two" not in placed


@pytest.mark.parametrize("result", ["lost", "withdrew"])
def test_only_a_ship_that_left_in_time_is_safe_from_a_defeat(tour, result):
    ends = {"One": ("escaped", {"hull": 8}), "Two": ("active", {"hull": 5}), "Three": ("active", {"hull": 4})}
    ships = fight(tour, result, **ends, Pike=("captured", {"crew": 8}))
    assert (ships["One"].fate, ships["One"].damage) == ("", {"hull": 8})
    assert ships["Two"].fate == "abandoned"
    # 40% and 15% more is 5.5 boxes, which rounds up.
    assert (ships["Three"].fate, ships["Three"].damage["hull"]) == ("", 6)
    assert "Red Pike" not in ships and "Fee" not in tour.missions[0].earnings
    assert (tour.missions[0].result, tour.defeats) == (result, 1)


def test_a_draw_pays_half_and_costs_no_ship(tour):
    ships = fight(tour, "drawn", One=("active", {"hull": 9}), Pike=("active", {"hull": 7}))
    assert (len(ships), ships["One"].damage, tour.defeats, tour.funds) == (3, {"hull": 9}, 0, 50 + ALLOWANCE)


def test_a_prize_that_has_no_berth_is_sold(tour):
    tour.ships += [TourShip(name=f"More {n}", design="Kestrel") for n in range(3)]
    ships = fight(tour, "won", Pike=("captured", {}))
    assert (ships["Red Pike"].fate, tour.missions[0].earnings["Prizes sold"]) == ("sold", 87)


def test_repairs_cost_what_is_quoted_and_two_halves_cost_the_whole(tour):
    ship, tour.funds = tour.ships[0], 100
    ship.damage = {"hull": 4}
    # 35% of 205 for the whole hull: 28.7 for four boxes, and 14.35 for two.
    shown = tour_view(tour).ships[0]
    assert (shown.repair, shown.half_repair, shown.sale) == (29, (14, 0.2), 123 - 29)
    give_order(tour, Repair("one", half=True))
    assert (ship.damage, tour.funds) == ({"hull": 2}, 86)
    give_order(tour, RepairAll())
    assert (ship.damage, tour.funds) == ({}, 71)


def test_a_ship_in_port_misses_the_battle_and_is_mended(tour):
    tour.ships[0].damage, before = {"hull": 5}, advantage(tour, tour.offers[0])
    give_order(tour, KeepInPort("One"))
    assert advantage(tour, tour.offers[0]) < before
    assert [s["name"] for s in mission_scenario(tour, tour.offers[0]).setup["sides"][0]["ships"]] == ["Two", "Three"]
    one = fight(tour, "lost")["One"]
    assert (one.damage, one.battles, one.in_port) == ({"hull": 2}, 1, False)


def test_a_new_ship_can_be_given_back_and_one_that_has_fought_sells_for_less(tour):
    give_order(tour, Sell("One"))
    give_order(tour, Buy("kestrel"))
    assert tour.funds == 123 - 104
    give_order(tour, Sell(tour.ships[-1].name))
    assert (tour.funds, [(s.name, s.fate) for s in tour.ships]) == (123, [("One", "sold"), ("Two", ""), ("Three", "")])


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (Buy("Vigil"), "costs 205, and the squadron has 0"),
        (Buy("Maul"), "design"),
        (Repair("One"), "costs 65"),
        (Repair("Nobody"), "ship"),
        (Sell("One"), "the last ship"),
        (Rename("One", "red maul"), "Another ship"),
        (Rename("One", " \n!"), "needs a name"),
        (Rename("One", "x" * 41), "at most 40"),
    ],
)
def test_a_refused_order_says_why_and_changes_nothing(tour, order, reason):
    tour.ships = [TourShip(name="One", design="Vigil", battles=1, damage={"hull": 9})]
    before = msgspec.json.encode(tour)
    with pytest.raises(HexfleetError, match=reason):
        give_order(tour, order)
    assert msgspec.json.encode(tour) == before


def test_eight_missions_climb_the_ladder_and_end_with_a_service_record(tour):
    while not tour.ending:
        assert len({offer.plan.kind for offer in tour.offers}) == 2
        fight(tour, "won", One=("active", {}, 1))
    bots = get_ruleset("starmada").bots()
    rungs = ["ensign"] * 2 + ["lieutenant"] * 2 + ["captain"] * 3 + ["admiral"]
    assert [mission.bot for mission in tour.missions] == [rung if rung in bots else "captain" for rung in rungs]
    shown = tour_view(tour)
    assert (shown.record.honour, shown.record.victories, shown.record.best_ship) == ("Star of the Fleet", 8, "One")
    assert (shown.ships[0].crew, shown.ships[0].experience, shown.offers) == ("veteran", 24, [])
    with pytest.raises(HexfleetError, match="over"):
        give_order(tour, Buy("Kestrel"))


def test_the_other_ways_in_which_a_tour_ends(tour):
    stored = msgspec.json.encode(tour)
    for _ in range(3):
        fight(tour, "withdrew")
    assert tour_view(tour).record.summary == "The Long Watch was recalled after 3 defeats in 3 missions."
    sunk = dict.fromkeys(("One", "Two", "Three"), ("destroyed", {}))
    fight(poor := read_tour(stored), "lost", **sunk)
    (rich := read_tour(stored)).funds = 500
    fight(rich, "lost", **sunk)
    assert (poor.ending, rich.ending, tour_view(rich).offers[0].briefing) == ("destroyed", "", None)
    with pytest.raises(InputError, match="Buy one"):
        mission_scenario(rich, rich.offers[0])
    give_order(rich, Retire())
    assert (tour_view(rich).record.losses, tour_view(rich).record.honour) == (3, "")


def test_ships_that_are_lent_for_a_mission_are_not_taken_for_the_squadrons(tour):
    plan = tour.offers[0].plan
    plan.kind, plan.sides[0].role, plan.sides[1].role = "convoy", "defender", "attacker"
    plan.sides[0].ships = [PlannedShip("Plenty", "Freighter", {"hull": 6}, charge=True)]
    tour.ships[1].design, tour.ships[1].damage = "Aerie", {"hull": 2}
    battle = hexfleet.new_game(mission_scenario(tour, tour.offers[0]), seed=1)
    battle.concede(battle.seats[1])
    set_out(tour, tour.offers[0], "game")
    debrief(tour, BattleResult(battle.result.winners, battle.conceded, ship_outcomes(battle)))
    assert [(ship.name, ship.damage) for ship in tour.ships] == [("One", {}), ("Two", {"hull": 2}), ("Three", {})]


def test_a_tour_goes_on_with_designs_that_the_game_no_longer_has():
    stored = msgspec.json.encode(made := new_tour("starmada", "Concord", "Old", 3))
    for design in made.designs:
        stored = stored.replace(f'"{design}"'.encode(), f'"Old {design}"'.encode())
    tour = read_tour(stored)
    foe = tour.offers[0].plan.sides[1].ships[0]
    assert fight(tour, "won", **{foe.name: ("captured", {})})[foe.name].design.startswith("Old ")
    assert all(ship.design.startswith("Old ") for ship in tour_view(tour).offers[0].briefing.sides[0].ships[:2])


def test_a_tour_of_a_later_version_is_refused(tour):
    with pytest.raises(InputError, match="Upgrade Hexfleet"):
        read_tour(msgspec.json.encode(msgspec.structs.replace(tour, version=2)))


@pytest.mark.parametrize("game", GAMES)
def test_in_each_game_a_real_battles_damage_starts_the_next(game):
    tour = new_tour(game, next(iter(catalogue_of(game).navies)), "Trial", 2)
    assert tour.funds + sum(squadron.hull_of(tour, s.design).points for s in tour.ships) == tour_values(game).size
    battle = hexfleet.new_game(mission_scenario(tour, tour.offers[0]), seed=1)
    battle.concede(tour.navy)
    set_out(tour, tour.offers[0], "game")
    debrief(tour, BattleResult(battle.result.winners, battle.conceded, ship_outcomes(battle)))
    tour = read_tour(msgspec.json.encode(tour))
    again = hexfleet.new_game(mission_scenario(tour, tour.offers[1]), seed=1)
    again.concede(tour.navy)
    started = {ship.name: ship.damage_before for ship in ship_outcomes(again)}
    for ship in tour_view(tour).ships:
        assert 0.15 <= ship.damage == started[ship.name] < 0.4


def duel(game, design, experience):
    """Two ships alike but for the first's crew."""
    designs = catalogue_of(game).hulls[design].ship_class.designs
    fleets = {"Blue": [FleetShip(designs, "Old", {}, experience)], "Red": [FleetShip(designs, "Raw")]}
    return hexfleet.new_game(get_ruleset(game).encounter(fleets, Encounter(range="short")), seed=1).engine


@pytest.mark.parametrize(("experience", "bonuses"), [(1, [0, 0, 1]), (2, [0, 1, 1])])
def test_an_experienced_crew_aims_better_in_starmada(experience, bonuses):
    from hexfleet.rulesets.starmada.ships.gunnery.outfit import Sensors
    from hexfleet.rulesets.starmada.ships.gunnery.shot import Target, aim

    old, raw = (record.mounts[0].gun for record in duel("starmada", "Maul", experience).kit.records.values())
    shots = [[aim(gun, gun.range * band // 3, Sensors(), Target()) for band in (1, 2, 3)] for gun in (raw, old)]
    assert [plain.need - better.need for plain, better in zip(*shots, strict=True)] == bonuses
    assert "experienced crew +1" in shots[1][2].modifiers


@pytest.mark.parametrize(("experience", "lent"), [(1, (0, 1)), (2, (1, 1))])
def test_an_experienced_crew_lends_electronic_warfare_in_star_fleet_battles(experience, lent):
    engine = duel("sfb", "Warden", experience)
    kit, units = engine.kit, engine.state.world.units
    found = [(kit.sensors.ecm(kit, units[name]), kit.sensors.eccm(kit, units[name])) for name in ("Old", "Raw")]
    assert found == [lent, (0, 0)]


@pytest.mark.parametrize(("experience", "bonus"), [(1, 4), (2, 8)])
def test_an_experienced_crew_aims_better_in_star_blazers(experience, bonus):
    from hexfleet.rulesets.starblazers.play.aiming import Sight

    table = duel("starblazers", "Bulwark", experience).table
    old, raw = table.world.ships.values()
    raw.at = (old.at[0], old.at[1] - 10)
    assert (
        Sight(table, old, raw.id).turret(0, "fire").chance - Sight(table, raw, old.id).turret(0, "fire").chance == bonus
    )
