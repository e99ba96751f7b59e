"""A copy of the battle as one seat sees it, on which the rules' own stages are run with a fixed die."""

import random
from collections.abc import Collection, Iterator, Mapping
from copy import deepcopy
from typing import Literal, TypeVar

from hexfleet.authoring import Action, Event, State, Table, join
from hexfleet.rulesets.sfb.model.kit import Battle
from hexfleet.rulesets.sfb.model.state import IMPULSES, Hit, Role, Unit, Watch, World
from hexfleet.rulesets.sfb.play.energy.allocation import allocating, power_unit
from hexfleet.rulesets.sfb.play.movement.course import Pose, pose_of
from hexfleet.rulesets.sfb.play.movement.segment import Movement
from hexfleet.rulesets.sfb.play.orders.decision import Orders
from hexfleet.rulesets.sfb.play.sequence import Phases
from hexfleet.rulesets.sfb.play.view import as_seen, copy_of, guess_secrets

EventT = TypeVar("EventT", bound=Event)

# Beyond this many impulses, a pursuit depends too much on the enemy's moves for a warning.
NEAR = 8
MOST_NAMED = 4
_QUIET = Watch((), False, False, False, 0, False, False, False)


def named(names: Collection[str]) -> str:
    listed = list(dict.fromkeys(names))
    if len(listed) > MOST_NAMED:
        listed[MOST_NAMED - 1 :] = [f"{len(listed) - MOST_NAMED + 1} more"]
    return join(listed)


def percent(chance: float) -> str:
    return f"{chance:.0%}"


class FixedDie:
    """Dice that always show one face. On a 1 every roll succeeds: a shot hits, a turn is safe and a device works."""

    def __init__(self, face: int = 1) -> None:
        self.face = face

    def roll(self, sides: int) -> int:
        return min(self.face, sides)


class Rehearsal:
    """Others hold their course and their fire. Damage is noted, and never applied."""

    def __init__(self, real: Battle, seat: str, action: Action, faces: Mapping[str, int] | None = None) -> None:
        """`faces` gives the die for some stages, by name."""
        self.real, self.kit, self.seat, self.action = real, real.kit, seat, action
        # The action if it is a set of orders, and the energy phase whose forms have been put into effect.
        self.orders, self.phase = action if isinstance(action, Orders) else Orders(), ""
        # The position before the action, with other seats' secrets blank. It is never changed.
        self.before: World = as_seen(real.world, seat)
        self.world = copy_of(self.before)
        guess_secrets(self.kit, self.world, seat, random.Random(0))
        self._die, self._faces = FixedDie(), faces or {}
        self.table: Battle = Table(self.kit, State(self.world, [], {}, real.state.turn), self._die)
        # Each with the impulse in which it comes.
        self.events: list[tuple[int, Event]] = []
        self.hits: list[tuple[int, Hit]] = []
        # Where each of the seat's ships is after each impulse, and how many plotted moves it has left.
        self.tracks: dict[str, dict[int, tuple[Pose, int]]] = {}
        deepcopy(real.state.stack[-1]).apply(self.table, seat, action)
        self.watch, self.until = self.world.bridges[seat].watch, self.world.bridges[seat].until
        for bridge in self.world.bridges.values():
            bridge.watch, bridge.reasons = _QUIET, []
        # The last stage that has run, if an impulse is under way.
        self._begun = [
            step.done for step in real.state.stack if isinstance(step, Phases) and step.sequence == "impulse"
        ]
        # Every unit that it has met, also those that have since left the map.
        self.known: dict[str, Unit] = dict(self.world.units)

    def again(self, **faces: int) -> "Rehearsal":
        """The same order, not yet played."""
        return Rehearsal(self.real, self.seat, self.action, faces)

    def _settle(self) -> None:
        table, world = self.table, self.world
        while table.state.stack and not table.state.stack[-1].run(table):
            pass
        table.state.stack.clear()
        self.events += [(world.impulse, event) for event, to in table.events if to is None or self.seat in to]
        self.hits += [(world.impulse, hit) for hit in world.hits]
        table.events, world.hits = [], []
        self.known |= world.units
        for bridge in world.bridges.values():
            bridge.reasons = []

    def _run(self, sequence: Literal["turn", "impulse"], done: str, stop: str = "") -> bool:
        """The foreseeable stages after `done`. False if it came to `stop`."""
        stages = self.kit.sequences[sequence]
        for name, stage in stages.after(done):
            if name == stop:
                return False
            if name in stages.foreseen:
                self._die.face = self._faces.get(name, 1)
                stage(self.table)
                self._settle()
        return True

    def power_up(self, phase: str) -> "Rehearsal":
        """Put the seat's energy forms into effect, and go on to the first impulse."""
        self.phase = phase
        for unit in allocating(self.kit, self.world, phase):
            if unit.seat == self.seat:
                power_unit(self.table, unit)
        self.world.powered = True
        self._settle()
        self._run("turn", "speeds")
        return self

    def play(self, last: int = IMPULSES, stop: str = "") -> "Rehearsal":
        """Play to the end of an impulse, from where it can be played further, or to the start of the stage `stop`."""
        world = self.world
        if not world.powered:
            self.power_up("allocation")
        if world.unmoved:
            self.table.call(Movement())
            self._settle()
        going = not self._begun or self._run("impulse", self._begun.pop(), stop)
        while going:
            for unit in self.own("ship"):
                self.tracks.setdefault(unit.id, {})[world.impulse] = pose_of(unit), len(unit.secret.course)
            if world.impulse >= last:
                break
            world.impulse, world.clock = world.impulse + 1, world.clock + 1
            going = self._run("impulse", "", stop)
        return self

    def own(self, *roles: Role) -> list[Unit]:
        """The seat's units that are on the map by now."""
        return [unit for unit in self.world.units.values() if self.is_own(unit.id, *roles)]

    def is_own(self, name: str, *roles: Role) -> bool:
        unit = self.known.get(name)
        return unit is not None and unit.seat == self.seat and (not roles or self.kit.of(unit).role in roles)

    def seen(self, kind: type[EventT]) -> Iterator[tuple[int, EventT]]:
        return ((impulse, event) for impulse, event in self.events if isinstance(event, kind))

    def at_once(self, kind: type[EventT]) -> list[EventT]:
        """The events of this kind that come before play moves on to another impulse."""
        return [event for impulse, event in self.seen(kind) if impulse == self.before.impulse]

    def is_likely(self, name: str, impulse: int) -> bool:
        """Whether the unit's own orders settle where it is by then."""
        steered = self.known[name].secret.pilot in ("pursue", "evade") or self.known[name].secret.target
        return not steered or impulse <= self.before.impulse + NEAR
