"""The yardsticks that every benchmark measures beside Hexfleet, in the same run."""

import time

from catanatron import Color, Game, RandomPlayer


def catanatron_games(games, first_seed=1):
    """Play four-player random games. Returns the processor seconds and the actions that they took."""
    actions = 0
    start = time.process_time()
    for seed in range(first_seed, first_seed + games):
        game = Game([RandomPlayer(colour) for colour in Color], seed=seed)
        game.play()
        actions += len(game.state.actions)
    return time.process_time() - start, actions
