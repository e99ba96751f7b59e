"""What can happen, each with its section of the manual and its words.

`says` is filled from the event's fields, with `unit` and `target` as names. `rolls` are drawn as dice of `sides`, and
each succeeds at or under `chance`. `{hits:hit|hits}` picks the word for one or for any other number.
"""

from typing import ClassVar

from hexfleet.authoring import Event, Hex, plural


class NarratedEvent(Event, kw_only=True):
    says: ClassVar[str]
    sides: ClassVar[int] = 100
    unit: str = ""
    rolls: list[int] = []
    chance: int | None = None
    # Further sentences, such as a cause or the points scored.
    note: str = ""


class TurnBegan(NarratedEvent, tag="turn"):
    rule, says = "sequence", "Turn {turn}"
    turn: int


class Initiative(NarratedEvent, tag="initiative"):
    rule, says, sides = "sequence", "The initiative goes to {winner}, so the ships of {first} move first.", 10
    winner: str
    first: str


class Supplied(NarratedEvent, tag="supplied"):
    rule, says, sides = "cartridges", "{unit} carries {salvoes} {salvoes:salvo|salvoes} of cartridges.", 6
    salvoes: int


class Grouped(NarratedEvent, tag="grouped"):
    rule, says = "command-groups", "{unit} leads a command group of {ships} ships."
    ships: int


class Charged(NarratedEvent, tag="charged"):
    rule, says = "special-weapons", "{unit} charges its special weapon, which can fire from turn {turn}."
    turn: int


class Dived(NarratedEvent, tag="dived"):
    rule, says = "stealth", "{unit} {change}."
    change: str


class Warped(NarratedEvent, tag="warped"):
    rule, says, sides = "warp", "{unit} warps to {at}, {off} {off:hex|hexes} from its mark.", 6
    at: Hex
    off: int


class SentBySmite(NarratedEvent, tag="smite"):
    rule, says, sides = "smite", "{unit} sends {load} through its SMITE.", 6
    load: str


class Launched(NarratedEvent, tag="launched"):
    rule, says = "missions", "{unit} launches. Mission: {mission}."
    mission: str


class Moved(NarratedEvent, tag="moved"):
    rule, says = "movement", "{unit} moves to {at} at speed {speed}."
    at: Hex
    speed: int
    # Each hex entered, with the facing on leaving it.
    path: list[tuple[int, int, int]]


class Flew(NarratedEvent, tag="flew"):
    rule, says = "craft", "{unit} flies to {at} at speed {speed}."
    at: Hex
    speed: int


class Stressed(NarratedEvent, tag="stress"):
    rule, says = "stress", "{unit} makes a stress turn, and {outcome}."
    outcome: str


class MinesLaid(NarratedEvent, tag="mines-laid"):
    rule, says = "mines", "{unit} lays {factors} {factors:factor|factors} of {kind} mines {place}."
    factors: int
    kind: str
    place: str


class MineHit(NarratedEvent, tag="mine-hit"):
    rule, sides = "mines", 6
    says = "{unit} runs into {kind} mines in {at}: {attacks} {attacks:goes|go} off, for {damage} damage."
    kind: str
    at: Hex
    attacks: int
    damage: int


class MinesSwept(NarratedEvent, tag="mines-swept"):
    rule, says = "mines", "{factors} mine {factors:factor|factors} in {at} {factors:is|are} destroyed."
    factors: int
    at: Hex


class Asteroid(NarratedEvent, tag="asteroid"):
    rule, says, sides = "terrain", "{unit} crosses the asteroids in {at} and {outcome}.", 6
    at: Hex
    outcome: str


class Dust(NarratedEvent, tag="dust"):
    rule, says, sides = "terrain", "{unit} is in a dust cloud: its radar {outcome}.", 10
    outcome: str


class Crowded(NarratedEvent, tag="crowded"):
    rule, says, sides = "stacking", "{unit} is in a hex {over} {over:point|points} over the limit: {outcome}.", 6
    over: int
    outcome: str


class Collided(NarratedEvent, tag="collided"):
    rule, says, sides = "warp", "{unit} comes out of warp in an occupied hex: {outcome}.", 10
    outcome: str


class Rammed(NarratedEvent, tag="rammed"):
    rule, says, sides = "ramming", "{unit} tries to ram {target} (modifier {modifier:+}): {outcome}.", 10
    target: str
    modifier: int
    outcome: str


class Detected(NarratedEvent, tag="found"):
    rule, says = "detection", "{unit} {how} {target} in {at}."
    target: str
    how: str
    at: Hex


class ForcedUp(NarratedEvent, tag="forced-up"):
    rule, says = "detection", "{unit} is hit in true subspace, and {outcome}."
    outcome: str


class Fired(NarratedEvent, tag="fired"):
    rule, says = "batteries", "{unit} fires {weapon} at {target}: {result}."
    target: str
    weapon: str
    hits: int
    damage: int

    @property
    def result(self) -> str:
        return f"{self.hits} {plural('hit', self.hits)}, for {self.damage} damage" if self.hits else "no hits"


