"""`hexfleet odds frontier`, and the same figures for the browser."""

from typing import Any

from hexfleet.core.distributions import summary
from hexfleet.core.errors import InputError
from hexfleet.core.report import Grid, Report, percent
from hexfleet.core.rules import Rules
from hexfleet.core.text import counted_list, join, plural
from hexfleet.rulesets.frontier.combat import CombatRules
from hexfleet.rulesets.frontier.factions import FACTIONS
from hexfleet.rulesets.frontier.odds.attrition import Fleet
from hexfleet.rulesets.frontier.odds.battle import MAX_PIECES, Odds, battle_odds
from hexfleet.rulesets.frontier.pieces import Force, add, unit_names
from hexfleet.rulesets.frontier.wording import PSI_NAMES

LIKELIEST = 8


def read_fleet(rules: CombatRules, text: str, attacking: bool) -> Fleet:
    """A typed list. Flagships name their faction; the rest count as Imperial, so that Cruisers carry Fighters."""
    units = unit_names(rules.pieces) | {"Fortress": "fortress", "Fort": "fort", "Capital": "capital"}
    names = {name: f"imperials.{unit}" for name, unit in (units | {"Capital City": "capital"}).items()}
    for faction in FACTIONS:
        key = f"{faction}.flagship"
        names |= {rules.pieces[key].name: key, f"{faction.title()} Flagship": key}
    names |= dict.fromkeys(("Yellow", "Yellow Psi", "Yellow Weapon", "Yellow Psi Weapon", "Psi Yellow"), "yellow")
    names |= {other.title(): "psi" for other in PSI_NAMES if other != "yellow"}
    flag = "--attack" if attacking else "--defend"
    try:
        force = counted_list(text, "unit", names, MAX_PIECES)
    except InputError as error:
        raise InputError(f"{flag}: {error}") from None

    if "psi" in force:
        raise InputError(f"{flag}: of the Psi weapons, only Yellow changes a battle's dice. Leave the others out.")
    yellow = force.pop("yellow", 0)
    if yellow and not any(rules.pieces[key].ship for key in force):
        raise InputError(f"{flag}: the Yellow weapon needs a ship to hold it.")
    for key in force:
        if attacking and not rules.pieces[key].attack:
            raise InputError(f"{flag}: a {rules.pieces[key].name} has no attack die, so it cannot join an attack.")
    if force.get("imperials.capital", 0) > 1:
        raise InputError(f"{flag}: a system holds one Capital at most.")
    flagship = rules.pieces["capitalists.flagship"]
    if escorts := min(force.get("imperials.fighter", 0), force.get(flagship.key, 0) * flagship.berths):
        add(force, {"imperials.fighter": -escorts, flagship.carries: escorts})
    return Fleet.of({key: count for key, count in force.items() if count}, FACTIONS if yellow else ())


def _in_words(rules: CombatRules, force: Force) -> str:
    named: Force = {}
    for key in reversed(rules.in_loss_order(force, False)):
        add(named, {rules.pieces[key].name: force[key]})
    return join(f"{count} {plural(name, count)}" for name, count in named.items()) or "nothing"


def survivor_summary(rules: CombatRules, odds: Odds, attacking: bool) -> dict[str, Any]:
    """The distribution of how many pieces one side has left, and of which."""
    counts: dict[int, float] = {}
    fleets: dict[str, float] = {}
    for force, chance in odds.survivors(attacking):
        size, words = sum(force.values()), _in_words(rules, force)
        counts[size] = counts.get(size, 0.0) + chance
        fleets[words] = fleets.get(words, 0.0) + chance
    return summary(counts) | {"fleets": dict(sorted(fleets.items(), key=lambda item: -item[1]))}


def odds_report(rules: Rules, attack: str, defend: str) -> Report:
    combat = CombatRules(rules)
    fleets = read_fleet(combat, attack, True), read_fleet(combat, defend, False)
    odds = battle_odds(combat, fleets[0], fleets[1]._replace(to_the_last=True))
    survivors = {"attacker": survivor_summary(combat, odds, True), "defender": survivor_summary(combat, odds, False)}
    parts: list[str | Grid] = [
        " against ".join(_in_words(combat, dict(f.pieces)) + " with Yellow" * bool(f.yellow) for f in fleets) + ".",
        f"The attacker wins {percent(odds.attacker_wins)} of battles fought to the end.",
    ]
    data = {"attacker_wins": odds.attacker_wins, "survivors": survivors}
    if "imperials.capital" in dict(fleets[1].pieces):
        data["capital_falls"] = falls = battle_odds(combat, *fleets).attacker_wins
        parts.append(f"The Capital falls in {percent(falls)}. In a game that ends the battle, whatever else is left.")
    for side, left in survivors.items():
        listed = list(left["fleets"].items())
        if rest := listed[LIKELIEST:]:
            listed[LIKELIEST:] = [(f"any of {len(rest)} other results", sum(chance for _, chance in rest))]
        # Plain lines: loading a table library would take longer than the odds do.
        parts += ["", f"The {side} keeps {left['mean']:.2f} pieces on average:"]
        parts += [f"{percent(chance):>9}  {words}" for words, chance in listed]
    return Report(data, parts)
