"""Web, laid and cast. The impacts are the worked examples of the publisher's newsletter."""

import pytest

from hexfleet.authoring import IllegalActionError, InputError, label
from hexfleet.rulesets.sfb.model.state import Act
from hexfleet.rulesets.sfb.variants.web.strands import strands_of
from tests.sfb.fight import Fight

WALL = ["1820", "1920", "2020", "2120", "2220"]


def walled(strength, *ships, hexes=WALL, **options):
    """A's web lies across column 20."""
    extra = {"terrain": {"asteroids": ["1820", "2220"]}, "web": [{"seat": "A", "hexes": hexes, "strength": strength}]}
    return Fight(*ships, modules=["terrain", "web", "scatter-packs"], extra=extra, **options)


def strengths(fight):
    return [strand.strength for strand in strands_of(fight.world)]


def test_a_weak_web_holds_a_ship_for_its_strength_in_moves_and_does_no_harm():
    # At speed 16 it moves on even impulses: in on 2, and the tenth move after that is on 22.
    fight = walled(10, "A Orbweaver 0505 A", "B Warden 2021 A").allocate(B={"speed": 16}).to(21)
    assert fight.where("B") == "2020 A"
    assert fight.told("web-caught") == ["B is caught in web of strength 10 in 2020."]
    assert fight.order().where("B") == "2019 A"
    assert fight.told("web-freed") == ["B pulls free of the web, having spent 10 of its moves."]


@pytest.mark.parametrize(
    ("speed", "strength", "damage", "rolls"), [(20, 20, 8, True), (31, 12, 0, True), (11, 35, 0, False)]
)
def test_the_impact_goes_by_the_lesser_of_speed_and_strength(speed, strength, damage, rolls):
    plan = {"speed": min(30, speed), "impulse-move": int(speed > 30), **{f"weapon-{n}": "off" for n in range(4)}}
    fight = walled(strength, "A Orbweaver 0505 A", "B Warden 2021 A").allocate(B=plan).to(4)
    (caught,) = fight.seen("web-caught")
    assert (caught.amount, bool(caught.roll), fight["B"].shields[0]) == (damage, rolls, 30 - damage)


def test_a_ship_without_its_bonus_can_break_down_and_is_warned():
    fight = walled(20, "A Orbweaver 0505 A", "B Warden 2021 A").allocate(B={"speed": 20})
    assert "caught in the web in 2020, and needs 20 moves to leave it. The impact does 8." in fight.warnings(B="ahead")
    fight["B"].marks["het-bonuses"] = 1
    assert fight.order(dice=[5, 1], until=4).seen("broke-down")


def test_a_weaver_flies_through_and_a_pursuer_goes_round():
    fight = walled(30, "A Orbweaver 2021 A", "B Warden 2012 D").allocate(A={"speed": 8}).to(8)
    assert fight.where("A") == "2019 A"
    fight = walled(30, "A Orbweaver 2028 A", "B Warden 2012 D").allocate(B={"speed": 12})
    assert not fight.order(B={"pilot": "pursue", "mark": "A"}, until=32).seen("web-caught")


def test_web_stops_all_but_its_owners_phasers_which_lose_a_point_a_hex():
    fight = walled(5, "A Orbweaver 2022 A", "B Warden 2019 D").allocate(B={"tractor": 6}).to(1)
    assert not fight.engine.decision("B").solutions
    assert not [do for do in fight.offers("B") if do.startswith("tractor")]
    with pytest.raises(IllegalActionError, match="only phasers can fire through"):
        fight.order(fight.shot("A", "web-caster", "B", "fist"))
    # A phaser-1 does 6, 5, 4, 4, 4 or 3 at range 3, and the web is 2 hexes off.
    fight.order(fight.shot("A", "phaser-1", "B"), dice=[1])
    (shot,) = fight.seen("fired")[0].shots
    assert (shot.damage, shot.mean) == (4, pytest.approx((4 + 3 + 2 + 2 + 2 + 1) / 6, abs=1e-4))


def test_a_fast_drone_is_destroyed_by_a_strong_web():
    fight = walled(26, "A Orbweaver 2023 A", "B Quiver 2017 D", rules={"drone.medium_speed": 32})
    fight.allocate().to(1).order(Act("B", f"drone:{fight.mount('B', 'rack-B')}", "I", "A"), until=6)
    assert fight.seen("web-caught")[0].amount == 6
    assert fight.told("damaged") == ["Drone 1 takes 6 damage, and is destroyed."]