class Released(NarratedEvent, tag="released"):
    rule, says = "ordnance", "{unit} launches {count} {weapon} at {target}."
    target: str
    weapon: str
    count: int


class Struck(Fired, tag="struck"):
    rule, says = "ordnance", "{unit} attacks {target} with its {weapon}: {result}."


class CraftFired(Fired, tag="craft-fired"):
    rule, says = "craft-attacks", "{unit} attacks {target} with {weapon}: {result}."


class Hunted(Fired, tag="hunted"):
    rule, says = "detection", "{unit} fires {weapon} at {target}: {result}."


class Dogfight(NarratedEvent, tag="dogfight"):
    rule, says = "dogfights", "{unit} {how} {target}: {kills} shot down."
    target: str
    how: str
    kills: int


class Defended(NarratedEvent, tag="defended"):
    rule, says = "defence", "{unit} fires its {weapon} in defence, and destroys {kills}."
    weapon: str
    kills: str


class Penetrated(NarratedEvent, tag="penetrated"):
    rule, says = "cartridges", "{count} {count:cartridge penetrates|cartridges penetrate} {unit}."
    count: int


class SpecialFired(NarratedEvent, tag="special-fired"):
    rule, says = "special-weapons", "{unit} fires its {weapon} at {target}: {outcome}."
    target: str
    weapon: str
    outcome: str
    hexes: list[Hex] = []


class Caught(NarratedEvent, tag="caught"):
    rule, says = "special-weapons", "{unit} is caught in the blast from {target}."
    target: str


class Withheld(NarratedEvent, tag="withheld"):
    rule, says = "sequence", "{unit} does not fire its {weapons} at {target}, {why}."
    target: str
    weapons: str
    why: str


class WaveHit(NarratedEvent, tag="wave"):
    rule, says = "waves", "The magnetronic wave of {unit} does {damage} damage to {target}."
    target: str
    damage: int


class Absorbed(NarratedEvent, tag="absorbed"):
    rule, says = "armour", "The supra armour of {unit} shrugs it off."


class Damaged(NarratedEvent, tag="damaged"):
    rule, says = "damage", "{unit} takes {damage} damage, and has {left} hull left."
    damage: int
    left: int


class Fusion(NarratedEvent, tag="fusion"):
    rule, says, sides = "fusion", "{unit} makes fusion test {test}, and {outcome}.", 10
    test: int
    outcome: str


class Boarded(NarratedEvent, tag="boarded"):
    rule, says = "boarding", "{unit} puts {troops} {troops:marine|marines} aboard {target}."
    target: str
    troops: int


class MarinesFought(NarratedEvent, tag="marines"):
    rule, says, sides = (
        "boarding",
        "Marines fight aboard {unit}: {boarders} {boarders:boarder|boarders} and "
        "{defenders} {defenders:defender|defenders} remain.",
        6,
    )
    boarders: int
    defenders: int


class Landed(NarratedEvent, tag="landed"):
    rule, says = "craft", "{unit} lands."


class CraftLost(NarratedEvent, tag="craft-lost"):
    rule, says = "craft", "{unit} loses {count} craft {why}."
    count: int
    why: str


class TroopsLost(NarratedEvent, tag="troops-lost"):
    rule, says = "criticals", "{unit} loses {troops} {troops:marine|marines} in its hold."
    troops: int


class Critical(NarratedEvent, tag="critical"):
    rule, says = "criticals", "{kind} on {unit}: {outcome}."
    kind: str
    row: str
    outcome: str


class BatteryPicked(NarratedEvent, tag="battery-picked"):
    rule, says, sides = "criticals", "{battery} of {unit} {outcome}.", 6
    battery: str
    outcome: str


class Repair(NarratedEvent, tag="repair"):
    rule, says, sides = "repairs", "Damage control on {unit}. {fault}: {outcome}.", 6
    fault: str
    outcome: str


class ShipMorale(NarratedEvent, tag="ship-morale"):
    rule, says = "morale", "{unit} tests its morale at {percent}% damage, and {outcome}."
    percent: int
    outcome: str


class FleetMorale(NarratedEvent, tag="fleet-morale"):
    rule, says = (
        "morale",
        "The fleet of {seat} has lost {percent}% of its worth (modifier {modifier:+}), and {outcome}.",
    )
    seat: str
    percent: int
    modifier: int
    outcome: str


class Gone(NarratedEvent, tag="gone"):
    rule, says = "victory", "{unit} {how}."
    fate: str
    how: str


class Held(NarratedEvent, tag="held"):
    rule, says = "victory", "{seat} holds {zone}, for {points} {points:point|points}."
    seat: str
    zone: str
    points: int


class Ended(NarratedEvent, tag="ended"):
    rule, says = "victory", "The battle is over: {score}."
    score: str


EVENTS = (*NarratedEvent.__subclasses__(), *Fired.__subclasses__())
