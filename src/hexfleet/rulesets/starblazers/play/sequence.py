"""The 26 steps of a turn, and the step that waits for forms."""

import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache

from hexfleet.authoring import Hex, IllegalActionError, OrderWarning, SecretOrders, Step, hexes, throw
from hexfleet.rulesets.starblazers.model import events
from hexfleet.rulesets.starblazers.model.battle import Battle
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import Order, Pose, Ship, Squadron, World
from hexfleet.rulesets.starblazers.play import combat, criticals, flights, orders
from hexfleet.rulesets.starblazers.play.boarding import board
from hexfleet.rulesets.starblazers.play.damage import settle
from hexfleet.rulesets.starblazers.play.defence import defend
from hexfleet.rulesets.starblazers.play.detection import detect
from hexfleet.rulesets.starblazers.play.forms import Form, Orders
from hexfleet.rulesets.starblazers.play.hazards import hazards, place
from hexfleet.rulesets.starblazers.play.initiative import roll_initiative
from hexfleet.rulesets.starblazers.play.lasting_damage import start_damaged
from hexfleet.rulesets.starblazers.play.morale import end_turn
from hexfleet.rulesets.starblazers.play.movement import MoveStep
from hexfleet.rulesets.starblazers.play.order_warnings.forms import form_warnings
from hexfleet.rulesets.starblazers.play.ramming import ram, ram_form
from hexfleet.rulesets.starblazers.play.targeting import fire_form, reply_form
from hexfleet.rulesets.starblazers.ships.designs import troops_aboard

WAKE_TURNS = 3

FORMS = {
    "orders": orders.orders_form,
    "craft": flights.craft_form,
    "ram": ram_form,
    "fire": fire_form,
    "reply": reply_form,
}


class FormStep(SecretOrders[Battle, Orders], tag="ask"):
    """Seats fill in a form unseen by each other. Their orders are added to the world's once all are in."""

    stage: str
    seats: tuple[str, ...]
    # The ship and the row of the critical, when a battery is to be picked.
    about: tuple[str, str] | None = None
    given: dict[str, list[Order]] = {}

    accepts = (Orders,)
    rule = "sequence"

    def unanswered(self, table: Battle) -> tuple[str, ...]:
        return tuple([seat for seat in self.seats if seat not in self.given])

    def ask_again(self, table: Battle, seat: str) -> None:
        self.given = {}

    def was_secret(self) -> bool:
        return len(self.seats) > 1

    def resolve(self, table: Battle) -> None:
        table.world.orders += [order for seat in self.seats for order in self.given[seat]]

    def decision(self, table: Battle, seat: str) -> Form:
        return criticals.pick_form(table, *self.about) if self.about else FORMS[self.stage](table, seat)

    def check(self, table: Battle, seat: str, action: Orders) -> None:
        if self.stage == "fire":
            # The form for these targets alone is much quicker to make. The whole one gives the reason for a refusal.
            with suppress(IllegalActionError):
                aimed = {(order.unit, order.target) for order in action.orders}
                fire_form(table, seat, aimed=aimed).check(table.kit, action)
                return
        if action.orders or self.about:
            self.decision(table, seat).check(table.kit, action)

    def warnings(self, table: Battle, seat: str, action: Orders) -> Iterable[OrderWarning]:
        return form_warnings(table, seat, self.stage, action)

    def apply(self, table: Battle, seat: str, action: Orders) -> None:
        self.given[seat] = list(action.orders)


class GuessedFormStep(FormStep, tag="guessed"):
    """In a sampled game, some seats' real answers are hidden. A form is slow to make and a search often asks again,
    so their random answers are drawn only when they are needed."""

    # The seed of each such seat's answer.
    guesses: dict[str, int] = {}

    def unanswered(self, table: Battle) -> tuple[str, ...]:
        return tuple([seat for seat in self.seats if seat not in self.given and seat not in self.guesses])

    def ask_again(self, table: Battle, seat: str) -> None:
        self.given, self.guesses = {}, {}

    def resolve(self, table: Battle) -> None:
        for seat, seed in self.guesses.items():
            self.guess(table, seat, random.Random(seed))
        FormStep.resolve(self, table)


def _ask(stage: str, mover: int | None = None) -> Callable[[Battle], Step | None]:
    """Asks both seats, or the first or second to move, where they have a choice."""

    def ask(table: Battle) -> Step | None:
        def has_choice(seat: str) -> bool:
            # What a hidden vessel can do is a secret, so its owner is asked whether or not it can do anything.
            secret = stage in ("orders", "fire") and any(ship.hidden for ship in table.world.afloat(seat))
            if stage == "fire":
                return secret or bool(fire_form(table, seat, partial=True).lines)
            return secret or bool(FORMS[stage](table, seat).lines)

        seats = tuple(filter(has_choice, table.kit.seats if mover is None else [_mover(table, mover)]))
        return FormStep(stage, seats) if seats else None

    return ask


def _mover(table: Battle, place: int) -> str:
    return table.kit.terms.enemy(table.world.first) if place else table.world.first


def _begin(table: Battle) -> None:
    table.state.turn += 1
    table.emit(events.TurnBegan(turn=table.state.turn))
    for ship in table.world.ships.values():
        start_turn(ship)
    if table.state.turn == 1:
        _deploy(table)
    roll_initiative(table)


