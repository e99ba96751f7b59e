"""Invented weapons outside a battle, the bots that fly them, and definitions made at random."""

import random
from collections import Counter
from functools import partial
from itertools import product

import pytest
from msgspec.structs import replace

import hexfleet
from hexfleet.editing.drafts import read_draft
from hexfleet.editing.manual import manual
from hexfleet.engine.choices import random_pick
from hexfleet.engine.dice import SeededDice
from hexfleet.engine.engine import Engine
from hexfleet.fleets.deployment import FleetShip
from hexfleet.formats.documents import Document
from hexfleet.rules.inventions import definition_of
from hexfleet.rulesets.sfb.model.setup import Setup
from hexfleet.rulesets.sfb.model.state import Act, Shot
from hexfleet.rulesets.sfb.play.weapons.fire import objection, odds, open_fire
from hexfleet.rulesets.sfb.plugin import SFB
from hexfleet.rulesets.sfb.ships.design_files import FOLDER
from hexfleet.rulesets.sfb.tools.editor import tables_of
from hexfleet.rulesets.sfb.tools.odds import Conditions, rows_for
from hexfleet.rulesets.sfb.variants.modules import kit_for
from hexfleet.support.errors import InputError
from tests.sfb.fight import Dice
from tests.sfb.inventing import HARPOON, LANCE, armed, carrier, faults, random_weapon, rules_with

WORKSHOP, SHIPS = SFB.workshop(), SFB.builder().ship_type
RULES = SFB.rules.override(rules_with(LANCE, HARPOON))


def invention(weapon):
    rules = SFB.rules.override(rules_with(weapon))
    return rules.all_inventions[0], rules


def trial(weapon):
    made, rules = invention(weapon)
    house = {"ruleset": "sfb", "house_rules": {"rules": rules_with(weapon)}}
    return read_draft(WORKSHOP.trial(made, rules) | house), rules


def events_of(weapon, seed, turns, wild=0.0):
    """Captains fight its trial from close by, and a share of their orders are made at random."""
    scenario, rules = trial(weapon)
    scenario.setup["sides"][1]["ships"][0]["hex"] = "2216"
    kit, rng = SFB.kit(scenario, rules.override({"game.turn_limit": turns})), random.Random(seed)
    engine, captain, events = (
        Engine.start(SFB, kit, scenario.seats, SeededDice(seed)),
        SFB.bots()["captain"](kit, rng),
        [],
    )
    while engine.state.result is None:
        seat = engine.state.waiting[0]
        decision = engine.decision(seat)
        action = captain(decision, partial(engine.view, seat))
        if rng.random() < wild:
            engine.warnings(seat, built := decision.build(random_pick(rng)))
            Engine.sample(SFB, kit, scenario.seats, engine.view(seat), rng)
            action = replace(action, acts=built.acts, fire=built.fire) if hasattr(built, "acts") else built
        engine.act(seat, action)
        events += [event for event, _ in engine.table.events]
    assert all(event.tell().text for event in events)
    return events


def modes_fired(events, weapon):
    return Counter(shot.mode for event in events for shot in getattr(event, "shots", ()) if shot.weapon == weapon)


@pytest.mark.parametrize(
    ("weapon", "field", "words"),
    [
        (LANCE | {"name": "Phaser V"}, "name", "already has something called"),
        (LANCE | {"name": "explosion"}, "name", "already has something called"),
        (LANCE | {"name": "4, 5"}, "name", "starts with a letter"),
        (LANCE | {"chart": LANCE["chart"] | {"hit": [5, 4]}}, "chart.hit", "3 columns"),
        (LANCE | {"chart": LANCE["chart"] | {"bands": [2, 2, 9]}}, "chart.bands", "longer range"),
        (LANCE | {"least_range": 13}, "least_range", "no damage"),
        (LANCE | {"rate": {"shots": 2}}, "rate.shots", "holds one shot"),
        (LANCE | {"power": {"energy": [1] * 4}}, "power.energy", "3"),
        (LANCE | {"power": {"energy": [2]}}, "armed_modes.0.hold", "cannot be held"),
        (LANCE | {"power": LANCE["power"] | {"overload": {}}}, "power.overload", "not both"),
        (LANCE | {"firing_modes": [{"name": "Surge"}]}, "firing_modes.0.name", "already has a mode"),
        (LANCE | {"firing_modes": [{"name": "off"}]}, "firing_modes.0.name", "its own use"),
        (
            LANCE | {"firing_modes": [{"name": "a", "least_range": 5, "most_range": 4}]},
            "firing_modes.0.most_range",
            "shorter",
        ),
        (
            LANCE | {"firing_modes": [{"name": "a", "chart": {"hit": [6] * 4, "damage": [200]}, "percent": 150}]},
            "firing_modes.0.percent",
            "limit of 400",
        ),
        (LANCE | {"firing_modes": [{"name": "far", "most_range": 13}]}, "firing_modes.0.most_range", "ends at 12"),
        (LANCE | {"armed_modes": [], "power": {"overload": {"most_range": 13}}}, "power.overload.most_range", "at 12"),
        (
            LANCE | {"least_range": 4, "armed_modes": [], "firing_modes": [{"name": "close", "most_range": 3}]},
            "firing_modes.0.most_range",
            "could never fire",
        ),
        (HARPOON | {"chart": LANCE["chart"]}, "chart.roll", "makes no roll"),
        (HARPOON | {"seeker": {"speed": 0}}, "seeker.speed", "1 to 32"),
        (HARPOON | {"guards": "light"}, "guards", "direct-fire"),
    ],
)
def test_a_contradiction_or_an_excess_is_refused_at_its_field(weapon, field, words):
    assert words in faults(weapon)[field]


