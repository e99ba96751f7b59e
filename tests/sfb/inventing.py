"""Invented weapons for the tests: some by hand, and any number at random."""

from msgspec.structs import replace

from hexfleet.rules.inventions import InventionError
from hexfleet.rulesets.sfb.plugin import SFB
from hexfleet.rulesets.sfb.ships.design import WeaponSpec
from hexfleet.rulesets.sfb.ships.design_files import shipped
from hexfleet.rulesets.sfb.ships.weapon_definition import STRIKES
from tests.sfb.fight import facing

LANCE = {
    "name": "ion lance",
    "power": {"energy": [1, 2, 3], "holding": "held", "hold": 1},
    "chart": {"bands": [2, 6, 12], "hit": [5, 4, 2], "damage": [10, 8, 6]},
    "armed_modes": [{"name": "surge", "extra": 2, "hold": 2, "percent": 150, "most_range": 6, "feedback": 3}],
    "firing_modes": [{"name": "needle", "percent": 25, "strikes": "inside"}],
}
HARPOON = {
    "name": "harpoon",
    "seeker": {"body": "drone", "speed": 16, "turns": 2, "toughness": 9, "guided": True},
    "power": {"source": "none"},
    "rate": {"ammunition": 2},
    "chart": {"roll": "none", "bands": [4, 12], "damage": [15, 9]},
    "hit_as": "drone",
}


def rules_with(*weapons):
    return {f"invented.weapon.w{number}": weapon for number, weapon in enumerate(weapons)}


def carrier(weapon, count=1):
    """A Warden with the weapon as its first mounts."""
    warden = shipped()["Warden"]
    mounts = [WeaponSpec(weapon["name"], count, invented=True), *warden.weapons]
    return replace(warden, name="Carrier", weapons=mounts)


def armed(weapon, reach, count=1, **options):
    return facing(reach, "Carrier", designs=[carrier(weapon, count)], rules=rules_with(weapon), **options)


def faults(weapon):
    try:
        SFB.rules.override(rules_with(weapon))
    except InventionError as error:
        return dict(error.faults)
    return {}


def _chart(rng, roll):
    bands = sorted(rng.sample(range(1, 20), rng.randint(1, 4)))

    def row(least, most):
        return [rng.randint(least, most) for _ in bands]

    if roll == "grid":
        return {"roll": roll, "bands": bands, "grid": [row(0, 12) for _ in range(6)]}
    hit = {} if roll == "none" else {"hit": row(0, 6 if roll == "hit" else 12)}
    return {"roll": roll, "bands": bands, "damage": row(1, 25)[: rng.choice([1, 9])], **hit}


def _some(rng, share=0.3, **fields):
    return {key: value for key, value in fields.items() if rng.random() < share}


def _mode(rng, name, roll):
    mode = {"name": name} | _some(rng, chart=_chart(rng, roll), percent=rng.randint(30, 300))
    mode |= _some(rng, strikes=rng.choice(list(STRIKES)), most_range=rng.randint(0, 12), least_range=rng.randint(0, 3))
    mode |= _some(rng, 0.2, feedback=rng.randint(1, 5), burns_out=True)
    return mode | ({"internals": rng.randint(0, 2)} if "burns_out" in mode else {})


def _attempt(rng, source, seeks):
    roll = "none" if seeks else rng.choice(["hit", "hit", "hit-2d6", "grid"])
    weapon = {"name": "oddity", "chart": _chart(rng, roll), "hit_as": rng.choice(["phaser", "torpedo", "drone"])}
    weapon |= _some(rng, 0.5, strikes=rng.choice(list(STRIKES)), least_range=rng.randint(0, 2))
    power, rate = {"source": source}, {"gap": rng.choice([0, 2, 8, 40])} | _some(rng, ammunition=rng.randint(1, 3))
    names = rng.sample(["overload", "wide", "as a flare", "Hot Shot"], 4)
    if source == "turns":
        power |= {"energy": [rng.choice([0, 0.5, 1, 2]) for _ in range(rng.randint(1, 3))]}
        power |= {"holding": rng.choice(["lost", "held", "held", "rolling"])}
        power |= _some(rng, warp=True, cooling=1, fast_load=_some(rng, most_energy=7), overload={"most_energy": 7.5})
        held = _some(rng, 0.6, hold=rng.choice([0, 1])) if power["holding"] == "held" else {}
        power |= held
        modes = [_mode(rng, name, roll) | _some(rng, 0.6, extra=rng.randint(1, 3)) | held for name in names[:2]]
        weapon["armed_modes"] = modes[: rng.randint(0, 2)]
    else:
        power |= {} if source == "none" else {"energy": [rng.choice([0.25, 1, 2])]}
        power |= {"store": rng.randint(1, 6)} if source == "store" else {}
        rate |= _some(rng, 0.5, shots=rng.randint(2, 4), together=True)
        weapon |= _some(rng, guards=rng.choice(["drones", "light"]))
    if seeks:
        weapon["seeker"] = {"body": rng.choice(["drone", "plasma"]), "speed": rng.choice([1, 12, 32])}
        weapon["seeker"] |= _some(rng, 0.5, guided=True, eccm=2, turns=3, toughness=rng.randint(1, 12))
    else:
        modes = [_mode(rng, name, roll) | _some(rng, energy=rng.choice([0, 3])) for name in names[2:]]
        weapon["firing_modes"] = modes[: rng.randint(0, 2)]
    return weapon | {"power": power, "rate": rate}


def random_weapon(rng):
    """The first attempt that the rules accept. Most are refused, and each refusal must name a field."""
    seeks = rng.random() < 0.35
    source = rng.choice(["turns", "turns", "turns", "store", "none", "turns" if seeks else "capacitor"])
    while found := faults(weapon := _attempt(rng, source, seeks)):
        assert all(found)
    return weapon
