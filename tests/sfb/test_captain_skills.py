"""The captain's foresight and its rarer systems, each in a position that calls for it, and the lower rungs' errors."""

import random
from functools import partial

import pytest

from hexfleet.authoring import distance, from_label
from hexfleet.bots.lookup import make_bot
from hexfleet.rulesets.sfb.bots.captain.firepower import battery, seen_ready, whole
from hexfleet.rulesets.sfb.bots.captain.forecast import intent_of, track_of
from hexfleet.rulesets.sfb.model.state import POINT, Act, Load
from hexfleet.rulesets.sfb.play.energy.allocation import Energy
from hexfleet.rulesets.sfb.play.geometry import bearing_of, in_front
from hexfleet.rulesets.sfb.play.orders.decision import Orders, Steering
from hexfleet.rulesets.sfb.plugin import SFB
from tests.sfb.fight import Fight, facing
from tests.sfb.test_captain import ask, command


def disarm(ship):
    for mount in ship.mounts:
        mount.lost = 0


def empty(fight, name):
    """As if it had fired everything in the last impulse of the turn before."""
    ship = fight[name]
    for gun, mount in zip(fight.kit.of(ship).guns, ship.mounts, strict=True):
        mount.fired = fight.world.clock - fight.world.impulse
        ship.secret.loads[gun.index] = gun.weapon.spent(ship.secret.loads[gun.index])


def play(fight, done, turns, bot="captain"):
    """A bot flies A, while B stands still with its weapons held."""
    player = make_bot(SFB, fight.kit, bot, 1)
    while (waiting := fight.engine.state.waiting) and not done() and fight.world.turn <= turns:
        decision = fight.engine.decision(seat := waiting[0])
        if seat == "A":
            fight.act(seat, player(decision, lambda: fight.engine.view("A")))
        elif isinstance(decision, Energy):
            fight.allocate()
        else:
            fight.act(seat, Orders())


def test_firepower_is_the_sum_of_the_charts():
    fight = facing(4)
    guns = battery(fight.kit, whole(fight.kit, fight["A"]))
    # At range 4 a photon of 16 hits on 1 to 4, a phaser-1 does 23/6 and a phaser-3 2/6. Four phaser-1s bear astern.
    assert guns.at(4) == pytest.approx(4 * 16 * 4 / 6 + 6 * 23 / 6 + 2 * 2 / 6)
    assert guns.at(4, 180) == pytest.approx(4 * 23 / 6 + 2 * 2 / 6)


def test_a_photon_that_was_seen_to_fire_is_not_feared_for_two_turns():
    fight = facing(12)
    fight.order(fight.shot("B", "photon", "A"))
    counts = [sum(n for gun, n, _ in seen_ready(fight.kit, fight["B"], turn) if gun.index < 4) for turn in (1, 2, 3)]
    assert counts == [3, 3, 4]


@pytest.mark.parametrize(
    ("heading", "straight", "spent", "intent"),
    [("D", 9, False, "closing"), ("B", 9, False, "holding"), ("B", 1, False, "closing"), ("B", 1, True, "fleeing")],
)
def test_it_reads_an_enemy_from_its_heading_its_last_turn_and_its_tubes(heading, straight, spent, intent):
    fight = Fight("A Reaver 2020 A", f"B Warden 2010 {heading}").allocate(B={"speed": 16}).to(1)
    fight["B"].straight = straight
    if spent:
        empty(fight, "B")
    assert intent_of(fight.kit, fight.world, fight["B"], fight["A"]) == intent
    end = track_of(fight.kit, fight.world, fight["B"], fight["A"], intent, 24)[-1][0]
    assert (distance(end, fight["A"].at) < 12) == (intent == "closing")


def test_it_goes_round_a_wall_to_reach_the_enemy():
    wall = {"terrain": {"planets": [f"20{row:02}" for row in range(9, 22)]}}
    fight = Fight("A Reaver 1515 B", "B Warden 2515 B", speed=12, modules=["terrain"], extra=wall)
    play(fight, lambda: fight.seen("fired"), 4)
    assert fight.seen("fired")
    assert not fight.seen("sheered-off")


