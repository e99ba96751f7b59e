"""What a seat sees, and a whole battle drawn to agree with it."""

import random
from copy import copy

from hexfleet.authoring import Hex, Step, View, dry_table, hexes
from hexfleet.rulesets.starmada.model.actions import SecretAnswer
from hexfleet.rulesets.starmada.model.kit import Kit
from hexfleet.rulesets.starmada.model.world import Battle, Flight, Starship, World
from hexfleet.rulesets.starmada.play.secret_step import SecretStep
from hexfleet.rulesets.starmada.play.sequence import STEPS, SequenceStep
from hexfleet.rulesets.starmada.play.targeting import unready


class BattleView(View, kw_only=True):
    phase: str
    # The tag of the step that is waiting. Empty once the battle is over.
    step: str
    # A hidden enemy stands where it was last seen.
    ships: dict[str, Starship]
    flights: dict[str, Flight]
    # The mounts that are spent or recharging this turn, for each ship that can have any.
    resting: dict[str, list[int]]
    sunbursts: tuple[Hex, ...]
    points: dict[str, int]
    mover: str
    following: dict[str, str]
    automatic_losses: tuple[str, ...]
    # This seat's answer to the step, while the other seat's is awaited.
    given: SecretAnswer | None


def _ship_as_seen(ship: Starship, seat: str | None) -> Starship:
    guess = ship.last_seen if ship.seat != seat else None
    return Starship(
        id=ship.id,
        seat=ship.seat,
        at=guess[:2] if guess else ship.at,
        facing=guess[2] if guess else ship.facing,
        heading=0 if guess else ship.heading,
        moved=0 if guess else ship.moved,
        hull=ship.hull,
        engines=ship.engines,
        shields=ship.shields,
        crew=ship.crew,
        mounts=ship.mounts,
        fired=ship.fired,
        tracked=ship.tracked,
        working=ship.working.copy(),
        aboard=ship.aboard.copy(),
        launched=ship.launched.copy(),
        owed=ship.owed.copy(),
        cloaked=ship.cloaked,
        last_seen=ship.last_seen,
        unseen=ship.unseen,
        trail=ship.trail,
        hyperspace=ship.hyperspace,
        lock=ship.lock,
        fate=ship.fate,
        spent=ship.spent,
        afflictions=ship.afflictions,
        coming=ship.coming,
    )


def _flight_as_seen(flight: Flight) -> Flight:
    return Flight(
        id=flight.id,
        seat=flight.seat,
        kind=flight.kind,
        at=flight.at,
        size=flight.size,
        marines=flight.marines,
        done=flight.done,
        jammed_until=flight.jammed_until,
    )


def view_of(table: Battle, seat: str | None) -> BattleView:
    world, stack = table.world, table.state.stack
    step = stack[-1] if stack else None
    return BattleView(
        phase=world.phase,
        step=str(step.__struct_config__.tag) if step else "",
        ships={ship_id: _ship_as_seen(ship, seat) for ship_id, ship in world.ships.items()},
        flights={flight_id: _flight_as_seen(flight) for flight_id, flight in world.flights.items()},
        resting={
            record.id: [n for n in record.rationed if unready(table.kit, world.ships[record.id], n, table.state.turn)]
            for record in table.kit.records.values()
            if record.rationed
        },
        sunbursts=world.sunbursts,
        points=world.points.copy(),
        mover=world.mover,
        following=world.following.copy(),
        automatic_losses=world.automatic_losses,
        given=copy(step.given[seat]) if isinstance(step, SecretStep) and seat in step.given else None,
    )


def sample_from(kit: Kit, view: BattleView, rng: random.Random) -> tuple[World, list[Step]]:
    world = World(
        ships={ship_id: _ship_as_seen(ship, ship.seat) for ship_id, ship in view.ships.items()},
        flights={flight_id: _flight_as_seen(flight) for flight_id, flight in view.flights.items()},
        points=view.points.copy(),
        phase=view.phase,
        sunbursts=view.sunbursts,
        mover=view.mover,
        following=view.following.copy(),
        automatic_losses=view.automatic_losses,
    )
    for ship in world.ships.values():
        if ship.last_seen and ship.seat != view.seat:
            ship.at = rng.choice([at for at in hexes.within(ship.at, ship.engines) if kit.terrain.is_open(at)])
            ship.facing = rng.randrange(6)
    if not view.step:
        return world, []
    step: Step = next(kind for kind in STEPS if kind.__struct_config__.tag == view.step)()
    if isinstance(step, SecretStep):
        step.asked = view.waiting
        table = dry_table(kit, world, view.turn, [step])
        for seat in kit.seats:
            if seat == view.seat and view.given is not None:
                step.given[seat] = view.given
            elif seat != view.seat and seat not in view.waiting and step.has_choice(table, seat):
                step.guess(table, seat, rng)
    return world, [SequenceStep(), step]