def start_turn(ship: Ship) -> None:
    ship.warped = ship.turned = ship.wave = ship.shaken = False
    seen = not (ship.hidden or ship.fate)
    ship.wake = [*ship.wake[1 - WAKE_TURNS :], Pose(ship.at, ship.facing, ship.speed)] if seen else []


def _deploy(table: Battle) -> None:
    """What the dice settle before play. The scenario is public, so hidden things are placed by dice."""
    kit = table.kit

    @cache
    def open_hexes(centre: Hex, radius: int) -> list[Hex]:
        return [at for at in hexes.within(centre, radius) if kit.on_map(at) and at not in kit.asteroids] or [centre]

    def near(centre: Hex, radius: int) -> Hex:
        area = open_hexes(centre, radius)
        return area[table.roll(len(area)) - 1] if radius else centre

    for ship in table.world.ships.values():
        if "cartridges" in kit.design(ship.id).systems:
            ship.cartridges, rolls = throw(kit.charts["cartridge_supply"]["ship"]["salvoes"], table.roll)
            table.emit(events.Supplied(unit=ship.id, salvoes=ship.cartridges, rolls=rolls))
        if ship.mode:
            ship.at = near(ship.at, kit.rules["stealth.start_radius"])
    for side in kit.setup.sides:
        for mines in side.mines:
            for _ in range(mines.fields):
                place(table, side.seat, mines.kind, near(hexes.from_label(mines.at), mines.radius), mines.factors)


def _criticals(table: Battle) -> Step | None:
    choice = criticals.resolve(table)
    return choice and FormStep("pick", choice[:1], choice[1:])


# Each step's number, name and parts. A part may give a step that asks the players.
SEQUENCE: list[tuple[int, str, list[Callable[[Battle], Step | None]]]] = [
    (1, "Initiative", [_begin]),
    (2, "Special power", [orders.regain_power]),
    (3, "Orders", [_ask("orders"), orders.charge]),
    (4, "Command groups", [orders.form_groups]),
    (5, "Stealth", [orders.change_depth]),
    (6, "Warp and SMITE", [orders.warp, settle]),
    (7, "Launch craft", [flights.launch]),
    (8, "Move ships", [lambda table: MoveStep(_mover(table, 0)), lambda table: MoveStep(_mover(table, 1))]),
    (9, "Move craft, lay mines", [flights.circle, _ask("craft", 0), flights.fly, _ask("craft", 1), flights.fly]),
    (10, "Terrain, mines and stacking", [hazards, settle]),
    (11, "Ramming", [_ask("ram"), ram, settle]),
    (12, "Detection", [detect]),
    (13, "Declare fire", [_ask("fire"), combat.launch_ordnance, _ask("reply")]),
    (14, "Craft combat", [combat.craft_combat, settle]),
    (15, "Ship defence", [defend]),
    (16, "Craft attacks", [combat.craft_attacks, settle]),
    (17, "Missiles and torpedoes", [combat.ordnance_strikes, settle]),
    (18, "Direct fire", [combat.direct_fire, settle]),
    (19, "Special weapons", [combat.special_fire, settle]),
    (20, "Magnetronic waves", [combat.waves, settle]),
    (21, "Boarding", [board]),
    (22, "Recover craft", [flights.recover]),
    (23, "Count criticals", [criticals.count_criticals]),
    (24, "Critical hits", [_criticals]),
    (25, "Repairs", [criticals.repair]),
    (26, "Morale and victory", [end_turn]),
]
PARTS = [(number, part) for number, _, parts in SEQUENCE for part in parts]


class SequenceStep(Step[Battle], tag="sequence"):
    # An index into PARTS.
    next: int = 0

    def run(self, table: Battle) -> None:
        table.world.step, part = PARTS[self.next]
        asking = part(table)
        # Criticals go on after a battery is picked.
        if not (asking and part is _criticals):
            self.next = (self.next + 1) % len(PARTS)
        if asking:
            table.call(asking)


STEPS: tuple[type[Step], ...] = (SequenceStep, FormStep, GuessedFormStep, MoveStep)


def opening(kit: Kit) -> World:
    ships = {}
    for record in kit.records.values():
        design, placed, at = record.design, record.placed, hexes.from_label(record.placed.at)
        ships[record.id] = Ship(
            id=record.id,
            seat=record.seat,
            at=at,
            facing=placed.facing,
            speed=placed.speed,
            power=record.power,
            troops=troops_aboard(design, kit.charts),
            loads=[kit.rules["gunnery.loads"]] * len(record.launchers),
            mines={str(kind): count for kind, count in design.mines.items()},
            mode="stealth" if record.stealthy else "",
            last_seen=at,
        )
    size = kit.rules["flight.squadron"]
    squadrons = {unit.id: Squadron(unit.id, kit.records[unit.home].seat, size) for unit in kit.units.values()}
    world = World(ships, squadrons, dict.fromkeys(kit.seats, 0), dict.fromkeys(kit.seats, 0))
    for ship in ships.values():
        if kit.records[ship.id].placed.damage:
            start_damaged(kit, world, ship)
        if kit.setup.encounter and kit.records[ship.id].name in kit.setup.encounter.short_of_expendables:
            ship.loads = [loads // 2 for loads in ship.loads]
    return world