def test_it_attacks_a_ship_that_never_turns_from_outside_its_heavy_arcs():
    fight = Fight("A Reaver 2029 A", "B Warden 2012 D", speed=12)
    exposed = []

    def done():
        a, b = fight["A"], fight["B"]
        exposed.append(distance(a.at, b.at) <= 6 and in_front(bearing_of(b, a)))
        return b.damage

    play(fight, done, 4)
    assert fight["B"].damage
    assert not any(exposed)


def test_it_keeps_away_with_a_lead_in_the_last_turn_and_closes_without_one():
    def range_after(hurt):
        fight = Fight("A Warden 2020 B", "B Warden 2009 D", speed=12, rules={"game.turn_limit": 1})
        fight[hurt].damage, ranges = 1, []
        play(fight, lambda: ranges.append(distance(fight["A"].at, fight["B"].at)), 1)
        return min(ranges)

    assert range_after("B") > 8 >= range_after("A")


def test_it_runs_down_a_cripple_with_empty_tubes():
    fight = Fight("A Warden 2022 A", "B Warden 2012 A", speed=12)
    empty(fight, "A")
    fight["B"].crippled, fight["B"].damage, fight["B"].paid_speed = True, 50, 0
    fight["B"].boxes |= {"left-warp": 0, "right-warp": 0}
    play(fight, lambda: distance(fight["A"].at, fight["B"].at) <= 3, 2)
    assert distance(fight["A"].at, fight["B"].at) <= 3


def test_it_buys_electronic_warfare_before_the_enemy_has_shown_any():
    near, far = (ask(Fight("A Warden 0215 B", f"B Warden {at} E", speed=4)).plans["A"] for at in ("1215", "4215"))
    assert near["ecm"] + near["eccm"] >= 4
    assert far["ecm"] + far["eccm"] == 0


def test_it_meets_jamming_from_its_batteries_as_it_fires():
    orders = ask(facing(4, their_plan={"ecm": 2}))
    assert Act("A", "eccm", "2") in orders.acts
    assert orders.fire


def test_a_small_ship_with_empty_tubes_manoeuvres_erratically_under_fire():
    fight = Fight("A Picket 2020 A", "B Warden 2013 D", speed=12, status=3)
    empty(fight, "A")
    fight["B"].eccm = 6
    play(fight, lambda: fight.seen("erratic"), 1)
    assert "erratic" in fight["A"].jamming


def test_it_snaps_round_on_an_enemy_close_astern():
    fight = Fight("A Warden 2015 A", "B Warden 2018 D", speed=10)
    empty(fight, "B")
    fight["B"].marks["tactical"] = 0
    play(fight, lambda: fight.seen("het"), 1)
    assert in_front(bearing_of(fight["A"], fight["B"]))
    assert not fight.seen("broke-down")


def test_it_risks_no_second_high_energy_turn():
    fight = Fight("A Warden 2015 A", "B Warden 2018 D", speed=10)
    fight["A"].marks["het-bonuses"] = 1
    assert ask(fight).plans["A"]["het"] == 0


def test_a_slow_ship_backs_away_while_it_reloads():
    fight = Fight("A Warden 2012 A", "B Reaver 2003 D", speed=4)
    empty(fight, "A")
    assert ask(fight).plans["A"]["direction"] == "reverse"


def test_it_holds_a_drone_that_it_has_no_phaser_for():
    fight = facing(6, theirs="Reaver")
    disarm(fight["A"])
    fight.act("B", Orders(acts=[Act("B", "drone:11", "IV", "A")], until=2))
    list(command(fight))
    assert [event.target for event in fight.seen("tractored")] == ["Drone 1"]
    assert not fight.seen("impact")


def test_it_fires_enough_to_stop_a_heavy_drone():
    fight = facing(14, theirs="Reaver")
    fight.act("B", Orders(acts=[Act("B", "drone:11", "IV", "A")], until=2))
    list(command(fight))
    assert fight["Drone 1"].fate == "destroyed"


def test_it_holds_a_beaten_ship_that_would_run():
    fight = facing(1, their_plan={"speed": 10})
    disarm(fight["B"])
    fight["B"].crippled, fight["B"].damage = True, 50
    assert Act("A", "tractor-1", "3", "B") in ask(fight).acts