def test_the_chart_names_a_limit_that_falls_inside_a_column():
    modes = [{"name": "surge", "extra": 2, "least_range": 3, "most_range": 8}]
    rules = SFB.rules.override(rules_with(LANCE | {"least_range": 1, "armed_modes": modes}))
    labels = [row[0] for row in WORKSHOP.chart(rules.all_inventions[0], rules)]
    assert labels[1::2] == ["Standard (from range 1) hits on", "Surge (to range 8) hits on"]


def test_a_copy_of_each_printed_weapon_is_legal_and_has_its_odds():
    printed = WORKSHOP.printed(SFB.rules)
    assert {"quantum", "phaser-V", "photon", "plasma-G", "drone rack"} <= {weapon.name for weapon in printed}
    copies = [definition_of(weapon) | {"name": f"My {weapon.name}"} for weapon in printed]
    kit = kit_for(SFB.rules.override(rules_with(*copies)), Setup())
    names = ["{}quantum", "overloaded {}quantum", "{}phaser-V", "direct {}hellbore", "enveloping {}plasma-S"]
    listed = ", ".join(name.format(my) for name in names for my in ("", "My "))
    rows = rows_for(kit, listed, Conditions(range=4, ecm=4))
    assert [row.one for row in rows[::2]] == [row.one for row in rows[1::2]]
    # At shift +2 a quantum needs a 1 or a 2 at range 4.
    assert rows[1].one == pytest.approx({12: 1 / 3, 0: 2 / 3})


def test_its_words_its_table_and_its_curves():
    lance, rules = invention(LANCE)
    html = next(section.html for section in manual(SFB, rules) if section.id == lance.key)
    for words in ("armed over 3 turns running, with 1, 2 and 3 power", "for 2 more", "is scored inside", "<td>15</td>"):
        assert words in html
    shot, turn, chances = WORKSHOP.graphs(lance, rules)
    at_4 = {curve.label: curve.values[4] for curve in shot.curves}
    assert at_4 == pytest.approx({"ion lance": 16 / 3, "surge": 8, "needle": 4 / 3, "photon": 16 / 3})
    assert [curve.values[4] for curve in turn.curves[::3]] == pytest.approx([16 / 9, 8 / 3])
    assert (chances.xs, chances.curves[0].values) == (["0", "8"], pytest.approx([100 / 3, 200 / 3]))


def scenario_file(line, rules=""):
    ship = "[[ship]]\n" + SHIP.replace("LINE", line)
    sides = "".join(
        f'[[side]]\nseat = "{seat}"\nships = [{{ name = "{seat}", design = "Mine sweeper", hex = "{at}" }}]\n'
        for seat, at in (("A", "0505"), ("B", "0909"))
    )
    return SFB.read_scenario(Document(f"{rules}\n{sides}\n{ship}", "mine.toml"), "mine")


SHIP = """name = "Mine sweeper"
shields = [9, 9, 9, 9, 9, 9]
weapons = [LINE]
boxes = { bridge = 1, centre-warp = 9 }
tracks = { sensor = [6], scanner = [0], damage-control = [2] }"""


def test_a_ship_is_read_before_its_house_rules_are_known_and_judged_when_they_are():
    with pytest.raises(InputError, match=r"line \d+.*add invented = true"):
        scenario_file('{ type = "Ion-Lance" }')
    scenario = scenario_file('{ type = "Ion-Lance", invented = true }')
    with pytest.raises(InputError, match="no invented weapon called 'Ion-Lance'"):
        SFB.kit(scenario, SFB.rules)
    with pytest.raises(InputError, match="mounted from Y190"):
        SFB.kit(scenario, SFB.rules.override(rules_with(LANCE | {"year": 190})))
    assert SFB.kit(scenario, RULES).resolve("Mine sweeper").guns[0].label == "ion lance #1"


def test_a_scenario_that_carries_the_weapon_needs_no_mark_and_its_record_verifies(tmp_path):
    defined = '[house_rules.rules.invented.weapon.zap]\nname = "zap"\nchart = { hit = [6, 6, 6, 6], damage = [3] }'
    game = hexfleet.new_game(scenario_file('{ type = "zap" }', defined), seed=1, rules={"game.turn_limit": 1})
    while not game.finished:
        game.act(game.waiting[0], game.suggest(game.waiting[0]))
    game.save(tmp_path / "game.json")
    assert hexfleet.verify(tmp_path / "game.json").ok


