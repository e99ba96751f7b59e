"""The checks that every ruleset must pass. Each raises AssertionError with what went wrong."""

import random
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import msgspec

from hexfleet.bots.lookup import make_bot
from hexfleet.editing.manual import manual
from hexfleet.engine.choices import ActionBuilder, random_pick
from hexfleet.engine.contract import Action
from hexfleet.engine.dice import SeededDice
from hexfleet.engine.engine import Engine, pack
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.games.api import new_game
from hexfleet.games.archive import export_record, open_record
from hexfleet.games.game import Game
from hexfleet.games.log import log_lines
from hexfleet.games.log_outline import outline, outline_of_action
from hexfleet.games.record import Record, read_record, write_record
from hexfleet.games.verify import StateSink
from hexfleet.support.errors import HexfleetError, IllegalActionError, InputError
from hexfleet.support.json_data import to_json_data

MAX_ACTIONS = 100_000


def check_playout(
    scenario: str, bots: list[str], seed: int, rules: Mapping[str, Any] | None = None, *, probes: int = 60
) -> Game:
    """Play one seeded game twice, the second time probing about `probes` of its decisions. Returns the game."""
    game = _start(scenario, bots, seed, rules)
    while game.play_bot():
        assert not game.entries[-1].fallback, f"A bot failed at entry {len(game.entries) - 1}"
        assert len(game.entries) < MAX_ACTIONS, "The game does not end"
    assert game.result is not None
    assert set(game.result.winners) <= set(game.seats)
    _check_log(game)
    _check_results(game)

    rng = random.Random(seed)
    sections = {section.id for section in manual(game.setting.ruleset, game.setting.rules)}
    again = _start(scenario, bots, seed, rules)
    kinds: set[type] = set()
    for entry in game.entries[1:]:
        kind = type(again.engine.state.stack[-1])
        if kind not in kinds or rng.random() * len(game.entries) < probes:
            kinds.add(kind)
            _probe(again, rng, sections)
            _check_sub_games(again)
            again = Game(again.setting, again.dice, again.bots, again.entries, _through_json(again))
        if entry.number == len(game.entries) // 2:
            _check_exports(again)
        again.play_bot()
        assert again.entries[-1].hash == entry.hash, f"The same seed gave another entry {entry.number}"
    replayed: list[bytes] = []
    _reopened(game.record(), lambda number, state: replayed.append(state))
    assert replayed == game.states, "The saved game opens as another"
    return game


def check_events_occur(ruleset: AnyRuleset, games: Iterable[Game]) -> None:
    """Every kind of event happens in one of `games`, so no rule is a table that play never reaches."""
    seen = {logged.event["type"] for game in games for entry in game.entries for logged in entry.events}
    missing = sorted({str(kind.__struct_config__.tag) for kind in ruleset.events} - seen)
    assert not missing, f"These events never occur: {missing}"


def check_definitions(ruleset: AnyRuleset) -> None:
    """Tags are explicit, every rule that is cited has a section in the manual, and there is a captain."""
    sections = {section.id for section in manual(ruleset, ruleset.rules)}
    for kinds in (ruleset.steps, ruleset.actions, ruleset.events):
        tags = [kind.__struct_config__.tag for kind in kinds]
        assert len(set(tags)) == len(tags), f"A tag is used twice among {tags}"
        for kind, tag in zip(kinds, tags, strict=True):
            assert isinstance(tag, str) and tag == tag.lower(), f"{kind.__name__} needs an explicit tag"
    for event in ruleset.events:
        assert event.rule in sections, f"{event.__name__} cites '{event.rule}', which is not in the manual"
    for step in ruleset.steps:
        assert not step.accepts or step.rule in sections, f"{step.__name__} cites '{step.rule}'"
    assert "captain" in ruleset.bots()
    assert (ruleset.folder / "client" / "main.js").is_file()


def _start(scenario: str, bots: list[str], seed: int, rules: Mapping[str, Any] | None) -> Game:
    game = new_game(scenario, seed=seed, rules=rules)
    game.bots = {seat: bots[number % len(bots)] for number, seat in enumerate(game.seats)}
    return game


