"""Desktop notices. A headless browser has no desktop, so the page is given one that keeps a list."""

from playwright.sync_api import expect

from tests.server.playing import PLACE, Seats
from tests.server.test_browser import HIDE, menu

DESKTOP = """
window.Notification = class {
    static permission = "denied";
    static requestPermission = async () => Notification.permission;
    constructor(title, {renotify}) { document.body.dataset.notice = renotify ? title : "silent"; }
    close() { document.body.dataset.notice = "closed"; }
};
"""


def test_each_piece_of_news_pops_up_until_the_player_is_back(server, page):
    game, body = Seats(server), page.locator("body")
    page.add_init_script(DESKTOP)
    page.clock.install()
    page.goto(f"{game.path}#seat={game.tokens['Goths']}")
    expect(page.locator(".prompt")).to_contain_text("Waiting for Imperials")
    menu(page, "Turn notices")
    box = page.get_by_label("Show a desktop notice too")
    box.click()
    expect(page.locator(".toast")).to_contain_text("has not allowed notices")
    page.evaluate("Notification.permission = 'granted'; document.querySelector('.toast')?.remove()")
    box.check()
    page.evaluate(HIDE, True)
    game.act("Imperials", PLACE)
    page.clock.fast_forward(10_000)
    expect(body).to_have_attribute("data-notice", "Your turn")
    page.evaluate(HIDE, False)
    expect(body).to_have_attribute("data-notice", "closed")
