"""The shared hex board, measured on the screen: names, stacks, least sizes, framing and the legend."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.client.hands import middle, press

SIT_DOWN = """async () => {
    const [{Battle}, {Layout}, {Stage}] = await Promise.all(
        ["battle/battle", "table/layout", "lib/stage"].map((name) => import(`/static/${name}.js`)));
    const layout = new Layout("Melee", document.createElement("div"), () => {});
    window.picks = [];
    class Melee extends Battle {
        ships() { return this.view.units.filter(({label}) => label); }
        counters() { return this.view.units.map((unit) => ({shape: "M0-22 15 18H-15Z", ...unit})); }
        score() { return {points: {Red: 0, Blue: 0}}; }
        pick(hex, id) { picks.push(id); }
    }
    window.client = await Melee.mount({
        board: {columns: 60, rows: 40, seats: ["Red", "Blue"]}, stage: new Stage(layout.board),
        overlay: layout.overlay, orders: layout.orders, sheet: layout.sheet, showSheet: () => {},
    });
    window.show = (units) => client.draw({view: {turn: 2, units}, seat: "Red", signal: new AbortController().signal});
}"""
BOXES = """all => all.map((each) => [each, each.getBoundingClientRect()]).filter(([, box]) => box.width).map(
    ([each, box]) => ({...box.toJSON(), text: each.textContent, id: each.dataset.for}))"""


def ship(name, q, r, side=0):
    return {"id": name, "label": name, "at": [q, r], "side": side, "seat": ("Red", "Blue")[side]}


def drones(count, q, r):
    speck = {"shape": "M0-3 2 3H-2Z", "kind": "Drone", "side": 1, "at": [q, r]}
    return [speck | {"id": f"drone {q} {n}", "name": f"Drone {n + 1}"} for n in range(count)]


def sit_down(page, units):
    page.goto("/manual/frontier")
    page.get_by_role("heading", level=1).wait_for()
    page.evaluate(SIT_DOWN)
    show(page, units)


def show(page, units):
    page.evaluate("units => show(units)", units)


def boxes(page, selector):
    return page.locator(selector).evaluate_all(BOXES)


def overlap(a, b):
    return (
        min(a["right"], b["right"]) - max(a["left"], b["left"])
        > 1
        < (min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]))
    )


def within(a, b):
    return b["left"] <= a["left"] and a["right"] <= b["right"] and b["top"] <= a["top"] and a["bottom"] <= b["bottom"]


def view(page):
    return page.locator(".stage > g").get_attribute("transform")


def test_a_melee_is_legible_at_every_zoom(page):
    fleet = [ship(f"Indefatigable {n + 1}", 28 + n % 5, 4 + n // 5 % 4, n % 2) for n in range(24)]
    sit_down(page, [*fleet, *drones(9, 28, 4), *drones(1, 36, 2), *drones(4, 38, 2)])
    buried = "Indefatigable 13"
    for scale in (0.2, 0.45, 1, 3):
        page.evaluate("scale => client.table.stage.zoom(scale / client.table.stage.scale)", scale)
        assert page.evaluate("unit => client.point({unit})", buried)
        names, pieces = boxes(page, ".hex-names .name"), boxes(page, ".stage .hex-counter .hull")
        assert not [(a["text"], b["text"]) for a, b in combinations(names, 2) if overlap(a, b)]
        assert {"Indefatigable 1", buried} <= {name["text"] for name in names}
        assert len(names) >= (6 if scale < 1 else 14)
        free = [name for name in names if name["id"] not in ("Indefatigable 1", buried)]
        assert not [name["text"] for name in free for piece in pieces if overlap(name, piece)]
        assert all(12 <= name["height"] <= 26 for name in names)
        assert min(disc["width"] for disc in boxes(page, ".stage .disc")) >= 16
        assert min(hull["height"] for hull in boxes(page, ".stage .disc + g")) >= 12
        assert sorted(page.locator(".hex-names .hex-count").all_text_contents()) == ["4", "9"]
        (ring,), (lit,) = boxes(page, ".stage .pointed .line"), boxes(page, f"[data-id='{buried}'] .hull")
        assert within(lit, ring) and ring["width"] >= 28
    assert not page.evaluate("client.point({unit: 'A wreck'})")
    expect(page.locator(".stage .pointed")).to_have_count(0)


@pytest.mark.long
def test_each_thing_in_a_stack_is_picked_by_mouse_touch_and_keyboard(new_page, check_page):
    stack = [ship("Ant", 20, 5), ship("Bee", 20, 5), ship("Cod", 20, 5, 1), *drones(3, 20, 5)]
    everything = {unit["id"] for unit in stack}
    for phone in (False, True):
        page = new_page(phone=phone)
        sit_down(page, [*stack, ship("Eel", 26, 2, 1)])
        touch = page.touchscreen.tap if phone else page.mouse.click
        assert {name["text"] for name in boxes(page, ".hex-names .name")} == {"Ant", "Bee", "Cod", "Eel"}
        for name in ("Ant", "Bee", "Cod"):
            touch(*middle(page.locator(f"[data-id={name}] .halo")))
            assert page.evaluate("picks.at(-1)") == name
        touch(*middle(page.locator(".stage .hex-counter:not(.merged) .disc")))
        assert page.evaluate("picks.splice(0).at(-1)") == "drone 20 0"

        rows = page.get_by_role("group", name="6 in hex 2015").locator("div > button")
        expect(rows).to_have_text(["Ant", "Bee", "Cod", "Drone 1", "Drone 2", "Drone 3"])
        assert not any(overlap(*boxes(page, ".hex-stack"), piece) for piece in boxes(page, "[data-id=Ant] .halo"))
        for row in rows.all():
            row.tap() if phone else row.click()
        assert set(page.evaluate("picks.splice(0)")) == everything
        check_page(page, f"stack-{'phone' if phone else 'wide'}")
        page.keyboard.press("Escape")
        expect(page.locator(".stage")).to_be_focused()
        expect(page.locator(".hex-stack")).to_be_hidden()

    for _ in stack:
        page.keyboard.press("Enter")
    assert set(page.evaluate("picks.splice(0)")) == everything
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert page.evaluate("picks") == ["Bee"]


@pytest.mark.long
def test_a_duel_fills_the_board_and_is_followed_until_the_player_pans(new_page):
    for phone in (False, True):
        page = new_page(phone=phone)

        def share(page=page):
            """How much of the board's width or height the two ships span. Both must be in plain sight."""
            (board,), ships = boxes(page, ".stage"), boxes(page, ".stage .hex-counter .hull")
            panels = boxes(page, ".scoreboard, .zoom, .board-legend > *")
            assert all(within(each, board) and not any(overlap(each, panel) for panel in panels) for each in ships)
            spans = (("left", "right", "width"), ("top", "bottom", "height"))
            return max((max(s[b] for s in ships) - min(s[a] for s in ships)) / board[size] for a, b, size in spans)

        sit_down(page, [ship("Ant", 5, 2), ship("Cod", 35, 12, 1)])
        assert share() > 0.6
        close = [ship("Ant", 40, 0), ship("Cod", 47, -1, 1)]
        show(page, close)
        assert share() > 0.55
        page.evaluate("client.board.move({Ant: [{at: [30, 0]}]}, 100)")
        assert share() > 0.6

        show(page, [ship("Ant", 20, 0), ship("Cod", 20, 14, 1)])
        if not phone:
            page.evaluate("[...Array(25).keys()].map((n) => client.board.highlight(`Long mark ${n}`, [[20, 5]]))")
            page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
            assert share() > 0.55

        page.locator(".stage").press("Shift+ArrowLeft")
        panned, follow = view(page), page.get_by_role("button", name="Follow")
        expect(follow).to_have_attribute("aria-pressed", "false")
        show(page, [ship("Ant", 4, 2), ship("Cod", 11, 1, 1)])
        page.evaluate("client.point({hex: [58, 5]})")
        assert view(page) == panned
        expect(page.locator(".hex-edge-arrow")).to_have_text("5834")
        page.evaluate("client.point(null)")
        follow.click()
        assert share() > 0.55

        press(page, "Show the whole board")
        whole = view(page)
        show(page, close)
        assert view(page) == whole


