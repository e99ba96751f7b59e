"""A release's files: a record of each game in mid-play, and a file of each format that people write or keep."""

import gzip
import shutil

import hexfleet
from hexfleet.cli.main import run
from hexfleet.editing import drafts, house_rules, workshop
from hexfleet.engine.registry import get_ruleset
from hexfleet.formats import toml_writer
from hexfleet.rulesets.starmada import shipyard
from hexfleet.server.play.survivors import next_battle_draft
from hexfleet.support.json_data import to_json_data
from tests.campaign.test_battles import flashpoint, in_battle
from tests.workshop.examples import BRAWLER, EACH_KIND

# Scenario -> its house rules, and the least turn to which it is played.
GAMES = {
    "frontier/first-contact": ({"units.monitor.cost": 4}, 3),
    "starmada/carriers": ({"fire.range_modifiers": [2, 0, -1]}, 3),
    "sfb/duel": ({"photon.hold": 1.5}, 2),
    "starblazers/skirmish": ({"stress.row2.chance": 33}, 3),
    "campaign/border-war": ({"battles.method": "quick"}, 9),
    "sfb/siege-duel": ({}, 1),
    "sfb/cruel-voltage-short": ({}, 0),
    "sfb/snare": ({}, 2),
    "sfb/hornets-nest": ({}, 1),
}
LEAST_ACTIONS = 15
ONE_OF_EACH = list(GAMES)[:5]
HEX_GAMES = ("starmada", "sfb", "starblazers")
SHIPPED = {
    "sfb-ship.toml": ("sfb", "ships/warden.toml"),
    "starblazers-ships.toml": ("starblazers", "fleets/1-edf.toml"),
    "frontier-map.toml": ("frontier", "maps/the-narrows.toml"),
    # A ruleset in another package keeps these two in its own folder.
    "weights.json": ("frontier", "bots/weights.json"),
    "win-chance.json": ("starmada", "bots/win_chance.json"),
}


def write(path, text):
    path.write_text(text, "utf-8", newline="\n")


def pack(path):
    path.with_name(f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
    path.unlink()


def own_scenario(name):
    return drafts.from_shipped(name) | {"house_rules": {"name": "Zoë's rules", "rules": GAMES[name][0]}}


def own_rules(name):
    return {"name": "Zoë's rules", "notes": "From the second printing.", "rules": GAMES[name][0]}


def invented_rules(game):
    kinds = [(get_ruleset(game).rules.invention_type(kind), each) for at, kind, each in EACH_KIND if at == game]
    return {"name": "Zoë's inventions", "rules": {kind.key_for(each["name"]): each for kind, each in kinds}}


def stock_fleet(game):
    """Two of each of a navy's first two designs, as the shipyard's page holds them."""
    navy = to_json_data(get_ruleset(game).tools()["catalogue"]({})["fleets"][0])
    return {"name": "Zoë's Own", "ships": [{"ship": row["ship"], "count": 2} for row in navy["ships"][:2]]}


def _save(game, folder, name):
    assert not game.finished, name
    game.save(path := folder / f"game-{name}.json")
    pack(path)


def _play(game, turn, actions=0):
    while game.turn < turn or len(game.entries) <= actions:
        game.act(game.waiting[0], game.suggest(game.waiting[0]))
    # Where orders are simultaneous, this leaves one seat's given and still secret.
    game.act(game.waiting[0], game.suggest(game.waiting[0]))
    return game


def _scenarios(folder):
    def keep(name, draft):
        write(folder / f"scenario-{name}.toml", toml_writer.dumps(drafts.ready_to_save(draft)))

    for name in ONE_OF_EACH:
        keep(name.partition("/")[0], own_scenario(name))
    draft = drafts.from_shipped("frontier/first-contact")
    homes = {system["faction"]: system["name"] for system in draft["map"]["systems"] if system.get("capital")}
    ships = {"imperials": {"cruiser": 1, "fighter": 3}, "goths": {"attack_cruiser": 2}}
    keep("frontier-forces", draft | {"forces": {faction: {homes[faction]: ships[faction]} for faction in ships}})
    for game in HEX_GAMES:
        assert run(["generate", game, "--seed", "1", "--out", str(folder / f"scenario-{game}-generated.toml")]) == 0
    for game, kind, definition in EACH_KIND:
        attempt = workshop.InventionDraft(kind=kind, definition=definition)
        keep(f"{game}-invented-{kind}", workshop.trial(get_ruleset(game), attempt)[0])
        write(folder / f"post-{game}-{kind}.txt", workshop.forum_post(get_ruleset(game), attempt))


def _house_rules(folder):
    sets = {name.partition("/")[0]: own_rules(name) for name in ONE_OF_EACH}
    sets |= {f"{game}-invented": invented_rules(game) for game in ("starmada", "sfb")}
    for name, chosen in sets.items():
        ruleset = get_ruleset(name.partition("-")[0])
        write(folder / f"rules-{name}.toml", house_rules.write_set(ruleset, house_rules.checked_set(ruleset, chosen)))


def _ships(folder):
    for name, (game, path) in SHIPPED.items():
        shutil.copyfile(get_ruleset(game).folder / "data" / path, folder / name)
    fleet = shipyard.load(get_ruleset("starmada").folder / "data" / "fleets" / "1-meridian-concord.toml")
    for form, name in {"toml": "ships.toml", "drake": "drake.txt", "spreadsheet": "spreadsheet.txt"}.items():
        write(folder / f"starmada-{name}", shipyard.write(fleet, form))
    rules = invented_rules("starmada")["rules"]
    brawler = shipyard.parse(toml_writer.dumps(BRAWLER), rules=rules)
    write(folder / "starmada-invented.toml", shipyard.write(brawler, "toml", rules=rules))
    for game in ("sfb", "starblazers"):
        download = get_ruleset(game).tools()["write"]({"fleet": stock_fleet(game), "form": "toml"})
        (folder / f"fleet-{game}.toml").write_bytes(download.content)


def _records(folder, scratch):
    for name, (rules, turn) in GAMES.items():
        _save(_play(hexfleet.new_game(name, seed=1, rules=rules), turn, LEAST_ACTIONS), folder, name.replace("/", "-"))
    for name in ("starmada-invented-ability", "sfb-invented-weapon"):
        _save(_play(hexfleet.new_game(folder / f"scenario-{name}.toml", seed=1), 2), folder, name)

    campaign = in_battle(flashpoint(scratch, ["Vigil"] * 2, ["Maul"] * 2), "bots")
    campaign.play_bots()
    _save(campaign, folder, "campaign-after-a-battle")

    for game in HEX_GAMES:
        battle = hexfleet.new_game(f"{game}/{'duel' if game == 'sfb' else 'skirmish'}", seed=1)
        while not battle.finished:
            battle.act(battle.waiting[0], battle.suggest(battle.waiting[0]))
        damaged = toml_writer.dumps(next_battle_draft(battle))
        assert "damage" in damaged, f"No survivor of {game} was hurt"
        write(folder / f"scenario-{game}-survivors.toml", damaged)


def _journals(folder):
    lab = ["lab", "starmada/duel", "--games", "3", "--seed", "1", "--workers", "1"]
    assert run([*lab, "--journal", str(folder / "journal.jsonl")]) == 0
    study = ["study", "starmada-abilities", "--scale", "0.0001", "--workers", "1"]
    assert run([*study, "--journal", str(folder / "study.jsonl")]) == 0


def write_files(folder, scratch):
    _scenarios(folder)
    _house_rules(folder)
    _ships(folder)
    _records(folder, scratch)
    _journals(folder)
