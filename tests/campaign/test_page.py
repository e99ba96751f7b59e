"""The campaign in Chromium, by its controls alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.client.hands import button, press, sent, sit_down, take_seats

SIZES = pytest.mark.parametrize("phone", [False, True], ids=["wide", "phone"])


def system(page, name):
    return page.locator(f'[data-system="{name}"]')


def pane(page, name):
    page.locator(f'[data-pane="{name}"]').click()


def budget(page, label):
    return page.locator(".budget div", has_text=label).locator("dd")


def face_to_face(server, **changes):
    """Border War, with the Dominion's warships one lane from Halcyon."""
    draft = server.api.post("/builder/open", json={"scenario": "campaign/border-war"}).json()["draft"]
    for squadron in draft["empires"][1]["forces"]:
        if squadron["design"] not in ("Shipyard", "Convoy"):
            squadron["at"] = "Lantern Deep"
    return server.api.post("/games", json={"scenario": draft | changes, "bots": {}}).json()


def answer(server, game, seat, action):
    headers = {"Authorization": f"Bearer {next(each['token'] for each in game['seats'] if each['seat'] == seat)}"}
    decision = server.api.get(f"/games/{game['id']}", headers=headers).json()["decision"]["id"]
    body = {"decision": decision, "action": action}
    server.api.post(f"/games/{game['id']}/actions", json=body, headers=headers).raise_for_status()


@pytest.mark.long_for("wide")
@SIZES
def test_a_turn_is_ordered_on_the_map_and_outlives_a_reload(new_page, server, check_page, settle, phone):
    page, size = new_page(phone=phone), "phone" if phone else "wide"
    sit_down(page, server, "campaign/border-war")
    actions = sent(page, "/actions")
    expect(page.get_by_role("heading", name="Report for turn 1")).to_be_visible()
    settle(page)
    check_page(page, f"campaign-report-{size}")

    press(page, "Your ships at Meridian")
    expect(page.locator(".system.open")).to_have_count(2)
    system(page, "Halcyon").press("Enter")
    expect(page.locator(".voyage")).to_contain_text("It arrives in this turn")
    pane(page, "System")
    page.locator(".fleet-button", has_text="Convoy").first.press("Enter")
    expect(page.locator(".pane")).to_be_focused()
    page.get_by_label("Destination").select_option(label="Vesper Gate")
    expect(button(page, "Colonise")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".voyage")).to_contain_text("It takes 2 turns, and reaches Halcyon in this one")
    check_page(page, f"campaign-fleet-{size}")

    pane(page, "System")
    spent = int(budget(page, "Spent").text_content())
    press(page, "More Convoy at Meridian")
    expect(budget(page, "Spent")).to_have_text(str(spent + 20))
    page.reload()
    expect(budget(page, "Spent")).to_have_text(str(spent + 20))
    expect(page.locator(".stage .course")).to_have_count(3)
    check_page(page, f"campaign-system-{size}")

    pane(page, "Empire")
    page.get_by_label("Spend on research").fill("5000")
    expect(page.locator(".refused")).to_contain_text("would cost 5000")
    check_page(page, f"campaign-empire-{size}")
    press(page, "Send orders")
    expect(page.get_by_role("heading", name="Report for turn 2")).to_be_visible()
    expect(page.locator(".orders .news", has_text="was refused")).to_contain_text("would cost 5000")
    expect(page.locator(".orders")).to_contain_text("completed Convoy")
    assert [(each["to"], each["task"]) for each in actions[0]["action"]["fleets"] if each.get("to")] == [
        ("Halcyon", "hold"),
        ("Vesper Gate", "colonise"),
    ]
    pane(page, "Summary")
    expect(page.locator(".order-list")).to_contain_text("at Halcyon: Colonise at Vesper Gate")


@pytest.mark.long
def test_an_encounter_shows_its_chances_and_its_end_is_reported(page, server, check_page, settle):
    game = face_to_face(server)
    take_seats(page, game["id"], {"Concord": game["seats"][0]["token"]})
    for turn, to in enumerate(("Halcyon", "Lantern Deep"), 1):
        expect(page.get_by_role("heading", name=f"Report for turn {turn}")).to_be_visible()
        page.locator(".fleet-button", has_text="Vigil").click()
        system(page, to).click()
        answer(server, game, "Dominion", {"type": "orders"})
        press(page, "Send orders")
    expect(page.locator(".encounter")).to_contain_text("On average you lose")
    expect(page.locator(".encounter")).to_contain_text("2 Maul")
    press(page, "Fight to the last")
    page.reload()
    expect(button(page, "Fight to the last")).to_have_attribute("aria-pressed", "true")
    settle(page)
    check_page(page, "campaign-encounter")
    answer(server, game, "Dominion", {"type": "engage"})
    press(page, "Give the word")
    expect(page.locator(".orders .news", has_text="settled by quick combat")).to_be_visible()
    expect(page.locator(".orders .news li", has_text="settled by").first).to_contain_text(
        re.compile(r"^[\w ]+ holds the field\. \w+ fought")
    )
    check_page(page, "campaign-after-battle")


