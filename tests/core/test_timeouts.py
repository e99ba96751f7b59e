"""Timeouts in a record."""

import pytest
from msgspec.structs import replace

import hexfleet
from hexfleet.engine.dice import DiceStream
from hexfleet.games.clock import Clock
from hexfleet.games.game import Game
from hexfleet.games.record import entry_hash, header_hash, sealed
from hexfleet.games.setting import Setting
from hexfleet.games.verify import verify_record


def timed_out(outcome):
    plain = hexfleet.new_game("frontier/first-contact", seed=1).setting
    game = Game(Setting.of(plain.scenario, plain.rules, Clock(60, outcome)), [DiceStream.fresh()], {}, [], [])
    game.time_out(["Imperials"])
    return game


@pytest.mark.parametrize("outcome", ["bot", "forfeit", "handover"])
def test_a_saved_timeout_loads_and_verifies(outcome, cli, tmp_path):
    timed_out(outcome).save(path := tmp_path / "game.json")
    assert any(line.text.startswith("Imperials ran out of time") for line in hexfleet.load(path).log())
    told = cli("verify", path)
    assert (told.code, "Imperials ran out of time once." in told.out, "Replayed" in told.out) == (0, True, True)


@pytest.mark.parametrize(
    ("header", "entry", "problem"),
    [
        ({"clock": None}, {}, "not a timeout that the game's clock allows"),
        ({"clock": Clock(60, "forfeit")}, {}, "not a timeout that the game's clock allows"),
        ({"clock": Clock(60, "bot")}, {"timed_out": "bot"}, "not a timeout that the game's clock allows"),
        ({}, {"seat": "Goths"}, "a seat that had no decision to make"),
    ],
)
def test_a_timeout_that_could_not_have_happened_fails_though_it_is_sealed(header, entry, problem):
    record = timed_out("handover").record()
    record.header, record.entries[1] = replace(record.header, **header), replace(record.entries[1], **entry)
    previous = header_hash(record.header)
    for each in record.entries:
        each.hash = previous = entry_hash(previous, each)
    assert problem in verify_record(sealed(record)).problem
