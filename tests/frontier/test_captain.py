"""The captain's play, in positions laid out by hand. bench.py names the lines of the map."""

import random
from functools import partial

import pytest

import hexfleet
from hexfleet.bots.win_chance import win_chances
from hexfleet.rulesets.frontier.bots.captain import Captain
from hexfleet.rulesets.frontier.bots.skills import ALL_SKILLS
from hexfleet.rulesets.frontier.play.steps.movement import BeginMovement
from tests.frontier.bench import Bench, force

LANE = """
format = "hexfleet-scenario"
version = 1
ruleset = "frontier"
title = "A Lane"
seats = [{ name = "Near", factions = ["goths"] }, { name = "Far", factions = ["capitalists"] }]
[rules]
turn_limit = 16
start.everyone = "2 monitors"
start.goths = ""
start.capitalists = ""
[forces]
goths = { Keep = { monitor = 1 } }
capitalists = { Hold = { monitor = 1 }, Toll = { monitor = 4 } }
[map]
systems = [
  { name = "Keep", faction = "goths", size = "large", x = 0, y = 0, capital = true, fortress = true },
  { name = "Farm", faction = "goths", size = "medium", x = 0, y = 1 },
  { name = "Toll", faction = "capitalists", size = "large", x = 1, y = 0 },
  { name = "Hold", faction = "capitalists", size = "large", x = 2, y = 0, capital = true, fortress = true },
]
lines = [["Farm", "Keep"], ["Keep", "Toll"], ["Toll", "Hold"]]
"""


def answer(bench, without=()):
    """It is checked, and not played."""
    captain = Captain(bench.kit, random.Random(1), skills=ALL_SKILLS - set(without))
    action = captain(bench.decision, partial(bench.engine.view, bench.seat))
    bench.engine.check(bench.seat, action)
    return action


def sent_to(bench, system, without=()):
    return [order for order in answer(bench, without).orders if order.to == system]


def bought(bench, without=()):
    return [item for each in answer(bench, without).purchases for item, n in each.items.items() for _ in range(n)]


def at_turn(bench, turn, step):
    bench.jump_to([step, *bench.state.stack[-2::-1]], turn)
    return bench


def test_the_side_that_would_lose_on_time_builds_attackers_and_breaks_a_wall(tmp_path):
    (path := tmp_path / "lane.toml").write_text(LANE)
    game = hexfleet.new_game(path, seed=1)
    sits = {"build": {"type": "build"}, "move": {"type": "move", "done": True}}
    while not game.finished:
        tag = game.decision(seat := game.waiting[0]).__struct_config__.tag
        game.act(seat, sits[tag] if seat == "Far" and tag in sits else game.suggest(seat))
    events = [line.event for line in game.log()]
    built = [event["pieces"] for event in events if event["type"] == "built" and event["system"] == "Keep"]
    assert sum("goths.monitor" in each for each in built) < len(built) / 2
    assert game.result.winners == ("Near",)


def test_in_the_last_turn_it_takes_any_odds_if_it_is_behind_and_not_otherwise():
    # The Imperials have 9 and the Goths 11. Two Battleships have little chance against three Monitors and a Fort.
    systems = dict.fromkeys(("Crossroads", "Shoal"), "G.fort 3 G.monitor") | {"Halcyon": "I.fort 2 I.battleship"}
    systems["Beacon"] = "I.fort"

    def attacks(turn):
        bench = at_turn(Bench("move", systems, scenario="first-contact"), turn, BeginMovement())
        return bool(sent_to(bench, "Crossroads") + sent_to(bench, "Shoal"))

    assert (attacks(10), attacks(30)) == (False, True)


def test_it_buys_heavy_guns_against_an_enemy_that_has_dug_in_and_fast_ships_against_one_that_roams():
    def buys(theirs):
        return bought(Bench("income", {"Nachtheim": f"G.capital G.fort {theirs}"}, active="C", scenario="four-player"))

    assert "heavy_gunship" in buys("20 G.monitor")
    assert "heavy_gunship" not in buys("60 G.attack_cruiser")


