"""The worked example of docs/workshop.md, read from that page, and an invention of each other kind."""

import tomllib

from tests.release.test_examples import blocks

RULES_FILE, SHIP_FILE = blocks("workshop.md", "toml")
KEY = "invented.ability.point_blank"
POINT_BLANK = {
    "name": "Point Blank",
    "effects": [
        {"does": "multiply_dice", "when": {"bands": ["short"]}},
        {"does": "modifier", "amount": -1, "when": {"bands": ["long"]}},
    ],
    "factor": 1.3,
}
BRAWLER = {key: value for key, value in tomllib.loads(SHIP_FILE).items() if key != "format"}

DECOYS = {"name": "Hull Decoys", "effects": [{"does": "hit_save", "need": 4}], "drat_factor": 1.5}
LANCE = {"name": "Ion Lance", "chart": {"bands": [4, 15], "hit": [6, 3], "damage": [7]}}
EACH_KIND = [("starmada", "ability", POINT_BLANK), ("starmada", "equipment", DECOYS), ("sfb", "weapon", LANCE)]
