"""The hex games' bots play to a scenario's terms. Each position is put to them with the term and without."""

import random
from functools import partial

import pytest

import hexfleet
from hexfleet.bots.lookup import make_bot
from hexfleet.bots.win_chance import win_chances
from hexfleet.editing import drafts
from hexfleet.engine.dice import SeededDice
from hexfleet.engine.registry import get_ruleset
from hexfleet.fleets import hexes
from hexfleet.rulesets.sfb.bots.captain.terms import draws_fire
from hexfleet.rulesets.sfb.bots.evaluation import stakes
from hexfleet.rulesets.sfb.play.orders.decision import Orders, Situation
from hexfleet.rulesets.sfb.play.units import with_role
from hexfleet.rulesets.starblazers.play.courses import TURNS
from hexfleet.rulesets.starblazers.play.forms import Form, FormLine, FormOption
from hexfleet.rulesets.starblazers.play.helm import MoveDecision, handling_of
from hexfleet.rulesets.starblazers.plugin import STARBLAZERS
from hexfleet.rulesets.starmada.play.lost_boxes import LossesDecision, owed_hits
from hexfleet.testing.staging import StagedGame

VITAL = {"vital": True}


class Staged(StagedGame):
    """A shipped scenario with other ships. The bot that is asked plays the first side."""

    def __init__(self, scenario, ours, theirs, head_start=0, rules=None):
        draft = drafts.from_shipped(scenario)
        draft["rules"] |= rules or {}
        sides = draft.get("sides") or draft["side"]
        sides[0] |= {"ships": ours, "head_start": head_start}
        sides[1]["ships"] = theirs
        read = drafts.read_draft(drafts.ready_to_save(draft))
        ruleset = get_ruleset(read.ruleset)
        super().__init__(ruleset, ruleset.kit(read, ruleset.rules_for(read)), read.seats, SeededDice(1))

    @property
    def seat(self):
        return self.kit.seats[0]


def starmada(ours=None, theirs=None, **more):
    """Two Vigils and a Kestrel, A3, face three Mauls. The terms are for A3 and B3."""
    line = [{"design": "Vigil", "at": at, "facing": 0} for at in ("2615", "2815")]
    kestrel = {"design": "Kestrel", "at": "2715", "facing": 0} | (ours or {})
    mauls = [{"design": "Maul", "at": at, "facing": 3} for at in ("2709", "2609", "2808")]
    mauls[2] |= theirs or {}
    return Staged("starmada/skirmish", [*line, kestrel], mauls, **more)


def starmada_targets(battle):
    for seat in battle.engine.state.waiting:
        battle.engine.act(seat, battle.ruleset.read_action({"type": "orders"}))
    assert battle.engine.view(None).step == "fire"
    return [target for shot in battle.ask().shots for target in shot.at]


def jumps(battle, bot="captain"):
    return [plot.ship for plot in battle.ask(bot=bot).plots if plot.jump]


@pytest.mark.parametrize(
    ("terms", "rules", "singled_out"),
    [
        ({}, {}, False),
        (VITAL, {}, True),
        ({"points": 2000}, {}, False),
        ({"points": 2000}, {"battle.turns": 3}, True),
        ({"points": 300}, {"battle.winning_points": 300}, True),
    ],
)
def test_starmada_fires_on_the_ship_that_decides_the_battle(terms, rules, singled_out):
    targets = starmada_targets(starmada(theirs=terms, rules=rules))
    assert (targets.count("B3") > len(targets) / 2) == singled_out


@pytest.mark.parametrize("bot", ["captain", "admiral:40"])
def test_starmada_keeps_a_small_vital_ship_back(bot):
    def gap(terms):
        battle = starmada(terms)
        battle.engine.act(battle.seat, battle.ask(bot=bot))
        battle.engine.act("Dominion", battle.ruleset.read_action({"type": "orders"}))
        return hexes.distance(battle.world.ships["A3"].at, battle.world.ships["B1"].at)

    # It starts 11 hexes off, on the enemy's quarter.
    start = {"at": "1604", "facing": 2}
    assert max(11, gap(start)) < gap(start | VITAL)


def test_starmada_jumps_a_vital_ship_out_when_it_is_hunted_or_hit_unless_that_gives_the_winning_score():
    assert [jumps(starmada(terms)) for terms in ({}, VITAL, VITAL | {"at": "0120"})] == [[], ["A3"], []]
    # Half of a Kestrel's 104 points is 52.
    assert jumps(starmada(VITAL, rules={"battle.winning_points": 52})) == []
    large = starmada(VITAL | {"design": "Maul"})
    assert jumps(large) == []
    large.world.ships["A3"].hull -= 1
    assert jumps(large) == ["A3"]