def test_a_capital_builds_monitors_when_a_fleet_is_two_turns_away():
    def at_the_capital(systems, without=()):
        purchases = answer(Bench("income", systems), without).purchases
        return next((each.items for each in purchases if each.system == "Aurum Throne"), {})

    coming = {"Westmarch": "G.fort 12 G.battleship"}
    assert "monitor" in at_the_capital(coming)
    assert "monitor" not in at_the_capital(coming, ["foresight", "monitors"])
    assert "monitor" not in at_the_capital({})


def test_it_posts_a_picket_on_the_border_against_raiders():
    bench = Bench("move", {"Vesper": "I.fort I.frigate", "Wolfsbane": "G.fort 4 G.cruiser"})
    assert sent_to(bench, "Westmarch")[0].pieces == force("I.frigate")


def test_of_two_forts_it_takes_the_one_that_cuts_off_more():
    # Thornhollow's other neighbours are gone, so Wolfsbane, Cinder and Gallow are supplied through it alone.
    systems = {"Ravenmoor": "", "Grimsward": "", "Westmarch": "I.fort I.cruiser"}
    bench = Bench("move", systems)
    captain = Captain(bench.kit, random.Random(1))
    prize = captain.situation(bench.engine.view("Imperials")).prize
    assert prize("Thornhollow") > 1.5 * prize("Tessera")


def test_it_finishes_a_foe_that_has_walled_itself_in():
    systems = {"Cinder": "I.fort 40 I.battleship", "Nachtheim": "G.capital G.fortress G.fort 8 G.monitor"}
    assert sent_to(Bench("move", systems, scenario="first-contact"), "Nachtheim")


def test_it_gambles_on_the_enemy_capital_when_its_own_is_lost_anyway():
    def gambles(invaders):
        systems = {
            "Aurum Throne": "I.capital I.fort",
            "Vesper": f"G.fort {invaders}",
            "Cinder": "3 I.battleship I.fort",
        }
        return bool(sent_to(Bench("move", systems, scenario="first-contact"), "Nachtheim"))

    assert (gambles(""), gambles("12 G.battleship")) == (False, True)


def test_the_orange_weapon_carries_a_fleet_past_the_border_to_a_capital():
    bench = Bench("move", {"Westmarch": "I.fort 12 I.battleship"}, psi={"I.orange": "Westmarch"})
    assert [order.psi for order in sent_to(bench, "Nachtheim")] == [["imperials.orange"]]
    assert not sent_to(bench, "Nachtheim", ["orange"])


def test_it_guards_its_capital_against_an_enemy_with_the_orange_weapon():
    systems = {"Wolfsbane": "G.fort 8 G.battleship", "Pallium": "I.fort 6 I.monitor"}
    assert sent_to(Bench("move", systems, psi={"G.orange": "Wolfsbane"}), "Aurum Throne")


def test_green_lends_a_flotilla_for_a_capital_that_neither_can_take_alone():
    def order(friends):
        systems = {
            "Aurum Throne": "I.capital I.fortress I.fort 2 I.monitor",
            "Vesper": "G.fort 5 G.battleship",
            "Pallium": f"A.fort {friends}",
        }
        return answer(Bench("move", systems, active="G", scenario="three-player", psi={"G.green": "Vesper"}))

    lent = order("5 A.battleship")
    assert (lent.weapon, lent.host) == ("goths.green", "aquarians")
    assert order("").done


def test_it_buys_orange_for_a_large_fleet_and_green_only_with_a_friend_near():
    owned = {f"G.{colour}": "Ravenmoor" for colour in ("yellow", "purple", "black", "red", "blue")}
    systems = {"Ravenmoor": "G.fort G.fortress G.frigate", "Grimsward": "G.fort G.fortress G.frigate"}
    systems["Wolfsbane"] = "G.fort 12 G.battleship"

    def buys(more):
        return set(bought(Bench("income", systems | more, active="G", scenario="three-player", psi=owned)))

    assert buys({}) & {"orange", "green"} == {"orange"}
    assert buys({"Southreach": "A.fort 5 A.battleship"}) >= {"orange", "green"}
    owned["I.red"] = "Pallium"
    assert "orange" not in buys({"Pallium": "I.fort I.frigate"}), "Red would destroy it before it reached the fleet"


