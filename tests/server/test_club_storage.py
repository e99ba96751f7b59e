"""The club through an upgrade, a backup and a restore, and across processes."""

import gzip

from tests.release.make_fixtures import FIXTURES
from tests.server.members import Member
from tests.server.playing import PLACE
from tests.server.test_backup import flags
from tests.server.test_players import new_tour

FIRST_RELEASE = FIXTURES / "0.1.0"
RULES = "/library/sfb/house-rules"


def test_what_a_server_of_the_first_release_holds_becomes_the_hosts(launch, postgres, cli, tmp_path):
    (old := tmp_path / "old.db").write_bytes(gzip.decompress((FIRST_RELEASE / "hexfleet.db.gz").read_bytes()))
    upgraded, restored = launch(old), launch(postgres.new_database())
    assert cli("restore", FIRST_RELEASE / "backup.zip", *flags(restored)).code == 0
    for server in (upgraded, restored):
        items = server.api.get("/library").json()["own"]
        guest, host = Member(server), Member(server, "Hostess", host=True)
        assert items and (host.get("/library")["own"][0]["id"], guest.get("/library")) == (
            items[0]["id"],
            {"own": [], "shared": [], "found": 0, "page": 1, "pages": 1},
        )
        pages = [server.api.get(f"/host/games?finished={over}").json() for over in ("false", "true")]
        listed = [game for page in pages for game in page["games"]]
        assert len(listed) == pages[0]["running"] + pages[0]["finished"] and all(page["games"] for page in pages)
        for game in listed:
            now = server.api.get(f"/games/{game['id']}/summary").json()
            people = [each["seat"] for each in now["seats"] if each["seat"] in now["waiting"] and not each["bot"]]
            assert (game["title"], game["finished"], game["outcome"]) == (now["title"], now["finished"], now["outcome"])
            assert [(wait["seat"], wait["since"]) for wait in game["awaited"]] == [(seat, None) for seat in people]
            assert guest.send("DELETE", f"/games/{game['id']}").status_code == 401


def test_a_backup_moves_the_club_to_postgresql_where_two_servers_share_it(launch, postgres, cli, tmp_path):
    first = launch()
    ann, bob = Member(first, "Ann"), Member(first, "Bob")
    phone, game, tour = ann.another_device(), ann.start(against=bob), new_tour(ann)
    item = ann.post(RULES, {"body": {"name": "Ann's", "rules": {}}})
    ann.send("PUT", f"{RULES}/{item['id']}/sharing", {"shared": True})
    ann.post("/me/marks", {"scenarios": {"sfb/duel": "captain"}})

    def seen():
        mine = [ann.get(path) for path in ("/me", "/me/devices", "/library")]
        return *mine, ann.games(), bob.get("/library"), list(ann.post("/me/tours")["tours"]), bob.games()

    before, invitation = seen(), first.api.get("/host/invitation").json()["code"]
    assert "2 players" in cli("backup", tmp_path / "b.zip", *flags(first)).out
    one, other = launch(database := postgres.new_database()), launch(database)
    assert cli("restore", tmp_path / "b.zip", *flags(one)).code == 0
    ann.server, bob.server, phone.server = one, other, other
    assert (seen(), before[-2]) == (before, [tour["id"]])
    assert other.api.get("/host/invitation").json()["code"] == invitation

    # What is done at one server holds at the other at once.
    table = phone.table(game.id)
    table.act("Imperials", PLACE).raise_for_status()
    assert (ann.games()[0]["your_move"], bob.games()[0]["your_move"]) == (False, True)
    with table.stream("Imperials") as event:
        ann.send("DELETE", f"/me/devices/{phone.get('/me/devices')['current']}").raise_for_status()
        assert event() is None
    assert phone.send("GET", "/me").status_code == 401


def test_a_restore_signs_nobody_in_or_out_and_shares_nothing_again(launch, cli, tmp_path):
    server = launch()
    ann, gone = Member(server), Member(server)
    phone = ann.another_device()
    game, deleted, tour, link = phone.start(), phone.start(), new_tour(phone), ann.post("/me/device-link")
    path = f"{RULES}/{ann.post(RULES, {'body': {'name': 'Ours', 'rules': {}}})['id']}"
    ann.send("PUT", f"{path}/sharing", {"shared": True}).raise_for_status()
    assert cli("backup", tmp_path / "b.zip", *flags(server)).code == 0

    ann.send("DELETE", deleted.path).raise_for_status()
    ann.send("DELETE", f"/me/devices/{phone.get('/me/devices')['current']}").raise_for_status()
    ann.send("PUT", f"{path}/sharing", {"shared": False}).raise_for_status()
    server.api.delete(f"/host/players/{gone.id}").raise_for_status()
    newcomer, invitation = Member(server), server.api.post("/host/invitation").json()["code"]
    assert cli("restore", tmp_path / "b.zip", *flags(server), "--replace").code == 0

    assert [each.send("GET", "/me").status_code for each in (ann, newcomer, phone, gone)] == [200, 200, 401, 401]
    assert [each.get("Imperials").status_code for each in (game, deleted)] == [401, 401]
    assert newcomer.send("GET", f"/tours/{tour['id']}", token=tour["token"]).status_code == 401
    assert server.api.post("/devices", json={"code": link["code"]}).status_code == 401
    assert (newcomer.send("GET", path).status_code, server.api.get("/host/invitation").json()["code"]) == (
        404,
        invitation,
    )
    assert ann.table(deleted.id).act("Imperials", PLACE).status_code == 200 and len(ann.games()) == 2