def _reopened(record: Record, sink: StateSink | None = None) -> Game:
    return open_record(read_record(write_record(record), "record"), "record", sink=sink)


def _through_json(game: Game) -> list[bytes | None]:
    state = msgspec.json.decode(msgspec.json.encode(game.engine.state), type=game.setting.ruleset.state_type)
    assert state == game.engine.state, "The state does not survive being saved"
    return [*game.states[:-1], pack(state)]


def _check_log(game: Game) -> None:
    sections = {section.id for section in manual(game.setting.ruleset, game.setting.rules)}
    for seat in game.seats:
        for line in game.log(seat):
            assert line.text and line.rule in sections, f"Unexplained log line: {line}"
    _check_outline(game, game.seats[-1])


def _check_outline(game: Game, seat: str) -> None:
    """The digest loses no line and repeats none, whether it is given whole turns or one action."""
    ruleset, kit = game.setting.ruleset, game.setting.kit
    frames = [log_lines(ruleset, kit, entry, seat) for entry in game.entries]
    cases = [(frames, outline(ruleset, kit, enumerate(frames)))]
    cases += [([lines], outline_of_action(ruleset, kit, lines)) for lines in frames if lines]
    for given, turns in cases:
        items = [item for turn in turns for item in turn.items]
        wanted = [(n, place) for n, lines in enumerate(given) for place, line in enumerate(lines) if not line.heading]
        assert sorted(position for item in items for position in item.lines) == wanted, "The digest loses a line"
        # Encoding fails on a mark that was left in a text or a die's label, as it would in a reply.
        msgspec.json.encode([given, turns])


def _check_results(game: Game) -> None:
    results = [entry.sub_game for entry in game.entries if entry.sub_game]
    assert len({result.key for result in results}) == len(results), "A sub-game's key is used twice"
    for result in results:
        assert not result.problem, f"The sub-game '{result.key}' could not be fought: {result.problem}"
        assert not result.bot_failures, f"A bot failed in the sub-game '{result.key}'"


def _check_sub_games(game: Game) -> None:
    """Each seats only whom it may, and a seat's export from the middle of one goes on."""
    before = pack(game.engine.state)
    for each in game.sub_games:
        scenario, seated = game.engine.sub_game_scenario(each.key), [*each.seats.values(), *each.watchers]
        assert set(each.seats) <= set(scenario.seats), f"'{each.key}' names a seat that its scenario lacks"
        assert len(set(seated)) == len(seated) and set(seated) <= set(game.seats), f"'{each.key}' seats {seated}"
    assert pack(game.engine.state) == before, "Setting a sub-game up changed its parent"
    for seat in (*game.seats, None) if game.sub_games else ():
        guess = game.sample(seat) if seat else _reopened(export_record(game, None)).engine
        for each in guess.sub_games():
            # What was guessed may be no battle at all, which a result's `problem` then says.
            with suppress(InputError):
                guess.sub_game_scenario(each.key)
        guess.take_result(None)


def _check_exports(game: Game) -> None:
    for seat in (*game.seats, None):
        copy = _reopened(export_record(game, seat))
        assert to_json_data(copy.view(seat)) == to_json_data(game.view(seat)), (
            f"{seat}'s export opens with another view"
        )


def _probe(game: Game, rng: random.Random, sections: set[str]) -> None:
    engine = game.engine
    before = pack(engine.state)
    for seat in (*game.seats, None):
        _check_sampling(game, seat, rng)
    for seat in game.waiting:
        decision = engine.decision(seat)
        assert decision is not None
        builder = ActionBuilder(decision)
        while builder.action is None:
            builder.choose(rng.choice(builder.options))
        actions = [builder.action, *(decision.build(random_pick(rng)) for _ in range(3))]
        futures = [_after(engine, seat, game.setting.ruleset.read_action(to_json_data(action))) for action in actions]
        _check_secret_orders(game, seat, futures)
        _check_refusals(game, seat, actions[0], rng, sections)
        _check_warnings(game, seat, actions, rng, sections)
    assert pack(engine.state) == before, "Looking at the game, or a refused action, changed it"


