"""The rule workshop in Chromium, and the pages on which an invention is then chosen."""

import re

import pytest
from playwright.sync_api import expect

from tests.workshop.examples import BRAWLER, KEY, LANCE, POINT_BLANK

SETS = "/library/{}/house-rules"


def press(page, name, exact=True):
    page.get_by_role("button", name=name, exact=exact).last.click()


def rule(page):
    return page.get_by_role("region", name="The rule")


@pytest.fixture
def own(start_server):
    """A server whose library is empty."""
    return start_server()


def test_the_worked_example_is_built_tried_saved_and_fitted(own, new_page, check_page, settle):
    page = new_page(url=own.url)
    page.goto("/workshop")
    press(page, "New weapon ability", exact=False)
    page.get_by_label("Name", exact=True).fill("Point Blank")
    for number, (effect, band) in enumerate([("Multiply ROF, PEN or DMG", "Short"), ("Add a modifier", "Long")]):
        press(page, "Add to Effects")
        page.get_by_role("dialog").get_by_role("button", name=effect).click()
        entry = page.locator(".entry").nth(number)
        entry.get_by_text("When…").click()
        entry.get_by_role("button", name=band).click()
    amount = page.get_by_label("Added to the roll")
    amount.fill("-9")
    expect(amount).to_have_accessible_description(re.compile("a whole number from -6 to 6"))
    press(page, "Save")
    expect(amount).to_be_focused()
    amount.fill("-1")
    page.get_by_label("Factor", exact=True).clear()
    page.keyboard.type("1,3")
    expect(rule(page)).to_contain_text("1.3")
    press(page, "Remove Effects 1")
    page.reload()
    expect(page.locator(".entry")).to_have_count(1)
    press(page, "Undo")
    expect(page.locator(".entry")).to_have_count(2)
    settle(page)
    check_page(page, "workshop-bench")

    press(page, "Try it")
    page.wait_for_url("**/games/*")
    [frozen] = own.api.get(f"/games/{page.url.rpartition('/')[2]}/inventions").json()
    assert frozen["definition"] == POINT_BLANK
    press(page, "1 house rule")
    expect(page.get_by_role("dialog")).to_contain_text(frozen["words"][0])
    press(page, "Close")
    page.get_by_role("link", name="Back to the workshop").click()
    expect(rule(page)).to_contain_text(frozen["words"][0])

    page.get_by_role("button", name="Save, and design a ship with it").dblclick()
    page.wait_for_url("**/tools/starmada/shipyard")
    assert [item["body"]["rules"] for item in own.api.get(SETS.format("starmada")).json()] == [{KEY: POINT_BLANK}]
    expect(page.get_by_label("Rules in force").locator("option:checked")).to_have_text("My inventions")
    press(page, "Abilities…")
    expect(page.get_by_role("dialog").get_by_role("checkbox").first).to_have_accessible_name("Point Blank")
    page.get_by_label("Point Blank", exact=True).check()
    settle(page)
    check_page(page, "workshop-shipyard")
    press(page, "Done")
    press(page, "Fight this ship")
    press(page, "Start the battle")
    page.wait_for_url("**/games/*")
    [frozen] = own.api.get(f"/games/{page.url.rpartition('/')[2]}/inventions").json()
    assert frozen["definition"] == POINT_BLANK