@pytest.mark.long
def test_a_moderator_sees_all_and_corrects_a_treasury(new_page, server, check_page):
    page = new_page()
    game = face_to_face(server, moderator="Umpire")
    take_seats(page, game["id"], {"Umpire": game["seats"][2]["token"]})
    system(page, "Lantern Deep").click()
    expect(page.locator(".sheet")).to_contain_text("Maul")
    page.get_by_label("New value").fill("777")
    page.get_by_label("Reason").fill("A prize.")
    check_page(page, "campaign-moderator")
    press(page, "Apply the correction")
    expect(page.locator(".orders")).to_contain_text("It is now 777")
    expect(page.locator(".orders .news")).to_contain_text("to 777. A prize.")
    page.get_by_label("New value").fill("888")
    press(page, "Begin the turn")
    press(page, "Apply it first")
    expect(page.locator(".prompt")).to_contain_text("Waiting for")
    press(page, "Menu")
    page.get_by_role("button", name="Step down").click()
    expect(page.get_by_role("dialog", name="Step down as Umpire?")).to_contain_text("The players go on")
    page = new_page()
    take_seats(page, game["id"], {"Concord": game["seats"][0]["token"]})
    expect(budget(page, "Treasury")).to_have_text("888")
    expect(page.locator(".orders")).to_contain_text("to 777. A prize.")
    press(page, "Menu")
    page.get_by_role("button", name="Concede").click()
    expect(page.get_by_role("dialog", name="Concede as Concord?")).to_contain_text("The victory goes to Dominion.")


@pytest.mark.long
def test_the_panel_says_what_a_yard_and_a_landing_force_will_do(new_page, server, check_page, settle):
    page = new_page(phone=True)
    sit_down(page, server, "campaign/border-war")
    pane(page, "System")
    for _ in range(3):
        press(page, "More Vigil at Meridian")
    # Three at 18 points are more than the 50 that Meridian does in a turn.
    expect(page.locator(".late")).to_have_text("1 will not be finished in this turn.")
    check_page(page, "campaign-yard-phone")
    pane(page, "Summary")
    expect(page.locator(".order-list li", has_text="Vigil")).to_have_text("Build 3 Vigil at Meridian✕")
    press(page, "Remove: Build 3 Vigil at Meridian")
    expect(budget(page, "Spent")).to_have_text("0")

    press(page, "Your ships at Meridian")
    press(page, "Take all")
    press(page, "More troops aboard Convoy A8")
    page.get_by_label("Destination").select_option(label="Cold Harbour")
    expect(page.locator(".siege")).to_contain_text("bring Fortification 1 down in 1 turn")
    expect(page.locator(".pane .figures")).to_contain_text("1/6")
    settle(page)
    check_page(page, "campaign-siege-phone")


@pytest.mark.long
def test_an_empire_is_given_a_design_from_the_library(new_page, start_server, check_page):
    server = start_server()
    lists = server.api.post("/builder/tasks/fleets", json={"draft": {"ruleset": "starmada"}, "arguments": {}}).json()
    ship = next(ship for each in lists for ship, _ in each["ships"] if ship["name"] == "Kestrel")
    body = {"ship": ship["designs"][0] | {"name": "Sparrow"}}
    server.api.post("/library/starmada/ships", json={"body": body}).raise_for_status()
    page = new_page(url=server.url)
    page.goto("/new/campaign/border-war")
    page.get_by_label("Navy of Concord").select_option(label="Only its own designs")
    expect(page.locator(".game-summary")).to_contain_text("Concord needs a navy")
    page.get_by_label("Sparrow").first.check()
    expect(page.locator(".forces")).to_contain_text("Sparrow")
    check_page(page, "campaign-new-game")
    press(page, "Start the game")
    expect(page.locator(".guide")).to_contain_text("Your first turn")
    pane(page, "System")
    expect(button(page, "More Sparrow at Meridian")).to_be_visible()
    expect(button(page, "More Vigil at Meridian")).to_have_count(0)


@pytest.mark.long
def test_a_map_is_generated_edited_and_played(new_page, start_server, check_page, settle):
    page = new_page(url=start_server().url)
    page.goto("/build/campaign?from=blank")
    expect(page.locator(".builder-status")).to_contain_text("The map needs systems")
    press(page, "More empires")
    press(page, "Generate")
    expect(page.locator(".system")).to_have_count(19)
    page.locator(".system").first.click()
    page.get_by_label("Name").fill("Throne")
    press(page, "Add a system")
    settle(page)
    expect(page.locator(".builder-status")).to_contain_text("Ready to play")
    check_page(page, "campaign-builder-map")
    press(page, "Empires")
    page.get_by_label("Battle system").select_option("sfb")
    settle(page)
    check_page(page, "campaign-builder-empires")
    press(page, "Play")
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    press(page, "Start the game")
    expect(page.locator(".system")).to_have_count(20)
    expect(button(page, "Your ships at Throne")).to_be_visible()
