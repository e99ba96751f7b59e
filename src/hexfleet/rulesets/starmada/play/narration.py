"""Events in plain words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

from hexfleet.authoring import DiceGroup, Event, Narration, ShownDie, hexes, join, mention, mention_hex, plural
from hexfleet.rulesets.starmada.model import events
from hexfleet.rulesets.starmada.model.kit import Kit
from hexfleet.rulesets.starmada.ships.design.catalogue import catalogue, entries
from hexfleet.rulesets.starmada.ships.design.model import BATTERY_LETTERS, Item, Weapon
from hexfleet.rulesets.starmada.ships.effects.weapon_effects import AreaFire, Effect, NoDamage, SetBack
from hexfleet.rulesets.starmada.ships.effects.wording import ailment, harm, next_turns
from hexfleet.rulesets.starmada.ships.gunnery.rolls import Roll
from hexfleet.rulesets.starmada.ships.gunnery.shot import succeeds

_FATES = {
    "destroyed": "is destroyed",
    "crewless": "has no crew left, and is out of action",
    "escaped": "escapes into hyperspace",
}
_FLIGHT_FATES = {"destroyed": "are wiped out", "spent": "are spent", "escaped": "escape into hyperspace"}
_ENDINGS = {
    "time": "Time is up",
    "withdrawal": "One side has quit the field",
    "annihilation": "One side has no ships left",
    "objective": "A vital ship is lost",
    "points": "The winning score is reached",
}


def named(kit: Kit, unit: str) -> str:
    """The name of a ship, a flight or a hex, marked for the log."""
    at = hexes.read_label(unit)
    return mention(kit.name(unit), hex=at) if at else mention(kit.name(unit), unit=unit)


def equipment_name(key: str) -> str:
    """From an item's key."""
    item, *traits = key.split("+")
    if item not in entries("equipment") or not entries("trait").keys() >= set(traits):
        return key
    return Item(name=entries("equipment")[item].name, traits=tuple(entries("trait")[t].name for t in traits)).title


def _many(count: int, noun: str) -> str:
    return f"{count or 'no'} {'damage dice' if noun == 'damage die' and count != 1 else plural(noun, count)}"


def _dice(rolls: Iterable[Roll], track: Sequence[str] = ()) -> list[DiceGroup]:
    groups = []
    for roll in rolls:
        on_track = track and (roll.label == "Damage" or roll.label.endswith(" damage")) and not roll.need
        dice = [
            ShownDie(
                6,
                face,
                succeeds(face, roll.need, roll.even) if roll.need else None,
                track[face - 1] if on_track else "",
            )
            for face in roll.faces
        ]
        need = "" if not roll.need else " (two 6s)" if roll.need == 7 else f" {roll.need}+"
        groups.append(DiceGroup(roll.label + need + ", even" * roll.even, dice))
    return groups


def _track(kit: Kit, unit: str) -> Sequence[str]:
    return kit.records[unit].track if unit in kit.records else ()


def _outcome(kit: Kit, target: str, hits: int, effect: int, harmless: str = "") -> str:
    """`harmless` names the ability by which the weapon does no damage."""
    if not hits:
        return "no hits"
    if target in kit.records:
        return f"{_many(hits, 'hit')}, " + (
            f"{effect or 'no'} {harmless} {'die' if effect == 1 else 'dice'}"
            if harmless
            else _many(effect, "damage die")
        )
    return f"{_many(hits, 'hit')}" + ("" if harmless else f", {effect or 'no'} craft struck")


def _printed_name(kit: Kit, weapon: Weapon | None, kind: type[Effect]) -> str:
    """Of the printed ability with such an effect, on this weapon or on any. An event names only an invented one."""
    known = weapon.entries(kit.rules) if weapon else catalogue(kit.rules).of("ability").values()
    return next((e.name for e in known if not e.invented and any(isinstance(each, kind) for each in e.effects)), "")


def _volley(kit: Kit, event: events.Volley) -> Narration:
    battery = kit.records[event.ship].design.batteries[event.battery]
    abilities = f" [{', '.join(battery.abilities)}]" if battery.abilities else ""
    conditions = ", ".join([f"range {event.distance}", *event.modifiers])
    outcome = _outcome(
        kit, event.target, event.hits, event.effect, event.harmless or _printed_name(kit, battery, NoDamage)
    )
    if beyond := [roll for roll in event.rolls if roll.need > 7 and not event.effect]:
        outcome += f", as {beyond[0].need} cannot be rolled"
    weapons = f"{event.mounts} × {battery.name}{abilities}"
    text = f"{named(kit, event.ship)} fires {weapons} at {named(kit, event.target)} ({conditions}): {outcome}."
    return Narration(text, _dice(event.rolls, _track(kit, event.target)))


