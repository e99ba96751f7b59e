"""The captain follows the scenario's advice. Its win rates are in benchmarks/voltage.py."""

import pytest

from hexfleet.bots.lookup import make_bot
from hexfleet.fleets.hexes import distance
from hexfleet.rulesets.sfb.play.units import is_frozen
from hexfleet.rulesets.sfb.plugin import SFB
from hexfleet.rulesets.sfb.variants.voltage.endings import Concede
from hexfleet.rulesets.sfb.variants.voltage.rounds import TakeShip
from tests.voltage.bench import Bench, idle


def advice(bench, seat):
    return make_bot(SFB, bench.kit, "captain", 0)(bench.engine.decision(seat), lambda: bench.engine.view(seat))


def let_fly(bench, seat, done):
    while bench.state.waiting and not done():
        waiting = bench.state.waiting[0]
        bench.act(waiting, advice(bench, seat) if waiting == seat else idle(bench.decision))


@pytest.mark.parametrize(("voltage", "behind"), [(200, "Beacon"), (-200, "Kiln")])
def test_the_monster_offers_itself_to_whoever_is_behind(voltage, behind):
    bench = Bench("Kiln", "Beacon", extra_pfs=-1).to_energy()
    bench.campaign.voltage = voltage
    let_fly(bench, "Monster", lambda: bench.world.turn == 2)
    assert distance(bench["Magneto"].at, bench[behind].at) <= 8


def test_the_monster_runs_when_neither_leads():
    bench = Bench("Kiln", "Beacon").to_energy()
    bench.put("Kiln", "2013", "A")
    bench.put("Beacon", "2413", "A")
    let_fly(bench, "Monster", lambda: bench.world.turn == 2)
    assert min(distance(bench["Magneto"].at, bench[ship].at) for ship in ("Kiln", "Beacon")) >= 14


def test_the_monster_gives_the_leader_the_worse_ship():
    bench = Bench("Kiln", "Beacon", "Cairn", "Candle", "Famine", "Cudgel", size="short", turns=1).to_round(3)
    for name in list(bench.campaign.pool)[6:]:
        del bench.campaign.pool[name]
    bench.campaign.voltage = 100
    assert advice(bench, "Monster") == TakeShip("Cudgel")
    bench.campaign.voltage = -100
    assert advice(bench, "Monster") == TakeShip("Famine")


def test_a_wrecked_pf_makes_way_for_a_new_one():
    bench = Bench().to_energy()
    for mount in bench["Spark 1"].mounts:
        mount.lost = 0
    plans = advice(bench, "Monster").plans
    assert [plans[name]["self-destruct"] for name in ("Spark 1", "Spark 2")] == ["on", "off"]


@pytest.mark.parametrize("plotted", [False, True])
@pytest.mark.parametrize("ship", ["Massif", "Cutpurse"])
def test_a_player_scores_and_leaves_in_time(ship, plotted):
    bench = Bench(ship, "Beacon", plotted=plotted, extra_volts=2000).to_energy()
    let_fly(bench, "Blue", lambda: bench.campaign.round == 2)
    assert bench.campaign.voltage > 50
    assert bench.campaign.pool[ship].state == "escaped"


def facing(target):
    bench = Bench("Zenith", "Beacon").to_orders(Zenith={"eccm": 6})
    bench.put("Zenith", "0510", "D")
    bench.put(target, "0511", "A")
    return bench.to_orders(5)


def test_a_player_fires_enough_to_cripple_a_pf_and_no_more_and_leaves_a_wreck_alone():
    bench = facing("Spark 1")
    shots = [shot for shot in advice(bench, "Blue").fire if shot.target == "Spark 1"]
    # A shield of 12 and nine inside, at 5.3 a phaser, out of 22 phasers.
    assert len(shots) == 4
    bench["Spark 1"].crippled = True
    assert advice(bench, "Blue").fire == []


def test_a_player_cripples_its_rival_unless_that_would_feed_the_monster_or_come_too_late():
    bench = facing("Beacon")
    assert {shot.target for shot in advice(bench, "Blue").fire} == {"Beacon"}
    bench.campaign.lost = 400
    assert advice(bench, "Blue").fire == []
    bench.campaign.lost, bench.campaign.last_turn = 0, 1
    assert "Beacon" not in {shot.target for shot in advice(bench, "Blue").fire}


@pytest.mark.parametrize(("voltage", "joins"), [(0, True), (-300, False)])
def test_a_player_joins_a_concession_unless_it_can_still_win(voltage, joins):
    bench = Bench()
    bench.campaign.voltage = voltage
    bench.act("Blue", Concede())
    bench.act("Blue", idle(bench.decision))
    assert (advice(bench, "Red") == Concede()) == joins


@pytest.mark.parametrize(("turns", "frozen"), [(6, True), (2, False)])
def test_it_stops_to_freeze_a_loaded_rival_only_with_time_to_get_home(turns, frozen):
    bench = Bench("Marshal", "Tyrant", extra_pfs=-1, turns=turns).to_energy()
    bench.put("Marshal", "1415", "B")
    bench.put("Tyrant", "1912", "B")
    for mount in bench["Marshal"].mounts[1:5]:
        mount.lost = 0
    seat, held = bench["Marshal"].seat, []
    let_fly(bench, seat, lambda: held.append(is_frozen(bench["Tyrant"])) or held[-1] or bench.world.turn == 2)
    assert any(held) == frozen
