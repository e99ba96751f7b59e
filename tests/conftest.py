"""A real server on loopback, and Chromium to play on it."""

import os
import random
from functools import partialmethod
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from tests.chromium import launch_chromium
from tests.running_server import RunningServer

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]
SCREENSHOTS = os.environ.get("HEXFLEET_SCREENSHOTS")
LAG = int(os.environ.get("HEXFLEET_LAG", "0"))
# Holds each request and each reply for up to so many milliseconds, so that they overtake one another.
LAGGING = """(most => {
    const [send, later] = [fetch.bind(window), setTimeout.bind(window)];
    const pause = () => new Promise(go => later(go, most * Math.random() ** 2));
    window.fetch = (...call) => pause().then(() => send(...call)).finally(pause);
})"""
# A hand holds a button down for a while, and the page may be drawn again meanwhile.
PRESS_MILLISECONDS = 30 + LAG // 3
# Most tests are not about the engine's warnings, so their player sends each order in spite of any.
SENDING_ANYWAY = """new MutationObserver(() => document.querySelector(".order-warnings[open] .danger")?.click())
    .observe(document, {childList: true, subtree: true})"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for mark in item.iter_markers("long_for"):
            if item.callspec.id in mark.args:
                item.add_marker("long")


@pytest.fixture(autouse=True)
def repeatable_dice(request, monkeypatch):
    """Live games draw their dice keys from the test's name, so that a test plays the same game each time."""
    keys = random.Random(request.node.name)
    monkeypatch.setattr("hexfleet.engine.dice.urandom", keys.randbytes)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by many tests. `server.api` is an httpx client under /api/v1."""
    running = RunningServer(tmp_path_factory.mktemp("server") / "hexfleet.db")
    yield running
    running.stop()


@pytest.fixture
def start_server(tmp_path):
    """For a test that needs a database of its own, or to stop its server and start it again."""
    started = []

    def start(port=0):
        started.append(RunningServer(tmp_path / "hexfleet.db", port))
        return started[-1]

    yield start
    for running in started:
        running.stop()


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import Locator, Mouse, expect, sync_playwright

    expect.set_options(timeout=20_000)

    with sync_playwright() as playwright, pytest.MonkeyPatch.context() as patch:
        for presser, press in product((Locator, Mouse), ("click", "dblclick")):
            patch.setattr(presser, press, partialmethod(getattr(presser, press), delay=PRESS_MILLISECONDS))
        chromium = launch_chromium(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser, server):
    """Opens pages, each in a browser profile of its own. A script error in any of them fails the test.

    An order that draws warnings is sent anyway, unless `warnings=True` leaves their dialog to the test.
    """
    contexts, errors = [], []

    def on_console(message):
        # The browser logs every refused request, and tests make those on purpose.
        if message.type == "error" and "Failed to load resource" not in message.text:
            errors.append(message.text)

    def open_page(*, phone=False, motion=False, url=None, warnings=False):
        context = browser.new_context(
            base_url=url or server.url,
            viewport={"width": 390, "height": 780} if phone else {"width": 1440, "height": 900},
            has_touch=phone,
            reduced_motion="no-preference" if motion else "reduce",
        )
        context.set_default_timeout(30_000)
        if LAG:
            context.add_init_script(f"{LAGGING}({LAG})")
        if not warnings:
            context.add_init_script(SENDING_ANYWAY)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        page.on("console", on_console)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def page_faults():
    """Gives axe-core's findings, and any sideways scroll. With HEXFLEET_SCREENSHOTS set, saves a picture."""
    axe = (ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text("utf-8")

    def find(page, name):
        if SCREENSHOTS:
            page.screenshot(path=Path(SCREENSHOTS) / f"{name}.png")
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
        found = page.evaluate("axe.run({resultTypes: ['violations']}).then(results => results.violations)")
        faults = [(v["impact"], v["id"], [node["html"][:160] for node in v["nodes"][:3]]) for v in found]
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append(("serious", "sideways-scroll", []))
        return faults

    return find


@pytest.fixture
def check_page(page_faults):
    """Fails on a serious axe-core finding or a sideways scroll."""

    def check(page, name):
        assert not [fault for fault in page_faults(page, name) if fault[0] in ("serious", "critical")]

    return check


@pytest.fixture
def settle():
    """Waits until a game's table has drawn all that the server has sent."""
    return lambda page: page.locator("body[data-busy='0']").wait_for()


@pytest.fixture
def install_ruleset(monkeypatch):
    """Installs a ruleset for one test, as a package of its own would."""
    from hexfleet.engine import registry

    def install(ruleset):
        registry.rulesets()
        monkeypatch.setitem(registry.RULESETS.points, ruleset.id, SimpleNamespace(value=ruleset, load=lambda: ruleset))
        return ruleset

    return install


@pytest.fixture
def sealed_bids(install_ruleset):
    """The tiny game of tests/core/sealed_bids.py, as the ruleset `bids`."""
    from tests.core.sealed_bids import SealedBids

    return install_ruleset(SealedBids())


@pytest.fixture
def cli(capsys):
    """Runs a command line in this process. Gives its exit code, output and errors, and `json`."""
    import json
    from types import SimpleNamespace

    from hexfleet.cli.main import run

    def call(*words):
        code = run([str(word) for word in words])
        out, err = capsys.readouterr()
        return SimpleNamespace(code=code, out=out, err=err, json=json.loads(out) if "--json" in words else None)

    return call


@pytest.fixture
def raids(install_ruleset):
    """Installs the tiny campaign of tests/core/raids.py as the ruleset `raids`."""
    from tests.core.raids import RAIDS

    return install_ruleset(RAIDS)
