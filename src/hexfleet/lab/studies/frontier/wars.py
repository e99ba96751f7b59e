"""One game of the Frontier study: a shipped scenario, the five realms reshuffled, or a duel on an even map."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hexfleet.engine.bot import Bot
from hexfleet.engine.contract import Action, Decision
from hexfleet.engine.dice import SeededDice
from hexfleet.engine.engine import Engine
from hexfleet.formats.conversion import convert
from hexfleet.formats.documents import Document
from hexfleet.lab.studies.study import Trial
from hexfleet.lab.studies.watching import captains, watch
from hexfleet.rulesets.frontier.model.kit import Kit
from hexfleet.rulesets.frontier.model.setup import Player, Setup
from hexfleet.rulesets.frontier.model.starmap import StarMap, read_map
from hexfleet.rulesets.frontier.play.steps.opening import AllyChosen
from hexfleet.rulesets.frontier.play.steps.production import BuildDecision, Built
from hexfleet.rulesets.frontier.plugin import FRONTIER
from hexfleet.rulesets.frontier.ships.factions import FACTIONS

# Few duels last this long, and those that do are deadlocked.
DUEL_TURNS = 30


@cache
def twin_realms() -> StarMap:
    return read_map(Document.open(Path(__file__).with_name("twin-realms.toml")))


def _with_realms_swapped(starmap: StarMap, holders: Mapping[str, Any]) -> StarMap:
    """The map with each realm given to another faction."""
    return replace(starmap, systems=[replace(s, faction=s.faction and holders[s.faction]) for s in starmap.systems])


def _in_order(kit: Kit, order: Sequence[str]) -> Kit:
    # The rules fix the order of turns by faction, so no scenario file can part the two.
    kit.factions = list(order)
    return kit


def _shuffled(trial: Trial) -> Kit:
    """`homes` holds the faction in each printed realm, and `order` the order of turns."""
    scenario = FRONTIER.scenarios["frontier/five-player"]
    setup = convert(scenario.setup, Setup, "set-up")
    setup.map = _with_realms_swapped(setup.map, dict(zip(FACTIONS, trial["homes"], strict=True)))
    return _in_order(Kit(setup, FRONTIER.rules_for(scenario)), trial["order"])


def _duel(trial: Trial) -> Kit:
    """A duel in which both sides start with the common fleet and their `gifts`. The first of `order` moves first."""
    order, gifts = trial["order"], trial.get("gifts", [{}, {}])
    starmap = _with_realms_swapped(twin_realms(), dict(zip(("imperials", "goths"), order, strict=True)))
    values: dict[str, Any] = {"turn_limit": DUEL_TURNS, "options.psi_weapons": trial["part"] == "psi"}
    for faction, gift in zip(order, gifts, strict=True):
        ships = [f"{count} {unit.replace('_', ' ')}" for unit, count in gift.items() if unit != "fortress"]
        values[f"start.{faction}"] = ", ".join(ships)
        sites = [system for system in starmap.systems if system.faction == faction and not system.fortress]
        for system in sorted(sites, key=lambda site: site.name.split()[-1])[: gift.get("fortress", 0)]:
            system.fortress = True
    setup = Setup(seats=[Player(faction.title(), [faction]) for faction in order], map=starmap)
    return _in_order(Kit(setup, FRONTIER.rules.override(values)), order)


def kit_for(trial: Trial) -> Kit:
    if trial["part"] == "shipped":
        scenario = FRONTIER.scenarios[trial["scenario"]]
        return FRONTIER.kit(scenario, FRONTIER.rules_for(scenario))
    return _shuffled(trial) if trial["part"] == "shuffled" else _duel(trial)


def _buying_no_psi(captain: Bot) -> Bot:
    """A weapon that the captain could buy a turn later would be worth only its price."""

    def answer(decision: Decision, look: Callable[[], Any], /) -> Action:
        if isinstance(decision, BuildDecision):
            catalogues = {
                faction: replace(offer, prices={item: n for item, n in offer.prices.items() if item not in offer.psi})
                for faction, offer in decision.catalogues.items()
            }
            decision = replace(decision, catalogues=catalogues)
        return captain(decision, look)

    return answer


def start(trial: Trial) -> tuple[Engine, dict[str, Bot]]:
    kit = kit_for(trial)
    engine = Engine.start(FRONTIER, kit, tuple(player.name for player in kit.setup.seats), SeededDice(trial["seed"]))
    bots = captains(FRONTIER, engine, trial["seed"])
    if trial["part"] == "psi":
        for faction, colours in zip(trial["order"], trial["psi"], strict=True):
            engine.state.world.psi.update({f"{faction}.{colour}": kit.capitals[faction] for colour in colours})
        bots = {seat: _buying_no_psi(bot) for seat, bot in bots.items()}
    return engine, bots


def play(trial: Trial) -> dict[str, Any]:
    engine, bots = start(trial)
    row: dict[str, Any] = {}
    built: Counter[str] = Counter()
    for happened in watch(engine, bots):
        if isinstance(happened, Built):
            built.update({engine.kit.pieces[key].unit: count for key, count in happened.pieces.items()})
        elif isinstance(happened, AllyChosen):
            row["ally"] = happened.faction
    result = engine.state.result
    assert result is not None
    outcome = {"winner": "".join(result.winners), "ending": result.ending, "turns": engine.state.turn}
    return row | outcome | {"built": dict(built)}
