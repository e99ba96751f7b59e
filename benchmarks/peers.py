"""The yardsticks that every benchmark measures beside Hexfleet, in the same run."""

import time

from benchmarks.figures import Figure


def catanatron_games(games, first_seed=1):
    """Play four-player random games. Returns the processor seconds and the actions that they took."""
    from catanatron import Color, Game, RandomPlayer

    actions = 0
    start = time.process_time()
    for seed in range(first_seed, first_seed + games):
        game = Game([RandomPlayer(colour) for colour in Color], seed=seed)
        game.play()
        actions += len(game.state.actions)
    return time.process_time() - start, actions


def beside_catanatron(what, play, games, at_most, first_seed=1):
    """The time of `play(seed)` in catanatron games. The two take turns, so that a busy machine slows both alike."""
    ours = theirs = 0.0
    for seed in range(first_seed, first_seed + games):
        start = time.process_time()
        play(seed)
        ours += time.process_time() - start
        theirs += catanatron_games(1, seed)[0]
    note = f"{1000 * ours / games:,.0f} ms against {1000 * theirs / games:.0f} ms"
    return Figure(what, ours / theirs, "catanatron games", at_most=at_most, note=note)
