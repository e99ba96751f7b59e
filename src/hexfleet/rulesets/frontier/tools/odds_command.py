"""`hexfleet odds frontier`, and the same figures for the browser."""

from typing import Any

from hexfleet.authoring import Grid, InputError, Report, Rules, counted, counted_list, join, percent, summary
from hexfleet.rulesets.frontier.play.wording import PSI_NAMES
from hexfleet.rulesets.frontier.ships.combat import CombatRules
from hexfleet.rulesets.frontier.ships.factions import FACTIONS
from hexfleet.rulesets.frontier.ships.odds.attrition import MAX_PIECES, MAX_STAGES, Fleet, TooManyStagesError
from hexfleet.rulesets.frontier.ships.odds.battle import BattleEnding, battle_odds, survivors, to_the_last, with_search
from hexfleet.rulesets.frontier.ships.pieces import Force, add, unit_names

LIKELIEST = 8
DEFENCES = {
    "all": "with the best line-up in each round",
    "wide": "with the best of the likeliest line-ups in each round",
    "narrow": "with the best of a few line-ups in each round",
    "none": "if it is held back to the last",
}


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
    return join(counted(count, name) for name, count in named.items()) or "nothing"


def survivor_summary(rules: CombatRules, endings: list[BattleEnding], attacking: bool) -> dict[str, Any]:
    """The distribution of how many pieces one side has left, and of which."""
    counts: dict[int, float] = {}
    fleets: dict[str, float] = {}
    for force, chance in survivors(rules, endings, attacking):
        size, words = sum(force.values()), _in_words(rules, force)
        counts[size] = counts.get(size, 0.0) + chance
        fleets[words] = fleets.get(words, 0.0) + chance
    return summary(counts) | {"fleets": dict(sorted(fleets.items(), key=lambda item: -item[1]))}


def odds_report(rules: Rules, attack: str, defend: str) -> Report:
    combat = CombatRules(rules)
    attackers, defenders = read_fleet(combat, attack, True), read_fleet(combat, defend, False)
    defenders = with_search(combat, attackers, defenders)
    try:
        odds = battle_odds(combat, attackers, defenders)
    except TooManyStagesError:
        raise InputError(
            f"--attack: this fleet can be worn down in more than {MAX_STAGES:,} ways, which is the limit. "
            "Devastators and Katushas multiply them, so use fewer."
        ) from None
    endings, wins = list(odds.endings()), odds.attacker_wins
    fleets = (_in_words(combat, dict(f.pieces)) + " with Yellow" * bool(f.yellow) for f in (attackers, defenders))
    parts: list[str | Grid] = [" against ".join(fleets) + "."]
    data: dict[str, Any] = {}
    if defenders.search:
        endings = to_the_last(combat, attackers, defenders, endings)
        wins = min(1.0, sum(chance for _, left, chance in endings if not any(left.values())))
        data = {"capital_falls": odds.attacker_wins, "best_defence": defenders.search == "all"}
        parts += [
            f"The Capital falls in {percent(odds.attacker_wins)} of battles, {DEFENCES[defenders.search]}.",
            f"In a game that ends the battle. If the rest fought on, all would be destroyed in {percent(wins)}.",
        ]
    else:
        parts.append(f"The attacker wins {percent(wins)} of battles fought to the end.")
    summaries = {side: survivor_summary(combat, endings, side == "attacker") for side in ("attacker", "defender")}
    data = {"attacker_wins": wins, "survivors": summaries} | data
    for side, left in summaries.items():
        listed = list(left["fleets"].items())
        if rest := listed[LIKELIEST:]:
            listed[LIKELIEST:] = [(f"any of {len(rest)} other results", sum(chance for _, chance in rest))]
        # Plain lines: loading a table library would take longer than the odds do.
        parts += ["", f"The {side} keeps {left['mean']:.2f} pieces on average:"]
        parts += [f"{percent(chance):>9}  {words}" for words, chance in listed]
    return Report(data, parts)
