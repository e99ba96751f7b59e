"""However a log is fetched, its turns are those of the whole game."""

import hexfleet
from hexfleet.games import log_outline
from hexfleet.games.log import LogLine, log_lines
from hexfleet.games.log_outline import outline, turn_start
from hexfleet.support.json_data import to_json_data
from tests.log.games import play, played
from tests.server.playing import Seats


def turns_of(game):
    """From all that a spectator sees, at once."""
    ruleset, kit = game.setting.ruleset, game.setting.kit
    frames = [log_lines(ruleset, kit, entry, None) for entry in game.entries if entry.visible(None)]
    return to_json_data(outline(ruleset, kit, enumerate(frames)))


def test_pages_begin_with_a_turn_and_together_are_the_whole_log(server):
    whole = played("frontier/three-player", 240)
    game, turns, first = Seats(server, game=whole), [], 239
    for _ in range(3):
        page = game.get(None, f"/log?grouped=true&to={first}").json()
        turns = [turn for turn in page["turns"] if not turns or turn["start"] < turns[0]["start"]] + turns
        first = page["frames"][0]["number"]
    assert first == 0 and turns == turns_of(whole)
    assert turns[0]["title"] == {"text": "Set-up"}
    plain = game.get(None, "/log").json()
    assert (len(plain["frames"]), "turns" in plain) == (100, False)


def test_a_follower_gets_only_the_turns_that_have_grown(server):
    game = Seats(server, game=played("frontier/three-player", 130))
    page = game.get(None, "/log?grouped=true").json()
    turns, last = {tuple(turn["start"]): turn for turn in page["turns"]}, page["frames"][-1]
    for entries in range(132, 160, 3):
        server.service.change(game.id, lambda stored, entries=entries: play(stored.game, entries))
        news = game.get(None, f"/log?grouped=true&after={last['number']}&stamp={last['stamp']}").json()
        assert news["continues"] and len(news["turns"]) <= 3
        turns, last = turns | {tuple(turn["start"]): turn for turn in news["turns"]}, news["frames"][-1]
    assert list(turns.values()) == turns_of(played("frontier/three-player", entries))[-len(turns) :]


def test_a_game_with_no_headings_is_cut_into_parts_that_are_found_without_reading_it_all(monkeypatch):
    monkeypatch.setattr(log_outline, "LONGEST_PART", 10)
    setting = hexfleet.new_game("frontier/first-contact", seed=1).setting
    frames = [[LogLine(f"Line {n}.", "", {"type": "note"}, heading=n == 23)] for n in range(60)]
    starts = [turn.start[0] for turn in outline(setting.ruleset, setting.kit, enumerate(frames))]
    # The cut at 30 is within ten frames of a heading, and so is not made.
    assert starts == [0, 10, 20, 23, 40, 50]
    for frame in range(60):
        read = []
        found = turn_start(frame, lambda number, read=read: read.append(number) or frames[number])
        assert found == max(start for start in starts if start <= frame) and len(read) <= 20
        later = outline(setting.ruleset, setting.kit, list(enumerate(frames))[found:])
        assert [turn.start[0] for turn in later] == [start for start in starts if start >= found]
