"""Events in plain words."""

from msgspec.structs import asdict

from hexfleet.core import hexes
from hexfleet.core.ruleset import DiceGroup, Narration, ShownDie
from hexfleet.rulesets.starblazers.battle import events
from hexfleet.rulesets.starblazers.battle.kit import Kit


def narrate(kit: Kit, event: events.Told) -> Narration:
    fields = asdict(event)
    for key in ("unit", "target"):
        if key in fields:
            fields[key] = kit.name(fields[key]) if fields[key] else "stealth mines"
    if "at" in fields:
        fields["at"] = hexes.label(fields["at"])
    sides = 10 if isinstance(event, events.Critical) and event.kind == "Stress damage" else event.sides
    chance = event.chance
    dice = [ShownDie(sides, roll, None if chance is None else roll <= chance) for roll in event.rolls]
    label = f"d{sides}" if chance is None else f"{chance}%" if sides == 100 else f"1-{chance}"
    groups = [DiceGroup(label, dice)] if dice else []
    return Narration(event.says.format(**fields), groups, heading=isinstance(event, events.TurnBegan))