def _after(engine: Engine, seat: str, action: Action) -> Engine:
    future = engine.copy(SeededDice(0))
    try:
        future.act(seat, action)
    except IllegalActionError as error:
        raise AssertionError(f"The decision offered {action}, which was refused: {error}") from error
    return future


def _perceived(game: Game, engine: Engine, seat: str | None) -> object:
    """All that a seat is told: its view, its decision and the captain's hint."""
    decision = engine.decision(seat)
    captain = make_bot(game.setting.ruleset, engine.kit, "captain", 0)
    return to_json_data([engine.view(seat), decision, decision and captain(decision, lambda: engine.view(seat))])


def _check_sampling(game: Game, seat: str | None, rng: random.Random) -> None:
    # A sampled state has other secrets, so this also shows that the seat is told nothing that depends on them.
    guess = Engine.sample(game.setting.ruleset, game.setting.kit, game.seats, game.view(seat), rng)
    assert _perceived(game, guess, seat) == _perceived(game, game.engine, seat), (
        f"A sampled state looks different to {seat}"
    )
    pick = random_pick(rng)
    for _ in range(5):
        if guess.state.waiting and (decision := guess.decision(guess.state.waiting[0])):
            guess.act(guess.state.waiting[0], decision.build(pick))


def _check_secret_orders(game: Game, seat: str, futures: list[Engine]) -> None:
    """While others have yet to answer the same step, what one seat chose makes no difference to anyone else."""
    if len(game.waiting) < 2 or not game.setting.ruleset.has_secrets:
        return
    for other in (*(s for s in game.seats if s != seat), None):
        told = [
            (_perceived(game, future, other), [event for event, to in future.table.events if to is None or other in to])
            for future in futures
            if not future.table.revealed
        ]
        assert all(each == told[0] for each in told), f"{other} can tell what {seat} ordered"


def _check_warnings(game: Game, seat: str, actions: list[Action], rng: random.Random, sections: set[str]) -> None:
    """A warning cites a rule, and is the same whatever the secrets are."""
    guess = Engine.sample(game.setting.ruleset, game.setting.kit, game.seats, game.view(seat), rng)
    for action in actions:
        warnings = game.engine.warnings(seat, action)
        assert all(warning.text and warning.rule in sections for warning in warnings), f"No rule for: {warnings}"
        assert guess.warnings(seat, action) == warnings, f"A warning tells {seat} a secret: {warnings}"


def _check_refusals(game: Game, seat: str, action: Action, rng: random.Random, sections: set[str]) -> None:
    """A garbled action is either legal or refused by a rule. It never crashes the game."""
    for other in set(game.seats) - set(game.waiting):
        try:
            game.act(other, action)
        except IllegalActionError:
            continue
        raise AssertionError(f"{other} acted out of turn")
    for _ in range(6):
        try:
            garbled = game.setting.ruleset.read_action(_garbled(to_json_data(action), rng))
            game.engine.check(seat, garbled)
        except HexfleetError as error:
            assert not isinstance(error, IllegalActionError) or error.rule in sections, f"No rule for: {error}"
        else:
            _after(game.engine, seat, garbled)


def _garbled(data: Any, rng: random.Random) -> Any:
    """`data` with one part changed."""
    if isinstance(data, dict) and (keys := [key for key in data if key != "type"]):
        key = rng.choice(keys)
        if rng.random() < 0.15:
            return {("nonsense" if k == key else k): v for k, v in data.items()}
        return data | {key: _garbled(data[key], rng)}
    if isinstance(data, list) and data:
        at = rng.randrange(len(data))
        return rng.choice([data + data, data[1:], *[[*data[:at], _garbled(data[at], rng), *data[at + 1 :]]] * 2])
    if isinstance(data, bool):
        return not data
    if isinstance(data, int | float):
        return rng.choice([-1, 0, data + 1, 9999])
    return rng.choice(["", "nonsense", data * 2]) if isinstance(data, str) else data
