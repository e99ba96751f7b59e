"""The lab in a browser: its page, its routes and its saved report."""

import os
import re
import time

import pytest
from playwright.sync_api import expect

import hexfleet
from hexfleet import lab
from hexfleet.rulesets.starmada.plugin import STARMADA

SLOW = 120_000
SCREENSHOTS = os.environ.get("HEXFLEET_SCREENSHOTS")


def wait_for(server, run_id, done):
    deadline = time.monotonic() + SLOW / 1000
    while not done(run := server.api.get(f"/lab/runs/{run_id}").json()):
        assert time.monotonic() < deadline and run["status"]["state"] != "failed"
        time.sleep(0.1)
    return run


@pytest.mark.long
def test_two_servers_on_one_folder_share_a_run_and_play_it_once(start_server):
    first, second = start_server(), start_server()
    asked = {"scenario": "starmada/duel", "bots": ["random"], "games": 100_000, "rules": {"battle.turns": 1}}
    run_id = first.api.post("/lab/runs", json=asked).json()["id"]
    run, folder = f"/lab/runs/{run_id}", first.service.folder / "lab" / run_id
    assert second.api.get(run).json()["status"]["state"] == "playing"
    assert second.api.post(f"{run}/resume", json={}).is_success
    wait_for(second, run_id, lambda run: run["status"]["progress"]["done"] > 20)
    second.api.post(f"{run}/stop")
    status = wait_for(first, run_id, lambda run: run["reported"])["status"]
    [point] = first.api.get(f"{run}/files/results.json").json()["results"]
    assert (status["state"], status["progress"]["done"]) == ("stopped", point["games"])
    games = (folder / "journal.jsonl").read_bytes().splitlines()
    assert len(set(games)) == len(games)

    assert second.api.post(f"{run}/resume", json={}).json()["status"]["state"] == "playing"
    wait_for(first, run_id, lambda run: run["status"]["progress"]["done"] > len(games))
    assert first.api.delete(run).is_success
    assert not folder.exists() and second.api.get("/lab/runs").json() == []


@pytest.mark.long
def test_runs_share_a_title_only_if_they_play_the_same_thing(start_server):
    server = start_server()

    def title(**choice):
        asked = {"scenario": "frontier/first-contact", "bots": ["random"], "games": 1, **choice}
        run = server.api.post("/lab/runs", json=asked).raise_for_status().json()
        server.api.post(f"/lab/runs/{run['id']}/stop")
        wait_for(server, run["id"], lambda run: run["reported"])
        return run["heading"]["title"]

    def club(cost):
        return title(rule_set={"name": "Club", "rules": {"turn_limit": 1, "units.cruiser.cost": cost}})

    assert [club(4), club(5), club(4)] == [
        "First Contact (Club)",
        "First Contact (Club), version 2",
        "First Contact (Club)",
    ]
    typed = title(rules={"turn_limit": 1}, fleets={"Goths": "9 frigate"})
    assert typed == "First Contact (Goths: 9 × Frigate; Turn limit: 1)"


