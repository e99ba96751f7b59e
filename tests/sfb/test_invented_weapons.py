"""Weapons that house rules define, in play. Each expected figure is worked out by hand from the definition."""

import pytest

from hexfleet.rulesets.sfb.bots.captain.firepower import own_ready, seen_ready
from hexfleet.rulesets.sfb.model.state import POINT, Act, Standing
from hexfleet.rulesets.sfb.plugin import SFB
from hexfleet.rulesets.sfb.ships.design_files import shipped
from hexfleet.support.errors import IllegalActionError
from tests.sfb.fight import Fight, pairs
from tests.sfb.inventing import HARPOON, LANCE, armed, carrier, rules_with

KEY = "weapon-0"
WHOLE = shipped()["Warden"].shields
SURE = {"name": "ray", "power": {"source": "none"}, "chart": {"bands": [9], "hit": [6], "damage": [12]}}
BALL = {
    "name": "star ball",
    "seeker": {"toughness": 3},
    "power": {"energy": [2], "holding": "held"},
    "chart": {"roll": "none", "bands": [3, 8], "damage": [24, 12]},
    "armed_modes": [{"name": "wide", "extra": 1, "percent": 150, "strikes": "even"}],
}


def lost_shields(fight, name="B"):
    return [whole - left for whole, left in zip(WHOLE, fight[name].shields, strict=True)]


def salvo(fight, *shots):
    return SFB.queries()["salvo"](fight.kit, fight.engine.view("A"), {"unit": "A", "target": "B", "fire": shots})


def test_three_turns_of_arming_then_holding_then_a_paid_mode_that_cannot_be_undone():
    fight = Fight("A Carrier 2029 A", "B Warden 2025 D", status=1, designs=[carrier(LANCE)], rules=rules_with(LANCE))
    paid = []
    for choice in ("standard", "standard", "standard", "standard", "surge"):
        paid.append(fight.to(0).cost("A", KEY, choice))
        fight.allocate(A={KEY: choice})
    assert (paid, fight.to(0).options("A", KEY), fight.cost("A", KEY, "surge")) == (
        [1, 2, 3, 1, 3],
        ["off", "surge"],
        2,
    )
    fight.allocate().to(1).order(fight.shot("A", "ion lance", "B"), dice=[4])
    assert lost_shields(fight)[0] == 12
    assert SFB.narrate(fight.kit, fight.seen("fired")[0]).rule == "invented.weapon.ion_lance"
    assert (fight.seen("fired")[0].shots[0].mode, fight.to(0).cost("A", KEY, "standard")) == ("surge, standard", 1)


def test_the_batteries_pay_for_a_mode_whose_feedback_is_warned_of():
    fight = armed(LANCE, 0)
    boost, shot = Act("A", "boost:0", "surge"), fight.shot("A", "ion lance", "B")
    before = fight["A"].secret.battery
    assert "feed back up to 3" in fight.warnings(boost, shot)
    fight.order(boost, shot, dice=[5])
    assert (before - fight["A"].secret.battery, sum(lost_shields(fight)), sum(lost_shields(fight, "A"))) == (
        2 * POINT,
        15,
        3,
    )


def test_a_refusal_cites_the_weapons_own_section_of_the_manual():
    fight = armed(LANCE, 7, plan={KEY: "surge"})
    with pytest.raises(IllegalActionError, match="reaches only 6 hexes as surge") as refused:
        fight.order(fight.shot("A", "ion lance", "B"))
    assert refused.value.rule == "invented.weapon.ion_lance"


@pytest.mark.parametrize(
    ("strikes", "shields", "inside", "through"),
    [
        ("facing", [5, 0, 0, 0, 0, 0], 7, 1),
        ("shields", [5, 0, 0, 0, 0, 0], 0, 0),
        ("inside", [0] * 6, 12, 1),
        ("even", [2] * 6, 0, 0),
        # Half on the weakest, and the other 6 over the five others.
        ("weakest", [5, 2, 1, 1, 1, 1], 1, 1),
    ],
)
def test_each_kind_of_damage_and_its_chance_to_get_inside(strikes, shields, inside, through):
    fight = armed(SURE | {"strikes": strikes}, 3)
    fight["B"].shields = [5, 20, 20, 20, 20, 20]
    shot = fight.shot("A", "ray", "B")
    assert salvo(fight, shot)["through"] == pytest.approx(through)
    fight.order(shot, dice=[6, *pairs(*[7] * 12)])
    lost = [before - left for before, left in zip([5, *[20] * 5], fight["B"].shields, strict=True)]
    assert (lost, fight["B"].damage) == (shields, inside)


