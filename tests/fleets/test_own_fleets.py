"""Checking and pricing a fleet that a player brings, in each hex game."""

import random

import msgspec
import pytest

from hexfleet.engine.registry import get_ruleset, shipped_scenario
from hexfleet.fleets.own_fleets import FleetCheck, FleetLimits, FleetPick
from hexfleet.fleets.saved_fleets import as_one
from hexfleet.games.setting import Setting
from hexfleet.support.errors import InputError


def check(scenario_id, rules=None, **limits):
    scenario = shipped_scenario(scenario_id)
    values = get_ruleset(scenario.ruleset).rules_for(scenario).override(rules or {})
    return FleetCheck(Setting.of(scenario, values), FleetLimits(**limits))


def design(table, name, /, **changes):
    return msgspec.json.decode(msgspec.json.encode(as_one(table.stock[name].designs))) | changes


def picks(**counts):
    return [FleetPick(design=name, count=count) for name, count in counts.items()]


def test_each_limit_is_kept_to_the_point():
    table = check("starmada/skirmish", points=10_000)
    kestrel, pike = table.stock["Kestrel"].points, table.stock["Pike"].points
    fleet = picks(Kestrel=2, Pike=1)
    assert check("starmada/skirmish", points=2 * kestrel + pike).checked(fleet).points == 2 * kestrel + pike
    for limits, words in [
        ({"points": 2 * kestrel + pike - 1}, "1 over the limit"),
        ({"most_ships": 2}, "has 3 ships, and the limit is 2"),
        ({"most_of_a_design": 1}, "2 of Kestrel"),
        ({"one_navy": True}, "Meridian Concord and Tarn Dominion"),
        ({"allowed": ["meridian concord", "MAUL"]}, "Pike is not allowed"),
    ]:
        with pytest.raises(InputError, match=words):
            check("starmada/skirmish", **{"points": 10_000} | limits).checked(fleet)
    with pytest.raises(InputError, match="2 of Kestrel"):
        check("starmada/skirmish", points=999, most_of_a_design=1).checked(picks(Kestrel=1) + picks(kestrel=1))
    with pytest.raises(InputError, match="at least one ship"):
        table.checked([])


def test_a_design_is_priced_under_the_tables_rules():
    usual = check("starblazers/skirmish", points=5000, own_designs=True)
    hull_price = get_ruleset("starblazers").rules["price.hull"]
    dear = check("starblazers/skirmish", {"price.hull": hull_price + 3}, points=5000, own_designs=True)
    own = design(usual, "Lancer", name="Mine", hull=40, armour=0)
    assert dear.checked([FleetPick(ship=own)]).points == usual.checked([FleetPick(ship=own)]).points + 3 * 40
    with pytest.raises(InputError, match="only where it is one of the table's designs"):
        check("starblazers/skirmish", points=5000).checked([FleetPick(ship=own)])


def test_a_starmada_design_cannot_waive_its_space():
    table = check("starmada/skirmish", points=5000, own_designs=True)
    assert table.checked([FleetPick(ship=design(table, "Kestrel", name="Mine", waive_space=True))]).points
    with pytest.raises(InputError, match="takes no waiver"):
        table.checked([FleetPick(ship=design(table, "Vigil", name="Mine", hull=2, waive_space=True))])


def test_points_that_an_author_typed_count_only_where_everyone_sees_them():
    table = check("sfb/squadron", points=400)
    for name in ("Sovereign", "Bargain"):
        with pytest.raises(InputError, match="author typed its points"):
            table.checked([FleetPick(ship=design(table, "Sovereign", name=name, bpv=1))])
    with pytest.raises(InputError, match="cannot price one that is kept secret"):
        check("sfb/squadron", points=400, own_designs=True).checked_limits()
    with pytest.raises(InputError, match="already a design called Sovereign"):
        check("sfb/squadron", points=400, designs=[design(table, "Sovereign", bpv=1)]).checked_limits()
    listed = check("sfb/squadron", points=400, designs=[agreed := design(table, "Sovereign", name="Agreed", bpv=150)])
    listed.checked_limits()
    assert listed.checked([FleetPick(design="Agreed"), FleetPick(ship=agreed)]).points == 300


def test_a_carriers_fighters_are_paid_for():
    table = check("sfb/squadron", points=400)
    aerie = table.stock["Aerie"]
    assert table.checked(picks(Aerie=1)).points == aerie.points + aerie.carried > aerie.points


@pytest.mark.parametrize("scenario", ["starmada/duel", "sfb/duel", "starblazers/skirmish"])
def test_a_bot_spends_most_of_the_limit_and_the_fleets_take_the_field(scenario):
    table = check(scenario, points=700, one_navy=True)
    seats = shipped_scenario(scenario).seats
    fleets = {seat: table.priced(table.bot_fleet(random.Random(seat))) for seat in seats}
    assert all(600 <= fleet.points <= 700 for fleet in fleets.values())
    setting = table.setting_with(fleets)
    fielded = {force.name: sum(each.count for each in force.ships) for force in setting.ruleset.forces(setting.kit)}
    assert fielded == {seat: len(fleet.ships) for seat, fleet in fleets.items()}


@pytest.mark.parametrize(
    ("scenario", "limits", "words"),
    [
        ("frontier/first-contact", {}, "not fought between fleets"),
        ("sfb/cruel-voltage", {}, "no fleet to replace"),
        ("starmada/duel", {"points": 5}, "costs 5 points or less"),
        ("starmada/duel", {"allowed": ["Kestral"]}, "Did you mean 'Kestrel'"),
        ("starmada/duel", {"designs": [{"name": "Junk"}]}, "Junk cannot be one of the table's designs"),
    ],
)
def test_limits_under_which_nobody_could_play_are_refused(scenario, limits, words):
    with pytest.raises(InputError, match=words):
        check(scenario, **{"points": 300} | limits).checked_limits()