@pytest.mark.long
def test_the_legend_lists_what_is_drawn_and_stays_folded(page):
    units = [ship("Ant", 5, 2), *drones(2, 7, 2)]
    sit_down(page, units)
    page.evaluate("""() => {
        client.board.highlight("reach", [[5, 3]], "good dots", "Can move here");
        client.board.highlight("gas_cloud", [[6, 3]]);
        const hexes = [[5, 2], [7, 2]];
        client.board.paths("orders", [{hexes}, {hexes, tone: "bad", meaning: "Fire"}], "Course");
        client.board.arcs("guns", [{at: [5, 2], from: 0, to: 60, radius: 2}], "Guns");
    }""")
    entries = page.get_by_role("list", name="Legend").get_by_role("listitem")
    expect(entries).to_have_text(
        ["Selected", "Drone", "3How many", "Can move here", "Gas Cloud", "Course", "Fire", "Guns"]
    )
    assert not overlap(*boxes(page, ".board-legend, .zoom"))
    page.evaluate("client.board.paths('orders', [])")
    expect(entries).to_have_count(6)
    press(page, "Legend")
    sit_down(page, units)
    expect(page.get_by_role("button", name="Legend")).to_have_attribute("aria-expanded", "false")
    expect(entries).to_have_count(0)
    page.set_viewport_size({"width": 390, "height": 780})
    page.evaluate("[...'ABCDEFGHIJKL'].map((n) => client.board.highlight(n, [[5, 3]], 'good', `A long meaning ${n}`))")
    press(page, "Legend")
    expect(entries.last).to_have_text("A long meaning L")
    assert boxes(page, ".board-legend")[0]["height"] < 70
