"""Two games that differ only in what a viewer may not know must answer that viewer alike, on every route."""

import random
import re

import pytest

import hexfleet
from hexfleet.engine.dice import DiceStream
from hexfleet.engine.engine import Engine, pack
from hexfleet.engine.registry import rulesets
from hexfleet.games.game import Game
from hexfleet.support.json_data import to_json_data
from tests.server.playing import Seats

SCENARIOS = ["starmada/duel", "sfb/cloak", "starblazers/submarine-hunt", "campaign/border-war"]


def fork(game):
    return Game(game.setting, game.dice, {}, list(game.entries), list(game.states))


def positions(scenario):
    game = Game(hexfleet.new_game(scenario).setting, [DiceStream.fresh()], {}, [], [])
    while not game.finished:
        yield game
        game.act(game.waiting[0], game.suggest(game.waiting[0]))


def questions(game, viewer):
    """What the browser would ask about the first unit and the last, which are on opposite sides."""
    view = to_json_data(game.view(viewer))
    if game.setting.ruleset.id == "campaign":
        yield "budget", {"type": "orders", "builds": [{"at": "Meridian", "design": "Vigil"}]}
        for unit in ("A1", "B1"):
            yield from (("reach", {"units": [unit]}), ("odds", {"units": [unit], "system": "Crossways"}))
        return
    first, *_, last = view.get("ships") or view["world"].get("ships") or view["world"]["units"]
    orders = to_json_data(game.suggest(viewer)).get("orders", []) if viewer in game.waiting else []
    for unit, target in ((first, last), (last, first)):
        yield from {
            "starmada": {"plot": {"ship": unit}, "targets": {"unit": unit}, "reach": {"ship": unit}},
            "sfb": {"plot": {"unit": unit}, "status": {"unit": unit}, "salvo": {"unit": unit, "target": target}},
            "starblazers": {"courses": {"ship": unit, "speed": 2}, "odds": {"orders": orders}},
        }[game.setting.ruleset.id].items()


def told(server, paths, game, viewer):
    """Every reply that the viewer can draw from the game's routes, refusals too."""
    seats = Seats(server, game=game)
    last = seats.get(viewer, "/log").json()["last"]
    replies = {"grouped log": seats.get(viewer, "/log?grouped=true")}
    for path, methods in paths.items():
        if "get" in methods and not path.endswith("/events"):
            for number in {last // 2, last, last + 1} if "{number}" in path else [0]:
                replies[path, number] = seats.get(viewer, path.replace("{number}", str(number)))
    for number, (query, arguments) in enumerate(questions(game, viewer)):
        replies[query, number] = seats.post(viewer, f"/queries/{query}", arguments)
    replies["undo"] = seats.post(viewer, "/undo")
    replies["stale"] = seats.act(viewer, {"type": "none"}, "99-0")
    replies["rematch"] = seats.post(viewer, "/rematch", {})
    for seat in set(game.seats) - {viewer}:
        replies["link", seat] = seats.post(viewer, f"/seats/{seat}/link")
    for kind in game.setting.ruleset.actions:
        empty = {"type": kind.__struct_config__.tag}
        if viewer in game.waiting and kind not in game.engine.state.stack[-1].accepts:
            replies["wrong kind"] = seats.act(viewer, empty, game.decision_id(viewer))
            break
    everything = "".join(f"{reply.headers}{reply.text}" for reply in replies.values())
    assert not any(secret in everything for secret in (game.dice[-1].key, *seats.tokens.values()))
    # A campaign answers no question of a spectator's.
    answered = any(reply.status_code == 200 and "/queries/" in reply.url.path for reply in replies.values())
    assert answered or (viewer, game.setting.ruleset.id) == (None, "campaign")
    plain_text = {key: re.sub(r'"stamp":"\w+"', "", r.text.replace(seats.id, "")) for key, r in replies.items()}
    return {key: (replies[key].status_code, text) for key, text in plain_text.items()}


@pytest.fixture(scope="module")
def paths(server):
    described = server.api.get("/openapi.json").json()["paths"]
    game = "/api/v1/games/{game_id}"
    found = {path.removeprefix(game): methods for path, methods in described.items() if path.startswith(game)}
    for path in ("", "/log", "/frames/{number}", "/export", "/suggestion", "/luck", "/chat"):
        assert "get" in found[path]
    return found


def test_every_game_with_secrets_is_covered():
    assert {r.id for r in rulesets() if r.has_secrets} <= {scenario.partition("/")[0] for scenario in SCENARIOS}


def two_orders(scenario):
    """A game, and the two that follow when one seat gives different orders while another has yet to."""
    for game in positions(scenario):
        if len(game.entries) > 6 and len(game.waiting) > 1:
            seat, twins = game.waiting[0], [fork(game), fork(game)]
            for twin, bot in zip(twins, ("captain", "random"), strict=True):
                twin.act(seat, twin.suggest(seat, bot))
            if twins[0].view(seat) != twins[1].view(seat) and all(twin.can_undo(seat) for twin in twins):
                return game, twins
    raise AssertionError("This game has no secret orders")


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_secret_order_shows_on_no_route_and_in_no_stream(server, paths, scenario):
    game, twins = two_orders(scenario)
    seat, other = game.waiting[:2]
    for viewer in (other, None):
        assert told(server, paths, twins[0], viewer) == told(server, paths, twins[1], viewer)

    streamed = []
    for twin in twins:
        seats = Seats(server, game=game)
        with seats.stream(other) as event:
            seats.act(seat, twin.entries[-1].action).raise_for_status()
            streamed.append([event()])
            seats.post(other, f"/seats/{other}/link")
            streamed[-1] += iter(event, None)
    assert streamed == [["data: 2"]] * 2


@pytest.mark.parametrize("scenario", SCENARIOS[1:])
def test_what_stays_hidden_from_turn_to_turn_shows_on_no_route(server, paths, scenario):
    """A ship's energy and a submarine's place are redrawn, for the viewer, from all that would give the same view."""
    for game in positions(scenario):
        if len(game.entries) < 12:
            continue
        viewer, twin = game.seats[0], fork(game)
        guess = Engine.sample(game.setting.ruleset, game.setting.kit, game.seats, game.view(viewer), random.Random(1))
        guess.state.acted, guess.state.rolled = game.engine.state.acted, game.engine.state.rolled
        if viewer in game.waiting and to_json_data(guess.view(game.seats[1])) != to_json_data(game.view(game.seats[1])):
            twin.states[-1] = pack(guess.state)
            assert told(server, paths, game, viewer) == told(server, paths, fork(twin), viewer)
            return
    raise AssertionError("This game hides nothing")


def test_the_comparison_would_notice_a_leak(server, paths):
    game, twins = two_orders(SCENARIOS[0])
    first, second = (told(server, paths, twin, game.waiting[0]) for twin in twins)
    assert {("", 0), ("/export", 0)} <= {key for key in first if first[key] != second[key]}