def test_starmada_vital_ship_gives_up_its_hyperdrive_last():
    def kept(terms):
        battle = starmada(terms)
        # The Kestrel has a Hyperdrive, an Inertial Dampener and Advanced Sensors.
        (ship := battle.world.ships["A3"]).owed = {"Q": 2}
        return "hyperdrive" not in battle.ask(decision=LossesDecision(owed_hits(battle.kit, ship))).losses[0].equipment

    assert (kept({}), kept(VITAL)) == (False, True)


@pytest.mark.parametrize("bot", ["captain", "admiral:40"])
def test_starmada_leaves_with_a_head_start_that_outweighs_leaving(bot):
    # Leaving gives up 102 + 102 + 52.
    assert [jumps(starmada(head_start=points), bot) for points in (256, 257)] == [[], ["A1", "A2", "A3"]]


def test_starmada_admiral_counts_a_hit_on_a_vital_ship_above_one_on_its_twin():
    def after_hitting(ship):
        battle = starmada(theirs=VITAL)
        battle.world.ships[ship].hull -= 3
        return win_chances(battle.ruleset, battle.kit, battle.engine.state)[battle.seat]

    assert after_hitting("B3") > after_hitting("B1")


def sfb(ours=None, theirs=None, **more):
    """A Warden and a Picket face a Reaver and, a hex farther off, a Jackal. The terms are for the small ships."""
    blue = [{"name": "Warden", "hex": "2020"}, {"name": "Picket", "hex": "2028"} | (ours or {})]
    red = [{"name": "Reaver", "hex": "2019"}, {"name": "Jackal", "hex": "2018"} | (theirs or {})]
    placed = ([ship | {"design": ship["name"], "heading": "A"} for ship in side] for side in (blue, red))
    return Staged("sfb/squadron", *placed, **more)


def leavers(battle, bot="captain"):
    return [name for name, plan in battle.ask(bot=bot).plans.items() if plan.get("disengage") == "on"]


def sfb_orders(battle):
    """The quarry that the Warden's helm is given and the target of its first volley, while Red does nothing."""
    engine, marks = battle.engine, []
    while True:
        seat = engine.state.waiting[0]
        idle = seat != battle.seat and isinstance(engine.decision(seat), Situation)
        action = Orders() if idle else battle.ask(seat=seat)
        if isinstance(action, Orders) and seat == battle.seat:
            marks += [action.helm["Warden"].mark] if "Warden" in action.helm else []
            if targets := {shot.target for shot in action.fire if shot.unit == "Warden"}:
                return marks[0], *targets
        engine.act(seat, action)


@pytest.mark.parametrize(("terms", "quarry"), [({}, "Reaver"), (VITAL, "Jackal"), ({"points": 400}, "Jackal")])
def test_sfb_pursues_and_fires_on_the_ship_with_most_at_stake(terms, quarry):
    assert sfb_orders(sfb(theirs=terms)) == (quarry, quarry)


def test_sfb_goes_for_the_ship_that_would_bring_the_winning_score():
    # At 100 points the Jackal is not, for that alone, worth five hexes more than the Reaver.
    far = {"points": 100, "hex": "2014"}
    marks = [sfb_orders(sfb(theirs=far, rules={"game.winning_points": goal}))[0] for goal in (0, 100)]
    assert marks == ["Reaver", "Jackal"]


@pytest.mark.parametrize("terms", [VITAL, {"points": 400}])
def test_sfb_takes_a_small_dear_ship_out_once_it_is_hurt(terms):
    plain, dear = sfb({"speed": 31}), sfb(terms | {"speed": 31})
    assert leavers(dear) == []
    for battle in (plain, dear):
        battle.world.units["Picket"].damage = 1
    assert (leavers(plain), leavers(dear)) == ([], ["Picket"])


@pytest.mark.parametrize("bot", ["captain", "admiral:1"])
def test_sfb_leaves_with_a_head_start_that_outweighs_leaving(bot):
    # A quarter of 128 + 72 is 50, and Red has 2 points for being the cheaper side, at 128 + 70.
    assert [leavers(sfb({"speed": 31}, head_start=points), bot) for points in (52, 53)] == [[], ["Picket"]]


def test_cruel_voltage_is_not_played_for_a_winning_score():
    game = hexfleet.new_game("sfb/cruel-voltage-short", seed=1, rules={"game.winning_points": 100})
    engine, kit = game.engine, game.setting.kit
    bot = make_bot(game.setting.ruleset, kit, "captain", 1)
    while engine.state.world.impulse < 1:
        seat = engine.state.waiting[0]
        engine.act(seat, bot(engine.decision(seat), partial(engine.view, seat)))
    ships = with_role(kit, engine.state.world, "ship")
    assert {draws_fire(kit, engine.state.world, seat, ship) for seat in kit.seats for ship in ships} == {0}


