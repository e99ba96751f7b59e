"""The stated terms of victory, read by a stranger, against how generated games end."""

import random
import re

import hexfleet
from hexfleet.editing import drafts
from hexfleet.engine.dice import DiceStream
from hexfleet.games.game import Game
from hexfleet.games.setting import Setting
from hexfleet.games.verify import verify_record
from hexfleet.rulesets.frontier.plugin import FRONTIER
from hexfleet.rulesets.frontier.ships.factions import FACTIONS
from hexfleet.rulesets.frontier.tools.map_generator import MapRequest, generate
from hexfleet.support.json_data import to_json_data
from tests.frontier.bench import Bench

PAYS = {"large": 3, "medium": 2, "small": 1}


def generated(seed):
    rng = random.Random(seed)
    factions = rng.sample(FACTIONS, rng.randint(2, 4))
    starmap = to_json_data(generate(MapRequest(factions, homes=2, empty=rng.randint(1, 2), seed=seed)))
    for system in rng.sample(starmap["systems"], rng.choice([0, 0, 1, 2])):
        system["objective"] = True
    names = ("Ann", "Bo", "Cy", "Di")
    seats = [{"name": name, "factions": [faction]} for name, faction in zip(names, factions, strict=False)]
    if len(seats) > 2 and rng.random() < 0.5:
        # Its faction is inactive, or a second one of the first seat's.
        seats[0]["factions"] += seats.pop()["factions"] * rng.randint(0, 1)
    rules = {"turn_limit": rng.choice([1, 2, 4, 9]), "winning_income": rng.choice([0, 0, 8, 12])}
    rules |= {"start.everyone": "cruiser, frigate", f"start.{factions[0]}": rng.choice(["", "9 battleships"])}
    draft = {"format": "hexfleet-scenario", "version": 1, "ruleset": "frontier", "title": "Generated"}
    scenario = drafts.read_draft(
        draft | {"map": starmap, "seats": seats, "rules": rules, "alliances": rng.random() < 0.3}
    )
    game = Game(Setting.of(scenario, FRONTIER.rules_for(scenario)), [DiceStream(seed=seed)], {}, [], [])
    game.bots = {seat: rng.choice(["captain", "captain", "random"]) for seat in game.seats}
    if len(seats) > 2 and rng.random() < 0.5:
        game.concede(rng.choice(game.seats))
    return game, starmap


def incomes_on(starmap, world):
    """Counted from the board, without the game's own supply code."""
    seat_of = {faction: world["seats"][number] for faction, number in world["command"].items()}
    forts = {
        name: key.split(".")[0] for name, force in world["forces"].items() for key in force if key.endswith(".fort")
    }
    incomes = {}
    for faction, seat in seat_of.items():
        friends = {seat} | {other for pair in world["alliances"] if seat in pair for other in pair}
        chain = {s["name"] for s in starmap["systems"] if s.get("capital") and s["faction"] == world["liege"][faction]}
        for _ in starmap["systems"]:
            near = {name for line in starmap["lines"] if chain & set(line) for name in line}
            chain |= {name for name in near if name in forts and seat_of[forts[name]] in friends}
        paying = [s for s in starmap["systems"] if s["name"] in chain and forts.get(s["name"]) == faction]
        incomes[seat] = incomes.get(seat, 0) + sum(PAYS[system["size"]] for system in paying)
    return incomes, {name: seat_of[faction] for name, faction in forts.items()}


