"""Events in plain words."""

from string import Formatter
from typing import Any

from msgspec.structs import asdict

from hexfleet.authoring import DiceGroup, Narration, ShownDie, hexes, mention, mention_hex
from hexfleet.rulesets.starblazers.model import events
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.play import weapon_words
from hexfleet.rulesets.starblazers.play.aiming import speed_modifier


class _Counting(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        one, bar, many = format_spec.partition("|")
        return (one if value == 1 else many) if bar else format(value, format_spec)


def named(kit: Kit, unit: str) -> str:
    """The name of a ship, a squadron or a minefield, marked for the log."""
    if at := hexes.read_label(unit):
        return mention(kit.name(unit), hex=at)
    return mention(kit.name(unit), unit=unit) if unit else "stealth mines"


def _too_fast(kit: Kit, event: events.NarratedEvent) -> str:
    if not isinstance(event, events.Moved) or speed_modifier(kit.charts, "ship_fire", event.speed, 1)[0] is not None:
        return ""
    at_rest, _ = speed_modifier(kit.charts, "ship_fire", event.speed, 0)
    return "That is too fast to fire." if at_rest is None else "That is too fast to fire at a moving ship."


def _weapons(kit: Kit, event: events.NarratedEvent) -> dict[str, str]:
    """The fields that hold a weapon's code, in words."""
    match event:
        case events.Released():
            return {"weapon": weapon_words.ordnance(event.weapon, event.count)}
        case events.Struck():
            return {"weapon": weapon_words.ordnance(event.weapon, len(event.rolls))}
        case events.Defended():
            kills = weapon_words.with_ordnance_named(event.kills)
            return {"weapon": weapon_words.defence(event.weapon), "kills": kills}
        case events.SpecialFired():
            return {"weapon": f"{weapon_words.special_weapon(kit, event.unit)} ({event.weapon})"}
    return {}


def narrate(kit: Kit, event: events.NarratedEvent) -> Narration:
    fields = asdict(event)
    fields.update(_weapons(kit, event))
    for key in ("unit", "target"):
        if key in fields:
            fields[key] = named(kit, fields[key])
    for key in ("seat", "winner", "first"):
        if key in fields:
            fields[key] = mention(fields[key], seat=fields[key])
    if isinstance(event, events.Fired):
        fields["result"] = event.result
    if "at" in fields:
        fields["at"] = mention_hex(fields["at"])
    sides = 10 if isinstance(event, events.Critical) and event.kind == "Stress damage" else event.sides
    chance = event.chance
    dice = [ShownDie(sides, roll, None if chance is None else roll <= chance) for roll in event.rolls]
    label = f"d{sides}" if chance is None else f"{chance}%" if sides == 100 else f"1-{chance}"
    groups = [DiceGroup(label, dice)] if dice else []
    text = " ".join(filter(None, (_Counting().format(event.says, **fields), _too_fast(kit, event), event.note)))
    return Narration(text, groups, heading=isinstance(event, events.TurnBegan))
