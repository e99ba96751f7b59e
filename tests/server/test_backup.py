"""`hexfleet backup` and `hexfleet restore`, on servers that are running."""

import threading
import zipfile

import pytest

from hexfleet.core.record import read_record
from hexfleet.core.verify import verify_record
from tests.server.playing import PLACE, Seats


def flags(server):
    return ["--db", server.database, "--data", server.referee.folder]


def test_a_backup_made_during_play_moves_to_the_other_database(either, launch, postgres, cli, tmp_path):
    game, busy = Seats(either, bots={"Goths": "captain"}), Seats(either, bots={"Goths": "captain"})
    game.post("Imperials", "/chat", {"text": "Bis später"})
    status = game.follow_suggestions("Imperials", 3)
    either.api.post("/library/sfb/house-rules", json={"body": {"name": "Ours", "rules": {}}}).raise_for_status()
    (either.referee.folder / "notes.txt").write_text("kept", "utf-8")
    playing = threading.Thread(target=busy.follow_suggestions, args=("Imperials", 15))
    playing.start()
    saved = cli("backup", tmp_path, *flags(either), "--json").json
    playing.join()
    with zipfile.ZipFile(saved["file"]) as archive:
        assert sorted(archive.namelist()) == ["data/notes.txt", "hexfleet.db", "manifest.json"]

    other = launch(postgres.new_database() if "://" not in either.database else None)
    assert cli("restore", saved["file"], *flags(other), "--json").json["games"] == saved["games"]
    game.api = busy.api = other.api
    assert (game.get("Imperials").json(), game.chat("Imperials")) == (status, ["Bis später"])
    assert game.follow_suggestions("Imperials", 1)["actions"] == 4
    assert verify_record(read_record(busy.get(None, "/export").content, "The export")).replayed
    assert "Ours" in other.api.get("/library/sfb/house-rules").text
    assert (other.referee.folder / "notes.txt").read_text("utf-8") == "kept"


def test_a_restore_replaces_games_only_when_told_to_and_can_itself_be_undone(either, cli, tmp_path):
    game = Seats(either)
    assert "keep it private" in cli("backup", tmp_path / "b.zip", *flags(either)).out
    game.act("Imperials", PLACE)
    later = Seats(either)

    def state():
        return game.get("Imperials").json()["actions"], later.get(None).status_code

    refused = cli("restore", tmp_path / "b.zip", *flags(either))
    assert (refused.code, "--replace" in refused.err, state()) == (2, True, (1, 200))
    replaced = cli("restore", tmp_path / "b.zip", *flags(either), "--replace", "--json").json["replaced"]
    assert state() == (0, 404)
    cli("restore", replaced, *flags(either), "--replace")
    assert state() == (1, 200)


@pytest.fixture
def saved(shared, cli, tmp_path):
    Seats(shared)
    assert cli("backup", tmp_path / "b.zip", *flags(shared)).code == 0
    return tmp_path / "b.zip"


def test_a_file_that_is_no_good_is_refused_and_nothing_is_made(saved, cli, tmp_path):
    whole = saved.read_bytes()
    with zipfile.ZipFile(tmp_path / "later.zip", "w") as archive:
        archive.writestr("manifest.json", '{"format": "hexfleet-backup", "version": 2}')
    (tmp_path / "cut.zip").write_bytes(whole[:-100])
    (tmp_path / "flipped.zip").write_bytes(whole[:300] + bytes(20) + whole[320:])
    for name, words in {"later": "Upgrade", "cut": "cut short", "flipped": "damaged", "none": "No such file"}.items():
        ran = cli("restore", tmp_path / f"{name}.zip", "--db", tmp_path / "new.db")
        assert (ran.code, words in ran.err) == (2, True)
    assert "no database at" in cli("backup", tmp_path / "c.zip", "--db", tmp_path / "new.db").err
    assert not (tmp_path / "new.db").exists()


def test_a_backup_overwrites_only_another_backup(saved, shared, cli, tmp_path):
    (tmp_path / "notes.txt").write_text("Mine", "utf-8")
    assert [cli("backup", path, *flags(shared)).code for path in (saved, tmp_path / "notes.txt")] == [0, 2]
    assert (tmp_path / "notes.txt").read_text("utf-8") == "Mine"