@pytest.mark.long
def test_a_weapon_is_copied_renamed_posted_and_removed_on_a_phone(own, new_page, check_page, settle):
    others = {"game.turn_limit": 7, "invented.weapon.ion_lance": LANCE}
    item = own.api.post(SETS.format("sfb"), json={"body": {"name": "Club night", "rules": others}}).json()

    def saved():
        expect(page.get_by_text("Saved", exact=True)).to_be_visible()
        return own.api.get(f"{SETS.format('sfb')}/{item['id']}").json()["body"]["rules"]

    page = new_page(url=own.url, phone=True)
    page.goto(f"/rules/sfb?set={item['id']}")
    press(page, "Invent a rule for this set")
    page.get_by_role("searchbox", name="Search the printed rules").fill("disruptor")
    check_page(page, "workshop-gallery-phone")
    page.get_by_role("button", name=re.compile("^disruptor ")).click()
    hits = page.get_by_label("Hits on up to").first
    printed = hits.input_value()
    hits.fill("6, x")
    expect(hits).to_have_accessible_description(re.compile("Entry 2 must be a whole number"))
    check_page(page, "workshop-fault-phone")
    press(page, "Undo")
    expect(hits).to_have_value(printed)
    press(page, "Save")
    assert saved().keys() == {*others, "invented.weapon.my_disruptor"}

    page.get_by_label("Name", exact=True).fill("Ion Lance")
    expect(rule(page)).to_contain_text("already has an invention of that name")
    page.get_by_label("Name", exact=True).fill("Splinter")
    page.get_by_label("Description").fill("<i>Sharp")
    press(page, "Save")
    press(page, "Rename it")
    assert saved().keys() == {*others, "invented.weapon.splinter"}
    press(page, "Go to the rule")
    expect(rule(page)).to_contain_text("<i>Sharp")
    check_page(page, "workshop-rule-phone")

    press(page, "Export")
    post = page.get_by_label("Text for a forum").input_value()
    check_page(page, "workshop-export-phone")
    press(page, "Close")
    for text, said in (
        (post.replace("Sharp", "Blunt"), "so this one is called “Splinter 2”"),
        (post, "You already have “Splinter”, in “Club night”."),
    ):
        page.goto("/workshop/sfb")
        press(page, "Import", exact=False)
        page.get_by_role("dialog").get_by_role("textbox").fill(text)
        press(page, "Read it")
        expect(page.get_by_text(said)).to_be_visible()
    press(page, "Save, and open the set")
    page.get_by_role("region", name="Inventions").get_by_text("Splinter").click()
    check_page(page, "workshop-set-phone")
    press(page, "Remove Splinter")
    press(page, "Save")
    expect(page.get_by_text("1 change and 1 invention, saved")).to_be_visible()
    assert own.api.get(f"{SETS.format('sfb')}/{item['id']}").json()["body"]["rules"] == others

    page.goto("/workshop/sfb")
    press(page, "Import", exact=False)
    page.get_by_role("dialog").get_by_role("textbox").fill(post)
    press(page, "Read it")
    expect(rule(page).get_by_role("heading")).to_have_text("Splinter")
    page.get_by_label("Description").fill("Not finished")
    page.go_back()
    expect(page.get_by_role("button", name="Discard the draft of Splinter")).to_be_visible()


@pytest.mark.long
def test_a_ship_with_an_invention_joins_a_battle_a_campaign_and_a_tour(own, new_page, check_page, settle):
    own.api.post(
        SETS.format("starmada"), json={"body": {"name": "Mine", "rules": {KEY: POINT_BLANK}}}
    ).raise_for_status()
    own.api.post("/library/starmada/ships", json={"body": {"ship": BRAWLER}}).raise_for_status()
    page = new_page(url=own.url)

    def inventions():
        page.wait_for_url("**/games/*")
        return [each["definition"] for each in own.api.get(f"/games/{page.url.rpartition('/')[2]}/inventions").json()]

    page.goto(f"/new/{own.api.get('/rulesets/starmada').json()['scenarios'][0]['id']}")
    page.get_by_role("combobox", name="House rules").select_option(label="Mine")
    fleet = page.get_by_role("combobox", name="fleet").first
    fleet.select_option(fleet.locator("option", has_text="Brawler").get_attribute("value"))
    expect(page.get_by_role("region", name="The game as chosen")).to_contain_text("Brawler")
    page.get_by_role("group", name="Invented rules").get_by_text("Point Blank").click()
    check_page(page, "workshop-new-game")
    press(page, "Start the game")
    assert inventions() == [POINT_BLANK]

    page.goto("/new/campaign/border-war")
    page.get_by_text("Own designs of").first.click()
    expect(page.get_by_role("checkbox", name="Brawler").first).to_be_disabled()
    page.get_by_role("combobox", name="Rules for battles").select_option(label="Mine")
    page.get_by_role("checkbox", name="Brawler").first.check()
    page.reload()
    expect(page.get_by_role("group", name="Invented rules")).to_contain_text("Point Blank")
    check_page(page, "workshop-new-campaign")
    press(page, "Start the game")
    assert inventions() == [POINT_BLANK]

    page.goto("/build/campaign?from=campaign/border-war")
    press(page, "Empires")
    page.get_by_role("combobox", name="Rules for battles").select_option(label="Mine")
    page.get_by_text("Own designs of").first.click()
    page.get_by_role("checkbox", name="Brawler").first.check()
    expect(page.get_by_label("Add a unit").first).to_contain_text("Brawler")

    page.goto("/tour/starmada")
    page.get_by_text("Your own designs").click()
    page.get_by_role("combobox", name="Invented rules from").select_option(label="Mine")
    page.get_by_role("checkbox", name="Brawler").check()
    check_page(page, "workshop-new-tour")
    press(page, "Begin the tour")
    page.wait_for_url("**/tours/*")
    expect(page.get_by_text("Brawler").first).to_be_attached()
