"""Battles that were recorded while each printed ability was still code, and the replaying of them."""

import hashlib
import json

import msgspec

from hexfleet.engine.dice import SeededDice
from hexfleet.engine.engine import Engine
from hexfleet.rulesets.starmada.model.kit import make_kit
from hexfleet.rulesets.starmada.model.setup import Setup
from hexfleet.rulesets.starmada.plugin import STARMADA
from hexfleet.support.json_data import to_json_data


def started(recording):
    kit = make_kit(msgspec.convert(recording["setup"], Setup), STARMADA.rules.override(recording["rules"]))
    return Engine.start(STARMADA, kit, kit.seats, SeededDice(recording["seed"]))


def rounded(data):
    """Sums of chances may differ in their last bits with the order in which they are added."""
    if isinstance(data, dict):
        return {key: rounded(value) for key, value in data.items() if not (isinstance(value, float) and value < 1e-7)}
    if isinstance(data, list):
        return list(map(rounded, data))
    return round(data + 1.2345e-9, 7) if isinstance(data, float) else data


def played(engine, seat, action):
    """Play one action. Gives what its seat was asked, the odds of any fire, and the dice, events and log."""
    told = {"asked": to_json_data(engine.decision(seat)) if action["type"] != "orders" else None}
    if action["type"] == "fire":
        view, plan = engine.view(seat), {"shots": action.get("shots", [])}
        told["odds"] = [to_json_data(STARMADA.queries()[name](engine.kit, view, plan)) for name in ("odds", "backfire")]
    engine.act(seat, STARMADA.read_action(action))
    events = [event for event, _ in engine.table.events]
    told |= {"dice": to_json_data(engine.table.rolls), "events": to_json_data(events)}
    lines = to_json_data([STARMADA.narrate(engine.kit, event) for event in events])
    # The recordings hold each line's words and dice, but not the places of the names in it.
    return rounded(told | {"log": [{key: line[key] for key in line if key != "names"} for line in lines]})


def digest(told):
    return hashlib.sha256(json.dumps(told, sort_keys=True).encode()).hexdigest()[:8]