@pytest.mark.long
def test_a_sweep_is_set_up_stopped_resumed_after_a_restart_and_read(start_server, new_page, check_page):
    server = start_server()
    rules = {"name": "Short", "rules": {"battle.escape_share": 0.25}}
    assert server.api.post("/library/starmada/house-rules", json={"body": rules}).is_success
    draft = server.api.post("/builder/open", json={"scenario": "starmada/duel"}).json()["draft"]
    saved = server.api.post("/library/starmada/scenario", json={"body": draft | {"title": "<b>Mine</b>"}}).json()

    page = new_page(url=server.url)
    page.goto(f"/lab?scenario=starmada/saved/{saved['id']}")
    page.get_by_role("combobox", name="Dominion", exact=True).select_option("random")
    page.get_by_role("combobox", name="House rules").select_option(label="Short")
    page.get_by_label("What does a rule change?").check()
    page.get_by_label("Find a rule").fill("battle turn")
    page.get_by_label("Find a rule").press("Enter")
    page.get_by_role("textbox", name="Values").fill("2, many")
    page.get_by_role("spinbutton", name=re.compile("^Games")).fill("100000")
    page.get_by_role("spinbutton", name="Seed").fill("1")
    page.get_by_role("button", name="Start the run").click()
    expect(page.locator(".actions .problem")).to_contain_text("not 'many'")
    assert server.api.get("/lab/runs").json() == []
    page.get_by_label("What value is fair?").check()
    expect(page.get_by_label("Search between")).to_have_value("5..20")
    page.get_by_label("Search between").fill("5")
    page.get_by_role("button", name="Start the run").click()
    expect(page.locator(".actions .problem")).to_contain_text("at least two values of battle.turns")
    page.get_by_label("What does a rule change?").check()
    page.get_by_role("textbox", name="Values").fill("2, 4, 8")
    page.set_viewport_size({"width": 390, "height": 780})
    check_page(page, "lab-form-phone")
    page.set_viewport_size({"width": 1440, "height": 900})
    page.get_by_role("button", name="Start the run").click()

    expect(page.get_by_role("heading", name="<b>Mine</b>")).to_be_visible()
    expect(page.locator(".lab-progress")).to_contain_text(re.compile(r"of 300,000 games · about"), timeout=SLOW)
    page.get_by_role("button", name="Stop").click()
    check_page(page, "lab-playing")
    expect(page.locator(".headline")).to_contain_text("The run is not finished", timeout=SLOW)
    run_id = page.url.rpartition("/")[2]
    stopped = server.api.get(f"/lab/runs/{run_id}").json()["status"]["progress"]["done"]
    page.get_by_role("button", name="Resume").click()
    wait_for(server, run_id, lambda run: run["status"]["progress"]["done"] > stopped)
    assert server.api.post("/games", json={"scenario": "starmada/duel"}).is_success
    page.goto("about:blank")
    server.stop()

    server = start_server()
    [run] = server.api.get("/lab/runs").json()
    assert (run["status"]["state"], run["reported"]) == ("stopped", False)
    assert server.api.post(f"/lab/runs/{run_id}/resume", json={"games": 4}).is_success
    page.goto(f"{server.url}/lab")
    page.get_by_role("link", name=re.compile("Mine")).click()
    expect(page.get_by_role("status").filter(has_text="Finished")).to_be_visible(timeout=SLOW)
    results = server.api.get(f"/lab/runs/{run_id}/files/results.json").json()
    [key] = results["results"][0]["values"]
    alone = lab.run(
        "starmada/duel", games=4, seed=1, bots="captain,random", rules=rules["rules"], sweep={key: [2, 4, 8]}, workers=1
    )
    assert [point["endings"] for point in results["results"]] == [point.endings for point in alone.results]
    expect(page.locator("#footing")).to_contain_text("battle.escape_share = 0.25")
    expect(page.locator("#wins img")).to_have_attribute("alt", re.compile("win rate"))
    page.set_viewport_size({"width": 390, "height": 780})
    check_page(page, "lab-results-phone")
    for label, start in (("↓ Report", "<!doctype html>"), ("↓ CSV", '"scenario"')):
        with page.expect_download() as download:
            page.get_by_role("button", name=label, exact=True).click()
        assert download.value.path().read_text("utf-8-sig").startswith(start)
    assert server.api.get(f"/lab/runs/{run_id}/files/plan.json").status_code == 404

    page.get_by_role("button", name="Open on the table").first.click()
    expect(page.locator(".prompt")).to_contain_text("Game over")
    page.goto(f"{server.url}/lab/{run_id}")
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete the run").click()
    expect(page.get_by_role("heading", name="Is it fair?")).to_be_visible()
    assert server.api.get("/lab/runs").json() == []


@pytest.mark.long
def test_a_precision_may_have_a_decimal_comma(server, page):
    page.goto(f"{server.url}/lab?scenario=starmada/duel")
    page.get_by_role("combobox", name="Stop at").select_option("precision")
    page.get_by_label("Within ± points").clear()
    page.get_by_label("Within ± points").press_sequentially("47,5")
    with page.expect_request(lambda request: request.method == "POST" and request.url.endswith("/lab/runs")) as sent:
        page.get_by_role("button", name="Start the run").click()
    assert sent.value.post_data_json["precision"] == 0.475


