"""Games that have been played for a while, with every seat a person's."""

import hexfleet


def play(game, entries):
    while not game.finished and game.entries[-1].number + 1 < entries:
        game.act(game.waiting[0], game.suggest(game.waiting[0]))
    return game


def played(scenario, entries, seed=1):
    return play(hexfleet.new_game(scenario, seed=seed), entries)