def _damaged(kit: Kit, event: events.Damaged) -> str:
    name = named(kit, event.ship)
    batteries = dict(zip(BATTERY_LETTERS, kit.records[event.ship].design.batteries, strict=False))

    def loss(system: str, count: int) -> str:
        if system in ("hull", "crew"):
            return f"{count} {system}"
        if system in batteries:
            return f"{_many(count, 'box')} of {batteries[system].name}"
        return _many(count, "equipment box" if system == "Q" else system[:-1])

    if lost := join(loss(*each) for each in event.lost.items()):
        text = f"{name} loses {lost}" + (f", and has {event.hull} hull left." if event.hull else ".")
    else:
        text = f"{name} comes through unharmed."
    return text + f" {_many(event.empty, 'damage die')} found nothing to hit, and counted as H." * bool(event.empty)


def _boxes_lost(kit: Kit, event: events.BoxesLost) -> str:
    record = kit.records[event.ship]
    mounts = [record.mounts[index] for index in event.mounts]
    names = [f"{record.design.batteries[m.battery].name} {m.arcs}" + " (one box)" * (m.boxes > 1) for m in mounts]
    counted = Counter([*names, *map(equipment_name, event.equipment)])
    flights = f", with {_many(event.flights, 'flight')} still aboard" if event.flights else ""
    boxes = join(name if n == 1 else f"{n} × {name}" for name, n in counted.items())
    return f"{named(kit, event.ship)} crosses off {boxes}{flights}."


def _set_back(kit: Kit, event: events.SetBack) -> str:
    name, by = named(kit, event.unit), event.by or _printed_name(kit, None, SetBack)
    if event.unit not in kit.records:
        return f"{by} fire keeps {name} out of hyperspace for {_many(event.amount, 'more turn')}."
    if event.total is None:
        return f"{by} fire does nothing to {name}, whose hyperdrive is not charging."
    return f"{by} fire sets back the hyperdrive of {name} by {event.amount}, to {event.total}."


def _ended(kit: Kit, event: events.BattleEnded) -> str:
    """A seat's name may be singular or plural, so it is never the subject of a verb."""
    cause, winner = _ENDINGS[event.ending], mention(event.winner, seat=event.winner)
    if event.vital:
        cause = f"{join(named(kit, ship) for ship in event.vital)} {'were' if event.vital[1:] else 'was'} vital"
    elif event.gone:
        cause = "No starship is left" + (f" to {event.gone[0]}" if len(event.gone) == 1 else " on either side")
    if kit.terms.encounter:
        return f"{cause}, and the field is left to {winner or 'neither side'}."
    score = ", ".join(f"{seat} {points}" for seat, points in event.points.items())
    how = " on hull damage" * event.on_damage
    verdict = f"victory goes to {winner}{how}" if event.winner else "it is a draw"
    return f"{cause}, and {verdict}: {score}."


def _charging(kit: Kit, event: events.Charging) -> str:
    name, total = named(kit, event.ship), f", and loses its total of {event.total}" * bool(event.total)
    if event.wrecked:
        return f"With its Hyperdrive gone, {name} stops charging{total}."
    return f"{name} {'starts' if event.on else 'stops'} charging its hyperdrive{total}."


def _with_dice(kit: Kit, event: Event) -> Narration | None:
    name = partial(named, kit)
    match event:
        case events.Volley():
            return _volley(kit, event)
        case events.CloakTried(ship, roll, worked):
            return Narration(
                f"{name(ship)} is cloaked." if worked else f"The cloak of {name(ship)} fails.", _dice([roll])
            )
        case events.Charged(ship, roll, total):
            text = f"The hyperdrive of {name(ship)} is at {total} of {kit.rules['hyperspace.total']}."
            return Narration(text, _dice([roll]))
        case events.Strafed(flight, target, _, _, rolls, hits, effect, lost, answering, modifiers):
            verb = "fight back against" if answering else "attack"
            losses = f" Anti-Fighter Batteries shoot down {lost}." if lost else ""
            conditions = f" ({', '.join(modifiers)})" * bool(modifiers)
            text = f"{name(flight)} {verb} {name(target)}{conditions}: {_outcome(kit, target, hits, effect)}.{losses}"
            return Narration(text, _dice(rolls, _track(kit, target)))
        case events.Backfire(ship, battery, rolls, dice, system):
            weapon = kit.records[ship].design.batteries[battery].name
            outcome = f"backfires: {harm(system, dice)}" if dice else "holds"
            title = weapon if weapon.startswith(f"{rolls[0].label} ") else f"{rolls[0].label} {weapon}"
            return Narration(f"The {title} of {name(ship)} {outcome}.", _dice(rolls, _track(kit, ship)))
        case events.Burned(ship, by, rolls, dice):
            return Narration(
                f"{name(ship)} burns from {by}: {_many(dice, 'damage die')}.", _dice(rolls, _track(kit, ship))
            )
        case events.LockTried(ship, target, distance, roll, locked):
            verb = "locks" if locked else "fails to lock"
            text = f"{name(ship)} {verb} on to {name(target)}: {sum(roll.faces)} against a range of {distance}."
            return Narration(text, _dice([roll]))
        case events.Boarded(unit, target, rolls, sent, aboard, survivors):
            outcome = f"{aboard or 'none'} aboard, {survivors or 'none'} past security"
            text = f"Boarding from {name(unit)} to {name(target)}, with {_many(sent, 'squad')}: {outcome}."
            return Narration(text, _dice(rolls))
    return None