@pytest.mark.parametrize(("ships", "first"), [(12, True), (3, False)])
def test_white_keeps_the_right_to_undo_unless_the_attack_is_sure(ships, first):
    systems = {"Wolfsbane": f"{ships} I.battleship G.fort G.monitor G.cruiser"}
    assert answer(Bench("combat", systems, psi={"I.white": "Wolfsbane"})).defender_deploys_first == first


def diplomacy(fleets, allies=(), turn=3):
    """The Goths' choice, when each of these Capitals has so many Battleships."""
    capitals = {"I": "Aurum Throne", "G": "Nachtheim", "C": "Meridian", "S": "Zarya", "A": "Thalassa"}
    systems = {capitals[f]: f"{f}.capital {f}.fortress {f}.fort {n} {f}.battleship" for f, n in fleets.items()}
    bench = Bench("forts", systems, allies=allies)
    bench.state.turn = turn
    action = answer(bench)
    return action.__struct_config__.tag, getattr(action, "seat", None)


def test_it_allies_against_a_stronger_seat_and_keeps_faith_until_that_seat_is_clearly_weaker():
    pact = [("Goths", "Soviets")]
    assert diplomacy({}) == ("pass", None)
    assert diplomacy({"I": 30, "S": 2}) == ("offer-alliance", "Soviets")
    assert diplomacy({"I": 30, "S": 2}, turn=4) == ("pass", None)
    assert diplomacy({"G": 4, "S": 4}, pact) == ("pass", None)
    assert diplomacy({"S": 40}, pact) == ("break-alliance", "Soviets")


def test_near_the_turn_limit_it_breaks_with_an_ally_that_would_win_on_time():
    assert diplomacy({}, [("Goths", "Imperials")], turn=31) == ("pass", None)
    assert diplomacy({}, [("Goths", "Imperials")], turn=58) == ("break-alliance", "Imperials")


def test_the_chance_to_win_follows_ships_and_the_danger_to_a_capital():
    def chance(systems):
        bench = Bench("move", systems, scenario="first-contact")
        return win_chances(bench.ruleset, bench.kit, bench.state)["Imperials"]

    far, near = ({system: "I.fort 6 I.cruiser"} for system in ("Halcyon", "Cinder"))
    assert chance({"Cinder": "G.fort 6 G.cruiser"}) < chance({}) < chance(far) < chance(near)


def test_a_flotilla_that_has_moved_beside_a_capital_is_not_counted_as_able_to_storm_it_in_this_turn():
    def chance(bench):
        return win_chances(bench.ruleset, bench.kit, bench.state)["Imperials"]

    def position(systems):
        return Bench("move", {"Ravenmoor": "G.fort 2 G.monitor"} | systems, scenario="first-contact")

    order = {"origin": "Beacon", "to": "Ravenmoor", "pieces": force("6 I.cruiser")}
    half_made = position({"Beacon": "6 I.cruiser", "Vesper": "I.fort I.frigate"}).act("move", orders=[order])
    ended = position({"Beacon": "6 I.cruiser", "Vesper": "I.fort I.frigate"}).act("move", orders=[order], done=True)
    assert half_made.asked == ("Imperials", "move") != ended.asked
    assert chance(half_made) == pytest.approx(chance(ended))


@pytest.mark.parametrize("rung", ["ensign", "lieutenant"])
def test_a_lower_rung_plays_a_whole_game_and_beats_random_moves(rung):
    game = hexfleet.new_game("frontier/first-contact", seed=1, rules={"options.psi_weapons": True})
    game.bots = {"Imperials": "random", "Goths": rung}
    game.play_bots()
    assert game.result.winners == ("Goths",) and not any(entry.fallback for entry in game.entries)
