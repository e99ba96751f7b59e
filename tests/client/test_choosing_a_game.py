"""The new-game page and the lab show the values, prices and terms of the game that then starts."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from hexfleet.support.json_data import to_json_data
from tests.client.hands import press

# For each game: a scenario, an option that is typed, and house rules that set that option, another one, and a price.
GAMES = {
    "frontier/first-contact": ("turn_limit", {"options.psi_weapons": True, "units.cruiser.cost": 7}),
    "starmada/skirmish": ("battle.turns", {"flights.start_launched": False, "rating.drat_per_hull": 3}),
    "sfb/siege-fleet": ("game.turn_limit", {"movement.plotted": True, "victory.destroyed": 90}),
    "sfb/cruel-voltage-short": ("voltage.turns", {"voltage.year": 170}),
    "starblazers/carriers": ("battle.turns", {"battle.morale": False, "price.hull": 2}),
}
VALUES = """controls => Object.fromEntries(controls.map(each => [
    each.dataset.key, each.type === "checkbox" ? each.checked : each.type === "number" ? each.valueAsNumber : each.value
]))"""


def save_set(server, ruleset, name, rules):
    return server.api.post(f"/library/{ruleset}/house-rules", json={"body": {"name": name, "rules": rules}}).json()


def option(page, key):
    return page.locator(f'.options [data-key="{key}"]')


def shown(page):
    forces = {}
    for side, ships in zip(page.locator(".forces dt").all(), page.locator(".forces dd").all(), strict=True):
        name, total = side.locator("span").all_text_contents()
        listed = re.findall(r"(?:(\d+)\xa0×\xa0)?([^,(]+) \(([\d.]+)", ships.text_content().replace(", ", ","))
        forces[name] = Counter({(design, float(price)): int(count or 1) for count, design, price in listed})
        priced = sum(price * count for (_, price), count in forces[name].items())
        assert float(total.split()[0].replace(",", "")) == pytest.approx(priced, abs=0.05)
    values = page.locator(".options :is(input, select)").evaluate_all(VALUES)
    return values, forces, page.locator(".victory li").all_text_contents()


def on_the_table(game):
    """Each side's ships and their prices, as the game's own board, sheets and log give them."""
    setting, forces = game.setting, {}
    board, view = to_json_data(setting.ruleset.board(setting.kit)), to_json_data(game.view())
    if setting.ruleset.id == "frontier":
        pieces = (
            board["pieces"][key] for force in view["world"]["forces"].values() for key in Counter(force).elements()
        )
        ships = [(p["faction"].title(), p["name"], p["cost"]) for p in pieces if p["ship"] or p["unit"] == "fighter"]
    elif setting.ruleset.id == "starmada":
        ships = [(s["seat"], s["title"].partition(" class")[0], s["rating"]) for s in board["ships"].values()]
    elif setting.ruleset.id == "starblazers":
        ships = [(s["seat"], s["sheet"]["name"], s["sheet"]["points"]) for s in board["ships"].values()]
    elif pooled := [line.event for line in game.log() if line.event["type"] == "voltage-pooled"]:
        ships = [("The pool", event["ship"], event["price"]) for event in pooled]
    else:
        designs, ships = setting.scenario.setup["designs"], []
        for unit in game.engine.state.world.units.values():
            aboard = Counter(designs[unit.design].get("craft", {})).elements()
            ships += [
                (unit.seat, name, designs[name]["bpv"])
                for name in (unit.design, *aboard)
                if designs.get(name, {}).get("bpv")
            ]
    for side, design, price in ships:
        forces.setdefault(side, Counter())[design, round(price, 2)] += 1
    return forces


@pytest.mark.long_for("sfb/cruel-voltage-short", "sfb/siege-fleet")
@pytest.mark.parametrize("scenario", GAMES)
def test_the_game_that_starts_has_the_values_prices_and_terms_that_were_shown(server, page, settle, scenario):
    typed, others = GAMES[scenario]
    item = save_set(server, scenario.partition("/")[0], f"For {scenario}", others | {typed: 3})
    seen = []
    for with_set in (False, True):
        page.goto(f"/new/{scenario}")
        for seat in page.locator(".card").first.get_by_role("combobox").all():
            seat.select_option("A person")
        if with_set:
            page.get_by_role("combobox", name="House rules").select_option(item["name"])
            expect(option(page, typed)).to_have_value("3")
            option(page, typed).fill("5")
            expect(page.locator(".options")).to_contain_text(f"Your choice, in place of 3 from “{item['name']}”.")
        settle(page)
        seen.append(shown(page))
        values, forces, victory = seen[-1]
        press(page, "Start the game")
        page.wait_for_url("**/games/*")
        game_id = page.url.rpartition("/")[2]
        game = server.service.store.load(game_id).game
        assert values == {key: game.setting.rules[key] for key in values}
        assert forces == on_the_table(game)
        assert victory == server.api.get(f"/games/{game_id}/victory").json()
    assert {key: game.setting.rules[key] for key in (typed, *others)} == others | {typed: 5}
    (_, usual_forces, usual_victory), (_, forces, victory) = seen
    assert ("5 turns" in " ".join(victory), "5 turns" in " ".join(usual_victory)) == (True, False)
    assert (forces != usual_forces) == (scenario != "sfb/siege-fleet")


def test_a_value_that_was_typed_outlasts_the_choice_of_a_set_and_is_no_house_rule(server, page, check_page):
    item = save_set(server, "frontier", "Short evenings", {"turn_limit": 3})
    page.goto("/new/frontier/first-contact")
    limit = option(page, "turn_limit")
    limit.fill("12.5")
    expect(page.locator(".option .problem").first).to_contain_text("“Turn limit” must be a whole number")
    press(page, "Start the game")
    expect(page.locator(".actions .problem")).to_contain_text("“Turn limit” must be a whole number")
    limit.fill("12")
    page.get_by_role("combobox", name="House rules").select_option(item["name"])
    expect(page.locator(".victory")).to_contain_text("after 12 turns")
    check_page(page, "new-game-chosen")
    press(page, "Reset")
    expect(limit).to_have_value("3")
    expect(page.locator(".victory")).to_contain_text("after 3 turns")

    server.api.delete(f"/library/frontier/house-rules/{item['id']}")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator(".rules-picker")).to_contain_text("has been deleted")
    expect(limit).not_to_have_value("3")
    option(page, "options.psi_weapons").check()
    press(page, "Start the game")
    press(page, "Menu")
    expect(page.locator(".differences caption").first).to_have_text("Options chosen for this game")
    expect(page.locator(".rules-badge")).to_have_count(0)


def test_a_set_can_hold_a_scenarios_value_at_the_default_and_plays_saved_scenarios(server, page):
    draft = server.api.post("/builder/open", json={"scenario": "starmada/duel"}).json()["draft"]
    draft |= {"title": "Brief meeting", "rules": {"battle.turns": 2}}
    saved = [server.api.post("/library/starmada/scenario", json={"body": draft}).json() for _ in range(2)]
    page.goto("/rules/starmada?q=battle.turns")
    press(page, "Hold the default of battle.turns")
    page.get_by_label("Name").fill("By the book")
    press(page, "Play")
    page.get_by_role("link", name="Brief meeting (2)").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Brief meeting (2)")
    expect(option(page, "battle.turns")).to_have_value("10")
    press(page, "Start the game")
    page.wait_for_url("**/games/*")
    setting = server.service.store.setting(page.url.rpartition("/")[2])
    assert (setting.rules["battle.turns"], setting.scenario.title) == (10, "Brief meeting (2)")
    for item in saved:
        server.api.delete(f"/library/starmada/scenario/{item['id']}")


@pytest.mark.long
def test_the_lab_plays_the_values_that_it_shows_and_says_which_its_question_replaces(server, page, settle):
    item = save_set(server, "starmada", "Sprint", {"battle.turns": 3})
    page.goto(f"/lab?scenario=starmada/duel&rules={item['id']}")
    page.get_by_text("Options", exact=True).click()
    expect(option(page, "battle.turns")).to_have_value("3")
    option(page, "battle.turns").fill("1")
    page.get_by_text("Type a fleet").click()
    page.get_by_label("Ships of Dominion").fill("2 maul")
    expect(page.locator(".forces dd").last).to_contain_text("2 × Maul")
    page.get_by_text("What does a rule change?").click()
    page.get_by_role("button", name="battle.turns").click()
    expect(page.locator(".options")).to_contain_text("The question varies this")
    press(page, "Remove battle.turns")
    page.get_by_role("button", name="head_start.Concord").click()
    page.get_by_role("textbox", name="Values").fill("0, 5000")
    page.get_by_role("spinbutton", name="Games").fill("2")
    press(page, "Start the run")
    expect(page.get_by_role("heading", level=1)).to_have_text(re.compile(r"\(Dominion: 2 × Maul; Sprint; .*: 1\)$"))
    expect(page.locator(".lab-progress")).to_contain_text("Finished", timeout=120_000)
    expect(page.locator("main")).to_contain_text("The ships of Dominion were changed to 2 × Maul")
    run = page.url.rpartition("/")[2]
    _, ahead = server.api.get(f"/lab/runs/{run}/files/results.json").json()["results"]
    assert (ahead["turns"]["counts"], ahead["wins_by_seat"]["Concord"]) == ({"1": 2}, 2)
    server.api.delete(f"/lab/runs/{run}")


def test_a_refused_choice_is_previewed_with_its_reason(server):
    def preview(scenario, **choice):
        return server.api.post("/preview", json={"scenario": scenario, **choice}).raise_for_status().json()

    found = preview("starmada/duel", fleets={"Dominion": "2 Mual"}, rules={"battle.turns": 4})
    assert ("Did you mean 'Maul'?" in found["problem"], found["forces"]) == (True, [])
    assert found["options"][0]["rule"]["value"] == 4
    found = preview("frontier/first-contact", rule_set={"rules": {"start.goths": "3 crusier"}})
    assert re.match(r"“[^”]*Goths”: Unknown unit", found["problem"])
    assert "has only 3" in " ".join(preview("sfb/cruel-voltage-short", rules={"voltage.odd_round": 4})["advice"])
    pool = [ships["design"] for ships in preview("sfb/cruel-voltage-short")["forces"][0]["ships"]]
    found = preview("sfb/cruel-voltage-short", extras={"voltage": {"pool": pool}}, rules={"voltage.pool": "build"})
    assert "voltage.pool" not in [each["rule"]["key"] for each in found["options"]]
    assert "has no bearing" in found["advice"][-1]
    assert server.api.post("/preview", json={"scenario": "sfb/none"}).status_code == 422


def test_a_long_choice_takes_more_lines_and_is_not_cut_off(server, new_page):
    item = save_set(server, "sfb", "As we have played it on Thursday nights at the club since the second edition", {})
    page = new_page(phone=True)
    page.goto("/new/sfb/duel")
    menu = page.get_by_role("combobox", name="House rules")
    one_line = menu.bounding_box()["height"]
    menu.select_option(item["name"])
    assert menu.bounding_box()["height"] > 1.4 * one_line
    server.api.delete(f"/library/sfb/house-rules/{item['id']}")


def test_a_ship_has_one_price_however_many_there_are(page):
    # Three Fighters cost a point. The Imperials have 18 and the Capitalists two.
    page.goto("/new/frontier/two-player")
    expect(page.locator(".forces")).to_contain_text("18 × Fighter (0.33 each)")
    expect(page.locator(".forces")).to_contain_text("2 × Fighter (0.33 each)")
