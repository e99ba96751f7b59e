"""Starmada's captain against itself with one system forgotten, in a battle of like fleets that have that system.

python -m benchmarks starmada-systems games=200 system=indirect,marines
"""

import random
from collections import Counter
from functools import partial

from msgspec.structs import replace

from benchmarks.figures import Figure, benchmark
from benchmarks.matches import UNSEEN_SEED
from hexfleet.editing import drafts
from hexfleet.engine.dice import SeededDice
from hexfleet.engine.engine import Engine
from hexfleet.fleets import hexes
from hexfleet.lab.intervals import wilson
from hexfleet.rulesets.starmada.bots.captain import captain
from hexfleet.rulesets.starmada.bots.skill import CAPTAIN
from hexfleet.rulesets.starmada.model import events
from hexfleet.rulesets.starmada.model.actions import Fire
from hexfleet.rulesets.starmada.plugin import STARMADA
from hexfleet.support.text import find

ROCKS = ["0807", "0808", "1005", "1110", "1211", "1306", "1409", "1512", "1708", "1709", "1012", "1504"]


def guns(*abilities, mounts=3, arcs="AB", **figures):
    return {"range": 12, "to_hit": 4, "dmg": 2, "abilities": list(abilities), "mounts": [arcs] * mounts} | figures


def design(*batteries, equipment=(), **more):
    hull = {"hull": 6, "engines": 4, "shields": 2, "waive_space": True}
    return hull | {"batteries": list(batteries), "equipment": list(equipment)} | more


FLAK = guns("Anti-Fighter", range=3, to_hit=3, rof=2, arcs="ABCDEF", mounts=2)
# Each system's ships, and what is counted as a use of it.
BATTLES = {
    "anti_fighter": ([design(guns(mounts=1), FLAK), design(guns(), equipment=["Fighter Bay"] * 2)], "shots at flights"),
    "fixed_mount": ([design(guns("Fixed Mount", mounts=5))] * 2, "shots"),
    "flash": ([design(guns("Flash", mounts=4), equipment=["Cloaking Device"])] * 2, "salvos on a cloaked ship"),
    "gravimetric": (
        [design(guns(), guns("Gravimetric", range=9, rof=2)), design(equipment=["Hyperdrive"], engines=2)],
        "jumps set back",
    ),
    "indirect": ([design(guns("Indirect"))] * 2, "shots from cover"),
    "slow_recharge": ([design(guns("Slow Recharge", mounts=5))] * 2, "shots held"),
    "tracking": ([design(guns("Tracking"))] * 2, "shots with the bonus"),
    "volatile": ([design(guns("Volatile", mounts=5, to_hit=5), shields=3)] * 2, "shots held"),
    "marines": ([design(guns(mounts=2), equipment=[{"name": "Marines", "count": 10}, "Shuttle Bay"])] * 2, "boardings"),
    "sunbursts": (
        [design(guns(mounts=2), equipment=[{"name": "Sunbursts", "count": 4}]), design(guns(mounts=5))],
        "lit",
    ),
    "cloaking_device": ([design(guns(), equipment=["Cloaking Device"])] * 2, "cloaks"),
    "hyperdrive": (
        [design(guns(), equipment=["Hyperdrive", {"name": "Cargo Bay", "count": 5}], hull=9)] * 2,
        "escapes",
    ),
}
# The captain's name for the skill that each printed ability calls for.
SKILLS = {
    "anti_fighter": "escorting",
    "fixed_mount": "lining_up",
    "flash": "area_fire",
    "gravimetric": "holding_back",
    "indirect": "firing_from_cover",
    "slow_recharge": "waiting",
    "tracking": "following_up",
    "volatile": "recoil",
}


def kit_for(system):
    designs = [each | {"name": f"Class {n}"} for n, each in enumerate(BATTLES[system][0])]
    sides = [
        {"seat": seat, "ships": [{"design": f"Class {n}", "at": at, "facing": facing} for n, at in enumerate(berths)]}
        for seat, berths, facing in (("West", ("0410", "0412"), 1), ("East", ("2107", "2105"), 4))
    ]
    draft = {"ruleset": "starmada", "title": system, "designs": designs, "sides": sides, "rules": {}}
    draft["map"] = {"columns": 24, "rows": 16, "asteroids": ROCKS * (system == "indirect")}
    if system == "gravimetric":
        draft["rules"] = {"hyperspace.total": 18}
        for side in sides:
            side["ships"][1] |= {"courier": True, "points": 100}
    scenario = drafts.read_draft(draft)
    return STARMADA.kit(scenario, STARMADA.rules_for(scenario))


def uses(system, engine, event):
    """The ship that used the system in this event, and how many times."""
    kit, ships = engine.kit, engine.state.world.ships
    match system, event:
        case "anti_fighter", events.Volley(battery=1):
            return event.ship, event.mounts
        case "fixed_mount", events.Volley():
            return event.ship, event.mounts
        case "flash", events.Flashed():
            return event.ship, any(ships[unit].cloaked for unit in event.caught)
        case "gravimetric", events.Volley(battery=1):
            return event.ship, event.effect > 0
        case "indirect", events.Volley():
            return event.ship, event.mounts * (not hexes.in_sight(event.start, event.end, kit.terrain.solid))
        case "tracking", events.Volley():
            return event.ship, event.mounts * any(each.startswith("Tracking") for each in event.modifiers)
        case "marines", events.Boarded():
            return event.unit.partition("-")[0], 1
        case ("sunbursts", events.SunburstLit()) | ("cloaking_device", events.CloakTried()):
            return event.ship, 1
        case "hyperdrive", events.ShipOut(fate="escaped"):
            return event.ship, 1
    return "", 0


def play(system, kit, seed, seat, counts):
    """1 if the captain in `seat` beats one that forgets the system, -1 if it loses, and 0 for a draw."""
    forgetful = replace(CAPTAIN, forgets=frozenset({SKILLS.get(system, system)}))
    skills = {each: CAPTAIN if each == seat else forgetful for each in kit.seats}
    bots = {each: captain(kit, random.Random(f"bot {seed, each}"), skill=skill) for each, skill in skills.items()}
    engine = Engine.start(STARMADA, kit, kit.seats, SeededDice(seed))
    while not (result := engine.state.result):
        mover = engine.state.waiting[0]
        action = bots[mover](decision := engine.decision(mover), partial(engine.view, mover))
        if isinstance(action, Fire) and BATTLES[system][1] == "shots held":
            counts[mover == seat] += len(decision.mounts) - len(action.shots)
        engine.act(mover, action)
        for ship, times in (uses(system, engine, event) for event, _ in engine.table.events):
            if times:
                counts[kit.records[ship].seat == seat] += times
    return (seat in result.winners) - (kit.terms.enemy(seat) in result.winners)


@benchmark(long=True, trial={"games": 2, "system": "indirect"})
def skill(system="", games=100, seed=UNSEEN_SEED):
    """The share of decided games won by the captain that remembers a system, and how often each side uses it."""
    for name in [find("system", each, BATTLES) for each in system.split(",") if each] or BATTLES:
        kit, counts = kit_for(name), Counter()
        played = Counter(play(name, kit, seed + n // 2, kit.seats[n % 2], counts) for n in range(games))
        share = wilson(played[1], played[1] + played[-1])
        note = f"{share.low:.0%} to {share.high:.0%}; {BATTLES[name][1]} in a game: {counts[True] / games:.1f}"
        yield Figure(name, 100 * share.value, "%", note=f"{note}, and {counts[False] / games:.1f} when forgotten")