def test_it_sends_a_suicide_shuttle_at_a_ship_that_sits_still():
    fight = facing(1, plan={"shuttle-1": "suicide-3"})
    disarm(fight["A"])
    list(command(fight))
    assert [(event.target, event.amount) for event in fight.seen("impact")] == [("B", 18)]


@pytest.mark.parametrize(("age", "shot"), [(2, True), (20, False)])
def test_beside_a_ship_only_a_shuttle_that_may_be_a_bomb_draws_its_phasers(age, shot):
    fight = facing(2).order(Act("B", "launch Shuttle", "D"))
    fight["Shuttle 1"].marks["launched"] = fight.world.clock - age
    assert any(each.target == "Shuttle 1" for each in ask(fight).fire) == shot


def test_it_mines_the_path_of_a_pursuer():
    fight = Fight("A Warden 2020 A", "B Warden 2025 A").allocate(A={"speed": 16}, B={"speed": 16}).to(1)
    disarm(fight["A"])
    fight.act("B", Orders({"B": Steering([], "pursue", "A")}))
    list(command(fight))
    assert {event.unit for event in fight.seen("mine-tested") if event.strength} == {"B"}


def test_it_steers_round_a_mine():
    fight = Fight("A Warden 2026 A", "B Warden 2019 A").allocate(A={"speed": 12}, B={"speed": 12}).to(1)
    fight.order(Act("B", "beam-bomb", target="2022"))
    assert fight["T-bomb 1"].at == from_label("2022")
    list(command(fight))
    assert "A" not in {event.unit for event in fight.seen("mine-tested")}


@pytest.mark.parametrize(("spent", "marines", "deed"), [(True, 10, "raid B"), (True, 2, "board B"), (False, 10, "")])
def test_its_marines_go_through_a_down_shield_unless_dropping_its_own_costs_more(spent, marines, deed):
    fight = facing(3)
    fight["B"].shields[0], fight["B"].marines, fight["B"].crippled = 0, marines, marines < 10
    for mount in fight["B"].mounts if spent else ():
        mount.fired, mount.shots = 1, 1
    assert {act.do for act in ask(fight).acts if act.do.endswith(" B")} == ({deed} if deed else set())


def test_it_refills_its_batteries_before_it_reinforces():
    fight = Fight("A Reaver 0215 B", "B Warden 4215 E", speed=4)
    fight["A"].secret.battery = 0
    fight.act("A", ask(fight))
    fight.allocate()
    assert fight["A"].secret.battery == 3 * POINT


def test_the_ensign_fires_sooner_than_the_lieutenant_and_forgets_to_reinforce():
    ranges, reinforced = [], []
    for rung in ("ensign", "lieutenant"):
        fight = Fight("A Warden 2022 A", "B Reaver 2010 D", speed=12)
        play(fight, lambda fight=fight: any(e.shots[-1].weapon == "photon" for e in fight.seen("fired")), 2, rung)
        ranges.append(fight.seen("fired")[-1].range)
        idle = Fight("A Reaver 0215 B", "B Warden 4215 E", speed=0)
        plan = make_bot(SFB, idle.kit, rung, 1)(idle.engine.decision("A"), partial(idle.engine.view, "A")).plans["A"]
        reinforced.append(plan["reinforce-1"] > 0)
    assert ranges[0] > 4 >= ranges[1]
    assert reinforced == [False, True]


def test_features_favour_the_sound_and_loaded_side_and_do_not_depend_on_names():
    fight = Fight("A Warden 2020 A", "B Warden 2010 D")
    even = SFB.features(fight.kit, fight.engine.state)
    assert even["A"] == even["B"]
    fight["B"].damage, fight["B"].secret.loads[:4] = 20, [Load()] * 4
    found = SFB.features(fight.kit, fight.engine.state)
    assert all(found["A"][name] > found["B"][name] for name in ("worth", "score", "loaded", "sound"))


def test_a_practice_battle_is_a_legal_scenario():
    designs = set()
    for seed in range(4):
        varied = SFB.varied(SFB.scenarios["sfb/squadron"], random.Random(seed))
        kit = SFB.kit(varied, SFB.rules_for(varied))
        designs.add(tuple(ship.design for side in kit.setup.sides for ship in side.ships))
    assert len(designs) > 1
