"""`hexfleet play`."""

import re
import secrets
from collections import Counter
from itertools import cycle

from hexfleet.cli.unknown_rules import warn_of_unknown_rules
from hexfleet.fleets.damage import in_percent
from hexfleet.fleets.outcome import ShipOutcome
from hexfleet.fleets.ruleset import FleetRuleset
from hexfleet.fleets.survivors import ship_outcomes, with_survivors
from hexfleet.games.api import load, new_game
from hexfleet.games.record_files import unless_a_game_of_bots
from hexfleet.support.errors import InputError
from hexfleet.support.output_files import check_outputs
from hexfleet.support.report import Grid, Report
from hexfleet.support.text import join


def play(
    scenario: str,
    /,
    *,
    bots: str = "captain",
    seed: int | None = None,
    rules: str | None = None,
    survivors: str | None = None,
    fresh: list[str] | None = None,
    out: str | None = None,
    log: bool = False,
    force: bool = False,
) -> Report:
    """Play a scenario between bots.

    Args:
        scenario: An id from 'hexfleet scenarios', or a scenario file.
        bots: One for each seat, as in captain,random. A short list repeats, and admiral:200 sets a budget.
        seed: The same seed gives the same game. Left out, one is drawn and printed.
        rules: A house-rules file.
        survivors: The record of a finished battle. Each seat fields its active and escaped ships, as they ended.
        fresh: With --survivors, a seat that keeps the scenario's own ships. It may be given more than once.
        out: Where to save the record.
        log: Print the whole game in words.
        force: Let --out replace a file that holds something else, such as a game between people.
    """
    seed = secrets.randbelow(10**6) if seed is None else seed
    if fresh and survivors is None:
        raise InputError("--fresh goes with --survivors. Without that, every seat has the scenario's own ships.")
    fielded = scenario if survivors is None else with_survivors(scenario, load(survivors), fresh=fresh or ())
    game = new_game(fielded, seed=seed, rules=rules)
    names = [name for name in re.split(r"[,;\s]+", bots) if name]
    if not 1 <= len(names) <= len(game.seats):
        raise InputError(f"--bots names {len(names)} bots, and the seats are {join(game.seats)}.")
    game.bots = game.setting.checked_bots(dict(zip(game.seats, cycle(names))))
    check_outputs([(out, unless_a_game_of_bots)], [scenario, rules, survivors], force=force)
    warn_of_unknown_rules(game.setting)
    game.play_bots()
    if out is not None:
        game.save(out, force=force)

    result = game.result
    assert result is not None
    events = dict(Counter(logged.event["type"] for entry in game.entries for logged in entry.events).most_common())
    actions = len(game.entries) - 1
    data = {
        "scenario": game.setting.scenario.id,
        "seed": seed,
        "bots": game.bots,
        "winners": result.winners,
        "ending": result.ending,
        "turns": game.turn,
        "actions": actions,
        "events": events,
        "bot_failures": sum(e.sub_game.bot_failures if e.sub_game else e.fallback for e in game.entries),
    }
    outcome = f"Won by {join(f'{seat} ({game.bots[seat]})' for seat in result.winners)}" if result.winners else "A draw"
    parts: list[str | Grid] = [line.text for line in game.log()] if log else []
    if log:
        data["log"] = list(parts)
    parts.append(f"{outcome}: {result.ending} after {game.turn} turns and {actions} actions, with seed {seed}.")
    for seat, failures in Counter(entry.seat for entry in game.entries if entry.fallback).items():
        parts.append(
            f"The {game.bots[str(seat)]} bot failed {failures} times for {seat}, and random actions were played."
        )
    if isinstance(game.setting.ruleset, FleetRuleset):
        data["ships"] = ships = ship_outcomes(game)
        parts.append(Grid("", ["Seat", "Ship", "Design", "Fate", "Damage", "Dealt", "Kills"], list(map(_row, ships))))
    for name, counts in game.setting.ruleset.totals(game.setting.kit, game.engine.state.world, game.events()).items():
        data[name] = dict(counts)
        parts.append(Grid("", [name.capitalize(), "Count"], [[kind, str(count)] for kind, count in counts.items()]))
    parts.append(Grid("", ["Event", "Count"], [[kind, str(count)] for kind, count in events.items()]))
    return Report(data, parts + ([f"Saved to {out}."] if out else []))


def _row(ship: ShipOutcome) -> list[str]:
    damage = in_percent(ship.damage_after) + f" (from {in_percent(ship.damage_before)})" * bool(ship.damage_before)
    return [ship.seat, ship.name, ship.design, ship.fate, damage, str(ship.damage_dealt), str(ship.kills)]
