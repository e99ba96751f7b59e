"""Every reader with a good sample, and ways to spoil a sample.

`python -m tests.release.fuzzing SECONDS [WORD ...]` runs long. A word picks the readers whose names have it.
"""

import copy
import random
import re
import sys
import time
import tomllib
import traceback
from functools import cache, partial

from hexfleet import HexfleetError
from hexfleet.editing import drafts, house_rules, workshop
from hexfleet.engine.dice import SeededDice
from hexfleet.engine.engine import Engine
from hexfleet.engine.registry import get_ruleset, read_scenario
from hexfleet.formats import toml_writer
from hexfleet.formats.documents import Document
from hexfleet.rulesets.frontier.model.starmap import read_map
from hexfleet.rulesets.sfb.tools.volley import read_rolls
from hexfleet.rulesets.starmada import shipyard
from hexfleet.rulesets.starmada.play.helm import letters_of
from hexfleet.support.json_data import to_json_data
from tests.release.make_fixtures import FIXTURES

SCENARIOS = (
    "frontier/first-contact",
    "starmada/raid",
    "sfb/duel",
    "sfb/snare",
    "starblazers/fortress",
    "campaign/border-war",
)
INVENTIONS = {
    "starmada": ("Volatile", "Gravimetric", "Point-Defense System"),
    "sfb": ("photon", "plasma-S", "drone rack"),
}
SCRAPS = [
    *"\n\t\0 ,;:/\\\"'“’()[]{}+-–−x×*=#.&|²½٣ßİ\ud800",
    *("0", "-1", "00", "1.5", "1e9", "9" * 25, "9" * 4400, "nan", "and", "class", "[O]", "[a]", "\\u0000", '"\\ud800"'),
]
ODD_VALUES = [
    0,
    -1,
    1,
    7,
    1.5,
    10**18,
    float("inf"),
    True,
    "",
    " ",
    "x",
    "9999",
    "²",
    "\0",
    [],
    [[]],
    [0],
    ["x"],
    {},
    {"x": 1},
]


def spoil_text(text, rng):
    for _ in range(rng.choice((1, 1, 2, 4))):
        words = list(re.finditer(r"\d+|[^\W\d]+|\s+|.", text)) or [re.match("", "")]
        start, end = rng.choice(words).span()
        scrap = rng.choice(["", rng.choice(words)[0], text[start:end] * 2, *rng.choices(SCRAPS, k=4)])
        text = text[:start] + scrap + text[rng.choice((start, end, end)) :]
    return text


def spoil_value(text, rng):
    """Still TOML, with one value dropped, doubled or replaced."""
    data = level = tomllib.loads(text)
    while True:
        key = rng.choice(list(level) if isinstance(level, dict) else range(len(level)))
        if not (isinstance(level[key], dict | list) and level[key]) or rng.random() < 0.15:
            break
        level = level[key]
    if rng.random() < 0.15:
        del level[key]
    elif isinstance(level, list) and rng.random() < 0.2:
        level.append(level[key])
    else:
        level[key] = copy.deepcopy(rng.choice(ODD_VALUES))
    return toml_writer.dumps(data)


def _start(text):
    scenario = read_scenario(Document(text, "file"), "file")
    ruleset = get_ruleset(scenario.ruleset)
    return Engine.start(
        ruleset, ruleset.kit(scenario, ruleset.rules_for(scenario)), scenario.seats, SeededDice(1)
    ).view(None)


def _ships(game, name, text):
    ruleset = get_ruleset(game)
    return ruleset.builder().ship_type.command(text, name, ruleset.rules, pdf=None, out=None, force=False).data


def _odds(game, flag, text, **flags):
    return get_ruleset(game).commands()["odds"](**flags, **{flag: text}).data


def _data(game, path, tables=2):
    text = (get_ruleset(game).folder / "data" / path).read_text("utf-8")
    return "[[ships]]".join(text.split("[[ships]]")[: tables + 1])


def _fixture(name):
    return (FIXTURES / "0.2.0" / name).read_text("utf-8")


def _invention(game, text):
    """As the workshop's page reads a post and then draws it."""
    ruleset = get_ruleset(game)
    found = workshop.read_post(ruleset, text, "The text")
    return [
        workshop.review(ruleset, workshop.InventionDraft(kind=each.kind, definition=each.definition)) for each in found
    ]


def _draft_design(game, text):
    """An editor reviews a design however unfinished it is."""
    ships = Document(text, "file").data.get(get_ruleset(game).builder().ship_type.file_key)
    return get_ruleset(game).tools()["review"]({"ship": ships[0] if isinstance(ships, list) and ships else ships})


