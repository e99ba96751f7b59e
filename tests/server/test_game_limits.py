"""A player's limits hold for every way of getting a game."""

import pytest
from sqlalchemy import func, select

from hexfleet.server.storage.club import listings, quotas
from hexfleet.server.storage.schema import entries, games, messages
from hexfleet.server.storage.schema import listings as listing_rows
from tests.server.members import Member
from tests.server.playing import PLACE, Seats, eventually
from tests.server.test_players import new_tour


def refused(reply, words):
    return reply.status_code == 422 and words in reply.text


def test_no_way_into_a_game_passes_the_limit_on_games_in_progress(either, monkeypatch):
    ann, bob, plain = Member(either), Member(either), Seats(either)
    over, tour, offered = bob.start(against=ann), new_tour(ann), bob.start()
    over.post("Imperials", "/concede").raise_for_status()
    offer = offered.post("Goths", "/seats/Goths/invitation").json()["invitation"]
    running = ann.start()
    monkeypatch.setattr(quotas, "MAX_RUNNING_GAMES", 1)
    ways = [
        (f"{over.path}/rematch", None, ann.table(over.id).tokens["Goths"]),
        (f"{offered.path}/invitation", None, offer),
        (f"/tours/{tour['id']}/missions", {"revision": 0, "offer": 0}, tour["token"]),
        (f"{plain.path}/seats/Goths/link", None, plain.tokens["Goths"]),
    ]
    assert [refused(ann.send("POST", *way), "1 games in progress") for way in ways] == [True] * 4
    claimed = ann.post("/me/claims", {"games": {plain.id: [plain.tokens["Goths"]]}})
    assert "1 games in progress" in claimed["refused"][plain.id]
    # A game that is hers already takes no more room.
    ann.post(f"{running.path}/seats/Goths/link", token=running.tokens["Goths"])
    # The refusals used nothing up.
    monkeypatch.setattr(quotas, "MAX_RUNNING_GAMES", 5)
    assert [ann.send("POST", *way).is_success for way in ways] == [True] * 4
    assert refused(ann.send("POST", "/games", {"scenario": "frontier/first-contact"}), "5 games in progress")


@pytest.mark.parametrize("limit", ["MAX_OWN_GAMES", "MAX_GAME_BYTES"])
def test_finished_and_imported_games_count_until_they_are_deleted(either, monkeypatch, limit):
    ann = Member(either)
    game = ann.start()
    game.post("Goths", "/concede").raise_for_status()
    record = game.get("Goths", "/export").content
    size = either.service.store.metadata(game.id).size
    monkeypatch.setattr(quotas, limit, 2 if limit == "MAX_OWN_GAMES" else 2.5 * size)

    def imported():
        return either.api.post("/imports", content=record, headers=ann.headers)

    second = imported().raise_for_status().json()["id"]
    for reply in (imported(), game.post("Goths", "/rematch"), ann.send("POST", f"{game.path}/fork", {"entry": 0})):
        assert refused(reply, "games started by one player")
    assert len(ann.games()) == 2 and either.api.post("/imports", content=record).is_success
    ann.send("DELETE", f"/games/{second}").raise_for_status()
    assert game.post("Goths", "/rematch").is_success


def test_a_player_is_charged_the_bytes_of_their_campaign_its_battles_and_its_chat(shared, raids, monkeypatch):
    monkeypatch.setattr(listings, "SIZE_STEP", 1)
    ann = Member(shared)
    campaign, game = ann.start("raids/two"), ann.start()
    campaign.act("Red", {"type": "raid", "method": "board"}).raise_for_status()
    [battle] = eventually(lambda: campaign.get("Red", "/battles").json()["battles"])
    game.act("Imperials", PLACE).raise_for_status()
    game.post("Imperials", "/undo").raise_for_status()
    game.post("Imperials", "/chat", {"text": "Sorry"}).raise_for_status()
    ids = [campaign.id, battle["id"], game.id]
    kept = {each: each.table.c.game for each in (entries.c.body, entries.c.state, messages.c.body)}
    with shared.service.database.connect() as db:
        stored = sum(
            db.scalar(select(func.sum(func.length(column))).where(of.in_(ids)))
            for column, of in (*kept.items(), (games.c.header, games.c.id))
        )
        assert db.scalar(select(func.sum(listing_rows.c.size)).where(listing_rows.c.owner == ann.id)) == stored
