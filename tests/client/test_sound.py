"""Sound is quiet, is heard only when it should be, and can be muted. Nobody listens: it is rendered and measured."""

import pytest
from playwright.sync_api import expect

from tests.client.hands import button, press, sit_down, take_seats

RENDER = """async (scores) => {
    const {Synth} = await import("/static/lib/synth.js");
    const measured = {};
    for (const [name, score] of Object.entries(scores)) {
        const context = new OfflineAudioContext(1, 4 * 16000, 16000);
        const synth = new Synth(context);
        for (const [cue, start] of score) synth.play(cue, start);
        const samples = (await context.startRendering()).getChannelData(0);
        const last = samples.findLastIndex((sample) => sample !== 0);
        const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
        measured[name] = {peak, seconds: last / 16000, edge: Math.max(Math.abs(samples[0]), Math.abs(samples[last]))};
    }
    return measured;
}"""
LISTEN = """async () => {
    const {Synth} = await import("/static/lib/synth.js");
    window.heard = [];
    Synth.prototype.play = (cue) => heard.push(cue);
}"""
# A machine with no sound card may be slow to start a real one.
READY_AUDIO = """window.AudioContext = class extends OfflineAudioContext {
    constructor() { super(1, 1, 16000) }
    get state() { return "running" }
}"""
WATCH = """new MutationObserver(() => (window.shotWasDrawn ||= Boolean(document.querySelector(".shot-beam"))))
    .observe(document, {childList: true, subtree: true})"""
CUES = ("beam", "bolt", "hit", "death", "charge", "cannon", "turn")


def heard(page):
    return page.evaluate("heard.splice(0)")


def target_practice(server, bots):
    """A cruiser faces an unarmed hulk that it cannot soon sink, so that no throw of the dice ends the game."""
    hulk = {"name": "Hulk", "fleet": "gamilon", "kind": "installation", "class": 5, "hull": 900}
    edf = [{"design": "Sentinel", "name": "Vigilant", "at": "1016"}]
    gamilon = [{"design": "Hulk", "name": "Depot", "at": "1012"}]
    # A person who plays the enemy needs a ship to give orders to.
    if not bots:
        gamilon.append({"design": "Reaver", "name": "Talon", "at": "3620"})
    sides = [{"seat": "EDF", "ships": edf}, {"seat": "Gamilon", "ships": gamilon}]
    scenario = {"ruleset": "starblazers", "sides": sides, "designs": [hulk]}
    return server.api.post("/games", json={"scenario": scenario, "bots": bots}).json()


def test_sounds_are_short_and_quiet_and_the_mute_is_remembered(page, server):
    page.add_init_script("delete window.AudioContext")
    game = sit_down(page, server, "starblazers/skirmish", alone=True)
    scores = {cue: [(cue, 0)] for cue in CUES}
    scores["broadside"] = [(cue, n * 0.02) for n in range(60) for cue in ("beam", "bolt", "hit")]
    scores["everything"] = [(cue, n * 0.05) for n in range(30) for cue in CUES]
    sounds = page.evaluate(RENDER, scores)
    for cue in CUES:
        assert 0.04 < sounds[cue]["peak"] < 0.25, cue
        assert 0.2 < sounds[cue]["seconds"] < (0.4 if cue in ("beam", "bolt", "hit") else 2.1), cue
        # A sound that starts or stops abruptly clicks.
        assert sounds[cue]["edge"] < 0.002, cue
    assert sounds["broadside"]["peak"] < 1.5 * sounds["hit"]["peak"]
    assert sounds["everything"]["peak"] < 0.5

    press(page, "Mute sound")
    other = page.context.new_page()
    other.goto(f"/games/{game['id']}")
    expect(button(other, "Mute sound")).to_have_attribute("aria-pressed", "true")
    press(other, "Mute sound")
    expect(button(page, "Mute sound")).to_have_attribute("aria-pressed", "false")
    # Turning it on plays a sound, which is no error in a browser without audio.
    for _ in range(2):
        press(page, "Mute sound")
    other.close()


@pytest.mark.long_for("animated", "still")
@pytest.mark.parametrize("motion", [False, True], ids=["still", "animated"])
def test_fire_is_heard_as_it_happens_but_not_if_replayed_skipped_or_muted(new_page, server, settle, motion):
    page = new_page(motion=motion)
    page.add_init_script(READY_AUDIO)
    made = target_practice(server, {"Gamilon": "ensign"})
    take_seats(page, made["id"], {"EDF": made["seats"][0]["token"]})
    page.evaluate(LISTEN)
    primary = page.locator(".orders .primary")

    def play_until(confirm):
        while primary.text_content() != confirm:
            primary.click()
            settle(page)

    play_until("Fire")
    heard(page)
    page.evaluate(WATCH)
    primary.click()
    settle(page)
    play_until("Fire")
    assert page.evaluate("window.shotWasDrawn ?? false") == motion
    assert {"beam", "hit"} <= set(heard(page))
    for step in ("Step back",) * 4 + ("Step forward",) * 4:
        press(page, step)
        settle(page)
    assert heard(page) == []
    if not motion:
        press(page, "Mute sound")
    heard(page)
    primary.click()
    if motion:
        button(page, "Skip").evaluate("skip => { skip.click(); heard.length = 0 }")
    settle(page)
    assert heard(page) == []


@pytest.mark.long
def test_the_chime_ends_only_a_real_wait(page, server, settle):
    page.add_init_script(READY_AUDIO)
    made = target_practice(server, {})
    take_seats(page, made["id"], {"EDF": made["seats"][0]["token"]})
    page.evaluate(LISTEN)
    page.evaluate("window.late = 0")
    page.evaluate("() => { const now = performance.now.bind(performance); performance.now = () => now() + late }")
    address, enemy = f"/games/{made['id']}", {"Authorization": f"Bearer {made['seats'][1]['token']}"}

    def wait_for_the_enemy(seconds):
        settle(page)
        while "Waiting for" not in page.locator(".prompt").text_content():
            page.locator(".orders .primary").click()
            settle(page)
        page.evaluate(f"late += {1000 * seconds}")
        while "EDF" not in (status := server.api.get(address, headers=enemy).json())["waiting"]:
            action = server.api.get(f"{address}/suggestion", headers=enemy).json()["action"]
            order = {"decision": status["decision"]["id"], "action": action}
            server.api.post(f"{address}/actions", headers=enemy, json=order)
        expect(page.locator(".prompt")).to_contain_text("to play")
        settle(page)
        return heard(page).count("turn")

    assert wait_for_the_enemy(60) == 1
    # The page's clock is put back, so that a slow machine does not make this wait a real one.
    assert wait_for_the_enemy(-60) == 0