def _printed_as_invented(game, *names):
    """Printed rules use more of the vocabulary than any one example."""
    ruleset = get_ruleset(game)
    printed = [each for each in workshop.menus(ruleset).printed if each.name in names]
    assert len(printed) == len(names)
    rules = {f"invented.{e.kind}.own_{n}": e.definition | {"name": f"Own {n}"} for n, e in enumerate(printed)}
    return house_rules.write_set(ruleset, house_rules.checked_set(ruleset, {"name": "Mine", "rules": rules}))


def _files_of_the_fleets_layer():
    files = {
        f"{game} {kind} scenario": (_start, _fixture(f"scenario-{game}-{kind}.toml"))
        for game in ("starmada", "sfb", "starblazers")
        for kind in ("generated", "survivors")
    }
    for game in ("sfb", "starblazers"):
        files[f"{game} fleet"] = partial(_ships, game, "a.toml"), _fixture(f"fleet-{game}.toml")
        files[f"{game} editor"] = partial(_draft_design, game), _fixture(f"fleet-{game}.toml")
    return files


@cache
def readers():
    """Name -> the reader, a good sample, and whether that is TOML."""
    fleet = _data("starmada", "fleets/3-veil-covenant.toml")
    house = 'name = "Mine"\n[rules]\nphoton.hit = [6, 5, 4, 3, 2, 2]\nesg.strength = [[4, 8], [4, 7]]\nmap.rows = 31\n'
    files = {
        "starmada ships": (partial(_ships, "starmada", "a.toml"), fleet),
        "sfb ship": (partial(_ships, "sfb", "a.toml"), _data("sfb", "ships/constable.toml")),
        "starblazers ships": (partial(_ships, "starblazers", "a.toml"), _data("starblazers", "fleets/1-edf.toml")),
        "sfb special systems": (partial(_ships, "sfb", "a.toml"), _data("sfb", "ships/orbweaver.toml")),
        "map": (lambda text: read_map(Document(text, "map")), _data("frontier", "maps/the-narrows.toml")),
        "house rules": (lambda text: house_rules.read_set(get_ruleset("sfb"), Document(text, "rules")), house),
    }
    for name in SCENARIOS:
        files[name] = _start, toml_writer.dumps(drafts.from_shipped(name))
    files |= _files_of_the_fleets_layer()
    files["frontier forces"] = _start, _fixture("scenario-frontier-forces.toml")
    for game, names in INVENTIONS.items():
        files[f"{game} inventions"] = partial(_invention, game), _printed_as_invented(game, *names)
    typed = {
        f"{style} cards": (partial(_ships, "starmada", "a.txt"), shipyard.write(shipyard.parse(fleet), style))
        for style in ("drake", "spreadsheet")
    } | {
        "frontier fleet": (
            partial(_odds, "frontier", "attack", defend="fort"),
            "2x Cruisers, a frigate and monitor (1)",
        ),
        "sfb weapons": (partial(_odds, "sfb", "weapons", range=5), "2 phaser-1; 2 photons + disruptor x2"),
        "starmada weapon": (partial(_odds, "starmada", "weapon", range=7), "4/8/12, 3+, 2/1/2, Piercing"),
        "starblazers turrets": (partial(_odds, "starblazers", "batteries", range=4), "3 G, 2x C"),
        "starmada flight": (partial(_odds, "starmada", "flight"), "Strikers (Bomber, Fast)"),
        "campaign forces": (partial(_odds, "campaign", "attack", defend="Maul"), "2x Kestrel, a Vigil and Pike (1)"),
        "forum post": (partial(_invention, "starmada"), _fixture("post-starmada-ability.txt")),
        "starmada plot": (letters_of, "2P1 S, L10B"),
        "rolls": (lambda text: read_rolls(text, None, 2), "6 7, 12; 2"),
    }
    return {name: (*pair, name in files) for name, pair in (files | typed).items()}


def attempt(name, seed):
    """Read a spoilt sample. It must be read, or refused in a player's words."""
    reader, sample, is_toml = readers()[name]
    rng = random.Random(f"{name} {seed}")
    text = (spoil_value if is_toml and seed % 3 else spoil_text)(sample, rng)
    try:
        to_json_data(reader(text))
    except HexfleetError as error:
        assert len(str(error)) < 1500 and not re.search(r"`\$|`(int|str|array|object|float)\b|Object ", str(error)), (
            error
        )


if __name__ == "__main__":
    seen, seed = set(), 1000
    names = [name for name in readers() if any(word in name for word in sys.argv[2:] or [""])]
    while time.process_time() < float(sys.argv[1]):
        seed += 1
        for name in names:
            started = time.process_time()
            try:
                attempt(name, seed)
                assert time.process_time() - started < 2, "slow"
            except Exception as error:
                if (place := (name, type(error), traceback.extract_tb(error.__traceback__)[-1].lineno)) not in seen:
                    seen.add(place)
                    print(name, seed, "".join(traceback.format_exception(error, limit=-2, chain=False))[-900:])
    print(f"{seed - 1000} inputs to each of {len(names)} readers; {len(seen)} kinds of fault")