def test_a_crashed_game_opens_at_its_fault(tmp_path, monkeypatch, server, page):
    captain = STARMADA.bots()["captain"]

    def tiring(kit, rng):
        return lambda decision, look: captain(kit, rng)(decision, look) if look().turn < 2 else 1 / 0

    with monkeypatch.context() as patch:
        patch.setattr(type(STARMADA), "bots", lambda self: {"captain": tiring})
        results = lab.run("starmada/duel", games=1, seed=1, workers=1, crashes=tmp_path, report=tmp_path / "r.html")
    page.goto((tmp_path / "r.html").as_uri())
    expect(page.locator(".headline")).to_contain_text("1 of 1 game crashed")
    page.get_by_role("button", name="Replay").click()
    expect(page.frame_locator("iframe").locator(".prompt")).to_contain_text("ZeroDivisionError")
    page.goto("/")
    page.locator("input[type=file]").first.set_input_files(results.crashed[0].record)
    page.get_by_role("button", name="I am playing Concord").click()
    expect(page.locator(".bar")).to_contain_text("Turn 2")


@pytest.mark.parametrize("scenario", ["frontier/first-contact", "sfb/siege-duel", "starblazers/skirmish"])
def test_a_report_replays_its_games_with_no_server(tmp_path, page, check_page, scenario):
    file, name = tmp_path / "report.html", scenario.partition("/")[0]
    results = lab.run(scenario, games=1, seed=1, bots="captain,random", workers=1, report=file)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(file.as_uri())
    expect(page.locator("#bots")).to_contain_text("captain as")
    expect(page.locator("#footing")).to_contain_text(results.stand_ins[0].key)
    if name == "frontier":
        check_page(page, "lab-report")
        with page.expect_download() as download:
            page.get_by_role("button", name="Save the record").click()
        assert hexfleet.load(download.value.path()).result.winners == results.samples[0].outcome.winners

    page.get_by_role("button", name="Replay").click()
    table = page.frame_locator("iframe")
    table.get_by_role("button", name="Step forward").click()
    expect(table.locator("body")).to_have_attribute("data-frame", "1")
    # The bar, the side panel, the board and the log each have a style sheet of their own.
    expect(table.locator(".bar")).to_have_css("display", "flex")
    board, side = (table.locator(part).bounding_box() for part in (".stage", ".side"))
    assert board["height"] > 400 and board["x"] + board["width"] <= side["x"] + 1
    expect(table.locator(".log-row").first).to_have_css("display", "flex")
    opening = table.locator(".board").inner_html()
    table.get_by_role("slider").press("End")
    expect(table.locator(".prompt")).to_contain_text(f"Victory for {results.samples[0].outcome.winners[0]}")
    assert table.locator(".board").inner_html() != opening
    if SCREENSHOTS:
        page.screenshot(path=f"{SCREENSHOTS}/lab-replay-{name}.png")
    table.get_by_role("button", name="Close").click()
    expect(page.locator("iframe")).to_have_count(0)
    assert [url for url in asked if not url.startswith(("blob:", "data:"))] == [file.as_uri()]


def test_a_table_is_not_cut_off_to_stand_beside_its_chart(server, page):
    asked = {"scenario": "starmada/duel", "bots": ["random"], "games": 2, "seed": 1, "rules": {"battle.turns": 1}}
    run_id = server.api.post("/lab/runs", json=asked | {"sweep": {"head_start.Dominion": "0, 500"}}).json()["id"]
    wait_for(server, run_id, lambda run: run["reported"])
    page.goto(f"/lab/{run_id}")
    table = page.get_by_role("group", name="Wins by seat")
    assert table.evaluate("box => box.scrollWidth - box.clientWidth") == 0
    server.api.delete(f"/lab/runs/{run_id}")
