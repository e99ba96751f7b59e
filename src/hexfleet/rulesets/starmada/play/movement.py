"""The Orders and Movement phases: secret plots, cloaks, charging hyperdrives, and the Overthrusters' free turn."""

from collections.abc import Iterable

from msgspec import Struct

from hexfleet.authoring import Decision, IllegalActionError, OrderWarning, Pick, Rules
from hexfleet.rulesets.starmada.model import events
from hexfleet.rulesets.starmada.model.actions import Orders, Pivot, Pivots, Plot
from hexfleet.rulesets.starmada.model.setup import Terrain
from hexfleet.rulesets.starmada.model.world import TRAIL_LENGTH, Battle, Pose, Starship, in_play
from hexfleet.rulesets.starmada.play.helm import (
    MANOEUVRES,
    Helm,
    PlotStage,
    advance,
    follow,
    helm_of,
    letters_of,
    notation,
)
from hexfleet.rulesets.starmada.play.order_warnings.orders import pivot_warnings, plot_warnings
from hexfleet.rulesets.starmada.play.secret_step import SecretStep, one_each
from hexfleet.rulesets.starmada.play.usage import counter_of
from hexfleet.rulesets.starmada.ships.gunnery.rolls import Roll


class MovingShip(Struct, frozen=True):
    ship: str
    pose: Pose
    helm: Helm
    can_cloak: bool
    can_jump: bool


def mover_of(ship: Starship, rules: Rules) -> MovingShip:
    pose, working = (*ship.at, ship.facing), ship.working
    return MovingShip(ship.id, pose, helm_of(ship, rules), "cloaking_device" in working, "hyperdrive" in working)


class OrdersDecision(Decision, tag="orders"):
    ships: list[MovingShip]
    chart: Terrain

    def build(self, pick: Pick) -> Orders:
        plots = []
        for mover in self.ships:
            so_far, letters = PlotStage(0, mover.pose), ""
            while True:
                stages = {letter: advance(mover.helm, self.chart, so_far, letter) for letter in MANOEUVRES}
                allowed = {letter: stage for letter, stage in stages.items() if isinstance(stage, PlotStage)}
                letter = pick(f"Next manoeuvre of {mover.ship}", ["stop", *allowed])
                if letter == "stop":
                    break
                so_far, letters = allowed[letter], letters + letter
            cloak = mover.can_cloak and pick(f"Cloak {mover.ship}", [False, True])
            jump = mover.can_jump and pick(f"Charge the hyperdrive of {mover.ship}", [False, True])
            plots.append(Plot(mover.ship, notation(letters), cloak, jump))
        return Orders(tuple(plots))


def decloak(table: Battle, ship: Starship) -> None:
    ship.cloaked, ship.last_seen, ship.unseen = False, None, 0
    table.emit(events.Decloaked(ship.id, ship.at))


class OrdersStep(SecretStep[Orders], tag="orders"):
    accepts = (Orders,)
    rule = "movement"

    def has_choice(self, table: Battle, seat: str) -> bool:
        return True

    def decision(self, table: Battle, seat: str) -> OrdersDecision:
        movers = [mover_of(ship, table.kit.rules) for ship in in_play(table.world, seat)]
        return OrdersDecision(movers, table.kit.terrain)

    def check(self, table: Battle, seat: str, action: Orders) -> None:
        kit = table.kit
        for ship, plot in one_each(kit, table.world, seat, action.plots, self.rule):
            name = kit.records[ship.id].name
            follow(helm_of(ship, kit.rules), kit.terrain, (*ship.at, ship.facing), plot.move, name)
            if plot.cloak and "cloaking_device" not in ship.working:
                raise IllegalActionError(f"{name} has no working Cloaking Device.", "cloak")
            if plot.jump and "hyperdrive" not in ship.working:
                raise IllegalActionError(f"{name} has no working Hyperdrive.", "hyperspace")

    def warnings(self, table: Battle, seat: str, action: Orders) -> Iterable[OrderWarning]:
        return plot_warnings(table, seat, action.plots)

    def resolve(self, table: Battle) -> None:
        world = table.world
        wishes = {seat: orders.automatic_losses for seat, orders in self.given.items()}
        standing = world.automatic_losses
        world.automatic_losses = tuple(
            s for s in table.kit.seats if (s in standing if wishes.get(s) is None else wishes[s])
        )
        plots = {plot.ship: plot for orders in self.answers(table) for plot in orders.plots}
        for ship in world.ships.values():
            if not ship.fate:
                plot = plots.get(ship.id) or Plot(ship.id)
                _cloak(table, ship, plot.cloak)
                _move(table, ship, plot.move)
                if plot.jump != (ship.hyperspace is not None):
                    table.emit(events.Charging(ship.id, plot.jump, ship.hyperspace or 0))
                    ship.hyperspace = 0 if plot.jump else None