def laying(hexes, rocks=("2020", "2018"), **plan):
    extra = {"terrain": {"asteroids": list(rocks)}}
    fight = Fight("A Orbweaver 2020 A", "B Warden 0505 A", modules=["terrain", "web"], extra=extra)
    off = {"weapon-0": "off", "weapon-1": "off"}
    return fight.allocate(A=off | {"speed": 4, "web-laying": hexes} | plan).to(1)


def test_web_is_laid_between_two_asteroids_strengthened_and_decays():
    fight = laying(3, **{"web-strength": 9}).order(Act("A", "lay-web"), until=17)
    assert fight.told("web-laid")[-1] == "A lays web 1 in 2018, which makes it 3 hexes long and anchors it."
    assert strengths(fight) == [9 // 3]
    assert strengths(fight.to(0)) == [2]


def test_a_web_whose_layer_cannot_pay_is_lost_with_a_warning():
    fight = laying(2)
    fight["A"].secret.battery = 0
    assert "web 1 is lost: A has no energy for another hex" in fight.warnings(Act("A", "lay-web"))
    assert strengths(fight.order(Act("A", "lay-web"), until=17)) == []


def test_a_ring_needs_no_anchor_once_it_is_closed():
    extra, rules = {"terrain": {"asteroids": ["2020"]}}, {"web.laying": 1}
    fight = Fight("A Orbweaver 2020 A", "B Warden 0505 A", modules=["terrain", "web"], extra=extra, rules=rules)
    fight.allocate(A={"speed": 5, "web-laying": 6}).to(1)
    fight.order(Act("A", "lay-web"), A="ahead right right right right", until=32)
    (ring,) = strands_of(fight.world)
    assert (ring.closed, len(ring.hexes), ring.layer) == (True, 6, "")


def test_a_web_with_no_strength_lasts_seven_turns():
    fight = walled(0, "A Orbweaver 0505 A", "B Warden 2025 A")
    strands_of(fight.world)[0].slack = 5
    assert strengths(fight.allocate().to(0)) == [0]
    assert strengths(fight.allocate().to(0)) == []


@pytest.mark.parametrize(("centre", "strength"), [("2019", 50 // 3), ("2018", 40 // 3)])
def test_a_cast_web_is_solid_after_four_impulses_and_lasts_sixteen(centre, strength):
    fight = Fight("A Orbweaver 2029 A", "B Warden 0505 A", modules=["web"]).allocate().to(1)
    assert strengths(fight.order(Act("A", "cast:0", "3A", centre), until=4)) == [0]
    row = int(centre[2:])
    assert sorted(map(label, strands_of(fight.world)[0].hexes)) == [f"20{row + n}" for n in (-1, 0, 1)]
    assert "cast:0" not in fight.offers("A")
    assert strengths(fight.order()) == [strength]
    assert strengths(fight.order(until=20)) == [strength]
    assert strengths(fight.order()) == []


def test_a_web_that_forms_round_a_ship_holds_it_without_an_impact():
    fight = Fight("A Orbweaver 2029 A", "B Warden 2019 D", modules=["web"]).allocate(B={"speed": 16}).to(1)
    fight.order(Act("A", "cast:0", "1A", "2021"), until=20)
    assert fight.where("B") == "2021 D"
    assert fight.told("web-caught") == ["B is caught in web of strength 35 in 2021."]


@pytest.mark.parametrize(
    ("hexes", "strength", "message"),
    [(["1820", "2020"], 5, "each beside the last"), (WALL, 36, "strength of 35"), (["9920"], 1, "runs off a map")],
)
def test_a_scenarios_bad_web_is_refused(hexes, strength, message):
    with pytest.raises(InputError, match=message):
        walled(strength, "A Orbweaver 0505 A", "B Warden 2025 A", hexes=hexes)


def test_the_captain_casts_across_a_fast_ships_path():
    fight = Fight("A Orbweaver 2029 A", "B Warden 2017 D", modules=["web"]).allocate(B={"speed": 24}).to(1)
    # In four impulses at speed 24 it goes three hexes.
    assert [act.target for act in fight.ask(seat="A").acts if act.do.startswith("cast")] == ["2021"]