def test_sfb_admiral_counts_damage_to_a_vital_ship():
    def value(ship):
        battle = sfb(theirs=VITAL)
        battle.world.units[ship].damage = 10
        admiral = battle.ruleset.bots()["admiral"](battle.kit, random.Random(1))
        return admiral.evaluate(battle.engine.view(battle.seat), battle.engine), stakes(battle.kit, battle.world)["Red"]

    (hurt, left), (other, whole) = value("Jackal"), value("Reaver")
    assert left < whole == 3 * 70
    assert hurt > other + 0.01


def blazers(ours=None, theirs=None, **more):
    """A Bulwark and a Lancer, A2, face two Reavers. The terms are for A2 and B2."""
    edf = [{"design": "Bulwark", "at": "1213"}, {"design": "Lancer", "at": "1214"} | (ours or {})]
    gamilon = [{"design": "Reaver", "at": "2413"}, {"design": "Reaver", "at": "2414"} | (theirs or {})]
    placed = (
        [{"name": ship["at"], "facing": facing, "speed": 4} | ship for ship in side]
        for side, facing in ((edf, 0), (gamilon, 4))
    )
    return Staged("starblazers/skirmish", *placed, **more)


def end_of_move(battle, name):
    ship = battle.world.ships[name]
    at, facing = ship.at, ship.facing
    for letter in battle.ask(decision=MoveDecision({name: handling_of(battle.kit, ship)})).courses[name].path:
        at, facing = (hexes.step(at, facing), facing) if letter == "F" else (at, (facing + TURNS[letter]) % 6)
    return at


def closes(battle, name):
    """When it moves second, with the enemy well out of range."""
    battle.world.first, foe = battle.kit.seats[1], hexes.from_label("3413")
    for each in battle.world.afloat(battle.world.first):
        each.at = foe
    return hexes.distance(end_of_move(battle, name), foe) < hexes.distance(battle.world.ships[name].at, foe)


@pytest.mark.parametrize(
    ("terms", "turns", "fights"),
    [
        ({}, 4, True),
        (VITAL, 10, False),
        ({"prize": 200}, 4, False),
        ({"keep": 150}, 4, False),
        ({"keep": 200}, 10, True),
    ],
)
def test_star_blazers_keeps_a_small_dear_ship_away_when_it_may_decide_the_battle(terms, turns, fights):
    battle = blazers(terms, rules={"battle.turns": turns})
    assert (closes(battle, "A1"), closes(battle, "A2")) == (True, fights)


def test_star_blazers_refuses_battle_with_a_head_start_that_the_zone_cannot_make_up():
    # The beacon gives 60 points in each of four turns.
    battles = [blazers(head_start=points, rules={"battle.turns": 4}) for points in (240, 241)]
    assert [closes(battle, "A1") for battle in battles] == [True, False]


def test_star_blazers_vital_ship_flees_as_slowly_as_it_may():
    def on_map(terms):
        battle = blazers({"at": "0813", "facing": 5} | terms)
        battle.world.ships["A2"].fleeing = True
        return hexes.on_map(end_of_move(battle, "A2"), 42, 26)

    assert (on_map({}), on_map(VITAL)) == (False, True)


def test_star_blazers_vital_ship_does_not_ram():
    def rams(terms):
        battle = blazers(terms)
        battle.world.ships["A2"].damage, battle.world.ships["B1"].damage = 0, 140
        form = Form(
            "ram", 42, 26, [FormLine("A2", "ram", "Ram", "ramming", [FormOption("ram", "Ram", target="B1", mean=9)])]
        )
        return bool(battle.ask(decision=form).orders)

    assert (rams({}), rams(VITAL)) == (True, False)


@pytest.mark.parametrize(
    ("terms", "rules", "target"),
    [
        ({}, {}, "B1"),
        (VITAL, {}, "B2"),
        ({"prize": 900}, {}, "B1"),
        ({"prize": 900}, {"battle.turns": 4}, "B2"),
        ({"prize": 10}, {}, "B1"),
        ({"prize": 10}, {"battle.winning_points": 260}, "B2"),
    ],
)
def test_star_blazers_takes_a_poorer_shot_at_the_ship_that_matters(terms, rules, target):
    shots = [FormOption("fire", "Fire", target="B1", mean=6), FormOption("fire", "Fire", target="B2", mean=4)]
    form = Form("fire", 42, 26, [FormLine("A1", "turret:0", "Turret", "fire", shots)])
    assert blazers(theirs=terms, rules=rules).ask(decision=form).orders[0].target == target


def test_star_blazers_admiral_counts_damage_to_a_vital_ship_above_more_to_its_twin():
    def after(ship, damage):
        battle = blazers(theirs=VITAL)
        battle.world.ships[ship].damage = damage
        return win_chances(STARBLAZERS, battle.kit, battle.state)[battle.seat]

    assert after("B2", 20) > after("B1", 40)