def _cloak(table: Battle, ship: Starship, ordered: bool) -> None:
    if ordered:
        roll = Roll("Cloak", (table.roll(),), table.kit.rules["cloak.fails_on"] + 1)
        ordered = roll.faces[0] >= roll.need
        table.emit(events.CloakTried(ship.id, roll, ordered))
    if ordered and not ship.cloaked:
        ship.cloaked = True
        ship.last_seen = (*ship.at, ship.facing) if table.kit.rules["cloak.hidden_movement"] else None
    elif ship.cloaked and not ordered:
        decloak(table, ship)


def _move(table: Battle, ship: Starship, plot: str) -> None:
    kit, letters = table.kit, letters_of(plot)
    stages = follow(helm_of(ship, kit.rules), kit.terrain, (*ship.at, ship.facing), plot, ship.id)
    if ship.last_seen:
        ship.trail, ship.unseen = (), ship.unseen + 1
    else:
        ship.trail = (*ship.trail, stages[0].pose)[-TRAIL_LENGTH:]
    q, r, ship.facing = stages[-1].pose
    ship.at = (q, r)
    ship.moved = len(letters) - letters.count("P") - letters.count("S")
    if usage := counter_of(table.world):
        usage.move(ship, ship.outfit(kit.rules), letters, stages[-1].spent)
    ship.heading = (stages[-1].heading or ship.heading) if letters else 0
    if letters:
        moved = events.Moved(ship.id, notation(letters), tuple([stage.pose for stage in stages]))
        table.emit(moved, (ship.seat,) if ship.last_seen else None)


class PivotDecision(Decision, tag="pivots"):
    ships: list[str]

    def build(self, pick: Pick) -> Pivots:
        turns = [(ship, pick(f"Free turn of {ship}", ["none", "P", "S"])) for ship in self.ships]
        return Pivots(tuple(Pivot(ship, turn) for ship, turn in turns if turn != "none"))


def _can_pivot(ship: Starship) -> bool:
    return "overthrusters" in ship.working and ship.engines > 0


class PivotStep(SecretStep[Pivots], tag="pivots"):
    accepts = (Pivots,)
    rule = "overthrusters"

    def has_choice(self, table: Battle, seat: str) -> bool:
        return any(map(_can_pivot, in_play(table.world, seat)))

    def decision(self, table: Battle, seat: str) -> PivotDecision:
        return PivotDecision([ship.id for ship in in_play(table.world, seat) if _can_pivot(ship)])

    def check(self, table: Battle, seat: str, action: Pivots) -> None:
        for ship, pivot in one_each(table.kit, table.world, seat, action.pivots, self.rule):
            if not _can_pivot(ship):
                raise IllegalActionError(
                    f"{table.kit.name(ship.id)} needs working Overthrusters and engines.", self.rule
                )
            if pivot.turn not in ("P", "S"):
                raise IllegalActionError("Overthrusters make one turn: P for port or S for starboard.", self.rule)

    def warnings(self, table: Battle, seat: str, action: Pivots) -> Iterable[OrderWarning]:
        return pivot_warnings(table, seat, action.pivots)

    def resolve(self, table: Battle) -> None:
        for answer in self.answers(table):
            for pivot in answer.pivots:
                ship = table.world.ships[pivot.ship]
                ship.facing = (ship.facing + pivot.sixths) % 6
                table.emit(events.Pivoted(ship.id, pivot.turn), (ship.seat,) if ship.last_seen else None)
