"""Writes records/ again, after a change of revision: `python -m tests.frontier.record_games`."""

from itertools import count
from pathlib import Path

import hexfleet

RECORDS = Path(__file__).parent / "records"
RARE = {"stranded", "attack-undone"}


def kinds(game):
    return {line.event["type"] for line in game.log()}


# Name -> the bots, the rules, and what the game must show.
WANTED = {
    "conquest": ("captain", {}, lambda game: game.result.ending == "conquest" and game.turn < 6),
    "highest-income": ("captain", {"turn_limit": 2}, lambda game: game.result.winners),
    "draw": ("random", {"turn_limit": 1}, lambda game: not game.result.winners),
    "rare-events": ("random", {"turn_limit": 14, "options.psi_weapons": True}, lambda game: kinds(game) >= RARE),
}

if __name__ == "__main__":
    for name, (bot, rules, suits) in WANTED.items():
        for seed in count():
            game = hexfleet.new_game("frontier/first-contact", seed=seed, rules=rules)
            game.bots = dict.fromkeys(game.seats, bot)
            game.play_bots()
            if suits(game):
                game.save(RECORDS / f"{name}.json")
                break