def read(sentences, starmap, world, turn, conceded):
    """The winners, the ending and the incomes, by the sentences alone. None while the game should go on."""
    incomes, forts = incomes_on(starmap, world)
    capitals = [key.split(".")[0] for force in world["forces"].values() for key in force if key.endswith(".capital")]
    standing = {world["seats"][world["command"][faction]] for faction in capitals}
    if any(re.match(r"Nobody plays the .*need not fall", sentence) for sentence in sentences):
        standing -= {None}
    out = set(conceded) if any("conceded is out of the running" in sentence for sentence in sentences) else set()
    incomes = {seat: income for seat, income in incomes.items() if seat in standing - out}
    richest = [seat for seat in incomes if incomes[seat] == max(incomes.values())]
    for sentence in sentences:
        if sentence == "The last player with a Capital wins at once.":
            if len(incomes) == 1:
                return [*incomes], "conquest" if len(standing) == 1 else "concession", {}
        elif found := re.search(r"a player with a Fort at (?:each of )?(.*) wins", sentence):
            holders = {forts.get(name) for name in re.split(", | and ", found[1])}
            if len(holders) == 1 and holders <= incomes.keys():
                return [*holders], "objectives", {}
        elif found := re.search(r"an income of (\d+) or more, and more than any other, wins", sentence):
            if len(richest) == 1 and incomes[richest[0]] >= int(found[1]):
                return richest, "income", incomes
        elif found := re.search(r"income wins after (\d+) turns?, and a tie for the highest is a draw", sentence):
            if turn == int(found[1]):
                return richest * (len(richest) == 1), "turn-limit", incomes
        else:
            assert re.match("Nobody plays|A player's income is|Only one player wins", sentence), sentence
    return None


def test_generated_games_end_as_their_terms_say():
    seen = set()
    for seed in range(70):
        game, starmap = generated(seed)
        terms = drafts.victory(game.setting.scenario, game.setting.rules)
        assert terms == FRONTIER.board(game.setting.kit)["victory"]
        game.play_bots()
        winners, ending, incomes = read(terms, starmap, to_json_data(game.view().world), game.turn, game.conceded)
        assert (list(game.result.winners), game.result.ending) == (winners, ending), seed
        last = game.log()[-1]
        assert last.event["incomes"] == incomes
        assert (f"victory for {winners[0]}." if winners else "a draw.") in last.text
        seen.add((ending, len(winners)))
    assert seen >= {("conquest", 1), ("objectives", 1), ("income", 1), ("turn-limit", 1), ("turn-limit", 0)}


def test_the_richest_seat_is_passed_over_if_it_has_conceded():
    game = hexfleet.new_game("frontier/five-player", seed=1, rules={"turn_limit": 1})
    game.concede("Imperials")
    passes = {"place": {"type": "place"}, "build": {"type": "build"}, "move": {"type": "move", "done": True}}
    while not game.finished:
        seat = game.waiting[0]
        game.act(seat, passes.get(to_json_data(game.decision(seat))["type"], {"type": "pass"}))
    assert game.result.winners == ("Capitalists",)
    assert game.log()[-1].text == (
        "The turn limit is reached, with incomes of 15 for the Goths, 16 for the Capitalists, 14 for the Soviets and "
        "15 for the Aquarians: victory for the Capitalists. Having conceded, the Imperials cannot win."
    )
    assert verify_record(game.record()).replayed


def test_a_conquest_by_a_conceded_seat_gives_the_game_to_the_last_seat_in_the_running():
    bench = Bench("combat", {"Nachtheim": "I.battleship G.capital"}, scenario="three-player", dice=[12, 1])
    assert bench.seen("conquered") and not bench.seen("eliminated")
    bench = Bench("move", {"Nachtheim": "I.battleship G.capital"}, scenario="three-player")
    bench.world.liege["aquarians"] = "goths"
    bench.engine.table.conceded = ("Imperials",)
    bench.act("move", done=True, dice=[12, 1])
    assert (bench.state.result.winners, bench.state.result.ending) == (("Rival Alliance",), "concession")
    assert FRONTIER.eliminated(bench.world) == ["Goth Alliance"]
    assert [FRONTIER.narrate(bench.kit, event).text for event in bench.events[-2:]] == [
        "That was the last Capital of the Goth Alliance, now out of the game. "
        "It was taken by the Imperials, at Nachtheim.",
        "No rival in the running has a Capital left: victory for the Rival Alliance. "
        "Having conceded, the Imperials cannot win.",
    ]