def test_the_shipyard_the_sheet_and_the_campaign_know_it():
    design, plain = carrier(LANCE, 8), carrier(LANCE, 1)
    assert SHIPS.catalogue(RULES)["weapons"]["ion lance"]["invented"]
    assert "ion lance" not in SHIPS.catalogue(SFB.rules)["weapons"]
    found, lacking = (SHIPS.examine(tables_of([design]), rules) for rules in (RULES, SFB.rules))
    assert (list(found.faults), [fault.field for fault in lacking.faults], lacking.readable) == (
        [],
        ["weapons.0.type"],
        True,
    )
    astern = [each.figures()["firepower"][6]["standard"][4] for each in (found, lacking)]
    assert astern[0] - astern[1] == pytest.approx(8 * 16 / 3, abs=0.02)
    assert SHIPS.classes([design], SFB.rules)[0].fault
    assert SHIPS.sheets([design], RULES).startswith(b"%PDF")
    assert SHIPS.campaign_figures([design], RULES).anti_ship > SHIPS.campaign_figures([plain], RULES).anti_ship


def test_a_survivor_keeps_its_destroyed_mount():
    survivor = FleetShip(tables_of([carrier(LANCE, 2)]), "Veteran", {"ion lance #2": 1})
    scenario = SFB.with_fleets(SFB.scenarios["sfb/duel"], RULES, {"Blue": [survivor]})
    world, _ = SFB.start(SFB.kit(scenario, RULES))
    assert [mount.lost is None for mount in world.units["Veteran"].mounts[:2]] == [True, False]


def test_the_captain_arms_and_fires_the_best_modes_and_launches_seekers():
    needler = LANCE | {"firing_modes": [{"name": "needle", "percent": 90, "strikes": "inside"}]}
    assert set(modes_fired(events_of(needler, 1, 3), "ion lance")) == {"surge, needle"}
    assert set(modes_fired(events_of(LANCE, 1, 3), "ion lance")) == {"surge, standard"}
    assert "launches Harpoon 1" in " ".join(event.tell().text for event in events_of(HARPOON, 1, 2))


def resolved(fight, faces, shot):
    """The damage that the live rules queue, on a copy of the position, with these dice."""
    dice = Dice()
    dice.next = list(faces)
    table = fight.engine.copy(dice).table
    table.world.bridges["A"].fire = [shot]
    open_fire(table)
    return sum(hit.amount for hit in table.world.hits if hit.target == "B")


@pytest.mark.parametrize("seed", range(20))
def test_a_random_weapon_never_crashes_a_game_and_its_odds_are_those_of_the_live_rules(seed):
    rng = random.Random(seed)
    weapon = random_weapon(rng)
    made, rules = invention(weapon)
    assert all(WORKSHOP.in_words(made, rules)) and WORKSHOP.chart(made, rules) and WORKSHOP.graphs(made, rules)
    events_of(weapon, seed, 3, wild=0.3)

    ecm = rng.choice([0, 4])
    fight = armed(weapon, reach := rng.randint(1, made.chart.bands[0]), their_plan={"ecm": ecm})
    kit, unit = fight.kit, fight["A"]
    gun, aim = kit.of(unit).guns[0], kit.sensors.aim(kit, fight.world, unit, fight["B"])
    for load, mode in gun.weapon.samples().values():
        unit.secret.loads[0], shot = load, Shot("A", 0, "B", mode)
        if not objection(kit, fight.world, unit, shot):
            rolls = list(product(range(1, 7), repeat=gun.weapon.dice))
            live = Counter(resolved(fight, faces, shot=shot) for faces in rolls)
            exact = odds(kit, gun.weapon, gun.spec, load, mode, aim)
            assert exact == pytest.approx({amount: count / len(rolls) for amount, count in live.items()})
    if made.seeker and made.seeker.speed > 1 and made.least_range <= reach <= made.seeker.speed - 2:
        live = Counter()
        for face in range(1, 7):
            fight = armed(weapon, reach, their_plan={"ecm": ecm})
            fight["A"].secret.loads[0] = gun.weapon.loader.sample("standard")
            live[fight.order(Act("A", "seeker:0", "armed", "B"), dice=[face], until=32).seen("impact")[0].amount] += (
                1 / 6
            )
        assert rows_for(kit, "oddity", Conditions(range=reach, ecm=ecm))[0].one == pytest.approx(dict(live))


def test_a_ship_of_cruel_voltages_pool_can_mount_one():
    text = (FOLDER / "warden.toml").read_text().replace('"Warden"', '"Lancer"')
    ships = text.replace('"photon"', '"ION LANCE", invented = true')
    scenario = SFB.customise(SFB.scenarios["sfb/cruel-voltage"], {"voltage": {"files": [ships]}})
    with pytest.raises(InputError, match="no invented weapon called 'ION LANCE'"):
        SFB.kit(scenario, SFB.rules)
    assert SFB.kit(scenario, RULES).resolve("Lancer").guns[0].label == "ion lance #1"
