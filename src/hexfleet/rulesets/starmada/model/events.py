"""What can happen in a battle. `narration` puts it into words."""

from hexfleet.authoring import Event, Hex
from hexfleet.rulesets.starmada.ships.gunnery.rolls import Roll


class TurnBegan(Event, tag="turn"):
    rule = "sequence"
    turn: int


class Moved(Event, tag="moved"):
    rule = "movement"
    ship: str
    plot: str
    # Each hex and facing, starting with the one that it left.
    path: tuple[tuple[int, int, int], ...]


class Pivoted(Event, tag="pivoted"):
    rule = "overthrusters"
    ship: str
    turn: str


class CloakTried(Event, tag="cloak"):
    rule = "cloak"
    ship: str
    roll: Roll
    worked: bool


class Decloaked(Event, tag="decloaked"):
    rule = "cloak"
    ship: str
    at: Hex


class Charging(Event, tag="charging"):
    rule = "hyperspace"
    ship: str
    on: bool
    # When it stops: the running total that is lost, and whether that is because the Hyperdrive is.
    total: int = 0
    wrecked: bool = False


class Charged(Event, tag="charged"):
    rule = "hyperspace"
    ship: str
    roll: Roll
    total: int


class SetBack(Event, tag="set-back"):
    rule = "gravimetric"
    unit: str
    amount: int
    # A ship's running total afterwards. None for a flight, and for a ship that was not charging.
    total: int | None = None
    # The name of the ability, if it is an invented one.
    by: str = ""


class FlightMoved(Event, tag="flight-moved"):
    rule = "flights"
    flight: str
    start: Hex
    end: Hex
    # The hexes between, if terrain is in the straight way.
    via: tuple[Hex, ...] = ()


class Strafed(Event, tag="strafed"):
    rule = "flights"
    flight: str
    target: str
    start: Hex
    end: Hex
    rolls: tuple[Roll, ...]
    hits: int
    # Damage dice on a starship, or craft shot down.
    effect: int
    # To Anti-Fighter Batteries.
    lost: int = 0
    answering: bool = False
    modifiers: tuple[str, ...] = ()


class FlightGone(Event, tag="flight-gone"):
    rule = "flights"
    flight: str
    at: Hex
    # `destroyed`, `spent` or `escaped`.
    fate: str
    points: int = 0


class Volley(Event, tag="volley", kw_only=True):
    rule = "fire"
    ship: str
    battery: int
    mounts: int
    target: str
    start: Hex
    end: Hex
    distance: int
    modifiers: tuple[str, ...]
    rolls: tuple[Roll, ...]
    hits: int
    # Damage dice on a starship, or craft struck.
    effect: int
    # The name of any invented ability by which it did no damage.
    harmless: str = ""


class Flashed(Event, tag="flashed"):
    rule = "flash"
    ship: str
    battery: int
    start: Hex
    end: Hex
    caught: tuple[str, ...]


class Backfire(Event, tag="backfire"):
    rule = "volatile"
    ship: str
    battery: int
    # The first is under the name of the ability.
    rolls: tuple[Roll, ...]
    dice: int
    # The system that takes `dice` hits directly. Empty if they are damage dice.
    system: str = ""


class Afflicted(Event, tag="afflicted"):
    rule = "lasting-effects"
    ship: str
    by: str
    ailment: str
    amount: int
    turns: int


class Burned(Event, tag="burned"):
    rule = "lasting-effects"
    ship: str
    by: str
    rolls: tuple[Roll, ...]
    dice: int


class Damaged(Event, tag="damaged"):
    rule = "damage"
    ship: str
    # Boxes lost, by `hull`, `engines`, `shields` and `crew`; and hits taken, by battery letter and `Q`.
    lost: dict[str, int]
    hull: int
    # The dice that hit nothing, and so counted as H.
    empty: int = 0


class BoxesLost(Event, tag="boxes-lost"):
    rule = "losses"
    ship: str
    mounts: tuple[int, ...]
    equipment: tuple[str, ...]
    # Those that were still in the bays.
    flights: int = 0


class ShipOut(Event, tag="ship-out"):
    rule = "victory"
    ship: str
    at: Hex
    fate: str
    scorer: str
    points: int


class Launched(Event, tag="launched"):
    rule = "launching"
    flight: str
    size: int
    marines: int = 0


class LockTried(Event, tag="sensor-lock"):
    rule = "sensor-lock"
    ship: str
    target: str
    distance: int
    roll: Roll
    locked: bool


class SunburstLit(Event, tag="sunburst"):
    rule = "sunbursts"
    ship: str
    at: Hex


class Boarded(Event, tag="boarded"):
    rule = "boarding"
    unit: str
    target: str
    rolls: tuple[Roll, ...]
    sent: int
    aboard: int
    survivors: int


class BattleEnded(Event, tag="ended"):
    rule = "victory"
    ending: str
    points: dict[str, int]
    winner: str = ""
    on_damage: bool = False
    # The seats that have no starship in play, and the vital ships that were lost.
    gone: tuple[str, ...] = ()
    vital: tuple[str, ...] = ()


EVENTS = (
    *(TurnBegan, Moved, Pivoted, CloakTried, Decloaked, Charging, Charged, SetBack, FlightMoved, Strafed, FlightGone),
    *(Volley, Flashed, Backfire, Damaged, BoxesLost, ShipOut, Launched, LockTried, SunburstLit, Boarded, BattleEnded),
    *(Afflicted, Burned),
)
