"""How the board looks in Chromium: its scenery, its legend, its prompts and the special weapon."""

import pytest
from playwright.sync_api import expect

from tests.client.hands import press, sit_down, take_seats


@pytest.mark.long
def test_the_legend_and_the_prompt_follow_what_is_on_the_board(page, server, settle):
    sit_down(page, server, "starblazers/skirmish")
    legend = page.get_by_role("list", name="Legend")
    for words in ("Dust", "Asteroids", "Zone: the beacon", "Hull left"):
        expect(legend).to_contain_text(words)
    # Two clouds of seven hexes have 18 outer sides each.
    assert page.locator(".stage .terrain-dust > path").last.get_attribute("d").count("M") == 36
    expect(legend).not_to_contain_text("Within reach")
    page.locator(".orders .chips").get_by_role("button", name="Swift").click()
    page.get_by_role("combobox", name="Special power").select_option(label="Tactical warp (10)")
    expect(page.locator(".prompt")).to_contain_text("Pick a green hex")
    expect(legend).to_contain_text("Within reach")
    press(page, "Clear")
    expect(page.locator(".prompt")).to_contain_text("Write orders")
    press(page, "Send orders")
    for words in ("Safe to reach", "Course", "Enemy's stern"):
        expect(legend).to_contain_text(words)
    expect(page.locator(".prompt")).to_contain_text("pick a green hex")
    expect(legend).not_to_contain_text("Stress turn or hazard")
    for _ in range(4):
        press(page, "More speed")
        settle(page)
    expect(page.locator(".prompt")).to_contain_text("pick a green or gold hex")
    expect(legend).to_contain_text("Stress turn or hazard")


@pytest.mark.long
def test_no_hex_is_asked_for_when_every_course_leaves_the_map(page, server, settle):
    edf = [{"design": "Bulwark", "name": "Steadfast", "at": "0101", "facing": 5, "speed": 8}]
    gamilon = [{"design": "Reaver", "name": "Talon", "at": "2020"}]
    sides = [{"seat": "EDF", "ships": edf}, {"seat": "Gamilon", "ships": gamilon}]
    scenario = {"ruleset": "starblazers", "sides": sides}
    made = server.api.post("/games", json={"scenario": scenario, "bots": {"Gamilon": "ensign"}}).json()
    take_seats(page, made["id"], {"EDF": made["seats"][0]["token"]})
    press(page, "Send orders")
    expect(page.locator(".prompt")).to_contain_text("every course at this speed leaves the map")
    expect(page.locator(".stage .hex-lit")).to_have_count(0)


@pytest.mark.long
def test_a_special_weapon_marks_the_hexes_hit_and_flashes_are_rationed(new_page):
    page = new_page(motion=True)
    page.goto("/manual/starblazers")
    seen = page.evaluate(
        """async () => {
            const {fireSpecialWeapon} = await import("/rulesets/starblazers/special-weapon.js");
            const {mayFlash} = await import("/static/lib/motion.js");
            const {svg} = await import("/static/lib/dom.js");
            let [now, frames] = [0, []];
            performance.now = () => now;
            window.requestAnimationFrame = (frame) => frames.push(frame);
            const board = {effects: svg("g"), bounds: {x: 0, y: 0, width: 900, height: 900}};
            const seen = [];
            for (const hexes of [[[9, 2], [9, 3], [10, 2]], []]) {
                fireSpecialWeapon(board, {from: [1, 6], facing: 1, to: [9, 2], hexes, tone: ""}, 1);
                let [marked, broken] = [0, false];
                for (const end = now + 4000; now < end; now += 50) {
                    for (const frame of frames.splice(0)) frame();
                    await new Promise((done) => setTimeout(done));
                    const outlines = board.effects.querySelector(".sb-scorched")?.getAttribute("d") ?? "";
                    marked = Math.max(marked, outlines.split("Z").length - 1);
                    broken ||= /NaN|undefined/.test(board.effects.innerHTML);
                }
                seen.push({marked, broken, left: board.effects.childElementCount});
            }
            const flashes = Array.from({length: 100}, () => (now += 10) && mayFlash()).filter(Boolean).length;
            return [...seen, flashes];
        }"""
    )
    assert seen == [{"marked": 3, "broken": False, "left": 0}, {"marked": 0, "broken": False, "left": 0}, 3]
