"""Stasis fields."""

import pytest

from hexfleet.rulesets.sfb.model.state import Act
from hexfleet.rulesets.sfb.plugin import SFB
from tests.sfb.fight import Fight, facing

FREEZE = Act("A", "stasis:0", target="B")


def gaol(reach=4, theirs="Warden", plan=None, **options):
    return facing(reach, "Gaoler", theirs, {"stasis": 1} | (plan or {}), modules=["stasis"], **options)


def test_it_needs_a_stopped_ship_within_five_hexes():
    assert gaol(5).offers("A")["stasis:0"].targets == ["B"]
    assert "stasis:0" not in gaol(6).offers("A")
    assert "stasis:0" not in gaol(plan={"speed": 1}).offers("A")


def test_a_frozen_ship_neither_fires_nor_moves_nor_acts():
    fight = gaol(their_plan={"speed": 16})
    fight.order(FREEZE, fight.shot("B", "photon", "A"), until=10)
    assert (fight.where("B"), fight.seen("fired"), fight.offers("B")) == ("2025 D", [], {})


def test_a_plot_expects_a_frozen_ship_to_stay_where_it_is():
    def range_after_two_hexes():
        asked = {"unit": "Ally", "course": ["ahead", "ahead"]}
        return SFB.queries()["plot"](fight.kit, fight.engine.view("A"), asked)["ghosts"][0]["range"]

    fight = Fight("A Gaoler 2029 A", "Ally Warden 2015 A", "B Warden 2025 D", modules=["stasis"])
    fight.allocate(A={"stasis": 1}, Ally={"speed": 8}, B={"speed": 8}).to(1)
    # They are 10 apart and back to back, and each would move on impulses 4 and 8.
    assert range_after_two_hexes() == 14
    fight.order(FREEZE)
    assert range_after_two_hexes() == 12


def test_damage_waits_and_lands_as_one_volley():
    fight = gaol().order(FREEZE).strike("B", 20).strike("B", 12)
    assert (fight["B"].shields[0], fight.told("stasis-waits")[-1][-15:]) == (30, "which makes 32.")
    fight.order(Act("A", "thaw", target="B"))
    assert [(event.amount, event.inside) for event in fight.seen("struck")] == [(32, 2)]
    assert "stasis:0" not in fight.offers("A")


def test_each_turn_costs_five_more_and_the_frozen_ship_has_no_form():
    fight = gaol().order(FREEZE).to(0)
    assert (fight.state.waiting, fight.cost("A", "stasis on B", "on")) == (("A",), 10)
    assert fight.allocate().to(0).cost("A", "stasis on B", "on") == 15
    assert "B comes out of stasis: A is under way." in fight.form_warnings("A", {"speed": 1})
    fight.allocate(A={"stasis on B": "off"})
    assert fight.told("stasis-thawed") == ["B comes out of stasis: A has not paid for another turn."]


@pytest.mark.parametrize(("roll", "held"), [(4, True), (5, False)])
def test_ecm_can_defeat_it(roll, held):
    # 4 ECM is a shift of 2.
    fight = gaol(their_plan={"ecm": 4}).order(FREEZE, dice=[roll])
    assert (fight.seen("stasis-frozen")[0].held, "stasis" in fight["B"].bars) == (held, held)


def test_two_ships_that_freeze_each_other_both_let_go():
    fight = gaol(theirs="Gaoler", their_plan={"stasis": 1}).order(FREEZE, Act("B", "stasis:0", target="A"))
    assert (len(fight.seen("stasis-thawed")), fight["A"].bars, fight["B"].bars) == (2, {}, {})


def test_losing_the_generator_ends_the_field():
    fight = gaol().order(FREEZE)
    fight["A"].mounts[0].lost = 1
    assert fight.order().told("stasis-thawed") == ["B comes out of stasis: the generator is destroyed."]


def test_damage_that_waits_at_the_end_of_the_battle_is_scored():
    fight = gaol(rules={"game.turn_limit": 1}).order(FREEZE).strike("B", 31).to(0)
    assert (fight["B"].damage, fight.state.result.winners) == (1, ("A",))


def test_the_captain_freezes_and_its_enemy_fires_first():
    fight = gaol(5)
    assert FREEZE in fight.ask(seat="A").acts
    assert {shot.mount for shot in fight.ask(seat="B").fire} >= {0, 1, 2, 3}
