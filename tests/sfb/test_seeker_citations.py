"""The log cites each seeker's own section of the manual."""

from hexfleet.rulesets.sfb.model.state import Act
from hexfleet.rulesets.sfb.plugin import SFB
from tests.sfb.fight import facing
from tests.sfb.inventing import HARPOON, armed


def cited(fight, *tags):
    return [SFB.narrate(fight.kit, fight.seen(tag)[0]).rule for tag in tags]


def test_a_drone_that_strikes():
    fight = facing(2, "Reaver")
    fight.order(Act("A", next(key for key in fight.offers("A") if key.startswith("drone:")), "I", "B"), until=20)
    assert cited(fight, "launched", "impact") == ["drones", "drones"]


def test_plasma_that_is_weakened_and_strikes():
    fight = facing(4, "Shade").order(Act("A", "plasma:0", "torpedo", "B"), until=3)
    fight.order(fight.shot("B", "phaser-1", "Plasma-R 1"), dice=[1], until=8)
    assert cited(fight, "launched", "damaged", "impact") == ["plasma"] * 3


def test_a_torpedo_from_a_rack():
    fight = facing(7, "Arbiter", modules=["pulsars", "plasma-racks"]).order(Act("A", "rack-D:2", target="B"), until=10)
    assert cited(fight, "launched", "impact") == ["plasma-racks"] * 2


def test_an_invented_seeker():
    fight = armed(HARPOON, 3).order(Act("A", "seeker:0", "armed", "B"), until=32)
    assert cited(fight, "launched", "impact") == ["invented.weapon.harpoon"] * 2