def _words(kit: Kit, event: Event) -> str:
    name = partial(named, kit)
    match event:
        case events.Moved(ship, plot, path) if path[0][:2] == path[-1][:2]:
            return f"{name(ship)} plots {plot}, and ends where it began, in {mention_hex(path[-1][:2])}."
        case events.Moved(ship, plot, path):
            return f"{name(ship)} moves {plot} to {mention_hex(path[-1][:2])}."
        case events.Pivoted(ship, turn):
            return f"{name(ship)} turns to {'port' if turn == 'P' else 'starboard'} on its Overthrusters."
        case events.Decloaked(ship, at):
            return f"{name(ship)} comes out of cloak in {mention_hex(at)}."
        case events.Charging():
            return _charging(kit, event)
        case events.SetBack():
            return _set_back(kit, event)
        case events.Afflicted(ship, by, kind, amount, turns):
            return f"{by}: {name(ship)} {ailment(kind, amount)} for {next_turns(turns)}."
        case events.FlightMoved(flight, _, end):
            return f"{name(flight)} fly to {mention_hex(end)}."
        case events.FlightGone(flight, _, fate, points):
            return f"{name(flight)} {_FLIGHT_FATES[fate]}" + (f", for {_many(points, 'point')}." if points else ".")
        case events.Flashed(ship, battery, _, end, caught):
            weapon = kit.records[ship].design.batteries[battery].name
            own = {unit for unit in caught if unit[0] == ship[0]}
            found = join("its own side's " * (unit in own) + name(unit) for unit in caught) or "nothing"
            return f"{name(ship)} fires its {weapon} into {mention_hex(end)}, and catches {found}."
        case events.Damaged():
            return _damaged(kit, event)
        case events.BoxesLost():
            return _boxes_lost(kit, event)
        case events.ShipOut(ship, _, fate, scorer, points):
            return f"{name(ship)} {_FATES[fate]}" + (
                f", which gives {_many(points, 'point')} to {scorer}." if points else "."
            )
        case events.Launched(flight, size, marines):
            return f"{name(flight)} launch, {size} strong" + (
                f", with {_many(marines, 'squad')} of Marines." if marines else "."
            )
        case events.SunburstLit(ship, at):
            return f"{name(ship)} lights a sunburst in {mention_hex(at)}."
        case events.BattleEnded():
            return _ended(kit, event)
    raise ValueError(f"No words for {event}")


def _invented_section(kit: Kit, event: Event) -> str:
    """The section of the invention that is behind an event, if there is one."""
    listed = catalogue(kit.rules)
    match event:
        case events.Backfire(rolls=rolls):
            behind = listed.known("ability", (rolls[0].label,))
        case events.SetBack(by=by) if by:
            behind = listed.known("ability", (by,))
        case events.Volley(ship=ship, battery=battery):
            behind = kit.records[ship].design.batteries[battery].entries(kit.rules)
        case events.Flashed(ship=ship, battery=battery):
            fitted = kit.records[ship].design.batteries[battery].entries(kit.rules)
            behind = [entry for entry in fitted if any(isinstance(each, AreaFire) for each in entry.effects)]
        case _:
            return ""
    return next((entry.invented.key for entry in behind if entry.invented), "")


def narrate(kit: Kit, event: Event) -> Narration:
    if isinstance(event, events.TurnBegan):
        return Narration(f"Turn {event.turn}", heading=True)
    told = _with_dice(kit, event) or Narration(_words(kit, event))
    told.rule = _invented_section(kit, event)
    return told