def test_damage_that_stops_at_the_shields_opens_the_way_and_spares_the_batteries():
    fight = armed(SURE | {"strikes": "shields"}, 3)
    fight["B"].shields[0], fight.world.bridges["B"].standing = 5, Standing("off", "cheapest", "internals")
    charge = fight["B"].secret.battery
    fight.order(fight.shot("A", "ray", "B"))
    assert fight["B"].secret.battery == charge > 0
    assert fight.told("struck") == ["B takes 12 on side #1: 5 on the shield and 7 on nothing, as it cannot go inside."]


def test_ammunition_runs_out_in_the_middle_of_a_burst():
    fight = armed(SURE | {"rate": {"shots": 2, "together": True, "ammunition": 3}}, 3)
    shot = fight.shot("A", "ray", "B")
    fight.order(shot, shot).turn().to(20)
    with pytest.raises(IllegalActionError, match="that often"):
        fight.order(shot, shot)
    assert fight.order(shot).told("weapon-spent") == ["ray #1 of A has used the last of its ammunition."]
    with pytest.raises(IllegalActionError, match="has no ammunition"):
        fight.turn().to(32).order(shot)


def test_a_weapon_that_destroys_itself_shrinks_the_capacitor_and_fires_again_once_repaired():
    mode = {"name": "last gasp", "burns_out": True, "energy": 0}
    fight = armed(SURE | {"power": {"source": "capacitor", "energy": [3]}, "firing_modes": [mode], "repair": 1}, 3)
    shot, charge = fight.shot("A", "ray", "B", "last gasp"), fight["A"].secret.capacitor
    assert "ray #1 of A is destroyed." in fight.warnings(shot)
    fight.order(shot)
    assert (fight["A"].mounts[0].lost, charge - fight["A"].secret.capacitor) == (1, 3 * POINT)
    fight.turn().turn().to(1).order(fight.shot("A", "ray", "B"))
    assert len(fight.seen("fired")) == 2


@pytest.mark.parametrize(("hit_as", "roll"), [("torpedo", 11), ("drone", 3)])
def test_the_damage_chart_takes_it_by_its_own_entry(hit_as, roll):
    fight = armed(SURE | {"hit_as": hit_as, "repair": 1}, 3)
    fight.strike("A", 1, dice=pairs(roll), spread="inside")
    assert fight.lost() == ["ray #1 (360)"]


def launch(mount=0):
    return Act("A", f"seeker:{mount}", "armed", "B")


@pytest.mark.parametrize(("reach", "warhead"), [(4, 15), (5, 9), (12, 9), (13, 0)])
def test_a_seekers_warhead_goes_by_the_hexes_that_it_has_flown(reach, warhead):
    fight = armed(HARPOON, reach).order(launch(), until=32)
    assert (sum(lost_shields(fight)), "Harpoon 1" in fight.world.units) == (warhead, False)


def test_a_guided_seeker_needs_a_channel_and_a_round():
    fight = armed(HARPOON, 20, count=7)
    fight.order(*map(launch, range(7)))
    assert sum(name.startswith("Harpoon") for name in fight.world.units) == 6
    fight = armed(HARPOON, 20).order(launch()).turn().to(1).order(launch()).turn().to(1)
    assert "seeker:0" not in fight.offers("A")


def test_the_standing_order_fires_enough_for_a_tough_drone():
    fight = armed(HARPOON, 4)
    fight.world.bridges["B"].standing = Standing("drones")
    fight.order(launch(), dice=[3] * 9, until=20)
    # At range 1 two phaser-3s average under 9, so a phaser-1 joins them. On 3s they do 4, 4 and 5.
    assert fight.told("damaged") == ["Harpoon 1 takes 13 damage, and is destroyed."]


def test_only_phasers_weaken_a_seeker_that_is_like_plasma():
    fight = armed(BALL, 3, plan={KEY: "wide"}).order(launch(), until=3)
    with pytest.raises(IllegalActionError, match="cannot harm"):
        fight.order(fight.shot("B", "photon", "Wide star ball 1"))
    fight.order(fight.shot("B", "phaser-1", "Wide star ball 1"), dice=[2], until=8)
    # 7 damage takes 2 off a warhead of 36.
    assert sorted(lost_shields(fight)) == [5, 5, 6, 6, 6, 6]


def test_a_launch_is_warned_of_only_if_it_cannot_arrive():
    assert "The Star ball of A will burn out after 8 hexes" in armed(BALL, 9).warnings(launch())
    assert armed(BALL, 8).warnings(launch()) == armed(BALL, 0).warnings(launch()) == ""


def test_the_bots_do_not_count_a_weapon_that_has_no_ammunition_left():
    fight = armed(SURE | {"rate": {"ammunition": 1}}, 3)

    def counted():
        kit, unit = fight.kit, fight["A"]
        ready = (own_ready(kit, unit, rearmed=True), seen_ready(kit, unit, 9))
        return [any(gun.weapon.name == "ray" for gun, _, _ in each) for each in ready]

    assert counted() == [True, True]
    fight.order(fight.shot("A", "ray", "B"))
    assert counted() == [False, False]
