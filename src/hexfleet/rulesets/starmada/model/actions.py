"""What a seat can order. Ships and flights go by their ids, and hexes by their printed labels."""

from msgspec import Struct

from hexfleet.authoring import Action


class Order(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    ship: str


class Plot(Order, frozen=True):
    # Digits go forward, P and S turn to port and starboard, L and R sideslip, and B goes back: `2P1`.
    move: str = ""
    cloak: bool = False
    # Start the hyperdrive charging, or keep it so.
    jump: bool = False


class Orders(Action, tag="orders"):
    # A ship with no plot holds still, uncloaked.
    plots: tuple[Plot, ...] = ()
    # Changes the standing order by which Hexfleet chooses the boxes that hits cross off.
    automatic_losses: bool | None = None


class Pivot(Order, frozen=True):
    # P or S.
    turn: str

    @property
    def sixths(self) -> int:
        """The turn in sixths of a circle, clockwise."""
        return 1 if self.turn == "S" else -1


class Pivots(Action, tag="pivots"):
    pivots: tuple[Pivot, ...] = ()


class Fly(Action, tag="fly"):
    flight: str
    # Empty to stay where it is.
    to: str = ""
    target: str = ""
    jump: bool = False
    # This turn the seat's other flights attack the same target, for as long as it lasts and they can reach it.
    others_follow: bool = False


class Hold(Action, tag="hold"):
    """The seat's other flights stay where they are this turn."""


class Aim(Order, frozen=True):
    # Its place among all the ship's mounts, from 0.
    mount: int
    # One target; or, for a mount that can split its fire, up to one for each point of ROF.
    at: tuple[str, ...]


class Fire(Action, tag="fire"):
    shots: tuple[Aim, ...] = ()


class Loss(Order, frozen=True):
    # One entry for each box.
    mounts: tuple[int, ...] = ()
    equipment: tuple[str, ...] = ()


class Losses(Action, tag="losses"):
    losses: tuple[Loss, ...] = ()
    # From now on, let Hexfleet choose.
    automatic: bool = False


class Task(Order, frozen=True):
    # Kinds of flight.
    launch: tuple[str, ...] = ()
    lock: str = ""
    sunburst: str = ""
    board: str = ""
    squads: int = 0


class Tasks(Action, tag="tasks"):
    tasks: tuple[Task, ...] = ()


ACTIONS = (Orders, Pivots, Fly, Hold, Fire, Losses, Tasks)
SecretAnswer = Orders | Pivots | Fire | Losses | Tasks
